package tool

import (
	"loremaster/rules/book"
	"loremaster/rules/view"
)

const (
	// longMenu is the most records that a menu holds without a way to search it.
	longMenu = 25
	// magnifier is the outline of the search button's icon, 20 units square.
	magnifier = "M14 8.5a5.5 5.5 0 1 1-11 0a5.5 5.5 0 1 1 11 0M12.5 12.5L17.5 17.5"
)

// menu is the parameter's menu. A long one of records has a button that searches it, which scripts/widget/long-menu.ts serves.
func (p *Param) menu(b *book.Book, value string, choices []view.Choice) *view.Node {
	menu := view.Select(p.Label, p.Name, value, choices)
	if p.Type != Record || len(choices) <= longMenu {
		return menu
	}
	purpose := b.Say("Search: {field}", p.Label)
	icon := view.El("svg", view.El("path").Set("d", magnifier)).Set("viewBox", "0 0 20 20", "aria-hidden", "true")
	search := view.El("button", icon).Set("type", "button", "aria-haspopup", "dialog", "aria-label", purpose, "title", purpose)
	return view.El("div.long-menu", menu, search)
}
