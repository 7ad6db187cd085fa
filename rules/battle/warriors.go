package battle

import (
	"cmp"
	"fmt"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

var warriorActions = []action{
	{
		Name: "down", Label: "Commander down", Code: 'D', Decide: decideDown, Apply: applyDown,
		Fields: []tool.Param{sideField, {Name: "who", Label: "Who", Type: tool.Record, Of: "formation", Required: true}},
	},
	{
		Name: "wiped", Label: "Type wiped out", Code: 'X', Decide: decideWiped, Apply: applyWiped,
		Fields: []tool.Param{sideField, {Name: "type", Label: "Type", Required: true}},
	},
	{
		Name: "breach", Label: "Broke a duel", Code: 'J', Apply: applyEndOfDuels(brokenBySelf, "%s breaks zellbrigen."),
		Fields: []tool.Param{sideField},
	},
	{
		Name: "waive", Label: "Gives up its duels", Code: 'G', Fields: []tool.Param{sideField},
		Decide: decideWaive, Apply: applyEndOfDuels(waived, "%s gives up its duels."),
	},
	{Name: "contact", Label: "First hit dealt or taken", Code: 'H', Apply: applyContact},
	dieAction,
	spendAction,
	answerAction,
	{
		Name: "note", Label: "Add to the report", Code: 'T', Apply: applyNote,
		Fields: []tool.Param{{Name: "text", Label: "A note", Required: true}},
	},
}

func applyContact(s *State, _ eventlog.Event) {
	s.MakeContact()
	s.Add("", "The first hit is scored.")
}

type commanderDown struct {
	Side int
	Who  string // a formation's id
}

func decideDown(s *State, in eventlog.Input) ([]any, error) {
	side, who := sideOf(in), in.Text("who")
	if !slices.Contains(s.commanders(side), who) {
		return nil, fmt.Errorf("%s is not in the fight for %s", nameOf(s.book, who), s.names[side])
	}
	return eventlog.Values(commanderDown{Side: side + 1, Who: who}), nil
}

func applyDown(s *State, e eventlog.Event) {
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
func (s *State) commanders(side int) []string {
	named := slices.Concat(s.listed(side, "force"), s.listed(side, "with"))
	return slices.DeleteFunc(named, func(id string) bool {
		return s.book.Lookup("formation", id) == nil || slices.Contains(s.armies[side].down, id)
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

func decideWiped(s *State, in eventlog.Input) ([]any, error) {
	side, unitType := sideOf(in), in.Text("type")
	if !slices.Contains(s.typesLeft(side), unitType) {
		return nil, fmt.Errorf("%s has no %s units", s.names[side], tool.Quote(unitType))
	}
	return eventlog.Values(typeWipedOut{Side: side + 1, Type: unitType}), nil
}

func applyWiped(s *State, e eventlog.Event) {
	wiped := eventlog.Read[typeWipedOut](e)
	side := sideIn(e, wiped.Side)
	s.armies[side].wiped = append(s.armies[side].wiped, wiped.Type)
	s.Add("", "%s has lost its last %s unit.", s.names[side], wiped.Type)
}

const waiveRule = "waive-duels"

func decideWaive(s *State, in eventlog.Input) ([]any, error) {
	side := sideOf(in)
	if s.sides()[side].Granted(waiveRule).First() == nil {
		return nil, tool.Forbid(waiveRule, "%s may not give up its duels here", s.names[side])
	}
	return eventlog.Values(sideActed{Side: side + 1}), nil
}

// applyEndOfDuels makes the Apply of one way to end a side's duels, with its line in the report.
func applyEndOfDuels(how, report string) func(*State, eventlog.Event) {
	return func(s *State, e eventlog.Event) {
		side := sideIn(e, eventlog.Read[sideActed](e).Side)
		s.endDuels(side, how)
		s.Add("", report, s.names[side])
	}
}

// endDuels ends one side's zellbrigen, which the other side sees as a breach.
func (s *State) endDuels(side int, how string) {
	if s.armies[side].duels != waived {
		s.armies[side].duels = how
	}
	s.armies[1-side].duels = cmp.Or(s.armies[1-side].duels, brokenByEnemy)
}

type noteAdded struct {
	Text string
}

func applyNote(s *State, e eventlog.Event) { s.Add("", "%s", eventlog.Read[noteAdded](e).Text) }
