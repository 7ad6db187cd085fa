package site

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/markdown"
)

// checkAnchors checks the #anchor of each link, and mends one that is a heading's words or another program's spelling of them.
func (s *resolution) checkAnchors() {
	known := anchorIndex{}
	for _, text := range s.texts {
		for i := range text.Targets {
			s.checkAnchor(text, i, known)
		}
	}
}

func (s *resolution) checkAnchor(text *Text, hole int, known anchorIndex) {
	target := &text.Targets[hole]
	entry, address, anchor := text.Owner, "", target.URL
	if target.Use == Link && target.Entry != nil {
		entry = target.Entry
		address, anchor, _ = strings.Cut(target.URL, "#")
	} else if target.Use != Here {
		return
	}
	if anchor == "" || !entry.anchorsKnown() {
		return
	}
	anchor, found := known.find(entry, anchor)
	if !found && entry.excerptOf != "" {
		*target = Target{Use: Link, Entry: entry.Parent, URL: entry.URL() + "#" + anchor, Words: target.Words}
		s.checkAnchor(text, hole, known)
		return
	}
	switch {
	case found:
		target.URL = url.PathEscape(anchor)
		if target.Use == Link {
			target.URL = address + "#" + target.URL
		}
	case anchor == "top": // browsers know it
	case text.excerpt && entry == text.Owner && entry.Parent != nil:
		*target = Target{Use: Link, Entry: entry.Parent, URL: entry.Parent.URL() + "#" + url.PathEscape(anchor), Words: target.Words}
	case s.inherited(text.Owner) || text.excerpt || text.aside:
		target.dropAnchor()
	default:
		s.problems.Add(text.placeOf(&text.Holes[hole]), "dead link: %q has no heading with the anchor #%s", entry.Title, anchor).
			Suggest(s.hint(anchor, entry.anchors))
		target.dropAnchor()
	}
}

// dropAnchor leaves a link to the top of another page, and no link at all within a page.
func (t *Target) dropAnchor() {
	t.URL, _, _ = strings.Cut(t.URL, "#")
	if t.Use == Here {
		*t = Target{Words: t.Words}
	}
}

// anchorIndex holds entries' anchors, each by itself and by its other spellings.
type anchorIndex map[*Entry]map[string]string

// find returns the anchor that is meant, or else the slug that was sought.
func (index anchorIndex) find(entry *Entry, written string) (anchor string, found bool) {
	const few = 64 // quicker to look through than to index
	if own := entry.Text; own != nil && slices.Contains(own.Anchors[:min(len(own.Anchors), few)], written) {
		return written, true
	}
	if index[entry] == nil {
		index[entry] = indexAnchors(entry.anchors())
	}
	known := index[entry]
	anchor = cmp.Or(known[written], known[markdown.Slug(written)], known[squeezed(written)])
	return cmp.Or(anchor, markdown.Slug(written)), anchor != ""
}

// indexAnchors lets a closer spelling, and then an earlier anchor, hide the others.
func indexAnchors(anchors []string) map[string]string {
	index := map[string]string{}
	unchanged := func(anchor string) string { return anchor }
	for _, spell := range []func(string) string{asKramdown, asMkDocs, squeezed, markdown.Slug, unchanged} {
		for _, anchor := range slices.Backward(anchors) {
			index[spell(anchor)] = anchor
		}
	}
	delete(index, "")
	return index
}

// squeezed keeps an anchor's letters and digits. Programs differ mostly in what they put between those.
func squeezed(anchor string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, anchor)
}

func onlyASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return -1
		}
		return r
	}, text)
}

// asMkDocs drops accents, and asKramdown drops accented letters and any number at the start.
func asMkDocs(anchor string) string { return onlyASCII(squeezed(norm.NFKD.String(anchor))) }
func asKramdown(anchor string) string {
	return strings.TrimLeft(onlyASCII(squeezed(anchor)), "0123456789")
}

// anchorsKnown reports whether the entry's anchors all come from its own text and rows.
func (e *Entry) anchorsKnown() bool {
	return e.Template == "page.html" || e.placed || e.Kind() == "rule" || e.Kind() == "table"
}

func (e *Entry) anchors() (anchors []string) {
	if e.Text != nil {
		anchors = slices.Clone(e.Text.Anchors)
	}
	anchors = append(anchors, e.RowAnchors()...)
	for _, embedded := range e.Text.Embedded() {
		anchors = append(anchors, embedded.Anchor())
		anchors = append(anchors, embedded.RowAnchors()...)
	}
	return anchors
}
