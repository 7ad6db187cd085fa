package cite

import (
	"strings"
	"unicode/utf8"

	"loremaster/rules/view"
)

// A cutter copies the start of a quote for a forum. It cuts only after a piece: a sentence, an item or a row.
type cutter struct {
	forum forum
	// left is how many more pieces it may keep.
	left int
	// room is how many more characters it may copy. It runs out only past a post's length, and bounds the work on a huge record.
	room int
	// cut is set once anything has been left out.
	cut bool
}

func newCutter(f forum, pieces int) *cutter {
	return &cutter{forum: f, left: pieces, room: f.longest}
}

func (c *cutter) copyAll(nodes []*view.Node) (kept []*view.Node) {
	for _, node := range nodes {
		if c.left <= 0 || c.room <= 0 {
			c.cut = true
			break
		}
		kept = append(kept, c.copy(node))
	}
	return kept
}

func (c *cutter) copy(node *view.Node) *view.Node {
	switch {
	case node.Tag == labelTag:
		return node
	case node.Tag == "tr":
		if len(node.Kids) > 0 && node.Kids[0].Tag != "th" {
			c.left--
		}
		c.room -= utf8.RuneCountInString(textOf(node)) + len(node.Kids)
		return node
	case node.Tag == "pre":
		return view.El("pre", c.keep(strings.SplitAfter(textOf(node), "\n")))
	case node.Text != "":
		return &view.Node{Text: c.keep(sentences(node.Text))}
	}
	copied := &view.Node{Tag: node.Tag, Attrs: node.Attrs, Kids: c.copyAll(node.Kids)}
	if node.Tag == "table" {
		return c.forum.draw(copied)
	}
	return copied
}

// keep joins as many of a text's pieces as are left, with an ellipsis if that is not all of them.
func (c *cutter) keep(pieces []string) string {
	kept := min(len(pieces), c.left)
	c.left -= kept
	text := strings.Join(pieces[:kept], "")
	c.room -= utf8.RuneCountInString(text)
	if kept < len(pieces) {
		c.cut = true
		return strings.TrimRight(text, " \n") + " …"
	}
	return text
}

// sentences splits text after each sentence. One that would fill half a post is split after each word.
func sentences(text string) (pieces []string) {
	for sentence := range strings.SplitAfterSeq(text, ". ") {
		if len(sentence) > view.LongestPost/2 {
			pieces = append(pieces, wordsOf(sentence)...)
		} else {
			pieces = append(pieces, sentence)
		}
	}
	return pieces
}

// wordsOf splits text after each space, and wherever a script that has none runs on.
func wordsOf(text string) (words []string) {
	const longestWord = 120
	start := 0
	for at := range text {
		if at > start && (text[at-1] == ' ' || at-start >= longestWord) {
			words = append(words, text[start:at])
			start = at
		}
	}
	return append(words, text[start:])
}
