package force

import (
	"cmp"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (s *Star) heading() string {
	return cmp.Or(s.called, "Star") + " " + strings.TrimPrefix(s.key, "s")
}

func (t Type) describe() string {
	if t.Nova {
		return names.Label(t.Weight) + " Nova"
	}
	return names.Label(t.Weight)
}

// Link is the force's name, leading to its formation's page.
func (m *Muster) Link() *view.Node {
	name := view.Group(tool.FormationTitle(m.r.Book, m.Force.Force))
	if formation := book.Peek[*book.Formation](m.r.Book, m.Force.Force); formation != nil {
		name = view.Link(formation.OwnID(), name)
	}
	if m.text("name") != "" {
		return view.Group(m.Name, " (", name, ")")
	}
	return name
}

// Headline is an answer's first line, with its details in small type beneath.
func Headline(title any, details ...any) *view.Node {
	return view.Headline(view.El("span.title", title), view.El("span.versus", view.El("span.between", ": ")).Add(details...))
}

// Tint gives an element the colour of the force's Clan.
func (m *Muster) Tint(node *view.Node) *view.Node { return tool.Tint(m.r.Book, m.Force.Force, node) }

// Summary describes the force in a few words: "Veteran, front-line, 10 'Mechs, 540 tons".
func (f *Force) Summary() string {
	parts := []string{names.Label(f.Experience)}
	if f.Line != "" {
		parts = append(parts, f.Line+"-line")
	}
	if tons, _, _ := f.Totals(); tons > 0 {
		parts = append(parts, names.Count(len(f.Mechs()), "'Mech"), names.Count(tons, "ton"))
	}
	if f.Points() > 0 {
		parts = append(parts, names.Count(f.Points(), "Elemental Point"))
	}
	if value := f.Value(); value != nil {
		parts = append(parts, "BV "+strconv.Itoa(*value))
	}
	return strings.Join(parts, ", ")
}

// Roster shows each Star and its 'Mechs, with the controls that change them.
func (m *Muster) Roster() *view.Node { return m.roster(true) }

// Sheet is the roster for paper, without the controls.
func (m *Muster) Sheet() *view.Node { return m.roster(false) }

func (m *Muster) roster(withControls bool) *view.Node {
	roster := view.El("div.roster")
	for _, star := range m.Stars {
		roster.Add(m.starCard(star, withControls))
	}
	return roster
}

func (m *Muster) starCard(star *Star, withControls bool) *view.Node {
	head := view.El("div.star-head", m.starHeading(star))
	card := view.El("section.star", head, m.mechList(star, withControls))
	if star.Elementals > 0 {
		points := names.Count(star.Elementals, "Point") + " of Elementals"
		card.Add(view.El("p.elementals", view.Link("ruling-elemental-star", points)))
	}
	if withControls {
		head.Add(m.starButtons(star))
		card.Add(m.choices(star), m.editor(star))
	}
	return card
}

func (m *Muster) starHeading(star *Star) *view.Node {
	level := "h2"
	if m.Label != "" {
		level = "h3" // in a game the Stars come under their player's heading
	}
	heading := view.El(level, cmp.Or(star.Title, star.heading()+": "+star.describe()))
	if tons := tonsOf(star.Units); tons > 0 {
		heading.Add(" ", view.El("small", "(", tons, " t)"))
	}
	return heading
}

func (m *Muster) mechList(star *Star, withControls bool) *view.Node {
	if len(star.Units) == 0 {
		return nil
	}
	list := view.El("ol.mechs")
	for _, unit := range star.Units {
		item := view.El("li", m.line(unit))
		if withControls {
			item.Add(m.unitButtons(star, unit))
		}
		if unit.key != "" && !m.Typed() {
			item.Set("data-place", unit.number())
		}
		list.Add(item)
	}
	return list
}

// line is a 'Mech's name, and under it what a player copies on to its record sheet.
func (m *Muster) line(unit *Unit) *view.Node {
	name := view.El("span.mech-name", view.Link(unit.ID, unit.Name))
	if unit.record != nil && !strings.Contains(unit.Name, unit.record.InnerSphereName) {
		name.Add(" ", view.El("small", "(", unit.record.InnerSphereName, ")"))
	}
	mass := names.Label(unit.Weight)
	if unit.Tons > 0 {
		mass = strconv.Itoa(unit.Tons) + " t"
	}
	facts := view.El("span.mech-facts", view.El("span", mass))
	add := func(tag string, kids ...any) { facts.Add(view.El("span.between", " · "), view.El(tag, kids...)) }
	add("span", "Gunnery ", view.El("b", unit.Gunnery))
	add("span", "Piloting ", view.El("b", unit.Piloting))
	if unit.BV != nil {
		add("span.mech-value", "BV ", view.El("b", *unit.BV))
	}
	if unit.Rank != "" {
		add("span.rank", m.title(unit.Rank))
	}
	if unit.Criticals > 0 {
		add("strong.damaged", names.Count(unit.Criticals, "critical hit"))
	}
	if unit.changedBy != nil {
		add("span", view.Link(unit.changedBy.Rule.OwnID(), unit.origin()))
	}
	return view.El("span.mech", name, view.El("span.between", ": "), facts)
}

// origin says how a formation's rule changed where the 'Mech came from.
func (u *Unit) origin() string {
	if u.picked {
		return "Picked"
	}
	word := u.changedBy.Word()
	if line, isLine := strings.CutSuffix(word, "-line"); isLine {
		return names.Label(line) + "-line table"
	}
	return names.Label(word) + " table"
}
