package crusade

import (
	"cmp"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// How a relic changes hands.
const (
	claimed   = "claimed"
	taken     = "taken"
	traded    = "traded"
	hunted    = "relic-hunter" // the trait's name
	corrected = "correction"   // it was gained or lost by mistake
)

var (
	waysToLose = []view.Choice{
		{Value: taken, Label: "Taken in battle"},
		{Value: traded, Label: "Traded"},
		{Value: hunted, Label: "By Relic Hunter"},
		{Value: corrected, Label: "To correct a slip"},
	}
	waysToGain = append([]view.Choice{{Value: claimed, Label: "Claimed in a Warzone"}}, waysToLose...)
)

var (
	relicField  = tool.Param{Name: "relic", Label: "Relic", Required: true}
	bearerField = tool.Param{Name: "bearer", Label: "Bearer"}
	valueField  = number("value", "Value", 0, 99)
)

// relic returns the relic held under this name, or nil.
func (o *Roster) relic(name string) *Relic {
	return find(o.Relics, func(relic *Relic) bool { return same(relic.Name, name) })
}

func (o *Roster) chosenRelic(in eventlog.Input) *Relic {
	relic := o.relic(in.Text(relicField.Name))
	tool.Insist(relic != nil, relicRule, "you hold no relic called %s", tool.Quote(in.Text(relicField.Name)))
	return relic
}

// relicOf returns the relic that an event names.
func (o *Roster) relicOf(e eventlog.Event, name string) *Relic {
	relic := o.relic(name)
	e.Expect(relic != nil, "it names a relic that is not held")
	return relic
}

func (o *Roster) borneBy(unit *Unit) []*Relic {
	return filter(o.Relics, func(relic *Relic) bool { return relic.Bearer == unit.ID })
}

// hand moves a relic, and its Crusade points, to a unit or to nobody.
func (o *Roster) hand(relic *Relic, to *Unit) {
	if from := o.unit(relic.Bearer); from != nil {
		from.CrusadePoints -= relic.Value
	}
	relic.Bearer = 0
	if to != nil {
		relic.Bearer = to.ID
		to.CrusadePoints += relic.Value
		o.History.Add(relicRule, "%s bears %s. Crusade points %+d", to.Name, relic.Name, relic.Value)
	}
}

func (o *Roster) store(relic *Relic) {
	o.hand(relic, nil)
	o.History.Add(relicRule, "%s is put in store", relic.Name)
}

func (o *Roster) storeRelicsOf(unit *Unit) {
	for _, relic := range o.borneBy(unit) {
		o.store(relic)
	}
}

// chosenBearer returns the id of the Character that an action names, or 0.
func (o *Roster) chosenBearer(in eventlog.Input) int {
	if !in.Has(bearerField.Name) {
		return 0
	}
	unit := o.named(bearerField.Name, in.Text(bearerField.Name))
	tool.Insist(unit.is(character), relicRule, "only a Character can bear a relic")
	return unit.ID
}

// relicAtStake reports whether the battle had this result, and has yet to move its relic.
func (b *Battle) relicAtStake(result string) bool {
	return b.Result == result && b.Kind != story && b.prize == ""
}

// owesRelic reports whether the winner of the round's latest battle has yet to take one of the roster's relics.
func (o *Roster) owesRelic() bool { return o.lastBattle().relicAtStake(lost) && len(o.Relics) > 0 }

func huntsRelics(unit *Unit) bool {
	return slices.ContainsFunc(unit.Honours, func(honour Mark) bool { return slug(honour.String()) == hunted })
}

// requireWay holds a relic's change of hands to the rules. result is how a battle must have gone.
// An action that names a battle records it late: in that battle or, for a trade, before that battle's round.
func (o *Roster) requireWay(in eventlog.Input, result string) {
	late := in.Has(battleField.Name)
	battle := o.lastBattle()
	if late {
		battle = o.chosenBattle(in)
	}
	switch how := in.Text("how"); how {
	case corrected:
	case traded:
		tool.Insist(late || battle.number == 0, tradeRule, "relics are traded in the planning phase, before the round's first battle")
	case hunted:
		tool.Insist(battle.number != 0, relicRule, "record the battle first")
		tool.Insist(result == lost || slices.ContainsFunc(battle.units, huntsRelics), relicRule,
			"no unit with Relic Hunter fought in that battle")
	default:
		tool.Insist(battle.relicAtStake(result), relicRule,
			"that takes a Warzone battle or a Skirmish that you have %s, and each moves one relic. For an earlier one, see Correct a slip",
			result)
		tool.Insist(how != claimed || battle.Kind == warzone, relicRule, "an unclaimed relic is won only in a Warzone battle")
	}
}

// moveRelic notes the battle in which a relic changed hands: the one with this number, or for 0 the last.
// It returns the battles that have been recorded since the change.
func (o *Roster) moveRelic(e eventlog.Event, name, how string, number int) (since []*Battle) {
	battle := o.lastBattle()
	if number != 0 {
		battle = o.battleOf(e, number)
		first := slices.Index(o.Battles, battle) + 1
		if how == traded {
			first = slices.Index(o.Battles, o.battlesOf(battle.Round)[0])
		}
		since = o.Battles[first:]
	}
	if how == claimed || how == taken {
		battle.prize = name
	}
	return since
}

// cancelPrize frees the latest battle with this result that moved a relic, so that it can move the right one.
// It returns the battles since.
func (o *Roster) cancelPrize(name, result string) (since []*Battle) {
	for at, battle := range slices.Backward(o.Battles) {
		if battle.Result == result && same(battle.prize, name) {
			battle.prize = ""
			return o.Battles[at+1:]
		}
	}
	return nil
}

// battlesWith returns the battles that were fought while the roster held a relic.
func (o *Roster) battlesWith(relic *Relic) []*Battle {
	return filter(o.Battles, func(battle *Battle) bool { return battle.number >= relic.since })
}

type relicGained struct {
	Name   string
	Value  int
	How    string
	Bearer int // 0 for nobody
	Battle int `log:"omitzero"` // for one recorded late
}

var gainRelic = rosterAction{
	Name: "gain-relic", Label: "Gain the relic", Code: 'V',
	Fields: []tool.Param{
		relicField,
		valueField,
		{Name: "how", Label: "How", Type: tool.Choice, Choices: waysToGain, Default: taken},
		bearerField,
		battleField,
	},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		tool.Insist(o.relic(in.Text(relicField.Name)) == nil, relicRule, "you already hold that relic")
		tool.Insist(len(o.Relics) < MaxUnits, "", "a roster holds at most %d relics", MaxUnits)
		o.requireWay(in, won)
		return eventlog.Values(relicGained{
			Name:   in.Text(relicField.Name),
			Value:  intOr(in, valueField.Name, in.Run.Whole(relicRule, "value")),
			How:    in.Text("how"),
			Bearer: o.chosenBearer(in),
			Battle: in.Int(battleField.Name),
		}), nil
	},
	Apply: applyGainRelic,
}

func applyGainRelic(o *Roster, e eventlog.Event) {
	e.Expect(len(o.Relics) < MaxUnits, "the roster is full")
	event := eventlog.Read[relicGained](e)
	relic := &Relic{Name: event.Name, Value: event.Value, since: o.recorded + 1}
	bearer := o.unit(event.Bearer)
	since := o.moveRelic(e, relic.Name, event.How, event.Battle)
	if event.How == corrected && event.Battle == 0 {
		since = o.cancelPrize(relic.Name, lost)
	}
	for _, battle := range since {
		relic.since = min(relic.since, battle.number)
		if slices.Contains(battle.units, bearer) && !slices.Contains(battle.Relics, relic.Name) {
			battle.Relics = append(battle.Relics, relic.Name)
		}
	}
	o.Relics = append(o.Relics, relic)
	o.History.Add(relicRule, "Gains the relic %s (%s)", relic.Name, names.Label(event.How))
	o.hand(relic, bearer)
}

type relicGiven struct {
	Name   string
	Bearer int // 0 for nobody
}

var giveRelic = rosterAction{
	Name: "give-relic", Label: "Hand it over", Code: 'W',
	Fields: []tool.Param{relicField, bearerField},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		return eventlog.Values(relicGiven{Name: o.chosenRelic(in).Name, Bearer: o.chosenBearer(in)}), nil
	},
	Apply: func(o *Roster, e eventlog.Event) {
		event := eventlog.Read[relicGiven](e)
		relic := o.relicOf(e, event.Name)
		if bearer := o.unit(event.Bearer); bearer != nil {
			o.hand(relic, bearer)
		} else {
			o.store(relic)
		}
	},
}

type relicLost struct {
	Name   string
	How    string
	Battle int `log:"omitzero"` // for one recorded late
}

var loseRelic = rosterAction{
	Name: "lose-relic", Label: "Give it up", Code: 'L',
	Fields: []tool.Param{
		relicField,
		{Name: "how", Label: "How", Type: tool.Choice, Choices: waysToLose, Default: taken},
		battleField,
	},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		relic := o.chosenRelic(in)
		o.requireWay(in, lost)
		return eventlog.Values(relicLost{Name: relic.Name, How: in.Text("how"), Battle: in.Int(battleField.Name)}), nil
	},
	Apply: applyLoseRelic,
}

func applyLoseRelic(o *Roster, e eventlog.Event) {
	event := eventlog.Read[relicLost](e)
	relic := o.relicOf(e, event.Name)
	since := o.moveRelic(e, relic.Name, event.How, event.Battle)
	if event.How == corrected && event.Battle == 0 {
		o.cancelPrize(relic.Name, won)
		since = o.battlesWith(relic)
	}
	for _, battle := range since {
		battle.Relics = without(battle.Relics, relic.Name)
	}
	o.hand(relic, nil)
	o.Relics = without(o.Relics, relic)
	o.History.Add(relicRule, "Loses the relic %s (%s)", relic.Name, names.Label(event.How))
}

type relicMended struct {
	Was, Name string
	Value     int
}

var mendRelic = rosterAction{
	Name: "mend-relic", Label: "Correct the relic", Code: 'T',
	Fields: []tool.Param{relicField, {Name: "name", Label: "Name"}, valueField},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		relic := o.chosenRelic(in)
		name := cmp.Or(in.Text("name"), relic.Name)
		namesake := o.relic(name)
		tool.Insist(namesake == nil || namesake == relic, relicRule, "you already hold that relic")
		return eventlog.Values(relicMended{Was: relic.Name, Name: name, Value: intOr(in, valueField.Name, relic.Value)}), nil
	},
	Apply: applyMendRelic,
}

func applyMendRelic(o *Roster, e eventlog.Event) {
	event := eventlog.Read[relicMended](e)
	relic := o.relicOf(e, event.Was)
	for _, battle := range o.Battles {
		if at := slices.Index(battle.Relics, relic.Name); at >= 0 {
			battle.Relics[at] = event.Name
		}
		if battle.prize == relic.Name {
			battle.prize = event.Name
		}
	}
	if bearer := o.unit(relic.Bearer); bearer != nil {
		bearer.CrusadePoints += event.Value - relic.Value
	}
	relic.Name = event.Name
	relic.Value = event.Value
	o.History.Add(relicRule, "Correction: the relic %s is %s, of value %d", event.Was, relic.Name, relic.Value)
}
