package battle

import (
	"cmp"
	"slices"

	"loremaster/rules/effect"
	"loremaster/rules/tool"
)

// This file holds the attacks that get no answer, and those whose answer comes with a caution.

const deathFromAbove = "death-from-above"

func refuse(param, message string) *tool.Refusal {
	return &tool.Refusal{Param: param, Message: message}
}

func isInfantry(unitType string) bool { return unitType == "infantry" || unitType == "elemental" }

func isMech(unitType string) bool { return unitType == "mech" || unitType == "omnimech" }

// unitType and targetType take a unit for a 'Mech unless the player says otherwise.
func (a *aim) unitType() string   { return cmp.Or(a.facts["unit.type"], "mech") }
func (a *aim) targetType() string { return cmp.Or(a.facts["target.type"], "mech") }

func (a *aim) inTheAir() bool {
	return a.unitType() == "aerospace" || a.targetType() == "aerospace" || a.is("attack", "air-to-ground", "high-dive")
}

// refusal says why the attack cannot be as it is described, or is nil.
func (a *aim) refusal() *tool.Refusal {
	var ofItsKind *tool.Refusal
	switch a.kind {
	case weaponAttack:
		ofItsKind = a.shotRefusal()
	case physicalAttack:
		ofItsKind = a.physicalRefusal()
	case antiMechAttack:
		ofItsKind = a.antiMechRefusal()
	}
	return cmp.Or(a.unitRefusal(), ofItsKind, a.missingBase())
}

func (a *aim) unitRefusal() *tool.Refusal {
	switch {
	case isInfantry(a.unitType()) && a.is("move", "run", "sprint"):
		return refuse("move", "infantry and battle armor cannot run or sprint")
	case !isMech(a.unitType()) && a.is("move", "sprint"):
		return refuse("move", "only a 'Mech can sprint")
	case !isMech(a.unitType()) && a.is("unit.state", "prone"):
		return refuse("unit.state", "only a 'Mech can be prone")
	case !isMech(a.targetType()) && a.is("target.state", "prone"):
		return refuse("target.state", "only a 'Mech can be prone")
	case a.is("target.cover", "partial") && (!isMech(a.targetType()) || a.is("target.state", "prone")):
		return refuse("target.cover", "only a standing 'Mech can have partial cover")
	}
	return nil
}

func (a *aim) shotRefusal() *tool.Refusal {
	switch {
	case a.is("range", "0") && !isInfantry(a.unitType()) && !a.inTheAir():
		return refuse("range", "only infantry and battle armor can fire at a target in their own hex; the next hex is range 1")
	case a.weapon != nil && a.weapon.SuitOnly && a.unitType() != "elemental":
		return refuse("weapon", "only battle armor carries the "+a.weapon.Name)
	}
	return nil
}

func (a *aim) physicalRefusal() *tool.Refusal {
	charging := a.is(blowFact, "charge")
	switch {
	case a.is("attack", antiMechAttack, artilleryAttack):
		return refuse("attack", "a physical attack cannot also be an anti-'Mech or an artillery attack")
	case !isMech(a.unitType()) && (a.unitType() != "vehicle" || !charging):
		return refuse("unit.type", "only a 'Mech makes physical attacks, though a vehicle may charge")
	case a.targetType() == "aerospace" || isInfantry(a.targetType()):
		return refuse("target.type", "this site has the rules only for a physical attack on a 'Mech or a vehicle")
	case a.is("unit.state", "prone"):
		return refuse("unit.state", "this site has no rules for a physical attack by a prone 'Mech")
	case a.is(blowFact, "push") && (!isMech(a.targetType()) || a.is("target.state", "prone")):
		return refuse(blowFact, "only a standing 'Mech can be pushed")
	case charging && a.is("move", "still", "jump"):
		return refuse("move", "a charge is made by moving along the ground")
	case a.is(blowFact, deathFromAbove) && !a.is("move", "jump"):
		return refuse("move", "death from above is made by jumping")
	}
	return nil
}

func (a *aim) antiMechRefusal() *tool.Refusal {
	switch {
	case !isInfantry(a.unitType()):
		return refuse("unit.type", "only infantry and battle armor make leg and swarm attacks, so choose one of those")
	case !isMech(a.targetType()):
		return refuse("target.type", "leg and swarm attacks are made on a 'Mech")
	}
	return nil
}

func (a *aim) missingBase() *tool.Refusal {
	if !a.needsBase() || a.base != nil {
		return nil
	}
	refusal := &tool.Refusal{Param: baseParam.Name}
	switch a.kind {
	case antiMechAttack:
		refusal.Message = "a leg or swarm attack starts from a number of its own, not from Gunnery; give it from your rulebook"
	case artilleryAttack:
		refusal.Message = "this site has no rules for artillery; give the usual target number from your rulebook"
	default:
		refusal.Message = "under the Master Rules each physical attack starts from a number of its own; give it from your rulebook"
	}
	return refusal
}

// cautions say what the sum leaves out.
func (a *aim) cautions() []string {
	all := slices.Concat(a.unused, conditionCautions(a.facts))
	if a.base != nil && !a.needsBase() {
		all = append(all, "This attack starts from the warrior's skill, so the base to-hit number is left out.")
	}
	if a.kind != physicalAttack && a.facts[blowFact] != "" {
		all = append(all, "The kind of attack is not physical, so the physical attack chosen is left out.")
	}
	if a.inTheAir() || a.is("attack", "return-fire") {
		all = append(all, "This site lacks the standard modifiers for attacks by and on aerospace units. "+
			"The sum is that of a ground attack, with the formations' rules: take the rest from your rulebook.")
	}
	if a.kind == weaponAttack && a.unitType() == "infantry" {
		all = append(all, "Unarmored infantry have range modifiers of their own, which this site lacks. These are a 'Mech weapon's.")
	}
	if a.kind == weaponAttack && a.is("attack", insideMinimum) && (a.weapon == nil || a.facts["range"] == "") {
		all = append(all, "The modifier for minimum range is left out until both the weapon and the range are given.")
	}
	if a.is("target.cover", "water") && !a.is("target.cover", "partial") && isMech(a.targetType()) {
		all = append(all, "A 'Mech that stands in depth 1 water also has partial cover, which is not counted until you choose it.")
	}
	return all
}

// conditionCautions are those that to-hit and Piloting rolls share.
func conditionCautions(facts effect.Facts) (all []string) {
	features := tool.Split(facts["features"])
	if (slices.Contains(features, "night") || slices.Contains(features, "weather")) && facts["weather.modifier"] == "" {
		all = append(all, "Nothing is added for darkness or weather until you give its modifier from your rulebook.")
	}
	if game := facts["game"]; game != "" && game != "battletech" {
		all = append(all, "The standard modifiers here are BattleTech's. Only the formations' rules follow the game chosen.")
	}
	return all
}
