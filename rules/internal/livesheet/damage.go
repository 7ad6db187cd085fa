package livesheet

import (
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/outline"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// commonAmounts have a button each. Any other amount is typed.
var commonAmounts = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 20}

func (u *Unit) damagePanel() *view.Node {
	chosen := u.Design.Location(u.Run.Text(placeParam))
	fromRear := u.Run.Flag(rearParam)
	drawing := outline.Draw(u.Design, outline.Marks{
		Left: u.pointsLeft,
		Dress: func(plate *view.Node, location *design.Location, rear bool) {
			isChosen := location == chosen && rear == fromRear
			plate.Set("data-set", tool.Query(placeParam, location.At, rearParam, yesUnless(!rear)))
			plate.Set("role", "button", "tabindex", 0, "aria-pressed", strconv.FormatBool(isChosen))
		},
	})
	work := view.El("div.sheet-work")
	if chosen == nil {
		work.Add(view.El("p", "Tap a location to ", view.Link(recordsheet.DamageRule, "damage"), " it, or to see its slots. ",
			"Squares are armor, and diamonds are structure."))
	} else {
		work.Add(u.location(chosen, fromRear))
	}
	return view.El("div.sheet-columns", drawing, work.Add(u.criticalList(), u.incomingForm(), u.phaseLine()))
}

func (u *Unit) pointsLeft(at string) outline.Points {
	return outline.Points{
		Armor:     u.Left(at, recordsheet.Armor),
		Rear:      u.Left(at, recordsheet.Rear),
		Structure: u.Left(at, recordsheet.Structure),
	}
}

// location has all that can be done to one location.
func (u *Unit) location(location *design.Location, fromRear bool) *view.Node {
	title := "Damage to the " + strings.ToLower(location.Name)
	if fromRear {
		title += ", from behind"
	}
	hit := []any{"at", location.At, "rear", yesUnless(!fromRear)}
	pad := view.Controls().Class("sheet-pad")
	for _, amount := range commonAmounts {
		pad.Add(u.button(amount, "damage", append([]any{"amount", amount}, hit...)...))
	}
	other := view.Action("Take the hit", u.do("damage", hit...),
		numberBox("Damage", "amount", 1, mostDamage),
		view.Switch("Critical hits even if the armor holds", eventlog.Field("critical"), false))
	slots := view.Controls().Class("sheet-slots")
	for i := range location.Slots {
		slots.Add(u.slotButton(recordsheet.Place{At: location.At, Slot: i + 1}))
	}
	return view.Group(
		view.El("section.sheet-hit", heading(recordsheet.DamageRule, title), pad).Reveal(title),
		eventlog.Panel("Another amount", other),
		heading(recordsheet.SlotRule, "Its slots"),
		caption("Tap one to give it a critical hit, or to mend it. ", caseNote(location)),
		slots.Class("columns"),
		eventlog.Panel("Correct its points", u.pointMenus(location)),
	)
}

func caseNote(location *design.Location) *view.Node {
	if !location.CASE {
		return nil
	}
	return view.Link(recordsheet.ExplosionRule, "It has CASE.")
}

// slotButton hits a slot, or mends one that is hit.
func (u *Unit) slotButton(place recordsheet.Place) *view.Node {
	slot := u.Design.Location(place.At).Slots[place.Slot-1]
	label := view.Group(view.El("b", place.Slot), view.El("span", u.slotName(slot)))
	if u.Hit[place] {
		return u.button(label, "correct", "what", "slot", "at", place.At, "number", place.Slot, "to", 0).
			Class("struck").Add(view.El("span.visually-hidden", ", hit"))
	}
	return u.button(label, "critical", "at", place.At, "slot", place.Slot).Set("disabled", !slot.Hittable())
}

func (u *Unit) slotName(slot design.Slot) string {
	switch {
	case slot.Item == nil:
		return "–"
	case slot.Shared != nil:
		return slot.Item.Label + ", " + slot.Shared.Label
	case slot.Item.IsBin():
		return u.BinName(slot.Item) + ": " + strconv.Itoa(u.Shots(slot.Item))
	}
	return slot.Item.Label
}

// hitSlots names what critical hits have struck, in the locations that still stand.
func (u *Unit) hitSlots() (struck []string) {
	for _, location := range u.Design.Locations {
		for i, slot := range location.Slots {
			if u.Hit[recordsheet.Place{At: location.At, Slot: i + 1}] && !u.Gone(location.At) {
				struck = append(struck, slot.Item.Label+" ("+location.At+")")
			}
		}
	}
	return struck
}

func (u *Unit) criticalList() *view.Node {
	struck := u.hitSlots()
	if struck == nil {
		return nil
	}
	return view.El("p", view.Link(recordsheet.CriticalRule, "Critical hits"), ": ", strings.Join(struck, ", "), ".")
}

func (u *Unit) incomingForm() *view.Node {
	tables := append([]view.Choice{{Label: "Weapon"}}, tool.Choices(recordsheet.Punch, recordsheet.Kick)...)
	fields := view.El("div.fields",
		numberBox("Damage", "amount", 1, mostDamage),
		numberBox("In groups of", "group", 1, mostDamage),
		eventlog.Menu("From", "side", recordsheet.FromFront, tool.Choices(recordsheet.Sides...)),
		eventlog.Menu("Table", "table", "", tables),
	)
	return eventlog.Panel("Damage whose location is not rolled yet", view.Action("Roll its locations", u.do("incoming"), fields))
}

// phaseLine counts the damage towards a Piloting roll, and lets the player start that count afresh.
func (u *Unit) phaseLine() *view.Node {
	if u.Now.Damage == 0 {
		return nil
	}
	count := view.El("span", view.Link(recordsheet.PilotingRule, strconv.Itoa(u.Now.Damage)+" damage in this phase"))
	return view.Controls(count, u.button("New phase", "phase")).Class("sheet-line")
}
