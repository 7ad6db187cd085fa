package battle

import (
	"maps"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/weapons"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// ToHitTool gives an attack's target number.
var ToHitTool = &tool.Tool{
	Name:    "to-hit",
	Title:   "To-hit number",
	Summary: "Adds up an attack's target number, with both formations' rules, and gives its odds.",
	Needs:   []string{toHitRule, "fact-force"},
	Reads:   append(slices.Clone(reads), "equipment"),
	Params: func(b *book.Book) []tool.Param {
		return slices.Concat([]tool.Param{weaponParam, pilotingParam, baseParam}, ToHitParams(b))
	},
	Run: runToHit,
}

var (
	gunneryParam = tool.Param{
		Name: "gunnery", Label: "Gunnery", Type: tool.Number, Max: 8, Default: "4", Help: "The attacker's Gunnery skill.",
	}
	baseParam = tool.Param{
		Name: "base", Label: "Base to-hit number", Type: tool.Number, Max: 30,
		Help: "From your rulebook, for an attack that starts from neither Gunnery nor Piloting.",
	}
	weaponParam = weapons.Param(
		tool.Param{Name: "weapon", Label: "Weapon", Help: "The weapon's id or name."},
		func(item *book.Equipment) bool { return item.Long > 0 },
	)
	shotFacts = []string{"range", "move", "target.hexes", "target.type"}
)

// ToHitParams returns the parameters that ToHit reads. The weapon is not among them.
func ToHitParams(b *book.Book) []tool.Param {
	return slices.Concat(
		[]tool.Param{gunneryParam},
		Params(b, shotFacts, "to-hit"),
		effect.Params(b, "realistic-movement"),
		[]tool.Param{effect.OwnParam},
	)
}

func runToHit(r *tool.Run) error {
	weapons.ForOwner(r, "weapon", effect.New(r.Book, effect.Given(r)))
	weapon := book.Get[*book.Equipment](r.Book, r.Text("weapon"))
	roll := ToHit(r, weapon)
	if roll.refusal != nil {
		return roll.refusal
	}
	r.Result = roll
	r.Show(func() *view.Node {
		return roll.view(r, "to hit", view.Controls(attackerOf(r, weapon).rangeButtons(r, Facts(r))))
	})
	return nil
}

// ToHit adds an attack's steps to a run that has ToHitParams, sets its open
// facts, its options and what its form asks, and returns the target number.
// The weapon may be nil.
func ToHit(r *tool.Run, weapon *book.Equipment) Roll {
	aimed := attackerOf(r, weapon).describe(r, Facts(r))
	roll := aimed.roll()
	roll.report(r, aimed.side)
	asks := r.Asks
	r.Asks = func(name string) bool { return asks(name) && aimed.uses(name) }
	return roll
}

// AimAt is ToHit at another range. It adds no steps to the run.
func AimAt(r *tool.Run, weapon *book.Equipment, hexes int) Roll {
	facts := Facts(r)
	facts["range"] = strconv.Itoa(hexes)
	return attackerOf(r, weapon).describe(r, facts).roll()
}

// attacker is who attacks, and with what.
type attacker struct {
	place    int // 0 for the first side, 1 for the second
	gunnery  int
	piloting int
	base     *int            // the base to-hit number, if the player gave one
	weapon   *book.Equipment // may be nil
	own      string          // the players' own modifiers
}

func attackerOf(r *tool.Run, weapon *book.Equipment) attacker {
	return attacker{
		gunnery:  r.Int(gunneryParam.Name),
		piloting: r.Int(pilotingParam.Name),
		base:     givenBase(r),
		weapon:   weapon,
		own:      r.Text(effect.OwnParam.Name),
	}
}

func givenBase(r *tool.Run) *int {
	if !r.Has(baseParam.Name) {
		return nil
	}
	return new(r.Int(baseParam.Name))
}

// rangeButtons has a button for each hex of the weapon's reach, showing the target number there.
func (a attacker) rangeButtons(r *tool.Run, facts effect.Facts) *view.Node {
	if a.weapon == nil || a.describe(r, maps.Clone(facts)).kind != weaponAttack {
		return nil
	}
	const mostButtons = 60
	grid := view.El("fieldset.field.battle-ranges", view.El("legend", "Range in hexes, and the target number there"))
	for hexes := 1; hexes <= min(a.weapon.Long, mostButtons); hexes++ {
		distance := strconv.Itoa(hexes)
		there := maps.Clone(facts)
		there["range"] = distance
		target := "–"
		if roll := a.describe(r, there).roll(); roll.Target != nil {
			target = strconv.Itoa(*roll.Target) + "+"
		}
		label := view.Group(view.El("strong", hexes), " ", view.El("small", target))
		grid.Add(toggle(label, facts["range"] == distance, "range", distance).Class("range-" + there["bracket"]))
	}
	return grid
}
