package tool

import (
	"strings"

	"loremaster/rules/dice"
	"loremaster/rules/view"
	"loremaster/rules/words"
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
	if roll, ok := r.nextTyped(d); ok {
		return roll
	}
	return r.Stream(path).Roll(d)
}

// Describe tells how dice fell: "2D6 rolled 7 (3, 4)".
func Describe(d dice.Dice, roll dice.Roll) string { return describeIn(nil, d, roll) }

// Describe tells how dice fell, in the site's language.
func (r *Run) Describe(d dice.Dice, roll dice.Roll) string {
	return describeIn(r.Book.Language(), d, roll)
}

func describeIn(language *words.Language, d dice.Dice, roll dice.Roll) string {
	text := language.Say("{dice} rolled {total}", d.String(), roll.Total)
	each := d.Each(roll)
	switch {
	case len(each) == 0 && d.Min() == d.Max():
		return text
	case len(each) == 0:
		return text + " " + language.Say("(your dice)")
	case len(each) == 1 && d.Plain():
		return text
	}
	told := make([]string, len(each))
	for i, die := range each {
		told[i] = die.In(language)
	}
	return text + " (" + strings.Join(told, ", ") + ")"
}

// DiceView shows each die of a roll, and marks those that were dropped, rerolled, exploded or counted.
func DiceView(d dice.Dice, roll dice.Roll) *view.Node {
	each := d.Each(roll)
	if len(each) == 0 {
		return nil
	}
	row := view.El("p.dice")
	for _, die := range each {
		shown := view.El("span.die", view.El("b", die.Value)).Set("title", die.Die)
		if die.Notes(nil) != nil {
			shown.Add(" ", view.Worded(func(language *words.Language) *view.Node {
				return view.El("small", "(", strings.Join(die.Notes(language), "; "), ")")
			}))
		}
		switch {
		case die.Dropped:
			shown.Class("dropped")
		case die.Passed:
			shown.Class("passed")
		case len(die.Exploded) > 0:
			shown.Class("exploded")
		}
		row.Add(shown, " ")
	}
	return row
}
