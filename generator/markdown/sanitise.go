package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// This file lets harmless HTML through. bluemonday decides what of each tag is allowed. The tag is then written
// afresh, with holes for its addresses, and is closed where the Markdown round it ends if its author left it open.

var allowed = sync.OnceValue(func() *bluemonday.Policy {
	policy := bluemonday.NewPolicy()
	elements := strings.Fields(`a abbr aside b bdi blockquote br caption center cite code dd del details dfn div dl dt em figcaption
		figure h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp section small span strike strong sub summary
		sup table tbody td tfoot th thead time tr tt u ul var wbr`)
	policy.AllowElements(elements...)
	policy.AllowNoAttrs().OnElements(elements...)
	policy.AllowAttrs("id", "title").Globally()
	policy.AllowAttrs("lang").Matching(regexp.MustCompile(`^[A-Za-z-]{2,20}$`)).Globally()
	policy.AllowAttrs("align").Matching(regexp.MustCompile(`^(?i:left|center|right)$`)).Globally()
	// The site checks these addresses as it does those of Markdown, and switches off any that could run a script.
	policy.AllowAttrs("href", "name").OnElements("a")
	policy.AllowAttrs("src", "alt").OnElements("img")
	policy.AllowAttrs("width", "height").Matching(bluemonday.NumberOrPercent).OnElements("img")
	policy.AllowAttrs("colspan", "rowspan").Matching(regexp.MustCompile(`^\d{1,3}$`)).OnElements("td", "th")
	policy.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	policy.AllowAttrs("open").OnElements("details")
	return policy
})

var (
	voidTags = strings.Fields("br hr img wbr")
	// hiddenTags hold code or a drawing, and not words for the reader.
	hiddenTags = strings.Fields("script style template svg head")
	// framedTags show another page or a recording, and become a link to it.
	framedTags = strings.Fields("iframe embed video audio source")
	tableParts = strings.Fields("caption thead tbody tfoot tr td th")
	// endedBy gives the open elements that a tag ends, whose own closing tags may be left out.
	endedBy = map[string][]string{
		"li": {"p", "li"}, "p": {"p"}, "dt": {"dt", "dd"}, "dd": {"dt", "dd"}, "a": {"a"},
		"td": {"p", "td", "th"}, "th": {"p", "td", "th"}, "tr": {"p", "td", "th", "tr"},
	}
)

// mostOpenTags limits elements within one another. Further tags are dropped, and their words are kept.
const mostOpenTags = 64

// An element is one that is open. It cannot outlast its scope, the node of Markdown that it is in.
type element struct {
	name, closing string
	scope         ast.Node
}

var kindScopeEnd = ast.NewNodeKind("ScopeEnd")

// scopeEnd closes the elements that its parent has open: all of them, or those from one that it names.
type scopeEnd struct {
	ast.BaseInline
	name string
}

func (*scopeEnd) Kind() ast.NodeKind { return kindScopeEnd }
func (*scopeEnd) Dump([]byte, int)   {}

func (c *compiler) scopeEnd(node ast.Node, entering bool) ast.WalkStatus {
	if !entering {
		return ast.WalkContinue
	}
	if end, ok := node.(*scopeEnd); ok && end.name != "" {
		c.closeTag(node.Parent(), end.name)
		return ast.WalkContinue
	}
	for len(c.elements) > 0 && c.elements[len(c.elements)-1].scope == node.Parent() {
		c.closeElement()
	}
	return ast.WalkContinue
}

func (c *compiler) closeElement() {
	last := len(c.elements) - 1
	c.WriteString(c.elements[last].closing)
	c.elements = c.elements[:last]
}

// sanitise writes what is harmless of a node's HTML.
func (c *compiler) sanitise(node ast.Node, source string) {
	hiddenBy := ""
	tokens := html.NewTokenizer(strings.NewReader(source))
	for tokens.Next() != html.ErrorToken {
		raw := string(tokens.Raw())
		token := tokens.Token()
		isTag := token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken
		switch {
		case hiddenBy != "":
			if token.Type == html.EndTagToken && token.Data == hiddenBy {
				hiddenBy = ""
			}
		case token.Type == html.TextToken:
			c.WriteString(escape(withoutControls(token.Data)))
		case token.Type == html.StartTagToken && slices.Contains(hiddenTags, token.Data):
			hiddenBy = token.Data
		case isTag && !isElement(token) && !c.isClosed(token.Data):
			c.WriteString(escape(raw)) // such as the <name> of "attack <name>"
		case isTag:
			c.openTag(node, token, raw)
		case token.Type == html.EndTagToken:
			c.endTag(node, token.Data)
		}
	}
	if hiddenBy != "" && node.Type() == ast.TypeInline {
		c.dropUpTo(node, "</"+hiddenBy)
	}
}

var closingTag = regexp.MustCompile(`</([A-Za-z][\w-]*)>`)

// isClosed reports whether the text has a closing tag of some name, as it has for a theme's own <stat-block>.
func (c *compiler) isClosed(name string) bool {
	if c.closedTags == nil {
		c.closedTags = map[string]bool{}
		for _, match := range closingTag.FindAllSubmatch(c.source, -1) {
			c.closedTags[strings.ToLower(string(match[1]))] = true
		}
	}
	return c.closedTags[name]
}

// isElement tells an element from a word in angle brackets.
func isElement(token html.Token) bool {
	hasValue := slices.ContainsFunc(token.Attr, func(a html.Attribute) bool { return a.Val != "" })
	if hasValue || strings.Contains(token.Data, "-") && token.Type == html.SelfClosingTagToken {
		return true
	}
	others := []atom.Atom{atom.Font, atom.Big, atom.Button, atom.Noscript, atom.Picture, atom.Textarea, atom.Tbody, atom.Nobr}
	known := slices.Contains(others, token.DataAtom) || slices.Contains(blockTags, token.Data)
	return known || allowed().Sanitize("<"+token.Data+">") != ""
}

func withoutControls(text string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' {
			return ' '
		}
		return r
	}, text)
}

// dropUpTo removes what follows a tag within its line or block, if the closing tag is there too.
func (c *compiler) dropUpTo(node ast.Node, closing string) {
	const mostDropped = 500
	var between []ast.Node
	for next := node.NextSibling(); next != nil && len(between) < mostDropped; next = next.NextSibling() {
		between = append(between, next)
		raw, ok := next.(*ast.RawHTML)
		if !ok || !strings.HasPrefix(strings.ToLower(string(raw.Segments.Value(c.source))), closing) {
			continue
		}
		for _, each := range between {
			node.Parent().RemoveChild(node.Parent(), each)
		}
		return
	}
}

func scopeOf(node ast.Node) ast.Node {
	if node.Parent().Kind() == kindHTMLText {
		return node.Parent().Parent()
	}
	return node.Parent()
}

// openIn returns the index of the innermost element of a name that is open in a scope, or -1.
func (c *compiler) openIn(scope ast.Node, name string) int {
	for i, open := range slices.Backward(c.elements) {
		if open.scope != scope {
			break
		}
		if open.name == name {
			return i
		}
	}
	return -1
}

// endTag closes an element. If the tag is within Markdown that the element is round, the element ends when that does.
func (c *compiler) endTag(node ast.Node, name string) {
	if scope := scopeOf(node); c.openIn(scope, name) >= 0 {
		c.closeTag(scope, name)
		return
	}
	for _, open := range slices.Backward(c.elements) {
		if open.name != name {
			continue
		}
		for node.Parent() != nil && node.Parent() != open.scope {
			node = node.Parent()
		}
		if node.Parent() != nil {
			open.scope.InsertAfter(open.scope, node, &scopeEnd{name: name})
		}
		return
	}
}

func (c *compiler) closeTag(scope ast.Node, name string) {
	for index := c.openIn(scope, name); index >= 0 && len(c.elements) > index; {
		c.closeElement()
	}
}

func (c *compiler) openTag(node ast.Node, written html.Token, raw string) {
	if slices.Contains(framedTags, written.Data) {
		c.linkToFramed(node, written)
		return
	}
	cleaned := html.NewTokenizer(strings.NewReader(allowed().Sanitize(raw)))
	cleaned.Next()
	tag, scope := cleaned.Token(), scopeOf(node)
	strayPart := slices.Contains(tableParts, tag.Data) && c.openIn(scope, "table") < 0
	if tag.Data != written.Data || strayPart || len(c.elements) == mostOpenTags {
		return
	}
	for len(c.elements) > 0 {
		if last := c.elements[len(c.elements)-1]; last.scope != scope || !slices.Contains(endedBy[tag.Data], last.name) {
			break
		}
		c.closeElement()
	}
	if tone := toneOfClass(valueOf(written, "class")); tone != "" && (tag.Data == "div" || tag.Data == "aside") {
		tag.Attr = append(tag.Attr, html.Attribute{Key: "class", Val: "admonition " + tone})
	}
	closing := c.writeTag(node, tag)
	switch {
	case slices.Contains(voidTags, tag.Data):
	case tag.Type == html.SelfClosingTagToken:
		c.WriteString(closing)
	default:
		c.elements = append(c.elements, element{name: tag.Data, closing: closing, scope: scope})
		if end, ok := scope.LastChild().(*scopeEnd); !ok || end.name != "" {
			scope.AppendChild(scope, &scopeEnd{})
		}
	}
}

// toneOfClass finds a kind of box among classes such as "warning" and "alert alert-info".
func toneOfClass(classes string) string {
	for class := range strings.FieldsSeq(classes) {
		if tone := toneOf(strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(class, "alert"), "notice"), "-")); tone != "" {
			return tone
		}
	}
	return ""
}

func valueOf(tag html.Token, name string) string {
	for _, attribute := range tag.Attr {
		if attribute.Key == name {
			return withoutControls(attribute.Val)
		}
	}
	return ""
}

func (c *compiler) linkToFramed(node ast.Node, tag html.Token) {
	address := valueOf(tag, "src")
	if address == "" {
		return
	}
	label := valueOf(tag, "title")
	if label == "" {
		label = address
	}
	c.WriteString("<a")
	c.hole(Hole{Kind: Href, Target: address, Offset: int32(startOf(node)), Length: 1})
	c.WriteString(">" + escape(label) + "</a> ")
}

// writeTag writes a tag that has been cleaned, and returns what will close it.
func (c *compiler) writeTag(node ast.Node, tag html.Token) (closing string) {
	c.addID(valueOf(tag, "id"))
	c.addID(valueOf(tag, "name"))
	name := tag.Data
	switch {
	case name == "a" && valueOf(tag, "href") == "", name == "img" && valueOf(tag, "src") == "":
		return ""
	case name == "h1":
		name = "h2" // the first level is the title's alone
	case name == "table":
		c.WriteString(strings.TrimSuffix(tableOpening, "<table>"))
		closing = "</div>"
	}
	c.WriteString("<" + name)
	switch name {
	case "a":
		c.hole(Hole{Kind: Href, Target: valueOf(tag, "href"), Offset: int32(startOf(node)), Length: 1})
	case "img":
		c.hole(Hole{Kind: Src, Target: valueOf(tag, "src"), Offset: int32(startOf(node)), Length: 1})
		c.WriteString(` alt="` + escape(valueOf(tag, "alt")) + `"`)
	}
	for _, attribute := range tag.Attr {
		if !slices.Contains([]string{"id", "name", "href", "src", "alt"}, attribute.Key) {
			c.WriteString(" " + attribute.Key + `="` + escape(withoutControls(attribute.Val)) + `"`)
		}
	}
	c.WriteByte('>')
	return "</" + name + ">" + closing
}
