package force

import (
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/table"
	"loremaster/rules/view"
)

// Fielding is the chance that one roll on a table gives some 'Mech.
type Fielding struct {
	Table  *book.Table
	Rolls  []string
	Chance float64
	// Column is the heading that it stands under, in a table with several columns of 'Mechs.
	Column string
}

// fieldings holds the fieldings of each unit, by its id.
type fieldings map[string][]*Fielding

// Fielded lists the assignment tables that hold a unit. A cell that is rolled
// again is left out of the count, so that each table's chances add up to 1.
func Fielded(b *book.Book, unit string) []*Fielding {
	return book.Index(b, "tables by unit", func() fieldings {
		all := fieldings{}
		for _, t := range book.All[*book.Table](b) {
			if !IsAssignmentTable(t) {
				continue
			}
			for _, column := range mechColumns(b, t) {
				all.addColumn(b, t, column)
			}
		}
		return all
	})[unit]
}

func (all fieldings) addColumn(b *book.Book, t *book.Table, column int) {
	heading := ""
	if len(mechColumns(b, t)) > 1 {
		heading = t.Columns[column]
	}
	cells := designsIn(b, t, column)
	ways, of := table.Ways(t, 0)
	for i, cell := range cells {
		if len(cell) == 0 && len(t.Rows[i].Next) == 0 {
			of -= ways[i]
		}
	}
	for i, cell := range cells {
		for _, d := range cell {
			if d.record == nil || ways[i] == 0 {
				continue
			}
			fielding := all.in(d.record.ID, t, heading)
			fielding.Rolls = append(fielding.Rolls, table.Label(t, &t.Rows[i]))
			fielding.Chance += ways[i] / of / float64(len(cell))
		}
	}
}

// in returns a unit's fielding in the column that is being read, adding it if it is new.
func (all fieldings) in(unit string, t *book.Table, heading string) *Fielding {
	if found := all[unit]; len(found) > 0 {
		last := found[len(found)-1]
		if last.Table == t && last.Column == heading {
			return last
		}
	}
	fielding := &Fielding{Table: t, Column: heading}
	all[unit] = append(all[unit], fielding)
	return fielding
}

// FieldedView is a table of the Clans that field a unit, with their odds, or nil if none does.
func FieldedView(b *book.Book, unit string) *view.Node {
	var rows []*view.Node
	for _, f := range Fielded(b, unit) {
		name := f.Table.Name
		if f.Column != "" {
			name += ": " + f.Column
		}
		rows = append(rows, view.Row(view.Link(f.Table.OwnID(), name), strings.Join(f.Rolls, ", "), view.Odds(f.Chance)))
	}
	if rows == nil {
		return nil
	}
	return view.Table([]string{"Table", "Rolls", "Odds"}, rows...)
}
