package crusade

import (
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// slipsScreen corrects what is not on a card: battles, purchases, the round and the totals.
func (p rosterPage) slipsScreen() *view.Node {
	advice := view.El("p", "All that came after a slip is kept. To correct a unit, open its card. To correct a relic, open Relics.")
	totals := p.form(correctTotals.Name, nil, eventlog.Box("This round's number", "number", roundField.Name, p.Round, "min", 1))
	return view.El("div.tracker",
		p.summary(),
		eventlog.Task("Correct a slip", advice, view.Controls(backToRoster().Class("primary"))),
		p.battleList(),
		p.purchaseList(),
		p.removedList(),
		eventlog.Panel("RP, supply and round", totals),
		p.History.Recent(p.r),
		p.History.Latest(p.r, p.events),
	)
}

func (p rosterPage) battleList() *view.Node {
	if len(p.Battles) == 0 {
		return nil
	}
	list := view.El("ul.unit-list")
	for _, battle := range slices.Backward(p.Battles) {
		screen := battleScreen + strconv.Itoa(battle.number)
		isOpen := p.r.Text(cardParam.Name) == screen
		name := fmt.Sprintf("Battle %d, in round %d", battle.number, battle.Round)
		item := listItem(name, joined(" · ", battle.description(), battle.prize), screen, slipsScreen, isOpen)
		if isOpen {
			item.Add(p.battleCorrections(battle))
		}
		list.Add(item)
	}
	advice := view.El("p", "For a battle that you left out, record it now and then correct its round here.")
	return eventlog.Panel("Battles", advice, list).Set("open", true)
}

func (p rosterPage) battleCorrections(battle *Battle) *view.Node {
	corrections := view.El("div.card-actions")
	if battle.debriefed {
		corrections.Add(p.battleForm(battle))
	} else {
		corrections.Add(view.El("p", "Go back and enter this battle's experience first."))
	}
	tradeAdvice := view.El("p", "A trade counts from the start of round ", battle.Round, ".")
	gain := p.gainRelicForm(usualWay(battle), battleField.Name, battle.number)
	corrections.Add(keyedFold("A relic gained then", tradeAdvice, gain))
	if len(p.Relics) > 0 {
		var held []view.Choice
		for _, relic := range p.Relics {
			held = append(held, view.Choice{Value: relic.Name, Label: relic.Name})
		}
		form := p.form(loseRelic.Name, []any{battleField.Name, battle.number},
			eventlog.Menu(relicField.Label, relicField.Name, "", held),
			eventlog.Menu("How", "how", taken, waysToLose),
		)
		corrections.Add(keyedFold("A relic lost then", tradeAdvice, form))
	}
	advice := view.El("p", "Its XP goes too, with the honours and scars that followed from it. The round's RP stays.")
	remove := view.Controls(button(removeBattle, battleField.Name, battle.number))
	return corrections.Add(keyedFold("A battle recorded by mistake", advice, remove))
}

// radios stands in for a field of a form that starts with a choice made.
func radios(label, name, chosen string, choices []view.Choice) *view.Node {
	isChosen := func(value string) bool { return value == chosen }
	return view.Chips(label, "radio", eventlog.Field(name), isChosen, choices).Set("data-key", eventlog.Field(name))
}

func (p rosterPage) battleForm(battle *Battle) *view.Node {
	unopposed := eventlog.Field(unopposedField.Name)
	failed := filter(p.Units, func(unit *Unit) bool { return battle.outcomeFor(unit).failed })
	xp := view.El("div.fields")
	for _, unit := range p.Units {
		xp.Add(xpBox("XP for "+unit.label(), unit, battle.outcomeFor(unit).xp))
	}
	return p.form(mendBattle.Name, []any{battleField.Name, battle.number, wholeField.Name, "yes"},
		radios("Kind", "kind", battle.Kind, battleKinds),
		radios("Result", "result", battle.Result, battleResults),
		eventlog.Box(roundField.Label, "number", roundField.Name, battle.Round, "min", 1),
		eventlog.Box(opponentField.Label, "text", opponentField.Name, battle.opponent),
		view.Switch(unopposedField.Label, unopposed, battle.unopposed()).Set("data-key", unopposed),
		unitTicks(fightersField, p.Units, battle.units),
		xp,
		unitTicks(failedField, p.Units, failed),
		nameTicks(fieldedField, p.fieldable(battle), battle.Relics),
	)
}

// nameTicks is a field that lists some of the names offered, or nil if there are none.
func nameTicks(field tool.Param, offered, ticked []string) *view.Node {
	if len(offered) == 0 {
		return nil
	}
	return eventlog.Ticks(field.Label, field.Name, nameKeys(ticked), nameChoices(offered))
}

// actionItem is a line of a list, with a button.
func actionItem(key int, name, about string, action *view.Node) *view.Node {
	return view.El("li", view.El("span", view.El("strong", name), " ", view.El("small", about)), action).Set("data-key", key)
}

func (p rosterPage) purchaseList() *view.Node {
	if len(p.purchases) == 0 {
		return nil
	}
	list := view.El("ul.piece-list")
	for _, bought := range slices.Backward(p.purchases) {
		about := fmt.Sprintf("Purchase %d, in round %d, for %d RP", bought.number, bought.round, bought.cost)
		list.Add(actionItem(bought.number, bought.description(), about, button(takeBack, "purchase", bought.number)))
	}
	return eventlog.Panel("Requisitions bought", list)
}

func (p rosterPage) removedList() *view.Node {
	var items []*view.Node
	for _, unit := range p.enlisted {
		if unit.service == struckOut {
			about := fmt.Sprintf("%d points", unit.Points)
			items = append(items, actionItem(unit.ID, unit.label(), about, button(restoreUnit, "unit", unit.ID)))
		}
	}
	if len(items) == 0 {
		return nil
	}
	return eventlog.Panel("Units removed", view.El("ul.piece-list", items))
}
