package render

import (
	"html/template"
	"slices"

	"loremaster/generator/lock"
	"loremaster/generator/site"
	"loremaster/rules/book"
)

// historyMethods show how a record has changed, and which of its rulings stand.
type historyMethods struct{ view *View }

// Histories returns a page of earlier wordings for each record that has any.
// It is apart from the record's own page, so that an old rule is never read there by mistake.
func Histories(s *site.Site) (pages []*site.Entry) {
	for _, entry := range s.Records {
		if len(entry.Earlier) > 0 {
			pages = append(pages, &site.Entry{
				Address:     entry.Address + "history/",
				Title:       s.Say("Earlier wordings of {record}", entry.Title),
				Label:       "History",
				Description: s.Say("How this differs from each revision that was published before."),
				Template:    "history.html",
				Parent:      entry,
			})
		}
	}
	return pages
}

// HistoryLink is the address of the page of the record's earlier wordings, or "".
func (h historyMethods) HistoryLink() string {
	if len(h.view.InForce().Earlier) == 0 {
		return ""
	}
	return h.view.page.root + h.view.InForce().URL() + "history/"
}

const superseded = "superseded"

// Standing is a ruling's status, unless another has superseded it. Any other entry has none.
func (h historyMethods) Standing() string {
	ruling, isRuling := h.view.Record.(*book.Ruling)
	switch {
	case !isRuling:
		return ""
	case h.view.SupersededBy != nil:
		return superseded
	}
	return ruling.Status
}

// RankedRulings returns a record's rulings: those that bind, then the editors' readings, then those no longer in force.
func (h historyMethods) RankedRulings() []*View {
	order := []string{"house", "official", "editorial", "withdrawn", superseded}
	rank := func(ruling *View) int { return slices.Index(order, ruling.Standing()) }
	return sortedBy(h.view.Each(h.view.Rulings), rank)
}

// Since shows how the record differs from an earlier revision.
func (h historyMethods) Since(earlier *lock.Revision) template.HTML {
	return h.view.Difference(earlier.Wording(), h.view.Wording())
}

// Difference shows how one wording became another.
func (h historyMethods) Difference(before, after lock.Wording) template.HTML {
	return h.view.Show(lock.Difference(before, after))
}

// Edition is the changes that the lock recorded on one day.
type Edition struct {
	Date    string // "" for those not locked yet
	Changes []site.Change
}

// mostChanges bounds the page and the feed. Each record keeps its whole history.
const mostChanges = 200

// Editions returns the latest changes, newest first.
func (h historyMethods) Editions() (editions []Edition) {
	changes := h.view.Site().Changes()
	for i, change := range changes[:min(len(changes), mostChanges)] {
		if i == 0 || change.Date != changes[i-1].Date {
			editions = append(editions, Edition{Date: change.Date})
		}
		last := &editions[len(editions)-1]
		last.Changes = append(last.Changes, change)
	}
	return editions
}
