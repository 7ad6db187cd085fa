package dice

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// group is some like dice with their suffixes, such as 4D6r1kh3. The suffixes
// act in this order, however they were written: reroll, explode, keep, count.
type group struct {
	count, sides int
	fudge        bool // its faces are -1, 0 and +1
	digits       int  // 2 for a D66, which is then one die here

	rerolls     []test
	rerollsOnce bool
	explodes    bool
	choice      choice
	counts      *test
}

// test compares a die with a number.
type test struct {
	sign   string
	number int
}

func (t test) passes(value int) bool {
	switch t.sign {
	case ">=":
		return value >= t.number
	case ">":
		return value > t.number
	case "<=":
		return value <= t.number
	case "<":
		return value < t.number
	}
	return value == t.number
}

// choice keeps or drops some dice. Its word is kh, kl, dh or dl, or "" to keep them all.
type choice struct {
	word  string
	count int
}

// kept is how many of the dice count.
func (g *group) kept() int {
	switch g.choice.word {
	case "kh", "kl":
		return g.choice.count
	case "dh", "dl":
		return g.count - g.choice.count
	}
	return g.count
}

func (g *group) keepsLowest() bool { return g.choice.word == "kl" || g.choice.word == "dh" }

// faces lists what one die can show, from the lowest. Each is as likely as the rest.
func (g *group) faces() (faces []int) {
	if g.fudge {
		return []int{-1, 0, 1}
	}
	die := Dice{Count: max(g.digits, 1), Sides: g.sides, Digits: g.digits > 0}
	for face, highest := die.Min(), die.Max(); face <= highest; face++ {
		if die.Gives(face) {
			faces = append(faces, face)
		}
	}
	return faces
}

func (g *group) highest() int {
	if g.fudge {
		return 1
	}
	return Dice{Count: max(g.digits, 1), Sides: g.sides, Digits: g.digits > 0}.Max()
}

func (g *group) isRerolled(face int) bool {
	return slices.ContainsFunc(g.rerolls, func(faces test) bool { return faces.passes(face) })
}

// score is what a kept die adds to the total.
func (g *group) score(value int) int {
	switch {
	case g.counts == nil:
		return value
	case g.counts.passes(value):
		return 1
	}
	return 0
}

// standingFaces gives the chance of each face once the rerolls are done.
func (g *group) standingFaces() (standing []outcome) {
	faces := g.faces()
	stay := slices.DeleteFunc(slices.Clone(faces), g.isRerolled)
	if !g.rerollsOnce {
		for _, face := range stay {
			standing = append(standing, outcome{value: face, chance: 1 / float64(len(stay))})
		}
		return standing
	}
	each := 1 / float64(len(faces))
	secondRoll := float64(len(faces)-len(stay)) * each
	for _, face := range faces {
		chance := secondRoll * each
		if !g.isRerolled(face) {
			chance += each
		}
		standing = append(standing, outcome{value: face, chance: chance})
	}
	return standing
}

// canExplode is false if the dice do not explode, or if their highest face never stands.
func (g *group) canExplode() bool { return g.explodes && (g.rerollsOnce || !g.isRerolled(g.highest())) }

// bounds gives the lowest and the highest total. The highest is infinite for dice that explode.
func (g *group) bounds() bounds {
	if g.counts != nil {
		return bounds{low: 0, high: float64(g.kept())}
	}
	standing, kept := g.standingFaces(), float64(g.kept())
	b := bounds{low: kept * float64(standing[0].value), high: kept * float64(standing[len(standing)-1].value)}
	if g.canExplode() {
		b.high = math.Inf(1)
	}
	return b
}

// ways is how many equally likely ways the dice can fall in. It is infinite for dice that explode.
func (g *group) ways() float64 {
	perDie := float64(len(g.standingFaces()))
	switch {
	case g.canExplode():
		return math.Inf(1)
	case g.rerollsOnce:
		perDie *= perDie
	}
	return math.Pow(perDie, float64(g.count))
}

// die names one of the dice, as in D6.
func (g *group) die() string {
	switch {
	case g.fudge:
		return "DF"
	case g.digits > 0:
		return "D" + strings.Repeat("6", g.digits)
	}
	return "D" + strconv.Itoa(g.sides)
}

func (g *group) String() string {
	text := g.die()
	if g.digits == 0 {
		text = strconv.Itoa(g.count) + text
	}
	reroll := "r"
	if g.rerollsOnce {
		reroll = "ro"
	}
	for _, faces := range g.rerolls {
		text += reroll + strings.TrimPrefix(faces.sign, "=") + strconv.Itoa(faces.number)
	}
	if g.explodes {
		text += "!"
	}
	if g.choice.word != "" {
		text += g.choice.word + strconv.Itoa(g.choice.count)
	}
	if g.counts != nil {
		text += g.counts.sign + strconv.Itoa(g.counts.number)
	}
	return text
}

// plain returns the group as Dice, if it has no suffix.
func (g *group) plain() (Dice, bool) {
	if g.fudge || g.rerolls != nil || g.explodes || g.choice.word != "" || g.counts != nil {
		return Dice{}, false
	}
	return Dice{Count: max(g.count, g.digits), Sides: g.sides, Digits: g.digits > 0}, true
}
