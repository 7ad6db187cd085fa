package render

import (
	"html/template"
	"maps"
	"slices"

	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

// sheetMethods show what is printed: sheets, and whole books.
type sheetMethods struct{ view *View }

// SheetsMade returns the pages that this sheet record makes.
func (s sheetMethods) SheetsMade() []*View {
	model := s.view.Site()
	byRecord := book.Index(model.Book, "sheets by their record", func() map[*site.Entry][]*site.Entry {
		found := map[*site.Entry][]*site.Entry{}
		for _, page := range model.Sheets {
			found[page.Sheet.Record] = append(found[page.Sheet.Record], page)
		}
		return found
	})
	return s.view.Each(byRecord[s.view.InForce()])
}

// SheetGroups returns the sheets of formations under each topmost formation, or else the others under each book.
func (s sheetMethods) SheetGroups(formations bool) []Group {
	var sheets []*site.Entry
	for _, page := range s.view.Site().Sheets {
		if (page.Sheet.Formation != nil) == formations {
			sheets = append(sheets, page)
		}
	}
	return s.view.grouped(s.view.inBookOrder(sheets), func(page *site.Entry) string {
		if formation := page.Sheet.Formation; formation != nil {
			return append(formation.Formations(), formation)[0].Title
		}
		return s.view.bookTitle(page)
	})
}

// SheetLink is the address of the sheet that this formation is on, or "".
func (s sheetMethods) SheetLink() string {
	if sheet := s.view.Site().SheetOf(s.view.Entry); sheet != nil {
		return s.view.Root() + sheet.URL()
	}
	return ""
}

// Credits returns the works that this sheet's rules come from, by title. It knows only what the page has shown so far.
// It is a method of the View itself so that it hides the Entry's field of that name.
func (v *View) Credits() []*View {
	var credits []*site.Entry
	for _, entry := range v.printed() {
		if entry.Credit != nil && !slices.Contains(credits, entry.Credit) {
			credits = append(credits, entry.Credit)
		}
	}
	return sortedBy(v.Each(credits), func(credit *View) string { return credit.Title + " " + credit.ID })
}

// MarksReadings reports whether anything that this sheet has shown so far has Readings.
func (s sheetMethods) MarksReadings() bool {
	return slices.ContainsFunc(s.view.Each(s.printed()), func(shown *View) bool { return len(shown.Readings()) > 0 })
}

// printed returns what this sheet has shown so far, in no order.
func (s sheetMethods) printed() []*site.Entry {
	entries := slices.Concat(slices.Collect(maps.Keys(s.view.page.shown)), s.view.Text.Embedded())
	if sheet := s.view.Sheet; sheet != nil && sheet.Formation != nil {
		for _, shown := range s.FormationSheet().commandsAndRules() {
			entries = append(entries, shown.Entry)
		}
	}
	return entries
}

// BindingRulings returns the rulings in force on this record that are not only
// the editors' reading, and so belong on a sheet.
func (s sheetMethods) BindingRulings() (rulings []*View) {
	for _, ruling := range s.view.Each(s.view.Rulings) {
		if standing := ruling.Standing(); standing == "official" || standing == "house" {
			rulings = append(rulings, ruling)
		}
	}
	return rulings
}

// Readings returns the editorial rulings in force on this record.
func (s sheetMethods) Readings() []*View {
	if s.view.Record == nil || s.view.Replacement != nil {
		return nil
	}
	return viewsOf(s.view, book.ReadingsOn(s.view.Site().Book, s.view.Slot()))
}

// ReadingMark labels a record that has Readings.
func (s sheetMethods) ReadingMark() template.HTML {
	if len(s.Readings()) == 0 {
		return ""
	}
	return s.view.Show(view.ReadingMark())
}

// FormationSheet is what a formation's sheet shows.
type FormationSheet struct {
	// Above and Below are the formations whose rules it inherits, and those under it. Own is itself.
	Above, Below []Command
	Own          Command
	// Apart lists the formations under a topmost one that have their own sheets.
	Apart []Branch
	// Abilities holds the common rules that any of those rules call on.
	Abilities, Tables []*View
}

// Command is a formation with its own rules.
type Command struct {
	*View
	Rules []*View
}

// Branch is a formation with those directly under it.
type Branch struct {
	*View
	Under []*View
}

// FormationSheet gathers the rules for this sheet's formation.
func (s sheetMethods) FormationSheet() *FormationSheet {
	formation := s.view.Of(s.view.Sheet.Formation)
	sheet := &FormationSheet{}
	sheet.Own = sheet.command(formation)
	for _, above := range s.view.Each(formation.Formations()) {
		if inherited := sheet.command(above); len(inherited.Rules) > 0 {
			sheet.Above = append(sheet.Above, inherited)
		}
	}
	sheet.addUnder(formation, s.view.Entry)
	if record, ok := formation.Record.(*book.Formation); ok {
		sheet.Tables = s.view.GetEach(record.Tables)
	}
	return sheet
}

// command returns a formation with its rules, and adds the abilities that they grant to the sheet.
func (s *FormationSheet) command(formation *View) Command {
	rules := formation.Rules()
	for _, rule := range rules {
		s.Abilities = withAbilitiesOf(rule, s.Abilities)
	}
	return Command{View: formation, Rules: rules}
}

// addUnder adds the formations under one to the sheet whose page is given.
func (s *FormationSheet) addUnder(formation *View, page *site.Entry) {
	isTopmost := len(s.Own.Formations()) == 0
	for _, under := range formation.Subordinates() {
		if isTopmost && under.Site().SheetOf(under.Entry) != page {
			s.Apart = append(s.Apart, Branch{View: under, Under: under.Subordinates()})
			continue
		}
		s.Below = append(s.Below, s.command(under))
		s.addUnder(under, page)
	}
}

// commandsAndRules returns each formation on the sheet, with its rules after it.
func (s *FormationSheet) commandsAndRules() (views []*View) {
	for _, command := range slices.Concat([]Command{s.Own}, s.Above, s.Below) {
		views = append(views, command.View)
		views = append(views, command.Rules...)
	}
	return views
}

// Roomy reports whether the sheet fits one side in larger type, going by its count of characters.
func (s *FormationSheet) Roomy() bool {
	const side, forHeading = 4400, 70
	views := slices.Concat(s.Abilities, s.commandsAndRules())
	size := 0
	for _, view := range views {
		for _, shown := range append(view.BindingRulings(), view) {
			size += forHeading + len(shown.Record.Head().Text)
		}
	}
	return size < side && len(s.Tables) == 0
}
