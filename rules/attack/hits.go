// Package attack resolves a weapon's attack, runs a Point of battle armor and
// adds up a 'Mech's heat. Target numbers come from package battle.
package attack

import (
	"maps"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	locationTable = "hit-location"
	clusterTable  = "cluster-hits"
	criticalTable = "critical-hits"
)

func isWeapon(record book.Record) bool {
	item, ok := record.(*book.Equipment)
	return ok && item.Type == "weapon"
}

// MostDamage is what a weapon does if all of it hits.
func MostDamage(weapon *book.Equipment) int { return weapon.Damage * max(1, weapon.Missiles) }

// A spread says how many shots or missiles strike once an attack hits.
type spread struct {
	table  *book.Table // nil if the number is fixed
	column string
	fixed  int
	times  int  // multiplies the table's number
	even   bool // an odd number of hits rises by one
}

func weaponSpread(r *tool.Run, weapon *book.Equipment) spread {
	if weapon.Missiles <= 1 || weapon.Streak {
		return spread{fixed: max(1, weapon.Missiles)}
	}
	t, column := tool.Need[*book.Table](r, clusterTable), strconv.Itoa(weapon.Missiles)
	if t.Column(column) < 0 {
		tool.Stop(tool.Forbid(t.ID, "%s has no column for %d missiles", t.Name, weapon.Missiles))
	}
	return spread{table: t, column: column}
}

func suitSpread(r *tool.Run, arm *book.SuitWeapon, troopers int) spread {
	t := tool.Need[*book.Table](r, arm.Table)
	if troopers > len(t.Columns) {
		tool.Stop(tool.Forbid(t.ID, "%s has no column for %d troopers", t.Name, troopers))
	}
	return spread{table: t, column: t.Columns[troopers-1], times: arm.Times, even: arm.Even}
}

// read returns a rolled cell's number, and the hits that it makes for this weapon.
func (s spread) read(rolled table.Outcome) (listed, hits int) {
	listed = reading.Outcome(rolled, s.listed)
	hits = listed * max(1, s.times)
	if s.even {
		hits += hits % 2
	}
	return listed, hits
}

// roll returns the dice's total, the table's number and the hits.
func (s spread) roll(r *tool.Run, path string) (total, listed, hits int) {
	if s.table == nil {
		return 0, s.fixed, s.fixed
	}
	outcome := table.Roll(r, s.table, table.Throw{Path: path, Column: s.column, Group: rollsGroup})
	listed, hits = s.read(outcome)
	return outcome.Total, listed, hits
}

// HitOdds is the chance of exactly this many hits.
type HitOdds struct {
	Hits   int     `json:"hits"`
	Chance float64 `json:"chance"`
}

// odds is the exact distribution of hits, for an attack that hits with this chance.
func (s spread) odds(chance float64) (all []HitOdds) {
	byHits := map[int]float64{0: 1 - chance}
	if s.table == nil {
		byHits[s.fixed] += chance
	} else {
		ways, of := table.Ways(s.table, 0)
		for i := range s.table.Rows {
			row := &s.table.Rows[i]
			_, hits := s.read(table.Outcome{Table: s.table, Index: i, Row: row, Text: row.Cell(s.table.Column(s.column))})
			byHits[hits] += chance * ways[i] / of
		}
	}
	for _, hits := range slices.Sorted(maps.Keys(byHits)) {
		if byHits[hits] > 0 {
			all = append(all, HitOdds{Hits: hits, Chance: byHits[hits]})
		}
	}
	return all
}

func mean(odds []HitOdds) (hits float64) {
	for _, each := range odds {
		// The conversion stops a fused multiply-add, which would differ between processors.
		hits += float64(float64(each.Hits) * each.Chance)
	}
	return hits
}

func oddsTable(odds []HitOdds, damage int) *view.Node {
	rows := make([]*view.Node, len(odds))
	for i, each := range odds {
		rows[i] = view.Row(view.El("td", each.Hits), view.El("td", each.Hits*damage), view.Odds(each.Chance))
	}
	return view.Table([]string{"Hits", "Damage", "Chance"}, rows...)
}
