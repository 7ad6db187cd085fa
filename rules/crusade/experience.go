package crusade

import (
	"slices"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

const maxXP = 9999

// promotion is a change in XP, and what it does to a unit's rank. Both may be negative.
type promotion struct {
	XP    int
	Ranks int    `log:"omitzero"`
	Rank  string // the new rank's name, if it changes
}

// promotionFor returns what a change in XP does. A gain never lowers a rank, even if the site's ranks have changed.
func promotionFor(r *tool.Run, unit *Unit, xp int) promotion {
	change := settledRank(r, unit, xp)
	if xp == 0 || (xp > 0 && change.Ranks < 0) {
		return promotion{XP: xp}
	}
	return change
}

// settledRank returns the promotion to the rank that a unit's XP gives, after a change in it.
func settledRank(r *tool.Run, unit *Unit, xp int) promotion {
	all := ranks(r, unit.is(character))
	reached := rankAt(all, unit.XP+xp)
	if reached == unit.rank {
		return promotion{XP: xp}
	}
	return promotion{XP: xp, Ranks: reached - unit.rank, Rank: all[reached].name}
}

func (o *Roster) promote(e eventlog.Event, unit *Unit, change promotion) {
	unit.XP += change.XP
	if change.Ranks == 0 {
		return
	}
	unit.rank += e.Within(change.Ranks, -unit.rank, maxXP)
	unit.Rank = change.Rank
	unit.fresh = change.Ranks > 0
	unit.countOwedHonours()
	if unit.gainsHonours() {
		o.History.Add(rankChart, "%s is now %s", unit.label(), unit.Rank)
	} else {
		o.History.Add(honourRule, "%s is now %s. Epic Heroes and swarms gain no honours", unit.label(), unit.Rank)
	}
}

// correctXP is promote for a correction: a unit that loses ranks loses the honours that came with them, latest first.
func (o *Roster) correctXP(e eventlog.Event, unit *Unit, change promotion) {
	o.promote(e, unit, change)
	for change.Ranks < 0 && len(unit.Honours) > unit.rank {
		o.removeHonour(unit, len(unit.Honours)-1)
	}
}

func (u *Unit) gainsHonours() bool { return !u.is(epicHero) && !u.is(swarm) }

// honoursEarned is one for each rank gained.
func (u *Unit) honoursEarned() int {
	if !u.gainsHonours() {
		return 0
	}
	return u.rank
}

// countOwedHonours follows any change to a unit's rank, keywords or honours.
func (u *Unit) countOwedHonours() {
	untaken := max(u.honoursEarned()-len(u.Honours), 0)
	u.passed = min(u.passed, untaken)
	u.OwedHonours = untaken - u.passed
}

// oweScar notes a failed Out of Action test.
func (u *Unit) oweScar(battle int) {
	u.failed = append(u.failed, battle)
	u.OwedScars = len(u.failed)
}

// settleScar closes the oldest failed test, and returns the number of its battle.
func (u *Unit) settleScar() (battle int) {
	if len(u.failed) == 0 {
		return 0
	}
	battle = u.failed[0]
	u.failed = u.failed[1:]
	u.OwedScars = len(u.failed)
	return battle
}

type battleDebriefed struct {
	Units []unitDebriefed // only those that gained XP or failed a test
}

type unitDebriefed struct {
	Unit      int
	Failed    bool
	Promotion promotion
}

// xpPrefix starts the name of the field for a unit's XP, as in xp.3.
const xpPrefix = "xp."

var (
	xpFields    = hidden(number(xpPrefix, "XP", 0, maxXP))
	failedField = tool.Param{Name: "failed", Label: "Failed an Out of Action test", Many: true}
)

// xpTyped returns the XP that an action gives for each unit.
func (o *Roster) xpTyped(in eventlog.Input) map[*Unit]int {
	typed := map[*Unit]int{}
	for _, field := range in.Given(xpPrefix) {
		typed[o.named(field, strings.TrimPrefix(field, xpPrefix))] = in.Int(field)
	}
	return typed
}

// requireFought refuses an outcome that a unit cannot have had in this battle.
func (b *Battle) requireFought(unit *Unit, got outcome) {
	tool.Insist(b.givesXP || got.xp == 0, experienceRule, "this Skirmish gives no experience")
	tool.Insist(got == outcome{} || slices.Contains(b.units, unit), experienceRule, "%s did not fight in this battle", unit.label())
}

var debrief = rosterAction{
	Name: "debrief", Label: "Done", Code: 'X',
	Fields: []tool.Param{xpFields, failedField},
	Decide: decideDebrief,
	Apply:  applyDebrief,
}

func decideDebrief(o *Roster, in eventlog.Input) ([]any, error) {
	battle := o.lastBattle()
	tool.Insist(!battle.debriefed, advanceRule, "there is no battle to enter experience for")
	gained := o.xpTyped(in)
	failed := o.allNamed(in, failedField.Name)
	var event battleDebriefed
	for _, unit := range o.Units {
		got := outcome{xp: gained[unit], failed: slices.Contains(failed, unit)}
		battle.requireFought(unit, got)
		if got != (outcome{}) {
			entry := unitDebriefed{Unit: unit.ID, Failed: got.failed, Promotion: promotionFor(in.Run, unit, got.xp)}
			event.Units = append(event.Units, entry)
		}
	}
	return eventlog.Values(event), nil
}

func applyDebrief(o *Roster, e eventlog.Event) {
	event := eventlog.Read[battleDebriefed](e)
	battle := o.lastBattle()
	battle.debriefed = true
	battle.debriefing = event.Units
	if len(event.Units) == 0 {
		o.History.Add(advanceRule, "No experience is gained, and no test is failed")
	}
	for _, entry := range event.Units {
		unit := o.unitOf(e, entry.Unit)
		if entry.Promotion.XP > 0 {
			o.History.Add(experienceRule, "%s gains %d XP", unit.label(), entry.Promotion.XP)
		}
		o.promote(e, unit, entry.Promotion)
		if entry.Failed {
			o.failTest(unit, battle)
		}
	}
}

func (o *Roster) failTest(unit *Unit, battle *Battle) {
	unit.oweScar(battle.number)
	o.History.Add(advanceRule, "%s fails its Out of Action test", unit.label())
}
