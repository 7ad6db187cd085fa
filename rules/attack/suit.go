package attack

import (
	"slices"
	"strconv"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/internal/weapons"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// SuitTool runs a Point of battle armor.
var SuitTool = &tool.Tool{
	Name:    "battle-armor",
	Title:   "Battle armor Point",
	Summary: "Gives a Point's exact odds of each number of hits, fires its weapons, and counts its salvos and damage.",
	Needs:   []string{suitRule, toHitRule, recordsheet.LocationTable},
	Reads:   reads,
	Params:  suitParams,
	Run:     runPoint,
}

func isSuit(record book.Record) bool {
	suit, ok := record.(*book.Equipment)
	return ok && len(suit.Arms) > 0
}

// pointParams are those of a Point besides its suit and its aim.
func pointParams(b *book.Book) []tool.Param {
	most := 1
	if rule := book.Peek[*book.Rule](b, suitRule); rule != nil {
		most = int(rule.Numbers["troopers"])
	}
	weapon := tool.Param{Name: "weapon", Label: "Weapon", Hidden: true, Help: "One of the suit's weapons. The default is its first."}
	return []tool.Param{
		{
			Name: "troopers", Label: "Troopers", Type: tool.Number, Min: 1, Max: most, Default: strconv.Itoa(most),
			Help: "How many the Point starts with.",
		},
		weapons.Param(weapon, func(item *book.Equipment) bool { return isWeapon(item) }),
	}
}

func suitParams(b *book.Book) []tool.Param {
	suit := tool.Param{
		Name: "suit", Label: "Suit", Type: tool.Record, Of: "equipment", Accepts: isSuit, Required: true,
		Changeable: true, Owns: []string{"troopers", "weapon", eventlog.Log, tool.Seed.Name},
		Help: "The battle armor's id or name.",
	}
	aiming := aimParams(b, map[string][]string{"move": {"run", "sprint"}, "unit.state": {"prone"}})
	for i := range aiming {
		if name := aiming[i].Name; name == "unit.type" || name == "unit.heat" {
			aiming[i].Hidden = true
		}
	}
	return slices.Concat([]tool.Param{suit}, pointParams(b), aiming, actions.Params())
}

// PointResult is the battle-armor tool's result.
type PointResult struct {
	Active int `json:"active"`
	// Left holds the damage that each trooper can still take.
	Left []int `json:"left"`
	// Salvos holds those left of each weapon that has a limit.
	Salvos map[string]int `json:"salvos"`
	Weapon string         `json:"weapon"`
	Target *int           `json:"target"`
	Chance float64        `json:"chance"`
	// OnHit is the distribution of hits once the attack hits, and Odds that of the whole attack.
	OnHit    []HitOdds `json:"on_hit"`
	Odds     []HitOdds `json:"odds"`
	Expected float64   `json:"expected"`
	Last     *Outcome  `json:"last"`
}

func runPoint(r *tool.Run) error {
	return trackPoint(r, tool.Need[*book.Equipment](r, r.Text("suit")), func() *view.Node { return nil })
}

// trackPoint follows a Point of a suit. fields gives any controls that come before its weapons.
func trackPoint(r *tool.Run, suit *book.Equipment, fields func() *view.Node) error {
	if r.Has("weapon") && armWith(suit, r.Text("weapon")) == nil {
		if err := r.Damaged(tool.Invalid("weapon", "a %s does not carry it", suit.Name)); err != nil {
			return err
		}
		r.Set("weapon", "")
	}
	// Some rules are for Elementals alone, or for 'Mechs alone.
	r.Set("unit.type", "elemental")
	p, events, err := actions.Play(r, func() *point {
		return &point{Point: recordsheet.NewPoint(r, suit, r.Int("troopers"))}
	})
	if err != nil {
		return err
	}
	weapon := tool.Need[*book.Equipment](r, p.arm(r).Weapon)
	aimed := battle.ToHit(r, weapon)
	if err := unresolved(r, aimed); err != nil {
		if len(events) == 0 {
			return err
		}
		// A Point that is in play stays on show.
		aimed = battle.Roll{Why: refusalText(err)}
	}
	if slices.Contains(otherTargets, r.Text("target.type")) {
		r.Notice("This site has no rules for damage to unarmored infantry or aerospace units. The damage shown is that to a 'Mech.")
	}
	result := p.result(r, weapon, aimed)
	r.Result = result
	r.Show(func() *view.Node {
		back := view.Controls(eventlog.Undo(events), view.Button("Start again", "log=&seed=").Set("disabled", len(events) == 0))
		return view.Group(
			fields(), p.weapons(r, &result), p.headline(), back, result.odds(weapon, aimed.Why),
			p.troopers(r), p.antiMechForms(r), workings(r),
		)
	})
	return nil
}

func (p *point) result(r *tool.Run, weapon *book.Equipment, aimed battle.Roll) PointResult {
	result := PointResult{
		Active: p.Active(), Left: p.Left, Salvos: map[string]int{}, Last: p.last,
		Weapon: weapon.ID, Target: aimed.Target, Chance: aimed.Chance,
	}
	for _, arm := range p.Suit.Arms {
		if arm.Salvos > 0 {
			result.Salvos[arm.Weapon] = max(0, arm.Salvos-p.Salvos[arm.Weapon])
		}
	}
	if result.Active > 0 {
		spread := recordsheet.SuitSpread(r, p.arm(r), result.Active)
		result.OnHit = oddsOf(spread, 1)
		result.Odds = oddsOf(spread, aimed.Chance)
		result.Expected = expectedDamage(r, weapon, result.Odds)
		explainSpread(r, p.Suit, p.arm(r), result.Active)
	}
	return result
}

func explainSpread(r *tool.Run, suit *book.Equipment, arm *book.SuitWeapon, active int) {
	r.Note(arm.Table, "Hits are read in the column for %d active", active)
	r.Mark(tool.Need[*book.Table](r, arm.Table).Origin)
	if arm.Times > 1 {
		r.Note(suit.ID, "The table's result is multiplied by %d", arm.Times)
	}
	if arm.Even {
		r.Note(suit.ID, "An odd number of hits rises by one")
	}
}
