package battle

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
)

// The kinds of attack, which start from different numbers. Each is a value of the fact attack.
const (
	weaponAttack    = "weapon"
	physicalAttack  = "physical"
	antiMechAttack  = "anti-mech"
	artilleryAttack = "off-board-artillery"
)

const (
	// blowFact says which physical attack it is.
	blowFact      = "attack.physical"
	insideMinimum = "minimum-range"
	masterRules   = "master-rules"
)

// aim is one attack, with the facts that follow from what the player gave.
type aim struct {
	attacker
	kind  string
	facts effect.Facts
	side  *effect.Side
	hexes int // 0 if the range is not given
	// unused tells the player of anything given that has no part in the sum.
	unused []string
}

// describe sets an attack up. It adds to the facts.
func (a attacker) describe(r *tool.Run, facts effect.Facts) *aim {
	if facts["move"] == "sprint" && book.FactByKey(r.Book, "realistic-movement") != nil {
		r.Set("realistic-movement", "yes")
		facts["realistic-movement"] = "yes"
	}
	aimed := &aim{attacker: a, facts: facts}
	aimed.hexes, _ = strconv.Atoi(facts["range"])
	aimed.settleKind()
	if aimed.kind == weaponAttack {
		aimed.describeShot()
	} else {
		aimed.describeUnarmed()
	}
	aimed.side = sides(r.Book, facts)[a.place]
	// Both are named in every answer, since players must agree on them.
	aimed.side.Text("edition")
	aimed.side.Text("realistic-movement")
	return aimed
}

// is reports whether a fact was given with one of these values.
func (a *aim) is(name string, values ...string) bool {
	return slices.ContainsFunc(tool.Split(a.facts[name]), func(value string) bool { return slices.Contains(values, value) })
}

// mark adds a value to the fact attack, or takes it away.
func (a *aim) mark(value string, holds bool) {
	values := slices.DeleteFunc(tool.Split(a.facts["attack"]), func(other string) bool { return other == value })
	if holds {
		values = append(values, value)
	}
	a.facts["attack"] = strings.Join(values, ",")
}

func (a *aim) settleKind() {
	if a.facts["attack"] == "" && a.facts[blowFact] != "" {
		a.mark(physicalAttack, true)
	}
	switch {
	case a.is("attack", physicalAttack):
		a.kind = physicalAttack
	case a.is("attack", antiMechAttack):
		a.kind = antiMechAttack
	case a.is("attack", artilleryAttack):
		a.kind = artilleryAttack
	default:
		a.kind = weaponAttack
	}
	a.mark(weaponAttack, !a.atCloseQuarters())
}

func (a *aim) atCloseQuarters() bool { return a.kind == physicalAttack || a.kind == antiMechAttack }

// describeShot adds the facts that follow from the weapon and the range.
func (a *aim) describeShot() {
	if a.weapon == nil {
		return
	}
	if a.weapon.SuitOnly {
		a.facts["unit.type"] = cmp.Or(a.facts["unit.type"], "elemental")
	}
	a.facts["weapon.minimum"] = strconv.Itoa(a.weapon.Minimum)
	if a.facts["range"] == "" {
		return
	}
	bracket := bracketOf(a.weapon, a.hexes)
	if chosen := a.facts["bracket"]; chosen != "" && chosen != bracket {
		a.unused = append(a.unused,
			fmt.Sprintf("Range %d is %s range for the %s, so the bracket chosen is left out.", a.hexes, bracket, a.weapon.Name))
	}
	a.facts["bracket"] = bracket
	a.mark(insideMinimum, a.weapon.Minimum > 0 && a.hexes <= a.weapon.Minimum)
}

// describeUnarmed adds the facts of an attack that is made with none of the site's weapons.
func (a *aim) describeUnarmed() {
	if a.weapon != nil {
		a.unused = append(a.unused, "The "+a.weapon.Name+" has no part in this kind of attack, so it is left out.")
		a.weapon = nil
	}
	delete(a.facts, "bracket")
	a.facts["attack.piloting"] = strconv.Itoa(a.piloting)
	if a.atCloseQuarters() {
		a.facts["range"] = cmp.Or(a.facts["range"], "1")
	}
	if a.kind == physicalAttack && a.is(blowFact, deathFromAbove) {
		a.facts["move"] = cmp.Or(a.facts["move"], "jump")
	}
}

func bracketOf(weapon *book.Equipment, hexes int) string {
	switch {
	case hexes <= weapon.Short:
		return "short"
	case hexes <= weapon.Medium:
		return "medium"
	}
	return "long"
}

func (a *aim) underMasterRules() bool {
	edition, _ := a.side.Text("edition")
	return edition == masterRules
}

// needsBase reports whether the attack starts from a number that only the player's rulebook has.
func (a *aim) needsBase() bool {
	return a.kind == antiMechAttack || a.kind == artilleryAttack || a.kind == physicalAttack && a.underMasterRules()
}

// uses reports whether a parameter can bear on this attack, so that the form should ask for it.
func (a *aim) uses(param string) bool {
	switch param {
	case weaponParam.Name, gunneryParam.Name:
		return a.kind == weaponAttack
	case pilotingParam.Name:
		return a.kind == physicalAttack
	case baseParam.Name:
		return a.needsBase()
	case "bracket":
		return a.kind == weaponAttack && a.weapon == nil
	}
	return true
}

// roll works out the target number.
func (a *aim) roll() Roll {
	lines := a.side.Effects("to-hit")
	if a.kind == artilleryAttack {
		// Artillery has modifiers of its own, which the base includes.
		lines = lines.Where(func(l *effect.Line) bool { return l.Rule.Formation != "" && l.Op() != effect.Adjust })
	}
	bans := lines.Op(effect.Suppress, "attack")
	if ban := bans.First(); ban != nil {
		roll := impossible(ban.Rule.ID, "Not allowed", ban.Text())
		roll.lines = lines
		return roll
	}
	if rule, text := a.tooFar(); rule != "" {
		roll := impossible(rule, "Out of range", text)
		roll.open = bans.Open() // one of them may yet forbid the attack at any range
		return roll
	}
	if refusal := a.refusal(); refusal != nil {
		return refused(toHitRule, refusal)
	}
	roll := sum(a.firstSteps(), lines, a.own)
	roll.open = a.openFacts(roll.open)
	roll.cautions = a.cautions()
	return roll
}

// tooFar returns the rule by which the target is out of range, and why. Both are "" if it is in range.
func (a *aim) tooFar() (rule, text string) {
	switch {
	case a.weapon != nil && a.hexes > a.reach():
		return a.weapon.ID, fmt.Sprintf("%s reaches %d hexes", a.weapon.Name, a.reach())
	case a.atCloseQuarters() && a.hexes > 1:
		return toHitRule, "This kind of attack is made only at close quarters"
	}
	return "", ""
}

// reach is the last hex of the weapon's long range, which one edition may shorten.
func (a *aim) reach() int {
	if long, differs := a.weapon.Numbers["total_warfare_long"]; differs && !a.underMasterRules() {
		return int(long)
	}
	return a.weapon.Long
}

// firstSteps are the number that the sum starts from, and the weapon's own modifier.
func (a *aim) firstSteps() []tool.Step {
	switch {
	case a.needsBase():
		return []tool.Step{modifier(toHitRule, *a.base, baseParam.Label)}
	case a.kind == physicalAttack:
		return []tool.Step{modifier(toHitRule, a.piloting, "Piloting")}
	}
	steps := []tool.Step{modifier(toHitRule, a.gunnery, "Gunnery")}
	if a.weapon != nil && a.weapon.ToHit != 0 {
		step := modifier(a.weapon.ID, a.weapon.ToHit, a.weapon.Name)
		if a.weapon.Origin.Marked() {
			step.Origin = a.weapon.Origin
		}
		steps = append(steps, step)
	}
	return steps
}

// openFacts asks for the weapon and the range in place of the bracket, which follows from them.
func (a *aim) openFacts(open []string) []string {
	open = slices.DeleteFunc(open, func(name string) bool { return name == "bracket" || name == "range" })
	if a.kind == weaponAttack && a.facts["range"] == "" {
		open = append(open, "range")
	}
	if a.kind == weaponAttack && a.weapon == nil {
		open = append(open, "weapon")
	}
	slices.Sort(open)
	return open
}
