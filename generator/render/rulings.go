package render

import (
	"slices"

	"loremaster/generator/site"
)

// Rulings is a record's rulings, sorted by how its place on a page shows them. A page shows each ruling once.
type Rulings struct {
	// On is the record.
	On *View
	// Binding are the house and official ones, which change how the rule is played.
	Binding []*View
	// Others are the editors' readings, and then those no longer in force.
	Others []*View
	// Elsewhere are those that another place on the page shows. Each has its Anchor there.
	Elsewhere []*View
}

// ClaimRulings returns the record's rulings, and leaves those that the page has not shown yet to this place.
func (h historyMethods) ClaimRulings() *Rulings {
	if len(h.view.Rulings) == 0 {
		return nil
	}
	page := h.view.page
	if page.claimed == nil {
		page.claimed = page.rulingsWithPlaces()
	}
	rulings := Rulings{On: h.view}
	for _, ruling := range h.RankedRulings() {
		switch {
		case h.view.Embedded() && (page.claimed[ruling.Entry] || page.shown[ruling.Entry]):
			rulings.Elsewhere = append(rulings.Elsewhere, ruling)
		case slices.Contains([]string{"house", "official"}, ruling.Standing()):
			rulings.Binding = append(rulings.Binding, ruling)
		default:
			rulings.Others = append(rulings.Others, ruling)
		}
		page.claimed[ruling.Entry] = true
	}
	return &rulings
}

// rulingsWithPlaces returns the rulings that the page shows in full: its own record's, and those that it embeds.
func (p *page) rulingsWithPlaces() map[*site.Entry]bool {
	placed := map[*site.Entry]bool{}
	for _, ruling := range p.entry.Rulings {
		placed[ruling] = true
	}
	if p.entry.Text != nil {
		for _, target := range p.entry.Text.Targets {
			if target.Use == site.Whole && target.Entry.Kind() == "ruling" {
				placed[target.Entry] = true
			}
		}
	}
	if p.entry.Template == "house-rules.html" {
		for _, group := range p.view(p.entry, 1).HouseRules() {
			for _, each := range group.Entries {
				placed[each.Entry] = true
			}
		}
	}
	return placed
}
