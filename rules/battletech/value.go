package battletech

import (
	"loremaster/rules/book"
	"loremaster/rules/internal/design"
)

// Valued is what a unit is worth, for Gunnery 4 and Piloting 5.
type Valued struct {
	// BV is nil if the site lacks a figure that it needs.
	BV *int
	// Unknown names the items that the site has no figures for.
	Unknown []string
}

// Value works out a unit's Battle Value. Its error says why the record gives no design.
func Value(b *book.Book, unit *book.Unit) (Valued, error) {
	whole, err := design.Of(b, unit)
	if err != nil {
		return Valued{}, err
	}
	valued := Valued{Unknown: whole.Unknown}
	if value := whole.BattleValue(b); value != nil {
		valued.BV = &value.BV
	}
	return valued, nil
}
