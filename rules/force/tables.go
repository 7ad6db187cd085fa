package force

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// tableOf finds the assignment table of a formation, or of the nearest one above it, for a line and a weight class.
func tableOf(b *book.Book, formation *book.Formation, line, weight string) *book.Table {
	for _, each := range book.Lineage(b, formation) {
		if t := cmp.Or(classTable(b, each, line, weight), wholeTable(b, each, line, weight)); t != nil {
			return t
		}
	}
	return nil
}

// classTable is a formation's own rat-<id>-<line>-<weight>, or any table that it lists whose id ends so.
func classTable(b *book.Book, formation *book.Formation, line, weight string) *book.Table {
	ending := "-" + line + "-" + weight
	if t := book.Peek[*book.Table](b, "rat-"+formation.ID+ending); t != nil {
		return t
	}
	if at := slices.IndexFunc(formation.Tables, func(id string) bool { return strings.HasSuffix(id, ending) }); at >= 0 {
		return book.Peek[*book.Table](b, formation.Tables[at])
	}
	return nil
}

// wholeTable is a formation's own table with a column for the weight class: rat-<id>-<line>, rat-<id>, or any that it lists.
// One whose id ends in a line serves only that line, and comes first.
func wholeTable(b *book.Book, formation *book.Formation, line, weight string) *book.Table {
	var forAnyLine *book.Table
	own := "rat-" + formation.ID
	for _, id := range append([]string{own + "-" + line, own}, formation.Tables...) {
		t := book.Peek[*book.Table](b, id)
		switch {
		case t == nil || !isWhole(t) || columnHeaded(t, weight) < 0:
		case lineInID(id) == line:
			return t
		case lineInID(id) == "":
			forAnyLine = cmp.Or(forAnyLine, t)
		}
	}
	return forAnyLine
}

// isWhole reports a table whose columns are weight classes, and whose id picks none of them.
// One that is not named rat-… needs all four, since a table of anything else may be headed Light and Heavy.
func isWhole(t *book.Table) bool {
	headed := 0
	for _, class := range Classes {
		if columnHeaded(t, class) >= 0 {
			headed++
		}
	}
	enough := headed == len(Classes) || headed > 0 && strings.HasPrefix(t.ID, "rat-")
	return t.Rolls() && enough && classInID(t) == ""
}

func lineInID(id string) string {
	id = strings.TrimSuffix(id, "-line")
	return wordOf(id[strings.LastIndexByte(id, '-')+1:], Front, Second)
}

// classInID is the weight class that ends a table's id, or "".
func classInID(t *book.Table) string {
	if last := t.ID[strings.LastIndexByte(t.ID, '-')+1:]; slices.Contains(Classes, last) {
		return last
	}
	return ""
}

// columnHeaded is the column with a weight class in its heading, or -1.
func columnHeaded(t *book.Table, class string) int {
	return slices.IndexFunc(t.Columns, func(heading string) bool { return wordOf(heading, Classes...) == class })
}

// classColumn is the column that a place of this class reads: the one headed by the class in the
// table's id, or else by its own, or else the first.
func classColumn(t *book.Table, class string) int {
	return max(0, columnHeaded(t, cmp.Or(classInID(t), class)))
}

// tableLine is the line whose tables the force rolls on.
func (m *Muster) tableLine() string { return cmp.Or(m.Line, m.statedLine, Front) }

// table returns a formation's table, and refuses the question if it has none. A force with no line takes that of either.
func (m *Muster) table(formation *book.Formation, line, weight string) *book.Table {
	t := m.findTable(formation, line, weight)
	if t == nil {
		tool.Stop(tool.Forbid("assigning-mechs",
			"%s has no table of %s-line %s 'Mechs; add the table rat-%s-%s-%s, or list another Clan's in its tables",
			formation.Name, line, weight, formation.ID, line, weight))
	}
	return t
}

func (m *Muster) findTable(formation *book.Formation, line, weight string) *book.Table {
	if m.hasLines() {
		return tableOf(m.r.Book, formation, line, weight)
	}
	return cmp.Or(tableOf(m.r.Book, formation, line, weight), tableOf(m.r.Book, formation, otherLine(line), weight))
}
