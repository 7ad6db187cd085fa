package design

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
)

// Item is one thing in a 'Mech's slots: a weapon, a bin, a piece of equipment or a fixed part.
type Item struct {
	// Equipment holds its figures, and is never nil. For a bin they are those of its weapon.
	*book.Equipment
	// Label is what a sheet calls it, such as "LRM 20 ammo" or "Medium Laser (rear)".
	Label string
	// Page is the id of the record that describes it, or "" for a fixed part or an unknown item.
	Page string
	// Index is its place in the design's Items.
	Index int
	// At is where it is mounted. A weapon that is split counts as in the inner location.
	At string
	// Size is the number of slots that it fills.
	Size                  int
	Rear, Turret, Unknown bool

	// Bin is set on ammunition, with its Shots filled in. Its Munition is "" or such a word as Cluster.
	Bin *book.Bin
	// Guidance is Artemis, ArtemisV or Narc on a bin whose missiles can use that.
	Guidance string
	// Linked is the Artemis system, capacitor or the like that serves a weapon, or nil.
	Linked *Item
}

// The tags of the fixed parts, which are also their names in a record's slots.
const (
	Engine      = "engine"
	Gyro        = "gyro"
	Cockpit     = "cockpit"
	Sensors     = "sensors"
	LifeSupport = "life-support"
	Shoulder    = "shoulder"
	UpperArm    = "upper-arm"
	LowerArm    = "lower-arm"
	Hand        = "hand"
	Hip         = "hip"
	UpperLeg    = "upper-leg"
	LowerLeg    = "lower-leg"
	Foot        = "foot"
)

// The tags that matter in play. A Streak launcher has the field Streak, and an Ultra autocannon a Rate.
const (
	DirectFire        = "direct-fire" // it gains from a targeting computer
	OneShot           = "one-shot"
	AntiMissile       = "anti-missile"
	Artillery         = "artillery"
	Melee             = "melee"
	Unhittable        = "unhittable"
	SingleSink        = "single-sink"
	DoubleSink        = "double-sink"
	JumpJet           = "jump-jet"
	MASC              = "masc"
	Supercharger      = "supercharger"
	TSM               = "tsm"
	TargetingComputer = "targeting-computer"
	Artemis           = "artemis-iv"
	ArtemisV          = "artemis-v"
	Apollo            = "apollo"
	Narc              = "narc"
	CASE              = "case"
	CASEII            = "case-ii"
)

// Cluster is the Munition of an LB-X autocannon's cluster rounds.
const Cluster = "cluster"

// Has reports whether the item has a tag. A bin and a nil item have none.
func (i *Item) Has(tag string) bool { return i != nil && i.Bin == nil && slices.Contains(i.Tags, tag) }

// IsWeapon reports whether it is a weapon.
func (i *Item) IsWeapon() bool { return i.Bin == nil && i.Type == "weapon" }

// IsBin reports whether it is ammunition.
func (i *Item) IsBin() bool { return i.Bin != nil }

// Explodes is the damage that a critical hit on it does. Only a bin's depends on the shots left.
func (i *Item) Explodes(shotsLeft int) int {
	if i.IsBin() {
		return i.Bin.Explosion * shotsLeft
	}
	return i.Explosion
}

// Sheds is the heat that the 'Mech no longer sheds once this item is destroyed.
func (i *Item) Sheds() int {
	switch {
	case i.Has(DoubleSink):
		return 2
	case i.Has(SingleSink):
		return 1
	}
	return 0
}

// Firing returns a weapon's figures when it fires from a bin, which may be nil. Cluster rounds
// then read as a launcher does: Missiles pellets of 1 damage.
func (i *Item) Firing(bin *Item) *book.Equipment {
	if bin == nil || bin.Bin == nil {
		return i.Equipment
	}
	figures := *i.Equipment
	figures.Damage = cmp.Or(bin.Bin.Damage, figures.Damage)
	if ranges := bin.Bin.Ranges; len(ranges) == 4 {
		figures.Minimum, figures.Short, figures.Medium, figures.Long = ranges[0], ranges[1], ranges[2], ranges[3]
	}
	if bin.Bin.Munition == Cluster && figures.Pellets > 0 {
		figures.Missiles = figures.Pellets
		figures.Damage = 1
	}
	return &figures
}

// GroupOf is the points of a weapon's damage that share one hit location.
func GroupOf(weapon *book.Equipment) int {
	return cmp.Or(weapon.Group, weapon.Damage*max(weapon.Cluster, 1))
}

// DamageOf writes a weapon's damage as a sheet does: 10, or 20 × 1 for missiles, or 25/20/10 if it falls with range.
func DamageOf(weapon *book.Equipment) string {
	switch {
	case len(weapon.DamageByRange) > 0:
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(weapon.DamageByRange), "[]"), " ", "/")
	case weapon.Missiles > 1:
		return fmt.Sprintf("%d × %d", weapon.Missiles, weapon.Damage)
	case weapon.Damage == 0:
		return "–"
	}
	return strconv.Itoa(weapon.Damage)
}
