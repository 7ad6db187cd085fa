package effect

import (
	"slices"

	"loremaster/rules/book"
)

// evaluator works out conditions and sums for one formation on one side.
type evaluator struct {
	*Side
	member string // the formation; "" if the side's force is not given
	owner  string // the formation that has the rule being evaluated
	// without, if set, makes every test of that fact go against the condition.
	// A condition that still holds does not depend on the fact.
	without *book.Fact
	negated bool // inside an odd number of nots
}

// evaluate reads from left to right and stops at what settles the answer, so
// that a form never asks for a fact that comes after it.
func (ev evaluator) evaluate(e *expression) value {
	if e == nil {
		return truth(true)
	}
	if e.record != nil {
		ev.book.Read(e.record)
	}
	switch e.op {
	case constantLeaf:
		return value{number: e.number}
	case numberLeaf:
		return ev.fact(e.fact)
	case rankLeaf:
		return ev.rank(e.fact)
	case hasLeaf, withinLeaf:
		return ev.test(e)
	case grantedLeaf:
		return ev.hasAbility(e.words[0])
	case "not":
		return ev.not(e.operands[0])
	case "and":
		return ev.firstThatIs(false, e.operands)
	case "or":
		return ev.firstThatIs(true, e.operands)
	}
	return ev.arithmetic(e)
}

// rank is the place of a choice's value among its values.
func (ev evaluator) rank(ref reference) value {
	v := ev.fact(ref)
	if len(v.words) > 0 {
		v.number = float64(slices.Index(ref.Values, v.words[0]))
	}
	return v
}

func (ev evaluator) not(condition *expression) value {
	ev.negated = !ev.negated
	v := ev.evaluate(condition)
	v.number = 1 - v.number
	return v
}

// firstThatIs gives the deciding answer as soon as one condition has it: no for an and, yes for an or.
func (ev evaluator) firstThatIs(deciding bool, conditions []*expression) value {
	result := truth(!deciding)
	for _, condition := range conditions {
		v := ev.evaluate(condition)
		if v.known() && v.yes() == deciding {
			return truth(deciding)
		}
		result.open = union(result.open, v.open)
	}
	return result
}

// arithmetic works out an operator on numbers, a comparison or a function.
func (ev evaluator) arithmetic(e *expression) value {
	result := ev.evaluate(e.operands[0])
	for _, operand := range e.operands[1:] {
		next := ev.evaluate(operand)
		result = value{number: combine(e.op, result.number, next.number), open: union(result.open, next.open)}
	}
	switch e.op {
	case "floor":
		result.number = float64(floor(result.number))
	case "ceil":
		result.number = float64(Ceil(result.number))
	case "chart":
		result.number = e.chart.figureFor(result.number)
	}
	result.number = max(-maxFigure, min(maxFigure, result.number))
	return result
}

func combine(op string, a, b float64) float64 {
	switch op {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		if b == 0 {
			return 0
		}
		return a / b
	case "min":
		return min(a, b)
	case "max":
		return max(a, b)
	}
	return truth(compare(op, a, b)).number
}

func compare(op string, a, b float64) bool {
	switch op {
	case "<":
		return a < b
	case "<=":
		return a <= b
	case ">":
		return a > b
	case ">=":
		return a >= b
	case "!=":
		return a != b
	}
	return a == b
}

// test tells whether any of a fact's values is among those named or, for within, all are.
func (ev evaluator) test(e *expression) value {
	if ev.without != nil && (e.fact.Fact == ev.without || e.fact.Key == ev.without.Also) {
		return truth(ev.negated)
	}
	v := ev.fact(e.fact)
	if !v.known() {
		return v
	}
	matches := 0
	for _, word := range v.words {
		if slices.ContainsFunc(e.words, func(named string) bool { return ev.countsAs(e.fact.Fact, word, named) }) {
			matches++
		}
	}
	if e.op == withinLeaf {
		return truth(matches == len(v.words))
	}
	return truth(matches > 0)
}

// countsAs reports whether a fact's value is the one named, implies it, or is a formation under it.
func (ev evaluator) countsAs(fact *book.Fact, word, named string) bool {
	if word == named || fact.Implies[word] == named {
		return true
	}
	return holdsFormations(fact) && Under(ev.book, word, named)
}
