package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"loremaster/generator/internal/limit"
)

// This file reads each dialect's way to open a box.

// A boxOpening is a line that opens a box. Its pattern may have the groups mark, kind, fold and title.
type boxOpening struct {
	pattern *regexp.Regexp
	fenced  bool // it ends at its mark, and not with its indentation
	options bool // settings such as "title: Rain" may follow it
}

var boxOpenings = map[byte][]boxOpening{
	// Python-Markdown and pymdownx: !!! note "Title", ???+ tip, === "Tab".
	'!': {{pattern: indentedBox}},
	'?': {{pattern: indentedBox}},
	'=': {{pattern: regexp.MustCompile(`^(?P<mark>===)(?P<fold>[+!]*) +["'](?P<title>.*)["']$`)}},
	// Pandoc, Docusaurus and VuePress: ::: tip Title, :::tip[Title], ::: {.tip}.
	':': {{fenced: true, pattern: regexp.MustCompile(
		`^(?P<mark>:{3,}) *(?:\{[^.}]*\.?(?P<kind>[\w-]*)[^}]*\}|(?P<kind>[\w-]+))(?:\[(?P<title>.*)\]| +(?P<title>.*?))?[ :]*$`)}},
	// pymdownx's blocks: /// note | Title.
	'/': {{fenced: true, options: true, pattern: regexp.MustCompile(`^(?P<mark>/{3,}) *(?P<kind>[\w-]+) *(?:\| *(?P<title>.*))?$`)}},
	'`': fencedBoxes,
	'~': fencedBoxes,
}

var (
	indentedBox = regexp.MustCompile(
		`^(?P<mark>!!!|\?\?\?)(?P<fold>\+?) ?(?P<kind>\pL[\pL\d_-]*):?` +
			`(?:[\w -]* ["'“](?P<title>.*)["'”]|(?: inline)?(?: end)?| +(?P<title>.*))$`)
	fencedBoxes = []boxOpening{
		// Obsidian's Admonition plug-in.
		{fenced: true, options: true, pattern: regexp.MustCompile("^(?P<mark>`{3,}|~{3,}) *ad-(?P<kind>[\\w-]+) *(?P<title>[^`]*)$")},
		// mdbook-admonish.
		{fenced: true, pattern: regexp.MustCompile(
			"^(?P<mark>`{3,}|~{3,}) *admonish(?: +(?P<kind>[a-z-]+)\\b(?:$|[ .]))?" +
				"(?:.*?title *= *\"(?P<title>[^\"]*)\"| *\"(?P<title>.*)\")?[^`]*$")},
	}
	boxOption = regexp.MustCompile(`^\s*(title|collapse|icon|color|type|open|attrs|new|select):\s*(.*?)\s*$`)
)

// groups returns the span of each named group that matched a line.
func groups(pattern *regexp.Regexp, line []byte) map[string][2]int {
	match := pattern.FindSubmatchIndex(line)
	if match == nil {
		return nil
	}
	spans := map[string][2]int{}
	for i, name := range pattern.SubexpNames() {
		if name != "" && match[2*i] >= 0 {
			spans[name] = [2]int{match[2*i], match[2*i+1]}
		}
	}
	return spans
}

// restOfLine returns the line from its first mark to its last, and that one's offset in the source.
func restOfLine(reader text.Reader) (line []byte, offset int) {
	whole, segment := reader.PeekLine()
	line = bytes.TrimLeft(whole, " \t")
	return bytes.TrimSpace(line), segment.Stop - len(line)
}

func isTooDeep(parent ast.Node) bool {
	depth := 0
	for ; parent != nil; parent = parent.Parent() {
		depth++
	}
	return depth > limit.BlockNesting
}

type boxParser struct{}

func (boxParser) Trigger() []byte             { return []byte("!?=:/`~") }
func (boxParser) CanInterruptParagraph() bool { return true }
func (boxParser) CanAcceptIndentedLine() bool { return false }

func (boxParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, offset := restOfLine(reader)
	if len(line) < len("!!!") || line[1] != line[0] || isTooDeep(parent) {
		return nil, parser.NoChildren
	}
	for _, opening := range boxOpenings[line[0]] {
		if spans := groups(opening.pattern, line); spans != nil {
			reader.AdvanceToEOL()
			return opening.open(line, offset, spans), parser.HasChildren
		}
	}
	return nil, parser.NoChildren
}

func (o boxOpening) open(line []byte, offset int, spans map[string][2]int) *box {
	group := func(name string) string { return string(line[spans[name][0]:spans[name][1]]) }
	title, hasTitle := spans["title"]
	mark := group("mark")
	style := boxStyle{kind: strings.ToLower(group("kind"))}
	switch {
	case mark == "===":
		style.kind = "tab"
	case mark == "???":
		style.folds, style.open = true, group("fold") == "+"
	case style.kind == "details" || style.kind == "spoiler" || bytes.Contains(line, []byte("collapsible=true")):
		style.folds = true
	}
	if style.kind == "" && mark[0] != ':' {
		style.kind = "note"
	}
	// An empty title takes the title away, and the class of a plain division was never meant as one.
	style.untitled = hasTitle && mark == "!!!" || mark[0] == ':' && toneOf(style.kind) == ""
	b := newBox(style, text.NewSegment(offset+title[0], offset+title[1]))
	b.hasOptions, b.startsSet = o.options, strings.Contains(group("fold"), "!")
	if o.fenced {
		b.fence = mark
	}
	return b
}

func (boxParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	b, _ := node.(*box)
	if b.fence == "" {
		return continueIndented(reader, context)
	}
	line, offset := restOfLine(reader)
	if b.hasOptions && b.readOption(line, offset) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	b.hasOptions = false
	if b.endsAt(line) {
		reader.AdvanceToEOL()
		return parser.Close
	}
	return parser.Continue | parser.HasChildren
}

func continueIndented(reader text.Reader, context parser.Context) parser.State {
	const indent = 4
	line, _ := reader.PeekLine()
	if util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	position, padding := util.IndentPosition(line, reader.LineOffset(), indent)
	if position < 0 {
		number, _ := reader.Position()
		context.Set(lineAfterBox, number)
		return parser.Close
	}
	reader.AdvanceAndSetPadding(position, padding)
	return parser.Continue | parser.HasChildren
}

// lineAfterBox holds the number of the line that last ended an indented box.
var lineAfterBox = parser.NewContextKey()

// afterBoxParser starts a paragraph on that line. CommonMark would join it to the box's last paragraph.
type afterBoxParser struct{ parser.BlockParser }

func (afterBoxParser) CanInterruptParagraph() bool { return true }

func (p afterBoxParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if number, _ := reader.Position(); context.Get(lineAfterBox) != number {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// endsAt reports whether a line is the box's closing fence, and not that of one within it.
func (b *box) endsAt(line []byte) bool {
	if !bytes.HasPrefix(line, []byte(b.fence)) {
		return false
	}
	if len(bytes.TrimLeft(line, b.fence[:1])) > 0 {
		b.inner++
		return false
	}
	b.inner--
	return b.inner < 0
}

func (b *box) readOption(line []byte, offset int) bool {
	match := boxOption.FindSubmatchIndex(line)
	if match == nil {
		return false
	}
	switch name, value := string(line[match[2]:match[3]]), strings.ToLower(string(line[match[4]:match[5]])); name {
	case "title":
		title, _ := b.FirstChild().(*boxTitle)
		title.set(text.NewSegment(offset+match[4], offset+match[5]))
		b.untitled = true
	case "collapse":
		b.folds, b.open = value != "none", value == "open"
	case "open":
		b.open = value == "true"
	case "new":
		b.startsSet = value == "true"
	case "type":
		b.kind = value
	}
	return true
}

func (boxParser) Close(ast.Node, text.Reader, parser.Context) {}

// A lineParser reads a block that is one line long.
type lineParser struct {
	triggers string
	read     func(parent ast.Node, line []byte, offset int) ast.Node
}

func (p lineParser) Trigger() []byte           { return []byte(p.triggers) }
func (lineParser) CanInterruptParagraph() bool { return true }
func (lineParser) CanAcceptIndentedLine() bool { return false }

func (p lineParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, offset := restOfLine(reader)
	node := p.read(parent, line, offset)
	if node != nil {
		reader.AdvanceToEOL()
	}
	return node, parser.NoChildren
}

func (lineParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (lineParser) Close(ast.Node, text.Reader, parser.Context)                 {}

var calloutLine = regexp.MustCompile(`^\[!([\pL\d_ -]+)(?:\|[^\]]*)?\]([+-]?)\s*`)

// readCalloutLine reads the > [!note] of Obsidian, GitHub, Hugo, mdBook and docsify.
func readCalloutLine(parent ast.Node, line []byte, offset int) ast.Node {
	if parent.Kind() != ast.KindBlockquote || parent.HasChildren() {
		return nil
	}
	match := calloutLine.FindSubmatch(line)
	if match == nil {
		return nil
	}
	fold := string(match[2])
	title := &boxTitle{callout: boxStyle{kind: strings.ToLower(string(match[1])), folds: fold != "", open: fold == "+"}}
	title.set(text.NewSegment(offset+len(match[0]), offset+len(line)))
	return title
}

// tipParser reads docsify's ?> and !>, each of which makes a box of one paragraph.
type tipParser struct{}

func (tipParser) Trigger() []byte             { return []byte("?!") }
func (tipParser) CanInterruptParagraph() bool { return false }
func (tipParser) CanAcceptIndentedLine() bool { return false }

func (tipParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := restOfLine(reader)
	if len(line) <= len("?>") || line[1] != '>' || parent.Kind() == kindBox && isTooDeep(parent) {
		return nil, parser.NoChildren
	}
	style := boxStyle{kind: "tip", untitled: true}
	if line[0] == '!' {
		style.kind = "warning"
	}
	reader.Advance(context.BlockOffset() + len("?>"))
	return newBox(style, text.Segment{}), parser.HasChildren
}

// Continue leaves the paragraph's further lines to carry on by themselves, as they may in a quote.
func (tipParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (tipParser) Close(ast.Node, text.Reader, parser.Context)                 {}
