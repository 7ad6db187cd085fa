package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"loremaster/rules/names"
)

// This file reads what Obsidian's menus add to Markdown, so that a note looks
// here as it did there: callouts, task boxes, highlights, comments and block ids.

var (
	kindMarkup    = ast.NewNodeKind("Markup")
	kindHighlight = ast.NewNodeKind("Highlight")
	kindComment   = ast.NewNodeKind("Comment")
)

// markup is ready-made HTML, or the anchor that ends a block.
type markup struct {
	ast.BaseInline
	html, anchor string
	id           string // an anchor to be spelt just so
	startsLine   bool
}

func (*markup) Kind() ast.NodeKind { return kindMarkup }
func (*markup) Dump([]byte, int)   {}

func (c *compiler) markup(node ast.Node, entering bool) ast.WalkStatus {
	m, _ := node.(*markup)
	if !entering {
		return ast.WalkContinue
	}
	c.WriteString(m.html)
	c.addID(m.id)
	if m.anchor != "" {
		c.addAnchor(m.anchor)
	}
	return ast.WalkContinue
}

var (
	callout   = regexp.MustCompile(`^\[!([A-Za-z-]+)\][+-]?[ \t]*(.*)`)
	taskBoxes = map[string]string{"[ ] ": "☐", "[x] ": "☑", "[X] ": "☑"}
	blockID   = regexp.MustCompile(`^\^([A-Za-z0-9-]+)\s*$`)
)

type obsidianParser struct{}

func (obsidianParser) Trigger() []byte { return []byte("[^%=") }

func (obsidianParser) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	switch line, _ := reader.PeekLine(); line[0] {
	case '[':
		return readOpening(block, line, reader)
	case '^':
		if before := reader.PrecendingCharacter(); before == ' ' || before == '\n' {
			return readBlockID(line, reader, before == '\n')
		}
	case '%':
		return readComment(line, reader)
	case '=':
		return readHighlight(line, reader, context)
	}
	return nil
}

// readOpening reads the [!note] that opens a quote, or the [ ] that opens a list's item.
func readOpening(block ast.Node, line []byte, reader text.Reader) ast.Node {
	if block.HasChildren() || block.PreviousSibling() != nil {
		return nil
	}
	switch block.Parent().Kind() {
	case ast.KindListItem:
		return readTaskBox(line, reader)
	case ast.KindBlockquote:
		return readCallout(line, reader)
	}
	return nil
}

func readTaskBox(line []byte, reader text.Reader) ast.Node {
	const width = len("[ ] ")
	box := taskBoxes[string(line[:min(width, len(line))])]
	if box == "" {
		return nil
	}
	reader.Advance(width)
	return &markup{html: `<span class="task-box">` + box + "</span> "}
}

func readCallout(line []byte, reader text.Reader) ast.Node {
	match := callout.FindSubmatch(line)
	if match == nil {
		return nil
	}
	length, kind, title := len(match[0]), string(match[1]), string(match[2])
	if strings.ContainsAny(title, "[*_`{") {
		// A title with marks is left to the other parsers, and follows the callout's kind.
		length -= len(title)
		title = ""
	}
	reader.Advance(length)
	title = cmp.Or(strings.TrimSpace(title), names.Label(strings.ToLower(kind)))
	return &markup{html: `<strong class="callout">` + escape(title) + "</strong> "}
}

func readBlockID(line []byte, reader text.Reader, startsLine bool) ast.Node {
	match := blockID.FindSubmatch(line)
	const shortest = 3 // within a line, less is more likely a power
	if match == nil || len(match[1]) < shortest && (!startsLine || isDigit(match[1][0])) {
		return nil
	}
	reader.Advance(len("^") + len(match[1]))
	return &markup{anchor: string(match[1]), startsLine: startsLine}
}

var commentMark = []byte("%%")

// readComment skips from one %% to the next in the same paragraph.
func readComment(line []byte, reader text.Reader) ast.Node {
	if !bytes.HasPrefix(line, commentMark) {
		return nil
	}
	reader.Advance(len(commentMark))
	for {
		line, _ := reader.PeekLine()
		if line == nil {
			return nil // it is never closed, so goldmark goes back and reads it as text
		}
		if end := bytes.Index(line, commentMark); end >= 0 {
			reader.Advance(end + len(commentMark))
			return &markup{}
		}
		reader.AdvanceLine()
	}
}

// comment is one that starts a line, and may run over several paragraphs.
type comment struct{ ast.BaseBlock }

func (*comment) Kind() ast.NodeKind { return kindComment }
func (*comment) Dump([]byte, int)   {}

func (*compiler) comment(ast.Node, bool) ast.WalkStatus { return ast.WalkSkipChildren }

type commentParser struct{}

func (commentParser) Trigger() []byte             { return []byte("%") }
func (commentParser) CanInterruptParagraph() bool { return false }
func (commentParser) CanAcceptIndentedLine() bool { return false }

func (commentParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	rest, opens := bytes.CutPrefix(bytes.TrimLeft(line, " "), commentMark)
	laterLines := reader.Source()[segment.Stop:]
	if !opens || bytes.Contains(rest, commentMark) || !bytes.Contains(laterLines, commentMark) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &comment{}, parser.NoChildren
}

func (commentParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if end := bytes.Index(line, commentMark); end >= 0 {
		reader.Advance(end + len(commentMark))
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (commentParser) Close(ast.Node, text.Reader, parser.Context) {}

// highlight is ==text==. It also tells the parser how to pair the marks.
type highlight struct{ ast.BaseInline }

func (*highlight) Kind() ast.NodeKind                        { return kindHighlight }
func (*highlight) Dump([]byte, int)                          {}
func (*highlight) IsDelimiter(b byte) bool                   { return b == '=' }
func (*highlight) CanOpenCloser(a, b *parser.Delimiter) bool { return a.Char == b.Char }
func (*highlight) OnMatch(int) ast.Node                      { return &highlight{} }

func readHighlight(line []byte, reader text.Reader, context parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	if before == '=' || !bytes.HasPrefix(line, []byte("==")) || bytes.HasPrefix(line, []byte("===")) {
		return nil
	}
	const width = len("==")
	_, segment := reader.PeekLine()
	mark := parser.ScanDelimiter(line, before, width, &highlight{})
	mark.Segment = segment.WithStop(segment.Start + width)
	reader.Advance(width)
	context.PushDelimiter(mark)
	return mark
}

func (c *compiler) highlight(_ ast.Node, entering bool) ast.WalkStatus {
	if entering {
		c.WriteString("<mark>")
	} else {
		c.WriteString("</mark>")
	}
	return ast.WalkContinue
}
