package force

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// designRoller rolls on an assignment table for one place.
type designRoller struct {
	muster  *Muster
	table   *book.Table
	class   string
	heading string // of its steps
	// objection says why a design is rolled again, or "" if it can stand.
	objection func(design) string
}

// rolledDesign is a design that stood, with the table and the steps that gave it.
type rolledDesign struct {
	design
	table     *book.Table
	firstStep int
}

// rollPlace rolls on the place's table until a design can stand.
func (m *Muster) rollPlace(star *Star, unit *Unit) rolledDesign {
	roller := designRoller{muster: m, table: unit.source, class: unit.class, heading: star.heading()}
	allowed := func(d design) bool { return m.barredBy(unit, d) == nil }
	if m.hasAssignmentRules() && !m.offers(roller.table, unit.class, allowed) {
		roller.table = m.fallBack(star.heading(), unit, allowed)
	}
	needsOmni := star.Nova && m.offers(roller.table, unit.class, func(d design) bool { return allowed(d) && d.isOmni() })
	roller.objection = func(d design) string {
		if line := m.barredBy(unit, d); line != nil {
			return line.Rule.Name + ": " + line.Text()
		}
		if needsOmni && d.isStandard() {
			return "a Nova is made of OmniMechs"
		}
		return ""
	}
	rolled := roller.roll(unit.path + "mech")
	if line := m.rerollOf(unit, rolled.design); line != nil {
		return m.reroll(unit, line, roller, rolled)
	}
	return rolled
}

// fallBack turns to the other line's table when a formation's limits rule out all of its own.
func (m *Muster) fallBack(heading string, unit *Unit, allowed func(design) bool) *book.Table {
	rule := "assigning-mechs"
	if listed := designsOf(m.r.Book, unit.source, unit.class); len(listed) > 0 {
		rule = m.barredBy(unit, listed[0]).Rule.ID
	}
	for _, line := range []string{m.tableLine(), otherLine(m.tableLine())} {
		t := m.table(m.formation, line, unit.class)
		if m.offers(t, unit.class, allowed) {
			m.note(heading, "ruling-no-design-allowed",
				"The formation can field nothing on %s, so this place uses the %s-line table", unit.source.Name, line)
			return t
		}
	}
	tool.Stop(tool.Forbid(rule, "%s can field none of the %s 'Mechs on its tables", m.formation.Name, unit.class))
	return nil
}

// roll rolls until a design meets no objection.
func (dr designRoller) roll(path string) rolledDesign {
	r := dr.muster.r
	firstStep := len(r.Steps())
	for attempt := 1; attempt <= table.MaxRolls; attempt++ {
		attemptStep := len(r.Steps())
		d, from := dr.rollOnce(path + strconv.Itoa(attempt))
		if from == nil {
			continue
		}
		why := dr.objection(d)
		if why == "" {
			return rolledDesign{design: d, table: from, firstStep: firstStep}
		}
		Discard(r, attemptStep, why)
	}
	tool.Stop(tool.Forbid(dr.table.OwnID(),
		"%s gave no 'Mech that can stand in %d rolls, which is the limit", dr.table.Name, table.MaxRolls))
	return rolledDesign{}
}

// rollOnce returns a design and the table that it is on. The table is nil if the cell names no design.
func (dr designRoller) rollOnce(path string) (design, *book.Table) {
	m := dr.muster
	throw := table.Throw{Path: path, Group: m.group(dr.heading)}
	if len(mechColumns(m.r.Book, dr.table)) > 1 {
		throw.Column = dr.table.Columns[classColumn(dr.table, dr.class)]
	}
	firstStep := len(m.r.Steps())
	outcomes := table.Follow(m.r, dr.table, throw)
	for i, outcome := range outcomes {
		step := &m.r.Steps()[firstStep+i]
		if outcome.Row.Origin == book.Missing && step.Rule == outcome.Table.ID {
			step.Applied = false
			step.Why = "nobody has this cell"
			m.note(dr.heading, "ruling-missing-cell", "A roll of %d fell on a cell that is missing, and was made again", outcome.Total)
		}
	}
	last := outcomes[len(outcomes)-1]
	cell := designsOn(m.r.Book, last.Table, dr.class)[last.Index]
	switch len(cell) {
	case 0:
		return design{}, nil
	case 1:
		return cell[0], last.Table
	}
	half := m.roll("split-cell", table.Throw{Path: path + ".split", Group: throw.Group})
	return cell[min(1, half.Index)], last.Table
}

// rerollOf returns the rule that has a design rolled again, or nil.
func (m *Muster) rerollOf(unit *Unit, d design) *effect.Line {
	if d.record == nil {
		return nil
	}
	return m.rulesFor(unit.facts(d.record)).Op(effect.Reroll, "design").First()
}

// reroll rolls again for a design that a formation does not want. If the last
// roll allowed is no better, the player keeps that one or the first.
func (m *Muster) reroll(unit *Unit, line *effect.Line, roller designRoller, first rolledDesign) rolledDesign {
	limit := table.MaxRolls
	if stated, limited := line.Whole(line.Effect.Limit); limited {
		limit = min(limit, stated)
	}
	stepOfFirst := len(m.r.Steps()) - 1
	kept := first
	for attempt := 1; attempt <= limit && m.rerollOf(unit, kept.design) != nil; attempt++ {
		Discard(m.r, kept.firstStep, line.Rule.Name+": "+line.Text())
		kept = roller.roll(unit.path + "reroll" + strconv.Itoa(attempt) + "-")
	}
	if m.rerollOf(unit, kept.design) != nil && line.Effect.Keep == "choice" && kept.name != first.name {
		unit.firstRoll, unit.lastRoll = first.name, kept.name
		if m.text("keep."+unit.key) == "first" {
			Discard(m.r, kept.firstStep, "the player kept the first result")
			step := &m.r.Steps()[stepOfFirst]
			step.Applied = true
			step.Why = ""
			kept = first
		}
	}
	m.note(roller.heading, line.Rule.ID, "%s: %s was rolled again, and %s stands", line.Text(), first.name, kept.name)
	return kept
}
