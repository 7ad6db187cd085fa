package game

import (
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// opening is the query that opens a unit.
func (f *fight) opening(u *Unit) string {
	return tool.Query(panelParam.Name, attackPanel, unitParam.Name, u.ID, targetParam.Name, "")
}

// pair returns the unit on show, and its target or nil. Without a choice, they are the first in play and its opponent.
func (f *fight) pair() (u, target *Unit) {
	r := f.g.r
	u = f.unit(r.Text(unitParam.Name))
	if u == nil {
		u = f.units[0][max(0, slices.IndexFunc(f.units[0], (*Unit).onMap))]
	}
	target = f.unit(r.Text(targetParam.Name))
	if target == nil || f.checkAttack(u, target) != nil {
		return u, u.opponent()
	}
	return u, target
}

func (f *fight) attackPanel() *view.Node {
	u, target := f.pair()
	return view.Group(f.pressingScore(), f.pairMenus(u, target), f.honorPart(u, target), f.unitFold(u), f.bar())
}

// pairMenus choose the unit on show and its target.
func (f *fight) pairMenus(u, target *Unit) *view.Node {
	var everyone []view.Choice
	enemies := []view.Choice{{Label: "Choose a target"}}
	chosen := ""
	for _, other := range slices.Concat(f.units[0], f.units[1]) {
		choice := view.Choice{Value: other.ID, Label: other.String(), Group: f.g.Sides[other.side].Player}
		if other.Status != fighting {
			choice.Label += ": " + f.words(other, other.Status)
		}
		everyone = append(everyone, choice)
		if f.checkAttack(u, other) == nil {
			enemies = append(enemies, choice)
		}
		if other == target {
			chosen = other.ID
		}
	}
	return view.Controls(
		view.Select("Attacker", unitParam.Name, u.ID, everyone),
		view.Select("Target", targetParam.Name, chosen, enemies),
	).Class("game-pair")
}

// honorPart warns before an attack that breaks zellbrigen, and offers the duel that the two could fight.
func (f *fight) honorPart(u, target *Unit) *view.Node {
	if target == nil {
		return nil
	}
	record := eventlog.Button("Record an attack on paper", attackAction.Name, "unit", u.ID, "target", target.ID)
	if why := f.breach(u, target); why != "" {
		warning := view.Notice(view.El("strong", "This attack breaks ", view.Link(duelRule, "zellbrigen"), "."), " ", why)
		return view.Group(warning.Set("role", "alert"), view.Controls(record))
	}
	switch {
	case u.opponent() == target:
		return view.El("p.small", "These two are in a ", view.Link(duelRule, "duel"), ".")
	case f.whyNoDuel(u, target) == "":
		duel := eventlog.Button("Declare a duel", duelAction.Name, "unit", u.ID, "with", target.ID)
		return view.Controls(duel, record)
	}
	return view.Controls(record)
}

// unitFold has what is seldom done to a unit.
func (f *fight) unitFold(u *Unit) *view.Node {
	fold := eventlog.Panel("Mark it, or send it off the map", f.markMenu(u, f.CodeOf(u.side).Retreat))
	if u.duel != nil && !f.kind.IsTrial() {
		fold.Add(view.Controls(eventlog.Button("Call off its duel", duelAction.Name, "unit", u.ID)))
	}
	if u.Status == fighting && f.whyNotMark(u, away) == "" {
		fold.Add(f.screen.OrdersForm(u.side, u.String(), u.weight()))
	}
	return view.Controls(fold)
}

// weight is the unit's weight class, or "" if it has none that is known.
func (u *Unit) weight() string {
	if u.member.Mech == nil {
		return ""
	}
	return u.member.Mech.Weight
}
