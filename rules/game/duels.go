package game

import (
	"errors"
	"fmt"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
)

const duelRule = "zellbrigen"

// duel is zellbrigen between two 'Mechs.
type duel struct {
	units        [2]*Unit
	began, ended int // turns; ended is 0 while it lasts
	// loser is the one whose fate ended it, or nil if the players called it off.
	loser *Unit
	fate  string
}

// opponent is the unit that this one duels, or nil.
func (u *Unit) opponent() *Unit {
	switch {
	case u.duel == nil:
		return nil
	case u.duel.units[0] == u:
		return u.duel.units[1]
	}
	return u.duel.units[0]
}

func (f *fight) beginDuel(first, second *Unit) {
	d := &duel{units: [2]*Unit{first, second}, began: f.Turn()}
	first.duel, second.duel = d, d
	first.Duels, second.Duels = second.ID, first.ID
	f.duels = append(f.duels, d)
	f.Add(duelRule, "%s duels %s.", first, second)
}

func (f *fight) endDuel(d *duel, loser *Unit) {
	d.ended, d.loser = f.Turn(), loser
	if loser != nil {
		d.fate = loser.Status
	}
	for _, u := range d.units {
		u.duel, u.Duels, u.intruders = nil, "", nil
	}
	f.Add(duelRule, "The duel between %s and %s is over.", d.units[0], d.units[1])
}

// settleDuels ends the duel of a unit that can no longer fight it. In a Trial, a crippled 'Mech fights on until it concedes.
func (f *fight) settleDuels(u *Unit) {
	fightsOn := u.Status == fighting || u.Status == crippled && f.kind.IsTrial()
	if u.duel != nil && !fightsOn {
		f.endDuel(u.duel, u)
	}
	f.pairCandidates()
}

// pairCandidates sets each candidate of a Trial against the lightest opponent of theirs that is left.
func (f *fight) pairCandidates() {
	if !f.kind.IsTrial() || f.Breached() {
		return
	}
	for i, candidate := range f.units[f.attacker] {
		if candidate.duel != nil || !candidate.onMap() {
			continue
		}
		opponents := f.opponentsOf(i)
		if next := slices.IndexFunc(opponents, (*Unit).onMap); next >= 0 && opponents[next].duel == nil {
			f.beginDuel(candidate, opponents[next])
		}
	}
}

// opponentsOf lists the opponents of the candidate with this index, lightest first.
func (f *fight) opponentsOf(candidate int) []*Unit {
	opponents := f.units[1-f.attacker]
	each := len(opponents) / len(f.units[f.attacker])
	return opponents[candidate*each : (candidate+1)*each]
}

// presumedVictor is the last to hit the unit in this turn, or else its opponent while the duels are kept.
func (f *fight) presumedVictor(u *Unit) *Unit {
	if u.lastHitIn == f.Turn() {
		return u.lastHitBy
	}
	if f.Breached() {
		return nil
	}
	return u.opponent()
}

// hasDuels reports whether zellbrigen binds either side.
func (f *fight) hasDuels() bool {
	if f.kind.IsTrial() {
		return !f.Breached()
	}
	return f.CodeOf(0).Duels || f.CodeOf(1).Duels
}

// whyNoDuel says why two units cannot begin a duel, or is "".
func (f *fight) whyNoDuel(first, second *Unit) string {
	switch {
	case f.kind.IsTrial():
		return "a Trial sets its own duels"
	case first.side == second.side:
		return "a duel is between enemies"
	}
	for _, u := range []*Unit{first, second} {
		switch {
		case u.Status != fighting:
			return u.String() + " is in no state to duel"
		case u.duel != nil:
			return fmt.Sprintf("%s already duels %s", u, u.opponent())
		}
	}
	return ""
}

// breach says how an attack would break zellbrigen, or is "" if it would not.
func (f *fight) breach(attacker, target *Unit) string {
	switch {
	case attacker.opponent() == target || attacker.isPoint() || target.isPoint() || !f.hasDuels():
		return ""
	case f.kind.IsTrial():
		return f.trialBreach(attacker, target)
	case target.duel != nil && !target.opponent().isPoint():
		return fmt.Sprintf("%s is in a duel with %s.", target, target.opponent())
	case attacker.duel != nil && !attacker.opponent().isPoint() && !slices.Contains(attacker.intruders, target):
		return fmt.Sprintf("%s is in a duel with %s, and %s has not interfered.", attacker, attacker.opponent(), target)
	}
	return ""
}

func (f *fight) trialBreach(attacker, target *Unit) string {
	if attacker.side == f.attacker {
		return fmt.Sprintf("%s is not the present opponent of %s, so the Trial would be a melee from the next turn.", target, attacker)
	}
	return fmt.Sprintf("%s must wait for its own duel.", attacker)
}

// noteAttack records who attacked whom, and whether that broke zellbrigen.
func (f *fight) noteAttack(attacker, target *Unit, breaks bool) {
	if target.duel != nil && target.opponent() != attacker {
		target.intruders = append(target.intruders, attacker)
	}
	if breaks {
		f.Add(duelRule, "%s breaks zellbrigen by attacking %s.", attacker, target)
		f.Breach(attacker.side)
	}
}

var (
	duelAction = action{
		Name: "duel", Label: "Declare the duel", Code: 'L', Decide: (*fight).decideDuel, Apply: (*fight).applyDuel,
		Fields: []tool.Param{unitField, {Name: "with", Label: "Opponent", Help: "Without one, the unit's duel is called off."}},
	}
	attackAction = action{
		Name: "attack", Label: "Record the attack", Code: 'Y', Decide: (*fight).decideAttack, Apply: (*fight).applyAttack,
		Fields: []tool.Param{unitField, {Name: "target", Label: "Target", Required: true}},
	}
)

type duelDeclared struct {
	Unit, With string // With is "" to call the unit's duel off
}

func (f *fight) decideDuel(in eventlog.Input) ([]any, error) {
	u := f.chosen(in, unitField.Name)
	if !in.Has("with") {
		tool.Insist(u.duel != nil && !f.kind.IsTrial(), duelRule, "%s has no duel that can be called off", u)
		return eventlog.Values(duelDeclared{Unit: u.ID}), nil
	}
	opponent := f.chosen(in, "with")
	if why := f.whyNoDuel(u, opponent); why != "" {
		return nil, tool.Forbid(duelRule, "%s", why)
	}
	return eventlog.Values(duelDeclared{Unit: u.ID, With: opponent.ID}), nil
}

func (f *fight) applyDuel(e eventlog.Event) {
	declared := eventlog.Read[duelDeclared](e)
	u := f.named(e, declared.Unit)
	if u.duel != nil {
		f.endDuel(u.duel, nil)
	}
	if declared.With != "" {
		opponent := f.named(e, declared.With)
		e.Expect(opponent.side != u.side && opponent.duel == nil, "it begins a duel that cannot be")
		f.beginDuel(u, opponent)
	}
}

// attackMade is an attack whose dice and damage the players keep on paper.
type attackMade struct {
	Unit, Target string
	Breaks       bool
}

func (f *fight) decideAttack(in eventlog.Input) ([]any, error) {
	attacker, target := f.chosen(in, unitField.Name), f.chosen(in, "target")
	if err := f.checkAttack(attacker, target); err != nil {
		return nil, err
	}
	return eventlog.Values(attackMade{Unit: attacker.ID, Target: target.ID, Breaks: f.breach(attacker, target) != ""}), nil
}

// checkAttack says why one unit cannot attack another, or is nil. One that fell in this turn still makes its attack.
func (f *fight) checkAttack(attacker, target *Unit) error {
	if attacker.side == target.side {
		return errors.New("the target must be an enemy")
	}
	for _, u := range []*Unit{attacker, target} {
		if !f.inPlay(u) {
			return fmt.Errorf("%s is not on the map", u)
		}
	}
	return nil
}

// inPlay reports whether a unit can attack or be attacked in this turn.
func (f *fight) inPlay(u *Unit) bool {
	return u.onMap() || u.Status == destroyed && u.outIn == f.Turn()
}

func (f *fight) applyAttack(e eventlog.Event) {
	made := eventlog.Read[attackMade](e)
	attacker, target := f.named(e, made.Unit), f.named(e, made.Target)
	f.Add("", "%s attacks %s.", attacker, target)
	f.noteAttack(attacker, target, made.Breaks)
}

// role is what a side is in the scenario.
func (f *fight) role(side int) string {
	if side == f.attacker {
		return scenario.Roles[0]
	}
	return scenario.Roles[1]
}
