package attack

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/table"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

const (
	toHitRule   = "to-hit-modifiers"
	terrainRule = "to-hit-terrain"
)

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
	r.Add(tool.Step{
		Text: text, Value: roll.Total, Rule: toHitRule, Applied: true, Kind: tool.RollStep, Group: recordsheet.RollsGroup,
	})
	return roll.Total, roll.Total >= target
}

// exposedShare is the chance that a hit strikes the target and not its cover.
func exposedShare(r *tool.Run) float64 {
	aspect := recordsheet.AspectOf(r)
	if !aspect.LegsCovered {
		return 1
	}
	id, column := aspect.TableFor(2)
	locations := tool.Need[*book.Table](r, id)
	ways, of := table.Ways(locations, 0)
	exposed := 0.0
	for i := range locations.Rows {
		if !aspect.Covers(table.Text(locations, &locations.Rows[i], locations.Column(column))) {
			exposed += ways[i]
		}
	}
	return exposed / of
}

// locate rolls a location for each group of hits.
func locate(r *tool.Run, path string, weapon *book.Equipment, hits int) (strikes []Strike) {
	if !recordsheet.AtMech(r) {
		return nil
	}
	for i, damage := range recordsheet.DamageGroups(weapon, hits) {
		strikes = append(strikes, strike(r, path+strconv.Itoa(i+1), damage))
	}
	return strikes
}

// strike rolls where some damage lands, and then any critical hit that the location calls for.
func strike(r *tool.Run, path string, damage int) Strike {
	aspect := recordsheet.AspectOf(r)
	landing := aspect.Locate(r, 2, path)
	struck := Strike{Location: aspect.Name(landing), Damage: damage}
	switch {
	case landing.Covered:
		text := "A hit on a leg strikes the cover"
		r.Add(tool.Step{Text: text, Rule: terrainRule, Applied: true, Kind: tool.NoteStep, Group: recordsheet.RollsGroup})
	case landing.Critical:
		column := recordsheet.CriticalColumn(landing.IsTorso())
		throw := table.Throw{Path: path + "/critical", Column: column, Group: recordsheet.RollsGroup}
		struck.Critical = table.Roll(r, tool.Need[*book.Table](r, recordsheet.CriticalTable), throw).Text
	}
	return struck
}

// splitCover parts the strikes on the target from the damage that its cover stopped.
func splitCover(strikes []Strike) (onTarget []Strike, covered int) {
	for _, strike := range strikes {
		if strike.Location == recordsheet.Cover {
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
