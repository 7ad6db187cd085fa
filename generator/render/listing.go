package render

import (
	"bytes"
	"html/template"
	"slices"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/generator/site"
	"loremaster/rules/book"
)

// dataMethods show the records as data: as JSON, and as their authors wrote them.
type dataMethods struct{ view *View }

const dataFolder = "loremaster/data/"

// Listings returns a page for each data file, which shows its records as written.
func Listings(s *site.Site) (pages []*site.Entry) {
	byAddress := map[string]*site.Entry{}
	for _, record := range s.Records {
		if record.Listing == "" {
			continue
		}
		address := listingAddress(record)
		if byAddress[address] == nil {
			byAddress[address] = &site.Entry{
				Address:     address,
				Title:       record.Source.Path,
				Label:       "Data",
				Description: s.Say("The records of one file, as their author wrote them."),
				Template:    "listing.html",
				Source:      record.Source,
				Parent:      s.At(dataFolder),
			}
			pages = append(pages, byAddress[address])
		}
		byAddress[address].Children = append(byAddress[address].Children, record)
	}
	return pages
}

func listingAddress(record *site.Entry) string {
	return dataFolder + markdown.Slug(strings.TrimSuffix(strings.TrimPrefix(record.Source.Path, "data/"), ".toml")) + "/"
}

// Listings returns the pages that show the data files.
func (d dataMethods) Listings() []*View { return d.view.Each(Listings(d.view.Site())) }

// Kinds returns the kinds of record that the site has.
func (d dataMethods) Kinds() (kinds []book.Kind) {
	b := d.view.Site().Book
	for _, description := range b.Kinds() {
		if len(b.Records(description.Kind)) > 0 {
			kinds = append(kinds, description.Kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}

// DataLink is where the data behind the page is shown: its record, or else the
// first that it embeds, or else all the site's.
func (d dataMethods) DataLink() string {
	for _, entry := range append([]*site.Entry{d.view.Entry}, d.view.Text.Embedded()...) {
		if entry.Listing != "" {
			return d.view.page.root + site.EscapePath(listingAddress(entry)) + "#" + entry.Anchor()
		}
	}
	return d.view.page.root + dataFolder
}

// TOML is the record as its author wrote it, highlighted.
func (d dataMethods) TOML() (template.HTML, error) {
	return collect(func(out *bytes.Buffer) error {
		markdown.Highlight(out, "toml", d.view.Listing)
		return nil
	})
}
