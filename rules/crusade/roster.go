package crusade

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// Roster is a player's Order of Battle as its log leaves it, and the roster tool's result.
type Roster struct {
	Title       string   `json:"title"`
	Player      string   `json:"player"`
	Team        string   `json:"team"`
	Round       int      `json:"round"` // 0 until the roster is started
	RP          int      `json:"rp"`
	SupplyLimit int      `json:"supply_limit"`
	SupplyUsed  int      `json:"supply_used"`
	Planets     []string `json:"planets"`
	Units       []*Unit  `json:"units"`
	Relics      []*Relic `json:"relics"`
	Record      Record   `json:"record"`
	Warnings    []string `json:"warnings"`
	// Reminders point out what the rules allow this round, but is more often a slip.
	Reminders []Flag `json:"reminders,omitempty"`
	// Battles are in order of their rounds, and then of their recording.
	Battles []*Battle `json:"-"`

	eventlog.History `json:"-"`

	enlisted  []*Unit // every unit ever added, in order of id
	recorded  int     // battles ever recorded; a number is never used twice
	purchased int     // requisitions ever bought, likewise
	purchases []*purchase
	gainedRP  map[int]int // by round
	latest    award
}

// award is an honour or a scar, as the entry that gave it left it.
type award struct {
	entry int
	unit  *Unit
	mark  *Mark
	// rolled is set for an honour from the dice, which may yet be rerolled.
	rolled bool
}

// Unit is one Crusade card.
type Unit struct {
	ID            int      `json:"id"`
	Name          string   `json:"name"`
	Datasheet     string   `json:"datasheet,omitempty"`
	Points        int      `json:"points"`
	Keywords      []string `json:"keywords"`
	XP            int      `json:"xp"`
	Rank          string   `json:"rank"`
	CrusadePoints int      `json:"crusade_points"`
	Honours       []Mark   `json:"honours"`
	Scars         []Mark   `json:"scars"`
	Enhancements  []string `json:"enhancements,omitempty"`
	Notes         string   `json:"notes,omitempty"`
	Battles       int      `json:"battles"`
	OwedHonours   int      `json:"owed_honours,omitempty"`
	OwedScars     int      `json:"owed_scars,omitempty"`

	service service
	rank    int   // counted from 0
	fresh   bool  // it has joined or gained a rank since the last battle
	passed  int   // honours that it was owed and did not take
	scarred int   // scars ever taken, healed or not
	failed  []int // the number of the battle behind each scar that it is owed
	// namesakes is 0 for the first unit of its name, 1 for the second, and so on.
	namesakes int
}

// label tells a unit from others of its name: "Intercessors (2)".
func (u *Unit) label() string {
	if u.namesakes == 0 {
		return u.Name
	}
	return fmt.Sprintf("%s (%d)", u.Name, u.namesakes+1)
}

// giveName names a unit, and numbers it after any others of that name which still serve.
func (o *Roster) giveName(unit *Unit, name string) {
	if unit.Name == name {
		return
	}
	unit.Name = name
	unit.namesakes = 0
	for _, other := range o.Units {
		// This runs for every pair of units at each replay, for which the function same is too slow.
		if other != unit && strings.EqualFold(other.Name, name) {
			unit.namesakes = max(unit.namesakes, other.namesakes+1)
		}
	}
}

// service says whether a unit is in the roster, or how it left.
type service int

const (
	serving service = iota
	dismissed
	struckOut // it was added by mistake
)

// Mark is a Battle Honour or a Battle Scar.
type Mark struct {
	Table   string   `json:"table,omitempty"`
	Weapon  string   `json:"weapon,omitempty"`
	Results []string `json:"results"`

	rerolls int
	points  int // the Crusade points that an honour added
	battle  int // the number of the battle that gave a scar
}

func (m Mark) String() string { return joined(" on ", strings.Join(m.Results, " and "), m.Weapon) }

// Relic is a Crusade Relic that the player holds.
type Relic struct {
	Name   string `json:"name"`
	Value  int    `json:"value"`
	Bearer int    `json:"bearer,omitempty"` // a unit's id

	since int // the number of the first battle that it could have been in
}

// Record counts battles by their result.
type Record struct {
	Won   int `json:"won"`
	Drawn int `json:"drawn"`
	Lost  int `json:"lost"`
}

const recordHeading = "W–D–L"

func (r Record) battles() int { return r.Won + r.Drawn + r.Lost }

// count adds so many battles with this result, or takes them off.
func (r *Record) count(result string, battles int) {
	switch result {
	case won:
		r.Won += battles
	case lost:
		r.Lost += battles
	default:
		r.Drawn += battles
	}
}

func (r Record) String() string {
	return strconv.Itoa(r.Won) + "–" + strconv.Itoa(r.Drawn) + "–" + strconv.Itoa(r.Lost)
}

// The keywords that rules of the campaign turn on.
const (
	character  = "character"
	epicHero   = "epic-hero"
	swarm      = "swarm"
	titanic    = "titanic"
	legendary  = "legendary"
	biological = "biological"
)

// MaxUnits is the most units, and the most relics, in a roster.
const MaxUnits = 200

const maxPoints = 99_999

func newRoster() *Roster {
	return &Roster{Planets: []string{}, Units: []*Unit{}, Relics: []*Relic{}, Warnings: []string{}, gainedRP: map[int]int{}}
}

// is reports whether the unit has a keyword. Every Epic Hero is a Character.
func (u *Unit) is(keyword string) bool {
	return slices.Contains(u.Keywords, keyword) || (keyword == character && u.is(epicHero))
}

func (u *Unit) keywordLabels() (labels []string) {
	for _, keyword := range u.Keywords {
		labels = append(labels, names.Label(keyword))
	}
	return labels
}

// everEnlisted returns the unit with this id, even if it has left, or nil.
func (o *Roster) everEnlisted(id int) *Unit {
	if id < 1 || id > len(o.enlisted) {
		return nil
	}
	return o.enlisted[id-1]
}

// unit returns the serving unit with this id, or nil.
func (o *Roster) unit(id int) *Unit {
	if unit := o.everEnlisted(id); unit != nil && unit.service == serving {
		return unit
	}
	return nil
}

// unitOf returns the unit that an event names.
func (o *Roster) unitOf(e eventlog.Event, id int) *Unit {
	unit := o.unit(id)
	e.Expect(unit != nil, "it names a unit that is not in the roster")
	return unit
}

// named returns the unit that a player's number or name means.
func (o *Roster) named(field, text string) *Unit {
	id, _ := strconv.Atoi(text)
	if unit := o.unit(id); unit != nil {
		return unit
	}
	found := filter(o.Units, func(unit *Unit) bool { return text != "" && names.Fold(unit.Name) == names.Fold(text) })
	if len(found) != 1 {
		refuseField(field, "%s is not the number or the name of one unit in the roster", tool.Quote(text))
	}
	return found[0]
}

// allNamed returns the units that a list field names.
func (o *Roster) allNamed(in eventlog.Input, field string) (units []*Unit) {
	for _, name := range in.List(field) {
		units = append(units, o.named(field, name))
	}
	return units
}

// chosen returns the unit that an action is about.
func (o *Roster) chosen(in eventlog.Input) *Unit { return o.named("unit", in.Text("unit")) }

// stillServing leaves out the units that have left the roster.
func stillServing(units []*Unit) []*Unit {
	return filter(units, func(unit *Unit) bool { return unit.service == serving })
}

// requireSupply refuses a rise in points that would pass the Supply Limit.
func (o *Roster) requireSupply(more int) {
	tool.Insist(more <= 0 || o.SupplyUsed+more <= o.SupplyLimit, orderRule,
		"that needs %d points of supply, and only %d of %d are free", more, o.SupplyLimit-o.SupplyUsed, o.SupplyLimit)
}

func (o *Roster) reprice(unit *Unit, points int) {
	if unit.service == serving {
		o.SupplyUsed += points - unit.Points
	}
	unit.Points = points
}

// release takes a unit out of the roster. Its relics go into store.
func (o *Roster) release(unit *Unit, how service) {
	o.storeRelicsOf(unit)
	o.SupplyUsed -= unit.Points
	unit.service = how
	o.Units = stillServing(o.Units)
}

// reinstate brings back a unit that has left, with its card as it was.
func (o *Roster) reinstate(e eventlog.Event, unit *Unit) {
	e.Expect(len(o.Units) < MaxUnits, "the roster is full")
	o.SupplyUsed += unit.Points
	unit.service = serving
	o.Units = stillServing(o.enlisted)
}

// requireRoom refuses one more unit of so many points, if the roster cannot hold it.
func (o *Roster) requireRoom(points int) {
	tool.Insist(len(o.Units) < MaxUnits, "", "a roster holds at most %d units", MaxUnits)
	o.requireSupply(points)
}

func (o *Roster) crusadePoints() (total int) {
	for _, unit := range o.Units {
		total += unit.CrusadePoints
	}
	return total
}
