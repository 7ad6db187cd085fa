package search

import (
	"slices"
	"strings"

	"loremaster/generator/site"
	"loremaster/rules/book"
)

// So many records of a kind, or pages in a folder, are a catalogue: each is wanted by name, and seldom for a word in its text.
const catalogueRecords, cataloguePages = 20, 80

// generalKinds are the kinds that are no catalogue, however many records they have.
var generalKinds = []book.Kind{"rule", "table", "ruling", "example", "term", "fact", "subject", "calculator", "generator"}

// owner gives the names of the particular things that an entry is, or is part of. It is "" for a general rule.
func (c *collector) owner(entry *site.Entry) string {
	if entry.Sheet != nil && entry.Sheet.Formation != nil {
		entry = entry.Sheet.Formation
	}
	var names []string
	for part := entry; part != nil; part = part.Parent {
		if !c.isParticular(part) {
			continue
		}
		names = append(names, part.Title)
		names = append(names, part.Names...)
		if part.Record != nil {
			names = append(names, part.Record.Head().Nicknames...)
			names = append(names, c.findings[part].Names...)
		}
	}
	return strings.Join(names, "\n")
}

// isParticular reports whether an entry is a formation or one item of a catalogue. One that lists questions is a general rule.
func (c *collector) isParticular(entry *site.Entry) bool {
	switch {
	case entry.Kind() == "formation":
		return true
	case entry.Questions != nil:
		return false
	case entry.Record != nil:
		return c.counts[entry.Kind()] >= catalogueRecords && !slices.Contains(generalKinds, entry.Kind())
	}
	if entry.Parent == nil || len(entry.Children) > 0 {
		return false
	}
	// A long rulebook has many chapters too, but they are linked to.
	pages := len(entry.Parent.Children)
	return pages >= cataloguePages || pages >= cataloguePages/2 && !isWellLinked(entry)
}

// isWellLinked reports whether other pages lean on a page, which makes it more likely to be a rule than to use one.
func isWellLinked(page *site.Entry) bool {
	const fewestLinks = 3
	return len(page.UsedBy) >= fewestLinks
}
