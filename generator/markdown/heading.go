package markdown

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"loremaster/rules/book"
)

// Slug makes an anchor of a heading's words, keeping the letters of any script.
func Slug(words string) string {
	var slug strings.Builder
	slug.Grow(len(words))
	gap := false
	for _, r := range norm.NFC.String(words) {
		switch {
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_':
			if gap && slug.Len() > 0 {
				slug.WriteByte('-')
			}
			slug.WriteRune(unicode.ToLower(r))
			gap = false
		case r != '\'' && r != '’':
			gap = true
		}
	}
	return slug.String()
}

func attribute(node ast.Node, name string) string {
	value, _ := node.AttributeString(name)
	text, _ := value.([]byte)
	return string(text)
}

// reserveAnchors keeps the anchors that authors chose from going to other headings.
func (c *compiler) reserveAnchors(root ast.Node) {
	c.anchors = map[string]int{}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		anchor := attribute(node, "id")
		if anchor == "" {
			continue
		}
		if c.anchors[anchor] > 0 {
			c.fault(node, "another heading on this page already has the anchor {#"+anchor+"}")
		}
		c.anchors[anchor]++
	}
}

// newAnchor returns the slug of some words, numbered if it is taken.
func (c *compiler) newAnchor(words string) string {
	slug := cmp.Or(Slug(words), "section")
	anchor := slug
	for c.anchors[anchor] > 0 {
		anchor = slug + "-" + strconv.Itoa(c.anchors[slug])
		c.anchors[slug]++
	}
	c.anchors[anchor]++
	return anchor
}

// addAnchor gives links a place to lead to, named after some words.
func (c *compiler) addAnchor(words string) {
	anchor := c.newAnchor(words)
	c.doc.Anchors = append(c.doc.Anchors, anchor)
	c.writeAnchor(anchor)
}

// writeAnchor writes an empty element for a link to lead to.
func (c *compiler) writeAnchor(anchor string) {
	c.WriteString(`<span id="` + idMark + escape(anchor) + `"></span>`)
}

func (c *compiler) headingNode(node ast.Node, entering bool) ast.WalkStatus {
	heading, _ := node.(*ast.Heading)
	if !entering {
		if c.heading.Kind == HeadingOpen { // as it is not for the title
			c.heading.Kind = HeadingEnd
			c.hole(c.heading)
		}
		return ast.WalkContinue
	}
	c.enterSection(heading)
	words, anchor := c.words(node), attribute(node, "id")
	if anchor == "" {
		anchor = c.newAnchor(words)
	}
	c.doc.Anchors = append(c.doc.Anchors, anchor)
	if c.isTitle(heading, words) {
		c.doc.Title = words
		c.writeAnchor(anchor)
		return ast.WalkSkipChildren
	}
	c.heading = Hole{
		Kind:   HeadingOpen,
		Target: anchor,
		Label:  words,
		Level:  uint8(max(heading.Level, 2)), // the first level is the title's alone
		Offset: int32(startOf(node)),
	}
	if isCitable(heading) {
		c.makeCitable(heading)
	}
	c.hole(c.heading)
	return ast.WalkContinue
}

func isCitable(heading *ast.Heading) bool {
	return slices.Contains(strings.Fields(attribute(heading, "class")), "cite")
}

// isTitle reports whether to lift a heading out as the document's title.
func (c *compiler) isTitle(heading *ast.Heading, words string) bool {
	opensDocument := c.Len() == 0 && len(c.doc.Holes) == 0
	agrees := c.Title == "" || strings.EqualFold(c.Title, words)
	repeatsTitle := c.Foreign && c.Title != "" && !isCitable(heading)
	return c.TakeTitle && (heading.Level == 1 || repeatsTitle) && opensDocument && agrees && len(words) <= book.MaxNameBytes
}

// makeCitable gives the open heading the span of its section, and notes its aliases.
func (c *compiler) makeCitable(heading *ast.Heading) {
	start, end := c.section(heading)
	c.heading.Citable = true
	c.heading.Offset, c.heading.Length = int32(start), int32(end-start)
	aliases := strings.Fields(strings.ReplaceAll(attribute(heading, "aliases"), ",", " "))
	if len(aliases) == 0 {
		return
	}
	if c.doc.Aliases == nil {
		c.doc.Aliases = map[string][]string{}
	}
	c.doc.Aliases[c.heading.Target] = aliases
}

// section returns where the Markdown under a heading starts and ends.
func (c *compiler) section(heading *ast.Heading) (start, end int) {
	next := heading.NextSibling()
	start = c.lineStart(next)
	for ; next != nil; next = next.NextSibling() {
		if other, ok := next.(*ast.Heading); ok && other.Level <= heading.Level {
			break
		}
	}
	return start, max(start, c.lineStart(next))
}

// lineStart returns the offset of a block's first line, or else that of the text's end.
func (c *compiler) lineStart(block ast.Node) int {
	if block == nil || block.Pos() < 0 {
		return len(c.source)
	}
	return bytes.LastIndexByte(c.source[:block.Pos()], '\n') + 1
}
