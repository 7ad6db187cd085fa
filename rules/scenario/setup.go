package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The headings of steps.
const (
	setupGroup    = "Set-up"
	scenarioGroup = "Scenario"
)

// RollOff has each of two sides roll 2D6, again after a tie, and returns the
// winner: 0 or 1. prize says what is at stake.
func RollOff(r *tool.Run, path, rule string, sides [2]string, prize string) int {
	for round := 1; round <= table.MaxRolls; round++ {
		first := r.Roll(fmt.Sprintf("%s1-%d", path, round), dice.TwoD6).Total
		second := r.Roll(fmt.Sprintf("%s2-%d", path, round), dice.TwoD6).Total
		step := tool.Step{
			Text:  fmt.Sprintf("Roll-off for %s: %s %d, %s %d", prize, sides[0], first, sides[1], second),
			Value: max(first, second), Rule: rule, Applied: first != second, Kind: tool.RollStep, Group: setupGroup,
		}
		if first == second {
			step.Why = "a tie is rolled again"
		}
		r.Add(step)
		switch {
		case first > second:
			return 0
		case second > first:
			return 1
		}
	}
	tool.Stop(fmt.Errorf("the roll-off for %s was tied %d times, which is the limit", prize, table.MaxRolls))
	return 0
}

const (
	attacker = "attacker"
	defender = "defender"
)

// Roles are the two roles, in the order that a Setup counts them.
var Roles = [2]string{attacker, defender}

// Setup says who does what before turn 1.
type Setup struct {
	// LaysFirst and PicksEdge are roles.
	LaysFirst string `json:"lays_first"`
	PicksEdge string `json:"picks_edge"`
	// Hidden is how many defenders the scenario lets start hidden.
	Hidden int `json:"hidden"`
	// DefenderTurn is the turn in which the defender enters, or 0 if it starts on the map.
	DefenderTurn int `json:"defender_turn"`

	kind   Kind
	edge   EdgeRight
	points map[string]float64 // a gauntlet's Victory Points
}

// EdgeRight is a rule that lets one role pick the home edges without a roll-off.
type EdgeRight struct{ Role, Rule string }

// The parameters that give the winner of a roll-off.
const (
	laysFirst = "lays-first"
	picksEdge = "picks-edge"
)

// RollOffParams declares the parameters that SetUp reads, for roll-offs that have been made already.
func RollOffParams() []tool.Param {
	param := func(name, label string) tool.Param {
		return tool.Param{
			Name: name, Label: label, Type: tool.Choice, Choices: tool.Choices(Roles[:]...), Unset: "Roll for it",
			Help: "The winner of that roll-off, if it has been made already.",
		}
	}
	return []tool.Param{param(laysFirst, "Lays the first mapsheet"), param(picksEdge, "Picks the home edge")}
}

// rollOffWinner returns the role that a parameter gives, or else rolls for it.
func rollOffWinner(r *tool.Run, param, path, rule, prize string) string {
	if !r.Has(param) {
		return Roles[RollOff(r, path, rule, Roles, prize)]
	}
	force.Note(r, setupGroup, rule, "The %s has won the roll-off for %s", r.Text(param), prize)
	return r.Text(param)
}

// SetUp makes the roll-offs. The zero EdgeRight leaves the edges to the dice.
func SetUp(r *tool.Run, kind Kind, defenders int, right EdgeRight) *Setup {
	s := &Setup{kind: kind, Hidden: kind.Hidden(defenders), DefenderTurn: kind.number("defender_turn")}
	if kind.Gauntlet() {
		s.points = tool.Need[*book.Rule](r, pointsRule).Numbers
	}
	s.LaysFirst = rollOffWinner(r, laysFirst, "layout", "mapsheet-layout", "laying the first mapsheet")
	switch {
	case right.Role != "":
		s.edge = right
		force.Note(r, setupGroup, right.Rule, "The %s picks the edges, with no roll-off", right.Role)
	case kind.Gauntlet():
		s.edge = EdgeRight{Role: attacker, Rule: kind.ID}
	default:
		winner := rollOffWinner(r, picksEdge, "edges", "home-edges", "the choice of home edge")
		s.edge = EdgeRight{Role: winner, Rule: "home-edges"}
	}
	s.PicksEdge = s.edge.Role
	startsOnMap := kind.Gauntlet() || kind.IsTrial()
	if s.DefenderTurn == 0 && !startsOnMap {
		s.DefenderTurn = 1
	}
	return s
}

// View lists the set-up in the order that it is done, and how the game is won.
func (s *Setup) View() *view.Node {
	return view.El("ol.setup",
		setupItem("mapsheet-layout", "Map.", "The %s lays the first sheet; then take turns.", s.LaysFirst),
		s.edgesItem(),
		s.targetItem(),
		s.deployItem(),
		setupItem(s.kind.ID, "Victory.", "%s", s.goal()),
	)
}

func setupItem(rule, label, format string, args ...any) *view.Node {
	return view.El("li", view.El("strong", view.Link(rule, label)), " ", fmt.Sprintf(format, args...))
}

func (s *Setup) edgesItem() *view.Node {
	if s.kind.Gauntlet() {
		return setupItem(s.edge.Rule, "Edges.",
			"The %s picks a narrow edge for the attack to enter by. The far one is the attacker's home edge.", s.PicksEdge)
	}
	return setupItem(s.edge.Rule, "Edges.", "The %s picks a home edge, and the other side takes the one opposite.", s.PicksEdge)
}

func (s *Setup) targetItem() *view.Node {
	if s.kind.ID != extraction {
		return nil
	}
	return setupItem(extraction, "Target.",
		"The attacker secretly notes a hex within %d hexrows of the defender's edge, and %d or more hexes from the others.",
		s.kind.number("target_rows"), s.kind.number("target_margin"))
}

func (s *Setup) deployItem() *view.Node {
	const label = "Deploy."
	switch {
	case s.kind.IsTrial():
		return setupItem(s.kind.ID, label,
			"Everyone starts in Clear or Paved hexes within %d of their home edge: candidates first, %d or more hexes apart.",
			s.kind.number("edge_hexes"), s.kind.number("apart_hexes"))
	case s.DefenderTurn == 0:
		return setupItem(s.kind.ID, label,
			"The defender sets up anywhere, with up to %s hidden. The attacker enters on turn 1.", names.Count(s.Hidden, "unit"))
	case s.DefenderTurn > 1:
		return setupItem(s.kind.ID, label,
			"The attacker enters on turn 1. The defender follows on turn %d, by the same edge.", s.DefenderTurn)
	}
	return setupItem("home-edges", label, "Both sides enter by their home edges on turn 1.")
}

func (s *Setup) goal() string {
	switch {
	case s.kind.IsTrial():
		return "Each candidate duels three opponents, lightest first, and earns a rank by kills."
	case s.kind.ID == holdTheLine:
		return "The defender may not leave, and wins by destroying as many units as it began with, or by holding the map."
	case s.kind.ID == extraction:
		return "The attacker wins by carrying the target off its home edge. Otherwise the defender wins."
	case s.kind.Gauntlet():
		return fmt.Sprintf("The attacker scores %g for each unit that gets out and %g for each kill. "+
			"The defender scores %g for each unit destroyed or crippled, and %g for each forced off.",
			s.points["exited"], s.points["defender_destroyed"], s.points["attacker_stopped"], s.points["attacker_forced_off"])
	}
	return "The side left on the map wins."
}

// ScoreLink opens the victory tool for these forces.
func ScoreLink(kind Kind, attackers, defenders int) *view.Node {
	query := tool.Query("type", kind.ID, "attackers", strconv.Itoa(attackers), "defenders", strconv.Itoa(defenders))
	if kind.IsTrial() {
		noKillsYet := slices.Repeat([]string{"0"}, max(attackers, 1)) // the attackers are the candidates
		query = tool.Query("type", kind.ID, "defeated", strings.Join(noKillsYet, ","))
	}
	return view.Href(tool.Address("victory", query), "Score the game").Class("button")
}
