package effect

import (
	"slices"

	"loremaster/rules/book"
)

// The stages in which adjust effects act on a term.
const (
	setting = iota
	scaling
	shifting
)

func stageOf(adjust *Line) int {
	switch {
	case adjust.Effect.To != "":
		return setting
	case adjust.Effect.Times != "":
		return scaling
	}
	return shifting
}

// adjustTerms turns each adjust of a standard term into the change that it makes.
func (lines Lines) adjustTerms() {
	adjusts := lines.Op(Adjust)
	slices.SortStableFunc(adjusts, func(a, b *Line) int { return stageOf(a) - stageOf(b) })
	for _, line := range adjusts {
		term := line.Word()
		parts := lines.Where(func(l *Line) bool { return l.Effect.Term == term })
		if parts == nil || !line.mayApply() {
			continue
		}
		// The adjusts still to come have no value yet, so they add nothing here.
		before := parts.Total() + adjusts.Op(Adjust, term).Total()
		after, open := line.rewrite(before)
		othersOpen := slices.ContainsFunc(slices.Concat(parts, adjusts), func(l *Line) bool { return l != line && l.open != nil })
		switch {
		case open != nil:
			line.wait(union(line.open, open))
		case after == before && !othersOpen:
			line.drop(Unmet, line.book().Say("nothing to change"))
		default:
			line.setValue(after - before)
		}
	}
}

// Rewrite returns a term after this adjust effect.
func (l *Line) Rewrite(term int) int {
	after, open := l.rewrite(term)
	if open != nil {
		return term
	}
	return after
}

// rewrite returns a term after this adjust effect, and the facts not given that it depends on.
func (l *Line) rewrite(term int) (after int, open []string) {
	figure := func(text book.Value) (number float64, given bool) {
		sum := l.compiled.sums[text]
		if sum == nil {
			return 0, false
		}
		v := l.evaluator.evaluate(sum)
		open = union(open, v.open)
		return v.number, true
	}
	exact := float64(term)
	if to, ok := figure(l.Effect.To); ok {
		exact = to
	}
	if times, ok := figure(l.Effect.Times); ok {
		// The conversion stops a fused multiply-add, which would differ between processors.
		exact = float64(exact * times)
	}
	if by, ok := figure(l.Effect.By); ok {
		exact += by
	}
	if least, ok := figure(l.Effect.Min); ok {
		// A term that was already under the least is not raised.
		exact = max(exact, min(least, float64(term)))
	}
	if l.Effect.Round == "up" {
		return Ceil(exact), open
	}
	return floor(exact), open
}
