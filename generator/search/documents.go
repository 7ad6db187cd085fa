package search

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"loremaster/generator/markdown"
	"loremaster/generator/output"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Files returns the index of a site.
func Files(s *site.Site) []output.File {
	c := &collector{site: s, shelves: map[Shelf]*Shelf{}, seenFrom: map[*site.Entry][]string{}}
	for _, entry := range s.Records {
		c.learn(entry)
	}
	for _, entry := range s.Entries {
		switch {
		case entry.Record != nil:
			c.addRecord(entry)
		case entry.Address != "search/":
			c.addPage(entry)
		}
	}
	return Index(c.docs, c.synonyms)
}

// collector turns a site's entries into documents.
type collector struct {
	site     *site.Site
	docs     []*Document
	synonyms []Synonym
	shelves  map[Shelf]*Shelf
	// seenFrom holds the names of the glossary terms that lead to a record.
	seenFrom map[*site.Entry][]string
}

// minor is the weight of the records that only the tools are built from. Their
// names are everyday words, so matching one exactly does not put it first.
const minor = 0.25

// weigh names the filter that an entry comes under, and says how likely a
// reader is to want it, beside a rule that matches as well.
func weigh(entry *site.Entry) (kind string, weight float64) {
	if kind = entry.Label; entry.Record != nil {
		kind = names.Label(string(entry.Kind()))
	}
	switch record := entry.Record.(type) {
	case nil:
		switch {
		case entry.Sheet != nil:
			return kind, 0.55
		case entry.Tool != nil:
			return kind, 0.9
		case entry.Book == entry:
			return "Page", 1
		}
		return "Page", 0.9
	case *book.Rule:
		if record.Formation != "" {
			return "Formation rule", 0.7
		}
	case *book.Table:
		return kind, 0.9
	case *book.Unit:
		return entry.Label, 0.9
	case *book.Term:
		return "Glossary", 0.8
	case *book.Ruling:
		if record.Status == "withdrawn" || entry.SupersededBy != nil {
			return kind, 0.4
		}
		return kind, 0.55
	case *book.Source:
		return kind, 0.5
	case *book.Example:
		return kind, 0.4
	case *book.Fact:
		if record.Option {
			return entry.Label, 0.45
		}
		return kind, minor
	case *book.Subject:
		return kind, minor
	}
	return kind, 1
}

func (c *collector) shelf(entry *site.Entry, share float64) *Shelf {
	key := Shelf{Game: entry.Game}
	key.Kind, key.Weight = weigh(entry)
	key.Minor = key.Weight == minor
	if key.Weight *= share; entry.Book != nil {
		key.Book = entry.Book.Title
	}
	if c.shelves[key] == nil {
		shelf := key
		c.shelves[key] = &shelf
	}
	return c.shelves[key]
}

const step = " › "

// where names the formations that an entry is under or, if none, its book and chapter.
func where(entry *site.Entry) (shown, nicknames string) {
	trail := entry.Formations()
	if trail == nil && entry.Parent != nil {
		trail = entry.Trail()[1:]
	}
	var titles, others []string
	for _, above := range trail {
		if titles = append(titles, above.Title); above.Record != nil {
			others = append(others, above.Record.Head().Nicknames...)
		}
	}
	return strings.Join(titles, step), strings.Join(others, " ")
}

// addPage adds each section of a page, which leads to its own heading.
func (c *collector) addPage(entry *site.Entry) {
	const sectionShare = 0.85
	sections := entry.Text.Sections()
	if sections == nil {
		sections = []markdown.Section{{}}
	}
	page := &Document{Shelf: c.shelf(entry, 1), Title: entry.Title, Address: entry.URL(), Label: entry.Label}
	page.Where, _ = where(entry)
	page.Text, page.Section = entry.Description, &sections[0]
	if entry.Book == entry {
		page.Nicknames = []string{path.Base(entry.Address)}
	}
	if entry.Tool != nil {
		page.About, page.Text = entry.Tool.Name, page.Text+"\n"+c.controls(entry.Tool)
	}
	c.docs = append(c.docs, page)

	shelf, within := c.shelf(entry, sectionShare), strings.TrimPrefix(page.Where+step+page.Title, step)
	records := entry.Text.Embedded()
	for i := 1; i < len(sections); i++ {
		section := &sections[i]
		// The record is the better result where a heading only introduces it.
		same := func(record *site.Entry) bool { return record.Title == section.Heading }
		if cited := c.site.Named(section.Anchor); cited != nil && cited.Parent == entry && cited.Heading != "" ||
			slices.ContainsFunc(records, same) && section.Text() == "" {
			continue
		}
		c.docs = append(c.docs, &Document{
			Shelf: shelf, Title: section.Heading, Address: page.Address + "#" + url.PathEscape(section.Anchor),
			Label: "Section", Where: within, Section: section,
		})
	}
}

// controls names what a tool's form asks first, and what it exports.
func (c *collector) controls(t *tool.Tool) string {
	const mostAsked = 8
	var labels []string
	for _, param := range t.Parameters(c.site.Book) {
		if !param.Rare && !param.Hidden && len(labels) < mostAsked {
			labels = append(labels, param.Label)
		}
	}
	if len(t.Formats) > 0 {
		labels = append(labels, "Exports "+strings.Join(t.Formats, ", "))
	}
	return strings.Join(labels, "\n")
}

func (c *collector) addRecord(entry *site.Entry) {
	// A replaced record shows on its replacement's page, and a sheet has pages of its own.
	if kind := entry.Kind(); entry.Replacement != nil || kind == "synonym" || kind == "sheet" {
		return
	}
	meta := entry.Record.Head()
	doc := &Document{
		Shelf: c.shelf(entry, 1), Title: entry.Title, Nicknames: slices.Clone(meta.Nicknames), Address: entry.URL(),
		Label: entry.Label, Text: strings.TrimSpace(meta.Text + "\n" + c.details(entry.Record)),
	}
	doc.Where, doc.About = where(entry)
	doc.About += " " + strings.Join(c.seenFrom[entry], " ")
	for original := entry.Original; original != nil; original = original.Original {
		doc.Nicknames = append(append(doc.Nicknames, original.Title), original.Record.Head().Nicknames...)
	}
	if unit, ok := entry.Record.(*book.Unit); ok {
		doc.Nicknames = append(doc.Nicknames, unitNames(unit)...)
	}
	formations := entry.Formations()
	if entry.Kind() == "formation" {
		doc.Nicknames, formations = append(doc.Nicknames, withoutLevel(entry)), append(formations, entry)
	}
	if formations != nil {
		doc.Owner = withoutLevel(formations[0])
	}
	if entry.IsHouseRule() && entry.Kind() != "ruling" {
		doc.Label += " (house rule)"
	}
	doc.Nicknames = slices.DeleteFunc(doc.Nicknames, func(name string) bool { return name == doc.Title })
	for _, name := range append([]string{doc.Title}, doc.Nicknames...) {
		doc.About += shortForms(name, formations == nil && entry.Kind() != "unit")
	}
	c.docs = append(c.docs, doc)
}

// shortForms gives a proper name of three or four words run together and, if
// wanted, as initials: "holdtheline" and "HTL". The page splits two words by itself.
func shortForms(name string, withInitials bool) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == '-' })
	if len(words) < 3 || len(words) > 4 {
		return ""
	}
	var initials []rune
	for _, word := range words {
		initials = append(initials, []rune(word)[0])
	}
	if !unicode.IsUpper(initials[len(initials)-1]) {
		return ""
	}
	forms := " " + strings.Map(dropApostrophe, strings.Join(words, ""))
	if withInitials {
		forms += " " + string(initials)
	}
	return forms
}

// withoutLevel gives "Wolf" for Clan Wolf, and "Beta" for Beta Galaxy.
func withoutLevel(formation *site.Entry) string {
	return strings.TrimSuffix(strings.TrimPrefix(formation.Title, formation.Label+" "), " "+formation.Label)
}

// unitNames gives a 'Mech's other names. The design's name alone means its primary configuration.
func unitNames(unit *book.Unit) (others []string) {
	if unit.InnerSphereName != "" {
		others = append(others, strings.Replace(unit.Name, unit.Chassis, unit.InnerSphereName, 1))
	}
	if unit.Model == "Prime" {
		others = append(others, unit.Chassis, unit.InnerSphereName)
	} else if strings.HasPrefix(unit.Name, unit.Model+" ") {
		others = append(others, unit.Model, unit.Chassis)
	}
	return slices.DeleteFunc(others, func(name string) bool { return name == "" })
}

// details says what a record's page shows besides its text.
func (c *collector) details(record book.Record) string {
	var lines []string
	switch record := record.(type) {
	case *book.Table:
		lines = tableLines(record)
	case *book.Formation:
		for _, rule := range book.RulesOf(c.site.Book, record.ID) {
			lines = append(lines, rule.Name)
		}
	case *book.Unit:
		lines = append(lines, fmt.Sprintf("%d tons", record.Tons))
	case *book.Equipment:
		if record.Long > 0 {
			lines = append(lines, fmt.Sprintf("Heat %d, damage %d, range %d/%d/%d", record.Heat, record.Damage, record.Short, record.Medium, record.Long))
		}
	}
	return strings.Join(lines, "\n")
}

// tableLines gives each cell its heading, unless that would be much to repeat.
func tableLines(t *book.Table) (lines []string) {
	const mostRepeated = 64 << 10
	headings := strings.Join(t.Columns, "; ")
	repeats := len(headings)*len(t.Rows) <= mostRepeated
	if !repeats {
		lines = append(lines, headings)
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		var cells []string
		if repeats {
			cells = append(cells, table.Text(t, row, -1))
		} else {
			for column := range max(len(row.Cells), 1) {
				cells = append(cells, row.Cell(column))
			}
		}
		line := strings.Join(cells, "; ")
		if t.Rolls() {
			line = table.Label(t, row) + " " + line
		}
		lines = append(lines, line)
	}
	return lines
}

// learn takes the synonyms that a record gives.
func (c *collector) learn(entry *site.Entry) {
	if entry.Replacement != nil {
		return
	}
	switch record := entry.Record.(type) {
	case *book.Synonym:
		for meant, list := range record.Words {
			for _, typed := range list.List() {
				c.synonyms = append(c.synonyms, Synonym{typed, meant, false}, Synonym{meant, typed, true})
			}
		}
	case *book.Term:
		c.alike(record.Name, record.Nicknames...)
		if len(record.See) > 0 {
			rule := c.site.Record(record.See[0])
			c.seenFrom[rule] = append(append(c.seenFrom[rule], record.Name), record.Nicknames...)
		}
	case *book.Unit:
		c.alike(record.Chassis, record.InnerSphereName)
	case *book.Equipment:
		c.alike(record.Name, record.Nicknames...)
	}
}

func (c *collector) alike(name string, others ...string) {
	for _, other := range others {
		c.synonyms = append(c.synonyms, Synonym{Typed: other, Meant: name}, Synonym{Typed: name, Meant: other, Loose: true})
	}
}
