package battletech

import (
	"html/template"

	"loremaster/rules/attack"
	"loremaster/rules/book"
	"loremaster/rules/movement"
	"loremaster/rules/view"
)

// RangeBands draws a weapon's ranges.
func (h Helpers) RangeBands() template.HTML {
	weapon, ok := h.Record.(*book.Equipment)
	if !ok || weapon.Long == 0 {
		return ""
	}
	return h.HTML(attack.RangeBands(weapon))
}

// MostDamage is what a weapon does if all of it hits.
func (h Helpers) MostDamage() int {
	weapon, ok := h.Record.(*book.Equipment)
	if !ok {
		return 0
	}
	return attack.MostDamage(weapon)
}

// Suits returns the ids of the battle armor that carries this weapon.
func (h Helpers) Suits() []string {
	byWeapon := book.Index(h.Book, "suits by weapon", func() map[string][]string {
		found := map[string][]string{}
		for _, suit := range book.All[*book.Equipment](h.Book) {
			for _, arm := range suit.Arms {
				found[arm.Weapon] = append(found[arm.Weapon], suit.ID)
			}
		}
		return found
	})
	return byWeapon[h.Record.Head().ID]
}

// Boosted is the profile of a design with this gear active, or "" if the rules allow no such design.
func (h Helpers) Boosted(tons, speed int) (string, error) {
	rules, err := movementRules(h.Book)
	if rules == nil {
		return "", err
	}
	design, refusal := rules.Design(tons, speed, movement.Fewest)
	if refusal != nil {
		return "", nil
	}
	var gear []string
	if item, ok := h.Record.(*book.Equipment); ok {
		gear = append(gear, item.ID)
	}
	profile, refusal := rules.Boost(design, gear)
	if refusal != nil {
		return "", nil
	}
	return profile.String(), nil
}

// AntiMech says whether a suit can make leg and swarm attacks, and with what modifier.
func (h Helpers) AntiMech() string {
	suit, ok := h.Record.(*book.Equipment)
	if !ok {
		return ""
	}
	modifier, can := suit.Numbers["anti_mech"]
	switch {
	case !can:
		return "No"
	case modifier == 0:
		return "Yes"
	}
	return view.Signed(int(modifier))
}

// ItemValue is what an item adds to a 'Mech's Battle Value, or 0.
func (h Helpers) ItemValue() float64 {
	if item, ok := h.Record.(*book.Equipment); ok && item.BV != nil {
		return *item.BV
	}
	return 0
}
