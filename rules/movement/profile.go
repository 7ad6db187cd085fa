// Package movement designs and converts 'Mechs under the realistic movement
// house rules, and holds the tools that show the result.
package movement

import (
	"strconv"
	"strings"
)

// Mode is a way of moving. Standing still is the mode before Walk.
type Mode int

// The modes, slowest first.
const (
	Still Mode = iota - 1
	Walk
	Run
	Sprint
	Overdrive
)

func (m Mode) String() string {
	return [...]string{"Standing Still", "Walking", "Running", "Sprinting", "Overdrive"}[m-Still]
}

func (m Mode) short() string {
	return [...]string{"Still", "Walk", "Run", "Sprint", "Overdrive"}[m-Still]
}

// Key is the mode's name in a rule's numbers and in a style sheet.
func (m Mode) Key() string { return strings.ToLower(m.short()) }

// Profile holds the last MP of each mode, or 0 for one that is never reached.
type Profile [Overdrive + 1]int

// String writes the profile as the rules do: 3/5/6/-.
func (p Profile) String() string {
	parts := make([]string, len(p))
	for mode, limit := range p {
		parts[mode] = "-"
		if limit > 0 {
			parts[mode] = strconv.Itoa(limit)
		}
	}
	return strings.Join(parts, "/")
}

// Top is the most MP that the profile can spend.
func (p Profile) Top() int { return max(p[Walk], p[Run], p[Sprint], p[Overdrive]) }

// ModeAt returns the mode for the MP spent, and whether the profile reaches that far.
func (p Profile) ModeAt(mp int) (Mode, bool) {
	if mp <= 0 {
		return Still, true
	}
	for mode, limit := range p {
		if mp <= limit {
			return Mode(mode), true
		}
	}
	return Overdrive, false
}

// Lame is what leg damage leaves of the profile.
func (p Profile) Lame() Profile { return Profile{Walk: p[Walk], Run: p[Run]} }

// upTo follows a row's limits as far as a top speed.
func (p Profile) upTo(speed int) (listed Profile) {
	for mode, limit := range p {
		listed[mode] = min(limit, speed)
		if limit >= speed {
			break
		}
	}
	return listed
}

// jumpLimit is the Sprint, or failing that the fastest mode before it.
func (p Profile) jumpLimit() int { return max(p[Walk], p[Run], p[Sprint]) }
