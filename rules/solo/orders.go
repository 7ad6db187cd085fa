package solo

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

const (
	stanceRule  = "solo-stance"
	targetRule  = "solo-target"
	tacticsGrid = "solo-tactics"

	aggressive = "aggressive"
	passive    = "passive"
)

// giveOrders records: the enemy, its heat, its stance roll, its target, the range,
// how many were as near, and its order by number or, the first time, in words.
var giveOrders = action{
	Name: "orders", Label: "Roll its orders", Code: 'O',
	Fields: []tool.Param{
		{Name: "enemy", Required: true, Hidden: true}, {Name: "heat", Label: "Its heat", Type: tool.Number, Max: 99},
		{Name: "range.", Type: tool.Number, Max: maxDistance, Hidden: true},
	},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		g.blipsMoved()
		r, mech := in.Run, g.chosen(in, "enemy", enemy)
		tool.Insist(mech.acts == 0, stanceRule, "%s has its orders for this turn", mech)
		heat, path := mech.Heat, fmt.Sprintf("turn/%d/enemy/%s/", g.Turn, mech.ID)
		if in.Has("heat") {
			heat = in.Int("heat")
		}
		nearest, distance := g.nearest(in, mech)
		if !tool.Need[*book.Table](r, tacticsGrid).Rolls() {
			r.OneRoll()
		}
		roll := r.Roll(path+"stance", diceOf(r, stanceRule)).Total
		target := nearest[r.Stream(path+"target").Below(len(nearest))]
		values, order := []any{mech.ID, heat, roll, target.logID(), distance, len(nearest)}, orderFor(r, g.stance(roll), heat, path+"order")
		if known := slices.Index(g.orders, order); known >= 0 {
			return append(values, known), nil
		}
		return append(values, len(g.orders), order), nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		mech, target, order := g.pieceOf(e, 0, enemy), g.pieceOf(e, 3, ownUnit), e.Between(6, 0, len(g.orders))
		if order == len(g.orders) {
			g.orders = append(g.orders, e.Text(7))
		}
		mech.acts, mech.Heat, mech.Stance, mech.Order = 1, e.Int(1), g.stance(e.Int(2)), g.orders[order]
		mech.Target, g.Phase = target.String()+", at "+hexes(e.Int(4)), firing
		g.History.Add(stanceRule, "%s rolls %d against level %d, and is %s", mech.String(), e.Int(2), g.Aggression, mech.Stance)
		if tied := e.Int(5); tied > 1 {
			g.History.Add(targetRule, "It targets %s, rolled among the %d nearest", mech.Target, tied)
		} else {
			g.History.Add(targetRule, "It targets %s", mech.Target)
		}
		g.History.Add(tacticsGrid, "At heat %d, by the house matrix: %s", mech.Heat, mech.Order)
	},
}

func (g *Game) stance(roll int) string {
	if roll >= g.Aggression {
		return aggressive
	}
	return passive
}

// nearest returns the player's units closest to an enemy, by the ranges given or else by the map.
func (g *Game) nearest(in eventlog.Input, mech *Piece) (units []*Piece, least int) {
	ranges := map[*Piece]int{}
	for _, field := range in.Given("range.") {
		unit := g.find(strings.TrimPrefix(field, "range."), ownUnit)
		tool.Insist(unit != nil, targetRule, "do.%s names none of your units", field)
		ranges[unit] = in.Int(field)
	}
	for _, unit := range g.all(ownUnit) {
		distance, known := ranges[unit]
		if !known && g.Mapped {
			distance, known = mech.Hex.distance(unit.Hex), true
		}
		switch {
		case known && (units == nil || distance < least):
			units, least = []*Piece{unit}, distance
		case known && distance == least:
			units = append(units, unit)
		}
	}
	tool.Insist(len(g.all(ownUnit)) > 0, targetRule, "you have no unit left to target")
	tool.Insist(units != nil, targetRule, "give the range to your nearest unit")
	return units, least
}

// orderFor reads the tactics matrix by stance and heat. If a club's has dice, it is rolled on instead.
func orderFor(r *tool.Run, stance string, heat int, path string) string {
	matrix := tool.Need[*book.Table](r, tacticsGrid)
	if matrix.Rolls() {
		return table.Roll(r, matrix, table.Throw{Path: path, Column: stance}).Text
	}
	rows := reading.Need(r, "solo tactics", readTactics)
	order := rows[0].orders[stance]
	for _, row := range rows {
		if row.heat <= heat {
			order = row.orders[stance]
		}
	}
	return order
}
