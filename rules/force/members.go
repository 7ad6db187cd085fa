package force

import (
	"slices"
	"strconv"

	"loremaster/rules/names"
)

// PointName is what a Point of Elementals is called in a list of units.
const PointName = "Elemental Point"

// Member is one of a force's units, as bids and battles count them: a 'Mech, or a Point of Elementals.
type Member struct {
	// Key names it in parameters: s1.m3, or s1.p2 for a Point.
	Key               string
	Name              string
	Gunnery, Piloting int
	BV                *int
	Locked            bool
	Star              *Star
	// Mech is nil for a Point.
	Mech *Unit
}

// Members lists the force's units, Star by Star.
func (m *Muster) Members() (all []Member) {
	for _, star := range m.Stars {
		for _, unit := range star.Units {
			all = append(all, Member{
				Key: unit.key, Name: unit.Name, Gunnery: unit.Gunnery, Piloting: unit.Piloting, BV: unit.BV,
				Locked: unit.key != "" && m.locked(unit), Star: star, Mech: unit,
			})
		}
		for i := range star.Elementals {
			all = append(all, Member{
				Key: star.pointKey(i), Name: PointName, Gunnery: m.point.Gunnery, Piloting: m.point.Piloting, BV: m.point.BV, Star: star,
			})
		}
	}
	return all
}

func (s *Star) pointKey(index int) string { return s.key + ".p" + strconv.Itoa(index+1) }

// Count is the number of units that Raise would field, given the same types and number to keep. It rolls nothing.
func (m *Muster) Count(types []Type, keep int) (units int, hasNova bool) {
	if m.Typed() {
		return len(m.owned), false
	}
	empty := 0
	if keep > 0 {
		empty = max(0, m.perGroup()*len(types)-keep)
	}
	for i, starType := range types {
		if fixed := m.text("fix.s" + strconv.Itoa(i+1)); fixed != "" {
			starType.Nova = wordOf(fixed, nova) != ""
		}
		places := max(0, m.perGroup()-empty)
		empty -= m.perGroup() - places
		units += places
		if starType.Nova {
			units += places
			hasNova = true
		}
	}
	return units, hasNova
}

// Spared lists the keys of the force's units in the order that they stay behind, unless the player chooses:
// from the lightest of the first Star, with a Nova's Points and 'Mechs in turn, or from the end of a typed list.
func (m *Muster) Spared() (keys []string) {
	if m.Typed() {
		for _, unit := range slices.Backward(m.owned) {
			keys = append(keys, unit.key)
		}
		return keys
	}
	for _, star := range m.Stars {
		for i := range max(len(star.Units), star.Elementals) {
			if i < star.Elementals {
				keys = append(keys, star.pointKey(i))
			}
			if i < len(star.Units) {
				keys = append(keys, star.Units[i].key)
			}
		}
	}
	return keys
}

// GiveUp takes the units with these keys out of a finished force. The others stay as they are, but for who leads them.
func (m *Muster) GiveUp(keys []string) {
	leaderGone := false
	for _, member := range m.Members() {
		if !slices.Contains(keys, member.Key) {
			continue
		}
		star := member.Star
		if member.Mech == nil {
			star.Elementals--
			continue
		}
		star.Units = slices.DeleteFunc(slices.Clone(star.Units), func(u *Unit) bool { return u == member.Mech })
		star.withoutMechs = len(star.Units) == 0
		leaderGone = leaderGone || member.Mech.Rank != ""
	}
	m.Stars = slices.DeleteFunc(m.Stars, func(star *Star) bool { return len(star.Units)+star.Elementals == 0 })
	m.note(wholeForce, "ruling-short-forces", "Given up in the bidding: %s", names.Count(len(keys), "unit"))
	if leaderGone {
		m.reappoint()
	}
}

func (m *Muster) reappoint() {
	for _, star := range m.Stars {
		for _, unit := range star.Units {
			unit.Rank = ""
		}
		if len(star.Units) > 0 {
			m.appoint(star)
		}
	}
	m.promote()
}
