package site

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// GeneratedFiles lists the files at the site's root that are not pages.
var GeneratedFiles = []string{
	"404.html", "sitemap.xml", "rulings.xml", "changes.xml", "manifest.webmanifest", "service-worker.js",
}

// addGenerated adds the pages that no file stands behind, so that links to them can be checked.
func (s *resolution) addGenerated() {
	s.generate(s.Home, "r/", s.Say("Index"), s.Say("Every rule, table and record, from A to Z."), "index.html")
	s.generate(s.Home, "loremaster/data/", s.Say("The data"),
		s.Say("Every record of this site, as JSON for programs and as the TOML that its authors wrote."), "data.html")
	tools := s.generate(s.Home, "tools/", s.Say("Tools"),
		s.Say("Rollers, calculators and trackers that run the rules."), "tools.html")
	for _, offered := range s.engine(s.draft()).Offered() {
		entry := s.generate(tools, tool.Address(offered.Name, ""), s.Say(offered.Title), s.Say(offered.Summary), "tool.html")
		entry.Label, entry.Tool = "Tool", offered
		s.Tools = append(s.Tools, entry)
	}
	s.addGamePages()
	s.generate(s.Home, "search/", s.Say("Search"), s.Say("Find any rule, table, formation or tool."), "search.html")
	s.addSheets()
	s.addCardSheets()
	if s.has("term") {
		s.list("glossary/", s.Say("Glossary"),
			s.Say("The games' words, each in a sentence. The sources use those marked inferred without defining them."), "glossary.html")
	}
	if s.has("ruling") {
		s.list("rulings/", s.Say("Rulings"),
			s.Say("Every question that the rules leave open, and how it was settled."), "rulings.html")
	}
	s.list("changes/", s.Say("What changed"),
		s.Say("Each rule that was added, changed, renamed or retired since the site was first published."), "changes.html")
	if slices.ContainsFunc(s.Records, (*Entry).IsHouseRule) {
		s.list("house-rules/", s.Say("House rules"),
			s.Say("Everything that this site adds to the books or changes in them."), "house-rules.html")
	}
}

func (s *resolution) addGamePages() {
	for _, game := range s.Games {
		if game.Pages == nil {
			continue
		}
		for _, page := range game.Pages(s.draft()) {
			s.generate(s.Home, page.Address, page.Title, page.Description, page.Template)
		}
	}
}

func (s *resolution) has(kind book.Kind) bool {
	return slices.ContainsFunc(s.Records, func(entry *Entry) bool { return entry.Kind() == kind })
}

// generate adds a page under one of the reserved addresses.
func (s *resolution) generate(parent *Entry, address, title, description, template string) *Entry {
	entry := &Entry{Address: address, Title: title, Label: "Page", Description: description, Template: template, Parent: parent}
	s.byFolded[strings.ToLower(address)], s.byAddress[address] = entry, entry
	s.Entries = append(s.Entries, entry)
	return entry
}

// list adds a page at an address that authors may use too. The list then follows their text.
func (s *resolution) list(address, title, description, template string) {
	if page := s.byFolded[address]; page != nil {
		page.Template, s.byAddress[address] = template, page
		return
	}
	s.generate(s.Home, address, title, description, template)
}
