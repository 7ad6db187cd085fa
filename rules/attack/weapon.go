package attack

import (
	"slices"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

var reads = []book.Kind{"equipment", "rule", "table", "formation", "fact", "subject", "ruling"}

// WeaponTool fires one weapon.
var WeaponTool = &tool.Tool{
	Name:    "attack",
	Title:   "Weapon attack",
	Summary: "Fires a weapon, from the to-hit roll to the locations struck, and compares its damage by range with another's.",
	Verb:    "Fire",
	Needs:   []string{toHitRule, locationTable, clusterTable},
	Reads:   reads,
	Params: func(b *book.Book) []tool.Param {
		return slices.Concat([]tool.Param{
			{Name: "weapon", Label: "Weapon", Type: tool.Record, Of: "equipment", Accepts: isMechWeapon, Required: true,
				Changeable: true, Owns: []string{tool.Rolled.Name}, Help: "The weapon's id or name."},
			{Name: "versus", Label: "Compare with", Type: tool.Record, Of: "equipment", Accepts: isMechWeapon, Unset: "Nothing",
				Changeable: true, Help: "A second weapon to draw beside it."},
		}, aimParams(b), []tool.Param{tool.Rolled, tool.Seed})
	},
	Run: fire,
}

func isMechWeapon(record book.Record) bool {
	weapon, ok := record.(*book.Equipment)
	return ok && isWeapon(weapon) && weapon.Long > 0 && !weapon.SuitOnly
}

// aimParams are those of the to-hit sum, with all but the commonest folded away.
func aimParams(b *book.Book) []tool.Param {
	params := slices.Clone(battle.ToHitParams(b))
	for i := range params {
		params[i].Rare = !slices.Contains([]string{"gunnery", "range", "move", "target.hexes"}, params[i].Name)
	}
	side := sideParam
	side.Rare = true
	return append(params, side)
}

// aim adds the to-hit sum to the run. The form asks for the tool's own parameters besides those of the sum.
func aim(r *tool.Run, weapon *book.Equipment, own ...string) battle.Roll {
	shot := battle.ToHit(r, weapon)
	asks := r.Asks
	r.Asks = func(name string) bool { return slices.Contains(own, name) || name == sideParam.Name || asks(name) }
	return shot
}

// Shot is the attack tool's result.
type Shot struct {
	// Target is null when the attack cannot be made, and Roll is then 0.
	Target *int    `json:"target"`
	Chance float64 `json:"chance"`
	Roll   int     `json:"roll"`
	Hit    bool    `json:"hit"`
	// Hits counts the missiles that strike, or is 1 for any other weapon that hits.
	Hits      int       `json:"hits"`
	Damage    int       `json:"damage"`
	Heat      int       `json:"heat"`
	Locations []Strike  `json:"locations"`
	Odds      []HitOdds `json:"odds"`
	Expected  float64   `json:"expected"`
	// ByRange and VersusByRange hold the expected damage at each range, from 1 hex.
	ByRange       []float64 `json:"by_range"`
	VersusByRange []float64 `json:"versus_by_range,omitempty"`
}

func fire(r *tool.Run) error {
	if err := r.Require("range"); err != nil {
		return err
	}
	weapons := []*book.Equipment{tool.Need[*book.Equipment](r, r.Text("weapon"))}
	if r.Has("versus") {
		weapons = append(weapons, tool.Need[*book.Equipment](r, r.Text("versus")))
	}
	weapon, spread := weapons[0], weaponSpread(r, weapons[0])
	aimed := aim(r, weapon, "weapon", "versus", tool.Rolled.Name, tool.Seed.Name)
	shot := Shot{Target: aimed.Target, Chance: aimed.Chance, Odds: spread.odds(aimed.Chance), Locations: []Strike{}}
	shot.Expected = mean(shot.Odds) * float64(weapon.Damage)
	if shot.Target != nil {
		if shot.Roll, shot.Hit = rollToHit(r, "to-hit", *shot.Target); shot.Hit || !weapon.Streak {
			shot.Heat = weapon.Heat
		}
	}
	if shot.Hit {
		_, _, shot.Hits = spread.roll(r, "cluster")
		shot.Damage, shot.Locations = shot.Hits*weapon.Damage, append(shot.Locations, locate(r, "location", weapon, shot.Hits)...)
	}
	curves := curvesOf(r, weapons)
	if shot.ByRange = curves[0].damage; len(curves) > 1 {
		shot.VersusByRange = curves[1].damage
	}
	r.Result = shot
	r.Show(func() *view.Node {
		return view.Group(shot.view(r, weapon, aimed.Why), view.El("h2", "By range"), RangeBands(weapons...), damagePlot(curves, r.Int("range")),
			view.El("p", verdict(curves)), view.Fold("The odds of this attack", oddsTable(shot.Odds, weapon.Damage)),
			view.El("h2", "How it is worked out"), effect.OpenNotice(r.Book, r.Open), tool.Breakdown(r.Book, r.Steps()))
	})
	return nil
}

// curvesOf aims each weapon at every range that either reaches, with all else as it is.
func curvesOf(r *tool.Run, weapons []*book.Equipment) (curves []curve) {
	const farthest = 60
	reach := min(farthest, max(weapons[0].Long, weapons[len(weapons)-1].Long))
	for _, weapon := range weapons {
		c, onHit := curve{weapon, make([]float64, reach)}, mean(weaponSpread(r, weapon).odds(1))*float64(weapon.Damage)
		for hexes := 1; hexes <= min(reach, weapon.Long); hexes++ {
			c.damage[hexes-1] = battle.AimAt(r, weapon, hexes).Chance * onHit
		}
		curves = append(curves, c)
	}
	return curves
}

func (s Shot) view(r *tool.Run, weapon *book.Equipment, why string) *view.Node {
	if s.Target == nil {
		return view.Headline(view.El("strong", why))
	}
	line := view.Headline(view.El("strong", "Miss"))
	if s.Hit {
		line = view.Headline(view.El("strong", s.Damage, " damage"))
	}
	if s.Hit && weapon.Missiles > 1 {
		line.Add(" from ", s.Hits, " of ", weapon.Missiles, " missiles")
	}
	whole := view.Group(line.Add(" · rolled ", s.Roll, ", needing ", *s.Target), strikeList(s.Locations),
		view.Facts("Chance to hit", dice.Percent(s.Chance), "Expected damage", s.Expected, "Heat", s.Heat))
	if s.Hit && !atMech(r) {
		whole.Add(view.El("p.caption", "This site has hit locations only for 'Mechs."))
	}
	return whole
}
