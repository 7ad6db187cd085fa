package book

import (
	"cmp"
	"strconv"
	"strings"

	"loremaster/rules/words"
)

// Span writes the totals from one to another: 7, 2–5, or -3 to 1.
func Span(from, to int) string {
	switch {
	case from == to:
		return strconv.Itoa(from)
	case from < 0:
		return strconv.Itoa(from) + " to " + strconv.Itoa(to)
	}
	return strconv.Itoa(from) + "–" + strconv.Itoa(to)
}

// RollHeading is the heading of the table's first column.
func (t *Table) RollHeading() string {
	if t.Draw {
		return words.Phrase("Draw")
	}
	return t.Dice
}

// RollLabel is what a row shows under the dice.
func (t *Table) RollLabel(row *Row) string {
	if t.Draw || strings.HasSuffix(string(row.Roll), "+") {
		return string(row.Roll)
	}
	return Span(row.From, row.To)
}

// RollLabelIn is RollLabel in a language.
func (t *Table) RollLabelIn(language *words.Language, row *Row) string {
	label := t.RollLabel(row)
	if from, to, spelt := strings.Cut(label, " to "); spelt {
		return language.Say("{from} to {to}", from, to)
	}
	return label
}

// RowText is what a row says, with each cell after its heading if it has several.
func (t *Table) RowText(row *Row) string {
	if len(row.Cells) <= 1 {
		return row.Cell(0)
	}
	var parts []string
	for i, cell := range row.Cells {
		if cell != "" {
			parts = append(parts, t.Columns[i]+": "+string(cell))
		}
	}
	return strings.Join(parts, "; ")
}

// searchedRows gives each cell its heading, unless that would be much to repeat.
func (t *Table) searchedRows() (lines []string) {
	const mostRepeated = 64 << 10
	headings := strings.Join(t.Columns, "; ")
	repeats := len(headings)*len(t.Rows) <= mostRepeated
	if !repeats {
		lines = append(lines, headings)
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		line := strings.Join(row.results(), "; ")
		if repeats {
			line = t.RowText(row)
		}
		if t.Rolls() {
			line = t.RollLabel(row) + " " + line
		}
		lines = append(lines, line)
	}
	return lines
}

// results returns the row's text in each of its columns.
func (r *Row) results() []string {
	cells := make([]string, max(len(r.Cells), 1))
	for column := range cells {
		cells[column] = r.Cell(column)
	}
	return cells
}

// quotedRows writes the table under a line of headings, since a forum may have no tables.
func (t *Table) quotedRows(b *Book) (lines []string) {
	const between = " | "
	afterRoll := ": "
	switch {
	case len(t.Columns) > 1 && t.Rolls():
		lines = []string{b.Say(t.RollHeading()) + between + strings.Join(t.Columns, between)}
		afterRoll = between
	case len(t.Columns) > 1:
		lines = []string{strings.Join(t.Columns, between)}
	case t.Rolls() && !t.Draw:
		lines = []string{b.Say("Roll {dice}", t.Dice) + "."}
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		cells := []string{row.Cell(0)}
		for column := 1; column < len(row.Cells); column++ {
			cells = append(cells, cmp.Or(row.Cell(column), "–"))
		}
		line := strings.Join(cells, between)
		if t.Rolls() {
			line = t.RollLabel(row) + afterRoll + line
		}
		if row.Origin.Marked() {
			line += " (" + b.Say(string(row.Origin)) + ")"
		}
		lines = append(lines, line)
	}
	return lines
}
