package battle

import (
	"errors"
	"fmt"
	"slices"

	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

type action = eventlog.Action[State]

// actions is all that players can do in the tracker.
var actions = slices.Concat(eventlog.Tracker[State]{startAction, lossAction}, Actions()).Opening("start the battle first")

var startAction = action{
	Name: "start", Label: "Start the battle", Code: 'B', Decide: decideStart, Apply: func(*State, eventlog.Event) {},
}

// sideField is the first field of most actions. Players and events count the sides from 1, and the code from 0.
var sideField = tool.Param{Name: "side", Label: "Side", Type: tool.Number, Min: 1, Max: 2, Required: true}

func sideOf(in eventlog.Input) int { return in.Int("side") - 1 }

// sideIn checks the side that an event has stored, and counts it from 0.
func sideIn(e eventlog.Event, stored int) int { return e.Within(stored, 1, 2) - 1 }

// sideActed is an event that says only which side acted.
type sideActed struct {
	Side int
}

const ownDice = "Real dice (optional)"

func totalField(name, label string) tool.Param {
	return tool.Param{Name: name, Label: label, Type: tool.Number, Min: dice.TwoD6.Min(), Max: dice.TwoD6.Max()}
}

// totalIn checks a 2D6 total that an event has stored.
func totalIn(e eventlog.Event, stored int) int {
	return e.Within(stored, dice.TwoD6.Min(), dice.TwoD6.Max())
}

// streamOf names the dice of an action.
func streamOf(in eventlog.Input) string { return fmt.Sprint("battle/", in.Entry) }

var turnActions = []action{
	{
		Name: "initiative", Label: "Use these dice", Code: 'I', Decide: decideInitiative, Apply: applyInitiative,
		Fields: []tool.Param{totalField("first", "The first side's dice"), totalField("second", "The second side's dice")},
	},
	{
		Name: "reroll", Label: "Reroll", Code: 'R', Decide: decideReroll, Apply: applyReroll,
		Fields: []tool.Param{sideField, totalField("dice", ownDice)},
	},
	{Name: "concede", Label: "Concede", Code: 'C', Fields: []tool.Param{sideField}, Decide: decideConcede, Apply: applyConcede},
	{
		Name: "withdraw", Label: "Spend a banked win", Code: 'W', Decide: decideWithdraw, Apply: applyWithdraw,
		Fields: []tool.Param{sideField},
	},
	{Name: "overrun", Label: "Overrun", Code: 'O', Decide: decideOverrun, Apply: applyOverrun},
	{Name: "next", Label: "Next turn", Code: 'N', Decide: decideNext, Apply: applyNext},
}

// decideStart picks the seed, by which a device knows its own battle and so its secrets.
func decideStart(_ *State, in eventlog.Input) ([]any, error) {
	in.Run.Seed()
	return nil, nil
}

// openContest returns the turn's contest, and stops the action if that is over.
func (s *State) openContest(r *tool.Run) contest {
	if s.now().settled() {
		tool.Stop(tool.Forbid(initiativeRule, "this turn's Initiative is already settled"))
	}
	return s.newContest(r, s.sides()[0])
}

// An Initiative is stored as one of these two events.
type (
	initiativeTaken struct {
		Result string // wonUnrolled or lostUnrolled
	}
	initiativeRolled struct {
		Modifiers [2]int   `log:"omitzero"`
		Dice      [][2]int // both sides' dice in each throw; all but the last were ties
	}
)

func decideInitiative(s *State, in eventlog.Input) ([]any, error) {
	c := s.openContest(in.Run)
	hasFirst, hasSecond := in.Has("first"), in.Has("second")
	if winner, _ := c.automatic(); winner != nobody {
		if hasFirst || hasSecond {
			return nil, tool.Forbid(initiativeRule, "%s wins this turn without a roll", s.names[winner])
		}
		return eventlog.Values(initiativeTaken{Result: unrolledWinFor(winner)}), nil
	}
	if side, die := s.dieBefore(c); die != nil {
		return nil, fmt.Errorf("roll the %s die for %s first", die.label, c[side].name)
	}
	rolled := initiativeRolled{Modifiers: [2]int{c[0].modifier, c[1].modifier}}
	switch {
	case hasFirst && hasSecond:
		rolled.Dice = [][2]int{{in.Int("first"), in.Int("second")}}
	case hasFirst || hasSecond:
		return nil, errors.New("give the dice of both sides")
	default:
		for _, throw := range c.settle(in.Run, streamOf(in)) {
			rolled.Dice = append(rolled.Dice, throw.Dice)
		}
	}
	return eventlog.Values(rolled), nil
}

// settleUnrolled settles the turn's Initiative without dice.
func (s *State) settleUnrolled(e eventlog.Event, result string) {
	e.Expect(!s.now().settled() && s.now().throws == nil, "it settles an Initiative that has been rolled")
	s.now().result = result
}

func applyInitiative(s *State, e eventlog.Event) {
	if taken := eventlog.Read[initiativeTaken](e); taken.Result == wonUnrolled || taken.Result == lostUnrolled {
		s.settleUnrolled(e, taken.Result)
		s.Add("", "%s takes the Initiative without a roll.", s.names[s.now().winner()])
		return
	}
	rolled := eventlog.Read[initiativeRolled](e)
	e.Expect(len(rolled.Dice) > 0, "it is a roll without dice")
	for _, both := range rolled.Dice {
		e.Expect(!s.now().settled(), "it rolls an Initiative that is settled")
		s.addThrow(newThrow([2]int{totalIn(e, both[0]), totalIn(e, both[1])}, rolled.Modifiers))
	}
}

func (s *State) addThrow(throw Throw) {
	t := s.now()
	t.throws = append(t.throws, throw)
	t.rerolled = false
	winner := throw.winner()
	if winner == nobody {
		t.result = ""
		s.Add("", "A tie, %s against %s.", throw.describe(0), throw.describe(1))
		return
	}
	t.result = winFor(winner)
	s.Add("", "%s wins the Initiative, %s against %s.", s.names[winner], throw.describe(winner), throw.describe(1-winner))
}

// initiativePool is the key under which a side's Initiative rerolls are spent.
const initiativePool = "initiative"

// rerollsLeft counts the Initiative rerolls that a side has not yet taken.
func (s *State) rerollsLeft(c contest, side int) (left int) {
	for _, line := range c[side].lines.Op(effect.Reroll).Applied() {
		uses, _ := line.Whole(line.Effect.Uses)
		left += uses
	}
	return left - s.armies[side].taken(initiativePool)
}

// canReroll reports whether there is a throw that a side could still take back.
func (t *turn) canReroll() bool { return t.throws != nil && !t.rerolled && t.overran == 0 }

type initiativeRerolled struct {
	Side, Dice int
}

func decideReroll(s *State, in eventlog.Input) ([]any, error) {
	side := sideOf(in)
	c := s.newContest(in.Run, s.sides()[0])
	if s.rerollsLeft(c, side) <= 0 {
		return nil, fmt.Errorf("%s has no Initiative reroll left", s.names[side])
	}
	if !s.now().canReroll() {
		return nil, errors.New("there is no roll that can be taken back")
	}
	reroll := initiativeRerolled{Side: side + 1, Dice: in.Int("dice")}
	if !in.Has("dice") {
		reroll.Dice = c.roll(in.Run, streamOf(in), side)
	}
	return eventlog.Values(reroll), nil
}

func applyReroll(s *State, e eventlog.Event) {
	reroll := eventlog.Read[initiativeRerolled](e)
	side, t := sideIn(e, reroll.Side), s.now()
	e.Expect(t.canReroll(), "it rerolls nothing")
	throw := t.throws[len(t.throws)-1]
	total := totalIn(e, reroll.Dice)
	throw.Totals[side] = total + throw.modifier(side)
	throw.Dice[side] = total
	s.armies[side].spent = append(s.armies[side].spent, initiativePool)
	s.Add("", "%s rerolls its Initiative.", s.names[side])
	s.addThrow(throw)
	t.rerolled = true
}

// overruns is how many units may overrun this turn, in all.
func (s *State) overruns(r *tool.Run, both [2]*effect.Side) int {
	winner := s.now().winner()
	if winner == nobody {
		return 0
	}
	allowed := overruns(r, both[winner], winner, s.now().deciding())
	if units, known := both[winner].Int("units"); known {
		return min(allowed, units)
	}
	return allowed
}

func decideOverrun(s *State, in eventlog.Input) ([]any, error) {
	if s.now().overran >= s.overruns(in.Run, s.sides()) {
		return nil, tool.Forbid(overrunRule, "no more units may overrun this turn")
	}
	return nil, nil
}

func applyOverrun(s *State, e eventlog.Event) {
	e.Expect(s.now().settled(), "it overruns before the Initiative is settled")
	s.now().overran++
	s.Add(overrunRule, "A unit of %s overruns.", s.names[s.now().winner()])
}

func decideNext(s *State, in eventlog.Input) ([]any, error) {
	switch {
	case !s.now().settled():
		return nil, errors.New("settle this turn's Initiative first")
	case len(s.turns) == MaxTurns:
		return nil, errTooManyTurns
	}
	if due := s.dueOrders(in.Run); due != nil {
		return nil, tool.Forbid(offMapRule, "%s is due back this turn, so reveal its orders first", due.unit)
	}
	return nil, nil
}

func applyNext(s *State, e eventlog.Event) {
	e.Expect(s.now().settled() && len(s.turns) < MaxTurns, "it ends a turn that cannot end")
	s.startTurn()
}
