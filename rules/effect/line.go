package effect

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// State is what became of an effect.
type State int

// The states, from the weakest to the strongest.
const (
	Unmet      State = iota // its condition does not hold
	TurnedOff               // the players left its rule out
	Overridden              // another rule suppresses, outranks or outweighs it
	Cancelled               // the other side has the same advantage
	Pending                 // it depends on a fact not given, so it is left out
	Applied
)

// Line is one effect as it bears on a side.
type Line struct {
	Rule   *book.Rule
	Effect *book.Effect
	State  State
	// Value is what a modify adds, or how much an adjust changes its term.
	Value int
	// Why says why it does not apply.
	Why string
	// FromEnemy is set if the effect is one of the other side's.
	FromEnemy bool

	compiled  *compiledEffect
	evaluator evaluator // for the formation that has the effect
	borrowed  bool      // it comes by its scope from another formation
	hasValue  bool      // Value is known
	open      []string  // the facts not given that could change its part in the result
}

// Op is the effect's operation.
func (l *Line) Op() string { return l.compiled.op }

// Word is the effect's value, for an operation whose value is a word or a rule id.
func (l *Line) Word() string { return l.compiled.word }

// Text is its line in a breakdown.
func (l *Line) Text() string {
	text := cmp.Or(l.Effect.Text, l.Rule.Name)
	if l.FromEnemy {
		return l.book().Say("Enemy: {text}", text)
	}
	return text
}

// Number works out one of the effect's figures, such as l.Effect.Share. It is
// not known if the effect lacks it, if it is a word such as all, or if it needs a fact not given.
func (l *Line) Number(figure book.Value) (number float64, known bool) {
	sum := l.compiled.sums[figure]
	if sum == nil {
		return 0, false
	}
	v := l.evaluator.evaluate(sum)
	return v.number, v.known()
}

// Whole is Number, rounded down.
func (l *Line) Whole(figure book.Value) (number int, known bool) {
	exact, known := l.Number(figure)
	return floor(exact), known
}

// Share is how many of so many units the effect's share comes to, rounded down.
func (l *Line) Share(units int) (count int, known bool) {
	share, known := l.Number(l.Effect.Share)
	return floor(share * float64(units)), known
}

// Needs reports whether the effect waits for the fact with this name.
func (l *Line) Needs(name string) bool { return l.State == Pending && slices.Contains(l.open, name) }

// Step is the line as a step of an answer.
func (l *Line) Step() tool.Step {
	step := tool.Step{Text: l.Text(), Value: l.Value, Rule: l.Rule.ID, Applied: l.applies(), Why: l.Why, Kind: tool.NoteStep}
	if l.hasValue {
		step.Kind = tool.ModifierStep
	}
	if l.Rule.Origin.Marked() {
		step.Origin = l.Rule.Origin
	}
	if l.State == Pending && l.open != nil {
		step.Why = l.book().Say("depends on {facts}", listFacts(l.book(), l.open, " "+l.book().Say("and")+" "))
	}
	return step
}

// WhyInFull is an unmet line's Why with every part of the condition, not just the one that failed.
func (l *Line) WhyInFull() string {
	when := l.compiled.when
	if l.State == Unmet && len(l.compiled.clauses) > 1 && l.evaluator.evaluate(when).no() {
		return onlyIf(l.book(), when)
	}
	return l.Step().Why
}

func (l *Line) book() *book.Book { return l.evaluator.book }

// valueSum is the sum that a modify adds.
func (l *Line) valueSum() *expression { return l.compiled.sums[l.Effect.Value] }

func (l *Line) applies() bool { return l.State == Applied }

// mayApply reports whether the line applies, or could once more facts are given.
func (l *Line) mayApply() bool { return l.State == Applied || l.State == Pending }

// worthShowing is false for a general rule whose condition fails. There are so many that they would bury the rest.
func (l *Line) worthShowing() bool { return l.State != Unmet || !l.compiled.isGeneral() }

func (l *Line) setValue(number int) {
	l.Value = number
	l.hasValue = true
}

// wait leaves the line out until these facts are given.
func (l *Line) wait(open []string) {
	l.State = Pending
	l.open = open
}

// drop leaves the line out whatever facts are given.
func (l *Line) drop(state State, why string) {
	l.State = state
	l.Why = why
	l.open = nil
}

// rank orders rival effects: the deepest formation's own outranks one that
// comes by its scope, which outranks a general rule.
func (l *Line) rank() int {
	switch {
	case l.compiled.isGeneral():
		return 0
	case l.borrowed || l.FromEnemy:
		return 1
	}
	return 1 + l.compiled.depth
}
