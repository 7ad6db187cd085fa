package force

import (
	"errors"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// FormationParam declares a parameter that names a formation or a faction.
func FormationParam(b *book.Book, name, label, unset string) tool.Param {
	param := tool.Param{Type: tool.Record, Of: "formation"}
	if declared := effect.Params(b, "force"); len(declared) > 0 {
		param = declared[0]
	}
	param.Name = name
	param.Label = label
	param.Unset = unset
	param.Required = false
	param.Help = "A Clan, a formation or a faction, by id or by name. The default is drawn by lot."
	param.Brings = sizeBrought
	prefix := strings.TrimSuffix(name, "force")
	for _, choice := range []string{"edit", "fix.", "again.", "use.", "pick.", "keep.", "lead."} {
		param.Owns = append(param.Owns, prefix+choice)
	}
	return param
}

// SkillsParam chooses between rolled and standard skills.
var SkillsParam = tool.Param{
	Name: "skills", Label: "Skills", Type: tool.Choice, Choices: tool.Choices("random", "standard"), Default: "random", Rare: true,
	Help: "Roll each warrior's skills, or give everyone the standard ones.",
}

var bidParam = tool.Param{
	Name: "bid", Label: "Bid away", Type: tool.Choice, Choices: tool.Choices("none", "some", "half"), Default: "none", Rare: true,
	Help: "How much of its force it gave up in the bidding, for the bonus to its experience roll.",
}

// labelled says whose parameter it is, where there are two forces.
func labelled(owner, label string) string {
	if owner == "" {
		return names.Label(label)
	}
	return owner + ": " + label
}

// StepParams declares the parameters that fix a whole force's line, weight and experience.
func StepParams(prefix, owner string, rare bool) []tool.Param {
	experience := stepParam("experience", "experience", "The experience level.", Levels...)
	params := []tool.Param{lineParam(), weightParam(), experience, novaParam()}
	for i := range params {
		param := &params[i]
		param.Name = prefix + param.Name
		param.Label = labelled(owner, param.Label)
		param.Rare = param.Rare || rare
	}
	return params
}

func stepParam(name, label, help string, values ...string) tool.Param {
	return tool.Param{Name: name, Label: label, Help: help, Type: tool.Choice, Choices: tool.Choices(values...), Unset: rollForIt}
}

// lineParam takes "front-line" and "Frontline" as well as "front".
func lineParam() tool.Param {
	param := stepParam("line", "line", "Front-line or second-line.", Front, Second)
	exact := param
	param.Parse = func(b *book.Book, text string) (string, error) {
		if word := wordOf(text, Front, Second); word != "" {
			return word, nil
		}
		return exact.Read(b, text)
	}
	return param
}

// weightParam shows as one choice, but also takes a list with a class for each Star.
func weightParam() tool.Param {
	const help = "The weight class of every group, or a list with one for each."
	param := stepParam("weight", "weight class", help, append(slices.Clone(weights), nova)...)
	list := tool.Param{Type: tool.Choice, Choices: param.Choices, Many: true}
	param.Parse = func(b *book.Book, text string) (string, error) {
		listed, err := list.Read(b, text)
		if err != nil {
			return "", err
		}
		novaAmongOthers := listed != nova && strings.Contains(listed, nova)
		if listed == "none" || novaAmongOthers {
			mistake := errors.New("list weight classes alone, and ask for a Nova with nova=yes")
			return "", tool.Reworded(mistake, errors.New("list weight classes alone, and ask for a Nova in its own field"))
		}
		return listed, nil
	}
	return param
}

// novaParam is a choice and not a flag, since it may also be left to the dice.
func novaParam() tool.Param {
	param := stepParam(nova, "Nova", "Makes every Star a Nova, or none.", "yes", "no")
	flag := tool.Param{Type: tool.Flag}
	param.Parse = flag.Read
	param.Rare = true
	return param
}

// OwnParams declares the parameters with which a player names a force, lists its 'Mechs, or changes one part of it.
func OwnParams(prefix, owner string) []tool.Param {
	count := tool.Param{Type: tool.Number, Max: 9999}
	return []tool.Param{
		{
			Name: prefix + "name", Label: labelled(owner, "name"), Rare: true, Parse: ParseName,
			Help: "A name of your own for the force.",
		},
		{
			Name: prefix + "mechs", Label: labelled(owner, "'Mechs that you own"), Type: tool.Lines, Rare: true,
			Unset: "2x Mad Cat Prime, Adder B 3/4",
			Help: "Fields these in place of rolled 'Mechs. " +
				"Each may have a count before it, and Gunnery/Piloting or its tons (55t) after it.",
		},
		{
			Name: prefix + "edit", Label: "Group being changed", Hidden: true,
			Help: "Opens the menus that change one Star by hand: edit=s1.",
		},
		{
			Name: prefix + "fix.", Label: "Fixed",
			Help: "Sets one step: fix.s1=heavy, fix.s1.mix=4 (the die), fix.s1.m3=Adder B, fix.s1.m3.skills=3/4.",
		},
		{
			Name: prefix + "again.", Label: "Rerolled", Parse: count.Read,
			Help: "Rerolls one thing, and nothing else: again.s2=1, again.s1.m3=2, again.weight=1, again.experience=1.",
		},
		{
			Name: prefix + "use.", Label: "Other table",
			Help: "The places that take a rule's other table: use.s1.wolf=2, or none. The default is the heaviest.",
		},
		{
			Name: prefix + "pick.", Label: "Picked",
			Help: "The 'Mech that a rule lets a Star pick: pick.s1.1=Dire Wolf Prime.",
		},
		{
			Name: prefix + "keep.", Label: "Kept",
			Help: "Keeps the earlier of two results that a rule lets you choose from: keep.s1.m3=first.",
		},
		{
			Name: prefix + "lead.", Label: "Commander",
			Help: "The place that leads a Star, lead.s1=2, or the Star that leads a Binary or Trinary, lead.c1=s1.",
		},
	}
}
