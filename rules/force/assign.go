package force

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// placeFacts is what an assignment rule may ask of a place and of the design rolled for it.
type placeFacts struct{ weight, rank, kind, tags string }

func (u *Unit) facts(record *book.Unit) placeFacts {
	facts := placeFacts{weight: u.class, rank: u.rank()}
	if record != nil {
		facts.kind, facts.tags = "mech", "none"
		if record.Omni {
			facts.kind = "omnimech"
		}
		if record.Missiles {
			facts.tags = "missile-armed"
		}
	}
	return facts
}

// rulesFor returns the assignment effects under these facts. With no facts it returns them all.
func (m *Muster) rulesFor(facts placeFacts) effect.Lines {
	lines, known := m.lines[facts]
	switch {
	case known:
		return lines
	case facts == placeFacts{}:
		lines = m.Side.Effects("assignment")
	case m.hasAssignmentRules():
		side := m.under("unit.weight", facts.weight, "unit.rank", facts.rank, "unit.type", facts.kind, "unit.tags", facts.tags)
		lines = side.Effects("assignment")
	}
	m.lines[facts] = lines
	return lines
}

// hasAssignmentRules is false for most formations, which then need no rule evaluated for each place.
func (m *Muster) hasAssignmentRules() bool { return len(m.rulesFor(placeFacts{})) > 0 }

// barredBy returns the rule that keeps a design out of a place, or nil. Nothing
// is known of a design that the site does not have, so nothing bars it.
func (m *Muster) barredBy(unit *Unit, d design) *effect.Line {
	if d.record == nil {
		return nil
	}
	for _, line := range m.rulesFor(unit.facts(d.record)).Applied() {
		if m.bars(line, d.record) {
			return line
		}
	}
	return nil
}

func (m *Muster) bars(line *effect.Line, record *book.Unit) bool {
	mostOmnis, capped := line.Whole(line.Effect.OmniMechs)
	isItsChassis := func(chassis string) bool { return names.Fold(chassis) == names.Fold(record.Chassis) }
	switch {
	case capped && record.Omni && m.omnis >= mostOmnis:
		return true
	case line.Word() == "omnimech-only":
		return !record.Omni
	case line.Word() == "only":
		return !slices.ContainsFunc(tool.Split(string(line.Effect.Designs)), isItsChassis)
	}
	return false
}

// offers reports whether a table can give, for a class, a design that passes a test.
func (m *Muster) offers(t *book.Table, class string, passes func(design) bool) bool {
	for i, cell := range designsOn(m.r.Book, t, class) {
		if len(t.Rows[i].Next) > 0 || slices.ContainsFunc(cell, passes) {
			return true
		}
	}
	return false
}

// assign gives a place its 'Mech.
func (m *Muster) assign(star *Star, unit *Unit) {
	param := "fix." + unit.key
	switch {
	case m.text(param) != "":
		m.fix(star, unit, param)
	case unit.picked:
		// It has its 'Mech already.
	case unit.source == nil:
		m.drawOutsider(star, unit)
	default:
		rolled := m.rollPlace(star, unit)
		unit.Table = rolled.table.ID
		m.become(unit, rolled.design)
	}
}

// fix puts the player's own choice in a place.
func (m *Muster) fix(star *Star, unit *Unit, param string) {
	text := m.text(param)
	d, from := m.findOnTables(unit, text)
	if from != nil {
		unit.Table = from.ID
	} else {
		record := m.needMech(m.prefix+param, text)
		d = designOf(record)
		unit.Table = ""
		unit.Weight = ClassOf(m.r, record.Tons)
	}
	if line := m.barredBy(unit, d); line != nil {
		m.r.Notice("%s was set by hand, against the rule %s: %s.", d.name, line.Rule.Name, line.Text())
	}
	m.become(unit, d)
	m.note(star.heading(), "unit-generation", "Set, not rolled: %s", d.name)
}

// findOnTables looks for a design, by name or id, on a place's own table and then on the other line's.
// The table is nil if neither has it.
func (m *Muster) findOnTables(unit *Unit, text string) (design, *book.Table) {
	if unit.source == nil {
		return design{}, nil
	}
	for _, t := range []*book.Table{unit.source, m.table(m.formation, otherLine(m.tableLine()), unit.class)} {
		for _, d := range designsOf(m.r.Book, t, unit.class) {
			if d.name == text || d.record != nil && d.record.OwnID() == text {
				return d, t
			}
		}
	}
	return design{}, nil
}

// needMech returns the 'Mech that a parameter names, and refuses the question if the site has none.
func (m *Muster) needMech(param, text string) *book.Unit {
	record, err := findMech(m.r.Book, text)
	if err != nil {
		tool.Stop(tool.Invalid(param, "%s", err))
	}
	m.readAs(text, record)
	return record
}

// otherLine is Second for Front and Front for Second. It is "" for anything else.
func otherLine(line string) string {
	switch line {
	case Front:
		return Second
	case Second:
		return Front
	}
	return ""
}

// drawOutsider draws evenly among the site's Inner Sphere designs of the place's class.
func (m *Muster) drawOutsider(star *Star, unit *Unit) {
	pool := m.outsiders(unit.class)
	tool.Insist(len(pool) > 0, outsiderRuling, "this site has no %s Inner Sphere 'Mech; type a list of 'Mechs instead", unit.class)
	record := pool[m.r.Stream(unit.path+"mech").Below(len(pool))]
	m.become(unit, designOf(record))
	m.note(star.heading(), outsiderRuling, "Drawn from %d %s Inner Sphere designs: %s", len(pool), unit.class, record.Name)
}

func (m *Muster) outsiders(class string) []*book.Unit {
	all := unitsWhere(m.r.Book, "Inner Sphere 'Mechs", func(u *book.Unit) bool { return u.Tech == innerSphere })
	return slices.DeleteFunc(slices.Clone(all), func(u *book.Unit) bool { return ClassOf(m.r, u.Tons) != class })
}

// Duelist rolls one 'Mech on the force's front-line tables, with none of its formation's rules.
func (m *Muster) Duelist(path, heading, class string, omniOnly bool) *Unit {
	roller := designRoller{muster: m, table: m.table(m.formation, Front, class), class: class, heading: heading}
	roller.objection = func(d design) string {
		if omniOnly && d.isStandard() {
			return "it is not an OmniMech"
		}
		return ""
	}
	rolled := roller.roll(m.prefix + path + ".")
	unit := &Unit{Weight: class, Table: rolled.table.ID}
	m.become(unit, rolled.design)
	return unit
}

// Named returns the 'Mech that a player typed.
func (m *Muster) Named(param, text string) (unit *Unit, omni bool) {
	record := m.needMech(param, strings.TrimSpace(text))
	unit = &Unit{Weight: ClassOf(m.r, record.Tons)}
	m.become(unit, designOf(record))
	return unit, record.Omni
}
