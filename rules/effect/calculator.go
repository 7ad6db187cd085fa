package effect

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Calculators returns a tool for each calculator that a book declares.
func Calculators(b *book.Book) (tools []*tool.Tool) {
	for _, calculator := range book.All[*book.Calculator](b) {
		tools = append(tools, &tool.Tool{
			Name:    calculator.ID,
			Title:   calculator.Name,
			Summary: cmp.Or(calculator.Text, b.Say("Adds up the modifiers, with the reason for each.")),
			Reads:   []book.Kind{"rule", "fact", "subject", "formation", "ruling"},
			Params:  func(b *book.Book) []tool.Param { return calculatorParams(b, calculator) },
			Run:     func(r *tool.Run) error { return calculate(r, calculator) },
		})
	}
	return tools
}

// Sum is a calculator's result. It has a chance if the calculator has dice.
type Sum struct {
	Total  int      `json:"total"`
	Chance *float64 `json:"chance,omitempty"`
}

// baseOf is the sum that a calculator starts from, or nil if it has none. Check reports a mistake in it.
func baseOf(b *book.Book, calculator *book.Calculator) *expression {
	base, _ := parseSum(b, nil, string(calculator.Base))
	return base
}

func calculatorParams(b *book.Book, calculator *book.Calculator) []tool.Param {
	names := alwaysAsked(b, calculator)
	ask := func(e *expression) {
		if e.fact.Fact == nil {
			return
		}
		names = append(names, e.fact.key())
		for _, source := range sources(b, e.fact.Fact) {
			names = append(names, source.Key)
		}
	}
	for _, each := range expressionsOf(b, calculator) {
		each.walk(ask)
	}
	names = append(names, Reads(b, calculator.Subject)...)
	return append(Params(b, names...), OwnParam, OffParam)
}

// alwaysAsked lists the facts that head a calculator's form, whatever has been given.
func alwaysAsked(b *book.Book, calculator *book.Calculator) []string {
	return slices.Concat(calculator.Facts, playerFacts(b, calculator.Subject))
}

// playerFacts lists the facts that say who is playing, if any formation has an effect on the subject.
func playerFacts(b *book.Book, subject string) []string {
	effects := formationEffects(b, subject)
	if len(effects) == 0 {
		return nil
	}
	names := []string{forceKey}
	declared := SubjectByKey(b, subject)
	sideShares := declared != nil && declared.Side != ""
	if sideShares || slices.ContainsFunc(effects, func(e *book.Effect) bool { return e.Scope != "" }) {
		names = append(names, withKey)
	}
	if slices.ContainsFunc(effects, func(e *book.Effect) bool { return e.Target == enemyKey }) {
		names = append(names, enemyKey)
	}
	return names
}

// formationEffects lists the effects on a subject that are not those of a general rule.
func formationEffects(b *book.Book, subject string) (effects []*book.Effect) {
	for _, rule := range book.All[*book.Rule](b) {
		for i := range rule.Effects {
			if rule.Formation != "" && rule.Effects[i].Subject == subject {
				effects = append(effects, &rule.Effects[i])
			}
		}
	}
	return effects
}

func calculate(r *tool.Run, calculator *book.Calculator) error {
	r.Book.Read(calculator)
	side := New(r.Book, Given(r))
	lines := side.Effects(calculator.Subject)
	r.Open = lines.Open()
	start := addBase(r, side, calculator)
	ownSteps, ownTotal := ownIn(r.Book.Language(), r.Text(OwnParam.Name), "")
	for _, step := range slices.Concat(lines.Steps(""), ownSteps) {
		r.Add(step)
	}
	odds := reckoning{run: r, side: side, calculator: calculator, total: start + lines.Total() + ownTotal}
	result, err := odds.chances()
	if errors.Is(err, errOpen) {
		result = chances{Sum: Sum{Total: result.Total}}
	} else if err != nil {
		return err
	}
	slices.Sort(r.Open)
	r.Result = result
	if isPlain(calculator) {
		r.Result = result.Sum
	}
	side.Finish(r, alwaysAsked(r.Book, calculator)...)
	r.Show(func() *view.Node {
		return view.Group(
			result.view(calculator),
			OpenNotice(r.Book, r.Open),
			tool.Breakdown(r.Book, r.Steps()),
			Switches(r.Book, r.List(Off), lines),
		)
	})
	return nil
}

// isPlain reports whether a calculator's dice are always the same and have one outcome, so that a Sum says it all.
func isPlain(calculator *book.Calculator) bool {
	fixed := calculator.Cases == nil && !strings.Contains(calculator.Dice, "{")
	return fixed && calculator.Against == "" && calculator.Outcomes == nil
}

// addBase adds the step for a calculator's starting value, and returns that value, or 0 if it is not known.
func addBase(r *tool.Run, side *Side, calculator *book.Calculator) int {
	base := baseOf(r.Book, calculator)
	if base == nil {
		return 0
	}
	text := r.Say("Starting value")
	if base.op == numberLeaf {
		text = base.fact.label(r.Book)
	}
	start := side.lead().evaluate(base)
	if !start.known() {
		r.Open = union(r.Open, worthAsking(r.Book, start.open))
		slices.Sort(r.Open)
		r.Add(tool.Step{Text: text, Rule: calculator.ID, Kind: tool.NoteStep, Why: r.Say("not given")})
		return 0
	}
	r.Modifier(calculator.ID, floor(start.number), text)
	return floor(start.number)
}

// chanceOfSuccess returns the chance of rolling the total, and the phrase that joins the total to the dice.
func chanceOfSuccess(calculator *book.Calculator, rolled dice.Dice, total int) (chance float64, phrase string) {
	atMost, atLeast := words.Phrase("{total} or less on {dice}"), words.Phrase("{total} or more on {dice}")
	// Counting the ways gives a chance such as 21/36 to its last digit.
	if rolled.Exact() {
		ways := rolled.Odds()
		if calculator.Succeed == "at-most" {
			return ways.Between(ways.Min, total) / ways.Of, atMost
		}
		return ways.AtLeast(total), atLeast
	}
	odds, err := rolled.Distribution()
	if err != nil {
		tool.Stop(words.Error("{dice} is {fault}", rolled, err))
	}
	if calculator.Succeed == "at-most" {
		return odds.Between(math.MinInt, total), atMost
	}
	return odds.AtLeast(total), atLeast
}
