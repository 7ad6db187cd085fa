package render

import (
	"bytes"
	"html/template"
	"slices"

	"loremaster/generator/internal/styles"
)

// needStyles notes that the page shows a tool's view, or a sheet. Most tools have no extra style sheet.
func (p *page) needStyles(name string) {
	if slices.Contains(*p.theme.extraStyles, name) && !slices.Contains(p.styles, name) {
		p.styles = append(p.styles, name)
	}
}

// needOwnStyles notes what the page needs whatever its templates show.
func (p *page) needOwnStyles() {
	if p.entry.Sheet != nil || p.entry.Address == ownSheet.Address || p.volume != nil {
		p.needStyles(styles.Sheets)
	}
	if p.entry.Tool != nil {
		p.needStyles(p.entry.Tool.Name)
	}
}

// ExtraStyles links the style sheets that this page needs besides main.css.
func (f *Frame) ExtraStyles() template.HTML { return collectText(f.writeExtraStyles) }

func (f *Frame) writeExtraStyles(out *bytes.Buffer) {
	for _, name := range f.page.styles {
		write(out, `<link rel="stylesheet" href="`, f.Root(), "loremaster/", styles.Stem(name), `.css">`, "\n")
	}
}
