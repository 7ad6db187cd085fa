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
	// chosen are the places that roll on the other table, the longest chosen first.
	chosen []*Unit
}

// allow settles which table each place in a Star rolls on, and makes the player's picks.
func (m *Muster) allow(star *Star) {
	if m.Outsider {
		return
	}
	for _, unit := range star.Units {
		unit.source = m.table(m.formation, m.Line, unit.class)
		for _, line := range m.rulesFor(unit.facts(nil)).Op(effect.Table).Applied() {
			if t := m.tableFor(line, unit.class); line.Effect.Pick || t != nil && t != unit.source {
				star.allowance(line).eligible = append(star.allowance(line).eligible, unit)
			}
		}
	}
	// What is forced is settled first, and picks last, since they take the place of a roll.
	stage := func(a *allowance) int {
		return slices.Index([]bool{a.line.Effect.Forced, !a.line.Effect.Pick, true}, true)
	}
	slices.SortStableFunc(star.allowances, func(a, b *allowance) int { return stage(a) - stage(b) })
	for _, a := range star.allowances {
		var limited bool
		if a.most, limited = a.line.Whole(a.line.Effect.PerStar); !limited || a.most > len(a.eligible) {
			a.most = len(a.eligible)
		}
		if a.line.Effect.Pick {
			m.pick(star, a)
		} else {
			m.redirect(star, a)
		}
	}
}

func (s *Star) allowance(line *effect.Line) *allowance {
	at := slices.IndexFunc(s.allowances, func(a *allowance) bool { return a.line.Effect == line.Effect })
	if at < 0 {
		at, s.allowances = len(s.allowances), append(s.allowances, &allowance{line: line})
	}
	return s.allowances[at]
}

// tableFor is the table that an effect names for a weight class: the other
// line's, or another formation's. It is nil for an effect that names none.
func (m *Muster) tableFor(line *effect.Line, class string) *book.Table {
	if named, isLine := strings.CutSuffix(line.Word(), "-line"); isLine && otherLine(named) != "" {
		return m.table(m.formation, named, class)
	}
	if formation := book.Peek[*book.Formation](m.r.Book, line.Word()); formation != nil {
		return m.table(formation, m.Line, class)
	}
	return nil
}

func (a *allowance) param(star *Star) string { return "use." + star.key + "." + a.line.Word() }

// number is a place's number in its Star.
func (u *Unit) number() string { return u.key[strings.LastIndexByte(u.key, 'm')+1:] }

// redirect sends places to the other table: those that the player lists, or else the heaviest.
func (m *Muster) redirect(star *Star, a *allowance) {
	a.eligible = slices.DeleteFunc(a.eligible, func(u *Unit) bool { return u.by != nil })
	a.chosen = a.eligible[max(0, len(a.eligible)-max(0, a.most)):]
	if text := m.text(a.param(star)); text != "" && !a.line.Effect.Forced {
		a.chosen = nil
		for _, number := range tool.Split(text) {
			if at := slices.IndexFunc(a.eligible, func(u *Unit) bool { return u.number() == number }); at >= 0 && !slices.Contains(a.chosen, a.eligible[at]) {
				a.chosen = append(a.chosen, a.eligible[at])
			}
		}
		if len(a.chosen) > a.most {
			tool.Stop(tool.Forbid(a.line.Rule.ID, "only %s in each Star may use that table, not %d", names.Count(a.most, "'Mech"), len(a.chosen)))
		}
	}
	step := a.line.Step()
	step.Group = m.group(star.heading())
	for _, unit := range a.chosen {
		unit.source, unit.by = m.tableFor(a.line, unit.class), a.line
	}
	if step.Text += ": " + names.Count(len(a.chosen), "place"); len(a.chosen) == 0 {
		step.Applied, step.Why = false, "not taken up"
	}
	m.r.Add(step)
}

// options lists the designs that a pick may take in this Star.
func (m *Muster) options(a *allowance) (all []design) {
	if a.line.Word() == anyOmniMech {
		for _, record := range omniMechs(m.r.Book) {
			all = append(all, design{record.Name, record})
		}
		return all
	}
	for i, unit := range a.eligible {
		if t := m.tableFor(a.line, unit.class); t != nil && (i == 0 || unit.class != a.eligible[i-1].class) {
			all = append(all, designsOf(m.r.Book, t)...)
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
		step.Group, step.Applied, step.Why = m.group(star.heading()), false, "nothing was picked, so the place was rolled"
		if text := m.text(a.pickParam(star, i)); text != "" {
			options := m.options(a)
			record, _ := findMech(m.r.Book, text)
			at := slices.IndexFunc(options, func(d design) bool { return d.name == text || record != nil && d.record == record })
			if at < 0 {
				m.r.Notice("%s is not among the 'Mechs that %s lets %s pick, so the place was rolled.", tool.Quote(text), a.line.Rule.Name, star.heading())
			} else {
				m.readAs(text, record)
				m.seat(a, options[at])
				step.Text, step.Applied, step.Why = step.Text+": "+options[at].name, true, ""
			}
		}
		m.r.Add(step)
	}
}

// seat puts a picked design in the place nearest to its class, and of those in one that no other rule has used.
func (m *Muster) seat(a *allowance, d design) {
	class := ""
	for _, unit := range a.eligible {
		if t := m.tableFor(a.line, unit.class); t != nil && slices.Contains(designsOf(m.r.Book, t), d) {
			class = unit.class
		}
	}
	if class == "" {
		class = ClassOf(m.r, d.record.Tons)
	}
	cost := func(u *Unit) int {
		gap := slices.Index(Classes, u.class) - slices.Index(Classes, class)
		return 2*max(gap, -gap) + map[bool]int{true: 1}[u.by != nil] + map[bool]int{true: 100}[u.picked]
	}
	unit := slices.MinFunc(a.eligible, func(x, y *Unit) int { return cost(x) - cost(y) })
	unit.picked, unit.by, unit.Weight = true, a.line, class
	if t := m.tableFor(a.line, class); t != nil {
		unit.Table = t.ID
	}
	m.become(unit, d)
}
