package templatetags

import (
	"regexp"
	"slices"
	"strings"
)

// A tag is a Liquid tag, a shortcode or a helper.
type tag struct {
	start, end  int
	name        string
	closes      bool
	isShortcode bool
	// whole is set for a shortcode that ends in a slash, and so has no closing tag.
	whole  bool
	listed []string
	named  map[string]string
	// stated lists the names whose values are written out, in order. In Liquid, any other value is a variable.
	stated []string
}

var (
	argument   = regexp.MustCompile("(?s)(?:([\\w-]+)\\s*=\\s*)?(?:\"((?:[^\"\\\\]|\\\\.)*)\"|'([^']*)'|`([^`]*)`|(\\S+))")
	closingTag = regexp.MustCompile(`\{\{[<%]\s*/\s*([\w./-]+)|\{%-?\s*end([\w-]+)|\{\{#end([\w-]+)`)
)

func closedNames(text string) map[string]bool {
	closed := map[string]bool{}
	for _, match := range closingTag.FindAllStringSubmatch(text, -1) {
		closed[strings.ToLower(match[1]+match[2]+match[3])] = true
	}
	return closed
}

func parseTag(inside string, isShortcode bool) tag {
	t := tag{named: map[string]string{}, isShortcode: isShortcode}
	inside = strings.TrimSpace(strings.Trim(inside, "-"))
	if isShortcode {
		inside, t.closes = strings.CutPrefix(inside, "/")
		inside, t.whole = strings.CutSuffix(inside, "/")
	}
	for i, match := range argument.FindAllStringSubmatch(inside, -1) {
		value := strings.ReplaceAll(match[2], `\"`, `"`) + match[3] + match[4] + match[5]
		switch {
		case i == 0:
			t.name = strings.ToLower(value)
		case match[1] != "":
			t.named[strings.ToLower(match[1])] = value
			if isShortcode || match[5] == "" || strings.Trim(value, "0123456789") == "" {
				t.stated = append(t.stated, strings.ToLower(match[1]))
			}
		default:
			t.listed = append(t.listed, value)
		}
	}
	if !isShortcode {
		t.name, t.closes = strings.CutPrefix(t.name, "end")
	}
	return t
}

// value returns the first of these arguments that is given.
func (t tag) value(names ...string) string {
	for _, name := range names {
		if t.named[name] != "" {
			return t.named[name]
		}
	}
	return ""
}

func (t tag) at(index int) string {
	if index < len(t.listed) {
		return t.listed[index]
	}
	return ""
}

func (t tag) place() Dropped { return Dropped{Offset: t.start, Length: t.end - t.start, Name: t.name} }

// brackets lists each kind of tag's opening and closing marks, those that start alike with the longer first.
var brackets = [][2]string{
	{"{{</*", "*/>}}"}, {"{{%/*", "*/%}}"}, {"{{<", ">}}"}, {"{{%", "%}}"}, {"{{#", "}}"}, {"{{", "}}"}, {"{%", "%}"},
	{"{::comment}", "{:/"}, {"{!", "!}"},
}

// tag deals with the tag, if any, that starts at an offset, and returns where to read on from.
// In code, only the marks that keep a tag from being run are taken out.
func (r *rewriter) tag(start int, inCode bool) int {
	kind := slices.IndexFunc(brackets, func(pair [2]string) bool { return strings.HasPrefix(r.text[start:], pair[0]) })
	if kind < 0 {
		return start
	}
	opening, closing := brackets[kind][0], brackets[kind][1]
	insideEnd := r.next(closing, start+len(opening))
	end := insideEnd + len(closing)
	if end > len(r.text) || end-start > longestTag || r.next(opening, start+len(opening)) < insideEnd && opening != "{{<" {
		return start
	}
	inside := r.text[start+len(opening) : insideEnd]
	if word := strings.Trim(inside, "- "); opening == "{%" && (word == "raw" || word == "endraw") {
		r.raw = word == "raw"
		r.replace(start, end, "")
		return end
	}
	switch {
	case strings.HasSuffix(opening, "/*"):
		r.replace(start, end, strings.TrimSuffix(opening, "/*")+inside+strings.TrimPrefix(closing, "*/"))
	case inCode || r.raw:
	case opening == "{::comment}":
		end = min(r.next("}", end)+1, len(r.text))
		r.replace(start, end, "")
	case opening == "{!" && !strings.Contains(inside, "."):
	case opening == "{!": // markdown-include
		r.replace(start, end, r.include(strings.TrimSpace(inside), Dropped{Offset: start, Length: end - start, Name: "{!"}))
	case opening == "{{":
		if words, known := r.variable(inside, start, end); known {
			r.replace(start, end, words)
		}
	default:
		t := parseTag(inside, strings.ContainsAny(opening[2:], "<%"))
		t.start, t.end = start, end
		return r.run(t)
	}
	return end
}

var (
	quotedOutput = regexp.MustCompile(`^(?:"([^"]*)"|'([^']*)')\s*(\|.*)?$`)
	theirName    = regexp.MustCompile(`^(?:site|page|config|include|layout|paginator|forloop|extra|content$|\.[A-Z])\b|^\.[A-Z]`)
	setting      = regexp.MustCompile(`^(?:site|page)(?:\.extra|\.meta)?\.[\w-]+$`)
	anyName      = regexp.MustCompile(`^[A-Za-z_][\w.\[\]"'-]*\s*(?:$|\||\()`)
)

// variable returns what stands for {{ name }}. Braces that are not surely a template's are left for the reader.
func (r *rewriter) variable(inside string, start, end int) (words string, known bool) {
	inside = strings.TrimSpace(strings.Trim(inside, "-"))
	if quoted := quotedOutput.FindStringSubmatch(inside); quoted != nil {
		words = quoted[1] + quoted[2]
		isAddress := strings.Contains(quoted[3], "_url") || strings.Contains(quoted[3], "baseurl")
		if isAddress && !strings.Contains(words, "://") {
			words = rooted(words)
		}
		return words, true
	}
	name, _, filtered := strings.Cut(inside, "|")
	switch name = strings.TrimSpace(name); name {
	case "site.baseurl", "site.url", "site.github.url", "site.github.baseurl", "base_url":
		return "", true
	}
	if key, found := strings.CutPrefix(name, "config."); found {
		name = "site." + key
	}
	if setting.MatchString(name) {
		return "{{" + name + "}}", true // the site fills it in, from its settings or the page's front matter
	}
	usesTags := len(r.closed) > 0 || filtered || strings.HasSuffix(name, ")")
	if !theirName.MatchString(name) && !(usesTags && anyName.MatchString(inside)) {
		return "", false
	}
	r.Dropped = append(r.Dropped, Dropped{Offset: start, Length: end - start, Name: name})
	return "", true
}

func rooted(path string) string { return "/" + address(strings.TrimLeft(path, "/")) }

var addressEscaper = strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "\n", "")

func address(path string) string { return addressEscaper.Replace(path) }
