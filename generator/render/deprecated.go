package render

import (
	"html/template"

	"loremaster/generator/site"
	"loremaster/internal/games/battletech"
	"loremaster/rules/book"
)

// This file keeps the names that BattleTech once had in this package, for programs and for sites' copies
// of templates. A template now reaches them through {{.For "battletech"}}.

// Chart is the stretch of the movement chart that one page shows.
//
// Deprecated: it belongs to BattleTech, and not to every site.
type Chart struct {
	Lines            []*ChartLine
	Total, PerPage   int
	Scale            int
	Classes          []string
	Tonnages, Speeds []int
	Pages            []ChartPage
}

// ChartLine is one 'Mech on the movement chart.
//
// Deprecated: it belongs to BattleTech, and not to every site.
type ChartLine battletech.ChartLine

// ChartPage is a link to one stretch of a long chart.
//
// Deprecated: it belongs to BattleTech, and not to every site.
type ChartPage battletech.ChartPage

// Segment is one mode's stretch of a line's drawing.
//
// Deprecated: it belongs to BattleTech, and not to every site.
type Segment battletech.Segment

// Segments lays the line's bands end to end.
func (l *ChartLine) Segments() (segments []Segment) {
	for _, segment := range (*battletech.ChartLine)(l).Segments() {
		segments = append(segments, Segment(segment))
	}
	return segments
}

func releasedLines(lines []*battletech.ChartLine) (released []*ChartLine) {
	for _, line := range lines {
		released = append(released, (*ChartLine)(line))
	}
	return released
}

// ChartLines converts every 'Mech that the rules cover, in order of chassis and model.
//
// Deprecated: read the published movement-chart.json.
func ChartLines(s *site.Site) []*ChartLine {
	lines, _ := battletech.ChartLines(s.Book) // a site whose rules cannot be read has errors, and no chart
	return releasedLines(lines)
}

// ChartCSV writes the chart for a spreadsheet.
//
// Deprecated: read the published movement-chart.csv.
func ChartCSV(lines []*ChartLine) []byte {
	own := make([]*battletech.ChartLine, len(lines))
	for i, line := range lines {
		own[i] = (*battletech.ChartLine)(line)
	}
	return battletech.ChartCSV(own)
}

func (v *View) battleTech() battletech.Helpers { return battletech.Helpers{Shown: v.shown()} }

// Clans returns the formations that have none above them.
//
// Deprecated: use TopFormations.
func (v *View) Clans() []*View { return v.TopFormations() }

// Chart returns this page's stretch of the movement chart, or nil.
//
// Deprecated: use For.
func (v *View) Chart() *Chart {
	shown, err := v.battleTech().Chart()
	v.fail(err)
	if shown == nil {
		return nil
	}
	chart := &Chart{
		Lines: releasedLines(shown.Lines), Total: shown.Total, PerPage: shown.PerPage, Scale: shown.Scale,
		Classes: shown.Classes, Tonnages: shown.Tonnages, Speeds: shown.Speeds,
	}
	for _, page := range shown.Pages {
		chart.Pages = append(chart.Pages, ChartPage(page))
	}
	return chart
}

// Movement draws a unit's speeds.
//
// Deprecated: use For.
func (v *View) Movement() template.HTML {
	value, err := v.battleTech().Movement()
	v.fail(err)
	return value
}

// Boosted is the profile of a design with this gear active.
//
// Deprecated: use For.
func (v *View) Boosted(tons, speed int) string {
	value, err := v.battleTech().Boosted(tons, speed)
	v.fail(err)
	return value
}

// OtherModels returns the other units of a unit's chassis.
//
// Deprecated: use For.
func (v *View) OtherModels() (views []*View) { return v.GetEach(v.battleTech().OtherModels()) }

// Armed returns the units that have a loadout, or that carry an item.
//
// Deprecated: use For.
func (v *View) Armed(item string) (views []*View) { return v.GetEach(v.battleTech().Armed(item)) }

// RangeBands draws a weapon's ranges.
//
// Deprecated: use For.
func (v *View) RangeBands() template.HTML { return v.battleTech().RangeBands() }

// MostDamage is what a weapon does if all of it hits.
//
// Deprecated: use For.
func (v *View) MostDamage() int { return v.battleTech().MostDamage() }

// EngineType names a unit's type of engine.
//
// Deprecated: use For.
func (v *View) EngineType() string { return v.battleTech().EngineType() }

// Frame returns the unit that holds this one's heat sinks, armor and masses.
//
// Deprecated: use For.
func (v *View) Frame() *book.Unit { return v.battleTech().Frame() }

// Armor draws a unit's armor and structure.
//
// Deprecated: use For.
func (v *View) Armor() template.HTML { return v.battleTech().Armor() }

// Loadout lists what a unit carries.
//
// Deprecated: use For.
func (v *View) Loadout() template.HTML { return v.battleTech().Loadout() }

// RosterLine is the row about this record in a table.
//
// Deprecated: use For.
func (v *View) RosterLine(id string) template.HTML { return v.battleTech().RosterLine(id) }

// Fielded is a table of the assignment tables that hold this unit.
//
// Deprecated: use For.
func (v *View) Fielded() template.HTML { return v.battleTech().Fielded() }

// MegaMekTable is where an assignment table is exported for MegaMek.
//
// Deprecated: use For.
func (v *View) MegaMekTable() string { return v.battleTech().MegaMekTable() }
