package effect

import (
	"slices"

	"loremaster/rules/book"
)

// expression is a compiled condition or sum. A nil expression always holds.
type expression struct {
	op       string // an operator or a function as authors write it, or one of the leaves below
	operands []*expression
	number   float64   // of a constant
	fact     reference // of a leaf that reads a fact
	words    []string  // the values that a fact is tested for, or the id of an ability
	chart    chart
	record   book.Record // the rule or table that a figure is read from
}

// The leaves of an expression.
const (
	constantLeaf = "constant"
	numberLeaf   = "fact"    // the value of a number fact
	rankLeaf     = "rank"    // the place of a choice's value among its values
	hasLeaf      = "has"     // any of the fact's values is among the words
	withinLeaf   = "within"  // all of them are
	grantedLeaf  = "granted" // the side has an ability
)

// comparisons has each operator before any that it starts with, since the parser takes the first that fits.
var comparisons = []string{"<=", ">=", "!=", "=", "<", ">"}

func constant(number float64) *expression { return &expression{op: constantLeaf, number: number} }

func operation(op string, operands ...*expression) *expression {
	return &expression{op: op, operands: operands}
}

// hasAny tests a fact for any of these values.
func hasAny(fact reference, words ...string) *expression {
	return &expression{op: hasLeaf, fact: fact, words: words}
}

// isCondition reports whether it gives yes or no, and not a number.
func (e *expression) isCondition() bool {
	switch e.op {
	case "and", "or", "not", hasLeaf, withinLeaf, grantedLeaf:
		return true
	}
	return slices.Contains(comparisons, e.op)
}

// walk visits the expression and everything in it.
func (e *expression) walk(visit func(*expression)) {
	if e == nil {
		return
	}
	visit(e)
	for _, operand := range e.operands {
		operand.walk(visit)
	}
}

// contains reports whether the expression, or anything in it, passes a test.
func (e *expression) contains(test func(*expression) bool) bool {
	if e == nil {
		return false
	}
	return test(e) || slices.ContainsFunc(e.operands, func(operand *expression) bool { return operand.contains(test) })
}

// reads reports whether the expression names a fact.
func (e *expression) reads(fact *book.Fact) bool {
	return e.contains(func(part *expression) bool { return part.fact.Fact == fact })
}

// isConstant reports whether a sum needs no fact and no other record.
func (e *expression) isConstant() bool {
	return !e.contains(func(part *expression) bool { return part.fact.Fact != nil || part.record != nil })
}
