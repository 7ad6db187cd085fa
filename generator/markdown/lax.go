package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
)

// This file mends the lines that CommonMark reads more strictly than the programs that they were written for.

// mendLines goes through the blocks under a node. With everyLine, each line's end is a break.
func mendLines(parent ast.Node, source []byte, everyLine bool) {
	if first := parent.FirstChild(); first != nil && first.Type() == ast.TypeInline {
		pairStars(parent, source)
		if parent.Kind() == ast.KindParagraph || parent.Kind() == ast.KindTextBlock {
			keepBreaks(parent, everyLine)
		}
		return
	}
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		mendLines(child, source, everyLine)
	}
}

func isStrong(node ast.Node) bool {
	emphasis, ok := node.(*ast.Emphasis)
	return ok && emphasis.Level == 2
}

// keepBreaks breaks every line, or else those between two that start with a bold label, as a stat block's do.
func keepBreaks(paragraph ast.Node, everyLine bool) {
	labelled := isStrong(paragraph.FirstChild())
	for node := paragraph.FirstChild(); node != nil; node = node.NextSibling() {
		words, ok := node.(*ast.Text)
		if !ok || !words.SoftLineBreak() && !words.HardLineBreak() {
			continue
		}
		nextIsLabelled := isStrong(node.NextSibling())
		if everyLine || labelled && nextIsLabelled {
			words.SetHardLineBreak(true)
		}
		labelled = nextIsLabelled
	}
}

// pairStars makes bold of **Speed:**30 and **Speed: **30, whose stars CommonMark leaves as text.
func pairStars(block ast.Node, source []byte) {
	var opening *ast.Text
	for node := block.FirstChild(); node != nil; node = node.NextSibling() {
		words, ok := node.(*ast.Text)
		if !ok {
			continue
		}
		switch at := starsIn(words, source); {
		case at >= 0 && opening != nil:
			node = embolden(opening, splitAt(words, at))
			opening = nil
		case at >= 0 && opensBold(source, at):
			opening = splitAt(words, at)
			node = opening
		case words.SoftLineBreak() || words.HardLineBreak():
			opening = nil
		}
	}
}

// starsIn returns the offset in the source of a text's first two stars that stand by themselves, or -1.
func starsIn(words *ast.Text, source []byte) int {
	at := bytes.Index(words.Value(source), []byte("**"))
	if at < 0 || words.Segment.Padding > 0 {
		return -1
	}
	at += words.Segment.Start
	if at > 0 && (source[at-1] == '\\' || source[at-1] == '*') || bytes.HasPrefix(source[at:], []byte("***")) {
		return -1
	}
	return at
}

// opensBold tells stars that start some words from those of a footnote, as in "Rope** and chain**".
func opensBold(source []byte, at int) bool {
	after := source[at+len("**"):]
	startsWord := at == 0 || source[at-1] == ' ' || source[at-1] == '\n'
	return startsWord || len(after) > 0 && !bytes.ContainsAny(after[:1], " \t\n,.;:)|")
}

// splitAt parts a text into what is before two stars, the stars, and what is after them. It returns the stars.
func splitAt(words *ast.Text, at int) *ast.Text {
	whole, parent := words.Segment, words.Parent()
	stars := ast.NewTextSegment(whole.WithStart(at))
	stars.Segment.Stop = at + len("**")
	rest := ast.NewTextSegment(whole.WithStart(stars.Segment.Stop))
	rest.SetSoftLineBreak(words.SoftLineBreak())
	rest.SetHardLineBreak(words.HardLineBreak())
	before := ast.NewTextSegment(whole.WithStop(at))
	parent.InsertAfter(parent, words, rest)
	parent.InsertAfter(parent, words, stars)
	if at > whole.Start {
		parent.InsertAfter(parent, words, before)
	}
	parent.RemoveChild(parent, words)
	return stars
}

// embolden puts what is between two pairs of stars in place of them, and returns it.
func embolden(opening, closing ast.Node) ast.Node {
	parent, strong := opening.Parent(), ast.NewEmphasis(2)
	for opening.NextSibling() != closing {
		strong.AppendChild(strong, opening.NextSibling())
	}
	parent.RemoveChild(parent, closing)
	parent.ReplaceChild(parent, opening, strong)
	return strong
}
