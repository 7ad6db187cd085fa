package force

import (
	"slices"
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
		tool.Stop(tool.Forbid("assigning-mechs", "%s has no table of %s-line %s 'Mechs; add the table rat-%s-%s-%s, or list another Clan's in its tables",
			formation.Name, line, weight, formation.ID, line, weight))
	}
	return t
}

// design is a 'Mech as a table or a player names it.
type design struct {
	name   string
	record *book.Unit // nil if the site has no such unit
}

// designsOn returns the designs that each row of a table names: one, two with
// a slash between them, or none if the row is missing or leads to another roll.
func designsOn(b *book.Book, t *book.Table) [][]design {
	return book.Index(b, "designs on "+t.ID, func() [][]design {
		rows := make([][]design, len(t.Rows))
		for i := range t.Rows {
			if row := &t.Rows[i]; !row.Again && len(row.Next) == 0 && row.Origin != book.Missing {
				rows[i] = readCell(b, row.Cell(0), row.Links)
			}
		}
		return rows
	})
}

func readCell(b *book.Book, text string, links []string) []design {
	whole := design{text, findUnit(b, text)}
	if len(links) == 1 && !strings.Contains(text, "/") {
		whole.record = book.Peek[*book.Unit](b, links[0])
	}
	first, second, split := strings.Cut(text, "/")
	if whole.record != nil || !split {
		return []design{whole}
	}
	first, second = strings.TrimSpace(first), strings.TrimSpace(second)
	return []design{{first, findUnit(b, first)}, {second, findUnit(b, second)}}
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
	if unit.Name, unit.record = d.name, d.record; d.record != nil {
		m.r.Book.Read(d.record)
		unit.ID, unit.Tons = d.record.OwnID(), d.record.Tons
	}
	if unit.omni() {
		m.omnis++
	}
}

// omniMechs lists the Clans' OmniMechs, in the order of their names. It does not count as read.
func omniMechs(b *book.Book) []*book.Unit {
	return unitsWhere(b, "Clan OmniMechs", func(u *book.Unit) bool { return u.Omni && u.Tech != "inner-sphere" })
}

func unitsWhere(b *book.Book, name string, keep func(*book.Unit) bool) []*book.Unit {
	return book.Index(b, name, func() []*book.Unit {
		units := slices.DeleteFunc(slices.Clone(book.All[*book.Unit](b)), func(u *book.Unit) bool { return !keep(u) })
		slices.SortFunc(units, func(a, b *book.Unit) int { return strings.Compare(a.Name, b.Name) })
		return units
	})
}
