package crusade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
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

func (p rosterPage) form(action string, settled []any, extra ...*view.Node) *view.Node {
	return rosterLog.Form(p.r.Book, action, settled, extra...)
}

func (p rosterPage) screen() *view.Node {
	if p.Round == 0 {
		return view.El("div.tracker", view.Headline("A new Order of Battle"),
			view.El("p", "It starts with ", view.Link(orderRule, fmt.Sprintf("%d points and %d RP", p.r.Whole(orderRule, "supply"), p.r.Whole(orderRule, "rp"))), "."),
			p.form("start", nil, p.teamMenu()))
	}
	if p.r.Text("card") == "all" {
		return view.El("div.tracker", p.summary(), view.Controls(view.Print("Print").Class("primary"), view.Button("Back to the roster", "card=")).Reveal("cards"), p.cards())
	}
	return view.El("div.tracker", p.summary(), p.tasks(), p.battlePanel(), p.unitList(),
		eventlog.Panel("Add a unit", p.form("add", nil, p.keywordTicks(nil))).Set("open", len(p.Battles) == 0),
		p.supplyPanel(), p.relicPanel(), p.detailsPanel(), p.History.Recent(p.r),
		view.Controls(view.Button("Cards to print", "card=all"), view.Copy("Copy Markdown", "markdown"), view.Copy("Copy BBCode", "bbcode")),
		p.History.Latest(p.r, p.events))
}

func (p rosterPage) summary() *view.Node {
	summary := view.Group(view.Headline(p.Title, ", round ", p.Round),
		view.Facts("Supply", fmt.Sprintf("%d of %d", p.SupplyUsed, p.SupplyLimit), "RP", p.RP, "Crusade points", p.crusadePoints(), recordHeading, p.Record))
	for _, warning := range p.Warnings {
		summary.Add(view.Notice(view.Link(heroRule, warning), "."))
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
	choices := []view.Choice{{Label: "None"}}
	var teams []string
	for _, team := range chartChoices(b, teamChart) {
		teams = append(teams, team.Label)
	}
	for _, team := range append(teams, present...) {
		if !slices.ContainsFunc(choices, func(choice view.Choice) bool { return choice.Value == team }) {
			choices = append(choices, view.Choice{Value: team, Label: team})
		}
	}
	return choices
}

// keywordTicks offers the keywords that a rule or a trait table turns on, and the unit's own.
func (p rosterPage) keywordTicks(own []string) *view.Node {
	var keywords []string
	for _, row := range tool.Need[*book.Table](p.r, traitChart).Rows {
		keywords = append(keywords, tool.Split(row.Cell(1))...)
	}
	var offered []string
	for _, keyword := range slices.Concat([]string{character}, keywords, []string{titanic, epicHero, swarm, legendary, biological}, own) {
		if !slices.Contains(offered, slug(keyword)) {
			offered = append(offered, slug(keyword))
		}
	}
	return eventlog.Ticks("Keywords", keywordsField.Name, own, tool.Choices(offered...))
}

func unitChoices(units []*Unit, keep func(*Unit) bool) (choices []view.Choice, ids []string) {
	for _, unit := range units {
		if keep == nil || keep(unit) {
			ids = append(ids, strconv.Itoa(unit.ID))
			choices = append(choices, view.Choice{Value: strconv.Itoa(unit.ID), Label: unit.Name})
		}
	}
	return choices, ids
}

func (p rosterPage) battlePanel() *view.Node {
	if len(p.Units) == 0 || !p.last().debriefed {
		return nil
	}
	choices, all := unitChoices(p.Units, nil)
	next := view.Controls(eventlog.Button("Start round "+strconv.Itoa(p.Round+1), "round"))
	if due := p.dueRP(p.r); due > 0 {
		next.Add(eventlog.Button(fmt.Sprintf("Take %d RP without a battle", due), "claim").Class("quiet"))
	}
	return view.Group(eventlog.Panel("Record a battle", p.form("battle", nil, eventlog.Ticks("Units that fought", "units", all, choices))), next)
}

func (p rosterPage) supplyPanel() *view.Node {
	var held []string
	for _, planet := range p.Planets {
		held = append(held, slug(planet))
	}
	panel := eventlog.Panel("Requisitions and planets", view.El("p", "A unit's own ", view.Link(rpRule, "requisitions"), " are under its card: tap its name."))
	for _, rule := range book.All[*book.Rule](p.r.Book) {
		if isRequisition(rule) && !forUnit(rule.ID) {
			panel.Add(p.offer(rule, nil))
		}
	}
	return panel.Add(p.form("planets", nil, eventlog.Ticks("Planets that your faction holds", "held", held, chartChoices(p.r.Book, planetChart))).Instant())
}

// offer is the form that buys a requisition, with its price for this unit.
func (p rosterPage) offer(rule *book.Rule, unit *Unit) *view.Node {
	quote, settled := p.quote(p.r, rule.ID, unit), []any{"name", rule.ID}
	fields := view.El("div.fields")
	if unit != nil {
		settled = append(settled, "unit", unit.ID)
	}
	switch detail := map[string]string{freshRecruits: "Models added", rearm: "New wargear", renownedHeroes: "Enhancement"}[rule.ID]; {
	case detail != "":
		fields.Add(eventlog.Box(detail, "text", "detail", ""), eventlog.Box("Unit's new points", "number", "points", unit.Points, "min", 0))
	case rule.ID == repair:
		var scars []view.Choice
		for _, scar := range unit.Scars {
			scars = append(scars, view.Choice{Value: scar.String(), Label: scar.String()})
		}
		fields.Add(eventlog.Menu("Scar to remove", "detail", "", scars))
	case quote.Supply > 0:
		fields.Add(view.El("p", "Adds ", quote.Supply, " points."))
	}
	form := view.Action(fmt.Sprintf("Buy for %d RP", quote.Cost), eventlog.Do("buy", settled...), fields)
	return view.Fold(fmt.Sprintf("%s: %d RP", rule.Name, quote.Cost), tool.Breakdown(p.r.Book, quote.steps), form).Set("data-key", rule.ID, "open", unit == nil)
}

func (p rosterPage) bearerMenu(chosen int) *view.Node {
	characters, _ := unitChoices(p.Units, func(unit *Unit) bool { return unit.is(character) })
	return eventlog.Menu("Bearer", "bearer", strconv.Itoa(chosen), append([]view.Choice{{Label: "Nobody"}}, characters...))
}

func (p rosterPage) gainRelicForm(how string) *view.Node {
	return p.form("gain-relic", nil, p.bearerMenu(0), eventlog.Menu("How", "how", how, relicWays), eventlog.Box("Value", "number", "value", p.r.Whole(relicRule, "value"), "min", 0))
}

func (p rosterPage) relicPanel() *view.Node {
	how := traded
	if len(p.fought) > 0 {
		how = taken
	}
	panel := eventlog.Panel("Relics")
	for _, relic := range p.Relics {
		settled, where := []any{"relic", relic.Name}, "in store"
		if bearer := p.unit(relic.Bearer); bearer != nil {
			where = "borne by " + bearer.Name
		}
		panel.Add(view.Fold(relic.Name+", "+where, p.form("give-relic", settled, p.bearerMenu(relic.Bearer)),
			p.form("lose-relic", settled, eventlog.Menu("How it is lost", "how", how, relicWays[:3]))).Set("data-key", relic.Name))
	}
	return panel.Add(p.gainRelicForm(how))
}

func (p rosterPage) detailsPanel() *view.Node {
	return eventlog.Panel("Details and options",
		p.form("rename", nil, eventlog.Box("Name of the force", "text", "name", p.Title), eventlog.Box("Player", "text", "player", p.Player), p.teamMenu()),
		eventlog.SettingFields(p.r, roundUp, highRanks), view.Fold("Correct RP or supply", p.form("correct", nil)))
}

func (p rosterPage) unitList() *view.Node {
	list := view.El("ul.unit-list")
	for _, unit := range p.Units {
		id := strconv.Itoa(unit.ID)
		open, toggle := p.r.Text("card") == id, "card="+id
		if open {
			toggle = "card="
		}
		line := joined(" · ", fmt.Sprintf("%d points · %s · %d XP", unit.Points, unit.Rank, unit.XP),
			counted(len(unit.Honours), "honour"), counted(len(unit.Scars), "scar"), counted(len(p.borneBy(unit)), "relic"))
		item := view.El("li", view.Button(view.Group(view.El("strong", unit.Name), " ", view.El("small", line)), toggle).Set("aria-expanded", strconv.FormatBool(open)))
		if open {
			item.Add(p.card(unit), p.cardActions(unit))
		}
		list.Add(item.Set("data-key", id))
	}
	return list
}

// counted is names.Count, or "" for none.
func counted(count int, noun string) string {
	if count == 0 {
		return ""
	}
	return names.Count(count, noun)
}

func (p rosterPage) cards() *view.Node {
	cards := view.El("div.crusade-cards")
	for _, unit := range p.Units {
		cards.Add(p.card(unit))
	}
	return cards
}

func (p rosterPage) card(unit *Unit) *view.Node {
	lines := view.El("ul")
	for _, honour := range unit.Honours {
		lines.Add(view.El("li", "Honour – ", p.mark(honour)))
	}
	for _, scar := range unit.Scars {
		lines.Add(view.El("li", "Scar – ", p.mark(scar)))
	}
	for _, relic := range p.borneBy(unit) {
		lines.Add(view.El("li", "Relic – ", view.El("strong", relic.Name), " (value ", relic.Value, ")"))
	}
	for _, enhancement := range unit.Enhancements {
		lines.Add(view.El("li", "Enhancement – ", view.El("strong", enhancement)))
	}
	if due := joined(", ", counted(unit.OwedHonours, "honour"), counted(unit.OwedScars, "scar")); due != "" {
		lines.Add(view.El("li", "Still to roll – ", due))
	}
	card := view.El("section.crusade-card", view.El("h2", unit.Name), view.El("p.keywords", joined(" · ", unit.Datasheet, strings.Join(unit.keywordLabels(), ", "))),
		view.Facts("Rank", unit.Rank, "XP", unit.XP, "Battles", unit.Battles, "Points", unit.Points, "Crusade points", unit.CrusadePoints))
	if len(lines.Kids) > 0 {
		card.Add(lines)
	}
	if unit.Notes != "" {
		card.Add(view.El("p", unit.Notes))
	}
	return card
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
	unit.cautions(func(rule, text string) { actions.Add(view.Notice(view.Link(rule, text), ".")) })
	for _, rule := range book.All[*book.Rule](p.r.Book) {
		if forUnit(rule.ID) && bars(rule.ID, unit) == "" {
			actions.Add(p.offer(rule, unit))
		}
	}
	return actions.Add(view.Fold("Edit the card", p.form("edit", []any{"unit", unit.ID},
		eventlog.Box("Name", "text", "name", unit.Name), eventlog.Box("Notes", "text", "notes", unit.Notes), p.keywordTicks(unit.Keywords),
		eventlog.Box("Points", "number", "points", unit.Points), eventlog.Box("XP", "number", "xp", unit.XP),
		eventlog.Box("Crusade points", "number", "crusade-points", unit.CrusadePoints))))
}
