package render

import (
	"errors"
	"html/template"
	"strings"
)

// Layout is what the bundled layout.html shows round every page. A template
// reads a field of a plain struct many times faster than it calls a method.
type Layout struct {
	Language string
	// Root is the relative address of the site's root. Base is its absolute one, if the site is public.
	Root, Base string
	// Address is the page's absolute URL.
	Address  string
	Game     string
	Revision string
	// Accent is the page's colour as rrggbb, or "".
	Accent string
	// Feed is the address of the feed of what the page lists, or "".
	Feed string
	// Moved is set on the page of a former id, and Forwards on that of a former address.
	Moved, Forwards bool

	// These are the templates of the same names in parts/. The home page has no breadcrumbs.
	Head, Masthead, Breadcrumbs, OwnPages, Footer template.HTML

	// These are the Frame's fields and methods of the same names.
	Meta, Contents, Main, SiteContents template.HTML
	DataLink, EditLink                 string

	// Credits says whose work the whole site is.
	Credits template.HTML
}

// Layout gathers all that is shown round the page.
func (f *Frame) Layout() (*Layout, error) {
	model := f.Site()
	var failures []error
	noting := func(html template.HTML, err error) template.HTML {
		failures = append(failures, err)
		return html
	}
	layout := &Layout{
		Language:     f.Language(),
		Root:         f.Root(),
		Address:      f.Canonical(),
		Game:         f.Game,
		Revision:     f.Revision(),
		Accent:       strings.TrimPrefix(f.Colour, "#"),
		Feed:         f.feed(),
		Moved:        f.Moved,
		Forwards:     f.MovedTo != nil,
		Head:         noting(f.Shared("head", model.Home)),
		Masthead:     noting(f.Shared("masthead", model.Home)),
		OwnPages:     noting(f.Shared("own-pages", model.Home)),
		Footer:       noting(f.Shared("footer", model.Home)),
		Meta:         noting(f.Meta()),
		Contents:     f.Contents,
		Main:         f.Main,
		SiteContents: f.SiteContents(),
		DataLink:     f.DataLink(),
		EditLink:     f.EditLink(),
	}
	if model.Public {
		layout.Base = model.BaseURL
	}
	if f.Parent != nil {
		layout.Breadcrumbs = noting(f.Shared("breadcrumbs", f.Parent))
	}
	if len(model.Credits) > 0 {
		layout.Credits = noting(f.CreditLine(model.Credits))
	}
	return layout, errors.Join(failures...)
}

func (f *Frame) feed() string {
	switch f.Address {
	case "rulings/":
		return f.Root() + "rulings.xml"
	case "changes/":
		return f.Root() + "changes.xml"
	}
	return ""
}
