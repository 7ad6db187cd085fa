package render

import (
	"bytes"
	"html/template"

	"loremaster/generator/site"
	"loremaster/rules/view"
)

// Forward is a link to where a page that has moved is now, or "".
func (v *View) Forward() template.HTML {
	if v.MovedTo == nil {
		return ""
	}
	return collectText(func(out *bytes.Buffer) {
		write(out, `<a href="`, view.Escape(v.forwardAddress()), `" data-moved>`, view.Escape(v.MovedTo.Words), "</a>")
	})
}

func (v *View) forwardAddress() string {
	if v.MovedTo.Use == site.Away {
		return v.MovedTo.URL
	}
	return v.page.root + v.MovedTo.URL
}

// ListItems is a link to each of some entries, as the items of a list.
func (v *View) ListItems(entries []*site.Entry) template.HTML {
	return collectText(func(out *bytes.Buffer) {
		for _, entry := range entries {
			write(out, `<li><a href="`, v.page.root, view.Escape(entry.URL()), `">`, view.Escape(entry.Title), "</a></li>")
		}
	})
}

// Credited is the text of one of the page's credits, or of the site's.
func (v *View) Credited(credit site.Credit) (template.HTML, error) { return v.prose(credit.Text) }
