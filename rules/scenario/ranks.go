package scenario

import (
	"strconv"
	"strings"

	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Candidate is one warrior's result in a Trial of Position.
type Candidate struct {
	Kills int `json:"kills"`
	// Winner is attacker for the candidate, or defender for the opponent.
	Winner  string `json:"winner"`
	Victory string `json:"victory"`
	Rank    string `json:"rank"`
}

func scoreTrial(r *tool.Run, kind Kind) error {
	listed := r.List("defeated")
	most := r.Whole(kind.ID, "candidates")
	if len(listed) == 0 || len(listed) > most {
		return tool.Forbid(kind.ID, "a Trial has 1 to %d candidates, not %d", most, len(listed))
	}
	kills := make([]int, len(listed))
	total := 0
	for i, text := range listed {
		kills[i], _ = strconv.Atoi(text)
		total += kills[i]
	}
	if opponents := most * len(opponentSteps); total > opponents {
		return tool.Forbid(kind.ID, "a Trial has at most %d opponents, so %d cannot be defeated", opponents, total)
	}
	verdict := Judge(r, kind, Outcome{Kills: kills})
	r.Result = verdict
	r.Show(func() *view.Node { return trialScore(r, verdict.Candidates, most) })
	return nil
}

// judgeTrial ranks each candidate, and gives what their results have in common. Each wins or loses alone, so two may split it.
func judgeTrial(r *tool.Run, kills []int) Verdict {
	candidates := make([]Candidate, len(kills))
	for i, count := range kills {
		candidates[i] = rank(reading.Need(r, "trial ranks", readRanks), count)
		r.Note("trial-ranks", "Candidate %d defeated %s: %s", i+1, names.Count(count, "opponent"), candidates[i].outcome())
	}
	verdict := Verdict{Winner: candidates[0].Winner, Victory: candidates[0].Victory, Candidates: candidates}
	for _, candidate := range candidates {
		if candidate.Winner != verdict.Winner {
			verdict.Winner = "split"
		}
		if candidate.Victory != verdict.Victory {
			verdict.Victory = ""
		}
	}
	return verdict
}

// rank reads the last row of the chart that these kills reach.
func rank(chart []Candidate, kills int) Candidate {
	candidate := Candidate{Kills: kills, Winner: defender, Victory: "none", Rank: "None"}
	for _, row := range chart {
		if row.Kills <= kills {
			candidate.Victory = row.Victory
			candidate.Rank = row.Rank
		}
	}
	if candidate.Victory != "none" {
		candidate.Winner = attacker
	}
	return candidate
}

func (c Candidate) outcome() string {
	if c.Winner == defender {
		return "no rank, and the defender wins"
	}
	return c.Rank + ", a " + c.Victory + " victory"
}

func (v Verdict) candidateWords() string {
	results := make([]string, len(v.Candidates))
	for i, candidate := range v.Candidates {
		results[i] = "Candidate " + strconv.Itoa(i+1) + ": " + candidate.outcome()
	}
	return strings.Join(results, "; ")
}

// trialScore shows the results so far and what each candidate may do next, so
// that the page can follow a Trial as it is played.
func trialScore(r *tool.Run, candidates []Candidate, most int) *view.Node {
	headline, tracks := view.Headline(), view.Group()
	for i, candidate := range candidates {
		if i > 0 {
			headline.Add("; ")
		}
		outcome := view.Group(candidate.outcome())
		if len(candidates) == 1 { // a headline has one large answer, and no candidate comes before another
			outcome = view.El("strong", outcome)
		}
		headline.Add("Candidate ", i+1, ": ", outcome)
		buttons := view.Controls(killsButton(r, "Record a kill", i, candidate.Kills+1))
		if candidate.Kills > 0 {
			buttons.Add(killsButton(r, "Take one back", i, candidate.Kills-1))
		}
		tracks.Add(view.El("p", view.El("strong", "Candidate ", i+1), " ", candidate.next(r.Flag("melee"))), buttons)
	}
	if len(candidates) < most {
		tracks.Add(view.Controls(view.Button("Add a candidate", tool.Query("defeated", r.Text("defeated")+",0"))))
	}
	return view.Group(headline, tracks, tool.Breakdown(r.Book, r.Steps()))
}

// killsButton sets the kills of the candidate with this index.
func killsButton(r *tool.Run, label string, index, kills int) *view.Node {
	all := r.List("defeated")
	all[index] = strconv.Itoa(kills)
	return view.Button(label, tool.Query("defeated", strings.Join(all, ",")))
}

func (c Candidate) next(melee bool) string {
	switch {
	case melee:
		return "is in a melee: every defender acts from the turn after it began, anyone may be targeted, and nobody may withdraw."
	case c.Kills >= len(opponentSteps):
		return "has beaten all three opponents, and may withdraw in any End Phase. Firing on another starts a melee."
	case c.Kills == 0:
		return "duels the lightest opponent, and may not withdraw before a kill."
	}
	return "duels the next heavier opponent from the turn after the kill, or may withdraw in any End Phase."
}
