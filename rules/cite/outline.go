package cite

import (
	"strings"

	"loremaster/rules/view"
)

var unescaper = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&quot;", `"`, "&amp;", "&")

// readOutline returns the tree of one of book.Meta.Outlines.
func readOutline(outline string) *view.Node {
	open := []*view.Node{view.Group()}
	for outline != "" {
		text, rest, _ := strings.Cut(outline, "<")
		tag, rest, _ := strings.Cut(rest, ">")
		outline = rest
		parent := open[len(open)-1]
		if text != "" {
			parent.Add(unescaper.Replace(text))
		}
		switch {
		case tag == "":
		case strings.HasPrefix(tag, "/"):
			open = open[:max(len(open)-1, 1)]
		default:
			name, start, numbered := strings.Cut(tag, " ")
			node := view.El(name)
			if numbered {
				node.Set("start", start)
			}
			parent.Add(node)
			open = append(open, node)
		}
	}
	return open[0]
}

// shaped turns the tree of an outline into what a quote shows. parent is the tag that the nodes are in.
func (w *writer) shaped(parent string, nodes []*view.Node) (shown []*view.Node) {
	for i, node := range nodes {
		switch node.Tag {
		case "":
			// HTML has a line break after each of its blocks.
			isLayout := strings.TrimSpace(node.Text) == "" && parent != "p" && (i == 0 || nodes[i-1].Tag != "")
			if !isLayout {
				shown = append(shown, &view.Node{Text: strings.Trim(node.Text, "\n")})
			}
		case "record":
			shown = append(shown, w.embedded(textOf(node))...)
		case "elsewhere":
			shown = append(shown, view.El("em", w.leftOut(textOf(node))))
		case "h":
			shown = append(shown, heading(oneLineOf(node)))
		case "pre":
			shown = append(shown, view.El("pre", strings.TrimRight(textOf(node), "\n")))
		case "table":
			shown = append(shown, tableOf(rowsIn(node)))
		case "div":
			shown = append(shown, inBlock(w.shaped("div", node.Kids))...)
		default:
			shown = append(shown, &view.Node{Tag: node.Tag, Attrs: node.Attrs, Kids: w.shaped(node.Tag, node.Kids)})
		}
	}
	return shown
}

// inBlock keeps words that are in no paragraph apart from those around them.
func inBlock(nodes []*view.Node) []*view.Node {
	if len(nodes) > 0 && (nodes[0].Tag == "" || nodes[0].Tag == "em") {
		return []*view.Node{view.El("div", nodes)}
	}
	return nodes
}

// leftOut stands for a picture, or for an embed that is not a record.
func (w *writer) leftOut(title string) string {
	if title == "" {
		return w.book.Say("(The page shows more here.)")
	}
	return w.book.Say("(The page shows “{title}” here.)", title)
}

func rowsIn(table *view.Node) (rows [][]string) {
	for _, row := range table.Kids {
		if row.Tag != "tr" {
			continue
		}
		var cells []string
		for _, cell := range row.Kids {
			if cell.Tag == "td" {
				cells = append(cells, oneLineOf(cell))
			}
		}
		rows = append(rows, cells)
	}
	return rows
}

func oneLineOf(node *view.Node) string { return strings.Join(strings.Fields(textOf(node)), " ") }

// textOf returns all the text in a tree, with a space for each break in it.
func textOf(node *view.Node) string {
	if len(node.Kids) == 0 && node.Tag == "" {
		return node.Text
	}
	var text strings.Builder
	for _, kid := range node.Kids {
		text.WriteString(textOf(kid))
		if kid.Tag != "" {
			text.WriteString(" ")
		}
	}
	return text.String()
}
