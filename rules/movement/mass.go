package movement

import (
	"math"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// Masses is the tons taken by the parts that movement decides.
type Masses struct {
	Engine float64 `json:"engine"`
	Gyro   float64 `json:"gyro"`
	Jets   float64 `json:"jets"`
}

// Total is the mass of all three.
func (m Masses) Total() float64 { return m.Engine + m.Gyro + m.Jets }

// weigh returns the masses of a unit's kinds of part at a rating and a number
// of jets. Past the end of the engine table it knows only the jets.
func (rules *Rules) weigh(unit *book.Unit, rating, jets int) (masses Masses, known bool) {
	masses.Jets = float64(jets) * rules.scale(rules.jetMass(unit.Tons), unit.Jets+" jet")
	at := slices.IndexFunc(rules.engines, func(row engineRow) bool { return row.rating >= float64(rating) })
	if at < 0 {
		return masses, false
	}
	row := rules.engines[at]
	if unit.EngineType == "xl" {
		masses.Engine = row.xl
	} else {
		masses.Engine = rules.scale(row.standard, unit.EngineType+" engine")
	}
	if unit.Gyro != "none" {
		masses.Gyro = rules.scale(row.gyro, unit.Gyro+" gyro")
	}
	return masses, true
}

// jetMass is the mass of one standard jump jet. The last row serves any heavier 'Mech too.
func (rules *Rules) jetMass(tons int) float64 {
	for _, row := range rules.jets {
		if float64(tons) <= row.heaviest {
			return row.mass
		}
	}
	return rules.jets[len(rules.jets)-1].mass
}

// scale turns a standard part's mass into that of the part named, to the next half ton.
func (rules *Rules) scale(standard float64, part string) float64 {
	const slack = 1e-9 // keeps a rounding error from adding half a ton
	row, special := rules.parts[names.Fold(part)]
	if !special {
		return standard
	}
	return max(row.least, math.Ceil(2*standard*row.multiplier-slack)/2)
}

// largestRating is the last rating in the engine table.
func (rules *Rules) largestRating() int { return int(rules.engines[len(rules.engines)-1].rating) }
