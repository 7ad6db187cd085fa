package design

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
)

// A listing is an item's figures, with the id of the record whose page shows them.
type listing struct {
	figures *book.Equipment
	page    string
}

// find returns the item with this id. Its figures are nil if the site has none.
// The catalogs come last, so that a page fetches them only for a design with a rare item.
func find(b *book.Book, id string) listing {
	if part := fixedParts[id]; part != nil {
		return listing{figures: part}
	}
	if item := book.Peek[*book.Equipment](b, id); item != nil {
		return listing{figures: item, page: item.OwnID()}
	}
	return catalogued(b)[id]
}

func catalogued(b *book.Book) map[string]listing {
	return book.Index(b, "catalogued items", func() map[string]listing {
		byID := map[string]listing{}
		for _, catalog := range book.All[*book.Catalog](b) {
			for _, item := range catalog.Items {
				item.BV = cmp.Or(item.BV, new(0.0))
				item.Origin = cmp.Or(item.Origin, catalog.Origin)
				byID[item.ID] = listing{figures: &item, page: catalog.OwnID()}
			}
		}
		return byID
	})
}

// EveryItem lists all that a design may carry: the site's equipment, and then the items of its catalogs.
func EveryItem(b *book.Book) []*book.Equipment {
	items := slices.Clone(book.All[*book.Equipment](b))
	for _, catalog := range book.All[*book.Catalog](b) {
		for i := range catalog.Items {
			items = append(items, &catalog.Items[i])
		}
	}
	return items
}

// binOf returns a weapon's bin of one munition, with its shots, or nil if it has no such bin.
// A weapon that only gives its shots has a plain bin, whose rounds explode for their damage.
func binOf(weapon *book.Equipment, munition string) *book.Bin {
	for _, bin := range weapon.Bins {
		if bin.Munition == munition {
			bin.Shots = cmp.Or(bin.Shots, weapon.Shots)
			return &bin
		}
	}
	if munition != "" || len(weapon.Bins) > 0 || weapon.Shots == 0 {
		return nil
	}
	return &book.Bin{Shots: weapon.Shots, Explosion: weapon.Damage * max(weapon.Missiles, 1)}
}
