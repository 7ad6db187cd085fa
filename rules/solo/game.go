package solo

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
)

// Game is a solo game as its log leaves it, and the solo tool's result.
type Game struct {
	Title   string `json:"title"` // the mission
	Rewards string `json:"rewards,omitempty"`
	Enemy   string `json:"enemy"` // as the game was set up
	// EnemyNow is set if the player has since chosen another enemy, from which contacts now come.
	EnemyNow   string `json:"enemy_now,omitempty"`
	Aggression int    `json:"aggression"`
	Contact    int    `json:"contact"`
	Board      Board  `json:"board"`
	// Mapped is set if the page follows every piece's hex.
	Mapped    bool     `json:"mapped"`
	Turn      int      `json:"turn"` // 0 until the game is set up
	Phase     string   `json:"phase"`
	Pieces    []*Piece `json:"pieces"`
	CardsLeft int      `json:"cards_left"`
	Ending    string   `json:"ending,omitempty"`

	eventlog.History `json:"-"`

	deck       deck
	deployment string // where the blips started, in words
	initiative initiative
	recruits   int      // the player's units so far, lost ones too
	drawn      []int    // the places in the enemy's force that contacts have come from
	orders     []string // every order so far, so that a log spells each only once
	scans      int
	lastScan   pastScan
	run        *tool.Run // for the enemies' record sheets
	details    *eventlog.Details
}

// pastScan is a scan that has been made, for the page to show.
type pastScan struct {
	exchange
	marker *Piece
	entry  int // its place in the log
}

// Piece is one of the player's units, a blip, or the enemy that a blip became.
type Piece struct {
	// ID is a letter for a unit, and a number for a blip or an enemy.
	ID   string `json:"id"`
	Kind string `json:"kind"`
	Name string `json:"name"`
	Hex  Hex    `json:"hex,omitempty"`

	Unit     string `json:"unit,omitempty"` // the id of an enemy's record
	Gunnery  *int   `json:"gunnery,omitempty"`
	Piloting *int   `json:"piloting,omitempty"`
	Heat     int    `json:"heat,omitempty"`
	Stance   string `json:"stance,omitempty"`
	Target   string `json:"target,omitempty"`
	Order    string `json:"order,omitempty"`
	// Weapons are those that its last order has it fire, by its record sheet.
	Weapons string `json:"weapons,omitempty"`
	// Destroyed is set once its sheet shows that. It may still fire in that turn, and then leaves play.
	Destroyed bool `json:"destroyed,omitempty"`

	acts  int    // this turn: a unit's scans, a blip's moves or an enemy's orders
	move  string // a blip's move this turn, in words
	from  Hex
	sheet *recordsheet.Sheet
	// volley spells its Weapons for a link, and distance is its target's range.
	volley   string
	distance int
}

// The kinds of piece, and the phases of a turn.
const (
	ownUnit = "unit"
	blip    = "blip"
	enemy   = "enemy"

	moving   = "move"
	scanning = "scan"
	firing   = "fire"
	over     = "over"
)

// The most pieces in a game.
const (
	MaxUnits = 26 // one for each letter
	MaxBlips = 30
)

func newGame(r *tool.Run) *Game {
	return &Game{Pieces: []*Piece{}, deck: newDeck(), run: r, details: eventlog.NewDetails(r.Text(eventlog.Log))}
}

func (p *Piece) String() string {
	if p.Kind == blip {
		return p.Name
	}
	return p.Name + " (" + p.ID + ")"
}

func (g *Game) all(kind string) []*Piece {
	return slices.DeleteFunc(slices.Clone(g.Pieces), func(p *Piece) bool { return p.Kind != kind })
}

// waiting lists the pieces of a kind that have acted fewer than so many times this turn.
func (g *Game) waiting(kind string, acts int) []*Piece {
	return slices.DeleteFunc(g.all(kind), func(p *Piece) bool { return p.acts >= acts })
}

// find returns the piece with this id, if it is of one of these kinds.
func (g *Game) find(id string, kinds ...string) *Piece {
	for _, p := range g.Pieces {
		if strings.EqualFold(p.ID, id) && slices.Contains(kinds, p.Kind) {
			return p
		}
	}
	return nil
}

// chosen returns the piece that a field of an action names, and refuses the action if none is in play.
func (g *Game) chosen(in eventlog.Input, field string, kinds ...string) *Piece {
	id := in.Text(field)
	p := g.find(id, kinds...)
	if p == nil {
		tool.Stop(tool.Invalid(eventlog.Field(field), "no %s %s is in play", strings.Join(kinds, " or "), tool.Quote(id)))
	}
	return p
}

// inPlay returns the piece that an event names, and ends the replay if none is in play.
func (g *Game) inPlay(e eventlog.Event, id string, kinds ...string) *Piece {
	p := g.find(id, kinds...)
	e.Expect(p != nil, "it names a piece that is not in play")
	return p
}

// expectOnMap ends the replay at an event that names a hex off the map.
func (g *Game) expectOnMap(e eventlog.Event, hex Hex) {
	e.Expect(g.Board.holds(hex), "it names a hex that is off the map")
}

// logID is the piece's id as a log spells it, with no need for quotes.
func (p *Piece) logID() string { return strings.ToLower(p.ID) }

func (g *Game) remove(piece *Piece) {
	g.Pieces = slices.DeleteFunc(g.Pieces, func(p *Piece) bool { return p == piece })
}

// enlist adds a unit of the player's, on the bottom row, spreading out from the middle.
func (g *Game) enlist(e eventlog.Event, name string) *Piece {
	e.Expect(g.recruits < MaxUnits, "a game has at most "+strconv.Itoa(MaxUnits)+" units")
	unit := &Piece{ID: string(rune('A' + g.recruits)), Kind: ownUnit, Name: name}
	if g.Mapped {
		unit.Hex = g.Board.homeHex(g.recruits)
	}
	g.recruits++
	g.Pieces = append(g.Pieces, unit)
	return unit
}
