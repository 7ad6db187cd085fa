package markdown

import (
	"bytes"
	"slices"
	"sync"

	"github.com/yuin/goldmark"
	emoji "github.com/yuin/goldmark-emoji"
	emojis "github.com/yuin/goldmark-emoji/ast"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file lists all the syntax: the parsers that read it, and the methods that write it.

// A lower priority is tried first. goldmark's links have 200, and its paragraphs 1000.
var (
	inlineParsers = append(parser.DefaultInlineParsers(),
		util.Prioritized(wikilinkParser{}, 150),
		util.Prioritized(valueParser{}, 150),
		util.Prioritized(obsidianParser{}, 160),
	)
	blockParsers = append(parser.DefaultBlockParsers(),
		util.Prioritized(embedParser{}, 950),
		util.Prioritized(commentParser{}, 950),
	)
)

var wholeText = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(blockParsers...),
		parser.WithInlineParsers(inlineParsers...),
		parser.WithParagraphTransformers(util.Prioritized(linkDefinitions{}, 100)),
		parser.WithHeadingAttribute(),
	)),
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, footnotes{}),
	goldmark.WithRendererOptions(
		renderer.WithNodeRenderers(util.Prioritized(nodeWriters{}, 100)),
		html.WithWriter(textWriter{Writer: html.DefaultWriter}),
	),
)

// foreignText is wholeText with what other generators add. goldmark's own blocks have the priorities 100 to 900.
var foreignText = sync.OnceValue(func() parser.Parser {
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blockParsers...),
			parser.WithBlockParsers(
				util.Prioritized(boxParser{}, 50),
				util.Prioritized(tipParser{}, 50),
				util.Prioritized(lineParser{triggers: "[", read: readCalloutLine}, 50),
				util.Prioritized(lineParser{triggers: "[<", read: readContentsMark}, 50),
				util.Prioritized(lineParser{triggers: "{", read: readAttributeLine}, 50),
				util.Prioritized(lineParser{triggers: "*", read: readAbbreviation}, 50),
				util.Prioritized(tightHeadingParser{lineParser: lineParser{triggers: "#", read: readTightHeading}}, 650),
				util.Prioritized(lineParser{triggers: `\^[=-`, read: readLayoutMark}, 50),
				util.Prioritized(htmlTextParser{}, 60),
				util.Prioritized(afterBoxParser{BlockParser: parser.NewParagraphParser()}, 990),
			),
			parser.WithInlineParsers(inlineParsers...),
			parser.WithInlineParsers(util.Prioritized(foreignParser{}, 170)),
			parser.WithParagraphTransformers(util.Prioritized(linkDefinitions{}, 100)),
			parser.WithParagraphTransformers(util.Prioritized(looseTables{}, 190)),
			parser.WithASTTransformers(util.Prioritized(htmlTables{}, 400), util.Prioritized(attributeApplier{}, 500)),
			parser.WithHeadingAttribute(),
		)),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.DefinitionList, emoji.Emoji, footnotes{}),
	).Parser()
})

var oneLine = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
	parser.WithInlineParsers(inlineParsers...),
)

func parse(source []byte, options Options) ast.Node {
	syntax := wholeText.Parser()
	switch {
	case options.Inline:
		syntax = oneLine
	case options.Foreign:
		syntax = foreignText()
	}
	pipes := hidePipes(source)
	if options.Foreign {
		pipes = append(pipes, hideBarsInCode(source)...)
	}
	context := parser.NewContext()
	context.Set(tightHeadings, options.Habits.TightHeadings)
	root := syntax.Parse(text.NewReader(source), parser.WithContext(context))
	for _, offset := range pipes {
		source[offset] = '|'
	}
	if options.Foreign {
		mendLines(root, source, options.Habits.LineBreaks)
	}
	return root
}

// nodeWriters takes over from goldmark's own renderer for our own nodes, and for those that hold holes.
type nodeWriters struct{}

func (nodeWriters) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	writers := map[ast.NodeKind]func(c *compiler, node ast.Node, entering bool) ast.WalkStatus{
		ast.KindParagraph:              (*compiler).paragraph,
		ast.KindHeading:                (*compiler).headingNode,
		ast.KindList:                   (*compiler).list,
		ast.KindListItem:               (*compiler).listItem,
		ast.KindCodeSpan:               (*compiler).codeSpan,
		ast.KindLink:                   (*compiler).link,
		ast.KindAutoLink:               (*compiler).autoLink,
		ast.KindImage:                  (*compiler).image,
		ast.KindRawHTML:                (*compiler).rawHTML,
		ast.KindHTMLBlock:              (*compiler).htmlBlock,
		ast.KindFencedCodeBlock:        (*compiler).code,
		ast.KindCodeBlock:              (*compiler).code,
		east.KindTable:                 (*compiler).tableNode,
		east.KindTableHeader:           (*compiler).tableHeader,
		east.KindTableRow:              (*compiler).tableRow,
		east.KindTableCell:             (*compiler).tableCell,
		kindReference:                  (*compiler).reference,
		kindEmbedBlock:                 (*compiler).embedBlock,
		kindMarkup:                     (*compiler).markup,
		kindHighlight:                  (*compiler).highlight,
		ast.KindBlockquote:             (*compiler).box,
		kindBox:                        (*compiler).box,
		kindBoxTitle:                   (*compiler).boxTitle,
		kindAttributes:                 (*compiler).attributes,
		kindContents:                   (*compiler).contents,
		kindReady:                      (*compiler).ready,
		kindHTMLText:                   (*compiler).htmlText,
		kindScopeEnd:                   (*compiler).scopeEnd,
		emojis.KindEmoji:               (*compiler).emoji,
		east.KindDefinitionList:        between(`<dl class="definitions">`, "</dl>\n"),
		east.KindDefinitionTerm:        between("<dt>", "</dt>\n"),
		east.KindDefinitionDescription: between("<dd>", "</dd>\n"),
		kindComment:                    (*compiler).comment,
	}
	for kind, write := range writers {
		register.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			c, _ := w.(*compiler)
			return write(c, node, entering), nil
		})
	}
}

// textWriter copies the text that has nothing to escape or unescape, which goldmark would read twice.
type textWriter struct{ html.Writer }

func (w textWriter) Write(out util.BufWriter, words []byte) {
	isSpecial := func(sign byte) bool { return bytes.IndexByte(words, sign) >= 0 }
	if slices.ContainsFunc([]byte(`\&<>"`), isSpecial) {
		w.Writer.Write(out, words)
		return
	}
	_, _ = out.Write(words) // a buffer's writes cannot fail
}

// between writes a node as two tags round its children.
func between(opening, closing string) func(*compiler, ast.Node, bool) ast.WalkStatus {
	return func(c *compiler, _ ast.Node, entering bool) ast.WalkStatus {
		c.either(entering, opening, closing)
		return ast.WalkContinue
	}
}

func (c *compiler) emoji(node ast.Node, entering bool) ast.WalkStatus {
	if sign, ok := node.(*emojis.Emoji); ok && entering {
		c.WriteString(string(sign.Value.Unicode))
	}
	return ast.WalkContinue
}
