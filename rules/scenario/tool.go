package scenario

import (
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// MaxUnits is the most units that a scenario may have in all.
const MaxUnits = 300

// Tool sets up a scenario.
var Tool = &tool.Tool{
	Name:    "scenario",
	Title:   "Set up a scenario",
	Summary: "Rolls a scenario and its mapsheets, and gives each side's size, a legal layout and the order of set-up.",
	Verb:    "Roll a scenario",
	Needs:   []string{"scenario-type", "mapsheet-count", "force-size"},
	Reads:   []book.Kind{"rule", "table", "formation", "fact", "ruling"},
	Params: func(b *book.Book) []tool.Param {
		clan := force.FormationParam(b, "force", "Clan of the Trial", "Any Clan")
		clan.Rare = true
		return slices.Concat([]tool.Param{
			TypeParam(b, ""),
			{Name: "units", Label: "Units on both sides", Type: tool.Number, Min: 1, Max: MaxUnits, Unset: "Usual",
				Help: "Both sides' units added up. The default makes the smaller side one Star."},
		}, MapParams(b), []tool.Param{
			{Name: "experience", Label: "Attacker's experience", Type: tool.Choice, Choices: tool.Choices(force.Levels...), Rare: true,
				Help: "The attacker's experience level, from which the scenario sets the defender's."},
			clan,
		}, TrialParams("By units"), []tool.Param{
			{Name: "bid", Label: "Bid away", Type: tool.Choice, Choices: tool.Choices("none", "some", "half"), Default: "none", Hidden: true,
				Help: "How much the attacker gave up in the bidding. Any bid rules out a Trial of Position."},
			tool.Rolled, tool.Seed,
		})
	},
	Run: run,
}

// Result is the scenario tool's result.
type Result struct {
	Type      string   `json:"type"`
	Terrain   string   `json:"terrain"`
	Mapsheets []string `json:"mapsheets"`
	Layout    Layout   `json:"layout"`
	Attacker  Side     `json:"attacker"`
	Defender  Side     `json:"defender"`
	Setup     *Setup   `json:"setup"`
	Duels     []Duel   `json:"duels,omitempty"`
}

// Side is what a scenario gives one role.
type Side struct {
	Units      int    `json:"units"`
	Experience string `json:"experience,omitempty"`
}

// NoBidInTrial is why a Trial of Position is rolled again once there has been bidding.
const NoBidInTrial = "there is no bidding in a Trial of Position"

func run(r *tool.Run) error {
	noTrial := ""
	if r.Text("bid") != "none" {
		noTrial = NoBidInTrial
	}
	kind := Choose(r, noTrial)
	result := &Result{Type: kind.Slug()}
	var trial *view.Node
	var sides []*force.Muster
	switch {
	case kind.IsTrial() && noTrial != "":
		return tool.Forbid(bidding, "%s", noTrial)
	case kind.IsTrial():
		sides = result.stage(r, kind)
	default:
		result.divide(r, kind)
	}
	units := result.Attacker.Units + result.Defender.Units
	if r.Has("units") {
		units = r.Int("units")
	}
	battlefield := ChooseMap(r, kind, units)
	result.Terrain, result.Mapsheets, result.Layout = battlefield.Terrain, battlefield.Names(), battlefield.Layout
	result.Setup = SetUp(r, kind, result.Defender.Units, EdgeRight{})
	r.Result = result
	r.Show(func() *view.Node {
		if sides != nil {
			trial = view.Group(view.El("h2", "The Trial: ", sides[0].Link()), CandidateMenus(r, len(result.Duels)), sides[0].Roster(), sides[1].Roster())
		}
		return view.Group(force.Headline(view.Link(kind.OwnID(), kind.Name), battlefield.Title()),
			view.Facts("Attacker", result.Attacker.describe(0), "Defender", result.Defender.describe(kind.Gap())),
			battlefield.View(kind), battlefield.Picker(r), result.Setup.View(), trial, result.onward(r, kind), force.Workings(r))
	})
	return nil
}

func (s Side) describe(gap int) string {
	text := names.Count(s.Units, "unit")
	if s.Experience != "" {
		return text + ", " + names.Label(s.Experience)
	} else if gap != 0 {
		return text + ", experience " + view.Signed(gap)
	}
	return text
}

// divide shares the units out in the scenario's ratio. The attacker has any that are left over.
func (s *Result) divide(r *tool.Run, kind Kind) {
	attacker, defender := kind.Ratio()
	units := r.Int("units")
	if units == 0 {
		units = (attacker + defender) * force.UnitsIn(r, "star")
	}
	s.Defender.Units = units * defender / (attacker + defender)
	s.Attacker.Units = units - s.Defender.Units
	force.Note(r, "Scenario", kind.ID, "Attackers to defenders, %d to %d: %d against %d", attacker, defender, s.Attacker.Units, s.Defender.Units)
	if s.Defender.Units == 0 || attacker != defender && units%(attacker+defender) != 0 {
		r.Notice("%s calls for %d to %d, which %s cannot give exactly. A multiple of %d can.",
			kind.Name, attacker, defender, names.Count(units, "unit"), attacker+defender)
	}
	if r.Has("experience") {
		s.Attacker.Experience, s.Defender.Experience = Spread(r, kind, r.Text("experience"))
	}
}

// Spread returns both sides' experience, given the attacker's, with the gap that the scenario sets between them.
func Spread(r *tool.Run, kind Kind, level string) (attacker, defender string) {
	defender = force.Shift(level, kind.Gap())
	attacker = force.Shift(defender, -kind.Gap())
	if attacker != level {
		force.Note(r, "Scenario", "ruling-elite-attacker", "No level lies beyond %s, so the attacker becomes %s", level, attacker)
	}
	if kind.Gap() != 0 {
		r.Add(tool.Step{Text: "The defender's experience level: " + defender + " against " + attacker, Value: kind.Gap(), Rule: kind.ID, Applied: true, Group: "Scenario"})
	}
	return attacker, defender
}

func (s *Result) stage(r *tool.Run, kind Kind) []*force.Muster {
	clan := force.Begin(r, "", "", func() *book.Formation { return force.DrawClan(r, "force", "") })
	sides := []*force.Muster{clan, clan.Twin()}
	count := r.Whole(kind.ID, "candidates")
	if r.Has("units") {
		count = min(count, max(1, r.Int("units")/(1+len(opponentSteps))))
	}
	s.Duels = Stage(r, kind, sides[0], sides[1], count)
	s.Attacker, s.Defender = Side{sides[0].Size(), sides[0].Experience}, Side{sides[1].Size(), sides[1].Experience}
	return sides
}

// onward offers the forces for this scenario, on these mapsheets, and its scoring.
func (s *Result) onward(r *tool.Run, kind Kind) *view.Node {
	if kind.ID == "" {
		return nil
	}
	links := view.Controls(ScoreLink(kind, max(1, s.Attacker.Units), max(1, s.Defender.Units)))
	if !kind.IsTrial() {
		pairs := []string{"type", kind.ID, "size", force.SizeFor(r, min(s.Attacker.Units, s.Defender.Units)), "terrain", s.Terrain, "own", r.Text("own")}
		for i, name := range s.Mapsheets {
			pairs = append(pairs, "sheet."+strconv.Itoa(i+1), name)
		}
		links.Add(view.Href(tool.Address("game", tool.Query(pairs...)), "Add the forces").Class("button primary"))
	}
	return links
}
