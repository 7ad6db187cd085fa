package crusade

import (
	"cmp"
	"fmt"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The kinds of battle, and how one ends.
const (
	warzone  = "warzone"
	story    = "story"
	skirmish = "skirmish"

	won   = "won"
	drawn = "drawn"
	lost  = "lost"
)

var (
	battleKinds   = tool.Choices(warzone, story, skirmish)
	battleResults = tool.Choices(won, drawn, lost)
)

// Battle is one game that the roster fought.
type Battle struct {
	Round        int
	Kind, Result string
	// Heroes and Relics name those that took the field.
	Heroes, Relics []string

	number     int // from 1, in order of recording
	opponent   string
	units      []*Unit         // those that fought, whether or not they still serve
	debriefing []unitDebriefed // read through outcomeFor
	heroLimit  int             // the battles that an Epic Hero could fight in a round
	givesXP    bool
	debriefed  bool
	prize      string // the relic that it won or lost
}

// outcome is what a battle did to one unit.
type outcome struct {
	xp     int
	failed bool // its Out of Action test
}

func (b *Battle) outcomeFor(unit *Unit) outcome {
	// A correction comes after the entry that it corrects.
	for _, entry := range slices.Backward(b.debriefing) {
		if entry.Unit == unit.ID {
			return outcome{xp: entry.Promotion.XP, failed: entry.Failed}
		}
	}
	return outcome{}
}

func (b *Battle) correctOutcome(unit *Unit, got outcome) {
	b.debriefing = append(b.debriefing, unitDebriefed{Unit: unit.ID, Failed: got.failed, Promotion: promotion{XP: got.xp}})
}

// description is a battle in a few words: "Warzone battle won against Bo".
func (b *Battle) description() string {
	return names.Label(b.Kind) + " battle " + joined(" against ", b.Result, b.opponent)
}

func (o *Roster) sortBattles() {
	slices.SortFunc(o.Battles, func(a, b *Battle) int { return cmp.Or(a.Round-b.Round, a.number-b.number) })
}

// battlesOf returns the battles of one round.
func (o *Roster) battlesOf(round int) []*Battle {
	byRound := func(battle *Battle, round int) int { return cmp.Compare(battle.Round, round) }
	first, _ := slices.BinarySearchFunc(o.Battles, round, byRound)
	end, _ := slices.BinarySearchFunc(o.Battles, round+1, byRound)
	return o.Battles[first:end]
}

// lastBattle returns the round's latest battle, or an empty one before the first.
func (o *Roster) lastBattle() *Battle {
	fought := o.battlesOf(o.Round)
	if len(fought) == 0 {
		return &Battle{debriefed: true}
	}
	return fought[len(fought)-1]
}

// battle returns the battle with this number, or nil.
func (o *Roster) battle(number int) *Battle {
	return find(o.Battles, func(battle *Battle) bool { return battle.number == number })
}

var battleField = hidden(number("battle", "Battle", 1, eventlog.MaxEvents))

// chosenBattle returns the battle that an action is about.
func (o *Roster) chosenBattle(in eventlog.Input) *Battle {
	battle := o.battle(in.Int(battleField.Name))
	if battle == nil {
		refuseField(battleField.Name, "the roster has no battle %d", in.Int(battleField.Name))
	}
	return battle
}

// battleOf returns the battle that an event names.
func (o *Roster) battleOf(e eventlog.Event, number int) *Battle {
	battle := o.battle(number)
	e.Expect(battle != nil, "it names a battle that is not in the roster")
	return battle
}

func (b *Battle) requireDebriefed() {
	tool.Insist(b.debriefed, advanceRule, "enter the last battle's experience and Out of Action tests first")
}

// earnsXP says whether a battle of this kind gives experience, after others in its round.
func earnsXP(kind string, unopposed bool, earlier []*Battle) bool {
	tool.Insist(!unopposed || kind != warzone, experienceRule,
		"a Warzone battle needs an opponent: if you have none, set Kind to Skirmish")
	if kind != skirmish {
		return true
	}
	return unopposed && !slices.ContainsFunc(earlier, func(battle *Battle) bool { return battle.Kind != story })
}

var (
	opponentField  = tool.Param{Name: "opponent", Label: "Opponent"}
	unopposedField = tool.Param{Name: "unopposed", Label: "A Skirmish, as I have no Warzone opponent", Type: tool.Flag}
	fightersField  = tool.Param{Name: "units", Label: "Units that fought", Many: true}
)

// fighters returns the units that an action says fought, or the usual ones if it does not say.
func (o *Roster) fighters(in eventlog.Input, usual []*Unit) []*Unit {
	if !answered(in, fightersField.Name) {
		return usual
	}
	return o.allNamed(in, fightersField.Name)
}

func requireFighters(units []*Unit) {
	tool.Insist(len(units) > 0, "", "choose at least one unit that fought")
}

type battleFought struct {
	Kind, Result string
	GivesXP      bool
	RP           int
	HeroLimit    int
	Opponent     string
	Absent       []int // the units that stayed out, who are usually the fewer
}

var fightBattle = rosterAction{
	Name: "battle", Label: "Record the battle", Code: 'B',
	Fields: []tool.Param{
		{Name: "kind", Label: "Kind", Type: tool.Choice, Choices: battleKinds, Default: warzone},
		{Name: "result", Label: "Result", Type: tool.Choice, Choices: battleResults, Default: won},
		opponentField,
		unopposedField,
		fightersField,
		wholeField,
	},
	Decide: decideBattle,
	Apply:  applyBattle,
}

func decideBattle(o *Roster, in eventlog.Input) ([]any, error) {
	o.lastBattle().requireDebriefed()
	tool.Insist(len(o.Units) > 0, orderRule, "add some units before a battle")
	event := battleFought{
		Kind:      in.Text("kind"),
		Result:    in.Text("result"),
		GivesXP:   earnsXP(in.Text("kind"), in.Flag(unopposedField.Name), o.battlesOf(o.Round)),
		RP:        o.dueRP(in.Run, o.Round),
		HeroLimit: in.Run.Whole(heroRule, "battles"),
		Opponent:  in.Text(opponentField.Name),
	}
	fought := o.fighters(in, o.Units)
	requireFighters(fought)
	for _, unit := range o.Units {
		if !slices.Contains(fought, unit) {
			event.Absent = append(event.Absent, unit.ID)
		}
	}
	return eventlog.Values(event), nil
}

func applyBattle(o *Roster, e eventlog.Event) {
	event := eventlog.Read[battleFought](e)
	o.recorded++
	battle := &Battle{
		Round:     o.Round,
		Kind:      event.Kind,
		Result:    event.Result,
		number:    o.recorded,
		opponent:  event.Opponent,
		units:     slices.Clone(o.Units),
		heroLimit: event.HeroLimit,
		givesXP:   event.GivesXP,
	}
	for _, id := range event.Absent {
		absent := o.unitOf(e, id)
		battle.units = slices.DeleteFunc(battle.units, func(unit *Unit) bool { return unit == absent })
	}
	for _, unit := range o.Units {
		unit.fresh = false
	}
	for _, relic := range o.Relics {
		if slices.Contains(battle.units, o.unit(relic.Bearer)) {
			battle.Relics = append(battle.Relics, relic.Name)
		}
	}
	battle.listHeroes()
	o.Battles = append(o.Battles, battle)
	o.countBattle(battle, 1)
	o.History.Add(experienceRule, "%s. It %s", battle.description(), battle.earnings())
	o.tellConcerns(battle)
	o.gainRP(event.RP, o.Round)
}

func (b *Battle) earnings() string {
	if b.givesXP {
		return "gives experience"
	}
	return "gives no experience"
}

// countBattle adds a battle to the roster's record and its units' cards, or takes it off for -1.
func (o *Roster) countBattle(battle *Battle, times int) {
	o.Record.count(battle.Result, times)
	for _, unit := range battle.units {
		unit.Battles += times
	}
}

// heroName is what an Epic Hero is known by across rosters, or "" for any other unit.
func (u *Unit) heroName() string {
	if !u.is(epicHero) || u.service == struckOut {
		return ""
	}
	return cmp.Or(u.Datasheet, u.Name)
}

func (b *Battle) listHeroes() {
	b.Heroes = nil
	for _, unit := range b.units {
		if hero := unit.heroName(); hero != "" {
			b.Heroes = append(b.Heroes, hero)
		}
	}
}

// relistHeroes follows a correction to who is an Epic Hero.
func (o *Roster) relistHeroes() {
	for _, battle := range o.Battles {
		battle.listHeroes()
	}
}

// earlierInRound returns the battles of a round that were recorded before the one with this number.
func (o *Roster) earlierInRound(round, number int) []*Battle {
	fought := o.battlesOf(round)
	end, _ := slices.BinarySearchFunc(fought, number, func(battle *Battle, number int) int { return battle.number - number })
	return fought[:end]
}

// heroWarnings names each Epic Hero for whom this battle was one too many.
func (o *Roster) heroWarnings(battle *Battle) (warnings []string) {
	const format = "%s has fought %d Warzone or Story battles this round, and an Epic Hero may fight %d"
	if battle.Kind == skirmish {
		return nil
	}
	for _, hero := range battle.Heroes {
		count := 1
		for _, earlier := range o.earlierInRound(battle.Round, battle.number) {
			if earlier.Kind != skirmish && slices.Contains(earlier.Heroes, hero) {
				count++
			}
		}
		if count > battle.heroLimit {
			warnings = append(warnings, fmt.Sprintf(format, hero, count, battle.heroLimit))
		}
	}
	return warnings
}

// xpReminder returns a reminder if more than one battle of a round gives experience, or "".
func (o *Roster) xpReminder(round int) string {
	count := 0
	for _, battle := range o.battlesOf(round) {
		if battle.givesXP {
			count++
		}
	}
	if count < 2 {
		return ""
	}
	return fmt.Sprintf("%d battles of round %d give experience. If one belongs to another round, see Correct a slip", count, round)
}

// tellConcerns adds the warnings that a battle raises to the history.
func (o *Roster) tellConcerns(battle *Battle) {
	for _, warning := range o.heroWarnings(battle) {
		o.History.Add(heroRule, "%s", warning)
	}
	if reminder := o.xpReminder(battle.Round); reminder != "" && battle.givesXP {
		o.History.Add(experienceRule, "%s", reminder)
	}
}

// review lists the warnings and reminders of the present round, once the log is replayed.
func (o *Roster) review() {
	for _, battle := range o.battlesOf(o.Round) {
		o.Warnings = append(o.Warnings, o.heroWarnings(battle)...)
	}
	if reminder := o.xpReminder(o.Round); reminder != "" {
		o.Reminders = append(o.Reminders, Flag{Text: reminder, Rule: experienceRule})
	}
}
