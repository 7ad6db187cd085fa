package battle

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
)

// State is a battle after some events. It holds what happened, never what the
// rules make of it: that is worked out afresh from its facts.
type State struct {
	eventlog.History
	book     *book.Book
	scenario scenario.Kind
	setUp    effect.Facts
	names    [2]string
	named    bool   // its caller follows each unit by name
	turns    []turn // the last is the one being played
	armies   [2]army
	toll     Toll
	answers  map[matter]int
	contact  int // the turn of the first hit, or 0
	sealed   []seal
}

// army is what one side carries from turn to turn.
type army struct {
	down     []string       // the formations whose commanders have fallen
	wiped    []string       // the types of unit that it has no more of
	duels    string         // the fact zellbrigen, or "" while they are kept
	dice     map[string]int // the totals of its kept dice, by fact
	spent    []string       // a pool's key for each reroll taken from it
	banked   int            // wins in its bank
	conceded int            // turns conceded towards the next banked win
}

// turn is the record of one turn.
type turn struct {
	throws     []Throw
	rerolled   bool   // the last throw was a reroll
	result     string // a letter of the fact history, or "" until the Initiative is settled
	overran    int
	diceRolled []string // the facts of the kept dice that have been rolled
}

// newState starts the battle that a run of the tracker describes.
func newState(r *tool.Run) *State {
	kind := scenario.Kind{Rule: cmp.Or(book.Peek[*book.Rule](r.Book, r.Text("scenario")), &book.Rule{})}
	return begin(r.Book, kind, namesOf(r), effect.Given(r))
}

func begin(b *book.Book, kind scenario.Kind, names [2]string, setUp effect.Facts) *State {
	s := &State{book: b, scenario: kind, names: names, setUp: setUp, answers: map[matter]int{}}
	for side := range s.armies {
		s.armies[side].dice = map[string]int{}
	}
	s.startTurn()
	return s
}

// listed returns one side's copy of a list among the facts of the set-up.
func (s *State) listed(side int, key string) []string { return tool.Split(s.setUp[sided(side, key)]) }

func (s *State) now() *turn { return &s.turns[len(s.turns)-1] }

func (s *State) startTurn() {
	s.turns = append(s.turns, turn{})
	s.Group = "Turn " + strconv.Itoa(len(s.turns))
}

// settled reports whether the turn's Initiative has a winner.
func (t *turn) settled() bool { return t.result != "" }

// winner is the side that has the turn's Initiative, or nobody.
func (t *turn) winner() int {
	switch t.result {
	case won, wonUnrolled:
		return 0
	case lost, lostUnrolled:
		return 1
	}
	return nobody
}

// deciding is the throw that settled the Initiative, or nil.
func (t *turn) deciding() *Throw {
	if !t.settled() || len(t.throws) == 0 {
		return nil
	}
	return &t.throws[len(t.throws)-1]
}

// startingUnits is a side's strength at the start, and whether the set-up gave it.
func (s *State) startingUnits(side int) (units int, known bool) {
	units, err := strconv.Atoi(s.setUp[sided(side, "units")])
	return units, err == nil
}

// played adds to some facts those that follow from the turns so far.
func (s *State) played(facts effect.Facts) effect.Facts {
	facts["turn"] = strconv.Itoa(len(s.turns))
	facts["contact"] = strconv.Itoa(s.contact)
	var history strings.Builder
	for i := range len(s.turns) - 1 {
		history.WriteString(s.turns[i].result)
	}
	kills, mechs, beaten := s.exchanges()
	addHistory(facts, history.String())
	addKills(facts, "kills.last", kills)
	addKills(facts, "kills.mech", mechs)
	addRun(facts, beaten)
	if winner := s.now().winner(); winner != nobody {
		facts["result"] = outcomes[winner]
	}
	return facts
}

// Facts are those of the set-up, of the turns so far, and of what each side has left.
func (s *State) Facts() effect.Facts {
	facts := s.played(maps.Clone(s.setUp))
	for side := range s.armies {
		army := &s.armies[side]
		if units, known := s.units(side, len(s.turns)-1); known {
			facts[sided(side, "units")] = strconv.Itoa(units)
		}
		if army.wiped != nil || s.toll.Wiped[side] != nil {
			facts[sided(side, "types.left")] = cmp.Or(strings.Join(s.typesLeft(side), ","), "none")
		}
		facts[sided(side, "down")] = strings.Join(army.down, ",")
		facts[sided(side, "zellbrigen")] = army.duels
		for key, total := range army.dice {
			facts[sided(side, key)] = strconv.Itoa(total)
		}
	}
	return facts
}

func (s *State) typesLeft(side int) []string {
	isWiped := func(kind string) bool {
		return slices.Contains(s.armies[side].wiped, kind) || slices.Contains(s.toll.Wiped[side], kind)
	}
	return slices.DeleteFunc(s.listed(side, "types"), isWiped)
}

func (s *State) sides() [2]*effect.Side { return sides(s.book, s.Facts()) }
