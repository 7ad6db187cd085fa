package effect

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// checker collects the faults of one record at a time.
type checker struct {
	book   *book.Book
	faults []book.Fault
	record book.Record
	prefix string // the path to the effect or case being checked
}

// Check returns the faults in a book's facts, effects, traits and calculators.
func Check(b *book.Book) []book.Fault {
	c := &checker{book: b}
	for _, kind := range []book.Kind{"fact", "subject", "formation", "rule", "calculator"} {
		for _, c.record = range b.Records(kind) {
			c.prefix = ""
			switch record := c.record.(type) {
			case *book.Fact:
				c.fact(record)
			case *book.Subject:
				_, fault := parseCondition(b, nil, record.Side)
				c.report("side", fault)
			case *book.Formation:
				c.traits(record)
			case *book.Rule:
				for place := range record.Effects {
					c.effect(record, place)
				}
			case *book.Calculator:
				c.calculator(record)
			}
		}
	}
	return c.faults
}

func (c *checker) report(key string, fault *mistake) {
	if fault != nil && fault.table != nil {
		c.faults = append(c.faults, book.Fault{
			Record: fault.table, Key: fault.tableKey, Message: fault.message, Cause: c.record, CauseKey: c.prefix + key,
		})
	} else if fault != nil {
		c.faults = append(c.faults, book.Fault{
			Record: c.record, Key: c.prefix + key, Offset: fault.offset, Message: fault.message, Suggestion: fault.suggestion,
		})
	}
}

func (c *checker) fail(key, format string, args ...any) {
	c.report(key, &mistake{message: fmt.Sprintf(format, args...)})
}

// among reports a word that is given and is not one of those known.
func (c *checker) among(key, word, what string, known []string) {
	if word != "" && !slices.Contains(known, word) {
		c.report(key, &mistake{message: fmt.Sprintf("there is no %s %q", what, word), suggestion: names.Nearest(word, known)})
	}
}

func (c *checker) values(key string, fact *book.Fact, text string) {
	words := []string{text}
	if fact.Type == "set" || fact.Type == "formations" {
		words = tool.Split(text)
	}
	for _, word := range words {
		if word != "" {
			_, fault := valueOf(c.book, fact, word)
			c.report(key, fault)
		}
	}
}

func (c *checker) fact(fact *book.Fact) {
	reserved := []string{sideKey, enemyKey, Off, "modifier", "seed", "rolled", "rev", "not", "and", "or", "always", grantedLeaf}
	facts := book.All[*book.Fact](c.book)
	first := facts[slices.IndexFunc(facts, func(other *book.Fact) bool { return other.Key == fact.Key })]
	switch key := fact.Key; {
	case key == "" || key[0] < 'a' || key[0] > 'z' || strings.HasSuffix(key, ".") || strings.Trim(key, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "":
		c.fail("key", "a fact's key starts with a lowercase letter, and holds only those, digits, dots, hyphens and underscores")
	case slices.Contains(reserved, key):
		c.fail("key", "%q is reserved; give the fact another key", key)
	case first != fact:
		c.fail("key", "the fact %q already has the key %q; choose another key, or change that fact with replaces", first.OwnID(), key)
	}
	if (fact.Type == "choice" || fact.Type == "set") && len(fact.Values) == 0 {
		c.fail("type", "a %s needs values", fact.Type)
	}
	for i, words := range []string{fact.Says, fact.Denies} {
		if words != "" && fact.Type != "number" && fact.Type != "flag" && !strings.Contains(words, "{}") {
			c.fail([]string{"says", "denies"}[i], "write {} where the fact's values go, as in \"the terrain is {}\"")
		}
	}
	c.values("default", fact, string(fact.Default))
	for i, pairs := range []map[string]string{fact.Labels, fact.Implies, fact.Opposite} {
		for _, word := range slices.Sorted(maps.Keys(pairs)) {
			key := []string{"labels.", "implies.", "opposite."}[i] + word
			if c.among(key, word, "value", fact.Values); i > 0 {
				c.among(key, pairs[word], "value", fact.Values)
			}
		}
	}
	c.among("also", fact.Also, "fact", factNames(c.book))
	c.among("from", fact.From, "fact", factNames(c.book))
	subject, _, _ := strings.Cut(fact.Decided, " ")
	c.among("decided", subject, "subject", c.subjects())
	for i, each := range fact.Cases {
		c.prefix = "case." + strconv.Itoa(i+1) + "."
		compileCase(c.book, fact, each, c.report)
	}
	if c.prefix = ""; fact.Cases != nil && slices.Contains(sources(c.book, fact), fact) {
		c.fail("case", "the fact %s is worked out from itself", fact.Key)
	}
}

// sources lists every fact that a fact's cases rest on, however indirectly.
func sources(b *book.Book, fact *book.Fact) (found []*book.Fact) {
	add := func(e *expression) {
		if e.fact.Fact != nil && !slices.Contains(found, e.fact.Fact) {
			found = append(found, e.fact.Fact)
		}
	}
	for next := 0; ; next++ {
		for _, derived := range indexOf(b).cases[fact] {
			derived.when.walk(add)
			derived.sum.walk(add)
			add(&expression{fact: derived.copies})
		}
		if next == len(found) {
			return found
		}
		fact = found[next]
	}
}

func (c *checker) traits(formation *book.Formation) {
	for _, key := range slices.Sorted(maps.Keys(formation.Traits)) {
		if fact := book.FactByKey(c.book, key); fact == nil {
			c.among("traits."+key, key, "fact", factNames(c.book))
		} else if !fact.Trait {
			c.fail("traits."+key, "the fact %s is not a trait; give it trait = true", key)
		} else {
			c.values("traits."+key, fact, string(formation.Traits[key]))
		}
	}
}

func (c *checker) subjects() (keys []string) {
	for _, subject := range book.All[*book.Subject](c.book) {
		keys = append(keys, subject.Key)
	}
	for _, calculator := range book.All[*book.Calculator](c.book) {
		keys = append(keys, calculator.Subject)
	}
	return keys
}

func (c *checker) effect(rule *book.Rule, place int) {
	c.prefix = "effect." + strconv.Itoa(place+1) + "."
	e := &rule.Effects[place]
	if e.Value == "" && e.Op != Remind {
		c.fail("subject", "this effect needs a value")
		return
	}
	ready, _ := compile(c.book, rule, place, c.report)
	c.among("subject", e.Subject, "subject", c.subjects())
	c.among("also", e.Also, "subject", c.subjects())
	if e.Scope != "" && e.Scope != sideKey && c.book.Lookup("formation", e.Scope) == nil {
		c.among("scope", e.Scope, "formation", append(ids(c.book, "formation"), sideKey))
	}
	if ready.op == Adjust && cmp.Or(e.To, e.Times, e.By, e.Min) == "" {
		c.fail("op", "an adjust needs to, times, by or min")
	}
	var words []string
	if subject := SubjectByKey(c.book, e.Subject); subject != nil {
		words = subject.Words
	}
	c.among("on", e.On, "word of this subject", words)
	c.among("sphere", e.Sphere, "word of this subject", words)
	switch ready.op {
	case Grant, Suppress:
		if c.book.Lookup("rule", ready.word) == nil && (ready.op == Grant || ready.word != bonuses && blindTo(c.book, ready.word) == nil) {
			c.among("value", ready.word, "rule", append(ids(c.book, "rule"), words...))
		}
	case Adjust:
		c.among("value", ready.word, "term", append(c.terms(e.Subject), words...))
	case Decide, Table, Reroll:
		if !(ready.op == Table && c.book.Lookup("formation", ready.word) != nil) {
			c.among("value", ready.word, "word of this subject", append([]string{win, lose, "failed", "any"}, words...))
		}
	}
}

func (c *checker) terms(subject string) (terms []string) {
	for _, rule := range book.All[*book.Rule](c.book) {
		for i := range rule.Effects {
			if e := &rule.Effects[i]; e.Subject == subject && e.Term != "" {
				terms = append(terms, e.Term)
			}
		}
	}
	return terms
}

func (c *checker) calculator(calculator *book.Calculator) {
	if calculator.Base != "" {
		_, fault := parseSum(c.book, nil, string(calculator.Base))
		c.report("base", fault)
	}
	if _, err := dice.Parse(calculator.Dice); calculator.Dice != "" && err != nil {
		c.fail("dice", "%q is %s", calculator.Dice, err)
	}
	for i, key := range calculator.Facts {
		c.among("facts."+strconv.Itoa(i+1), key, "fact", factNames(c.book))
	}
}
