package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"loremaster/rules/names"
)

// This file writes admonitions, folds and tabs, which are all one sort of node whichever dialect wrote them.

var (
	kindBox      = ast.NewNodeKind("Box")
	kindBoxTitle = ast.NewNodeKind("BoxTitle")
)

// A boxStyle says how a box is shown.
type boxStyle struct {
	kind        string // in lowercase, such as "warning" or "tab"
	folds, open bool
	untitled    bool // it has no title, not even its kind
}

// box holds a boxTitle and then other blocks.
type box struct {
	ast.BaseBlock
	boxStyle

	// The rest is for its parser.
	fence      string // that will close it; empty if its content is indented
	inner      int    // how many boxes are open within it that the same fence would close
	hasOptions bool   // its first lines may still be settings
	startsSet  bool   // a tab that does not join the one before it
}

func (*box) Kind() ast.NodeKind { return kindBox }
func (*box) Dump([]byte, int)   {}

// boxTitle has the title for its one line, if there is one.
type boxTitle struct {
	ast.BaseBlock
	// callout is set on the first line of a quote, which makes the quote a box.
	callout boxStyle
}

func (*boxTitle) Kind() ast.NodeKind { return kindBoxTitle }
func (*boxTitle) Dump([]byte, int)   {}

func (t *boxTitle) set(words text.Segment) {
	t.Lines().Clear()
	if words.Len() > 0 {
		t.Lines().Append(words)
	}
}

func newBox(style boxStyle, words text.Segment) *box {
	b, title := &box{boxStyle: style}, &boxTitle{}
	title.set(words)
	b.AppendChild(b, title)
	return b
}

// tones gives the kinds of box that have each colour. Any other has the site's accent.
var tones = map[string][]string{
	"info":      strings.Fields("note info information todo abstract summary tldr seealso primary notice"),
	"good":      strings.Fields("tip hint success check done new"),
	"warn":      strings.Fields("warning warn caution attention important question help faq highlight"),
	"bad":       strings.Fields("danger error bug failure fail missing"),
	"quiet":     strings.Fields("quote cite blockquote details box"),
	"statblock": {"statblock"},
}

func toneOf(kind string) string {
	for tone, kinds := range tones {
		if slices.Contains(kinds, kind) {
			return tone
		}
	}
	return ""
}

// unnamedKinds say how a box looks, and so make no title.
var unnamedKinds = strings.Fields(`statblock infobox box blockquote quote highlight alert callout hint-box pageinfo
	panel primary secondary tabs caption figure-caption table-caption html`)

func styleOf(node ast.Node) (style boxStyle, isBox bool) {
	if b, ok := node.(*box); ok {
		return b.boxStyle, true
	}
	if title, ok := node.FirstChild().(*boxTitle); ok {
		return title.callout, true
	}
	return boxStyle{}, false
}

func isTab(node ast.Node) bool {
	b, ok := node.(*box)
	return ok && b.kind == "tab"
}

// followsTab reports whether a node is a tab in the same set as the node before it.
func followsTab(node ast.Node) bool {
	b, _ := node.(*box)
	return isTab(node) && !b.startsSet && isTab(node.PreviousSibling())
}

// box writes a box or a quote.
func (c *compiler) box(node ast.Node, entering bool) ast.WalkStatus {
	style, isBox := styleOf(node)
	class := strings.TrimSpace("admonition " + toneOf(style.kind))
	var opening, closing string
	switch {
	case !isBox:
		opening, closing = "<blockquote>\n", "</blockquote>\n"
	case isTab(node):
		c.tab(node, entering)
	case style.kind == "tabs" || style.kind == "":
	case style.folds && style.open:
		opening, closing = `<details class="`+class+`" open>`, "</details>\n"
	case style.folds:
		opening, closing = `<details class="`+class+`">`, "</details>\n"
	default:
		opening, closing = `<div class="`+class+`" role="note">`, "</div>\n"
	}
	c.either(entering, opening, closing)
	return ast.WalkContinue
}

func (c *compiler) either(entering bool, opening, closing string) {
	if entering {
		c.WriteString(opening)
	} else {
		c.WriteString(closing)
	}
}

// tab writes a tab as a radio button and a panel, so that it needs no script.
func (c *compiler) tab(node ast.Node, entering bool) {
	if !entering {
		c.WriteString("</div>\n")
		if !followsTab(node.NextSibling()) {
			c.WriteString("</div>\n")
			c.tabSets = c.tabSets[:len(c.tabSets)-1]
		}
		return
	}
	checked := ""
	if !followsTab(node) {
		c.tabSets = append(c.tabSets, c.Len())
		c.WriteString(`<div class="tab-set">`)
		checked = " checked"
	}
	set := strconv.Itoa(c.tabSets[len(c.tabSets)-1])
	c.WriteString(`<label><input type="radio" name="` + idMark + "tabs-" + set + `"` + checked + ">")
}

func (c *compiler) boxTitle(node ast.Node, entering bool) ast.WalkStatus {
	style, _ := styleOf(node.Parent())
	fallback := ""
	if !node.HasChildren() {
		fallback = escape(names.Label(cmp.Or(style.kind, "…")))
	}
	switch {
	case isTab(node.Parent()):
		c.either(entering, fallback, `</label><div class="tab-panel">`)
	case style.folds:
		c.either(entering, "<summary>"+fallback, "</summary>\n")
	case node.HasChildren() || !style.untitled && style.kind != "" && !slices.Contains(unnamedKinds, style.kind):
		c.either(entering, `<p class="admonition-title">`+fallback, "</p>\n")
	}
	return ast.WalkContinue
}
