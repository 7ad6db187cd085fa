package effect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// The limits on one condition or sum.
const (
	MaxLength = 2000
	MaxDepth  = 32
)

// mistake is a fault at a place in a condition or a sum.
type mistake struct {
	offset              int
	message, suggestion string
	// table is set if the fault lies in a chart that the text reads, at tableKey.
	table    *book.Table
	tableKey string
}

type parser struct {
	book      *book.Book
	rule      *book.Rule // whose numbers the text may name; nil outside a rule
	text      string
	at, depth int
}

// parseCondition compiles a condition. Nothing, or "always", gives nil.
func parseCondition(b *book.Book, rule *book.Rule, text string) (*expression, *mistake) {
	if trimmed := strings.TrimSpace(text); trimmed == "" || trimmed == "always" {
		return nil, nil
	}
	return parse(b, rule, text, true)
}

func parseSum(b *book.Book, rule *book.Rule, text string) (*expression, *mistake) {
	return parse(b, rule, text, false)
}

func parse(b *book.Book, rule *book.Rule, text string, condition bool) (whole *expression, fault *mistake) {
	defer func() {
		if cause := recover(); cause != nil {
			if fault, _ = cause.(*mistake); fault == nil {
				panic(cause)
			}
			whole = nil
		}
	}()
	p := &parser{book: b, rule: rule, text: text}
	if len(text) > MaxLength {
		p.fail(0, "this is longer than the limit of %d characters", MaxLength)
	}
	whole = p.typed(p.or, condition)
	if at := p.skip(); at < len(text) {
		word := p.word()
		p.suggest(at, word, []string{"and", "or"}, "%s was not expected here", p.found(at))
	}
	return whole, nil
}

func (p *parser) fail(at int, format string, args ...any) { p.suggest(at, "", nil, format, args...) }

func (p *parser) suggest(at int, word string, known []string, format string, args ...any) {
	fault := &mistake{offset: at, message: fmt.Sprintf(format, args...)}
	if word != "" {
		fault.suggestion = names.Nearest(word, known)
	}
	panic(fault)
}

// found names what stands at a place, for a message.
func (p *parser) found(at int) string {
	if rest := strings.Fields(p.text[at:]); len(rest) > 0 {
		return strconv.Quote(rest[0])
	}
	return "the end"
}

// skip passes spaces, and returns where the next token starts.
func (p *parser) skip() int {
	p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], " \t\r\n"))
	return p.at
}

func inWord(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '.' || c == '_' || c == '-' || c >= 0x80
}

func (p *parser) word() string {
	start := p.skip()
	for p.at < len(p.text) && inWord(p.text[p.at]) {
		p.at++
	}
	return p.text[start:p.at]
}

// take passes the first of these tokens that comes next, and returns it.
func (p *parser) take(tokens ...string) string {
	rest := p.text[p.skip():]
	for _, token := range tokens {
		after, ok := strings.CutPrefix(rest, token)
		if isWord := token[0] >= 'a'; ok && (!isWord || after == "" || !inWord(after[0])) {
			p.at += len(token)
			return token
		}
	}
	return ""
}

func (p *parser) expect(token string) {
	if p.take(token) == "" {
		p.fail(p.at, "%q was expected here, not %s", token, p.found(p.at))
	}
}

// typed parses a part that must be a condition, or else must be a number.
func (p *parser) typed(part func() *expression, condition bool) *expression {
	at := p.skip()
	return p.ensure(at, part(), condition)
}

func (p *parser) ensure(at int, e *expression, condition bool) *expression {
	switch {
	case condition && !e.isCondition():
		p.fail(at, "this is a number where a condition is needed; compare it, as in turn > 1")
	case !condition && e.isCondition():
		p.fail(at, "this is a condition where a number is needed")
	}
	return e
}

// chain parses parts joined by operators that bind equally, from the left.
func (p *parser) chain(part func() *expression, condition bool, operators ...string) *expression {
	at := p.skip()
	left := part()
	for op := p.take(operators...); op != ""; op = p.take(operators...) {
		left = &expression{op: op, kids: []*expression{p.ensure(at, left, condition), p.typed(part, condition)}}
	}
	return left
}

func (p *parser) or() *expression      { return p.chain(p.and, true, "or") }
func (p *parser) and() *expression     { return p.chain(p.not, true, "and") }
func (p *parser) sum() *expression     { return p.chain(p.product, false, "+", "-") }
func (p *parser) product() *expression { return p.chain(p.signed, false, "*", "/") }

// nested parses a part one level down.
func (p *parser) nested(part func() *expression) *expression {
	if p.depth++; p.depth > MaxDepth {
		p.fail(p.at, "this is nested deeper than the limit of %d levels", MaxDepth)
	}
	defer func() { p.depth-- }()
	return part()
}

func (p *parser) not() *expression {
	if p.take("not") == "" {
		return p.chain(p.sum, false, comparisons...)
	}
	return negate(p.nested(func() *expression { return p.typed(p.not, true) }))
}

func negate(e *expression) *expression { return &expression{op: "not", kids: []*expression{e}} }

func constant(number float64) *expression { return &expression{op: constantLeaf, number: number} }

func (p *parser) signed() *expression {
	sign := p.take("+", "-")
	if sign == "" {
		return p.operand()
	}
	operand := p.nested(func() *expression { return p.typed(p.signed, false) })
	return &expression{op: sign, kids: []*expression{constant(0), operand}}
}

func (p *parser) operand() *expression {
	if p.take("(") != "" {
		inner := p.nested(p.or)
		p.expect(")")
		return inner
	}
	at := p.at
	word := p.word()
	if word == "" {
		p.fail(at, "a fact or a number was expected here, not %s", p.found(at))
	}
	if digits := word[:len(word)-len(strings.TrimLeft(word, "0123456789."))]; digits != "" {
		number, err := strconv.ParseFloat(digits, 64)
		if err != nil || number > maxFigure {
			p.fail(at, "%q is not a number up to %d", digits, maxFigure)
		}
		p.at = at + len(digits)
		return constant(number)
	}
	if slices.Contains(functions, word) && p.take("(") != "" {
		return p.nested(func() *expression { return p.call(at, word) })
	}
	if key, ok := strings.CutPrefix(word, "numbers."); ok && p.rule != nil {
		return p.figure(at+len("numbers."), p.rule, key)
	}
	if word == grantedLeaf {
		return &expression{op: grantedLeaf, words: []string{p.record("rule").Head().ID}}
	}
	return p.test(p.reference(at, word))
}

// reference reads a fact's name. Names hold hyphens, so turn-6 is tried whole and then as turn.
func (p *parser) reference(at int, word string) reference {
	for end := len(word); end > 0; end = strings.LastIndexByte(word[:end], '-') {
		if fact, ok := refer(p.book, word[:end]); ok && (end == len(word) || fact.Type == "number") {
			p.at = at + end
			return fact
		}
	}
	p.suggest(at, word, append(factNames(p.book), functions...), "there is no fact %q", word)
	return reference{}
}

func (p *parser) record(kind book.Kind) book.Record {
	at, id := p.skip(), p.word()
	record := p.book.Lookup(kind, id)
	if record == nil {
		p.suggest(at, id, ids(p.book, kind), "there is no %s %q", kind, id)
	}
	return record
}
