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

// RollAmounts rolls the dice that a text names, and adds a step for each. It returns
// the text with each total after its dice: "2d6 (7) goblins". Their paths are path/1, path/2 and so on.
func RollAmounts(r *tool.Run, text, path string) (filled string, amounts []Amount) {
	done := 0
	for i, found := range dice.Find(text) {
		if i == mostAmounts {
			break
		}
		roll := r.Roll(path+"/"+strconv.Itoa(i+1), found.Dice)
		r.Add(tool.Step{Text: tool.Describe(found.Dice, roll), Value: roll.Total, Applied: true, Kind: tool.RollStep})
		amounts = append(amounts, Amount{Dice: found.Dice.String(), Total: roll.Total})
		filled += text[done:found.End] + " (" + strconv.Itoa(roll.Total) + ")"
		done = found.End
	}
	return filled + text[done:], amounts
}

// withAmounts rolls the dice in each result that stands. That comes after every roll
// on a table, so that a player's own dice for those keep their order.
func withAmounts(r *tool.Run, outcomes []Outcome) (filled []Outcome, amounts []Amount) {
	for i, outcome := range outcomes {
		if !outcome.Row.Again {
			var more []Amount
			outcome.Text, more = RollAmounts(r, outcome.Text, "amount."+strconv.Itoa(i+1))
			amounts = append(amounts, more...)
		}
		filled = append(filled, outcome)
	}
	return filled, amounts
}
