package markdown

import (
	"bytes"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/templatetags"
)

// This file holds the smaller pieces of other generators' syntax.

// compileForeign takes the template tags out of a text, compiles the rest, and gives each place in terms of the text as written.
func compileForeign(markdown string, options Options) *Doc {
	rewritten := templatetags.Rewrite(markdown)
	if rewritten == nil || limit.Markdown(rewritten.Markdown) != nil {
		return compile(markdown, options)
	}
	doc := compile(rewritten.Markdown, options)
	original := func(offset, length int) (int, int) {
		start := rewritten.Original(offset)
		return start, max(rewritten.Original(offset+length)-start, 0)
	}
	for i := range doc.Holes {
		hole := &doc.Holes[i]
		offset, length := original(int(hole.Offset), int(hole.Length))
		hole.Offset, hole.Length = int32(offset), int32(length)
	}
	for _, faults := range [][]Fault{doc.Faults, doc.Warnings} {
		for i := range faults {
			faults[i].Offset, faults[i].Length = original(faults[i].Offset, faults[i].Length)
		}
	}
	const mostReported = 100
	for _, tag := range rewritten.Dropped[:min(len(rewritten.Dropped), mostReported)] {
		message := fmt.Sprintf("template code is left out: %.60q is not run here", tag.Name)
		doc.Warnings = append(doc.Warnings, Fault{Offset: tag.Offset, Length: tag.Length, Message: message})
	}
	return doc
}

var kindReady = ast.NewNodeKind("Ready")

// ready is a block of ready-made HTML.
type ready struct {
	ast.BaseBlock
	html string
}

func (*ready) Kind() ast.NodeKind { return kindReady }
func (*ready) Dump([]byte, int)   {}

func (c *compiler) ready(node ast.Node, entering bool) ast.WalkStatus {
	if block, ok := node.(*ready); ok && entering {
		c.WriteString(block.html)
	}
	return ast.WalkContinue
}

var (
	icon        = regexp.MustCompile(`^:(?:(?:material|fontawesome|octicons|simple|lucide)-[a-z0-9-]+|fa[bsr]? fa-[a-z0-9 -]+):`)
	docsifyID   = regexp.MustCompile(`^:id=([\pL\d_-]+)\s*$`)
	keys        = regexp.MustCompile(`^\+\+([a-z0-9-]+(?:\+[a-z0-9-]+)*)\+\+`)
	raised      = regexp.MustCompile(`^\^\^([^^\n]+)\^\^|^\^([\pL\d+-]+)\^`)
	noteInLine  = regexp.MustCompile(`^\^\[([^\[\]*_\n]+)\]`)
	spacedLink  = regexp.MustCompile(`^(!?)\[([^\[\]]*)\]\(([^()<>"'\s]+(?: [^()<>"'\s]+)+)\)`)
	endsInAFile = regexp.MustCompile(`\.\w{2,4}(?:#.*)?$|^#|/$`)
	tightTitle  = regexp.MustCompile(`^(#{1,6})[\pL\d*]`)
)

// foreignParser reads what other generators add within a line.
type foreignParser struct{}

func (foreignParser) Trigger() []byte { return []byte("{:+^[!") }

func (foreignParser) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	start := line[:min(len(line), longestReference)]
	take := func(pattern *regexp.Regexp) [][]byte {
		match := pattern.FindSubmatch(start)
		if match != nil {
			reader.Advance(len(match[0]))
		}
		return match
	}
	switch line[0] {
	case '{':
		return readAttributesInLine(block, line, reader)
	case ':':
		if bytes.HasPrefix(line, []byte("://")) && !context.IsInLinkLabel() {
			return readBareAddress(block, reader)
		}
		if take(icon) != nil {
			return &markup{}
		}
		if block.Kind() != ast.KindHeading {
			return nil
		}
		if match := take(docsifyID); match != nil {
			return anchorIn(block, string(match[1]))
		}
	case '+':
		if match := take(keys); match != nil {
			return &markup{html: "<kbd>" + strings.ReplaceAll(string(match[1]), "+", "</kbd>+<kbd>") + "</kbd>"}
		}
	case '^':
		if match := take(noteInLine); match != nil {
			return &markup{html: " <small>(" + escape(string(match[1])) + ")</small>"}
		}
		return raisedText(take(raised))
	default:
		return readSpacedLink(start, segment.Start, reader)
	}
	return nil
}

// readBareAddress makes a link of a web address, as GitHub does.
// The reader is at its colon, and its scheme has been read as text.
func readBareAddress(block ast.Node, reader text.Reader) ast.Node {
	line, segment := reader.PeekLine()
	before, ok := block.LastChild().(*ast.Text)
	if !ok || before.Segment.Stop != segment.Start {
		return nil
	}
	words := before.Value(reader.Source())
	scheme := bytes.TrimSuffix(words, []byte("s"))
	lead, isWeb := bytes.CutSuffix(scheme, []byte("http"))
	if !isWeb || bytes.HasSuffix(lead, []byte(`"`)) || bytes.HasSuffix(lead, []byte("](")) {
		return nil
	}
	if end := bytes.IndexAny(line, " \t\n<>[]{}|\"`"); end >= 0 {
		line = line[:end]
	}
	line = bytes.TrimRight(line, ".,;:!?*_~'")
	if !bytes.Contains(line, []byte("(")) {
		line = bytes.TrimRight(line, ").,")
	}
	if len(line) <= len("://") {
		return nil
	}
	reader.Advance(len(line))
	before.Segment.Stop -= len(words) - len(lead)
	return ast.NewAutoLink(ast.AutoLinkURL, ast.NewTextSegment(text.NewSegment(before.Segment.Stop, segment.Start+len(line))))
}

// raisedText is pymdownx's ^^inserted^^ or ^raised^ text.
func raisedText(match [][]byte) ast.Node {
	switch {
	case match == nil:
		return nil
	case match[1] != nil:
		return &markup{html: "<ins>" + escape(string(match[1])) + "</ins>"}
	}
	return &markup{html: "<sup>" + escape(string(match[2])) + "</sup>"}
}

// readSpacedLink reads a link with spaces in its address, which kramdown and Python-Markdown allow.
func readSpacedLink(line []byte, offset int, reader text.Reader) ast.Node {
	_, rest, _ := bytes.Cut(line, []byte("]"))
	inside, _, _ := bytes.Cut(rest, []byte(")"))
	if !bytes.HasPrefix(inside, []byte("(")) || !bytes.Contains(inside, []byte(" ")) {
		return nil
	}
	match := spacedLink.FindSubmatchIndex(line)
	if match == nil || !endsInAFile.Match(line[match[6]:match[7]]) {
		return nil
	}
	reader.Advance(match[1])
	link := ast.NewLink()
	link.Destination = line[match[6]:match[7]]
	link.AppendChild(link, ast.NewTextSegment(text.NewSegment(offset+match[4], offset+match[5])))
	if line[0] == '!' {
		return ast.NewImage(link)
	}
	return link
}

// tightHeadings holds Habits.TightHeadings.
var tightHeadings = parser.NewContextKey()

// tightHeadingParser takes one # for a tag, unless the text's program has none.
type tightHeadingParser struct{ lineParser }

func (p tightHeadingParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if line, _ := restOfLine(reader); !bytes.HasPrefix(line, []byte("##")) && context.Get(tightHeadings) != true {
		return nil, parser.NoChildren
	}
	return p.lineParser.Open(parent, reader, context)
}

var layoutMark = regexp.MustCompile(`^(?:\\(?:page|newpage|pagebreak|clearpage|column|columnbreak|vfill)(?:\{\})?|\^|\[TAGS\]|` +
	`(?:===|---) (?:start-multi-column.*|end-column.*|column-break.*|end-multi-column))$`)

// readLayoutMark drops a line that ends a page, a column or a block, or that stands for the list of tags.
func readLayoutMark(_ ast.Node, line []byte, _ int) ast.Node {
	if !layoutMark.Match(line) {
		return nil
	}
	return &ready{}
}

// readTightHeading reads ##Title, which Python-Markdown allows.
func readTightHeading(_ ast.Node, line []byte, offset int) ast.Node {
	match := tightTitle.FindSubmatch(line)
	if match == nil {
		return nil
	}
	level := len(match[1])
	heading := ast.NewHeading(level)
	heading.Lines().Append(text.NewSegment(offset+level, offset+len(bytes.TrimRight(line, "# "))))
	return heading
}

// embeddedNote returns the note that Obsidian's ![](note.md) or docsify's [](note.md ':include') shows, or "".
func embeddedNote(node ast.Node) string {
	var address []byte
	switch node := node.(type) {
	case *ast.Image:
		address = node.Destination
	case *ast.Link:
		if bytes.HasPrefix(node.Title, []byte(":include")) {
			address = node.Destination
		}
	}
	file, _, _ := bytes.Cut(address, []byte("#"))
	if !bytes.HasSuffix(file, []byte(".md")) || bytes.Contains(file, []byte("://")) {
		return ""
	}
	if plain, err := url.PathUnescape(string(address)); err == nil {
		return plain
	}
	return string(address)
}

// embedNotes writes a paragraph that holds nothing but embedded notes, and reports whether it was one.
func (c *compiler) embedNotes(paragraph ast.Node) bool {
	if !c.Foreign || embeddedNote(paragraph.FirstChild()) == "" {
		return false
	}
	isOther := func(node ast.Node) bool {
		words, isText := node.(*ast.Text)
		return embeddedNote(node) == "" && (!isText || len(bytes.TrimSpace(words.Value(c.source))) > 0)
	}
	children := childrenOf(paragraph)
	if slices.ContainsFunc(children, isOther) {
		return false
	}
	for _, child := range children {
		if note := embeddedNote(child); note != "" {
			offset := int32(startOf(child))
			c.hole(Hole{Kind: Embed, Target: note, Label: c.words(child), Level: c.heading.Level, Offset: offset, Length: 1})
		}
	}
	return true
}
