package reading

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Table is a table being read. One that is missing or has the wrong shape has no rows.
type Table struct {
	Record *book.Table // nil if the book lacks it

	in    *Reader
	unfit bool
}

// Row is a row of a Table.
type Row struct {
	*book.Row
	Index int

	table Table
}

// Table finds the table with this id.
func (in *Reader) Table(id string) Table {
	record := book.Peek[*book.Table](in.Book, id)
	if record == nil {
		in.missing = append(in.missing, fmt.Sprintf("table %q", id))
		return Table{in: in, unfit: true}
	}
	return in.TableOf(record)
}

// TableOf starts reading a table.
func (in *Reader) TableOf(record *book.Table) Table {
	in.used = append(in.used, record)
	if len(record.Rows) == 0 {
		in.Fail(record, "rows", "the table has no rows")
	}
	// table.Prepare reports a row whose cells do not match the headings.
	ragged := slices.ContainsFunc(record.Rows, func(row book.Row) bool {
		return len(row.Cells) > 0 && len(row.Cells) != len(record.Columns)
	})
	return Table{Record: record, in: in, unfit: ragged || len(record.Rows) == 0}
}

// Fit reports whether the table is there, and has the shape that was asked of it.
func (t Table) Fit() bool { return !t.unfit }

// Rolled requires a table that can be rolled on.
func (t Table) Rolled() Table {
	switch {
	case t.unfit || t.Record.Draw:
	case t.Record.Dice == "":
		t.in.Fail(t.Record, "rows", `a tool rolls on this table, so it needs dice; add a line such as dice = "1D6"`)
		t.unfit = true
	default:
		// table.Prepare reports dice that will not do.
		rolled, err := dice.Parse(t.Record.Dice)
		t.unfit = err != nil || !rolled.Exact()
	}
	return t
}

// InOrder requires the columns that a tool reads by their position. They may
// have other headings, but not one another's.
func (t Table) InOrder(headings ...string) Table {
	if t.unfit {
		return t
	}
	wanted := "a tool reads this table's columns in this order: " + strings.Join(headings, ", ")
	for i, heading := range headings {
		if at := t.Record.Column(heading); at >= 0 && at != i {
			t.in.Fail(t.Record, HeadingKey(at), "the column %s is out of place; %s", heading, wanted)
			t.unfit = true
			return t
		}
	}
	for _, row := range t.Rows() {
		if max(len(row.Cells), 1) < len(headings) {
			t.in.Fail(t.Record, row.key(), "this row needs %d cells; %s", len(headings), wanted)
			t.unfit = true
			return t
		}
	}
	return t
}

// HeadingKey is the key of a column's heading, for a fault.
func HeadingKey(column int) string { return "columns." + strconv.Itoa(column+1) }

// Columns finds the columns with these headings. It returns none unless it finds them all.
func (t Table) Columns(headings ...string) []int {
	if t.unfit {
		return nil
	}
	var found []int
	for _, heading := range headings {
		if at := t.column(heading, headings); at >= 0 {
			found = append(found, at)
		}
	}
	if len(found) < len(headings) {
		return nil
	}
	return found
}

func (t Table) column(heading string, wanted []string) int {
	at := t.Record.Column(heading)
	if at < 0 {
		t.lacksColumn(heading, wanted)
		return at
	}
	for later := at + 1; later < len(t.Record.Columns); later++ {
		if strings.EqualFold(t.Record.Columns[later], heading) {
			t.in.Fail(t.Record, HeadingKey(later), "two columns are headed %s, and a tool would read only the first", heading)
		}
	}
	return at
}

// lacksColumn points at the heading that was most likely meant, among those that no tool asks for.
func (t Table) lacksColumn(heading string, wanted []string) {
	spare := slices.DeleteFunc(slices.Clone(t.Record.Columns), func(written string) bool {
		return slices.ContainsFunc(wanted, func(each string) bool { return strings.EqualFold(each, written) })
	})
	fault := book.Fault{Record: t.Record, Key: "columns", Message: "a tool needs a column headed " + heading + " in this table"}
	if near := names.Nearest(heading, spare); near != "" {
		fault.Key, fault.Suggestion = HeadingKey(t.Record.Column(near)), heading
		fault.Message = "a tool lacks one of its columns in this table, and does not know the heading " + tool.Quote(near)
	} else if len(spare) > 0 {
		fault.Key = HeadingKey(t.Record.Column(spare[0]))
	}
	t.in.Add(fault)
}

// Rows returns the table's rows.
func (t Table) Rows() []Row {
	if t.unfit {
		return nil
	}
	rows := make([]Row, len(t.Record.Rows))
	for i := range rows {
		rows[i] = Row{Row: &t.Record.Rows[i], Index: i, table: t}
	}
	return rows
}

// Results returns every cell that a roll can give under these headings, or
// under none. A table with one column gives that under any heading.
func (t Table) Results(headings ...string) (cells []Cell) {
	t = t.Rolled()
	if t.unfit {
		return nil
	}
	if len(t.Record.Columns) <= 1 || len(headings) == 0 {
		for _, row := range t.Rows() {
			cells = append(cells, row.Result())
		}
		return cells
	}
	for _, column := range t.Columns(headings...) {
		for _, row := range t.Rows() {
			cells = append(cells, row.At(column))
		}
	}
	return cells
}

// Ends returns every row at which rolling can stop, on this table or on one that it leads to.
func (t Table) Ends() (ends []Row) {
	seen := map[*book.Table]bool{t.Record: true}
	for queue := []Table{t}; len(queue) > 0; queue = queue[1:] {
		for _, row := range queue[0].Rolled().Rows() {
			if len(row.Next) == 0 && !row.Again {
				ends = append(ends, row)
			}
			for _, id := range row.Next {
				if next := book.Peek[*book.Table](t.in.Book, id); next != nil && !seen[next] {
					seen[next] = true
					queue = append(queue, t.in.TableOf(next))
				}
			}
		}
	}
	return ends
}

func (r Row) key() string { return "rows." + strconv.Itoa(r.Index+1) }

// At returns the row's cell in a column. A row without cells has its text in each.
func (r Row) At(column int) Cell { return Cell{Text: r.Cell(column), Row: r, column: column} }

// Result returns what a roll gives when no column is asked for.
func (r Row) Result() Cell {
	cell := r.At(0)
	cell.Text = table.Text(r.table.Record, r.Row, -1)
	return cell
}

// Label returns the row's roll or, if it has none, its first cell.
func (r Row) Label() Cell {
	if r.Roll == "" {
		return r.At(0)
	}
	return Cell{Text: string(r.Roll), Row: r, column: rollColumn}
}

// Outcome reads the cell that a roll gave, and stops the run at a fault.
func Outcome[T any](rolled table.Outcome, read func(Cell) T) T {
	in := &Reader{}
	row := Row{Row: rolled.Row, Index: rolled.Index, table: Table{Record: rolled.Table, in: in}}
	value := read(Cell{Text: rolled.Text, Row: row})
	if err := in.err(); err != nil {
		tool.Stop(err)
	}
	return value
}
