package scenario

import (
	"cmp"
	"fmt"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	survivorsExit = "survivors-exit"
	pointsRule    = "breakthrough-points"
)

// The winners that are not a role, and the grades of victory.
const (
	draw      = "draw"
	undecided = "undecided"
	complete  = "complete"
	marginal  = "marginal"
)

// VictoryTool scores a game.
var VictoryTool = &tool.Tool{
	Name:    "victory",
	Title:   "Score a game",
	Summary: "Says who won any of the scenarios, and why, from what happened to each side's units.",
	Needs:   []string{"ending-the-game", "force-size"},
	Reads:   []book.Kind{"rule", "table", "ruling", "fact"},
	Params:  victoryParams,
	Run:     runVictory,
}

func victoryParams(b *book.Book) []tool.Param {
	count := func(name, label, help string) tool.Param {
		return tool.Param{Name: name, Label: label, Help: help, Type: tool.Number, Max: MaxUnits, Default: "0"}
	}
	start := func(name, label string) tool.Param {
		return tool.Param{
			Name: name, Label: label, Type: tool.Number, Min: 1, Max: MaxUnits, Unset: "Usual",
			Help: "The units that the side began with. The default is what the scenario gives it when the smaller side is a Star.",
		}
	}
	nameOf := func(role string) tool.Param {
		return tool.Param{
			Name: role + "s.name", Label: "The " + role + "'s name", Rare: true, Parse: force.ParseName,
			Help: "What the verdict calls the " + role + ".",
		}
	}
	own := []tool.Param{
		TypeParam(b, standUpFight),
		start("attackers", "Attackers at the start"),
		count("attackers.destroyed", "Attackers destroyed", "Destroyed on the map."),
		count("attackers.crippled", "Attackers crippled", "Still on the map, without a leg or a gyro."),
		count("attackers.forced", "Attackers forced off", "Lost over an edge that is not their own."),
		count("attackers.left", "Attackers off their home edge", "Retreated or, in a Breakthrough or a Chase, got out."),
		start("defenders", "Defenders at the start"),
		count("defenders.destroyed", "Defenders destroyed", "Destroyed, or lost over an edge that is not their own."),
		count("defenders.left", "Defenders off their home edge", "Retreated."),
		nameOf(attacker),
		nameOf(defender),
		{
			Name: "extracted", Label: "The target was carried out", Type: tool.Flag,
			Help: "In an Extraction: the target crossed the attacker's home edge.",
		},
		{
			Name: "defeated", Label: "Kills by each candidate", Type: tool.Number, Many: true, Max: MaxUnits, Default: "0",
			Help: "In a Trial of Position: the opponents that each candidate defeated, as in 2,0.",
		},
		{Name: "melee", Label: "It became a melee", Type: tool.Flag, Help: "In a Trial of Position: a candidate fired out of turn."},
	}
	return append(own, tool.Options(b, survivorsExit)...)
}

// Verdict is the victory tool's result.
type Verdict struct {
	// Winner is attacker, defender, draw, or undecided while the game goes on.
	Winner string `json:"winner"`
	// Victory is complete or marginal, in a scenario that grades them.
	Victory    string      `json:"victory,omitempty"`
	Points     *Points     `json:"points,omitempty"`
	Candidates []Candidate `json:"candidates,omitempty"`
}

// Points are each side's Victory Points.
type Points struct {
	Attacker int `json:"attacker"`
	Defender int `json:"defender"`
}

// Tally is what became of one side's units. No unit is in two of its counts.
type Tally struct {
	Start, Destroyed int
	// Crippled counts those still on the map, Forced those lost over another edge, and Left those gone by their own.
	Crippled, Forced, Left int
}

func (t Tally) lost() int { return t.Destroyed + t.Forced }

// OnMap counts the units that are still in the battle.
func (t Tally) OnMap() int { return t.Start - t.lost() - t.Left }

// running counts the units on the map that can still get somewhere.
func (t Tally) running() int { return t.OnMap() - t.Crippled }

func tallyOf(r *tool.Run, side string, ratio int) Tally {
	t := Tally{
		Start:     r.Int(side),
		Destroyed: r.Int(side + ".destroyed"),
		Crippled:  r.Int(side + ".crippled"),
		Forced:    r.Int(side + ".forced"),
		Left:      r.Int(side + ".left"),
	}
	if t.Start == 0 {
		t.Start = ratio * force.UnitsIn(r, "star")
	}
	if counted := t.lost() + t.Left + t.Crippled; counted > t.Start {
		tool.Stop(tool.Invalid(side,
			"%d %s are accounted for, but only %d began the game; count each unit once", counted, side, t.Start))
	}
	return t
}

// scoresBy reports whether a parameter of the victory tool matters in this scenario.
func (k Kind) scoresBy(name string) bool {
	switch name {
	case "type":
		return true
	case "defeated", "melee":
		return k.IsTrial()
	case "extracted":
		return k.IsExtraction()
	case "attackers.crippled", survivorsExit:
		return k.Gauntlet()
	}
	return !k.IsTrial()
}

func runVictory(r *tool.Run) error {
	kind := Choose(r, "")
	r.Asks = kind.scoresBy
	if kind.IsTrial() {
		if !r.Has("defeated") && r.Has("defenders.destroyed") {
			r.Set("defeated", r.Text("defenders.destroyed")) // as the first release's tracker gave it
		}
		return scoreTrial(r, kind)
	}
	attackerRatio, defenderRatio := kind.Ratio()
	verdict := Judge(r, kind, Outcome{
		Attackers: tallyOf(r, "attackers", attackerRatio),
		Defenders: tallyOf(r, "defenders", defenderRatio),
		Extracted: r.Flag("extracted"),
	})
	r.Result = verdict
	r.Show(func() *view.Node {
		headline := verdict.Headline(r.Text("attackers.name"), r.Text("defenders.name"))
		return view.Group(headline, tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}

// Outcome is all that a game's result depends on.
type Outcome struct {
	Attackers, Defenders Tally
	// Extracted is set once the target of an Extraction is out.
	Extracted bool
	// Kills are those of each candidate in a Trial of Position.
	Kills []int
}

// Judge is the one victory rule. It says who has won, if anyone has yet, and adds the reasons as steps.
func Judge(r *tool.Run, kind Kind, outcome Outcome) Verdict {
	attackers, defenders := outcome.Attackers, outcome.Defenders
	switch {
	case kind.IsTrial():
		verdict := judgeTrial(r, outcome.Kills)
		if attackers.OnMap() > 0 && defenders.OnMap() > 0 {
			verdict.Winner, verdict.Victory = undecided, ""
		}
		return verdict
	case kind.Gauntlet():
		return scoreGauntlet(r, kind, attackers, defenders)
	case kind.IsExtraction():
		return Verdict{Winner: scoreExtraction(r, attackers, outcome.Extracted)}
	case kind.ID == holdTheLine:
		return Verdict{Winner: scoreHoldTheLine(r, attackers, defenders)}
	}
	return Verdict{Winner: lastOnMap(r, attackers, defenders)}
}

// Over reports whether the game has ended.
func (v Verdict) Over() bool { return v.Winner != undecided }

// Headline is the verdict in a line. A side's name may be "".
func (v Verdict) Headline(attackerName, defenderName string) *view.Node {
	words := view.El("strong", v.Words(attackerName, defenderName))
	if v.Points == nil {
		return view.Headline(words)
	}
	return force.Headline(words, "Victory Points: attacker ", v.Points.Attacker, ", defender ", v.Points.Defender)
}

// Words says who won. A side's name may be "".
func (v Verdict) Words(attackerName, defenderName string) string {
	winner := cmp.Or(attackerName, "The attacker")
	switch {
	case v.Winner == undecided:
		return "The game is not over"
	case v.Candidates != nil:
		return v.candidateWords()
	case v.Winner == draw:
		return "A draw"
	case v.Winner == defender:
		winner = cmp.Or(defenderName, "The defender")
	}
	if v.Victory == "" {
		return winner + " wins"
	}
	return winner + " wins a " + v.Victory + " victory"
}

func lastOnMap(r *tool.Run, attackers, defenders Tally) string {
	r.Note("ending-the-game", "On the map: %d of %s, and %d of %s",
		attackers.OnMap(), names.Count(attackers.Start, attacker), defenders.OnMap(), names.Count(defenders.Start, defender))
	switch {
	case attackers.OnMap() > 0 && defenders.OnMap() > 0:
		return undecided
	case attackers.OnMap() > 0:
		return attacker
	case defenders.OnMap() > 0:
		return defender
	}
	r.Note("ruling-both-sides-fall", "Neither side holds the map")
	return draw
}

func scoreHoldTheLine(r *tool.Run, attackers, defenders Tally) string {
	kills := attackers.lost()
	r.Note(holdTheLine, "The defender destroyed %s, and needs %d to win on kills", names.Count(kills, "unit"), defenders.Start)
	if kills >= defenders.Start {
		return defender
	}
	return lastOnMap(r, attackers, defenders)
}

func scoreExtraction(r *tool.Run, attackers Tally, extracted bool) string {
	switch {
	case extracted:
		r.Note(extraction, "The target crossed the attacker's home edge")
		return attacker
	case attackers.running() == 0:
		r.Note(extraction, "No attacker is left to carry the target out")
		return defender
	}
	r.Note(extraction, "The target is not out, but %s could still carry it. If play stops now, the defender wins",
		names.Count(attackers.running(), attacker))
	return undecided
}

// scoreGauntlet scores a Breakthrough or a Chase.
func scoreGauntlet(r *tool.Run, kind Kind, attackers, defenders Tally) Verdict {
	running := attackers.running()
	if r.Switched(survivorsExit) && defenders.OnMap() == 0 && running > 0 {
		r.Note("option-"+survivorsExit, "No defender is left, so the attackers still running count as out: %d", running)
		attackers.Left += running
	}
	points := gauntletPoints(r, attackers, defenders)
	verdict := Verdict{Winner: draw}
	why := "Neither side won outright, so the points decide"
	switch {
	case attackers.Left == attackers.Start:
		verdict = Verdict{Winner: attacker, Victory: complete}
		why = "Every attacker got out, whatever the points"
	case running == 0 && attackers.Left == 0:
		verdict = Verdict{Winner: defender, Victory: complete}
		why = "Every attacker was stopped, whatever the points"
	case running > 0 && defenders.OnMap() > 0:
		verdict = Verdict{Winner: undecided}
		why = "Both sides still have units in play"
	case points.Attacker > points.Defender:
		verdict = Verdict{Winner: attacker, Victory: marginal}
	case points.Attacker < points.Defender:
		verdict = Verdict{Winner: defender, Victory: marginal}
	}
	verdict.Points = points
	force.Note(r, "Result", kind.ID, "%s", why)
	return verdict
}

// gauntletPoints counts each side's Victory Points, with a step for each way to earn them.
func gauntletPoints(r *tool.Run, attackers, defenders Tally) *Points {
	award := func(role, number, what string, units int) int {
		each := r.Whole(pointsRule, number)
		r.Add(tool.Step{
			Text:  fmt.Sprintf("%s: %d × %d", what, units, each),
			Value: units * each, Rule: pointsRule, Applied: units > 0, Group: names.Label(role),
		})
		return units * each
	}
	points := &Points{}
	points.Attacker += award(attacker, "exited", "Attackers out by their home edge", attackers.Left)
	points.Attacker += award(attacker, "defender_destroyed", "Defenders destroyed", defenders.lost())
	points.Defender += award(defender, "attacker_stopped", "Attackers destroyed or crippled", attackers.Destroyed+attackers.Crippled)
	points.Defender += award(defender, "attacker_forced_off", "Attackers forced off the map", attackers.Forced)
	return points
}
