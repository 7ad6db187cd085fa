package battletech

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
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
	frame := unit
	if base := book.Peek[*book.Unit](b, unit.Base); base != nil {
		frame = base
	}
	figures := []book.Stat{
		figure("Tons", strconv.Itoa(unit.Tons)),
		figure("Inner Sphere name", unit.InnerSphereName),
		figure("Published MP", fmt.Sprintf("Walking %d, Jumping %d", unit.Walk, unit.Jump)),
	}
	if unit.Engine != 0 {
		figures = append(figures, figure("Engine rating", strconv.Itoa(unit.Engine)))
	}
	if frame.HeatSinks != 0 {
		figures = append(figures, figure("Heat sinks", fmt.Sprintf("%d, shedding %d", frame.HeatSinks, frame.Dissipation)))
	}
	figures = append(figures, figure("Armor", armorLine(frame)), figure("Loadout", loadoutLine(b, unit)))
	return slices.DeleteFunc(figures, func(each book.Stat) bool { return each.Value == "" })
}

func figure(name, value string) book.Stat { return book.Stat{Name: name, Value: book.Value(value)} }

func armorLine(unit *book.Unit) string {
	var parts []string
	for _, location := range unit.Locations {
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
