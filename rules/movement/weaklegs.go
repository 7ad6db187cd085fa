package movement

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/internal/reading"
	"loremaster/rules/names"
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
	Reads:   []book.Kind{"rule", "table", "equipment", "ruling"},
	Params:  weakLegsParams,
	Run:     checkLegs,
}

const quadLegs = 4

var quadParam = tool.Param{
	Name: "quad", Label: "Four-legged, with no leg destroyed", Type: tool.Flag,
	Help: "Such a 'Mech has a bonus to its Piloting roll, and rolls for all four legs after a death from above.",
}

func weakLegsParams(b *book.Book) []tool.Param {
	most, _ := reading.Read(b, readLegLevels) // Check reports a fault
	return []tool.Param{
		{
			Name: "level", Label: "Weak Legs", Type: tool.Choice, Choices: numberChoices(span(1, most)), Default: "1",
			Help: "The level of the quirk.",
		},
		{
			Name: "event", Label: "What happened", Type: tool.Choice, Choices: tool.Choices(kicked, deathFromAbove), Default: kicked,
			Help: "Whether it was kicked, or hit with its own death from above attack.",
		},
		{Name: "piloting", Label: "Piloting skill", Type: tool.Number, Max: 8, Default: "5", Help: "The MechWarrior's Piloting skill."},
		{
			Name: "modifier", Label: "Other modifiers", Type: tool.Number, Min: -20, Max: 20, Default: "0",
			Help: "Any others to the Piloting roll, such as for damage.",
		},
		{
			Name: "legs", Label: "Number of legs", Type: tool.Number, Min: 1, Max: quadLegs, Default: "2", Rare: true,
			Help: "How many legs roll after a death from above.",
		},
		quadParam,
		tool.Rolled,
		tool.Seed,
	}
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
	// LegLost says that it falls whatever the roll, and Chance is then 0.
	LegLost bool `json:"leg_lost,omitempty"`
}

// Critical is one leg's roll: its total with the modifier, and the total that the table reads.
type Critical struct {
	Total int    `json:"total"`
	Read  int    `json:"read"`
	Text  string `json:"text"`
}

// blownOff reports whether the roll destroys the leg.
func (c Critical) blownOff() bool {
	return strings.Contains(names.Fold(c.Text), names.Fold("blown off"))
}

func legCount(form string) int {
	switch form {
	case "quad", "quadvee":
		return quadLegs
	case "tripod":
		return 3
	}
	return 2
}

const pilotingGroup = "Piloting roll"

func checkLegs(r *tool.Run) error {
	quirk := reading.Need(r, "weak legs", readWeakLegs)
	result := LegChecks{Criticals: rollCriticals(r, quirk)}
	result.Target = pilotingTarget(r, quirk)
	result.Modifier = result.Target - r.Int("piloting")
	roll := r.Roll("piloting", dice.TwoD6)
	r.Add(tool.Step{
		Text: tool.Describe(dice.TwoD6, roll), Value: roll.Total, Rule: weakLegs,
		Applied: true, Kind: tool.RollStep, Group: pilotingGroup,
	})
	result.Roll = roll.Total
	result.LegLost = slices.ContainsFunc(result.Criticals, Critical.blownOff)
	result.Falls = result.LegLost || roll.Total < result.Target
	if result.LegLost {
		const text = "A leg is destroyed, so it falls whatever the roll"
		r.Add(tool.Step{Text: text, Rule: pilotingSource(r), Applied: true, Kind: tool.NoteStep, Group: pilotingGroup})
	} else {
		result.Chance = dice.TwoD6.Odds().AtLeast(result.Target)
	}
	r.Result = result
	r.Show(func() *view.Node { return view.Group(result.view(), tool.Breakdown(r.Book, r.Steps())) })
	return nil
}

// pilotingSource is the rule to cite for a lost leg. An older copy of the book has only the table.
func pilotingSource(r *tool.Run) string {
	if book.Get[*book.Rule](r.Book, pilotingRule) == nil {
		return criticalTable
	}
	return pilotingRule
}

// rollCriticals rolls for the leg that was kicked, or for every leg after a death from above.
func rollCriticals(r *tool.Run, quirk map[string]int) (criticals []Critical) {
	legs := r.Int("legs")
	switch {
	case r.Text("event") == kicked:
		legs = 1
	case r.Flag(quadParam.Name):
		legs = quadLegs
	}
	throw := table.Throw{Column: limbColumn, Group: "Critical hits"}
	if r.Int("level") >= quirk["critical_level"] {
		throw.Modifier = quirk["critical"]
	}
	for leg := range legs {
		throw.Path = "leg" + strconv.Itoa(leg+1)
		outcome := table.Roll(r, tool.Need[*book.Table](r, criticalTable), throw)
		criticals = append(criticals, Critical{Total: outcome.Total, Read: outcome.Read(), Text: outcome.Text})
	}
	return criticals
}

// pilotingTarget adds a step for each part of the Piloting roll's target number, and returns their sum.
func pilotingTarget(r *tool.Run, quirk map[string]int) (target int) {
	add := func(rule, text string, value int, applied bool) {
		r.Add(tool.Step{Text: text, Value: value, Rule: rule, Applied: applied, Group: pilotingGroup})
		if applied {
			target += value
		}
	}
	level := quirk["piloting_level"]
	add(weakLegs, "Piloting skill", r.Int("piloting"), true)
	add(weakLegs, "Landing a death from above", quirk["death_from_above"], r.Text("event") == deathFromAbove)
	add(weakLegs, fmt.Sprintf("Weak Legs %d or more", level), quirk["piloting"], r.Int("level") >= level)
	switch {
	case r.Flag(quadParam.Name) && pilotingSource(r) == pilotingRule:
		add(pilotingRule, quadParam.Label, r.Whole(pilotingRule, "four_legs"), true)
	case r.Flag(quadParam.Name):
		r.Notice("This site has no figure for a four-legged 'Mech's bonus to Piloting. Enter it under other modifiers.")
	case r.Int("legs") == quadLegs:
		r.Notice("A four-legged 'Mech's bonus to Piloting is not counted. Tick \"%s\" if it applies.", quadParam.Label)
	}
	if r.Int("modifier") != 0 {
		add(weakLegs, "Other modifiers", r.Int("modifier"), true)
	}
	return target
}

func (c LegChecks) view() *view.Node {
	var headline *view.Node
	switch {
	case c.LegLost:
		headline = view.Headline(view.El("strong", "Falls"), " · a leg is blown off")
	case c.Falls:
		headline = view.Headline(view.El("strong", "Falls"), " · rolled ", c.Roll, ", needing ", c.Target)
	default:
		headline = view.Headline(view.El("strong", "Stays up"), " · rolled ", c.Roll, ", needing ", c.Target)
	}
	facts := []any{"Chance to stay up", dice.Percent(c.Chance)}
	for i, critical := range c.Criticals {
		facts = append(facts, "Leg "+strconv.Itoa(i+1), critical.Text)
	}
	advice := view.El("p.caption", "A critical hit to a leg can add to the Piloting roll. Enter that under other modifiers.")
	return view.Group(headline, view.Facts(facts...), advice)
}
