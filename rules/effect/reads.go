package effect

import (
	"slices"
	"strings"

	"loremaster/rules/book"
)

// Reads lists the names of the facts that any effect on these subjects can
// need, for either side, in the order of their declaration.
func Reads(b *book.Book, subjects ...string) (names []string) {
	search := &factSearch{book: b, needed: map[*book.Fact]bool{}, abilities: map[string]bool{}}
	search.addEffects(func(c *compiledEffect) bool { return slices.Contains(subjects, c.effect.Subject) })
	for _, subject := range subjects {
		indexOf(b).shared[subject].walk(search.addLeaf)
	}
	for _, fact := range book.All[*book.Fact](b) {
		// Nobody is asked for a fact that a tool, a decision or another formation settles.
		if !search.needed[fact] || fact.From != "" || fact.Decided != "" {
			continue
		}
		names = append(names, fact.Key)
		if fact.Sided {
			names = append(names, EnemyKey(fact.Key))
		}
	}
	return names
}

// factSearch finds every fact that some effects depend on, however indirectly.
type factSearch struct {
	book      *book.Book
	needed    map[*book.Fact]bool
	abilities map[string]bool // those whose grants have been searched
}

func (s *factSearch) addEffects(wanted selection) {
	for _, effects := range indexOf(s.book).effects {
		for _, c := range effects {
			if !wanted(c) {
				continue
			}
			c.when.walk(s.addLeaf)
			for _, sum := range c.sums {
				sum.walk(s.addLeaf)
			}
		}
	}
}

func (s *factSearch) addLeaf(e *expression) {
	if e.op != grantedLeaf {
		s.addFact(e.fact.Fact)
		return
	}
	if ability := e.words[0]; !s.abilities[ability] {
		s.abilities[ability] = true
		s.addEffects(func(c *compiledEffect) bool { return c.word == ability })
	}
}

func (s *factSearch) addFact(fact *book.Fact) {
	if fact == nil || s.needed[fact] {
		return
	}
	s.needed[fact] = true
	for _, source := range sources(s.book, fact) {
		s.addFact(source)
	}
	s.addFact(book.FactByKey(s.book, fact.From))
	if subject, _, _ := strings.Cut(fact.Decided, " "); subject != "" {
		s.addEffects(onSubject(subject, Decide))
	}
}

// sources lists every fact that a fact's cases rest on, however indirectly, with the nearest first.
func sources(b *book.Book, fact *book.Fact) (found []*book.Fact) {
	queue := []*book.Fact{fact}
	add := func(source *book.Fact) {
		if source != nil && !slices.Contains(found, source) {
			found = append(found, source)
			queue = append(queue, source)
		}
	}
	addLeaf := func(e *expression) { add(e.fact.Fact) }
	for ; len(queue) > 0; queue = queue[1:] {
		for _, each := range indexOf(b).cases[queue[0]] {
			each.when.walk(addLeaf)
			each.sum.walk(addLeaf)
			add(each.copies.Fact)
		}
	}
	return found
}
