package design

import (
	"slices"
	"strings"

	"loremaster/rules/book"
)

// spread is the tag of an item whose slots, wherever they are, are all one item.
const spread = "spread"

// An Inner Sphere item that the Clans have too is told apart by the start of its id and the end of its name.
const (
	TwinPrefix = "is-"
	TwinSuffix = " (Inner Sphere)"
)

// A mounting is an item with the slots that it fills when whole, or 0 if those vary.
type mounting struct {
	item    *Item
	filling Filling
	size    int
}

// fill puts items in a location's slots. The locations must be filled from the center outward.
func (m *builder) fill(location *Location, slots []Filling) {
	for i, filling := range slots {
		if filling.Name == "" {
			continue
		}
		slot := &location.Slots[i]
		slot.Armored = filling.Armored
		filling.Armored = false
		first, second, shared := strings.Cut(filling.Name, Sharing)
		filling.Name = first
		slot.Item = m.itemFor(filling, location)
		if shared {
			filling.Name = second
			slot.Shared = m.itemFor(filling, location)
		}
	}
}

// itemFor returns the item that one more slot belongs to.
func (m *builder) itemFor(filling Filling, location *Location) *Item {
	for _, open := range m.unfinished {
		if open.filling == filling && open.continuesIn(location) {
			open.item.Size++
			return open.item
		}
	}
	item := m.add(filling, location.At)
	item.Size = 1
	if size := slotsFor(m.Unit, item.Equipment); size != 1 && !item.IsBin() {
		m.unfinished = append(m.unfinished, &mounting{item: item, filling: filling, size: size})
	}
	return item
}

func (open *mounting) continuesIn(location *Location) bool {
	switch {
	case open.item.Has(spread):
		return true
	case open.size == 0:
		return open.item.At == location.At
	case open.item.Size >= open.size:
		return false
	}
	return open.item.At == location.At || open.item.At == location.Inward && open.item.IsWeapon()
}

// add lists a new item, which has no slots yet.
func (m *builder) add(filling Filling, at string) *Item {
	item := identify(m.book, filling)
	item.Index = len(m.Items)
	item.At = at
	item.Rear, item.Turret, item.Guidance = filling.Rear, filling.Turret, filling.Guidance
	switch {
	case item.Rear:
		item.Label += " (rear)"
	case item.Turret:
		item.Label += " (turret)"
	case item.Guidance != "":
		item.Label += " (" + guidanceNames[item.Guidance] + ")"
	}
	if item.Unknown && !slices.Contains(m.Unknown, item.Name) {
		m.Unknown = append(m.Unknown, item.Name)
	}
	m.Items = append(m.Items, item)
	return item
}

var guidanceNames = map[string]string{Artemis: "Artemis IV", ArtemisV: "Artemis V", Narc: "Narc"}

func identify(b *book.Book, filling Filling) *Item {
	id, munition, isBin := splitBinName(filling.Name)
	if !isBin {
		id = filling.Name
	}
	found := find(b, id)
	item := &Item{Equipment: found.figures, Page: found.page}
	if found.figures != nil && isBin {
		item.Bin = binOf(found.figures, munition)
	}
	if found.figures == nil || isBin && item.Bin == nil {
		nameOnly := &book.Equipment{Meta: book.Meta{ID: filling.Name, Name: filling.Name}}
		return &Item{Equipment: nameOnly, Label: filling.Name, Unknown: true}
	}
	if item.Ammo == "" && item.Shots > 0 {
		ownKind := *item.Equipment
		ownKind.Ammo = ownKind.ID
		item.Equipment = &ownKind
	}
	item.Label = strings.TrimSuffix(item.Name, TwinSuffix)
	if isBin {
		item.Label += " " + strings.TrimSpace(MunitionName(munition)+" "+ammoWord)
	}
	return item
}

// MunitionName is a munition in a player's words.
func MunitionName(munition string) string {
	const longestInitials = 3
	if munition == "half" {
		return "half-ton"
	}
	if len(munition) <= longestInitials {
		return strings.ToUpper(munition)
	}
	return munition
}

// services pairs the tag of each item that serves one weapon with the tag that the weapon must have.
var services = []struct{ server, weapon string }{
	{server: Artemis, weapon: "guided"},
	{server: ArtemisV, weapon: "guided"},
	{server: Apollo, weapon: "mrm"},
	{server: capacitor, weapon: "ppc"},
	{server: "insulator", weapon: "laser"},
	{server: "pulse-module", weapon: "laser"},
}

const capacitor = "capacitor"

// link gives each Artemis system or the like to a weapon in its location: the
// nearest before it if there is one, and otherwise the first after it.
func (m *builder) link() {
	for _, service := range services {
		for _, server := range m.Tagged(service.server) {
			var served *Item
			for _, weapon := range m.Tagged(service.weapon) {
				if weapon.At == server.At && weapon.Linked == nil && (served == nil || weapon.Index < server.Index) {
					served = weapon
				}
			}
			if served != nil {
				served.Linked = server
			}
		}
	}
}
