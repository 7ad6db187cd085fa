package battletech

import (
	"cmp"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/internal/battlevalue"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/showcase"
	"loremaster/rules/view"
)

// Design is a whole 'Mech, worked out from its record, for the importer and for the site's pages.
type Design struct {
	// BV is for Gunnery 4 and Piloting 5. It is nil if the site lacks a figure that it needs.
	BV *int
	// Unknown names the items that the site has no figures for.
	Unknown []string
	// HeatSinks counts them all, and Dissipation is the heat that they shed in a turn.
	HeatSinks, Dissipation int
	// Playable is set if it has all that a record sheet needs.
	Playable bool

	book  *book.Book
	whole *design.Design
	value *design.Value
}

// DesignOf works a unit out. Its error says why the record gives no design.
func DesignOf(b *book.Book, unit *book.Unit) (*Design, error) {
	whole, err := design.Of(b, unit)
	if err != nil {
		return nil, err
	}
	made := &Design{
		Unknown: whole.Unknown, HeatSinks: whole.HeatSinks, Dissipation: whole.Dissipation, Playable: !whole.Unarmored,
		book: b, whole: whole, value: whole.BattleValue(b),
	}
	if made.value != nil {
		made.BV = &made.value.BV
	}
	return made, nil
}

// Carries returns the ids of the records that describe its items, each once.
func (d *Design) Carries() (ids []string) {
	for _, item := range d.whole.Items {
		if item.Page != "" && !slices.Contains(ids, item.Page) {
			ids = append(ids, item.Page)
		}
	}
	return ids
}

// Armor draws and lists its armor and structure, with what an OmniMech's record says is built in.
func (d *Design) Armor() *view.Node {
	frame := cmp.Or(book.Peek[*book.Unit](d.book, d.whole.Unit.Base), d.whole.Unit)
	return showcase.Armor(d.whole, frame.Locations)
}

// Weapons lists what it carries.
func (d *Design) Weapons() *view.Node { return showcase.Weapons(d.whole) }

// Slots lists its critical slots.
func (d *Design) Slots() *view.Node { return showcase.Slots(d.whole) }

// Working gives the steps of its Battle Value, or says why it has none.
func (d *Design) Working() *view.Node {
	if d.value == nil {
		return view.El("p", d.whole.WhyNoValue())
	}
	return battlevalue.Working(d.value.Steps)
}
