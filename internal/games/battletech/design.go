package battletech

import (
	"html/template"
	"strings"

	"loremaster/rules/battletech"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

// Design returns the unit that is shown, worked out, or nil if its record gives no design.
func (h Helpers) Design() *battletech.Design {
	unit, ok := h.Record.(*book.Unit)
	if !ok {
		return nil
	}
	design, _ := battletech.DesignOf(h.Book, unit) // the site's check reports a design that cannot be read
	return design
}

// Armor draws a unit's armor and structure on the outline of a 'Mech, and lists them.
func (h Helpers) Armor() template.HTML {
	if design := h.Design(); design != nil {
		return h.HTML(design.Armor())
	}
	return ""
}

// A census is what pages ask about all the designs of a site at once.
type census struct {
	values map[*book.Unit]*int
	// carriers lists the ids of the units that carry each item.
	carriers map[string][]string
}

func censusOf(b *book.Book) census {
	return book.Index(b, "census of designs", func() census {
		all := census{values: map[*book.Unit]*int{}, carriers: map[string][]string{}}
		for _, unit := range book.All[*book.Unit](b) {
			design, err := battletech.DesignOf(b, unit)
			if err != nil {
				continue
			}
			if design.BV != nil {
				all.values[unit] = new(*design.BV)
			}
			for _, id := range design.Carries() {
				all.carriers[id] = append(all.carriers[id], unit.ID)
			}
		}
		return all
	})
}

// mostCarriers is the most units that an item's page links to. An import can bring thousands.
const mostCarriers = 120

// Carriers are the units that carry an item: the ids of the first, and how many more there are.
type Carriers struct {
	IDs  []string
	More int
}

// Carriers returns those of the item that is shown.
func (h Helpers) Carriers() Carriers {
	ids := censusOf(h.Book).carriers[h.Record.Head().OwnID()]
	shown := min(len(ids), mostCarriers)
	return Carriers{IDs: ids[:shown], More: len(ids) - shown}
}

// Twin returns the id that the other side's version of this item would have. The Inner Sphere's starts with is-.
func (h Helpers) Twin() string {
	const prefix = "is-"
	id := h.Record.Head().ID
	if clan, isTwin := strings.CutPrefix(id, prefix); isTwin {
		return clan
	}
	return prefix + id
}

// OriginMark labels the part of a record that has an origin of its own, in the summary of its fold.
func (h Helpers) OriginMark(origin book.Origin) template.HTML {
	return h.HTML(view.PlainMark(string(origin)))
}
