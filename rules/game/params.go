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

func setUpParams(b *book.Book) []tool.Param {
	var formations, ownLists, ownSteps []tool.Param
	for i, prefix := range prefixes {
		player := playerLabel(i)
		formations = append(formations, force.FormationParam(b, prefix+"force", player, "Leave it to chance"))
		ownLists = append(ownLists, force.OwnParams(prefix, player)...)
		ownSteps = append(ownSteps, force.StepParams(prefix, player, true)...)
		ownSteps = append(ownSteps, supportParam(prefix, player), giveParam(prefix, player))
	}
	size := force.SizesParam(b, "Smaller side", "The size of the smaller side. The scenario sets the other's from it.")
	folded := slices.Concat(
		scenario.MapParams(b),
		ownLists,
		effect.Params(b, "features"),
		[]tool.Param{attackerParam, attackersParam, defendersParam, halveParam, force.SkillsParam},
		scenario.RollOffParams(),
		force.StepParams("", "Both sides", true),
		scenario.TrialParams("1"),
	)
	for i := range folded {
		folded[i].Rare = true
	}
	return slices.Concat(
		formations,
		[]tool.Param{scenario.TypeParam(b, ""), size, evenParam, balanceParam},
		folded,
		ownSteps,
		[]tool.Param{scenario.BidsParam, effect.OffParam, stageParam, passParam, briefingParam},
		[]tool.Param{tool.Rolled, setUpDiceParam, tool.Seed, keptParam},
	)
}

func params(b *book.Book) []tool.Param {
	all := setUpParams(b)
	for _, param := range battleParams(b) {
		if !slices.ContainsFunc(all, func(earlier tool.Param) bool { return earlier.Name == param.Name }) {
			all = append(all, param)
		}
	}
	return all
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
	attackersParam = tool.Param{
		Name: "attackers", Label: "Attacker's units", Type: tool.Number, Min: 1, Max: scenario.MaxUnits, Unset: "By size",
		Help: "In place of size: the number of units that the attacker has before any bid.",
	}
	defendersParam = tool.Param{
		Name: "defenders", Label: "Defender's units", Type: tool.Number, Min: 1, Max: scenario.MaxUnits, Unset: "By size",
		Help: "In place of size: the number of units that the defender has.",
	}
	stageParam = tool.Param{
		Name: "stage", Label: "Stage", Type: tool.Choice, Choices: tool.Choices(setUpStage, biddingStage), Default: setUpStage,
		Hidden: true, ViewOnly: true, Help: "The part of the game on show before the battle.",
	}
	setUpDiceParam = tool.Param{
		Name: "set-up-dice", Label: "Dice of the set-up", Hidden: true, Parse: tool.Rolled.Parse,
		Help: "Your own dice for the set-up. They move here from rolled when the battle starts.",
	}
	halveParam = tool.Param{
		Name: "halve", Label: "Halve a Clan force that faces outsiders", Type: tool.Flag,
		Help: "Gives a force from outside the Clans the advantage in numbers.",
	}
	briefingParam = tool.Param{
		Name: "briefing", Label: "Briefings", Type: tool.Flag, Hidden: true, ViewOnly: true,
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

func isSetUpParam(b *book.Book, name string) bool {
	return book.Index(b, "set-up parameters of a game", func() map[string]bool {
		names := map[string]bool{}
		for _, param := range setUpParams(b) {
			names[param.Name] = true
		}
		return names
	})[name]
}

// asks keeps out of the form what cannot matter to this game.
func (g *Game) asks(name string) bool {
	prefix, ownStep, _ := strings.Cut(name, ".")
	first, second := g.Sides[0].muster, g.Sides[1].muster
	switch {
	case !first.Asks(name) && !second.Asks(name):
		return false
	case !isSetUpParam(g.r.Book, name):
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
