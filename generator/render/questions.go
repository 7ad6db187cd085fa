package render

import (
	"slices"

	"loremaster/generator/site"
)

// questionMethods fill a Common questions page.
type questionMethods struct{ view *View }

// Answers returns the entries that answer this page's questions, under their chapters and in the book's order.
func (q questionMethods) Answers() []Group {
	chapters := q.view.Parent.Children
	chapterOf := func(entry *site.Entry) int {
		trail := append(entry.Trail(), entry)
		return slices.IndexFunc(chapters, func(chapter *site.Entry) bool { return slices.Contains(trail, chapter) })
	}
	entries := sortedBy(q.view.Answering, placeInParent)
	entries = sortedBy(entries, func(entry *site.Entry) int {
		if entry.Tool != nil {
			return len(chapters)
		}
		return chapterOf(entry)
	})
	return listMethods(q).grouped(entries, func(entry *site.Entry) string {
		if entry.Tool != nil {
			return q.view.Site().Say("Tools")
		}
		if at := chapterOf(entry); at >= 0 {
			return chapters[at].Title
		}
		return q.view.Site().Say("In general")
	})
}

// BookQuestions returns each book's Common questions page, if this is the one at the top of the site.
func (q questionMethods) BookQuestions() (pages []*View) {
	if q.view.Book != nil {
		return nil
	}
	for _, front := range q.view.Site().Books {
		if at := slices.IndexFunc(front.Children, func(page *site.Entry) bool { return page.Answering != nil }); at >= 0 {
			pages = append(pages, q.view.Of(front.Children[at]))
		}
	}
	return pages
}

// placeInParent counts the records that an entry's page shows before it. Those that it does not show come last.
func placeInParent(entry *site.Entry) int {
	const last = 1 << 30
	if entry.Parent != nil {
		isIt := func(shown *site.Entry) bool { return shown.InForce() == entry }
		if at := slices.IndexFunc(entry.Parent.Text.Embedded(), isIt); at >= 0 {
			return at
		}
	}
	return last
}

// ShortAnswer is the start of what the entry says. A table's rows are left to its page.
func (q questionMethods) ShortAnswer() string {
	const mostBytes = 280
	if q.view.Kind() == "table" {
		return site.Shorten(q.view.Record.Head().Text, mostBytes)
	}
	return site.Shorten(q.view.Site().Summary(q.view.Entry), mostBytes)
}
