package battletech

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
)

// equipmentFigures adds an item's Battle Value to the figures that any game's equipment has.
func equipmentFigures(b *book.Book, record book.Record) []book.Stat {
	item := record.(*book.Equipment)
	figures := item.Figures(b)
	if item.BattleValue == 0 {
		return figures
	}
	return slices.Insert(figures, len(figures)-len(item.Stats), figure("Battle Value", strconv.Itoa(item.BattleValue)))
}

// unitKind describes units, with the figures that a quote of one gives.
func unitKind() *book.Description {
	kind := *book.UnitKind
	kind.Figures = unitFigures
	return &kind
}

func unitFigures(b *book.Book, record book.Record) []book.Stat {
	unit := record.(*book.Unit)
	figures := []book.Stat{
		figure("Tons", strconv.Itoa(unit.Tons)),
		figure("Inner Sphere name", unit.InnerSphereName),
		figure("Published MP", fmt.Sprintf("Walking %d, Jumping %d", unit.Walk, unit.Jump)),
	}
	if unit.Engine != 0 {
		figures = append(figures, figure("Engine rating", strconv.Itoa(unit.Engine)))
	}
	if whole, err := design.Of(b, unit); err == nil {
		figures = append(figures, designFigures(b, whole)...)
	}
	figures = append(figures, figure("Loadout", loadoutLine(b, unit)))
	return slices.DeleteFunc(figures, func(each book.Stat) bool { return each.Value == "" })
}

func figure(name, value string) book.Stat { return book.Stat{Name: name, Value: book.Value(value)} }

// designFigures gives what a unit's page says of its design. A unit that has a loadout lists its weapons there.
func designFigures(b *book.Book, whole *design.Design) []book.Stat {
	mark := ""
	if given := whole.Unit.Design; given != nil && given.Origin.Marked() {
		mark = " (" + string(given.Origin) + ")"
	}
	figures := []book.Stat{figure("Heat sinks", fmt.Sprintf("%d, shedding %d", whole.HeatSinks, whole.Dissipation))}
	if !whole.Unarmored {
		figures = append(figures, figure("Armor"+mark, armorLine(whole)))
	}
	if len(whole.Unit.Loadout) == 0 {
		figures = append(figures, figure("Weapons"+mark, itemsLine(whole.Weapons())), figure("Ammunition", itemsLine(whole.Bins())))
	}
	if value := whole.BattleValue(b); value != nil {
		figures = append(figures, figure("Battle Value", strconv.Itoa(value.BV)))
	}
	return figures
}

func itemsLine(items []*design.Item) string {
	var parts []string
	for _, item := range items {
		parts = append(parts, item.Label+" ("+item.At+")")
	}
	return strings.Join(parts, ", ")
}

func armorLine(whole *design.Design) string {
	var parts []string
	for _, location := range whole.Locations {
		part := location.At + " " + strconv.Itoa(location.Armor)
		if location.Rear != 0 {
			part += " (rear " + strconv.Itoa(location.Rear) + ")"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func loadoutLine(b *book.Book, unit *book.Unit) string {
	var parts []string
	for _, mount := range unit.Loadout {
		part := mount.Item
		if item := book.Peek[*book.Equipment](b, mount.Item); item != nil {
			part = item.Name
		}
		if mount.Ammo {
			part += " ammunition"
		}
		if mount.Count > 1 {
			part = strconv.Itoa(mount.Count) + " × " + part
		}
		if mount.Origin.Marked() {
			parts = append(parts, part+" ("+mount.At+", "+string(mount.Origin)+")")
		} else {
			parts = append(parts, part+" ("+mount.At+")")
		}
	}
	return strings.Join(parts, ", ")
}
