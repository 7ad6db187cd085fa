package cite

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

// writer gathers all that a record's page says of it, as paragraphs, lists and tables.
type writer struct {
	book *book.Book
	// quoted lists the ids of the records that it has written, in order.
	quoted []string
}

// body returns what a record says, without its title.
func (w *writer) body(record book.Record) []*view.Node {
	meta, described := record.Head(), w.book.Describe(record)
	w.quoted = append(w.quoted, meta.ID)
	blocks := w.prose(meta, "text", meta.Text)
	for _, passage := range described.PassagesOf(record) {
		blocks = append(blocks, runIn(label(w.book.Say(passage.Label), nil, ": "), w.prose(meta, passage.Key, passage.Text))...)
	}
	switch record := record.(type) {
	case *book.Table:
		return append(blocks, w.table(record))
	case *book.Formation:
		return append(blocks, w.formation(record)...)
	case *book.Declaration:
		return append(blocks, w.names(w.book.Records(record.Declares()))...)
	}
	if described.Figures != nil {
		var lines []string
		for _, figure := range described.Figures(w.book, record) {
			lines = append(lines, w.book.Say("{label}: {text}", figure.Name, string(figure.Value)))
		}
		return append(blocks, listOf(lines)...)
	}
	if described.Lines == nil {
		return blocks
	}
	lines := described.Lines(w.book, record)
	if described.Declared != nil {
		return append(listOf(lines), blocks...) // as on its page, a stat block comes first
	}
	return append(blocks, paragraphsOf(lines)...)
}

// prose returns one of a record's texts: from its outline if it has one, or else from its plain words.
func (w *writer) prose(meta *book.Meta, key, plain string) []*view.Node {
	if outline := meta.Outlines[key]; outline != "" {
		return w.shaped("", readOutline(outline).Kids)
	}
	return paragraphsOf(strings.Split(plain, "\n"))
}

// embedded returns a record that another's text shows whole. One that the quote has already is only named.
func (w *writer) embedded(id string) []*view.Node {
	record := w.book.Any(id)
	if record == nil {
		return nil
	}
	title := view.El("p", label(record.Head().Name, w.marks(record), ""))
	if slices.Contains(w.quoted, id) {
		return []*view.Node{title}
	}
	return append([]*view.Node{title}, w.body(record)...)
}

// marks says where a record's words are not simply the source's.
func (w *writer) marks(record book.Record) *view.Node {
	meta := record.Head()
	return view.Group(view.Mark(string(meta.Origin)), w.readingMark(meta)).In(w.book.Language())
}

func (w *writer) readingMark(meta *book.Meta) *view.Node {
	if len(book.ReadingsOn(w.book, meta.ID)) == 0 {
		return nil
	}
	return view.ReadingMark().In(w.book.Language())
}

func (w *writer) table(t *book.Table) *view.Node {
	headings := slices.Clone(t.Columns)
	if len(headings) == 0 {
		headings = []string{w.book.Say("Result")}
	}
	if t.Rolls() {
		headings = slices.Insert(headings, 0, w.book.Say(t.RollHeading()))
	}
	rows := [][]string{headings}
	for i := range t.Rows {
		rows = append(rows, w.cells(t, &t.Rows[i]))
	}
	table := tableOf(rows)
	if t.Dice != "" && len(t.Columns) <= 1 {
		table.Set(rollAttribute, w.book.Say("Roll {dice}", t.Dice)+".")
	}
	return table
}

func (w *writer) cells(t *book.Table, row *book.Row) (cells []string) {
	if t.Rolls() {
		cells = append(cells, t.RollLabelIn(w.book.Language(), row))
	}
	for column := range max(len(row.Cells), 1) {
		cells = append(cells, cmp.Or(row.Cell(column), "–"))
	}
	if row.Origin.Marked() {
		cells[len(cells)-1] += " (" + w.book.Say(string(row.Origin)) + ")"
	}
	return cells
}

func (w *writer) names(records []book.Record) []*view.Node {
	var names []string
	for _, record := range records {
		names = append(names, record.Head().Name)
	}
	return listOf(names)
}

func paragraphsOf(lines []string) (paragraphs []*view.Node) {
	for _, line := range lines {
		if line != "" {
			paragraphs = append(paragraphs, view.El("p", line))
		}
	}
	return paragraphs
}

// listOf returns a list with an item for each line, or nothing if there are none.
func listOf(lines []string) []*view.Node {
	if len(lines) == 0 {
		return nil
	}
	list := view.El("ul")
	for _, line := range lines {
		list.Add(view.El("li", line))
	}
	return []*view.Node{list}
}

// labelTag holds words that only introduce what follows them, so that a quote is never cut straight after them.
const labelTag = "label"

func label(name string, marks *view.Node, after string) *view.Node {
	return view.El(labelTag, view.El("strong", name), marks, after)
}

// heading is a line in bold, which every forum draws within a quote.
func heading(text string) *view.Node { return view.El("p", label(text, nil, "")) }

// runIn starts the first of some blocks with a lead, or puts the lead above them if that is not a paragraph of words.
func runIn(lead *view.Node, blocks []*view.Node) []*view.Node {
	if len(blocks) == 0 || blocks[0].Tag != "p" || len(blocks[0].Kids) == 0 || blocks[0].Kids[0].Tag == labelTag {
		return slices.Insert(blocks, 0, view.El("p", lead))
	}
	blocks[0] = view.El("p", lead, blocks[0].Kids)
	return blocks
}
