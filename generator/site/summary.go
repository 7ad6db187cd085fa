package site

import (
	"strings"
	"unicode/utf8"

	"loremaster/rules/cite"
)

// Summary is an entry's own words on one line: its description, or else its
// text, with a table's rows or a formation's rules after it.
func (s *Site) Summary(e *Entry) string {
	words := e.Description
	switch {
	case words != "":
	case e.Record != nil:
		words = runTogether(cite.Words(s.Book, e.InForce().Record))
	default:
		for _, section := range e.Text.Sections() {
			if words = section.Text(); words != "" {
				break
			}
		}
	}
	return strings.Join(strings.Fields(words), " ")
}

// runTogether joins lines, with a dot after each that does not end a sentence.
func runTogether(lines []string) string {
	var words strings.Builder
	for i, line := range lines {
		words.WriteString(line)
		if i < len(lines)-1 && strings.TrimRight(line, ".:?!") == line {
			words.WriteString(" ·")
		}
		words.WriteString(" ")
	}
	return words.String()
}

// Shorten cuts text to at most so many bytes: after a sentence if that keeps
// most of the room, and otherwise after a word, with an ellipsis.
func Shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	if end := strings.LastIndex(text[:most+1], ". "); end >= most*2/3 {
		return text[:end+1]
	}
	end := max(most-len("…"), 0)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	if space := strings.LastIndexByte(text[:end+1], ' '); space > end/2 {
		end = space
	}
	return strings.TrimRight(text[:end], " ,;:·") + "…"
}

// Whose says whose record it is: its formation and the topmost one, or else its book, or "".
func (e *Entry) Whose() string {
	switch formations := e.Formations(); {
	case len(formations) > 1:
		return formations[len(formations)-1].Title + ", " + formations[0].Title
	case len(formations) == 1:
		return formations[0].Title
	case e.Book != nil && e.Book != e:
		return e.Book.Title
	}
	return ""
}
