package markdown

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// longestReference bounds the search for closing brackets, which keeps a line
// of opening ones from taking quadratic time.
const longestReference = 600

// hiddenPipe stands for the pipe of a wikilink while the document is parsed, so
// that a table does not take it for the end of a cell.
const hiddenPipe = '\x02'

// bracketWidth is that of [[, ]], {{ or }}.
const bracketWidth = 2

// hidePipes hides the first pipe of each wikilink, and returns their offsets.
func hidePipes(source []byte) (hidden []int) {
	for offset := 0; ; {
		next := bytes.Index(source[offset:], []byte("[["))
		if next < 0 {
			return hidden
		}
		inside := bracketed(source[offset+next:], "[[", "]]")
		offset += next + bracketWidth
		if pipe := bytes.IndexByte(inside, '|'); pipe >= 0 {
			source[offset+pipe] = hiddenPipe
			hidden = append(hidden, offset+pipe)
		}
	}
}

// bracketed returns what stands between brackets that open the text and close on
// its line. It returns nil if that is blank, or holds another such bracket.
func bracketed(text []byte, opening, closing string) []byte {
	text, opens := bytes.CutPrefix(text[:min(len(text), longestReference)], []byte(opening))
	if !opens {
		return nil
	}
	end := bytes.IndexAny(text, opening+closing+"\n")
	if end < 0 || !bytes.HasPrefix(text[end:], []byte(closing)) || len(bytes.TrimSpace(text[:end])) == 0 {
		return nil
	}
	return text[:end]
}

var (
	kindReference  = ast.NewNodeKind("Reference")
	kindEmbedBlock = ast.NewNodeKind("EmbedBlock")
)

// reference is a wikilink, an embed within a line, or a value.
type reference struct {
	ast.BaseInline
	Hole
}

func (*reference) Kind() ast.NodeKind { return kindReference }
func (*reference) Dump([]byte, int)   {}

func (c *compiler) reference(node ast.Node, entering bool) ast.WalkStatus {
	if ref, ok := node.(*reference); ok && entering && !c.inlineRoll(ref.Hole) {
		c.hole(ref.Hole)
	}
	return ast.WalkContinue
}

// readWikilink reads [[target|label]] or ![[target]] from the start of a line.
func readWikilink(line []byte, offset int) (hole Hole, ok bool) {
	line, embeds := bytes.CutPrefix(line, []byte("!"))
	inside := bracketed(line, "[[", "]]")
	length := len(inside) + 2*bracketWidth
	// [[1]](url) is an ordinary link whose text has brackets.
	if inside == nil || bytes.HasPrefix(line[length:], []byte("(http")) {
		return Hole{}, false
	}
	target, label, _ := bytes.Cut(inside, []byte{hiddenPipe})
	hole = Hole{
		Kind:   Wikilink,
		Target: strings.TrimSpace(strings.TrimSuffix(string(target), `\`)), // Obsidian writes \| in a table
		Label:  strings.TrimSpace(string(unescape(label))),
		Offset: int32(offset),
		Length: int32(length),
	}
	if embeds {
		hole.Kind = InlineEmbed
		hole.Length++
	}
	return hole, true
}

type wikilinkParser struct{}

func (wikilinkParser) Trigger() []byte { return []byte("![") }

func (wikilinkParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	hole, ok := readWikilink(line, segment.Start)
	if !ok {
		return nil
	}
	reader.Advance(int(hole.Length))
	return &reference{Hole: hole}
}

type valueParser struct{}

func (valueParser) Trigger() []byte { return []byte("{") }

// RollPrefix starts the Target of a Value that is a gap in a generator's text, as in {{roll:2d6}}.
const RollPrefix = "roll:"

// Parse reads {{id.key}}, {{.key}} or {{+id.key}}. Other text in double braces stays text.
func (valueParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	inside := bracketed(line, "{{", "}}")
	path := strings.TrimSpace(string(inside))
	isPath := strings.Contains(path, ".") && !strings.ContainsFunc(strings.TrimPrefix(path, "+"), outsidePath)
	if !isPath && !strings.HasPrefix(path, RollPrefix) {
		return nil
	}
	length := len(inside) + 2*bracketWidth
	reader.Advance(length)
	return &reference{Hole: Hole{Kind: Value, Target: path, Offset: int32(segment.Start), Length: int32(length)}}
}

func outsidePath(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
}

// embedBlock is an embed on a line of its own.
type embedBlock struct {
	ast.BaseBlock
	Hole
}

func (*embedBlock) Kind() ast.NodeKind { return kindEmbedBlock }
func (*embedBlock) Dump([]byte, int)   {}

func (c *compiler) embedBlock(node ast.Node, entering bool) ast.WalkStatus {
	if block, ok := node.(*embedBlock); ok && entering {
		hole := block.Hole
		hole.Kind = Embed
		hole.Level = c.heading.Level
		c.hole(hole)
	}
	return ast.WalkContinue
}

type embedParser struct{}

func (embedParser) Trigger() []byte             { return []byte("!") }
func (embedParser) CanInterruptParagraph() bool { return true }
func (embedParser) CanAcceptIndentedLine() bool { return false }

func (embedParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	start := bytes.TrimLeft(line, " \t")
	hole, ok := readWikilink(start, segment.Stop-len(start))
	if !ok || hole.Kind != InlineEmbed || len(bytes.TrimSpace(start[hole.Length:])) > 0 {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &embedBlock{Hole: hole}, parser.NoChildren
}

func (embedParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (embedParser) Close(ast.Node, text.Reader, parser.Context)                 {}
