// Package templatetags turns what other generators run before they read Markdown into Markdown: Liquid and Jinja tags,
// Hugo's shortcodes, mdBook's helpers, snippets, formulas and stat blocks. It runs none of their code. The prose within a tag
// is kept, a simple link is resolved, and the rest is dropped.
package templatetags

import (
	"regexp"
	"sort"
	"strings"
)

// Result is a text without its tags.
type Result struct {
	Markdown string
	// Dropped lists the tags that stood for something which only their own generator could make.
	Dropped []Dropped

	edits []edit
}

// Dropped is a tag that is left out.
type Dropped struct {
	Offset, Length int // in the original
	Name           string
}

// An edit is a stretch of the result that took the place of one of the original.
type edit struct {
	start, end                 int
	originalStart, originalEnd int
}

// Original returns the place in the original text of an offset in the result.
func (r *Result) Original(offset int) int {
	after := sort.Search(len(r.edits), func(i int) bool { return r.edits[i].start > offset })
	if after == 0 {
		return offset
	}
	last := r.edits[after-1]
	if offset < last.end {
		return last.originalStart
	}
	return last.originalEnd + offset - last.end
}

// longestTag bounds the search for a tag's end.
const longestTag = 4000

// rewriter is the state of one Rewrite.
type rewriter struct {
	Result
	text   string
	out    strings.Builder
	copied int // how much of the text has been dealt with

	lineStart   int
	fence       string          // that opened the code block being read
	boxFences   []string        // those that opened the boxes being read
	raw         bool            // within {% raw %}
	closed      map[string]bool // the names that have a closing tag somewhere
	tabNames    []string        // those that a set of tabs has listed and that are still to come
	docsifyTabs docsifyTabs
	inSnippets  bool // between two lines that are only --8<--
	brewBlocks  int  // how many of the Homebrewery's blocks are open
	open        []openTag
	// ends holds where each closing mark is next found, so that a text of opening marks is not searched for each.
	ends map[string]int
}

// Rewrite returns nil if the text has no tags.
func Rewrite(text string) *Result {
	marks := []string{"{{", "{%", "{::", "statblock", "--8<--", "tabs:start", "{!", "$", `\(`, `\[`, ":: ", "`=", "`VIEW["}
	found := false
	for _, mark := range marks {
		found = found || strings.Contains(text, mark)
	}
	if !found {
		return nil
	}
	r := &rewriter{text: text, closed: closedNames(text), ends: map[string]int{}}
	for at := 0; at < len(text); {
		at = r.line(at)
	}
	if len(r.edits) == 0 {
		return nil
	}
	r.out.WriteString(text[r.copied:])
	r.Markdown = r.out.String()
	return &r.Result
}

func (r *rewriter) replace(start, end int, with string) {
	r.out.WriteString(r.text[r.copied:start])
	r.edits = append(r.edits, edit{start: r.out.Len(), end: r.out.Len() + len(with), originalStart: start, originalEnd: end})
	r.out.WriteString(with)
	r.copied = end
}

// next returns where a mark is next found, from an offset on, or else the text's length.
func (r *rewriter) next(mark string, from int) int {
	if known, ok := r.ends[mark]; ok && known >= from {
		return known
	}
	found := len(r.text)
	if index := strings.Index(r.text[from:], mark); index >= 0 {
		found = from + index
	}
	r.ends[mark] = found
	return found
}

// line deals with the line that starts at an offset, and returns where the next starts.
func (r *rewriter) line(start int) int {
	r.lineStart = start
	line := r.text[start:r.next("\n", start)]
	content := strings.Trim(line, " \t>")
	switch fence := fenceOf(content); {
	case r.fence != "":
		if fence == content && strings.HasPrefix(fence, r.fence) {
			r.fence = ""
		}
	case fence != "":
		info := strings.TrimSpace(content[len(fence):])
		if end, ok := r.statBlock(start, fence, info); ok {
			return end
		}
		// A box holds Markdown, as does what follows the bare fence that ends it.
		switch isBox := strings.HasPrefix(info, "ad-") || strings.HasPrefix(info, "admonish"); {
		case isBox:
			r.boxFences = append(r.boxFences, fence)
		case info == "" && len(r.boxFences) > 0 && strings.HasPrefix(fence, r.boxFences[len(r.boxFences)-1]):
			r.boxFences = r.boxFences[:len(r.boxFences)-1]
		default:
			r.fence = fence
		}
	case content == "<---", r.brewMark(content): // the first is <--->, which stands between two columns
		r.replace(start, start+len(line), "")
		return start + len(line) + 1
	case r.docsifyTab(start, line):
		return start + len(line) + 1
	case strings.HasPrefix(content, "--8<--") || r.inSnippets && content != "":
		r.snippet(start+strings.Index(line, content), start+len(line))
		return start + len(line) + 1
	case strings.Contains(line, ":: "):
		return r.tags(r.field(start, line))
	}
	return r.tags(start)
}

func fenceOf(line string) string {
	if !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return ""
	}
	info := strings.TrimLeft(line, line[:1])
	if strings.Contains(info, "`") {
		return "" // code within a line
	}
	return line[:len(line)-len(info)]
}

// tags deals with the tags up to the end of a line, which is a later one if a tag runs over several.
func (r *rewriter) tags(at int) int {
	inSpan := false
	for at < len(r.text) && r.text[at] != '\n' {
		inCode, end := inSpan || r.fence != "", at
		switch mark := r.text[at]; {
		case at > 0 && r.text[at-1] == '\\' && mark != '`':
		case mark == '{':
			end = r.tag(at, inCode)
		case inCode:
		case mark == '$' || mark == '\\':
			end = r.math(at)
		case mark == '`' || (mark == '[' || mark == '(') && r.next("::", at) < r.next("\n", at):
			end = r.dataview(at)
		}
		if end == at && r.text[at] == '`' && (at == 0 || r.text[at-1] != '`') {
			inSpan = !inSpan
		}
		at = max(end, at+1)
	}
	return at + 1
}

var brewOpening = regexp.MustCompile(`^\{\{[A-Za-z][\w,:#%.-]*$`)

// brewMark reports whether a line only opens or closes one of the Homebrewery's blocks, as {{monster,frame does.
func (r *rewriter) brewMark(line string) bool {
	switch {
	case brewOpening.MatchString(line):
		r.brewBlocks++
	case line == "}}" && r.brewBlocks > 0:
		r.brewBlocks--
	default:
		return false
	}
	return true
}

// snippet turns pymdownx's --8<-- "file" into an embed. Between two bare marks, each line is a file.
func (r *rewriter) snippet(start, end int) {
	file := strings.Trim(strings.TrimPrefix(r.text[start:end], "--8<--"), ` "'`)
	if file == "" {
		r.inSnippets = !r.inSnippets && r.next("--8<--", end) < len(r.text)
		r.replace(start, end, "")
		return
	}
	if _, part, _ := strings.Cut(file, ":"); isNumber(part) {
		file += ":" // here one number means from that line on
	}
	r.replace(start, end, r.include(file, Dropped{Offset: start, Length: end - start, Name: "--8<--"}))
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// include embeds a file of Markdown, and drops any other. After a colon may come a marked part's name, or lines such as 2:5.
func (r *rewriter) include(written string, place Dropped) string {
	file, part, _ := strings.Cut(written, ":")
	switch {
	case !strings.HasSuffix(file, ".md") || strings.ContainsAny(written, "[]|{}\n"):
		r.Dropped = append(r.Dropped, place)
		return ""
	case part == "":
		return "![[" + file + "]]"
	}
	return "![[" + file + "#:" + part + "]]"
}
