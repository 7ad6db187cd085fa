package render

import (
	"bytes"
	"html/template"

	"loremaster/generator/site"
	"loremaster/rules/view"
)

const pageTemplate = "page.html"

// pageShape is all that page.html asks of a page of prose besides its blanks.
type pageShape struct{ onSheets, hasBefore, hasAfter, hasBacklinks bool }

// isOnlyProse reports whether an entry is a page with no list, tag or credit under its text.
func isOnlyProse(entry *site.Entry) bool {
	listed := len(entry.Children) + len(entry.Listed) + len(entry.Tags) + len(entry.Credits)
	return entry.Template == pageTemplate && entry.Holds == nil && entry.Credit == nil && listed == 0
}

// writeMain writes what the entry's own template shows.
func (v *View) writeMain(out *bytes.Buffer) error {
	if !v.page.usesStencils || !isOnlyProse(v.Entry) {
		return v.execute(out, v.Template)
	}
	before, after := v.page.outline.neighbour(v.Entry, -1), v.page.outline.neighbour(v.Entry, 1)
	shape := pageShape{onSheets: v.OnSheets(), hasBefore: before != nil, hasAfter: after != nil, hasBacklinks: len(v.UsedBy) > 0}
	main, err := v.page.stencilFor(shape, func(out *bytes.Buffer) error {
		untitled := *v.Entry
		untitled.Title = blank("title")
		blanked := blankPage{View: v.page.view(&untitled, v.Level), shape: shape}
		return v.page.theme.templates.ExecuteTemplate(out, pageTemplate, blanked)
	})
	if err != nil {
		return err
	}
	return main.write(out, func(name string) error {
		switch name {
		case "title":
			out.WriteString(view.Escape(v.Title))
		case "addToSheet":
			v.writeAddToSheet(out)
		case "prose":
			return v.writeText(out, v.Text)
		case "beforeHref":
			write(out, v.page.root, before.URL())
		case "beforeTitle":
			out.WriteString(view.Escape(before.Title))
		case "afterHref":
			write(out, v.page.root, after.URL())
		case "afterTitle":
			out.WriteString(view.Escape(after.Title))
		case "backlinks":
			v.writeBacklinks(out)
		default:
			return errUnfilled(name)
		}
		return nil
	})
}

// blankPage is what page.html sees when it is made into a stencil.
type blankPage struct {
	*View
	shape pageShape
}

func (blankPage) AddToSheet() template.HTML { return blankHTML("addToSheet") }
func (blankPage) Prose() template.HTML      { return blankHTML("prose") }
func (blankPage) Backlinks() template.HTML  { return blankHTML("backlinks") }

type blankLink struct{ Href, Title string }

func (b blankPage) Neighbour(step int) *blankLink {
	switch {
	case step < 0 && b.shape.hasBefore:
		return &blankLink{Href: blank("beforeHref"), Title: blank("beforeTitle")}
	case step > 0 && b.shape.hasAfter:
		return &blankLink{Href: blank("afterHref"), Title: blank("afterTitle")}
	}
	return nil
}
