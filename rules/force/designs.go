package force

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// tableOf finds the assignment table of a formation or of the nearest one above
// it: rat-<id>-<line>-<weight>, or any table that it lists whose id ends so.
func tableOf(b *book.Book, formation *book.Formation, line, weight string) *book.Table {
	ending := "-" + line + "-" + weight
	for _, each := range book.Lineage(b, formation) {
		if t := book.Peek[*book.Table](b, "rat-"+each.ID+ending); t != nil {
			return t
		}
		if at := slices.IndexFunc(each.Tables, func(id string) bool { return strings.HasSuffix(id, ending) }); at >= 0 {
			return book.Peek[*book.Table](b, each.Tables[at])
		}
	}
	return nil
}

func (m *Muster) table(formation *book.Formation, line, weight string) *book.Table {
	t := tableOf(m.r.Book, formation, line, weight)
	if t == nil {
		tool.Stop(tool.Forbid("assigning-mechs",
			"%s has no table of %s-line %s 'Mechs; add the table rat-%s-%s-%s, or list another Clan's in its tables",
			formation.Name, line, weight, formation.ID, line, weight))
	}
	return t
}

// design is a 'Mech as a table or a player names it.
type design struct {
	name   string
	record *book.Unit // nil if the site has no such unit
}

func designOf(record *book.Unit) design { return design{name: record.Name, record: record} }

func designsFrom(records []*book.Unit) []design {
	designs := make([]design, len(records))
	for i, record := range records {
		designs[i] = designOf(record)
	}
	return designs
}

func designNamed(b *book.Book, name string) design {
	return design{name: name, record: findUnit(b, name)}
}

func (d design) isOmni() bool { return d.record != nil && d.record.Omni }

// isStandard reports a design that is known not to be an OmniMech.
func (d design) isStandard() bool { return d.record != nil && !d.record.Omni }

// mechColumns lists the columns of an assignment table that hold 'Mechs: the first,
// and any other that is headed by a weight class or names a unit of the site.
func mechColumns(b *book.Book, t *book.Table) []int {
	return book.Index(b, "columns of 'Mechs on "+t.ID, func() []int {
		columns := []int{0}
		for column := 1; column < len(t.Columns); column++ {
			namesUnit := func(row book.Row) bool { return column < len(row.Cells) && findUnit(b, row.Cell(column)) != nil }
			if wordOf(t.Columns[column], Classes...) != "" || slices.ContainsFunc(t.Rows, namesUnit) {
				columns = append(columns, column)
			}
		}
		return columns
	})
}

// classColumn is the column that a force reads: the one headed by the weight class in the table's id, or else the first.
func classColumn(t *book.Table) int {
	class := t.ID[strings.LastIndexByte(t.ID, '-')+1:]
	return max(0, slices.IndexFunc(t.Columns, func(heading string) bool { return wordOf(heading, Classes...) == class }))
}

// designsOn is designsIn for the column that a force reads.
func designsOn(b *book.Book, t *book.Table) [][]design { return designsIn(b, t, classColumn(t)) }

// designsIn returns the designs that each row names in a column: one, two with
// a slash between them, or none if the cell is missing or leads to another roll.
func designsIn(b *book.Book, t *book.Table, column int) [][]design {
	return book.Index(b, "designs in column "+strconv.Itoa(column)+" of "+t.ID, func() [][]design {
		rows := make([][]design, len(t.Rows))
		for i := range t.Rows {
			row := &t.Rows[i]
			if row.Again || len(row.Next) > 0 || row.Origin == book.Missing || row.Cell(column) == "" {
				continue
			}
			// A row's links are those of all its cells together.
			links := row.Links
			if len(mechColumns(b, t)) > 1 {
				links = nil
			}
			rows[i] = readCell(b, row.Cell(column), links)
		}
		return rows
	})
}

func readCell(b *book.Book, text string, links []string) []design {
	whole := designNamed(b, text)
	first, second, split := strings.Cut(text, "/")
	if len(links) == 1 && !split {
		whole.record = book.Peek[*book.Unit](b, links[0])
	}
	if whole.record != nil || !split {
		return []design{whole}
	}
	return []design{designNamed(b, strings.TrimSpace(first)), designNamed(b, strings.TrimSpace(second))}
}

func findUnit(b *book.Book, name string) *book.Unit {
	record, _ := tool.Find(b, "unit", name, nil)
	unit, _ := record.(*book.Unit)
	return unit
}

// designsOf lists each design on a table once.
func designsOf(b *book.Book, t *book.Table) (all []design) {
	for _, cell := range designsOn(b, t) {
		for _, each := range cell {
			if !slices.Contains(all, each) {
				all = append(all, each)
			}
		}
	}
	return all
}

// become makes a place hold this design.
func (m *Muster) become(unit *Unit, d design) {
	unit.Name = d.name
	unit.record = d.record
	unit.megaMek = d.inMegaMek(m.r.Book)
	if d.record != nil {
		m.r.Book.Read(d.record)
		unit.ID = d.record.OwnID()
		unit.Tons = d.record.Tons
	}
	if d.isOmni() {
		m.omnis++
	}
}

// omniMechs lists the Clans' OmniMechs, in the order of their names. It does not count as read.
func omniMechs(b *book.Book) []*book.Unit {
	return unitsWhere(b, "Clan OmniMechs", func(u *book.Unit) bool { return u.Omni && u.Tech != innerSphere })
}

func unitsWhere(b *book.Book, name string, keep func(*book.Unit) bool) []*book.Unit {
	return book.Index(b, name, func() []*book.Unit {
		units := slices.DeleteFunc(slices.Clone(book.All[*book.Unit](b)), func(u *book.Unit) bool { return !keep(u) })
		slices.SortFunc(units, func(a, b *book.Unit) int { return strings.Compare(a.Name, b.Name) })
		return units
	})
}
