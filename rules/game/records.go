package game

import (
	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
)

// Check returns the faults in the numbers that a game reads, besides those of its forces and its scenario.
func Check(b *book.Book) []book.Fault {
	const longestOdds = 100
	return reading.Check(b, Tool, func(in *reading.Reader) {
		in.Numbers("clan-against-inner-sphere").Whole("odds", 1, longestOdds)
	})
}
