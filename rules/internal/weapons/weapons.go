// Package weapons finds the weapon that a player means, for every tool that fires one.
package weapons

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

const (
	clan        = "clan"
	innerSphere = "inner-sphere"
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

// Find is tool.Find for a weapon. A name that could mean several means the site's own, or else the Clans'.
// It never takes an Inner Sphere weapon's name for a Clan weapon's.
func Find(b *book.Book, text string, accepts func(book.Record) bool) (*book.Equipment, error) {
	weapon, err := findAmong(b, text, accepts, func(*book.Equipment) bool { return true })
	if weapon == nil {
		weapon = findPreferred(b, text, accepts)
	}
	if weapon == nil {
		return nil, err
	}
	if saysInnerSphere(text) && weapon.Tech == clan {
		return nil, fmt.Errorf("this site has no Inner Sphere weapon called %s", tool.Quote(text))
	}
	return weapon, nil
}

func findPreferred(b *book.Book, text string, accepts func(book.Record) bool) *book.Equipment {
	own, _ := findAmong(b, text, accepts, func(item *book.Equipment) bool { return item.Book == "" })
	if own != nil && names.Fold(own.Name) == names.Fold(text) {
		return own
	}
	other, _ := findAmong(b, text, accepts, func(item *book.Equipment) bool { return item.Book == "" || item.Tech != innerSphere })
	return other
}

type itemTest = func(*book.Equipment) bool

func findAmong(b *book.Book, text string, accepts func(book.Record) bool, among itemTest) (*book.Equipment, error) {
	record, err := tool.Find(b, "equipment", text, func(record book.Record) bool {
		item, ok := record.(*book.Equipment)
		return ok && among(item) && (accepts == nil || accepts(record))
	})
	weapon, _ := record.(*book.Equipment)
	return weapon, err
}

func saysInnerSphere(text string) bool {
	typed := names.Fold(text)
	return strings.HasPrefix(typed, "is") || strings.Contains(typed, "innersphere")
}

// ForOwner deals with a Clan weapon in the hands of a force that is no Clan, before the weapon is read.
// A name such as LRM 20 then means that force's own weapon, which takes its place in the parameter.
// An id can only mean the Clan weapon, so it stands, with a notice.
func ForOwner(r *tool.Run, param string, side *effect.Side) {
	weapon := book.Peek[*book.Equipment](r.Book, r.Text(param))
	if weapon == nil || weapon.Tech != clan && !strings.HasPrefix(weapon.ID, design.TwinPrefix) {
		return
	}
	// The kind is read for a twin too, so that the link which names it has this answer's rev.
	if kind, known := side.Text("kind"); !known || kind == clan || weapon.Tech != clan {
		return
	}
	typed := r.Typed(param)
	byName := typed != "" && r.Book.Lookup("equipment", typed) == nil && !slices.Contains(names.Words(typed), clan)
	twin := book.Peek[*book.Equipment](r.Book, design.TwinPrefix+weapon.ID)
	switch {
	case twin == nil:
		r.Notice("This is the Clan %s, as if captured.", weapon.Name)
	case byName:
		r.Set(param, twin.LinkID())
		captured := tool.Quote("Clan " + weapon.Name)
		r.Notice("This force is no Clan, so this is the %s. For a captured one, ask for %s.", twin.Name, captured)
	default:
		r.Notice("This is the Clan %s, as if captured. The %s has its own figures.", weapon.Name, twin.Name)
	}
}
