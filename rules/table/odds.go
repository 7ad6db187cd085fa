package table

import (
	"math"

	"loremaster/rules/book"
	"loremaster/rules/dice"
)

// Dice returns what is rolled on a table. Drawing a row is rolling a die with
// a side for each.
func Dice(t *book.Table) dice.Dice {
	if t.Draw {
		return dice.Dice{Count: 1, Sides: len(t.Rows)}
	}
	d, _ := dice.Parse(t.Dice) // Prepare has checked it
	return d
}

// RowAt returns the index of the row for a total. A total that no row covers,
// as one past either end, reads the nearest row.
func RowAt(t *book.Table, total int) int {
	if t.Draw {
		return min(max(total, 1), len(t.Rows)) - 1
	}
	nearest, leastDistance := 0, math.MaxInt
	for i := range t.Rows {
		row := &t.Rows[i]
		distance := max(row.From-total, total-row.To)
		if distance <= 0 {
			return i
		}
		if distance < leastDistance {
			nearest, leastDistance = i, distance
		}
	}
	return nearest
}

// Ways counts the ways to roll each row with a modifier, and all the ways.
func Ways(t *book.Table, modifier int) (ways []float64, of float64) {
	odds := Dice(t).Odds()
	ways = make([]float64, len(t.Rows))
	for i, count := range odds.Ways {
		if count > 0 {
			ways[RowAt(t, odds.Min+i+modifier)] += count
		}
	}
	return ways, odds.Of
}
