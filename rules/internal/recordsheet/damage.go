package recordsheet

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/internal/design"
	"loremaster/rules/tool"
)

// Hit is damage to a location.
type Hit struct {
	At     string
	Amount int
	Rear   bool // the attack came from behind
	// Critical calls for critical hits even if the armor holds.
	Critical bool
	// Covered is set on a hit that the target's cover stopped. It has no location, nor has a hit on what is no 'Mech.
	Covered bool
}

// Where names the place that a hit was dealt to, for the target's player.
func (hit Hit) Where() string {
	name := cmp.Or(locationNames[hit.At], "target")
	switch {
	case hit.Covered:
		return "cover"
	case hit.Rear && strings.HasSuffix(name, "torso"):
		name += " (rear)"
	}
	if hit.Critical {
		name += CriticalMark
	}
	return name
}

// Damage applies a hit.
func (p *Play) Damage(hit Hit) {
	p.insistOn(hit.At)
	hitsWarrior := hit.At == design.Head && hit.Amount > 0 && !p.Gone(design.Head)
	struck := p.outermost(hit.At)
	p.absorb(hit, false)
	if hit.Critical && !p.Gone(struck) {
		p.owe(Due{Roll: CriticalRoll, At: struck})
	}
	if hitsWarrior {
		p.wound(p.Rules.Warrior.head)
	}
}

// Incoming applies damage whose location is still to be rolled, in groups of a size.
func (p *Play) Incoming(amount, group int, aspect Aspect) {
	for _, damage := range Groups(amount, group) {
		p.owe(Due{Roll: LocationRoll, Detail: aspect.String(), Amount: damage})
	}
}

func (p *Play) rollLocation(due Due) {
	aspect := parseAspect(due.Detail)
	landing := aspect.Locate(p.run, p.Design.Legs, p.nextPath())
	at := landing.code()
	p.add(Event{Kind: Rolled, Roll: LocationRoll, At: at, Amount: landing.Roll})
	p.Damage(Hit{At: at, Amount: due.Amount, Rear: aspect.Side == FromRear, Critical: landing.Critical})
}

func (p *Play) insistOn(at string) {
	tool.Insist(at != "", "", "give the location")
	tool.Insist(p.Design.Location(at) != nil, "", "the %s has no such location", p.Design.Unit.Name)
}

// outermost is the location that a hit reaches first, since it passes through any that is gone.
func (s *Sheet) outermost(at string) string {
	for s.Gone(at) && s.Design.Location(at).Inward != "" {
		at = s.Design.Location(at).Inward
	}
	return at
}

// absorb passes damage inward until it is used up. An explosion's skips the armor, and stops at CASE.
func (p *Play) absorb(hit Hit, explosion bool) {
	before := p.Now.Damage
	location := p.Design.Location(hit.At)
	for left := hit.Amount; left > 0; location = p.Design.Location(location.Inward) {
		if !explosion && !p.Gone(location.At) {
			left -= p.take(location.At, facing(location, hit.Rear), left)
		}
		if taken := p.take(location.At, Structure, left); taken > 0 {
			left -= taken
			p.breach(location)
		}
		vented := explosion && location.CASE && location.Inward != ""
		if left > 0 && (vented || location.Inward == "") {
			p.spill(location.At, left, vented)
			break
		}
	}
	if heavy := p.Rules.Piloting.HeavyDamage; before < heavy && p.Now.Damage >= heavy {
		p.owePiloting(heavyDamage, 0)
	}
}

// facing is the armor that a hit meets. Only a torso has armor at its rear.
func facing(location *design.Location, fromRear bool) Layer {
	if fromRear && location.IsTorso {
		return Rear
	}
	return Armor
}

// take removes as much of some damage as a layer can bear, and returns that.
func (p *Play) take(at string, layer Layer, damage int) int {
	taken := min(damage, p.Left(at, layer))
	if taken > 0 {
		p.add(Event{Kind: layer, At: at, Amount: taken})
	}
	return taken
}

func (p *Play) spill(at string, damage int, vented bool) {
	spilled := Event{Kind: Spilled, At: at, Amount: damage}
	if vented {
		spilled.Detail = Vented
	}
	p.add(spilled)
}

// breach follows damage to a location's structure.
func (p *Play) breach(location *design.Location) {
	if !p.Gone(location.At) {
		p.owe(Due{Roll: CriticalRoll, At: location.At})
		return
	}
	p.lose(location)
	if p.primed(location) {
		p.owe(Due{Roll: CriticalRoll, At: location.At})
	} else {
		p.dropCriticals(location.At)
	}
}

// sever takes off a location that damage has not used up. Nothing in it explodes.
func (p *Play) sever(location *design.Location) {
	p.lose(location)
	p.dropCriticals(location.At)
}

var armOf = map[string]string{design.LeftTorso: design.LeftArm, design.RightTorso: design.RightArm}

// lose strikes off whatever a location has left, and all that depends on it.
func (p *Play) lose(location *design.Location) {
	for _, layer := range Layers {
		if left := p.Left(location.At, layer); left > 0 {
			p.add(Event{Kind: layer, At: location.At, Amount: left, Detail: Severed})
		}
	}
	if arm, hasArm := armOf[location.At]; hasArm && !p.Gone(arm) {
		p.sever(p.Design.Location(arm))
	}
	if location.IsLeg {
		p.topple()
	}
}

func (p *Play) dropCriticals(at string) {
	p.drop(func(due Due) bool { return due.At == at && slices.Contains([]Roll{CriticalRoll, SlotRoll}, due.Roll) })
}
