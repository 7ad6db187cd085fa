package battle

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// This file is what a game needs to run a battle of named units. It follows the units itself, and says how they Stand.

// NewState starts a battle between named units. The facts are those of its set-up.
func NewState(b *book.Book, kind scenario.Kind, names [2]string, facts effect.Facts) *State {
	s := begin(b, kind, names, facts)
	s.named = true
	return s
}

// Actions lists what can be done in any battle that has started, other than to its units.
func Actions() eventlog.Tracker[State] {
	return slices.Concat(turnActions, warriorActions, secretActions)
}

// OptionParams declares what a battle reads of a run, besides the facts that a game works out.
func OptionParams(b *book.Book) []tool.Param {
	worked := strings.Fields("force units role scenario terrain features bid stars binaries types status off")
	params := slices.DeleteFunc(trackerFacts(b), func(p tool.Param) bool {
		return p.Name == "enemy" || slices.Contains(worked, strings.TrimPrefix(p.Name, "enemy.")) || aboutOneRoll(b, p.Name)
	})
	return slices.Concat(params, optionParams(b, ownInitiative), []tool.Param{secretsParam})
}

// Turn is the number of the turn being played.
func (s *State) Turn() int { return len(s.turns) }

// Code is how honor binds a side now.
type Code struct {
	// Duels is set while it must keep zellbrigen.
	Duels bool
	// Physical and Retreat are strict, liberal or none.
	Physical, Retreat string
}

// CodeOf says how honor binds a side now.
func (s *State) CodeOf(side int) Code {
	c := honorCodeOf(s.book, s.sides()[side])
	code := Code{Duels: c.levels["duel"] != unbound && !c.melee && c.duels != waived}
	code.Physical, code.Retreat = c.levels["physical"], c.levels["retreat"]
	if c.liftedByMelee("physical") {
		code.Physical = unbound
	}
	if c.liftedByMelee("retreat") {
		code.Retreat = unbound
	}
	return code
}

// Breach records that a side has broken zellbrigen.
func (s *State) Breach(side int) { s.endDuels(side, brokenBySelf) }

// Breached reports whether either side has ended its duels.
func (s *State) Breached() bool { return s.armies[0].duels != "" || s.armies[1].duels != "" }

// UnderOrders reports whether a unit is off the map with orders that are still sealed.
func (s *State) UnderOrders(unit string) bool {
	return slices.ContainsFunc(s.sealed, func(x seal) bool { return x.kind == orders && x.unit == unit && !x.revealed })
}

// Score is how the battle stands under its victory rule.
func (v *Screen) Score() Score { return v.score }

// Summary is the battle's part of a result.
func (v *Screen) Summary() Battle { return v.result }

// OrdersForm files the orders that send one unit off the map. It is nil if its formation has no such rule.
func (v *Screen) OrdersForm(side int, unit, weight string) *view.Node {
	if len(flanking(v.both[side].With("unit.weight", weight))) == 0 {
		return nil
	}
	return actions.Form(v.book, "orders", []any{"side", side + 1, "unit", unit, "weight", weight})
}

// Rerolls offers the rerolls that one warrior may spend on an attack or a Piloting roll.
func (v *Screen) Rerolls(side int, of *effect.Side, warrior string) *view.Node {
	all := view.Group()
	for _, line := range rerollPools(of) {
		text, settled := v.pool(side, line)
		if line.Effect.Per == "warrior" {
			settled = append(settled, "warrior", warrior)
		}
		all.Add(prompt(line.Rule.ID, text, eventlog.Button(spendAction.Label, spendAction.Name, settled...)))
	}
	return all
}
