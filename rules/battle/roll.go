package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Roll is a 2D6 roll against a target number.
type Roll struct {
	// Target is nil if the roll cannot be made, and Why then says why.
	Target *int    `json:"target"`
	Chance float64 `json:"chance"`
	Why    string  `json:"why,omitempty"`

	steps    []tool.Step
	lines    effect.Lines
	open     []string
	cautions []string // what the sum leaves out
	refusal  error
}

// Refusal is why the question has no answer, or nil. A calculator returns it as
// its error. A tracker keeps its game on show, with Why in place of the number.
func (roll *Roll) Refusal() error { return roll.refusal }

func modifier(rule string, value int, text string) tool.Step {
	return tool.Step{Text: text, Value: value, Rule: rule, Applied: true, Kind: tool.ModifierStep}
}

// impossible is a roll that the rules do not let a player make.
func impossible(rule, why, text string) Roll {
	return Roll{Why: why, steps: []tool.Step{{Text: text, Rule: rule, Applied: true, Kind: tool.NoteStep}}}
}

// refused is a roll whose facts contradict one another, or whose rules this site lacks.
func refused(rule string, refusal *tool.Refusal) Roll {
	roll := impossible(rule, "No answer", names.Capital(refusal.Message))
	roll.refusal = refusal
	return roll
}

// sum adds the effects and the players' own modifiers to the first steps.
func sum(first []tool.Step, lines effect.Lines, ownList string) Roll {
	own, target := ownSteps(ownList)
	for _, step := range first {
		target += step.Value
	}
	target += lines.Total()
	// A standard modifier that waits for a fact is told by the open facts, not by a line for each of its cases.
	listed := lines.Where(func(l *effect.Line) bool { return l.Effect.Term == "" || l.State != effect.Pending })
	return Roll{
		Target: &target,
		Chance: twoDice.AtLeast(target),
		lines:  lines,
		steps:  slices.Concat(first, listed.Steps(""), own),
		open:   lines.Where(changesResult).Open(),
	}
}

// changesResult leaves out rerolls, which are the player's to take.
func changesResult(l *effect.Line) bool { return l.Op() != effect.Reroll }

func (roll *Roll) report(r *tool.Run, side *effect.Side) {
	addSteps(r, roll.steps)
	roll.caution(r)
	r.Open = roll.open
	Finish(r, side, shotFacts...)
}

func (roll *Roll) caution(r *tool.Run) {
	for _, text := range roll.cautions {
		r.Notice("%s", text)
	}
}

// verdict is the target number and its odds, in a line.
func (roll *Roll) verdict(purpose string) *view.Node {
	if roll.Target == nil {
		return view.El("strong", roll.Why)
	}
	odds := dice.Percent(roll.Chance)
	if roll.Chance == 0 {
		odds = "2D6 cannot reach it"
	}
	return view.Group(view.El("strong", *roll.Target), " ", purpose, " · ", odds)
}

func (roll *Roll) openNotice(b *book.Book) *view.Node {
	return effect.OpenNotice(b, slices.Concat(roll.open, roll.lines.Rare()))
}

func (roll *Roll) view(r *tool.Run, purpose string, controls *view.Node) *view.Node {
	return view.Group(
		view.Headline(roll.verdict(purpose)),
		roll.openNotice(r.Book),
		controls,
		tool.Breakdown(r.Book, roll.steps),
		effect.Switches(r.Book, r.List(effect.Off), roll.lines),
	)
}
