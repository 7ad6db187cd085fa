package dice

import (
	"maps"
	"math"
	"slices"

	"loremaster/rules/words"
)

// ErrTooCostly is the error for an expression that can be rolled, but whose odds would take too long.
var ErrTooCostly = words.Error(
	"past the limit for odds: it has too many ways to fall to work them all out; try fewer dice or sides")

const (
	// mostSteps is about a fifth of a second of multiplying and adding.
	mostSteps = 150_000_000
	// mostTotals limits the different totals of an expression, or of any part of it.
	mostTotals = 500_000
	// negligible is the chance at which a run of explosions is no longer followed.
	negligible = 1e-18
	// longestExplosion is more explosions of one die than will ever be rolled.
	longestExplosion = 200
)

// outcome is a value with its chance. Lists of them are in order of value.
type outcome struct {
	value  int
	chance float64
}

// counter works out the odds of a formula. It reckons each piece of work before it starts, so that it refuses at once.
type counter struct{ spent float64 }

func (c *counter) spend(steps float64) error {
	c.spent += steps
	if c.spent > mostSteps {
		return ErrTooCostly
	}
	return nil
}

func (c *counter) outcomes(n *node) ([]outcome, error) {
	switch n.op {
	case constant:
		return []outcome{{value: n.value, chance: 1}}, nil
	case rollGroup:
		return c.group(n.group)
	case negate:
		return c.outcomes(&node{op: subtract, left: &node{op: constant}, right: n.left})
	}
	left, err := c.outcomes(n.left)
	if err != nil {
		return nil, err
	}
	right, err := c.outcomes(n.right)
	if err != nil {
		return nil, err
	}
	return c.combine(n.op, left, right)
}

// combine applies an operation to every pair of values.
func (c *counter) combine(op operation, left, right []outcome) ([]outcome, error) {
	const stepsForASum, stepsForAPair = 2, 40 // a pair is kept in a map, which is slow
	pairs := float64(len(left)) * float64(len(right))
	if (op == add || op == subtract) && spread(left)+spread(right) < mostTotals {
		if err := c.spend(stepsForASum * pairs); err != nil {
			return nil, err
		}
		return sumOf(op, left, right), nil
	}
	if err := c.spend(stepsForAPair * pairs); err != nil {
		return nil, err
	}
	chances := map[int]float64{}
	for _, a := range left {
		for _, b := range right {
			chances[op.apply(a.value, b.value)] += a.chance * b.chance
		}
		if len(chances) > mostTotals {
			return nil, ErrTooCostly
		}
	}
	return inOrder(chances), nil
}

func spread(outcomes []outcome) int { return outcomes[len(outcomes)-1].value - outcomes[0].value }

func inOrder(chances map[int]float64) (outcomes []outcome) {
	for _, value := range slices.Sorted(maps.Keys(chances)) {
		outcomes = append(outcomes, outcome{value: value, chance: chances[value]})
	}
	return outcomes
}

// sumOf adds or subtracts two values whose totals lie close enough together to be counted in a slice.
func sumOf(op operation, left, right []outcome) []outcome {
	sign := op.apply(0, 1)
	lowest := left[0].value + min(sign*right[0].value, sign*right[len(right)-1].value)
	chances := make([]float64, spread(left)+spread(right)+1)
	for _, b := range right {
		shift := sign*b.value - lowest
		for _, a := range left {
			chances[a.value+shift] += a.chance * b.chance
		}
	}
	return possible(lowest, chances)
}

// possible lists the totals that can happen, from the chance of each total from the lowest up.
func possible(lowest int, chances []float64) []outcome {
	outcomes := make([]outcome, 0, len(chances))
	for i, chance := range chances {
		if chance > 0 {
			outcomes = append(outcomes, outcome{value: lowest + i, chance: chance})
		}
	}
	return outcomes
}

func (c *counter) group(g *group) ([]outcome, error) {
	if plain, ok := g.plain(); ok {
		if err := c.spend(float64(plain.Count * plain.Count * plain.Sides)); err != nil {
			return nil, err
		}
		return plain.plainOutcomes(), nil
	}
	die := g.oneDie()
	if g.kept() < g.count {
		return c.keep(g, die)
	}
	scores := map[int]float64{}
	for _, face := range die {
		scores[g.score(face.value)] += face.chance
	}
	one, total := inOrder(scores), []outcome{{value: 0, chance: 1}}
	if g.count*spread(one) > mostTotals*4 {
		return nil, ErrTooCostly
	}
	for range g.count {
		var err error
		if total, err = c.combine(add, total, one); err != nil {
			return nil, err
		}
		if g.canExplode() && g.counts == nil {
			total = withoutFarTail(total)
		}
	}
	return total, nil
}

// withoutFarTail drops the highest totals of exploding dice, where they are too unlikely to matter.
func withoutFarTail(outcomes []outcome) []outcome {
	for len(outcomes) > 1 && outcomes[len(outcomes)-1].chance < negligible*negligible {
		outcomes = outcomes[:len(outcomes)-1]
	}
	return outcomes
}

// oneDie gives the values of one die after its rerolls and explosions.
func (g *group) oneDie() []outcome {
	standing := g.standingFaces()
	if !g.canExplode() {
		return standing
	}
	top, others := standing[len(standing)-1], standing[:len(standing)-1]
	chances := map[int]float64{}
	for sofar, reached := 0, 1.0; reached > negligible; sofar, reached = sofar+top.value, reached*top.chance {
		for _, face := range others {
			chances[sofar+face.value] += reached * face.chance
		}
	}
	return inOrder(chances)
}

// keep works out the total of the best few dice without listing the rolls.
//
// It goes through the values of a die from the best to the worst, and asks how many of the dice
// not yet placed show each one. Once enough are placed to fill the kept places, the rest do not matter.
func (c *counter) keep(g *group, die []outcome) ([]outcome, error) {
	kept := g.kept()
	bestFirst := slices.Clone(die)
	if !g.keepsLowest() {
		slices.Reverse(bestFirst)
	}
	// Scores are counted from the lowest, so that they can index a slice.
	floor, width := die[0].value, spread(die)
	if g.counts != nil {
		floor, width = 0, 1
	}
	perValue := math.Pow(float64(kept), 3)*float64(width)/6 + float64(kept*(kept*width+20*g.count))
	if err := c.spend(float64(len(die)) * perValue); err != nil {
		return nil, err
	}
	// placed[n][sum] is the chance that exactly n dice show the values so far, and add up to sum.
	// placed[kept] collects the rolls that are settled.
	placed := make([][]float64, kept+1)
	for n := range placed {
		placed[n] = make([]float64, n*width+1)
	}
	placed[0][0] = 1
	for i, share := range sharesOfTheRest(bestFirst) {
		place(placed, g.count, g.score(bestFirst[i].value)-floor, share)
	}
	return possible(kept*floor, placed[kept]), nil
}

// sharesOfTheRest gives the chance of each value for a die that is known to show none of those before it.
func sharesOfTheRest(values []outcome) []float64 {
	shares, rest := make([]float64, len(values)), 0.0
	for i, value := range slices.Backward(values) {
		rest += value.chance
		shares[i] = value.chance / rest
	}
	return shares
}

// place moves the count on by one value, which scores so much and which each unplaced die shows with this chance.
func place(placed [][]float64, dice, score int, share float64) {
	kept := len(placed) - 1
	// The fullest go first, so that nothing is moved twice.
	for n := kept - 1; n >= 0; n-- {
		showing := binomial(dice-n, share, kept-n)
		for more := 1; more < len(showing); more++ {
			target := placed[n+more][more*score:]
			for sum, chance := range placed[n] {
				target[sum] += chance * showing[more]
			}
		}
		for sum := range placed[n] {
			placed[n][sum] *= showing[0]
		}
	}
}

// binomial gives the chance that 0, 1, 2… of some dice show a value. Its last entry is for "enough or more".
func binomial(dice int, share float64, enough int) []float64 {
	chances := make([]float64, enough+1)
	combinations := 1.0
	for n := 0; n <= dice; n++ {
		chances[min(n, enough)] += combinations * math.Pow(share, float64(n)) * math.Pow(1-share, float64(dice-n))
		combinations = combinations * float64(dice-n) / float64(n+1)
	}
	return chances
}
