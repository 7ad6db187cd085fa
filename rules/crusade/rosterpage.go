package crusade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// rosterPage draws a roster. Only the open card and the task in hand have
// forms, so the page stays small however large the roster grows.
type rosterPage struct {
	*Roster
	r      *tool.Run
	events []eventlog.Event
}

// form is an action's form, as eventlog.Tracker.Form makes it.
func (p rosterPage) form(action string, settled []any, extra ...*view.Node) *view.Node {
	return rosterLog.Form(p.r.Book, action, settled, extra...)
}

// show is a button that opens a card or a screen, or for "" the roster itself.
func show(label any, card string) *view.Node { return view.Button(label, cardParam.Name+"="+card) }

func backToRoster() *view.Node { return show("Back to the roster", "").WayBack() }

// button takes an action under its own label, with fields as eventlog.Do takes them.
func button(action rosterAction, fields ...any) *view.Node {
	return eventlog.Button(action.Label, action.Name, fields...)
}

func notice(flag Flag) *view.Node { return view.Notice(view.Link(flag.Rule, flag.Text), ".") }

func (p rosterPage) screen() *view.Node {
	card := p.r.Text(cardParam.Name)
	switch {
	case p.Round == 0:
		return p.startScreen()
	case card == allCards:
		controls := view.Controls(view.Print("Print").Class("primary"), backToRoster())
		return view.El("div.tracker", p.summary(), controls.Reveal("cards"), p.cards())
	case card == slipsScreen || strings.HasPrefix(card, battleScreen):
		return p.slipsScreen()
	}
	return view.El("div.tracker",
		p.summary(),
		p.tasks(),
		p.battlePanel(),
		p.unitList(),
		eventlog.Panel("Add a unit", p.form(addUnit.Name, nil, p.keywordTicks(nil))).Set("open", len(p.Battles) == 0),
		p.supplyPanel(),
		p.relicPanel(),
		p.detailsPanel(),
		p.History.Recent(p.r),
		view.Controls(
			show("Correct a slip", slipsScreen),
			show("Cards to print", allCards),
			view.Copy("Copy Markdown", "markdown"),
			view.Copy("Copy BBCode", "bbcode"),
		),
		p.History.Latest(p.r, p.events),
	)
}

func (p rosterPage) startScreen() *view.Node {
	allowance := fmt.Sprintf("%d points and %d RP", p.r.Whole(orderRule, "supply"), p.r.Whole(orderRule, "rp"))
	return view.El("div.tracker",
		view.Headline("A new Order of Battle"),
		view.El("p", "It starts with ", view.Link(orderRule, allowance), "."),
		p.form(startRoster.Name, nil, p.teamMenu()),
	)
}

func (p rosterPage) summary() *view.Node {
	supply := fmt.Sprintf("%d of %d", p.SupplyUsed, p.SupplyLimit)
	summary := view.Group(
		view.Headline(p.Title, ", round ", p.Round),
		view.Facts("Supply", supply, "RP", p.RP, "Crusade points", p.crusadePoints(), recordHeading, p.Record),
	)
	for _, warning := range p.Warnings {
		summary.Add(notice(Flag{Text: warning, Rule: heroRule}))
	}
	for _, reminder := range p.Reminders {
		summary.Add(notice(reminder))
	}
	return summary
}

// report is the roster as it is posted to a forum.
func (p rosterPage) report() *view.Node {
	if p.Round == 0 {
		return eventlog.Unstarted("do.name=Vanguard")
	}
	report := view.Group(p.summary(), view.El("p", joined(", ", p.Player, p.Team)), p.cards())
	for _, relic := range p.Relics {
		if relic.Bearer == 0 {
			report.Add(view.El("p", "Relic in store: ", relic.Name))
		}
	}
	return report
}

func (p rosterPage) teamMenu() *view.Node {
	return eventlog.Menu("Team", "team", p.Team, teamChoices(p.r.Book, p.Team))
}

// teamChoices offers the teams by name, and keeps one that the site has since dropped.
func teamChoices(b *book.Book, present ...string) []view.Choice {
	var teams []string
	for _, team := range chartChoices(b, teamChart) {
		teams = append(teams, team.Label)
	}
	choices := []view.Choice{{Label: "None"}}
	for _, team := range append(teams, present...) {
		if !slices.ContainsFunc(choices, func(choice view.Choice) bool { return choice.Value == team }) {
			choices = append(choices, view.Choice{Value: team, Label: team})
		}
	}
	return choices
}

// keywordTicks offers the keywords that a rule or a trait table turns on, and the unit's own.
func (p rosterPage) keywordTicks(own []string) *view.Node {
	keywords := []string{character}
	for _, row := range tool.Need[*book.Table](p.r, traitChart).Rows {
		keywords = append(keywords, tool.Split(row.Cell(1))...)
	}
	keywords = append(keywords, titanic, epicHero, swarm, legendary, biological)
	var offered []string
	for _, keyword := range append(keywords, own...) {
		if !slices.Contains(offered, slug(keyword)) {
			offered = append(offered, slug(keyword))
		}
	}
	return eventlog.Ticks(keywordsField.Label, keywordsField.Name, own, tool.Choices(offered...))
}

func unitChoices(units []*Unit) (choices []view.Choice) {
	for _, unit := range units {
		choices = append(choices, view.Choice{Value: strconv.Itoa(unit.ID), Label: unit.label()})
	}
	return choices
}

// unitTicks is a field that lists some of the units offered.
func unitTicks(field tool.Param, offered, ticked []*Unit) *view.Node {
	var ids []string
	for _, unit := range ticked {
		ids = append(ids, strconv.Itoa(unit.ID))
	}
	return eventlog.Ticks(field.Label, field.Name, ids, unitChoices(offered))
}

// nameChoices offers names by their keys, since a list of values cannot hold a comma.
func nameChoices(names []string) (choices []view.Choice) {
	for _, name := range names {
		choices = append(choices, view.Choice{Value: nameKey(name), Label: name})
	}
	return choices
}

func nameKeys(names []string) (keys []string) {
	for _, name := range names {
		keys = append(keys, nameKey(name))
	}
	return keys
}

func (p rosterPage) battlePanel() *view.Node {
	if len(p.Units) == 0 || !p.lastBattle().debriefed {
		return nil
	}
	next := view.Controls(eventlog.Button("Start round "+strconv.Itoa(p.Round+1), endRound.Name))
	if due := p.dueRP(p.r, p.Round); due > 0 {
		next.Add(eventlog.Button(fmt.Sprintf("Take %d RP without a battle", due), claimRP.Name).Class("quiet"))
	}
	form := p.form(fightBattle.Name, []any{wholeField.Name, "yes"}, unitTicks(fightersField, p.Units, p.Units))
	return view.Group(eventlog.Panel("Record a battle", form), next)
}

func (p rosterPage) supplyPanel() *view.Node {
	advice := view.El("p", "A unit's own ", view.Link(rpRule, "requisitions"), " are under its card: tap its name.")
	panel := eventlog.Panel("Requisitions and planets", advice)
	for _, rule := range book.All[*book.Rule](p.r.Book) {
		if isRequisition(rule) && !forUnit(rule.ID) {
			panel.Add(p.offer(rule, nil))
		}
	}
	planets := eventlog.Ticks("Planets that your faction holds", "held", nameKeys(p.Planets), chartChoices(p.r.Book, planetChart))
	return panel.Add(p.form(holdPlanets.Name, nil, planets).Instant())
}

// detailLabels says what to ask of each requisition that changes a unit's points.
var detailLabels = map[string]string{freshRecruits: "Models added", rearm: "New wargear", renownedHeroes: "Enhancement"}

// offer folds away the form that buys a requisition, under its price for this unit.
func (p rosterPage) offer(rule *book.Rule, unit *Unit) *view.Node {
	quote := p.quote(p.r, rule.ID, unit)
	title := fmt.Sprintf("%s: %d RP", rule.Name, quote.Cost)
	return view.Fold(title, p.buyForm(rule.ID, unit, quote)).Set("data-key", rule.ID, "open", unit == nil)
}

// buyForm shows how a price is made up, and buys. settled gives more fields of the action.
func (p rosterPage) buyForm(id string, unit *Unit, quote Price, settled ...any) *view.Node {
	settled = append([]any{"name", id}, settled...)
	if unit != nil {
		settled = append(settled, "unit", unit.ID)
	}
	fields := view.El("div.fields")
	switch {
	case detailLabels[id] != "":
		fields.Add(eventlog.Box(detailLabels[id], "text", "detail", ""))
		fields.Add(eventlog.Box("Unit's new points", "number", "points", unit.Points, "min", 0))
	case id == repair:
		var scars []view.Choice
		for _, scar := range unit.Scars {
			scars = append(scars, view.Choice{Value: scar.String(), Label: scar.String()})
		}
		fields.Add(eventlog.Menu("Scar to remove", "detail", "", scars))
	case id == discharged:
		fields.Add(view.El("p", unit.label(), " leaves the roster, which frees ", unit.Points, " points."))
	case quote.Supply > 0:
		fields.Add(view.El("p", "Adds ", quote.Supply, " points."))
	}
	form := view.Action(fmt.Sprintf("Buy for %d RP", quote.Cost), eventlog.Do(buyRequisition.Name, settled...), fields)
	return view.Group(tool.Breakdown(p.r.Book, quote.steps), form)
}

func (p rosterPage) bearerMenu(chosen int) *view.Node {
	characters := filter(p.Units, func(unit *Unit) bool { return unit.is(character) })
	choices := append([]view.Choice{{Label: "Nobody"}}, unitChoices(characters)...)
	return eventlog.Menu(bearerField.Label, bearerField.Name, strconv.Itoa(chosen), choices)
}

func valueBox(value int) *view.Node {
	return eventlog.Box(valueField.Label, "number", valueField.Name, value, "min", 0)
}

// gainRelicForm starts with a way of gaining chosen. settled gives fields of the action.
func (p rosterPage) gainRelicForm(how string, settled ...any) *view.Node {
	ways := eventlog.Menu("How", "how", how, waysToGain)
	return p.form(gainRelic.Name, settled, p.bearerMenu(0), ways, valueBox(p.r.Whole(relicRule, "value")))
}

func (p rosterPage) relicPanel() *view.Node {
	how := traded
	if len(p.battlesOf(p.Round)) > 0 {
		how = taken
	}
	panel := eventlog.Panel("Relics")
	for _, relic := range p.Relics {
		where := "in store"
		if bearer := p.unit(relic.Bearer); bearer != nil {
			where = "borne by " + bearer.label()
		}
		settled := []any{relicField.Name, relic.Name}
		panel.Add(view.Fold(relic.Name+", "+where,
			p.form(giveRelic.Name, settled, p.bearerMenu(relic.Bearer)),
			p.form(loseRelic.Name, settled, eventlog.Menu("How it is lost", "how", how, waysToLose)),
			p.form(mendRelic.Name, settled, eventlog.Box("Name", "text", "name", relic.Name), valueBox(relic.Value)),
		).Set("data-key", relic.Name))
	}
	return panel.Add(p.gainRelicForm(how))
}

func (p rosterPage) detailsPanel() *view.Node {
	title := eventlog.Box("Name of the force", "text", "name", p.Title)
	player := eventlog.Box("Player", "text", "player", p.Player)
	return eventlog.Panel("Details and options",
		p.form(renameRoster.Name, nil, title, player, p.teamMenu()),
		eventlog.SettingFields(p.r, roundUp, highRanks),
	)
}

// listItem is a line of a list, which a tap opens or closes. The card parameter is opened or closed to say which.
func listItem(name, about, opened, closed string, isOpen bool) *view.Node {
	next := opened
	if isOpen {
		next = closed
	}
	label := view.Group(view.El("strong", name), " ", view.El("small", about))
	return view.El("li", show(label, next).Set("aria-expanded", strconv.FormatBool(isOpen))).Set("data-key", opened)
}

func (p rosterPage) unitList() *view.Node {
	list := view.El("ul.unit-list")
	for _, unit := range p.Units {
		about := joined(" · ",
			fmt.Sprintf("%d points · %s · %d XP", unit.Points, unit.Rank, unit.XP),
			counted(len(unit.Honours), "honour"),
			counted(len(unit.Scars), "scar"),
			counted(len(p.borneBy(unit)), "relic"),
		)
		id := strconv.Itoa(unit.ID)
		isOpen := p.r.Text(cardParam.Name) == id
		item := listItem(unit.label(), about, id, "", isOpen)
		if isOpen {
			item.Add(p.card(unit), p.cardActions(unit))
		}
		list.Add(item)
	}
	return list
}
