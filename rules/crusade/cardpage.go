package crusade

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (p rosterPage) cards() *view.Node {
	cards := view.El("div.crusade-cards")
	for _, unit := range p.Units {
		cards.Add(p.card(unit))
	}
	return cards
}

func (p rosterPage) card(unit *Unit) *view.Node {
	card := view.El("section.tracker-card.crusade-card",
		view.El("h2", unit.label()),
		view.El("p.keywords", joined(" · ", unit.Datasheet, strings.Join(unit.keywordLabels(), ", "))),
		view.Facts("Rank", unit.Rank, "XP", unit.XP, "Battles", unit.Battles,
			"Points", unit.Points, "Crusade points", unit.CrusadePoints),
	)
	if lines := p.cardLines(unit); len(lines) > 0 {
		card.Add(view.El("ul", lines))
	}
	if unit.Notes != "" {
		card.Add(view.El("p", unit.Notes))
	}
	return card
}

func (p rosterPage) cardLines(unit *Unit) (lines []*view.Node) {
	for _, honour := range unit.Honours {
		lines = append(lines, view.El("li", "Honour – ", p.mark(honour)))
	}
	for _, scar := range unit.Scars {
		lines = append(lines, view.El("li", "Scar – ", p.mark(scar)))
	}
	for _, relic := range p.borneBy(unit) {
		lines = append(lines, view.El("li", "Relic – ", view.El("strong", relic.Name), " (value ", relic.Value, ")"))
	}
	for _, enhancement := range unit.Enhancements {
		lines = append(lines, view.El("li", "Enhancement – ", view.El("strong", enhancement)))
	}
	if due := joined(", ", counted(unit.OwedHonours, "honour"), counted(unit.OwedScars, "scar")); due != "" {
		lines = append(lines, view.El("li", "Still to roll – ", due))
	}
	return lines
}

// mark shows an honour or a scar with what it does.
func (p rosterPage) mark(mark Mark) *view.Node {
	var effects []string
	for _, title := range mark.Results {
		effects = append(effects, effectOf(p.r.Book, mark.Table, title))
	}
	if effect := joined(" ", effects...); effect != "" {
		return view.Group(view.El("strong", mark), ": ", effect)
	}
	return view.El("strong", mark)
}

func (p rosterPage) cardActions(unit *Unit) *view.Node {
	actions := view.El("div.card-actions")
	for _, caution := range unit.cautions() {
		actions.Add(notice(caution))
	}
	for _, rule := range book.All[*book.Rule](p.r.Book) {
		if forUnit(rule.ID) && whyBarred(rule.ID, unit, false) == "" {
			actions.Add(p.offer(rule, unit))
		}
	}
	return actions.Add(keyedFold("Edit the card", p.editForm(unit)), p.cardCorrections(unit))
}

// keyedFold is a fold that keeps its place, open or shut, while others come and go around it.
func keyedFold(title string, kids ...any) *view.Node {
	return view.Fold(title, kids...).Set("data-key", title)
}

func (p rosterPage) editForm(unit *Unit) *view.Node {
	return p.form(editUnit.Name, []any{"unit", unit.ID, wholeField.Name, "yes"},
		eventlog.Box("Name", "text", "name", unit.Name),
		eventlog.Box("Notes", "text", "notes", unit.Notes),
		p.keywordTicks(unit.Keywords),
		eventlog.Box(datasheetField.Label, "text", datasheetField.Name, unit.Datasheet, "placeholder", datasheetField.Unset),
		eventlog.Box("Points", "number", "points", unit.Points),
		eventlog.Box("XP", "number", "xp", unit.XP),
		eventlog.Box("Crusade points", "number", "crusade-points", unit.CrusadePoints),
	)
}

// cardCorrections has a fold for each line of a card, and for each line that it may lack.
func (p rosterPage) cardCorrections(unit *Unit) *view.Node {
	folds := keyedFold("Correct a slip on this card")
	for at, honour := range unit.Honours {
		line := []any{"unit", unit.ID, placeField.Name, at + 1}
		form := p.form(mendHonour.Name, line, p.honourFields(unit, honour))
		advice := view.El("p", "For another kind of honour, remove this one and take it again.")
		folds.Add(keyedFold("Honour: "+honour.String(), form, advice, view.Controls(button(removeHonour, line...))))
	}
	if unit.passed > 0 {
		folds.Add(keyedFold("An honour passed up", view.Controls(button(reopenHonour, "unit", unit.ID))))
	}
	for at, scar := range unit.Scars {
		line := []any{"unit", unit.ID, placeField.Name, at + 1}
		form := p.form(mendScar.Name, line, p.scarMenu(scar.String(), allBut(unit.Scars, at)))
		folds.Add(keyedFold("Scar: "+scar.String(), form, view.Controls(button(removeScar, line...))))
	}
	folds.Add(keyedFold("A scar left out", p.form(addScar.Name, []any{"unit", unit.ID}, p.scarMenu("", unit.Scars))))
	folds.Add(p.enhancementCorrections(unit))
	advice := view.El("p", "This is only for a unit that was never in your force. Any other has to be ",
		view.Link(discharged, "discharged"), ".")
	return folds.Add(keyedFold("A unit added by mistake", advice, view.Controls(button(removeUnit, "unit", unit.ID))))
}

// honourFields are the controls that change an honour into another of its kind.
func (p rosterPage) honourFields(unit *Unit, honour Mark) *view.Node {
	fields := view.El("div.fields")
	switch honour.Table {
	case "":
		return fields.Add(eventlog.Box("Name of the honour", "text", chooseField.Name, honour, "required", true))
	case weaponTable:
		effects := nameChoices(titlesOf(tool.Need[*book.Table](p.r, weaponTable)))
		return fields.Add(
			eventlog.Box(weaponField.Label, "text", weaponField.Name, honour.Weapon, "required", true),
			eventlog.Ticks("Effects", chooseField.Name, nameKeys(honour.Results), effects),
		)
	}
	var traits []view.Choice
	for _, t := range traitTables(p.r, unit) {
		for _, title := range titlesOf(t) {
			traits = append(traits, view.Choice{Value: t.ID + "/" + nameKey(title), Label: title, Group: t.Name})
		}
	}
	return fields.Add(eventlog.Menu(traitField.Label, traitField.Name, honour.Table+"/"+nameKey(honour.String()), traits))
}

// scarMenu offers the scars that are not among a unit's others.
func (p rosterPage) scarMenu(chosen string, others []Mark) *view.Node {
	taken := held(others, scarTable)
	scars := titlesOf(tool.Need[*book.Table](p.r, scarTable))
	free := filter(scars, func(title string) bool { return !slices.Contains(taken, title) })
	return eventlog.Menu("Scar", chooseField.Name, nameKey(chosen), nameChoices(free))
}

func (p rosterPage) enhancementCorrections(unit *Unit) *view.Node {
	folds := view.Group()
	for at, bought := range p.enhancementsBought(unit) {
		name := eventlog.Box("Enhancement", "text", "name", bought.detail)
		form := p.form(mendEnhancement.Name, []any{"unit", unit.ID, placeField.Name, at + 1}, name)
		refund := eventlog.Button(fmt.Sprintf("Take it back for %d RP", bought.cost), takeBack.Name, "purchase", bought.number)
		folds.Add(keyedFold("Enhancement: "+bought.detail, form, view.Controls(refund)))
	}
	if unit.is(character) && !unit.fresh && book.Peek[*book.Rule](p.r.Book, renownedHeroes) != nil {
		quote := p.quote(p.r, renownedHeroes, unit)
		folds.Add(keyedFold("An Enhancement left out", p.buyForm(renownedHeroes, unit, quote, lateField.Name, "yes")))
	}
	return folds
}
