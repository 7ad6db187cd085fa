package solo

import (
	"fmt"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

var moveBlips = action{
	Name: "move", Label: "Move the blips", Code: 'M',
	Fields: []tool.Param{{Name: "blip", Hidden: true}},
	Decide: (*Game).decideMoves,
	Apply:  (*Game).applyMoves,
}

// blipsMoved is the event of one or more blips' moves.
type blipsMoved struct{ Moves []blipMove }

type blipMove struct {
	Blip      string
	Direction int // an index in directions
	Distance  int // as rolled, though an edge may stop it sooner
}

func (g *Game) decideMoves(in eventlog.Input) ([]any, error) {
	g.insistPlaying()
	due := g.waiting(blip, 1)
	if in.Has("blip") {
		one := g.chosen(in, "blip", blip)
		due = slices.DeleteFunc(due, func(p *Piece) bool { return p != one })
	}
	tool.Insist(len(due) > 0, moveRule, "a blip moves once a turn")
	var event blipsMoved
	for _, marker := range due {
		path := fmt.Sprintf("turn/%d/blip/%s/", g.Turn, marker.ID)
		event.Moves = append(event.Moves, blipMove{
			Blip:      marker.ID,
			Direction: rollDirection(in.Run, path+"direction"),
			Distance:  rollDistance(in.Run, path+"distance"),
		})
	}
	return eventlog.Values(event), nil
}

func (g *Game) applyMoves(e eventlog.Event) {
	for _, move := range eventlog.Read[blipsMoved](e).Moves {
		marker := g.inPlay(e, move.Blip, blip)
		direction := e.Within(move.Direction, 0, len(directions)-1)
		distance := e.Within(move.Distance, 0, maxDistance)
		marker.acts = 1
		marker.move = hexes(distance) + " " + directions[direction]
		if g.Mapped {
			to, moved := g.Board.walk(marker.Hex, direction, distance)
			marker.moveTo(to)
			switch {
			case moved == 0 && distance > 0:
				marker.move += ", but it stays at the edge"
			case moved < distance:
				marker.move += ", but the edge stops it after " + hexes(moved)
			}
			marker.move += ". Now in " + to.String()
		}
		g.History.Add(moveRule, "%s: %s", marker.Name, marker.move)
	}
}

func (p *Piece) moveTo(hex Hex) {
	p.from = p.Hex
	p.Hex = hex
}

var pieceField = tool.Param{Name: "piece", Required: true, Hidden: true}

var placePiece = action{
	Name: "place", Label: "Move it there", Code: 'P',
	Fields: []tool.Param{
		pieceField,
		{Name: "hex", Label: "Hex number", Type: tool.Number, Max: 9999, Required: true, Unset: "0812"},
	},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		g.insistPlaying()
		piece := g.chosen(in, "piece", ownUnit, enemy, blip)
		hex := Hex(in.Int("hex"))
		tool.Insist(g.Mapped, "", "this game has no map")
		tool.Insist(g.Board.holds(hex), "", "hex %s is not on this map of %s", hex, g.Board)
		return eventlog.Values(piecePlaced{Piece: piece.logID(), Hex: hex}), nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		event := eventlog.Read[piecePlaced](e)
		piece := g.inPlay(e, event.Piece, ownUnit, enemy, blip)
		g.expectOnMap(e, event.Hex)
		piece.moveTo(event.Hex)
		g.History.Add("", "%s moves to %s", piece.String(), piece.Hex)
	},
}

type piecePlaced struct {
	Piece string
	Hex   Hex
}

var addUnit = action{
	Name: "add", Label: "Add a unit", Code: 'U',
	Fields: []tool.Param{{Name: "name", Label: "Name of a new unit", Required: true}},
	Apply: func(g *Game, e eventlog.Event) {
		unit := g.enlist(e, eventlog.Read[unitAdded](e).Name)
		g.History.Add("", "%s arrives", unit.String())
	},
}

type unitAdded struct{ Name string }

var removePiece = action{
	Name: "remove", Code: 'K',
	Fields: []tool.Param{pieceField},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		piece := g.chosen(in, "piece", ownUnit, enemy)
		return eventlog.Values(pieceRemoved{Piece: piece.logID()}), nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		piece := g.inPlay(e, eventlog.Read[pieceRemoved](e).Piece, ownUnit, enemy)
		g.remove(piece)
		g.History.Add("", "%s is destroyed", piece.String())
	},
}

type pieceRemoved struct{ Piece string }
