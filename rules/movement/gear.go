package movement

import (
	"math"
	"slices"
	"strings"

	"loremaster/rules/tool"
)

// The gear that changes speed, by the id of its record.
const (
	MASC         = "masc"
	Supercharger = "supercharger"
	TSM          = "tsm"
)

var gearLabels = map[string]string{MASC: "MASC", Supercharger: "Supercharger", TSM: "TSM"}

// gearSets lists each piece of gear and each pair that may be legal.
var gearSets = [][]string{{MASC}, {Supercharger}, {TSM}, {MASC, Supercharger}, {Supercharger, TSM}}

func gearLabel(gear []string) string {
	labels := make([]string, len(gear))
	for i, id := range gear {
		labels[i] = gearLabels[id]
	}
	return strings.Join(labels, " + ")
}

// Boost returns the profile with all this gear active, or refuses with the rule that forbids it.
func (rules *Rules) Boost(design *Design, gear []string) (Profile, error) {
	profile := design.Profile
	masc := slices.Contains(gear, MASC)
	supercharger := slices.Contains(gear, Supercharger)
	if slices.Contains(gear, TSM) {
		if masc {
			return profile, tool.Forbid(TSM, "TSM cannot be used with MASC")
		}
		for mode := Run; mode <= Overdrive && profile[mode] > 0; mode++ {
			profile[mode] += rules.tsmBonus
		}
	}
	if !masc && !supercharger {
		return profile, nil
	}
	if profile[Run] == 0 {
		return design.Profile, tool.Forbid(boostRule, "MASC and superchargers need a Run, and a profile of %s has none", design.Profile)
	}
	top := int(math.Ceil(rules.multiplier(gear) * float64(profile[Run])))
	// A boost opens each mode as far as the row allows, and Overdrive has no limit.
	open := Profile{Walk: profile[Walk], Run: max(profile[Run], design.Row.Limits[Run]), Overdrive: math.MaxInt32}
	open[Sprint] = max(profile[Sprint], design.Row.Limits[Sprint], open[Run]+1)
	return open.upTo(max(top, profile.Top())), nil
}

// legalBoost is a choice of gear that a design can use, and its profile with that gear active.
type legalBoost struct {
	gear    []string
	profile Profile
}

func (rules *Rules) legalBoosts(design *Design) (all []legalBoost) {
	for _, gear := range gearSets {
		if profile, err := rules.Boost(design, gear); err == nil {
			all = append(all, legalBoost{gear: gear, profile: profile})
		}
	}
	return all
}

func (rules *Rules) multiplier(gear []string) float64 {
	if slices.Contains(gear, MASC) && slices.Contains(gear, Supercharger) {
		return rules.bothBoosts
	}
	return rules.oneBoost
}

// usable returns the gear of a published 'Mech that still works once it is converted.
func (rules *Rules) usable(design *Design, gear []string) (kept []string) {
	for _, id := range gear {
		if _, err := rules.Boost(design, append(slices.Clone(kept), id)); err == nil {
			kept = append(kept, id)
		}
	}
	return kept
}
