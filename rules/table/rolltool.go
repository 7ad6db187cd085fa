package table

import (
	"strings"
	"unicode"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// RollTool rolls a dice expression that belongs to no table.
var RollTool = &tool.Tool{
	Name:    "roll",
	Title:   words.Phrase("Roll dice"),
	Summary: words.Phrase("Rolls any dice expression, with the exact odds of every total."),
	Verb:    words.Phrase("Roll{#button}"),
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{
			{Name: "dice", Label: words.Phrase("Dice"), Default: "2D6", Parse: parseDice, Owns: []string{tool.Rolled.Name},
				Help: words.Phrase("An expression such as 2D6+1, 4D6kh3, 4DF, 1D6!, 5D10>=8 or max(D4,D6).")},
			{Name: "compare", Label: words.Phrase("Compare with"), Parse: parseDice,
				Help: words.Phrase("A second expression, whose odds are drawn beside the first's.")},
			{Name: "odds", Label: words.Phrase("List the odds"), Type: tool.Flag, Hidden: true,
				Help: words.Phrase("Adds the mean and each total's chance.")},
			tool.Rolled,
			tool.Seed,
		}
	},
	Run: runRoll,
}

// rollWithOdds is the roll tool's result when it is asked for odds or a comparison. Otherwise the result is a dice.Roll.
type rollWithOdds struct {
	dice.Roll
	Mean    float64       `json:"mean"`
	Odds    []dice.Chance `json:"odds,omitempty"`
	Compare *comparison   `json:"compare,omitempty"`
}

// comparison is a second expression, with the chances that the first rolls higher, the same or lower.
type comparison struct {
	Dice   string        `json:"dice"`
	Mean   float64       `json:"mean"`
	Odds   []dice.Chance `json:"odds,omitempty"`
	Higher float64       `json:"higher"`
	Same   float64       `json:"same"`
	Lower  float64       `json:"lower"`
}

func runRoll(r *tool.Run) error {
	d, _ := dice.ParseSum(r.Text("dice")) // parseDice has checked it
	r.OneRoll()
	roll := r.Roll("roll", d)
	r.Result = roll
	r.Add(tool.Step{Text: r.Describe(d, roll), Value: roll.Total, Applied: true, Kind: tool.RollStep})
	if !r.Flag("odds") && !r.Has("compare") {
		r.Show(func() *view.Node { return view.Group(rollView(d, roll), oddsIfCheap(d, roll.Total)) })
		return nil
	}
	curves, err := curvesOf(r, "dice", "compare")
	if err != nil {
		return err
	}
	r.Result = withOdds(roll, curves, r.Flag("odds"))
	r.Show(func() *view.Node { return view.Group(rollView(d, roll), oddsView(curves, roll.Total)) })
	return nil
}

// curvesOf works out the odds of the expression in each of some parameters that has one.
func curvesOf(r *tool.Run, params ...string) (curves []curve, err error) {
	for _, param := range params {
		if r.Text(param) == "" {
			continue
		}
		d, _ := dice.ParseSum(r.Text(param)) // parseDice has checked it
		odds, err := d.Distribution()
		if err != nil {
			return nil, tool.Reject(param, words.Error("{dice} is {fault}", d, err))
		}
		curves = append(curves, curve{name: d.String(), Distribution: odds})
	}
	return curves, nil
}

func withOdds(roll dice.Roll, curves []curve, listed bool) rollWithOdds {
	list := func(of curve) []dice.Chance {
		if listed {
			return of.Totals
		}
		return nil
	}
	result := rollWithOdds{Roll: roll, Mean: curves[0].Mean, Odds: list(curves[0])}
	if len(curves) > 1 {
		other := &comparison{Dice: curves[1].name, Mean: curves[1].Mean, Odds: list(curves[1])}
		other.Higher, other.Same, other.Lower = curves[0].Against(curves[1].Distribution)
		result.Compare = other
	}
	return result
}

func rollView(d dice.Dice, roll dice.Roll) *view.Node {
	headline := view.Headline(view.Say("{total} on {dice}", view.El("strong", roll.Total), d.String()))
	if len(roll.Faces) == 0 && len(roll.Dice) == 0 && d.Min() != d.Max() {
		headline.Add(" ", view.Say("(your dice)"))
	}
	return view.Group(headline, tool.DiceView(d, roll))
}

// oddsIfCheap is the odds under a roll that did not ask for them. A post or a terminal gets only their first line.
func oddsIfCheap(d dice.Dice, total int) *view.Node {
	odds, err := d.Distribution()
	if err != nil {
		return view.Notice(view.Say("These dice have too many ways to fall to work out their odds."))
	}
	only := curve{name: d.String(), Distribution: odds}
	return view.Group(only.sentence(total), view.PageOnly(oddsFigure([]curve{only}, total)))
}

func parseDice(_ *book.Book, text string) (string, error) {
	text = restorePlus(text)
	d, err := dice.ParseSum(text)
	if err != nil {
		return "", tool.Reject("", words.Error("{dice} is {fault}", tool.Quote(text), err))
	}
	return d.String(), nil
}

// restorePlus reads "2D6 1D4 1" as 2D6+1D4+1, since a link that is typed by hand turns a plus into a space.
// A space stands for a plus where whole dice come before it, and a number or dice after it.
func restorePlus(text string) string {
	words := strings.Split(text, " ")
	for i := 1; i < len(words); i++ {
		before := strings.Join(words[:i], " ")
		if len(before) > dice.MaxLength {
			break
		}
		// Closing its brackets makes a whole expression of one that stops inside them.
		unclosed := max(strings.Count(before, "(")-strings.Count(before, ")"), 0)
		_, err := dice.Parse(before + strings.Repeat(")", unclosed))
		if err == nil && endsOperand(before) && startsOperand(words[i]) {
			words[i] = "+" + words[i]
		}
	}
	return strings.ReplaceAll(strings.Join(words, " "), " +", "+")
}

// endsOperand is false after "4d6 kh", whose count may follow a space.
func endsOperand(text string) bool { return strings.ContainsAny(text[len(text)-1:], "0123456789)!%fF") }

func startsOperand(word string) bool {
	word = strings.TrimLeft(strings.ToLower(word), "dw")
	return word != "" && (unicode.IsDigit(rune(word[0])) || word[0] == '(')
}
