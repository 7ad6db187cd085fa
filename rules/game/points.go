package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// pointOf returns a Point's sheet, which is blank if nothing has happened on it. It is nil for a 'Mech.
func (f *fight) pointOf(u *Unit) *recordsheet.Point {
	r := f.g.r
	suit := book.Peek[*book.Equipment](r.Book, u.Record)
	if u.point != nil || !u.isPoint() || suit == nil {
		return u.point
	}
	return recordsheet.NewPoint(r, suit, r.Whole(recordsheet.SuitRule, "troopers"))
}

const mostTrooperDamage = 999

var pointActions = eventlog.Tracker[fight]{
	{
		Name: "point-fire", Label: "Fire", Code: sheetsCode, Decide: (*fight).decidePointFire, Apply: (*fight).applySheets,
		Fields: []tool.Param{unitField, targetField, {Name: "weapon", Label: "Weapon", Required: true}},
	},
	{
		Name: "point-trooper", Label: "Set", Code: sheetsCode, Decide: (*fight).decideTrooper, Apply: (*fight).applySheets,
		Fields: []tool.Param{
			unitField,
			{Name: "trooper", Label: "Trooper", Type: tool.Number, Min: 1, Max: 99, Required: true},
			{Name: "left", Label: "Damage that it can still take", Type: tool.Number, Max: mostTrooperDamage, Required: true},
		},
	},
}

// trooperHit is damage to one trooper, counted from 1. Below 0 it is a correction.
type trooperHit struct{ Trooper, Amount int }

// pointShot is a Point's attack. Roll is under Target if it missed.
type pointShot struct {
	Weapon             string
	Target, Roll, Hits int
	Damage             int
}

func (shot *pointShot) damage() int {
	if shot == nil {
		return 0
	}
	return shot.Damage
}

func (f *fight) chosenPoint(in eventlog.Input) (*Unit, *recordsheet.Point) {
	u := f.chosen(in, unitField.Name)
	point := f.pointOf(u)
	if point == nil {
		tool.Stop(fmt.Errorf("%s is not a Point of battle armor", u))
	}
	return u, point
}

// aimPoint gives the target number of one of a Point's weapons. The target may be nil.
func (f *fight) aimPoint(u, target *Unit, weapon *book.Equipment) recordsheet.Aim {
	r := f.g.r
	// Battle armor takes no modifier for its own movement.
	more := effect.Facts{"move": recordsheet.Still}
	if target != nil && target.sheet != nil {
		more["target.state"] = strings.Join(slices.Concat(r.List("target.state"), target.sheet.AsTarget()), ",")
	}
	aim := battle.Aimer(r, f.factsOf(u, target), u.side)
	return aim(recordsheet.Attack{Gunnery: u.Gunnery, Piloting: u.Piloting, Weapon: weapon, Facts: more})
}

// whyNoShot says why a Point cannot fire a weapon now, or is "".
func (f *fight) whyNoShot(u *Unit, point *recordsheet.Point, arm *book.SuitWeapon, aim recordsheet.Aim) string {
	switch {
	case point.Active() == 0:
		return "No trooper is left"
	case u.firedIn[arm.Weapon] == f.Turn():
		return "It has fired in this turn"
	case point.Spent(arm):
		return "No salvo is left"
	case !f.g.r.Has("range"):
		return "Give the range"
	}
	return aim.Why
}

func (f *fight) decidePointFire(in eventlog.Input) ([]any, error) {
	r, path := in.Run, "point"+strconv.Itoa(in.Entry)
	u, point := f.chosenPoint(in)
	at := slices.IndexFunc(point.Suit.Arms, func(arm book.SuitWeapon) bool { return arm.Weapon == in.Text("weapon") })
	if at < 0 {
		return nil, tool.Invalid(eventlog.Field("weapon"), "%s does not carry it", u)
	}
	arm := &point.Suit.Arms[at]
	weapon := tool.Need[*book.Equipment](r, arm.Weapon)
	changed, target := f.declare(u, in)
	aim := f.aimPoint(u, target, weapon)
	if why := f.whyNoShot(u, point, arm, aim); why != "" {
		return nil, errors.New(strings.ToLower(why))
	}
	shot := &pointShot{Weapon: arm.Weapon, Target: *aim.Target, Roll: r.Roll(path, dice.TwoD6).Total}
	changed.Shot = shot
	if shot.Roll < shot.Target {
		return eventlog.Values(changed), nil
	}
	_, _, shot.Hits = recordsheet.SuitSpread(r, arm, point.Active()).Roll(r, path+"/hits")
	shot.Damage = shot.Hits * weapon.Damage
	groups := recordsheet.DamageGroups(weapon, shot.Hits)
	changed.Troopers = f.spreadOverTroopers(in, target, groups)
	if sheet := f.sheetOf(target); sheet != nil {
		struck := sheet.Begin(r, path+"/target", recordsheet.Scene{})
		for _, group := range groups {
			struck.Incoming(group, group, recordsheet.AspectOf(r))
		}
		if !livesheet.UsesOwnDice(r) {
			struck.RollAll(func(due recordsheet.Due) bool { return due.Roll != recordsheet.PilotingRoll })
		}
		changed.Landed = struck.Events()
	}
	return eventlog.Values(changed), nil
}

// spreadOverTroopers puts each group of damage on a trooper drawn by lot, if the target is a Point.
func (f *fight) spreadOverTroopers(in eventlog.Input, target *Unit, groups []int) (hits []trooperHit) {
	point := f.pointOf(target)
	if point == nil {
		return nil
	}
	left, lot := slices.Clone(point.Left), in.Run.Stream("troopers"+strconv.Itoa(in.Entry))
	for _, damage := range groups {
		var active []int
		for i := range left {
			if left[i] > 0 {
				active = append(active, i)
			}
		}
		if len(active) == 0 {
			break
		}
		struck := active[lot.Below(len(active))]
		left[struck] -= damage
		hits = append(hits, trooperHit{Trooper: struck + 1, Amount: damage})
	}
	return hits
}

func (f *fight) decideTrooper(in eventlog.Input) ([]any, error) {
	u, point := f.chosenPoint(in)
	trooper, left := in.Int("trooper"), in.Int("left")
	switch {
	case trooper > len(point.Left):
		return nil, tool.Invalid(eventlog.Field("trooper"), "the Point has %s", names.Count(len(point.Left), "trooper"))
	case left > point.Boxes:
		return nil, tool.Invalid(eventlog.Field("left"), "a trooper can take at most %d", point.Boxes)
	}
	hit := trooperHit{Trooper: trooper, Amount: point.Left[trooper-1] - left}
	return eventlog.Values(sheetsChanged{Unit: u.ID, Target: u.ID, Troopers: []trooperHit{hit}}), nil
}

func (f *fight) hitTroopers(u *Unit, e eventlog.Event, hits []trooperHit) {
	for _, hit := range hits {
		u.point = f.pointOf(u)
		e.Expect(u.point != nil, "it hits a trooper of a unit that has none")
		left := &u.point.Left[e.Within(hit.Trooper, 1, len(u.point.Left))-1]
		*left = min(max(*left-hit.Amount, 0), u.point.Boxes)
		if tell := f.details.Teller(e, u.String()); tell != nil {
			tell(recordsheet.SuitRule, fmt.Sprintf("Trooper %d has %d left", hit.Trooper, *left))
		}
	}
}

func (f *fight) applyShot(u *Unit, e eventlog.Event, shot *pointShot) {
	if shot == nil {
		return
	}
	u.point = f.pointOf(u)
	e.Expect(u.point != nil, "it is a Point's attack by a 'Mech")
	u.point.Salvos[shot.Weapon]++
	if u.firedIn == nil {
		u.firedIn = map[string]int{}
	}
	u.firedIn[shot.Weapon] = f.Turn()
	outcome := "Miss"
	if shot.Roll >= shot.Target {
		outcome = fmt.Sprintf("%s, for %d damage", names.Count(shot.Hits, "hit"), shot.Damage)
	}
	if tell := f.details.Teller(e, u.String()); tell != nil {
		tell(recordsheet.SuitRule, fmt.Sprintf("Rolled %d, needing %d. %s", shot.Roll, shot.Target, outcome))
	}
}

// pointView is a Point's sheet: its weapons against the target, and its troopers.
func (f *fight) pointView(u, target *Unit, point *recordsheet.Point) *view.Node {
	r := f.g.r
	weapons, sums, reach := view.El("div.sheet-weapons"), view.Group(), 0
	for i := range point.Suit.Arms {
		arm := &point.Suit.Arms[i]
		weapon := tool.Need[*book.Equipment](r, arm.Weapon)
		aim := f.aimPoint(u, target, weapon)
		weapons.Add(view.El("div.sheet-weapon", f.pointTrigger(u, target, arm, weapon, aim)))
		sums.Add(view.El("h3", weapon.Name), tool.Breakdown(r.Book, aim.Steps))
		reach = max(reach, weapon.Long)
	}
	return view.El("div.live-sheet",
		view.Headline(view.El("strong", view.Link(u.Record, u.String())), " ", names.Count(point.Active(), "trooper")),
		view.El("div.sheet-work",
			livesheet.RangeStepper(r, 0, reach), livesheet.TargetMovement(r),
			eventlog.Panel("Side, cover and other modifiers", view.El("div.fields", livesheet.CoverFields(r))),
			weapons,
			eventlog.Panel("How each number is worked out", sums),
		),
		view.El("h2", "Damage that each trooper can still take"),
		trooperMenus(u, point),
		view.El("p.caption", "Each hit on the Point strikes a trooper drawn by lot. Roll a leg or swarm attack with the ",
			view.Href(tool.Address("battle-armor", tool.Query("suit", u.Record)), "battle armor tool"), ", and mark its damage by hand."),
	)
}

func (f *fight) pointTrigger(u, target *Unit, arm *book.SuitWeapon, weapon *book.Equipment, aim recordsheet.Aim) *view.Node {
	point := f.pointOf(u)
	note := f.whyNoShot(u, point, arm, aim)
	if target == nil {
		note = "Choose a target"
	}
	if note != "" {
		return view.Button(view.El("span", weapon.Name, view.El("small", note)), "").Set("disabled", true)
	}
	note = fmt.Sprintf("Tap to fire · damage %d for each hit", weapon.Damage)
	if arm.Salvos > 0 {
		note += " · " + names.Count(arm.Salvos-point.Salvos[arm.Weapon], "salvo") + " left"
	}
	label := view.Group(view.El("span", weapon.Name, view.El("small", note)), view.El("b", *aim.Target, "+"))
	return eventlog.Button(label, "point-fire", unitField.Name, u.ID, targetField.Name, target.ID, "weapon", arm.Weapon)
}

func trooperMenus(u *Unit, point *recordsheet.Point) *view.Node {
	var choices []view.Choice
	for left := point.Boxes; left >= 0; left-- {
		choices = append(choices, view.Choice{Value: strconv.Itoa(left), Label: strconv.Itoa(left)})
	}
	menus := view.El("div.game-troopers")
	for i, left := range point.Left {
		menu := eventlog.Menu("No. "+strconv.Itoa(i+1), "left", strconv.Itoa(left), choices)
		query := eventlog.Do("point-trooper", unitField.Name, u.ID, "trooper", i+1)
		menus.Add(view.Action("Set", query, menu).Class("unit-mark").Instant().Set("data-key", query))
	}
	return menus
}
