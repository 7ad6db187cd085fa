package recordsheet

import (
	"slices"

	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The causes of Piloting rolls whose modifiers last, and so are among those for damage.
const (
	heavyDamage = "heavy-damage"
	gyroHit     = "gyro-hit"
	hipHit      = "hip-hit"
	actuatorHit = "leg-actuator-hit"
)

// The events of the table that the sheet calls for by itself.
const (
	StandingUp   = "Standing up"
	missedKick   = "Missed a kick"
	charged      = "In a charge"
	leapt        = "Made a death from above"
	shuttingDown = "Shut down"
	ranLame      = "Ran on a damaged hip or gyro"
	jumpedLame   = "Jumped on a damaged leg or gyro"
)

// struckBy holds the event for the target of each physical attack that calls for a roll.
var struckBy = map[string]string{Kick: "Kicked", Push: "Pushed", Charge: charged, Leap: "Hit by death from above"}

var automaticEvents = []string{
	StandingUp, missedKick, charged, leapt, shuttingDown, ranLame, jumpedLame, struckBy[Kick], struckBy[Push], struckBy[Leap],
}

var legActuators = []string{design.UpperLeg, design.LowerLeg, design.Foot}

// MostLevels is the longest fall that a sheet takes.
const MostLevels = 30

func (s *Sheet) legs() []*design.Location {
	return slices.DeleteFunc(slices.Clone(s.Design.Locations), func(location *design.Location) bool { return !location.IsLeg })
}

func (s *Sheet) legsLost() (lost int) {
	for _, leg := range s.legs() {
		lost += oneIf(s.Gone(leg.At))
	}
	return lost
}

func (s *Sheet) hasHeavyGyro() bool { return s.Design.Gyro == "heavy-duty" }

// GyroHits is how many hits wreck the 'Mech's gyro.
func (s *Sheet) GyroHits() int {
	return Footing{HeavyGyro: s.hasHeavyGyro()}.GyroLimit(s.Rules.Critical)
}

func (s *Sheet) gyroWrecked() bool { return s.HitsOn(design.Gyro) >= s.GyroHits() }

// Step is the event's own part in a Piloting roll.
func (e PilotingEvent) Step() tool.Step { return modifier(EventTable, e.Modifier, e.Name) }

func (s *Sheet) pilotingEvent(key string) (PilotingEvent, bool) {
	events := s.Rules.Piloting.Events
	if at := slices.IndexFunc(events, func(event PilotingEvent) bool { return event.Key == key }); at >= 0 {
		return events[at], true
	}
	return PilotingEvent{Key: key, Name: names.Label(key)}, false
}

func (s *Sheet) causeName(key string) string {
	event, _ := s.pilotingEvent(key)
	return event.Name
}

// PilotingSum is the warrior's skill and all that adds to any Piloting roll. The side, with the formation's rules, may be nil.
func (s *Sheet) PilotingSum(side *effect.Side) []tool.Step {
	skill := tool.Step{Text: "Piloting", Value: s.Piloting, Rule: skillRollRule, Applied: true, Kind: tool.ModifierStep}
	steps := append([]tool.Step{skill}, s.Footing().Modifiers(s.Rules.Piloting)...)
	if side != nil {
		steps = append(steps, side.Effects("piloting").Applied().Steps("")...)
	}
	return steps
}

func (s *Sheet) pilotingSum(due Due, side *effect.Side) []tool.Step {
	steps := s.PilotingSum(side)
	if due.Roll == PilotingRoll {
		if due.Amount != 0 {
			steps = append(steps, modifier(EventTable, due.Amount, s.causeName(due.Detail)))
		}
		return steps
	}
	if s.gyroWrecked() {
		steps = slices.DeleteFunc(steps, func(step tool.Step) bool { return step.Text == gyroText })
		steps = append(steps, modifier(FallRule, s.Rules.fall.noGyro, "Gyro destroyed"))
	}
	if due.Amount > 1 {
		steps = append(steps, modifier(FallRule, (due.Amount-1)*s.Rules.fall.level, "Fell "+names.Count(due.Amount, "level")))
	}
	return steps
}

// failsPiloting says why a roll fails without dice, or is "".
func (s *Sheet) failsPiloting(due Due) string {
	if due.Detail == keyOf(shuttingDown) && !s.Unconscious {
		return ""
	}
	return s.Helpless()
}

func (s *Sheet) falling() bool {
	return slices.ContainsFunc(s.Dues, func(due Due) bool { return due.Roll == FallRoll })
}

// owePiloting calls for a roll, unless the 'Mech is down already.
func (p *Play) owePiloting(cause string, modifier int) {
	if !p.Prone && !p.falling() {
		p.owe(Due{Roll: PilotingRoll, Detail: cause, Amount: modifier})
	}
}

// oweEvent calls for the roll of an event, if the site's table lists it.
func (p *Play) oweEvent(name string) {
	if event, listed := p.pilotingEvent(keyOf(name)); listed {
		p.owePiloting(event.Key, event.Modifier)
	}
}

// Test calls for the Piloting roll of an event in the table, by its key or its name.
func (p *Play) Test(name string) {
	event, listed := p.pilotingEvent(keyOf(name))
	tool.Insist(listed, EventTable, "%s calls for no Piloting roll", tool.Quote(name))
	if event.Key != keyOf(StandingUp) {
		tool.Insist(!p.Prone && !p.falling(), ProcedureRule, "a 'Mech that is down makes no Piloting roll, except to stand")
		p.owePiloting(event.Key, event.Modifier)
		return
	}
	why := p.CannotStand()
	tool.Insist(why == "", "", "%s", why)
	p.insistSettled()
	p.add(Event{Kind: HeatBuilt, Amount: p.Rules.Heat.stand})
	p.owe(Due{Roll: PilotingRoll, Detail: event.Key, Amount: event.Modifier})
}

// CannotStand says why the 'Mech cannot try to stand, or is "".
func (s *Sheet) CannotStand() string {
	switch {
	case !s.Prone:
		return "the 'Mech is on its feet"
	case s.Helpless() != "":
		return s.Helpless()
	case s.gyroWrecked():
		return "the gyro is destroyed"
	case s.walkOn(s.Design.Walk) == 0:
		return "the 'Mech has no Walking MP"
	}
	return ""
}

// withstands makes a Piloting roll, and reports whether it succeeds.
func (p *Play) withstands(due Due) bool {
	if p.failsPiloting(due) != "" {
		p.add(Event{Kind: Rolled, Roll: due.Roll, Detail: due.Detail})
		return false
	}
	_, passed := p.passes(due, Total(p.pilotingSum(due, p.Side)))
	return passed
}

func (p *Play) rollPiloting(due Due) {
	switch passed := p.withstands(due); {
	case !passed:
		p.Fall(0)
	case due.Detail == keyOf(StandingUp):
		p.set(Prone, false)
	}
}

// topple is a fall that needs no roll.
func (p *Play) topple() {
	if !p.Prone && !p.falling() {
		p.Fall(0)
	}
}

// Fall makes the 'Mech fall so many levels: 0 where it stands.
func (p *Play) Fall(levels int) {
	p.drop(func(due Due) bool { return due.Roll == PilotingRoll })
	p.owe(Due{Roll: FallRoll, Amount: levels})
}

func readSide(cell reading.Cell) string { return Sides[cell.OneOf(Sides...)] }

func (p *Play) rollFall(due Due) {
	figures, levels := p.Rules.fall, min(max(due.Amount, 0), MostLevels)
	outcome := p.throwOn(fallTable, "")
	side := reading.Outcome(outcome, readSide)
	damage := (p.Design.Tons + figures.tons/2) / figures.tons * (levels + 1)
	p.add(Event{Kind: Rolled, Roll: FallRoll, Detail: side, Amount: outcome.Total, Target: damage})
	p.set(Prone, true)
	p.owe(Due{Roll: BraceRoll, Amount: levels})
	p.Incoming(damage, figures.group, Aspect{Side: side})
}

func (p *Play) rollBrace(due Due) {
	if !p.withstands(due) {
		p.wound(p.Rules.fall.wounds)
	}
}
