package view

import (
	"slices"

	"loremaster/rules/dice"
	"loremaster/rules/words"
)

// Say is a phrase whose values may be nodes. It reads as English until In puts its tree into a language.
func Say(english string, values ...any) *Node {
	return inAnyLanguage(func(language *words.Language) *Node { return Group(language.SayParts(english, values...)) })
}

// Percent is a chance from 0 to 1, as a percentage.
func Percent(chance float64) *Node { return Said(words.Percent(dice.Percent(chance))) }

// Said shows words that were kept until the language is known.
func Said(text words.Text) *Node {
	return inAnyLanguage(func(language *words.Language) *Node { return &Node{Text: text.In(language)} })
}

// inAnyLanguage draws a node in English, and again if In is called.
func inAnyLanguage(draw func(*words.Language) *Node) *Node {
	node := draw(nil)
	node.redraw = draw
	return node
}

// Worded is for a node with phrases where Say cannot go, as in its attributes. The node must not be changed afterwards.
func Worded(draw func(*words.Language) *Node) *Node { return Group(inAnyLanguage(draw)) }

// In returns the tree with its phrases in a language. The tree itself is left as it is.
func (n *Node) In(language *words.Language) *Node {
	if n == nil || language == nil {
		return n
	}
	said := *n
	if n.redraw != nil {
		said = *n.redraw(language)
	}
	said.Kids = slices.Clone(said.Kids)
	for i, kid := range said.Kids {
		said.Kids[i] = kid.In(language)
	}
	return &said
}
