package force

import (
	"cmp"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Why a force cannot have some type of Star.
const (
	novasAreFrontLine = "only a front-line Clan force has Novas"
	elementalsAreClan = "only the Clans have Elementals"
	tooManyElementals = "over the limit of Elemental Stars"
)

// Weigher is the roll for the weight classes of the groups in one size,
// as one force makes it. The generator and the odds both read it.
type Weigher struct {
	table    *book.Table
	column   string
	called   string // what one of the groups is
	stars    int
	oneByOne bool // each group has a roll of its own
	modifier int
	lines    effect.Lines // every effect that bears on the roll
	novaOn   []int        // further totals that give a Nova
	allNova  bool
	// noNova and noElementals say why that result is rolled again.
	noNova, noElementals string
}

// plainWeigher is the roll without any formation's rules.
func (m *Muster) plainWeigher(size, line string) *Weigher {
	own, group := sizeIn(m.organised, size), m.organised.Group()
	w := &Weigher{
		table: tool.Need[*book.Table](m.r, group.Weights), called: group.Name,
		stars: own.Count(m.r.Book), oneByOne: own.Weights == "",
	}
	if own != group && !w.oneByOne {
		w.table = tool.Need[*book.Table](m.r, own.Weights)
		w.column = weightsColumn(w.table, own)
	}
	if line != Front && m.organised.Lines {
		w.noNova = novasAreFrontLine
	}
	return w
}

// weightsColumn is the heading of a size's column, as a roll asks for it.
func weightsColumn(t *book.Table, size organisation.Size) string {
	if t.Column(size.ID()) < 0 && t.Column(size.Name) >= 0 {
		return size.Name
	}
	return size.ID()
}

func (m *Muster) weigher(size string) *Weigher {
	w := m.plainWeigher(size, m.Line)
	switch {
	case !m.hasElementals():
		w.noElementals = elementalsAreClan
		w.noNova = novasAreFrontLine
	case m.Given(nova) == "no":
		w.noNova = "no Nova was wanted"
	}
	w.lines = m.Side.Effects("weight")
	w.modifier = w.lines.Total()
	m.limitNovas(w, size)
	if len(m.Side.Effects("star-type")) > 0 {
		// A front-line Star is what a rule means by an OmniMech Star.
		unitType := "mech"
		if m.Line == Front {
			unitType = "omnimech"
		}
		w.addTypeRules(m.under("unit.type", unitType).Effects("star-type"))
	}
	return w
}

// addTypeRules takes in a formation's rules on Novas and Elemental Stars.
func (w *Weigher) addTypeRules(lines effect.Lines) {
	w.lines = append(w.lines, lines...)
	for _, line := range lines.Applied() {
		if total, known := line.Whole(line.Effect.Roll); known && line.Word() == nova {
			w.novaOn = append(w.novaOn, total)
		}
		if isAllNovas(line) {
			w.allNova = true
		}
		if most, known := line.Whole(line.Effect.ElementalStars); known && most < w.stars {
			w.noElementals = tooManyElementals
			w.noNova = tooManyElementals
		}
	}
}

// isAllNovas reports an effect that makes a Nova of every Star, whatever is rolled.
func isAllNovas(line *effect.Line) bool { return line.Word() == nova && line.Effect.Roll == "all" }

func (w *Weigher) makesEveryStarANova() bool { return w.allNova && w.noNova == "" }

// limitNovas bars a Nova that the force has too few OmniMechs to fill.
func (m *Muster) limitNovas(w *Weigher, size string) {
	for _, line := range m.rulesFor(placeFacts{}).Op(effect.Table, "cap").Applied() {
		most, known := line.Whole(line.Effect.OmniMechs)
		if known && most < m.UnitsIn(size) && w.noNova == "" {
			w.noNova = "it needs more OmniMechs than " + line.Rule.Name + " allows"
		}
	}
}

// isNova reports whether a first roll gives a Nova or a Supernova.
func (w *Weigher) isNova(o table.Outcome) bool {
	return saysNova(o) || slices.Contains(w.novaOn, o.Read())
}

func saysNova(o table.Outcome) bool { return wordOf(o.Text, nova, "supernova") != "" }

func saysElemental(o table.Outcome) bool { return wordOf(o.Text, elemental) != "" }

// rejectsFirst says why an outcome of the first roll is rolled again, or "" if it stands.
func (w *Weigher) rejectsFirst(o table.Outcome) string {
	switch {
	case w.isNova(o):
		return w.noNova
	case saysElemental(o):
		return w.noElementals
	}
	return RollAgain(o)
}

// rejectsNovaWeight is rejectsFirst for the second roll, which gives a Nova's 'Mechs their weight class.
func rejectsNovaWeight(o table.Outcome) string {
	if saysElemental(o) || saysNova(o) {
		return "a Nova's 'Mechs need a weight class"
	}
	return RollAgain(o)
}

// usableModifier is the modifier, eased towards 0 if it would leave no result that can stand.
func (w *Weigher) usableModifier(reject func(table.Outcome) string) int {
	d := table.Dice(w.table)
	span := d.Max() - d.Min()
	sign := cmp.Compare(w.modifier, 0)
	for size := min(sign*w.modifier, span); size > 0; size-- {
		for total := d.Min(); total <= d.Max(); total++ {
			if reject(table.At(w.table, total+sign*size, w.column)) == "" {
				return sign * size
			}
		}
	}
	return 0
}

// roll returns the type of each Star. If they are known to be Novas, only their weight class is rolled.
func (w *Weigher) roll(r *tool.Run, path, group string, isNova bool) []Type {
	if !w.oneByOne {
		return w.rollOnce(r, path, group, isNova, w.stars)
	}
	var types []Type
	for i := range w.stars {
		types = append(types, w.rollOnce(r, path+".s"+strconv.Itoa(i+1), group, isNova, 1)...)
	}
	slices.SortStableFunc(types, func(a, b Type) int { return slices.Index(weights, a.Weight) - slices.Index(weights, b.Weight) })
	return types
}

// rollOnce returns the types of so many Stars, from one result.
func (w *Weigher) rollOnce(r *tool.Run, path, group string, isNova bool, stars int) []Type {
	rollOnTable := func(path string, reject func(table.Outcome) string) table.Outcome {
		throw := table.Throw{Path: path, Group: group, Column: w.column, Modifier: w.usableModifier(reject), Reject: reject}
		return table.Roll(r, w.table, throw)
	}
	var rolled table.Outcome
	if !isNova {
		rolled = rollOnTable(path, w.rejectsFirst)
		isNova = w.isNova(rolled)
		if isNova && !saysNova(rolled) {
			rule := w.lines.Op(effect.Table, nova).First().Rule
			Note(r, group, rule.ID, "For this formation a %d is a Nova, so the weight class is rolled again", rolled.Read())
		}
	}
	if isNova {
		rolled = rollOnTable(path+".nova", rejectsNovaWeight)
	}
	classes := reading.Outcome(rolled, func(cell reading.Cell) []string {
		return readStarWeights(cell, organisation.Count{Value: stars}, w.called)
	})
	types := make([]Type, len(classes))
	for i, class := range classes {
		types[i] = Type{Weight: class, Nova: isNova}
	}
	return types
}

// adopt returns as much of the other side's types as this force can field, or nil.
func (w *Weigher) adopt(shared []Type) []Type {
	if len(shared) == 0 {
		return nil
	}
	var types []Type
	for i := range w.stars {
		t := shared[i%len(shared)]
		if t.Weight == elemental && w.noElementals != "" {
			return nil
		}
		types = append(types, Type{Weight: t.Weight, Nova: t.Nova && w.noNova == ""})
	}
	return types
}
