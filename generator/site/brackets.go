package site

import (
	"regexp"
	"strings"
)

// halfClosed matches a wikilink or a value that lacks a bracket at one end, such as [[chase] or {{.numbers.bonus}.
// Its groups are the opening brackets, the id or the path, and the closing brackets.
var halfClosed = regexp.MustCompile(
	`(\[\[?)([A-Za-z][\w-]*)(?:\|[^\[\]]*)?(\]{0,2})|(\{\{?)(\+?[a-z0-9-]*\.[\w.-]+)(\}{0,2})`)

func hasDoubleBracket(source string) bool {
	has := func(pair string) bool { return strings.Contains(source, pair) }
	return has("[[") || has("]]") || has("{{") || has("}}")
}

// checkBrackets reports the links and values that a missing bracket leaves as raw text.
func (s *resolution) checkBrackets(text *Text) {
	if !text.hasBrackets {
		return
	}
	offset, fenced := 0, false
	for line := range strings.Lines(text.key.markdown) {
		start := strings.TrimLeft(line, " >")
		if strings.HasPrefix(start, "```") || strings.HasPrefix(start, "~~~") {
			fenced = !fenced
		}
		if !fenced && unpaired(line) {
			s.checkLine(text, line, offset)
		}
		offset += len(line)
	}
}

func unpaired(line string) bool {
	return strings.Count(line, "[[") != strings.Count(line, "]]") || strings.Count(line, "{{") != strings.Count(line, "}}")
}

// checkLine reports a line's first mistake, so that a line of brackets costs no more than any other.
func (s *resolution) checkLine(text *Text, line string, offset int) {
	const mostTried = 100
	for _, match := range halfClosed.FindAllStringSubmatchIndex(line, mostTried) {
		before, written, after := line[:match[0]], line[match[0]:match[1]], line[match[1]:]
		whole, id := mendBrackets(written)
		literal := strings.Count(before, "`")%2 == 1 || strings.HasSuffix(before, `\`)
		// [[one](url), [two](url)] is a list of ordinary links, and [see [one]] an aside.
		balanced := strings.Count(line, written[:1]) == strings.Count(line, whole[len(whole)-1:])
		if whole == written || literal || balanced || strings.HasPrefix(after, "(") {
			continue
		}
		inRecord := text.Owner.Record != nil
		if !inRecord && s.Named(id) == nil {
			continue
		}
		at := text.place(offset+match[0], len(written))
		report := s.problems.Add(at, "%s lacks a bracket, so it would be shown as it stands", written)
		// A page may be about the notation itself, and no tool reads it.
		report.Suggest(whole).Warning = !inRecord
		return
	}
}

// mendBrackets returns a link or a value with both pairs of brackets, and the id in it.
// It leaves alone one that has a single bracket at each end.
func mendBrackets(written string) (whole, id string) {
	opening, closing := "[[", "]]"
	if written[0] == '{' {
		opening, closing = "{{", "}}"
	}
	inner := strings.TrimRight(strings.TrimLeft(written, opening), closing)
	id, _, _ = strings.Cut(strings.TrimPrefix(inner, "+"), "|")
	id, _, _ = strings.Cut(id, ".")
	if !strings.HasPrefix(written, opening) && !strings.HasSuffix(written, closing) {
		return written, id
	}
	return opening + strings.TrimSpace(inner) + closing, id
}
