package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
)

// Check returns the faults in the numbers that the battle tools read. Package effect checks their charts.
func Check(b *book.Book) []book.Fault {
	const most = 1000
	return slices.Concat(
		reading.Check(b, InitiativeTool, func(in *reading.Reader) {
			if banking := b.Lookup("rule", bankingRule); banking != nil {
				in.NumbersOf(banking).Wholes(0, most, "most", "margin")
				in.NumbersOf(banking).Whole("concessions", 1, most)
			}
		}),
		reading.Check(b, Tracker, func(in *reading.Reader) { in.Numbers(overrunRule).Whole("divisor", 1, most) }),
	)
}
