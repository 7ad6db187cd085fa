package attack

import (
	"cmp"
	"slices"
	"strconv"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/internal/mech"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/internal/weapons"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// WeaponTool fires one weapon.
var WeaponTool = &tool.Tool{
	Name:    "attack",
	Title:   "Weapon attack",
	Summary: "Fires a weapon, from the to-hit roll to the locations struck, and compares its damage by range with another's.",
	Verb:    "Fire",
	Needs:   []string{toHitRule, recordsheet.LocationTable, recordsheet.ClusterTable},
	Reads:   reads,
	Params:  weaponParams,
	Run:     fire,
}

// The types of unit whose attacks, and whose damage, follow rules that this tool lacks.
var (
	otherAttackers = []string{"elemental", "infantry", "aerospace"}
	otherTargets   = []string{"infantry", "aerospace"}
)

func weaponParams(b *book.Book) []tool.Param {
	weapon := tool.Param{
		Name: "weapon", Label: "Weapon", Help: "The weapon's id or name. It is needed unless a 'Mech is named.",
		Changeable: true, Owns: []string{tool.Rolled.Name, "shots", "ammo"},
	}
	versus := tool.Param{
		Name: "versus", Label: "Compare with", Unset: "Nothing", Help: "A second weapon to draw beside it.",
		Changeable: true,
	}
	return slices.Concat(
		[]tool.Param{orRare(weapons.Param(weapon, isMechWeapon)), weapons.Param(versus, isMechWeapon)},
		gunParams,
		aimParams(b, map[string][]string{"unit.type": otherAttackers, "target.type": otherTargets}),
		[]tool.Param{tool.Rolled, tool.Seed},
	)
}

func isMechWeapon(item *book.Equipment) bool {
	return isWeapon(item) && item.Long > 0 && !item.SuitOnly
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
	// Covered is the damage that the target's cover stopped. It is in neither Damage nor Locations.
	Covered int `json:"covered,omitempty"`
	// Jammed is set if the to-hit roll jams the weapon.
	Jammed bool `json:"jammed,omitempty"`
}

func fire(r *tool.Run) error {
	side := effect.New(r.Book, effect.Given(r))
	if !r.Has(mech.Named.Name) {
		weapons.ForOwner(r, "weapon", side)
	}
	weapons.ForOwner(r, "versus", side)
	fired, err := askedGun(r)
	if err != nil {
		return err
	}
	compared := []gun{fired}
	if r.Has("versus") {
		compared = append(compared, plainGun(tool.Need[*book.Equipment](r, r.Text("versus"))))
	}
	rangeFromBracket(r, fired.figures(0))
	weapon := fired.figures(r.Int("range"))
	aimed := battle.ToHit(r, weapon)
	if err := cmp.Or(r.Require("range"), checkUnits(r), unresolved(r, aimed)); err != nil {
		return err
	}
	shot := resolve(r, fired, aimed)
	curves := curvesOf(r, compared)
	shot.ByRange = curves[0].damage
	drawn := []*book.Equipment{weapon}
	if len(curves) > 1 {
		shot.VersusByRange = curves[1].damage
		drawn = append(drawn, curves[1].weapon)
	}
	r.Result = shot
	r.Show(func() *view.Node {
		return view.Group(
			shot.view(r, weapon, fired.Rounds, aimed.Why), fired.choices(),
			view.El("h2", "By range"), RangeBands(drawn...), damagePlot(curves, r.Int("range")), view.El("p", verdict(curves)),
			view.Fold("The odds of this attack", oddsTable(shot.Odds, weapon.Damage)),
			workings(r),
		)
	})
	return nil
}

func workings(r *tool.Run) *view.Node {
	return view.Group(view.El("h2", "How it is worked out"), effect.OpenNotice(r.Book, r.Open), tool.Breakdown(r.Book, r.Steps()))
}

// rangeFromBracket takes a bracket that is given without a range to mean its last hex.
func rangeFromBracket(r *tool.Run, weapon *book.Equipment) {
	if r.Has("range") || !r.Has("bracket") {
		return
	}
	hexes := weapon.Long
	switch r.Text("bracket") {
	case "short":
		hexes = weapon.Short
	case "medium":
		hexes = weapon.Medium
	}
	r.Notice("The range is taken to be %d, the last hex of %s range.", hexes, r.Text("bracket"))
	r.Set("range", strconv.Itoa(hexes))
	r.Set("bracket", "")
}

func checkUnits(r *tool.Run) error {
	switch {
	case r.Text("unit.type") == "elemental":
		return tool.Invalid("unit.type", "a Point fires its weapons together; use the battle armor tool")
	case slices.Contains(otherAttackers, r.Text("unit.type")):
		return tool.Invalid("unit.type", "this site has the rules only for the weapons of 'Mechs, vehicles and battle armor")
	case slices.Contains(otherTargets, r.Text("target.type")):
		return tool.Invalid("target.type",
			"this site has no rules for damage to unarmored infantry or aerospace units; the to-hit tool gives the target number")
	}
	return nil
}

// resolve rolls an attack that has been aimed.
func resolve(r *tool.Run, fired gun, aimed battle.Roll) Shot {
	hexes := r.Int("range")
	weapon, spread, modifiers := fired.figures(hexes), fired.spread(r, hexes), fired.sheet.FireModifiers(fired.Shot)
	aimed = aimed.With(modifiers)
	shot := Shot{Target: aimed.Target, Chance: aimed.Chance, Odds: oddsOf(spread, aimed.Chance), Locations: []Strike{}}
	shot.Expected = expectedDamage(r, weapon, shot.Odds)
	if shot.Target == nil {
		return shot
	}
	for _, step := range modifiers {
		r.Add(step)
	}
	for _, step := range fired.sheet.ClusterModifiers(fired.Shot, recordsheet.Foe{Hexes: hexes}) {
		step.Group = "Cluster roll"
		r.Add(step)
	}
	shot.Roll, shot.Hit = rollToHit(r, "to-hit", *shot.Target)
	shot.Jammed = fired.sheet.Jams(fired.Shot, shot.Roll)
	// A Streak launcher that misses has not fired.
	if shot.Hit || !weapon.Streak {
		shot.Heat = fired.Heat()
	}
	if !shot.Hit {
		return shot
	}
	_, _, shot.Hits = spread.Roll(r, "cluster")
	onTarget, covered := splitCover(locate(r, "location", weapon, shot.Hits))
	shot.Locations = append(shot.Locations, onTarget...)
	shot.Covered = covered
	shot.Damage = shot.Hits*weapon.Damage - covered
	return shot
}

// expectedDamage is the mean damage that reaches the target.
func expectedDamage(r *tool.Run, weapon *book.Equipment, odds []HitOdds) float64 {
	return mean(odds) * float64(weapon.Damage) * exposedShare(r)
}

// curvesOf aims each weapon at every range that either reaches, with all else as it is.
func curvesOf(r *tool.Run, compared []gun) (curves []curve) {
	const farthest = 60
	reach := min(farthest, max(compared[0].figures(0).Long, compared[len(compared)-1].figures(0).Long))
	for _, each := range compared {
		damage := make([]float64, reach)
		for hexes := 1; hexes <= min(reach, each.figures(0).Long); hexes++ {
			weapon := each.figures(hexes)
			aimed := battle.AimAt(r, weapon, hexes)
			onHit := expectedDamage(r, weapon, oddsOf(each.spread(r, hexes), 1))
			damage[hexes-1] = aimed.With(each.sheet.FireModifiers(each.Shot)).Chance * onHit
		}
		curves = append(curves, curve{weapon: each.figures(0), damage: damage})
	}
	return curves
}

func (s Shot) view(r *tool.Run, weapon *book.Equipment, rounds int, why string) *view.Node {
	if s.Target == nil {
		return view.Headline(view.El("strong", why))
	}
	var line *view.Node
	switch size := recordsheet.Size(weapon, rounds); {
	case !s.Hit:
		line = view.Headline(view.El("strong", "Miss"))
	case s.Damage == 0 && s.Covered > 0:
		line = view.Headline(view.El("strong", "Strikes the cover"))
	case size > 1:
		line = view.Headline(view.El("strong", s.Damage, " damage"), " from ", s.Hits, " of ", size, " ", projectiles(weapon))
	default:
		line = view.Headline(view.El("strong", s.Damage, " damage"))
	}
	line.Add(" · rolled ", s.Roll, ", needing ", *s.Target)
	if s.Jammed {
		line.Add(" · it jams")
	}
	figures := view.Facts("Chance to hit", dice.Percent(s.Chance), "Expected damage", s.Expected, "Heat", s.Heat)
	whole := view.Group(line, strikeList(s.Locations, s.Covered), figures)
	if s.Hit && !recordsheet.AtMech(r) {
		whole.Add(view.El("p.caption", "This site has hit locations only for 'Mechs."))
	}
	return whole
}

// projectiles is what a weapon's cluster roll counts.
func projectiles(weapon *book.Equipment) string {
	switch {
	case weapon.Pellets > 0:
		return "pellets"
	case weapon.Missiles > 1:
		return "missiles"
	}
	return "shots"
}
