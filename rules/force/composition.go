package force

import (
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// compositionOf returns the table of the 'Mechs' classes in a group of one class, or nil if the organisation has none.
func (m *Muster) compositionOf(weight string) *book.Table {
	if len(m.organised.Composition) != len(Classes) {
		return nil
	}
	return tool.Need[*book.Table](m.r, m.organised.Composition[slices.Index(Classes, weight)])
}

// compose gives a Star its places, each with a weight class.
func (m *Muster) compose(star *Star) {
	classes := slices.Repeat([]string{star.Weight}, m.perGroup())
	if t := m.compositionOf(star.Weight); t != nil {
		outcome := m.settleComposition(star, t)
		star.mix = outcome.Row.From
		classes = reading.Outcome(outcome, func(cell reading.Cell) []string {
			return readComposition(cell, organisation.Count{Value: m.perGroup()})
		})
	}
	for i, class := range classes {
		unit := &Unit{Weight: class}
		m.place(star, i, unit)
		star.Units = append(star.Units, unit)
	}
}

// settleComposition takes the row of the Star's composition table that the player set, or else rolls.
func (m *Muster) settleComposition(star *Star, t *book.Table) table.Outcome {
	param := "fix." + star.key + ".mix"
	text := m.text(param)
	if text == "" {
		lines := m.Side.Effects("weight", "composition")
		m.explain(star.heading(), lines)
		throw := table.Throw{Path: star.path + "mix", Group: m.group(star.heading()), Modifier: lines.Total(), Reject: RollAgain}
		return table.Roll(m.r, t, throw)
	}
	total, err := strconv.Atoi(text)
	if err != nil || total < -dice.MaxBonus || total > dice.MaxBonus {
		tool.Stop(tool.Invalid(m.prefix+param, "%s is not a total on %s", tool.Quote(text), t.Name))
	}
	outcome := table.At(t, total, "")
	m.note(star.heading(), t.ID, "Set, not rolled: %s", outcome.Text)
	return outcome
}

// place gives a unit its numbered place in a Star.
func (m *Muster) place(star *Star, index int, unit *Unit) {
	name := "m" + strconv.Itoa(index+1)
	unit.class = unit.Weight
	unit.key = star.key + "." + name
	unit.path = m.stream(star.path, name, unit.key)
}

// newStar returns an empty Star with its number, counted from 1.
func (m *Muster) newStar(number int, starType Type) *Star {
	key := "s" + strconv.Itoa(number)
	return &Star{Type: starType, Units: []*Unit{}, called: m.groupName(), key: key, path: m.stream(m.prefix, key, key)}
}
