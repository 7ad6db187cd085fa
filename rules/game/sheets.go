package game

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/battle"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
)

// A unit has no record sheet until something happens on it, so players who keep paper sheets never meet one.

// sheetPrefix starts the name of each action on a record sheet.
const sheetPrefix = "sheet-"

var targetField = tool.Param{Name: "target", Label: "Target"}

// sheetActions are those of a record sheet, taken on one unit's. A sheet's turn ends with the battle's.
func sheetActions() (all eventlog.Tracker[fight]) {
	for _, each := range livesheet.Actions {
		lifted := action{
			Name: sheetPrefix + each.Name, Label: each.Label, Code: sheetsCode, Apply: (*fight).applySheets,
			Fields: slices.Concat([]tool.Param{unitField, targetField}, each.Fields),
			Decide: func(f *fight, in eventlog.Input) ([]any, error) { return f.decideSheet(each, in) },
		}
		if each.Name == "end-turn" {
			lifted.Code, lifted.Decide, lifted.Apply = nextAction.Code, nextAction.Decide, nextAction.Apply
		}
		all = append(all, lifted)
	}
	return all
}

const sheetsCode = 'M'

// sheetsChanged is the event of anything that happens on one unit's sheet, and on its target's.
type sheetsChanged struct {
	Unit, Target string
	// Declares is set if this is where an attack is made, and Breaks if that breaks zellbrigen.
	Declares, Breaks bool
	// Moved is how many hexes the target has moved in this turn, or "" if that was not given.
	Moved    string
	Own      []recordsheet.Event `log:"counted"`
	Landed   []recordsheet.Event `log:"counted"`
	Troopers []trooperHit        `log:"counted"`
	Shot     *pointShot
}

// sheetOf returns a unit's sheet, which is blank if nothing has happened on it. It is nil for a Point, or an unknown design.
func (f *fight) sheetOf(u *Unit) *recordsheet.Sheet {
	if u.sheet != nil || u.isPoint() {
		return u.sheet
	}
	return livesheet.Blank(f.g.r, u.Record, u.Gunnery, u.Piloting, f.Turn())
}

// settledFacts are those of an attack that the game knows from its units.
var settledFacts = []string{
	"target.type", "attack.target-piloting", "unit.weight", "unit.star", "unit.rank", "unit.experience", "unit.walk",
}

// factsOf are those of the battle, of a unit, and of its attack as the players describe it.
func (f *fight) factsOf(u, target *Unit) effect.Facts {
	r, facts := f.g.r, f.Facts()
	// A sheet reads the target's type from the run. It is no parameter, and so stays out of the link.
	r.Set("target.type", "mech")
	if target != nil && target.isPoint() {
		r.Set("target.type", "elemental")
	}
	for name, value := range effect.Given(r) {
		if livesheet.IsAboutAttack(r.Book, name) {
			facts[name] = value
		}
	}
	facts["unit.type"], facts["unit.experience"] = u.kind(), f.g.Sides[u.side].Experience
	if mech := u.member.Mech; mech != nil {
		facts["unit.weight"], facts["unit.star"], facts["unit.rank"] = mech.Weight, u.member.Star.Weight, mech.Rank
	}
	return facts
}

// live puts a unit's sheet in its battle. The target may be nil.
func (f *fight) live(u, target *Unit, sheet *recordsheet.Sheet) *livesheet.Unit {
	r, facts := f.g.r, f.factsOf(u, target)
	facts["unit.walk"] = strconv.Itoa(sheet.Design.Walk)
	side := effect.New(r.Book, facts)
	if u.side == 1 {
		side = side.Enemy()
	}
	live := &livesheet.Unit{
		Sheet: sheet, Run: r, Side: side, Aim: battle.Aimer(r, facts, u.side),
		Prefix: sheetPrefix, Settled: []any{unitField.Name, u.ID},
	}
	if target != nil {
		live.Target = f.sheetOf(target)
		live.Settled = append(live.Settled, targetField.Name, target.ID)
	}
	return live
}

// declare starts the event of an attack, and refuses one that cannot be made.
func (f *fight) declare(u *Unit, in eventlog.Input) (sheetsChanged, *Unit) {
	if !in.Has(targetField.Name) {
		tool.Stop(errors.New("choose a target first"))
	}
	target := f.chosen(in, targetField.Name)
	if err := f.checkAttack(u, target); err != nil {
		tool.Stop(err)
	}
	f.recallMovement(target)
	changed := sheetsChanged{Unit: u.ID, Target: target.ID, Declares: true, Breaks: f.breach(u, target) != ""}
	changed.Moved = in.Run.Text(targetHexes)
	return changed, target
}

const targetHexes = "target.hexes"

// recallMovement gives the run the target's movement, if its own jump or an earlier attack in this turn has told it.
func (f *fight) recallMovement(target *Unit) {
	switch r := f.g.r; {
	case target == nil || r.Has(targetHexes):
	case target.movedIn == f.Turn():
		r.Set(targetHexes, target.moved)
	case target.sheet != nil && target.sheet.Now.Move == recordsheet.Jump:
		r.Set(targetHexes, strconv.Itoa(target.sheet.Now.Hexes))
	case target.sheet != nil && target.sheet.Now.Move == recordsheet.Still:
		r.Set(targetHexes, "0")
	}
}

func (f *fight) decideSheet(taken *livesheet.Action, in eventlog.Input) ([]any, error) {
	u := f.chosen(in, unitField.Name)
	sheet := f.sheetOf(u)
	if sheet == nil {
		return nil, fmt.Errorf("%s has no 'Mech's record sheet here", u)
	}
	// Rolls that are left over from an attack belong to that attack's target.
	changed, target := sheetsChanged{Unit: u.ID}, u.pendingTarget()
	if taken.Name == "fire" || taken.Name == "strike" {
		changed, target = f.declare(u, in)
	}
	changed.Own, changed.Landed = f.live(u, target, sheet).Take(taken, in)
	if len(changed.Own) == 0 {
		return nil, errors.New("that would change nothing")
	}
	if target != nil {
		changed.Target = target.ID
		changed.Troopers = f.spreadOverTroopers(in, target, damageDealt(changed.Own))
	}
	return eventlog.Values(changed), nil
}

// pendingTarget is the target of an attack whose rolls are still due, or nil.
func (u *Unit) pendingTarget() *Unit {
	if u.sheet != nil && slices.ContainsFunc(u.sheet.Dues, recordsheet.Due.IsAttack) {
		return u.lastTarget
	}
	return nil
}

// damageDealt lists each group of damage that some events deal to a target.
func damageDealt(events []recordsheet.Event) (groups []int) {
	for _, e := range events {
		if e.Kind == recordsheet.Dealt && e.Amount > 0 {
			groups = append(groups, e.Amount)
		}
	}
	return groups
}

func (f *fight) applySheets(e eventlog.Event) {
	changed := eventlog.Read[sheetsChanged](e)
	u := f.named(e, changed.Unit)
	if changed.Declares {
		f.applyDeclaration(u, f.named(e, changed.Target), changed)
	}
	f.replay(u, e, changed.Own)
	f.applyShot(u, e, changed.Shot)
	f.restate(u, e, nil)
	if changed.Target == "" {
		return
	}
	target := f.named(e, changed.Target)
	f.replay(target, e, changed.Landed)
	f.hitTroopers(target, e, changed.Troopers)
	if target == u {
		f.restate(u, e, nil)
		return
	}
	dealt := changed.Shot.damage()
	for _, group := range damageDealt(changed.Own) {
		dealt += group
	}
	if dealt > 0 {
		u.Dealt += dealt
		target.lastHitBy, target.lastHitIn = u, f.Turn()
		f.MakeContact()
	}
	f.restate(target, e, u)
}

func (f *fight) applyDeclaration(u, target *Unit, changed sheetsChanged) {
	u.lastTarget = target
	if _, err := strconv.Atoi(changed.Moved); err == nil {
		target.moved, target.movedIn = changed.Moved, f.Turn()
	}
	f.noteAttack(u, target, changed.Breaks)
}

// replay applies events to a unit's sheet. If the site has lost its design since, the battle goes on without.
func (f *fight) replay(u *Unit, e eventlog.Event, events []recordsheet.Event) {
	if len(events) == 0 {
		return
	}
	u.sheet = f.sheetOf(u)
	if u.sheet != nil {
		u.takeOn(e, events, f.details.Teller(e, u.String()))
	}
}

// nextAction ends the turn, and with it that of every sheet in use.
var nextAction = action{Name: "next", Label: "Next turn", Code: 'N', Decide: (*fight).decideNext, Apply: (*fight).applyNext}

type turnEnded struct {
	Sheets []sheetCooled
}

type sheetCooled struct {
	Unit   string
	Events []recordsheet.Event `log:"counted"`
}

func (f *fight) decideNext(in eventlog.Input) ([]any, error) {
	if _, err := battleAction("next").Decide(f.State, in); err != nil {
		return nil, err
	}
	if owing := f.owing(); owing != nil {
		return nil, fmt.Errorf("%s has rolls still due", owing[0])
	}
	var ended turnEnded
	for _, u := range f.everyone() {
		if u.sheet != nil && !u.isOut() {
			play := u.sheet.Begin(in.Run, fmt.Sprint("sheet", in.Entry, "/", u.ID), recordsheet.Scene{})
			play.EndTurn()
			ended.Sheets = append(ended.Sheets, sheetCooled{Unit: u.ID, Events: play.Events()})
		}
	}
	for blank := range slices.Chunk(livesheet.Forget(in.Run), 2) {
		in.Run.Set(blank[0], "")
	}
	return eventlog.Values(ended), nil
}

func (f *fight) applyNext(e eventlog.Event) {
	for _, cooled := range eventlog.Read[turnEnded](e).Sheets {
		u := f.named(e, cooled.Unit)
		if u.sheet != nil {
			u.takeOn(e, cooled.Events, nil)
			f.restate(u, e, nil)
		}
	}
	battleAction("next").Apply(f.State, e)
	f.turnEnds = append(f.turnEnds, e.Entry)
}

// owing lists the units in the battle whose sheets have rolls due.
func (f *fight) owing() (units []*Unit) {
	for _, u := range f.everyone() {
		if u.sheet != nil && len(u.sheet.Dues) > 0 && (!u.isOut() || f.inPlay(u) && u.pendingTarget() != nil) {
			units = append(units, u)
		}
	}
	return units
}
