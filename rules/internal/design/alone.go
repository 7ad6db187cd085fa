package design

import "loremaster/rules/book"

// Alone is a design that holds nothing but a weapon and a bin of each of its munitions, for a question that names no 'Mech.
func Alone(weapon *book.Equipment) *Design {
	alone := &Design{Unit: new(book.Unit), Locations: []*Location{{At: CenterTorso}}}
	alone.Items = []*Item{{Equipment: weapon, Label: weapon.Name, Page: weapon.ID, At: CenterTorso}}
	for i := range weapon.Bins {
		alone.Items = append(alone.Items, &Item{Equipment: weapon, Index: i + 1, At: CenterTorso, Bin: &weapon.Bins[i]})
	}
	return alone
}
