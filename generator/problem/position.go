package problem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// In is the place of a whole file, for a problem that has no line.
func In(path string) Place { return Place{Source: &Source{Path: path}} }

// Path is the file's path as it is shown, or "" for no place.
func (p Place) Path() string {
	switch {
	case p.Source == nil:
		return ""
	case p.Source.Own():
		return p.Source.Path
	case p.Source.Book != "":
		return p.Source.Layer() + "/" + strings.Replace(p.Source.Path, "/"+p.Source.Book, "", 1)
	}
	return p.Source.Layer() + "/" + p.Source.Path
}

// Position returns the line, and the column in characters. Both count from 1.
func (p Place) Position() (line, column int) {
	if p.Source == nil {
		return 0, 0
	}
	before, _ := p.split()
	line = 1 + strings.Count(p.Source.Text[:p.offset()], "\n")
	column = 1 + utf8.RuneCountInString(before)
	return line, column
}

// String gives path:line:column.
func (p Place) String() string {
	line, column := p.Position()
	return fmt.Sprintf("%s:%d:%d", p.Path(), line, column)
}

// offset is Offset, kept inside the text and off the middle of a character.
func (p Place) offset() int {
	text := p.Source.Text
	at := min(max(p.Offset, 0), len(text))
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

// split returns the place's line, cut where the place starts.
func (p Place) split() (before, after string) {
	text, at := p.Source.Text, p.offset()
	lineStart := strings.LastIndexByte(text[:at], '\n') + 1
	after, _, _ = strings.Cut(text[at:], "\n")
	return text[lineStart:at], after
}

// Sorted returns the problems by file and position, each of them once.
func (l List) Sorted() List {
	order := func(a, b *Problem) int {
		return cmp.Or(cmp.Compare(a.Path(), b.Path()), cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Message, b.Message))
	}
	sorted := slices.SortedStableFunc(slices.Values(l), order)
	return slices.CompactFunc(sorted, func(a, b *Problem) bool { return order(a, b) == 0 })
}
