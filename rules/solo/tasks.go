package solo

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// task is what the player has to do in the present phase.
func (p page) task() *view.Node {
	switch p.Phase {
	case moving:
		return p.moveTask()
	case scanning:
		return p.scanTask()
	case firing:
		return p.fireTask()
	}
	return eventlog.Task("The game is over",
		p.briefing(),
		view.El("p", "To play again, open the line of saves above and start a new one."),
	)
}

// next is the button that ends the phase. It stands out once nothing is left to do in it.
func (p page) next(ready bool) *view.Node {
	label := "On to " + phaseNames[p.following()]
	if p.following() == moving {
		label = "Start turn " + strconv.Itoa(p.Turn+1)
	}
	button := view.Button(label, eventlog.Do(nextPhase.Name)+"&"+deselect).Set("data-key", "next")
	if ready {
		button.Class("primary")
	}
	units := len(p.all(ownUnit))
	switch {
	case units == 0:
		lost := eventlog.Button("End the game: lost", endGame.Name, "result", "lost")
		return view.Group(view.El("p", "You have no unit left."), view.Controls(lost, button))
	case units == len(p.Pieces):
		won := eventlog.Button("End the game: won", endGame.Name)
		return view.Group(view.El("p", "No blip or enemy is left."), view.Controls(won, button))
	}
	return view.Controls(button)
}

func (p page) moveTask() *view.Node {
	due := p.waiting(blip, 1)
	task := eventlog.Task("Move", view.El("p", p.initiative.words(), ". Move your units as usual."))
	if p.Turn == 1 && len(due) > 0 {
		task.Add(view.El("p", p.deployment, "."))
	}
	task.Add(p.moveList())
	if len(due) == 0 {
		return task.Add(p.next(true))
	}
	oneAtATime := view.Controls()
	for _, marker := range due {
		oneAtATime.Add(eventlog.Button(marker.Name, moveBlips.Name, "blip", marker.ID))
	}
	ownDice := view.Input("Direction and distance for each blip", "text", tool.Rolled.Name, "", "placeholder", "3,5,1,2")
	return task.Add(
		view.Controls(eventlog.Button(moveBlips.Label, moveBlips.Name).Class("primary").Set("data-key", "next")),
		view.Fold("One at a time, or with real dice", oneAtATime, p.form(moveBlips.Name, nil, ownDice)),
	)
}

// moveList says how each blip has moved, and what each enemy was last ordered to do.
func (p page) moveList() *view.Node {
	list := view.El("ul")
	for _, marker := range p.all(blip) {
		if marker.acts > 0 {
			list.Add(view.El("li", view.El("strong", marker.Name, ": "), marker.move))
		}
	}
	for _, mech := range p.all(enemy) {
		list.Add(view.El("li", view.El("strong", mech, ": "), "you move it. Last order: ", cmp.Or(mech.Order, "none yet")))
	}
	if len(list.Kids) == 0 {
		return nil
	}
	return list
}

// scanningUnit returns the unit whose scan is next, and all that have a scan left.
// It is the one picked, or else the first of them.
func (p page) scanningUnit() (unit *Piece, able []*Piece) {
	able = p.waiting(ownUnit, p.r.Whole(scanRule, "per_unit"))
	picked := p.find(p.r.Text("pick"), ownUnit)
	switch {
	case len(able) == 0:
		return nil, nil
	case slices.Contains(able, picked):
		return picked, able
	}
	return able[0], able
}

func (p page) scanTask() *view.Node {
	task := eventlog.Task("Scan", p.justScanned())
	unit, able := p.scanningUnit()
	if unit == nil || len(p.all(blip)) == 0 {
		return task.Add(p.next(true))
	}
	units := view.Controls().Set("role", "group", "aria-label", "Scanning unit")
	for _, each := range able {
		units.Add(pressable(each, "range=&pick="+each.ID, each == unit))
	}
	aimed := p.find(p.r.Text("aim"), blip)
	blips := view.Controls().Set("role", "group", "aria-label", "Blip to scan")
	for _, marker := range p.all(blip) {
		label := marker.Name
		if p.Mapped {
			label += " · " + hexes(unit.Hex.distance(marker.Hex))
		}
		blips.Add(pressable(label, "range=&aim="+marker.ID, marker == aimed))
	}
	prompt := view.El("p", "Pick a unit and a blip. The ", view.Link("solo-cards", "deck"), " has ", p.CardsLeft, " left.")
	return task.Add(prompt, units, blips, p.aiming(unit, aimed), p.next(false))
}

// justScanned shows the cards and the result of the last event, if that was a scan.
func (p page) justScanned() *view.Node {
	last := p.lastScan
	if last.entry != len(p.events) {
		return nil
	}
	outcome := view.El("strong", "Blip ", last.marker.ID, ", ", strings.ToLower(names.Label(last.scan.outcome)))
	drawn := view.El("div.drawn", last.hand(), view.El("p", outcome, ": ", last.sequel(), "."))
	if last.marker.Kind == enemy {
		drawn.Add(view.El("p", view.El("strong", p.linked(last.marker)), ", ", skills(last.marker), "."))
	}
	return drawn.Reveal(last.entry)
}

// aiming shows the odds of one scan, and asks for what the page cannot know.
func (p page) aiming(unit, marker *Piece) *view.Node {
	if marker == nil {
		return nil
	}
	asked := view.El("div.aiming").Reveal(fmt.Sprint(unit.ID, " at ", marker.ID, " ", p.r.Has("range")))
	distance := unit.Hex.distance(marker.Hex)
	if !p.Mapped {
		// The box acts as soon as it changes, and the scan reads it, so the scan's button carries no distance.
		box := view.Input("Range in hexes", "number", "range", p.r.Text("range"), "min", 0, "required", true)
		asked.Add(view.Action("Show the odds", "", box).Instant())
		if !p.r.Has("range") {
			return asked
		}
		distance = p.r.Int("range")
	}
	return asked.Add(
		p.scanner.odds(p.deck, distance).view(),
		view.El("p", view.El("strong", "Does ", unit, " have line of sight to ", marker, "?")),
		p.scanForm(unit, marker),
	)
}

// scanForm makes the scan. Either of its buttons uses any cards and dice that are typed in.
func (p page) scanForm(unit, marker *Piece) *view.Node {
	cards := cardsParam
	cards.Name = eventlog.Field(cards.Name)
	submit := func(label string) *view.Node { return view.El("button", label).Set("type", "submit") }
	contactRoll := view.Input("Your contact roll", "text", tool.Rolled.Name, "", "placeholder", "Such as 9, or 4,5")
	form := view.El("form.action.scan",
		view.Controls(submit(scanBlip.Label).Class("primary"), view.Button("No", "aim=&range=")),
		view.Fold("Use real cards", view.Controls(cards.Field(p.r.Book, ""), contactRoll, submit("Scan with these"))),
	)
	return form.Set("data-set", eventlog.Do(scanBlip.Name, "unit", unit.ID, "blip", marker.ID, "sight", "yes"))
}

func (p page) fireTask() *view.Node {
	task := eventlog.Task("The enemy fires")
	for _, mech := range p.all(enemy) {
		heading := view.El("h3", p.linked(mech), " ", view.El("small", skills(mech)))
		task.Add(view.El("div.orders", heading, p.ordersOf(mech)).Set("data-key", mech.ID))
	}
	allOrdered := len(p.waiting(enemy, 1)) == 0
	return task.Add(view.El("p", "Resolve every attack and then heat, as usual."), p.next(allOrdered))
}

// ordersOf shows an enemy's orders for this turn, or the form that rolls them.
func (p page) ordersOf(mech *Piece) *view.Node {
	if mech.acts > 0 {
		facts := []any{"Stance", names.Label(mech.Stance), "Target", mech.Target}
		if mech.Weapons != "" {
			facts = append(facts, "Fires", mech.Weapons)
		}
		order := view.El("p", view.Link(tacticsGrid, mech.Order), view.Mark("house"))
		return view.Group(view.Facts(facts...), order, p.fireButton(mech))
	}
	fields := view.El("div.fields", eventlog.Box("Its heat", "number", "heat", mech.Heat, "min", 0))
	if mech.sheet != nil {
		fields = view.El("div.fields", view.El("p", "Heat ", mech.Heat, ", by its record sheet."))
	}
	if !p.Mapped {
		for _, unit := range p.all(ownUnit) {
			fields.Add(eventlog.Box("Range to "+unit.String(), "number", "range."+unit.logID(), "", "min", 0))
		}
	}
	query := eventlog.Do(giveOrders.Name, "enemy", mech.ID)
	return view.Action(giveOrders.Label, query, fields, eventlog.OwnDice("Your stance roll"))
}
