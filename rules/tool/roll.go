package tool

import (
	"strconv"
	"strings"

	"loremaster/rules/dice"
)

// Seed returns the seed, picking one for the link if none was given.
func (r *Run) Seed() string {
	if !r.Has(Seed.Name) {
		r.Set(Seed.Name, r.engine.NewSeed())
	}
	return r.args[Seed.Name]
}

// Stream returns the random numbers for the roll with this path. A path is part
// of every link ever posted: once released, it never changes.
func (r *Run) Stream(path string) *dice.Stream { return dice.NewStream(r.Seed(), path) }

// Roll returns the player's next typed total or, when those are used up, the
// seed's roll for this path.
func (r *Run) Roll(path string, d dice.Dice) dice.Roll {
	if total, ok := r.nextTyped(d); ok {
		return dice.Roll{Total: total}
	}
	return r.Stream(path).Roll(d)
}

// Describe tells how dice fell: "2D6 rolled 7 (3, 4)".
func Describe(d dice.Dice, roll dice.Roll) string {
	text := d.String() + " rolled " + strconv.Itoa(roll.Total)
	if len(roll.Faces) == 0 {
		return text + " (your dice)"
	}
	if len(roll.Faces) == 1 {
		return text
	}
	faces := make([]string, len(roll.Faces))
	for i, face := range roll.Faces {
		faces[i] = strconv.Itoa(face)
	}
	return text + " (" + strings.Join(faces, ", ") + ")"
}
