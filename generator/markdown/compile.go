package markdown

import (
	"bytes"
	"cmp"
	"strings"

	emoji "github.com/yuin/goldmark-emoji/ast"
	"github.com/yuin/goldmark/ast"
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
	// Foreign reads the syntax of other generators too, and harmless HTML. Otherwise those are shown as text.
	Foreign bool
	// Habits is how the program that a foreign text was written for reads it.
	Habits Habits
}

// Habits lists what some programs read in one way, and others in another.
type Habits struct {
	// LineBreaks is set if the end of each line is kept.
	LineBreaks bool
	// TightHeadings is set if #Rules is a heading, and not a tag.
	TightHeadings bool
}

// compiler is the state of one compilation. goldmark hands it to each node's
// function as the writer.
type compiler struct {
	*bytes.Buffer
	Options
	doc    *Doc
	source []byte
	tables *stock[DiceTable]

	heading     Hole           // the last one opened
	anchors     map[string]int // how often each has been asked for
	sections    []section
	table       tableState
	lists       []listState
	stated      []textSpan // the dice of rollers
	linkBytes   int        // of its links' addresses and titles
	highlighted highlightBudget
	tabSets     []int // those that are open, each known by its place in the HTML
	elements    []element
	closedTags  map[string]bool // the names that have a closing tag, once they have been asked for
	hasContents bool
	embedded    ast.Node // the last paragraph that was only embedded notes
}

// Buffered and Flush make the compiler a writer of the sort that goldmark wants.
func (*compiler) Buffered() int { return 0 }
func (*compiler) Flush() error  { return nil }

// Compile compiles Markdown that has passed the loader's limits.
func Compile(markdown string, options Options) *Doc {
	if options.Foreign && !options.Inline {
		return compileForeign(markdown, options)
	}
	return compile(markdown, options)
}

func compile(markdown string, options Options) *Doc {
	if options.Inline && isPlain(markdown) {
		doc := &Doc{HTML: markdown}
		doc.dice = findDice(doc, nil)
		return doc
	}
	room, _ := workspaces.Get().(*workspace)
	defer workspaces.Put(room)
	room.html.Reset()
	room.source = append(room.source[:0], withoutMarks(markdown)...)
	doc := room.docs.keep(Doc{Holes: room.holes[:0]})
	c := &compiler{Buffer: &room.html, Options: options, doc: doc, source: room.source, tables: &room.tables}
	root := parse(c.source, options)
	c.reserveAnchors(root)
	_ = wholeText.Renderer().Render(c, c.source, root) // a buffer's writes cannot fail
	room.holes = c.doc.Holes
	c.doc.HTML = room.html.String()
	c.doc.Holes = append([]Hole(nil), room.holes...) // a copy, with no spare capacity
	c.doc.dice = findDice(c.doc, c.stated)
	return c.doc
}

// withoutMarks blanks the control characters that this package uses as marks of its own.
func withoutMarks(markdown string) string {
	for _, mark := range []string{"\x00", idMark, string(rune(hiddenPipe))} {
		markdown = strings.ReplaceAll(markdown, mark, " ")
	}
	return markdown
}

// isPlain reports whether a line is the same as Markdown and as HTML, as most cells are.
func isPlain(line string) bool {
	special := func(r rune) bool { return r < ' ' || strings.ContainsRune("\\`*_[]<>&{~\"", r) }
	return !strings.ContainsFunc(line, special) && !strings.Contains(line, "==") && !strings.Contains(line, "%%")
}

func (c *compiler) hole(hole Hole) {
	hole.At = int32(c.Len())
	c.doc.Holes = append(c.doc.Holes, hole)
}

// startOf returns a node's offset in the source, or 0 if it has none.
func startOf(node ast.Node) int { return max(node.Pos(), 0) }

// fault reports a mistake in a block.
func (c *compiler) fault(node ast.Node, message string) {
	c.doc.Faults = append(c.doc.Faults, faultAt(node, message))
}

func faultAt(node ast.Node, message string) Fault {
	// An empty cell has no place of its own, and takes its row's.
	fault := Fault{Offset: max(startOf(node), startOf(node.Parent())), Length: 1, Message: message}
	if node.Lines().Len() > 0 {
		line := node.Lines().At(0)
		fault.Offset, fault.Length = max(line.Start, 0), line.Stop-line.Start
	}
	return fault
}

func (c *compiler) paragraph(node ast.Node, entering bool) ast.WalkStatus {
	switch {
	case c.Inline:
		if entering && node.PreviousSibling() != nil {
			c.WriteByte(' ')
		}
	case entering && c.embedNotes(node):
		c.embedded = node
		return ast.WalkSkipChildren
	case node == c.embedded:
	case entering:
		c.WriteString("<p>")
	default:
		c.WriteString("</p>\n")
	}
	return ast.WalkContinue
}

// words returns a node's text as a reader sees it, as far as the document alone can tell.
func (c *compiler) words(node ast.Node) string {
	if only, ok := node.FirstChild().(*ast.Text); ok && node.ChildCount() == 1 {
		return string(bytes.TrimSpace(unescape(only.Value(c.source))))
	}
	var words []byte
	inHeading := node.Kind() == ast.KindHeading // whose lines run together in its anchor
	_ = ast.Walk(node, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Text:
			words = append(words, unescape(node.Value(c.source))...)
			if node.SoftLineBreak() && !inHeading {
				words = append(words, ' ')
			}
		case *ast.RawHTML:
			if !inHeading && bytes.HasPrefix(node.Segments.Value(c.source), []byte("<br")) {
				words = append(words, ' ')
			}
		case *ast.AutoLink:
			words = append(words, node.Label(c.source)...)
		case *emoji.Emoji:
			words = append(words, string(node.Value.Unicode)...)
		case *reference:
			words = append(words, cmp.Or(node.Label, node.Target)...)
		}
		return ast.WalkContinue, nil
	})
	return string(bytes.TrimSpace(words))
}

func unescape(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 && bytes.IndexByte(text, '&') < 0 {
		return text
	}
	return util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text)))
}
