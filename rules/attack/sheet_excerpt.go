package attack

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
)

// sheetExcerpt spares a phone the wording of the rules, the tables that no sheet rolls on, and the designs of other 'Mechs.
var sheetExcerpt = &tool.Excerpt{Keep: keepForSheet, Listed: "unit"}

func keepForSheet(b *book.Book, record book.Record) book.Record {
	switch record := record.(type) {
	case *book.Rule:
		rule := *record
		rule.Meta = withoutWording(rule.Meta)
		return &rule
	case *book.Equipment:
		item := *record
		item.Meta = withoutWording(item.Meta)
		item.Nicknames = record.Nicknames
		item.Stats = nil
		return &item
	case *book.Formation:
		formation := *record
		formation.Text = ""
		formation.Questions = nil
		formation.Outlines = nil
		return &formation
	case *book.Table:
		if record.Rolls() && !isRolledOnSheet(b, record.ID) {
			return nil
		}
		table := *record
		table.Meta = withoutWording(table.Meta)
		return &table
	case *book.Unit:
		return namesOnly(record)
	}
	return record
}

func withoutWording(meta book.Meta) book.Meta {
	meta.Text = ""
	meta.Questions = nil
	meta.Nicknames = nil
	meta.Outlines = nil
	return meta
}

func isRolledOnSheet(b *book.Book, table string) bool {
	armsUseIt := func(suit *book.Equipment) bool {
		return slices.ContainsFunc(suit.Arms, func(arm book.SuitWeapon) bool { return arm.Table == table })
	}
	return slices.Contains(recordsheet.RolledTables, table) || slices.ContainsFunc(book.All[*book.Equipment](b), armsUseIt)
}

// namesOnly keeps what it takes to find a unit, and to tell that it has a design.
func namesOnly(unit *book.Unit) *book.Unit {
	listed := &book.Unit{
		Meta: book.Meta{
			ID: unit.ID, Name: unit.Name, Nicknames: unit.Nicknames, Aliases: unit.Aliases, House: unit.House, Shadowed: unit.Shadowed,
		},
		Chassis: unit.Chassis, Model: unit.Model, InnerSphereName: unit.InnerSphereName, MegaMekChassis: unit.MegaMekChassis,
		Imported: unit.Imported,
	}
	if design.Given(unit) {
		listed.Design = new(book.Design)
	}
	return listed
}
