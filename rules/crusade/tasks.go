package crusade

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const diceHint = "Each die, in order"

// tasks shows the honour or scar just taken, if there is one, and what to do next.
func (p rosterPage) tasks() *view.Node {
	got := p.latest
	if got.entry != len(p.events) {
		return p.nextTask()
	}
	if got.rolled && got.mark.rerolls < p.r.Whole(advanceRule, "rerolls") {
		return p.rerollTask(got)
	}
	return view.Group(view.El("p.award", got.unit.label(), " has ", p.mark(*got.mark)).Reveal(got.entry), p.nextTask())
}

// nextTask walks the player through what follows a battle, one step at a time:
// experience, then honours, then scars, then the relic at stake.
func (p rosterPage) nextTask() *view.Node {
	if !p.lastBattle().debriefed {
		return p.debriefTask(p.lastBattle())
	}
	if unit := find(p.Units, func(unit *Unit) bool { return unit.OwedHonours > 0 }); unit != nil {
		return p.honourTask(unit)
	}
	if unit := find(p.Units, func(unit *Unit) bool { return unit.OwedScars > 0 }); unit != nil {
		return p.scarTask(unit)
	}
	return p.relicTask(p.lastBattle())
}

// xpBox asks for the XP that a battle gave a unit. It is blank for none.
func xpBox(label string, unit *Unit, xp int) *view.Node {
	shown := ""
	if xp != 0 {
		shown = strconv.Itoa(xp)
	}
	return eventlog.Box(label, "number", xpPrefix+strconv.Itoa(unit.ID), shown, "min", 0, "placeholder", "0 XP")
}

func (p rosterPage) debriefTask(battle *Battle) *view.Node {
	fighters := stillServing(battle.units)
	boxes := view.El("div.fields")
	advice := view.El("p", view.Link(experienceRule, "This Skirmish gives no experience"), ".")
	if battle.givesXP {
		advice = view.El("p", "Enter the XP that each unit earned by ", view.Link("crusade-rules-in-use", "the publisher's rules"), ".")
		for _, unit := range fighters {
			boxes.Add(xpBox(unit.label(), unit, 0))
		}
	}
	form := view.Action(debrief.Label, eventlog.Do(debrief.Name), boxes, unitTicks(failedField, fighters, nil))
	return eventlog.Task("After the battle", advice, form)
}

func (p rosterPage) rerollTask(got award) *view.Node {
	dice := view.Input(diceHint, "text", tool.Rolled.Name, "", "required", true)
	return eventlog.Task(got.unit.label()+" rolled an honour",
		view.El("p", p.mark(*got.mark)),
		view.Controls(button(keepHonour).Class("primary"), button(rerollHonour)),
		// This comes after the buttons, since the preview of its link opens downwards and would cover them.
		view.El("p", "You may reroll it, but ", view.Link(advanceRule, "the new result is binding"), "."),
		view.Fold("Reroll with real dice", view.Action("Use these", eventlog.Do(rerollHonour.Name), dice)),
	)
}

// honourTask offers the tables that are open to a unit, and the ways to take a result from the one picked.
func (p rosterPage) honourTask(unit *Unit) *view.Node {
	tables := append(traitTables(p.r, unit), tool.Need[*book.Table](p.r, weaponTable))
	picked := tables[0]
	var choices []view.Choice
	for _, t := range tables {
		choices = append(choices, view.Choice{Value: t.ID, Label: t.Name})
		if t.ID == p.r.Text("table") {
			picked = t
		}
	}
	choices = append(choices, view.Choice{Value: otherBook, Label: "One from another book"})
	from := picked.ID
	if p.r.Text("table") == otherBook {
		from = otherBook
	}
	// Taking the honour clears the menu, for the next unit.
	query := eventlog.Do(takeHonour.Name, "unit", unit.ID, "table", from) + "&table="
	var forms *view.Node
	switch from {
	case otherBook:
		forms = view.Action("Take it", query, eventlog.Box("Name of the honour", "text", chooseField.Name, "", "required", true))
	case weaponTable:
		forms = drawForms(picked, query, "checkbox", eventlog.Box(weaponField.Label, "text", weaponField.Name, "", "required", true))
	default:
		forms = drawForms(picked, query, "radio", nil)
	}
	return eventlog.Task(unit.label()+" is "+unit.Rank+": take an honour",
		view.Controls(view.Select("Table", "table", from, choices)),
		forms,
		view.Controls(eventlog.Button("Take no honour", passUp.Name, "unit", unit.ID).Class("quiet")),
	)
}

// drawForms roll on a table, or choose from it with chips of a kind. Each starts with the field, if there is one.
func drawForms(t *book.Table, query, chips string, field *view.Node) *view.Node {
	titles := nameChoices(titlesOf(t))
	isFirst := func(value string) bool { return value == titles[0].Value }
	choose := view.Action("Take it", query, field,
		view.Chips(chooseField.Label, chips, eventlog.Field(chooseField.Name), isFirst, titles),
		view.Switch(agreedField.Label, eventlog.Field(agreedField.Name), false),
	)
	return view.El("div.draw",
		view.Action("Roll", query, field, eventlog.OwnDice(diceHint)),
		view.Fold("Choose instead", view.El("p", "See ", view.Link(t.ID, "what each result does"), "."), choose),
	).Set("data-key", t.ID)
}

func (p rosterPage) scarTask(unit *Unit) *view.Node {
	return eventlog.Task(unit.label()+" takes a scar",
		drawForms(tool.Need[*book.Table](p.r, scarTable), eventlog.Do(takeScar.Name, "unit", unit.ID), "radio", nil),
		view.Controls(eventlog.Button("Take no scar", passUp.Name, "unit", unit.ID, "on", scarLine).Class("quiet")),
	)
}

// usualWay is how a battle of this kind most often brings a relic.
func usualWay(battle *Battle) string {
	if battle.Kind == warzone {
		return claimed
	}
	return taken
}

func (p rosterPage) relicTask(battle *Battle) *view.Node {
	switch {
	case battle.relicAtStake(won):
		return eventlog.Panel("Did that win bring a relic?", p.gainRelicForm(usualWay(battle))).Class("task")
	case p.owesRelic():
		buttons := view.Controls()
		for _, relic := range p.Relics {
			buttons.Add(eventlog.Button("Give up "+relic.Name, loseRelic.Name, relicField.Name, relic.Name))
		}
		return eventlog.Task("The winner takes a relic", buttons, view.El("p", "If they take none, just play on."))
	}
	return nil
}
