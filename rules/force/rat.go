package force

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// IsAssignmentTable reports whether a record is a table of 'Mechs to roll on.
func IsAssignmentTable(record book.Record) bool {
	t, ok := record.(*book.Table)
	return ok && t.Rolls() && (strings.HasPrefix(t.ID, "rat-") || isWhole(t))
}

// RATTool writes an assignment table for MegaMek.
var RATTool = &tool.Tool{
	Name:    "rat",
	Title:   "Assignment table for MegaMek",
	Summary: "Writes an assignment table as a text file for MegaMek's random army generator.",
	Needs:   Needs,
	Reads:   []book.Kind{"table", "unit"},
	Formats: []string{"megamek"},
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{
			{
				Name: "id", Label: "Table", Type: tool.Record, Of: "table", Accepts: IsAssignmentTable, Required: true,
				Help: "The table's id or name.",
			},
			{Name: "column", Label: "Column", Hidden: true, Help: "The column to write, of a table that has several of 'Mechs."},
		}
	},
	Run: runRAT,
}

// Entry is a line of a MegaMek table: a name and its weight among the rest.
type Entry struct {
	Name   string `json:"name"`
	Weight int    `json:"weight"`
	// Column is the heading that it stands under, in a table with several columns of 'Mechs.
	Column string `json:"column,omitempty"`
}

// ratFile is one column of an assignment table, as MegaMek reads it.
type ratFile struct {
	title   string
	column  string // its heading, if the table has several
	entries []Entry
	lines   []string
}

func runRAT(r *tool.Run) error {
	t := tool.Need[*book.Table](r, r.Text("id"))
	columns, err := chosenColumns(r, t)
	if err != nil {
		return err
	}
	var files []*ratFile
	entries := []Entry{}
	for _, column := range columns {
		file := newRATFile(r, t, column)
		files = append(files, file)
		entries = append(entries, file.entries...)
	}
	r.Note(t.ID, "Each weight is the number of ways to roll that row on %s", table.Dice(t))
	r.Result = map[string]any{"title": t.Name, "entries": entries}
	r.Export("megamek", func() string {
		if len(files) > 1 {
			tool.Stop(tool.Invalid("column", "a MegaMek file holds one column; choose one of %s", headingsOf(t, columns)))
		}
		return files[0].title + "\n" + strings.Join(files[0].lines, "")
	})
	r.Show(func() *view.Node { return ratView(r, t, files) })
	return nil
}

// chosenColumns returns the column that was asked for, or else every column of 'Mechs.
func chosenColumns(r *tool.Run, t *book.Table) ([]int, error) {
	columns := mechColumns(r.Book, t)
	asked := r.Text("column")
	switch {
	case asked == "":
		return columns, nil
	case slices.Contains(columns, t.Column(asked)):
		return []int{t.Column(asked)}, nil
	case len(columns) == 1:
		r.Set("column", "")
		r.Notice("%s has one column of 'Mechs, so there is none to choose.", t.Name)
		return columns, nil
	}
	r.Set("column", "")
	return columns, r.Damaged(tool.Invalid("column", "%s is not one of %s", tool.Quote(asked), headingsOf(t, columns)))
}

func headingsOf(t *book.Table, columns []int) string {
	var headings []string
	for _, column := range columns {
		headings = append(headings, t.Columns[column])
	}
	return strings.Join(headings, ", ")
}

func newRATFile(r *tool.Run, t *book.Table, column int) *ratFile {
	file := &ratFile{title: ratTitle(t, "")}
	if len(mechColumns(r.Book, t)) > 1 {
		file.column = t.Columns[column]
		file.title = ratTitle(t, file.column)
	}
	cells := designsIn(r.Book, t, column)
	ways, _ := table.Ways(t, 0)
	// Weights must be whole, so a cell that two 'Mechs share doubles them all.
	scale := 1
	if slices.ContainsFunc(cells, func(cell []design) bool { return len(cell) > 1 }) {
		scale = 2
	}
	for i, cell := range cells {
		row := &t.Rows[i]
		weight := scale * int(ways[i])
		switch {
		case len(row.Next) > 0:
			file.add("@"+file.titleOfNext(r, row.Next[0]), weight)
		case len(cell) == 0:
			file.lines = append(file.lines, "# No 'Mech is known for a roll of "+ratText(table.Label(t, row))+".\n")
			r.Note("ruling-missing-cell", "The roll of %s names no 'Mech, and is left out", table.Label(t, row))
		}
		for _, d := range cell {
			if d.record != nil {
				r.Book.Read(d.record)
			}
			file.add(ratText(d.inMegaMek(r.Book).String()), weight/len(cell))
		}
	}
	return file
}

// titleOfNext is the title of the file that a row leads on to: that of the same column, if its table has one.
func (f *ratFile) titleOfNext(r *tool.Run, id string) string {
	next := tool.Need[*book.Table](r, id)
	if len(mechColumns(r.Book, next)) > 1 && next.Column(f.column) >= 0 {
		return ratTitle(next, f.column)
	}
	return ratTitle(next, "")
}

func (f *ratFile) add(name string, weight int) {
	if name == "" || weight == 0 {
		return
	}
	f.entries = append(f.entries, Entry{Name: name, Weight: weight, Column: f.column})
	f.lines = append(f.lines, fmt.Sprintf("%s,%d\n", name, weight))
}

func ratTitle(t *book.Table, column string) string {
	title := cmp.Or(ratText(t.Name), t.OwnID())
	if column == "" {
		return title
	}
	return title + ": " + ratText(column)
}

// ratText makes a name safe in a MegaMek table, which has no quoting: a comma ends
// the name, and a line that starts with # is a comment or with @ another table.
func ratText(text string) string {
	words := strings.FieldsFunc(strings.ReplaceAll(text, ",", ""), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	})
	return strings.TrimLeft(strings.Join(words, " "), "#@ ")
}

func ratView(r *tool.Run, t *book.Table, files []*ratFile) *view.Node {
	page := view.Group(view.Headline(view.Link(t.OwnID(), t.Name), ", for MegaMek"), columnButtons(r, t))
	if len(files) == 1 {
		filename := strings.Join(append([]string{t.OwnID()}, names.Words(files[0].column)...), "-") + ".txt"
		page.Add(
			view.Controls(view.Download("Download the table", "megamek", filename).Class("primary")),
			view.El("p", "Save it in MegaMek's data/rat folder."),
		)
	} else {
		page.Add(view.El("p", "A MegaMek file holds one column. Choose one to download."))
	}
	for _, file := range files {
		if file.column != "" {
			page.Add(view.El("h2", file.column))
		}
		var rows []*view.Node
		for _, entry := range file.entries {
			rows = append(rows, view.Row(entry.Name, entry.Weight))
		}
		page.Add(view.Table([]string{"Name in MegaMek", "Weight"}, rows...))
	}
	return page.Add(tool.Breakdown(r.Book, r.Steps()))
}

// columnButtons offers each column of a table that has several.
func columnButtons(r *tool.Run, t *book.Table) *view.Node {
	columns := mechColumns(r.Book, t)
	if len(columns) == 1 {
		return nil
	}
	buttons := view.Controls()
	for _, column := range columns {
		heading := t.Columns[column]
		chosen := strings.EqualFold(heading, r.Text("column"))
		buttons.Add(view.Button(heading, tool.Query("column", heading)).Set("aria-pressed", fmt.Sprint(chosen)))
	}
	return buttons
}
