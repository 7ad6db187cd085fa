// Package organisation says how a force is organised: its groups, ranks and unit types, and what its warriors are held to.
package organisation

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// Record is one way to organise a force.
type Record struct {
	book.Meta
	UsedBy      []string   `json:"used_by" is:"required,kept" doc:"The ids of the formations that use it, with all under them; or clan, inner-sphere, mercenary or pirate."`
	Units       book.Value `json:"units" is:"required,kept" doc:"The units in its smallest group: a number, or a rule's, as in number(force-size, star)."`
	Sizes       []Size     `json:"sizes" is:"required,kept" doc:"The sizes of force that can be rolled, smallest first. The first is one group."`
	Composition []string   `json:"composition,omitempty" is:"ref=table,kept" doc:"The tables of the 'Mechs' weight classes in a light, a medium, a heavy and an assault group. Without them, each is of its group's class."`
	Warrior     string     `json:"warrior,omitempty" is:"prose,kept" doc:"The rank of a warrior who leads nothing. The default is MechWarrior."`
	UnitTypes   []string   `json:"unit_types,omitempty" is:"kept" doc:"What is rolled for it: mech, which is the default, and elemental."`
	SkillBonus  book.Value `json:"skill_bonus,omitempty" is:"kept" doc:"Added to each die for a warrior's skills: a number, or a rule's."`
	Lines       bool       `json:"lines,omitempty" doc:"Its forces roll for front line or second line."`
	Honor       bool       `json:"honor,omitempty" doc:"Clan honor binds it."`
}

// Size is a group, or several under one leader.
type Size struct {
	Name    string     `json:"name" is:"required" doc:"What one is called, such as Lance. A link gives it in lowercase with hyphens, as size=lance."`
	Groups  book.Value `json:"groups,omitempty" doc:"How many of the smallest group it holds: a number, or a rule's. The default is 1."`
	Leader  string     `json:"leader" is:"required" doc:"The rank of the warrior who leads it."`
	Weights string     `json:"weights,omitempty" is:"ref=table" doc:"The table of its groups' weight classes. Without one, each group rolls on that of the first size."`
}

// Kind implements book.Record.
func (*Record) Kind() book.Kind { return "force-organisation" }

// Kind describes the records.
var Kind = &book.Description{
	Kind:      "force-organisation",
	New:       func() book.Record { return new(Record) },
	Reference: true,
	Search: func(_ *book.Book, record book.Record) book.Finding {
		finding := book.Finding{Weight: 0.6}
		for _, size := range record.(*Record).Sizes {
			finding.Details = append(finding.Details, size.Name, size.Leader)
		}
		return finding
	},
}

// Slug is a size's or a rank's name as a link or a result spells it.
func Slug(name string) string { return strings.Join(names.Words(name), "-") }

// ID is the size as a link spells it.
func (s Size) ID() string { return Slug(s.Name) }

// Count is the number of groups in it.
func (s Size) Count(b *book.Book) int { return max(1, Amount(b, s.Groups)) }

// Group is the smallest size, of which the others are made.
func (o *Record) Group() Size { return o.Sizes[0] }

// Largest is the last size.
func (o *Record) Largest() Size { return o.Sizes[len(o.Sizes)-1] }

// Size returns the size with this id.
func (o *Record) Size(id string) (size Size, found bool) {
	for _, size := range o.Sizes {
		if size.ID() == id {
			return size, true
		}
	}
	return Size{}, false
}

// Has reports whether it has a size with this id.
func (o *Record) Has(id string) bool {
	_, found := o.Size(id)
	return found
}

// UnitsIn is the number of units in one of its sizes.
func (o *Record) UnitsIn(b *book.Book, size Size) int {
	return max(1, Amount(b, o.Units)) * size.Count(b)
}

// SizeFor is the smallest size that holds this many units, or else the largest.
func (o *Record) SizeFor(b *book.Book, units int) Size {
	for _, size := range o.Sizes {
		if units <= o.UnitsIn(b, size) {
			return size
		}
	}
	return o.Largest()
}

// The unit types that can be rolled.
const (
	mech      = "mech"
	elemental = "elemental"
)

// HasElementals reports whether Elementals are rolled for it.
func (o *Record) HasElementals() bool { return slices.Contains(o.UnitTypes, elemental) }

// sourceOf returns the rule and the name of the number, for an amount written as number(force-size, star).
func sourceOf(amount book.Value) (rule, name string, ok bool) {
	inner, opens := strings.CutPrefix(strings.TrimSpace(string(amount)), "number(")
	inner, closes := strings.CutSuffix(inner, ")")
	rule, name, parted := strings.Cut(inner, ",")
	return strings.TrimSpace(rule), strings.TrimSpace(name), opens && closes && parted
}

// Amount returns a number that is written out, or that a rule gives. That rule counts as read. It is 0 if none is written.
func Amount(b *book.Book, amount book.Value) int {
	if id, name, ok := sourceOf(amount); ok {
		if rule := book.Get[*book.Rule](b, id); rule != nil {
			return int(rule.Numbers[name])
		}
	}
	number, _ := strconv.Atoi(string(amount))
	return number
}
