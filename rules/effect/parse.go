package effect

import (
	"strings"

	"loremaster/rules/book"
)

// The limits on one condition or sum.
const (
	MaxLength = 2000
	MaxDepth  = 32
)

// resultType is what an expression gives.
type resultType int

const (
	aNumber resultType = iota
	aCondition
)

// parser is a recursive descent. From the loosest binding to the tightest, its
// levels are or, and, not, comparison, sum, product, signed and operand.
type parser struct {
	scanner
	book  *book.Book
	rule  *book.Rule // whose numbers the text may name; nil outside a rule
	depth int
}

// parseCondition compiles a condition. Nothing, or "always", gives nil.
func parseCondition(b *book.Book, rule *book.Rule, text string) (*expression, *mistake) {
	if trimmed := strings.TrimSpace(text); trimmed == "" || trimmed == "always" {
		return nil, nil
	}
	return parse(b, rule, text, aCondition)
}

func parseSum(b *book.Book, rule *book.Rule, text string) (*expression, *mistake) {
	return parse(b, rule, text, aNumber)
}

func parse(b *book.Book, rule *book.Rule, text string, want resultType) (parsed *expression, fault *mistake) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *mistake:
			parsed, fault = nil, cause
		default:
			panic(cause)
		}
	}()
	p := &parser{scanner: scanner{text: text}, book: b, rule: rule}
	if len(text) > MaxLength {
		p.fail(0, "this is longer than the limit of %d characters", MaxLength)
	}
	parsed = p.typed(want, p.or)
	if word, at := p.word(); at < len(text) {
		p.failNear(at, word, []string{"and", "or"}, "%s was not expected here", p.found(at))
	}
	return parsed, nil
}

// typed parses a part that must give this type of result.
func (p *parser) typed(want resultType, part func() *expression) *expression {
	at := p.skipSpace()
	e := part()
	p.requireType(want, e, at)
	return e
}

func (p *parser) requireType(want resultType, e *expression, at int) {
	switch {
	case want == aCondition && !e.isCondition():
		p.fail(at, "this is a number where a condition is needed; compare it, as in turn > 1")
	case want == aNumber && e.isCondition():
		p.fail(at, "this is a condition where a number is needed")
	}
}

// chain parses parts joined by operators that bind equally, from the left. The operators take operands of one type.
func (p *parser) chain(part func() *expression, operands resultType, operators ...string) *expression {
	at := p.skipSpace()
	left := part()
	for {
		op := p.take(operators...)
		if op == "" {
			return left
		}
		p.requireType(operands, left, at)
		left = operation(op, left, p.typed(operands, part))
	}
}

func (p *parser) or() *expression         { return p.chain(p.and, aCondition, "or") }
func (p *parser) and() *expression        { return p.chain(p.not, aCondition, "and") }
func (p *parser) comparison() *expression { return p.chain(p.sum, aNumber, comparisons...) }
func (p *parser) sum() *expression        { return p.chain(p.product, aNumber, "+", "-") }
func (p *parser) product() *expression    { return p.chain(p.signed, aNumber, "*", "/") }

func (p *parser) not() *expression {
	if !p.accept("not") {
		return p.comparison()
	}
	operand := p.nested(func() *expression { return p.typed(aCondition, p.not) })
	return operation("not", operand)
}

// signed reads -x as 0 - x.
func (p *parser) signed() *expression {
	sign := p.take("+", "-")
	if sign == "" {
		return p.operand()
	}
	operand := p.nested(func() *expression { return p.typed(aNumber, p.signed) })
	return operation(sign, constant(0), operand)
}

// nested parses a part one level down.
func (p *parser) nested(part func() *expression) *expression {
	p.depth++
	if p.depth > MaxDepth {
		p.fail(p.at, "this is nested deeper than the limit of %d levels", MaxDepth)
	}
	e := part()
	p.depth--
	return e
}
