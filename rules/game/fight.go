package game

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
)

// fight is a game's battle after some events: the turns, which package battle keeps, and the named units.
type fight struct {
	*battle.State
	g *Game
	// The scenario and the roles are those that the log starts with.
	kind     scenario.Kind
	attacker int
	units    [2][]*Unit
	byID     map[string]*Unit
	duels    []*duel
	turnEnds []int // the entry in the log that ended each turn
	details  *eventlog.Details
	// changed is set if the set-up no longer gives the units that the log starts with.
	changed bool

	events []eventlog.Event
	screen *battle.Screen
}

type action = eventlog.Action[fight]

var actions = slices.Concat(
	eventlog.Tracker[fight]{startAction, markAction, retreatAction, duelAction, attackAction, nextAction},
	turnActions(),
	sheetActions(),
	pointActions,
).Opening("start the battle first")

var battleActions = battle.Actions()

func battleAction(name string) eventlog.Action[battle.State] {
	return battleActions[slices.IndexFunc(battleActions, func(each eventlog.Action[battle.State]) bool { return each.Name == name })]
}

// turnActions are those of any battle, such as the Initiative, taken on this one's turns.
func turnActions() (all eventlog.Tracker[fight]) {
	for _, each := range battleActions {
		if each.Name == nextAction.Name {
			continue
		}
		lifted := action{Name: each.Name, Label: each.Label, Code: each.Code, Fields: each.Fields}
		if each.Decide != nil {
			lifted.Decide = func(f *fight, in eventlog.Input) ([]any, error) { return each.Decide(f.State, in) }
		}
		lifted.Apply = func(f *fight, e eventlog.Event) {
			each.Apply(f.State, e)
			if each.Name == "orders" || each.Name == "reveal" {
				f.followOrders(e)
			}
		}
		all = append(all, lifted)
	}
	return all
}

// play replays the log and takes any action. The fight is nil while the battle has not begun.
func (g *Game) play() (*fight, error) {
	f, events, err := actions.Play(g.r, func() *fight {
		details := eventlog.NewDetails(g.r.Text(eventlog.Log))
		return &fight{g: g, details: details, State: battle.NewState(g.r.Book, g.kind, g.players(), nil)}
	})
	if err != nil || len(events) == 0 {
		return nil, err
	}
	f.events = events
	return f, nil
}

var startAction = action{
	Name: "start", Label: "Start the battle", Code: 'B', Decide: (*fight).decideStart, Apply: (*fight).applyStart,
}

// battleStarted is the first event of a game.
type battleStarted struct {
	Scenario string
	Attacker int
	First    []enlisted `log:"counted"`
	Second   []enlisted
}

func (f *fight) decideStart(eventlog.Input) ([]any, error) {
	var rosters [2][]enlisted
	for i, side := range f.g.Sides {
		for _, member := range side.muster.Members() {
			rosters[i] = append(rosters[i], enlist(member))
		}
	}
	started := battleStarted{Scenario: f.g.Type, Attacker: f.g.attackerIndex + 1, First: rosters[0], Second: rosters[1]}
	return eventlog.Values(started), nil
}

func (f *fight) applyStart(e eventlog.Event) {
	g, started := f.g, eventlog.Read[battleStarted](e)
	f.kind, f.attacker, f.byID = g.kind, e.Within(started.Attacker, 1, 2)-1, map[string]*Unit{}
	if started.Scenario != g.Type {
		f.kind.Rule = cmp.Or(book.Peek[*book.Rule](g.r.Book, started.Scenario), g.kind.Rule)
	}
	f.changed = started.Scenario != g.Type || f.attacker != g.attackerIndex
	for side, roster := range [][]enlisted{started.First, started.Second} {
		e.Within(len(roster), 1, 2*scenario.MaxUnits)
		members := g.Sides[side].muster.Members()
		f.changed = f.changed || len(members) != len(roster)
		for i, each := range roster {
			u := newUnit(g.r.Book, e, each, side, i)
			if i < len(members) && enlist(members[i]) == each {
				u.member = members[i]
			} else {
				f.changed = true
			}
			f.units[side] = append(f.units[side], u)
			f.byID[u.ID] = u
		}
	}
	*f.State = *battle.NewState(g.r.Book, f.kind, g.players(), f.setUpFacts())
	f.pairCandidates()
}

// setUpFacts are the battle facts that the set-up and the players' options give.
func (f *fight) setUpFacts() effect.Facts {
	r, facts := f.g.r, maps.Clone(f.g.facts)
	for _, param := range optionParams(r.Book) {
		if r.Has(param.Name) && !param.Secret {
			facts[param.Name] = r.Text(param.Name)
		}
	}
	facts["role"], facts["scenario"] = f.role(0), f.kind.ID
	facts["units"], facts["enemy.units"] = strconv.Itoa(len(f.units[0])), strconv.Itoa(len(f.units[1]))
	return facts
}

func optionParams(b *book.Book) []tool.Param {
	return book.Index(b, "options of a game's battle", func() []tool.Param { return battle.OptionParams(b) })
}

var unitField = tool.Param{Name: "unit", Label: "Unit", Required: true}

// chosen returns the unit that a field of an action names, and refuses the action if there is none.
func (f *fight) chosen(in eventlog.Input, field string) *Unit {
	u := f.unit(in.Text(field))
	if u == nil {
		tool.Stop(tool.Invalid(eventlog.Field(field), "there is no unit %s; they are a1 to a%d, and b1 to b%d",
			tool.Quote(in.Text(field)), len(f.units[0]), len(f.units[1])))
	}
	return u
}

// named returns the unit that an event names, and ends the replay if there is none.
func (f *fight) named(e eventlog.Event, id string) *Unit {
	u := f.unit(id)
	e.Expect(u != nil, "it names a unit that is not in the battle")
	return u
}
