package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Options says how to compile.
type Options struct {
	// AllowHTML lets raw HTML through, where otherwise it is shown as text.
	AllowHTML bool
	// Inline reads the text as one line, such as a table's cell, with no paragraph round it.
	Inline bool
	// TakeTitle lifts out a first-level heading that opens the document, unless
	// Title is set and the heading says something else.
	TakeTitle bool
	Title     string
}

var (
	inlineParsers = append(parser.DefaultInlineParsers(), util.Prioritized(wikilinkParser{}, 150), util.Prioritized(valueParser{}, 150),
		util.Prioritized(obsidianParser{}, 160))

	whole = goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(append(parser.DefaultBlockParsers(), util.Prioritized(embedParser{}, 950), util.Prioritized(commentParser{}, 950))...),
			parser.WithInlineParsers(inlineParsers...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithHeadingAttribute(),
		)),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, footnotes{}),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodes{}, 100))),
	)
	oneLine = parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(inlineParsers...),
	)
	scratch = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// compiler is the state of one compilation. goldmark hands it to each node's
// function as the writer.
type compiler struct {
	*bytes.Buffer
	Options
	doc     *Doc
	source  []byte
	heading Hole // the last one opened
	taken   map[string]int
	table   tableState
	linked  int // the bytes of its links' addresses and titles
}

func (*compiler) Buffered() int { return 0 }
func (*compiler) Flush() error  { return nil }

// Compile compiles Markdown that has passed the loader's limits.
func Compile(markdown string, options Options) *Doc {
	if options.Inline && isPlain(markdown) {
		return &Doc{HTML: markdown}
	}
	buffer, _ := scratch.Get().(*bytes.Buffer)
	defer scratch.Put(buffer)
	buffer.Reset()
	c := &compiler{Buffer: buffer, Options: options, doc: &Doc{}, source: []byte(markdown)}
	for i, b := range c.source {
		if b <= hiddenPipe {
			c.source[i] = ' '
		}
	}
	pipes := hidePipes(c.source)
	reader := text.NewReader(c.source)
	var root ast.Node
	if options.Inline {
		root = oneLine.Parse(reader)
	} else {
		root = whole.Parser().Parse(reader)
	}
	for _, at := range pipes {
		c.source[at] = '|'
	}
	c.reserveAnchors(root)
	_ = whole.Renderer().Render(c, c.source, root) // a buffer's writes cannot fail
	c.doc.HTML = buffer.String()
	c.doc.Holes = append([]Hole(nil), c.doc.Holes...) // drops the spare capacity, as thousands are kept
	return c.doc
}

// isPlain reports whether a line is the same as Markdown and as HTML, as most cells are.
func isPlain(line string) bool {
	for _, b := range []byte(line) {
		if b < ' ' || bytes.IndexByte([]byte("\\`*_[]<>&{~\""), b) >= 0 {
			return false
		}
	}
	return !strings.Contains(line, "==") && !strings.Contains(line, "%%")
}

func (c *compiler) hole(hole Hole) {
	hole.At = int32(c.Len())
	c.doc.Holes = append(c.doc.Holes, hole)
}

// nodes takes over from goldmark's own renderer for the nodes that hold holes.
type nodes struct{}

func (nodes) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	for kind, write := range map[ast.NodeKind]func(*compiler, ast.Node, bool) ast.WalkStatus{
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
		kindMarkup:              (*compiler).markup,
		kindHighlight:           (*compiler).highlight,
		kindComment:             (*compiler).comment,
		kindEmbedBlock:          (*compiler).embedBlock,
	} {
		register.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			c, _ := w.(*compiler)
			return write(c, node, entering), nil
		})
	}
}

func (c *compiler) paragraph(node ast.Node, entering bool) ast.WalkStatus {
	switch {
	case c.Inline && entering && node.PreviousSibling() != nil:
		c.WriteByte(' ')
	case c.Inline:
	case entering:
		c.WriteString("<p>")
	default:
		c.WriteString("</p>\n")
	}
	return ast.WalkContinue
}

// words returns a node's text as a reader sees it, as far as the document alone can tell.
func (c *compiler) words(node ast.Node) string {
	var words []byte
	_ = ast.Walk(node, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Text:
			if entering {
				words = append(words, unescape(node.Value(c.source))...)
			}
		case *ast.AutoLink:
			if entering {
				words = append(words, node.Label(c.source)...)
			}
		case *reference:
			if entering {
				words = append(words, node.words()...)
			}
		}
		return ast.WalkContinue, nil
	})
	return string(bytes.TrimSpace(words))
}

func unescape(text []byte) []byte {
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text)))
}
