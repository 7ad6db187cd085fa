package dicegrid

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/generator/internal/diceheading"
)

// This file reads the usual layout, in which the totals run down a column.

// A part is a column of totals with the columns of results that go with it.
type part struct {
	totals       int
	first, width int
}

// downwards reads a table in parts side by side if it can, and otherwise as one.
func (r *reader) downwards() ([]Roll, []Fault) {
	parts := r.parts()
	if len(parts) == 0 {
		return nil, nil
	}
	var partFaults []Fault
	if len(parts) > 1 || parts[0].totals > 0 {
		rolls, faults := r.sideBySide(parts)
		if rolls != nil || parts[0].totals > 0 {
			return rolls, nil
		}
		partFaults = faults
	}
	whole, faults := r.roll([]part{{totals: 0, first: 1, width: r.Width - 1}})
	switch {
	case whole != nil:
		return append([]Roll{*whole}, r.columnByColumn(*whole)...), nil
	case partFaults != nil:
		return nil, partFaults
	}
	return nil, faults
}

// parts finds the columns of totals, and gives each the results to its right, or else those to its left.
func (r *reader) parts() (parts []part) {
	var totals []int
	for column := range r.Width {
		if r.mayHoldTotals(column, totals) && r.holdsRolls(column) {
			totals = append(totals, column)
		}
	}
	for _, column := range totals {
		first := column + 1
		for slices.Contains(totals, first) {
			first++
		}
		end := first
		for end < r.Width && !slices.Contains(totals, end) {
			end++
		}
		if first == r.Width {
			first, end = 0, totals[0]
		}
		// An empty column may stand between two parts.
		for end > first+1 && r.headings[end-1] == "" && r.Text(r.top, end-1) == "" {
			end--
		}
		if end > first {
			parts = append(parts, part{totals: column, first: first, width: end - first})
		}
	}
	return parts
}

// mayHoldTotals goes by a column's heading, and by the columns of totals before it.
func (r *reader) mayHoldTotals(column int, earlier []int) bool {
	heading := r.headings[column]
	switch {
	case column == 0:
		return true
	case len(earlier) == 0 || earlier[0] > 0:
		return diceheading.Dice(heading) != nil
	case column == r.Width-1:
		return false
	case diceheading.Dice(heading) != nil:
		return true
	}
	return earlier[len(earlier)-1] < column-1 && (heading == "" || heading == r.headings[0])
}

// holdsRolls goes by a column's first lines, or by all of them if dice head it.
func (r *reader) holdsRolls(column int) bool {
	end := min(r.top+2, r.Height)
	if diceheading.Dice(r.headings[column]) != nil {
		end = r.Height
	}
	for line := r.top; line < end; line++ {
		if isRoll(r.Text(line, column)) {
			return true
		}
	}
	return false
}

// sideBySide makes one roll of the parts that carry on from one another, and a new one wherever the totals start again.
func (r *reader) sideBySide(parts []part) (rolls []Roll, faults []Fault) {
	var groups [][]part
	for _, next := range parts {
		if last := len(groups) - 1; last >= 0 && r.carriesOn(groups[last][0], next) {
			groups[last] = append(groups[last], next)
		} else {
			groups = append(groups, []part{next})
		}
	}
	for _, group := range groups {
		roll, faults := r.roll(group)
		if roll == nil {
			return nil, faults
		}
		if len(groups) > 1 {
			roll.Name = r.nameOf(group[0], parts)
		}
		rolls = append(rolls, *roll)
	}
	return rolls, nil
}

func (r *reader) carriesOn(first, next part) bool {
	start, _, _ := percentile.Span(r.Text(r.top, first.totals))
	nextStart, _, _ := percentile.Span(r.Text(r.top, next.totals))
	return next.first != first.first && nextStart > start
}

// nameOf names a part by its results, or by its totals if another part has the same results.
func (r *reader) nameOf(own part, all []part) string {
	if slices.ContainsFunc(all, func(other part) bool { return other != own && other.first == own.first }) {
		return r.headings[own.totals]
	}
	return cmp.Or(r.headings[own.first], r.Text(r.top, own.first)+"…")
}

// roll reads parts that are rolled on as one.
func (r *reader) roll(parts []part) (*Roll, []Fault) {
	var entries []entry
	for _, each := range parts {
		entries = append(entries, r.entries(each)...)
	}
	first := parts[0]
	roll, faults := r.fit(r.headings[first.totals], entries)
	if roll != nil {
		roll.Columns = r.headings[first.first : first.first+first.width]
	}
	return roll, faults
}

// entries lists a part's rows, leaving out the lines that are not rows.
func (r *reader) entries(p part) (entries []entry) {
	for line := r.top; line < r.Height; line++ {
		totals := r.Text(line, p.totals)
		hasResult := func() bool { return r.hasWords(line, p) }
		shared := p.first != p.totals+1 || p.totals > 0 || p.width < r.Width-1
		switch {
		case isRoll(totals):
		case totals == "" && !hasResult():
			continue
		case shared && strings.Trim(totals, "-–—") == "":
			continue // these dice cannot give this line's result
		case r.Lenient && totals == "" && len(entries) > 0:
			last := &entries[len(entries)-1]
			last.Height = line - last.Line + 1
			continue
		case r.Lenient && (totals == r.headings[p.totals] || !hasResult()):
			continue // the headings again, or a subheading
		}
		row := Row{Line: line, Column: p.first, Height: 1, Width: p.width}
		entries = append(entries, entry{Row: row, totals: totals, at: Fault{Line: line, Column: p.totals}})
	}
	return entries
}

func (r *reader) hasWords(line int, p part) bool {
	for column := p.first; column < p.first+p.width; column++ {
		if r.Text(line, column) != "" {
			return true
		}
	}
	return false
}

// columnByColumn offers each column by itself, if the table is of the sort whose columns are combined: first names and surnames.
func (r *reader) columnByColumn(whole Roll) (rolls []Roll) {
	const mostColumns = 8
	if len(whole.Columns) < 2 || len(whole.Columns) > mostColumns || slices.Contains(whole.Columns, "") {
		return nil
	}
	if !diceheading.SaysEachColumn(r.Caption()) && !(r.Lenient && r.holdsOnlyPhrases(whole)) {
		return nil
	}
	for index, heading := range whole.Columns {
		roll := Roll{Name: heading, Dice: whole.Dice, Columns: []string{heading}, Rows: slices.Clone(whole.Rows)}
		for i := range roll.Rows {
			roll.Rows[i].Column += index
			roll.Rows[i].Width = 1
		}
		rolls = append(rolls, roll)
	}
	return rolls
}

// holdsOnlyPhrases reports whether every result is a few words, with no figures.
func (r *reader) holdsOnlyPhrases(whole Roll) bool {
	const longest = 32
	for _, row := range whole.Rows {
		for column := row.Column; column < row.Column+row.Width; column++ {
			if text := r.Text(row.Line, column); text == "" || len(text) > longest || strings.ContainsAny(text, "0123456789") {
				return false
			}
		}
	}
	return true
}
