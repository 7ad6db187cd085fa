package solo

import (
	"fmt"
	"slices"

	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
)

const (
	turnRule = "solo-turn"
	moveRule = "solo-blip-movement"
)

func (g *Game) playing() {
	tool.Insist(g.Phase != over, "", "the game is over; undo its end to play on")
}

func (g *Game) blipsMoved() {
	g.playing()
	tool.Insist(len(g.waiting(blip, 1)) == 0, turnRule, "move the blips first")
}

// moveBlips records, for each blip: its id, its direction and the distance rolled.
var moveBlips = action{
	Name: "move", Label: "Move the blips", Code: 'M', Fields: []tool.Param{{Name: "blip", Hidden: true}},
	Decide: func(g *Game, in eventlog.Input) (values []any, _ error) {
		g.playing()
		due := g.waiting(blip, 1)
		if in.Has("blip") {
			one := g.chosen(in, "blip", blip)
			due = slices.DeleteFunc(due, func(p *Piece) bool { return p != one })
		}
		tool.Insist(len(due) > 0, moveRule, "a blip moves once a turn")
		for _, marker := range due {
			path := fmt.Sprintf("turn/%d/blip/%s/", g.Turn, marker.ID)
			values = append(values, marker.ID, rollDirection(in.Run, path+"direction"), rollDistance(in.Run, path+"distance"))
		}
		return values, nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		for at := 0; at < e.Len(); at += 3 {
			marker, direction, distance := g.pieceOf(e, at, blip), e.Between(at+1, 0, len(directions)-1), e.Between(at+2, 0, maxDistance)
			marker.acts, marker.move = 1, hexes(distance)+" "+directions[direction]
			if g.Mapped {
				to, moved := g.Board.walk(marker.Hex, direction, distance)
				if marker.from, marker.Hex = marker.Hex, to; moved < distance {
					marker.move += ", but the edge stops it after " + hexes(moved)
				}
				marker.move += ". Now in " + to.String()
			}
			g.History.Add(moveRule, "%s: %s", marker.Name, marker.move)
		}
	},
}

var pieceField = tool.Param{Name: "piece", Required: true, Hidden: true}

var placePiece = action{
	Name: "place", Label: "Move it there", Code: 'P',
	Fields: []tool.Param{pieceField, {Name: "hex", Label: "Hex number", Type: tool.Number, Max: 9999, Required: true, Unset: "0812"}},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		g.playing()
		piece, hex := g.chosen(in, "piece", ownUnit, enemy, blip), Hex(in.Int("hex"))
		tool.Insist(g.Mapped, "", "this game has no map")
		tool.Insist(g.Board.holds(hex), "", "hex %s is not on this map of %s", hex, g.Board)
		return []any{piece.logID(), int(hex)}, nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		piece := g.pieceOf(e, 0, ownUnit, enemy, blip)
		piece.from, piece.Hex = piece.Hex, g.hexOf(e, 1)
		g.History.Add("", "%s moves to %s", piece.String(), piece.Hex)
	},
}

var nextPhase = action{
	Name: "next", Code: 'N',
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		if g.blipsMoved(); g.following() == moving {
			return rollInitiative(in.Run, g.Turn+1), nil
		}
		return nil, nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		if g.Phase = g.following(); g.Phase == moving {
			g.newTurn(e, 0)
		} else {
			g.History.Add(turnRule, "On to %s", phaseNames[g.Phase])
		}
	},
}

// following is the next phase in which there is anything to do.
func (g *Game) following() string {
	switch {
	case g.Phase == moving && len(g.all(blip)) > 0:
		return scanning
	case g.Phase != firing && len(g.all(enemy)) > 0:
		return firing
	}
	return moving
}

var addUnit = action{
	Name: "add", Label: "Add a unit", Code: 'U', Fields: []tool.Param{{Name: "name", Label: "Name of a new unit", Required: true}},
	Apply: func(g *Game, e eventlog.Event) { g.History.Add("", "%s arrives", g.enlist(e, e.Text(0)).String()) },
}

var removePiece = action{
	Name: "remove", Code: 'K', Fields: []tool.Param{pieceField},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		return []any{g.chosen(in, "piece", ownUnit, enemy).logID()}, nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		piece := g.pieceOf(e, 0, ownUnit, enemy)
		g.remove(piece)
		g.History.Add("", "%s is destroyed", piece.String())
	},
}

var addNote = action{
	Name: "note", Label: "Note it", Code: 'T', Fields: []tool.Param{{Name: "text", Label: "A note for the report", Required: true}},
	Apply: func(g *Game, e eventlog.Event) { g.History.Add("", "Note: %s", e.Text(0)) },
}

var endGame = action{
	Name: "end", Label: "End the game", Code: 'E',
	Fields: []tool.Param{{Name: "result", Label: "Result", Type: tool.Choice, Choices: tool.Choices("won", "drawn", "lost"), Default: "won"}},
	Decide: func(g *Game, in eventlog.Input) ([]any, error) {
		g.playing()
		return in.Values(), nil
	},
	Apply: func(g *Game, e eventlog.Event) {
		g.Phase, g.Ending = over, e.Text(0)
		g.History.Add("solo-mission", "The mission is %s", g.Ending)
	},
}
