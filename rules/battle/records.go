package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/internal/reading"
	"loremaster/rules/tool"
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
		reading.Check(b, Tracker, func(in *reading.Reader) { in.Numbers(overrunRule).Whole("divisor", 1, most) }, checkKeptDice),
	)
}

func checkKeptDice(in *reading.Reader) {
	for _, fact := range book.All[*book.Fact](in.Book) {
		if fact.Roll == nil {
			continue
		}
		rolled, err := dice.Parse(fact.Roll.Dice)
		switch {
		case err != nil:
			in.Fail(fact, "roll.dice", "%s", err)
		case rolled.Min() < 1 || rolled.Max() > highestKept:
			in.Fail(fact, "roll.dice", "the tracker keeps totals from 1 to %d, and %s can give others", highestKept, rolled)
		case effect.SubjectByKey(in.Book, fact.Roll.Subject) == nil:
			in.Fail(fact, "roll.subject", "there is no subject %s", tool.Quote(fact.Roll.Subject))
		case fact.Type != "number" || !fact.Sided:
			in.Fail(fact, "roll", "a fact that the tracker rolls must be a number, and sided")
		}
	}
}
