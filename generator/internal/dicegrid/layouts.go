package dicegrid

import (
	"slices"
	"strconv"

	"loremaster/generator/internal/diceheading"
)

// This file reads the rarer layouts. One that does not fit is no fault, since nothing says that it was meant.

// across reads a table whose totals are its headings: each line is a roll, unless the lines are a second die's.
func (r *reader) across() (rolls []Roll) {
	const mostLines = 8
	isNotRoll := func(heading string) bool { return !isRoll(heading) }
	if r.Width < 3 || r.Height-r.top > mostLines || slices.ContainsFunc(r.headings[1:], isNotRoll) {
		return nil
	}
	if isRoll(r.Text(r.top, 0)) {
		return r.square()
	}
	if !namesRoll(r.headings[0]) {
		return nil
	}
	for line := r.top; line < r.Height; line++ {
		var entries []entry
		for column := 1; column < r.Width; column++ {
			entries = append(entries, entry{Row: oneCell(line, column), totals: r.headings[column]})
		}
		roll, _ := r.fit(r.headings[0], entries)
		if roll == nil {
			return nil
		}
		roll.Name = r.Text(line, 0)
		rolls = append(rolls, *roll)
	}
	return rolls
}

// stacked reads tables that follow one another with no gap, each under its own line of headings.
func (r *reader) stacked() (rolls []Roll) {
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

// square reads a D66 table of six lines and six columns.
func (r *reader) square() []Roll {
	var entries []entry
	for line := r.top; line < r.Height; line++ {
		for column := 1; column < r.Width; column++ {
			entries = append(entries, entry{Row: oneCell(line, column), totals: r.Text(line, 0) + r.headings[column]})
		}
	}
	if roll, _ := r.fit(r.headings[0], entries); roll != nil && roll.Dice == "D66" {
		return []Roll{*roll}
	}
	return nil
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
