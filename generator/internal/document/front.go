package document

import (
	"regexp"
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/internal/tomltext"
	"loremaster/generator/problem"
)

const (
	plusses = "+++"
	dashes  = "---"
)

// FrontMatter is what stands between +++ or --- lines at the top of a page.
type FrontMatter struct {
	// Document has no Values if the page has no front matter, or none that can be read.
	*Document
	// Dashed is set if it stands between --- lines, as other programs write it.
	Dashed bool
	// Body is where the rest of the page starts.
	Body int
}

// ReadFrontMatter parses a page's front matter, as TOML or as YAML.
// wantsText says which of YAML's keys take text, whatever their values look like.
func ReadFrontMatter(source *problem.Source, wantsText func(key string) bool, problems *problem.List) FrontMatter {
	text := source.Text
	open := len(text) - len(strings.TrimLeft(text, " \t\n"))
	firstLine := plaintext.FirstLine(text[open:])
	fence, start := strings.TrimSpace(firstLine), min(open+len(firstLine)+1, len(text))
	front := FrontMatter{Document: &Document{source: source}, Dashed: fence == dashes}
	if fence != plusses && fence != dashes {
		return front
	}
	end, body, closed := closingFence(text, start, fence)
	if front.Dashed && isRuleAcrossPage(text[start:end], closed) {
		return front
	}
	at := problem.Place{Source: source, Offset: open, Length: len(fence)}
	if !closed {
		problems.Add(at, "this front matter is never closed; expected a second %s line after it", fence)
		front.Body = start
		return front
	}
	front.Body = body
	var found *mistake.Mistake
	switch {
	case end-start > limit.FrontMatterBytes:
		problems.Add(at, "this front matter is too long; the limit is %d KB", limit.FrontMatterBytes>>10)
	case front.Dashed && !looksLikeTOML(text[start:end]):
		front.Document, found = parseYAML(source, start, end, wantsText)
	default:
		front.Document, found = parseTOML(source, start, end)
	}
	if found != nil {
		front.report(problems, found)
	}
	return front
}

// closingFence finds where the line that closes front matter starts and ends. Without one, both are the text's end.
func closingFence(text string, offset int, fence string) (start, end int, closed bool) {
	for line := range strings.Lines(text[offset:]) {
		if closes(line, fence) {
			return offset, offset + len(line), true
		}
		offset += len(line)
	}
	return offset, offset, false
}

func closes(line, fence string) bool {
	line = strings.TrimRight(line, " \t\n")
	if fence == plusses {
		return strings.TrimLeft(line, " \t") == plusses
	}
	return line == dashes || line == "..." // in YAML an indented line belongs to a value
}

// yamlOpening matches blank lines and comments, and then a key or nothing.
var yamlOpening = regexp.MustCompile(`^(\s*(#.*)?\n)*(["']?[\pL\d_][\pL\d _.-]*["']?\s*:(\s|$)|$)`)

// isRuleAcrossPage reports whether a page's opening --- is only Markdown's rule, going by what follows it.
func isRuleAcrossPage(after string, closed bool) bool {
	if !closed {
		return !strings.HasPrefix(after, "title:")
	}
	return !yamlOpening.MatchString(after) && !looksLikeTOML(after)
}

func looksLikeTOML(text string) bool {
	key, _ := tomltext.CutKey(text)
	return key != ""
}
