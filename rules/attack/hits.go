// Package attack resolves a weapon's attack, runs a Point of battle armor and
// adds up a 'Mech's heat. Target numbers come from package battle.
package attack

import (
	"maps"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/table"
	"loremaster/rules/view"
)

func isWeapon(record book.Record) bool {
	item, ok := record.(*book.Equipment)
	return ok && item.Type == "weapon"
}

// MostDamage is what a weapon does if all of it hits.
func MostDamage(weapon *book.Equipment) int { return weapon.Damage * max(1, weapon.Missiles) }

// HitOdds is the chance of exactly this many hits.
type HitOdds struct {
	Hits   int     `json:"hits"`
	Chance float64 `json:"chance"`
}

// oddsOf is the exact distribution of hits, for an attack that hits with this chance.
func oddsOf(s recordsheet.Spread, chance float64) (all []HitOdds) {
	byHits := map[int]float64{0: 1 - chance}
	if s.Table == nil {
		byHits[s.Fixed] += chance
	} else {
		ways, of := table.Ways(s.Table, s.Modifier)
		for i := range s.Table.Rows {
			row := &s.Table.Rows[i]
			_, hits := s.Read(table.Outcome{Table: s.Table, Index: i, Row: row, Text: row.Cell(s.Table.Column(s.Column))})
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
