package recordsheet

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// The tables of cluster hits.
const (
	ClusterTable     = "cluster-hits"
	rareClusterTable = "cluster-hits-rare"
)

// MostHits is the most shots or missiles of one attack that can strike.
const MostHits = 200

// Spread says how many shots or missiles strike once an attack hits.
type Spread struct {
	Table    *book.Table // nil if the number is Fixed
	Column   string
	Fixed    int
	Modifier int  // to the roll
	Times    int  // multiplies the table's number
	Even     bool // an odd number of hits rises by one
}

// ClusterColumn finds the table with a column for a salvo of this size. It is nil if neither has one.
func ClusterColumn(b *book.Book, size int) (found *book.Table, column string) {
	column = strconv.Itoa(size)
	for _, id := range []string{ClusterTable, rareClusterTable} {
		if each := book.Peek[*book.Table](b, id); each != nil && each.Column(column) >= 0 {
			return each, column
		}
	}
	return nil, column
}

// SpreadOf is that of a weapon that fires so many shots.
func SpreadOf(r *tool.Run, weapon *book.Equipment, shots int) Spread {
	size := Size(weapon, shots)
	if size == 1 || weapon.Streak {
		return Spread{Fixed: size}
	}
	found, column := ClusterColumn(r.Book, size)
	if found == nil {
		tool.Stop(tool.Forbid(ClusterTable, "%s has no column for %d missiles", tool.Need[*book.Table](r, ClusterTable).Name, size))
	}
	r.Book.Read(found)
	return Spread{Table: found, Column: column}
}

// Listed reads a cell of the spread's table.
func (s Spread) Listed(cell reading.Cell) int { return cell.Whole(0, MostHits/max(1, s.Times)) }

// Read returns a rolled cell's number, and the hits that it makes for this weapon.
func (s Spread) Read(rolled table.Outcome) (listed, hits int) {
	listed = reading.Outcome(rolled, s.Listed)
	hits = listed * max(1, s.Times)
	if s.Even {
		hits += hits % 2
	}
	return listed, hits
}

// Roll returns the dice's total with its modifier, the table's number and the hits.
func (s Spread) Roll(r *tool.Run, path string) (total, listed, hits int) {
	if s.Table == nil {
		return 0, s.Fixed, s.Fixed
	}
	outcome := table.Roll(r, s.Table, table.Throw{Path: path, Column: s.Column, Modifier: s.Modifier, Group: RollsGroup})
	listed, hits = s.Read(outcome)
	return outcome.Total, listed, hits
}

// Size is the most that can strike, for a weapon that fires so many shots.
func Size(weapon *book.Equipment, shots int) int { return max(1, weapon.Missiles) * max(1, shots) }

// DamageGroups splits the damage of so many hits into the amounts that each take a location.
func DamageGroups(weapon *book.Equipment, hits int) []int {
	if weapon.Missiles <= 1 && weapon.Pellets > 0 {
		// A gun's group is that of its pellets, and not of its solid shot.
		return Groups(hits*weapon.Damage, weapon.Damage)
	}
	return Groups(hits*weapon.Damage, design.GroupOf(weapon))
}
