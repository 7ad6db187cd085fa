package livesheet

import (
	"slices"

	"loremaster/rules/dice"
	"loremaster/rules/internal/recordsheet"
)

// Choose picks a volley for a 'Mech that no player runs: its most damaging weapons first, of those that can hit,
// while it has picked fewer than most and its heat would end no higher than hottest. It returns the volley as links spell it.
func (u *Unit) Choose(most, hottest int) string {
	var able volley
	for _, weapon := range u.Design.Weapons() {
		shot := u.wayOf(weapon, nil)
		if !shot.Aimed() || weapon.Rear || u.hindrance(shot) != "" {
			continue
		}
		if target := u.AimShot(shot).Target; target != nil && *target <= dice.TwoD6.Max() {
			able = append(able, shot)
		}
	}
	slices.SortStableFunc(able, func(a, b recordsheet.Shot) int { return u.mostDamage(b) - u.mostDamage(a) })
	var picked volley
	heat := 0
	for _, shot := range able {
		if len(picked) < most && u.HeatAfter(u.Run, heat+shot.Heat()) <= hottest {
			picked = append(picked, shot)
			heat += shot.Heat()
		}
	}
	return u.spell(picked)
}

func (u *Unit) mostDamage(shot recordsheet.Shot) int {
	weapon := u.Figures(shot, u.Run.Int("range"))
	return weapon.Damage * max(1, weapon.Missiles) * shot.Rounds
}

// WeaponsOf names the weapons of a volley, as links spell it, each with its location.
func WeaponsOf(sheet *recordsheet.Sheet, keys string) (names []string) {
	shots, _ := (&Unit{Sheet: sheet}).readVolley(keys) // the design may have changed since
	for _, shot := range shots {
		names = append(names, shot.Weapon.Label+" ("+shot.Weapon.At+")")
	}
	return names
}

// Picking is the parameter and the value that pick a volley.
func Picking(keys string) []string { return []string{volleyParam, keys} }
