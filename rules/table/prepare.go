// Package table checks dice tables, counts their odds and rolls on them.
package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
)

// Prepare works out the totals that each row covers, and returns the table's
// faults: a roll that cannot be read, a gap or an overlap.
func Prepare(t *book.Table) (faults []book.Fault) {
	fault := func(key, format string, args ...any) {
		faults = append(faults, book.Fault{Record: t, Key: key, Message: fmt.Sprintf(format, args...)})
	}
	if len(t.Rows) == 0 {
		fault("rows", "the table has no rows")
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		if len(row.Cells) > 0 && len(row.Cells) != len(t.Columns) {
			fault(rowKey(i, "cells"), "this row has %d cells, but the table has %d columns", len(row.Cells), len(t.Columns))
		}
		row.Again = row.Again || SaysAgain(row.Text) || len(row.Cells) == 1 && SaysAgain(row.Cell(0))
		if t.Draw {
			row.From, _ = strconv.Atoi(string(row.Roll))
			row.To = row.From
		} else if t.Dice == "" && row.Roll != "" && len(faults) == 0 {
			fault(rowKey(i, "roll"), `this row has a roll, but the table has no dice; add a line such as dice = "1D6"`)
		}
	}
	if t.Dice == "" || t.Draw || len(t.Rows) == 0 {
		return faults
	}
	d, err := dice.Parse(t.Dice)
	if err != nil {
		fault("dice", "%q is %s", t.Dice, err)
		return faults
	}
	if !d.Exact() {
		fault("dice", "%s is past the limit for a table: it can fall in too many ways to count the odds exactly", d)
		return faults
	}
	t.Dice = d.String()
	unread := len(faults)
	for i := range t.Rows {
		row := &t.Rows[i]
		if row.Roll == "" {
			fault(rowKey(i, ""), `this row has no roll; give it one such as roll = "1-3"`)
		} else if row.From, row.To, err = d.Span(string(row.Roll)); err != nil {
			fault(rowKey(i, "roll"), "%s", err)
		}
	}
	if len(faults) == unread {
		cover(t, d, fault)
	}
	return faults
}

func rowKey(index int, key string) string {
	return strings.TrimSuffix("rows."+strconv.Itoa(index+1)+"."+key, ".")
}

// cover reports totals with no row or with two. Rows beyond the dice's own
// totals are allowed, since a modifier can reach them.
func cover(t *book.Table, d dice.Dice, fault func(key, format string, args ...any)) {
	order := make([]int, len(t.Rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return t.Rows[a].From - t.Rows[b].From })
	gap := func(row, from, to int) {
		for d.Digits && from <= to && !d.Gives(from) {
			from++
		}
		for d.Digits && from <= to && !d.Gives(to) {
			to--
		}
		if from <= to {
			fault(rowKey(row, "roll"), "no row for a roll of %s, which leaves a gap in the table", Span(from, to))
		}
	}
	next := min(d.Min(), t.Rows[order[0]].From)
	for _, i := range order {
		row := t.Rows[i]
		if row.From < next {
			fault(rowKey(i, "roll"), "two rows for a roll of %s: this one overlaps another", Span(row.From, min(row.To, next-1)))
		}
		gap(i, next, row.From-1)
		next = max(next, row.To+1)
	}
	gap(order[len(order)-1], next, d.Max())
}

// Span writes the totals that a row covers.
func Span(from, to int) string { return book.Span(from, to) }

// SaysAgain reports whether a result is only the words "Roll again", or the like.
func SaysAgain(text string) bool {
	const longest = 30
	return len(text) <= longest && slices.Contains([]string{"rollagain", "reroll", "rollagainonthistable"}, names.Fold(text))
}

// Endless returns a fault for each table on which rolling can never stop.
func Endless(b *book.Book) (faults []book.Fault) {
	tables := book.All[*book.Table](b)
	ends := map[string]bool{}
	// A table that is missing or is a chart is reported elsewhere.
	stuck := func(id string) bool {
		next := book.Peek[*book.Table](b, id)
		return next != nil && next.Rolls() && !ends[next.ID]
	}
	// When a table is found to end, those that lead to it are looked at again.
	queue, callers := slices.Clone(tables), map[string][]*book.Table{}
	for _, t := range tables {
		for _, row := range t.Rows {
			for _, id := range row.Next {
				callers[id] = append(callers[id], t)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; !ends[t.ID] && (len(t.Rows) == 0 || slices.ContainsFunc(t.Rows, func(row book.Row) bool {
			return !slices.ContainsFunc(leadsTo(t, &row), stuck)
		})) {
			ends[t.ID], queue = true, append(queue, callers[t.ID]...)
		}
	}
	for _, t := range tables {
		if stuck(t.ID) {
			faults = append(faults, book.Fault{Record: t, Key: "rows", Message: "rolling on this table never ends: every row leads to another roll, in a loop"})
		}
	}
	return faults
}

func leadsTo(t *book.Table, row *book.Row) []string {
	if row.Again && len(row.Next) == 0 {
		return []string{t.ID}
	}
	return row.Next
}
