package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"loremaster/generator/internal/limit"
)

// looseTables reads the tables that kramdown allows and CommonMark does not: those with no line of dashes,
// or with one that has the wrong number of cells. Every line must start with a bar.
type looseTables struct{}

func (looseTables) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	source, lines := reader.Source(), paragraph.Lines()
	if lines.Len() < 2 || lines.Len() > limit.Rows || paragraph.Parent() == nil {
		return
	}
	var rows [][]text.Segment
	headed, width, written := false, 0, 0
	for i := range lines.Len() {
		line := lines.At(i)
		content := bytes.TrimSpace(line.Value(source))
		switch {
		case !bytes.HasPrefix(content, []byte("|")):
			return
		case len(bytes.Trim(content, "|-=:+ \t")) == 0 && bytes.ContainsAny(content, "-="):
			headed = headed || len(rows) == 1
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
