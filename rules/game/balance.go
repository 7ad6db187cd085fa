package game

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/force"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Balancing only presses the reroll buttons that a player has, and leaves its choices in the link as again.….
// So every unit is a legal roll, and a later change to one moves no other.

var balanceParam = tool.Param{
	Name: "balance", Label: "Balance", Type: tool.Choice, Unset: "As rolled",
	Choices: []view.Choice{{Value: "bv", Label: "By Battle Value"}},
	Help:    "Rerolls units until the sides are within 5% of the scenario's ratio in Battle Value, adjusted for skills.",
}

const (
	// tolerance is how far apart two balanced sides may be.
	tolerance = 0.05
	// Sides that roll their own weight and experience are first brought this near by rolling those again.
	roughTolerance = 0.15
	// mostRerolls is how many other rolls are tried for each unit.
	mostRerolls = 24
)

func (g *Game) balancing() bool { return g.r.Has(balanceParam.Name) }

// gap is how far two Battle Values are from the scenario's ratio, as a share of the weaker side's.
func (g *Game) gap(values [2]int) float64 {
	attackerShare, defenderShare := g.kind.Ratio()
	attacker := float64(values[g.attackerIndex] * defenderShare)
	defender := float64(values[1-g.attackerIndex] * attackerShare)
	return math.Abs(attacker-defender) / max(1, min(attacker, defender))
}

// balance rerolls the sides that have changed since they were last balanced, or both if that is not enough.
func (g *Game) balance() {
	last := g.kept.Balanced
	g.kept.Balanced = [2]string{}
	if !g.balancing() || g.r.Has(tool.Rolled.Name) {
		return
	}
	var changed []int
	for i, side := range g.Sides {
		g.kept.Balanced[i] = g.balancedAs(side)
		if g.kept.Balanced[i] != last[i] {
			changed = append(changed, i)
		}
	}
	switch {
	case len(changed) == 0 || g.rebalance(changed):
	case len(changed) == 1 && g.rebalance([]int{0, 1}):
		g.r.Notice("One side's rolls could not balance the game, so both were rerolled.")
	}
}

// balancedAs is a fingerprint of the choices that make a side a new force. Rerolling or locking a unit is not among them.
func (g *Game) balancedAs(side *Side) string {
	choices := []any{g.Type, side.Force.Force, g.Sides[0].muster.Typed(), g.Sides[1].muster.Typed()}
	for _, name := range strings.Fields("size even line weight nova experience skills halve attackers defenders") {
		choices = append(choices, g.r.Text(name))
	}
	for _, name := range []string{"a.mechs", "b.mechs", side.prefix + "weight", side.prefix + "nova", side.prefix + "experience"} {
		choices = append(choices, g.r.Text(name))
	}
	if attackerShare, defenderShare := g.kind.Ratio(); attackerShare != defenderShare || g.kind.Gap() != 0 {
		choices = append(choices, g.r.Text(attackerParam.Name))
	}
	return fingerprint(choices...)
}

// rebalance sets the rerolls of these sides that bring the game nearest to balance, and reports whether that is near enough.
func (g *Game) rebalance(free []int) bool {
	if !g.r.Flag(evenParam.Name) {
		g.search(roughTolerance, func(rolled *Game) []*knob { return wholeForceKnobs(rolled, free) })
	}
	return g.search(tolerance, func(rolled *Game) []*knob { return unitKnobs(rolled, free) })
}

// A knob is something that can be rerolled, with the Battle Value that each reroll so far has given it.
type knob struct {
	side   int
	params []string
	values []int // the first is its value as it stands
}

func wholeForceKnobs(rolled *Game, free []int) (knobs []*knob) {
	for _, i := range free {
		side := rolled.Sides[i]
		params := []string{side.prefix + "again.weight", side.prefix + "again.experience"}
		knobs = append(knobs, &knob{side: i, params: params, values: []int{*side.BV}})
	}
	return knobs
}

func unitKnobs(rolled *Game, free []int) (knobs []*knob) {
	for _, i := range free {
		side := rolled.Sides[i]
		for _, member := range side.offered {
			if member.Mech != nil && !member.Locked {
				knobs = append(knobs, &knob{side: i, params: []string{side.prefix + "again." + member.Key}, values: []int{*member.BV}})
			}
		}
	}
	return knobs
}

// unbid raises both whole forces with some parameters changed. It is nil if the rules refuse that, or a value is unknown.
func (g *Game) unbid(changes []string) (rolled *Game) {
	g.rehearse(changes, func(rehearsal *Game) {
		rehearsal.assignRoles(g.attackerIndex)
		rehearsal.raise()
		for _, side := range rehearsal.Sides {
			if side.BV = side.Value(); side.BV == nil {
				return
			}
		}
		rolled = rehearsal
	})
	return rolled
}

func (g *Game) values() [2]int { return [2]int{*g.Sides[0].BV, *g.Sides[1].BV} }

// search rerolls every knob at once, again and again, until some mix of the results is near enough.
// It keeps the best mix that it finds, and reports whether that is within the tolerance.
func (g *Game) search(within float64, knobsOf func(rolled *Game) []*knob) bool {
	first := g.unbid(nil)
	if first == nil {
		return false
	}
	knobs := knobsOf(first)
	best, bestGap := []string(nil), g.gap(first.values())
	for turn := 1; turn <= mostRerolls && bestGap > within && len(knobs) > 0; turn++ {
		rolled := g.unbid(g.turned(knobs, slices.Repeat([]int{turn}, len(knobs))))
		if rolled == nil {
			break
		}
		for i, same := range knobsOf(rolled) {
			knobs[i].values = append(knobs[i].values, same.values[0])
		}
		turns, expected := g.mix(knobs, first.values(), within)
		if expected > within && turn < mostRerolls {
			continue
		}
		// A rule on the whole force, such as a cap on OmniMechs, can make a mix differ from its parts.
		changes := g.turned(knobs, turns)
		if mixed := g.unbid(changes); mixed != nil && g.gap(mixed.values()) < bestGap {
			best, bestGap = changes, g.gap(mixed.values())
		}
	}
	for pair := range slices.Chunk(best, 2) {
		g.r.Set(pair[0], pair[1])
	}
	return bestGap <= within
}

// turned gives the parameters that reroll each knob so many more times.
func (g *Game) turned(knobs []*knob, turns []int) (changes []string) {
	const mostTurns = 9999 // that a parameter takes
	for i, each := range knobs {
		for _, param := range each.params {
			if turns[i] > 0 {
				changes = append(changes, param, strconv.Itoa((g.r.Int(param)+turns[i])%mostTurns))
			}
		}
	}
	return changes
}

// mix picks a reroll for each knob. It takes the one change that helps most, until the sides are near enough or none helps.
func (g *Game) mix(knobs []*knob, values [2]int, within float64) (turns []int, gap float64) {
	turns, gap = make([]int, len(knobs)), g.gap(values)
	for gap > within {
		bestKnob, bestTurn, bestValues := -1, 0, values
		for i, each := range knobs {
			for turn, value := range each.values {
				tried := values
				tried[each.side] += value - each.values[turns[i]]
				if g.gap(tried) < g.gap(bestValues) {
					bestKnob, bestTurn, bestValues = i, turn, tried
				}
			}
		}
		if bestKnob < 0 {
			break
		}
		turns[bestKnob], values, gap = bestTurn, bestValues, g.gap(bestValues)
	}
	return turns, gap
}

// balanceNote says how near the sides are in Battle Value, and why balancing could not bring them nearer.
func (g *Game) balanceNote() *view.Node {
	elementals := force.ValueNote(g.Sides[0].Force, g.Sides[1].Force)
	known := g.Sides[0].BV != nil && g.Sides[1].BV != nil
	switch {
	case !g.balancing():
		return elementals
	case g.kind.IsTrial():
		return view.Notice("A Trial of Position sets its own forces, so it cannot be balanced.")
	case g.r.Has(tool.Rolled.Name):
		return view.Group(view.Notice("Your own dice stand, so the sides cannot be balanced."), elementals)
	case !known:
		return view.Group(view.Notice("The sides cannot be balanced, since a unit has no Battle Value."), elementals)
	}
	return view.Group(g.gapNote(), elementals)
}

func (g *Game) gapNote() *view.Node {
	values, when := g.values(), "The sides are "
	if g.r.Has(scenario.BidsParam.Name) {
		if whole := g.unbid(nil); whole != nil {
			values, when = whole.values(), "Before the bid, the sides were "
		}
	}
	attackerShare, defenderShare := g.kind.Ratio()
	gap := g.gap(values)
	figures := view.Group(when, strconv.FormatFloat(100*gap, 'f', 1, 64), "% from the scenario's ratio of ",
		attackerShare, " to ", defenderShare, " in Battle Value.")
	if gap <= tolerance {
		return view.El("p", view.El("strong", "Balanced."), " ", figures)
	}
	afresh := g.kept
	afresh.Balanced = [2]string{}
	return view.Group(
		view.Notice("Not balanced. ", figures, " The rolls that were tried cannot bring them within 5%, or a unit has changed since."),
		view.Controls(view.Button("Balance again", afresh.queryFor(g.r))),
	)
}
