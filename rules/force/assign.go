package force

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/table"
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

// rulesFor returns the assignment effects under these facts. Most formations have none at all.
func (m *Muster) rulesFor(facts placeFacts) effect.Lines {
	lines, known := m.lines[facts]
	switch {
	case known:
		return lines
	case facts == placeFacts{}:
		lines = m.Side.Effects("assignment")
	case len(m.rulesFor(placeFacts{})) > 0:
		lines = m.under("unit.weight", facts.weight, "unit.rank", facts.rank, "unit.type", facts.kind, "unit.tags", facts.tags).Effects("assignment")
	}
	m.lines[facts] = lines
	return lines
}

// barredBy returns the rule that keeps a design out of a place, or nil. Nothing
// is known of a design that the site does not have, so nothing bars it.
func (m *Muster) barredBy(unit *Unit, d design) *effect.Line {
	if d.record == nil {
		return nil
	}
	for _, line := range m.rulesFor(unit.facts(d.record)).Applied() {
		most, capped := line.Whole(line.Effect.OmniMechs)
		listed := func(chassis string) bool { return names.Fold(chassis) == names.Fold(d.record.Chassis) }
		if line.Word() == "omnimech-only" && !d.record.Omni ||
			line.Word() == "only" && !slices.ContainsFunc(tool.Split(string(line.Effect.Designs)), listed) ||
			capped && d.record.Omni && m.omnis >= most {
			return line
		}
	}
	return nil
}

// offers reports whether a table can give a design that passes a test.
func (m *Muster) offers(t *book.Table, passes func(design) bool) bool {
	for i, cell := range designsOn(m.r.Book, t) {
		if len(t.Rows[i].Next) > 0 || slices.ContainsFunc(cell, passes) {
			return true
		}
	}
	return false
}

// assign gives a place its 'Mech.
func (m *Muster) assign(star *Star, unit *Unit) {
	switch name := "fix." + unit.key; {
	case m.text(name) != "":
		m.fix(star, unit, name)
	case unit.picked:
	case m.Outsider:
		m.drawOutsider(star, unit)
	default:
		m.become(unit, m.rollPlace(star, unit))
	}
}

// fix puts the player's own choice in a place.
func (m *Muster) fix(star *Star, unit *Unit, name string) {
	var listed []design
	if unit.source != nil {
		listed = designsOf(m.r.Book, unit.source)
		listed = append(listed, designsOf(m.r.Book, m.table(m.formation, otherLine(m.Line), unit.class))...)
	}
	text := m.text(name)
	at := slices.IndexFunc(listed, func(d design) bool { return d.name == text || d.record != nil && d.record.OwnID() == text })
	var d design
	if unit.Table = ""; at >= 0 {
		d = listed[at]
		if unit.Table = unit.source.ID; !slices.Contains(designsOf(m.r.Book, unit.source), d) {
			unit.Table = m.table(m.formation, otherLine(m.Line), unit.class).ID
		}
	} else {
		record, err := findMech(m.r.Book, text)
		if err != nil {
			tool.Stop(tool.Invalid(m.prefix+name, "%s", err))
		}
		m.readAs(text, record)
		d, unit.Weight = design{record.Name, record}, ClassOf(m.r, record.Tons)
	}
	if line := m.barredBy(unit, d); line != nil {
		m.r.Notice("%s was set by hand, against the rule %s: %s.", d.name, line.Rule.Name, line.Text())
	}
	m.become(unit, d)
	m.note(star.heading(), "unit-generation", "Set, not rolled: %s", d.name)
}

func otherLine(line string) string { return map[string]string{Front: Second, Second: Front}[line] }

// rollPlace rolls on the place's table until a design can stand.
func (m *Muster) rollPlace(star *Star, unit *Unit) design {
	t, heading := unit.source, star.heading()
	allowed := func(d design) bool { return m.barredBy(unit, d) == nil }
	if len(m.rulesFor(placeFacts{})) > 0 && !m.offers(t, allowed) {
		t = m.fallBack(heading, unit, allowed)
	}
	needsOmni := star.Nova && m.offers(t, func(d design) bool { return allowed(d) && d.record != nil && d.record.Omni })
	objection := func(d design) string {
		if line := m.barredBy(unit, d); line != nil {
			return line.Rule.Name + ": " + line.Text()
		} else if needsOmni && d.record != nil && !d.record.Omni {
			return "a Nova is made of OmniMechs"
		}
		return ""
	}
	from := len(m.r.Steps())
	d, on := m.rollDesign(t, unit.path+"mech", heading, objection)
	if line := m.rerollOf(unit, d); line != nil {
		d, on = m.reroll(star, unit, line, rolledDesign{d, on, from}, func(path string) (design, *book.Table) {
			return m.rollDesign(t, path, heading, objection)
		})
	}
	unit.Table = on.ID
	return d
}

// fallBack turns to the other line's table when a formation's limits rule out all of its own.
func (m *Muster) fallBack(heading string, unit *Unit, allowed func(design) bool) *book.Table {
	rule := "assigning-mechs"
	if listed := designsOf(m.r.Book, unit.source); len(listed) > 0 {
		rule = m.barredBy(unit, listed[0]).Rule.ID
	}
	for _, line := range []string{m.Line, otherLine(m.Line)} {
		if t := m.table(m.formation, line, unit.class); m.offers(t, allowed) {
			m.note(heading, "ruling-no-design-allowed", "The formation can field nothing on %s, so this place uses the %s-line table", unit.source.Name, line)
			return t
		}
	}
	tool.Stop(tool.Forbid(rule, "%s can field none of the %s 'Mechs on its tables", m.formation.Name, unit.class))
	return nil
}

// rollDesign rolls until a design meets no objection, and returns it with the table that gave it.
func (m *Muster) rollDesign(t *book.Table, path, heading string, objection func(design) string) (design, *book.Table) {
	for attempt := range table.MaxRolls {
		from, path := len(m.r.Steps()), path+strconv.Itoa(attempt+1)
		throw := table.Throw{Path: path, Group: m.group(heading)}
		if len(mechColumns(m.r.Book, t)) > 1 {
			throw.Column = t.Columns[classColumn(t)]
		}
		outcomes := table.Follow(m.r, t, throw)
		for i, o := range outcomes {
			if step := &m.r.Steps()[from+i]; o.Row.Origin == book.Missing && step.Rule == o.Table.ID {
				step.Applied, step.Why = false, "nobody has this cell"
				m.note(heading, "ruling-missing-cell", "A roll of %d fell on a cell that is missing, and was made again", o.Total)
			}
		}
		last := outcomes[len(outcomes)-1]
		cell := designsOn(m.r.Book, last.Table)[last.Index]
		if len(cell) == 0 {
			continue
		}
		d := cell[0]
		if len(cell) > 1 {
			d = cell[min(1, m.roll("split-cell", table.Throw{Path: path + ".split", Group: m.group(heading)}).Index)]
		}
		why := objection(d)
		if why == "" {
			return d, last.Table
		}
		Discard(m.r, from, why)
	}
	tool.Stop(tool.Forbid(t.OwnID(), "%s gave no 'Mech that can stand in %d rolls, which is the limit", t.Name, table.MaxRolls))
	return design{}, nil
}

func (m *Muster) rerollOf(unit *Unit, d design) *effect.Line {
	if d.record == nil {
		return nil
	}
	return m.rulesFor(unit.facts(d.record)).Op(effect.Reroll, "design").First()
}

// rolledDesign is a result, with the first of the steps that gave it.
type rolledDesign struct {
	design
	table *book.Table
	from  int
}

// reroll rolls again for a design that a formation does not want. If the last
// roll allowed is no better, the player keeps that one or the first.
func (m *Muster) reroll(star *Star, unit *Unit, line *effect.Line, first rolledDesign, roll func(path string) (design, *book.Table)) (design, *book.Table) {
	limit, limited := line.Whole(line.Effect.Limit)
	if !limited {
		limit = table.MaxRolls
	}
	last, firstStands := first, len(m.r.Steps())-1
	for i := 0; i < min(limit, table.MaxRolls) && m.rerollOf(unit, last.design) != nil; i++ {
		Discard(m.r, last.from, line.Rule.Name+": "+line.Text())
		last.from = len(m.r.Steps())
		last.design, last.table = roll(unit.path + "reroll" + strconv.Itoa(i+1) + "-")
	}
	if m.rerollOf(unit, last.design) != nil && line.Effect.Keep == "choice" && last.name != first.name {
		if unit.either = [2]string{first.name, last.name}; m.text("keep."+unit.key) == "first" {
			Discard(m.r, last.from, "the player kept the first result")
			m.r.Steps()[firstStands].Applied, m.r.Steps()[firstStands].Why = true, ""
			last = first
		}
	}
	m.note(star.heading(), line.Rule.ID, "%s: %s was rolled again, and %s stands", line.Text(), first.name, last.name)
	return last.design, last.table
}

// drawOutsider draws evenly among the site's Inner Sphere designs of the place's class.
func (m *Muster) drawOutsider(star *Star, unit *Unit) {
	pool := m.outsiders(unit.class)
	if len(pool) == 0 {
		tool.Stop(tool.Forbid("ruling-outside-forces", "this site has no %s Inner Sphere 'Mech; type a list of 'Mechs instead", unit.class))
	}
	record := pool[m.r.Stream(unit.path+"mech").Below(len(pool))]
	m.become(unit, design{record.Name, record})
	m.note(star.heading(), "ruling-outside-forces", "Drawn from %d %s Inner Sphere designs: %s", len(pool), unit.class, record.Name)
}

func (m *Muster) outsiders(class string) []*book.Unit {
	all := unitsWhere(m.r.Book, "Inner Sphere 'Mechs", func(u *book.Unit) bool { return u.Tech == "inner-sphere" })
	return slices.DeleteFunc(slices.Clone(all), func(u *book.Unit) bool { return ClassOf(m.r, u.Tons) != class })
}

// Duelist rolls one 'Mech on the force's front-line tables, with none of its formation's rules.
func (m *Muster) Duelist(path, heading, class string, omniOnly bool) *Unit {
	t, unit := m.table(m.formation, Front, class), &Unit{Weight: class}
	objection := func(d design) string {
		if omniOnly && d.record != nil && !d.record.Omni {
			return "it is not an OmniMech"
		}
		return ""
	}
	d, on := m.rollDesign(t, m.prefix+path+".", heading, objection)
	m.become(unit, d)
	unit.Table = on.ID
	return unit
}

// Named returns the 'Mech that a player typed.
func (m *Muster) Named(param, text string) (unit *Unit, omni bool) {
	record, err := findMech(m.r.Book, strings.TrimSpace(text))
	if err != nil {
		tool.Stop(tool.Invalid(param, "%s", err))
	}
	m.readAs(text, record)
	unit = &Unit{Weight: ClassOf(m.r, record.Tons)}
	m.become(unit, design{record.Name, record})
	return unit, record.Omni
}
