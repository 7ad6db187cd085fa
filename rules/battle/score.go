package battle

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/eventlog"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The things that the tracker may have to ask about a loss.
const (
	crippledTopic  = "crippled"  // was it a 'Mech that had been crippled?
	targetTopic    = "target"    // did it carry the target of an Extraction out?
	candidateTopic = "candidate" // which candidate in a Trial earns the kill?
)

// An answer is the number of a choice, from 1.
const (
	saidYes = 1
	saidNo  = 2
)

var yesOrNo = []string{"Yes", "No"}

// matter is one thing that can be asked about one loss.
type matter struct{ about, loss string }

// inquiry is something that the score depends on, and that only the players know.
type inquiry struct {
	matter
	text    string
	choices []string
}

// attackingSide is the side that attacks. If the set-up does not say, it is the first, and known is false.
func (s *State) attackingSide() (side int, known bool) {
	role := s.setUp["role"]
	if bid := s.setUp["bid"]; role == "" && bid != "" && bid != "none" {
		return 0, true
	}
	if bid := s.setUp["enemy.bid"]; role == "defender" || role == "" && bid != "" && bid != "none" {
		return 1, true
	}
	return 0, role != ""
}

// reckoning is a battle's losses as the victory rule counts them.
type reckoning struct {
	*State
	attacker int
	tallies  [2]scenario.Tally
	outcome  scenario.Outcome
	// asked is the first thing that must be asked before the count can be trusted, or nil.
	asked *inquiry
	// stranded is set for a side whose only units left are off the map.
	stranded [2]bool
}

func (s *State) reckon() *reckoning {
	k := &reckoning{State: s}
	k.attacker, _ = s.attackingSide()
	for side := range k.tallies {
		k.tallies[side].Start, _ = s.startingUnits(side)
	}
	if s.scenario.IsTrial() {
		k.outcome.Kills = make([]int, max(1, min(k.tallies[k.attacker].Start, int(s.scenario.Numbers["candidates"]))))
	}
	for _, loss := range s.toll.Losses {
		k.count(loss)
		k.credit(loss)
	}
	for side := range k.tallies {
		tally := &k.tallies[side]
		if away := s.away(side); tally.OnMap() > 0 && tally.OnMap() <= away {
			k.stranded[side] = true
			tally.Left += tally.OnMap()
		}
		tally.Crippled = min(tally.Crippled, max(0, tally.OnMap()))
	}
	k.outcome.Attackers, k.outcome.Defenders = k.tallies[k.attacker], k.tallies[1-k.attacker]
	return k
}

// away counts a side's units that are off the map and mean to return.
func (s *State) away(side int) int {
	if s.named {
		return s.toll.Away[side]
	}
	count := 0
	for _, each := range s.sealed {
		if each.kind == orders && each.side == side && !each.revealed {
			count++
		}
	}
	return count
}

// count moves one unit from the count that it was in to that of its fate.
func (k *reckoning) count(loss Loss) {
	tally := &k.tallies[loss.Side]
	if fateNamed(loss.Fate).change < 0 && tally.Crippled > 0 && k.tookACripple(loss) {
		tally.Crippled--
	}
	switch loss.Fate {
	case arrived:
		tally.Start++
	case Crippled:
		tally.Crippled++
	case ForcedOff:
		tally.Forced++
	case LeftForHome:
		tally.Left++
	default:
		tally.Destroyed++
	}
}

// tookACripple reports whether a loss was of a 'Mech that is counted as crippled. It asks, if that matters and is not known.
func (k *reckoning) tookACripple(loss Loss) bool {
	tally := k.tallies[loss.Side]
	matters := loss.Side == k.attacker && (k.scenario.Gauntlet() || k.scenario.IsExtraction())
	switch {
	case loss.WasCrippled || tally.Crippled >= tally.OnMap():
		return true
	case k.named || loss.Fate == OtherDestroyed || !matters:
		return false
	}
	text := fmt.Sprintf("Was the unit that %s lost in turn %d one that was already crippled?", k.names[loss.Side], loss.Turn)
	return k.ask(crippledTopic, loss, text, yesOrNo) != saidNo
}

// credit counts a loss towards the scenario's own goal.
func (k *reckoning) credit(loss Loss) {
	name := cmp.Or(loss.Name, fmt.Sprintf("the unit of %s that was lost in turn %d", k.names[loss.Side], loss.Turn))
	mayHaveCarried := loss.Fate == LeftForHome && !loss.EmptyHanded && !k.outcome.Extracted
	switch {
	case k.scenario.IsExtraction() && loss.Side == k.attacker && mayHaveCarried:
		name = cmp.Or(loss.Name, fmt.Sprintf("the unit that left in turn %d", loss.Turn))
		k.outcome.Extracted = k.ask(targetTopic, loss, "Did "+name+" carry the target out?", yesOrNo) == saidYes
	case k.scenario.IsTrial() && loss.Side != k.attacker && fateNamed(loss.Fate).change < 0:
		candidate := loss.Candidate
		if len(k.outcome.Kills) == 1 {
			candidate = 1
		} else if candidate == 0 {
			candidate = k.ask(candidateTopic, loss, "Who defeated "+name+"?", candidateNames(len(k.outcome.Kills)))
		}
		if candidate >= 1 && candidate <= len(k.outcome.Kills) {
			k.outcome.Kills[candidate-1]++
		}
	}
}

func candidateNames(count int) (all []string) {
	for i := range count {
		all = append(all, "Candidate "+strconv.Itoa(i+1))
	}
	return all
}

// ask returns the players' answer about a loss. Until they give one it returns 0, and the question stands.
func (k *reckoning) ask(about string, loss Loss, text string, choices []string) int {
	asked := matter{about: about, loss: loss.Key}
	answer := k.answers[asked]
	if answer == 0 && k.asked == nil {
		k.asked = &inquiry{matter: asked, text: text, choices: choices}
	}
	return answer
}

var answerAction = action{
	Name: "answer", Label: "Answer", Code: 'A', Decide: decideAnswer, Apply: applyAnswer,
	Fields: []tool.Param{{Name: "choice", Label: "The number of the answer", Type: tool.Number, Min: 1, Max: 99, Required: true}},
}

type questionAnswered struct {
	About, Loss string
	Choice      int
}

func decideAnswer(s *State, in eventlog.Input) ([]any, error) {
	asked := s.reckon().asked
	switch {
	case asked == nil:
		return nil, errors.New("nothing is being asked")
	case in.Int("choice") > len(asked.choices):
		return nil, tool.Invalid(eventlog.Field("choice"), "there are only %d answers", len(asked.choices))
	}
	return eventlog.Values(questionAnswered{About: asked.about, Loss: asked.loss, Choice: in.Int("choice")}), nil
}

func applyAnswer(s *State, e eventlog.Event) {
	answered := eventlog.Read[questionAnswered](e)
	about := matter{about: answered.About, loss: answered.Loss}
	// The set-up may since have been changed to one that does not ask this.
	if asked := s.reckon().asked; asked != nil && asked.matter == about {
		s.Add(s.scenario.ID, "%s %s.", asked.text, asked.choices[e.Within(answered.Choice, 1, len(asked.choices))-1])
	}
	s.answers[about] = answered.Choice
}

// Score is how a battle stands under its scenario's victory rule.
type Score struct {
	// Verdict is nil while the players have something to answer.
	Verdict *scenario.Verdict
	// Question is what they must answer, or "".
	Question string
	Steps    []tool.Step

	reckoning *reckoning
}

// Over reports whether the battle has ended.
func (score Score) Over() bool { return score.Verdict != nil && score.Verdict.Over() }

const (
	askUnits = "How many units did each side start with?"
	askRole  = "Who defends?"
)

// score applies the victory rule. It leaves the run as it is, so that a posted battle's rev stays what it was.
func (s *State) score(r *tool.Run) Score {
	k := s.reckon()
	score := Score{reckoning: k}
	_, roleKnown := s.attackingSide()
	switch {
	case s.setUp["units"] == "" || s.setUp["enemy.units"] == "":
		score.Question = askUnits
	case !roleKnown && s.scenario.ByRole():
		score.Question = askRole
	case k.asked != nil:
		score.Question = k.asked.text
	default:
		fork := r.Fork()
		for side, name := range s.names {
			if k.stranded[side] {
				fork.Note(offMapRule, "%s has nothing left on the map, so its units off the map count as having retreated", name)
			}
		}
		score.Verdict = new(scenario.Judge(fork, s.scenario, k.outcome))
		score.Steps = fork.Steps()
	}
	return score
}

// Words says who won, by name.
func (score Score) Words() string {
	k := score.reckoning
	return score.Verdict.Words(k.names[k.attacker], k.names[1-k.attacker])
}

// View gives the verdict with its reasons, or else asks what must be known first.
func (score Score) View(r *tool.Run) *view.Node {
	if score.Verdict == nil {
		return prompt("question", view.El("strong", score.Question), score.choices(r)).Reveal(score.Question)
	}
	verdict := view.El("p.verdict", view.El("strong", score.Words()), ".")
	if points := score.Verdict.Points; points != nil {
		k := score.reckoning
		attacker, defender := k.names[k.attacker], k.names[1-k.attacker]
		verdict.Add(" Victory Points: ", points.Attacker, " to ", attacker, ", ", points.Defender, " to ", defender, ".")
	}
	reasons := slices.DeleteFunc(slices.Clone(score.Steps), func(step tool.Step) bool { return !step.Applied })
	return view.El("div.battle-score", verdict, tool.Breakdown(r.Book, reasons), score.option(r))
}

// option offers the second reading of a gauntlet that ends with attackers still running.
func (score Score) option(r *tool.Run) *view.Node {
	k := score.reckoning
	attackers := k.outcome.Attackers
	if !k.scenario.Gauntlet() || k.outcome.Defenders.OnMap() > 0 || attackers.OnMap() == attackers.Crippled {
		return nil
	}
	return eventlog.SettingFields(r, survivorsExit)
}

const survivorsExit = "survivors-exit"

func (score Score) choices(r *tool.Run) (controls []*view.Node) {
	k := score.reckoning
	switch score.Question {
	case askUnits:
		for side, name := range k.names {
			param := sided(side, "units")
			controls = append(controls, view.Input(name, "number", param, r.Text(param), "min", 1))
		}
	case askRole:
		controls = append(controls, view.Button(k.names[0], "role=defender"), view.Button(k.names[1], "role=attacker"))
	default:
		for i, choice := range k.asked.choices {
			controls = append(controls, eventlog.Button(choice, answerAction.Name, "choice", i+1))
		}
	}
	return controls
}

// pressing reports whether the score should interrupt the turn: the battle is over, or a loss has raised a question.
func (score Score) pressing() bool {
	if score.Verdict != nil {
		return score.Over()
	}
	return score.Question != askUnits && len(score.reckoning.toll.Losses) > 0
}
