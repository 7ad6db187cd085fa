// Package dice parses dice expressions, counts their odds and rolls them
// repeatably. docs/developers/formats.md specifies the generator: a posted link must give the
// same roll for ever, so it never changes.
package dice

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// The limits on one group of dice, and on a number.
const (
	MaxCount = 100
	MaxSides = 1000
	MaxBonus = 1_000_000
)

// Dice is an expression. Its fields hold like dice with a bonus, such as 2D6+1,
// and are zero for any other expression, which only Parse can make.
type Dice struct {
	Count, Sides, Bonus int
	// Digits reads the dice as the digits of one number, as in D66.
	Digits bool

	formula *formula
}

// The dice that the books roll most.
var (
	D6    = Dice{Count: 1, Sides: 6}
	TwoD6 = Dice{Count: 2, Sides: 6}
)

var dashes = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‐", "-", "‑", "-", "‒", "-")

func plainDashes(text string) string { return dashes.Replace(text) }

func (d Dice) String() string {
	if d.formula != nil {
		return d.formula.root.String()
	}
	text := strconv.Itoa(d.Count) + "D" + strconv.Itoa(d.Sides)
	if d.Digits {
		text = "D" + strings.Repeat("6", d.Count)
	}
	if d.Bonus != 0 {
		text += fmt.Sprintf("%+d", d.Bonus)
	}
	return text
}

// Plain reports whether the expression is like dice with at most a bonus, so that its fields describe it.
func (d Dice) Plain() bool { return d.formula == nil }

// Bounded reports whether there is a lowest and a highest total. Dice that explode have no highest.
func (d Dice) Bounded() bool {
	if d.formula == nil {
		return true
	}
	reach := d.formula.root.bounds()
	return !math.IsInf(reach.low, 0) && !math.IsInf(reach.high, 0)
}

// Min is the lowest total.
func (d Dice) Min() int {
	if d.formula == nil {
		return d.all(1)
	}
	if outcomes, err := d.outcomes(); err == nil {
		return outcomes[0].value
	}
	return int(max(d.formula.root.bounds().low, -maxTotal))
}

// Max is the highest total. Where the dice are not Bounded, it is one that will never be passed in practice.
func (d Dice) Max() int {
	if d.formula == nil {
		return d.all(d.Sides)
	}
	if outcomes, err := d.outcomes(); err == nil {
		return outcomes[len(outcomes)-1].value
	}
	return int(min(d.formula.root.bounds().high, maxTotal))
}

func (d Dice) all(face int) int {
	total := 0
	for range d.Count {
		total = d.add(total, face)
	}
	return total + d.Bonus
}

func (d Dice) add(total, face int) int {
	if d.Digits {
		total *= 10
	}
	return total + face
}

// Gives reports whether the dice can show this total.
func (d Dice) Gives(total int) bool {
	if total < d.Min() || total > d.Max() {
		return false
	}
	if d.formula != nil {
		outcomes, err := d.outcomes()
		_, found := slices.BinarySearchFunc(outcomes, total, func(o outcome, total int) int { return o.value - total })
		return found || err != nil
	}
	return !d.Digits || strings.Trim(strconv.Itoa(total-d.Bonus), "123456") == ""
}
