// Package recordsheet is a 'Mech in play: its design, and the state that a battle has left it in.
//
// A Sheet changes only by events. A Play works out the events of one action, such as a hit or a
// volley, and its caller keeps them: the record-sheet tool in its link, and a game in its own log.
// An action rolls no dice. It leaves rolls due, and Play.Roll settles those one at a time.
package recordsheet

import (
	"maps"
	"slices"

	"loremaster/rules/internal/design"
)

// Sheet is one 'Mech and its warrior.
type Sheet struct {
	Design            *design.Design
	Rules             *Rules
	Gunnery, Piloting int
	State

	places [][]Place // the slots of each of the design's items
}

// State is all that a battle changes. Items are known by their index in the design.
type State struct {
	Lost   map[Track]int
	Hit    map[Place]bool
	Spent  map[int]int // shots, by bin or one-shot weapon
	Jammed map[int]bool
	// Loaded holds the munition of each bin that was filled with another than the design's.
	Loaded map[int]string

	Heat, Wounds                 int
	Prone, ShutDown, Unconscious bool
	Turn                         int
	// MASCTurns counts the turns in a row, before this one, in which MASC was used.
	MASCTurns int
	// Dues lists the rolls that are still to be made, in the order in which they arose.
	Dues []Due
	Now  ThisTurn
}

// ThisTurn is the part of a state that the end of a turn clears.
type ThisTurn struct {
	Move  string // "" until the player says
	Hexes int    // jumped
	MASC  bool
	// Built is the heat of weapons and of attempts to stand, Outside that from other sources,
	// and Submerged the extra that sinks under water shed.
	Built, Outside, Submerged int
	Fired                     map[int]Firing
	Blows                     []Blow
	Dealt                     []Hit
	// Damage is what the 'Mech has taken in the present phase.
	Damage  int
	Fainted bool
	// Cooling is set while the rolls from the end of the last turn are still due.
	Cooling bool

	unhurt *Sheet // the sheet before the present phase's first damage, or nil
}

// Firing is how a weapon's attack has gone. Roll is 0 until it is made.
type Firing struct{ Roll, Target, Hits int }

// Layer is one of the things that a location can lose. It is also the kind of the event that takes from it.
type Layer = Kind

// Track is one run of boxes on a sheet.
type Track struct {
	At    string
	Layer Layer
}

// Place is a critical slot, numbered from 1.
type Place struct {
	At   string
	Slot int
}

// New returns the sheet of an undamaged 'Mech.
func New(d *design.Design, rules *Rules, gunnery, piloting int) *Sheet {
	s := &Sheet{Design: d, Rules: rules, Gunnery: gunnery, Piloting: piloting, places: make([][]Place, len(d.Items))}
	s.State = State{
		Lost: map[Track]int{}, Hit: map[Place]bool{}, Spent: map[int]int{}, Jammed: map[int]bool{}, Loaded: map[int]string{},
		Turn: 1, Now: ThisTurn{Fired: map[int]Firing{}},
	}
	for _, location := range d.Locations {
		for i, slot := range location.Slots {
			for _, item := range itemsIn(slot) {
				s.places[item.Index] = append(s.places[item.Index], Place{At: location.At, Slot: i + 1})
			}
		}
	}
	return s
}

func itemsIn(slot design.Slot) []*design.Item {
	return slices.DeleteFunc([]*design.Item{slot.Item, slot.Shared}, func(item *design.Item) bool { return item == nil })
}

// Clone returns a sheet that can be changed without changing this one.
func (s *Sheet) Clone() *Sheet {
	clone := *s
	clone.Lost = maps.Clone(s.Lost)
	clone.Hit = maps.Clone(s.Hit)
	clone.Spent = maps.Clone(s.Spent)
	clone.Jammed = maps.Clone(s.Jammed)
	clone.Loaded = maps.Clone(s.Loaded)
	clone.Dues = slices.Clone(s.Dues)
	clone.Now.Fired = maps.Clone(s.Now.Fired)
	clone.Now.Blows = slices.Clone(s.Now.Blows)
	clone.Now.Dealt = slices.Clone(s.Now.Dealt)
	return &clone
}

// AsPhaseBegan returns the sheet without the harm of the present phase, only to be read.
// Attacks in one phase are simultaneous, so this is the 'Mech that makes them.
func (s *Sheet) AsPhaseBegan() *Sheet {
	unhurt := s.Now.unhurt
	if unhurt == nil {
		return s
	}
	began := *s
	began.Lost = unhurt.Lost
	began.Hit = unhurt.Hit
	began.Wounds = unhurt.Wounds
	began.Prone = unhurt.Prone
	began.Unconscious = unhurt.Unconscious
	return &began
}

// Full is the points that a location starts with in a layer.
func (s *Sheet) Full(at string, layer Layer) int {
	location := s.Design.Location(at)
	switch layer {
	case Armor:
		return location.Armor
	case Rear:
		return location.Rear
	}
	return location.Structure
}

// Left is the points that a location still has in a layer.
func (s *Sheet) Left(at string, layer Layer) int {
	full := s.Full(at, layer)
	return min(max(full-s.Lost[Track{At: at, Layer: layer}], 0), full)
}

// Gone reports whether a location is destroyed.
func (s *Sheet) Gone(at string) bool { return s.Left(at, Structure) == 0 }

// Out reports whether a slot is hit, or lost with its location.
func (s *Sheet) Out(place Place) bool { return s.Hit[place] || s.Gone(place.At) }

// Works reports whether none of an item's slots is out.
func (s *Sheet) Works(item *design.Item) bool {
	return !slices.ContainsFunc(s.places[item.Index], s.Out)
}

// HitsOn counts the slots that are out among those of the items with a tag.
func (s *Sheet) HitsOn(tag string) (hits int) {
	for _, location := range s.Design.Locations {
		hits += s.hitsIn(location, tag)
	}
	return hits
}

// hitsIn is HitsOn for one location and any of several tags.
func (s *Sheet) hitsIn(location *design.Location, tags ...string) (hits int) {
	for i, slot := range location.Slots {
		if slices.ContainsFunc(tags, slot.Item.Has) && s.Out(Place{At: location.At, Slot: i + 1}) {
			hits++
		}
	}
	return hits
}

// hasWorking reports whether an item with a tag still works.
func (s *Sheet) hasWorking(tag string) bool {
	return slices.ContainsFunc(s.Design.Tagged(tag), s.Works)
}

// Shots is what a bin can still feed to a weapon.
func (s *Sheet) Shots(bin *design.Item) int {
	if !s.Works(bin) {
		return 0
	}
	return s.unspent(bin)
}

func (s *Sheet) unspent(bin *design.Item) int {
	return min(max(bin.Bin.Shots-s.Spent[bin.Index], 0), bin.Bin.Shots)
}

// Fate says in a few words what destroyed the 'Mech, or is "" while it stands.
func (s *Sheet) Fate() string {
	switch {
	case s.Gone(design.CenterTorso):
		return "its center torso is gone"
	case s.Gone(design.Head):
		return "its head is gone"
	case s.HitsOn(design.Cockpit) > 0:
		return "its cockpit is hit"
	case s.HitsOn(design.Engine) >= s.Rules.Critical.EngineHits:
		return "its engine is wrecked"
	case s.Wounds >= s.Rules.Warrior.Fatal:
		return "its warrior is dead"
	}
	return ""
}

// Destroyed reports whether the 'Mech is out of the battle.
func (s *Sheet) Destroyed() bool { return s.Fate() != "" }

// Helpless says why the 'Mech can neither move nor attack, or is "".
func (s *Sheet) Helpless() string {
	switch {
	case s.Destroyed():
		return "the 'Mech is destroyed"
	case s.ShutDown:
		return "the 'Mech is shut down"
	case s.Unconscious:
		return "the warrior is unconscious"
	}
	return ""
}

// item returns the design's item with this index, or nil.
func (s *Sheet) item(index int) *design.Item {
	if index < 0 || index >= len(s.Design.Items) {
		return nil
	}
	return s.Design.Items[index]
}

// slot returns what is in a place, which is nothing if the design has no such place.
func (s *Sheet) slot(place Place) design.Slot {
	location := s.Design.Location(place.At)
	if location == nil || place.Slot < 1 || place.Slot > len(location.Slots) {
		return design.Slot{}
	}
	return location.Slots[place.Slot-1]
}
