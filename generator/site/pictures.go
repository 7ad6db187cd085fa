package site

import (
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/markdown"
)

var altText = regexp.MustCompile(` alt="([^"]*)"`)

// describeMissingPictures puts its words in place of each picture that is not there, which would otherwise show as broken.
func (t *Text) describeMissingPictures() {
	isMissing := func(i int) bool { return t.Holes[i].Kind == markdown.Src && t.Targets[i].Use == Nothing }
	var doc *markdown.Doc // a copy, as the compiled one is kept for the next build
	var html strings.Builder
	copied := 0
	for i, hole := range t.Holes {
		at := int(hole.At)
		if isMissing(i) && at >= copied {
			start, length := strings.LastIndexByte(t.HTML[copied:at], '<'), strings.IndexByte(t.HTML[at:], '>')
			if start >= 0 && length >= 0 && strings.HasPrefix(t.HTML[copied+start:], "<img") {
				doc = t.ownCopy(doc)
				html.WriteString(t.HTML[copied : copied+start])
				if alt := altText.FindStringSubmatch(t.HTML[copied+start : at+length]); alt != nil {
					html.WriteString(alt[1])
				}
				copied = at + length + 1
			}
		}
		if doc != nil {
			doc.Holes[i].At = int32(html.Len() + max(at-copied, 0))
		}
	}
	if doc != nil {
		doc.HTML = html.String() + t.HTML[copied:]
		t.Doc = doc
	}
}

func (t *Text) ownCopy(made *markdown.Doc) *markdown.Doc {
	if made != nil {
		return made
	}
	doc := *t.Doc
	doc.Holes = slices.Clone(doc.Holes)
	return &doc
}
