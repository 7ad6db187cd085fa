package site

import (
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/markdown"
	"loremaster/generator/problem"
)

// An excerptKey names a part of a page: the section under a heading, the block that has an id such as ^loot,
// or what another program's include asks for, such as :loot or :2:5.
type excerptKey struct {
	page   *Entry
	anchor string
}

// addExcerpts makes a text of each part of a page that is embedded, as in ![[Combat#Cover]].
func (s *resolution) addExcerpts(earlier, kept map[docDigest]*markdown.Doc) {
	s.excerpts = map[excerptKey]*Entry{}
	for i := 0; i < len(s.texts) && s.forgiving(); i++ { // an excerpt may embed others
		text := s.texts[i]
		for _, hole := range text.Holes {
			if hole.Kind != markdown.Embed || len(s.excerpts) >= maxExcerpts {
				continue
			}
			key := s.excerptNamed(text, hole.Target)
			if _, made := s.excerpts[key]; made || key.page == nil || key.page.Text == nil {
				continue
			}
			before := len(s.texts)
			s.excerpts[key] = s.newExcerpt(key)
			s.compile(s.texts[before:], earlier, kept)
		}
	}
}

// excerptNamed returns the part that a wikilink names, which has no page if it names none.
func (s *resolution) excerptNamed(text *Text, written string) excerptKey {
	name, anchor, _ := strings.Cut(norm.NFC.String(written), "#")
	anchor = anchor[strings.LastIndexByte(anchor, '#')+1:]
	page := s.pageAtHome(text, name)
	switch {
	case anchor == "":
		return excerptKey{}
	case name == "" && text.Owner.excerptOf != "":
		page = text.Owner.Parent
	case name == "" && text.Owner.Record == nil:
		page = text.Owner
	case page == nil:
		page = s.aliased(name)
	}
	if !strings.HasPrefix(anchor, "^") && !strings.HasPrefix(anchor, ":") {
		anchor = squeezed(anchor)
	}
	return excerptKey{page: page, anchor: anchor}
}

// newExcerpt returns an entry that has no page of its own, or nil if the page has no such part.
func (s *resolution) newExcerpt(key excerptKey) *Entry {
	page := key.page
	excerpt := &Entry{Address: page.Address, Title: page.Title, Label: "Page", Template: "page.html", Source: page.Source}
	excerpt.Parent, excerpt.placed, excerpt.excerptOf = page, page.placed, key.anchor
	excerpt.variable, excerpt.diceLinks = page.variable, page.diceLinks
	var start, end int
	switch {
	case strings.HasPrefix(key.anchor, "^"):
		start, end = blockWithID(page.Text.key.markdown, key.anchor)
	case strings.HasPrefix(key.anchor, ":"):
		start, end = includedPart(page.Text, key.anchor[1:])
	default:
		var heading *markdown.Hole
		heading, start, end = sectionUnder(page.Text, key.anchor)
		if heading != nil {
			excerpt.Title = heading.Label
		}
	}
	s.excerptBytes += end - start
	if start == end || s.excerptBytes > maxExcerptBytes {
		return nil
	}
	options := page.Text.key.options
	options.TakeTitle, options.Title = false, ""
	at := func(offset int) problem.Place { return page.Text.at(start + offset) }
	excerpt.Text = s.newText(excerpt, page.Text.key.markdown[start:end], options, at)
	excerpt.Text.folder, excerpt.Text.excerpt = page.Text.folder, true
	return excerpt
}

var underline = regexp.MustCompile(`^ {0,3}(=+|-+) *\n`)

// sectionUnder finds a heading by its squeezed words, and the Markdown from there to the next heading that is as high.
func sectionUnder(text *Text, words string) (heading *markdown.Hole, start, end int) {
	source := text.key.markdown
	for i := range text.Holes {
		hole := &text.Holes[i]
		offset := min(max(int(hole.Offset), 0), len(source))
		switch {
		case hole.Kind != markdown.HeadingOpen || hole.Citable:
		case heading == nil && (squeezed(hole.Label) == words || squeezed(hole.Target) == words):
			line, _, _ := strings.Cut(source[offset:], "\n")
			heading, start = hole, min(offset+len(line)+1, len(source))
			start += len(underline.FindString(source[start:]))
		case heading != nil && hole.Level <= heading.Level:
			return heading, start, max(start, strings.LastIndexByte(source[:offset], '\n')+1)
		}
	}
	if heading == nil && squeezed(text.Title) != words {
		return nil, 0, 0
	}
	if heading == nil { // the title's section is all that follows it
		start = len(source) - len(strings.TrimLeft(source, "\n"))
		start += strings.IndexByte(source[start:], '\n') + 1
	}
	return heading, start, len(source)
}

var listItem = regexp.MustCompile(`^\s*([-*+]|\d+[.)])\s`)

// blockWithID finds the paragraph, table or item of a list that ends in an id such as ^loot, or that stands over one.
func blockWithID(source, id string) (start, end int) {
	offset, afterBlank := 0, false
	for line := range strings.Lines(source) {
		words := strings.TrimSpace(line)
		isOnlyID := words == id
		if afterBlank && words != "" && !isOnlyID {
			start = offset
		}
		afterBlank = words == ""
		if isOnlyID || strings.HasSuffix(words, " "+id) {
			if listItem.MatchString(line) {
				start = offset + strings.Index(line, words)
			}
			return start, offset + strings.LastIndex(line, id)
		}
		offset += len(line)
	}
	return 0, 0
}
