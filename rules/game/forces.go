package game

import (
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/scenario"
)

const (
	bothSides      = "Both sides" // the heading of the steps that the two forces share
	evenRuling     = "ruling-even-game"
	mostUnitsASide = scenario.MaxUnits / 2
)

// order is how large a force to raise: so many of one of its sizes, cut down to so many units.
type order struct {
	size  string
	times int
	units int // 0 for all that the player listed
}

// raise generates both forces, sharing what an even game shares, and then takes away what the attacker has bid away.
func (g *Game) raise() {
	orders, types := g.plan()
	attacker := g.attacker()
	raisedWhole := attacker.hasBid() && g.raisesWhole(types[g.attackerIndex])
	if attacker.hasBid() && !raisedWhole {
		orders[g.attackerIndex].units = g.Bidding.Units
	}
	for i, side := range g.Sides {
		side.muster.Raise(types[i], side.muster.GroupsIn(orders[i].size), orders[i].units)
	}
	g.settleExperience(g.r.Flag("even"))
	for _, side := range g.Sides {
		side.muster.Train()
		side.muster.Finish()
		side.offered, side.spared = side.muster.Members(), side.muster.Spared()
	}
	if raisedWhole {
		attacker.givenUp = attacker.toGiveUp(g.r.List(attacker.giveParam()), len(attacker.offered)-g.Bidding.Units)
		attacker.muster.GiveUp(attacker.givenUp)
	}
}

// plan settles each side's size and the types of its Stars, before any bid cuts them down.
func (g *Game) plan() ([2]order, [2][]force.Type) {
	even := g.r.Flag("even")
	if !even {
		g.kept.forgetMatch()
	}
	g.settleLines(even)
	orders := [2]order{g.order(0), g.order(1)}
	return orders, g.weigh(orders, even)
}

func (g *Game) settleLines(even bool) {
	first, second := g.Sides[0].muster, g.Sides[1].muster
	if !even {
		first.SettleLine("")
		second.SettleLine("")
		return
	}
	force.Note(g.r, bothSides, evenRuling, "Same weight and experience")
	first.SettleLine(second.StatedLine())
	g.keepLine(0)
	second.SettleLine(first.Line)
	g.keepLine(1)
}

// weigh returns the types of each side's Stars.
func (g *Game) weigh(orders [2]order, even bool) [2][]force.Type {
	var shared []force.Type
	first := 0
	if even {
		first, shared = g.sharedWeights(orders[0].size)
	}
	var types [2][]force.Type
	for _, i := range []int{first, 1 - first} {
		types[i] = g.Sides[i].muster.Weigh(orders[i].size, orders[i].times, shared)
		if even && shared == nil {
			shared = types[i]
		}
	}
	return types
}

// sharedWeights returns the types that both sides take, or else the side that
// has fixed its own and so goes first.
func (g *Game) sharedWeights(size string) (first int, shared []force.Type) {
	for i, side := range g.Sides {
		if count, class := side.muster.Listed(); count > 0 {
			return i, []force.Type{{Weight: class}}
		}
	}
	for i, side := range g.Sides {
		if weight := side.muster.Given("weight"); weight != "" && weight != "nova" {
			return i, nil
		}
	}
	return 0, g.keepWeights(size, force.SharedWeights(g.Sides[0].muster, g.Sides[1].muster, size))
}

// order sizes one side by the scenario's ratio, and by what the other side has typed.
func (g *Game) order(index int) order {
	r := g.r
	side, other := g.Sides[index], g.Sides[1-index]
	ownShare, theirShare := g.kind.Ratio()
	if index != g.attackerIndex {
		ownShare, theirShare = theirShare, ownShare
	}
	size := r.Text("size")
	units := ownShare * g.smallerSide()
	listed, _ := other.muster.Listed()
	switch {
	case side.muster.Typed():
		return order{size: size, times: ownShare}
	case r.Has(side.Role + "s"):
		units = r.Int(side.Role + "s")
		return side.orderOf(side.muster.SizeFor(units), units)
	case listed > 0 && !g.sizeAsked:
		units = min(divideUp(listed*ownShare, theirShare), mostUnitsASide)
		g.noteSize(side, g.kind.ID, "Against the %d listed, this side has %s", listed, names.Count(units, "unit"))
	}
	if r.Flag("halve") && side.muster.Outsider != other.muster.Outsider {
		units = g.evenTheOdds(side, other, units)
	}
	if listed > 0 || !side.muster.HasSize(size) {
		size = side.muster.SizeFor(units)
	}
	return side.orderOf(size, units)
}

// orderOf asks for as many of a size as will hold these units.
func (s *Side) orderOf(size string, units int) order {
	return order{size: size, times: divideUp(units, s.muster.UnitsIn(size)), units: units}
}

// smallerSide is the number of units in the game's size, as the first side that has that size counts them.
func (g *Game) smallerSide() int {
	size := g.r.Text("size")
	for _, side := range g.Sides {
		if side.muster.HasSize(size) {
			return side.muster.UnitsIn(size)
		}
	}
	return force.UnitsIn(g.r, size)
}

// evenTheOdds returns a side's units once the outsiders outnumber the Clan. The Clan is cut, unless its 'Mechs are listed.
func (g *Game) evenTheOdds(side, other *Side, units int) int {
	const rule = "clan-against-inner-sphere"
	odds := max(1, g.r.Whole(rule, "odds"))
	switch {
	case !side.muster.Outsider:
		units = divideUp(units, odds)
		g.noteSize(side, rule, "The Clan force is cut to %s", names.Count(units, "unit"))
	case other.muster.Typed():
		units = min(units*odds, mostUnitsASide)
		g.noteSize(side, rule, "The Clan's list stands, so this side grows to %s", names.Count(units, "unit"))
	}
	return units
}

func (g *Game) noteSize(side *Side, rule, format string, args ...any) {
	force.Note(g.r, side.muster.Label+": Force", rule, format, args...)
}

func divideUp(a, b int) int { return (a + b - 1) / b }
