package render

import (
	"bytes"
	"cmp"
	"html/template"
	"slices"
	"strings"

	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// listMethods list a site's records.
type listMethods struct{ view *View }

// Group is entries under a heading.
type Group struct {
	Title   string
	Entries []*View
}

// grouped sorts entries under headings, in the order that the headings first appear.
func (l listMethods) grouped(entries []*site.Entry, heading func(*site.Entry) string) (groups []Group) {
	places := map[string]int{}
	for _, entry := range entries {
		title := heading(entry)
		if _, known := places[title]; !known {
			places[title] = len(groups)
			groups = append(groups, Group{Title: title})
		}
		group := &groups[places[title]]
		group.Entries = append(group.Entries, l.view.Of(entry))
	}
	return groups
}

// records returns the records in force that pass a test.
func (l listMethods) records(keep func(*site.Entry) bool) (kept []*site.Entry) {
	for _, entry := range l.view.Site().Records {
		if entry.Replacement == nil && keep(entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}

func (l listMethods) recordsOf(kind book.Kind) []*site.Entry {
	return l.records(func(entry *site.Entry) bool { return entry.Kind() == kind })
}

// sortedBy returns the items in the order of a key, keeping the order of those that tie.
func sortedBy[T any, Key cmp.Ordered](items []T, key func(T) Key) []T {
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(key(a), key(b)) })
}

// filedUnder is a title as an index sorts it.
func filedUnder(entry *site.Entry) string {
	return strings.ToLower(strings.TrimLeft(entry.Title, "'’"))
}

// inBookOrder sorts entries as their books are listed.
func (l listMethods) inBookOrder(entries []*site.Entry) []*site.Entry {
	return sortedBy(entries, func(entry *site.Entry) int { return slices.Index(l.view.Site().Books, entry.Book) })
}

func (l listMethods) bookTitle(entry *site.Entry) string {
	return cmp.Or(entry.Book, l.view.Site().Home).Title
}

// ByBook returns the records of a kind under the title of each book.
func (l listMethods) ByBook(kind book.Kind) []Group {
	return l.grouped(l.inBookOrder(l.recordsOf(kind)), l.bookTitle)
}

// Terms returns the glossary from A to Z, under each game.
func (l listMethods) Terms() []Group {
	terms := sortedBy(l.recordsOf("term"), filedUnder)
	terms = sortedBy(terms, func(term *site.Entry) string { return term.Game })
	return l.grouped(terms, func(term *site.Entry) string { return cmp.Or(term.Game, l.view.Site().Say("Terms")) })
}

// Vocabulary returns the facts or the subjects of this page's game.
func (l listMethods) Vocabulary(kind string) []*View {
	ofThisGame := func(entry *site.Entry) bool { return entry.Kind() == book.Kind(kind) && entry.Game == l.view.Game }
	return l.view.Each(l.records(ofThisGame))
}

// HouseRules returns what the site adds to the books or changes in them.
func (l listMethods) HouseRules() []Group {
	return l.grouped(l.records((*site.Entry).IsHouseRule), func(entry *site.Entry) string {
		switch {
		case entry.Original != nil:
			return words.Phrase("Changed")
		case entry.Kind() == "ruling":
			return words.Phrase("Ruled")
		}
		return words.Phrase("Added")
	})
}

// Index returns the records that readers look up, under each initial. The other kinds have lists of their own.
func (l listMethods) Index() []Group {
	entries := l.records(func(entry *site.Entry) bool { return entry.Described.Reference })
	if model := l.view.Site(); model.Config.WrittenFor != "" { // whose rules are pages
		for _, page := range model.Pages {
			if page.Text != nil && page != model.Home && page.MovedTo == nil && !page.Unsearched {
				entries = append(entries, page)
			}
		}
	}
	return l.grouped(sortedBy(entries, filedUnder), func(entry *site.Entry) string {
		letters := []rune(strings.ToUpper(filedUnder(entry)))
		if len(letters) == 0 || letters[0] < 'A' {
			return "0–9"
		}
		return string(letters[0])
	})
}

// mostBacklinks keeps a page's cost from growing with the site.
const mostBacklinks = 100

// Backlinks is a list item for each entry that uses this one.
func (l listMethods) Backlinks() (template.HTML, error) { return collectText(l.writeBacklinks), nil }

func (l listMethods) writeBacklinks(out *bytes.Buffer) {
	users := l.view.InForce().UsedBy
	for _, user := range users[:min(len(users), mostBacklinks)] {
		out.WriteString("<li>")
		l.view.page.writeLink(out, user, user.Title)
		if user.Formations() != nil {
			write(out, ` <span class="whose">`, view.Escape(user.Whose()), "</span>")
		}
		out.WriteString("</li>")
	}
	if len(users) > mostBacklinks {
		write(out, "<li>", view.Escape(l.view.Site().Say("and {count} more", len(users)-mostBacklinks)), "</li>")
	}
}

// ChildCards is a list item for each page in this one's folder, with its description.
func (l listMethods) ChildCards() template.HTML {
	return collectText(func(out *bytes.Buffer) {
		for _, child := range l.view.Children {
			write(out, "\n", `<li><a href="`, l.view.Root(), child.URL(), `">`, view.Escape(child.Title), "</a>")
			if child.Description != "" {
				write(out, " <span>", view.Escape(child.Description), "</span>")
			}
			out.WriteString("</li>")
		}
	})
}
