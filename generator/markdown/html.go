package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"loremaster/rules/view"
)

func escape(text string) string { return view.Escape(text) }

func (c *compiler) rawHTML(node ast.Node, entering bool) ast.WalkStatus {
	raw, _ := node.(*ast.RawHTML)
	switch {
	case !entering:
	case c.Foreign && !c.AllowHTML:
		c.sanitise(node, string(raw.Segments.Value(c.source)))
	default:
		c.WriteString(c.inert(string(raw.Segments.Value(c.source))))
	}
	return ast.WalkSkipChildren
}

func (c *compiler) htmlBlock(node ast.Node, entering bool) ast.WalkStatus {
	block, _ := node.(*ast.HTMLBlock)
	if !entering {
		return ast.WalkContinue
	}
	html := string(block.Lines().Value(c.source))
	if block.HasClosure() {
		html += string(block.ClosureLine.Value(c.source))
	}
	if c.Foreign && !c.AllowHTML {
		c.sanitise(node, html)
		return ast.WalkContinue
	}
	html = c.inert(html)
	if !c.AllowHTML && strings.TrimSpace(html) != "" {
		html = "<p>" + html + "</p>\n"
	}
	c.WriteString(html)
	return ast.WalkContinue
}

// inert shows raw HTML as text. A comment is dropped, and a line break is let
// through, since a table's cell has no other way to make one.
func (c *compiler) inert(html string) string {
	if c.AllowHTML {
		return html
	}
	if strings.HasPrefix(strings.TrimSpace(html), "<!--") {
		_, html, _ = strings.Cut(html, "-->")
	}
	if strings.EqualFold(strings.Trim(html, "</> \n"), "br") {
		return "<br>"
	}
	return escape(html)
}
