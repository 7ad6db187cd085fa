package view

import "unicode/utf16"

// LongestPost is the most characters that Discord takes in a message, less one for a closing line break.
const LongestPost = 1999

// Markups holds the text formats by the names that tools export them under.
var Markups = map[string]*Markup{"text": Plain, "markdown": Markdown, "discord": Discord, "bbcode": BBCode}

// Fit returns what write gives for the most pieces, of so many, that fit in a post.
func Fit(pieces int, write func(kept int) string) string { return FitIn(LongestPost, pieces, write) }

// FitIn is Fit for a post of another length.
func FitIn(longest, pieces int, write func(kept int) string) string {
	whole := write(pieces)
	if Length(whole) <= longest {
		return whole
	}
	least, most := 0, pieces-1
	for least < most {
		middle := (least + most + 1) / 2
		if Length(write(middle)) <= longest {
			least = middle
		} else {
			most = middle - 1
		}
	}
	return write(least)
}

// Fits reports whether text fits in a post.
func Fits(text string) bool { return Length(text) <= LongestPost }

// Length counts characters as JavaScript does, with two for one outside the basic plane.
func Length(text string) int {
	length := 0
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

// FindHeadline returns the first Headline in a tree, or nil.
func FindHeadline(node *Node) *Node {
	if node == nil || node.hasClass("headline") {
		return node
	}
	for _, kid := range node.Kids {
		if found := FindHeadline(kid); found != nil {
			return found
		}
	}
	return nil
}
