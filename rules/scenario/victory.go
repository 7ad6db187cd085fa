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

// tally is what became of one side's units.
type tally struct{ start, destroyed, crippled, forced, left int }

func (t tally) lost() int { return t.destroyed + t.forced }

func (t tally) onMap() int { return t.start - t.lost() - t.left }

// running counts the units on the map that can still get somewhere.
func (t tally) running() int { return t.onMap() - t.crippled }

func tallyOf(r *tool.Run, side string, ratio int) tally {
	t := tally{
		start:     r.Int(side),
		destroyed: r.Int(side + ".destroyed"),
		crippled:  r.Int(side + ".crippled"),
		forced:    r.Int(side + ".forced"),
		left:      r.Int(side + ".left"),
	}
	if t.start == 0 {
		t.start = ratio * force.UnitsIn(r, "star")
	}
	if counted := t.lost() + t.left + t.crippled; counted > t.start {
		tool.Stop(tool.Invalid(side,
			"%d %s are accounted for, but only %d began the game; count each unit once", counted, side, t.start))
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
		return k.ID == extraction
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
			r.Set("defeated", r.Text("defenders.destroyed")) // as the battle tracker gives it
		}
		return scoreTrial(r, kind)
	}
	attackerRatio, defenderRatio := kind.Ratio()
	attackers := tallyOf(r, "attackers", attackerRatio)
	defenders := tallyOf(r, "defenders", defenderRatio)
	var verdict Verdict
	switch {
	case kind.Gauntlet():
		verdict = scoreGauntlet(r, kind, attackers, defenders)
	case kind.ID == extraction:
		verdict.Winner = scoreExtraction(r, attackers)
	case kind.ID == holdTheLine:
		verdict.Winner = scoreHoldTheLine(r, attackers, defenders)
	default:
		verdict.Winner = lastOnMap(r, attackers, defenders)
	}
	r.Result = verdict
	r.Show(func() *view.Node { return view.Group(verdict.headline(r), tool.Breakdown(r.Book, r.Steps())) })
	return nil
}

func (v Verdict) headline(r *tool.Run) *view.Node {
	words := view.El("strong", v.words(r))
	if v.Points == nil {
		return view.Headline(words)
	}
	return force.Headline(words, "Victory Points: attacker ", v.Points.Attacker, ", defender ", v.Points.Defender)
}

func (v Verdict) words(r *tool.Run) string {
	switch v.Winner {
	case draw:
		return "A draw"
	case undecided:
		return "The game is not over"
	}
	winner := cmp.Or(r.Text(v.Winner+"s.name"), "The "+v.Winner)
	if v.Victory == "" {
		return winner + " wins"
	}
	return winner + " wins a " + v.Victory + " victory"
}

func lastOnMap(r *tool.Run, attackers, defenders tally) string {
	r.Note("ending-the-game", "On the map: %d of %s, and %d of %s",
		attackers.onMap(), names.Count(attackers.start, attacker), defenders.onMap(), names.Count(defenders.start, defender))
	switch {
	case attackers.onMap() > 0 && defenders.onMap() > 0:
		return undecided
	case attackers.onMap() > 0:
		return attacker
	case defenders.onMap() > 0:
		return defender
	}
	r.Note("ruling-both-sides-fall", "Neither side holds the map")
	return draw
}

func scoreHoldTheLine(r *tool.Run, attackers, defenders tally) string {
	kills := attackers.lost()
	r.Note(holdTheLine, "The defender destroyed %s, and needs %d to win on kills", names.Count(kills, "unit"), defenders.start)
	if kills >= defenders.start {
		return defender
	}
	return lastOnMap(r, attackers, defenders)
}

func scoreExtraction(r *tool.Run, attackers tally) string {
	switch {
	case r.Flag("extracted"):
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
func scoreGauntlet(r *tool.Run, kind Kind, attackers, defenders tally) Verdict {
	running := attackers.running()
	if r.Switched(survivorsExit) && defenders.onMap() == 0 && running > 0 {
		r.Note("option-"+survivorsExit, "No defender is left, so the attackers still running count as out: %d", running)
		attackers.left += running
	}
	points := gauntletPoints(r, attackers, defenders)
	verdict := Verdict{Winner: draw}
	why := "Neither side won outright, so the points decide"
	switch {
	case attackers.left == attackers.start:
		verdict = Verdict{Winner: attacker, Victory: complete}
		why = "Every attacker got out, whatever the points"
	case running == 0 && attackers.left == 0:
		verdict = Verdict{Winner: defender, Victory: complete}
		why = "Every attacker was stopped, whatever the points"
	case running > 0 && defenders.onMap() > 0:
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
func gauntletPoints(r *tool.Run, attackers, defenders tally) *Points {
	award := func(role, number, what string, units int) int {
		each := r.Whole(pointsRule, number)
		r.Add(tool.Step{
			Text:  fmt.Sprintf("%s: %d × %d", what, units, each),
			Value: units * each, Rule: pointsRule, Applied: units > 0, Group: names.Label(role),
		})
		return units * each
	}
	points := &Points{}
	points.Attacker += award(attacker, "exited", "Attackers out by their home edge", attackers.left)
	points.Attacker += award(attacker, "defender_destroyed", "Defenders destroyed", defenders.lost())
	points.Defender += award(defender, "attacker_stopped", "Attackers destroyed or crippled", attackers.destroyed+attackers.crippled)
	points.Defender += award(defender, "attacker_forced_off", "Attackers forced off the map", attackers.forced)
	return points
}
