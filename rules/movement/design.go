package movement

import (
	"math"
	"slices"

	"loremaster/rules/tool"
)

// Fewest asks for the lowest level of Long Legs that reaches the speed.
const Fewest = -1

// Design is a 'Mech's movement under the realistic rules.
type Design struct {
	Tons, Speed, Legs int
	// Class is the row of its tonnage, and Row the one that its legs move it to.
	Class, Row Row
	Profile    Profile
	Factor     float64
	Rating     int
	JumpLimit  int
}

// Design works out a 'Mech from its tonnage, top speed and level of Long Legs,
// or refuses with the rule that forbids it.
func (rules *Rules) Design(tons, speed, legs int) (*Design, error) {
	class, err := rules.class(tons)
	if err != nil {
		return nil, err
	}
	factor, listed := rules.factors[speed]
	switch {
	case speed < 1 || speed > rules.mostSpeed:
		return nil, tool.Forbid(speedRule, "a top speed of %d is not allowed: it must be from 1 to %d MP", speed, rules.mostSpeed)
	case !listed:
		return nil, tool.Forbid(factorTable, "there is no engine factor for a top speed of %d", speed)
	}
	legs, err = rules.legs(class, speed, legs)
	if err != nil {
		return nil, err
	}
	row := rules.Rows[class+legs]
	profile := row.Limits.upTo(speed)
	return &Design{
		Tons:      tons,
		Speed:     speed,
		Legs:      legs,
		Class:     rules.Rows[class],
		Row:       row,
		Profile:   profile,
		Factor:    factor,
		Rating:    rules.rating(tons, factor),
		JumpLimit: profile.jumpLimit(),
	}, nil
}

func (rules *Rules) rating(tons int, factor float64) int {
	return rules.ratingStep * int(math.Ceil(float64(tons)*factor/float64(rules.ratingStep)))
}

// Tonnages lists every tonnage that has a row.
func (rules *Rules) Tonnages() (all []int) {
	for _, row := range rules.Rows {
		for tons := row.Lightest; tons > 0 && tons <= row.Heaviest; tons += rules.tonsStep {
			all = append(all, tons)
		}
	}
	return all
}

// class returns the index of the row for a tonnage.
func (rules *Rules) class(tons int) (int, error) {
	class := slices.IndexFunc(rules.Rows, func(row Row) bool { return tons > 0 && tons >= row.Lightest && tons <= row.Heaviest })
	if class >= 0 && tons%rules.tonsStep == 0 {
		return class, nil
	}
	all := rules.Tonnages()
	switch {
	case len(all) > 0 && tons < all[0]:
		return 0, tool.Forbid(legTable, "%d tons is under %d, the lightest that the movement table covers", tons, all[0])
	case len(all) > 0 && tons > all[len(all)-1]:
		return 0, tool.Forbid(legTable, "%d tons is over %d, the heaviest that the movement table covers", tons, all[len(all)-1])
	}
	return 0, tool.Forbid(legRule, "no 'Mech weighs %d tons: tonnage goes in steps of %d within a weight class",
		tons, rules.tonsStep)
}

// longest is the highest level of Long Legs that a class can take.
func (rules *Rules) longest(class int) int { return min(rules.mostLegs, len(rules.Rows)-1-class) }

// fastest is the highest top speed that a class can be given.
func (rules *Rules) fastest(class int) int {
	return min(rules.mostSpeed, rules.Rows[class+rules.longest(class)].Limits.Top())
}

// legs returns the level of Long Legs that was asked for, or for Fewest the least that reaches a speed.
func (rules *Rules) legs(class, speed, asked int) (int, error) {
	name := rules.Rows[class].Class
	longest := rules.longest(class)
	fewest := slices.IndexFunc(rules.Rows[class:class+longest+1], func(row Row) bool { return row.Limits.Top() >= speed })
	switch {
	case asked > rules.mostLegs:
		return 0, tool.Forbid(longLegs, "a 'Mech may take at most %d levels of Long Legs, not %d", rules.mostLegs, asked)
	case asked > longest:
		return 0, tool.Forbid(longLegs, "legs may not be longer than %s, so %s 'Mechs stop at Long Legs %d",
			rules.Rows[len(rules.Rows)-1].Legs, name, longest)
	case fewest < 0:
		return 0, tool.Forbid(longLegs, "%s 'Mechs cannot reach %d MP: Long Legs %d, the most allowed, gives %d",
			name, speed, longest, rules.fastest(class))
	case asked == Fewest:
		return fewest, nil
	case asked < fewest:
		return 0, tool.Forbid(speedRule, "%s 'Mechs need Long Legs %d to reach %d MP; with %d they stop at %d",
			name, fewest, speed, asked, rules.Rows[class+asked].Limits.Top())
	}
	return asked, nil
}
