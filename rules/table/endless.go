package table

import (
	"slices"

	"loremaster/rules/book"
)

// Endless returns a fault for each table on which rolling can never stop.
func Endless(b *book.Book) (faults []book.Fault) {
	tables := book.All[*book.Table](b)
	leadingTo := tablesLeadingTo(tables)
	search := endSearch{book: b, canEnd: map[string]bool{}}
	for queue := slices.Clone(tables); len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		if !search.canEnd[t.ID] && search.hasWayOut(t) {
			search.canEnd[t.ID] = true
			// The tables that lead here may now have a way out too.
			queue = append(queue, leadingTo[t.ID]...)
		}
	}
	for _, t := range tables {
		if search.mayLoop(t.ID) {
			const message = "rolling on this table never ends: every row leads to another roll, in a loop"
			faults = append(faults, book.Fault{Record: t, Key: "rows", Message: message})
		}
	}
	return faults
}

// tablesLeadingTo lists, by a table's id, the tables that have a row which leads to it.
func tablesLeadingTo(tables []*book.Table) map[string][]*book.Table {
	leadingTo := map[string][]*book.Table{}
	for _, t := range tables {
		for _, row := range t.Rows {
			for _, id := range row.Next {
				leadingTo[id] = append(leadingTo[id], t)
			}
		}
	}
	return leadingTo
}

// endSearch holds the ids of the tables on which rolling is known to be able to stop.
type endSearch struct {
	book   *book.Book
	canEnd map[string]bool
}

// mayLoop is false for a table that is missing or is a chart, which is reported elsewhere.
func (s endSearch) mayLoop(id string) bool {
	t := book.Peek[*book.Table](s.book, id)
	return t != nil && t.Rolls() && !s.canEnd[t.ID]
}

// hasWayOut reports whether some row leads only to tables that can end. An empty table is reported elsewhere.
func (s endSearch) hasWayOut(t *book.Table) bool {
	for i := range t.Rows {
		if !slices.ContainsFunc(leadsTo(t, &t.Rows[i]), s.mayLoop) {
			return true
		}
	}
	return len(t.Rows) == 0
}

// leadsTo lists the tables that are rolled on after a row.
func leadsTo(t *book.Table, row *book.Row) []string {
	if repeatsTable(row) {
		return []string{t.ID}
	}
	return row.Next
}

// repeatsTable reports whether a row says to roll again on its own table.
func repeatsTable(row *book.Row) bool { return row.Again && len(row.Next) == 0 }
