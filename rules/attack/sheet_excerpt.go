package attack

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
)

// sheetExcerpt spares a phone the wording of the rules, the tables that no sheet rolls on, and the designs of other 'Mechs.
var sheetExcerpt = &tool.Excerpt{Keep: keepForSheet, Listed: "unit"}

var (
	// sheetSubjects are those of the effects that a sheet counts or lists, and of the abilities that those may test.
	sheetSubjects = []string{"to-hit", "piloting", "movement", "damage", "ability"}
	// unrelatedBooks have no rule or table that a sheet reads.
	unrelatedBooks = []string{"crusade", "solo"}
)

func keepForSheet(b *book.Book, record book.Record) book.Record {
	if slices.Contains(unrelatedBooks, record.Head().Book) && record.Kind() != "fact" && record.Kind() != "subject" {
		return nil
	}
	switch record := record.(type) {
	case *book.Rule:
		return ruleInPlay(b, record)
	case *book.Equipment:
		item := *record
		item.Meta = withoutWording(item.Meta)
		item.Nicknames = record.Nicknames
		item.Stats = nil
		item.Family = ""
		item.Cost = 0
		return &item
	case *book.Formation:
		formation := *record
		formation.Text = ""
		formation.Questions = nil
		formation.Outlines = nil
		formation.Tables = nil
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

// ruleInPlay keeps a rule without the effects that no sheet asks about. It drops a formation's rule that has nothing else.
func ruleInPlay(b *book.Book, whole *book.Rule) book.Record {
	subjects := slices.Clone(sheetSubjects)
	for _, fact := range book.All[*book.Fact](b) {
		if decidedBy, _, _ := strings.Cut(fact.Decided, " "); decidedBy != "" {
			subjects = append(subjects, decidedBy)
		}
	}
	rule := *whole
	rule.Meta = withoutWording(rule.Meta)
	rule.Effects = slices.DeleteFunc(slices.Clone(rule.Effects), func(each book.Effect) bool {
		return !slices.Contains(subjects, each.Subject) && !slices.Contains(subjects, each.Also)
	})
	if rule.Formation != "" && len(rule.Effects) == 0 && len(rule.Numbers) == 0 {
		return nil
	}
	return &rule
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
