package battle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// state is a battle after some events. It holds what happened, never what the
// rules make of it: that is worked out afresh from its facts.
type state struct {
	eventlog.History
	book    *book.Book
	names   [2]string
	turns   []turn // the last is the one being played
	armies  [2]army
	contact int // the turn of the first hit, or 0
	sealed  []seal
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
	throws   []Throw
	rerolled bool   // the last throw was a reroll
	result   string // a letter of the fact history, or "" until the Initiative is settled
	// These count what each side did to the other. beaten is 'Mechs destroyed or crippled, each once.
	kills, mechs, beaten exchange
	change               [2]int             // in each side's number of units
	fates                [2][len(fates)]int // how many of each side's units met each fate
	overran              int
	diceRolled           []string // the facts of the kept dice that have been rolled
}

func newState(r *tool.Run) *state {
	s := &state{book: r.Book, names: namesOf(r)}
	for side := range s.armies {
		s.armies[side].dice = map[string]int{}
	}
	s.startTurn()
	return s
}

func (s *state) now() *turn { return &s.turns[len(s.turns)-1] }

func (s *state) startTurn() {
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

// units is a side's strength after so many turns, and whether the set-up gave it.
func (s *state) units(r *tool.Run, side, turns int) (units int, known bool) {
	units = r.Int(sided(side, "units"))
	for i := range s.turns[:turns] {
		units += s.turns[i].change[side]
	}
	return max(0, units), r.Has(sided(side, "units"))
}

// played adds to some facts those that follow from the turns so far.
func (s *state) played(facts effect.Facts) effect.Facts {
	facts["turn"] = strconv.Itoa(len(s.turns))
	facts["contact"] = strconv.Itoa(s.contact)
	var history strings.Builder
	var kills, mechs, beaten []exchange
	for i := range len(s.turns) - 1 {
		earlier := &s.turns[i]
		history.WriteString(earlier.result)
		kills = append(kills, earlier.kills)
		mechs = append(mechs, earlier.mechs)
		beaten = append(beaten, earlier.beaten)
	}
	addHistory(facts, history.String())
	addKills(facts, "kills.last", kills)
	addKills(facts, "kills.mech", mechs)
	addRun(facts, beaten)
	if winner := s.now().winner(); winner != nobody {
		facts["result"] = outcomes[winner]
	}
	return facts
}

// facts are those of the set-up, of the turns so far, and of what each side has left.
func (s *state) facts(r *tool.Run) effect.Facts {
	facts := s.played(effect.Given(r))
	for side := range s.armies {
		army := &s.armies[side]
		if units, known := s.units(r, side, len(s.turns)-1); known {
			facts[sided(side, "units")] = strconv.Itoa(units)
		}
		if army.wiped != nil {
			facts[sided(side, "types.left")] = cmp.Or(strings.Join(s.typesLeft(r, side), ","), "none")
		}
		facts[sided(side, "down")] = strings.Join(army.down, ",")
		facts[sided(side, "zellbrigen")] = army.duels
		for key, total := range army.dice {
			facts[sided(side, key)] = strconv.Itoa(total)
		}
	}
	return facts
}

func (s *state) typesLeft(r *tool.Run, side int) []string {
	isWiped := func(kind string) bool { return slices.Contains(s.armies[side].wiped, kind) }
	return slices.DeleteFunc(r.List(sided(side, "types")), isWiped)
}

func (s *state) sides(r *tool.Run) [2]*effect.Side { return sides(r.Book, s.facts(r)) }

// ending says why the battle is over, or is "".
func (s *state) ending(r *tool.Run) string {
	var endings []string
	for side, name := range s.names {
		away := 0
		for _, each := range s.sealed {
			if each.kind == orders && each.side == side && !each.revealed {
				away++
			}
		}
		units, known := s.units(r, side, len(s.turns))
		switch {
		case known && units == 0:
			endings = append(endings, name+" has no units left.")
		case known && units <= away:
			endings = append(endings, name+" has nothing left on the map and loses. Its units off the map count as having retreated.")
		}
	}
	return strings.Join(endings, " ")
}
