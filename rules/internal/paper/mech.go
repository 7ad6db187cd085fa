package paper

import (
	"cmp"
	"fmt"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/outline"
	"loremaster/rules/internal/printlist"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/movement"
	"loremaster/rules/view"
)

// mechPaper is the sheet of a 'Mech. Its figures are those of the live sheet, undamaged.
type mechPaper struct {
	*leaf
	sheet *recordsheet.Sheet
}

func (l *leaf) mechSheet(printed Printed, rules []*book.Rule) *view.Node {
	m := &mechPaper{leaf: l, sheet: recordsheet.New(l.design, recordsheet.Load(l.r), l.Gunnery, l.Piloting)}
	key := view.El("p.paper-note", "Squares are armor, and diamonds are internal structure.")
	return view.El("section.paper.paper-mech",
		l.head(printed, l.design.Unit.OwnID(), m.about(), m.movement(), m.warrior()),
		view.El("div.paper-body", m.arms(), box("Armor and structure", outline.Draw(l.design, outline.Marks{}), key)),
		m.slots(),
		m.heatScale(),
		l.rulesBox(rules),
		view.El("div.paper-notes", box("Notes")),
	)
}

var techNames = map[string]string{"clan": "Clan ", "inner-sphere": "Inner Sphere ", "mixed": "Mixed-technology "}

func (m *mechPaper) about() string {
	unit := m.design.Unit
	kind := "'Mech"
	if unit.Omni {
		kind = "OmniMech"
	}
	parts := []string{fmt.Sprintf("%d tons", unit.Tons), techNames[unit.Tech] + kind}
	if unit.InnerSphereName != "" {
		parts = append(parts, unit.InnerSphereName)
	}
	parts = append(parts, fmt.Sprintf("Engine: %d %s", m.design.Engine, movement.EngineLabel(m.design.EngineType)))
	for _, item := range m.design.Items {
		if item.Size == 0 {
			parts = append(parts, item.Label)
		}
	}
	return strings.Join(parts, " · ")
}

// speeds gives the MP under the movement rules in force, with the name of those rules.
func (m *mechPaper) speeds() (speeds recordsheet.Speeds, title string) {
	if book.FactByKey(m.r.Book, printlist.RealisticParam) == nil || !m.r.Switched(printlist.RealisticParam) {
		return m.sheet.Speeds(), "Movement"
	}
	speeds, err := m.sheet.RealisticSpeeds(m.r.Book)
	if err != nil {
		m.r.Notice("The %s has its standard movement. Realistic movement cannot take it: %s.", m.design.Unit.Name, err)
		return m.sheet.Speeds(), "Standard movement"
	}
	return speeds, "Realistic movement" + m.legQuirks()
}

// legQuirks names the quirks that the realistic rules give the 'Mech, after a colon, or is "".
func (m *mechPaper) legQuirks() string {
	rules, err := movement.Load(m.r.Book)
	if err != nil {
		return ""
	}
	converted, err := rules.Convert(m.design.Unit)
	if err != nil || converted.Legs == 0 {
		return ""
	}
	return fmt.Sprintf(": Long Legs and Weak Legs %d", converted.Legs)
}

func (m *mechPaper) movement() *view.Node {
	speeds, title := m.speeds()
	labels, points, heat := []any{""}, []any{}, []any{}
	add := func(label string, mp int, built func() any) {
		if mp > 0 {
			labels, points, heat = append(labels, label), append(points, mp), append(heat, built())
		}
	}
	heatOf := func(mode string) func() any {
		return func() any { return recordsheet.MoveHeat(m.r, m.sheet.Design, mode, speeds.Jump) }
	}
	add("Walk", speeds.Walk, heatOf(recordsheet.Walk))
	add("Run", speeds.Run, heatOf(recordsheet.Run))
	add("Sprint", speeds.Sprint, heatOf(recordsheet.Sprint))
	add("Overdrive", speeds.Overdrive, func() any { return view.Link("overdrive", "see rule") })
	add("MASC", speeds.Boosted, heatOf(speeds.BoostedMode()))
	add("Jump", speeds.Jump, func() any { return m.jumpHeat(speeds.Jump) })
	return box(title, chart(headings(labels...), row("MP", points...), row("Heat", heat...)).Class("paper-speeds"))
}

// jumpHeat runs from that of the shortest jump to that of the longest.
func (m *mechPaper) jumpHeat(longest int) string {
	least := recordsheet.MoveHeat(m.r, m.sheet.Design, recordsheet.Jump, 1)
	most := recordsheet.MoveHeat(m.r, m.sheet.Design, recordsheet.Jump, longest)
	if least == most {
		return fmt.Sprint(most)
	}
	return fmt.Sprintf("%d–%d", least, most)
}

func (m *mechPaper) warrior() *view.Node {
	figures := m.sheet.Rules.Warrior
	var boxes, targets []any
	for hits := 1; hits < figures.Fatal; hits++ {
		boxes = append(boxes, ticks(1))
		targets = append(targets, fmt.Sprintf("%d+", figures.Consciousness(hits)))
	}
	return box("Warrior",
		m.skills("Piloting"),
		chart(row("Hits", append(boxes, ticks(1))...), row("To stay conscious", append(targets, "Dead")...)),
	)
}

// skills is a line for the warrior's name and the two skills, of which the second has this name.
func (l *leaf) skills(second string) *view.Node {
	return view.El("p.paper-skills",
		"Name ", view.El("span.paper-blank"),
		" Gunnery ", view.El("strong", l.Gunnery), " ", second, " ", view.El("strong", l.Piloting))
}

// slots lays the locations out as the outline does, with the parts that take several hits between the lower ones.
func (m *mechPaper) slots() *view.Node {
	at := func(code string) *view.Node { return slotList(m.design.Location(code)) }
	upper := []*view.Node{
		at(design.LeftArm), at(design.LeftTorso), at(design.CenterTorso), at(design.RightTorso), at(design.RightArm),
	}
	lower := []*view.Node{at(design.LeftLeg), m.systems(), at(design.Head), at(design.CenterLeg), m.sinks(), at(design.RightLeg)}
	origin := m.design.Unit.Origin
	if given := m.design.Unit.Design; given != nil {
		origin = cmp.Or(given.Origin, origin)
	}
	return box(marked("Critical slots", origin), view.El("div.paper-slots", upper), view.El("div.paper-slots", lower))
}

// slotList is nil for a location that the 'Mech lacks. A second die picks among six slots, so they are numbered in sixes.
func slotList(location *design.Location) *view.Node {
	if location == nil {
		return nil
	}
	const faces = 6
	title := view.El("h4", location.Name)
	if location.CASE && holdsExplosive(location) {
		title.Add(" ", view.El("small", "CASE"))
	}
	list := view.El("div", title)
	for from := 0; from < len(location.Slots); from += faces {
		half := view.El("ol")
		for _, slot := range location.Slots[from:min(from+faces, len(location.Slots))] {
			half.Add(slotLine(slot))
		}
		list.Add(half)
	}
	return list
}

func holdsExplosive(location *design.Location) bool {
	for _, slot := range location.Slots {
		if slot.Item != nil && slot.Item.Explodes(1) > 0 {
			return true
		}
	}
	return false
}

// longestSlot is the label that fits a slot's line in the usual type.
const longestSlot = 21

func slotLine(slot design.Slot) *view.Node {
	if slot.Item == nil {
		return view.El("li.paper-again", "Roll again")
	}
	label := slot.Label()
	line := view.El("li", fitted(view.El("span", label), len(label), longestSlot))
	if !slot.Hittable() {
		line.Class("paper-again")
	}
	return line
}

func (m *mechPaper) systems() *view.Node {
	figures := m.sheet.Rules.Critical
	return view.El("div.paper-aside", view.El("h4", "Hits on systems"), chart(
		row("Engine", ticks(figures.EngineHits)),
		row("Gyro", ticks(m.sheet.GyroHits())),
		row("Sensors", ticks(figures.SensorHits)),
		row("Life support", ticks(1)),
	), view.El("p.paper-note", fmt.Sprintf("%+d heat an engine hit", figures.EngineHeat)))
}

func (m *mechPaper) sinks() *view.Node {
	count := fmt.Sprintf("%d, shedding %d", m.design.HeatSinks, m.design.Dissipation)
	return view.El("div.paper-aside", view.El("h4", "Heat sinks"), view.El("p", view.El("strong", count)), ticks(m.design.HeatSinks))
}
