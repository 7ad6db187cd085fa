package force

import (
	"strconv"

	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

const (
	startingCriticals = "starting-criticals"
	damageHeading     = "Damage"
)

// damage rolls the dice that a formation's rule on starting critical hits asks for.
func (m *Muster) damage() {
	rules := m.Side.Effects("damage", startingCriticals)
	if len(rules) == 0 {
		return
	}
	for _, unit := range m.Mechs() {
		m.damageUnit(unit, rules[0].Rule.ID)
	}
}

// damageUnit checks one 'Mech for faults, and rolls for its hits only if it has one.
func (m *Muster) damageUnit(unit *Unit, rule string) {
	roll := func(die, purpose string) string {
		rolled := m.r.Roll(unit.path+die, dice.D6)
		m.r.Add(tool.Step{
			Text:  unit.Name + ", " + purpose + ": " + tool.Describe(dice.D6, rolled),
			Value: rolled.Total, Rule: rule, Applied: true, Kind: tool.RollStep, Group: m.group(damageHeading),
		})
		return strconv.Itoa(rolled.Total)
	}
	effects := func(fault, hits string) effect.Lines {
		side := m.under("unit.type", unit.facts(unit.record).kind, "dice.fault", fault, "dice.hits", hits)
		return side.Effects("damage", startingCriticals)
	}
	fault := roll("fault", "check for faults")
	// The rule's value needs both dice, so any face stands in for the one not yet rolled.
	if effects(fault, "1").First() == nil {
		return
	}
	lines := effects(fault, roll("hits", "number of hits"))
	unit.Criticals = lines.Total()
	if line := lines.First(); line != nil {
		m.note(damageHeading, line.Rule.ID, "%s starts with %s; place them at random, and again if one would cripple it",
			unit.Name, names.Count(unit.Criticals, "critical hit"))
	}
}
