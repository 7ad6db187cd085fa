package force

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const rollForIt = "Roll for it"

// Needs lists the records without which no force can be raised.
var Needs = []string{"force-size", "star-type", "experience-level"}

// Reads lists the kinds of record that raising a force reads.
var Reads = []book.Kind{"rule", "table", "formation", "fact", "subject", "ruling", "unit"}

// Tool generates a force.
var Tool = &tool.Tool{
	Name:    "force",
	Title:   "Generate a force",
	Summary: "Rolls a Star, Binary or Trinary for any Clan or formation, with its 'Mechs, skills and commanders.",
	Verb:    "Roll a force",
	More:    "your own 'Mechs, Novas, skills",
	Needs:   Needs,
	Reads:   Reads,
	Formats: []string{"mul", "csv"},
	Params: func(b *book.Book) []tool.Param {
		return slices.Concat(
			[]tool.Param{FormationParam(b, "force", "Formation", "Any Clan"), SizeParam("Size", "The size of the force.")},
			StepParams("", "", false),
			[]tool.Param{SkillsParam, {Name: "bid", Label: "Bid away", Type: tool.Choice, Choices: tool.Choices("none", "some", "half"), Default: "none",
				Rare: true, Help: "How much of its force it gave up in the bidding, for the bonus to its experience roll."}},
			OwnParams("", ""),
			[]tool.Param{effect.OffParam, tool.Rolled, tool.Seed},
		)
	},
	Run: run,
}

func run(r *tool.Run) error {
	m := Begin(r, "", "", func() *book.Formation { return DrawClan(r, "force", "") })
	size, bonus := r.Text("size"), 0
	if bid := r.Text("bid"); bid != "none" {
		tool.Insist(!m.Outsider, "bidding", "only a Clan force bids")
		bonus = r.Whole("bidding", bid)
	}
	m.SettleLine("")
	m.Raise(m.Weigh(size, 1, nil), StarsIn(r, size), 0)
	m.SettleExperience(bonus)
	m.Train()
	m.Finish()
	r.Result = m.Force
	r.Export("mul", func() string { return MUL(m.Force) })
	r.Export("csv", func() string { return CSV(m.Force) })
	r.Show(func() *view.Node {
		return view.Group(Headline(m.Link(), m.Summary()), m.Tint(m.Roster()),
			view.Controls(view.Download("MegaMek (MUL)", "mul", "force.mul"), view.Download("CSV", "csv", "force.csv")),
			Workings(r))
	})
	return nil
}

// Workings folds away every roll and rule behind an answer. A forum post leaves them to the link.
func Workings(r *tool.Run) *view.Node {
	return view.Fold("Every roll and rule", tool.Breakdown(r.Book, r.Steps())).Class("workings")
}

// FormationParam declares a parameter that names a formation or a faction.
func FormationParam(b *book.Book, name, label, unset string) tool.Param {
	param := tool.Param{Type: tool.Record, Of: "formation"}
	if declared := effect.Params(b, "force"); len(declared) > 0 {
		param = declared[0]
	}
	param.Name, param.Label, param.Unset, param.Required = name, label, unset, false
	for _, choice := range []string{"edit", "fix.", "again.", "use.", "pick.", "keep.", "lead."} {
		param.Owns = append(param.Owns, strings.TrimSuffix(name, "force")+choice)
	}
	param.Help = "A Clan, a formation or a faction, by id or by name. The default is drawn by lot."
	return param
}

// SizeParam declares the size parameter.
func SizeParam(label, help string) tool.Param {
	return tool.Param{Name: "size", Label: label, Type: tool.Choice, Choices: tool.Choices(sizes...), Default: sizes[0], Help: help}
}

// SkillsParam chooses between rolled and standard skills.
var SkillsParam = tool.Param{
	Name: "skills", Label: "Skills", Type: tool.Choice, Choices: tool.Choices("random", "standard"), Default: "random", Rare: true,
	Help: "Roll each warrior's skills, or give everyone the standard ones.",
}

func labelled(owner, label string) string {
	if owner == "" {
		return names.Label(label)
	}
	return owner + ": " + label
}

// StepParams declares the parameters that fix a whole force's line, weight and experience.
func StepParams(prefix, owner string, rare bool) []tool.Param {
	step := func(name, label, help string, values ...string) tool.Param {
		return tool.Param{Name: prefix + name, Label: labelled(owner, label), Help: help, Type: tool.Choice, Choices: tool.Choices(values...), Unset: rollForIt, Rare: rare}
	}
	weight := step("weight", "weight class", "The weight class of every Star, or a list with one for each.", append(slices.Clone(weights), nova)...)
	each := tool.Param{Type: tool.Choice, Choices: weight.Choices, Many: true}
	weight.Parse = func(b *book.Book, text string) (string, error) {
		listed, err := each.Read(b, text)
		if err == nil && (listed == "none" || listed != nova && strings.Contains(listed, nova)) {
			err = tool.Invalid("", "list weight classes alone, and ask for a Nova with nova=yes")
		}
		return listed, err
	}
	isNova := step(nova, "Nova", "Makes every Star a Nova, or none.", "yes", "no")
	isNova.Rare, isNova.Parse = true, (&tool.Param{Type: tool.Flag}).Read
	line := step("line", "line", "Front-line or second-line.", Front, Second)
	either := line
	line.Parse = func(b *book.Book, text string) (string, error) {
		if word := wordOf(text, Front, Second); word != "" {
			return word, nil
		}
		return either.Read(b, text)
	}
	return []tool.Param{line, weight, step("experience", "experience", "The experience level.", Levels...), isNova}
}

// OwnParams declares the parameters with which a player names a force, lists its 'Mechs, or changes one part of it.
func OwnParams(prefix, owner string) []tool.Param {
	count := tool.Param{Type: tool.Number, Max: 9999}
	return []tool.Param{
		{Name: prefix + "name", Label: labelled(owner, "name"), Rare: true, Parse: ParseName, Help: "A name of your own for the force."},
		{Name: prefix + "mechs", Label: labelled(owner, "'Mechs that you own"), Type: tool.Lines, Rare: true, Unset: "2x Mad Cat Prime, Adder B 3/4",
			Help: "Fields these in place of rolled 'Mechs. Each may have a count before it, and Gunnery/Piloting or its tons (55t) after it."},
		{Name: prefix + "edit", Label: "Star being changed", Hidden: true, Help: "Opens the menus that change one Star by hand: edit=s1."},
		{Name: prefix + "fix.", Label: "Fixed", Help: "Sets one step: fix.s1=heavy, fix.s1.mix=4 (the die), fix.s1.m3=Adder B, fix.s1.m3.skills=3/4."},
		{Name: prefix + "again.", Label: "Rerolled", Parse: count.Read, Help: "Rerolls one Star or 'Mech, and nothing else: again.s2=1, again.s1.m3=2."},
		{Name: prefix + "use.", Label: "Other table", Help: "The places that take a rule's other table: use.s1.wolf=2, or none. The default is the heaviest."},
		{Name: prefix + "pick.", Label: "Picked", Help: "The 'Mech that a rule lets a Star pick: pick.s1.1=Dire Wolf Prime."},
		{Name: prefix + "keep.", Label: "Kept", Help: "Keeps the earlier of two results that a rule lets you choose from: keep.s1.m3=first."},
		{Name: prefix + "lead.", Label: "Commander", Help: "The place that leads a Star, lead.s1=2, or the Star that leads a Binary or Trinary, lead.c1=s1."},
	}
}
