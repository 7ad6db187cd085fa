package design

import (
	"cmp"
	"fmt"
	"slices"

	"loremaster/rules/book"
)

// mostOfOneMount limits how many items one line of a loadout makes.
const mostOfOneMount = 100

// CheckLoadouts warns of each line whose count is cut short. It is no error, since released versions accept such a line.
func CheckLoadouts(b *book.Book) (faults []book.Fault) {
	for _, unit := range book.All[*book.Unit](b) {
		for i, mount := range unit.Loadout {
			if mount.Count <= mostOfOneMount {
				continue
			}
			faults = append(faults, book.Fault{
				Record: unit, Key: fmt.Sprintf("loadout.%d.count", i+1), Warning: true,
				Message: fmt.Sprintf("this count is %d, but the limit is %d for one line of a loadout, so the tools leave out the rest",
					mount.Count, mostOfOneMount),
			})
		}
	}
	return faults
}

// arrange lays a loadout out in the slots, in its own order. What does not fit is carried without a slot.
func (m *builder) arrange() {
	for _, location := range m.Locations {
		mounts := slices.DeleteFunc(slices.Clone(m.Unit.Loadout), func(mount book.Mount) bool { return mount.At != location.At })
		frame := frameOf(m.Unit, location)
		free := freeSlots(frame)
		if location.IsArm {
			room := len(free) - m.slotsOf(mounts)
			for _, actuator := range []string{LowerArm, Hand}[:min(2, max(0, room))] {
				frame[free[0]].Name = actuator
				free = free[1:]
			}
		}
		m.fill(location, frame)
		for _, mount := range mounts {
			free = m.place(mount, location, free)
		}
	}
	for _, gear := range m.Unit.Gear {
		if !m.Has(gear) {
			m.typeOf(gear)
		}
	}
}

// place puts one line of a loadout in the free slots, and returns those that are left.
func (m *builder) place(mount book.Mount, location *Location, free []int) []int {
	filling := Filling{Name: mount.Item}
	if mount.Ammo {
		filling.Name = BinName(mount.Item, "")
	}
	for range countOf(mount) {
		item := m.add(filling, location.At)
		item.Size = min(m.sizeOfMount(mount), len(free))
		for _, at := range free[:item.Size] {
			location.Slots[at].Item = item
		}
		free = free[item.Size:]
	}
	return free
}

func countOf(mount book.Mount) int { return min(max(1, mount.Count), mostOfOneMount) }

func (m *builder) sizeOfMount(mount book.Mount) int {
	if mount.Ammo {
		return 1
	}
	return cmp.Or(max(0, mount.Slots), sizeOf(m.book, m.Unit, Filling{Name: mount.Item}))
}

func (m *builder) slotsOf(mounts []book.Mount) (slots int) {
	for _, mount := range mounts {
		slots += countOf(mount) * m.sizeOfMount(mount)
	}
	return slots
}

// takeLoadoutSinks counts the heat sinks that a record gives by heat_sinks, and those in its loadout.
func (m *builder) takeLoadoutSinks() {
	m.HeatSinks, m.Dissipation = m.base.HeatSinks, m.base.Dissipation
	for _, mount := range m.Unit.Loadout {
		item := find(m.book, mount.Item).figures
		if item != nil && item.Numbers["dissipation"] > 0 {
			m.HeatSinks += countOf(mount)
			m.Dissipation += countOf(mount) * int(item.Numbers["dissipation"])
		}
	}
}
