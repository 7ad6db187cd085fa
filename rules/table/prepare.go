// Package table checks dice tables, counts their odds and rolls on them.
package table

import (
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
)

// Prepare works out the totals that each row covers, and returns the table's
// faults: a roll that cannot be read, a gap or an overlap.
func Prepare(t *book.Table) (faults []book.Fault) {
	p := &preparation{table: t}
	if len(t.Rows) == 0 {
		p.fail("rows", "the table has no rows")
	}
	for i := range t.Rows {
		p.prepareRow(i)
	}
	if t.Dice != "" && !t.Draw && len(t.Rows) > 0 {
		p.readRolls()
	}
	return p.faults
}

// preparation is a table being prepared, with its faults so far.
type preparation struct {
	table  *book.Table
	faults []book.Fault
}

func (p *preparation) fail(key, format string, args ...any) {
	p.faults = append(p.faults, book.Fault{Record: p.table, Key: key, Message: fmt.Sprintf(format, args...)})
}

func rowKey(index int) string { return "rows." + strconv.Itoa(index+1) }

func (p *preparation) prepareRow(index int) {
	t, row := p.table, &p.table.Rows[index]
	if len(row.Cells) > 0 && len(row.Cells) != len(t.Columns) {
		p.fail(rowKey(index)+".cells", "this row has %d cells, but the table has %d columns", len(row.Cells), len(t.Columns))
	}
	if SaysAgain(row.Text) || len(row.Cells) == 1 && SaysAgain(row.Cell(0)) {
		row.Again = true
	}
	switch {
	case t.Draw:
		// Its roll is only a label, which need not be a number.
		row.From, _ = strconv.Atoi(string(row.Roll))
		row.To = row.From
	case t.Dice == "" && row.Roll != "" && len(p.faults) == 0:
		p.fail(rowKey(index)+".roll", `this row has a roll, but the table has no dice; add a line such as dice = "1D6"`)
	}
}

// readRolls reads the table's dice and each row's roll.
func (p *preparation) readRolls() {
	t := p.table
	d, err := dice.Parse(t.Dice)
	if err != nil {
		p.fail("dice", "%q is %s", t.Dice, err)
		return
	}
	if !d.Bounded() {
		p.fail("dice", "%s has no highest total or no lowest, so no table can have a row for each", d)
		return
	}
	if !d.Exact() {
		p.fail("dice", "%s is past the limit for a table: it can fall in too many ways to count the odds exactly", d)
		return
	}
	t.Dice = d.String()
	earlierFaults := len(p.faults)
	for i := range t.Rows {
		row := &t.Rows[i]
		if row.Roll == "" {
			p.fail(rowKey(i), `this row has no roll; give it one such as roll = "1-3"`)
			continue
		}
		row.From, row.To, err = d.Span(string(row.Roll))
		if err != nil {
			p.fail(rowKey(i)+".roll", "%s", err)
		}
	}
	// A roll that cannot be read would show up again as a gap.
	if len(p.faults) == earlierFaults {
		p.checkCoverage(d)
	}
}

// checkCoverage reports totals with no row or with two. Rows beyond the dice's own
// totals are allowed, since a modifier can reach them.
func (p *preparation) checkCoverage(d dice.Dice) {
	rows := p.table.Rows
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return rows[a].From - rows[b].From })
	next := min(d.Min(), rows[order[0]].From) // the least total that no row has covered
	for _, i := range order {
		row := &rows[i]
		if row.From < next {
			p.fail(rowKey(i)+".roll", "two rows for a roll of %s: this one overlaps another", Span(row.From, min(row.To, next-1)))
		}
		p.checkGap(d, i, next, row.From-1)
		next = max(next, row.To+1)
	}
	p.checkGap(d, order[len(order)-1], next, d.Max())
}

// checkGap reports, at a row, the totals from one to another that have no row. There may be none.
func (p *preparation) checkGap(d dice.Dice, index, from, to int) {
	// Some dice skip totals, as D66 does 17 to 20.
	skips := d.Digits || !d.Plain()
	for skips && from <= to && !d.Gives(from) {
		from++
	}
	for skips && from <= to && !d.Gives(to) {
		to--
	}
	if from <= to {
		p.fail(rowKey(index)+".roll", "no row for a roll of %s, which leaves a gap in the table", Span(from, to))
	}
}

// Span writes the totals that a row covers.
func Span(from, to int) string { return book.Span(from, to) }

// SaysAgain reports whether a result is only the words "Roll again", or the like.
func SaysAgain(text string) bool {
	const longest = 30
	return len(text) <= longest && slices.Contains([]string{"rollagain", "reroll", "rollagainonthistable"}, names.Fold(text))
}
