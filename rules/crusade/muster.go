package crusade

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// The actions that set up a roster and take it from round to round.

var rosterDetails = []tool.Param{
	{Name: "name", Label: "Name of the force", Required: true},
	{Name: "player", Label: "Player"},
	{Name: "team", Label: "Team"},
}

type rosterNamed struct{ Title, Player, Team string }

func namesIn(in eventlog.Input) rosterNamed {
	return rosterNamed{Title: in.Text("name"), Player: in.Text("player"), Team: in.Text("team")}
}

func (o *Roster) rename(to rosterNamed) {
	o.Title = to.Title
	o.Player = to.Player
	o.Team = to.Team
}

type rosterStarted struct {
	Names       rosterNamed
	SupplyLimit int
	RP          int
}

var startRoster = rosterAction{
	Name: "start", Label: "Start the roster", Code: 'A', Fields: rosterDetails,
	Decide: func(_ *Roster, in eventlog.Input) ([]any, error) {
		return eventlog.Values(rosterStarted{
			Names:       namesIn(in),
			SupplyLimit: in.Run.Whole(orderRule, "supply"),
			RP:          in.Run.Whole(orderRule, "rp"),
		}), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		start := eventlog.Read[rosterStarted](e)
		o.rename(start.Names)
		o.SupplyLimit = start.SupplyLimit
		o.RP = e.Within(start.RP, 0, maxPoints)
		o.enterRound(1)
		o.History.Add(orderRule, "%s musters, with a Supply Limit of %d and %d RP", o.Title, o.SupplyLimit, o.RP)
	},
}

var renameRoster = rosterAction{
	Name: "rename", Label: "Save details", Code: 'D', Fields: rosterDetails,
	Decide: func(_ *Roster, in eventlog.Input) ([]any, error) { return eventlog.Values(namesIn(in)), nil },
	Apply: func(o *Roster, e eventlog.Event) {
		o.rename(eventlog.Read[rosterNamed](e))
		o.History.Add("", "The force is now %s", joined(", ", o.Title, o.Player, o.Team))
	},
}

type totalsCorrected struct {
	RP     int `log:"omitzero"` // the change
	Supply int `log:"omitzero"` // the change
	Reason string
	Round  int `log:"omitzero"` // the present round's new number, if it changes
}

var roundField = number("round", "Round", 1, eventlog.MaxEvents)

var correctTotals = rosterAction{
	Name: "correct", Label: "Correct", Code: 'C',
	Fields: []tool.Param{
		number("rp", "RP, plus or minus", -99, 99),
		number("supply", "Supply, plus or minus", -9999, 9999),
		roundField,
		{Name: "reason", Label: "Reason", Required: true},
	},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		change := totalsCorrected{RP: in.Int("rp"), Supply: in.Int("supply"), Reason: in.Text("reason")}
		tool.Insist(o.RP+change.RP >= 0, rpRule, "you have only %d RP", o.RP)
		o.requireSupply(-change.Supply)
		if in.Int("round") != o.Round {
			change.Round = in.Int("round")
		}
		return eventlog.Values(change), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		change := eventlog.Read[totalsCorrected](e)
		o.RP += e.Within(change.RP, -o.RP, maxPoints)
		o.SupplyLimit += change.Supply
		if change.Round != 0 {
			o.History.Add("", "Correction: this is round %d, not %d: %s", change.Round, o.Round, change.Reason)
			o.renumberRound(e.Within(change.Round, roundField.Min, roundField.Max))
		}
		if change.Round == 0 || change.RP != 0 || change.Supply != 0 {
			o.History.Add("", "Correction of %+d RP and %+d supply: %s", change.RP, change.Supply, change.Reason)
		}
	},
}

// renumberRound gives the present round another number. What was done in it moves along,
// as does what was done in any round that now lies ahead.
func (o *Roster) renumberRound(round int) {
	firstMoved := min(round, o.Round)
	for _, battle := range o.Battles {
		if battle.Round >= firstMoved {
			battle.Round = round
		}
	}
	o.sortBattles()
	for _, bought := range o.purchases {
		if bought.round >= firstMoved {
			bought.round = round
		}
	}
	// If both rounds have paid their RP, the later one does not pay again when it comes.
	if o.gainedRP[round] == 0 {
		o.gainedRP[round] = o.gainedRP[o.Round]
		delete(o.gainedRP, o.Round)
	}
	o.enterRound(round)
}

var (
	keywordsField = tool.Param{Name: "keywords", Label: "Keywords"}
	moreKeywords  = tool.Param{Name: "more-keywords", Label: "Other keywords", Rare: true, Unset: "With commas between"}
)

// keywordsOf returns the keywords ticked and typed, with spaces between.
func keywordsOf(in eventlog.Input) string {
	var keywords []string
	for _, typed := range slices.Concat(in.List(keywordsField.Name), in.List(moreKeywords.Name)) {
		if keyword := slug(typed); keyword != "" && !slices.Contains(keywords, keyword) {
			keywords = append(keywords, keyword)
		}
	}
	return strings.Join(keywords, " ")
}

type unitAdded struct {
	Name      string
	Points    int
	Keywords  string // with spaces between
	Rank      string
	Datasheet string
}

var datasheetField = tool.Param{Name: "datasheet", Label: "Datasheet", Rare: true, Unset: "If not its name"}

var addUnit = rosterAction{
	Name: "add", Label: "Add the unit", Code: 'U',
	Fields: []tool.Param{
		{Name: "name", Label: "Name", Required: true},
		required(number("points", "Points", 0, maxPoints)),
		keywordsField,
		datasheetField,
		moreKeywords,
	},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		o.requireRoom(in.Int("points"))
		return eventlog.Values(unitAdded{
			Name:      in.Text("name"),
			Points:    in.Int("points"),
			Keywords:  keywordsOf(in),
			Rank:      ranks(in.Run, false)[0].name,
			Datasheet: in.Text("datasheet"),
		}), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		e.Expect(len(o.Units) < MaxUnits, "the roster is full")
		added := eventlog.Read[unitAdded](e)
		unit := &Unit{
			ID:        len(o.enlisted) + 1,
			Datasheet: added.Datasheet,
			Keywords:  strings.Fields(added.Keywords),
			Rank:      added.Rank,
			Honours:   []Mark{},
			Scars:     []Mark{},
			fresh:     true,
		}
		o.giveName(unit, added.Name)
		o.enlisted = append(o.enlisted, unit)
		o.Units = append(o.Units, unit)
		o.reprice(unit, e.Within(added.Points, 0, maxPoints))
		o.History.Add(orderRule, "%s joins for %d points", unit.label(), unit.Points)
		for _, caution := range unit.cautions() {
			o.History.Add(caution.Rule, "%s", caution.Text)
		}
	},
}

// cautions lists what a player who fields this unit should know.
func (u *Unit) cautions() (all []Flag) {
	if u.is(epicHero) {
		all = append(all, Flag{Rule: heroRule, Text: "The campaign asks you to leave Epic Heroes out, and limits those that stay"})
	}
	if u.is(legendary) {
		all = append(all, Flag{Rule: legendaryRule, Text: "A Legendary unit needs the campaign master's leave"})
	}
	if len(u.Honours) > u.honoursEarned() {
		const text = "This unit has more honours than it has earned: remove one, or correct its card"
		all = append(all, Flag{Rule: honourRule, Text: text})
	}
	return all
}

type planetsHeld struct{ Planets []string }

var holdPlanets = rosterAction{
	Name: "planets", Label: "Save planets", Code: 'P',
	Fields: []tool.Param{{Name: "held", Label: "Planets that your faction holds"}},
	Decide: func(_ *Roster, in eventlog.Input) ([]any, error) {
		planets := tool.Param{Type: tool.Choice, Many: true, Choices: chartChoices(in.Run.Book, planetChart)}
		list, err := planets.Read(in.Run.Book, in.Text("held"))
		if err != nil {
			return nil, tool.Invalid(eventlog.Field("held"), "%s", err)
		}
		var held planetsHeld
		for _, planet := range planets.Choices {
			if slices.Contains(tool.Split(list), planet.Value) {
				held.Planets = append(held.Planets, planet.Label)
			}
		}
		return eventlog.Values(held), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		o.Planets = append([]string{}, eventlog.Read[planetsHeld](e).Planets...)
		o.History.Add(planetChart, "Planets held: %s", cmp.Or(strings.Join(o.Planets, ", "), "none"))
	},
}

var endRound = rosterAction{
	Name: "round", Label: "Start the next round", Code: 'N',
	Decide: func(o *Roster, _ eventlog.Input) ([]any, error) {
		o.lastBattle().requireDebriefed()
		return nil, nil
	},
	Apply: func(o *Roster, _ eventlog.Event) {
		keptRelics := o.owesRelic()
		o.enterRound(o.Round + 1)
		o.History.Add("", "Round %d begins with %d RP", o.Round, o.RP)
		if keptRelics {
			o.History.Add(relicRule, "No relic was given up for the lost battle. If the winner took one, see Correct a slip")
		}
	},
}

func (o *Roster) enterRound(round int) {
	o.Round = round
	o.History.Group = "Round " + strconv.Itoa(round)
}

// dueRP is what the player has yet to gain for a round.
func (o *Roster) dueRP(r *tool.Run, round int) int {
	return max(r.Whole(rpRule, "per_round")-o.gainedRP[round], 0)
}

func (o *Roster) gainRP(rp, round int) {
	if rp <= 0 {
		return
	}
	o.RP += rp
	o.gainedRP[round] += rp
	o.History.Add(rpRule, "Gains the round's %d RP", rp)
}

type rpClaimed struct{ RP int }

var claimRP = rosterAction{
	Name: "claim", Code: 'G',
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		due := o.dueRP(in.Run, o.Round)
		tool.Insist(due > 0, rpRule, "you have already gained this round's RP")
		return eventlog.Values(rpClaimed{RP: due}), nil
	},
	Apply: func(o *Roster, e eventlog.Event) { o.gainRP(eventlog.Read[rpClaimed](e).RP, o.Round) },
}
