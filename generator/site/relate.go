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
	for _, entry := range s.Records {
		for _, about := range entry.About {
			entry.settleUnder(about)
			entry.attachTo(about)
		}
		if formation, ok := entry.Record.(*book.Formation); ok {
			entry.Colour = formation.Colour
		}
	}
	// A record's home is the first page to show it, of its own book for choice.
	s.settleEmbedded(func(page, record *Entry) bool { return strings.HasPrefix(page.Address, record.Record.Head().Book+"/") })
	s.settleEmbedded(func(_, _ *Entry) bool { return true })
	s.settleFormationTables()
	for _, entry := range s.Records {
		entry.settleUnder(entry.InForce().Parent)
		entry.settleUnder(s.defaultHome(entry))
	}
	inherited := make(map[*Entry]bool, len(s.Entries))
	for _, entry := range s.Entries {
		s.inherit(entry, inherited)
		if entry.Record != nil {
			s.attribute(entry)
		}
	}
	onAllCores(s.Entries, (*Entry).tidyUsedBy)
}

// settleUnder gives a record a parent, unless it has one or that would make a loop.
func (e *Entry) settleUnder(parent *Entry) {
	if e.Parent == nil && parent != nil && !e.isAbove(parent) {
		e.Parent = parent
	}
}

// settleEmbedded puts each record under the first page that embeds it and that suits it. A sheet is nobody's home.
func (s *resolution) settleEmbedded(suits func(page, record *Entry) bool) {
	for _, page := range s.Entries {
		for _, embedded := range page.Text.Embedded() {
			if embedded.Record != nil && page.Sheet == nil && suits(page, embedded) {
				embedded.settleUnder(page)
			}
		}
	}
}

func (s *resolution) settleFormationTables() {
	for _, entry := range s.Records {
		formation, ok := entry.Record.(*book.Formation)
		if !ok {
			continue
		}
		for _, id := range formation.Tables {
			if owned := s.Record(id); owned != nil {
				owned.settleUnder(entry.InForce())
			}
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
	s.inheritFromPage(entry, done)
	parent := cmp.Or(entry.Parent, entry)
	s.inherit(parent, done)
	entry.Book = cmp.Or(entry.Book, s.bookOfRecord(entry), parent.Book)
	if entry.Book != nil {
		entry.Game = entry.Book.Game
	}
	if entry.Credit == nil && (entry.Record == nil || entry.Heading != "") && entry.layer() == parent.layer() {
		entry.Credit = parent.Credit
	}
	entry.Credit = cmp.Or(entry.Credit, s.creditOf(entry))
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
