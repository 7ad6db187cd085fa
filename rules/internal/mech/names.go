package mech

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/weapons"
	"loremaster/rules/movement"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// Parse returns the id of the 'Mech that a name means. A chassis alone means its Prime or its standard model.
func Parse(b *book.Book, text string) (string, error) {
	unit, note, err := movement.Find(b, text)
	switch {
	case err != nil:
		return "", err
	case note != "" && !isFirstModel(unit):
		return "", severalModels(b, text, unit)
	}
	return unit.LinkID(), nil
}

func isFirstModel(unit *book.Unit) bool {
	model := strings.ToLower(unit.Model)
	return model == "" || model == "prime" || model == "standard"
}

func severalModels(b *book.Book, text string, one *book.Unit) error {
	const mostListed = 12
	var listed []string
	for _, unit := range movement.Models(b, one.Chassis) {
		listed = append(listed, unit.Name)
	}
	listed = listed[:min(len(listed), mostListed)]
	return fmt.Errorf("%s fits several 'Mechs, such as %s", tool.Quote(text), strings.Join(listed, ", "))
}

// Names lists the 'Mechs that have a design.
func Names(b *book.Book) (all []string) {
	for _, unit := range book.All[*book.Unit](b) {
		if design.Given(unit) {
			all = append(all, unit.Name)
		}
	}
	return all
}

// Weapon returns the first of a design's weapons that a name or an id means. A Clan weapon's also means its Inner Sphere twin.
func Weapon(b *book.Book, whole *design.Design, text string) (*design.Item, error) {
	carried := whole.Weapons()
	isNamed := func(item *design.Item) bool { return item.ID == text || names.Fold(item.Name) == names.Fold(text) }
	if at := slices.IndexFunc(carried, isNamed); at >= 0 {
		return carried[at], nil
	}
	meant, err := weapons.Find(b, text, func(record book.Record) bool {
		item, isItem := record.(*book.Equipment)
		return isItem && item.Type == "weapon"
	})
	if err != nil {
		return nil, err
	}
	for _, id := range []string{meant.ID, design.TwinPrefix + meant.ID} {
		if at := slices.IndexFunc(carried, func(item *design.Item) bool { return item.ID == id }); at >= 0 {
			return carried[at], nil
		}
	}
	return nil, fmt.Errorf("the %s has no %s", whole.Unit.Name, meant.Name)
}
