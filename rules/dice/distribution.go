package dice

import (
	"cmp"
	"math"
	"slices"
)

// Distribution is the chance of every total of an expression. It is worked out, never sampled.
type Distribution struct {
	// Totals holds each total that can be rolled, from the lowest. For dice that explode,
	// it stops where less than one chance in a billion is left.
	Totals []Chance
	Mean   float64
}

// Chance is how likely one total is, from 0 to 1.
type Chance struct {
	Total  int     `json:"total"`
	Chance float64 `json:"chance"`
}

// Distribution works out the odds. Its only error is ErrTooCostly.
func (d Dice) Distribution() (Distribution, error) {
	outcomes, err := d.outcomes()
	if err != nil {
		return Distribution{}, err
	}
	result := Distribution{Totals: make([]Chance, len(outcomes))}
	for i, each := range outcomes {
		result.Totals[i] = Chance{Total: each.value, Chance: each.chance}
		result.Mean += float64(each.value) * each.chance
	}
	// What lies past the tenth decimal place is rounding.
	result.Mean = math.Round(result.Mean*1e10) / 1e10
	if result.Mean == 0 {
		result.Mean = 0 // and not -0
	}
	if d.formula != nil {
		result.cutEndlessTails(d.formula.root.bounds())
	}
	return result, nil
}

func (d Dice) outcomes() ([]outcome, error) {
	if d.formula != nil {
		return d.formula.outcomes()
	}
	return d.plainOutcomes(), nil
}

func (d Dice) plainOutcomes() []outcome {
	odds := d.Odds()
	for i := range odds.Ways {
		odds.Ways[i] /= odds.Of
	}
	return possible(odds.Min, odds.Ways)
}

func (d *Distribution) cutEndlessTails(reach bounds) {
	spare := 1e-9
	if math.IsInf(reach.low, 0) && math.IsInf(reach.high, 0) {
		spare /= 2
	}
	for cut := 0.0; math.IsInf(reach.high, 0) && cut+d.Totals[len(d.Totals)-1].Chance < spare; {
		cut += d.Totals[len(d.Totals)-1].Chance
		d.Totals = d.Totals[:len(d.Totals)-1]
	}
	for cut := 0.0; math.IsInf(reach.low, 0) && cut+d.Totals[0].Chance < spare; {
		cut += d.Totals[0].Chance
		d.Totals = d.Totals[1:]
	}
}

// Between returns the chance of a total from one to another, both included.
func (d Distribution) Between(from, to int) float64 {
	if from <= d.Totals[0].Total && to >= d.Totals[len(d.Totals)-1].Total {
		return 1
	}
	// A chart asks this for each of its bars, and there may be 100,000 totals.
	first, _ := slices.BinarySearchFunc(d.Totals, from, func(each Chance, total int) int { return cmp.Compare(each.Total, total) })
	chance := 0.0
	for _, each := range d.Totals[first:] {
		if each.Total > to {
			break
		}
		chance += each.Chance
	}
	return min(chance, 1)
}

// AtLeast returns the chance of the target or more.
func (d Distribution) AtLeast(target int) float64 { return d.Between(target, math.MaxInt) }

// Against returns the chances that this roll is higher than another, the same, or lower.
func (d Distribution) Against(other Distribution) (higher, same, lower float64) {
	below, next := 0.0, 0 // the chance of the other's totals before the one at this index
	for _, ours := range d.Totals {
		for next < len(other.Totals) && other.Totals[next].Total < ours.Total {
			below += other.Totals[next].Chance
			next++
		}
		equal := 0.0
		if next < len(other.Totals) && other.Totals[next].Total == ours.Total {
			equal = other.Totals[next].Chance
		}
		higher += ours.Chance * below
		same += ours.Chance * equal
		if ours.Total < other.Totals[len(other.Totals)-1].Total {
			lower += ours.Chance * max(1-below-equal, 0)
		}
	}
	return min(higher, 1), min(same, 1), min(lower, 1)
}
