package attack

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	rollsGroup  = "Rolls"
	toHitRule   = "to-hit-modifiers"
	terrainRule = "to-hit-terrain"
	punchTable  = "hit-location-punch"
	// criticalMark follows a location whose hit also rolls for critical damage.
	criticalMark = " (critical)"
	// coverLocation stands for the location of a hit that the target's cover stopped.
	coverLocation = "Cover"
)

var sideParam = tool.Param{
	Name: "side", Label: "Side struck", Type: tool.Choice, Choices: tool.Choices("front", "left", "right", "rear"),
	Default: "front", Rare: true, Help: "The side of the target that the attack comes from.",
}

// Strike is damage to one location of a 'Mech.
type Strike struct {
	Location string `json:"location"`
	Damage   int    `json:"damage"`
	// Critical is the result of the critical roll, if the location called for one.
	Critical string `json:"critical,omitempty"`
}

// rollToHit rolls 2D6 against a target number.
func rollToHit(r *tool.Run, path string, target int) (total int, hit bool) {
	roll := r.Roll(path, dice.TwoD6)
	text := "To hit: " + tool.Describe(dice.TwoD6, roll) + ", needing " + strconv.Itoa(target)
	r.Add(tool.Step{Text: text, Value: roll.Total, Rule: toHitRule, Applied: true, Kind: tool.RollStep, Group: rollsGroup})
	return roll.Total, roll.Total >= target
}

// atMech reports whether the target has the locations of a 'Mech.
func atMech(r *tool.Run) bool { return !r.Has("target.type") || r.Text("target.type") == "mech" }

// exposure is how a 'Mech stands towards an attack.
type exposure struct {
	table, column string // where its hit locations are read
	fromRear      bool
	legsCovered   bool
}

func exposureOf(r *tool.Run) exposure {
	side := r.Text(sideParam.Name)
	if !r.Has(sideParam.Name) && slices.Contains(r.List("attack"), "from-rear") {
		side = "rear"
	}
	target := exposure{table: locationTable, column: side}
	if side == "rear" {
		target.column = "front"
		target.fromRear = true
	}
	if !atMech(r) || !slices.Contains(r.List("target.cover"), "partial") {
		return target
	}
	if r.Text("edition") == "master-rules" {
		target.table = punchTable
	} else {
		target.legsCovered = true
	}
	return target
}

func isLeg(location string) bool {
	return strings.HasSuffix(strings.TrimSuffix(location, criticalMark), "Leg")
}

// exposedShare is the chance that a hit strikes the target and not its cover.
func exposedShare(r *tool.Run) float64 {
	target := exposureOf(r)
	if !target.legsCovered {
		return 1
	}
	locations := tool.Need[*book.Table](r, target.table)
	ways, of := table.Ways(locations, 0)
	exposed := 0.0
	for i := range locations.Rows {
		if !isLeg(table.Text(locations, &locations.Rows[i], locations.Column(target.column))) {
			exposed += ways[i]
		}
	}
	return exposed / of
}

// locate rolls a location for each group of hits.
func locate(r *tool.Run, path string, weapon *book.Equipment, hits int) (strikes []Strike) {
	if weapon.Damage == 0 || !atMech(r) {
		return nil
	}
	target, group := exposureOf(r), max(1, weapon.Cluster)
	for ; hits > 0; hits -= group {
		damage := min(hits, group) * weapon.Damage
		strikes = append(strikes, target.strike(r, path+strconv.Itoa(len(strikes)+1), damage))
	}
	return strikes
}

// strike rolls where some damage lands, and then any critical hit that the location calls for.
func (target exposure) strike(r *tool.Run, path string, damage int) Strike {
	throw := table.Throw{Path: path, Column: target.column, Group: rollsGroup}
	outcome := table.Roll(r, tool.Need[*book.Table](r, target.table), throw)
	location, critical := strings.CutSuffix(outcome.Text, criticalMark)
	if target.legsCovered && isLeg(location) {
		text := "A hit on a leg strikes the cover"
		r.Add(tool.Step{Text: text, Rule: terrainRule, Applied: true, Kind: tool.NoteStep, Group: rollsGroup})
		return Strike{Location: coverLocation, Damage: damage}
	}
	strike := Strike{Location: location, Damage: damage}
	torso := strings.HasSuffix(location, "Torso")
	if torso && target.fromRear {
		strike.Location += " (rear)"
	}
	if critical {
		throw = table.Throw{Path: path + "/critical", Column: "Head or limb", Group: rollsGroup}
		if torso {
			throw.Column = "Torso"
		}
		strike.Critical = table.Roll(r, tool.Need[*book.Table](r, criticalTable), throw).Text
	}
	return strike
}

// splitCover parts the strikes on the target from the damage that its cover stopped.
func splitCover(strikes []Strike) (onTarget []Strike, covered int) {
	for _, strike := range strikes {
		if strike.Location == coverLocation {
			covered += strike.Damage
		} else {
			onTarget = append(onTarget, strike)
		}
	}
	return onTarget, covered
}

// strikeList shows strikes with those on one location added together, and what the cover stopped.
func strikeList(strikes []Strike, covered int) *view.Node {
	var summed []Strike
	for _, strike := range strikes {
		at := slices.IndexFunc(summed, func(s Strike) bool { return s.Location == strike.Location })
		if at < 0 {
			at = len(summed)
			summed = append(summed, Strike{Location: strike.Location})
		}
		summed[at].Damage += strike.Damage
		if strike.Critical != "" {
			summed[at].Critical += ", " + strings.ToLower(strike.Critical)
		}
	}
	var facts []any
	for _, strike := range summed {
		facts = append(facts, strike.Location, strconv.Itoa(strike.Damage)+" damage"+strike.Critical)
	}
	if covered > 0 {
		facts = append(facts, "Stopped by the cover", strconv.Itoa(covered)+" damage")
	}
	if len(facts) == 0 {
		return nil
	}
	return view.Facts(facts...)
}
