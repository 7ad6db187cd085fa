package scenario

import (
	"cmp"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/internal/organisation"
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
	Reads:   []book.Kind{"rule", "table", "formation", "fact", "ruling", "force-organisation"},
	Params:  params,
	Run:     run,
}

func params(b *book.Book) []tool.Param {
	units := tool.Param{
		Name: "units", Label: "Units on both sides", Type: tool.Number, Min: 1, Max: MaxUnits, Unset: "Usual",
		Help: "Both sides' units added up. The default makes the smaller side one Star, or one group of the formation.",
	}
	experience := tool.Param{
		Name: "experience", Label: "Attacker's experience", Type: tool.Choice, Choices: tool.Choices(force.Levels...), Rare: true,
		Help: "The attacker's experience level, from which the scenario sets the defender's.",
	}
	clan := force.FormationParam(b, "force", "Formation", "Any Clan")
	clan.Rare = true
	bid := tool.Param{
		Name: "bid", Label: "Bid away", Type: tool.Choice, Choices: tool.Choices("none", "some", "half"), Default: "none", Hidden: true,
		Help: "How much the attacker gave up in the bidding. Any bid rules out a Trial of Position.",
	}
	return slices.Concat(
		[]tool.Param{TypeParam(b, ""), units},
		MapParams(b),
		[]tool.Param{experience, clan},
		TrialParams("By units"),
		[]tool.Param{bid, tool.Rolled, tool.Seed},
	)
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
	whyNot := noTrial
	if whyNot == "" && !force.MayHoldTrial(r.Book, r.Text("force")) {
		whyNot = "only a Clan holds a Trial"
	}
	kind := Choose(r, whyNot)
	result := &Result{Type: kind.Slug()}
	var trial *trialForces
	switch {
	case kind.IsTrial() && noTrial != "":
		return tool.Forbid(bidding, "%s", noTrial)
	case kind.IsTrial():
		trial = result.stage(r, kind)
	default:
		result.divide(r, kind)
	}
	units := cmp.Or(r.Int("units"), result.Attacker.Units+result.Defender.Units)
	battlefield := ChooseMap(r, kind, units)
	result.Terrain = battlefield.Terrain
	result.Mapsheets = battlefield.Names()
	result.Layout = battlefield.Layout
	result.Setup = SetUp(r, kind, result.Defender.Units, EdgeRight{})
	r.Result = result
	r.Show(func() *view.Node {
		return view.Group(
			force.Headline(view.Link(kind.OwnID(), kind.Name), battlefield.Title()),
			view.Facts("Attacker", result.Attacker.describe(0), "Defender", result.Defender.describe(kind.Gap())),
			battlefield.View(kind),
			battlefield.Picker(r),
			result.Setup.View(),
			trial.view(r),
			result.onward(r, kind),
			force.Workings(r),
		)
	})
	return nil
}

// describe gives a side's size, and its experience or else how many levels it stands above the other.
func (s Side) describe(gap int) string {
	units := names.Count(s.Units, "unit")
	switch {
	case s.Experience != "":
		return units + ", " + names.Label(s.Experience)
	case gap != 0:
		return units + ", experience " + view.Signed(gap)
	}
	return units
}

// divide shares the units out in the scenario's ratio. The attacker has any that are left over.
func (s *Result) divide(r *tool.Run, kind Kind) {
	attackerShare, defenderShare := kind.Ratio()
	shares := attackerShare + defenderShare
	units := r.Int("units")
	if units == 0 {
		units = shares * unitsInGroup(r)
	}
	s.Defender.Units = units * defenderShare / shares
	s.Attacker.Units = units - s.Defender.Units
	force.Note(r, scenarioGroup, kind.ID,
		"Attackers to defenders, %d to %d: %d against %d", attackerShare, defenderShare, s.Attacker.Units, s.Defender.Units)
	if s.Defender.Units == 0 || attackerShare != defenderShare && units%shares != 0 {
		r.Notice("%s calls for %d to %d, which %s cannot give exactly. A multiple of %d can.",
			kind.Name, attackerShare, defenderShare, names.Count(units, "unit"), shares)
	}
	if r.Has("experience") {
		s.Attacker.Experience, s.Defender.Experience = Spread(r, kind, r.Text("experience"))
	}
}

// unitsInGroup is the size of the formation's smallest group, or of a Star for a link that the first release could answer.
func unitsInGroup(r *tool.Run) int {
	own := organisation.Clans(r.Book)
	if id := r.Text("force"); !organisation.OnceInStars(r.Book, id) {
		own = organisation.Of(r.Book, id)
	}
	organisation.Read(r.Book, own)
	return own.UnitsIn(r.Book, own.Group())
}

// Spread returns both sides' experience, given the attacker's, with the gap that the scenario sets between them.
func Spread(r *tool.Run, kind Kind, level string) (attackerLevel, defenderLevel string) {
	defenderLevel = force.Shift(level, kind.Gap())
	attackerLevel = force.Shift(defenderLevel, -kind.Gap())
	if attackerLevel != level {
		force.Note(r, scenarioGroup, "ruling-elite-attacker",
			"No level lies beyond %s, so the attacker becomes %s", level, attackerLevel)
	}
	if kind.Gap() != 0 {
		r.Add(tool.Step{
			Text:  "The defender's experience level: " + defenderLevel + " against " + attackerLevel,
			Value: kind.Gap(), Rule: kind.ID, Applied: true, Group: scenarioGroup,
		})
	}
	return attackerLevel, defenderLevel
}

// stage rolls a Trial of Position within one Clan, for as many candidates as the units allow.
func (s *Result) stage(r *tool.Run, kind Kind) *trialForces {
	candidates := force.Begin(r, "", "", func() *book.Formation { return force.DrawClan(r, "force", "") })
	opponents := candidates.Twin()
	count := r.Whole(kind.ID, "candidates")
	if r.Has("units") {
		unitsPerDuel := 1 + len(opponentSteps)
		count = min(count, max(1, r.Int("units")/unitsPerDuel))
	}
	s.Duels = Stage(r, kind, candidates, opponents, count)
	s.Attacker = Side{Units: candidates.Size(), Experience: candidates.Experience}
	s.Defender = Side{Units: opponents.Size(), Experience: opponents.Experience}
	return &trialForces{candidates: candidates, opponents: opponents}
}

// trialForces are the two sides of a Trial of Position. They are nil for any other scenario.
type trialForces struct{ candidates, opponents *force.Muster }

func (t *trialForces) view(r *tool.Run) *view.Node {
	if t == nil {
		return nil
	}
	return view.Group(
		view.El("h2", "The Trial: ", t.candidates.Link()),
		CandidateMenus(r, len(t.candidates.Stars)),
		t.candidates.Roster(),
		t.opponents.Roster(),
	)
}

// onward opens this same scenario as a game. A Trial has its forces already, and needs only its scoring.
func (s *Result) onward(r *tool.Run, kind Kind) *view.Node {
	switch {
	case kind.ID == "" || s.Defender.Units == 0:
		return nil
	case kind.IsTrial():
		return view.Controls(ScoreLink(kind, s.Attacker.Units, s.Defender.Units))
	}
	pairs := slices.Concat(given(r, "own", "experience", "seed"), []string{
		"type", kind.ID, "terrain", s.Terrain,
		"attackers", strconv.Itoa(s.Attacker.Units), "defenders", strconv.Itoa(s.Defender.Units),
		laysFirst, s.Setup.LaysFirst, picksEdge, s.Setup.PicksEdge,
	})
	if id := r.Text("force"); id != "" {
		own := organisation.Of(r.Book, id)
		pairs = append(pairs, "a.force", id, "size", own.SizeFor(r.Book, min(s.Attacker.Units, s.Defender.Units)).ID())
	}
	for i, name := range s.Mapsheets {
		pairs = append(pairs, "sheet."+strconv.Itoa(i+1), name)
	}
	return view.Controls(view.Href(tool.Address("game", tool.Query(pairs...)), "Add the forces").Class("button primary"))
}
