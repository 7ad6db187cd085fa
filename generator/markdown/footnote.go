package markdown

import (
	"bytes"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// footnotes is goldmark's extension with its lookup and its sorting replaced,
// since both take time in the square of the number of notes.
type footnotes struct{}

func (footnotes) Extend(m goldmark.Markdown) {
	m.Parser().AddOptions(
		parser.WithBlockParsers(util.Prioritized(noteParser{BlockParser: extension.NewFootnoteBlockParser()}, 999)),
		parser.WithInlineParsers(util.Prioritized(noteLinkParser{}, 101)),
		parser.WithASTTransformers(util.Prioritized(noteLister{}, 999)),
	)
	html := extension.NewFootnoteHTMLRenderer(extension.WithFootnoteIDPrefix(idMark))
	m.Renderer().AddOptions(renderer.WithNodeRenderers(util.Prioritized(html, 500)))
}

// notes holds the footnotes of one document.
type notes struct {
	list    ast.Node // where goldmark gathers the definitions
	byLabel map[string]*east.Footnote
	cited   []*east.Footnote // in the order of their first links
	links   map[*east.Footnote][]*east.FootnoteLink
}

var notesKey = parser.NewContextKey()

// notesIn returns nil if the document defines no footnote.
func notesIn(context parser.Context) *notes {
	found, _ := context.Get(notesKey).(*notes)
	return found
}

// noteParser reads a definition, [^label]: text.
type noteParser struct{ parser.BlockParser }

func (p noteParser) Close(node ast.Node, reader text.Reader, context parser.Context) {
	p.BlockParser.Close(node, reader, context)
	all := notesIn(context)
	if all == nil {
		all = &notes{list: node.Parent(), byLabel: map[string]*east.Footnote{}, links: map[*east.Footnote][]*east.FootnoteLink{}}
		context.Set(notesKey, all)
	}
	if note, ok := node.(*east.Footnote); ok && all.byLabel[string(note.Ref)] == nil {
		all.byLabel[string(note.Ref)] = note
	}
}

// noteLinkParser reads [^label].
type noteLinkParser struct{}

// Trigger includes "!", or the ![ of "Look![^1]" would be taken for the start of an image.
func (noteLinkParser) Trigger() []byte { return []byte("![") }

func (noteLinkParser) Parse(parent ast.Node, reader text.Reader, context parser.Context) ast.Node {
	all := notesIn(context)
	if all == nil {
		return nil
	}
	const longest = 1000
	line, segment := reader.PeekLine()
	line, exclaims := bytes.CutPrefix(line[:min(len(line), longest)], []byte("!"))
	line, opens := bytes.CutPrefix(line, []byte("[^"))
	if !opens {
		return nil
	}
	label, _, closes := bytes.Cut(line, []byte("]"))
	note := all.byLabel[string(label)]
	if !closes || note == nil {
		return nil
	}
	if exclaims {
		parent.AppendChild(parent, ast.NewTextSegment(segment.WithStop(segment.Start+1)))
		reader.Advance(1)
	}
	reader.Advance(len("[^]") + len(label))
	if len(all.links[note]) == 0 {
		all.cited = append(all.cited, note)
		note.Index = len(all.cited)
	}
	link := east.NewFootnoteLink(note.Index)
	link.RefIndex = len(all.links[note])
	all.links[note] = append(all.links[note], link)
	return link
}

// noteLister ends the document with the notes that it links to, each with its links back.
type noteLister struct{}

func (noteLister) Transform(document *ast.Document, _ text.Reader, context parser.Context) {
	all := notesIn(context)
	if all == nil {
		return
	}
	if parent := all.list.Parent(); parent != nil {
		parent.RemoveChild(parent, all.list)
	}
	if len(all.cited) == 0 {
		return
	}
	list := east.NewFootnoteList()
	for _, note := range all.cited {
		var end ast.Node = note
		if last := note.LastChild(); last != nil && ast.IsParagraph(last) {
			end = last
		}
		for i, link := range all.links[note] {
			link.RefCount = len(all.links[note])
			back := east.NewFootnoteBacklink(note.Index)
			back.RefCount, back.RefIndex = link.RefCount, i
			end.AppendChild(end, back)
		}
		list.AppendChild(list, note)
	}
	document.AppendChild(document, list)
}
