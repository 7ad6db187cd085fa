package render

import (
	"bytes"
	"html/template"
	"iter"
)

// contents lists a page's headings of the second and third levels. A short page has none.
func contents(page []byte) template.HTML {
	const fewest, shortest = 3, 2500
	if len(page) < shortest {
		return ""
	}
	count, nested := 0, false
	list := collectText(func(out *bytes.Buffer) {
		for heading := range headingsOf(page) {
			under := heading.isThirdLevel && count > 0
			switch {
			case count == 0 || under && !nested:
				out.WriteString("<ol>")
			case nested && !under:
				out.WriteString("</li></ol></li>")
			default:
				out.WriteString("</li>")
			}
			heading.openItem(out)
			count, nested = count+1, under
		}
		if nested {
			out.WriteString("</li></ol>")
		}
		out.WriteString("</li></ol>")
	})
	if count < fewest {
		return ""
	}
	return list
}

// A pageHeading is a heading that has an id. Its parts are HTML.
type pageHeading struct {
	id, inner    []byte
	isThirdLevel bool
}

// headingsOf reads the headings back from a page, which takes in those of embedded records and of templates.
func headingsOf(page []byte) iter.Seq[pageHeading] {
	return func(yield func(pageHeading) bool) {
		for {
			_, page, _ = bytes.Cut(page, []byte("<h"))
			if len(page) == 0 {
				return
			}
			level := page[0]
			if level != '2' && level != '3' {
				continue
			}
			tag, inner, _ := bytes.Cut(page, []byte(">"))
			_, id, hasID := bytes.Cut(tag, []byte(` id="`))
			if !hasID {
				continue
			}
			id, _, _ = bytes.Cut(id, []byte(`"`))
			inner, _, _ = bytes.Cut(inner, []byte("</h"))
			if !yield(pageHeading{id: id, inner: inner, isThirdLevel: level == '3'}) {
				return
			}
		}
	}
}

// openItem starts a list item with a link to the heading, which has its words and none of its tags.
func (h pageHeading) openItem(out *bytes.Buffer) {
	out.WriteString(`<li><a href="#`)
	out.Write(h.id)
	out.WriteString(`">`)
	for rest := h.inner; len(rest) > 0; {
		text, tag, _ := bytes.Cut(rest, []byte("<"))
		out.Write(text)
		_, rest, _ = bytes.Cut(tag, []byte(">"))
	}
	out.WriteString("</a>")
}
