package game

import (
	"cmp"

	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
)

const bothSides = "Both sides"

// order is how large a force to raise: so many Stars, Binaries or Trinaries, cut down to so many units.
type order struct {
	size         string
	times, units int
}

// raise generates both forces, sharing what an even game shares.
func (g *Game) raise() {
	a, b, even := g.Sides[0].muster, g.Sides[1].muster, g.r.Flag("even")
	if even {
		force.Note(g.r, bothSides, "ruling-even-game", "Same weight and experience")
		a.SettleLine(b.StatedLine())
		b.SettleLine(a.Line)
	} else {
		a.SettleLine("")
		b.SettleLine("")
	}
	orders := [2]order{g.order(0), g.order(1)}
	var shared []force.Type
	first := 0
	if even {
		first, shared = g.sharedWeights(orders[0].size)
	}
	var types [2][]force.Type
	for _, i := range []int{first, 1 - first} {
		if types[i] = g.Sides[i].muster.Weigh(orders[i].size, orders[i].times, shared); even && shared == nil {
			shared = types[i]
		}
	}
	for i, side := range g.Sides {
		side.muster.Raise(types[i], force.StarsIn(g.r, orders[i].size), orders[i].units)
	}
	g.settleExperience(even)
	for _, side := range g.Sides {
		side.muster.Train()
		side.muster.Finish()
	}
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
	return 0, force.SharedWeights(g.Sides[0].muster, g.Sides[1].muster, size)
}

// order sizes one side by the scenario's ratio, the bid, and what the other side has typed.
func (g *Game) order(index int) order {
	r, side, other := g.r, g.Sides[index], g.Sides[1-index]
	own, theirs := g.kind.Ratio()
	if index != g.attacker {
		own, theirs = theirs, own
	}
	o := order{r.Text("size"), own, own * force.UnitsIn(r, r.Text("size"))}
	listed, _ := other.muster.Listed()
	switch {
	case side.Bid != "none":
		o.units = g.batchall.Units
		return o
	case side.muster.Typed():
		o.units = 0
		return o
	case listed > 0 && other.Bid == "none" && !r.Has("size"):
		o.units = min(divideUp(listed*own, theirs), scenario.MaxUnits/2)
		force.Note(r, side.muster.Label+": Force", g.kind.ID, "Against the %d listed, this side has %s", listed, names.Count(o.units, "unit"))
	}
	if r.Flag("halve") && side.muster.Outsider != other.muster.Outsider {
		const rule = "clan-against-inner-sphere"
		odds := max(1, r.Whole(rule, "odds"))
		if !side.muster.Outsider {
			o.units = divideUp(o.units, odds)
			force.Note(r, side.muster.Label+": Force", rule, "The Clan force is cut to %s", names.Count(o.units, "unit"))
		} else if listed > 0 {
			o.units = min(o.units*odds, scenario.MaxUnits/2)
			force.Note(r, side.muster.Label+": Force", rule, "The Clan's list stands, so this side grows to %s", names.Count(o.units, "unit"))
		}
	}
	if listed > 0 {
		o.size = force.SizeFor(r, o.units)
	}
	o.times = divideUp(o.units, force.UnitsIn(r, o.size))
	return o
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// settleExperience gives each side its own level if the player set one. The rest
// follows from the attacker's, wherever the scenario or an even game ties the two.
func (g *Game) settleExperience(even bool) {
	r, attacker, defender := g.r, g.role(0), g.role(1)
	typed := func(side *Side) string { return r.Text(side.prefix + "experience") }
	if !even && g.kind.Gap() == 0 || typed(attacker) != "" && typed(defender) != "" {
		attacker.muster.SettleExperience(g.bonus())
		defender.muster.SettleExperience(0)
		return
	}
	levels := map[*Side]string{}
	for _, side := range g.Sides {
		levels[side] = typed(side)
		if levels[side] == "" && !r.Has("experience") {
			levels[side] = side.muster.OwnExperience()
		}
	}
	own := func(side *Side) string { return levels[side] }
	if own(attacker) != "" && own(defender) != "" {
		attacker.Experience, defender.Experience = own(attacker), own(defender)
		return
	}
	level := cmp.Or(own(attacker), force.Shift(own(defender), -g.kind.Gap()), r.Text("experience"))
	// A bid parts the two levels, so that one side's no longer settles the other's.
	parted := g.bonus() != 0 && g.kind.Gap() == 0 && !r.Has("experience")
	if level != "" && !parted {
		force.Note(r, bothSides, "experience-level", "Experience set, not rolled: %s", level)
		attacker.Experience, defender.Experience = scenario.Spread(r, g.kind, level)
		return
	}
	if g.bonus() != 0 {
		r.Add(tool.Step{Text: "The attacker won the bidding", Value: g.bonus(), Rule: "bidding", Applied: true, Group: bothSides})
	}
	level, plain := force.RollExperience(r, "experience", bothSides, g.bonus())
	if attacker.Experience, defender.Experience = scenario.Spread(r, g.kind, level); parted {
		attacker.Experience, defender.Experience = cmp.Or(own(attacker), level), cmp.Or(own(defender), plain)
		force.Note(r, bothSides, "ruling-even-game", "Without the bonus the same dice give %s, so the attacker is %s and the defender %s",
			plain, attacker.Experience, defender.Experience)
	}
}
