package game

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/force"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func params(b *book.Book) []tool.Param {
	var formations, ownLists, ownSteps []tool.Param
	for i, prefix := range prefixes {
		player := playerLabel(i)
		formations = append(formations, force.FormationParam(b, prefix+"force", player, "Leave it to chance"))
		ownLists = append(ownLists, force.OwnParams(prefix, player)...)
		ownSteps = append(ownSteps, force.StepParams(prefix, player, true)...)
		ownSteps = append(ownSteps, supportParam(prefix, player))
	}
	size := force.SizesParam(b, "Smaller side", "The size of the smaller side. The scenario sets the other's from it.")
	folded := slices.Concat(
		scenario.MapParams(b),
		ownLists,
		effect.Params(b, "features"),
		[]tool.Param{attackerParam, halveParam, force.SkillsParam},
		force.StepParams("", "Both sides", true),
		scenario.TrialParams("1"),
	)
	for i := range folded {
		folded[i].Rare = true
	}
	return slices.Concat(
		formations,
		[]tool.Param{scenario.TypeParam(b, ""), size, evenParam},
		folded,
		ownSteps,
		[]tool.Param{scenario.BidsParam, effect.OffParam, briefingParam, tool.Rolled, tool.Seed},
	)
}

var (
	evenParam = tool.Param{
		Name: "even", Label: "Same weight and experience", Type: tool.Flag, Default: "yes",
		Help: "Rolls line, weight class and experience once for both sides, without a formation's modifier to weight class.",
	}
	attackerParam = tool.Param{
		Name: "attacker", Label: "Attacker", Type: tool.Choice, Unset: "Roll for it",
		Choices: []view.Choice{{Value: "1", Label: playerLabel(0)}, {Value: "2", Label: playerLabel(1)}},
		Help:    "The player who attacks, if nobody has bid.",
	}
	halveParam = tool.Param{
		Name: "halve", Label: "Halve a Clan force that faces outsiders", Type: tool.Flag,
		Help: "Gives a force from outside the Clans the advantage in numbers.",
	}
	briefingParam = tool.Param{
		Name: "briefing", Label: "Briefings", Type: tool.Flag, Hidden: true,
		Help: "Shows a page to print for each player.",
	}
)

func supportParam(prefix, player string) tool.Param {
	return tool.Param{
		Name: prefix + "support", Label: player + ": also fields", Type: tool.Choice, Many: true, Rare: true,
		Choices: tool.Choices("vehicle", "infantry", "aerospace"),
		Help:    "Other kinds of unit that the player brings. They are not rolled, but some special rules need them.",
	}
}

// asks keeps out of the form what cannot matter to this game.
func (g *Game) asks(name string) bool {
	prefix, ownStep, _ := strings.Cut(name, ".")
	first, second := g.Sides[0].muster, g.Sides[1].muster
	switch {
	case !first.Asks(name) && !second.Asks(name):
		return false
	case name == "candidates":
		return g.kind.IsTrial()
	case name == halveParam.Name:
		return first.Outsider != second.Outsider
	case slices.Contains([]string{"line", "weight", "experience", "nova"}, ownStep):
		own := g.Sides[slices.Index(prefixes[:], prefix+".")].muster
		return !g.r.Flag(evenParam.Name) && own.Asks(ownStep)
	}
	return true
}
