package render

import (
	"html/template"
	"strconv"
	"strings"

	"loremaster/rules/attack"
	"loremaster/rules/book"
	"loremaster/rules/movement"
	"loremaster/rules/view"
)

// Equipment returns the items of one type. On the page of an item of that type,
// it returns only the nearest if they are very many; WholeComparison then leads to them all.
func (v *View) Equipment(kind string) []*View {
	items := comparisonsIn(v.Site().Book).byType[kind]
	if own, ok := v.Record.(*book.Equipment); ok && own.Type == kind {
		items = nearest(items, comparisonsIn(v.Site().Book).places[own.ID])
	}
	return viewsOf(v, items)
}

// Suits returns the battle armor that carries this weapon.
func (v *View) Suits() []*View {
	b := v.Site().Book
	byWeapon := book.Index(b, "suits by weapon", func() map[string][]*book.Equipment {
		found := map[string][]*book.Equipment{}
		for _, suit := range book.All[*book.Equipment](b) {
			for _, arm := range suit.Arms {
				found[arm.Weapon] = append(found[arm.Weapon], suit)
			}
		}
		return found
	})
	return viewsOf(v, byWeapon[v.Slot()])
}

// RangeBands draws a weapon's ranges.
func (v *View) RangeBands() template.HTML {
	if weapon, ok := v.Record.(*book.Equipment); ok && weapon.Long > 0 {
		return v.Show(attack.RangeBands(weapon))
	}
	return ""
}

// MostDamage is what a weapon does if all of it hits.
func (v *View) MostDamage() int {
	if weapon, ok := v.Record.(*book.Equipment); ok {
		return attack.MostDamage(weapon)
	}
	return 0
}

// Boosted is the profile of a design with this gear active, or "" if it cannot have it.
func (v *View) Boosted(tons, speed int) string {
	rules := movementRules(v.Site().Book)
	if rules == nil {
		return ""
	}
	design, err := rules.Design(tons, speed, movement.Fewest)
	if err != nil {
		return ""
	}
	var gear []string
	if item, ok := v.Record.(*book.Equipment); ok {
		gear = append(gear, item.ID)
	}
	profile, err := rules.Boost(design, gear)
	if err != nil {
		return ""
	}
	return profile.String()
}

// Figure is a table cell for a number, with a dash for 0.
func (v *View) Figure(number any) template.HTML {
	switch number := number.(type) {
	case int:
		return v.Show(orDash(number))
	case float64:
		return v.Show(orDash(number))
	}
	return v.Show(view.El("td", number))
}

// grouped writes a large number with commas: 250,000.
func grouped(number int) string {
	digits := strconv.Itoa(number)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// FirstSentence is the opening of the entry's summary.
func (v *View) FirstSentence() string { return strings.SplitAfterN(v.Summary(), ". ", 2)[0] }
