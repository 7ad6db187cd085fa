package markdown

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// destination makes a hole for where a link or an image leads. Its place is
// the address itself if that is written in the link, and otherwise the link's start.
func (c *compiler) destination(kind Kind, node ast.Node, address []byte) {
	offset, length := startOf(node), 1
	written := c.source[offset:min(len(c.source), offset+longestReference)]
	label, rest, found := bytes.Cut(written, []byte("]("))
	if found && len(address) > 0 && bytes.HasPrefix(rest, address) {
		offset += len(label) + len("](")
		length = len(address)
	}
	c.hole(Hole{Kind: kind, Target: string(unescape(address)), Offset: int32(offset), Length: int32(length)})
}

// mostLinkBytes is more than a text can hold, unless its links share one long definition.
const mostLinkBytes = 8 << 20

// roomForLink counts a link's bytes, and reports whether they are within the limit.
func (c *compiler) roomForLink(node ast.Node, size int) bool {
	fitted := c.linkBytes <= mostLinkBytes
	c.linkBytes += size
	if fitted && c.linkBytes > mostLinkBytes {
		message := fmt.Sprintf("the addresses of the links up to here are too long together; the limit is %d MB", mostLinkBytes>>20)
		c.doc.Faults = append(c.doc.Faults, Fault{Offset: startOf(node), Length: 1, Message: message})
	}
	return c.linkBytes <= mostLinkBytes
}

// leadTo writes the address and the title of a link or an image.
func (c *compiler) leadTo(kind Kind, node ast.Node, address, title []byte) {
	if !c.roomForLink(node, len(address)+len(title)) {
		return
	}
	c.destination(kind, node, address)
	// docsify keeps its settings in a title, as in ':size=100'.
	isSettings := c.Foreign && bytes.HasPrefix(title, []byte(":"))
	if len(title) > 0 && !isSettings {
		c.WriteString(` title="` + escape(string(unescape(title))) + `"`)
	}
}

func (c *compiler) link(node ast.Node, entering bool) ast.WalkStatus {
	link, _ := node.(*ast.Link)
	if !entering {
		c.WriteString("</a>")
		return ast.WalkContinue
	}
	c.WriteString("<a")
	c.leadTo(Href, node, link.Destination, link.Title)
	c.WriteByte('>')
	return ast.WalkContinue
}

func (c *compiler) autoLink(node ast.Node, entering bool) ast.WalkStatus {
	link, _ := node.(*ast.AutoLink)
	switch {
	case !entering:
	case c.Foreign && (isInLink(node) || slices.ContainsFunc(c.elements, func(open element) bool { return open.name == "a" })):
		c.WriteString(escape(string(link.Label(c.source))))
	default:
		address := link.URL(c.source)
		if link.AutoLinkType == ast.AutoLinkEmail && !bytes.HasPrefix(address, []byte("mailto:")) {
			address = append([]byte("mailto:"), address...)
		}
		c.WriteString("<a")
		c.destination(Href, node, address)
		c.WriteString(">" + escape(string(link.Label(c.source))) + "</a>")
	}
	return ast.WalkContinue
}

func (c *compiler) image(node ast.Node, entering bool) ast.WalkStatus {
	image, _ := node.(*ast.Image)
	switch {
	case !entering:
	case c.Foreign && embeddedNote(node) != "":
		c.hole(Hole{Kind: InlineEmbed, Target: embeddedNote(node), Label: c.words(node), Offset: int32(startOf(node)), Length: 1})
	default:
		c.WriteString("<img")
		c.leadTo(Src, node, image.Destination, image.Title)
		c.WriteString(Described(c.words(node)) + ">")
	}
	return ast.WalkSkipChildren
}

var pictureSize = regexp.MustCompile(`^(?s)(.*?)\s*\|\s*(\d{1,4})(?:x\d+)?$`)

// Described gives an image's attributes from its words, which may end in a width: "A map|300".
func Described(words string) string {
	if match := pictureSize.FindStringSubmatch(words); match != nil {
		return ` alt="` + escape(match[1]) + `" width="` + match[2] + `"`
	}
	return ` alt="` + escape(words) + `"`
}

// linkDefinitions is goldmark's reader of [label]: address, which is spared the paragraphs that cannot start with one.
type linkDefinitions struct{}

func (linkDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	if lines := paragraph.Lines(); lines.Len() > 0 {
		first := lines.At(0)
		if start := bytes.TrimSpace(first.Value(reader.Source())); len(start) > 0 && start[0] != '[' {
			return
		}
	}
	parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, context)
}
