package table

import (
	"strconv"

	"loremaster/rules/dice"
	"loremaster/rules/tool"
)

// Amount is a roll of some dice that a text names, such as the 2D6 of "2D6 goblins".
type Amount struct {
	Dice  string `json:"dice"`
	Total int    `json:"total"`
}

// mostAmounts limits the dice that are rolled from one text. The rest stay as they are written.
const mostAmounts = 20

// rolledDice is some dice of a text, with what they rolled.
type rolledDice struct {
	dice.Found
	total int
}

// rollEach rolls the dice that a text names, and adds a step for each. Their paths are path/1, path/2 and so on.
// If wanted is given, it says from the text before them whether some dice are to be rolled.
func rollEach(r *tool.Run, text, path string, wanted func(before string) bool) (rolled []rolledDice) {
	for _, found := range dice.Find(text) {
		if len(rolled) == mostAmounts || wanted != nil && !wanted(text[:found.Start]) {
			continue
		}
		roll := r.Roll(path+"/"+strconv.Itoa(len(rolled)+1), found.Dice)
		r.Add(tool.Step{Text: r.Describe(found.Dice, roll), Value: roll.Total, Applied: true, Kind: tool.RollStep})
		rolled = append(rolled, rolledDice{Found: found, total: roll.Total})
	}
	return rolled
}

// rollAmounts returns a text with a roll after each of its dice: "2d6 (7) goblins".
func rollAmounts(r *tool.Run, text, path string) (filled string, amounts []Amount) {
	done := 0
	for _, each := range rollEach(r, text, path, nil) {
		amounts = append(amounts, Amount{Dice: each.Dice.String(), Total: each.total})
		filled += text[done:each.End] + " (" + strconv.Itoa(each.total) + ")"
		done = each.End
	}
	return filled + text[done:], amounts
}

// withAmounts rolls the dice in each result that stands. That comes after every roll
// on a table, so that a player's own dice for those keep their order.
func withAmounts(r *tool.Run, outcomes []Outcome) (filled []Outcome, amounts []Amount) {
	for i, outcome := range outcomes {
		if !outcome.Row.Again {
			var more []Amount
			outcome.Text, more = rollAmounts(r, outcome.Text, "amount."+strconv.Itoa(i+1))
			amounts = append(amounts, more...)
		}
		filled = append(filled, outcome)
	}
	return filled, amounts
}
