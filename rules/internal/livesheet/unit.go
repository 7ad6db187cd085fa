// Package livesheet is a record sheet as a player works it: the actions, and the screen with their controls.
// Any tracker can hold one or many. It keeps the events that Take returns, and replays them on its sheets.
package livesheet

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Unit is a sheet in its battle. It serves one state of the sheet, since it keeps the sums that it has worked out.
type Unit struct {
	*recordsheet.Sheet
	Run *tool.Run
	// Side has the rules of the 'Mech's formation, and Aim gives its to-hit sums.
	Side *effect.Side
	Aim  recordsheet.Aimer
	// Target is the sheet of the 'Mech under attack, or nil if that is kept elsewhere.
	Target *recordsheet.Sheet
	// Prefix starts the name of each action in the tracker. Settled are fields that go with each, as eventlog.Do takes them.
	Prefix  string
	Settled []any

	aims map[string]recordsheet.Aim
}

// The parameters that choose what a sheet shows, and those of an attack that are not facts.
const (
	panelParam    = "sheet"
	placeParam    = "at"
	rearParam     = "rear"
	volleyParam   = "fire"
	declaredParam = "declared"
	ownDiceParam  = "own-dice"
	defenseParam  = "target.missiles"
	realistic     = "realistic-movement"
)

// Params returns the parameters that a sheet reads, besides the facts of the to-hit sum.
func Params() []tool.Param {
	params := []tool.Param{
		{
			Name: panelParam, Label: "Panel", Type: tool.Choice, Choices: panels, Default: damagePanel,
			Help: "The part of the sheet on show.",
		},
		{Name: placeParam, Label: "Location", Parse: recordsheet.ParseLocation, Help: "The location on show."},
		{Name: rearParam, Label: "From behind", Type: tool.Flag, Help: "Its rear is on show."},
		{Name: volleyParam, Label: "Weapons picked", Help: "The weapons whose sums are on show, as do.weapons lists them."},
		{
			Name: declaredParam, Label: "Attack as it stood before this phase's damage", Type: tool.Flag,
			Help: "Attacks in one phase are simultaneous, so a weapon that was destroyed in it may still fire.",
		},
	}
	for i := range params {
		params[i].ViewOnly = true
	}
	params = append(params,
		tool.Param{Name: ownDiceParam, Label: "Use real dice", Type: tool.Flag, Help: "Leaves every roll for the player to give."},
		tool.Param{
			Name: defenseParam, Label: "Against missiles", Type: tool.Choice, Many: true,
			Choices: []view.Choice{{Value: design.AntiMissile, Label: "Anti-missile system"}, {Value: design.Narc, Label: "Narc pod"}},
			Help:    "What on the target changes the cluster roll of missiles.",
		},
		recordsheet.SideParam,
	)
	for i := range params {
		params[i].Hidden = true
	}
	return params
}

// scene is what the parameters say of the table.
func (u *Unit) scene() recordsheet.Scene {
	r := u.Run
	foe := recordsheet.Foe{
		Hexes:       r.Int("range"),
		Aspect:      recordsheet.AspectOf(r),
		NoLocations: !recordsheet.AtMech(r),
		AntiMissile: slices.Contains(r.List(defenseParam), design.AntiMissile),
		Narc:        slices.Contains(r.List(defenseParam), design.Narc),
	}
	if u.Target != nil {
		foe.Legs = u.Target.Design.Legs
		foe.NoLocations = false
	}
	var facts []string
	for name, value := range u.Facts() {
		facts = append(facts, name, value)
	}
	return recordsheet.Scene{Side: u.Side.With(facts...), Foe: foe, Simultaneous: r.Flag(declaredParam)}
}

// attacker is the sheet by which the 'Mech attacks.
func (u *Unit) attacker() *recordsheet.Sheet {
	return recordsheet.Scene{Simultaneous: u.Run.Flag(declaredParam)}.Attacker(u.Sheet)
}

// MP gives the 'Mech's speeds under the movement rules in force, and a note if those cannot take it.
func (u *Unit) MP() (speeds recordsheet.Speeds, note string) {
	if !u.Run.Flag(realistic) {
		return u.Speeds(), ""
	}
	speeds, err := u.RealisticSpeeds(u.Run.Book)
	if err != nil {
		return u.Speeds(), "These are its standard MP. Realistic movement cannot take it: " + err.Error() + "."
	}
	return speeds, ""
}

// aimWith works out a to-hit sum once for each name.
func (u *Unit) aimWith(name string, weapon *book.Equipment, more effect.Facts) recordsheet.Aim {
	if aim, known := u.aims[name]; known {
		return aim
	}
	r, facts := u.Run, u.attacker().Facts()
	facts["target.type"] = cmp.Or(r.Text("target.type"), "mech")
	facts["unit.state"] = addTo(r.List("unit.state"), facts["unit.state"])
	if r.Text(recordsheet.SideParam.Name) == recordsheet.FromRear {
		more["attack"] = addTo(tool.Split(cmp.Or(more["attack"], r.Text("attack"))), "from-rear")
	}
	if u.Target != nil {
		facts["target.type"] = "mech"
		facts["target.state"] = addTo(r.List("target.state"), u.Target.AsTarget()...)
		facts["attack.target-piloting"] = strconv.Itoa(u.Target.Piloting)
	}
	maps.Copy(facts, more)
	if u.aims == nil {
		u.aims = map[string]recordsheet.Aim{}
	}
	u.aims[name] = u.Aim(recordsheet.Attack{Gunnery: u.Gunnery, Piloting: u.Piloting, Weapon: weapon, Facts: facts})
	return u.aims[name]
}

// addTo writes a set of values with some more.
func addTo(set []string, more ...string) string {
	for _, value := range more {
		if value != "" && !slices.Contains(set, value) {
			set = append(set, value)
		}
	}
	return strings.Join(set, ",")
}

// AimShot gives a shot's whole target number.
func (u *Unit) AimShot(shot recordsheet.Shot) recordsheet.Aim {
	sheet := u.attacker()
	aim := u.aimWith(shot.Weapon.ID+" "+shot.Munition, sheet.Figures(shot, u.Run.Int("range")), effect.Facts{})
	if aim.Target != nil && !u.Run.Has("range") {
		return recordsheet.Aim{Why: "Give the range", Open: aim.Open, Asked: aim.Asked}
	}
	return aim.With(sheet.FireModifiers(shot))
}

// aimBlow gives a physical attack's whole target number.
func (u *Unit) aimBlow(blow recordsheet.Blow) recordsheet.Aim {
	facts := effect.Facts{"attack": "physical", "attack.physical": blow.Name, "range": "1"}
	return u.aimWith(blow.Name, nil, facts).With(u.attacker().BlowModifiers(blow))
}

// Finish names the options that the sheet's sums depend on in the answer. Asked then knows of the facts that a shot needs.
func (u *Unit) Finish() {
	if weapons := u.Design.Weapons(); len(weapons) > 0 {
		u.AimShot(u.wayOf(weapons[0], nil))
	}
	for _, fact := range book.All[*book.Fact](u.Run.Book) {
		if fact.Option && u.Asked(fact.Key) {
			u.Run.Option(fact.Key)
		}
	}
}

// Asked reports whether any sum so far has needed a fact.
func (u *Unit) Asked(name string) bool {
	for _, aim := range u.aims {
		if aim.Asked(name) {
			return true
		}
	}
	return u.Side.Asked(name)
}
