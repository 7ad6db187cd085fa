package scenario

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// opponentSteps are the weight classes of a candidate's opponents, from the candidate's own.
var opponentSteps = []int{-1, 0, 1}

// candidateClasses are those with a class on either side of them.
var candidateClasses = force.Classes[1:3]

// TrialParams declares the parameters that Stage reads. unset labels the default number of candidates.
func TrialParams(unset string) []tool.Param {
	return []tool.Param{
		{Name: "candidates", Label: "Candidates", Type: tool.Number, Min: 1, Max: 10, Rare: true, Unset: unset, Help: "In a Trial of Position: how many warriors are tested."},
		{Name: "candidate.", Label: "Candidate's 'Mech", Help: "In a Trial of Position: candidate.1=Timber Wolf Prime picks an OmniMech, and candidate.1=heavy rolls one of that class."},
	}
}

// Duel is one candidate and the opponents, in the order that they are fought.
type Duel struct {
	Candidate *force.Unit   `json:"candidate"`
	Opponents []*force.Unit `json:"opponents"`
}

// Stage fills the two forces of a Trial of Position: so many candidates, unless the players said how many.
func Stage(r *tool.Run, kind Kind, candidates, opponents *force.Muster, count int) (duels []Duel) {
	if r.Has("candidates") {
		count = r.Int("candidates")
	}
	if most := r.Whole(kind.ID, "candidates"); count > most {
		tool.Stop(tool.Forbid(kind.ID, "a Trial has at most %s", names.Count(most, "candidate")))
	}
	for _, m := range []*force.Muster{candidates, opponents} {
		if m.Outsider || m.Typed() {
			tool.Stop(tool.Forbid(kind.ID, "a Trial is fought between Clan warriors, in 'Mechs that its own rules choose"))
		}
		m.Line = force.Front
	}
	noticeUnusedInTrial(r)
	candidates.Experience, opponents.Experience = "regular", "veteran"
	skills := func(unit *force.Unit, who string) *force.Unit {
		unit.Piloting, unit.Gunnery = r.Whole(kind.ID, who+"_piloting"), r.Whole(kind.ID, who+"_gunnery")
		return unit
	}
	for i := range count {
		number := strconv.Itoa(i + 1)
		heading := "Candidate " + number
		duel := Duel{Candidate: skills(candidate(r, candidates, number, heading), "candidate")}
		class := duel.Candidate.Weight
		for place, step := range opponentSteps {
			path := "trial" + number + ".opponent" + strconv.Itoa(place+1)
			opponent := opponents.Duelist(path, heading, force.Classes[slices.Index(force.Classes, class)+step], false)
			duel.Opponents = append(duel.Opponents, skills(opponent, "opponent"))
		}
		duels = append(duels, duel)
		candidates.Stars = append(candidates.Stars, &force.Star{Type: force.Type{Weight: class}, Title: heading, Units: []*force.Unit{duel.Candidate}})
		opponents.Stars = append(opponents.Stars, &force.Star{Type: force.Type{Weight: class}, Title: "Against candidate " + number, Units: duel.Opponents})
	}
	return duels
}

// noticeUnusedInTrial tells the players of any choice about the forces that a Trial's own rules override.
func noticeUnusedInTrial(r *tool.Run) {
	overridden := []string{"size", "line", "weight", "nova", "experience", "skills"}
	var labels []string
	for _, param := range r.Params() {
		choice := strings.TrimPrefix(strings.TrimPrefix(param.Name, "a."), "b.")
		if slices.Contains(overridden, choice) && r.Text(param.Name) != param.Default {
			labels = append(labels, "“"+param.Label+"”")
		}
	}
	if labels != nil {
		r.Notice("A Trial of Position sets its own forces, so it leaves out %s.", strings.Join(labels, ", "))
	}
}

// candidate returns the OmniMech that the player chose, or rolls one until they do.
func candidate(r *tool.Run, m *force.Muster, number, heading string) *force.Unit {
	param, path := "candidate."+number, "trial"+number+".candidate"
	choice := r.Text(param)
	if choice == "" {
		choice = candidateClasses[r.Stream(path+".class").Below(len(candidateClasses))]
	}
	if slices.Contains(candidateClasses, choice) {
		return m.Duelist(path, heading, choice, true)
	}
	if !slices.Contains(force.Classes, choice) {
		if unit, omni := m.Named(param, choice); omni && slices.Contains(candidateClasses, unit.Weight) {
			force.Note(r, heading, trialOfPosition, "Picked: %s", unit.Name)
			return unit
		}
	}
	tool.Stop(tool.Forbid(trialOfPosition, "a candidate pilots a medium or heavy OmniMech, which %s is not", tool.Quote(choice)))
	return nil
}

// CandidateMenus lets each candidate choose an OmniMech.
func CandidateMenus(r *tool.Run, count int) *view.Node {
	choices := append([]view.Choice{{Label: "Roll for it"}}, tool.Choices(candidateClasses...)...)
	choices = append(choices, force.OmniChoices(r, candidateClasses...)...)
	menus := view.Controls().Class("choices")
	for i := range count {
		number := strconv.Itoa(i + 1)
		menus.Add(view.Select("Candidate "+number+" may pick an OmniMech", "candidate."+number, r.Text("candidate."+number), choices))
	}
	return menus
}
