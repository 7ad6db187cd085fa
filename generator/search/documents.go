package search

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"loremaster/generator/markdown"
	"loremaster/generator/output"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Files returns the index of a site.
func Files(s *site.Site) []output.File {
	c := &collector{
		site:     s,
		shelves:  map[Shelf]*Shelf{},
		findings: make(map[*site.Entry]book.Finding, len(s.Records)),
		seenFrom: map[*site.Entry][]string{},
		counts:   map[book.Kind]int{},
	}
	for _, entry := range s.Records {
		c.learn(entry)
	}
	for _, entry := range s.Entries {
		switch {
		case entry.Record != nil:
			c.addRecord(entry)
		case entry.Address != "search/" && entry.Holds == nil && !entry.Unsearched:
			c.addPage(entry)
		}
	}
	return indexIn(languageOf(s.Theme), c.results, c.synonyms)
}

// collector turns a site's entries into documents.
type collector struct {
	site     *site.Site
	results  []result
	synonyms []Synonym
	shelves  map[Shelf]*Shelf
	findings map[*site.Entry]book.Finding
	// seenFrom holds the names of the glossary terms that lead to a record.
	seenFrom map[*site.Entry][]string
	counts   map[book.Kind]int
}

// findPage says how the search treats an entry that is not a record.
func findPage(entry *site.Entry) book.Finding {
	switch {
	case entry.Sheet != nil:
		return book.Finding{Filter: entry.Label, Weight: 0.55}
	case entry.Tool != nil:
		return book.Finding{Filter: entry.Label, Weight: 0.9}
	case entry.Listed != nil && entry.Text == nil: // a tag's page
		return book.Finding{Filter: "Page", Weight: 0.4}
	case entry.Book == entry, entry.Questions != nil, isWellLinked(entry):
		return book.Finding{Filter: "Page", Weight: 1}
	}
	return book.Finding{Filter: "Page", Weight: 0.8}
}

// shelf returns the shelf for an entry, or for a part of it that has a share of its weight.
func (c *collector) shelf(entry *site.Entry, finding book.Finding, share float64) *Shelf {
	key := Shelf{
		Game: entry.Game, Kind: c.site.Say(finding.Filter),
		Weight: finding.Weight * share, Minor: finding.Weight == book.MinorWeight,
		Particular: c.owner(entry) != "",
	}
	if entry.Book != nil {
		key.Book = entry.Book.Title
	}
	if c.shelves[key] == nil {
		c.shelves[key] = new(key)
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
		titles = append(titles, above.Title)
		if above.Record != nil {
			others = append(others, above.Record.Head().Nicknames...)
		}
	}
	return strings.Join(titles, step), strings.Join(others, " ")
}

func (c *collector) addPage(entry *site.Entry) {
	page := &Document{
		Shelf: c.shelf(entry, findPage(entry), 1), Title: entry.Title, Address: entry.URL(), Label: c.site.Say(entry.Label),
	}
	page.Where, _ = where(entry)
	page.Text = entry.Description
	page.Nicknames, page.Questions, page.Owner = entry.Names, entry.Questions, c.owner(entry)
	if entry.Book == entry {
		page.Nicknames = []string{path.Base(entry.Address)}
	}
	if entry.Tool != nil {
		page.About, page.Text = entry.Tool.Name, page.Text+"\n"+c.controls(entry.Tool)
	}
	c.results = append(c.results, resultOf(page))
	if entry.Text != nil {
		page.Section = new(entry.Text.Opening())
		c.addSections(entry, page)
	}
}

// laterSections is what the sections under a page's headings have in common.
type laterSections struct {
	text         *site.Text
	label, where string
}

// addSections adds each section of a page that has a heading to lead to.
func (c *collector) addSections(entry *site.Entry, page *Document) {
	const sectionShare = 0.85
	shelf := c.shelf(entry, findPage(entry), sectionShare)
	where := strings.TrimPrefix(page.Where+step+page.Title, step)
	page.sections = laterSections{text: entry.Text, label: c.site.Say("Section"), where: where}
	embedded := entry.Text.Embedded()
	for i := range entry.Text.Holes {
		if entry.Text.Holes[i].Kind == markdown.HeadingOpen && !c.isRecord(entry, i, embedded) {
			c.results = append(c.results, result{Shelf: shelf, doc: page, heading: int32(i)}) //nolint:gosec // far fewer fit in a text
		}
	}
}

// isRecord reports whether a heading is a citable one, or only introduces an embedded record.
// The record is then the better result.
func (c *collector) isRecord(page *site.Entry, heading int, embedded []*site.Entry) bool {
	if cited := c.site.Named(page.Text.Holes[heading].Target); cited != nil && cited.Parent == page && cited.Heading != "" {
		return true
	}
	if len(embedded) == 0 {
		return false
	}
	title, section := page.Text.HeadingAt(heading), page.Text.Under(heading)
	hasItsTitle := func(record *site.Entry) bool { return record.Title == title }
	return slices.ContainsFunc(embedded, hasItsTitle) && section.Text() == ""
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
		labels = append(labels, c.site.Say("Exports {formats}", strings.Join(t.Formats, ", ")))
	}
	return strings.Join(labels, "\n")
}

func (c *collector) addRecord(entry *site.Entry) {
	finding := c.findings[entry]
	// A replaced record shows on its replacement's page.
	if entry.Replacement != nil || finding.Hidden {
		return
	}
	meta := entry.Record.Head()
	doc := &Document{
		Shelf:     c.shelf(entry, finding, 1),
		Title:     entry.Title,
		Nicknames: slices.Clone(meta.Nicknames),
		Address:   entry.URL(),
		Label:     c.site.Say(entry.Label),
		Owner:     c.owner(entry),
		Questions: entry.Questions,
		Text:      strings.TrimSpace(meta.Text + "\n" + strings.Join(finding.Details, "\n")),
	}
	doc.Where, doc.About = where(entry)
	doc.About += " " + strings.Join(c.seenFrom[entry], " ")
	// A record's page shows its rulings, so it answers what they ask.
	for _, ruling := range entry.Rulings {
		doc.Aside += ruling.Title + "\n"
	}
	for original := entry.Original; original != nil; original = original.Original {
		doc.Nicknames = append(doc.Nicknames, original.Title)
		doc.Nicknames = append(doc.Nicknames, original.Record.Head().Nicknames...)
	}
	doc.Nicknames = append(doc.Nicknames, finding.Names...)
	doc.Nicknames = slices.DeleteFunc(doc.Nicknames, func(name string) bool { return name == doc.Title })
	if entry.IsHouseRule() && entry.Kind() != "ruling" {
		doc.Label += " (" + c.site.Say("house rule") + ")"
	}
	for _, name := range append([]string{doc.Title}, doc.Nicknames...) {
		doc.About += shortForms(name, entry.Formations() == nil && !finding.NoInitials)
	}
	c.results = append(c.results, resultOf(doc))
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

// learn takes the synonyms that a record gives.
func (c *collector) learn(entry *site.Entry) {
	if entry.Replacement != nil {
		return
	}
	finding := entry.Described.Find(c.site.Book, entry.Record)
	c.findings[entry] = finding
	c.counts[entry.Kind()]++
	for _, saying := range finding.Synonyms {
		c.synonyms = append(c.synonyms,
			Synonym{Typed: saying.Players, Meant: saying.Rules},
			Synonym{Typed: saying.Rules, Meant: saying.Players, Loose: true})
	}
	if rule := c.site.Record(finding.LeadsTo); rule != nil {
		c.seenFrom[rule] = append(c.seenFrom[rule], entry.Title)
		c.seenFrom[rule] = append(c.seenFrom[rule], entry.Record.Head().Nicknames...)
	}
}
