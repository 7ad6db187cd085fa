package movement

import (
	"cmp"
	"fmt"
	"math"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Conversion is a published 'Mech under the realistic rules.
type Conversion struct {
	*Design
	Unit *book.Unit
	// Standard is its Walk and Run, and OldRating its engine, as published.
	Standard  Profile
	OldRating int
	Jump      int
	// Gear is that of its gear which still works, and Boosted the profile with it active.
	Gear    []string
	Boosted Profile
	// Freed is nil if either engine is past the end of the table.
	Freed *Masses
}

// Convert gives a published 'Mech the nearest speed that the rules allow.
func (rules *Rules) Convert(unit *book.Unit) (*Conversion, error) {
	return rules.refit(unit, 0, Fewest)
}

// refit is Convert with a choice of legs and, unless it is 0, of top speed.
func (rules *Rules) refit(unit *book.Unit, speed, legs int) (*Conversion, error) {
	class, err := rules.class(unit.Tons)
	if err != nil {
		return nil, err
	}
	if unit.Walk < 1 {
		return nil, tool.Forbid(conversionRule, "a unit with no Walking MP has no speed to convert")
	}
	standard := Profile{Walk: unit.Walk, Run: int(math.Ceil(float64(unit.Walk) * rules.runPerWalk))}
	if speed == 0 {
		speed = min(standard[Run], rules.fastest(class))
	}
	design, err := rules.Design(unit.Tons, speed, legs)
	if err != nil {
		return nil, err
	}
	c := &Conversion{
		Design:    design,
		Unit:      unit,
		Standard:  standard,
		OldRating: cmp.Or(unit.Engine, unit.Tons*unit.Walk),
		Jump:      min(unit.Jump, design.JumpLimit),
		Gear:      rules.usable(design, unit.Gear),
	}
	c.Boosted, _ = rules.Boost(design, c.Gear) // usable has tried it
	before, knownBefore := rules.weigh(unit, c.OldRating, unit.Jump)
	after, knownAfter := rules.weigh(unit, design.Rating, c.Jump)
	// An engine that stays the same frees nothing, whatever it weighs.
	if (knownBefore && knownAfter) || c.OldRating == design.Rating {
		c.Freed = &Masses{Engine: before.Engine - after.Engine, Gyro: before.Gyro - after.Gyro, Jets: before.Jets - after.Jets}
	}
	return c, nil
}

// Published writes the 'Mech's standard Walk, Run and Jump: 8/12/0.
func (c *Conversion) Published() string {
	return fmt.Sprintf("%d/%d/%d", c.Standard[Walk], c.Standard[Run], c.Unit.Jump)
}
