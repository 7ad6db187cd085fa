package markdown

import (
	"bytes"
	"html"
	"strings"
	"sync"
)

// Section is what is under one heading. The first has no heading.
type Section struct {
	Anchor, Heading string

	doc   *Doc
	words func(index int) string
	after int // the hole that ends its heading, or -1
}

// Sections divides the document at its headings. words gives the text of a wikilink or a value.
func (d *Doc) Sections(words func(index int) string) []Section {
	sections := []Section{d.Opening(words)}
	for i := range d.Holes {
		if d.Holes[i].Kind == HeadingOpen {
			section := d.Under(i, words)
			section.Anchor, section.Heading = d.Holes[i].Target, d.HeadingAt(i, words)
			sections = append(sections, section)
		}
	}
	return sections
}

// Opening is the section before the first heading.
func (d *Doc) Opening(words func(index int) string) Section {
	return Section{doc: d, words: words, after: -1}
}

// Under is the section whose heading the hole at this index opens. Its Anchor and Heading are left empty.
func (d *Doc) Under(open int, words func(index int) string) Section {
	end := open + 1
	for end < len(d.Holes)-1 && d.Holes[end].Kind != HeadingEnd {
		end++
	}
	return Section{doc: d, words: words, after: end}
}

// HeadingAt is the words of the heading that the hole at this index opens.
func (d *Doc) HeadingAt(open int, words func(index int) string) string { return d.plain(open, words) }

// Text has a line for each paragraph, item and row, and a tab between cells. It is
// worked out each time, since keeping it would add a quarter to a large build's memory.
func (s *Section) Text() string {
	if s == nil || s.doc == nil {
		return ""
	}
	return s.doc.plain(s.after, s.words)
}

// AppendText is Text for a caller that reads many sections into the same memory.
func (s *Section) AppendText(to []byte) []byte {
	if s == nil || s.doc == nil {
		return to
	}
	text := s.doc.strip(s.after, s.words)
	defer strippers.Put(text)
	return append(to, bytes.TrimSpace(text.out)...)
}

// Size is how many bytes of HTML the section has, which is quicker to tell than the length of its text.
func (s *Section) Size() int {
	if s == nil || s.doc == nil {
		return 0
	}
	size := 0
	for i := s.after + 1; ; i++ {
		size += len(s.doc.htmlBefore(i))
		if s.doc.endsText(i) {
			return size
		}
	}
}

// endsText reports whether the hole at this index opens or ends a heading, or is past the last.
func (d *Doc) endsText(index int) bool {
	return index == len(d.Holes) || d.Holes[index].Kind == HeadingOpen || d.Holes[index].Kind == HeadingEnd
}

// isWords reports whether a hole is filled with words that are part of the text around it.
func (k Kind) isWords() bool {
	return k == Wikilink || k == InlineEmbed || k == Value || k == DrawByName || k == DrawByAddress
}

// htmlBefore returns the HTML between a hole and the one before it. The index after the last hole gives the rest.
func (d *Doc) htmlBefore(index int) string {
	start, end := 0, len(d.HTML)
	if index > 0 {
		start = int(d.Holes[index-1].At)
	}
	if index < len(d.Holes) {
		end = int(d.Holes[index].At)
	}
	return d.HTML[start:end]
}

// plain returns the text from a hole, or from the start for -1, to where a heading next opens or ends.
func (d *Doc) plain(after int, words func(index int) string) string {
	text := d.strip(after, words)
	defer strippers.Put(text)
	return string(bytes.TrimSpace(text.out))
}

// strip leaves that text in a stripper, which the caller must put back in the pool.
func (d *Doc) strip(after int, words func(index int) string) *stripper {
	text, _ := strippers.Get().(*stripper)
	*text = stripper{out: text.out[:0]}
	for i := after + 1; ; i++ {
		text.html(d.htmlBefore(i))
		if d.endsText(i) {
			return text
		}
		if d.Holes[i].Kind.isWords() {
			text.out = append(text.out, words(i)...)
		}
	}
}

// stripper takes the text out of the HTML that this package writes.
type stripper struct {
	out   []byte
	inTag bool // a hole can fall inside a tag
}

var strippers = sync.Pool{New: func() any { return new(stripper) }}

func (s *stripper) html(rest string) {
	for rest != "" {
		if s.inTag {
			_, after, closed := strings.Cut(rest, ">")
			rest, s.inTag = after, !closed
			continue
		}
		text, tag, opened := strings.Cut(rest, "<")
		s.text(text)
		s.tag(tag)
		rest, s.inTag = tag, opened
	}
}

func (s *stripper) atLineStart() bool { return len(s.out) == 0 || s.out[len(s.out)-1] == '\n' }

// text adds the text between two tags, with a space for each of its newlines and tabs.
func (s *stripper) text(text string) {
	if text == "" || text == "\n" && s.atLineStart() {
		return
	}
	if strings.IndexByte(text, '&') >= 0 {
		text = html.UnescapeString(text)
	}
	start := len(s.out)
	s.out = append(s.out, text...)
	added := s.out[start:]
	for i, sign := range added {
		if sign < ' ' {
			added[i] = ' '
		}
	}
}

// tag adds the break, if any, that stands for the tag which some HTML starts within.
func (s *stripper) tag(rest string) {
	const longest = len("/figcaption>")
	name, _, _ := strings.Cut(rest[:min(len(rest), longest)], ">")
	switch name {
	case "/td", "/th":
		s.out = append(s.out, '\t')
	case "br":
		s.out = append(s.out, ' ')
	case "/p", "/li", "/tr", "/pre", "ul", "ol", "/dt", "/dd", "/div", "/summary", "/label", "/caption", "/figcaption",
		"/h2", "/h3", "/h4", "/h5", "/h6":
		if !s.atLineStart() {
			s.out = append(s.out, '\n')
		}
	}
}
