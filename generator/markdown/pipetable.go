package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"loremaster/generator/internal/limit"
)

// looseTables reads the tables of CommonMark, and those that only kramdown allows. It loses no cell of either.
type looseTables struct{}

func (looseTables) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	source, lines := reader.Source(), paragraph.Lines()
	parent, next := paragraph.Parent(), paragraph.NextSibling()
	if lines.Len() < 2 || parent == nil {
		return
	}
	const firstRow = 2
	if lines.Len() > firstRow && len(cellsOf(lines.At(firstRow), source)) > len(cellsOf(lines.At(1), source)) {
		readLooseTable(paragraph, source)
	}
	if paragraph.Parent() == nil {
		return
	}
	extension.NewTableParagraphTransformer().Transform(paragraph, reader, context)
	made := parent.LastChild()
	if next != nil {
		made = next.PreviousSibling()
	}
	if made.Kind() == east.KindTable {
		keepExtraCells(made, source)
	} else {
		readLooseTable(paragraph, source)
	}
}

// keepExtraCells adds to each row's last cell whatever follows it on its line.
func keepExtraCells(table ast.Node, source []byte) {
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		lines := row.LastChild().Lines()
		if lines.Len() == 0 {
			continue
		}
		cell := lines.At(0)
		rest, _, _ := bytes.Cut(source[cell.Stop:], []byte("\n"))
		lines.Set(0, cell.WithStop(cell.Stop+len(bytes.TrimRight(rest, "| \t\r"))))
	}
}

// hideBarsInCode hides the bars within the code spans of a table's lines, which end no cell in kramdown or Python-Markdown.
func hideBarsInCode(source []byte) (hidden []int) {
	offset := 0
	for line := range bytes.Lines(source) {
		start := offset
		offset += len(line)
		if line[0] != '|' || bytes.IndexByte(line, '`') < 0 || bytes.Count(line, []byte("`"))%2 == 1 {
			continue
		}
		inCode := false
		for i, b := range line {
			inCode = inCode != (b == '`')
			if inCode && b == '|' && line[i-1] != '\\' {
				line[i] = hiddenPipe
				hidden = append(hidden, start+i)
			}
		}
	}
	return hidden
}

// readLooseTable reads a table with no line of dashes, with one that has too few cells, or drawn as a grid.
// Every row must start with a bar.
func readLooseTable(paragraph *ast.Paragraph, source []byte) {
	lines := paragraph.Lines()
	if lines.Len() > limit.Rows {
		return
	}
	var rows [][]text.Segment
	headed, width, written := false, 0, 0
	for i := range lines.Len() {
		line := lines.At(i)
		content := bytes.TrimSpace(line.Value(source))
		switch {
		case len(bytes.Trim(content, "|-=:+ \t")) == 0 && bytes.ContainsAny(content, "-=") && bytes.ContainsAny(content, "|+"),
			len(rows) == 1 && len(bytes.Trim(content, "|-—–: \t")) == 0 && bytes.ContainsAny(content, "—–"):
			headed = headed || len(rows) == 1
		case !bytes.HasPrefix(content, []byte("|")):
			return
		default:
			cells := cellsOf(line, source)
			rows = append(rows, cells)
			width, written = max(width, len(cells)), written+len(cells)
		}
	}
	// Short rows are filled out, which must not make the table much larger than its text.
	if width < 2 || width > limit.Columns || width*len(rows) > 2*written {
		return
	}
	if !headed {
		rows = append([][]text.Segment{nil}, rows...)
	}
	table := newTable(len(rows), width, func(line, column int, cell ast.Node) {
		if column < len(rows[line]) {
			cell.Lines().Append(rows[line][column])
		}
	})
	table.SetPos(paragraph.Pos())
	paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, table)
}

// cellsOf splits a line that starts with a bar.
func cellsOf(line text.Segment, source []byte) (cells []text.Segment) {
	line = line.TrimLeftSpace(source)
	line = line.TrimRightSpace(source)
	start := line.Start + 1
	for at := start; at <= line.Stop; at++ {
		endsLine := at == line.Stop && at > start
		if endsLine || at < line.Stop && source[at] == '|' && source[at-1] != '\\' {
			cell := text.NewSegment(start, at)
			cell = cell.TrimLeftSpace(source)
			cells = append(cells, cell.TrimRightSpace(source))
			start = at + 1
		}
	}
	return cells
}

// newTable makes a table whose first line is its headings.
func newTable(height, width int, fill func(line, column int, cell ast.Node)) *east.Table {
	table := east.NewTable()
	for line := range height {
		row := east.NewTableRow(nil)
		for column := range width {
			cell := east.NewTableCell()
			fill(line, column, cell)
			row.AppendChild(row, cell)
		}
		if line == 0 {
			table.AppendChild(table, east.NewTableHeader(row))
		} else {
			table.AppendChild(table, row)
		}
	}
	return table
}
