package recordsheet

import (
	"slices"
	"strconv"

	"loremaster/rules/internal/design"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// Footing is all about a 'Mech that bears on its Piloting rolls.
type Footing struct {
	Legs, LegsLost int
	// Hips and Actuators count the hits in the legs that remain. A hit hip stands for the rest of its leg.
	Hips, Actuators int
	GyroHits        int
	HeavyGyro       bool
	// Damage is what it has taken in this phase.
	Damage int
	// Gear lists its items that have a modifier of their own, each once.
	Gear []*design.Item
}

// gearNumber names an item's modifier to Piloting rolls among its numbers.
const gearNumber = "piloting"

// Footing returns the 'Mech's as it stands.
func (s *Sheet) Footing() Footing {
	footing := Footing{Legs: s.Design.Legs, GyroHits: s.HitsOn(design.Gyro), HeavyGyro: s.hasHeavyGyro(), Damage: s.Now.Damage}
	footing.Hips, footing.Actuators, footing.LegsLost = s.legDamage()
	for _, item := range s.Design.Items {
		isSame := func(other *design.Item) bool { return other.ID == item.ID }
		if item.Numbers[gearNumber] != 0 && s.Works(item) && !slices.ContainsFunc(footing.Gear, isSame) {
			footing.Gear = append(footing.Gear, item)
		}
	}
	return footing
}

const gyroText = "Gyro hit"

// Modifiers are those that it adds to every Piloting roll.
func (f Footing) Modifiers(figures PilotingFigures) (steps []tool.Step) {
	add := func(count, each int, text string) {
		if count > 0 {
			steps = append(steps, modifier(PilotingRule, count*each, text))
		}
	}
	for _, item := range f.Gear {
		steps = append(steps, modifier(item.Page, int(item.Numbers[gearNumber]), item.Name))
	}
	legsLost := names.Count(f.LegsLost, "leg") + " lost"
	switch {
	case f.Legs != 4:
		add(f.LegsLost, figures.leg, legsLost)
	case f.LegsLost == 0:
		steps = append(steps, modifier(fourLegsRule, figures.fourLegs, "Four legs"))
	default:
		add(oneIf(f.LegsLost > 1), figures.leg, legsLost)
	}
	add(f.Hips, figures.hip, names.Count(f.Hips, "hip")+" hit")
	add(f.Actuators, figures.actuator, names.Count(f.Actuators, "leg actuator")+" hit")
	if f.GyroHits == 1 && f.HeavyGyro {
		add(1, figures.heavyGyro, gyroText)
	} else {
		add(oneIf(f.GyroHits > 0), figures.gyro, gyroText)
	}
	add(oneIf(f.Damage >= figures.HeavyDamage), figures.staggered, strconv.Itoa(f.Damage)+" damage in this phase")
	return steps
}

// GyroLimit is how many hits wreck its gyro, after which it falls without a roll and cannot stand.
func (f Footing) GyroLimit(figures CriticalFigures) int {
	if f.HeavyGyro {
		return figures.heavyGyroHits
	}
	return figures.gyroHits
}
