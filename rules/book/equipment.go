package book

// Equipment is a weapon, a suit of battle armor, a piece of gear or a quirk.
type Equipment struct {
	Meta
	Type    string `json:"type" is:"required" doc:"What it is, such as weapon, battle-armor, gear or quirk. Items of one type are compared."`
	Family  string `json:"family,omitempty" is:"prose" doc:"The heading that it is listed under, such as Energy."`
	Tech    string `json:"tech,omitempty" is:"enum=clan|inner-sphere,prose,kept" doc:"Its technology base."`
	Heat    int    `json:"heat,omitempty" doc:"Heat for one shot."`
	Damage  int    `json:"damage,omitempty" doc:"Damage for one hit or one missile."`
	Minimum int    `json:"minimum,omitempty" doc:"Minimum range in hexes."`
	Short   int    `json:"short,omitempty" doc:"The last hex of short range."`
	Medium  int    `json:"medium,omitempty" doc:"The last hex of medium range."`
	Long    int    `json:"long,omitempty" doc:"The last hex of long range."`
	ToHit   int    `json:"to_hit,omitempty" doc:"Its own to-hit modifier."`

	Missiles int  `json:"missiles,omitempty" doc:"For a launcher: the missiles in one salvo."`
	Cluster  int  `json:"cluster,omitempty" doc:"For a launcher: how many missiles share one hit location. The default is 1."`
	Streak   bool `json:"streak,omitempty" doc:"It fires only when it will hit, and then every missile hits."`
	Fire     bool `json:"fire,omitempty" doc:"It is a fire attack, which fireproof armor ignores."`
	SuitOnly bool `json:"suit_only,omitempty" doc:"Only battle armor carries it."`

	Tons        float64 `json:"tons,omitempty" doc:"Its mass."`
	Slots       int     `json:"slots,omitempty" doc:"The critical slots that it fills."`
	Shots       int     `json:"shots,omitempty" doc:"Shots in a ton of ammunition."`
	Cost        int     `json:"cost,omitempty" doc:"Its price."`
	BattleValue int     `json:"battle_value,omitempty" doc:"Its Battle Value."`

	Armor     int          `json:"armor,omitempty" doc:"For battle armor: one suit's armor, without the trooper."`
	Jump      int          `json:"jump,omitempty" doc:"For battle armor: its Jumping MP."`
	Fireproof bool         `json:"fireproof,omitempty" doc:"For battle armor: fire attacks do it no harm."`
	Arms      []SuitWeapon `json:"arms,omitempty" doc:"For battle armor: what each trooper carries."`

	Numbers map[string]float64 `json:"numbers,omitempty" doc:"Its other figures by name. Prose shows one with {{.numbers.name}}, and tools read them."`
	Stats   []Stat             `json:"stats,omitempty" doc:"Its other figures, shown as they are written."`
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
