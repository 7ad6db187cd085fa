package recordsheet

import (
	"errors"
	"slices"
	"strings"

	"loremaster/rules/eventlog"
)

// Event is one thing that happened to a sheet. Its Kind says which of the other fields count.
// Links hold these fields in this order, so neither the order nor a kind's letter may change.
type Event struct {
	Kind   Kind
	Roll   Roll
	Detail string
	At     string
	Item   int `log:"omitzero"` // the index of an item, or the number of a slot
	Amount int `log:"omitzero"`
	Target int `log:"omitzero"`
}

// Kind is a kind of event.
type Kind string

// The kinds of event, with the fields that each uses.
const (
	// At loses Amount points, or regains them if that is below 0. Detail is "" for damage, or else ByHand or Severed.
	Armor     Kind = "a"
	Rear      Kind = "r"
	Structure Kind = "s"

	Spilled  Kind = "x" // Amount points of damage go no further than At. Detail is Vented if CASE stopped them
	SlotHit  Kind = "c" // slot Item of At is hit if Amount is 1, and mended if it is 0
	Exploded Kind = "b" // Item explodes for Amount
	Wounded  Kind = "w" // the warrior takes Amount hits
	Became   Kind = "n" // the condition Detail begins if Amount is 1, and ends if it is 0

	Moved     Kind = "v" // by the mode Detail, jumping Amount hexes, with MASC if Item is 1
	Fired     Kind = "f" // the weapon Item fires Amount shots of the munition Detail; 0 shots make it ready again
	AmmoSpent Kind = "m" // Item spends Amount shots
	Loaded    Kind = "l" // the bin Item holds the munition Detail
	Jammed    Kind = "j" // the weapon Item jams if Amount is 1, and is cleared if it is 0
	Swung     Kind = "k" // the physical attack Detail is made with At
	Dealt     Kind = "g" // Amount damage strikes the target's At on a roll of Target. See hitOf for Detail and Item

	HeatBuilt  Kind = "t" // this turn's heat from the source Detail changes by Amount
	HeatSet    Kind = "h" // the heat level becomes Amount
	PhaseEnded Kind = "p"
	TurnEnded  Kind = "e"
	TurnSet    Kind = "u" // the turn's number becomes Amount

	FellDue Kind = "q" // a roll falls due: see Roll for its fields
	Settled Kind = "z" // the due at the index Item is over. Detail is ByHand if it was skipped
	Rolled  Kind = "d" // a Roll comes to Amount against Target. For a cluster roll, Target is the hits
)

// The details of events.
const (
	ByHand  = "hand"
	Severed = "off"
	Vented  = "case"

	Prone       = "prone"
	ShutDown    = "shutdown"
	Unconscious = "unconscious"

	Outside   = "outside"
	Submerged = "submerged"
)

// Layers lists what a location can lose, from the outside in.
var Layers = []Layer{Armor, Rear, Structure}

// MostAmount bounds every figure of an event.
const MostAmount = 9999

var errStrange = errors.New("it holds something that cannot happen to a 'Mech")

// Apply changes the sheet by an event. An event about a part that the design lacks
// changes nothing, so that a saved sheet outlives a change to its 'Mech's record.
func (s *Sheet) Apply(e Event) error {
	apply, known := appliers[e.Kind]
	if !known || max(e.Amount, -e.Amount) > MostAmount {
		return errStrange
	}
	if s.fits(e) {
		apply(s, e)
	}
	return nil
}

// fits reports whether the design has the parts that an event names.
func (s *Sheet) fits(e Event) bool {
	located := s.Design.Location(e.At) != nil
	item := s.item(e.Item)
	switch e.Kind {
	case Armor, Rear, Structure, Spilled:
		return located
	case SlotHit:
		return s.slot(Place{At: e.At, Slot: e.Item}).Item != nil
	case Exploded, Fired, AmmoSpent, Loaded, Jammed:
		return item != nil
	case FellDue, Rolled:
		switch e.Roll {
		case CriticalRoll, SlotRoll:
			return located
		case AttackRoll, ClusterRoll:
			return item != nil && item.IsWeapon()
		}
		return slices.Contains(rollOrder, e.Roll)
	}
	return true
}

var appliers = map[Kind]func(*Sheet, Event){
	Armor:      (*Sheet).losePoints,
	Rear:       (*Sheet).losePoints,
	Structure:  (*Sheet).losePoints,
	Spilled:    func(*Sheet, Event) {},
	Exploded:   func(*Sheet, Event) {},
	SlotHit:    func(s *Sheet, e Event) { s.Hit[Place{At: e.At, Slot: e.Item}] = e.Amount > 0 },
	Wounded:    func(s *Sheet, e Event) { s.Wounds = max(0, s.Wounds+e.Amount) },
	Became:     (*Sheet).become,
	Moved:      (*Sheet).move,
	Fired:      (*Sheet).markFired,
	AmmoSpent:  func(s *Sheet, e Event) { s.Spent[e.Item] += e.Amount },
	Loaded:     func(s *Sheet, e Event) { s.Loaded[e.Item] = e.Detail },
	Jammed:     func(s *Sheet, e Event) { s.Jammed[e.Item] = e.Amount > 0 },
	Swung:      func(s *Sheet, e Event) { s.Now.Blows = append(s.Now.Blows, Blow{Name: e.Detail, At: e.At}) },
	Dealt:      func(s *Sheet, e Event) { s.Now.Dealt = append(s.Now.Dealt, hitOf(e)) },
	HeatBuilt:  (*Sheet).buildHeat,
	HeatSet:    func(s *Sheet, e Event) { s.Heat = max(0, e.Amount) },
	PhaseEnded: (*Sheet).endPhase,
	TurnEnded:  (*Sheet).endTurn,
	TurnSet:    func(s *Sheet, e Event) { s.Turn = max(1, e.Amount) },
	FellDue:    func(s *Sheet, e Event) { s.Dues = append(s.Dues, Due(e)) },
	Settled:    (*Sheet).settle,
	Rolled:     (*Sheet).noteRoll,
}

func (s *Sheet) losePoints(e Event) {
	if e.Detail == "" && s.Now.unhurt == nil {
		s.Now.unhurt = s.Clone()
	}
	s.Lost[Track{At: e.At, Layer: e.Kind}] += e.Amount
	if e.Detail == "" {
		s.Now.Damage += e.Amount
	}
}

func (s *Sheet) become(e Event) {
	begins := e.Amount > 0
	switch e.Detail {
	case Prone:
		s.Prone = begins
	case ShutDown:
		s.ShutDown = begins
	case Unconscious:
		s.Unconscious = begins
		// A warrior who faints from the last turn's heat has not fainted in this one.
		s.Now.Fainted = begins && !s.Now.Cooling
	}
}

func (s *Sheet) move(e Event) {
	if slices.Contains(Moves, e.Detail) {
		s.Now.Move = e.Detail
		s.Now.Hexes = e.Amount
		s.Now.MASC = e.Item > 0
	}
}

func (s *Sheet) markFired(e Event) {
	if e.Amount == 0 {
		delete(s.Now.Fired, e.Item)
		return
	}
	s.Now.Fired[e.Item] = Firing{}
}

func (s *Sheet) noteRoll(e Event) {
	firing, fired := s.Now.Fired[e.Item]
	switch {
	case fired && e.Roll == AttackRoll:
		s.Now.Fired[e.Item] = Firing{Roll: e.Amount, Target: e.Target}
	case fired && e.Roll == ClusterRoll:
		firing.Hits = e.Target
		s.Now.Fired[e.Item] = firing
	}
}

func (s *Sheet) buildHeat(e Event) {
	switch e.Detail {
	case Outside:
		s.Now.Outside += e.Amount
	case Submerged:
		s.Now.Submerged += e.Amount
	default:
		s.Now.Built += e.Amount
	}
}

func (s *Sheet) endPhase(Event) {
	s.Now.Damage = 0
	s.Now.unhurt = nil
	s.Now.Cooling = false
}

func (s *Sheet) endTurn(Event) {
	s.Turn++
	s.MASCTurns++
	if !s.Now.MASC {
		s.MASCTurns = 0
	}
	s.Now = ThisTurn{Fired: map[int]Firing{}, Cooling: true}
}

func (s *Sheet) settle(e Event) {
	if e.Item >= 0 && e.Item < len(s.Dues) {
		s.Dues = slices.Delete(s.Dues, e.Item, e.Item+1)
	}
}

// Replay applies the events of a logged action. It passes each in words to tell, if that is not nil.
func (s *Sheet) Replay(logged eventlog.Event, events []Event, tell func(rule, text string)) {
	for _, e := range events {
		e.At = strings.ToUpper(e.At)
		logged.Expect(s.Apply(e) == nil, errStrange.Error())
		if tell == nil || !s.fits(e) {
			continue
		}
		if rule, text := s.Tell(e); text != "" {
			tell(rule, text)
		}
	}
}
