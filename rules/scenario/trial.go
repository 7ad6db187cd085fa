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
		{
			Name: "candidates", Label: "Candidates in a Trial", Type: tool.Number, Min: 1, Max: 10, Rare: true, Unset: unset,
			Help: "In a Trial of Position: how many warriors are tested.",
		},
		{
			Name: "candidate.", Label: "Candidate's 'Mech",
			Help: "In a Trial of Position: candidate.1=Timber Wolf Prime picks an OmniMech, " +
				"and candidate.1=heavy rolls one of that class.",
		},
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
	most := r.Whole(kind.ID, "candidates")
	tool.Insist(count <= most, kind.ID, "a Trial has at most %s", names.Count(most, "candidate"))
	for _, m := range []*force.Muster{candidates, opponents} {
		tool.Insist(!m.Outsider && !m.Typed(), kind.ID, "a Trial is fought between Clan warriors, in 'Mechs that its own rules choose")
		m.Line = force.Front
	}
	noticeUnusedInTrial(r)
	candidates.Experience = "regular"
	opponents.Experience = "veteran"
	for i := range count {
		number := strconv.Itoa(i + 1)
		duel := stageDuel(r, candidates, opponents, number)
		duels = append(duels, duel)
		class := force.Type{Weight: duel.Candidate.Weight}
		alone := &force.Star{Type: class, Title: "Candidate " + number, Units: []*force.Unit{duel.Candidate}}
		against := &force.Star{Type: class, Title: "Against candidate " + number, Units: duel.Opponents}
		candidates.Stars = append(candidates.Stars, alone)
		opponents.Stars = append(opponents.Stars, against)
	}
	candidates.Appraise()
	opponents.Appraise()
	return duels
}

// stageDuel settles the 'Mech of the candidate with this number, and rolls the opponents.
func stageDuel(r *tool.Run, candidates, opponents *force.Muster, number string) Duel {
	heading := "Candidate " + number
	duel := Duel{Candidate: candidateMech(r, candidates, number, heading)}
	duel.Candidate.Piloting = r.Whole(trialOfPosition, "candidate_piloting")
	duel.Candidate.Gunnery = r.Whole(trialOfPosition, "candidate_gunnery")
	ownClass := slices.Index(force.Classes, duel.Candidate.Weight)
	for i, step := range opponentSteps {
		path := "trial" + number + ".opponent" + strconv.Itoa(i+1)
		opponent := opponents.Duelist(path, heading, force.Classes[ownClass+step], false)
		opponent.Piloting = r.Whole(trialOfPosition, "opponent_piloting")
		opponent.Gunnery = r.Whole(trialOfPosition, "opponent_gunnery")
		duel.Opponents = append(duel.Opponents, opponent)
	}
	return duel
}

// candidateMech returns the OmniMech that the player chose, or else rolls one.
func candidateMech(r *tool.Run, m *force.Muster, number, heading string) *force.Unit {
	const refusal = "a candidate pilots a medium or heavy OmniMech, which %s is not"
	param := "candidate." + number
	path := "trial" + number + ".candidate"
	choice := r.Text(param)
	if choice == "" {
		choice = candidateClasses[r.Stream(path+".class").Below(len(candidateClasses))]
	}
	if slices.Contains(force.Classes, choice) {
		tool.Insist(slices.Contains(candidateClasses, choice), trialOfPosition, refusal, tool.Quote(choice))
		return m.Duelist(path, heading, choice, true)
	}
	unit, omni := m.Named(param, choice)
	tool.Insist(omni && slices.Contains(candidateClasses, unit.Weight), trialOfPosition, refusal, tool.Quote(choice))
	force.Note(r, heading, trialOfPosition, "Picked: %s", unit.Name)
	return unit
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
