package force

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

func compositionOf(r *tool.Run, weight string) *book.Table {
	return tool.Need[*book.Table](r, "composition-"+weight)
}

// compose gives a Star its places, each with a weight class.
func (m *Muster) compose(star *Star) {
	t, name := compositionOf(m.r, star.Weight), "fix."+star.key+".mix"
	var rolled table.Outcome
	if text := m.text(name); text != "" {
		total, err := strconv.Atoi(text)
		if err != nil || total < -dice.MaxBonus || total > dice.MaxBonus {
			tool.Stop(tool.Invalid(m.prefix+name, "%s is not a total on %s", tool.Quote(text), t.Name))
		}
		rolled = table.At(t, total, "")
		m.note(star.heading(), t.ID, "Set, not rolled: %s", rolled.Text)
	} else {
		lines := m.Side.Effects("weight", "composition")
		m.explain(star.heading(), lines)
		rolled = table.Roll(m.r, t, table.Throw{Path: star.path + "mix", Group: m.group(star.heading()), Modifier: lines.Total(), Reject: RollAgain})
	}
	star.mix = rolled.Row.From
	classes := reading.Outcome(rolled, func(cell reading.Cell) []string { return readComposition(cell, UnitsIn(m.r, "star"), nil) })
	for i, class := range classes {
		star.Units = append(star.Units, m.place(star, i, class))
	}
}

func (m *Muster) place(star *Star, index int, class string) *Unit {
	name := "m" + strconv.Itoa(index+1)
	unit := &Unit{Weight: class, class: class, key: star.key + "." + name}
	unit.path = m.stream(star.path, name, unit.key)
	return unit
}
