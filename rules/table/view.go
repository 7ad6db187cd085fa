package table

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Text is what a row says in one column or, for a column of -1, in all of them.
func Text(t *book.Table, row *book.Row, column int) string {
	if column < 0 {
		return t.RowText(row)
	}
	return row.Cell(column)
}

// Label is what a row shows under the dice.
func Label(t *book.Table, row *book.Row) string { return t.RollLabel(row) }

// rollLabel is a Label that waits for its language.
type rollLabel struct {
	table *book.Table
	row   *book.Row
}

func (l rollLabel) In(language *words.Language) string { return l.table.RollLabelIn(language, l.row) }

// View shows a table in plain text with its odds, lighting the row rolled (or none, for -1).
func View(t *book.Table, modifier, rolled int) *view.Node {
	var headings []*view.Node
	for _, column := range t.Columns {
		headings = append(headings, view.Group(column))
	}
	if len(headings) == 0 {
		headings = []*view.Node{view.Say("Result")}
	}
	rows := make([]*view.Node, len(t.Rows))
	for i := range t.Rows {
		row := &t.Rows[i]
		rows[i] = view.El("tr")
		if t.Rolls() {
			rows[i].Add(view.El("th", view.Said(rollLabel{table: t, row: row})).Set("scope", "row"))
		}
		for column := range headings {
			cell := view.El("td", Linked(row, row.Cell(column)))
			if column == len(headings)-1 {
				cell.Add(view.Mark(string(row.Origin)))
			}
			rows[i].Add(cell)
		}
		if i == rolled {
			rows[i].Class("rolled")
		}
	}
	if !t.Rolls() {
		return view.TableUnder(headings, rows...)
	}
	headings = slices.Concat([]*view.Node{view.Say(Heading(t))}, headings, addOdds(t, modifier, rows))
	return view.TableUnder(headings, rows...).Class("rolled-on")
}

// addOdds ends each row with its odds, and returns the headings of the columns that it added.
func addOdds(t *book.Table, modifier int, rows []*view.Node) []*view.Node {
	headings := []*view.Node{view.Say("Odds")}
	ways, of := Ways(t, modifier)
	for i, row := range rows {
		row.Add(view.Odds(ways[i] / of))
	}
	if modifier != 0 {
		return headings
	}
	for _, beyond := range OddsBeyond(t) {
		headings = append(headings, beyond.Heading())
		for i, row := range rows {
			row.Add(view.Odds(beyond.Ways[i] / of))
		}
	}
	return headings
}

// Heading is the heading of a table's first column.
func Heading(t *book.Table) string { return t.RollHeading() }

// Linked is a row's text as a link, if the row names one record.
func Linked(row *book.Row, text string) *view.Node {
	if len(row.Links) != 1 || len(row.Cells) > 1 {
		return view.Group(text)
	}
	return view.Link(row.Links[0], text)
}
