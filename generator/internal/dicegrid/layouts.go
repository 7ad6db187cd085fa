package dicegrid

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/diceheading"
)

// This file reads the rarer layouts. One that does not fit is no fault, since nothing says that it was meant.

func allAreRolls(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !isRoll(cell) })
}

// across reads a table whose totals are its headings, after any that names the dice. Each line is a roll.
func (r *reader) across() (rolls []Roll) {
	const mostLines = 8
	first, heading := 1, r.headings[0]
	if isRoll(heading) {
		first, heading = 0, ""
	}
	named := namesRoll(heading) || first == 0 && diceheading.Mentioned(r.Caption()) != nil
	if r.Width < 3 || r.Height-r.top > mostLines || !named || !allAreRolls(r.headings[first:]) || isRoll(r.Text(r.top, 0)) {
		return nil
	}
	for line := r.top; line < r.Height; line++ {
		var entries []entry
		for column := first; column < r.Width; column++ {
			entries = append(entries, entry{Row: oneCell(line, column), totals: plainTotals(r.headings[column])})
		}
		roll, _ := r.fit(heading, entries)
		if roll == nil {
			return nil
		}
		if first > 0 {
			roll.Name = r.Text(line, 0)
		} else if r.Height-r.top > 1 {
			roll.Name = r.Text(line, 0) + "…"
		}
		rolls = append(rolls, *roll)
	}
	return rolls
}

func hasLabel(cell string) bool {
	totals, words := CutLabel(cell)
	return totals != "" && words != "" && !isRoll(cell) && strings.ContainsAny(cell[len(totals):len(cell)-len(words)], ".:)")
}

// labelled reads cells that each start with their own totals, as in "1. Rain": as one roll, or else one for each column.
func (r *reader) labelled() (rolls []Roll) {
	columns := make([][]entry, r.Width)
	for column := range columns {
		for line := r.top; line < r.Height; line++ {
			switch cell := r.Text(line, column); {
			case hasLabel(cell):
				totals, _ := CutLabel(cell)
				columns[column] = append(columns[column], entry{Row: oneCell(line, column), totals: totals})
			case cell != "":
				return nil
			}
		}
	}
	fit := func(heading string, entries []entry) *Roll {
		if diceheading.Dice(heading) == nil {
			heading = "" // it is that of the results
		}
		roll, _ := r.fit(heading, entries)
		if roll != nil {
			roll.Labelled = true
		}
		return roll
	}
	if whole := fit(r.headings[0], slices.Concat(columns...)); whole != nil {
		return []Roll{*whole}
	}
	for column, entries := range columns {
		roll := fit(r.headings[column], entries)
		if roll == nil {
			return nil
		}
		roll.Name = cmp.Or(r.headings[column], r.Text(r.top, column)+"…")
		rolls = append(rolls, *roll)
	}
	return rolls
}

// stacked reads tables that follow one another with no gap, each under its own line of headings.
func (r *reader) stacked() (rolls []Roll) {
	if r.faults == nil || !r.Lenient {
		return nil
	}
	table := *r
	for line := r.top + 1; line <= r.Height; line++ {
		if line < r.Height && diceheading.Dice(r.Text(line, 0)) == nil {
			continue
		}
		table.Height = line
		roll, _ := table.roll([]part{{totals: 0, first: 1, width: r.Width - 1}})
		if roll == nil {
			return nil
		}
		roll.Name = table.headings[1]
		rolls = append(rolls, *roll)
		if line < r.Height {
			table.headings, table.top = headingsAt(r.Grid, line), line+1
		}
	}
	return rolls
}

// unnumbered reads columns with no totals, each headed by a die that has a side for each of its cells: "Name (d6)".
func (r *reader) unnumbered() (rolls []Roll) {
	for column, heading := range r.headings {
		named := diceheading.Dice(heading)
		if named == nil {
			return nil
		}
		var entries []entry
		for line := r.top; line < r.Height && r.Text(line, column) != ""; line++ {
			entries = append(entries, entry{Row: oneCell(line, column), totals: strconv.Itoa(len(entries) + 1)})
		}
		if len(entries) == 0 || isRoll(r.Text(r.top, column)) || !coversExactly(named[0], entries) {
			return nil
		}
		roll, _ := prepare(named[0], entries)
		if roll == nil {
			return nil
		}
		roll.Name = heading
		rolls = append(rolls, *roll)
	}
	return rolls
}

func oneCell(line, column int) Row { return Row{Line: line, Column: column, Height: 1, Width: 1} }

// ReadList reads a list whose items have these totals, under a caption. Each row's Line is its item's index.
func ReadList(totals []string, caption string, heading func() string) Reading {
	entries := make([]entry, len(totals))
	for i, written := range totals {
		entries[i] = entry{Row: oneCell(i, 0), totals: written, at: Fault{Line: i}}
	}
	var named []string
	if diceheading.Introduces(caption) {
		named = hinted(diceheading.Mentioned(caption), false)
	}
	for _, expression := range slices.Concat(named, hinted(diceheading.Mentioned(heading()), false)) {
		if coversExactly(expression, entries) {
			roll, faults := prepare(expression, entries)
			if roll == nil {
				return Reading{Faults: faults}
			}
			return Reading{Rolls: []Roll{*roll}}
		}
	}
	if len(named) == 1 && fallsJustShort(named[0], entries) {
		_, faults := prepare(named[0], entries)
		return Reading{Faults: faults}
	}
	return Reading{}
}
