package force

import (
	"strconv"

	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/view"
)

const asRolled = "As rolled"

// editor fixes any step of a Star by hand. Its menus would be most of the page, so only the Star asked for has them.
func (m *Muster) editor(star *Star) *view.Node {
	if !m.editable(star) {
		return nil
	}
	editing := m.text("edit") == star.key
	query := m.set("edit", star.key)
	var fields *view.Node
	if editing {
		query = m.set("edit", "")
		fields = view.El("div.fields", m.starFields(star), m.unitFields(star), m.commandFields(star))
	}
	toggle := view.Button("Change "+star.heading()+" by hand", query).Class("quiet")
	toggle.Set("aria-expanded", strconv.FormatBool(editing))
	return view.Controls(toggle, fields).Class("editor")
}

// starFields set a rolled Star's weight class and composition.
func (m *Muster) starFields(star *Star) []*view.Node {
	if m.Typed() {
		return nil
	}
	fields := []*view.Node{m.menu("Weight class", "fix."+star.key, asRolled, m.typeChoices())}
	if star.Weight == elemental || m.compositionOf(star.Weight) == nil {
		return fields
	}
	var mixes []view.Choice
	t := m.compositionOf(star.Weight)
	for i := range t.Rows {
		row := &t.Rows[i]
		mixes = append(mixes, view.Choice{Value: strconv.Itoa(row.From), Label: table.Text(t, row, -1)})
	}
	return append(fields, m.menu("Composition", "fix."+star.key+".mix", asRolled, mixes))
}

// unitFields set each place's 'Mech and skills.
func (m *Muster) unitFields(star *Star) []*view.Node {
	var fields []*view.Node
	for _, unit := range star.Units {
		if !m.Typed() {
			label := "Place " + unit.number() + ": " + unit.class
			fields = append(fields, m.menu(label, "fix."+unit.key, asRolled, designChoices(m.candidates(unit))))
		}
		param := "fix." + unit.key + ".skills"
		fields = append(fields, view.Input(unit.Name+": Gunnery/Piloting", "text", m.prefix+param, m.text(param),
			"placeholder", unit.skills(), "autocomplete", "off"))
	}
	return fields
}

// commandFields name the Star's commander, and offer it the lead of its Binary or Trinary.
func (m *Muster) commandFields(star *Star) []*view.Node {
	if len(star.Units) == 0 {
		return nil
	}
	var leaders []view.Choice
	for _, unit := range star.Units {
		leaders = append(leaders, view.Choice{Value: unit.number(), Label: unit.Name})
	}
	fields := []*view.Node{m.menu("Commander", "lead."+star.key, "The heaviest", leaders)}
	if m.size > 1 && m.captainOf(star) != star {
		fields = append(fields, view.Button("Lead the force from this "+star.called, m.set("lead."+m.company(star), star.key)))
	}
	return fields
}

// typeChoices lists the types of Star that the force can field.
func (m *Muster) typeChoices() []view.Choice {
	var choices []view.Choice
	offer := func(t Type) {
		choices = append(choices, view.Choice{Value: t.String(), Label: names.Label(t.describe())})
	}
	for _, class := range Classes {
		offer(Type{Weight: class})
	}
	if m.hasElementals() {
		offer(Type{Weight: elemental})
	}
	if m.canBeNova() {
		for _, class := range Classes {
			offer(Type{Weight: class, Nova: true})
		}
	}
	return choices
}

// candidates lists the designs that a place could have rolled.
func (m *Muster) candidates(unit *Unit) []design {
	if unit.source != nil {
		return designsOf(m.r.Book, unit.source, unit.class)
	}
	return designsFrom(m.outsiders(unit.class))
}
