package force

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const rollForIt = "Roll for it"

// Needs lists the records without which no force can be raised.
var Needs = []string{"force-size", "star-type", "experience-level"}

// Reads lists the kinds of record that raising a force reads.
var Reads = []book.Kind{"rule", "table", "formation", "fact", "subject", "ruling", "force-organisation", "unit", "equipment"}

// Tool generates a force.
var Tool = &tool.Tool{
	Name:    "force",
	Title:   "Generate a force",
	Summary: "Rolls a force for any Clan, regiment or other formation, with its 'Mechs, skills and commanders.",
	Verb:    "Roll a force",
	More:    "your own 'Mechs, skills",
	Needs:   Needs,
	Reads:   Reads,
	Formats: []string{"mul", "csv"},
	Params: func(b *book.Book) []tool.Param {
		return slices.Concat(
			[]tool.Param{FormationParam(b, "force", "Formation", "Any Clan"), SizesParam(b, "Size", "The size of the force.")},
			StepParams("", "", false),
			[]tool.Param{SkillsParam, bidParam},
			OwnParams("", ""),
			[]tool.Param{effect.OffParam, tool.Rolled, tool.Seed},
		)
	},
	Run: run,
}

func run(r *tool.Run) error {
	m := Begin(r, "", "", func() *book.Formation { return DrawClan(r, "force", "") })
	bonus := 0
	if bid := r.Text(bidParam.Name); bid != "none" {
		tool.Insist(!m.Outsider, "bidding", "only a Clan force bids")
		bonus = r.Whole("bidding", bid)
	}
	size := m.ownSize()
	r.Asks = m.Asks
	OfferWeights(r, "weight", m)
	m.SettleLine("")
	types := m.Weigh(size, 1, nil)
	m.Raise(types, m.GroupsIn(size), 0)
	m.SettleExperience(bonus)
	m.Train()
	m.Finish()
	r.Result = m.Force
	r.Export("mul", func() string { return MUL(m.Force) })
	r.Export("csv", func() string { return CSV(m.Force) })
	r.Show(func() *view.Node {
		return view.Group(
			Headline(m.Link(), m.Summary()),
			m.Tint(m.Roster()),
			ValueNote(m.Force),
			view.Controls(
				PrintAll(r, m.Printable("")),
				view.Download("MegaMek (MUL)", "mul", "force.mul"),
				view.Download("CSV", "csv", "force.csv"),
			),
			MegaMekNote(m.Force),
			Workings(r),
		)
	})
	return nil
}

// Workings folds away every roll and rule behind an answer. A forum post leaves them to the link.
func Workings(r *tool.Run) *view.Node {
	return view.Fold("Every roll and rule", tool.Breakdown(r.Book, r.Steps())).Class("workings")
}
