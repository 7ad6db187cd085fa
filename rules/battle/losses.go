package battle

import (
	"cmp"
	"fmt"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The things that can befall a unit, as actions name them.
const (
	MechDestroyed  = "mech"
	OtherDestroyed = "other"
	Crippled       = "crippled"
	ForcedOff      = "forced"
	LeftForHome    = "left"

	finished = "finished" // a crippled 'Mech is destroyed
	arrived  = "arrived"
)

// fate is something that can befall a side's units.
type fate struct {
	letter      string // stands for it in the log
	name, label string
	noun, verb  string // for the report
	change      int    // in the side's number of units
	// What it counts as for the other side: a kill, a 'Mech killed, and a 'Mech newly killed or crippled.
	kills, mechs, beaten int
}

var fates = [...]fate{
	{
		letter: "", name: MechDestroyed, label: "'Mech destroyed", noun: "'Mech", verb: "destroyed",
		change: -1, kills: 1, mechs: 1, beaten: 1,
	},
	{letter: "o", name: OtherDestroyed, label: "Other unit destroyed", noun: "other unit", verb: "destroyed", change: -1, kills: 1},
	{letter: "c", name: Crippled, label: "'Mech crippled", noun: "'Mech", verb: "crippled", beaten: 1},
	{
		letter: "f", name: finished, label: "Crippled 'Mech destroyed", noun: "crippled 'Mech", verb: "destroyed",
		change: -1, kills: 1, mechs: 1,
	},
	{
		letter: "p", name: ForcedOff, label: "'Mech forced off the map", noun: "'Mech", verb: "forced off the map",
		change: -1, kills: 1, mechs: 1, beaten: 1,
	},
	{letter: "l", name: LeftForHome, label: "Unit left by its home edge", noun: "unit", verb: "withdrawn", change: -1},
	{letter: "a", name: arrived, label: "Reinforcement arrived", noun: "unit", verb: "brought in", change: 1},
}

func fateNamed(name string) *fate {
	return &fates[slices.IndexFunc(fates[:], func(f fate) bool { return f.name == name })]
}

// Loss is one thing that befell one unit. Every count of units, kills and points is worked out from a battle's losses.
type Loss struct {
	// Key tells it from every other loss, for the answers that the players give about it.
	Key        string
	Side, Turn int
	Fate       string

	// Only a battle of named units knows the rest.
	Name        string
	WasCrippled bool
	IsPoint     bool
	// EmptyHanded is set for a unit that is known to have left without the target of an Extraction.
	EmptyHanded bool
	// Candidate is the one who earns the kill in a Trial of Position, from 1, or 0 if that must be asked.
	Candidate int
}

// Toll is what a battle has done to its units.
type Toll struct {
	Losses []Loss
	// Away counts each side's units that are off the map and mean to return.
	Away [2]int
	// Wiped lists the types of unit that each side has no more of.
	Wiped [2][]string
}

// Stand replaces what the battle knows of its named units.
func (s *State) Stand(toll Toll) {
	s.toll = toll
	if slices.ContainsFunc(toll.Losses, func(loss Loss) bool { return loss.Fate != LeftForHome }) {
		s.MakeContact()
	}
}

// units is a side's strength after so many turns, and whether the set-up gave it.
func (s *State) units(side, turns int) (units int, known bool) {
	units, known = s.startingUnits(side)
	for _, loss := range s.toll.Losses {
		if loss.Side == side && loss.Turn <= turns {
			units += fateNamed(loss.Fate).change
		}
	}
	return max(0, units), known
}

// exchanges count, for each finished turn, what each side did to the other. beaten is 'Mechs destroyed or crippled, each once.
func (s *State) exchanges() (kills, mechs, beaten []exchange) {
	earlier := len(s.turns) - 1
	kills, mechs, beaten = make([]exchange, earlier), make([]exchange, earlier), make([]exchange, earlier)
	for _, loss := range s.toll.Losses {
		if loss.Turn > earlier {
			continue
		}
		what, turn, victor := fateNamed(loss.Fate), loss.Turn-1, 1-loss.Side
		kills[turn][victor] += what.kills
		if loss.IsPoint {
			continue
		}
		mechs[turn][victor] += what.mechs
		if !s.wasCrippled(loss) {
			beaten[turn][victor] += what.beaten
		}
	}
	return kills, mechs, beaten
}

func (s *State) wasCrippled(loss Loss) bool {
	return loss.WasCrippled || s.answers[matter{about: crippledTopic, loss: loss.Key}] == saidYes
}

// countThisTurn is how many of a side's units have met a fate in this turn.
func (s *State) countThisTurn(side int, fate string) (count int) {
	for _, loss := range s.toll.Losses {
		if loss.Side == side && loss.Fate == fate && loss.Turn == len(s.turns) {
			count++
		}
	}
	return count
}

// mostLost is the most units in one event, and mostLosses the most in a battle.
const (
	mostLost   = 99
	mostLosses = 2 * eventlog.MaxEvents
)

var lossAction = action{
	Name: "loss", Label: "Record", Code: 'K', Decide: decideLoss, Apply: applyLoss,
	Fields: []tool.Param{
		sideField,
		fateField(),
		{Name: "count", Label: "How many", Type: tool.Number, Min: 1, Max: mostLost, Default: "1"},
	},
}

func fateField() tool.Param {
	param := tool.Param{Name: "fate", Label: "What happened", Type: tool.Choice, Default: fates[0].name}
	for _, each := range fates {
		param.Choices = append(param.Choices, view.Choice{Value: each.name, Label: each.label})
	}
	return param
}

type fateMet struct {
	Side int
	Fate string // its letter
	More int    `log:"omitzero"` // the units after the first, so that one loss takes no room
}

func decideLoss(s *State, in eventlog.Input) ([]any, error) {
	side, count, what := sideOf(in), in.Int("count"), fateNamed(in.Text("fate"))
	units, known := s.units(side, len(s.turns))
	if known && what.change <= 0 && count > units {
		return nil, fmt.Errorf("%s has %s left", s.names[side], names.Count(units, "unit"))
	}
	return eventlog.Values(fateMet{Side: side + 1, Fate: what.letter, More: count - 1}), nil
}

func applyLoss(s *State, e eventlog.Event) {
	met := eventlog.Read[fateMet](e)
	side := sideIn(e, met.Side)
	count := e.Within(met.More+1, 1, mostLost)
	at := slices.IndexFunc(fates[:], func(f fate) bool { return f.letter == met.Fate })
	e.Expect(at >= 0, "it is a loss of an unknown kind")
	e.Expect(len(s.toll.Losses)+count <= mostLosses, "it is one loss too many for a battle")
	what := fates[at]
	for i := range count {
		s.toll.Losses = append(s.toll.Losses, Loss{
			Key: fmt.Sprint(e.Entry, "-", i), Side: side, Turn: len(s.turns), Fate: what.name, WasCrippled: what.name == finished,
		})
	}
	s.Add("", "%s: %s %s.", s.names[side], names.Count(count, what.noun), what.verb)
	if what.kills > 0 || what.beaten > 0 {
		s.MakeContact()
	}
}

// MakeContact notes this turn as that of the first hit, unless an earlier one was.
func (s *State) MakeContact() { s.contact = cmp.Or(s.contact, len(s.turns)) }
