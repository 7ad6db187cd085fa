// Package weapons finds the weapon that a player means, for every tool that fires one.
package weapons

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

const (
	// lackingTable lists the Inner Sphere weapons whose names are part of a Clan weapon's.
	lackingTable = "inner-sphere-weapons"
	clan         = "clan"
)

// Param makes a parameter take the weapons that pass a test.
func Param(param tool.Param, accepts func(*book.Equipment) bool) tool.Param {
	param.Type = tool.Record
	param.Of = "equipment"
	param.Accepts = func(record book.Record) bool {
		item, ok := record.(*book.Equipment)
		return ok && accepts(item)
	}
	param.Parse = func(b *book.Book, text string) (string, error) {
		weapon, err := Find(b, text, param.Accepts)
		if err != nil {
			return "", err
		}
		return weapon.LinkID(), nil
	}
	return param
}

// Find is tool.Find for a weapon. It never takes an Inner Sphere weapon's name for a Clan weapon's.
func Find(b *book.Book, text string, accepts func(book.Record) bool) (*book.Equipment, error) {
	record, err := tool.Find(b, "equipment", text, accepts)
	weapon, _ := record.(*book.Equipment)
	if isInnerSphere(b, text) && (weapon == nil || weapon.Tech == clan) {
		return nil, fmt.Errorf("%s is an Inner Sphere weapon, and this site has figures only for the Clans'", tool.Quote(text))
	}
	return weapon, err
}

func isInnerSphere(b *book.Book, text string) bool {
	lacking := book.Peek[*book.Table](b, lackingTable)
	if lacking == nil {
		return false
	}
	typed := names.Fold(text)
	if strings.HasPrefix(typed, "is") || strings.Contains(typed, "innersphere") {
		return true
	}
	for _, row := range lacking.Rows {
		for _, cell := range row.Cells {
			if typed != "" && names.Fold(string(cell)) == typed {
				return true
			}
		}
	}
	return false
}

// CheckOwner deals with a Clan weapon in the hands of a force that is no Clan. A name such as
// LRM 20 then means that force's own weapon, and is refused. An id can only mean the Clan
// weapon, so it stands, with a notice.
func CheckOwner(r *tool.Run, param string, side *effect.Side) error {
	weapon := book.Peek[*book.Equipment](r.Book, r.Text(param))
	if weapon == nil || weapon.Tech != clan {
		return nil
	}
	if kind, known := side.Text("kind"); !known || kind == clan {
		return nil
	}
	typed := r.Typed(param)
	if r.Book.Lookup("equipment", typed) == nil && !slices.Contains(names.Words(typed), clan) {
		return tool.Invalid(param, "this site has no figures for Inner Sphere weapons. For a captured Clan weapon, ask for %s",
			tool.Quote("Clan "+weapon.Name))
	}
	r.Notice("This is the Clan %s, as if captured. Inner Sphere weapons differ, and this site has no figures for them.", weapon.Name)
	return nil
}
