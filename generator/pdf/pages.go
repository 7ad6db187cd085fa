package pdf

import (
	"net/url"
	"regexp"
	"strings"
)

// Chromium cannot put page numbers in a list of contents, but it does record
// where each link leads. These read that from the plain objects that it writes.
var (
	objectPattern      = regexp.MustCompile(`(?s)\n(\d+) 0 obj\n<</Type /(Pages|Page)\n(.*?)endobj`)
	kidsPattern        = regexp.MustCompile(`/Kids \[([^\]]*)\]`)
	rootPattern        = regexp.MustCompile(`/Type /Catalog\n/Pages (\d+) 0 R`)
	destinationPattern = regexp.MustCompile(`/([^\s/\[<>]+) \[(\d+) 0 R /XYZ`)
)

// pageNumbers returns the count of a PDF's pages, and the page, from 1, of each anchor that it links to.
func pageNumbers(pdf []byte) (pages int, anchors map[string]int) {
	numbers := map[string]int{}
	if root := rootPattern.FindSubmatch(pdf); root != nil {
		for _, page := range readPageTree(pdf).pagesUnder(string(root[1])) {
			pages++
			numbers[page] = pages
		}
	}
	anchors = map[string]int{}
	for _, destination := range destinationPattern.FindAllSubmatch(pdf, -1) {
		name, page := string(destination[1]), string(destination[2])
		// A name's escapes are a URL's with # for %.
		if anchor, err := url.PathUnescape(strings.ReplaceAll(name, "#", "%")); err == nil {
			anchors[anchor] = numbers[page]
		}
	}
	return pages, anchors
}

// pageTree holds the kids of each object that groups pages. An object is known by its number.
type pageTree map[string][]string

func readPageTree(pdf []byte) pageTree {
	tree := pageTree{}
	for _, object := range objectPattern.FindAllSubmatch(pdf, -1) {
		number, body := string(object[1]), object[3]
		if kids := kidsPattern.FindSubmatch(body); kids != nil {
			tree[number] = strings.Fields(strings.ReplaceAll(string(kids[1]), " 0 R", ""))
		}
	}
	return tree
}

// pagesUnder lists pages in order. It uses the tree up, so that a loop in it cannot go on for ever.
func (t pageTree) pagesUnder(object string) (pages []string) {
	kids, isGroup := t[object]
	if !isGroup {
		return []string{object}
	}
	delete(t, object)
	for _, kid := range kids {
		pages = append(pages, t.pagesUnder(kid)...)
	}
	return pages
}
