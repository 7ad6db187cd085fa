package game

import (
	"slices"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// opening is the query that opens a unit's sheet on its damage. The target may be nil.
func (f *fight) opening(u, target *Unit) string {
	pairs := []string{panelParam.Name, attackPanel, unitParam.Name, u.ID, targetParam.Name, ""}
	if target != nil {
		pairs[len(pairs)-1] = target.ID
	}
	return tool.Query(slices.Concat(pairs, livesheet.OnDamage, livesheet.Forget(f.g.r))...)
}

// pair returns the unit on show, and its target or nil. Without a choice, they are the first in play and its opponent.
func (f *fight) pair() (u, target *Unit) {
	r := f.g.r
	u = f.unit(r.Text(unitParam.Name))
	if u == nil {
		u = f.units[0][max(0, slices.IndexFunc(f.units[0], (*Unit).onMap))]
	}
	if pending := u.pendingTarget(); pending != nil {
		return u, pending
	}
	target = f.unit(r.Text(targetParam.Name))
	if target == nil || f.checkAttack(u, target) != nil {
		return u, u.opponent()
	}
	return u, target
}

// attackPanel is one unit's record sheet, with its target.
func (f *fight) attackPanel() *view.Node {
	u, target := f.pair()
	head := view.Group(f.pressingScore(), f.pairMenus(u, target), f.honorPart(u, target), f.duePrompts(u))
	notes := view.Group(startingDamage(u), f.paperButton(u, target), f.unitFold(u))
	if point := f.pointOf(u); point != nil {
		return view.Group(head, f.pointView(u, target, point), notes, f.bar())
	}
	sheet := f.sheetOf(u)
	if sheet == nil {
		lack := view.El("p", "This site has no record sheet for the ", u.Name, ". Keep it on paper, and mark here how it stands.")
		return view.Group(head, view.Headline(u.String()), lack, notes, f.bar())
	}
	live, bar := f.live(u, target, sheet), f.latest()
	if f.g.Stage == resultStage {
		bar.Add(resultButton())
	}
	return view.Group(head, live.View(bar, f.screen.Rerolls(u.side, live.Side, u.String()), notes))
}

func startingDamage(u *Unit) *view.Node {
	if u.member.Mech == nil || u.member.Mech.Criticals == 0 {
		return nil
	}
	hits := names.Count(u.member.Mech.Criticals, "critical hit")
	return view.El("p.caption", "By its formation's rules it starts with ", hits, ". Mark them on its sheet.")
}

// paperButton records an attack for players who roll it at the table.
func (f *fight) paperButton(u, target *Unit) *view.Node {
	if target == nil || f.checkAttack(u, target) != nil {
		return nil
	}
	return view.Controls(eventlog.Button("Record an attack made on paper", attackAction.Name, "unit", u.ID, "target", target.ID))
}

// pairMenus choose the unit on show and its target.
func (f *fight) pairMenus(u, target *Unit) *view.Node {
	var everyone []view.Choice
	enemies := []view.Choice{{Label: "Pick a target"}}
	chosen := ""
	for _, other := range f.everyone() {
		choice := view.Choice{Value: other.ID, Label: strings.ToUpper(other.ID) + " " + other.Name, Group: f.g.Sides[other.side].Player}
		if other.Status != fighting {
			choice.Label += ": " + f.words(other, other.Status)
		}
		everyone = append(everyone, choice)
		if f.checkAttack(u, other) == nil || other == target {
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

// breachWarning is shown while the unit on show has a target that it cannot attack without breaking zellbrigen.
func (f *fight) breachWarning() *view.Node {
	u, target := f.pair()
	if target == nil || f.breach(u, target) == "" {
		return nil
	}
	warning := view.El("strong", "This attack breaks ", view.Link(duelRule, "zellbrigen"), ".")
	return view.Notice(warning, " ", f.breach(u, target)).Set("role", "alert")
}

// honorPart offers the duel that two units could fight, and the target's own sheet.
func (f *fight) honorPart(u, target *Unit) *view.Node {
	if target == nil {
		return nil
	}
	row := view.Controls().Class("game-target")
	switch {
	case u.opponent() == target:
		row.Add(view.El("span", "They are in a ", view.Link(duelRule, "duel"), "."))
	case f.hasDuels() && f.whyNoDuel(u, target) == "":
		row.Add(eventlog.Button("Declare a duel", duelAction.Name, "unit", u.ID, "with", target.ID))
	}
	row.Add(view.Button("Target's sheet", f.opening(target, u)))
	return view.Group(f.blowWarning(u, target), row)
}

// blowWarning says what honor makes of a physical attack, while those are on show.
func (f *fight) blowWarning(u, target *Unit) *view.Node {
	if !livesheet.ShowsBlows(f.g.r) || u.isPoint() || target.isPoint() {
		return nil
	}
	rule := view.Link("physical-attacks", "Honor")
	switch level := f.CodeOf(u.side).Physical; {
	case level == "strict" || f.kind.IsTrial():
		return view.Notice(rule, " forbids this warrior any physical attack.")
	case level == "liberal":
		return view.Notice(rule, " allows a physical attack only once an enemy has made one in this turn.")
	}
	return nil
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
