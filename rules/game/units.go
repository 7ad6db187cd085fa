package game

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/force"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
)

// How a unit can stand. A log holds these words.
const (
	fighting  = "fighting"
	crippled  = "crippled"
	away      = "away" // off the map, and means to return
	destroyed = "destroyed"
	gone      = "gone"   // by its home edge
	forcedOff = "forced" // over any other edge
)

var statuses = []string{fighting, crippled, destroyed, gone, forcedOff, away}

// statusWords say how a unit stands.
var statusWords = map[string]string{
	fighting: "Fighting", crippled: "Crippled", destroyed: "Destroyed",
	gone: "Gone, by its home edge", forcedOff: "Forced off the map", away: "Off the map, to return",
}

// Unit is a 'Mech or a Point in a game's battle.
type Unit struct {
	// ID is its side's letter and its number, such as a3.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Record is the id of its design or its suit, or "" for a design that the site does not have.
	Record   string `json:"record,omitempty"`
	Gunnery  int    `json:"gunnery"`
	Piloting int    `json:"piloting"`
	// Status is fighting, crippled, away, destroyed, gone or forced.
	Status string `json:"status"`
	// Duels is the id of the unit that it duels.
	Duels string `json:"duels,omitempty"`
	// Dealt is the damage that it has dealt on the record sheets.
	Dealt int `json:"dealt"`
	// Sheet is how a 'Mech's record sheet stands, and Troopers what each of a Point's can still take, once either is in use.
	Sheet    *SheetSummary `json:"sheet,omitempty"`
	Troopers []int         `json:"troopers,omitempty"`

	side   int
	omni   bool
	member force.Member // as the set-up has it; zero if that has changed since
	mark   string       // the status that the players last gave it
	// crippledIn and outIn are the turns in which that happened, or 0. outAt is the entry in the log that put it out.
	crippledIn, outIn, outAt int
	victor                   *Unit // who put it out, if that is known
	duel                     *duel
	ordered                  bool // it has sealed orders
	emptyHanded              bool // it left when its side gave up, so not with the target of an Extraction
	// intruders have attacked it while it was in a duel with another.
	intruders []*Unit

	sheet *recordsheet.Sheet
	harm  string // crippled or destroyed, if the sheet shows that
	point *recordsheet.Point
	// firedIn holds the last turn in which each of a Point's weapons fired.
	firedIn map[string]int
	// moved is the hexes that it moved in the turn movedIn, as an attack on it gave them.
	moved                 string
	movedIn               int
	lastTarget, lastHitBy *Unit
	lastHitIn             int
}

// SheetSummary gives a 'Mech's heat, and the points that it has left in all its locations.
type SheetSummary struct {
	Heat      int `json:"heat"`
	Armor     int `json:"armor"`
	Structure int `json:"structure"`
}

func summarize(sheet *recordsheet.Sheet) *SheetSummary {
	summary := &SheetSummary{Heat: sheet.Heat}
	for _, location := range sheet.Design.Locations {
		summary.Armor += sheet.Left(location.At, recordsheet.Armor) + sheet.Left(location.At, recordsheet.Rear)
		summary.Structure += sheet.Left(location.At, recordsheet.Structure)
	}
	return summary
}

// enlisted is a unit as the start of a log holds it, so that a battle outlives any change to the tables.
type enlisted struct {
	Record            string // without mechPrefix
	Name              string // only for a design that has no record
	Gunnery, Piloting int
}

// mechPrefix starts the id of each bundled 'Mech. A log leaves it out, which keeps a link short enough for a QR code.
const mechPrefix = "mech-"

func enlist(member force.Member) enlisted {
	each := enlisted{Gunnery: member.Gunnery, Piloting: member.Piloting}
	switch {
	case member.Mech == nil:
		each.Record = design.StandardSuit
	case member.Mech.ID == "":
		each.Name = member.Name
	default:
		each.Record = strings.TrimPrefix(member.Mech.ID, mechPrefix)
	}
	return each
}

const worstSkill = 8

// newUnit makes the unit with this index on a side.
func newUnit(b *book.Book, e eventlog.Event, each enlisted, side, index int) *Unit {
	u := &Unit{
		ID: prefixes[side][:1] + strconv.Itoa(index+1), Name: cmp.Or(each.Name, names.Label(each.Record)), side: side,
		Gunnery: e.Within(each.Gunnery, 0, worstSkill), Piloting: e.Within(each.Piloting, 0, worstSkill),
		Status: fighting, mark: fighting,
	}
	record := cmp.Or(book.Peek[*book.Unit](b, mechPrefix+each.Record), book.Peek[*book.Unit](b, each.Record))
	if each.Record == design.StandardSuit {
		u.Name, u.Record = force.PointName, design.StandardSuit
	} else if record != nil {
		u.Name, u.Record, u.omni = record.Name, record.OwnID(), record.Omni
	}
	return u
}

// String tells the unit from any other of its design: Timber Wolf Prime (A3).
func (u *Unit) String() string { return u.Name + " (" + strings.ToUpper(u.ID) + ")" }

func (u *Unit) isPoint() bool { return u.Record == design.StandardSuit }

func isOut(status string) bool { return status == destroyed || status == gone || status == forcedOff }

func (u *Unit) isOut() bool { return isOut(u.Status) }

func (u *Unit) onMap() bool { return u.Status == fighting || u.Status == crippled }

func (f *fight) everyone() []*Unit { return slices.Concat(f.units[0], f.units[1]) }

// unit returns the unit with this id, or nil.
func (f *fight) unit(id string) *Unit {
	return f.byID[strings.ToLower(id)]
}

// restate works out how a unit stands after an event, and all that follows if that has changed.
func (f *fight) restate(u *Unit, e eventlog.Event, by *Unit) {
	status := u.standing()
	if status == u.Status {
		return
	}
	wasOut := u.isOut()
	u.Status = status
	switch {
	case status == fighting:
		u.crippledIn = 0
	case status == crippled:
		u.crippledIn = cmp.Or(u.crippledIn, f.Turn())
	}
	switch {
	case !u.isOut():
		u.outIn, u.victor, u.emptyHanded = 0, nil, false
	case !wasOut:
		u.outIn, u.victor = f.Turn(), cmp.Or(by, f.presumedVictor(u))
	}
	u.outAt = e.Entry
	f.tellStatus(u)
	f.settleDuels(u)
	f.Stand(f.toll())
}

func (f *fight) tellStatus(u *Unit) {
	switch {
	case u.Status == fighting:
		f.Add("", "%s is in the fight.", u)
	case u.Status == crippled:
		f.Add("ruling-crippled", "%s is crippled.", u)
	case u.Status == away:
		f.Add("off-map", "%s is off the map.", u)
	case u.Status == destroyed && u.victor != nil:
		f.Add("", "%s is destroyed by %s.", u, u.victor)
	case u.Status == destroyed:
		f.Add("", "%s is destroyed.", u)
	case u.Status == forcedOff:
		f.Add("leaving-the-map", "%s is forced off the map, and is out of the game.", u)
	case f.kind.IsTrial():
		f.Add(f.kind.ID, "%s %s.", u, strings.ToLower(f.words(u, gone)))
	default:
		f.Add("leaving-the-map", "%s leaves by its home edge.", u)
	}
}

// words says a status as it reads for this unit in this scenario.
func (f *fight) words(u *Unit, status string) string {
	switch {
	case status != gone || !f.kind.IsTrial():
		return statusWords[status]
	case u.side == f.attacker:
		return "Withdraws"
	}
	return "Concedes"
}

// toll is what has befallen the units. Each is in it at most once as crippled, and once as out.
func (f *fight) toll() (toll battle.Toll) {
	for side, units := range f.units {
		for _, u := range units {
			toll.Losses = append(toll.Losses, f.lossesOf(u)...)
			if u.Status == away {
				toll.Away[side]++
			}
		}
		toll.Wiped[side] = wiped(units)
	}
	return toll
}

func (f *fight) lossesOf(u *Unit) (losses []battle.Loss) {
	loss := battle.Loss{Key: u.ID + "-" + strconv.Itoa(u.outAt), Side: u.side, Name: u.String(), IsPoint: u.isPoint()}
	if u.crippledIn > 0 {
		loss.Turn, loss.Fate = u.crippledIn, battle.Crippled
		losses = append(losses, loss)
	}
	if !u.isOut() {
		return losses
	}
	loss.Turn, loss.WasCrippled = u.outIn, u.crippledIn > 0
	loss.Fate = map[string]string{destroyed: battle.MechDestroyed, gone: battle.LeftForHome, forcedOff: battle.ForcedOff}[u.Status]
	loss.EmptyHanded = u.emptyHanded
	loss.Candidate = slices.Index(f.units[f.attacker], u.victor) + 1
	return append(losses, loss)
}

// wiped lists the types of unit that a side fielded, and has no more of.
func wiped(units []*Unit) (types []string) {
	left := map[string]bool{}
	for _, u := range units {
		kinds := []string{u.kind()}
		if u.kind() == "omnimech" {
			kinds = append(kinds, "mech")
		}
		for _, kind := range kinds {
			left[kind] = left[kind] || !u.isOut()
		}
	}
	for kind, anyLeft := range left {
		if !anyLeft {
			types = append(types, kind)
		}
	}
	return types
}

// kind is the unit's type, as the battle facts spell it.
func (u *Unit) kind() string {
	switch {
	case u.isPoint():
		return "elemental"
	case u.omni:
		return "omnimech"
	}
	return "mech"
}

// onSheet is the status that the unit's record sheet gives it.
func (u *Unit) onSheet() string {
	switch {
	case u.point != nil && u.point.Active() == 0:
		return destroyed
	case u.harm != "":
		return u.harm
	}
	return fighting
}

// takeOn applies events to the unit's sheet. It reads the sheet again only after those that can stop a 'Mech, as that is slow.
func (u *Unit) takeOn(e eventlog.Event, events []recordsheet.Event, tell func(rule, text string)) {
	u.sheet.Replay(e, events, tell)
	isGrave := func(each recordsheet.Event) bool {
		return each.Kind == recordsheet.Structure || each.Kind == recordsheet.SlotHit || each.Kind == recordsheet.Wounded
	}
	switch {
	case !slices.ContainsFunc(events, isGrave):
	case u.sheet.Destroyed():
		u.harm = destroyed
	case u.sheet.Crippled():
		u.harm = crippled
	default:
		u.harm = ""
	}
}

// standing is the worse of the players' mark and what the sheet shows.
func (u *Unit) standing() string {
	if onSheet := u.onSheet(); onSheet == destroyed || u.mark == fighting {
		return onSheet
	}
	return u.mark
}
