package templatetags

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"loremaster/rules/dice"
)

// This file says what stands in the place of each tag. The names are those of Jekyll, Hugo, mdBook and their usual themes.

var (
	boxes = strings.Fields(`admonition alert aside attention blockquote callout caution danger hint important info note notice
		pageinfo panel quote tip warning`)
	folds = strings.Fields("accordion collapse collapsible details expand spoiler")
	// silent tags stand for nothing that a reader would miss.
	silent = strings.Fields("assign break case continue else elsif elif if set unless when title capture children section")
	// proseArguments hold words for the reader.
	proseArguments = strings.Fields("title name label header summary subtitle content text caption description attr author")
	// layoutArguments say how a tag is drawn, or where it leads.
	layoutArguments = strings.Fields(`align alt attrlink border class color colour cols columns context depth file float groupid
		height href icon id image img items lang layout link loading open page path position ratio rel relref sort src style target
		theme type url width`)
	// ornaments are tags whose arguments name a picture or a place.
	ornaments = strings.Fields("anchor br columns emoji fa gist icon include instagram partial tabs tweet")
)

// An openTag is one that awaits its closing tag, with what will stand in that one's place.
type openTag struct{ name, closing string }

// mostOpen limits tags within one another. Further ones are dropped, and what is within them is kept.
const mostOpen = 32

// run replaces a tag, and returns where to read on from.
func (r *rewriter) run(t tag) int {
	if t.closes {
		r.replace(t.start, t.end, r.close(t))
		return t.end
	}
	paired := r.closed[t.name] && !t.whole
	if paired && (t.name == "comment" || t.name == "mermaid") {
		return r.skipToClosing(t)
	}
	if paired && t.name == "for" && len(r.open) < mostOpen {
		if end := r.emptyLoopEnd(t); end > t.end {
			r.Dropped = append(r.Dropped, t.place())
			r.replace(t.start, end, "")
			return end
		}
	}
	if !paired || len(r.open) == mostOpen {
		r.replace(t.start, t.end, r.single(t))
		return t.end
	}
	opening, closing := r.pair(t)
	r.open = append(r.open, openTag{name: t.name, closing: closing})
	r.replace(t.start, t.end, opening)
	return t.end
}

var (
	loopMark = regexp.MustCompile(`\{%-?\s*(end)?for\b[^{}]*%\}`)
	notWords = regexp.MustCompile(`(?s)\{\{.*?\}\}|\{%.*?%\}|<[^<>]*>|\]\([^()]*\)|&\w+;`)
)

// emptyLoopEnd returns where a loop ends, if it has no words of its own and would leave only empty bullets or cells. Otherwise 0.
func (r *rewriter) emptyLoopEnd(t tag) int {
	rest := r.text[t.end:min(t.end+longestTag, len(r.text))]
	depth := 1
	for _, mark := range loopMark.FindAllStringSubmatchIndex(rest, mostOpen) {
		if isEnd := mark[2] >= 0; !isEnd {
			depth++
			continue
		}
		if depth--; depth > 0 {
			continue
		}
		if strings.ContainsFunc(notWords.ReplaceAllString(rest[:mark[0]], ""), unicode.IsLetter) {
			return 0
		}
		return t.end + mark[1]
	}
	return 0
}

// skipToClosing drops a comment, and makes code of a diagram.
func (r *rewriter) skipToClosing(t tag) int {
	closer := min(r.next("end"+t.name, t.end), r.next("/"+t.name, t.end))
	end := r.next("}", closer) + 1
	opening := strings.LastIndex(r.text[t.end:closer], "{")
	if end > len(r.text) || opening < 0 {
		r.replace(t.start, t.end, "")
		return t.end
	}
	if strings.HasPrefix(r.text[end:], "}") {
		end++
	}
	kept := ""
	if t.name == "mermaid" {
		kept = "\n~~~~\n" + strings.TrimRight(r.text[t.end:t.end+opening], "{") + "\n~~~~\n"
	}
	r.replace(t.start, end, kept)
	return end
}

func (r *rewriter) close(t tag) string {
	for i, open := range slices.Backward(r.open) {
		if open.name != t.name {
			continue
		}
		r.open = r.open[:i]
		if _, alone := r.margin(t); alone {
			return strings.TrimLeft(open.closing, "\n >\t")
		}
		return open.closing
	}
	return ""
}

// margin returns what is before a tag on its line, if that is only indentation and the marks of a quote.
func (r *rewriter) margin(t tag) (margin string, only bool) {
	const longest = 100
	before := r.text[r.lineStart:t.start]
	if len(before) > longest || strings.Trim(before, " \t>") != "" {
		return "", false
	}
	return before, true
}

// pair returns what stands for an opening tag, and for its closing one.
func (r *rewriter) pair(t tag) (opening, closing string) {
	margin, startsLine := r.margin(t)
	newLine := "\n" + margin
	if strings.TrimSpace(r.text[t.end:min(r.next("\n", t.end), t.end+longestTag)]) == "" {
		newLine = ""
	}
	kind, title := boxOf(t)
	if items := t.named["items"]; t.name == "tabs" && items != "" {
		r.tabNames = strings.Split(items, ",")
	}
	if kind == "tab" && title == "" && len(r.tabNames) > 0 {
		title, r.tabNames = r.tabNames[0], r.tabNames[1:]
	}
	switch target := t.value("href", "relref", "link", "url"); {
	case t.name == "highlight" && startsLine:
		return "~~~~ " + oneLine(t.at(0)) + newLine, "\n" + margin + "~~~~"
	case t.name == "highlight":
		return "`", "`"
	case kind != "" && startsLine:
		return "::: " + kind + " " + oneLine(title) + newLine, "\n" + margin + ":::"
	case target != "" && newLine != "":
		return "[", "](" + address(target) + ")"
	case t.name == "for":
		r.Dropped = append(r.Dropped, t.place())
		return "", ""
	case slices.Contains(silent, t.name):
		return "", ""
	}
	if words := cmp.Or(title, proseOf(t)); words != "" {
		opening = "**" + oneLine(words) + "** "
	}
	if fields := fieldsOf(t); fields != "" {
		opening += fields + " "
	}
	return opening, ""
}

// boxOf returns the kind and the title of the box that a tag opens, or "" if it is no box.
func boxOf(t tag) (kind, title string) {
	title = t.value("title", "header", "summary", "label", "name", "tabname")
	switch {
	case t.name == "tab":
		return "tab", cmp.Or(title, t.at(len(t.listed)-min(len(t.listed), 1)))
	case slices.Contains(folds, t.name):
		return "details", cmp.Or(title, t.at(0))
	case t.name == "card":
		return "box", title
	case !slices.Contains(boxes, t.name):
		return "", title
	}
	kind = cmp.Or(t.value("type", "style", "color", "context"), t.at(0), t.name)
	if strings.Trim(strings.ToLower(kind), "abcdefghijklmnopqrstuvwxyz-") != "" {
		return t.name, cmp.Or(title, kind)
	}
	return kind, cmp.Or(title, t.at(1))
}

// single returns what stands for a tag that has no closing one.
func (r *rewriter) single(t tag) string {
	first := cmp.Or(t.at(0), t.value("path", "id"))
	switch t.name {
	case "ref", "relref":
		return address(first)
	case "link":
		return r.fromRoot(t, strings.Join(t.listed, " "))
	case "post_url":
		return r.fromRoot(t, "_posts/"+first+".md")
	case "toc", "table-of-contents", "tableofcontents":
		return "[TOC]"
	case "param":
		return "{{page." + address(first) + "}}"
	case "youtube":
		return "<https://www.youtube.com/watch?v=" + address(first) + ">"
	case "vimeo":
		return "<https://vimeo.com/" + address(first) + ">"
	case "include_relative", "include-markdown", "include_markdown", "rustdoc_include", "readfile":
		return r.include(cmp.Or(first, t.value("file")), t.place())
	case "include":
		return r.theirInclude(t, cmp.Or(first, t.value("file")))
	}
	if slices.Contains(silent, t.name) {
		return ""
	}
	return r.shown(t)
}

// fromRoot gives an address from the site's root, with one slash even if the author put another before the tag.
func (r *rewriter) fromRoot(t tag, file string) string {
	if strings.HasSuffix(r.text[:t.start], "/") {
		return rooted(file)[1:]
	}
	return rooted(file)
}

// theirInclude is for Jekyll's templates, whose arguments may hold prose, and for mdBook's files.
func (r *rewriter) theirInclude(t tag, file string) string {
	if len(t.named) == 0 && (path.Ext(file) == ".md" || !strings.HasPrefix(r.text[t.start:], "{%")) {
		return r.include(file, t.place())
	}
	t.name, t.listed = strings.TrimSuffix(path.Base(file), path.Ext(file)), nil
	if t.name == "toc" {
		return "[TOC]"
	}
	return r.shown(t)
}

// shown returns the picture, the link or the prose in an unknown tag's arguments.
func (r *rewriter) shown(t tag) string {
	words := proseOf(t)
	if words == "" && t.isShortcode && !slices.Contains(ornaments, t.name) && !strings.ContainsAny(t.at(0), "./") {
		words = t.at(0) // as in {{< spell Sleep >}}
	}
	words = strings.TrimSpace(words + " " + fieldsOf(t))
	picture, target := t.value("src", "image", "img"), t.value("href", "relref", "link", "url")
	margin, startsLine := r.margin(t)
	kind, title := boxOf(t)
	switch content := t.value("content", "text"); {
	case picture != "":
		return "![" + oneLine(t.value("alt")) + "](" + address(picture) + ") " + words
	case target != "":
		return "[" + oneLine(cmp.Or(words, target)) + "](" + address(target) + ")"
	case kind != "" && content != "" && startsLine:
		return "::: " + kind + " " + oneLine(title) + "\n" + margin + content + "\n" + margin + ":::\n" + margin
	case words == "":
		r.Dropped = append(r.Dropped, t.place())
	}
	return words
}

// proseOf returns the arguments that are for a reader: those named so, and the unnamed ones that are several words, or dice.
func proseOf(t tag) string {
	var phrases []string
	for _, name := range proseArguments {
		if t.named[name] != "" {
			phrases = append(phrases, t.named[name])
		}
	}
	for _, value := range t.listed {
		if strings.Contains(value, " ") || dice.Find(value) != nil {
			phrases = append(phrases, value)
		}
	}
	return strings.Join(phrases, " ")
}

// fieldsOf sets out a tag's other named arguments, such as the hp=7 of a stat block.
func fieldsOf(t tag) string {
	var fields []string
	for _, name := range t.stated {
		value := t.named[name]
		isSwitch := value == "" || value == "true" || value == "false"
		if !isSwitch && !slices.Contains(proseArguments, name) && !slices.Contains(layoutArguments, name) {
			fields = append(fields, labelOf(name)+" "+oneLine(value))
		}
	}
	if slices.Contains(ornaments, t.name) {
		return ""
	}
	return strings.Join(fields, " · ")
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
