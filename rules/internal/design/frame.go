package design

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
)

// A place is what a location is on every 'Mech.
type place struct {
	at, name, onFourLegs, inward string
	// column is its heading in the table of internal structure.
	column string
}

var places = []place{
	{at: Head, name: "Head", column: "Head"},
	{at: CenterTorso, name: "Center torso", column: "Center torso"},
	{at: LeftTorso, name: "Left torso", inward: CenterTorso, column: "Side torso"},
	{at: RightTorso, name: "Right torso", inward: CenterTorso, column: "Side torso"},
	{at: LeftArm, name: "Left arm", onFourLegs: "Front left leg", inward: LeftTorso, column: "Arm"},
	{at: RightArm, name: "Right arm", onFourLegs: "Front right leg", inward: RightTorso, column: "Arm"},
	{at: LeftLeg, name: "Left leg", onFourLegs: "Rear left leg", inward: LeftTorso, column: "Leg"},
	{at: RightLeg, name: "Right leg", onFourLegs: "Rear right leg", inward: RightTorso, column: "Leg"},
	{at: CenterLeg, name: "Center leg", inward: CenterTorso, column: "Leg"},
}

// fixedParts holds the figures of the parts that every 'Mech is built around, which are only their names.
var fixedParts = map[string]*book.Equipment{
	Engine:      fixedPart(Engine, "Engine"),
	Gyro:        fixedPart(Gyro, "Gyro"),
	Cockpit:     fixedPart(Cockpit, "Cockpit"),
	Sensors:     fixedPart(Sensors, "Sensors"),
	LifeSupport: fixedPart(LifeSupport, "Life Support"),
	Shoulder:    fixedPart(Shoulder, "Shoulder"),
	UpperArm:    fixedPart(UpperArm, "Upper Arm Actuator"),
	LowerArm:    fixedPart(LowerArm, "Lower Arm Actuator"),
	Hand:        fixedPart(Hand, "Hand Actuator"),
	Hip:         fixedPart(Hip, "Hip"),
	UpperLeg:    fixedPart(UpperLeg, "Upper Leg Actuator"),
	LowerLeg:    fixedPart(LowerLeg, "Lower Leg Actuator"),
	Foot:        fixedPart(Foot, "Foot Actuator"),
}

const partType = "part"

func fixedPart(id, name string) *book.Equipment {
	part := &book.Equipment{Meta: book.Meta{ID: id, Name: name}, Type: partType, Slots: 1}
	part.BV = new(0.0)
	part.Tags = []string{id}
	if slices.Contains([]string{Engine, Gyro, Cockpit, Sensors, LifeSupport}, id) {
		part.Tags = append(part.Tags, spread)
	}
	return part
}

// IsPart reports whether the item is the engine, an actuator or another fixed part.
func (i *Item) IsPart() bool { return i.Type == partType }

func legsOf(unit *book.Unit) int {
	switch unit.Form {
	case "quad", "quadvee":
		return 4
	case "tripod":
		return 3
	}
	return 2
}

// bareLocations returns a unit's locations, with nothing in their slots.
func bareLocations(unit *book.Unit) (locations []*Location) {
	legs := legsOf(unit)
	for _, place := range places {
		if place.at == CenterLeg && legs != 3 {
			continue
		}
		location := &Location{At: place.at, Name: place.name, Inward: place.inward}
		if legs == 4 {
			location.Name = cmp.Or(place.onFourLegs, place.name)
		}
		location.IsArm = place.column == "Arm" && legs != 4
		location.IsLeg = place.column == "Leg" || place.column == "Arm" && legs == 4
		location.IsTorso = place.at != Head && !location.IsArm && !location.IsLeg
		size := longLocation
		if location.IsLeg || place.at == Head {
			size = shortLocation
		}
		location.Slots = make([]Slot, size)
		locations = append(locations, location)
	}
	return locations
}

// The slots of the head or a leg, and of any other location.
const (
	shortLocation = 6
	longLocation  = 12
)

// frameOf returns a location's slots with only the fixed parts in them, which a record need not list.
func frameOf(unit *book.Unit, location *Location) []Filling {
	var parts []string
	switch {
	case location.At == Head:
		parts = []string{LifeSupport, Sensors, Cockpit, "", Sensors, LifeSupport}
	case location.At == CenterTorso:
		half := slices.Repeat([]string{Engine}, 3)
		parts = slices.Concat(half, slices.Repeat([]string{Gyro}, gyroSlots(unit)))
		if unit.EngineType != "compact" {
			parts = append(parts, half...)
		}
	case location.IsTorso:
		parts = slices.Repeat([]string{Engine}, sideEngineSlots(unit))
	case location.IsArm:
		parts = []string{Shoulder, UpperArm}
	default:
		parts = []string{Hip, UpperLeg, LowerLeg, Foot}
	}
	frame := make([]Filling, len(location.Slots))
	for i, part := range parts {
		frame[i].Name = part
	}
	return frame
}

func gyroSlots(unit *book.Unit) int {
	switch unit.Gyro {
	case "none":
		return 0
	case "compact":
		return 2
	case "xl":
		return 6
	}
	return 4
}

func sideEngineSlots(unit *book.Unit) int {
	clan := isClanChassis(unit)
	switch {
	case unit.EngineType == "light", unit.EngineType == "xl" && clan:
		return 2
	case unit.EngineType == "xl":
		return 3
	case unit.EngineType == "xxl" && clan:
		return 4
	case unit.EngineType == "xxl":
		return 6
	}
	return 0
}

func isClanChassis(unit *book.Unit) bool {
	return unit.Tech == "clan" || unit.Design != nil && unit.Design.ClanChassis
}

// slotsFor is the slots that one of an item fills on a unit. It is 0 if they vary with the design.
func slotsFor(unit *book.Unit, figures *book.Equipment) int {
	const heaviestWithPlainSlots = 100
	switch {
	case slices.Contains(figures.Tags, spread):
		return 0
	case unit.Tons > heaviestWithPlainSlots:
		return (figures.Slots + 1) / 2
	}
	return figures.Slots
}
