package render

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"html/template"
	"strings"

	"loremaster/generator/site"
)

// A stencil is what a template gives when it is shown blanks in place of whatever differs from page to page.
// Filling those in is many times faster than running the template, so thousands of pages share a few stencils.
type stencil []stencilPiece

// A stencilPiece is some HTML, and the name of the blank that follows it. The last has no blank.
type stencilPiece struct{ html, blank string }

// stencilled lists the templates that are shown blanks.
var stencilled = []string{
	layoutTemplate,
	pageTemplate, "parts/page-actions.html", "parts/neighbours.html", "parts/backlinks.html",
	ownEntryTemplate, "sheets/record.html", "sheets/rulings.html", "sheets/credits.html",
}

// canUseStencils reports whether all those templates are the bundled ones. A site's own may look into a value that it is shown.
func canUseStencils(s *site.Site, theme *Theme) bool {
	for _, name := range stencilled {
		// Any file can define a template, so this goes by the file that it was parsed from.
		found := theme.templates.Lookup(name)
		if found == nil || found.Tree == nil || s.HasOwnTemplate(name) || s.HasOwnTemplate(found.Tree.ParseName) {
			return false
		}
	}
	return true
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
	var made stencil
	for rest := string(html); rest != ""; {
		var piece stencilPiece
		piece.html, rest, _ = strings.Cut(rest, blankMark)
		piece.blank, rest, _ = strings.Cut(rest, blankMark)
		made = append(made, piece)
	}
	r.shared.Store(shape, made)
	return made, nil
}

// write writes the stencil, calling fill with the name of each blank.
func (s stencil) write(out *bytes.Buffer, fill func(name string) error) error {
	for _, piece := range s {
		out.WriteString(piece.html)
		if piece.blank == "" {
			continue
		}
		if err := fill(piece.blank); err != nil {
			return err
		}
	}
	return nil
}

func errUnfilled(name string) error { return fmt.Errorf("nothing fills the blank %q", name) }
