// Package view describes what an answer looks like, once, as a tree. The same
// tree is written as HTML for the build and the browser, as text for the
// terminal, and as Markdown or BBCode for a forum. Every writer escapes, so
// text put into a tree always stays text.
package view

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/words"
)

// Node is an HTML or SVG element, a run of text (no Tag), or a plain group of
// nodes (neither Tag nor Text). A nil Node shows nothing.
type Node struct {
	Tag   string
	Text  string
	Attrs []string // name, value, name, value
	Kids  []*Node

	redraw func(*words.Language) *Node // set if it holds a phrase
}

// El makes an element. The tag may carry classes, as in "p.notice.small". A
// child is a Node, a slice of them, or anything else, which is shown as text.
func El(tag string, kids ...any) *Node {
	tag, classes, _ := strings.Cut(tag, ".")
	node := &Node{Tag: tag}
	if classes != "" {
		node.Attrs = []string{"class", strings.ReplaceAll(classes, ".", " ")}
	}
	return node.Add(kids...)
}

// Group holds nodes without wrapping them in an element.
func Group(kids ...any) *Node { return El("", kids...) }

// Add appends children, as El takes them.
func (n *Node) Add(kids ...any) *Node {
	for _, kid := range kids {
		switch kid := kid.(type) {
		case nil:
		case *Node:
			if kid != nil {
				n.Kids = append(n.Kids, kid)
			}
		case []any:
			n.Add(kid...)
		case []*Node:
			for _, each := range kid {
				n.Add(each)
			}
		default:
			n.Kids = append(n.Kids, &Node{Text: text(kid)})
		}
	}
	return n
}

// Set adds attributes, given as name, value, name, value. A value of true
// gives a bare attribute, and false leaves it out.
func (n *Node) Set(pairs ...any) *Node {
	for i := 0; i+1 < len(pairs); i += 2 {
		name := text(pairs[i])
		switch value := pairs[i+1].(type) {
		case bool:
			if value {
				n.Attrs = append(n.Attrs, name, "")
			}
		default:
			n.Attrs = append(n.Attrs, name, text(value))
		}
	}
	return n
}

// Class adds a class to those that the element has.
func (n *Node) Class(class string) *Node {
	for i := 0; i < len(n.Attrs); i += 2 {
		if n.Attrs[i] == "class" {
			n.Attrs[i+1] += " " + class
			return n
		}
	}
	return n.Set("class", class)
}

// Attr returns an attribute's value, and whether the element has it.
func (n *Node) Attr(name string) (string, bool) {
	for i := 0; i < len(n.Attrs); i += 2 {
		if n.Attrs[i] == name {
			return n.Attrs[i+1], true
		}
	}
	return "", false
}

func (n *Node) hasClass(class string) bool {
	classes, _ := n.Attr("class")
	return strings.Contains(" "+classes+" ", " "+class+" ")
}

// control reports whether the node only makes sense on a live page.
func (n *Node) control() bool {
	return n.Tag == "form" || n.Tag == "button" || n.Tag == "input" || n.Tag == "select" || n.hasClass("controls")
}

func text(value any) string {
	switch value := value.(type) {
	case string:
		return value
	case int:
		return strconv.Itoa(value)
	case float64:
		// Two places serve both figures and drawings.
		fixed := strconv.FormatFloat(value, 'f', 2, 64)
		return strings.TrimSuffix(strings.TrimRight(fixed, "0"), ".")
	}
	return fmt.Sprint(value)
}
