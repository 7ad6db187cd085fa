package effect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// checker collects the faults of one record, or of one part of it.
type checker struct {
	*findings
	record book.Record
	prefix string // the path to the effect or case being checked
}

// findings is what the checkers of one book share.
type findings struct {
	book     *book.Book
	subjects []string
	facts    []string
	faults   []book.Fault
}

// Check returns the faults in a book's facts, effects, traits and calculators.
func Check(b *book.Book) []book.Fault {
	all := &findings{book: b, subjects: subjectKeys(b), facts: factNames(b)}
	for _, fact := range book.All[*book.Fact](b) {
		all.in(fact).fact(fact)
	}
	for _, subject := range book.All[*book.Subject](b) {
		_, fault := parseCondition(b, nil, subject.Side)
		all.in(subject).report("side", fault)
	}
	for _, formation := range book.All[*book.Formation](b) {
		all.in(formation).traits(formation)
	}
	for _, rule := range book.All[*book.Rule](b) {
		for place := range rule.Effects {
			all.in(rule).item("effect", place).effect(rule, place)
		}
	}
	for _, calculator := range book.All[*book.Calculator](b) {
		all.in(calculator).calculator(calculator)
	}
	return all.faults
}

// subjectKeys lists the subjects that are declared, or that a calculator adds up.
func subjectKeys(b *book.Book) (keys []string) {
	for _, subject := range book.All[*book.Subject](b) {
		keys = append(keys, subject.Key)
	}
	for _, calculator := range book.All[*book.Calculator](b) {
		keys = append(keys, calculator.Subject)
	}
	return keys
}

func (f *findings) in(record book.Record) checker { return checker{findings: f, record: record} }

// item returns a checker for one item of a list in the record.
func (c checker) item(list string, index int) checker {
	c.prefix = list + "." + strconv.Itoa(index+1) + "."
	return c
}

// report notes a mistake at a key, if there is one.
func (c checker) report(key string, fault *mistake) {
	switch {
	case fault == nil:
	case fault.table != nil:
		c.faults = append(c.faults, book.Fault{
			Record: fault.table, Key: fault.tableKey, Message: fault.message, Cause: c.record, CauseKey: c.prefix + key,
		})
	default:
		c.faults = append(c.faults, book.Fault{
			Record: c.record, Key: c.prefix + key, Offset: fault.offset, Message: fault.message, Suggestion: fault.suggestion,
		})
	}
}

func (c checker) fail(key, format string, args ...any) {
	c.report(key, &mistake{message: fmt.Sprintf(format, args...)})
}

// requireKnown reports a word that is given and is not one of those known.
func (c checker) requireKnown(key, word, what string, known []string) {
	if word != "" && !slices.Contains(known, word) {
		c.report(key, &mistake{message: fmt.Sprintf("there is no %s %q", what, word), suggestion: names.Nearest(word, known)})
	}
}

// requireValues reports each value in a text that the fact does not take.
func (c checker) requireValues(key string, fact *book.Fact, text string) {
	words := []string{text}
	if fact.Type == setType || fact.Type == formationsType {
		words = tool.Split(text)
	}
	for _, word := range words {
		if word != "" {
			_, fault := checkValue(c.book, fact, word)
			c.report(key, fault)
		}
	}
}

func (c checker) fact(fact *book.Fact) {
	c.factKey(fact)
	if (fact.Type == choiceType || fact.Type == setType) && len(fact.Values) == 0 {
		c.fail("type", "a %s needs values", fact.Type)
	}
	c.wording("says", fact, fact.Says)
	c.wording("denies", fact, fact.Denies)
	c.requireValues("default", fact, string(fact.Default))
	for _, word := range slices.Sorted(maps.Keys(fact.Labels)) {
		c.requireKnown("labels."+word, word, "value", fact.Values)
	}
	c.valuePairs("implies", fact, fact.Implies)
	c.valuePairs("opposite", fact, fact.Opposite)
	c.requireKnown("also", fact.Also, "fact", c.facts)
	c.requireKnown("from", fact.From, "fact", c.facts)
	subject, _, _ := strings.Cut(fact.Decided, " ")
	c.requireKnown("decided", subject, "subject", c.subjects)
	for i, each := range fact.Cases {
		compileCase(c.book, fact, each, c.item("case", i).report)
	}
	if fact.Cases != nil && slices.Contains(sources(c.book, fact), fact) {
		c.fail("case", "the fact %s is worked out from itself", fact.Key)
	}
}

// reservedKeys are the words of conditions, and the parameters that every calculator has.
var reservedKeys = []string{
	sideKey, enemyKey, "not", "and", "or", "always", grantedLeaf,
	Off, "modifier", "seed", "rolled", "rev",
}

func (c checker) factKey(fact *book.Fact) {
	first := book.FactByKey(c.book, fact.Key)
	switch {
	case !wellFormedKey(fact.Key):
		c.fail("key", "a fact's key starts with a lowercase letter, and holds only those, digits, dots, hyphens and underscores")
	case slices.Contains(reservedKeys, fact.Key):
		c.fail("key", "%q is reserved; give the fact another key", fact.Key)
	case first != fact:
		c.fail("key", "the fact %q already has the key %q; choose another key, or change that fact with replaces",
			first.OwnID(), fact.Key)
	}
}

func wellFormedKey(key string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	startsWithLetter := strings.IndexAny(key, letters) == 0
	return startsWithLetter && !strings.HasSuffix(key, ".") && strings.Trim(key, letters+"0123456789.-_") == ""
}

// wording checks a fact's says or its denies.
func (c checker) wording(key string, fact *book.Fact, words string) {
	namesValues := fact.Type != numberType && fact.Type != flagType
	if words != "" && namesValues && !strings.Contains(words, "{}") {
		c.fail(key, `write {} where the fact's values go, as in "the weather is {}"`)
	}
}

// valuePairs checks a table whose keys and values are both values of the fact.
func (c checker) valuePairs(key string, fact *book.Fact, pairs map[string]string) {
	for _, word := range slices.Sorted(maps.Keys(pairs)) {
		c.requireKnown(key+"."+word, word, "value", fact.Values)
		c.requireKnown(key+"."+word, pairs[word], "value", fact.Values)
	}
}

func (c checker) traits(formation *book.Formation) {
	for _, name := range slices.Sorted(maps.Keys(formation.Traits)) {
		key, fact := "traits."+name, book.FactByKey(c.book, name)
		switch {
		case fact == nil:
			c.requireKnown(key, name, "fact", c.facts)
		case !fact.Trait:
			c.fail(key, "the fact %s is not a trait; give it trait = true", name)
		default:
			c.requireValues(key, fact, string(formation.Traits[name]))
		}
	}
}

func (c checker) effect(rule *book.Rule, place int) {
	e := &rule.Effects[place]
	if e.Value == "" && e.Op != Remind {
		c.fail("subject", "this effect needs a value")
		return
	}
	compiled, _ := compileEffect(c.book, rule, place, c.report)
	c.requireKnown("subject", e.Subject, "subject", c.subjects)
	c.requireKnown("also", e.Also, "subject", c.subjects)
	if e.Scope != "" && e.Scope != sideKey && c.book.Lookup("formation", e.Scope) == nil {
		c.requireKnown("scope", e.Scope, "formation", append(ids(c.book, "formation"), sideKey))
	}
	if compiled.op == Adjust && cmp.Or(e.To, e.Times, e.By, e.Min) == "" {
		c.fail("op", "an adjust needs to, times, by or min")
	}
	words := subjectWords(c.book, e.Subject)
	c.requireKnown("on", e.On, "word of this subject", words)
	c.requireKnown("sphere", e.Sphere, "word of this subject", words)
	c.effectWord(compiled, words)
}

// effectWord checks the value of an effect whose value is not a sum. Its subject's words will always do.
func (c checker) effectWord(compiled *compiledEffect, subjectWords []string) {
	op, word := compiled.op, compiled.word
	switch {
	case op == Suppress && namesBonuses(c.book, word):
	case op == Table && c.book.Lookup("formation", word) != nil:
	case op == Grant || op == Suppress:
		if c.book.Lookup("rule", word) == nil {
			c.requireKnown("value", word, "rule", append(ids(c.book, "rule"), subjectWords...))
		}
	case op == Adjust:
		c.requireKnown("value", word, "term", append(termsOf(c.book, compiled.effect.Subject), subjectWords...))
	case op == Decide || op == Table || op == Reroll:
		c.requireKnown("value", word, "word of this subject", append([]string{win, lose, "failed", "any"}, subjectWords...))
	}
}

// termsOf lists the standard terms of a subject.
func termsOf(b *book.Book, subject string) (terms []string) {
	for _, rule := range book.All[*book.Rule](b) {
		for i := range rule.Effects {
			if e := &rule.Effects[i]; e.Subject == subject && e.Term != "" {
				terms = append(terms, e.Term)
			}
		}
	}
	return terms
}
