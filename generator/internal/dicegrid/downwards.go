package dicegrid

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"loremaster/generator/internal/diceheading"
)

// This file reads the usual layout, in which the totals run down a column.

// A part is a column of totals with the columns of results that go with it.
type part struct {
	totals       int
	first, width int
}

// downwards reads a table in parts side by side if it can, and otherwise as one.
func (r *reader) downwards() []Roll {
	parts := r.parts()
	if len(parts) == 0 {
		return nil
	}
	if len(parts) > 1 || parts[0].totals > 0 {
		rolls, faults := r.sideBySide(parts)
		if rolls != nil || parts[0].totals > 0 {
			return rolls
		}
		r.faults = faults
	}
	whole, faults := r.roll([]part{{totals: 0, first: 1, width: r.Width - 1}})
	if whole != nil {
		return append([]Roll{*whole}, r.columnByColumn(*whole)...)
	}
	if r.faults == nil {
		r.faults = faults
	}
	return nil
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
		return diceheading.Dice(heading) != nil || r.Lenient && diceheading.SaysRoll(heading) || r.runsToHundred(column)
	case column == r.Width-1:
		return false
	case diceheading.Dice(heading) != nil, earlier[len(earlier)-1] == column-1 && r.runsToHundred(column):
		return true
	}
	return earlier[len(earlier)-1] < column-1 && (heading == "" || heading == r.headings[0])
}

// runsToHundred reports whether a column's totals are written as only percentile dice's are, from "01-" on.
func (r *reader) runsToHundred(column int) bool {
	for line := r.top; line < r.Height; line++ {
		if text := r.Text(line, column); isRoll(text) {
			return strings.HasPrefix(text, "01")
		} else if strings.Trim(text, "-–—") != "" {
			return false
		}
	}
	return false
}

// holdsRolls goes by a column's first lines, or by all of them if dice head it.
func (r *reader) holdsRolls(column int) bool {
	end := min(r.top+2, r.Height)
	if diceheading.Dice(r.headings[column]) != nil || r.runsToHundred(column) {
		end = r.Height
	}
	for line := r.top; line < end; line++ {
		if text := r.Text(line, column); isRoll(text) || r.Lenient && scatteredTotals(text) != nil {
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
	start, _ := spanOf(r.Text(r.top, first.totals))
	nextStart, _ := spanOf(r.Text(r.top, next.totals))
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
	first := parts[0]
	entries := r.entries(first)
	for _, each := range parts[1:] {
		entries = append(entries, r.entries(each)...)
	}
	roll, faults := r.fit(r.headings[first.totals], entries)
	if faults != nil && r.Lenient {
		// A line such as "Critical" or "Note" may stand among rows that cover the dice without it.
		roll, _ = r.fit(r.headings[first.totals], withoutWords(entries))
	}
	if roll != nil {
		roll.Columns = r.headings[first.first : first.first+first.width]
	}
	return roll, faults
}

// withoutWords leaves out the entries that have no figure for their totals, and parts those such as "2, 12".
func withoutWords(entries []entry) (kept []entry) {
	for _, each := range entries {
		scattered := scatteredTotals(each.totals)
		switch {
		case scattered != nil && !isRoll(each.totals):
			for _, totals := range scattered {
				kept = append(kept, entry{Row: each.Row, totals: totals, at: each.at})
			}
		case strings.ContainsFunc(each.totals, unicode.IsDigit):
			kept = append(kept, each)
		}
	}
	return kept
}

// entries lists a part's rows, leaving out the lines that are not rows.
func (r *reader) entries(p part) []entry {
	entries := make([]entry, 0, r.Height-r.top)
	for line := r.top; line < r.Height; line++ {
		totals := r.Text(line, p.totals)
		hasResult := func() bool { return r.hasWords(line, p) }
		shared := p.first != p.totals+1 || p.totals > 0 || p.width < r.Width-1
		switch {
		case isRoll(totals):
			totals = plainTotals(totals)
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
