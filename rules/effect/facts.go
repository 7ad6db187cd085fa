package effect

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// derivedKey names something that is worked out once for one formation on one side.
type derivedKey struct {
	side   *Side
	member string
	name   string
}

// fact returns a fact's value as this formation sees it.
func (ev evaluator) fact(ref reference) value {
	switch {
	case ref.enemy && ref.Sided:
		return ev.enemy.lead().fact(reference{Fact: ref.Fact})
	case ev.second && !ref.Sided:
		// A fact that the sides share is given as the first side sees it.
		return reversed(ref.Fact, ev.enemy.lead().fact(ref))
	}
	name := reference{Fact: ref.Fact, enemy: ev.second}.key()
	ev.book.Read(ref.Fact)
	ev.asked[name] = true
	if ref.From != "" {
		ev.asked[ref.From] = true
	}
	switch {
	case ref.Key == withKey:
		return value{words: ev.friends()}
	case ref.Key == forceKey && ev.member != "":
		return oneWord(ev.member)
	case ref.Key == sideKey && ev.Force() != "":
		return value{words: ev.members}
	case ev.facts[name] != "":
		return readValue(ref.Fact, ev.facts[name])
	case ref.Counts != nil:
		return ev.countFormations(ref.Counts)
	}
	return ev.once(ref.Key, func() value { return ev.derive(ref.Fact, name) })
}

// reversed turns a value into the one that the other side sees, as attacker becomes defender.
func reversed(fact *book.Fact, v value) value {
	if len(v.words) != 1 {
		return v
	}
	for one, other := range fact.Opposite {
		switch v.words[0] {
		case one:
			return oneWord(other)
		case other:
			return oneWord(one)
		}
	}
	return v
}

// friends lists the side's formations other than this one.
func (ev evaluator) friends() []string {
	return slices.DeleteFunc(slices.Clone(ev.members), func(id string) bool { return id == ev.member || id == "" })
}

// once works a value out the first time that it is needed. One that depends on itself stays unknown.
func (ev evaluator) once(name string, work func() value) value {
	key := derivedKey{side: ev.Side, member: ev.member, name: name}
	if v, ok := ev.derived[key]; ok {
		return v
	}
	ev.derived[key] = unknown(name)
	v := work()
	ev.derived[key] = v
	return v
}

// readValue reads a fact's value from text that has been checked.
func readValue(fact *book.Fact, text string) value {
	switch {
	case fact.Type == numberType:
		number, _ := strconv.Atoi(text)
		return value{number: float64(number)}
	case fact.Type == flagType:
		return oneWord(flagWord(text))
	case fact.Type == setType || holdsFormations(fact):
		return value{words: tool.Split(text)}
	}
	return oneWord(text)
}

// derive works out a fact that was not given. name is what a link calls it for this side.
func (ev evaluator) derive(fact *book.Fact, name string) value {
	// The value is shared by every rule, so it must not depend on the one that asked first.
	ev = evaluator{Side: ev.Side, member: ev.member}
	if ev.beforePlay && !settledBeforePlay(fact) {
		return unknown(name)
	}
	if v, ok := ev.byDecision(fact); ok {
		return v
	}
	if v, ok := ev.byTrait(fact); ok {
		return v
	}
	if v, ok := ev.byCase(fact); ok {
		return v
	}
	return byDefault(fact, name)
}

// settledBeforePlay reports whether a fact follows from the choice of rules and forces alone.
func settledBeforePlay(fact *book.Fact) bool {
	return fact.Option || fact.Assumed || fact.Trait || fact.Decided != "" || fact.From == forceKey
}

func (ev evaluator) byDecision(fact *book.Fact) (v value, ok bool) {
	if fact.Decided == "" {
		return value{}, false
	}
	subject, sphere, _ := strings.Cut(fact.Decided, " ")
	decision, open := ev.resolve([]string{ev.member}, onSubject(subject, Decide)).decision(sphere)
	switch {
	case len(open) > 0:
		return unknown(open...), true
	case decision != nil:
		return readValue(fact, decision.Word()), true
	}
	return value{}, false
}

func (ev evaluator) byTrait(fact *book.Fact) (v value, ok bool) {
	if !fact.Trait {
		return value{}, false
	}
	if ev.member == "" {
		lead := forceKey
		if ev.second {
			lead = enemyKey
		}
		ev.asked[lead] = true
		return unknown(lead), true
	}
	for _, formation := range lineage(ev.book, ev.member) {
		ev.book.Read(formation)
		if trait := formation.Traits[fact.Key]; trait != "" {
			return readValue(fact, string(trait)), true
		}
		if fact.Key == levelKey {
			return readValue(fact, formation.Level), true
		}
	}
	return value{}, false
}

func (ev evaluator) byCase(fact *book.Fact) (v value, ok bool) {
	for _, each := range ev.index.cases[fact] {
		when := ev.evaluate(each.when)
		switch {
		case when.no():
			continue
		case !when.known():
			return when, true
		case each.sum != nil:
			return ev.evaluate(each.sum), true
		case each.copies.Fact != nil:
			return ev.fact(each.copies), true
		default:
			return readValue(fact, each.word), true
		}
	}
	return value{}, false
}

func byDefault(fact *book.Fact, name string) value {
	switch {
	case fact.Default != "" || fact.Type == flagType:
		return readValue(fact, string(fact.Default))
	case fact.Type == setType && fact.Rare:
		return value{}
	case fact.From != "":
		return unknown(fact.From)
	}
	return unknown(name)
}

// countFormations counts the side's formations of these levels under the rule's own formation.
func (ev evaluator) countFormations(levels []string) value {
	var found []string
	for _, member := range ev.members {
		for _, formation := range lineage(ev.book, member) {
			underOwner := ev.owner == "" || Under(ev.book, formation.ID, ev.owner)
			if underOwner && slices.Contains(levels, formation.Level) {
				found = union(found, []string{formation.ID})
			}
		}
	}
	return value{number: float64(len(found))}
}

// Under reports whether a formation is the ancestor or is part of it. The ancestor may be a faction.
func Under(b *book.Book, formation, ancestor string) bool {
	return ancestor != "" && slices.ContainsFunc(lineage(b, formation), func(above *book.Formation) bool {
		return above.ID == ancestor || above.Parent == ancestor
	})
}

// lineage is book.Lineage by id, worked out once for a book.
func lineage(b *book.Book, id string) []*book.Formation {
	lineages := book.Index(b, "lineages", func() map[string][]*book.Formation {
		all := map[string][]*book.Formation{}
		for _, formation := range book.All[*book.Formation](b) {
			all[formation.ID] = book.Lineage(b, formation)
		}
		return all
	})
	return lineages[id]
}
