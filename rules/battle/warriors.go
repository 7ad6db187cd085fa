package battle

import (
	"cmp"
	"fmt"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

var warriorActions = []action{
	{
		Name: "loss", Label: "Record", Code: 'K', Decide: decideLoss, Apply: applyLoss,
		Fields: []tool.Param{
			sideField,
			fateField(),
			{Name: "count", Label: "How many", Type: tool.Number, Min: 1, Max: mostLost, Default: "1"},
		},
	},
	{
		Name: "down", Label: "Commander down", Code: 'D', Decide: decideDown, Apply: applyDown,
		Fields: []tool.Param{sideField, {Name: "who", Label: "Who", Type: tool.Record, Of: "formation", Required: true}},
	},
	{
		Name: "wiped", Label: "Type wiped out", Code: 'X', Decide: decideWiped, Apply: applyWiped,
		Fields: []tool.Param{sideField, {Name: "type", Label: "Type", Required: true}},
	},
	{
		Name: "breach", Label: "Broke a duel", Code: 'J', Apply: endDuels(brokenBySelf, "%s breaks zellbrigen."),
		Fields: []tool.Param{sideField},
	},
	{
		Name: "waive", Label: "Gives up its duels", Code: 'G', Decide: decideWaive, Apply: endDuels(waived, "%s gives up its duels."),
		Fields: []tool.Param{sideField},
	},
	{Name: "contact", Label: "First hit dealt or taken", Code: 'H', Apply: applyContact},
	dieAction,
	spendAction,
	{
		Name: "note", Label: "Add to the report", Code: 'T', Apply: applyNote,
		Fields: []tool.Param{{Name: "text", Label: "A note", Required: true}},
	},
}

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
		letter: "", name: "mech", label: "'Mech destroyed", noun: "'Mech", verb: "destroyed",
		change: -1, kills: 1, mechs: 1, beaten: 1,
	},
	{letter: "o", name: "other", label: "Other unit destroyed", noun: "other unit", verb: "destroyed", change: -1, kills: 1},
	{letter: "c", name: "crippled", label: "'Mech crippled", noun: "'Mech", verb: "crippled", beaten: 1},
	{
		letter: "f", name: "finished", label: "Crippled 'Mech destroyed", noun: "crippled 'Mech", verb: "destroyed",
		change: -1, kills: 1, mechs: 1,
	},
	{
		letter: "p", name: "forced", label: "'Mech forced off the map", noun: "'Mech", verb: "forced off the map",
		change: -1, kills: 1, mechs: 1, beaten: 1,
	},
	{letter: "l", name: "left", label: "Unit left by its home edge", noun: "unit", verb: "withdrawn", change: -1},
	{letter: "a", name: "arrived", label: "Reinforcement arrived", noun: "unit", verb: "brought in", change: 1},
}

func fateField() tool.Param {
	param := tool.Param{Name: "fate", Label: "What happened", Type: tool.Choice, Default: fates[0].name}
	for _, each := range fates {
		param.Choices = append(param.Choices, view.Choice{Value: each.name, Label: each.label})
	}
	return param
}

// mostLost is the most units in one event.
const mostLost = 99

type fateMet struct {
	Side int
	Fate string // its letter
	More int    `log:"omitzero"` // the units after the first, so that one loss takes no room
}

func decideLoss(s *state, in eventlog.Input) ([]any, error) {
	side, count := sideOf(in), in.Int("count")
	what := fates[slices.IndexFunc(fates[:], func(f fate) bool { return f.name == in.Text("fate") })]
	units, known := s.units(in.Run, side, len(s.turns))
	if known && what.change <= 0 && count > units {
		return nil, fmt.Errorf("%s has %s left", s.names[side], names.Count(units, "unit"))
	}
	return eventlog.Values(fateMet{Side: side + 1, Fate: what.letter, More: count - 1}), nil
}

func applyLoss(s *state, e eventlog.Event) {
	met := eventlog.Read[fateMet](e)
	side := sideIn(e, met.Side)
	count := e.Within(met.More+1, 1, mostLost)
	at := slices.IndexFunc(fates[:], func(f fate) bool { return f.letter == met.Fate })
	e.Expect(at >= 0, "it is a loss of an unknown kind")
	what, t := fates[at], s.now()
	t.fates[side][at] += count
	t.change[side] += count * what.change
	t.kills[1-side] += count * what.kills
	t.mechs[1-side] += count * what.mechs
	t.beaten[1-side] += count * what.beaten
	s.Add("", "%s: %s %s.", s.names[side], names.Count(count, what.noun), what.verb)
	if what.kills > 0 || what.beaten > 0 {
		s.makeContact()
	}
}

// makeContact notes this turn as that of the first hit, unless an earlier one was.
func (s *state) makeContact() { s.contact = cmp.Or(s.contact, len(s.turns)) }

func applyContact(s *state, _ eventlog.Event) {
	s.makeContact()
	s.Add("", "The first hit is scored.")
}

type commanderDown struct {
	Side int
	Who  string // a formation's id
}

func decideDown(s *state, in eventlog.Input) ([]any, error) {
	side, who := sideOf(in), in.Text("who")
	if !slices.Contains(s.commanders(in.Run, side), who) {
		return nil, fmt.Errorf("%s is not in the fight for %s", nameOf(s.book, who), s.names[side])
	}
	return eventlog.Values(commanderDown{Side: side + 1, Who: who}), nil
}

func applyDown(s *state, e eventlog.Event) {
	down := eventlog.Read[commanderDown](e)
	army := &s.armies[sideIn(e, down.Side)]
	who := down.Who
	// The log may have an id that the formation has since given up.
	if formation := s.book.Lookup("formation", who); formation != nil {
		who = formation.Head().ID
	}
	army.down = append(army.down, who)
	s.Add("", "%s is down.", commanderName(s.book, who))
}

// commanders lists the side's formations whose commanders are still in the fight.
func (s *state) commanders(r *tool.Run, side int) []string {
	named := slices.Concat(r.List(sided(side, "force")), r.List(sided(side, "with")))
	return slices.DeleteFunc(named, func(id string) bool {
		return r.Book.Lookup("formation", id) == nil || slices.Contains(s.armies[side].down, id)
	})
}

func isCommander(b *book.Book, id string) bool {
	formation := book.Peek[*book.Formation](b, id)
	return formation != nil && formation.Level == "Commander"
}

func commanderName(b *book.Book, id string) string {
	if isCommander(b, id) {
		return nameOf(b, id)
	}
	return "The commander of " + nameOf(b, id)
}

type typeWipedOut struct {
	Side int
	Type string
}

func decideWiped(s *state, in eventlog.Input) ([]any, error) {
	side, unitType := sideOf(in), in.Text("type")
	if !slices.Contains(s.typesLeft(in.Run, side), unitType) {
		return nil, fmt.Errorf("%s has no %s units", s.names[side], tool.Quote(unitType))
	}
	return eventlog.Values(typeWipedOut{Side: side + 1, Type: unitType}), nil
}

func applyWiped(s *state, e eventlog.Event) {
	wiped := eventlog.Read[typeWipedOut](e)
	side := sideIn(e, wiped.Side)
	s.armies[side].wiped = append(s.armies[side].wiped, wiped.Type)
	s.Add("", "%s has lost its last %s unit.", s.names[side], wiped.Type)
}

const waiveRule = "waive-duels"

func decideWaive(s *state, in eventlog.Input) ([]any, error) {
	side := sideOf(in)
	if s.sides(in.Run)[side].Granted(waiveRule).First() == nil {
		return nil, tool.Forbid(waiveRule, "%s may not give up its duels here", s.names[side])
	}
	return eventlog.Values(sideActed{Side: side + 1}), nil
}

// endDuels ends one side's zellbrigen, which the other side sees as a breach.
func endDuels(how, report string) func(*state, eventlog.Event) {
	return func(s *state, e eventlog.Event) {
		side := sideIn(e, eventlog.Read[sideActed](e).Side)
		if s.armies[side].duels != waived {
			s.armies[side].duels = how
		}
		s.armies[1-side].duels = cmp.Or(s.armies[1-side].duels, brokenByEnemy)
		s.Add("", report, s.names[side])
	}
}

type noteAdded struct {
	Text string
}

func applyNote(s *state, e eventlog.Event) { s.Add("", "%s", eventlog.Read[noteAdded](e).Text) }
