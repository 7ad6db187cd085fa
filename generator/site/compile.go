package site

import (
	"hash/maphash"

	"loremaster/generator/markdown"
)

// docKey is all that decides how a text compiles.
type docKey struct {
	markdown string
	options  markdown.Options
}

// docDigest is a 64-bit hash of a docKey, which stands for it from one Resolve to the next.
type docDigest uint64

var digestSeed = maphash.MakeSeed()

// compile compiles the texts on all cores, bar those that are as they were.
func (s *resolution) compile(texts []*Text, earlier, kept map[docDigest]*markdown.Doc) {
	onAllCores(texts, func(text *Text) {
		text.digest = docDigest(maphash.Comparable(digestSeed, text.key))
		text.Doc = earlier[text.digest]
		if text.Doc == nil {
			text.Doc = markdown.Compile(text.key.markdown, text.key.options)
		}
		text.hasBrackets = hasDoubleBracket(text.key.markdown)
	})
	for _, text := range texts {
		kept[text.digest] = text.Doc
		if text.excerpt || text.aside {
			continue
		}
		for _, fault := range text.Faults {
			s.problems.Add(text.place(fault.Offset, fault.Length), "%s", fault.Message)
		}
	}
}
