package livesheet

import (
	"strconv"

	"loremaster/rules/eventlog"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (u *Unit) movePanel() *view.Node {
	speeds, note := u.MP()
	whole, _ := (&Unit{Sheet: recordsheet.New(u.Design, u.Rules, u.Gunnery, u.Piloting), Run: u.Run}).MP()
	moving := view.El("div.sheet-work", u.moveButtons())
	if speeds != whole {
		moving.Add(caption(view.Link(recordsheet.CriticalRule, "Damage"), " and ", view.Link(recordsheet.HeatTable, "heat"),
			" have slowed it from ", whole.String(), "."))
	}
	if speeds.Overdrive > 0 {
		moving.Add(caption("This site lacks the figures for ", view.Link("overdrive", "Overdrive"),
			", which reaches ", speeds.Overdrive, " MP. For that, choose Sprint and correct the heat by hand."))
	}
	if note != "" {
		moving.Add(caption(note))
	}
	moving.Add(u.fields(realistic))
	return view.El("div.sheet-columns", moving, u.pilotingPart())
}

// moveButtons says how the 'Mech moves in this turn. A jump's hexes are asked for once it is chosen.
func (u *Unit) moveButtons() *view.Node {
	speeds, _ := u.MP()
	row := view.El("fieldset.field.sheet-moves", view.El("legend", view.Link(recordsheet.MoveHeatRule, "Its movement in this turn")))
	offer := func(label string, mp int, move recordsheet.Movement) {
		if speeds.Forbids(move) != "" {
			return
		}
		button := u.button(label, "move", "mode", move.Mode, "masc", yesUnless(!move.MASC))
		if mp > 0 {
			button.Add(view.El("small", mp, " MP"))
		}
		isChosen := u.Now.Move == move.Mode && u.Now.MASC == move.MASC
		row.Add(button.Set("aria-pressed", strconv.FormatBool(isChosen), "disabled", u.CannotMove(move.Mode) != ""))
	}
	offer("Still", 0, recordsheet.Movement{Mode: recordsheet.Still})
	offer("Walk", speeds.Walk, recordsheet.Movement{Mode: recordsheet.Walk})
	offer("Run", speeds.Run, recordsheet.Movement{Mode: recordsheet.Run})
	offer("Sprint", speeds.Sprint, recordsheet.Movement{Mode: recordsheet.Sprint})
	offer("MASC", speeds.Boosted, recordsheet.Movement{Mode: speeds.BoostedMode(), MASC: true})
	offer("Jump", speeds.Jump, recordsheet.Movement{Mode: recordsheet.Jump, Hexes: speeds.Jump})
	if u.Now.Move != recordsheet.Jump || speeds.Jump < 2 || u.CannotMove(recordsheet.Jump) != "" {
		return row
	}
	hexes := view.El("fieldset.field.sheet-moves", view.El("legend", "Hexes jumped"))
	for count := 1; count <= speeds.Jump; count++ {
		button := u.button(count, "move", "mode", recordsheet.Jump, "hexes", count)
		hexes.Add(button.Set("aria-pressed", strconv.FormatBool(count == u.Now.Hexes)))
	}
	return view.Group(row, hexes)
}

// pilotingPart gives the number of any Piloting roll, and calls for those that only the player can see are due.
func (u *Unit) pilotingPart() *view.Node {
	steps := u.PilotingSum(u.scene().Side)
	part := view.El("div.sheet-work",
		heading(recordsheet.PilotingRule, "A Piloting roll needs "+strconv.Itoa(recordsheet.Total(steps))),
		tool.Breakdown(u.Run.Book, steps),
	)
	fall := eventlog.Panel("Fall without a roll",
		view.Action("Fall", u.do("fall"), eventlog.Menu("Levels", "levels", "0", numbers(0, recordsheet.MostLevels))))
	if u.Prone {
		stand := u.button("Try to stand", "piloting", "event", recordsheet.StandingUp).Class("primary")
		why := u.CannotStand()
		return part.Add(view.Controls(stand.Set("disabled", why != "")), caption(names.Capital(why)), fall)
	}
	var events []view.Choice
	for _, event := range u.Rules.Piloting.Events {
		if event.Name != recordsheet.StandingUp {
			events = append(events, view.Choice{Value: event.Key, Label: event.Name + " (" + view.Signed(event.Modifier) + ")"})
		}
	}
	return part.Add(view.Action("Call for the roll", u.do("piloting"), eventlog.Menu("Event", "event", "", events)), fall)
}
