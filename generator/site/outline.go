package site

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"loremaster/generator/markdown"
	"loremaster/rules/view"
)

// outlineTags gives the tag that stands in an outline for each of HTML's. Any other leaves only its content.
var outlineTags = map[string]string{
	"p": "p", "ul": "ul", "ol": "ol", "li": "li", "table": "table", "tr": "tr", "td": "td", "th": "td",
	"blockquote": "blockquote", "pre": "pre", "br": "br", "div": "div", "dd": "div", "details": "div",
	"h1": "h", "h2": "h", "h3": "h", "h4": "h", "h5": "h", "h6": "h", "dt": "h", "summary": "h", "label": "h",
	"record": "record", "elsewhere": "elsewhere",
}

// unquoted holds the classes and the tags of what is no part of a text's words.
var unquoted = map[string]bool{"odds": true, "footnote-backref": true, "script": true, "style": true}

// shapedTags start the elements that plain text, with its line for each paragraph, cannot stand for.
var shapedTags = []string{"<ul", "<ol", "<dl", "<table", "<blockquote", "<pre", "<br", "<img"}

// outline returns the text in the form that book.Meta.Outlines describes, or "" if it is only paragraphs.
func (t *Text) outline() string {
	if !t.isShaped() {
		return ""
	}
	var whole bytes.Buffer
	t.Write(&whole, "", func(index int, hole *markdown.Hole) { whole.WriteString(outlineOfHole(hole, &t.Targets[index])) })
	nodes, err := html.ParseFragment(&whole, &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return "" // it is nested too deeply to follow, and its plain words will do
	}
	var out strings.Builder
	for _, node := range nodes {
		writeOutline(&out, node)
	}
	return out.String()
}

func (t *Text) isShaped() bool {
	for i := range t.Holes {
		if kind := t.Holes[i].Kind; kind == markdown.Embed || kind == markdown.HeadingOpen || t.Targets[i].Use == Image {
			return true
		}
	}
	return slices.ContainsFunc(shapedTags, func(tag string) bool { return strings.Contains(t.HTML, tag) })
}

func outlineOfHole(hole *markdown.Hole, target *Target) string {
	switch hole.Kind {
	case markdown.HeadingOpen:
		return "<h2>"
	case markdown.HeadingEnd:
		return "</h2>"
	case markdown.Wikilink, markdown.Value, markdown.DrawByName, markdown.DrawByAddress:
		return view.Escape(target.Words)
	case markdown.Embed:
		return "<div>" + outlineOfEmbed(target) + "</div>"
	case markdown.InlineEmbed:
		return outlineOfEmbed(target)
	}
	return ""
}

func outlineOfEmbed(target *Target) string {
	switch {
	case target.Use == Widget:
		return ""
	case target.Use == Whole && target.Entry.Record != nil:
		return "<record>" + target.Entry.slot + "</record>"
	case target.Use == Whole || target.Use == Answer:
		return "<elsewhere>" + view.Escape(target.Entry.Title) + "</elsewhere>"
	case target.Use == Part || target.Use == Image:
		return "<elsewhere></elsewhere>"
	}
	return view.Escape(target.Words)
}

func writeOutline(out *strings.Builder, node *html.Node) {
	class := attribute(node, "class")
	tag := outlineTags[node.Data]
	var opening, closing string
	switch {
	case node.Type == html.TextNode:
		opening = view.Escape(node.Data)
	case node.Type != html.ElementNode || unquoted[class] || unquoted[node.Data]:
		return
	case node.Data == "img":
		opening = "<elsewhere>" + view.Escape(attribute(node, "alt")) + "</elsewhere>"
	case class == "footnote-ref":
		opening, closing = " (", ")"
	case tag == "ol" && attribute(node, "start") != "":
		opening, closing = "<ol "+view.Escape(attribute(node, "start"))+">", "</ol>"
	case tag != "":
		opening, closing = "<"+tag+">", "</"+tag+">"
	}
	out.WriteString(opening)
	for child := range node.ChildNodes() {
		writeOutline(out, child)
	}
	out.WriteString(closing)
}

func attribute(node *html.Node, name string) string {
	for _, given := range node.Attr {
		if given.Key == name {
			return given.Val
		}
	}
	return ""
}

// keepOutline gives a record the outline of one of its texts, if it has one.
func (e *Entry) keepOutline(key string, text *Text) {
	outline := text.outline()
	if outline == "" {
		return
	}
	meta := e.Record.Head()
	if meta.Outlines == nil {
		meta.Outlines = map[string]string{}
	}
	meta.Outlines[key] = outline
}
