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
		figure footer form h1 h2 h3 h4 h5 h6 header hr iframe legend li main nav ol p section summary
		table tbody td tfoot th thead tr ul`)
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
