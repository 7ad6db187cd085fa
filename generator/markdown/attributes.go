package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// This file reads the attribute lists of kramdown, Python-Markdown and Hugo, and each dialect's mark for a list of contents.
// An id becomes an anchor, and a class that names a kind of box makes one. The rest styled their site, and is dropped.

var (
	kindAttributes = ast.NewNodeKind("Attributes")
	kindContents   = ast.NewNodeKind("Contents")
)

const oneAttribute = `(?:[.#][\pL_][\pL\d_:.-]*|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s{}]+))`

var (
	attributeList = regexp.MustCompile(`^\{(?::[^{}]*|\s*` + oneAttribute + `(?:[\s,]+(?:` + oneAttribute + `|[\w-]+))*\s*|` +
		`docsify-[\w-]+|-)\}`)
	idOrClass    = regexp.MustCompile(`"[^"]*"|'[^']*'|([.#]|\bid=["']?|\bclass=["']?)([\pL_][\pL\d_:-]*)["']?`)
	contentsMark = regexp.MustCompile(`^(?i:\[toc\]|\[\[_?toc_?\]\]|<!--\s*toc\s*-->)$`)
	abbreviation = regexp.MustCompile(`^\*\[([^\]]+)\]: *(.*)$`)
)

// attributes is a list on a line of its own.
type attributes struct {
	ast.BaseBlock
	id       string
	classes  []string
	contents bool // {:toc}
}

func (*attributes) Kind() ast.NodeKind { return kindAttributes }
func (*attributes) Dump([]byte, int)   {}

// contents stands for the list of the document's headings.
type contents struct{ ast.BaseBlock }

func (*contents) Kind() ast.NodeKind { return kindContents }
func (*contents) Dump([]byte, int)   {}

func parseAttributes(list []byte) *attributes {
	found := &attributes{contents: slices.Contains(strings.Fields(strings.Trim(string(list), "{:}")), "toc")}
	for _, match := range idOrClass.FindAllSubmatch(list, -1) {
		switch mark := string(match[1]); {
		case mark == "#" || strings.HasPrefix(mark, "id"):
			found.id = string(match[2])
		case mark != "":
			found.classes = append(found.classes, string(match[2]))
		}
	}
	return found
}

func readAttributeLine(_ ast.Node, line []byte, _ int) ast.Node {
	if len(line) > longestReference || len(attributeList.Find(line)) != len(line) {
		return nil
	}
	return parseAttributes(line)
}

func readContentsMark(_ ast.Node, line []byte, _ int) ast.Node {
	const longest = 20
	if len(line) > longest || !contentsMark.Match(line) {
		return nil
	}
	return &contents{}
}

// readAbbreviation shows *[HP]: Hit points as the definition that it is.
func readAbbreviation(_ ast.Node, line []byte, _ int) ast.Node {
	if !bytes.HasPrefix(line, []byte("*[")) {
		return nil
	}
	match := abbreviation.FindSubmatch(line)
	if match == nil {
		return nil
	}
	short, meaning := escape(string(match[1])), escape(string(match[2]))
	return &ready{html: `<p class="abbreviation"><abbr>` + short + "</abbr>: " + meaning + "</p>\n"}
}

// contents writes only the first of a document's marks.
func (c *compiler) contents(_ ast.Node, entering bool) ast.WalkStatus {
	if entering && !c.hasContents {
		c.hasContents = true
		c.hole(Hole{Kind: Contents})
	}
	return ast.WalkContinue
}

func (c *compiler) attributes(node ast.Node, entering bool) ast.WalkStatus {
	if list, ok := node.(*attributes); ok && entering && list.id != "" {
		c.addID(list.id)
	}
	return ast.WalkContinue
}

// addID gives links an anchor that is spelt as its author spelt it, unless the document has it already.
func (c *compiler) addID(id string) {
	if id == "" || c.anchors[id] > 0 {
		return
	}
	c.anchors[id]++
	c.doc.Anchors = append(c.doc.Anchors, id)
	c.writeAnchor(id)
}

// attributeApplier gives each list on a line of its own to the block that it touches.
type attributeApplier struct{}

func (attributeApplier) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	if bytes.IndexByte(reader.Source(), '{') >= 0 {
		applyAttributes(document, reader.Source())
	}
}

func applyAttributes(parent ast.Node, source []byte) {
	for _, child := range childrenOf(parent) {
		if list, ok := child.(*attributes); ok {
			list.apply(source)
		} else if child.Type() == ast.TypeBlock && child.Lines().Len() == 0 {
			applyAttributes(child, source)
		}
	}
}

func (a *attributes) apply(source []byte) {
	parent, block := a.Parent(), a.PreviousSibling()
	if parent == nil {
		return
	}
	if block == nil || block.Kind() == kindBoxTitle || a.followsBlankLine(source) {
		block = a.NextSibling()
	}
	switch {
	case a.contents:
		// kramdown puts the contents in place of a list of one item.
		if block != nil && block.Kind() == ast.KindList && block.ChildCount() == 1 {
			parent.RemoveChild(parent, block)
		}
		parent.ReplaceChild(parent, a, &contents{})
	case block == nil || block.Kind() == kindAttributes:
	case block.Kind() == ast.KindHeading:
		if a.id != "" {
			block.SetAttributeString("id", []byte(a.id))
		}
		parent.RemoveChild(parent, a)
	default:
		parent.RemoveChild(parent, a)
		if a.id != "" {
			parent.InsertBefore(parent, block, a)
		}
		a.makeBox(block)
	}
}

func (a *attributes) followsBlankLine(source []byte) bool {
	before := bytes.TrimRight(source[:startOf(a)], " \t>")
	before = bytes.TrimRight(bytes.TrimSuffix(before, []byte("\n")), " \t>")
	return bytes.HasSuffix(before, []byte("\n"))
}

// makeBox puts a block in a box if a class asks for one, as .warning, .note-title, .notice--info and .prompt-tip do.
func (a *attributes) makeBox(block ast.Node) {
	for _, class := range a.classes {
		kind, titled := strings.CutSuffix(class, "-title")
		if kind = kind[strings.LastIndexByte(kind, '-')+1:]; toneOf(kind) == "" {
			continue
		}
		b := newBox(boxStyle{kind: kind, untitled: titled || kind != class}, text.Segment{})
		block.Parent().ReplaceChild(block.Parent(), block, b)
		inside := []ast.Node{block}
		if block.Kind() == ast.KindBlockquote && (!block.HasChildren() || block.FirstChild().Kind() != kindBoxTitle) {
			inside = childrenOf(block)
		}
		if titled && len(inside) > 1 && inside[0].Kind() == ast.KindParagraph {
			moveChildren(inside[0], b.FirstChild())
			inside = inside[1:]
		}
		for _, each := range inside {
			b.AppendChild(b, each)
		}
		return
	}
}

func moveChildren(from, to ast.Node) {
	for _, child := range childrenOf(from) {
		to.AppendChild(to, child)
	}
}

// readAttributesInLine reads a list that follows a link, a picture or emphasis, or that ends a line.
func readAttributesInLine(block ast.Node, line []byte, reader text.Reader) ast.Node {
	list := attributeList.Find(line[:min(len(line), longestReference)])
	if list == nil {
		return nil
	}
	follows := strings.ContainsRune(")]*_`:>", reader.PrecendingCharacter())
	if list[1] != ':' && !follows && len(bytes.TrimSpace(line[len(list):])) > 0 {
		return nil
	}
	reader.Advance(len(list))
	return anchorIn(block, parseAttributes(list).id)
}

// anchorIn makes an id that of the heading that it is in, or else an anchor where it stands.
func anchorIn(block ast.Node, id string) ast.Node {
	if block.Kind() == ast.KindHeading && id != "" {
		block.SetAttributeString("id", []byte(id))
		return &markup{}
	}
	return &markup{id: id}
}
