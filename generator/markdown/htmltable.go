package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// htmlTables makes an ordinary table of one in HTML that has no merged cells and no table within it, so that it can roll.
type htmlTables struct{}

func (htmlTables) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	source := reader.Source()
	if bytes.Contains(source, []byte("<table")) || bytes.Contains(source, []byte("<TABLE")) {
		convertTablesIn(document, source)
	}
}

func convertTablesIn(parent ast.Node, source []byte) {
	for block := parent.FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() != kindHTMLText {
			if block.Type() == ast.TypeBlock && block.Lines().Len() == 0 {
				convertTablesIn(block, source)
			}
			continue
		}
		for node := block.FirstChild(); node != nil; node = node.NextSibling() {
			if name, _ := tableTag(node, source); name != "table" {
				continue
			}
			if table := readHTMLTable(node, source); table != nil {
				block = table.takePlace()
				break
			}
		}
	}
}

type htmlCell struct {
	isHeading bool
	columns   int
	content   []ast.Node
}

// An htmlTable is read from the nodes between its tags, which blank lines may have parted into several blocks.
type htmlTable struct {
	nodes   []ast.Node
	caption htmlCell
	rows    [][]*htmlCell
	cell    *htmlCell // the one being read
}

// readHTMLTable returns nil unless the table that starts at a node is a plain one.
func readHTMLTable(start ast.Node, source []byte) *htmlTable {
	table := &htmlTable{nodes: []ast.Node{start}}
	if _, attributes := tableTag(start, source); strings.Contains(attributes, "id=") {
		return nil
	}
	for node := nextInHTML(start); node != nil; node = nextInHTML(node) {
		table.nodes = append(table.nodes, node)
		name, attributes := tableTag(node, source)
		if name == "/table" {
			return table.ifPlain()
		}
		if !table.read(node, name, attributes, source) {
			return nil
		}
	}
	return nil
}

func nextInHTML(node ast.Node) ast.Node {
	if node.NextSibling() != nil {
		return node.NextSibling()
	}
	if block := node.Parent().NextSibling(); block != nil && block.Kind() == kindHTMLText {
		return block.FirstChild()
	}
	return nil
}

var (
	anyTableTag = regexp.MustCompile(`(?i)^<(/?(?:table|caption|colgroup|col|thead|tbody|tfoot|tr|td|th))(\s[^>]*)?/?>$`)
	columnSpan  = regexp.MustCompile(`colspan=["']?(\d+)`)
	rowSpan     = regexp.MustCompile(`rowspan=["']?(?:[2-9]|\d\d)`)
)

// tableTag returns the name and the attributes, in lowercase, of a node that is one of a table's tags.
func tableTag(node ast.Node, source []byte) (name, attributes string) {
	raw, ok := node.(*ast.RawHTML)
	if !ok {
		return "", ""
	}
	match := anyTableTag.FindSubmatch(raw.Segments.Value(source))
	if match == nil {
		return "", ""
	}
	return strings.ToLower(string(match[1])), strings.ToLower(string(match[2]))
}

// read takes the next node, and reports whether a plain table can have it.
func (t *htmlTable) read(node ast.Node, name, attributes string, source []byte) bool {
	switch {
	case name == "table" || strings.Contains(attributes, "id=") || rowSpan.MatchString(attributes):
		return false
	case name == "tr":
		t.rows, t.cell = append(t.rows, nil), nil
	case name == "caption":
		t.cell = &t.caption
	case (name == "td" || name == "th") && len(t.rows) > 0:
		t.cell = &htmlCell{isHeading: name == "th", columns: 1}
		if span := columnSpan.FindStringSubmatch(attributes); span != nil {
			t.cell.columns, _ = strconv.Atoi(span[1]) // one that is too long to read is not 1 either
		}
		t.rows[len(t.rows)-1] = append(t.rows[len(t.rows)-1], t.cell)
	case name != "":
		t.cell = nil
	case t.cell != nil:
		t.cell.content = append(t.cell.content, node)
	default:
		words, isText := node.(*ast.Text)
		return isText && util.IsBlank(words.Value(source))
	}
	return true
}

// ifPlain returns nil unless each row has the same cells. A first row of one cell across the table is its caption.
func (t *htmlTable) ifPlain() *htmlTable {
	if len(t.rows) > 0 && len(t.rows[0]) == 1 && t.rows[0][0].columns > 1 && t.caption.content == nil {
		t.caption, t.rows = *t.rows[0][0], t.rows[1:]
	}
	isMerged := func(cell *htmlCell) bool { return cell.columns != 1 }
	isOdd := func(row []*htmlCell) bool {
		return len(row) != len(t.rows[0]) || len(row) < 2 || slices.ContainsFunc(row, isMerged)
	}
	if len(t.rows) < 2 || slices.ContainsFunc(t.rows, isOdd) {
		return nil
	}
	return t
}

// takePlace puts an ordinary table between the HTML that was before this one and the HTML that was after it, and returns it.
func (t *htmlTable) takePlace() ast.Node {
	last := t.nodes[len(t.nodes)-1]
	before, parent := t.nodes[0].Parent(), t.nodes[0].Parent().Parent()
	after := &htmlText{}
	for last.NextSibling() != nil {
		after.AppendChild(after, last.NextSibling())
	}
	for _, node := range t.nodes {
		block := node.Parent()
		block.RemoveChild(block, node)
		if block != before && !block.HasChildren() {
			parent.RemoveChild(parent, block)
		}
	}
	table := t.ordinary(before.Pos())
	parent.InsertAfter(parent, before, table)
	if after.HasChildren() {
		parent.InsertAfter(parent, table, after)
	}
	if t.caption.content != nil {
		caption, strong := ast.NewParagraph(), ast.NewEmphasis(2)
		caption.AppendChild(caption, strong)
		t.caption.moveTo(strong)
		parent.InsertBefore(parent, table, caption)
	}
	if !before.HasChildren() {
		parent.RemoveChild(parent, before)
	}
	return table
}

func (t *htmlTable) ordinary(offset int) ast.Node {
	width, blankLines := len(t.rows[0]), 0
	if !t.rows[0][width-1].isHeading {
		blankLines = 1 // in place of the headings
	}
	return newTable(blankLines+len(t.rows), width, func(line, column int, cell ast.Node) {
		if line >= blankLines {
			t.rows[line-blankLines][column].moveTo(cell)
		}
		cell.SetPos(offset)
	})
}

func (c *htmlCell) moveTo(parent ast.Node) {
	for _, node := range c.content {
		parent.AppendChild(parent, node)
	}
}
