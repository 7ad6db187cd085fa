package solo

import (
	"fmt"
	"strconv"

	"loremaster/rules/eventlog"
	"loremaster/rules/view"
)

// A hex is drawn 40 wide and 34 high, so that every corner is a whole number.
const (
	hexStep   = 30
	hexHeight = 34
	hexShape  = "m-20 0l10-17h20l10 17l-10 17h-20z"
)

// centre is the middle of the hex in the drawing, which has a border of 1.
func (h Hex) centre() (x, y int) {
	const halfWidth, border = 20, 1
	x = border + halfWidth + hexStep*(h.column()-1)
	y = border + hexHeight*h.row()
	if h.column()%2 == 1 {
		y -= hexHeight / 2
	}
	return x, y
}

// inHand is the piece that the next tap on the map moves.
func (p page) inHand() *Piece {
	if p.Phase != moving {
		return nil
	}
	return p.find(p.r.Text("pick"), ownUnit, enemy, blip)
}

func (p page) hexMap() *view.Node {
	if !p.Mapped {
		return nil
	}
	width := hexStep*p.Board.Columns + 12
	height := hexHeight*p.Board.Rows + hexHeight/2 + 2
	drawing := view.El("svg.hex-map", p.cells(), p.tokens())
	drawing.Set("viewBox", fmt.Sprintf("0 0 %d %d", width, height))
	drawing.Set("role", "group", "aria-label", "Map of "+p.Board.String(), "data-grid", true)
	zoom := view.Button("Zoom in", "zoom=yes")
	if p.r.Flag("zoom") {
		drawing.Class("zoomed").Set("width", width*3/2).Add(p.zoomWindow())
		zoom = view.Button("Zoom out", "zoom=")
	}
	return view.El("div.map-frame",
		view.Controls(view.El("span", p.mapHint()), zoom.Class("quiet")),
		view.El("div.scroll", drawing),
		p.hexNumberForm(),
	)
}

func (p page) mapHint() string {
	held := p.inHand()
	switch {
	case held != nil:
		return "Tap the hex that " + held.String() + " moves to."
	case p.Phase == moving:
		return "Tap a unit or an enemy to move it."
	case p.Phase == scanning:
		return "Tap a unit, then a blip."
	}
	return ""
}

// hexNumberForm moves the piece in hand to a hex that is typed.
func (p page) hexNumberForm() *view.Node {
	held := p.inHand()
	if held == nil {
		return nil
	}
	box := eventlog.Box("Or its number", "number", "hex", "", "placeholder", held.Hex)
	return view.Action(placePiece.Label, eventlog.Do(placePiece.Name, "piece", held.ID)+"&pick=", box)
}

// focus is the hex that the player is working with: that of the piece in hand, the scanning unit or the first unit.
func (p page) focus() Hex {
	if held := p.inHand(); held != nil {
		return held.Hex
	}
	if unit, _ := p.scanningUnit(); unit != nil && p.Phase == scanning {
		return unit.Hex
	}
	if units := p.all(ownUnit); len(units) > 0 {
		return units[0].Hex
	}
	return p.Board.homeHex(0)
}

// zoomWindow is an unseen square around the focus, which the page scrolls into view on zooming in.
func (p page) zoomWindow() *view.Node {
	const side = 7 * hexStep // about the width of a phone's screen, once zoomed
	x, y := p.focus().centre()
	return view.El("rect").Set("x", x-side/2, "y", y-side/2, "width", side, "height", side, "fill", "none", "data-reveal", "zoom")
}

// cells are the hexes, each a button. Tab stops at one of them, and the arrow keys reach the rest.
func (p page) cells() *view.Node {
	standing := map[Hex][]*Piece{}
	for _, piece := range p.Pieces {
		standing[piece.Hex] = append(standing[piece.Hex], piece)
	}
	held, focus := p.inHand(), p.focus()
	cells := view.El("g.hexes")
	numbers := view.El("g.hex-numbers").Set("aria-hidden", "true")
	for column := 1; column <= p.Board.Columns; column++ {
		for row := 1; row <= p.Board.Rows; row++ {
			hex := hexAt(column, row)
			tabIndex := -1
			if hex == focus {
				tabIndex = 0
			}
			number := hex.String()
			label := number
			for _, piece := range standing[hex] {
				label += ", " + piece.String()
			}
			x, y := hex.centre()
			cell := view.El("path").Set("d", "M"+strconv.Itoa(x)+" "+strconv.Itoa(y)+hexShape)
			cell.Set("role", "button", "tabindex", tabIndex, "aria-label", label)
			cell.Set("data-x", column, "data-y", row, "data-set", p.tap(hex, standing[hex], held))
			cells.Add(cell)
			numbers.Add(view.El("text", number).Set("x", x, "y", y-7))
		}
	}
	return view.Group(cells, numbers)
}

// tokenShapes tell the kinds of piece apart without their colours: a square, a diamond and a circle.
var tokenShapes = map[string]string{
	ownUnit: "M-11-11h22v22h-22z",
	enemy:   "M0-15l15 15l-15 15l-15-15z",
	blip:    "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0",
}

// tap is what pressing a hex does.
func (p page) tap(hex Hex, standing []*Piece, held *Piece) string {
	query := "pick="
	if held != nil && held.Hex != hex {
		query = "pick=&do=place&do.piece=" + held.ID + "&do.hex=" + hex.String()
	}
	for _, piece := range standing {
		switch {
		case piece.Kind == blip && p.Phase == scanning:
			return "aim=" + piece.ID
		case piece.Kind != blip && piece != held:
			query = "pick=" + piece.ID
		}
	}
	return query
}

func (p page) tokens() *view.Node {
	const stackOffset = 7
	picked := p.inHand()
	if p.Phase == scanning {
		picked, _ = p.scanningUnit()
	}
	tokens := view.El("g")
	stacked := map[Hex]int{}
	for _, piece := range p.Pieces {
		x, y := piece.Hex.centre()
		shift := stackOffset * stacked[piece.Hex]
		stacked[piece.Hex]++
		shape := view.El("path").Set("d", tokenShapes[piece.Kind])
		token := view.El("g.token-"+piece.Kind, shape, view.El("text", piece.ID).Set("y", 5))
		token.Set("transform", fmt.Sprintf("translate(%d %d)", x+shift, y+shift))
		if piece == picked {
			token.Class("picked")
		}
		tokens.Add(token)
	}
	return view.El("g.tokens", p.trails(picked), tokens).Set("aria-hidden", "true")
}

// trails draws this turn's moves, or the line of sight from the scanning unit.
func (p page) trails(picked *Piece) *view.Node {
	trails := view.El("g.trails")
	switch p.Phase {
	case moving:
		for _, piece := range p.Pieces {
			if piece.from != 0 {
				trails.Add(view.El("line").Set(lineEnds(piece.from, piece.Hex)...))
			}
		}
	case scanning:
		if aimed := p.find(p.r.Text("aim"), blip); aimed != nil && picked != nil {
			trails.Add(view.El("line.sight").Set(lineEnds(picked.Hex, aimed.Hex)...))
		}
	}
	return trails
}

func lineEnds(from, to Hex) []any {
	x1, y1 := from.centre()
	x2, y2 := to.centre()
	return []any{"x1", x1, "y1", y1, "x2", x2, "y2", y2}
}
