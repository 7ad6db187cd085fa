package design

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"loremaster/rules/book"
)

// Given reports whether a unit's record has enough for Of, without working the design out.
func Given(unit *book.Unit) bool {
	return unit.Design != nil || len(unit.Loadout) > 0 || len(unit.Locations) > 0
}

// A mistake is what is wrong with one key of a unit's record.
type mistake struct {
	unit *book.Unit
	key  string
	err  error
}

func (m *mistake) Error() string {
	return fmt.Sprintf("the design of the %s cannot be read: %s", m.unit.Name, m.err)
}

// Of works out a unit's design. Its error, in a player's words, says what the record lacks.
// Nothing counts as read until Read is called.
func Of(b *book.Book, unit *book.Unit) (*Design, error) {
	if !Given(unit) {
		return nil, fmt.Errorf("this site has no armor or weapons for the %s", unit.Name)
	}
	b.Complete(unit)
	made := &builder{book: b, base: baseOf(b, unit), given: cmp.Or(unit.Design, new(book.Design))}
	made.Design = &Design{
		Unit:       unit,
		Tons:       unit.Tons,
		Legs:       legsOf(unit),
		Walk:       unit.Walk,
		Run:        unit.Walk + (unit.Walk+1)/2,
		Jump:       unit.Jump,
		Engine:     cmp.Or(unit.Engine, unit.Tons*unit.Walk),
		EngineType: cmp.Or(unit.EngineType, "fusion"),
		Gyro:       cmp.Or(unit.Gyro, "standard"),
		Locations:  bareLocations(unit),
		Arranged:   len(made.given.Slots) == 0 && len(unit.Loadout) > 0,
	}
	for _, step := range []func() *mistake{made.takeArmor, made.takeSlots, made.takeTypes, made.takeSinks} {
		if wrong := step(); wrong != nil {
			return nil, wrong
		}
	}
	made.link()
	for _, location := range made.Locations {
		location.CASE = isClanChassis(unit) || location.Has(CASE) || location.Has(CASEII)
	}
	return made.Design, nil
}

// baseOf returns the unit that holds this one's locations and heat sinks, which may be itself.
func baseOf(b *book.Book, unit *book.Unit) *book.Unit {
	if unit.Base == "" {
		return unit
	}
	base := cmp.Or(book.Peek[*book.Unit](b, unit.Base), unit)
	b.Complete(base)
	return base
}

// builder makes one Design.
type builder struct {
	*Design
	book  *book.Book
	base  *book.Unit
	given *book.Design
	// unfinished holds the items that may take more slots.
	unfinished []*mounting
}

func (m *builder) wrong(key string, err error) *mistake {
	return &mistake{unit: m.Unit, key: key, err: err}
}

func (m *builder) takeArmor() *mistake {
	m.takeLocations(m.base.Locations)
	line := m.given.Armor
	if line == "" && len(m.base.Locations) == 0 && m.base.Design != nil {
		line = m.base.Design.Armor
	}
	if line != "" {
		if err := m.readArmor(line); err != nil {
			return m.wrong("design.armor", err)
		}
	}
	hasStructure := m.takeStructure(m.book)
	m.Unarmored = !hasStructure || line == "" && len(m.base.Locations) == 0
	return nil
}

func (m *builder) takeSlots() *mistake {
	if m.Arranged {
		m.arrange()
		return nil
	}
	if wrong := m.checkLocations("design.slots", m.given.Slots); wrong != nil {
		return wrong
	}
	for _, location := range m.Locations {
		slots, err := readSlots(m.book, m.Unit, location, m.given.Slots[location.At])
		if err != nil {
			return m.wrong("design.slots."+location.At, err)
		}
		m.fill(location, slots)
	}
	return nil
}

func (m *builder) checkLocations(key string, byLocation map[string]string) *mistake {
	for _, at := range slices.Sorted(maps.Keys(byLocation)) {
		if m.Location(at) == nil {
			return m.wrong(key+"."+at, fmt.Errorf("%.30q is not one of its locations: %s", at, m.locationCodes()))
		}
	}
	return nil
}

// takeTypes finds the cockpit, the structure, the armor and whatever else takes no slot.
func (m *builder) takeTypes() *mistake {
	m.Cockpit = m.typeOf(m.given.Cockpit)
	m.StructureType = m.typeOf(m.given.StructureType)
	for _, location := range m.Locations {
		location.ArmorType = m.typeOf(cmp.Or(m.given.Patchwork[location.At], m.given.ArmorType))
	}
	for _, id := range m.given.Unslotted {
		m.typeOf(id)
	}
	return m.checkLocations("design.patchwork", m.given.Patchwork)
}

// typeOf returns the design's item of this name, and adds it if no slot holds it.
func (m *builder) typeOf(name string) *Item {
	if name == "" || name == "standard" {
		return nil
	}
	for _, item := range m.Items {
		if item.ID == name {
			return item
		}
	}
	return m.add(Filling{Name: name}, CenterTorso)
}

func (m *builder) takeSinks() *mistake {
	sinks := m.given
	if sinks.Sinks == 0 && m.base.HeatSinks == 0 && m.base.Design != nil {
		sinks = m.base.Design
	}
	if sinks.Sinks < 0 || sinks.Sinks > MostSinks {
		return m.wrong("design.sinks", fmt.Errorf("a 'Mech may have from 0 to %d heat sinks", MostSinks))
	}
	m.HeatSinks, m.Dissipation = sinks.Sinks, sinks.Sinks
	if sinks.DoubleSinks {
		m.Dissipation *= 2
	}
	if sinks.Sinks == 0 {
		m.takeLoadoutSinks()
	}
	for _, item := range m.Items {
		if !item.IsBin() && sinks.Sinks > 0 {
			m.Dissipation += int(item.Numbers["more_dissipation"])
		}
	}
	return nil
}
