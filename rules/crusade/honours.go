package crusade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// otherBook stands in for a table of the publisher's, whose result the player types.
const otherBook = "other"

var (
	chooseField = tool.Param{Name: "choose", Label: "Result"}
	agreedField = tool.Param{Name: "agreed", Label: "Both players agree", Type: tool.Flag}
	weaponField = tool.Param{Name: "weapon", Label: "Weapon"}
)

// held lists a unit's results from one table. Namesakes on other tables are other rules.
func held(marks []Mark, from string) (titles []string) {
	for _, mark := range marks {
		if mark.Table == from {
			titles = append(titles, mark.Results...)
		}
	}
	return titles
}

// offering is what a unit can take from a table: so many results, out of those that it lacks.
type offering struct {
	table *book.Table
	count int
	free  []string
}

// offeringOf returns what a table offers to a unit that has these marks.
func offeringOf(r *tool.Run, from string, marks []Mark) offering {
	offer := offering{table: tool.Need[*book.Table](r, from), count: 1}
	taken := held(marks, from)
	if from == weaponTable {
		// Each weapon is modified afresh.
		offer.count = r.Whole(weaponRule, "effects")
		taken = nil
	}
	offer.free = filter(titlesOf(offer.table), func(title string) bool { return !slices.Contains(taken, title) })
	tool.Insist(len(offer.free) >= offer.count, from, "the unit already has every result of %s", offer.table.Name)
	return offer
}

// drawing is some results of a table, and the dice that gave them.
type drawing struct {
	Dice    diceShown
	Results []string
}

// diceShown is dice with hyphens between, or "" for a result that was chosen.
type diceShown string

func (dice diceShown) String() string {
	if dice == "" {
		return "chosen"
	}
	return "rolled " + strings.ReplaceAll(string(dice), "-", ", ")
}

// draw rolls the results, unless the players agree to choose them.
func (offer offering) draw(in eventlog.Input, path string) drawing {
	if !in.Has(chooseField.Name) && !in.Flag(agreedField.Name) {
		return offer.roll(in.Run, path)
	}
	tool.Insist(in.Flag(agreedField.Name), advanceRule, "a result may be chosen only if both players agree")
	return drawing{Results: offer.pick(in.List(chooseField.Name))}
}

func (offer offering) roll(r *tool.Run, path string) drawing {
	var titles, dice []string
	rejectRepeats := func(rolled table.Outcome) string {
		title := titleOf(rolled.Row.Cell(0))
		if !slices.Contains(offer.free, title) || slices.Contains(titles, title) {
			return "a repeat"
		}
		return ""
	}
	for n := range offer.count {
		before := len(r.Steps())
		rolled := table.Roll(r, offer.table, table.Throw{Path: path + "/" + strconv.Itoa(n+1), Reject: rejectRepeats})
		titles = append(titles, titleOf(rolled.Row.Cell(0)))
		for _, step := range r.Steps()[before:] {
			dice = append(dice, strconv.Itoa(step.Value))
		}
	}
	return drawing{Dice: diceShown(strings.Join(dice, "-")), Results: titles}
}

// pick returns the results that a player named, as the table spells them.
func (offer offering) pick(typed []string) []string {
	titles := filter(offer.free, func(title string) bool {
		return slices.ContainsFunc(typed, func(each string) bool { return names.Fold(each) == names.Fold(title) })
	})
	tool.Insist(len(titles) == offer.count && len(typed) == offer.count, advanceRule,
		"choose %d of: %s", offer.count, strings.Join(offer.free, ", "))
	return titles
}

// drawHonour rolls or chooses the honour that follows those in earlier.
func drawHonour(in eventlog.Input, unit *Unit, earlier []Mark, from string, reroll int) drawing {
	path := fmt.Sprintf("unit/%d/honour/%d/%d", unit.ID, len(earlier)+1, reroll)
	return offeringOf(in.Run, from, earlier).draw(in, path)
}

// honourPoints is what an honour adds to this unit's Crusade points.
func honourPoints(r *tool.Run, unit *Unit) int {
	if unit.is(titanic) {
		return r.Whole(honourRule, "titanic_points")
	}
	return r.Whole(honourRule, "points")
}

func (o *Roster) requireWeapon(weapon string) {
	tool.Insist(weapon != "", weaponRule, "name the weapon to modify")
	tool.Insist(o.relic(weapon) == nil, weaponRule, "a relic cannot be modified")
}

func requireTraitTable(r *tool.Run, unit *Unit, id string) {
	open := []string{weaponTable}
	for _, t := range traitTables(r, unit) {
		open = append(open, t.ID)
	}
	tool.Insist(slices.Contains(open, id), traitRule, "%s can use only these tables: %s", unit.label(), strings.Join(open, ", "))
}

// typedHonour returns the name of an honour from another book.
func typedHonour(in eventlog.Input) []string {
	tool.Insist(in.Has(chooseField.Name), traitRule, "name the honour")
	return []string{in.Text(chooseField.Name)}
}

type honourTaken struct {
	Unit    int
	Points  int
	Table   string // "" for another book's
	Weapon  string
	Drawing drawing
}

var takeHonour = rosterAction{
	Name: "honour", Code: 'H',
	Fields: []tool.Param{unitField, {Name: "table", Label: "Table", Required: true}, weaponField, chooseField, agreedField},
	Decide: decideHonour,
	Apply:  applyHonour,
}

func decideHonour(o *Roster, in eventlog.Input) ([]any, error) {
	unit := o.chosen(in)
	tool.Insist(unit.gainsHonours(), honourRule, "Epic Heroes and swarms gain no Battle Honours")
	tool.Insist(unit.OwedHonours > 0, honourRule, "%s is owed no honour: it gains one with each new rank", unit.label())
	event := honourTaken{Unit: unit.ID, Points: honourPoints(in.Run, unit)}
	switch in.Text("table") {
	case otherBook:
		event.Drawing.Results = typedHonour(in)
		return eventlog.Values(event), nil
	case weaponTable:
		event.Weapon = in.Text(weaponField.Name)
		o.requireWeapon(event.Weapon)
	default:
		requireTraitTable(in.Run, unit, in.Text("table"))
	}
	event.Table = in.Text("table")
	event.Drawing = drawHonour(in, unit, unit.Honours, event.Table, 0)
	return eventlog.Values(event), nil
}

func applyHonour(o *Roster, e eventlog.Event) {
	event := eventlog.Read[honourTaken](e)
	unit := o.unitOf(e, event.Unit)
	honour := Mark{Table: event.Table, Weapon: event.Weapon, Results: event.Drawing.Results, points: event.Points}
	unit.Honours = append(unit.Honours, honour)
	unit.CrusadePoints += honour.points
	unit.countOwedHonours()
	o.latest = award{entry: e.Entry, unit: unit, mark: &unit.Honours[len(unit.Honours)-1], rolled: event.Drawing.Dice != ""}
	o.History.Add(honourRule, "%s gains %s (%s). Crusade points %+d", unit.label(), honour, event.Drawing.Dice, honour.points)
}

// justRolled returns the honour that was rolled just before this entry of the log, or nil.
func (o *Roster) justRolled(entry int) *Mark {
	if !o.latest.rolled || o.latest.entry != entry-1 {
		return nil
	}
	return o.latest.mark
}

var rerollHonour = rosterAction{
	Name: "reroll", Label: "Reroll", Code: 'R',
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		honour := o.justRolled(in.Entry)
		tool.Insist(honour != nil, advanceRule, "only an honour that has just been rolled can be rerolled")
		tool.Insist(honour.rerolls < in.Run.Whole(advanceRule, "rerolls"), advanceRule,
			"the free reroll is used, and its result is binding")
		unit := o.latest.unit
		earlier := unit.Honours[:len(unit.Honours)-1]
		return eventlog.Values(drawHonour(in, unit, earlier, honour.Table, honour.rerolls+1)), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		honour := o.justRolled(e.Entry)
		e.Expect(honour != nil, "it follows no roll")
		again := eventlog.Read[drawing](e)
		honour.Results = again.Results
		honour.rerolls++
		o.latest.entry = e.Entry
		o.History.Add(advanceRule, "%s rerolls, and must take %s (%s)", o.latest.unit.label(), *honour, again.Dice)
	},
}

// keepHonour only closes the question: any other action keeps the honour too.
var keepHonour = rosterAction{
	Name: "keep", Label: "Keep it", Code: 'J',
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		tool.Insist(o.justRolled(in.Entry) != nil, advanceRule, "no honour has just been rolled")
		return nil, nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		e.Expect(o.justRolled(e.Entry) != nil, "it follows no roll")
		o.History.Add(advanceRule, "%s keeps %s", o.latest.unit.label(), *o.latest.mark)
	},
}

type scarTaken struct {
	Unit int
	Dice diceShown
	Scar string
}

var takeScar = rosterAction{
	Name: "scar", Code: 'S',
	Fields: []tool.Param{unitField, chooseField, agreedField},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		tool.Insist(unit.OwedScars > 0, advanceRule, "%s has not failed an Out of Action test", unit.label())
		path := fmt.Sprintf("unit/%d/scar/%d", unit.ID, unit.scarred+1)
		got := offeringOf(in.Run, scarTable, unit.Scars).draw(in, path)
		return eventlog.Values(scarTaken{Unit: unit.ID, Dice: got.Dice, Scar: got.Results[0]}), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		event := eventlog.Read[scarTaken](e)
		unit := o.unitOf(e, event.Unit)
		scar := Mark{Table: scarTable, Results: []string{event.Scar}}
		scar.battle = unit.settleScar()
		unit.Scars = append(unit.Scars, scar)
		unit.scarred++
		o.latest = award{entry: e.Entry, unit: unit, mark: &scar}
		o.History.Add(scarTable, "%s takes the scar %s (%s)", unit.label(), scar, event.Dice)
	},
}

type awardPassed struct {
	Unit int
	What string // honourLine or scarLine
}

var passUp = rosterAction{
	Name: "pass", Code: 'K',
	Fields: []tool.Param{
		unitField,
		{Name: "on", Type: tool.Choice, Choices: tool.Choices(honourLine, scarLine), Default: honourLine},
	},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		owed := unit.OwedHonours
		if in.Text("on") == scarLine {
			owed = unit.OwedScars
		}
		tool.Insist(owed > 0, advanceRule, "%s is owed no %s", unit.label(), in.Text("on"))
		return eventlog.Values(awardPassed{Unit: unit.ID, What: in.Text("on")}), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		event := eventlog.Read[awardPassed](e)
		unit := o.unitOf(e, event.Unit)
		if event.What == scarLine {
			unit.settleScar()
		} else {
			unit.passed++
			unit.countOwedHonours()
		}
		o.History.Add(advanceRule, "%s takes no %s", unit.label(), event.What)
	},
}
