// Package force raises forces by the manual's Unit Generation procedure, with
// each formation's own rules, and writes them out for people and for MegaMek.
package force

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/organisation"
)

// The lines, and the weights that are not a class of 'Mech.
const (
	Front     = "front"
	Second    = "second"
	elemental = "elemental"
	nova      = "nova"
)

// Classes are the weight classes, lightest first.
var Classes = []string{"light", "medium", "heavy", "assault"}

// Force is a finished force, and the force tool's result.
type Force struct {
	// Force is the id of its formation, or a faction.
	Force      string  `json:"force"`
	Name       string  `json:"name"`
	Line       string  `json:"line,omitempty"`
	Experience string  `json:"experience"`
	Stars      []*Star `json:"stars"`

	organised *organisation.Record
	// standIn is set for a force from outside the Clans that is rolled in their sizes.
	standIn bool
	point   Point // what each of its Points of Elementals is
}

// Type is what a roll for weight class says of one Star.
type Type struct {
	Weight string `json:"weight"`
	Nova   bool   `json:"nova"`
}

// Star is one group of a force, such as a lance. A Clan's is of 'Mechs, of Elementals or, as a Nova, of both.
type Star struct {
	Type
	Units []*Unit `json:"units"`
	// Elementals counts its Points.
	Elementals int `json:"elementals"`
	// Title, if set, takes the place of its number and weight.
	Title string `json:"title,omitempty"`

	called       string // Star, Lance
	key          string // names it in parameters and streams: s1
	path         string
	mix          int // the total read on its composition table
	allowances   []*allowance
	withoutMechs bool // a Nova that has given them all up
}

// Unit is one 'Mech and its warrior.
type Unit struct {
	Name   string `json:"name"`
	ID     string `json:"id,omitempty"`
	Weight string `json:"weight"`
	Tons   int    `json:"tons"`
	// Table is the id of its assignment table, or "" if it is on none.
	Table     string `json:"table"`
	Piloting  int    `json:"piloting"`
	Gunnery   int    `json:"gunnery"`
	Rank      string `json:"rank,omitempty"`
	Criticals int    `json:"criticals,omitempty"`
	// BV is its Battle Value with its warrior's skills, or nil if the site cannot give it.
	BV *int `json:"bv"`

	record    *book.Unit // nil for a design that the site does not have
	megaMek   megaMekName
	key       string       // names it in parameters: s1.m3
	path      string       // starts the paths of its rolls
	class     string       // of its place in the Star, which a picked 'Mech may not share
	source    *book.Table  // the table that its place rolls on
	changedBy *effect.Line // the rule that changed its table, or let the player pick
	picked    bool
	typedName string // its name in the player's list
	hasSkills bool   // its skills were typed with it
	// firstRoll and lastRoll name the two results that a reroll left the player to choose from.
	firstRoll, lastRoll string
}

// Mechs lists every 'Mech in order.
func (f *Force) Mechs() (all []*Unit) {
	for _, star := range f.Stars {
		all = append(all, star.Units...)
	}
	return all
}

// Points counts the force's Points of Elementals.
func (f *Force) Points() (points int) {
	for _, star := range f.Stars {
		points += star.Elementals
	}
	return points
}

// Size counts the force's units. A Point is one.
func (f *Force) Size() int { return len(f.Mechs()) + f.Points() }

// Totals returns the 'Mechs' tonnage and their warriors' mean skills.
func (f *Force) Totals() (tons int, gunnery, piloting float64) {
	mechs := f.Mechs()
	for _, unit := range mechs {
		tons += unit.Tons
		gunnery += float64(unit.Gunnery) / float64(len(mechs))
		piloting += float64(unit.Piloting) / float64(len(mechs))
	}
	return tons, gunnery, piloting
}

// Types lists the kinds of unit in the force, as the battle facts spell them.
func (f *Force) Types() (types []string) {
	mechs := f.Mechs()
	if len(mechs) > 0 {
		types = append(types, "mech")
	}
	if slices.ContainsFunc(mechs, (*Unit).omni) {
		types = append(types, "omnimech")
	}
	if f.Points() > 0 {
		types = append(types, elemental)
	}
	return types
}

func (u *Unit) omni() bool { return u.record != nil && u.record.Omni }

func (u *Unit) design() design { return design{name: u.Name, record: u.record} }

// number is a place's number in its Star: the 3 of s1.m3.
func (u *Unit) number() string { return u.key[strings.LastIndexByte(u.key, 'm')+1:] }
