// Package effect evaluates rules that are written as data: conditions over
// declared facts, and effects that add up, override and cancel one another. It
// knows no game. docs/authors/effects.md gives the language and the order of evaluation.
package effect

import (
	"maps"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Facts are the facts given, by name, spelt as in a link and as the first side
// sees them. An empty set is "none". Off lists the ids of rules that are turned off.
type Facts map[string]string

// Off is the name under which Facts lists the rules that the players turned off.
const Off = "off"

// Side is one side of a game under given facts. It is not safe for concurrent use.
type Side struct {
	*game
	enemy   *Side
	second  bool
	members []string // the lead formation, then the formations with it
}

// game is what the two sides share.
type game struct {
	book  *book.Book
	index *index
	facts Facts
	off   []string // the ids of the rules that are turned off
	// asked holds the name of each fact that was needed. The sides that With makes share it.
	asked map[string]bool
	// beforePlay is set by Ahead.
	beforePlay bool
	// derived holds the facts and abilities worked out so far.
	derived map[derivedKey]value
}

// New returns the first side: the one that force, with and the other
// unprefixed facts describe.
func New(b *book.Book, facts Facts) *Side { return newGame(b, facts, map[string]bool{}) }

// newGame makes both sides, and returns the first.
func newGame(b *book.Book, facts Facts, asked map[string]bool) *Side {
	shared := &game{
		book:    b,
		index:   indexOf(b),
		facts:   facts,
		off:     tool.Split(facts[Off]),
		asked:   asked,
		derived: map[derivedKey]value{},
	}
	first := &Side{game: shared, members: membersOf(facts[forceKey], facts[withKey])}
	second := &Side{game: shared, members: membersOf(facts[enemyKey], facts[EnemyKey(withKey)]), second: true}
	first.enemy = second
	second.enemy = first
	return first
}

// membersOf lists a side's formations once each. The lead comes first, and is "" if it is not given.
func membersOf(lead, with string) []string { return union([]string{lead}, tool.Split(with)) }

// Enemy returns the other side.
func (s *Side) Enemy() *Side { return s.enemy }

// Second reports whether this is the side whose facts are named enemy.<key>.
func (s *Side) Second() bool { return s.second }

// Ahead returns the same side as it stands before play. A fact that a turn or a
// roll would give is then open, whatever its default, so that an effect is Unmet
// only if the facts given rule it out for the whole game.
func (s *Side) Ahead() *Side {
	side := s.With()
	side.beforePlay = true
	return side
}

// Force returns the id of the side's lead formation, or "".
func (s *Side) Force() string { return s.members[0] }

// Alone reports whether the lead formation is the only one on the side.
func (s *Side) Alone() bool { return len(s.members) == 1 }

// With returns the same side under more facts, given as name, value, name,
// value. The names are as in Facts, and an empty value removes a fact.
func (s *Side) With(pairs ...string) *Side {
	facts := Facts{}
	maps.Copy(facts, s.facts)
	for i := 0; i+1 < len(pairs); i += 2 {
		facts[pairs[i]] = pairs[i+1]
	}
	first := newGame(s.book, facts, s.asked)
	first.beforePlay = s.beforePlay
	if s.second {
		return first.enemy
	}
	return first
}

// Asked reports whether anything evaluated so far, for either side or under
// With, needed the fact with this name.
func (s *Side) Asked(name string) bool { return s.asked[name] }

// Text returns a fact as this side sees it, whether given, derived or by default.
func (s *Side) Text(key string) (text string, known bool) {
	fact, ok := findFact(s.book, key)
	if !ok {
		return "", false
	}
	v := s.lead().fact(fact)
	if fact.Type == numberType && v.known() {
		return strconv.Itoa(floor(v.number)), true
	}
	return strings.Join(v.words, ","), v.known()
}

// Flag reports whether a yes-or-no fact is yes.
func (s *Side) Flag(key string) bool {
	text, _ := s.Text(key)
	return text == "yes"
}

// Int returns a number fact as this side sees it.
func (s *Side) Int(key string) (number int, known bool) {
	text, known := s.Text(key)
	number, _ = strconv.Atoi(text)
	return number, known
}

// lead evaluates for the side's lead formation.
func (s *Side) lead() evaluator { return evaluator{Side: s, member: s.Force()} }
