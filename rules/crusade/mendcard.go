package crusade

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// The actions that correct a unit's card. Each adds to the log, so what came after the slip stays.

type cardEdited struct {
	Unit          int
	Name, Notes   string
	Keywords      string // with spaces between
	Points        int
	CrusadePoints int // the change
	Promotion     promotion
	// The rest came with save format 2. Without Thorough, an edit leaves the datasheet, honours and relics alone.
	Thorough     bool
	Datasheet    string
	HonourPoints *int // what each honour is now worth, if that changes
}

var editUnit = rosterAction{
	Name: "edit", Label: "Save the card", Code: 'E',
	Fields: []tool.Param{
		unitField,
		{Name: "name", Label: "Name"},
		{Name: "notes", Label: "Notes"},
		keywordsField,
		datasheetField,
		moreKeywords,
		number("points", "Points", 0, maxPoints),
		number("xp", "XP", 0, maxXP),
		number("crusade-points", "Crusade points", -maxXP, maxXP),
		wholeField,
	},
	Decide: decideEdit,
	Apply:  applyEdit,
}

func decideEdit(o *Roster, in eventlog.Input) ([]any, error) {
	unit := o.chosen(in)
	event := cardEdited{
		Unit:          unit.ID,
		Name:          cmp.Or(in.Text("name"), unit.Name),
		Notes:         in.Text("notes"),
		Keywords:      keywordsOf(in),
		Points:        intOr(in, "points", unit.Points),
		CrusadePoints: intOr(in, "crusade-points", unit.CrusadePoints) - unit.CrusadePoints,
		Thorough:      true,
		Datasheet:     textOr(in, datasheetField.Name, unit.Datasheet),
	}
	o.requireSupply(event.Points - unit.Points)
	// With a name, blank notes and keywords are cleared. Without one, they were left out.
	if !answered(in, "name") {
		event.Notes = cmp.Or(event.Notes, unit.Notes)
		event.Keywords = cmp.Or(event.Keywords, strings.Join(unit.Keywords, " "))
	}
	edited := *unit
	edited.Keywords = strings.Fields(event.Keywords)
	xp := intOr(in, "xp", unit.XP) - unit.XP
	if edited.is(character) == unit.is(character) {
		event.Promotion = promotionFor(in.Run, &edited, xp)
	} else {
		// Characters may have ranks of their own.
		event.Promotion = settledRank(in.Run, &edited, xp)
	}
	if edited.is(titanic) != unit.is(titanic) {
		event.HonourPoints = new(honourPoints(in.Run, &edited))
	}
	return eventlog.Values(event), nil
}

func applyEdit(o *Roster, e eventlog.Event) {
	event := eventlog.Read[cardEdited](e)
	unit := o.unitOf(e, event.Unit)
	heroName := unit.heroName()
	typedTotal := unit.CrusadePoints + event.CrusadePoints
	o.giveName(unit, event.Name)
	unit.Notes = event.Notes
	unit.Keywords = strings.Fields(event.Keywords)
	o.reprice(unit, e.Within(event.Points, 0, maxPoints))
	if event.Thorough {
		unit.Datasheet = event.Datasheet
		o.correctXP(e, unit, event.Promotion)
		o.followKeywords(unit, event.HonourPoints)
	} else {
		o.promote(e, unit, event.Promotion)
	}
	// A total that the player typed stands over what the other changes add up to.
	if event.CrusadePoints != 0 {
		unit.CrusadePoints = typedTotal
	}
	unit.countOwedHonours()
	if unit.heroName() != heroName {
		o.relistHeroes()
	}
	o.History.Add("", "The card of %s is edited: %d points, %d XP, %d Crusade points",
		unit.label(), unit.Points, unit.XP, unit.CrusadePoints)
}

// followKeywords brings a unit's relics and the worth of its honours into line with its keywords.
func (o *Roster) followKeywords(unit *Unit, honourPoints *int) {
	if !unit.is(character) {
		o.storeRelicsOf(unit)
	}
	if honourPoints == nil {
		return
	}
	for i := range unit.Honours {
		unit.CrusadePoints += *honourPoints - unit.Honours[i].points
		unit.Honours[i].points = *honourPoints
	}
}

// The kinds of line on a card.
const (
	honourLine      = "honour"
	scarLine        = "scar"
	enhancementLine = "enhancement"
)

// placeField counts the lines of one kind on a card, from 1.
var placeField = hidden(number("number", "Number", 1, maxXP))

// chosenLine returns the index of the line that an action is about, among so many. A lone one needs no number.
func chosenLine(in eventlog.Input, unit *Unit, what string, lines int) int {
	tool.Insist(lines > 0, "", "%s has no %s", unit.label(), what)
	if lines == 1 && !in.Has(placeField.Name) {
		return 0
	}
	place := in.Int(placeField.Name)
	if place < 1 || place > lines {
		refuseField(placeField.Name, "say which %s of %s, from 1 to %d", what, unit.label(), lines)
	}
	return place - 1
}

// allBut returns a new list of marks without the one at an index.
func allBut(marks []Mark, at int) []Mark { return slices.Delete(slices.Clone(marks), at, at+1) }

// lineMended is an honour, a scar or an Enhancement as it should have been entered.
type lineMended struct {
	Unit    int
	What    string
	Index   int // among its kind; one past the last adds a scar
	Table   string
	Weapon  string
	Results []string // none, to remove the line
}

const mendLineCode = 'M'

// traitField gives a table and its result in one menu, as crusade-traits-character/attacker.
var traitField = tool.Param{Name: "trait", Label: "Trait", Hidden: true}

var mendHonour = rosterAction{
	Name: "mend-honour", Label: "Correct the honour", Code: mendLineCode,
	Fields: []tool.Param{
		unitField,
		placeField,
		{Name: "table", Label: "Table", Hidden: true},
		hidden(weaponField),
		hidden(chooseField),
		traitField,
	},
	Decide: decideMendHonour,
	Apply:  applyMendLine,
}

func decideMendHonour(o *Roster, in eventlog.Input) ([]any, error) {
	unit := o.chosen(in)
	at := chosenLine(in, unit, honourLine, len(unit.Honours))
	was := unit.Honours[at]
	event := lineMended{Unit: unit.ID, What: honourLine, Index: at, Table: cmp.Or(in.Text("table"), was.Table, otherBook)}
	chosen := in.List(chooseField.Name)
	if table, result, given := strings.Cut(in.Text(traitField.Name), "/"); given {
		event.Table = table
		chosen = []string{result}
	}
	switch event.Table {
	case otherBook:
		event.Table = ""
		event.Results = typedHonour(in)
		return eventlog.Values(event), nil
	case weaponTable:
		event.Weapon = cmp.Or(in.Text(weaponField.Name), was.Weapon)
		o.requireWeapon(event.Weapon)
	default:
		requireTraitTable(in.Run, unit, event.Table)
	}
	if len(chosen) == 0 && in.Has(weaponField.Name) {
		chosen = was.Results
	}
	event.Results = offeringOf(in.Run, event.Table, allBut(unit.Honours, at)).pick(chosen)
	return eventlog.Values(event), nil
}

var mendScar = rosterAction{
	Name: "mend-scar", Label: "Correct the scar", Code: mendLineCode,
	Fields: []tool.Param{unitField, placeField, required(chooseField)},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		at := chosenLine(in, unit, scarLine, len(unit.Scars))
		return scarMended(in, unit, at, allBut(unit.Scars, at)), nil
	},
	Apply: applyMendLine,
}

var addScar = rosterAction{
	Name: "add-scar", Label: "Add the scar", Code: mendLineCode,
	Fields: []tool.Param{unitField, required(chooseField)},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		return scarMended(in, unit, len(unit.Scars), unit.Scars), nil
	},
	Apply: applyMendLine,
}

// scarMended returns the event that puts the chosen scar at an index, beside the unit's others.
func scarMended(in eventlog.Input, unit *Unit, at int, others []Mark) []any {
	results := offeringOf(in.Run, scarTable, others).pick(in.List(chooseField.Name))
	return eventlog.Values(lineMended{Unit: unit.ID, What: scarLine, Index: at, Table: scarTable, Results: results})
}

var mendEnhancement = rosterAction{
	Name: "mend-enhancement", Label: "Correct the Enhancement", Code: mendLineCode,
	Fields: []tool.Param{unitField, placeField, {Name: "name", Label: "Enhancement", Required: true}},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		at := chosenLine(in, unit, "Enhancement", len(unit.Enhancements))
		return eventlog.Values(lineMended{Unit: unit.ID, What: enhancementLine, Index: at, Results: []string{in.Text("name")}}), nil
	},
	Apply: applyMendLine,
}

var removeHonour = rosterAction{
	Name: "remove-honour", Label: "Remove the honour", Code: mendLineCode,
	Fields: []tool.Param{unitField, placeField},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		at := chosenLine(in, unit, honourLine, len(unit.Honours))
		return eventlog.Values(lineMended{Unit: unit.ID, What: honourLine, Index: at}), nil
	},
	Apply: applyMendLine,
}

var removeScar = rosterAction{
	Name: "remove-scar", Label: "Remove the scar", Code: mendLineCode,
	Fields: []tool.Param{unitField, placeField},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		at := chosenLine(in, unit, scarLine, len(unit.Scars))
		return eventlog.Values(lineMended{Unit: unit.ID, What: scarLine, Index: at}), nil
	},
	Apply: applyMendLine,
}

func applyMendLine(o *Roster, e eventlog.Event) {
	event := eventlog.Read[lineMended](e)
	unit := o.unitOf(e, event.Unit)
	mark := Mark{Table: event.Table, Weapon: event.Weapon, Results: event.Results}
	removing := len(event.Results) == 0
	switch {
	case event.What == honourLine && removing:
		o.removeHonour(unit, e.Within(event.Index, 0, len(unit.Honours)-1))
	case event.What == honourLine:
		o.replaceMark(unit, &unit.Honours[e.Within(event.Index, 0, len(unit.Honours)-1)], mark)
	case event.What == scarLine && removing:
		o.removeScar(unit, e.Within(event.Index, 0, len(unit.Scars)-1))
	case event.What == scarLine && event.Index == len(unit.Scars):
		unit.Scars = append(unit.Scars, mark)
		o.History.Add(scarTable, "Correction: %s has the scar %s", unit.label(), mark)
	case event.What == scarLine:
		o.replaceMark(unit, &unit.Scars[e.Within(event.Index, 0, len(unit.Scars)-1)], mark)
	default:
		e.Expect(event.What == enhancementLine && !removing, "it is a correction that this version does not know")
		bought := o.enhancementsBought(unit)[e.Within(event.Index, 0, len(unit.Enhancements)-1)]
		o.History.Add(renownedHeroes, "Correction: %s has %s, not %s", unit.label(), mark, bought.detail)
		bought.detail = mark.String()
		o.listEnhancements(unit)
	}
}

func (o *Roster) replaceMark(unit *Unit, mark *Mark, with Mark) {
	o.History.Add("", "Correction: %s has %s, not %s", unit.label(), with, *mark)
	mark.Table = with.Table
	mark.Weapon = with.Weapon
	mark.Results = with.Results
}

// removeHonour takes an honour off a card. The unit is owed another, if its rank gives one.
func (o *Roster) removeHonour(unit *Unit, at int) {
	honour := unit.Honours[at]
	unit.Honours = allBut(unit.Honours, at)
	unit.CrusadePoints -= honour.points
	unit.countOwedHonours()
	o.History.Add(honourRule, "Correction: %s loses %s. Crusade points %+d", unit.label(), honour, -honour.points)
}

func (o *Roster) removeScar(unit *Unit, at int) {
	o.History.Add(scarTable, "Correction: %s loses the scar %s", unit.label(), unit.Scars[at])
	unit.Scars = allBut(unit.Scars, at)
}

// unitCorrected is a correction that needs nothing but the unit.
type unitCorrected struct {
	Unit   int
	Change string
}

// The changes of a unitCorrected.
const (
	unitStruckOut   = "out"
	unitBroughtBack = "back"
	honourReopened  = "honour"
)

const mendUnitCode = 'I'

var removeUnit = rosterAction{
	Name: "remove-unit", Label: "Remove the unit", Code: mendUnitCode,
	Fields: []tool.Param{unitField},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		return eventlog.Values(unitCorrected{Unit: o.chosen(in).ID, Change: unitStruckOut}), nil
	},
	Apply: applyMendUnit,
}

var restoreUnit = rosterAction{
	Name: "restore-unit", Label: "Bring it back", Code: mendUnitCode,
	Fields: []tool.Param{required(number("unit", "Unit", 1, eventlog.MaxEvents))},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.everEnlisted(in.Int("unit"))
		tool.Insist(unit != nil && unit.service != serving, "", "no unit with that number has been removed")
		tool.Insist(unit.service == struckOut, discharged, "%s was discharged: take back that requisition", unit.label())
		o.requireRoom(unit.Points)
		return eventlog.Values(unitCorrected{Unit: unit.ID, Change: unitBroughtBack}), nil
	},
	Apply: applyMendUnit,
}

var reopenHonour = rosterAction{
	Name: "reopen-honour", Label: "Offer it again", Code: mendUnitCode,
	Fields: []tool.Param{unitField},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		unit := o.chosen(in)
		tool.Insist(unit.passed > 0, honourRule, "%s has passed up no honour", unit.label())
		return eventlog.Values(unitCorrected{Unit: unit.ID, Change: honourReopened}), nil
	},
	Apply: applyMendUnit,
}

func applyMendUnit(o *Roster, e eventlog.Event) {
	event := eventlog.Read[unitCorrected](e)
	switch event.Change {
	case unitStruckOut:
		unit := o.unitOf(e, event.Unit)
		o.release(unit, struckOut)
		o.relistHeroes()
		o.History.Add("", "Correction: %s was added by mistake, and is removed", unit.label())
	case unitBroughtBack:
		unit := o.everEnlisted(event.Unit)
		e.Expect(unit != nil && unit.service == struckOut, "it brings back a unit that was not removed")
		o.reinstate(e, unit)
		o.relistHeroes()
		o.History.Add("", "Correction: %s is back in the roster", unit.label())
	default:
		e.Expect(event.Change == honourReopened, "it is a correction that this version does not know")
		unit := o.unitOf(e, event.Unit)
		unit.passed = max(unit.passed-1, 0)
		unit.countOwedHonours()
		o.History.Add(honourRule, "Correction: %s may take the honour that it passed up", unit.label())
	}
}
