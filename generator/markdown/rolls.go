package markdown

import (
	"cmp"
	"strconv"
	"strings"

	"loremaster/generator/internal/dicegrid"
	"loremaster/rules/book"
)

// This file reads a compiled table back, once the words of its links are known.

// A cellSpan is where a cell's content lies in the HTML, and the holes within it.
type cellSpan struct {
	start, end         int32
	firstHole, endHole int32
}

// Roll is one way to roll on a table or a list of a document.
type Roll struct {
	// Table has the rows' plain words. Its name is empty unless that tells it from another roll.
	Table *book.Table
	// Holes holds the holes in each row.
	Holes [][]int
	// Cells says which cells to light for each row, as "line.column.width"; or is empty if that is each line in turn.
	Cells string
}

// Rolls returns the ways to roll on one of the document's tables. words gives the text of a wikilink or a value.
func (d *Doc) Rolls(t *DiceTable, words func(index int) string) (rolls []Roll) {
	if t.rolls == nil {
		return []Roll{d.fillRoll(t, t.straightDown(), words)}
	}
	for _, written := range t.rolls {
		roll := d.fillRoll(t, written, words)
		places := make([]string, len(written.Rows))
		for i, row := range written.Rows {
			places[i] = strconv.Itoa(row.Line) + "." + strconv.Itoa(row.Column) + "." + strconv.Itoa(row.Width)
		}
		roll.Cells = strings.Join(places, " ")
		rolls = append(rolls, roll)
	}
	return rolls
}

// straightDown is the one roll on a plain table. It is not kept, since thousands of tables would each hold one.
func (t *DiceTable) straightDown() dicegrid.Roll {
	roll := dicegrid.Roll{Dice: t.Dice, Columns: t.Columns, Rows: make([]dicegrid.Row, len(t.Spans))}
	for i, span := range t.Spans {
		roll.Rows[i] = dicegrid.Row{From: span[0], To: span[1], Line: i + 1, Column: 1, Height: 1, Width: t.width - 1}
	}
	return roll
}

func (d *Doc) fillRoll(t *DiceTable, written dicegrid.Roll, words func(index int) string) Roll {
	filled := &book.Table{Dice: written.Dice, Columns: written.Columns, Rows: make([]book.Row, len(written.Rows))}
	filled.Name = written.Name
	roll := Roll{Table: filled, Holes: make([][]int, len(written.Rows))}
	for i, row := range written.Rows {
		cells := make([]book.Value, row.Width)
		for column := range cells {
			var text string
			for line := row.Line; line < row.Line+row.Height; line++ {
				span := t.cells[line*t.width+row.Column+column]
				text += " " + d.cellText(span, words)
				roll.Holes[i] = span.appendHoles(roll.Holes[i])
			}
			cells[column] = book.Value(strings.TrimSpace(text))
		}
		if t.labelled {
			_, words := dicegrid.CutLabel(string(cells[0]))
			cells[0] = book.Value(words)
		}
		filled.Rows[i] = rowOf(row, cells, written.Columns)
	}
	return roll
}

// rowOf keeps the cells apart only if each has a heading to go with it.
func rowOf(written dicegrid.Row, cells []book.Value, columns []string) book.Row {
	row := book.Row{From: written.From, To: written.To}
	if len(cells) == len(columns) && (len(cells) == 1 || cmp.Or(columns...) != "") {
		row.Cells = cells
		return row
	}
	for _, cell := range cells {
		if row.Text != "" && cell != "" {
			row.Text += "; "
		}
		row.Text += string(cell)
	}
	return row
}

func (s cellSpan) appendHoles(holes []int) []int {
	for hole := s.firstHole; hole < s.endHole; hole++ {
		holes = append(holes, int(hole))
	}
	return holes
}

func (d *Doc) cellText(span cellSpan, words func(index int) string) string {
	if html := d.HTML[span.start:span.end]; span.firstHole == span.endHole && !strings.ContainsAny(html, "<&\n\t") {
		return html
	}
	var text stripper
	at := span.start
	for i := int(span.firstHole); i < int(span.endHole); i++ {
		text.html(d.HTML[at:d.Holes[i].At])
		at = d.Holes[i].At
		if d.Holes[i].Kind.isWords() {
			text.out = append(text.out, words(i)...)
		}
	}
	text.html(d.HTML[at:span.end])
	return strings.TrimSpace(breaksToSpaces.Replace(string(text.out)))
}

var breaksToSpaces = strings.NewReplacer("\n", " ", "\t", " ")

// Cells returns the plain text of each cell of each body row of the dice table
// that the hole at this index opens, and the holes in each row.
func (d *Doc) Cells(open int, words func(index int) string) (cells [][]string, holes [][]int) {
	t := d.Holes[open].Table
	for start := t.width; start < len(t.cells); start += t.width {
		var line []string
		var inLine []int
		for _, span := range t.cells[start : start+t.width] {
			line = append(line, d.cellText(span, words))
			inLine = span.appendHoles(inLine)
		}
		cells = append(cells, line)
		holes = append(holes, inLine)
	}
	return cells, holes
}

// Block returns the table or the list that has this block id, as one to draw from; or nil.
func (d *Doc) Block(id string) *DiceTable { return d.blocks[Slug(id)] }

// startCell and endCell note where a cell of a table or an item of a list lies.
func (c *compiler) startCell(t *DiceTable) {
	if t != nil {
		t.cells = append(t.cells, cellSpan{start: int32(c.Len()), firstHole: int32(len(c.doc.Holes))})
	}
}

func (c *compiler) endCell(t *DiceTable) {
	if t != nil {
		span := &t.cells[len(t.cells)-1]
		span.end, span.endHole = int32(c.Len()), int32(len(c.doc.Holes))
	}
}

// Title is the heading of a table's only column, or else the heading that it is under. It may be empty.
func (t *DiceTable) Title() string {
	if len(t.rolls) == 1 {
		return cmp.Or(t.rolls[0].Name, t.Name)
	}
	return t.Name
}
