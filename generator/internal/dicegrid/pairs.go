package dicegrid

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/diceheading"
	"loremaster/rules/dice"
)

// This file reads the tables that two dice pick from, one after the other. They are read as digits, as a D66 is.

// A pair is the sides of those dice.
type pair struct{ first, second int }

// base is what the first die is multiplied by.
func (p pair) base() int {
	if p.second < 10 {
		return 10
	}
	return 100
}

func (p pair) isUsual() bool {
	usual := []int{2, 3, 4, 6, 8, 10, 12, 20}
	return slices.Contains(usual, p.first) && slices.Contains(usual, p.second)
}

func (p pair) expression() string {
	if p == (pair{first: 6, second: 6}) {
		return "D66"
	}
	return fmt.Sprintf("1D%d*%d+1D%d", p.first, p.base(), p.second)
}

// entries gives a result an entry for each total of the first die that leads to it.
func (p pair) entries(row Row, first, second string) (entries []entry) {
	firstFrom, firstTo := spanOf(first)
	from, to := spanOf(second)
	for total := max(firstFrom, 0); total <= min(firstTo, p.first); total++ {
		entries = append(entries, entry{Row: row, totals: fmt.Sprintf("%d-%d", total*p.base()+from, total*p.base()+min(to, p.second))})
	}
	return entries
}

func (p pair) roll(entries []entry) *Roll {
	if !p.isUsual() || !coversExactly(p.expression(), entries) {
		return nil
	}
	roll, _ := prepare(p.expression(), entries)
	return roll
}

// sidesIn returns the sides of the one die that a heading names, or 0.
func sidesIn(heading string) int {
	named := diceheading.Dice(heading)
	if len(named) != 1 {
		return 0
	}
	if d, err := dice.Parse(named[0]); err == nil && d.Plain() && d.Count == 1 && !d.Digits {
		return d.Sides
	}
	return 0
}

// twoColumns reads a table whose first column picks a group of lines, and whose second picks among those.
func (r *reader) twoColumns() []Roll {
	if r.Width < 3 {
		return nil
	}
	p := pair{first: sidesIn(r.headings[0]), second: sidesIn(r.headings[1])}
	if !p.isUsual() || r.Height-r.top > p.first*p.second {
		return nil
	}
	var entries []entry
	group := ""
	for line := r.top; line < r.Height; line++ {
		if first := r.Text(line, 0); strings.Trim(first, `-–—"^`) != "" {
			group = first
		}
		entries = append(entries, p.entries(Row{Line: line, Column: 2, Height: 1, Width: r.Width - 2}, group, r.Text(line, 1))...)
	}
	roll := p.roll(entries)
	if roll == nil {
		return nil
	}
	roll.Columns = r.headings[2:]
	return []Roll{*roll}
}

// square reads a table in which one die picks the line, and another the column.
func (r *reader) square() []Roll {
	if r.Width < 3 || !allAreRolls(r.headings[1:]) {
		return nil
	}
	var p pair
	_, p.first = spanOf(r.Text(r.Height-1, 0))
	_, p.second = spanOf(r.headings[r.Width-1])
	if !p.isUsual() || r.Height-r.top > p.first || r.Width-1 > p.second || !r.meansPair(p) {
		return nil
	}
	var entries []entry
	for line := r.top; line < r.Height; line++ {
		for column := 1; column < r.Width; column++ {
			entries = append(entries, p.entries(oneCell(line, column), r.Text(line, 0), r.headings[column])...)
		}
	}
	if roll := p.roll(entries); roll != nil {
		return []Roll{*roll}
	}
	return nil
}

// meansPair reports whether a square's columns are rolled for. They may as well be the levels of a dungeon.
func (r *reader) meansPair(p pair) bool {
	corner := r.headings[0]
	named := diceheading.Mentioned(corner)
	if len(named) == 0 && (diceheading.SaysRoll(corner) || diceheading.IsNeutral(corner)) {
		named = slices.Concat(diceheading.Mentioned(r.Caption()), r.Further())
		named = named[:min(len(named), 1)]
	}
	switch {
	case len(named) == 0:
		return diceheading.SaysRoll(corner) && p.first == p.second
	case len(named) > 1 || named[0].Digits:
		return true
	}
	hasRanges := r.Width-1 < p.second
	return p.first == p.second && named[0].Sides == p.first && (named[0].Count == 2 || hasRanges)
}

var twoDigits = regexp.MustCompile(`^([1-9])\D{1,3}([1-9])$`)

// fitDigits is for rows from 11 to 44, or from 1-1 to 6-6, whatever their heading calls the dice.
func fitDigits(entries []entry) *Roll {
	if !slices.ContainsFunc(entries, func(e entry) bool { return !twoDigits.MatchString(e.totals) }) {
		entries = slices.Clone(entries)
		for i := range entries {
			entries[i].totals = twoDigits.ReplaceAllString(entries[i].totals, "$1$2")
		}
	}
	_, highest := spanOf(entries[len(entries)-1].totals)
	return pair{first: highest / 10, second: highest % 10}.roll(entries)
}
