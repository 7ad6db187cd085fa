package table

import (
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// RollTool rolls a dice expression that belongs to no table.
var RollTool = &tool.Tool{
	Name:    "roll",
	Title:   "Roll dice",
	Summary: "Rolls any dice expression, with the odds of doing at least as well.",
	Verb:    "Roll",
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{
			{Name: "dice", Label: "Dice", Default: "2D6", Parse: parseDice, Help: "An expression such as 2D6+1, D66 or D%."},
			tool.Seed,
		}
	},
	Run: runRoll,
}

func runRoll(r *tool.Run) error {
	d, _ := dice.Parse(r.Text("dice")) // parseDice has checked it
	roll := r.Roll("roll", d)
	r.Result = roll
	r.Add(tool.Step{Text: tool.Describe(d, roll), Value: roll.Total, Applied: true, Kind: tool.RollStep})
	r.Show(func() *view.Node {
		chance := dice.Percent(d.Odds().AtLeast(roll.Total))
		return view.Group(
			view.Headline(view.El("strong", roll.Total), " on ", d.String()),
			tool.Breakdown(r.Book, r.Steps()),
			view.El("p", "The chance of ", roll.Total, " or more is ", chance, "."),
		)
	})
	return nil
}

func parseDice(_ *book.Book, text string) (string, error) {
	text = restorePlus(text)
	d, err := dice.Parse(text)
	if err != nil {
		return "", &tool.Refusal{Message: tool.Quote(text) + " is " + err.Error()}
	}
	return d.String(), nil
}

// restorePlus reads "2D6 1" as 2D6+1, since a link that is typed by hand turns a plus into a space.
func restorePlus(text string) string {
	parts := strings.Fields(text)
	if len(parts) != 2 {
		return text
	}
	rolled, bonus := parts[0], parts[1]
	if strings.ContainsAny(rolled, "+-") || strings.Trim(bonus, "0123456789") != "" {
		return text
	}
	return rolled + "+" + bonus
}
