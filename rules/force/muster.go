package force

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

const (
	wholeForce     = "Force" // the heading of the steps that are about no one Star
	innerSphere    = "inner-sphere"
	outsiderRuling = "ruling-outside-forces"
)

// Muster raises one force. Its steps are taken in this order: Begin, SettleLine,
// Weigh, Raise, SettleExperience, Train and Finish. A game takes them for two
// forces side by side, so that the forces can share a roll.
type Muster struct {
	*Force
	// Label heads its steps, where there are two forces.
	Label string
	// Side evaluates its rules. A game sets it, to bring in the enemy and the scenario.
	Side *effect.Side
	// Outsider is set for a force that is not of any Clan.
	Outsider bool

	r          *tool.Run
	prefix     string          // of its parameters and streams
	formation  *book.Formation // whose tables it rolls on
	statedLine string          // of those tables, for a force that has no line of its own
	lineStated bool            // the player or its formation gave its line
	owned      []*Unit         // the 'Mechs that the player listed
	size       int             // the groups under one leader
	omnis      int             // OmniMechs so far
	used       map[string]bool // the parameters that have been read
	lines      map[placeFacts]effect.Lines
	setAside   effect.Lines
	short      bool // some of its places were left empty
}

// Begin settles whose force it is. draw picks a formation if none was given.
func Begin(r *tool.Run, prefix, label string, draw func() *book.Formation) *Muster {
	m := &Muster{Force: &Force{}, Label: label, r: r, prefix: prefix, used: map[string]bool{}, lines: map[placeFacts]effect.Lines{}}
	m.owned = m.readOwned()
	id := m.settleFormation(draw)
	m.Force.Force = id
	m.Name = tool.FormationTitle(r.Book, id)
	m.Side = effect.New(r.Book, effect.Facts{"force": id, effect.Off: r.Text(effect.Off)})
	m.organise()
	m.point = StandardPoint(r.Book)
	m.Name = cmp.Or(m.text("name"), m.Name)
	return m
}

// settleFormation returns the id of the force's formation or faction.
func (m *Muster) settleFormation(draw func() *book.Formation) string {
	if id := m.text("force"); id != "" {
		return id
	}
	if id := forceOfSize(m.r); id != "" {
		return id
	}
	if allInnerSphere(m.owned) {
		m.note(wholeForce, "unit-generation", "No formation was given, and every 'Mech listed is of the Inner Sphere")
		return innerSphere
	}
	drawn := draw()
	m.note(wholeForce, drawn.ID, "Drawn by lot: %s", tool.FullName(m.r.Book, drawn))
	return drawn.ID
}

func allInnerSphere(units []*Unit) bool {
	other := func(u *Unit) bool { return u.record == nil || u.record.Tech != innerSphere }
	return len(units) > 0 && !slices.ContainsFunc(units, other)
}

// Title names the formation that a lone force would be raised from. It adds no step and reads no record.
func Title(r *tool.Run) string {
	if r.Has("force") {
		return tool.FormationTitle(r.Book, r.Text("force"))
	}
	if listed, _ := ParseList(r.Book, r.Text("mechs")); allInnerSphere(listed) {
		return tool.FormationTitle(r.Book, innerSphere)
	}
	return tool.FullName(r.Book, DrawClan(r, "force", ""))
}

// DrawClan picks evenly among the Clans that have assignment tables, other than one.
func DrawClan(r *tool.Run, path, except string) *book.Formation {
	clans := clansWithTables(r.Book)
	if len(clans) == 0 {
		tool.Stop(tool.Invalid("force", "this site has no Clan with assignment tables to draw from"))
	}
	if len(clans) > 1 {
		clans = slices.DeleteFunc(slices.Clone(clans), func(clan *book.Formation) bool { return clan.ID == except })
	}
	return clans[r.Stream(path).Below(len(clans))]
}

// clansWithTables lists the Clans that a force can be rolled for, in the order of their ids.
func clansWithTables(b *book.Book) []*book.Formation {
	return book.Index(b, "Clans with tables", func() []*book.Formation {
		var clans []*book.Formation
		for _, clan := range book.Subordinates(b, "") {
			if canBeDrawn(b, clan) {
				clans = append(clans, clan)
			}
		}
		slices.SortFunc(clans, func(x, y *book.Formation) int { return strings.Compare(x.ID, y.ID) })
		return clans
	})
}

// canBeDrawn reports a topmost formation that is rolled in Stars, and has tables for both lines.
func canBeDrawn(b *book.Book, top *book.Formation) bool {
	hasTables := func(find func(*book.Book, *book.Formation, string, string) *book.Table) bool {
		return find(b, top, Front, Classes[0]) != nil && find(b, top, Second, Classes[0]) != nil
	}
	if organisation.Of(b, top.ID) == organisation.Clans(b) {
		return hasTables(tableOf)
	}
	// The first release drew a site's own record for a faction, and its links must draw the same.
	return organisation.OnceInStars(b, top.ID) && hasTables(classTable)
}

// Twin returns a second, empty force of the same formation.
func (m *Muster) Twin() *Muster {
	twin := *m
	twin.Force = &Force{Force: m.Force.Force, Name: m.Name, organised: m.organised, standIn: m.standIn, point: m.point}
	return &twin
}

// Typed reports whether the player listed the force's 'Mechs.
func (m *Muster) Typed() bool { return m.owned != nil }

// text returns one of this force's own parameters, and counts it as used.
func (m *Muster) text(name string) string {
	param := m.prefix + name
	if !m.r.Has(param) {
		return ""
	}
	m.used[param] = true
	return m.r.Text(param)
}

// Given returns a parameter that a game can give for this force or for both.
func (m *Muster) Given(name string) string { return cmp.Or(m.text(name), m.r.Text(name)) }

// stream extends a path by a name, for the rolls under it.
func (m *Muster) stream(parent, name, key string) string { return m.again(parent+name, key) + "." }

// again gives a path a new turn for each time that the player rerolled what has this key.
func (m *Muster) again(path, key string) string {
	if times := m.text("again." + key); times != "" {
		return path + "r" + times
	}
	return path
}

// StatedLine is the line that the player or the formation's rules give, or "".
func (m *Muster) StatedLine() string {
	status, _ := m.Side.Text("status")
	if line := cmp.Or(m.Given("line"), strings.TrimSuffix(status, "-line")); line != "" {
		return line
	}
	if m.wantsNova() {
		return Front
	}
	return ""
}

// holderOf returns the nearest formation, from the force's own upwards, that has a trait. It is nil if none has.
func (m *Muster) holderOf(trait string) *book.Formation {
	own := book.Peek[*book.Formation](m.r.Book, m.Force.Force)
	for _, formation := range book.Lineage(m.r.Book, own) {
		if formation.Traits[trait] != "" {
			return formation
		}
	}
	return nil
}

// SettleLine takes the stated line, or else the one shared with the other side, or else rolls.
func (m *Muster) SettleLine(shared string) {
	if !m.hasLines() {
		if m.formation != nil {
			m.statedLine = m.StatedLine()
		}
		return
	}
	m.Line = m.StatedLine()
	m.lineStated = m.Line != ""
	holder := m.holderOf("status")
	switch {
	case holder != nil && m.Given("line") == "":
		m.note(wholeForce, holder.ID, "The formation's own line: %s", m.Line)
	case m.Line != "":
		m.note(wholeForce, "force-line", "Set, not rolled: %s line", m.Line)
	case shared != "":
		m.Line = shared
		m.note(wholeForce, "unit-generation", "The same line as the other side: %s", m.Line)
	default:
		rolled := m.roll("force-line", table.Throw{Path: m.prefix + "line", Group: m.group(wholeForce), Reject: RollAgain})
		m.Line = reading.Outcome(rolled, readLine)
	}
	m.Side = m.under("status", m.Line+"-line")
}

// KeepLine gives the force back the line that it had before the other side changed, unless its own is stated.
func (m *Muster) KeepLine(line string) (kept bool) {
	if m.lineStated || !m.hasLines() || line == m.Line || otherLine(line) == "" {
		return false
	}
	m.Line = line
	m.Side = m.under("status", line+"-line")
	m.note(wholeForce, "force-line", "Kept as first rolled: %s line", line)
	return true
}

// sided is the name of this force's copy of a fact. The second force of a game is the enemy.
func (m *Muster) sided(key string) string {
	if fact := book.FactByKey(m.r.Book, key); fact != nil && fact.Sided && m.Side.Second() {
		return effect.EnemyKey(key)
	}
	return key
}

// under is the force's side with more of its own facts, given as name, value, name, value.
func (m *Muster) under(pairs ...string) *effect.Side {
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = m.sided(pairs[i])
	}
	return m.Side.With(pairs...)
}

func (m *Muster) roll(id string, throw table.Throw) table.Outcome {
	return table.Roll(m.r, tool.Need[*book.Table](m.r, id), throw)
}

// wordOf returns the first word of a row that is one of these, or "".
func wordOf(text string, known ...string) string {
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }) {
		for _, each := range known {
			if word == each || word == each+"s" || word == strings.TrimSuffix(each, "y")+"ies" || word == each+"line" {
				return each
			}
		}
	}
	return ""
}

// Raise fills Stars of these types with 'Mechs. size is the number of Stars
// under one captain. If keep is not 0, only that many places are filled: the heaviest.
func (m *Muster) Raise(types []Type, size, keep int) {
	m.size = size
	if m.Typed() {
		m.formOwned(keep)
		return
	}
	perStar := m.perGroup()
	places := perStar * len(types)
	empty := 0
	if keep > 0 && keep < places && !m.inStars() {
		// Whole groups that would stay empty are left out, so that those fielded are numbered from 1.
		types = types[(places-keep)/perStar:]
		places = perStar * len(types)
	}
	if keep > 0 && keep < places {
		empty = places - keep
		m.short = true
		m.note(wholeForce, "ruling-short-forces", "Only %d of %d places are filled; the lightest stay empty", keep, places)
	}
	// The empty places come first: whole Stars, and then the lightest of the first Star that is fielded.
	emptyStars, emptyInFirst := empty/perStar, empty%perStar
	for i := emptyStars; i < len(types); i++ {
		star := m.newStar(i+1, types[i])
		m.fixType(star)
		m.Stars = append(m.Stars, star)
	}
	for i, star := range m.Stars {
		if i == 0 {
			m.fill(star, emptyInFirst)
		} else {
			m.fill(star, 0)
		}
	}
}

// fill gives a Star its Elementals and its 'Mechs, leaving so many of its lightest places empty.
func (m *Muster) fill(star *Star, empty int) {
	if star.Nova || star.Weight == elemental {
		star.Elementals = m.perGroup() - empty
	}
	if star.Weight == elemental {
		return
	}
	m.compose(star)
	star.Units = star.Units[empty:]
	m.appoint(star)
	m.allow(star)
	for _, unit := range star.Units {
		m.assign(star, unit)
	}
}

// Finish tells the player of any choice that had nothing to act on.
func (m *Muster) Finish() {
	for _, family := range []string{"fix.", "pick."} {
		for _, name := range m.r.Given(m.prefix + family) {
			switch {
			case m.used[name]:
			case m.short:
				m.r.Notice("Some of the 'Mechs that you locked or picked are among those left behind.")
			default:
				m.r.Notice("%s was not used: this force has no such place to fill.", tool.Quote(name))
			}
		}
	}
}
