package effect

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// chances is the result of a calculator whose dice depend on facts, are opposed, or have several outcomes.
type chances struct {
	Sum
	// Dice and Against are the dice as the facts leave them.
	Dice     string          `json:"dice,omitempty"`
	Against  string          `json:"against,omitempty"`
	Outcomes []outcomeChance `json:"outcomes,omitempty"`

	// versus joins the total to the dice, where the dice must reach it: " or more on ".
	versus string
}

type outcomeChance struct {
	Name   string  `json:"name"`
	Roll   string  `json:"roll"`
	Chance float64 `json:"chance"`
}

// errOpen stands for dice that cannot be known until another fact is given.
var errOpen = errors.New("a fact is not given")

// opposedOutcomes serve an opposed roll that names none of its own.
func opposedOutcomes(b *book.Book) []book.Outcome {
	return []book.Outcome{{Name: b.Say("Win"), Roll: "1+"}, {Name: b.Say("Tie"), Roll: "0"}, {Name: b.Say("Lose"), Roll: "<0"}}
}

// reckoning works out the chances of one question to a calculator.
type reckoning struct {
	run        *tool.Run
	side       *Side
	calculator *book.Calculator
	total      int
	// placesTotal is set once a text has used {total}.
	placesTotal bool
}

func (c *reckoning) chances() (result chances, err error) {
	result.Total = c.total
	written, err := c.chosenDice()
	if written == "" || err != nil {
		return result, err
	}
	ours, err := c.diceOf(written)
	if err != nil {
		return result, err
	}
	result.Dice = ours.String()
	outcomes := c.calculator.Outcomes
	if c.calculator.Against != "" {
		theirs, err := c.diceOf(c.calculator.Against)
		if err != nil {
			return result, err
		}
		result.Against = theirs.String()
		if outcomes == nil {
			outcomes = opposedOutcomes(c.run.Book)
		}
	}
	if outcomes != nil {
		return result, c.addOutcomes(&result, outcomes)
	}
	// Dice that the total went into have nothing left to be rolled against.
	if !c.placesTotal {
		chance, versus := chanceOfSuccess(c.calculator, ours, c.total)
		result.Chance, result.versus = &chance, versus
	}
	return result, nil
}

// chosenDice returns the dice of the first case that holds, or else the calculator's usual ones.
func (c *reckoning) chosenDice() (string, error) {
	for _, each := range c.calculator.Cases {
		condition, _ := parseCondition(c.run.Book, nil, each.When) // Check reports a mistake in it
		holds := c.side.lead().evaluate(condition)
		// As with an effect, a case that waits for a fact is left out.
		c.noteOpen(holds)
		if holds.yes() {
			return each.Dice, nil
		}
	}
	return c.calculator.Dice, nil
}

func (c *reckoning) noteOpen(v value) {
	c.run.Open = union(c.run.Open, worthAsking(c.run.Book, v.open))
}

// fill puts a number in place of each {sum} in a text.
func (c *reckoning) fill(text string) (string, error) {
	var open error
	filled := fillGaps(text, func(sum string) int {
		if sum == totalGap {
			c.placesTotal = true
			return c.total
		}
		parsed, _ := parseSum(c.run.Book, nil, sum) // Check reports a mistake in it
		found := c.side.lead().evaluate(parsed)
		if !found.known() {
			c.noteOpen(found)
			open = errOpen
		}
		return floor(found.number)
	})
	return filled, open
}

// totalGap stands for the calculator's own total, as in {total}d6.
const totalGap = "total"

var doubledSigns = strings.NewReplacer("+-", "-", "+ -", "- ")

// fillGaps puts a number in place of each sum in braces.
func fillGaps(text string, number func(sum string) int) (filled string) {
	for {
		before, rest, opened := strings.Cut(text, "{")
		sum, after, closed := strings.Cut(rest, "}")
		if !opened || !closed {
			return doubledSigns.Replace(filled + text)
		}
		filled += before + strconv.Itoa(number(strings.TrimSpace(sum)))
		text = after
	}
}

func (c *reckoning) diceOf(written string) (dice.Dice, error) {
	filled, err := c.fill(written)
	if err != nil {
		return dice.Dice{}, err
	}
	if strings.HasPrefix(written, "{") && (strings.HasPrefix(filled, "-") || strings.HasPrefix(strings.ToLower(filled), "0d")) {
		return dice.Dice{}, words.Error("these facts leave no dice to roll")
	}
	d, err := dice.ParseSum(filled)
	if err != nil {
		return d, words.Error("these facts give the dice {dice}, which is {fault}", filled, err)
	}
	return d, nil
}

// addOutcomes shares the chances out among the outcomes. A score goes to the first that takes it.
func (c *reckoning) addOutcomes(result *chances, outcomes []book.Outcome) error {
	for _, outcome := range outcomes {
		roll, err := c.fill(string(outcome.Roll))
		if err != nil {
			return err
		}
		result.Outcomes = append(result.Outcomes, outcomeChance{Name: outcome.Name, Roll: roll})
	}
	if !c.placesTotal && c.total != 0 {
		result.Dice += view.Signed(c.total)
	}
	written := result.Dice
	if result.Against != "" {
		written += "-(" + result.Against + ")"
	}
	score, err := dice.ParseSum(written)
	if err != nil {
		return words.Error("{dice} is {fault}", written, err)
	}
	odds, err := score.Distribution()
	if err != nil {
		return words.Error("{dice} is {fault}", written, err)
	}
	if err := share(c.run.Book, result, score, odds); err != nil {
		return err
	}
	if c.calculator.Outcomes == nil {
		result.Chance = &result.Outcomes[0].Chance
	}
	return nil
}

func share(b *book.Book, result *chances, score dice.Dice, odds dice.Distribution) error {
	left := map[int]float64{}
	for _, each := range odds.Totals {
		left[each.Total] = each.Chance
	}
	for i := range result.Outcomes {
		outcome := &result.Outcomes[i]
		from, to, err := score.Span(outcome.Roll)
		if err != nil {
			return err
		}
		for _, each := range odds.Totals {
			if each.Total >= from && each.Total <= to {
				outcome.Chance = math.Min(outcome.Chance+left[each.Total], 1)
				delete(left, each.Total)
			}
		}
	}
	rest := 0.0
	for _, each := range odds.Totals {
		rest += left[each.Total]
	}
	if rest > 0 {
		result.Outcomes = append(result.Outcomes, outcomeChance{Name: b.Say("Anything else"), Chance: rest})
	}
	return nil
}

// view gives the answer's headline, and the outcomes if there are any.
func (result chances) view(calculator *book.Calculator) *view.Node {
	label := view.Say("Total")
	if calculator.Label != "" {
		label = view.Group(calculator.Label)
	}
	total := view.Group(label, " ", view.El("strong", result.Total))
	switch {
	case result.Dice == "":
		return view.Headline(total)
	case result.versus != "":
		return view.Headline(view.Say(result.versus, total, result.Dice), " · ", view.Percent(*result.Chance))
	}
	headline := view.Headline(view.Say("Roll {dice}", view.El("strong", result.Dice)))
	rollLink := tool.Query("dice", result.Dice)
	if result.Against != "" {
		headline = view.Headline(view.Say("Roll {dice} against {theirs}", view.El("strong", result.Dice), result.Against))
		rollLink = tool.Query("dice", result.Dice, "compare", result.Against)
	}
	var rows []*view.Node
	for _, outcome := range result.Outcomes {
		rows = append(rows, view.Row(view.El("th", outcome.Name).Set("scope", "row"), outcome.Roll, view.Odds(outcome.Chance)))
	}
	all := view.Group(headline)
	if rows != nil && result.Against != "" {
		all.Add(view.TableUnder([]any{view.Say("Outcome"), view.Say("Ahead by"), view.Say("Odds")}, rows...))
	} else if rows != nil {
		all.Add(view.TableUnder([]any{view.Say("Outcome"), view.Say("Roll{#heading}"), view.Say("Odds")}, rows...))
	}
	return all.Add(view.Controls(view.Href(tool.Address("roll", rollLink), view.Say("Roll it")).Class("button")))
}
