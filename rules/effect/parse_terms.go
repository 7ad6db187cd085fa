package effect

import (
	"maps"
	"slices"

	"loremaster/rules/book"
)

var functions = []string{"floor", "ceil", "min", "max", "chart", "number"}

// call parses what follows a function's opening bracket.
func (p *parser) call(at int, name string) *expression {
	call := &expression{op: name}
	switch name {
	case "number":
		rule, _ := p.record("rule").(*book.Rule)
		p.expect(",")
		call = p.figure(p.skip(), rule, p.word())
		call.record = rule
	case "chart":
		table, _ := p.record("table").(*book.Table)
		p.expect(",")
		bands, fault := readChart(table)
		if fault != nil {
			fault.offset = at
			panic(fault)
		}
		call.record, call.chart, call.kids = table, bands, []*expression{p.typed(p.sum, false)}
	default:
		call.kids = []*expression{p.typed(p.sum, false)}
		for (name == "min" || name == "max") && p.take(",") != "" {
			call.kids = append(call.kids, p.typed(p.sum, false))
		}
	}
	p.expect(")")
	return call
}

// figure reads one of a rule's numbers.
func (p *parser) figure(at int, rule *book.Rule, key string) *expression {
	number, ok := p.book.ReadNumber(rule, key)
	if !ok {
		p.suggest(at, key, slices.Sorted(maps.Keys(rule.Numbers)), "the rule %q has no numbers.%s", rule.OwnID(), key)
	}
	return constant(number)
}

// test parses what follows a fact's name.
func (p *parser) test(fact reference) *expression {
	if fact.Type == "number" {
		return &expression{op: numberLeaf, fact: fact}
	}
	at := p.skip()
	switch op := p.take(append([]string{"has", "in", withinLeaf}, comparisons...)...); {
	case op == "" && fact.Type == "flag":
		return &expression{op: hasLeaf, fact: fact, words: []string{"yes"}}
	case op == "":
		word := p.word()
		p.suggest(at, word, []string{"has", "in", withinLeaf}, "%s must be tested with =, !=, in or has, not %s", fact.Key, p.found(at))
	case op == withinLeaf:
		return &expression{op: withinLeaf, fact: fact, words: p.values(fact.Fact, nil)}
	case op == "!=":
		return negate(p.has(fact))
	case op[0] == '<' || op[0] == '>':
		if fact.Type != "choice" {
			p.fail(at, "%s has no order, so it cannot be tested with %s", fact.Key, op)
		}
		word := p.value(fact.Fact, nil)
		rank := constant(float64(slices.Index(fact.Values, word)))
		return &expression{op: op, kids: []*expression{{op: rankLeaf, fact: fact}, rank}}
	}
	return p.has(fact)
}

// has parses the values that a fact is tested for. Those that belong to its
// second fact are tested there, so that each of the two is open on its own.
func (p *parser) has(fact reference) *expression {
	also := book.FactByKey(p.book, fact.Also)
	own, other := &expression{op: hasLeaf, fact: fact}, &expression{op: hasLeaf, fact: reference{also, fact.enemy}}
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
	return &expression{op: "or", kids: []*expression{own, other}}
}

func (p *parser) values(fact, also *book.Fact) []string {
	if p.take("(") == "" {
		return []string{p.value(fact, also)}
	}
	words := []string{p.value(fact, also)}
	for p.take(",") != "" {
		words = append(words, p.value(fact, also))
	}
	p.expect(")")
	return words
}

func (p *parser) value(fact, also *book.Fact) string {
	at, word := p.skip(), p.word()
	if word == "" {
		p.fail(at, "a value of %s was expected here, not %s", fact.Key, p.found(at))
	}
	if also != nil && slices.Contains(also.Values, word) {
		return word
	}
	value, fault := valueOf(p.book, fact, word)
	if fault != nil {
		if fault.offset = at; also != nil && fault.suggestion == "" {
			p.suggest(at, word, also.Values, "%s", fault.message)
		}
		panic(fault)
	}
	return value
}
