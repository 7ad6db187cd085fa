package render

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/crc32"
	"html/template"
	"strconv"
	"strings"

	"loremaster/generator/card"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/cite"
	"loremaster/rules/view"
)

// Frame is what layout.html sees.
type Frame struct {
	*View
	// Main is the page's own template, rendered.
	Main template.HTML
	// Contents is a list of links to the headings of a long page.
	Contents template.HTML
	// Moved is set on the page of a former id, and NotFound on 404.html.
	Moved, NotFound bool

	volume *Volume
}

// The most bytes that link previews show whole.
const (
	longestTitle       = 70
	longestDescription = 250
)

// Meta is the page's title, and the tags that search engines and link previews read.
func (f *Frame) Meta() (template.HTML, error) { return collectText(f.writeMeta), nil }

func (f *Frame) writeMeta(out *bytes.Buffer) {
	title, preview, url := view.Escape(f.FullTitle()), view.Escape(f.Preview()), view.Escape(f.Canonical())
	meta := func(key, content string) { write(out, "\n<meta ", key, ` content="`, content, `">`) }
	write(out, "<title>", title, "</title>")
	meta(`name="description"`, preview)
	meta(`property="og:title"`, title)
	meta(`property="og:description"`, preview)
	meta(`property="og:url"`, url)
	meta(`property="og:image"`, view.Escape(f.Card()))
	meta(`property="og:image:width"`, strconv.Itoa(card.Width))
	meta(`property="og:image:height"`, strconv.Itoa(card.Height))
	meta(`name="twitter:card"`, "summary_large_image")
	if f.MovedTo != nil {
		meta(`http-equiv="refresh"`, "0; url="+view.Escape(f.forwardAddress()))
	}
	if !f.NotFound {
		write(out, "\n", `<link rel="canonical" href="`, url, `">`)
	}
}

// FullTitle is the title with whose it is, for the browser's tab and for link previews.
func (f *Frame) FullTitle() string {
	const between, least = " · ", 24
	whose := cmp.Or(f.Whose(), f.Site().Config.Title)
	if whose == f.Title {
		return site.Shorten(f.Title, longestTitle)
	}
	if formations := f.Formations(); len(formations) > 1 && strings.HasPrefix(f.Title, formations[len(formations)-1].Title) {
		whose = formations[0].Title
	} else if len(f.Title+between+whose) > longestTitle && len(formations) > 0 {
		whose = formations[len(formations)-1].Title
		if len(formations) > 1 && f.Kind() == "formation" {
			whose = formations[0].Title
		}
	}
	whose = site.Shorten(whose, max(longestTitle-len(f.Title+between), longestTitle-least-len(between)))
	return site.Shorten(f.Title, longestTitle-len(between+whose)) + between + whose
}

// Preview is the page in a sentence or two, for link previews.
func (f *Frame) Preview() string {
	summary := f.Summary()
	if summary == "" {
		summary = f.describe()
	}
	return site.Shorten(caveat(f.Site(), f.Entry)+summary, longestDescription)
}

// caveat keeps words that are shown away from their page from passing for the book's own, or for a ruling in force.
func caveat(s *site.Site, entry *site.Entry) string {
	ruling, isRuling := entry.InForce().Record.(*book.Ruling)
	switch {
	case isRuling && entry.SupersededBy != nil:
		return s.Say("{label}: {text}", s.Say("Superseded ruling"), "")
	case isRuling:
		return s.Say("{label}: {text}", s.Say(cite.Statuses[ruling.Status]), "")
	case entry.InForce().Original != nil:
		return s.Say("{label}: {text}", s.Say("House version"), "")
	}
	return ""
}

// describe speaks for an entry that has no words of its own.
func (f *Frame) describe() string {
	s := f.Site()
	if f.Record == nil {
		return cmp.Or(s.Config.Description, s.Say("{title}, on {site}.", f.Title, s.Config.Title))
	}
	return s.Say("{label}: {text}", s.Say(f.Label), f.Title+", "+cmp.Or(f.Whose(), s.Config.Title)+".")
}

// Canonical is the page's absolute URL.
func (f *Frame) Canonical() string {
	if f.MovedTo != nil && f.MovedTo.Entry != nil {
		return f.Site().BaseURL + f.MovedTo.Entry.URL()
	}
	return f.Site().BaseURL + f.URL()
}

// Card is the absolute URL of the page's preview picture.
func (f *Frame) Card() string { return f.Site().BaseURL + site.EscapePath(f.CardPath()) }

// Language is the language of the page.
func (f *Frame) Language() string { return cmp.Or(f.Site().Config.Language, "en") }

// EditLink is where this page's file can be edited, or "".
func (v *View) EditLink() string {
	if !v.isEditable() {
		return ""
	}
	return v.editFolder() + site.EscapePath(v.Source.Path)
}

func (v *View) isEditable() bool {
	return v.Site().Config.EditURL != "" && v.Source != nil && v.Source.Own()
}

func (v *View) editFolder() string { return strings.TrimSuffix(v.Site().Config.EditURL, "/") + "/" }

// Revision is for the foot of a printed copy: a record's own, or else a short hash of what the page says.
func (f *Frame) Revision() string {
	// The page of a record that has parts is mostly other records.
	if f.Record != nil && f.Described.Parts == nil {
		return f.Entry.Revision()
	}
	return fmt.Sprintf("%06x", crc32.ChecksumIEEE(f.page.main)&0xffffff)
}
