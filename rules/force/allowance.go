package force

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

const anyOmniMech = "any-omnimech"

// allowance is a rule that lets some places in a Star roll on another table, or pick.
type allowance struct {
	line     *effect.Line
	eligible []*Unit
	most     int
	// chosen are the places that roll on the other table, in the order that they were chosen.
	chosen []*Unit
}

// stage orders a Star's allowances. What is forced is settled first, and picks last, since they take the place of a roll.
func (a *allowance) stage() int {
	switch {
	case a.line.Effect.Forced:
		return 0
	case a.line.Effect.Pick:
		return 2
	}
	return 1
}

// allow settles which table each place in a Star rolls on, and makes the player's picks.
func (m *Muster) allow(star *Star) {
	for _, unit := range star.Units {
		if m.Outsider && m.findTable(m.formation, m.tableLine(), unit.class) == nil {
			continue // its 'Mech is drawn from the site's designs
		}
		unit.source = m.table(m.formation, m.tableLine(), unit.class)
		m.findAllowances(star, unit)
	}
	slices.SortStableFunc(star.allowances, func(a, b *allowance) int { return a.stage() - b.stage() })
	for _, a := range star.allowances {
		a.most = len(a.eligible)
		if perStar, limited := a.line.Whole(a.line.Effect.PerStar); limited {
			a.most = min(a.most, perStar)
		}
		if a.line.Effect.Pick {
			m.pick(star, a)
		} else {
			m.redirect(star, a)
		}
	}
}

// findAllowances makes a place eligible under each rule that offers it a pick or another table.
func (m *Muster) findAllowances(star *Star, unit *Unit) {
	for _, line := range m.rulesFor(unit.facts(nil)).Op(effect.Table).Applied() {
		other := m.tableFor(line, unit.class)
		if line.Effect.Pick || other != nil && other != unit.source {
			a := star.allowance(line)
			a.eligible = append(a.eligible, unit)
		}
	}
}

// allowance returns the Star's allowance for an effect, adding it if it is new.
func (s *Star) allowance(line *effect.Line) *allowance {
	for _, a := range s.allowances {
		if a.line.Effect == line.Effect {
			return a
		}
	}
	a := &allowance{line: line}
	s.allowances = append(s.allowances, a)
	return a
}

// tableFor is the table that an effect names for a weight class: the other
// line's, or another formation's. It is nil for an effect that names none.
func (m *Muster) tableFor(line *effect.Line, class string) *book.Table {
	if named, isLine := strings.CutSuffix(line.Word(), "-line"); isLine && otherLine(named) != "" {
		return m.table(m.formation, named, class)
	}
	if formation := book.Peek[*book.Formation](m.r.Book, line.Word()); formation != nil {
		return m.table(formation, m.tableLine(), class)
	}
	return nil
}

func (a *allowance) param(star *Star) string { return "use." + star.key + "." + a.line.Word() }

// redirect sends places to the other table: those that the player lists, or else the heaviest.
func (m *Muster) redirect(star *Star, a *allowance) {
	a.eligible = slices.DeleteFunc(a.eligible, func(u *Unit) bool { return u.changedBy != nil })
	heaviestCount := min(max(a.most, 0), len(a.eligible))
	a.chosen = a.eligible[len(a.eligible)-heaviestCount:]
	listed := m.text(a.param(star))
	if listed != "" && !a.line.Effect.Forced {
		a.chosen = a.listedPlaces(listed, star)
	}
	for _, unit := range a.chosen {
		unit.source = m.tableFor(a.line, unit.class)
		unit.changedBy = a.line
	}
	step := a.line.Step()
	step.Group = m.group(star.heading())
	step.Text += ": " + names.Count(len(a.chosen), "place")
	if len(a.chosen) == 0 {
		step.Applied = false
		step.Why = "not taken up"
	}
	m.r.Add(step)
}

// listedPlaces returns the eligible places among those that the player numbered, and refuses too many.
func (a *allowance) listedPlaces(list string, star *Star) []*Unit {
	var places []*Unit
	for _, number := range tool.Split(list) {
		at := slices.IndexFunc(a.eligible, func(u *Unit) bool { return u.number() == number })
		if at >= 0 && !slices.Contains(places, a.eligible[at]) {
			places = append(places, a.eligible[at])
		}
	}
	tool.Insist(len(places) <= a.most, a.line.Rule.ID,
		"only %s in each %s may use that table, not %d", names.Count(a.most, "'Mech"), star.called, len(places))
	return places
}

// options lists the designs that a pick may take in this Star.
func (m *Muster) options(a *allowance) []design {
	if a.line.Word() == anyOmniMech {
		return designsFrom(omniMechs(m.r.Book))
	}
	var all []design
	for i, unit := range a.eligible {
		t := m.tableFor(a.line, unit.class)
		firstOfClass := i == 0 || unit.class != a.eligible[i-1].class
		if t != nil && firstOfClass {
			all = append(all, designsOf(m.r.Book, t, unit.class)...)
		}
	}
	return all
}

func (a *allowance) pickParam(star *Star, index int) string {
	return "pick." + star.key + "." + strconv.Itoa(index+1)
}

// pick puts the player's picks in the Star. With none, the place is rolled as usual.
func (m *Muster) pick(star *Star, a *allowance) {
	for i := range a.most {
		step := a.line.Step()
		step.Group = m.group(star.heading())
		picked, ok := m.readPick(star, a, i)
		step.Applied = ok
		if ok {
			m.seat(a, picked)
			step.Text += ": " + picked.name
			step.Why = ""
		} else {
			step.Why = "nothing was picked, so the place was rolled"
		}
		m.r.Add(step)
	}
}

// readPick returns the design that the player picked, if there is one and the rule allows it.
func (m *Muster) readPick(star *Star, a *allowance, index int) (design, bool) {
	text := m.text(a.pickParam(star, index))
	if text == "" {
		return design{}, false
	}
	record, _ := findMech(m.r.Book, text)
	for _, option := range m.options(a) {
		if option.name == text || record != nil && option.record == record {
			m.readAs(text, record)
			return option, true
		}
	}
	m.r.Notice("%s is not among the 'Mechs that %s lets %s pick, so the place was rolled.",
		tool.Quote(text), a.line.Rule.Name, star.heading())
	return design{}, false
}

// seat puts a picked design in the eligible place that suits it best.
func (m *Muster) seat(a *allowance, d design) {
	class := m.classOfPick(a, d)
	unit := slices.MinFunc(a.eligible, func(x, y *Unit) int { return seatCost(x, class) - seatCost(y, class) })
	unit.picked = true
	unit.changedBy = a.line
	unit.Weight = class
	if t := m.tableFor(a.line, class); t != nil {
		unit.Table = t.ID
	}
	m.become(unit, d)
}

// classOfPick is the class of the table that a design was picked from, or else that of its tonnage.
func (m *Muster) classOfPick(a *allowance, d design) string {
	for _, unit := range slices.Backward(a.eligible) {
		t := m.tableFor(a.line, unit.class)
		if t != nil && slices.Contains(designsOf(m.r.Book, t, unit.class), d) {
			return unit.class
		}
	}
	return ClassOf(m.r, d.record.Tons)
}

// seatCost is how badly a place suits a pick of this class. An earlier pick is displaced last of all.
// Among the rest the nearest class wins, and of equals the place that no other rule has used.
func seatCost(unit *Unit, class string) int {
	const usedByARule, perClassApart, alreadyPicked = 1, 2, 100
	apart := slices.Index(Classes, unit.class) - slices.Index(Classes, class)
	cost := perClassApart * max(apart, -apart)
	if unit.changedBy != nil {
		cost += usedByARule
	}
	if unit.picked {
		cost += alreadyPicked
	}
	return cost
}
