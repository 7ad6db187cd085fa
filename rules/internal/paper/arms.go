package paper

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/view"
)

// The column beside the outline has room for so many lines in the usual type. A box's title and borders take two.
const (
	roomyLines   = 29
	linesOfTitle = 2
)

// arms is the column of weapons and ammunition, with the tables for a hit if there is room.
func (m *mechPaper) arms() *view.Node {
	weapons, lines := m.weapons()
	ammunition, ammoLines := m.ammunition()
	lines += ammoLines
	column := view.El("div.paper-arms", weapons, ammunition)
	add := func(title string, readings []reading, shorten func(string) string) {
		if needs := linesOfTitle + 1 + len(readings); len(readings) > 0 && lines+needs <= roomyLines {
			lines += needs
			column.Add(box(title, rollChart(readings, shorten)))
		}
	}
	add("Cluster hits", m.clusterReadings(), asWritten)
	locations := book.Get[*book.Table](m.r.Book, "hit-location")
	add("Hit location (* is also a critical hit roll)", everyColumn(locations), m.initials)
	return fitted(column, lines, roomyLines)
}

// A battery is the weapons of one location that share a line.
type battery struct {
	weapon *design.Item
	count  int
}

func (m *mechPaper) batteries() (all []*battery) {
	for _, weapon := range m.design.Weapons() {
		at := slices.IndexFunc(all, func(other *battery) bool {
			return other.weapon.ID == weapon.ID && other.weapon.Label == weapon.Label && other.weapon.At == weapon.At &&
				(other.weapon.Linked == nil) == (weapon.Linked == nil)
		})
		if at < 0 {
			at = len(all)
			all = append(all, &battery{weapon: weapon})
		}
		all[at].count++
	}
	// The longest reach comes first, as a player fires them while closing.
	slices.SortStableFunc(all, func(a, b *battery) int { return b.weapon.Long - a.weapon.Long })
	return all
}

func (m *mechPaper) weapons() (content *view.Node, lines int) {
	rows := []*view.Node{headings("Weapon", "At", "Heat", "Damage", "Min.", "Short", "Med.", "Long", "To hit")}
	var notes []string
	for _, each := range m.batteries() {
		for _, shot := range m.sheet.Ways(each.weapon) {
			if shot.Rounds == 1 {
				rows = append(rows, m.weaponRow(each, shot))
			}
		}
		if note := m.noteOn(each.weapon); note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	if len(m.design.Unknown) > 0 {
		notes = append(notes, "This site has no figures for: "+strings.Join(m.design.Unknown, ", ")+".")
	}
	note := strings.Join(append(notes, m.blows()), " ")
	const noteLine = 80
	lines = linesOfTitle + len(rows) + 1 + len(note)/noteLine
	return box("Weapons", chart(rows...).Class("paper-weapons"), view.El("p.paper-note", note)), lines
}

// weaponRow gives one way of firing. A special munition has a line of its own under the weapon's.
func (m *mechPaper) weaponRow(guns *battery, shot recordsheet.Shot) *view.Node {
	label, at := view.Link(guns.weapon.Page, guns.weapon.Label), m.design.Location(guns.weapon.At).Code()
	if guns.count > 1 {
		label = view.Group(guns.count, " × ", label)
	}
	switch {
	case shot.Munition == "":
	case m.sheet.Ways(guns.weapon)[0].Munition == shot.Munition:
		label = view.Group(label, ", ", design.MunitionName(shot.Munition))
	default:
		label, at = view.El("em", "with ", design.MunitionName(shot.Munition), " rounds"), ""
	}
	figures := m.sheet.Figures(shot, 0)
	modifier := recordsheet.Total(m.sheet.FireModifiers(shot))
	toHit := signedOrNone(figures.ToHit + modifier)
	if len(figures.ToHitByRange) > 0 {
		toHit = modifiersByRange(figures.ToHitByRange, modifier)
	}
	return row(label, slices.Concat([]any{at, shot.Heat(), design.DamageOf(figures)}, rangesOf(figures), []any{toHit})...)
}

func rangesOf(weapon *book.Equipment) []any {
	return []any{orNone(weapon.Minimum), orNone(weapon.Short), orNone(weapon.Medium), orNone(weapon.Long)}
}

func modifiersByRange(figures []int, plus int) string {
	var written []string
	for _, figure := range figures {
		written = append(written, view.Signed(figure+plus))
	}
	return strings.Join(written, "/")
}

// noteOn says what a weapon's line cannot, or is "".
func (m *mechPaper) noteOn(weapon *design.Item) string {
	var notes []string
	if weapon.Rate > 1 {
		notes = append(notes, fmt.Sprintf("up to %d shots a turn, each with its heat", weapon.Rate))
	}
	if weapon.Streak {
		notes = append(notes, "fires only on a hit, and all missiles strike")
	}
	if weapon.Has(design.OneShot) {
		notes = append(notes, "one shot")
	}
	if weapon.Has(design.Artillery) {
		notes = append(notes, "artillery, so see your rulebook for its range")
	}
	if weapon.Explosion > 0 {
		notes = append(notes, fmt.Sprintf("explodes for %d if it is hit", weapon.Explosion))
	}
	for _, step := range m.sheet.ClusterModifiers(recordsheet.Shot{Weapon: weapon, Rounds: 1}, recordsheet.Foe{}) {
		if weapon.Linked != nil {
			notes = append(notes, fmt.Sprintf("%s on the cluster roll with %s", view.Signed(step.Value), step.Text))
		}
	}
	if len(notes) == 0 {
		return ""
	}
	return strings.TrimSuffix(weapon.Name, design.TwinSuffix) + ": " + strings.Join(notes, "; ") + "."
}

// blows gives the damage of the physical attacks that do not depend on a target.
func (m *mechPaper) blows() string {
	var kinds []string
	damage := map[string][]string{}
	for _, blow := range m.sheet.Blows() {
		if blow.At == "" {
			continue
		}
		if damage[blow.Name] == nil {
			kinds = append(kinds, blow.Name)
		}
		damage[blow.Name] = append(damage[blow.Name], strconv.Itoa(m.sheet.BlowDamage(blow, 0)))
	}
	var parts []string
	for _, kind := range kinds {
		figures := slices.Compact(damage[kind])
		if len(figures) == 2 {
			figures = []string{figures[0] + " left, " + figures[1] + " right"}
		}
		parts = append(parts, names.Label(kind)+" damage: "+figures[0]+".")
	}
	return strings.Join(parts, " ")
}

// mostTicks is the largest bin whose shots each get a box. A larger one has a line for a tally.
const (
	mostTicks    = 50
	ticksOnALine = 20
)

func (m *mechPaper) ammunition() (content *view.Node, lines int) {
	var rows []*view.Node
	for _, bin := range m.design.Bins() {
		shots := bin.Bin.Shots
		marks := view.El("span.paper-blank")
		lines++
		if shots <= mostTicks {
			marks = ticks(shots)
			lines += (shots - 1) / ticksOnALine
		}
		rows = append(rows, row(strings.Replace(bin.Label, " ammo", "", 1), m.design.Location(bin.At).Code(), shots, marks))
	}
	if len(rows) == 0 {
		return nil, 0
	}
	return box("Ammunition: shots in each bin", chart(rows...).Class("paper-ammunition")), lines + linesOfTitle
}

// clusterReadings picks the columns of the cluster tables that its weapons roll on.
func (m *mechPaper) clusterReadings() (readings []reading) {
	var sizes []int
	for _, weapon := range m.design.Weapons() {
		if !weapon.Streak {
			sizes = append(sizes, weapon.Missiles, weapon.Pellets)
		}
		for rounds := 2; rounds <= weapon.Rate; rounds++ {
			sizes = append(sizes, rounds)
		}
	}
	slices.Sort(sizes)
	for _, size := range slices.Compact(sizes) {
		heading := strconv.Itoa(size)
		for _, id := range []string{"cluster-hits", "cluster-hits-rare"} {
			table := book.Get[*book.Table](m.r.Book, id)
			if table != nil && table.Column(heading) >= 0 {
				readings = append(readings, reading{label: "Of " + heading, table: table, column: table.Column(heading)})
				break
			}
		}
	}
	return readings
}

// initials shortens a location, such as "Left Torso (critical)" to "LT*". On four legs, an arm is a front leg.
func (m *mechPaper) initials(cell string) string {
	name, _, critical := strings.Cut(cell, " (")
	short := design.Head
	if !strings.EqualFold(name, "head") {
		short = ""
		for word := range strings.FieldsSeq(name) {
			short += strings.ToUpper(string([]rune(word)[0]))
		}
	}
	if location := m.design.Location(short); location != nil {
		short = location.Code()
	}
	if critical {
		return short + "*"
	}
	return short
}
