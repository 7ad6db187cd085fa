package site

import (
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// checkNumbers reports the numbers of a site's own records that nothing reads.
// checked is the Reader on which the tools and effects have read theirs.
func (s *resolution) checkNumbers(checked *book.Book) {
	for _, entry := range s.Records {
		written, _ := entry.raw["numbers"].(map[string]any)
		if len(written) == 0 || !entry.own() || entry.Replacement != nil {
			continue
		}
		read := checked.NumbersRead(entry.Record)
		var inherited []string
		if entry.Original != nil {
			inherited = slices.Sorted(maps.Keys(book.NumbersOf(entry.Original.Record)))
		}
		known := slices.Concat(read, inherited)
		leftOut := slices.DeleteFunc(slices.Clone(known), func(name string) bool { return written[name] != nil })
		slices.Sort(leftOut)
		for _, name := range slices.Sorted(maps.Keys(written)) {
			if !slices.Contains(known, name) {
				s.strayNumber(entry, name, inherited, slices.Compact(slices.Clone(leftOut)))
			}
		}
	}
}

// strayNumber judges a number that no tool or effect reads. inherited names the numbers of the record
// that this one replaces, and leftOut those that it could give and does not.
func (s *resolution) strayNumber(entry *Entry, name string, inherited, leftOut []string) {
	const unread = "no tool or effect reads numbers.%s, so it would change nothing"
	at := entry.Place("numbers." + name)
	if meant := names.Misspelt(name, leftOut); meant != "" {
		s.problems.Add(at, unread, name).Suggest(meant)
		return
	}
	// A site is free to keep figures of its own, for its text to show.
	if len(inherited) == 0 || slices.Contains(entry.shownNumbers, name) {
		return
	}
	report := s.problems.Add(at, unread, name).Suggest(names.Nearest(name, inherited))
	report.Note(entry.Place("replaces"), "the record that it replaces has: %s", strings.Join(inherited, ", "))
	// Beside all of the original's numbers, and like none of them, it cannot be one under a wrong name.
	renamed := slices.ContainsFunc(inherited, func(each string) bool { return slices.Contains(leftOut, each) })
	report.Warning = !renamed && names.Misspelt(name, inherited) == ""
}
