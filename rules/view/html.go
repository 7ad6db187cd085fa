package view

import "strings"

// HTML writes trees as HTML.
type HTML struct {
	// Root is the address of the site's root, ending in a slash.
	Root string
	// Static leaves the controls out, for a page that runs no tool.
	Static bool
	// DrawQR draws a link's code. Without it the codes are left out.
	DrawQR func(link string) *Node
}

// Write returns the tree's HTML.
func (h HTML) Write(node *Node) string {
	var out strings.Builder
	h.write(&out, node)
	return out.String()
}

var htmlEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

var needsEscaping = [256]bool{'&': true, '<': true, '>': true, '"': true}

// Escape makes text safe in HTML or XML, between tags or in double quotes.
func Escape(text string) string {
	for i := range len(text) {
		if needsEscaping[text[i]] {
			return htmlEscaper.Replace(text)
		}
	}
	return text
}

func (h HTML) write(out *strings.Builder, node *Node) {
	if node == nil || h.Static && node.control() {
		return
	}
	if node.Tag == "qr" {
		if link, _ := node.Attr("href"); h.DrawQR != nil {
			h.write(out, h.DrawQR(absolute(h.Root, link)))
		}
		return
	}
	if node.Tag != "" {
		h.writeStartTag(out, node)
	}
	out.WriteString(Escape(node.Text))
	for _, kid := range node.Kids {
		h.write(out, kid)
	}
	switch node.Tag {
	case "", "input", "br", "hr": // these have no end tag
	default:
		writeAll(out, "</", node.Tag, ">")
	}
}

func (h HTML) writeStartTag(out *strings.Builder, node *Node) {
	writeAll(out, "<", node.Tag)
	for i := 0; i < len(node.Attrs); i += 2 {
		name, value := node.Attrs[i], node.Attrs[i+1]
		if name == "href" {
			value = absolute(h.Root, value)
		}
		writeAll(out, " ", name, `="`, Escape(value), `"`)
	}
	out.WriteByte('>')
}

func writeAll(out *strings.Builder, texts ...string) {
	for _, text := range texts {
		out.WriteString(text)
	}
}

// absolute puts any address that is not a web URL under the root, which also
// makes a javascript: address inert.
func absolute(root, address string) string {
	if strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "#") {
		return address
	}
	if root == "" {
		root = "./"
	}
	return root + address
}
