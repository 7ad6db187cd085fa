// Package dicegrid decides whether a table that a person wrote for people is one to roll on, and how.
// It sees only the words of the cells, and the text above them.
package dicegrid

import (
	"loremaster/generator/internal/diceheading"
	"loremaster/rules/dice"
)

// Grid is a table's words. Line 0 holds the headings.
type Grid struct {
	Height, Width int
	Text          func(line, column int) string
	// Caption is the paragraph or the heading just above the table.
	Caption func() string
	// Further is the dice that the table's section and those round it name, nearest first.
	Further func() []dice.Dice
	// Lenient passes over a line with no roll, and offers columns of single words one by one,
	// and infers the die of a table whose numbers have no heading.
	Lenient bool
}

// Reading is the ways to roll on a table, or else why there are none. Both are empty for an ordinary table.
type Reading struct {
	Rolls  []Roll
	Faults []Fault
	// Headings is the line that truly holds the headings, or -1 if the first line is a row.
	Headings int
}

// Roll is one way to roll on a table.
type Roll struct {
	// Name tells it from the table's other rolls. It is empty for a roll on the whole table.
	Name    string
	Dice    string
	Columns []string
	Rows    []Row
	// Labelled is set if each result starts with its own totals, as in "1. Rain".
	Labelled bool
}

// Row is some totals, and the block of cells that they give.
type Row struct {
	From, To      int
	Line, Column  int
	Height, Width int
}

// Fault says why a cell keeps a table from rolling.
type Fault struct {
	Line, Column int
	Message      string
}

// reader is a grid whose headings have been found.
type reader struct {
	Grid
	headings []string
	top      int // the first line under the headings
	// faults is why the totals that run down a column cannot be rolled for.
	faults []Fault
}

// Read tries each layout in turn. If none fits, the faults are those of the likeliest.
func Read(grid Grid) Reading {
	if grid.Height < 2 || grid.Width < 1 {
		return Reading{}
	}
	headingLine := findHeadings(grid)
	r := &reader{Grid: grid, headings: headingsAt(grid, headingLine), top: headingLine + 1}
	if r.top == r.Height || diceheading.IsLadder(r.headings[0]) {
		return Reading{}
	}
	layouts := []func() []Roll{r.square, r.twoColumns, r.downwards, r.stacked, r.across, r.labelled, r.unnumbered}
	for _, layout := range layouts {
		if rolls := layout(); rolls != nil {
			return Reading{Rolls: rolls, Headings: headingLine}
		}
	}
	return Reading{Faults: r.faults, Headings: headingLine}
}

// findHeadings allows for authors who leave Markdown's line of headings blank, or put the first row in it.
func findHeadings(grid Grid) int {
	first, second := grid.Text(0, 0), grid.Text(1, 0)
	switch {
	case isRoll(first) && isRoll(second), hasLabel(first) && hasLabel(second) && diceheading.Dice(first) == nil:
		return -1
	case isRoll(second) || diceheading.Dice(first) != nil:
		return 0
	case first == "" && isBlank(grid, 0) && !hasLabel(second):
		return 1
	case grid.Height > 2 && isRoll(grid.Text(2, 0)) && namesRoll(second) && !diceheading.IsLadder(first):
		return 1
	}
	return 0
}

// headingsAt gives blank headings for the line -1.
func headingsAt(grid Grid, line int) []string {
	headings := make([]string, grid.Width)
	for column := 0; column < grid.Width && line >= 0; column++ {
		headings[column] = grid.Text(line, column)
	}
	return headings
}

func isBlank(grid Grid, line int) bool {
	for column := range grid.Width {
		if grid.Text(line, column) != "" {
			return false
		}
	}
	return true
}

func namesRoll(heading string) bool {
	return diceheading.Dice(heading) != nil || diceheading.SaysRoll(heading)
}
