package site

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// Sheet describes a page for printing. Its entry's Text embeds what it includes.
type Sheet struct {
	Name    string // in its address, and for the pdf command
	Columns int
	// Record is the [[sheet]] that it comes from. The sheet of house rules has none.
	Record *Entry
	// Formation is set on the sheet of a formation.
	Formation *Entry
}

const (
	usualColumns, mostColumns = 2, 3
	houseSheet                = "house-rules"
)

// SheetOf returns the sheet of a formation or, if it has none, the one that it is on; or else nil.
func (s *Site) SheetOf(formation *Entry) *Entry {
	for ; formation != nil; formation = formation.Parent {
		if sheet := s.formationSheets[formation.InForce()]; sheet != nil {
			return sheet
		}
	}
	return nil
}

// addSheets adds the list of sheets, and a page for each.
func (s *resolution) addSheets() {
	s.generate(s.Home, "sheets/", s.Say("Sheets"), s.Say("Rules and tables to print, on A4 or Letter."), "sheets/list.html")
	s.formationSheets = map[*Entry]*Entry{}
	for _, record := range s.draft().Records("sheet") {
		sheet, _ := record.(*book.Sheet)
		entry := s.Record(sheet.ID)
		if sheet.Columns < 0 || sheet.Columns > mostColumns {
			s.problems.Add(entry.Place("columns"), "a sheet has 1 to %d columns, not %d", mostColumns, sheet.Columns)
		}
		switch {
		case len(sheet.Each) > 0:
			s.addFormationSheets(entry, sheet)
		case len(sheet.Include) == 0:
			// A value that is not a list has its own message.
			given, isList := entry.raw["include"].([]any)
			if entry.raw["include"] == nil || isList && len(given) == 0 {
				s.problems.Add(entry.Place("id"), "this sheet shows nothing; list the ids of records in include")
			}
		default:
			name := strings.TrimPrefix(strings.TrimPrefix(sheet.ID, book.OwnPrefix), "sheet-")
			s.addSheet(entry.Title, &Sheet{Name: name, Record: entry})
		}
	}
	if slices.ContainsFunc(s.Records, (*Entry).IsHouseRule) && s.byAddress["sheets/"+houseSheet+"/"] == nil {
		page := s.addSheet(s.Say("House rules"), &Sheet{Name: houseSheet})
		page.Description = s.Say("Everything that this site adds to the books or changes in them.")
		page.Template = "sheets/house-rules.html"
	}
}

func (s *resolution) addFormationSheets(entry *Entry, sheet *book.Sheet) {
	var levels []string
	for _, record := range s.draft().Records("formation") {
		formation := s.Record(record.Head().ID)
		levels = append(levels, formation.Label)
		if !slices.ContainsFunc(sheet.Each, func(level string) bool { return strings.EqualFold(level, formation.Label) }) {
			continue
		}
		// A site's own sheet for a level comes later, and so takes it over.
		if page := s.formationSheets[formation]; page != nil {
			page.Sheet.Record = entry
			s.compose(page)
			continue
		}
		name := strings.TrimPrefix(record.Head().ID, book.OwnPrefix)
		page := s.addSheet(formation.Title, &Sheet{Name: name, Record: entry, Formation: formation})
		if page != nil {
			page.Template = "sheets/formation.html"
			s.formationSheets[formation] = page
		}
	}
	for i, level := range sheet.Each {
		if entry.own() && !slices.ContainsFunc(levels, func(known string) bool { return strings.EqualFold(known, level) }) {
			s.problems.Warn(entry.Place("each."+strconv.Itoa(i+1)), "no formation has the level %q", level).
				Suggest(names.Nearest(level, levels))
		}
	}
}

// addSheet adds a sheet's page. A site's own sheet takes the name from a bundled one.
func (s *resolution) addSheet(title string, sheet *Sheet) *Entry {
	address := "sheets/" + sheet.Name + "/"
	page := s.byAddress[address]
	switch owner := cmp.Or(sheet.Formation, sheet.Record); {
	case page == nil:
		page = s.generate(s.byAddress["sheets/"], address, title, "", "")
		s.Sheets = append(s.Sheets, page)
	case owner.bundled() && !page.Sheet.Record.bundled():
		return nil
	case sheet.Formation != nil && page.Sheet.Record.bundled() || !cmp.Or(page.Sheet.Formation, page.Sheet.Record).bundled():
		if sheet.Formation == nil {
			s.problems.Add(owner.Place("id"), "this sheet would have the address /%s, which %q already has; change its id",
				address, page.Title)
		}
		return nil
	default:
		delete(s.formationSheets, page.Sheet.Formation)
	}
	page.Title, page.Label, page.Template, page.Sheet = title, "Sheet", "sheets/sheet.html", sheet
	s.compose(page)
	return page
}

// compose makes a sheet's text of an embed for each thing that it includes,
// which is then checked and shown as any other embed is.
func (s *resolution) compose(page *Entry) {
	owner := page.Sheet.Record
	page.Sheet.Columns = usualColumns
	if owner == nil {
		return
	}
	sheet, _ := owner.Record.(*book.Sheet)
	page.Sheet.Columns, page.Source = cmp.Or(sheet.Columns, usualColumns), owner.Source
	var source strings.Builder
	var starts []int
	for i, item := range sheet.Include {
		starts = append(starts, source.Len())
		item = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(item), "/"), "content/")
		switch {
		case item == "" || strings.ContainsAny(item, "[]\n"):
			s.problems.Add(owner.Place("include."+strconv.Itoa(i+1)), "%q is not the id of a record or the path of a page", item)
		case owner.bundled() && s.files.Unread[item]: // from a book that the site left out
		default:
			source.WriteString("![[" + item + "]]\n\n")
		}
	}
	page.Text = s.newText(page, source.String(), markdown.Options{}, func(offset int) problem.Place {
		item, _ := slices.BinarySearch(starts, offset+1)
		return owner.Place("include." + strconv.Itoa(item))
	})
	page.Text.Doc = markdown.Compile(source.String(), page.Text.key.options)
}

// relateSheets gives each sheet the book and the colour of what it is about.
func (s *resolution) relateSheets() {
	for _, page := range s.Sheets {
		subject := cmp.Or(page.Sheet.Formation, page.Sheet.Record)
		if subject == nil {
			continue
		}
		page.Book, page.Game, page.Accent, page.Colour = subject.Book, subject.Game, subject.Accent, subject.Colour
		page.Description = s.Summary(page.Sheet.Record)
		if above := subject.Formations(); len(above) > 0 {
			page.Title += ", " + above[0].Title
		}
	}
}
