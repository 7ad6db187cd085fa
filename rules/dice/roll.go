package dice

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/words"
)

// Roll is how some dice fell. A total that a player typed has no faces.
type Roll struct {
	Total int   `json:"total"`
	Faces []int `json:"faces,omitempty"`
	// Dice tells the story of each die, where the expression is more than like dice and a bonus.
	Dice []Die `json:"dice,omitempty"`
}

// Die is how one die of an expression fell.
type Die struct {
	Die string `json:"die"` // such as D6
	// Value is what it came to, with its explosions.
	Value int `json:"value"`
	// Rerolled holds the faces that were thrown away.
	Rerolled []int `json:"rerolled,omitempty"`
	// Exploded holds the faces that add up to its value, if it exploded.
	Exploded []int `json:"exploded,omitempty"`
	Dropped  bool  `json:"dropped,omitempty"`
	// Passed is set if the dice are counted, and this one counts.
	Passed bool `json:"passed,omitempty"`
}

// Notes says in words what happened to the die, such as "rerolled 1" or language.Say("dropped").
func (d Die) Notes(language *words.Language) (notes []string) {
	if len(d.Rerolled) > 0 {
		notes = append(notes, language.Say("rerolled {faces}", joined(d.Rerolled, " "+language.Say("and")+" ")))
	}
	if len(d.Exploded) > 0 {
		notes = append(notes, language.Say("exploded {faces}", joined(d.Exploded, "+")))
	}
	if d.Dropped {
		notes = append(notes, language.Say("dropped"))
	}
	if d.Passed {
		notes = append(notes, language.Say("counts"))
	}
	return notes
}

func (d Die) String() string { return d.In(nil) }

// In gives the die's value and its notes in a language.
func (d Die) In(language *words.Language) string {
	if notes := d.Notes(language); len(notes) > 0 {
		return strconv.Itoa(d.Value) + " [" + strings.Join(notes, "; ") + "]"
	}
	return strconv.Itoa(d.Value)
}

func joined(numbers []int, between string) string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.Itoa(number)
	}
	return strings.Join(texts, between)
}

// Each returns every die of a roll of these dice, or none if only its total is known.
func (d Dice) Each(roll Roll) []Die {
	if d.formula != nil {
		return roll.Dice
	}
	each := make([]Die, len(roll.Faces))
	for i, face := range roll.Faces {
		each[i] = Die{Die: "D" + strconv.Itoa(d.Sides), Value: face}
	}
	return each
}

// Roll throws the dice from left to right, with one number from the stream for each
// throw. A die's rerolls and explosions are thrown before the next die.
func (s *Stream) Roll(d Dice) Roll {
	return d.throw(func(lowest, highest int) (int, bool) { return lowest + s.Below(highest-lowest+1), true })
}

// Read takes the faces that a player threw, in the order in which Roll would throw
// them. It reports whether the dice can show them, with none missing and none left over.
func (d Dice) Read(faces []int) (Roll, bool) {
	fits := true
	roll := d.throw(func(lowest, highest int) (int, bool) {
		if len(faces) == 0 || faces[0] < lowest || faces[0] > highest {
			fits = false
			return lowest, false
		}
		face := faces[0]
		faces = faces[1:]
		return face, true
	})
	return roll, fits && len(faces) == 0
}

// thrower gives the face of one real die. It returns false when it has no more to give.
type thrower func(lowest, highest int) (face int, ok bool)

func (d Dice) throw(next thrower) Roll {
	var roll Roll
	if d.formula != nil {
		roll.Total = d.formula.root.throw(next, &roll)
		return roll
	}
	roll.Faces = make([]int, d.Count)
	for i := range roll.Faces {
		roll.Faces[i], _ = next(1, d.Sides)
		roll.Total = d.add(roll.Total, roll.Faces[i])
	}
	roll.Total += d.Bonus
	return roll
}

// throw returns the node's value, and adds its dice to the roll.
func (n *node) throw(next thrower, roll *Roll) int {
	switch n.op {
	case constant:
		return n.value
	case rollGroup:
		return n.group.throw(next, roll)
	case negate:
		return -n.left.throw(next, roll)
	}
	left := n.left.throw(next, roll)
	right := n.right.throw(next, roll)
	if n.op == divide && right == 0 {
		return 0 // only faces that were typed wrongly come to this, and Read refuses them
	}
	return n.op.apply(left, right)
}

func (g *group) throw(next thrower, roll *Roll) (total int) {
	dice := make([]Die, g.count)
	bestFirst := make([]*Die, g.count)
	for i := range dice {
		dice[i] = g.throwOne(next)
		bestFirst[i] = &dice[i]
		roll.Faces = append(roll.Faces, dice[i].Value)
	}
	slices.SortStableFunc(bestFirst, func(a, b *Die) int {
		if g.keepsLowest() {
			return cmp.Compare(a.Value, b.Value)
		}
		return cmp.Compare(b.Value, a.Value)
	})
	for place, die := range bestFirst {
		die.Dropped = place >= g.kept()
		if !die.Dropped {
			total += g.score(die.Value)
			die.Passed = g.counts != nil && g.counts.passes(die.Value)
		}
	}
	roll.Dice = append(roll.Dice, dice...)
	return total
}

func (g *group) throwOne(next thrower) Die {
	die := Die{Die: g.die()}
	var faces []int
	for {
		face, ok := g.throwFace(next)
		for rerolls := 0; ok && g.isRerolled(face) && (rerolls == 0 || !g.rerollsOnce); rerolls++ {
			die.Rerolled = append(die.Rerolled, face)
			face, ok = g.throwFace(next)
		}
		faces = append(faces, face)
		die.Value += face
		if !ok || !g.explodes || face != g.highest() {
			break
		}
	}
	if len(faces) > 1 {
		die.Exploded = faces
	}
	return die
}

func (g *group) throwFace(next thrower) (face int, ok bool) {
	if g.fudge {
		return next(-1, 1)
	}
	for range max(g.digits, 1) {
		var digit int
		digit, ok = next(1, g.sides)
		face = 10*face + digit
	}
	return face, ok
}
