package scenario

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/force"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	terrainPrefix = "mapsheets-" // of the id of each terrain's table
	mixed         = "mixed"      // the terrain of the Random Mapsheet Tables
	selecting     = "selecting-mapsheets"
	mapGroup      = "Map"
)

// MapParams declares the parameters that ChooseMap reads.
func MapParams(b *book.Book) []tool.Param {
	var terrains []string
	for _, t := range book.All[*book.Table](b) {
		if terrain, ok := strings.CutPrefix(t.ID, terrainPrefix); ok && t.Rolls() {
			terrains = append(terrains, terrain)
		}
	}
	terrains = append(terrains, mixed)
	return []tool.Param{
		{
			Name: "terrain", Label: "Terrain", Type: tool.Choice, Choices: tool.Choices(terrains...), Unset: "Roll for it",
			Owns: []string{"sheet."},
			Help: "The terrain table that the mapsheets come from, or mixed for the Random Mapsheet Tables.",
		},
		{
			Name: "own", Label: "Map sets that you own", Type: tool.Choice, Many: true, Choices: mapSets(b), Rare: true,
			Help: "Mapsheets from other sets are rolled again. The default is every set.",
		},
		{Name: "sheet.", Label: "Mapsheet", Help: "sheet.2=Desert Hills picks the second mapsheet in place of rolling it."},
	}
}

func mapSets(b *book.Book) (sets []view.Choice) {
	if chart := book.Peek[*book.Table](b, "map-sets"); chart != nil {
		for i := range chart.Rows {
			sets = append(sets, view.Choice{Value: strings.ToLower(chart.Rows[i].Cell(0)), Label: chart.Rows[i].Cell(1)})
		}
	}
	return sets
}

// Sheet is a mapsheet, with the codes of the sets that hold it.
type Sheet struct {
	Name string
	Sets []string
}

// sheetOf reads a row such as "CityTech Map (CT, MS2)". Brackets that hold
// anything but the codes of sets are part of the name.
func sheetOf(text string, sets []view.Choice) Sheet {
	at := strings.LastIndex(text, " (")
	if at < 0 || !strings.HasSuffix(text, ")") {
		return Sheet{Name: text}
	}
	inBrackets := text[at+len(" (") : len(text)-len(")")]
	codes := tool.Split(strings.ToLower(inBrackets))
	for _, code := range codes {
		if !slices.ContainsFunc(sets, func(set view.Choice) bool { return set.Value == code }) {
			return Sheet{Name: text}
		}
	}
	return Sheet{Name: text[:at], Sets: codes}
}

// Map is the playing area.
type Map struct {
	Terrain string
	Sheets  []Sheet
	Layout  Layout
	stock   []Sheet // those on the table that the players own
}

// Names lists the mapsheets in the order that they are laid.
func (m *Map) Names() []string {
	all := make([]string, len(m.Sheets))
	for i, sheet := range m.Sheets {
		all[i] = sheet.Name
	}
	return all
}

// mapper rolls one map.
type mapper struct {
	*Map
	r    *tool.Run
	sets []view.Choice
}

// ChooseMap picks the mapsheets for this many units.
func ChooseMap(r *tool.Run, kind Kind, units int) *Map {
	m := mapper{Map: &Map{}, r: r, sets: mapSets(r.Book)}
	count := m.count(kind, units)
	t := m.terrain()
	m.stock = m.owned(t, map[string]bool{})
	tool.Insist(len(m.stock) > 0, selecting, "you own no mapsheet on the table %s; choose another terrain, or add a map set", t.Name)
	for i := range count {
		m.Sheets = append(m.Sheets, m.sheet(t, strconv.Itoa(i+1)))
	}
	if count > len(m.stock) {
		force.Note(r, mapGroup, "ruling-repeated-mapsheets",
			"You own only %d of this table's mapsheets, so some are used again", len(m.stock))
	}
	m.Layout = layOut(count, kind.Gauntlet())
	return m.Map
}

// count is the number of mapsheets that the scenario needs.
func (m mapper) count(kind Kind, units int) int {
	perSheet := max(1, m.r.Whole("mapsheet-count", "units_per_sheet"))
	count := (units + perSheet - 1) / perSheet
	force.Note(m.r, mapGroup, "mapsheet-count",
		"%s at %d to a sheet: %s", names.Count(units, "unit"), perSheet, names.Count(count, "mapsheet"))
	if extra := kind.number("extra_mapsheets"); extra != 0 {
		m.r.Add(tool.Step{Text: "Extra mapsheets for " + kind.Name, Value: extra, Rule: kind.ID, Applied: true, Group: mapGroup})
		count += extra
	}
	return max(1, count)
}

// terrain settles the terrain and returns its table.
func (m mapper) terrain() *book.Table {
	m.Terrain = m.r.Text("terrain")
	switch m.Terrain {
	case mixed:
		return tool.Need[*book.Table](m.r, "random-mapsheets")
	case "":
		t := m.rollTerrain()
		m.Terrain = strings.TrimPrefix(t.ID, terrainPrefix)
		return t
	}
	return tool.Need[*book.Table](m.r, terrainPrefix+m.Terrain)
}

// rollTerrain returns the table of a terrain of which the players own a mapsheet.
func (m mapper) rollTerrain() *book.Table {
	types := tool.Need[*book.Table](m.r, "terrain-type")
	leadsTo := func(row *book.Row) *book.Table { return tool.Need[*book.Table](m.r, terrainTableOf(row)) }
	usable := func(row book.Row) bool { return !row.Again && len(m.owned(leadsTo(&row), map[string]bool{})) > 0 }
	tool.Insist(slices.ContainsFunc(types.Rows, usable), selecting,
		"you own no mapsheet of any terrain that can be rolled; choose a terrain, or add a map set")
	reject := func(o table.Outcome) string {
		if !o.Row.Again && !usable(*o.Row) {
			return "you own none of its mapsheets"
		}
		return force.RollAgain(o)
	}
	rolled := table.Roll(m.r, types, table.Throw{Path: "terrain", Group: mapGroup, Reject: reject})
	return leadsTo(rolled.Row)
}

// owned lists the players' mapsheets on a table and on those that it leads to. seen holds the tables already visited.
func (m mapper) owned(t *book.Table, seen map[string]bool) (sheets []Sheet) {
	if seen[t.ID] {
		return nil
	}
	seen[t.ID] = true
	for i := range t.Rows {
		for _, sheet := range m.ownedInRow(&t.Rows[i], seen) {
			if !holds(sheets, sheet) {
				sheets = append(sheets, sheet)
			}
		}
	}
	return sheets
}

func (m mapper) ownedInRow(row *book.Row, seen map[string]bool) (sheets []Sheet) {
	for _, id := range row.Next {
		sheets = append(sheets, m.owned(tool.Need[*book.Table](m.r, id), seen)...)
	}
	sheet := sheetOf(row.Text, m.sets)
	if len(row.Next) == 0 && !row.Again && m.owns(sheet) {
		sheets = append(sheets, sheet)
	}
	return sheets
}

func (m mapper) owns(sheet Sheet) bool {
	if !m.r.Has("own") || len(sheet.Sets) == 0 {
		return true
	}
	return slices.ContainsFunc(m.r.List("own"), func(set string) bool { return slices.Contains(sheet.Sets, set) })
}

func holds(sheets []Sheet, sheet Sheet) bool {
	return slices.ContainsFunc(sheets, func(other Sheet) bool { return other.Name == sheet.Name })
}

// picked returns the mapsheet that a parameter names, if it is on offer.
func (m mapper) picked(param string) (Sheet, bool) {
	if !m.r.Has(param) {
		return Sheet{}, false
	}
	for _, sheet := range m.stock {
		if names.Fold(sheet.Name) == names.Fold(m.r.Text(param)) {
			return sheet, true
		}
	}
	return Sheet{}, false
}

// sheet returns the mapsheet with this number: the players' pick, or else a roll.
func (m mapper) sheet(t *book.Table, number string) Sheet {
	param := "sheet." + number
	if sheet, ok := m.picked(param); ok {
		force.Note(m.r, mapGroup, selecting, "Mapsheet %s was picked: %s", number, sheet.Name)
		return sheet
	}
	if m.r.Has(param) {
		m.r.Notice("%s is not among your mapsheets on the table %s, so mapsheet %s was rolled.",
			tool.Quote(m.r.Text(param)), t.Name, number)
	}
	return m.rollSheet(t, number)
}

// taken lists the mapsheets that are laid already, or picked for a later place.
func (m mapper) taken() []Sheet {
	taken := slices.Clone(m.Sheets)
	for _, param := range m.r.Given("sheet.") {
		if sheet, ok := m.picked(param); ok {
			taken = append(taken, sheet)
		}
	}
	return taken
}

// rollSheet rolls for a mapsheet that the players own. None is used twice while another is free.
func (m mapper) rollSheet(t *book.Table, number string) Sheet {
	// The last free sheet of a large table can take many tries, but never this many.
	const mostTries = 4 * table.MaxRolls
	taken := m.taken()
	anyFree := slices.ContainsFunc(m.stock, func(sheet Sheet) bool { return !holds(taken, sheet) })
	for attempt := 1; attempt <= mostTries; attempt++ {
		firstStep := len(m.r.Steps())
		outcomes := table.Follow(m.r, t, table.Throw{Path: fmt.Sprintf("sheet%s-%d", number, attempt), Group: mapGroup})
		sheet := sheetOf(outcomes[len(outcomes)-1].Text, m.sets)
		switch {
		case !m.owns(sheet):
			force.Discard(m.r, firstStep, "you do not own it")
		case anyFree && holds(taken, sheet):
			force.Discard(m.r, firstStep, "it is already in use")
		default:
			return sheet
		}
	}
	tool.Stop(tool.Forbid(selecting, "%s kept giving mapsheets that you cannot use; pick mapsheet %s yourself", t.Name, number))
	return Sheet{}
}
