package force

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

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

// designsOn is designsIn for the column that a place of this class reads.
func designsOn(b *book.Book, t *book.Table, class string) [][]design {
	return designsIn(b, t, classColumn(t, class))
}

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

// designsOf lists once each design that a table has for a class.
func designsOf(b *book.Book, t *book.Table, class string) (all []design) {
	for _, cell := range designsOn(b, t, class) {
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
