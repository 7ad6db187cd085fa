package effect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

var functions = []string{"floor", "ceil", "min", "max", "chart", "number"}

// numbersPrefix starts the name of one of the rule's own numbers.
const numbersPrefix = "numbers."

// operand parses a bracket, a number, a call, an ability or a fact.
func (p *parser) operand() *expression {
	if p.accept("(") {
		inner := p.nested(p.or)
		p.expect(")")
		return inner
	}
	word, at := p.word()
	digits := strings.TrimSuffix(word, strings.TrimLeft(word, "0123456789."))
	switch {
	case word == "":
		p.fail(at, "a fact or a number was expected here, not %s", p.found(at))
	case digits != "":
		return p.literal(digits, at)
	case slices.Contains(functions, word) && p.accept("("):
		return p.nested(func() *expression { return p.call(word, at) })
	case strings.HasPrefix(word, numbersPrefix) && p.rule != nil:
		return p.numberOf(p.rule, strings.TrimPrefix(word, numbersPrefix), at+len(numbersPrefix))
	case word == grantedLeaf:
		ability := p.record("rule")
		return &expression{op: grantedLeaf, words: []string{ability.Head().ID}}
	}
	return p.test(p.factName(word, at))
}

// literal reads the digits that a word starts with, and leaves the rest, as the -1 of 3-1.
func (p *parser) literal(digits string, at int) *expression {
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || number > maxFigure {
		p.fail(at, "%q is not a number up to %d", digits, maxFigure)
	}
	p.at = at + len(digits)
	return constant(number)
}

// factName reads a fact's name. Names hold hyphens, so turn-6 is tried whole and then as turn.
func (p *parser) factName(word string, at int) reference {
	for end := len(word); end > 0; end = strings.LastIndexByte(word[:end], '-') {
		fact, ok := findFact(p.book, word[:end])
		if ok && (end == len(word) || fact.Type == numberType) {
			p.at = at + end
			return fact
		}
	}
	p.failNear(at, word, append(factNames(p.book), functions...), "there is no fact %q", word)
	return reference{}
}

// record reads the id of a record of this kind.
func (p *parser) record(kind book.Kind) book.Record {
	id, at := p.word()
	record := p.book.Lookup(kind, id)
	if record == nil {
		p.failNear(at, id, ids(p.book, kind), "there is no %s %q", kind, id)
	}
	return record
}

// call parses what follows a function's opening bracket.
func (p *parser) call(name string, at int) *expression {
	var call *expression
	switch name {
	case "number":
		call = p.numberCall()
	case "chart":
		call = p.chartCall(at)
	default:
		call = operation(name, p.typed(aNumber, p.sum))
		takesMore := name == "min" || name == "max"
		for takesMore && p.accept(",") {
			call.operands = append(call.operands, p.typed(aNumber, p.sum))
		}
	}
	p.expect(")")
	return call
}

// numberCall parses the arguments of number(rule, name).
func (p *parser) numberCall() *expression {
	rule, _ := p.record("rule").(*book.Rule)
	p.expect(",")
	name, at := p.word()
	number := p.numberOf(rule, name, at)
	number.record = rule
	return number
}

// chartCall parses the arguments of chart(table, sum).
func (p *parser) chartCall(at int) *expression {
	table, _ := p.record("table").(*book.Table)
	p.expect(",")
	bands, fault := readChart(table)
	if fault != nil {
		fault.offset = at
		panic(fault)
	}
	call := operation("chart", p.typed(aNumber, p.sum))
	call.record = table
	call.chart = bands
	return call
}

// numberOf reads one of a rule's numbers.
func (p *parser) numberOf(rule *book.Rule, name string, at int) *expression {
	number, given := p.book.ReadNumber(rule, name)
	if !given {
		p.failNear(at, name, slices.Sorted(maps.Keys(rule.Numbers)), "the rule %q has no numbers.%s", rule.OwnID(), name)
	}
	return constant(number)
}

// The operators that may follow a fact which is not a number.
var (
	testWords     = []string{"has", "in", withinLeaf}
	testOperators = slices.Concat(testWords, comparisons)
)

// test parses what follows a fact's name.
func (p *parser) test(fact reference) *expression {
	if fact.Type == numberType {
		return &expression{op: numberLeaf, fact: fact}
	}
	at := p.skipSpace()
	op := p.take(testOperators...)
	switch op {
	case "":
		if fact.Type != flagType {
			word, _ := p.word()
			p.failNear(at, word, testWords, "%s must be tested with =, !=, in or has, not %s", fact.Key, p.found(at))
		}
		return hasAny(fact, "yes")
	case withinLeaf:
		return &expression{op: withinLeaf, fact: fact, words: p.values(fact.Fact, nil)}
	case "!=":
		return operation("not", p.has(fact))
	case "<", "<=", ">", ">=":
		if fact.Type != choiceType {
			p.fail(at, "%s has no order, so it cannot be tested with %s", fact.Key, op)
		}
		rank := slices.Index(fact.Values, p.value(fact.Fact, nil))
		return operation(op, &expression{op: rankLeaf, fact: fact}, constant(float64(rank)))
	}
	return p.has(fact)
}

// has parses the values that a fact is tested for. Those that belong to its
// second fact are tested there, so that each of the two is open on its own.
func (p *parser) has(fact reference) *expression {
	also := book.FactByKey(p.book, fact.Also)
	own := hasAny(fact)
	other := hasAny(reference{Fact: also, enemy: fact.enemy})
	for _, word := range p.values(fact.Fact, also) {
		if also != nil && !slices.Contains(fact.Values, word) {
			other.words = append(other.words, word)
		} else {
			own.words = append(own.words, word)
		}
	}
	switch {
	case other.words == nil:
		return own
	case own.words == nil:
		return other
	}
	return operation("or", own, other)
}

// values parses one value, or several in brackets. They may be those of the fact also, if that is not nil.
func (p *parser) values(fact, also *book.Fact) []string {
	if !p.accept("(") {
		return []string{p.value(fact, also)}
	}
	words := []string{p.value(fact, also)}
	for p.accept(",") {
		words = append(words, p.value(fact, also))
	}
	p.expect(")")
	return words
}

func (p *parser) value(fact, also *book.Fact) string {
	word, at := p.word()
	if word == "" {
		p.fail(at, "a value of %s was expected here, not %s", fact.Key, p.found(at))
	}
	if also != nil && slices.Contains(also.Values, word) {
		return word
	}
	checked, fault := checkValue(p.book, fact, word)
	if fault == nil {
		return checked
	}
	fault.offset = at
	if also != nil && fault.suggestion == "" {
		fault.suggestion = names.Nearest(word, also.Values)
	}
	panic(fault)
}
