package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file reads a block of HTML as a paragraph with no <p> round it. So the Markdown within it is read,
// as kramdown and Python-Markdown can be told to, and its tags reach the sanitiser one at a time.

var kindHTMLText = ast.NewNodeKind("HTMLText")

type htmlText struct{ ast.BaseBlock }

func (*htmlText) Kind() ast.NodeKind { return kindHTMLText }
func (*htmlText) Dump([]byte, int)   {}

func (c *compiler) htmlText(_ ast.Node, entering bool) ast.WalkStatus {
	c.either(entering, "", "\n")
	return ast.WalkContinue
}

var (
	blockTags = strings.Fields(`address article aside blockquote caption center col colgroup dd details div dl dt fieldset figcaption
		figure footer form h1 h2 h3 h4 h5 h6 header hr iframe legend li main nav ol p section summary table tbody td tfoot th thead tr ul`)
	// rawTags hold something other than Markdown, and are left to goldmark.
	rawTags     = strings.Fields("pre script style textarea")
	openingTag  = regexp.MustCompile(`^</?([A-Za-z][A-Za-z0-9]*)(?:[\s>]|/>|$)`)
	startsBlock = regexp.MustCompile("^ {0,3}(?:#{1,6} |[-*+] |\\d+[.)] |[|>]|```|~~~|\\{:|!!! |:::|<!--|<script|<style|<pre)")
	onlyATag    = regexp.MustCompile(`^<[^<>]*>$`)
)

type htmlTextParser struct{}

func (htmlTextParser) Trigger() []byte             { return []byte("<") }
func (htmlTextParser) CanInterruptParagraph() bool { return true }
func (htmlTextParser) CanAcceptIndentedLine() bool { return true }

func (htmlTextParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const codeIndent = 4
	line, offset := restOfLine(reader)
	match := openingTag.FindSubmatch(line)
	if match == nil {
		return nil, parser.NoChildren
	}
	name, last := strings.ToLower(string(match[1])), parent.LastChild()
	inParagraph := ast.IsParagraph(context.LastOpenedBlock().Node)
	switch indent, _ := indentOf(reader); {
	case slices.Contains(rawTags, name):
		return nil, parser.NoChildren
	case indent >= codeIndent && (last == nil || last.Kind() != kindHTMLText):
		return nil, parser.NoChildren
	case !slices.Contains(blockTags, name) && (inParagraph || !onlyATag.Match(line)):
		return nil, parser.NoChildren
	}
	node := &htmlText{}
	_, segment := reader.PeekLine()
	node.Lines().Append(text.NewSegment(offset, segment.Stop))
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func indentOf(reader text.Reader) (width, position int) {
	line, _ := reader.PeekLine()
	return util.IndentWidth(line, reader.LineOffset())
}

func (htmlTextParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	whole, segment := reader.PeekLine()
	previous := node.Lines().At(node.Lines().Len() - 1)
	before := bytes.TrimSpace(previous.Value(reader.Source()))
	line, offset := restOfLine(reader)
	holdsMarkdown := bytes.Contains(before, []byte(" markdown")) && onlyATag.Match(before) && !bytes.HasPrefix(line, []byte("<"))
	if indent, _ := indentOf(reader); len(line) == 0 || startsBlock.Match(whole) || holdsMarkdown && indent == 0 {
		return parser.Close
	}
	node.Lines().Append(text.NewSegment(offset, segment.Stop))
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (htmlTextParser) Close(ast.Node, text.Reader, parser.Context) {}

// htmlTables makes an ordinary table of one in HTML that has no merged cells and no table within it, so that it can roll.
type htmlTables struct{}

func (htmlTables) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	source := reader.Source()
	if !bytes.Contains(source, []byte("<table")) {
		return
	}
	for _, block := range childrenOf(document) {
		if block.Kind() != kindHTMLText {
			continue
		}
		rows := htmlRows(block, source)
		if len(rows) < 2 || slices.ContainsFunc(rows, func(row []htmlCell) bool { return len(row) != len(rows[0]) || len(row) < 2 }) {
			continue
		}
		if !rows[0][len(rows[0])-1].isHeading {
			rows = append([][]htmlCell{make([]htmlCell, len(rows[0]))}, rows...)
		}
		table := newTable(len(rows), len(rows[0]), func(line, column int, cell ast.Node) {
			for _, node := range rows[line][column].content {
				cell.AppendChild(cell, node)
			}
			cell.SetPos(block.Pos())
		})
		document.ReplaceChild(document, block, table)
	}
}

type htmlCell struct {
	isHeading bool
	content   []ast.Node
}

var plainTableTag = regexp.MustCompile(`^<(/?(?:table|thead|tbody|tfoot|tr|td|th))(\s[^>]*)?>$`)

// htmlRows returns nil unless the block is one plain table and nothing else.
func htmlRows(block ast.Node, source []byte) (rows [][]htmlCell) {
	var cell *htmlCell
	var name string
	for node := block.FirstChild(); node != nil; node = node.NextSibling() {
		tag, plain := tableTag(node, source)
		words, isText := node.(*ast.Text)
		switch isFirst := node == block.FirstChild(); {
		case !plain || isFirst != (tag == "table"):
			return nil
		case tag == "tr":
			rows, cell = append(rows, nil), nil
		case (tag == "td" || tag == "th") && len(rows) > 0:
			row := &rows[len(rows)-1]
			*row = append(*row, htmlCell{isHeading: tag == "th"})
			cell = &(*row)[len(*row)-1]
		case tag != "":
			name, cell = tag, nil
		case cell != nil:
			cell.content = append(cell.content, node)
		case !isText || !util.IsBlank(words.Value(source)):
			return nil
		}
	}
	if name != "/table" {
		return nil
	}
	return rows
}

// tableTag returns the name of a node that is one of a table's tags, and whether it is free of spans and ids.
func tableTag(node ast.Node, source []byte) (name string, plain bool) {
	raw, ok := node.(*ast.RawHTML)
	if !ok {
		return "", true
	}
	match := plainTableTag.FindSubmatch(raw.Segments.Value(source))
	if match == nil {
		return "", true
	}
	return string(match[1]), !bytes.Contains(match[2], []byte("span")) && !bytes.Contains(match[2], []byte("id="))
}
