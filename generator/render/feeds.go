package render

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/lock"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/view"
)

// Sitemap writes sitemap.xml.
func (r *Renderer) Sitemap(out *bytes.Buffer) error {
	write(out, xml.Header, `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`, "\n")
	for _, entry := range r.site.Entries {
		write(out, "<url><loc>", view.Escape(r.site.BaseURL+entry.URL()), "</loc></url>\n")
	}
	write(out, "</urlset>\n")
	return nil
}

type atomFeed struct {
	XMLName xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
	ID      string      `xml:"id"`
	Title   string      `xml:"title"`
	Updated string      `xml:"updated"`
	Author  string      `xml:"author>name"`
	Links   []atomLink  `xml:"link"`
	Entries []atomEntry `xml:"entry"`
}

type atomLink struct {
	Rel  string `xml:"rel,attr,omitempty"`
	Href string `xml:"href,attr"`
}

type atomEntry struct {
	ID      string   `xml:"id"`
	Title   string   `xml:"title"`
	Updated string   `xml:"updated"`
	Link    atomLink `xml:"link"`
	Content struct {
		Type string `xml:"type,attr"`
		Body string `xml:",chardata"`
	} `xml:"content"`
}

// stamp is midnight UTC of a day. Atom needs one, and a build has no clock.
func stamp(day string) string { return cmp.Or(day, "1970-01-01") + "T00:00:00Z" }

func (r *Renderer) atomEntry(entry *site.Entry, fragment, title, day, kind, content string) atomEntry {
	address := r.site.BaseURL + entry.URL()
	item := atomEntry{ID: address + fragment, Title: title, Updated: stamp(day), Link: atomLink{Href: address}}
	item.Content.Type, item.Content.Body = kind, content
	return item
}

func (r *Renderer) feed(out *bytes.Buffer, path, title string, entries []atomEntry) error {
	slices.SortStableFunc(entries, func(a, b atomEntry) int { return strings.Compare(b.Updated, a.Updated) })
	feed := atomFeed{
		ID:      r.site.BaseURL + path,
		Title:   r.site.Config.Title + ": " + title,
		Updated: stamp(""),
		Author:  r.site.Config.Title,
		Links: []atomLink{
			{Rel: "self", Href: r.site.BaseURL + path},
			{Rel: "alternate", Href: r.site.BaseURL + strings.TrimSuffix(path, ".xml") + "/"},
		},
		Entries: entries,
	}
	if len(entries) > 0 {
		feed.Updated = entries[0].Updated
	}
	out.WriteString(xml.Header)
	encoder := xml.NewEncoder(out)
	encoder.Indent("", " ")
	return encoder.Encode(feed)
}

// RulingsFeed writes rulings.xml.
func (r *Renderer) RulingsFeed(out *bytes.Buffer) error {
	var entries []atomEntry
	for _, ruling := range book.All[*book.Ruling](r.site.Book) {
		entry := r.site.Record(ruling.ID)
		entries = append(entries, r.atomEntry(entry, "", ruling.Name, string(ruling.Date), "text", caveat(r.site, entry)+ruling.Text))
	}
	return r.feed(out, "rulings.xml", r.site.Say("rulings"), entries)
}

// ChangesFeed writes changes.xml.
func (r *Renderer) ChangesFeed(out *bytes.Buffer) error {
	var entries []atomEntry
	for _, change := range r.site.Changes() {
		if change.Edition == 0 || len(entries) == mostChanges {
			continue
		}
		body := view.El("p", r.site.Summary(change.Entry))
		if change.What == "changed" {
			body = lock.Difference(change.Before, change.After)
		}
		// After a merge, one edition may hold two changes to a record.
		fragment := "#" + change.What + "-" + strconv.Itoa(change.Edition) + "-" + cmp.Or(change.From, change.Rev)
		html := view.HTML{Root: r.site.BaseURL}.Write(body.In(r.site.Language()))
		title := r.site.Say("{label}: {text}", names.Capital(r.site.Say(change.What)), change.Entry.Title)
		entries = append(entries, r.atomEntry(change.Entry, fragment, title, change.Date, "html", html))
	}
	return r.feed(out, "changes.xml", r.site.Say("what changed"), entries)
}
