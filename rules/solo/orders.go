package solo

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/livesheet"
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

var giveOrders = action{
	Name: "orders", Label: "Roll its orders", Code: 'O',
	Fields: []tool.Param{
		{Name: "enemy", Required: true, Hidden: true},
		{Name: "heat", Label: "Its heat", Type: tool.Number, Max: 99},
		{Name: "range.", Type: tool.Number, Max: maxDistance, Hidden: true},
	},
	Decide: (*Game).decideOrders,
	Apply:  (*Game).applyOrders,
}

// ordersGiven is the event of an enemy's orders for the turn.
type ordersGiven struct {
	Enemy      string
	Heat       int
	StanceRoll int
	Target     string
	Range      int
	AsNear     int    // how many units were at that range
	Order      int    // an index in Game.orders, or the next one for a new order
	NewOrder   string // its words, the first time that it is given
	// Volley is the weapons that carry the order out, as a link spells them. Armed is set if a sheet could say.
	Armed  bool
	Volley string
}

func (g *Game) decideOrders(in eventlog.Input) ([]any, error) {
	r := in.Run
	g.insistBlipsMoved()
	mech := g.chosen(in, "enemy", enemy)
	tool.Insist(mech.acts == 0, stanceRule, "%s has its orders for this turn", mech)
	nearest, distance := g.nearest(in, mech)
	event := ordersGiven{Enemy: mech.ID, Heat: mech.Heat, Range: distance, AsNear: len(nearest)}
	if in.Has("heat") {
		tool.Insist(mech.sheet == nil || in.Int("heat") == mech.Heat, "", "its record sheet gives heat %d; correct it there", mech.Heat)
		event.Heat = in.Int("heat")
	}
	if !tool.Need[*book.Table](r, tacticsGrid).Rolls() {
		r.OneRoll()
	}
	path := fmt.Sprintf("turn/%d/enemy/%s/", g.Turn, mech.ID)
	event.StanceRoll = r.Roll(path+"stance", diceOf(r, stanceRule)).Total
	event.Target = nearest[r.Stream(path+"target").Below(len(nearest))].logID()
	order := orderFor(r, g.stance(event.StanceRoll), event.Heat, path+"order")
	event.Volley, event.Armed = g.volleyFor(mech, order, event.Heat, distance)
	event.Order = slices.Index(g.orders, order)
	if event.Order < 0 {
		event.Order = len(g.orders)
		event.NewOrder = order
	}
	return eventlog.Values(event), nil
}

func (g *Game) applyOrders(e eventlog.Event) {
	event := eventlog.Read[ordersGiven](e)
	mech := g.inPlay(e, event.Enemy, enemy)
	target := g.inPlay(e, event.Target, ownUnit)
	if e.Within(event.Order, 0, len(g.orders)) == len(g.orders) {
		g.orders = append(g.orders, event.NewOrder)
	}
	g.Phase = firing
	mech.acts = 1
	mech.Heat = event.Heat
	mech.Stance = g.stance(event.StanceRoll)
	mech.Order = g.orders[event.Order]
	mech.Target = target.String() + ", at " + hexes(event.Range)
	g.History.Add(stanceRule, "%s rolls %d against level %d, and is %s", mech.String(), event.StanceRoll, g.Aggression, mech.Stance)
	if event.AsNear > 1 {
		g.History.Add(targetRule, "It targets %s, rolled among the %d nearest", mech.Target, event.AsNear)
	} else {
		g.History.Add(targetRule, "It targets %s", mech.Target)
	}
	g.History.Add(tacticsGrid, "At heat %d, by the house matrix: %s", mech.Heat, mech.Order)
	mech.Weapons, mech.volley, mech.distance = "", event.Volley, event.Range
	if !event.Armed {
		return
	}
	if sheet := g.sheetOf(mech); sheet != nil {
		mech.Weapons = cmp.Or(strings.Join(livesheet.WeaponsOf(sheet, event.Volley), ", "), "nothing")
		g.History.Add(tacticsGrid, "By its record sheet, it fires %s", mech.Weapons)
	}
}

func (g *Game) stance(roll int) string {
	if roll >= g.Aggression {
		return aggressive
	}
	return passive
}

// nearest returns the player's units closest to an enemy, and their range.
func (g *Game) nearest(in eventlog.Input, mech *Piece) (units []*Piece, least int) {
	ranges := g.ranges(in, mech)
	tool.Insist(len(g.all(ownUnit)) > 0, targetRule, "you have no unit left to target")
	tool.Insist(len(ranges) > 0, targetRule, "give the range to your nearest unit")
	least = slices.Min(slices.Collect(maps.Values(ranges)))
	for _, unit := range g.all(ownUnit) {
		if distance, known := ranges[unit]; known && distance == least {
			units = append(units, unit)
		}
	}
	return units, least
}

// ranges returns the range from an enemy to each unit for which it is known: as given, or else by the map.
func (g *Game) ranges(in eventlog.Input, mech *Piece) map[*Piece]int {
	ranges := map[*Piece]int{}
	if g.Mapped {
		for _, unit := range g.all(ownUnit) {
			ranges[unit] = mech.Hex.distance(unit.Hex)
		}
	}
	for _, field := range in.Given("range.") {
		unit := g.find(strings.TrimPrefix(field, "range."), ownUnit)
		tool.Insist(unit != nil, targetRule, "do.%s names none of your units", field)
		ranges[unit] = in.Int(field)
	}
	return ranges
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
