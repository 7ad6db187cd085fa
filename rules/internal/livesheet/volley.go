package livesheet

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// A volley is the shots that are picked to fire, one for each weapon at most.
type volley []recordsheet.Shot

// keyOf names a shot in a link by its weapon's number: 3, or 3x2 for two rounds, or 3-cluster.
func (u *Unit) keyOf(shot recordsheet.Shot) string {
	key := strconv.Itoa(slices.Index(u.Design.Weapons(), shot.Weapon) + 1)
	if shot.Rounds > 1 {
		key += "x" + strconv.Itoa(shot.Rounds)
	}
	if shot.Munition != "" {
		key += "-" + shot.Munition
	}
	return key
}

// wayOf is how a weapon would fire: as it is picked, or else singly and with ammunition that it has.
func (u *Unit) wayOf(weapon *design.Item, picked volley) recordsheet.Shot {
	if chosen := picked.of(weapon); chosen != nil {
		return *chosen
	}
	ways := u.Ways(weapon)
	isLoaded := func(shot recordsheet.Shot) bool {
		rounds, _ := u.attacker().Supply(shot)
		return rounds > 0
	}
	return ways[max(0, slices.IndexFunc(ways, isLoaded))]
}

// readVolley reads a list of shots. It goes on past one that it cannot read, and reports the first.
func (u *Unit) readVolley(list string) (shots volley, err error) {
	var keys []string
	byKey := map[string]recordsheet.Shot{}
	for _, weapon := range u.Design.Weapons() {
		for _, shot := range u.Ways(weapon) {
			key := u.keyOf(shot)
			keys = append(keys, key)
			byKey[key] = shot
		}
	}
	for _, key := range tool.Split(strings.ToLower(list)) {
		shot, known := byKey[key]
		switch {
		case !known:
			err = cmp.Or(err, fmt.Errorf("%s is not one of this 'Mech's shots: %s", tool.Quote(key), strings.Join(keys, ", ")))
		case shots.of(shot.Weapon) != nil:
			err = cmp.Or(err, fmt.Errorf("the %s is listed twice", shot.Weapon.Label))
		default:
			shots = append(shots, shot)
		}
	}
	return shots, err
}

// of returns a weapon's shot, or nil.
func (shots volley) of(weapon *design.Item) *recordsheet.Shot {
	if at := slices.IndexFunc(shots, func(shot recordsheet.Shot) bool { return shot.Weapon == weapon }); at >= 0 {
		return &shots[at]
	}
	return nil
}

// Picked lists the shots that the player has picked, of those that can be taken.
func (u *Unit) Picked() []recordsheet.Shot {
	shots, _ := u.readVolley(u.Run.Text(volleyParam)) // a pick that no longer fits is simply dropped
	return slices.DeleteFunc(shots, func(shot recordsheet.Shot) bool { return u.hindrance(shot) != "" })
}

// hindrance says why a shot cannot be taken, or is "". A range that is not given is none.
func (u *Unit) hindrance(shot recordsheet.Shot) string {
	if why := u.attacker().CannotFire(shot); why != "" {
		return names.Capital(why)
	}
	if shot.Aimed() && u.Run.Has("range") {
		return u.AimShot(shot).Why
	}
	return ""
}

func (u *Unit) spell(shots volley) string {
	keys := make([]string, len(shots))
	for i, shot := range shots {
		keys[i] = u.keyOf(shot)
	}
	return strings.Join(keys, ",")
}

// toggled returns the volley without a shot if it has it, and otherwise with it in place of that weapon's other.
func (shots volley) toggled(shot recordsheet.Shot) volley {
	others := slices.DeleteFunc(slices.Clone(shots), func(other recordsheet.Shot) bool { return other.Weapon == shot.Weapon })
	if slices.Contains(shots, shot) {
		return others
	}
	return append(others, shot)
}
