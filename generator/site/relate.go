package site

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
)

// relate gives each record its place in the books, and each entry what it
// takes from those above it.
func (s *resolution) relate() {
	settle := func(entry, parent *Entry) {
		if entry.Parent == nil && entry.Record != nil && parent != nil && !entry.under(parent) {
			entry.Parent = parent
		}
	}
	for _, entry := range s.Records {
		for _, about := range entry.About {
			settle(entry, about)
			entry.attachTo(about)
		}
		if formation, ok := entry.Record.(*book.Formation); ok {
			entry.Colour = formation.Colour
		}
	}
	// A record's home is the first page to show it, of its own book for choice.
	for _, ownBook := range []bool{true, false} {
		for _, entry := range s.Entries {
			for _, embedded := range entry.Text.Embedded() {
				if embedded.Record != nil && entry.Sheet == nil && (!ownBook || strings.HasPrefix(entry.Address, embedded.Record.Head().Book+"/")) {
					settle(embedded, entry)
				}
			}
		}
	}
	for _, entry := range s.Records {
		if formation, ok := entry.Record.(*book.Formation); ok {
			for _, id := range formation.Tables {
				if owned := s.Record(id); owned != nil {
					settle(owned, entry.InForce())
				}
			}
		}
	}
	for _, entry := range s.Records {
		settle(entry, entry.InForce().Parent)
		settle(entry, s.defaultHome(entry))
	}
	inherited := make(map[*Entry]bool, len(s.Entries))
	for _, entry := range s.Entries {
		s.inherit(entry, inherited)
		entry.tidyUsedBy()
		if entry.Record != nil {
			s.attribute(entry)
		}
	}
}

// attachTo lists a ruling or an example on what it is about, and on what that replaced.
func (e *Entry) attachTo(about *Entry) {
	for ; about != nil && e.Replacement == nil; about = about.Original {
		list := &about.Examples
		if e.Kind() == "ruling" {
			list = &about.Rulings
		}
		// Each record is attached to all that it is about before the next is, so a repeat would be last.
		if len(*list) == 0 || (*list)[len(*list)-1] != e {
			*list = append(*list, e)
		}
	}
}

func (s *resolution) defaultHome(entry *Entry) *Entry {
	if entry.Described.Home != "" {
		return s.byAddress[entry.Described.Home]
	}
	return cmp.Or(s.bookOfRecord(entry), s.Home)
}

func (s *resolution) bookOfRecord(entry *Entry) *Entry {
	if entry.Record == nil || entry.Record.Head().Book == "" {
		return nil
	}
	if page := s.byAddress[entry.Record.Head().Book+"/"]; page != nil {
		return page.Book
	}
	return nil
}

func (s *resolution) inherit(entry *Entry, done map[*Entry]bool) {
	if done[entry] {
		return
	}
	done[entry] = true
	parent := cmp.Or(entry.Parent, entry)
	s.inherit(parent, done)
	entry.Book = cmp.Or(entry.Book, s.bookOfRecord(entry), parent.Book)
	if entry.Book != nil {
		entry.Game = entry.Book.Game
	}
	if entry.Credit == nil && (entry.Record == nil || entry.Heading != "") && entry.bundled() == parent.bundled() {
		entry.Credit = parent.Credit
	}
	if entry.Colour != "" || entry.Book == entry {
		entry.Accent = entry
	} else {
		entry.Accent, entry.Colour = parent.Accent, parent.Colour
	}
}

// attribute tells the tools whose record this is, for its quote.
func (s *resolution) attribute(entry *Entry) {
	meta := entry.Record.Head()
	if entry.IsHouseRule() && entry.Kind() != "ruling" {
		meta.Origin = book.House
	}
	if entry.Heading != "" {
		meta.Section = entry.Parent.Title
	}
	if entry.Credit != nil {
		meta.Source = entry.Credit.slot
	} else {
		meta.Work = s.Config.Title
	}
}

// tidyUsedBy sorts the backlinks and drops those that the page shows in other ways.
func (e *Entry) tidyUsedBy() {
	e.UsedBy = slices.DeleteFunc(e.UsedBy, func(user *Entry) bool {
		return user.Replacement != nil || user.Kind() == "example" || slices.Contains(user.About, e)
	})
	slices.SortFunc(e.UsedBy, func(a, b *Entry) int {
		return cmp.Or(strings.Compare(a.Title, b.Title), strings.Compare(a.Address, b.Address))
	})
	e.UsedBy = slices.Compact(e.UsedBy)
}
