package book

// Equipment is a weapon, a suit of battle armor, a piece of gear or a quirk.
type Equipment struct {
	Meta
	Type    string `json:"type" is:"required" doc:"What it is, such as weapon, battle-armor, gear or quirk. Items of one type are compared."`
	Family  string `json:"family,omitempty" is:"prose" doc:"The heading that it is listed under, such as Energy."`
	Tech    string `json:"tech,omitempty" is:"enum=clan|inner-sphere,prose,kept,game" doc:"Its technology base."`
	Heat    int    `json:"heat,omitempty" is:"game" doc:"Heat for one shot."`
	Damage  int    `json:"damage,omitempty" doc:"Damage for one hit or one missile."`
	Minimum int    `json:"minimum,omitempty" doc:"Minimum range in hexes."`
	Short   int    `json:"short,omitempty" doc:"The last hex of short range."`
	Medium  int    `json:"medium,omitempty" doc:"The last hex of medium range."`
	Long    int    `json:"long,omitempty" doc:"The last hex of long range."`
	ToHit   int    `json:"to_hit,omitempty" doc:"Its own to-hit modifier."`

	Missiles int  `json:"missiles,omitempty" is:"game" doc:"For a launcher: the missiles in one salvo."`
	Cluster  int  `json:"cluster,omitempty" is:"game" doc:"For a launcher: how many missiles share one hit location. The default is 1."`
	Streak   bool `json:"streak,omitempty" is:"game" doc:"It fires only when it will hit, and then every missile hits."`
	Fire     bool `json:"fire,omitempty" is:"game" doc:"It is a fire attack, which fireproof armor ignores."`
	SuitOnly bool `json:"suit_only,omitempty" is:"game" doc:"Only battle armor carries it."`

	Tons        float64 `json:"tons,omitempty" doc:"Its mass."`
	Slots       int     `json:"slots,omitempty" is:"game" doc:"The critical slots that it fills."`
	Shots       int     `json:"shots,omitempty" doc:"Shots in a ton of ammunition."`
	Cost        int     `json:"cost,omitempty" doc:"Its price."`
	BattleValue int     `json:"battle_value,omitempty" is:"game" doc:"Its Battle Value."`

	Armor     int          `json:"armor,omitempty" is:"game" doc:"For battle armor: one suit's armor, without the trooper."`
	Jump      int          `json:"jump,omitempty" is:"game" doc:"For battle armor: its Jumping MP."`
	Fireproof bool         `json:"fireproof,omitempty" is:"game" doc:"For battle armor: fire attacks do it no harm."`
	Arms      []SuitWeapon `json:"arms,omitempty" is:"game" doc:"For battle armor: what each trooper carries."`

	Numbers map[string]float64 `json:"numbers,omitempty" doc:"Its other figures by name. Prose shows one with {{.numbers.name}}, and tools read them."`
	Stats   []Stat             `json:"stats,omitempty" doc:"Its other figures, shown as they are written."`

	Fitting
}

// Fitting is what a record sheet and a Battle Value need to know of an item. It is left out of the
// record's Rev, and counts only for the answers that read a design.
type Fitting struct {
	BV        *float64 `json:"bv,omitempty" is:"prose,kept,game" doc:"What it adds to a 'Mech's Battle Value. A 'Mech with an item that lacks this key has none."`
	Tags      []string `json:"tags,omitempty" is:"prose,kept,game" doc:"How it behaves on a record sheet, such as direct-fire or defensive. docs/authors/designs.md lists them."`
	Rate      int      `json:"rate,omitempty" is:"prose,kept,game" doc:"The most shots that it fires in a turn. The default is 1."`
	Pellets   int      `json:"pellets,omitempty" is:"prose,kept,game" doc:"The pellets in one of its cluster rounds."`
	Group     int      `json:"group,omitempty" is:"prose,kept,game" doc:"The points of damage that share one hit location, if cluster cannot say it."`
	Explosion int      `json:"explosion,omitempty" is:"prose,kept,game" doc:"The damage that it does to its own 'Mech when it is hit."`

	BVNumbers map[string]float64 `json:"bv_numbers,omitempty" is:"prose,kept,game" doc:"How else it bears on a Battle Value. docs/authors/designs.md lists the names."`

	DamageByRange  []int `json:"damage_by_range,omitempty" is:"prose,kept,game" doc:"Its damage at short, medium and long range, if that varies."`
	ToHitByRange   []int `json:"to_hit_by_range,omitempty" is:"prose,kept,game" doc:"Its to-hit modifier at each range, if that varies."`
	ClusterByRange []int `json:"cluster_by_range,omitempty" is:"prose,kept,game" doc:"What it adds to the cluster roll at each range."`

	Ammo      string   `json:"ammo,omitempty" is:"prose,kept,game" doc:"The kind of ammunition that it fires. Weapons of one kind share bins."`
	Bins      []Bin    `json:"bins,omitempty" is:"prose,kept,game" doc:"What a slot of its ammunition may hold."`
	SlotNames []string `json:"slot_names,omitempty" is:"prose,kept,game" doc:"Its names in the critical slots of MegaMek's unit files."`
}

// Bin is one slot of a weapon's ammunition.
type Bin struct {
	Munition  string   `json:"munition,omitempty" doc:"A word that tells it from the plain bin, such as cluster or half."`
	Shots     int      `json:"shots,omitempty" doc:"Its shots. The default is the weapon's shots in a ton."`
	BV        float64  `json:"bv,omitempty" doc:"What it adds to a 'Mech's Battle Value."`
	Explosion int      `json:"explosion,omitempty" doc:"The damage of each shot left when it explodes. Leave it out if it is inert."`
	Damage    int      `json:"damage,omitempty" doc:"The damage of one missile, if not the weapon's."`
	Ranges    []int    `json:"ranges,omitempty" doc:"Its minimum, short, medium and long ranges, if not the weapon's."`
	SlotNames []string `json:"slot_names,omitempty" doc:"Its names in the critical slots of MegaMek's unit files."`
}

// Kind implements Record.
func (*Equipment) Kind() Kind { return "equipment" }

// SuitWeapon is a weapon as a Point of battle armor fires it.
type SuitWeapon struct {
	Weapon string `json:"weapon" is:"required,ref=equipment" doc:"The weapon."`
	Table  string `json:"table" is:"required,ref=table" doc:"The table of hits, with a column for each number of troopers."`
	Times  int    `json:"times,omitempty" doc:"Multiplies the table's result."`
	Even   bool   `json:"even,omitempty" doc:"An odd number of hits rises by one."`
	Salvos int    `json:"salvos,omitempty" doc:"How often the Point can fire it in a battle. The default is no limit."`
}

// Stat is a labelled figure that is shown as its source prints it.
type Stat struct {
	Name  string `json:"name" is:"required" doc:"Its label."`
	Value Value  `json:"value" is:"required" doc:"The figure."`
	Rolls bool   `json:"rolls,omitempty" doc:"The figure is a dice expression, and gets a roller."`
}
