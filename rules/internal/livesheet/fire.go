package livesheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (u *Unit) firePanel() *view.Node {
	picked := volley(u.Picked())
	list := view.El("div.sheet-weapons")
	for _, weapon := range u.Design.Weapons() {
		list.Add(u.weaponRow(weapon, picked))
	}
	if len(list.Kids) == 0 {
		return view.El("p", "It has no weapons.")
	}
	table := view.El("div.sheet-work", u.moveButtons(), RangeStepper(u.Run, 1, u.reach()), u.targetFields())
	work := view.El("div.sheet-work", list, u.trigger(picked), u.fields(ownDiceParam), u.dealt(), u.sums(picked))
	return view.El("div.sheet-columns", table, work)
}

// weaponRow is a weapon's button, with one for each way of firing it if it has several.
func (u *Unit) weaponRow(weapon *design.Item, picked volley) *view.Node {
	shot := u.wayOf(weapon, picked)
	pick := func(label any, way recordsheet.Shot) *view.Node {
		button := toggle(label, slices.Contains(picked, way), volleyParam, u.spell(picked.toggled(way)))
		return button.Set("disabled", u.hindrance(way) != "")
	}
	name := view.El("span", weapon.Label, " ", view.El("i", weapon.At), view.El("small", u.weaponNote(shot)))
	row := view.El("div.sheet-weapon", pick(view.Group(name, view.El("b", u.targetText(shot))), shot))
	if ways := u.Ways(weapon); len(ways) > 1 && slices.ContainsFunc(ways, u.canFire) {
		modes := view.Controls()
		for _, way := range ways {
			modes.Add(pick(way.Mode(), way))
		}
		row.Add(modes)
	}
	return row
}

func (u *Unit) canFire(shot recordsheet.Shot) bool { return u.attacker().CannotFire(shot) == "" }

func (u *Unit) targetText(shot recordsheet.Shot) string {
	if !shot.Aimed() || !u.canFire(shot) || u.AimShot(shot).Target == nil {
		return "–"
	}
	return strconv.Itoa(*u.AimShot(shot).Target) + "+"
}

// weaponNote gives a shot's figures, or how the weapon has fared in this turn, or why it cannot fire.
func (u *Unit) weaponNote(shot recordsheet.Shot) string {
	var parts []string
	firing, fired := u.Now.Fired[shot.Weapon.Index]
	switch why := u.hindrance(shot); {
	case fired:
		parts = append(parts, outcome(firing))
		if u.Jammed[shot.Weapon.Index] {
			parts = append(parts, "jammed")
		}
	case why != "":
		parts = append(parts, why)
	default:
		parts = append(parts, u.figures(shot))
	}
	if rounds, limited := u.attacker().Supply(shot); limited {
		parts = append(parts, "ammo "+strconv.Itoa(rounds))
	}
	return strings.Join(parts, " · ")
}

func outcome(firing recordsheet.Firing) string {
	rolled := fmt.Sprintf("rolled %d, needing %d", firing.Roll, firing.Target)
	switch {
	case firing.Roll == 0:
		return "Fired"
	case firing.Roll < firing.Target:
		return "Miss: " + rolled
	case firing.Hits > 0:
		return names.Count(firing.Hits, "hit") + ": " + rolled
	}
	return "Hit: " + rolled
}

func (u *Unit) figures(shot recordsheet.Shot) string {
	weapon := u.Figures(shot, u.Run.Int("range"))
	heat := "heat " + strconv.Itoa(shot.Heat())
	if !shot.Aimed() {
		return "No roll here · " + heat
	}
	damage := strconv.Itoa(weapon.Damage)
	if count := recordsheet.Size(weapon, shot.Rounds); count > 1 {
		damage = strconv.Itoa(count) + "×" + damage
	}
	text := fmt.Sprintf("Damage %s · %s · range %d/%d/%d", damage, heat, weapon.Short, weapon.Medium, weapon.Long)
	if weapon.Minimum > 0 {
		text += ", minimum " + strconv.Itoa(weapon.Minimum)
	}
	return text
}

// trigger fires the weapons that are picked, and says what they would do to the heat level.
func (u *Unit) trigger(picked volley) *view.Node {
	heat := 0
	for _, shot := range picked {
		heat += shot.Heat()
	}
	forecast := view.El("span", view.Link(recordsheet.HeatRule, "Heat"), " would end on ", view.El("b", u.HeatAfter(u.Run, heat)))
	label := "Pick weapons"
	if len(picked) > 0 {
		label = "Fire " + names.Count(len(picked), "weapon")
	}
	// A weapon that has fired drops out of those picked, but would be back in the next turn.
	fire := view.Button(label, u.do("fire", "weapons", u.spell(picked))+"&"+volleyParam+"=")
	if !u.Run.Has("range") && slices.ContainsFunc(picked, recordsheet.Shot.Aimed) {
		fire = view.Button("Give the range", "").Set("disabled", true)
	}
	return view.Controls(forecast, fire.Class("primary").Set("disabled", len(picked) == 0)).Class("sheet-line")
}

// dealt adds up this turn's damage to each location of the target, in the order of the first hit on each.
func (u *Unit) dealt() *view.Node {
	if len(u.Now.Dealt) == 0 {
		return nil
	}
	var places []string
	amounts := map[string][]string{}
	for _, hit := range u.Now.Dealt {
		place := names.Capital(hit.Where())
		if amounts[place] == nil {
			places = append(places, place)
		}
		amounts[place] = append(amounts[place], strconv.Itoa(hit.Amount))
	}
	var facts []any
	for _, place := range places {
		facts = append(facts, place, strings.Join(amounts[place], " + "))
	}
	list := view.El("section", heading(recordsheet.LocationTable, "Damage dealt in this turn"), view.Facts(facts...))
	return list.Reveal(fmt.Sprint("dealt ", len(u.Now.Dealt)))
}

// Explain gives the steps of each shot's target number and cluster roll, under its weapon's name, and the facts that they lack.
func (u *Unit) Explain(shots []recordsheet.Shot) (steps []tool.Step, open []string) {
	for _, shot := range shots {
		if !shot.Aimed() {
			continue
		}
		aim, title := u.AimShot(shot), shot.Weapon.Label+" ("+shot.Weapon.At+")"
		steps = append(steps, under(title+", to hit", aim.Steps)...)
		steps = append(steps, under(title+", cluster roll", u.attacker().ClusterModifiers(shot, u.scene().Foe))...)
		open = append(open, aim.Open...)
	}
	slices.Sort(open)
	return steps, slices.Compact(open)
}

func under(group string, steps []tool.Step) []tool.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Group = group
	}
	return steps
}

// sums explains the numbers of the weapons that are picked.
func (u *Unit) sums(picked volley) *view.Node {
	steps, open := u.Explain(picked)
	if len(picked) == 0 {
		return caption("Pick a weapon to see how its number is worked out.")
	}
	var cautions []*view.Node
	for _, caution := range u.AimShot(picked[0]).Cautions {
		cautions = append(cautions, caption(caution))
	}
	return view.Group(effect.OpenNotice(u.Run.Book, open), cautions, tool.Breakdown(u.Run.Book, steps))
}
