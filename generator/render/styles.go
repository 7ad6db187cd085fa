package render

import (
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
	if p.entry.Sheet != nil || p.entry.Address == "sheets/" || p.volume != nil {
		p.needStyles(styles.Sheets)
	}
	if p.entry.Tool != nil {
		p.needStyles(p.entry.Tool.Name)
	}
}
