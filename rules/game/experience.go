package game

import (
	"cmp"

	"loremaster/rules/force"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
)

// settleExperience gives each side its own level if the player or its formation sets one. The rest
// follows from the attacker's, wherever the scenario or an even game ties the two.
func (g *Game) settleExperience(even bool) {
	attacker, defender := g.attacker(), g.defender()
	tied := even || g.kind.Gap() != 0
	if !tied || g.typedLevel(attacker) != "" && g.typedLevel(defender) != "" {
		attacker.muster.SettleExperience(g.bonus())
		defender.muster.SettleExperience(0)
		return
	}
	var own [2]string
	for i, side := range g.Sides {
		if g.typedLevel(side) == "" && !g.r.Has("experience") {
			own[i] = side.muster.OwnExperience()
		}
	}
	// A side is matched to the other as that was first rolled, so that changing one formation leaves the other alone.
	first := g.keepLevels(own)
	for i, side := range g.Sides {
		side.Experience = cmp.Or(g.typedLevel(side), first[i])
	}
	g.matchExperience()
	for i, side := range g.Sides {
		if own[i] != first[i] {
			side.Experience = cmp.Or(own[i], side.Experience)
			g.diverged = true
		}
	}
}

// matchExperience gives a level to any side that has none yet.
func (g *Game) matchExperience() {
	attacker, defender := g.attacker(), g.defender()
	switch {
	case attacker.Experience != "" && defender.Experience != "":
		// Both are settled.
	case g.bonus() != 0 && g.kind.Gap() == 0 && !g.r.Has("experience"):
		g.partExperience()
	default:
		g.tieExperience()
	}
}

// typedLevel is the level that the players gave for this side alone, or "".
func (g *Game) typedLevel(side *Side) string { return g.r.Text(side.prefix + "experience") }

// tieExperience sets both levels from one: whichever is known, or else a roll.
func (g *Game) tieExperience() {
	attacker, defender := g.attacker(), g.defender()
	level := cmp.Or(attacker.Experience, force.Shift(defender.Experience, -g.kind.Gap()), g.r.Text("experience"))
	if level != "" {
		force.Note(g.r, bothSides, "experience-level", "Experience set, not rolled: %s", level)
	} else {
		level, _ = g.rollExperience()
	}
	attacker.Experience, defender.Experience = scenario.Spread(g.r, g.kind, level)
}

// partExperience rolls once for an even game after a bid. Only the attacker has the bonus, so the levels may part.
func (g *Game) partExperience() {
	attacker, defender := g.attacker(), g.defender()
	withBonus, plain := g.rollExperience()
	attacker.Experience = cmp.Or(attacker.Experience, withBonus)
	defender.Experience = cmp.Or(defender.Experience, plain)
	force.Note(g.r, bothSides, evenRuling, "Without the bonus the same dice give %s, so the attacker is %s and the defender %s",
		plain, attacker.Experience, defender.Experience)
}

func (g *Game) rollExperience() (withBonus, plain string) {
	if g.bonus() != 0 {
		g.r.Add(tool.Step{Text: "The attacker won the bidding", Value: g.bonus(), Rule: "bidding", Applied: true, Group: bothSides})
	}
	return force.RollExperience(g.r, "experience", bothSides, g.bonus())
}
