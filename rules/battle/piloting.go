package battle

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// PilotingTool gives the target number of a Piloting Skill Roll.
var PilotingTool = &tool.Tool{
	Name:    "piloting",
	Title:   "Piloting roll",
	Summary: "Adds up the target number of a Piloting Skill Roll, with damage and the formation's rules, and gives its odds.",
	Needs:   []string{pilotingRule, "fact-force"},
	Reads:   reads,
	Params: func(b *book.Book) []tool.Param {
		modifiers := effect.OwnParam
		modifiers.Rare = false
		modifiers.Label = "Other modifiers"
		modifiers.Unset = "+1 ice"
		return slices.Concat(
			[]tool.Param{pilotingParam, checkParam(b)}, footingParams(b), Params(b, nil, "piloting"), []tool.Param{modifiers})
	},
	Run: runPiloting,
}

var pilotingParam = tool.Param{
	Name: "piloting", Label: "Piloting", Type: tool.Number, Max: 8, Default: "5", Help: "The warrior's Piloting skill.",
}

func checkParam(b *book.Book) tool.Param {
	check := tool.Param{
		Name: "check", Label: "Roll for", Type: tool.Choice, Unset: "Anything else",
		Help: "What the roll is for, where a special rule covers only one kind.",
	}
	if subject := effect.SubjectByKey(b, "piloting"); subject != nil {
		// The subject's other words are the standard terms, which have fields of their own.
		isTerm := func(word string) bool { return book.FactByKey(b, word+".modifier") != nil }
		check.Choices = tool.Choices(slices.DeleteFunc(slices.Clone(subject.Words), isTerm)...)
	}
	return check
}

func runPiloting(r *tool.Run) error {
	facts := Facts(r)
	side := effect.New(r.Book, facts)
	roller := pilot{skill: r.Int(pilotingParam.Name), check: r.Text("check"), own: r.Text(effect.OwnParam.Name)}
	roller.standard, roller.falls = footingSteps(r)
	roll := roller.roll(side, facts)
	roll.report(r, side)
	asks := r.Asks
	r.Asks = func(name string) bool {
		switch name {
		case "check":
			return hasChecks(side)
		case "enemy":
			return side.Asked(name)
		}
		return asks(name)
	}
	if roll.refusal != nil {
		return roll.refusal
	}
	r.Result = roll
	r.Show(func() *view.Node { return roll.view(r, "to pass", nil) })
	return nil
}

// pilot is a warrior who makes a Piloting Skill Roll.
type pilot struct {
	skill int
	check string // what the roll is for
	own   string // the players' own modifiers
	// standard holds the modifiers for the 'Mech's damage and for the roll's cause.
	standard []tool.Step
	falls    bool // without a roll
}

func (p pilot) roll(side *effect.Side, facts effect.Facts) Roll {
	lines := side.Effects("piloting", "", p.check)
	if isInfantry(facts["unit.type"]) && p.check == "" {
		return refused(pilotingRule, refuse("unit.type", "infantry and battle armor make no Piloting Skill Rolls"))
	}
	if p.falls {
		return impossible(pilotingRule, "It falls", "With its gyro destroyed the 'Mech falls without a roll, and cannot stand")
	}
	roll := sum(append([]tool.Step{modifier(pilotingRule, p.skill, "Piloting")}, p.standard...), lines, p.own)
	roll.cautions = conditionCautions(facts)
	return roll
}

// hasChecks reports whether any of a side's rules is for one kind of Piloting roll only.
func hasChecks(side *effect.Side) bool {
	return slices.ContainsFunc(side.Effects("piloting", effect.Any), func(l *effect.Line) bool { return l.Effect.On != "" })
}
