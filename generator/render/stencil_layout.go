package render

import (
	"bytes"
	"html/template"

	"loremaster/generator/site"
	"loremaster/rules/view"
)

const layoutTemplate = "layout.html"

// layoutShape is all that layout.html asks of an ordinary page besides its blanks.
type layoutShape struct {
	root, game, colour                  string
	hasParent, hasContents, hasEditLink bool
}

// writeLayout writes the whole page, once its main part is rendered.
func (f *Frame) writeLayout(out *bytes.Buffer) error {
	templates := f.page.theme.templates
	hasFeed := f.Address == "rulings/" || f.Address == "changes/"
	if !f.page.usesStencils || hasFeed || f.Moved || f.MovedTo != nil {
		f.Main = template.HTML(f.page.main) //nolint:gosec // a template wrote it
		return templates.ExecuteTemplate(out, layoutTemplate, f)
	}
	shape := layoutShape{
		root:        f.Root(),
		game:        f.Game,
		colour:      f.Colour,
		hasParent:   f.Parent != nil,
		hasContents: f.Contents != "",
		hasEditLink: f.isEditable(),
	}
	layout, err := f.page.stencilFor(shape, func(out *bytes.Buffer) error {
		return templates.ExecuteTemplate(out, layoutTemplate, f.withBlanks())
	})
	if err != nil {
		return err
	}
	return layout.write(out, func(name string) error { return f.fillLayout(out, name) })
}

// blankFrame is what layout.html sees when it is made into a stencil.
type blankFrame struct{ Frame }

func (f *Frame) withBlanks() *blankFrame {
	blanked := &blankFrame{Frame: *f}
	blanked.Main = blankHTML("main")
	if f.Contents != "" {
		blanked.Contents = blankHTML("contents")
	}
	return blanked
}

func (*blankFrame) Meta() template.HTML         { return blankHTML("meta") }
func (*blankFrame) ExtraStyles() template.HTML  { return blankHTML("extraStyles") }
func (*blankFrame) SiteContents() template.HTML { return blankHTML("siteContents") }
func (*blankFrame) Canonical() string           { return blank("canonical") }
func (*blankFrame) Revision() string            { return blank("revision") }
func (*blankFrame) DataLink() string            { return blank("dataLink") }

// EditLink leaves the author's own address for the template to check.
func (b *blankFrame) EditLink() string {
	if !b.isEditable() {
		return ""
	}
	return b.editFolder() + blank("sourcePath")
}

func (b *blankFrame) Shared(name string, entry *site.Entry) (template.HTML, error) {
	if name == "breadcrumbs" {
		return blankHTML(name), nil
	}
	return b.Frame.Shared(name, entry)
}

func (f *Frame) fillLayout(out *bytes.Buffer, name string) error {
	switch name {
	case "main":
		out.Write(f.page.main)
	case "contents":
		out.WriteString(string(f.Contents))
	case "meta":
		f.writeMeta(out)
	case "extraStyles":
		f.writeExtraStyles(out)
	case "siteContents":
		f.writeSiteContents(out)
	case "canonical":
		out.WriteString(view.Escape(f.Canonical()))
	case "revision":
		out.WriteString(f.Revision())
	case "dataLink":
		out.WriteString(view.Escape(f.DataLink()))
	case "sourcePath":
		out.WriteString(site.EscapePath(f.Source.Path))
	case "breadcrumbs":
		breadcrumbs, err := f.Shared("breadcrumbs", f.Parent)
		out.WriteString(string(breadcrumbs))
		return err
	default:
		return errUnfilled(name)
	}
	return nil
}
