package csvtable

import (
	"regexp"
	"strings"

	"loremaster/generator/internal/sheet"
	"loremaster/rules/dice"
)

func isDice(text string) bool {
	_, err := dice.Parse(text)
	return err == nil
}

// anyDice stands in where a table's own are not known yet. With them, 00 is a roll too.
var anyDice = dice.Dice{Count: 1, Sides: 100}

func isRoll(text string) bool {
	_, _, err := anyDice.Span(plainRoll(text))
	return err == nil
}

// plainRoll undoes what a spreadsheet adds to a number.
func plainRoll(text string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.Trim(text, "'"), ".0"), ".00")
}

// madeDate is what a spreadsheet makes of 1-4: 04-Jan, Apr-1, 01/04/2026, 2026-01-04.
var madeDate = regexp.MustCompile(`^(\d\d?[-. ]+\pL{3,4}\.?|\pL{3}-\d\d?|\d\d?[./-]\d\d?[./-]\d{4}|\d{4}-\d\d-\d\d( .*)?)$`)

func isDate(text string) bool { return madeDate.MatchString(text) }

func meantAsRoll(text string) bool { return isRoll(text) || isDate(text) }

// holdsRolls reports whether at least half of a column was meant as rolls.
func holdsRolls(rows []sheet.Row, column int) bool {
	rolls := 0
	for _, row := range rows {
		if meantAsRoll(row.At(column).Text) {
			rolls++
		}
	}
	return rolls > 0 && 2*rolls >= len(rows)
}

// A fit says how well a column would serve as the rolls of some dice.
type fit int

const (
	noFit    fit = iota // it is a column of other figures, as a chart may have
	partFit             // it has ranges, but not from the lowest total to the highest
	wholeFit            // it runs from the lowest total to the highest
)

// fitOf overlooks gaps, overlaps and the odd faulty cell, so that they are reported and the table is not taken for a chart.
func fitOf(d dice.Dice, rows []sheet.Row, column int) fit {
	if !holdsRolls(rows, column) {
		return noFit
	}
	starts := map[int]bool{}
	var hasLowest, hasHighest, hasRange bool
	for _, row := range rows {
		text := row.At(column).Text
		from, to, err := d.Span(plainRoll(text))
		if err != nil {
			hasRange = hasRange || isDate(text)
			continue
		}
		if starts[from] {
			return noFit
		}
		starts[from] = true
		hasLowest = hasLowest || from <= d.Min()
		hasHighest = hasHighest || to >= d.Max()
		hasRange = hasRange || from < to
	}
	switch {
	case hasLowest && hasHighest:
		return wholeFit
	case hasRange:
		return partFit
	}
	return noFit
}
