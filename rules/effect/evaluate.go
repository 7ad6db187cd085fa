package effect

import (
	"math"
	"slices"

	"loremaster/rules/book"
)

// maxFigure bounds every number, so that no sum overflows.
const maxFigure = 1_000_000

// value is a number, a truth or a fact's words. It is unknown if open is not empty.
type value struct {
	number float64 // 1 or 0 for a condition
	words  []string
	open   []string // the facts not given that it depends on
}

func truth(holds bool) value {
	if holds {
		return value{number: 1}
	}
	return value{}
}

func (v value) known() bool { return len(v.open) == 0 }
func (v value) yes() bool   { return v.known() && v.number != 0 }
func (v value) no() bool    { return v.known() && v.number == 0 }

// whole rounds down, forgiving the error of a fraction such as 3 × (1 / 3).
func whole(number float64) int { return int(math.Floor(number + 1e-9)) }

// Ceil rounds a sum's result up, forgiving the error of its fractions.
func Ceil(number float64) int { return -whole(-number) }

func union(a, b []string) []string {
	for _, name := range b {
		if !slices.Contains(a, name) {
			a = append(slices.Clip(a), name)
		}
	}
	return a
}

// standpoint is who is asking: one formation on one side, for one rule.
type standpoint struct {
	*Side
	member string // the formation; "" if the side's force is not given
	owner  string // the formation that has the rule
	// blind makes every test of one fact go against the condition, to find
	// whether the condition holds without that fact.
	blind   *book.Fact
	negated bool
}

// evaluate reads from left to right and stops at what settles the answer, so
// that a form never asks for a fact that comes after it.
func (s standpoint) evaluate(e *expression) value {
	if e == nil {
		return truth(true)
	}
	if e.record != nil {
		s.book.Read(e.record)
	}
	switch e.op {
	case constantLeaf:
		return value{number: e.number}
	case numberLeaf:
		return s.look(e.fact)
	case rankLeaf:
		v := s.look(e.fact)
		if len(v.words) > 0 {
			v.number = float64(slices.Index(e.fact.Values, v.words[0]))
		}
		return v
	case hasLeaf, withinLeaf:
		return s.test(e)
	case grantedLeaf:
		return s.holds(e.words[0])
	case "not":
		s.negated = !s.negated
		v := s.evaluate(e.kids[0])
		v.number = 1 - v.number
		return v
	case "and", "or":
		settled := truth(e.op == "or")
		var open []string
		for _, kid := range e.kids {
			v := s.evaluate(kid)
			if v.known() && v.number == settled.number {
				return settled
			}
			open = union(open, v.open)
		}
		return value{number: 1 - settled.number, open: open}
	}
	result := s.evaluate(e.kids[0])
	for _, kid := range e.kids[1:] {
		next := s.evaluate(kid)
		result = value{number: combine(e.op, result.number, next.number), open: union(result.open, next.open)}
	}
	switch e.op {
	case "floor":
		result.number = float64(whole(result.number))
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
	case "!=":
		return truth(a != b).number
	}
	return truth(a < b && op[0] == '<' || a > b && op[0] == '>' || a == b && op[len(op)-1] == '=').number
}

// test tells whether any of a fact's values is among those named or, for within, all are.
func (s standpoint) test(e *expression) value {
	if s.blind != nil && (e.fact.Fact == s.blind || e.fact.Key == s.blind.Also) {
		return truth(s.negated)
	}
	v := s.look(e.fact)
	if !v.known() {
		return v
	}
	matches := 0
	for _, word := range v.words {
		if slices.ContainsFunc(e.words, func(named string) bool {
			return word == named || e.fact.Implies[word] == named || holdsFormations(e.fact.Fact) && Under(s.book, word, named)
		}) {
			matches++
		}
	}
	return truth(e.op == hasLeaf && matches > 0 || e.op == withinLeaf && matches == len(v.words))
}

// Under reports whether a formation is the ancestor or is part of it.
func Under(b *book.Book, formation, ancestor string) bool {
	return slices.ContainsFunc(lineage(b, formation), func(above *book.Formation) bool { return above.ID == ancestor })
}

func lineage(b *book.Book, id string) []*book.Formation {
	return book.Index(b, "lineages", func() map[string][]*book.Formation {
		all := map[string][]*book.Formation{}
		for _, formation := range book.All[*book.Formation](b) {
			all[formation.ID] = book.Lineage(b, formation)
		}
		return all
	})[id]
}
