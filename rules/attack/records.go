package attack

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// mostFigure is the most that any figure may be.
const mostFigure = 1000

// Check returns the faults in the records that the attack, battle armor and heat tools read.
func Check(b *book.Book) []book.Fault {
	return slices.Concat(
		reading.Check(b, WeaponTool, checkLocations, checkClusters, checkWeapons),
		reading.Check(b, SuitTool, checkLocations, checkSuits),
		reading.Check(b, HeatTool, checkHeat),
		reading.Check(b, SheetTool, recordsheet.Check),
	)
}

// mechLocations are the locations whose names the tools act on, as to tell a torso from a limb.
var mechLocations = []string{
	"Head", "Center Torso", "Centre Torso", "Left Torso", "Right Torso", "Left Arm", "Right Arm", "Left Leg", "Right Leg",
}

func checkLocations(in *reading.Reader) {
	for _, id := range []string{recordsheet.LocationTable, recordsheet.PunchTable} {
		// Only partial cover under the Master Rules needs the punch table.
		if id == recordsheet.PunchTable && in.Book.Lookup("table", id) == nil {
			continue
		}
		for _, cell := range in.Table(id).Results("Front", "Left", "Right") {
			checkLocation(cell)
		}
	}
	for _, cell := range in.Table(recordsheet.CriticalTable).Results("Torso", "Head or limb") {
		cell.Filled("what the roll does")
	}
}

func checkLocation(cell reading.Cell) {
	name := strings.TrimSuffix(cell.Text, recordsheet.CriticalMark)
	if slices.Contains(mechLocations, name) {
		return
	}
	spellings := slices.Clone(mechLocations)
	for _, location := range mechLocations {
		spellings = append(spellings, location+recordsheet.CriticalMark)
	}
	// A club's own name for a part is shown as written, and taken for what its last word says.
	parts := []string{"Head", "Torso", "Arm", "Leg"}
	meant := cell.Word(spellings...)
	if meant == "" && slices.ContainsFunc(parts, func(part string) bool { return strings.HasSuffix(name, part) }) {
		return
	}
	fault := cell.Unreadable(`a location such as "Left Arm" or "Center Torso` + recordsheet.CriticalMark + `"`)
	fault.Suggestion = meant
	// A name with none of those words may be meant, as Turret is, and counts as a limb that no cover hides.
	hasPart := func(part string) bool { return slices.Contains(names.Words(name), strings.ToLower(part)) }
	fault.Warning = meant == "" && name != "" && !slices.ContainsFunc(parts, hasPart)
	cell.Add(fault)
}

// checkClusters reads the column for each size of launcher that the site has.
func checkClusters(in *reading.Reader) {
	clusters := in.Table(recordsheet.ClusterTable).Rolled()
	if !clusters.Fit() {
		return
	}
	read := map[int]bool{}
	for _, weapon := range book.All[*book.Equipment](in.Book) {
		if !isWeapon(weapon) || weapon.Missiles <= 1 || weapon.Streak || weapon.SuitOnly || read[weapon.Missiles] {
			continue
		}
		heading := strconv.Itoa(weapon.Missiles)
		if clusters.Record.Column(heading) < 0 {
			in.Add(book.Fault{
				Record: weapon, Key: "missiles", Cause: clusters.Record, CauseKey: "columns",
				Message: "the table " + clusters.Record.Name + " has no column headed " + heading + ", which the " + weapon.Name + " needs",
			})
			continue
		}
		read[weapon.Missiles] = true
		for _, cell := range clusters.Results(heading) {
			if hits := (recordsheet.Spread{}).Listed(cell); hits > weapon.Missiles {
				cell.Fail("%d hits are more than the %d missiles of this column", hits, weapon.Missiles)
			}
		}
	}
}

func checkWeapons(in *reading.Reader) {
	for _, weapon := range book.All[*book.Equipment](in.Book) {
		in.NumbersOf(weapon).Optional(1, mostFigure, "total_warfare_long")
		switch {
		case !isWeapon(weapon):
		case weapon.Damage < 0:
			in.Fail(weapon, "damage", "a weapon's damage cannot be below 0")
		case weapon.Medium > 0 && weapon.Medium < weapon.Short:
			in.Fail(weapon, "medium", "medium range ends at %d hexes, before short range does at %d", weapon.Medium, weapon.Short)
		case weapon.Long > 0 && weapon.Long < weapon.Medium:
			in.Fail(weapon, "long", "long range ends at %d hexes, before medium range does at %d", weapon.Long, weapon.Medium)
		}
	}
}

func checkSuits(in *reading.Reader) {
	rule := in.Numbers(suitRule)
	rule.Whole("trooper", 0, mostFigure)
	troopers := rule.Whole("troopers", 1, recordsheet.MostHits)
	for _, suit := range book.All[*book.Equipment](in.Book) {
		if len(suit.Arms) > 0 {
			in.NumbersOf(suit).Optional(-mostFigure, mostFigure, "anti_mech", "shed")
		}
		for _, arm := range suit.Arms {
			// The generator reports a reference to a table that is not there.
			if hits := book.Peek[*book.Table](in.Book, arm.Table); hits != nil {
				checkSuitTable(in, recordsheet.Spread{Table: hits, Times: arm.Times}, troopers, rule.Record)
			}
		}
	}
}

// checkSuitTable reads a table whose first column is for one trooper, its second for two, and so on.
func checkSuitTable(in *reading.Reader, hits recordsheet.Spread, troopers int, rule book.Record) {
	headings := hits.Table.Columns
	if len(headings) < troopers {
		in.Add(book.Fault{
			Record: hits.Table, Key: "columns", Cause: rule, CauseKey: "numbers.troopers",
			Message: "a Point has " + strconv.Itoa(troopers) + " troopers, so the table " + hits.Table.Name + " needs that many columns",
		})
		return
	}
	for i, heading := range headings[:troopers] {
		first, _, _ := strings.Cut(heading, " ")
		if stated, err := strconv.Atoi(first); err == nil && stated != i+1 {
			in.Fail(hits.Table, reading.HeadingKey(i), "a tool reads this column for %d of the troopers, but it is headed %s",
				i+1, tool.Quote(heading))
		}
	}
	for _, cell := range in.TableOf(hits.Table).Results(headings[:troopers]...) {
		hits.Listed(cell)
	}
}

func checkHeat(in *reading.Reader) {
	in.Numbers(heatRule).Wholes(0, mostFigure, "still", "walk", "run", "jump")
	if rule := in.Book.Lookup("rule", recordsheet.ShutdownRule); rule != nil {
		in.NumbersOf(rule).Optional(1, mostFigure, "shutdown")
	}
	for _, item := range book.All[*book.Equipment](in.Book) {
		in.NumbersOf(item).Optional(0, mostFigure, "dissipation")
	}
}
