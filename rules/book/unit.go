package book

import (
	"fmt"
	"slices"
	"strings"
)

// This file belongs to BattleTech. Its types were released under this package's name, and so stay here.

// Unit is one 'Mech design. Its name is the one that the assignment tables use.
type Unit struct {
	Meta
	Chassis         string `json:"chassis" is:"required" doc:"The design's name without its model, such as Timber Wolf."`
	Model           string `json:"model,omitempty" doc:"Its model or configuration, such as Prime."`
	InnerSphereName string `json:"inner_sphere_name,omitempty" is:"prose" doc:"What the Inner Sphere calls it."`
	Tech            string `json:"tech,omitempty" is:"enum=clan|inner-sphere|mixed" doc:"Its technology base."`
	Omni            bool   `json:"omni,omitempty" doc:"It is an OmniMech."`
	Missiles        bool   `json:"missiles,omitempty" doc:"It carries an SRM or LRM launcher."`
	Tons            int    `json:"tons" is:"required" doc:"Its mass."`
	Walk            int    `json:"walk" is:"required" doc:"Its published Walking MP."`
	Jump            int    `json:"jump,omitempty" doc:"Its published Jumping MP."`
	Engine          int    `json:"engine,omitempty" doc:"Its engine rating."`
	EngineType      string `json:"engine_type,omitempty" is:"enum=fusion|xl|xxl|light|compact|ice|fuel-cell|fission" doc:"Its type of engine."`
	MegaMekChassis  string `json:"megamek_chassis,omitempty" doc:"Its chassis as MegaMek spells it, if that differs."`
	MegaMekModel    string `json:"megamek_model,omitempty" doc:"Its model as MegaMek spells it, if that differs."`

	Gear []string `json:"gear,omitempty" is:"enum=masc|supercharger|tsm" doc:"What it carries that changes its speed: masc, supercharger or tsm."`
	Gyro string   `json:"gyro,omitempty" is:"enum=standard|xl|compact|heavy-duty|none" doc:"Its type of gyro. The default is standard."`
	Jets string   `json:"jets,omitempty" is:"enum=standard|improved" doc:"Its type of jump jet. The default is standard."`
	Form string   `json:"form,omitempty" is:"enum=biped|quad|tripod|lam|quadvee" doc:"Its layout. The default is biped."`

	Imported string `json:"imported,omitempty" is:"prose" doc:"The name of the MegaMek file that it was imported from."`

	Base        string     `json:"base,omitempty" is:"ref=unit" doc:"The configuration whose heat sinks, armor, masses and specs it shares."`
	HeatSinks   int        `json:"heat_sinks,omitempty" doc:"Its heat sinks, without those in the loadout."`
	Dissipation int        `json:"dissipation,omitempty" doc:"The heat that those sinks shed in a turn."`
	Locations   []Location `json:"locations,omitempty" doc:"Its structure and armor."`
	Loadout     []Mount    `json:"loadout,omitempty" doc:"Its weapons, ammunition and other equipment."`
	Masses      []Stat     `json:"masses,omitempty" doc:"The tons taken by each part that is not in the loadout."`
	Specs       []Stat     `json:"specs,omitempty" is:"prose" doc:"Its makers' names and other particulars."`

	Design *Design `json:"design,omitempty" is:"prose" doc:"Its armor, heat sinks and critical slots, for its record sheet and Battle Value."`
}

// Design is what a record sheet needs to know of a unit. It is left out of the record's Rev, and
// counts only for the answers that read it.
type Design struct {
	Sinks         int               `json:"sinks,omitempty" doc:"All its heat sinks, with those in its slots."`
	DoubleSinks   bool              `json:"double_sinks,omitempty" doc:"They are double heat sinks."`
	ClanChassis   bool              `json:"clan_chassis,omitempty" doc:"For mixed technology: its chassis is Clan, and so has CASE throughout."`
	Unslotted     []string          `json:"unslotted,omitempty" doc:"The ids of any items that take no slot."`
	Cockpit       string            `json:"cockpit,omitempty" doc:"The id of its type of cockpit, if not standard."`
	StructureType string            `json:"structure_type,omitempty" doc:"The id of its type of structure, if not standard."`
	ArmorType     string            `json:"armor_type,omitempty" doc:"The id of its type of armor, if not standard."`
	Patchwork     map[string]string `json:"patchwork,omitempty" doc:"The type of armor by location, where that differs."`
	Armor         string            `json:"armor,omitempty" doc:"Its armor by location, with the rear after a slash: HD 9, CT 36/9, LT 25/7 and so on."`
	ArmorUnrated  int               `json:"armor_unrated,omitempty" doc:"The points of that armor that its published Battle Value leaves out."`
	Origin        Origin            `json:"origin,omitempty" is:"enum=source|recovered|inferred|missing|house" doc:"Where the design comes from, if not from where the unit does."`
	Slots         map[string]string `json:"slots,omitempty" doc:"What fills each location, in order: 2 er-medium-laser (rear), lrm-20 ammo. See docs/authors/designs.md."`
}

// Catalog lists items that designs may carry, but that are too rare to have pages of their own.
type Catalog struct {
	Meta
	Items []Equipment `json:"items" is:"required" doc:"The items, each with the keys of equipment."`
}

// Kind implements Record.
func (*Catalog) Kind() Kind { return "catalog" }

// CatalogKind describes catalogs.
var CatalogKind = &Description{Kind: "catalog", New: func() Record { return new(Catalog) }, Search: weighing(MinorWeight)}

// Kind implements Record.
func (*Unit) Kind() Kind { return "unit" }

// UnitKind describes units.
var UnitKind = &Description{
	Kind: "unit",
	New:  func() Record { return new(Unit) },
	Word: func(Record) string { return "'Mech" },
	Lines: func(_ *Book, record Record) []string {
		unit := record.(*Unit)
		return []string{fmt.Sprintf("%d tons; published Walking MP %d and Jumping MP %d.", unit.Tons, unit.Walk, unit.Jump)}
	},
	Search: func(_ *Book, record Record) Finding {
		unit := record.(*Unit)
		return Finding{
			Filter:     "'Mech",
			Weight:     0.9,
			Names:      unit.otherNames(),
			NoInitials: true,
			Details:    []string{fmt.Sprintf("%d tons", unit.Tons)},
			Synonyms:   Sayings(unit.Chassis, unit.InnerSphereName),
		}
	},
	Typed: func(_ *Book, record Record) (others, qualifiers []string) {
		if unit := record.(*Unit); unit.InnerSphereName != "" {
			others = []string{unit.InnerSphereName + " " + unit.Model}
		}
		return others, nil
	},
}

// otherNames gives what else players call it. The design's name alone means its primary configuration.
func (u *Unit) otherNames() (others []string) {
	if u.InnerSphereName != "" {
		others = append(others, strings.Replace(u.Name, u.Chassis, u.InnerSphereName, 1))
	}
	if u.Model == "Prime" {
		others = append(others, u.Chassis, u.InnerSphereName)
	} else if strings.HasPrefix(u.Name, u.Model+" ") {
		others = append(others, u.Model, u.Chassis)
	}
	return slices.DeleteFunc(others, func(name string) bool { return name == "" })
}

// Location is one part of a 'Mech's body.
type Location struct {
	At        string `json:"at" is:"required,enum=HD|CT|LT|RT|LA|RA|LL|RL" doc:"Which part."`
	Structure int    `json:"structure" is:"required" doc:"Its internal structure."`
	Armor     int    `json:"armor" doc:"Its armor."`
	Rear      int    `json:"rear,omitempty" doc:"For a torso: its rear armor."`
	Fixed     string `json:"fixed,omitempty" is:"prose" doc:"For an OmniMech: what is built into it."`
	Free      *int   `json:"free,omitempty" doc:"For an OmniMech: the slots left for pods."`
}

// Mount is one line of a loadout.
type Mount struct {
	Item   string  `json:"item" is:"required,ref=equipment" doc:"The equipment."`
	At     string  `json:"at" is:"required,enum=HD|CT|LT|RT|LA|RA|LL|RL" doc:"Where it is mounted."`
	Count  int     `json:"count,omitempty" doc:"How many. The default is 1."`
	Ammo   bool    `json:"ammo,omitempty" doc:"It is that many tons of the item's ammunition, a slot each."`
	Tons   float64 `json:"tons,omitempty" doc:"The mass of one, where that depends on the 'Mech."`
	Slots  int     `json:"slots,omitempty" doc:"The slots of one, where that depends on the 'Mech."`
	Origin Origin  `json:"origin,omitempty" is:"enum=source|recovered|inferred|missing|house,prose" doc:"Where the line comes from, if not from where the unit does."`
}
