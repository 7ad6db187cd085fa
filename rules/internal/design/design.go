// Package design works out a whole 'Mech from its record: every location, slot and item, and its
// Battle Value. A Design never changes once it is made, so the damage of a battle is kept elsewhere.
package design

import (
	"slices"

	"loremaster/rules/book"
)

// Design is one 'Mech, undamaged.
type Design struct {
	Unit *book.Unit
	Tons int
	Legs int // 2, 3 or 4
	// Walk, Run and Jump are its published MP, with no gear active.
	Walk, Run, Jump int
	// Engine is the rating. EngineType and Gyro take the words of book.Unit, and are never empty.
	Engine           int
	EngineType, Gyro string
	// HeatSinks counts them all, and Dissipation is the heat that they shed in a turn.
	HeatSinks, Dissipation int
	// Cockpit and StructureType are nil if they are standard.
	Cockpit, StructureType *Item

	// Locations is in the order HD, CT, LT, RT, LA, RA, LL, RL, and then a third leg, CL.
	Locations []*Location
	// Items lists all that is in its slots, the engine and actuators too, in the order of the locations.
	// Any that take no slot come last.
	Items []*Item
	// Unknown names the items that the site has no figures for.
	Unknown []string
	// Arranged is set if the record gives a loadout but no slots, so that their order is ours.
	Arranged bool
	// Unarmored is set if the record gives a loadout but no armor, which is enough for heat but not for a sheet.
	Unarmored bool
}

// The locations. On four legs, the front pair has the arms' codes.
const (
	Head        = "HD"
	CenterTorso = "CT"
	LeftTorso   = "LT"
	RightTorso  = "RT"
	LeftArm     = "LA"
	RightArm    = "RA"
	LeftLeg     = "LL"
	RightLeg    = "RL"
	CenterLeg   = "CL"
)

// Location is one part of a 'Mech's body.
type Location struct {
	At   string // such as LA
	Name string // such as Left arm, or Front left leg
	// Inward is the location that takes its excess damage. The head and the center torso have none.
	Inward                 string
	IsArm, IsLeg, IsTorso  bool
	Armor, Rear, Structure int
	// ArmorType is nil if it is standard.
	ArmorType *Item
	// Slots has 6 or 12 entries.
	Slots []Slot
	// CASE is set if an explosion stops here: by CASE, by CASE II, or on any Clan chassis.
	CASE bool
}

// Slot is one critical slot.
type Slot struct {
	// Item is nil if the slot is empty. The slots of one item all point to it.
	Item *Item
	// Shared is a second item in the slot, which only a 'Mech of over 100 tons has.
	Shared  *Item
	Armored bool
}

// Hittable reports whether a critical hit can land on the slot. If not, it is rolled again.
func (s Slot) Hittable() bool { return s.Item != nil && !s.Item.Has(Unhittable) }

// Label names what is in the slot, or is "" if it is empty.
func (s Slot) Label() string {
	if s.Item == nil {
		return ""
	}
	label := s.Item.Label
	if s.Shared != nil {
		label += Sharing + s.Shared.Label
	}
	if s.Armored {
		label += " (armored)"
	}
	return label
}

// Code is what a sheet calls the location. That is its At, but for the front pair of four legs.
func (l *Location) Code() string {
	switch {
	case l.IsLeg && l.At == LeftArm:
		return "FLL"
	case l.IsLeg && l.At == RightArm:
		return "FRL"
	}
	return l.At
}

// Location returns the location with this code, or nil.
func (d *Design) Location(at string) *Location {
	for _, location := range d.Locations {
		if location.At == at {
			return location
		}
	}
	return nil
}

// Weapons lists its weapons, anti-missile systems and TAG among them.
func (d *Design) Weapons() []*Item { return d.where((*Item).IsWeapon) }

// Bins lists its ammunition, one item for each bin.
func (d *Design) Bins() []*Item { return d.where((*Item).IsBin) }

// BinsFor lists the bins that a weapon can fire from.
func (d *Design) BinsFor(weapon *Item) []*Item {
	return d.where(func(item *Item) bool { return item.IsBin() && item.Ammo == weapon.Ammo })
}

// Tagged lists the items that have a tag.
func (d *Design) Tagged(tag string) []*Item {
	return d.where(func(item *Item) bool { return item.Has(tag) })
}

// Has reports whether any item has a tag.
func (d *Design) Has(tag string) bool {
	return slices.ContainsFunc(d.Items, func(item *Item) bool { return item.Has(tag) })
}

func (d *Design) where(keep func(*Item) bool) (items []*Item) {
	for _, item := range d.Items {
		if keep(item) {
			items = append(items, item)
		}
	}
	return items
}

// Has reports whether an item in the location's slots has a tag.
func (l *Location) Has(tag string) bool { return l.Count(tag) > 0 }

// Count is the number of the location's slots that hold an item with a tag.
func (l *Location) Count(tag string) (count int) {
	for _, slot := range l.Slots {
		if slot.Item.Has(tag) || slot.Shared.Has(tag) {
			count++
		}
	}
	return count
}
