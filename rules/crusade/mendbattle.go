package crusade

import (
	"cmp"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

// battleMended is a battle as it should have been recorded. One that never took place has no Kind.
type battleMended struct {
	Battle       int
	Round        int
	Kind, Result string
	GivesXP      bool
	RP           int `log:"omitzero"` // for a round that had not paid it
	Opponent     string
	Relics       []string     `log:"counted"` // those that took the field
	Units        []unitMended // only those whose part changes
}

type unitMended struct {
	Unit      int
	Fought    bool
	Failed    bool
	XP        int       // what the battle gave
	Promotion promotion // the change to its card
}

var fieldedField = tool.Param{Name: "relics", Label: "Relics that took the field", Many: true}

var mendBattle = rosterAction{
	Name: "mend-battle", Label: "Correct the battle", Code: 'O',
	Fields: []tool.Param{
		required(battleField),
		{Name: "kind", Label: "Kind", Type: tool.Choice, Choices: battleKinds},
		{Name: "result", Label: "Result", Type: tool.Choice, Choices: battleResults},
		roundField,
		opponentField,
		unopposedField,
		fightersField,
		xpFields,
		hidden(failedField),
		hidden(fieldedField),
		wholeField,
	},
	Decide: decideMendBattle,
	Apply:  applyMendBattle,
}

var removeBattle = rosterAction{
	Name: "remove-battle", Label: "Remove the battle", Code: mendBattle.Code,
	Fields: []tool.Param{required(battleField)},
	Decide: func(o *Roster, in eventlog.Input) ([]any, error) {
		battle := o.chosenBattle(in)
		event := battleMended{Battle: battle.number}
		for _, unit := range stillServing(battle.units) {
			event.Units = append(event.Units, battle.mendPart(in.Run, unit, false, outcome{}))
		}
		return eventlog.Values(event), nil
	},
	Apply: applyMendBattle,
}

func decideMendBattle(o *Roster, in eventlog.Input) ([]any, error) {
	was := o.chosenBattle(in)
	was.requireDebriefed()
	now := &Battle{
		Round:   intOr(in, roundField.Name, was.Round),
		Kind:    cmp.Or(in.Text("kind"), was.Kind),
		givesXP: was.givesXP,
		units:   o.fighters(in, stillServing(was.units)),
	}
	if now.Round > o.Round {
		refuseField(roundField.Name, "the roster is only in round %d: start the next round first", o.Round)
	}
	if len(stillServing(was.units)) == len(was.units) {
		requireFighters(now.units)
	}
	unopposed := was.unopposed()
	if answered(in, unopposedField.Name) {
		unopposed = in.Flag(unopposedField.Name)
	}
	if now.Round != was.Round || now.Kind != was.Kind || unopposed != was.unopposed() {
		now.givesXP = earnsXP(now.Kind, unopposed && now.Kind == skirmish, o.earlierInRound(now.Round, was.number))
	}
	return eventlog.Values(battleMended{
		Battle:   was.number,
		Round:    now.Round,
		Kind:     now.Kind,
		Result:   cmp.Or(in.Text("result"), was.Result),
		GivesXP:  now.givesXP,
		RP:       o.dueRP(in.Run, now.Round),
		Opponent: textOr(in, opponentField.Name, was.opponent),
		Relics:   o.relicsFielded(in, was),
		Units:    o.mendedParts(in, was, now),
	}), nil
}

// unopposed reports whether this is a Skirmish that stood in for the round's Warzone battle.
func (b *Battle) unopposed() bool { return b.Kind == skirmish && b.givesXP }

// fieldable lists the relics that a battle could be said to have had: its own, and those now held.
func (o *Roster) fieldable(battle *Battle) []string {
	relics := slices.Clone(battle.Relics)
	for _, relic := range o.Relics {
		if !slices.Contains(relics, relic.Name) {
			relics = append(relics, relic.Name)
		}
	}
	return relics
}

// relicsFielded returns the relics that a correction says took the field.
func (o *Roster) relicsFielded(in eventlog.Input, battle *Battle) []string {
	if !answered(in, fieldedField.Name) {
		return battle.Relics
	}
	known := o.fieldable(battle)
	var fielded []string
	for _, typed := range in.List(fieldedField.Name) {
		at := slices.IndexFunc(known, func(name string) bool { return same(name, typed) })
		if at < 0 {
			refuseField(fieldedField.Name, "you hold no relic called %s", tool.Quote(typed))
		}
		if !slices.Contains(fielded, known[at]) {
			fielded = append(fielded, known[at])
		}
	}
	return fielded
}

// mendedParts lists the units whose part in a battle a correction changes.
func (o *Roster) mendedParts(in eventlog.Input, was, now *Battle) (parts []unitMended) {
	typed := o.xpTyped(in)
	failed := o.allNamed(in, failedField.Name)
	for _, unit := range o.Units {
		before := was.outcomeFor(unit)
		after := before
		if xp, given := typed[unit]; given || in.Flag(wholeField.Name) {
			after.xp = xp
		}
		if answered(in, failedField.Name) {
			after.failed = slices.Contains(failed, unit)
		}
		after = now.withoutLapsed(unit, before, after)
		now.requireFought(unit, after)
		fought := slices.Contains(now.units, unit)
		if after != before || fought != slices.Contains(was.units, unit) {
			parts = append(parts, was.mendPart(in.Run, unit, fought, after))
		}
	}
	return parts
}

// withoutLapsed clears what a correction leaves as it was, but this battle can no longer have given the unit.
func (b *Battle) withoutLapsed(unit *Unit, before, after outcome) outcome {
	fought := slices.Contains(b.units, unit)
	if after.xp == before.xp && (!fought || !b.givesXP) {
		after.xp = 0
	}
	if after.failed == before.failed && !fought {
		after.failed = false
	}
	return after
}

func (b *Battle) mendPart(r *tool.Run, unit *Unit, fought bool, got outcome) unitMended {
	// The card may have been corrected already, so it may hold less than the battle gave.
	change := max(got.xp-b.outcomeFor(unit).xp, -unit.XP)
	return unitMended{Unit: unit.ID, Fought: fought, Failed: got.failed, XP: got.xp, Promotion: promotionFor(r, unit, change)}
}

func applyMendBattle(o *Roster, e eventlog.Event) {
	event := eventlog.Read[battleMended](e)
	battle := o.battleOf(e, event.Battle)
	o.countBattle(battle, -1)
	if event.Kind == "" {
		o.History.Add("", "Correction: battle %d is removed (%s)", battle.number, battle.description())
		o.reopenPrize(battle)
		o.mendUnits(e, battle, event.Units)
		o.Battles = without(o.Battles, battle)
		return
	}
	if event.Result != battle.Result || event.Kind == story {
		o.reopenPrize(battle)
	}
	battle.Round = e.Within(event.Round, 1, o.Round)
	battle.Kind = event.Kind
	battle.Result = event.Result
	battle.Relics = event.Relics
	battle.givesXP = event.GivesXP
	battle.opponent = event.Opponent
	o.sortBattles()
	o.History.Add(experienceRule, "Correction: battle %d is a %s, in round %d. It %s",
		battle.number, battle.description(), battle.Round, battle.earnings())
	o.mendUnits(e, battle, event.Units)
	battle.listHeroes()
	o.countBattle(battle, 1)
	o.tellConcerns(battle)
	o.gainRP(event.RP, battle.Round)
}

// reopenPrize parts a battle from the relic that it moved. Only the player knows whether the relic still changed hands.
func (o *Roster) reopenPrize(battle *Battle) {
	if battle.prize != "" {
		o.History.Add(relicRule, "The relic %s changed hands in battle %d: correct that too, if it did not",
			battle.prize, battle.number)
		battle.prize = ""
	}
}

func (o *Roster) mendUnits(e eventlog.Event, battle *Battle, parts []unitMended) {
	for _, part := range parts {
		unit := o.unitOf(e, part.Unit)
		battle.units = without(battle.units, unit)
		if part.Fought {
			battle.units = append(battle.units, unit)
		}
		if part.Promotion.XP != 0 {
			o.History.Add(experienceRule, "%s now has %d XP", unit.label(), unit.XP+part.Promotion.XP)
		}
		o.correctXP(e, unit, part.Promotion)
		hadFailed := battle.outcomeFor(unit).failed
		switch {
		case part.Failed && !hadFailed:
			o.failTest(unit, battle)
		case hadFailed && !part.Failed:
			o.cancelFailure(unit, battle)
		}
		battle.correctOutcome(unit, outcome{xp: part.XP, failed: part.Failed})
	}
	slices.SortFunc(battle.units, func(a, b *Unit) int { return a.ID - b.ID })
}

// cancelFailure takes back a failed Out of Action test, with its scar if that has been rolled.
func (o *Roster) cancelFailure(unit *Unit, battle *Battle) {
	o.History.Add(advanceRule, "%s did not fail its Out of Action test", unit.label())
	unit.failed = without(unit.failed, battle.number)
	unit.OwedScars = len(unit.failed)
	if at := slices.IndexFunc(unit.Scars, func(scar Mark) bool { return scar.battle == battle.number }); at >= 0 {
		o.removeScar(unit, at)
	}
}
