package battle

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// contender is one side's part in a turn's Initiative.
type contender struct {
	*effect.Side
	name     string
	lines    effect.Lines
	steps    []tool.Step
	modifier int
	rolls    int // how many times it rolls; the lowest stands
}

// contest is a turn's Initiative, before any dice.
type contest [2]*contender

// mostRolls bounds the rolls that one side makes at once.
const mostRolls = 20

// ownInitiative holds the players' own Initiative modifiers in a battle of named units, where modifier is for an attack.
const ownInitiative = "initiative-modifier"

func (s *State) newContest(r *tool.Run, first *effect.Side) contest {
	own := effect.OwnParam.Name
	if s.named {
		own = ownInitiative
	}
	return contest{contend(first, s.names[0], r.Text(own)), contend(first.Enemy(), s.names[1], r.Text(effect.EnemyKey(own)))}
}

// contend sums one side's modifier. ownList holds the players' own.
func contend(side *effect.Side, name, ownList string) *contender {
	lines := side.Effects("initiative")
	own, ownTotal := ownSteps(ownList)
	// These say why a formation's forcing adds nothing.
	barred := side.Granted("force-initiative").Where(func(l *effect.Line) bool { return !mayApply(l) })
	c := &contender{
		Side:     side,
		name:     name,
		lines:    lines,
		steps:    slices.Concat(lines.Steps(""), own, barred.Steps("")),
		modifier: lines.Total() + ownTotal,
		rolls:    1,
	}
	bid, _ := side.Text("bid")
	if bid != "none" && !slices.ContainsFunc(c.steps, func(step tool.Step) bool { return step.Rule == biddingRule }) {
		const why = "only an attacker gains by it, and not in a Trial of Position"
		c.steps = append(c.steps, tool.Step{Text: "The bid", Rule: biddingRule, Kind: tool.NoteStep, Why: why})
	}
	for _, line := range lines.Op(effect.Adjust, "rolls").Applied() {
		c.rolls = min(mostRolls, max(c.rolls, line.Rewrite(1)))
	}
	return c
}

// automatic returns the side that wins without a roll and the line that says so, or nobody.
func (c contest) automatic() (winner int, line *effect.Line) { return automaticWinner(c[0].lines) }

// automaticWinner is 0 if a side's own effects give it the Initiative, 1 if they give it to its enemy, or else nobody.
func automaticWinner(lines effect.Lines) (winner int, line *effect.Line) {
	outcome, line := lines.Outcome()
	switch outcome {
	case "win":
		return 0, line
	case "lose":
		return 1, line
	}
	return nobody, nil
}

var twoDice = dice.TwoD6.Odds()

// chanceOf is the chance that the lowest of a side's rolls is this total.
func (c *contender) chanceOf(total int) float64 {
	return math.Pow(twoDice.AtLeast(total), float64(c.rolls)) - math.Pow(twoDice.AtLeast(total+1), float64(c.rolls))
}

// chance is the first side's chance to win, with ties rolled again.
func (c contest) chance() float64 {
	if winner, _ := c.automatic(); winner != nobody {
		return float64(1 - winner)
	}
	var wins [2]float64
	for ours := dice.TwoD6.Min(); ours <= dice.TwoD6.Max(); ours++ {
		for theirs := dice.TwoD6.Min(); theirs <= dice.TwoD6.Max(); theirs++ {
			if winner := c.throwOf(ours, theirs).winner(); winner != nobody {
				wins[winner] += c[0].chanceOf(ours) * c[1].chanceOf(theirs)
			}
		}
	}
	const places = 1e12 // the sums' rounding must not make even odds 0.5000000000000001
	return math.Round(places*wins[0]/(wins[0]+wins[1])) / places
}

// Throw is one roll for the Initiative by both sides, the first side first.
type Throw struct {
	Dice   [2]int `json:"dice"`
	Totals [2]int `json:"totals"`
}

func newThrow(thrown, modifiers [2]int) Throw {
	return Throw{Dice: thrown, Totals: [2]int{thrown[0] + modifiers[0], thrown[1] + modifiers[1]}}
}

func (c contest) throwOf(ours, theirs int) Throw {
	return newThrow([2]int{ours, theirs}, [2]int{c[0].modifier, c[1].modifier})
}

func (t Throw) modifier(side int) int { return t.Totals[side] - t.Dice[side] }

// winner is the side with the higher total, or nobody for a tie.
func (t Throw) winner() int {
	switch {
	case t.Totals[0] > t.Totals[1]:
		return 0
	case t.Totals[0] < t.Totals[1]:
		return 1
	}
	return nobody
}

// margin is by how much a side won, on its totals or on the bare dice.
func (t Throw) margin(side int, bare bool) int {
	if bare {
		return max(0, t.Dice[side]-t.Dice[1-side])
	}
	return t.Totals[side] - t.Totals[1-side]
}

func (t Throw) describe(side int) string {
	modifier := t.modifier(side)
	switch {
	case modifier > 0:
		return fmt.Sprintf("%d + %d = %d", t.Dice[side], modifier, t.Totals[side])
	case modifier < 0:
		return fmt.Sprintf("%d − %d = %d", t.Dice[side], -modifier, t.Totals[side])
	}
	return fmt.Sprint(t.Dice[side])
}

// roll is one side's dice: the lowest of as many rolls as it must make.
func (c contest) roll(r *tool.Run, path string, side int) int {
	lowest := dice.TwoD6.Max()
	for n := range c[side].rolls {
		lowest = min(lowest, r.Roll(fmt.Sprintf("%s/%d/%d", path, side+1, n+1), dice.TwoD6).Total)
	}
	return lowest
}

// settle rolls until there is a winner. The modifiers count in every throw.
func (c contest) settle(r *tool.Run, path string) (throws []Throw) {
	for {
		throwPath := fmt.Sprintf("%s/%d", path, len(throws)+1)
		ours := c.roll(r, throwPath, 0)
		theirs := c.roll(r, throwPath, 1)
		throw := c.throwOf(ours, theirs)
		throws = append(throws, throw)
		if throw.winner() != nobody {
			return throws
		}
	}
}

// overruns is how many units may overrun after a win by this throw, or by none.
func overruns(r *tool.Run, winner *effect.Side, side int, throw *Throw) (units int) {
	for _, line := range winner.Granted(overrunRule).Applied() {
		count, fixed := line.Whole(line.Effect.Count)
		if !fixed {
			margin := r.Whole(bankingRule, "margin")
			if throw != nil {
				margin = throw.margin(side, winner.Flag("overrun-margin"))
			}
			count = margin / max(1, r.Whole(overrunRule, "divisor"))
		}
		units = max(units, count)
	}
	return units
}

// Opening gives each side's Initiative in the first turn, as a modifier or an automatic result.
func Opening(b *book.Book, setUp effect.Facts) (both [2]string) {
	var unplayed State
	unplayed.startTurn()
	for i, side := range sides(b, unplayed.played(maps.Clone(setUp))) {
		lines := side.Effects("initiative")
		winner, _ := automaticWinner(lines)
		switch {
		case winner != nobody:
			both[i] = "Automatic " + outcomes[winner]
		case len(lines.Open()) > 0:
			both[i] = view.Signed(lines.Total()) + " so far"
		default:
			both[i] = view.Signed(lines.Total())
		}
	}
	return both
}
