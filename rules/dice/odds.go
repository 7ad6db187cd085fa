package dice

import (
	"math"
	"strconv"
	"strings"
)

// Odds counts the ways that dice can fall. The counts are exact while Exact
// holds, which it does for any dice that a table may use.
type Odds struct {
	Min  int
	Ways []float64 // by total, from Min
	Of   float64
}

// Exact reports whether the ways are few enough to count without rounding.
func (d Dice) Exact() bool {
	if d.formula == nil {
		return math.Pow(float64(d.Sides), float64(d.Count)) <= 1<<53
	}
	outcomes, err := d.outcomes()
	return d.Bounded() && err == nil && spread(outcomes) <= widestOdds
}

// widestOdds limits the span of totals that Odds lists for a formula.
const widestOdds = 2 * MaxBonus

// odds counts a formula's ways, or gives its chances out of 1 where the ways are too many to count.
func (f *formula) odds() Odds {
	outcomes, err := f.outcomes()
	if err != nil || spread(outcomes) > widestOdds {
		return Odds{Of: 1}
	}
	ways := 1.0
	for _, g := range f.root.groups() {
		ways *= g.ways()
	}
	// Up to this many ways, a chance is precise enough to give back its whole count.
	countable := ways <= 1<<40
	odds := Odds{Min: outcomes[0].value, Ways: make([]float64, spread(outcomes)+1), Of: 1}
	if countable {
		odds.Of = ways
	}
	for _, each := range outcomes {
		odds.Ways[each.value-odds.Min] = each.chance
		if countable {
			odds.Ways[each.value-odds.Min] = math.Round(each.chance * ways)
		}
	}
	return odds
}

// Odds enumerates every total of dice that are Plain or Exact. Distribution serves for any dice.
func (d Dice) Odds() Odds {
	if d.formula != nil {
		return d.formula.odds()
	}
	odds := Odds{Min: d.Min(), Ways: []float64{1}, Of: 1}
	for range d.Count {
		odds.Of *= float64(d.Sides)
	}
	if d.Digits {
		odds.Ways = make([]float64, d.Max()-d.Min()+1)
		for i := range odds.Ways {
			if d.Gives(odds.Min + i) {
				odds.Ways[i] = 1
			}
		}
		return odds
	}
	odds.Ways = sums(d.Count, d.Sides)
	return odds
}

// sums counts the ways to roll each total, from the lowest. The counts are
// symmetric, so only the lower half is worked out and the rest is its mirror.
// That also keeps precision, which subtracting along the falling half would lose.
func sums(count, sides int) []float64 {
	totals := count*(sides-1) + 1
	ways, next := make([]float64, totals), make([]float64, totals)
	ways[0] = 1
	for dice := 1; dice <= count; dice++ {
		last := dice * (sides - 1)
		// The ways to roll a total with one more die are a window of the ways before it.
		window := 0.0
		for i, entering := range ways[:last/2+1] {
			if i >= sides {
				entering -= ways[i-sides]
			}
			window += entering
			next[i] = window
		}
		// The next die reads a little way past the middle, and the result needs it all.
		needed := min(last/2+sides, last)
		if dice == count {
			needed = last
		}
		for i := last/2 + 1; i <= needed; i++ {
			next[i] = next[last-i]
		}
		ways, next = next, ways
	}
	return ways
}

// Between returns the ways to roll from one total to another, both included.
func (o Odds) Between(from, to int) float64 {
	ways := 0.0
	for total := max(from, o.Min); total <= to && total-o.Min < len(o.Ways); total++ {
		ways += o.Ways[total-o.Min]
	}
	return ways
}

// AtLeast returns the chance, from 0 to 1, of rolling the target or more.
func (o Odds) AtLeast(target int) float64 { return o.Between(target, math.MaxInt) / o.Of }

// Percent writes a chance to one decimal place, and never rounds a possible
// result to 0% or an uncertain one to 100%.
func Percent(chance float64) string {
	switch {
	case chance > 0 && chance < 0.0005:
		return "<0.1%"
	case chance < 1 && chance >= 0.9995:
		return ">99.9%"
	}
	return strings.TrimSuffix(strconv.FormatFloat(100*chance, 'f', 1, 64), ".0") + "%"
}
