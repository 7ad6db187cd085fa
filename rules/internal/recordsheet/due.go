package recordsheet

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

// Due is a roll that is still to be made. It is the event that called for it.
type Due Event

// Roll is what a roll is for.
type Roll string

// The kinds of roll, with the fields of a Due that each uses.
const (
	AttackRoll  Roll = "at" // the weapon Item fires Amount shots of the munition Detail, and needs Target
	BlowRoll    Roll = "bl" // the physical attack Detail with At does Amount, and needs Target. Item is the target's tons
	ClusterRoll Roll = "cl" // as AttackRoll, once it has hit
	StrikeRoll  Roll = "st" // where Amount damage lands on the target, from the aspect Detail

	LocationRoll Roll = "lo" // where Amount damage lands on this 'Mech, from the aspect Detail
	CriticalRoll Roll = "cr" // how many critical hits At takes
	SlotRoll     Roll = "sl" // which slot of At takes one

	ConsciousRoll Roll = "co" // after the warrior's hit number Amount
	WakeRoll      Roll = "wa"
	PilotingRoll  Roll = "pi" // for the cause Detail, whose own modifier is Amount
	FallRoll      Roll = "fa" // the side struck in a fall of Amount levels
	BraceRoll     Roll = "br" // the warrior's roll in that fall

	MASCRoll     Roll = "ma" // these four need Target
	ShutdownRoll Roll = "sh"
	RestartRoll  Roll = "re"
	AmmoRoll     Roll = "am"
)

// rollOrder finishes one thing before the next begins, and leaves Piloting rolls until the damage is known.
var rollOrder = []Roll{
	StrikeRoll, ClusterRoll, AttackRoll, BlowRoll,
	SlotRoll, CriticalRoll, BraceRoll, LocationRoll, ConsciousRoll,
	MASCRoll, ShutdownRoll, RestartRoll, AmmoRoll, FallRoll, PilotingRoll, WakeRoll,
}

// IsAttack reports whether the roll is part of an attack that this 'Mech makes.
func (d Due) IsAttack() bool {
	return slices.Contains([]Roll{AttackRoll, BlowRoll, ClusterRoll, StrikeRoll}, d.Roll)
}

func compareDues(a, b Due) int {
	return slices.Index(rollOrder, a.Roll) - slices.Index(rollOrder, b.Roll)
}

// Queue lists the dues in the order in which they are rolled.
func (s *Sheet) Queue() []Due { return slices.SortedStableFunc(slices.Values(s.Dues), compareDues) }

// takeNext ends the next due and returns it.
func (p *Play) takeNext(detail string) Due {
	if len(p.Dues) == 0 {
		tool.Stop(errors.New("no roll is due"))
	}
	next := slices.MinFunc(p.Dues, compareDues)
	p.strikeOff(slices.Index(p.Dues, next), detail)
	return next
}

// Skip ends the next due without a roll, for players who have settled it at the table.
func (p *Play) Skip() { p.takeNext(ByHand) }

// RollAll makes every roll that is due and passes a test, and those that they lead to.
func (p *Play) RollAll(wanted func(Due) bool) {
	for len(p.Dues) > 0 {
		next := slices.MinFunc(p.Dues, compareDues)
		if !wanted(next) || p.Destroyed() && !next.IsAttack() {
			return
		}
		p.Roll()
	}
}

// Roll makes the next roll that is due, with the player's own dice while there are any.
func (p *Play) Roll() {
	due := p.takeNext("")
	switch due.Roll {
	case AttackRoll:
		p.rollAttack(due)
	case BlowRoll:
		p.rollBlow(due)
	case ClusterRoll:
		p.rollCluster(due)
	case StrikeRoll:
		p.rollStrike(due)
	case LocationRoll:
		p.rollLocation(due)
	case CriticalRoll:
		p.rollCriticals(due.At)
	case SlotRoll:
		p.rollSlot(due.At)
	case ConsciousRoll, WakeRoll:
		p.rollConsciousness(due)
	case PilotingRoll:
		p.rollPiloting(due)
	case FallRoll:
		p.rollFall(due)
	case BraceRoll:
		p.rollBrace(due)
	case MASCRoll:
		p.passes(due, due.Target)
	case ShutdownRoll, RestartRoll, AmmoRoll:
		p.rollHeat(due)
	}
}

// Call is a due as a player is asked for it.
type Call struct {
	Text, Rule string
	Dice       dice.Dice
	// Target is the number to reach, or nil for a roll on a table. Steps add up to it, for a Piloting roll.
	Target *int
	Steps  []tool.Step
	// Fails says why the roll fails without dice, or is "".
	Fails string
	// Slots lists those that a critical hit can land on.
	Slots []Place
}

// CallFor describes a due.
func (s *Sheet) CallFor(r *tool.Run, due Due, scene Scene) Call {
	call := Call{Dice: dice.TwoD6}
	call.Text, call.Rule = s.purpose(due)
	switch due.Roll {
	case SlotRoll:
		call.Slots = s.Exposed(s.criticalLocation(due.At))
	case StrikeRoll:
		call.Rule, _ = parseAspect(due.Detail).TableFor(2)
	case LocationRoll:
		call.Rule, _ = parseAspect(due.Detail).TableFor(s.Design.Legs)
	case PilotingRoll, BraceRoll:
		call.Steps = s.pilotingSum(due, scene.Side)
		call.Target = new(Total(call.Steps))
		call.Fails = s.failsPiloting(due)
	case ConsciousRoll, WakeRoll:
		call.Target = new(s.consciousTarget(due))
	case AttackRoll, BlowRoll, MASCRoll, ShutdownRoll, RestartRoll, AmmoRoll:
		call.Target = &due.Target
	}
	if rolledOn := book.Peek[*book.Table](r.Book, call.Rule); rolledOn != nil && rolledOn.Rolls() {
		call.Dice = table.Dice(rolledOn)
	}
	return call
}

// purpose says what a roll is for, and gives its rule.
func (s *Sheet) purpose(due Due) (text, rule string) {
	amount := strconv.Itoa(due.Amount)
	switch due.Roll {
	case AttackRoll:
		return s.item(due.Item).Label + " to hit", ToHitRule
	case BlowRoll:
		return s.BlowName(Blow{Name: due.Detail, At: due.At}) + " to hit", PhysicalRule
	case ClusterRoll:
		return "Cluster hits for the " + s.item(due.Item).Label, ClusterTable
	case StrikeRoll:
		return "Where " + amount + " damage strikes the target", LocationTable
	case LocationRoll:
		return "Where " + amount + " damage lands", LocationTable
	case CriticalRoll:
		return "Critical hits in the " + s.nameOf(due.At), CriticalTable
	case SlotRoll:
		return "The slot hit in the " + s.nameOf(s.criticalLocation(due.At)), SlotRule
	case ConsciousRoll:
		return "Stay conscious", ConsciousnessTable
	case WakeRoll:
		return "Wake up", ConsciousnessTable
	case PilotingRoll:
		return "Piloting: " + strings.ToLower(s.causeName(due.Detail)), PilotingRule
	case FallRoll:
		return "The side that the 'Mech falls on", fallTable
	case BraceRoll:
		return "Avoid a wound in the fall", FallRule
	case MASCRoll:
		return "MASC holds", mascTable
	case ShutdownRoll:
		return "Avoid a shutdown", HeatTable
	case RestartRoll:
		return "Restart", HeatTable
	}
	return "Avoid an ammunition explosion", HeatTable
}

// nameOf is a location's name, for the middle of a sentence.
func (s *Sheet) nameOf(at string) string {
	if location := s.Design.Location(at); location != nil {
		return strings.ToLower(location.Name)
	}
	return at
}

// insistSettled stops the run while rolls are due, since their modifiers belong to the present phase.
func (p *Play) insistSettled() {
	tool.Insist(len(p.Dues) == 0, "", "roll or skip the %s still due", names.Count(len(p.Dues), "roll"))
}

// EndPhase starts the count of damage afresh.
func (p *Play) EndPhase() {
	p.insistSettled()
	p.add(Event{Kind: PhaseEnded, Detail: ByHand})
}

// enterPhase is EndPhase for an action that can only belong to a later phase.
func (p *Play) enterPhase() {
	if len(p.Dues) == 0 && p.Now.Damage > 0 {
		p.add(Event{Kind: PhaseEnded})
	}
}
