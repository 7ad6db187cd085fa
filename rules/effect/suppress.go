package effect

import (
	"slices"
	"strings"

	"loremaster/rules/book"
)

// bonuses is the suppress value that removes every positive modifier. After a
// fact's key and a hyphen, it removes those that would not hold without that fact.
const bonuses = "bonuses"

// bonusesFact returns the fact that a suppress value such as weather-bonuses names, or nil.
func bonusesFact(b *book.Book, word string) *book.Fact {
	if key, ok := strings.CutSuffix(word, "-"+bonuses); ok {
		return book.FactByKey(b, key)
	}
	return nil
}

// namesBonuses reports whether a suppress value names all bonuses, or those of one fact.
func namesBonuses(b *book.Book, word string) bool {
	return word == bonuses || bonusesFact(b, word) != nil
}

// suppresses reports whether a line is of the sort that this suppress effect removes.
func (c *compiledEffect) suppresses(b *book.Book, line *Line) bool {
	switch {
	case line.compiled == c || line.Effect.Subject != c.effect.Subject:
		return false
	case namesBonuses(b, c.word):
		mayBePositive := !line.hasValue || line.Value > 0
		return line.Op() == Modify && mayBePositive
	case line.Op() == Grant && line.Word() == c.word:
		return true
	}
	return line.Rule.ID == c.word
}

// suppress applies suppress effects. They all act at once, so one that is
// itself suppressed here still acts.
func (lines Lines) suppress(suppressors Lines) {
	var before []Line // copies of the suppressors, as they stand before any acts
	for _, suppressor := range suppressors.Op(Suppress) {
		before = append(before, *suppressor)
		if suppressor.removesLines() {
			// What it depends on matters only through the lines that it would remove.
			suppressor.Why = suppressor.Step().Why
			suppressor.open = nil
		}
	}
	for i := range before {
		by := &before[i]
		for _, line := range lines {
			if by.mayApply() && line.mayApply() && by.compiled.suppresses(by.book(), line) {
				line.suppressBy(by)
			}
		}
	}
}

// removesLines tells a suppress effect that acts on other effects from one that names a word of its subject.
func (l *Line) removesLines() bool {
	return namesBonuses(l.book(), l.Word()) || l.book().Lookup("rule", l.Word()) != nil
}

func (l *Line) suppressBy(by *Line) {
	survives := truth(false)
	if fact := bonusesFact(l.book(), by.Word()); fact != nil {
		ev := l.evaluator
		ev.without = fact
		survives = ev.evaluate(l.compiled.when)
	}
	switch {
	case survives.yes():
		// It holds without the fact whose bonuses are removed.
	case by.State == Pending:
		l.open = union(l.open, by.open)
	case !survives.known():
		amount := l.evaluator.evaluate(l.valueSum())
		l.wait(union(survives.open, amount.open))
	case by.Word() != l.Rule.ID && l.mayBePenalty():
		// Only its value can tell whether it is a bonus.
	default:
		l.drop(Overridden, l.book().Say("removed by {rule}", by.Rule.Name))
	}
}

// mayBePenalty reports whether the line is a modifier whose sign is not yet known.
// A sum of the form max(0, …) is taken for a bonus.
func (l *Line) mayBePenalty() bool {
	if l.Op() != Modify || l.hasValue {
		return false
	}
	sum := l.valueSum()
	hasFloor := sum.op == "max" && slices.ContainsFunc(sum.operands, func(e *expression) bool { return e.op == constantLeaf })
	return !hasFloor
}
