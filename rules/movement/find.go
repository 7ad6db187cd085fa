package movement

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// A meaning is one unit that a typed name can stand for. The lowest rank wins.
type meaning struct {
	unit *book.Unit
	rank int
}

// What adds to a meaning's rank. The books' own 'Mechs come before any that
// were imported, so that an import never changes what a name means.
const (
	chassisOnly = 1 << iota
	secondName
	imported
)

// nameIndex holds the meanings of each folded name.
type nameIndex map[string][]meaning

func meanings(b *book.Book) nameIndex {
	return book.Index(b, "meanings of 'Mech names", func() nameIndex {
		index := nameIndex{}
		for _, unit := range book.All[*book.Unit](b) {
			index.addUnit(unit)
		}
		return index
	})
}

func (index nameIndex) addUnit(unit *book.Unit) {
	index.add(names.Fold(unit.Name), unit, 0)
	index.addChassis(unit.Chassis, unit, 0)
	for _, name := range append([]string{unit.InnerSphereName, unit.MegaMekChassis}, unit.Nicknames...) {
		index.addChassis(name, unit, secondName)
	}
	// A code such as LCT-1V names a 'Mech by itself, and Prime does not.
	if model := names.Fold(unit.Model); strings.ContainsAny(model, "0123456789") {
		index.add(model, unit, secondName+chassisOnly)
	}
}

// addChassis adds a name for a unit's chassis: before its model, after it, and alone.
func (index nameIndex) addChassis(name string, unit *book.Unit, rank int) {
	chassis := names.Fold(strings.TrimSuffix(name, " "+unit.Model))
	if chassis == "" {
		return
	}
	model := names.Fold(unit.Model)
	index.add(chassis+model, unit, rank)
	index.add(model+chassis, unit, rank)
	index.add(chassis, unit, rank+chassisOnly)
}

// add keeps the first rank that a unit is given for a name.
func (index nameIndex) add(name string, unit *book.Unit, rank int) {
	if name == "" || slices.ContainsFunc(index[name], func(m meaning) bool { return m.unit == unit }) {
		return
	}
	if unit.Imported != "" {
		rank += imported
	}
	index[name] = append(index[name], meaning{unit: unit, rank: rank})
}

// Find returns the 'Mech that a typed name means. If it had to choose among
// models, note says which it took and why.
func Find(b *book.Book, typed string) (unit *book.Unit, note string, err error) {
	if unit := book.Peek[*book.Unit](b, typed); unit != nil {
		return unit, "", nil
	}
	all := meanings(b)[names.Fold(typed)]
	if len(all) == 0 {
		unit, err = findAsRecord(b, typed)
		return unit, "", err
	}
	models, rank := bestRanked(all)
	unit = models[0]
	standard := slices.IndexFunc(models, isStandard)
	if standard >= 0 {
		unit = models[standard]
	}
	alike := !slices.ContainsFunc(models, func(other *book.Unit) bool { return !movesLike(unit, other) })
	namesModel := rank&chassisOnly == 0
	switch {
	case len(all) == 1 || (len(models) == 1 && namesModel):
		return unit, "", nil
	case alike && len(models) == len(all):
		note = "all of which convert alike"
	case standard >= 0 || alike:
		note = "of which this is the standard one"
	default:
		return nil, "", ambiguous(typed, models)
	}
	return unit, fmt.Sprintf("Showing the %s. %s fits %d 'Mechs here, %s.", unit.Name, tool.Quote(typed), len(all), note), nil
}

// findAsRecord looks for a 'Mech as for any record. Failing that, it suggests a chassis that starts with what was typed.
func findAsRecord(b *book.Book, typed string) (*book.Unit, error) {
	record, err := tool.Find(b, "unit", typed, nil)
	if err == nil {
		unit, _ := record.(*book.Unit)
		return unit, nil
	}
	folded := names.Fold(typed)
	for _, chassis := range chassisNames(b) {
		if folded != "" && strings.HasPrefix(names.Fold(chassis), folded) {
			return nil, fmt.Errorf("no 'Mech is called %s; did you mean %s?", tool.Quote(typed), tool.Quote(chassis))
		}
	}
	return nil, err
}

// bestRanked returns the units that share the lowest rank.
func bestRanked(all []meaning) (units []*book.Unit, rank int) {
	rank = slices.MinFunc(all, func(a, b meaning) int { return a.rank - b.rank }).rank
	for _, m := range all {
		if m.rank == rank {
			units = append(units, m.unit)
		}
	}
	return units, rank
}

func isStandard(unit *book.Unit) bool {
	return slices.Contains([]string{"", "prime", "standard"}, names.Fold(unit.Model))
}

func movesLike(a, b *book.Unit) bool {
	return a.Tons == b.Tons && a.Walk == b.Walk && a.Jump == b.Jump && a.Engine == b.Engine &&
		a.EngineType == b.EngineType && a.Gyro == b.Gyro && a.Jets == b.Jets && slices.Equal(a.Gear, b.Gear)
}

func ambiguous(typed string, models []*book.Unit) error {
	const mostListed = 12
	var listed []string
	for _, unit := range models[:min(len(models), mostListed)] {
		listed = append(listed, unit.Name+" ("+unit.ID+")")
	}
	if len(models) > mostListed {
		listed = append(listed, fmt.Sprintf("and %d more", len(models)-mostListed))
	}
	return fmt.Errorf("%s fits 'Mechs that convert differently; name one of: %s", tool.Quote(typed), strings.Join(listed, "; "))
}

// Models returns the units of one chassis. They do not count as read.
func Models(b *book.Book, chassis string) []*book.Unit { return byChassis(b)[chassis] }

func byChassis(b *book.Book) map[string][]*book.Unit {
	return book.Index(b, "units by chassis", func() map[string][]*book.Unit {
		models := map[string][]*book.Unit{}
		for _, unit := range book.All[*book.Unit](b) {
			models[unit.Chassis] = append(models[unit.Chassis], unit)
		}
		return models
	})
}
