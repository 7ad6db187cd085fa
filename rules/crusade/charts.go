// Package crusade keeps the books of a Crusade campaign: what a requisition
// costs, a player's Order of Battle, and the campaign master's standings.
package crusade

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The records that the tools read.
const (
	orderRule      = "crusade-order-of-battle"
	rpRule         = "crusade-requisition-points"
	heroRule       = "crusade-epic-heroes"
	legendaryRule  = "crusade-legendary-units"
	experienceRule = "crusade-experience"
	advanceRule    = "crusade-after-battle"
	honourRule     = "crusade-battle-honours"
	weaponRule     = "crusade-weapon-modification"
	traitRule      = "crusade-battle-traits"
	relicRule      = "crusade-relics"
	tradeRule      = "crusade-relic-trades"
	planetChart    = "crusade-planets"
	teamChart      = "crusade-teams"
	rankChart      = "crusade-ranks"
	highRankChart  = "crusade-high-ranks"
	traitChart     = "crusade-trait-tables"
	weaponTable    = "crusade-weapon-effects"
	scarTable      = "crusade-battle-scars"

	roundUp   = "round-up"
	highRanks = "high-ranks"
)

// chartChoices offers the first column of a chart.
func chartChoices(b *book.Book, id string) (choices []view.Choice) {
	if chart := book.Peek[*book.Table](b, id); chart != nil {
		for _, row := range chart.Rows {
			choices = append(choices, view.Choice{Value: slug(row.Cell(0)), Label: row.Cell(0)})
		}
	}
	return choices
}

// helpingPlanet returns one of the planets held that helps with a requisition, or "".
func helpingPlanet(r *tool.Run, held []string, requisition string) string {
	for _, row := range tool.Need[*book.Table](r, planetChart).Rows {
		isHeld := slices.ContainsFunc(held, func(planet string) bool { return same(planet, row.Cell(0)) })
		if isHeld && helpsWith(&row, requisition) {
			return row.Cell(0)
		}
	}
	return ""
}

type rank struct {
	name string
	from int // the least XP
}

// ranks returns the ranks open to a unit, lowest first.
func ranks(r *tool.Run, character bool) []rank {
	if r.Switched(highRanks) && character {
		return reading.Need(r, "high crusade ranks", func(in *reading.Reader) []rank { return readRanks(in, rankChart, highRankChart) })
	}
	return reading.Need(r, "crusade ranks", func(in *reading.Reader) []rank { return readRanks(in, rankChart) })
}

// rankAt returns the index of the rank for so much XP.
func rankAt(all []rank, xp int) (at int) {
	for at+1 < len(all) && all[at+1].from <= xp {
		at++
	}
	return at
}

// traitTables returns the Battle Trait tables that a unit's keywords open to it.
func traitTables(r *tool.Run, unit *Unit) (tables []*book.Table) {
	for _, row := range tool.Need[*book.Table](r, traitChart).Rows {
		open := slices.ContainsFunc(tool.Split(row.Cell(1)), func(keyword string) bool { return unit.is(slug(keyword)) })
		if open && len(row.Links) > 0 {
			tables = append(tables, tool.Need[*book.Table](r, row.Links[0]))
		}
	}
	return tables
}

// titleMarks are what may stand between the name of a result and its effect.
var titleMarks = []string{": ", " - ", " – ", " — ", ". "}

// titleOf returns the name that a row starts with, as in "Brutal: +1 Strength."
func titleOf(text string) string {
	for _, mark := range titleMarks {
		text, _, _ = strings.Cut(text, mark)
	}
	return text
}

// titlesOf returns the names of a table's results.
func titlesOf(t *book.Table) (titles []string) {
	for _, row := range t.Rows {
		if !row.Again {
			titles = append(titles, titleOf(row.Cell(0)))
		}
	}
	return titles
}

// effectOf returns what a named result does, if the site still has it.
func effectOf(b *book.Book, table, title string) string {
	t := book.Get[*book.Table](b, table)
	if t == nil {
		return ""
	}
	for _, row := range t.Rows {
		if titleOf(row.Cell(0)) != title {
			continue
		}
		effect := strings.TrimPrefix(row.Cell(0), title)
		for _, mark := range titleMarks {
			effect = strings.TrimPrefix(effect, mark)
		}
		return effect
	}
	return ""
}
