package view

import (
	"strconv"
	"strings"
	"unicode"
)

// Markup is a way to write a tree as text. Controls are left out.
type Markup struct {
	Escape       func(text string) string
	strong, em   [2]string // the opening mark and the closing one
	link         func(label, url string) string
	heading      func(text string) string
	quote        func(text string) string
	list         func(items []string, marked numbering) string
	code         func(lines string) string
	table        func(rows [][]string) string
	lineBreak    string
	describesArt bool // it gives drawings in words, and every roll
}

// Write returns the tree as text. root is the site's URL, for links.
func (m *Markup) Write(node *Node, root string) string {
	writer := markupWriter{Markup: m, root: root}
	return strings.Join(writer.blocks(Group(node)), "\n\n")
}

type markupWriter struct {
	*Markup
	root string
}

// blockList gathers blocks of text, and the run of inline text that will be the next.
type blockList struct {
	blocks []string
	line   string
}

// add ends the run of inline text, and appends these blocks after it. Empty ones are dropped.
func (list *blockList) add(blocks ...string) {
	for _, block := range append([]string{list.line}, blocks...) {
		block = strings.Trim(block, " \n")
		if block != "" {
			list.blocks = append(list.blocks, block)
		}
	}
	list.line = ""
}

// blocks returns the paragraphs, lists and tables among a node's children.
func (w markupWriter) blocks(parent *Node) []string {
	var list blockList
	for _, kid := range parent.Kids {
		w.gather(&list, kid)
	}
	list.add()
	return list.blocks
}

func (w markupWriter) gather(list *blockList, node *Node) {
	// A forum post leaves the long list of rolls to its link.
	if node.unwritten() || node.hasClass("workings") && !w.describesArt {
		return
	}
	switch node.Tag {
	case "":
		list.line += w.Escape(node.Text)
		for _, kid := range node.Kids {
			w.gather(list, kid)
		}
	case "h1", "h2", "h3", "h4", "summary", "figcaption":
		list.add(w.heading(w.inline(node)))
	case "ul", "ol", "dl":
		list.add(w.list(w.items(node), numberingOf(node)))
	case "pre":
		list.add()
		list.blocks = append(list.blocks, w.code(linesIn(node))) // its first line keeps its indent
	case "table":
		list.add(w.table(w.rows(node)))
	case "blockquote":
		list.add(w.quote(strings.Join(w.blocks(node), "\n\n")))
	case "p", "div", "section", "details", "figure":
		list.add(w.blocks(node)...)
	default:
		list.line += w.inline(node)
	}
}

func (w markupWriter) items(list *Node) (items []string) {
	for _, item := range list.Kids {
		if item.Tag == "" {
			items = append(items, w.items(item)...)
		} else if lines := w.blocks(item); len(lines) > 0 {
			items = append(items, strings.Join(lines, breakWithin(item)))
		}
	}
	return items
}

// breakWithin parts the blocks of a list's item. Markdown runs them together without an empty line, unless the second is a list.
func breakWithin(item *Node) string {
	paragraphs, afterList := 0, false
	for _, kid := range item.Kids {
		isList := kid.Tag == "ul" || kid.Tag == "ol"
		if kid.Tag == "p" {
			paragraphs++
		}
		standsApart := kid.Tag == "table" || kid.Tag == "blockquote" || isList && numberingOf(kid).first != 1
		if paragraphs > 1 || standsApart || afterList && !isList {
			return "\n\n"
		}
		afterList = isList
	}
	return "\n"
}

// linesIn returns the text of a pre element.
func linesIn(pre *Node) string {
	var lines []string
	for _, kid := range pre.Kids {
		for line := range strings.SplitSeq(kid.Text, "\n") {
			lines = append(lines, oneLine(line))
		}
	}
	return strings.Join(lines, "\n")
}

func (w markupWriter) rows(node *Node) (rows [][]string) {
	if node.Tag != "tr" {
		for _, kid := range node.Kids {
			rows = append(rows, w.rows(kid)...)
		}
		return rows
	}
	var cells []string
	for _, cell := range node.Kids {
		if !cell.unwritten() {
			cells = append(cells, strings.Join(strings.Fields(w.inline(cell)), " "))
		}
	}
	return [][]string{cells}
}

func (w markupWriter) inline(node *Node) string {
	// A ruling's mark is only a link, which plain text cannot give.
	if node.unwritten() || node.hasClass("ruling-links") && w.Markup == Plain {
		return ""
	}
	if node.Tag == "svg" {
		if description, _ := node.Attr("aria-label"); w.describesArt {
			return w.Escape(description)
		}
		return ""
	}
	inner := w.Escape(node.Text)
	for _, kid := range node.Kids {
		inner += w.inline(kid)
	}
	switch {
	case node.Tag == "br":
		return w.lineBreak
	case inner == "":
		return ""
	case node.hasClass("mark"):
		return "(" + inner + ")"
	case node.Tag == "a":
		address, _ := node.Attr("href")
		return w.link(inner, absolute(w.root, address))
	case node.Tag == "strong":
		return w.strong[0] + inner + w.strong[1]
	case node.Tag == "em":
		return w.em[0] + inner + w.em[1]
	case node.Tag == "dt":
		return inner + ": "
	}
	return inner
}

// numbering says how a list's items are marked.
type numbering struct {
	numbered bool
	first    int
}

func numberingOf(list *Node) numbering {
	start, _ := list.Attr("start")
	first, err := strconv.Atoi(start)
	if err != nil {
		first = 1
	}
	return numbering{numbered: list.Tag == "ol", first: first}
}

func bullets(items []string, marked numbering) string {
	for i, item := range items {
		marker := "- "
		if marked.numbered {
			marker = strconv.Itoa(marked.first+i) + ". "
		}
		items[i] = marker + strings.ReplaceAll(item, "\n", "\n"+strings.Repeat(" ", len(marker)))
	}
	return strings.Join(items, "\n")
}

func quoteLines(text string) string { return "> " + strings.ReplaceAll(text, "\n", "\n> ") }

// oneLine keeps typed text from starting a block of its own or steering a terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// unwritten reports whether a node is left out of text.
func (n *Node) unwritten() bool { return n.control() || n.hasClass("page-only") }
