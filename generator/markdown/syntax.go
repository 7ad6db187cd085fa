package markdown

import (
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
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
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithHeadingAttribute(),
	)),
	goldmark.WithExtensions(extension.Table, extension.Strikethrough, footnotes{}),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodeWriters{}, 100))),
)

var oneLine = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
	parser.WithInlineParsers(inlineParsers...),
)

func parse(source []byte, inline bool) ast.Node {
	syntax := wholeText.Parser()
	if inline {
		syntax = oneLine
	}
	pipes := hidePipes(source)
	root := syntax.Parse(text.NewReader(source))
	for _, offset := range pipes {
		source[offset] = '|'
	}
	return root
}

// nodeWriters takes over from goldmark's own renderer for our own nodes, and for those that hold holes.
type nodeWriters struct{}

func (nodeWriters) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	writers := map[ast.NodeKind]func(c *compiler, node ast.Node, entering bool) ast.WalkStatus{
		ast.KindParagraph:       (*compiler).paragraph,
		ast.KindHeading:         (*compiler).headingNode,
		ast.KindLink:            (*compiler).link,
		ast.KindAutoLink:        (*compiler).autoLink,
		ast.KindImage:           (*compiler).image,
		ast.KindRawHTML:         (*compiler).rawHTML,
		ast.KindHTMLBlock:       (*compiler).htmlBlock,
		ast.KindFencedCodeBlock: (*compiler).code,
		ast.KindCodeBlock:       (*compiler).code,
		east.KindTable:          (*compiler).tableNode,
		east.KindTableHeader:    (*compiler).tableHeader,
		east.KindTableRow:       (*compiler).tableRow,
		east.KindTableCell:      (*compiler).tableCell,
		kindReference:           (*compiler).reference,
		kindEmbedBlock:          (*compiler).embedBlock,
		kindMarkup:              (*compiler).markup,
		kindHighlight:           (*compiler).highlight,
		kindComment:             (*compiler).comment,
	}
	for kind, write := range writers {
		register.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			c, _ := w.(*compiler)
			return write(c, node, entering), nil
		})
	}
}
