package force

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func icon(outline string) *view.Node {
	return view.El("svg", view.El("path").Set("d", outline)).Set("viewBox", "0 0 20 20", "aria-hidden", "true")
}

// The outlines of the buttons' icons, 20 units square.
const (
	rerollIcon   = "M16.5 8A7 7 0 1 0 16 13.5M17 3v5h-5"
	unlockedIcon = "M4 10h12v8H4zM7 10V5a3 3 0 0 1 6 0v1"
	lockedIcon   = "M4 10h12v8H4zM7 10V7a3 3 0 0 1 6 0v3M10 12v4"
)

// editable reports whether a Star can be changed a piece at a time. Typed dice
// are used in order, so with them any change would move every later roll.
func (m *Muster) editable(star *Star) bool { return star.key != "" && !m.r.Has(tool.Rolled.Name) }

// set is a query over this force's own parameters.
func (m *Muster) set(pairs ...string) string {
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = m.prefix + pairs[i]
	}
	return tool.Query(pairs...)
}

func (m *Muster) locked(unit *Unit) bool { return m.text("fix."+unit.key) != "" }

func (m *Muster) allLocked(units []*Unit) bool {
	return !slices.ContainsFunc(units, func(u *Unit) bool { return !m.locked(u) })
}

func (m *Muster) rerollButton(key, what string, disabled bool) *view.Node {
	times, _ := strconv.Atoi(m.text("again." + key))
	return view.Button(icon(rerollIcon), m.set("again."+key, strconv.Itoa(times+1))).Class("reroll").
		Set("aria-label", "Reroll "+what, "title", "Reroll "+what, "disabled", disabled)
}

// lockButton keeps some or all of a Star's 'Mechs through later rolls, or lets them go again.
func (m *Muster) lockButton(star *Star, units []*Unit, what string) *view.Node {
	locked := m.allLocked(units)
	if len(units) == 0 {
		locked = m.text("fix."+star.key) != "" // a Star of Elementals has only its type to lock
	}
	button := view.Button(icon(unlockedIcon), m.lockQuery(star, units))
	if locked {
		button = view.Button(icon(lockedIcon), m.unlockQuery(star, units))
	}
	return button.Class("lock").Set("aria-label", "Lock "+what, "title", "Lock "+what, "aria-pressed", strconv.FormatBool(locked))
}

// lockQuery fixes 'Mechs, their skills and the tables that they were rolled on.
// The force's experience stays free, for a bid to raise.
func (m *Muster) lockQuery(star *Star, units []*Unit) string {
	var pairs []string
	for _, unit := range units {
		pairs = append(pairs, "fix."+unit.key, unit.design().value(), "fix."+unit.key+".skills", unit.skills())
	}
	pairs = append(pairs, "force", m.Force.Force, "line", m.Line, "fix."+star.key, star.String())
	if len(units) > 0 && len(m.organised.Composition) > 0 {
		pairs = append(pairs, "fix."+star.key+".mix", strconv.Itoa(star.mix))
	}
	return m.set(pairs...)
}

// unlockQuery frees 'Mechs, and their Star too if no other in it is locked.
func (m *Muster) unlockQuery(star *Star, units []*Unit) string {
	var pairs []string
	for _, unit := range units {
		pairs = append(pairs, "fix."+unit.key, "", "fix."+unit.key+".skills", "")
	}
	staysLocked := func(u *Unit) bool { return m.locked(u) && !slices.Contains(units, u) }
	if !slices.ContainsFunc(star.Units, staysLocked) {
		pairs = append(pairs, "fix."+star.key, "", "fix."+star.key+".mix", "")
	}
	return m.set(pairs...)
}

// value names the design in a link.
func (d design) value() string {
	if d.record != nil {
		return d.record.OwnID()
	}
	return d.name
}

func (m *Muster) unitButtons(star *Star, unit *Unit) *view.Node {
	if !m.editable(star) || m.Typed() {
		return nil
	}
	what := unit.Name + ", place " + unit.number() + " of " + star.heading()
	return view.Controls(m.rerollButton(unit.key, what, m.locked(unit)), m.lockButton(star, []*Unit{unit}, what))
}

func (m *Muster) starButtons(star *Star) *view.Node {
	switch {
	case !m.editable(star):
		return nil
	case m.Typed():
		return view.Controls(m.rerollButton(star.key, "the skills of "+star.heading(), false))
	}
	return view.Controls(
		m.rerollButton(star.key, star.heading(), m.allLocked(star.Units)),
		m.lockButton(star, star.Units, star.heading()),
	)
}

// choices offers what the formation's rules leave to the player in this Star.
func (m *Muster) choices(star *Star) *view.Node {
	offered := view.Controls().Class("choices")
	for _, a := range star.allowances {
		switch {
		case a.line.Effect.Pick:
			for i := range a.most {
				offered.Add(m.menu(a.line.Text(), a.pickParam(star, i), rollForIt, designChoices(m.options(a))))
			}
		case !a.line.Effect.Forced && a.most > 0:
			offered.Add(m.placeButtons(star, a))
		}
	}
	for _, unit := range star.Units {
		if unit.firstRoll != "" {
			first := []view.Choice{{Value: "first", Label: unit.firstRoll}}
			offered.Add(m.menu("Place "+unit.number()+" may keep either roll", "keep."+unit.key, unit.lastRoll, first))
		}
	}
	if len(offered.Kids) == 0 {
		return nil
	}
	return offered
}

// placeButtons moves a rule's rolls on another table from place to place.
func (m *Muster) placeButtons(star *Star, a *allowance) *view.Node {
	row := view.El("fieldset.places", view.El("legend", view.Link(a.line.Rule.OwnID(), a.line.Text()), ". Which places?"))
	for _, unit := range a.eligible {
		pressed := strconv.FormatBool(slices.Contains(a.chosen, unit))
		button := view.Button(unit.number(), m.set(a.param(star), placeNumbers(a.toggled(unit))))
		row.Add(button.Set("aria-pressed", pressed, "aria-label", "Place "+unit.number()+", "+unit.class))
	}
	return row
}

// toggled returns the chosen places once this one is pressed. At the limit, it displaces the one chosen earliest.
func (a *allowance) toggled(unit *Unit) []*Unit {
	places := slices.Clone(a.chosen)
	if at := slices.Index(places, unit); at >= 0 {
		return slices.Delete(places, at, at+1)
	}
	places = append(places, unit)
	return places[max(0, len(places)-a.most):]
}

func placeNumbers(units []*Unit) string {
	var numbers []string
	for _, unit := range units {
		numbers = append(numbers, unit.number())
	}
	return cmp.Or(strings.Join(numbers, ","), "none")
}

func (m *Muster) menu(label, name, unset string, choices []view.Choice) *view.Node {
	value := m.text(name)
	if value != "" && !slices.ContainsFunc(choices, func(c view.Choice) bool { return c.Value == value }) {
		choices = append(choices, view.Choice{Value: value, Label: value})
	}
	return view.Select(label, m.prefix+name, value, append([]view.Choice{{Label: unset}}, choices...))
}

func designChoices(designs []design) (choices []view.Choice) {
	for _, d := range designs {
		choices = append(choices, view.Choice{Value: d.value(), Label: d.name})
	}
	return choices
}

// OmniChoices lists the Clans' OmniMechs of these classes, for a menu.
func OmniChoices(r *tool.Run, classes ...string) (choices []view.Choice) {
	for _, class := range classes {
		for _, record := range omniMechs(r.Book) {
			if ClassOf(r, record.Tons) == class {
				choices = append(choices, view.Choice{Value: record.OwnID(), Label: record.Name, Group: names.Label(class)})
			}
		}
	}
	return choices
}
