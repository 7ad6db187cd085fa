package recordsheet

import (
	"slices"
	"strings"

	"loremaster/rules/internal/design"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// The physical attacks, as the fact attack.physical spells them.
const (
	Punch   = "punch"
	Kick    = "kick"
	Push    = "push"
	Club    = "club"
	Hatchet = "hatchet"
	Sword   = "sword"
	Charge  = "charge"
	Leap    = "death-from-above"
)

// Blow is a physical attack, with the limb that makes it if only one does.
type Blow struct{ Name, At string }

// Key names the blow in a link.
func (b Blow) Key() string { return strings.TrimSuffix(b.Name+"-"+strings.ToLower(b.At), "-") }

// BlowName is what a player calls it.
func (s *Sheet) BlowName(blow Blow) string {
	if blow.At == "" {
		return names.Label(blow.Name)
	}
	return names.Label(blow.Name) + ", " + s.nameOf(blow.At)
}

// meleeName is the attack that an item makes, or "" if the sheet knows none.
func meleeName(item *design.Item) string {
	if name := strings.ToLower(item.Name); item.Has(design.Melee) && (name == Hatchet || name == Sword) {
		return name
	}
	return ""
}

// Blows lists the physical attacks that the design can make.
func (s *Sheet) Blows() (blows []Blow) {
	for _, location := range s.Design.Locations {
		switch {
		case location.IsLeg:
			blows = append(blows, Blow{Name: Kick, At: location.At})
		case location.IsArm:
			blows = append(blows, Blow{Name: Punch, At: location.At})
		}
	}
	for _, item := range s.Design.Items {
		if name := meleeName(item); name != "" {
			blows = append(blows, Blow{Name: name, At: item.At})
		}
	}
	if s.Design.Legs != 4 {
		blows = append(blows, Blow{Name: Push})
	}
	if len(s.Design.Tagged(design.Hand)) == 2 {
		blows = append(blows, Blow{Name: Club})
	}
	blows = append(blows, Blow{Name: Charge})
	if s.Design.Jump > 0 {
		blows = append(blows, Blow{Name: Leap})
	}
	return blows
}

// limbsOf lists the locations that a blow is made with.
func (s *Sheet) limbsOf(blow Blow) []*design.Location {
	switch {
	case blow.At != "":
		return []*design.Location{s.Design.Location(blow.At)}
	case blow.Name == Push || blow.Name == Club:
		return []*design.Location{s.Design.Location(design.LeftArm), s.Design.Location(design.RightArm)}
	}
	return nil
}

// lacking counts the parts with these tags that a limb has lost, or never had.
func (s *Sheet) lacking(limb *design.Location, tags ...string) (count int) {
	for _, tag := range tags {
		count += oneIf(!limb.Has(tag) || s.hitsIn(limb, tag) > 0)
	}
	return count
}

// CannotStrike says why a blow cannot be made now, or is "".
func (s *Sheet) CannotStrike(blow Blow) string {
	secondPunch := blow.Name == Punch && len(s.Now.Blows) == 1 && s.Now.Blows[0].Name == Punch && s.Now.Blows[0] != blow
	hips, _, legsLost := s.legDamage()
	switch {
	case s.Helpless() != "":
		return s.Helpless()
	case s.Prone:
		return "the 'Mech is prone"
	case len(s.Now.Blows) > 0 && !secondPunch:
		return "the 'Mech has made its physical attack"
	case blow.Name == Kick && (hips > 0 || legsLost > s.spareLegs()):
		return "a hip or a leg is lost"
	case (blow.Name == Charge || blow.Name == Leap) && len(s.Now.Fired) > 0:
		return "the 'Mech has fired in this turn"
	}
	for _, limb := range s.limbsOf(blow) {
		if why := s.cannotSwing(blow, limb); why != "" {
			return why
		}
	}
	return ""
}

func (s *Sheet) cannotSwing(blow Blow, limb *design.Location) string {
	firedFromIt := func(item *design.Item) bool {
		_, fired := s.Now.Fired[item.Index]
		return fired && item.At == limb.At
	}
	isBroken := func(item *design.Item) bool {
		return meleeName(item) == blow.Name && item.At == limb.At && !s.Works(item)
	}
	switch name := s.nameOf(limb.At); {
	case s.Gone(limb.At):
		return "the " + name + " is gone"
	case blow.Name != Push && s.hitsIn(limb, design.Shoulder) > 0:
		return "the shoulder is hit"
	case blow.Name == Club && s.lacking(limb, design.Hand) > 0:
		return "a hand is hit"
	case slices.ContainsFunc(s.Design.Items, isBroken):
		return "it is destroyed"
	case slices.ContainsFunc(s.Design.Items, firedFromIt):
		return "the " + name + " has fired in this turn"
	}
	return ""
}

// weakJoints counts the upper and lower actuators that a blow lacks.
func (s *Sheet) weakJoints(blow Blow) (count int) {
	for _, limb := range s.limbsOf(blow) {
		if limb.IsLeg {
			count += s.lacking(limb, design.UpperLeg, design.LowerLeg)
		} else {
			count += s.lacking(limb, design.UpperArm, design.LowerArm)
		}
	}
	return count
}

// BlowModifiers are those that missing and damaged actuators add to a blow's target number.
func (s *Sheet) BlowModifiers(blow Blow) (steps []tool.Step) {
	add := func(count int, figure, text string) {
		if count > 0 {
			steps = append(steps, modifier(PhysicalRule, count*s.Rules.physical[figure], text))
		}
	}
	if blow.Name == Push {
		add(s.HitsOn(design.Shoulder), "shoulder", "Shoulder hit")
		return steps
	}
	add(s.weakJoints(blow), "actuator", names.Count(s.weakJoints(blow), "actuator")+" hit or absent")
	switch blow.Name {
	case Punch:
		add(s.lacking(s.Design.Location(blow.At), design.Hand), "extremity", "Hand hit or absent")
	case Kick:
		add(s.lacking(s.Design.Location(blow.At), design.Foot), "extremity", "Foot hit")
	}
	return steps
}

// BlowDamage is what a blow does. Only a charge's depends on the hexes moved before the target's own.
func (s *Sheet) BlowDamage(blow Blow, hexes int) (damage int) {
	figures, tons := s.Rules.physical, s.Design.Tons
	switch blow.Name {
	case Push:
		return 0
	case Charge:
		return divideUp(tons*hexes, figures[Charge])
	case Leap:
		return divideUp(tons*figures["leap_times"], figures["leap"])
	case Punch:
		damage = divideUp(tons, figures[Punch]) >> s.weakJoints(blow)
	case Kick:
		damage = tons / figures[Kick] >> s.weakJoints(blow)
	case Sword:
		damage = divideUp(tons, figures[Sword]) + figures["sword_plus"]
	default:
		damage = tons / figures[blow.Name]
	}
	if s.Design.Has(design.TSM) && s.Heat >= figures["tsm_heat"] {
		return 2 * damage
	}
	return damage
}

// Swing is a physical attack as it is declared.
type Swing struct {
	Blow
	Target int // its whole target number
	// Hexes and FoeTons are for a charge.
	Hexes, FoeTons int
}

// Strike makes a physical attack, and calls for its roll.
func (p *Play) Strike(swing Swing) {
	why := p.attacker().CannotStrike(swing.Blow)
	tool.Insist(why == "", "", "%s", why)
	if len(p.Now.Blows) == 0 && !p.Simultaneous {
		p.enterPhase()
	}
	p.add(Event{Kind: Swung, Detail: swing.Name, At: swing.At})
	damage := p.attacker().BlowDamage(swing.Blow, swing.Hexes)
	p.owe(Due{Roll: BlowRoll, Detail: swing.Name, At: swing.At, Amount: damage, Target: swing.Target, Item: swing.FoeTons})
}

func (p *Play) rollBlow(due Due) {
	figures, aspect := p.Rules.physical, p.Foe.Aspect
	if _, hit := p.passes(due, due.Target); !hit {
		if due.Detail == Kick {
			p.oweEvent(missedKick)
		}
		return
	}
	switch due.Detail {
	case Punch, Kick:
		aspect.Blow = due.Detail
		p.deal(Groups(due.Amount, due.Amount), aspect)
	case Charge:
		p.deal(Groups(due.Amount, figures["group"]), aspect)
		p.Incoming(divideUp(min(due.Item, MostAmount), figures["charge_back"]), figures["group"], Aspect{Side: FromFront})
		p.oweEvent(charged)
	case Leap:
		aspect.Blow = Punch
		p.deal(Groups(due.Amount, figures["group"]), aspect)
		p.Incoming(divideUp(p.Design.Tons, figures["leap_back"]), figures["group"], Aspect{Side: FromFront, Blow: Kick})
		p.oweEvent(leapt)
	default:
		p.deal(Groups(due.Amount, due.Amount), aspect)
	}
}
