package effect

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
)

// The operations of an effect.
const (
	Modify   = "modify"
	Grant    = "grant"
	Table    = "table"
	Adjust   = "adjust"
	Suppress = "suppress"
	Decide   = "decide"
	Reroll   = "reroll"
	Remind   = "remind"
)

// compiledEffect is an effect that is ready to evaluate.
type compiledEffect struct {
	rule    *book.Rule
	effect  *book.Effect
	place   int // among its rule's effects
	depth   int // 0 for a general rule, 1 for a topmost formation's, and so on down
	op      string
	word    string // the value, with a former rule id brought up to date
	when    *expression
	clauses []clause                   // the parts of when that must all hold
	sums    map[book.Value]*expression // by their text
	assumes []*book.Fact               // the facts that must have their defaults, since when does not test them
}

// compiledCase is one way to work a fact out. Its value is a sum, a copy of another fact, or else a word.
type compiledCase struct {
	when   *expression
	sum    *expression
	copies reference
	word   string
}

// reporter is told of each key of a record that cannot be read.
type reporter func(key string, fault *mistake)

// index is what the evaluator works out once for a book. Whatever does not
// compile is left out of it; Check reports those.
type index struct {
	effects map[string][]*compiledEffect // by formation, with the general rules under ""
	cases   map[*book.Fact][]compiledCase
	shared  map[string]*expression // by subject: when the whole side's effects count
}

func indexOf(b *book.Book) *index {
	return book.Index(b, "effects", func() *index {
		return &index{effects: compileEffects(b), cases: compileCases(b), shared: compileSubjects(b)}
	})
}

func ignoreMistake(string, *mistake) {}

func compileEffects(b *book.Book) map[string][]*compiledEffect {
	byOwner := map[string][]*compiledEffect{}
	for _, rule := range book.All[*book.Rule](b) {
		for place := range rule.Effects {
			if compiled, ok := compileEffect(b, rule, place, ignoreMistake); ok {
				owner := ownerOf(b, rule)
				byOwner[owner] = append(byOwner[owner], compiled)
			}
		}
	}
	return byOwner
}

func compileCases(b *book.Book) map[*book.Fact][]compiledCase {
	byFact := map[*book.Fact][]compiledCase{}
	for _, fact := range book.All[*book.Fact](b) {
		for _, each := range fact.Cases {
			if compiled, ok := compileCase(b, fact, each, ignoreMistake); ok {
				byFact[fact] = append(byFact[fact], compiled)
			}
		}
	}
	return byFact
}

func compileSubjects(b *book.Book) map[string]*expression {
	shared := map[string]*expression{}
	for _, subject := range book.All[*book.Subject](b) {
		when, fault := parseCondition(b, nil, subject.Side)
		if subject.Side != "" && fault == nil {
			shared[subject.Key] = when
		}
	}
	return shared
}

// ownerOf is the id of the formation that has a rule, or "" for a general rule.
func ownerOf(b *book.Book, rule *book.Rule) string { return currentID(b, "formation", rule.Formation) }

// compileEffect readies one of a rule's effects. It is ok if all of it can be read.
func compileEffect(b *book.Book, rule *book.Rule, place int, report reporter) (c *compiledEffect, ok bool) {
	effect := &rule.Effects[place]
	c = &compiledEffect{
		rule:   rule,
		effect: effect,
		place:  place,
		depth:  len(book.Lineage(b, book.Peek[*book.Formation](b, rule.Formation))),
		op:     cmp.Or(effect.Op, Modify),
		word:   string(effect.Value),
		sums:   map[book.Value]*expression{},
	}
	if c.op == Grant || c.op == Suppress {
		c.word = currentID(b, "rule", c.word)
	}
	when, fault := parseCondition(b, rule, effect.When)
	ok = fault == nil
	if !ok {
		report("when", fault)
	}
	c.when = when
	c.clauses = clausesOf(b, when)
	for _, written := range c.writtenSums(b) {
		sum, fault := parseSum(b, rule, string(written.text))
		if fault != nil {
			report(written.key, fault)
			ok = false
		}
		c.sums[written.text] = sum
	}
	for _, fact := range book.All[*book.Fact](b) {
		if fact.Assumed && !c.isGeneral() && !when.reads(fact) {
			c.assumes = append(c.assumes, fact)
		}
	}
	return c, ok
}

// writtenSum is a key of an effect, and the sum that it holds.
type writtenSum struct {
	key  string
	text book.Value
}

// writtenSums lists the effect's sums. A key that could hold one may hold a word instead.
func (c *compiledEffect) writtenSums(b *book.Book) (sums []writtenSum) {
	for key, text := range c.effect.Sums() {
		setsWord := key == "to" && slices.Contains(subjectWords(b, c.effect.Subject), string(text))
		if text != "all" && text != "none" && !setsWord {
			sums = append(sums, writtenSum{key: key, text: text})
		}
	}
	if c.op == Modify {
		sums = append(sums, writtenSum{key: "value", text: c.effect.Value})
	}
	return sums
}

// isGeneral reports whether the effect's rule belongs to no formation, so that every side has it.
func (c *compiledEffect) isGeneral() bool { return c.depth == 0 }

// targetsEnemy reports whether the effect acts on the other side.
func (c *compiledEffect) targetsEnemy() bool { return c.effect.Target == enemyKey }

// isOutcome reports whether the effect wins or loses a contest without a roll.
func (c *compiledEffect) isOutcome() bool { return c.op == Decide && (c.word == win || c.word == lose) }

// compare orders effects by what they are, never by where their files put them.
func (c *compiledEffect) compare(other *compiledEffect) int {
	return cmp.Or(c.depth-other.depth, strings.Compare(c.rule.ID, other.rule.ID), c.place-other.place)
}

func compileCase(b *book.Book, fact *book.Fact, written book.Case, report reporter) (c compiledCase, ok bool) {
	when, fault := parseCondition(b, nil, written.When)
	if fault != nil {
		report("when", fault)
		return c, false
	}
	c.when = when
	text := string(written.Value)
	copied, namesFact := findFact(b, text)
	switch {
	case fact.Type == numberType:
		c.sum, fault = parseSum(b, nil, text)
	case namesFact && !slices.Contains(fact.Values, text):
		c.copies = copied
	default:
		c.word, fault = checkValue(b, fact, text)
	}
	if fault != nil {
		report("value", fault)
	}
	return c, fault == nil
}
