package render

import (
	"bytes"
	"crypto/rand"
	"html/template"
	"strings"
)

// A stencil is what a template gives when it is shown blanks in place of whatever differs from page to page.
// Filling those in is many times faster than running the template, so thousands of pages share a few stencils.
//
// Its items are HTML and the name of a blank, by turns. Only the bundled templates are made
// into stencils, since a site's own may look into a value that it is shown.
type stencil []string

// stencilled lists the templates that are shown blanks. A site that has its own copy of one uses no stencil.
var stencilled = []string{
	layoutTemplate,
	pageTemplate, "parts/page-actions.html", "parts/neighbours.html", "parts/backlinks.html",
	ownEntryTemplate, "sheets/record.html", "sheets/rulings.html", "sheets/credits.html",
}

// blankMark stands on each side of a blank's name. No escaper changes it, and no author can have written it.
var blankMark = rand.Text()

// blank is what a template is shown in place of a value.
func blank(name string) string { return blankMark + name + blankMark }

func blankHTML(name string) template.HTML {
	return template.HTML(blank(name)) //nolint:gosec // it is only letters and digits
}

// stencilFor returns the stencil for pages of one shape, which holds all that makes the template's output
// differ besides its blanks. The template is run only for the first page of that shape.
func (r *Renderer) stencilFor(shape any, run func(out *bytes.Buffer) error) (stencil, error) {
	if kept, found := r.shared.Load(shape); found {
		return kept.(stencil), nil
	}
	html, err := collect(run)
	if err != nil {
		return nil, err
	}
	made := stencil(strings.Split(string(html), blankMark))
	r.shared.Store(shape, made)
	return made, nil
}

// write writes the stencil, calling fill at each blank.
func (s stencil) write(out *bytes.Buffer, fill func(blank string) error) error {
	for i, item := range s {
		if i%2 == 0 {
			out.WriteString(item)
		} else if err := fill(item); err != nil {
			return err
		}
	}
	return nil
}
