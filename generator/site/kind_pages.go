package site

import (
	"cmp"
	"maps"
	"reflect"

	"loremaster/generator/internal/decode"
	"loremaster/rules/book"
)

// addPageRecords adds the record of each page whose front matter has a kind. The page keeps its address.
func (s *resolution) addPageRecords() {
	for _, page := range s.Pages {
		loaded := page.loaded
		if loaded == nil || !s.hasItsKind(loaded.Record) {
			continue
		}
		item, _ := clone(reflect.ValueOf(loaded.Record)).Interface().(*book.Item)
		item.Name, item.Text = page.Title, page.Text.key.markdown
		item.ID = cmp.Or(item.ID, decode.IDFromName(item.Name, item.Of))
		entry := &Entry{Record: item, Source: loaded.Source, Description: page.Description, place: loaded.Place, page: page}
		entry.raw = maps.Clone(loaded.Raw)
		entry.raw["id"], entry.raw["name"] = item.ID, item.Name
		if !s.addRecord(entry) {
			continue
		}
		page.Holds = entry
		for _, text := range entry.Fields {
			text.folder = page.Text.folder
		}
		if entry.Text != nil {
			*entry.Text = *page.Text
			entry.Text.Owner, entry.Text.excerpt = entry, true
		}
	}
}

// inheritFromPage gives a page's record the book and the source of that page.
func (s *resolution) inheritFromPage(entry *Entry, done map[*Entry]bool) {
	if entry.page == nil {
		return
	}
	s.inherit(entry.page, done)
	entry.Book, entry.Credit = entry.page.Book, entry.page.Credit
}

// addCardSheets gives each declared kind a sheet of cards, unless a [[sheet]] has its address.
func (s *resolution) addCardSheets() {
	for _, entry := range s.Records {
		declared := entry.Declaration()
		if declared == nil {
			continue
		}
		name := string(declared.Declares()) + "-cards"
		if s.byAddress["sheets/"+name+"/"] != nil {
			continue
		}
		title := s.Say("{records}: cards", entry.Title)
		page := s.generate(s.byAddress["sheets/"], "sheets/"+name+"/", title, "", "sheets/cards.html")
		page.Label, page.Source = "Sheet", entry.Source
		page.Sheet = &Sheet{Name: name, Record: entry, Columns: mostColumns}
		s.Sheets = append(s.Sheets, page)
	}
}

// HasOwnTemplate reports whether the site itself has a template, named by its path under templates/.
func (s *Site) HasOwnTemplate(name string) bool {
	source := s.themeSources["templates/"+name]
	return source != nil && !source.Bundled
}
