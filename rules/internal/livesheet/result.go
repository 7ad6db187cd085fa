package livesheet

import (
	"fmt"
	"strings"

	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/view"
)

// Result is a sheet as JSON gives it.
type Result struct {
	// BV is for a regular warrior, and AdjustedBV for this one. Both are null if the site cannot give them.
	BV         *int             `json:"bv"`
	AdjustedBV *int             `json:"adjusted_bv"`
	Locations  []LocationResult `json:"locations"`
	Weapons    []WeaponResult   `json:"weapons"`
	Ammo       []BinResult      `json:"ammo"`
	Destroyed  bool             `json:"destroyed"`

	Title       string             `json:"title"`
	Turn        int                `json:"turn"`
	Heat        int                `json:"heat"`
	MP          recordsheet.Speeds `json:"mp"`
	WarriorHits int                `json:"warrior_hits"`
	Prone       bool               `json:"prone"`
	ShutDown    bool               `json:"shut_down"`
	Unconscious bool               `json:"unconscious"`
	// Piloting is the number for any Piloting roll, before the modifier of its cause.
	Piloting int         `json:"piloting"`
	Due      []DueResult `json:"due"`
}

// LocationResult holds the points that a location has left, and the numbers of its slots that are hit.
type LocationResult struct {
	At        string `json:"at"`
	Armor     int    `json:"armor"`
	Rear      int    `json:"rear"`
	Structure int    `json:"structure"`
	Hit       []int  `json:"hit,omitempty"`
}

// WeaponResult is one weapon. Target is null without a range, or if it cannot fire, and Why then says why.
type WeaponResult struct {
	Name   string `json:"name"`
	At     string `json:"at"`
	Rear   bool   `json:"rear,omitempty"`
	Target *int   `json:"target"`
	Why    string `json:"why,omitempty"`
}

// BinResult is one bin of ammunition.
type BinResult struct {
	Name  string `json:"name"`
	At    string `json:"at"`
	Shots int    `json:"shots"`
}

// DueResult is a roll still to be made. Target is null for a roll on a table.
type DueResult struct {
	Text   string `json:"text"`
	Rule   string `json:"rule"`
	Target *int   `json:"target"`
}

// Result sums the sheet up.
func (u *Unit) Result() Result {
	b, scene := u.Run.Book, u.scene()
	result := Result{
		Title: u.Design.Unit.Name, Destroyed: u.Destroyed(), Turn: u.Turn, Heat: u.Heat, WarriorHits: u.Wounds,
		Prone: u.Prone, ShutDown: u.ShutDown, Unconscious: u.Unconscious, Piloting: recordsheet.Total(u.PilotingSum(scene.Side)),
		Locations: u.locationResults(), Weapons: u.weaponResults(), Ammo: []BinResult{}, Due: []DueResult{},
	}
	result.MP, _ = u.MP()
	if value := u.Design.BattleValue(b); value != nil {
		result.BV = &value.BV
		result.AdjustedBV = new(design.ForSkills(b, value.BV, u.Gunnery, u.Piloting))
	}
	for _, bin := range u.Design.Bins() {
		result.Ammo = append(result.Ammo, BinResult{Name: u.BinName(bin), At: bin.At, Shots: u.Shots(bin)})
	}
	for _, due := range u.Queue() {
		call := u.CallFor(u.Run, due, scene)
		result.Due = append(result.Due, DueResult{Text: call.Text, Rule: call.Rule, Target: call.Target})
	}
	return result
}

func (u *Unit) locationResults() (all []LocationResult) {
	for _, location := range u.Design.Locations {
		left := u.pointsLeft(location.At)
		result := LocationResult{At: location.At, Armor: left.Armor, Rear: left.Rear, Structure: left.Structure}
		for i := range location.Slots {
			if u.Hit[recordsheet.Place{At: location.At, Slot: i + 1}] {
				result.Hit = append(result.Hit, i+1)
			}
		}
		all = append(all, result)
	}
	return all
}

func (u *Unit) weaponResults() []WeaponResult {
	all, picked := []WeaponResult{}, volley(u.Picked())
	for _, weapon := range u.Design.Weapons() {
		shot := u.wayOf(weapon, picked)
		result := WeaponResult{Name: weapon.Name, At: weapon.At, Rear: weapon.Rear, Why: u.hindrance(shot)}
		if result.Why == "" && shot.Aimed() && u.Run.Has("range") {
			result.Target = u.AimShot(shot).Target
		}
		all = append(all, result)
	}
	return all
}

// Report is the sheet without its controls, for a terminal or a forum.
func (u *Unit) Report() *view.Node {
	var locations, weapons []*view.Node
	for _, location := range u.Design.Locations {
		left := u.pointsLeft(location.At)
		locations = append(locations, view.Row(location.Name, left.Armor, left.Rear, left.Structure))
	}
	picked := volley(u.Picked())
	for _, weapon := range u.Design.Weapons() {
		shot := u.wayOf(weapon, picked)
		weapons = append(weapons, view.Row(u.keyOf(shot), weapon.Label, weapon.At, u.targetText(shot), u.weaponNote(shot)))
	}
	report := view.Group(
		u.status(),
		view.Table([]string{"Location", "Armor", "Rear", "Structure"}, locations...),
		u.criticalList(),
		view.Table([]string{"No.", "Weapon", "At", "To hit", "Notes"}, weapons...),
	)
	var due []string
	for _, each := range u.Result().Due {
		if each.Target != nil {
			each.Text += fmt.Sprintf(" (%d+)", *each.Target)
		}
		due = append(due, each.Text)
	}
	if due != nil {
		report.Add(view.El("p", "Rolls due: ", strings.Join(due, "; "), "."))
	}
	return report
}
