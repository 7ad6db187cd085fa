package movement

import (
	"cmp"
	"fmt"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/internal/reading"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// What can test a 'Mech's legs.
const (
	kicked         = "kicked"
	deathFromAbove = "death-from-above"
)

// WeakLegsTool makes the rolls that the Weak Legs quirk calls for.
var WeakLegsTool = &tool.Tool{
	Name:    "weak-legs",
	Title:   "Weak Legs checks",
	Summary: "Rolls the leg critical hits and the Piloting roll after a kick or a death from above.",
	Verb:    "Roll",
	Needs:   []string{weakLegs, criticalTable},
	Reads:   []book.Kind{"table", "equipment", "ruling"},
	Params: func(b *book.Book) []tool.Param {
		most, _ := reading.Read(b, readLegLevels) // Check reports a fault
		levels := span(1, most)
		level := menu("level", "Weak Legs", "", levels, "The level of the quirk.")
		level.Default, level.Parse = "1", nil
		return []tool.Param{
			level,
			{Name: "event", Label: "What happened", Type: tool.Choice, Choices: tool.Choices(kicked, deathFromAbove), Default: kicked, Help: "Whether it was kicked, or made a death from above attack."},
			{Name: "piloting", Label: "Piloting skill", Type: tool.Number, Max: 8, Default: "5", Help: "The MechWarrior's Piloting skill."},
			{Name: "modifier", Label: "Other modifiers", Type: tool.Number, Min: -20, Max: 20, Default: "0", Help: "Any others to the Piloting roll, such as for damage."},
			{Name: "legs", Label: "Number of legs", Type: tool.Number, Min: 1, Max: 4, Default: "2", Rare: true, Help: "How many legs roll after a death from above."},
			tool.Rolled,
			tool.Seed,
		}
	},
	Run: checkLegs,
}

// LegChecks is the weak-legs tool's result.
type LegChecks struct {
	Criticals []Critical `json:"criticals"`
	// Modifier is the sum of those to the Piloting roll, and Target includes the skill.
	Modifier int     `json:"modifier"`
	Target   int     `json:"target"`
	Chance   float64 `json:"chance"`
	Roll     int     `json:"roll"`
	Falls    bool    `json:"falls"`
}

// Critical is one leg's roll: its total with the modifier, and the total that the table reads.
type Critical struct {
	Total int    `json:"total"`
	Read  int    `json:"read"`
	Text  string `json:"text"`
}

func legCount(form string) int {
	return cmp.Or(map[string]int{"quad": 4, "quadvee": 4, "tripod": 3}[form], 2)
}

func checkLegs(r *tool.Run) error {
	numbers := reading.Need(r, "weak legs", readWeakLegs)
	number := func(name string) int { return numbers[name] }
	level, legs, throw := r.Int("level"), 1, table.Throw{Column: limbColumn, Group: "Critical hits"}
	landing := r.Text("event") == deathFromAbove
	if landing {
		legs = r.Int("legs")
	}
	if level >= number("critical_level") {
		throw.Modifier = number("critical")
	}
	var result LegChecks
	for leg := range legs {
		throw.Path = "leg" + strconv.Itoa(leg+1)
		outcome := table.Roll(r, tool.Need[*book.Table](r, criticalTable), throw)
		result.Criticals = append(result.Criticals, Critical{outcome.Total, outcome.Read(), outcome.Text})
	}

	const group = "Piloting roll"
	add := func(text string, value int, applied bool) {
		if r.Add(tool.Step{Text: text, Value: value, Rule: weakLegs, Applied: applied, Group: group}); applied {
			result.Target += value
		}
	}
	add("Piloting skill", r.Int("piloting"), true)
	add("Landing a death from above", number("death_from_above"), landing)
	add(fmt.Sprintf("Weak Legs %d or more", number("piloting_level")), number("piloting"), level >= number("piloting_level"))
	if r.Int("modifier") != 0 {
		add("Other modifiers", r.Int("modifier"), true)
	}
	roll := r.Roll("piloting", dice.TwoD6)
	r.Add(tool.Step{Text: tool.Describe(dice.TwoD6, roll), Value: roll.Total, Rule: weakLegs, Applied: true, Kind: tool.RollStep, Group: group})
	result.Modifier, result.Chance = result.Target-r.Int("piloting"), dice.TwoD6.Odds().AtLeast(result.Target)
	result.Roll, result.Falls = roll.Total, roll.Total < result.Target
	r.Result = result
	r.Show(func() *view.Node { return view.Group(result.view(), tool.Breakdown(r.Book, r.Steps())) })
	return nil
}

func (c LegChecks) view() *view.Node {
	verdict := "Stays up"
	if c.Falls {
		verdict = "Falls"
	}
	facts := []any{"Chance to stay up", dice.Percent(c.Chance)}
	for i, critical := range c.Criticals {
		facts = append(facts, "Leg "+strconv.Itoa(i+1), critical.Text)
	}
	return view.Group(view.Headline(view.El("strong", verdict), " · rolled ", c.Roll, ", needing ", c.Target), view.Facts(facts...),
		view.El("p.caption", "A critical hit to a leg can add to the Piloting roll. Enter that under other modifiers."))
}
