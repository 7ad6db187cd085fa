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

func (h Hex) centre() (x, y int) {
	return hexStep*h.column() - 9, hexHeight*h.row() - hexHeight/2*(h.column()%2) + 1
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
	width, height := hexStep*p.Board.Columns+12, hexHeight*p.Board.Rows+hexHeight/2+2
	drawing := view.El("svg.hex-map", p.cells(), p.tokens()).
		Set("viewBox", fmt.Sprintf("0 0 %d %d", width, height), "role", "group", "aria-label", "Map of "+p.Board.String(), "data-grid", true)
	zoom := view.Button("Zoom in", "zoom=yes")
	if p.r.Flag("zoom") {
		drawing.Class("zoomed").Set("width", width*3/2).Add(p.zoomWindow())
		zoom = view.Button("Zoom out", "zoom=")
	}
	hint, typed := "Tap a unit or an enemy to move it.", view.Group()
	if held := p.inHand(); held != nil {
		hint = "Tap the hex that " + held.String() + " moves to."
		typed.Add(view.Action(placePiece.Label, eventlog.Do(placePiece.Name, "piece", held.ID)+"&pick=", eventlog.Box("Or its number", "number", "hex", "", "placeholder", held.Hex)))
	} else if p.Phase != moving {
		hint = map[string]string{scanning: "Tap a unit, then a blip."}[p.Phase]
	}
	return view.El("div.map-frame", view.Controls(view.El("span", hint), zoom.Class("quiet")), view.El("div.scroll", drawing), typed)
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
	held, stop := p.inHand(), p.focus()
	cells, numbers := view.El("g.hexes"), view.El("g.hex-numbers").Set("aria-hidden", "true")
	for column := 1; column <= p.Board.Columns; column++ {
		for row := 1; row <= p.Board.Rows; row++ {
			hex, tab := hexAt(column, row), -1
			if hex == stop {
				tab = 0
			}
			x, y := hex.centre()
			label := hex.String()
			for _, piece := range standing[hex] {
				label += ", " + piece.String()
			}
			cells.Add(view.El("path").Set("d", "M"+strconv.Itoa(x)+" "+strconv.Itoa(y)+hexShape, "role", "button", "tabindex", tab,
				"aria-label", label, "data-x", column, "data-y", row, "data-set", p.tap(hex, standing[hex], held)))
			numbers.Add(view.El("text", hex.String()).Set("x", x, "y", y-7))
		}
	}
	return view.Group(cells, numbers)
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
	lines, tokens, stacked := view.El("g.trails"), view.El("g"), map[Hex]int{}
	line := func(class string, from, to Hex) {
		x1, y1 := from.centre()
		x2, y2 := to.centre()
		lines.Add(view.El(class).Set("x1", x1, "y1", y1, "x2", x2, "y2", y2))
	}
	picked := p.inHand()
	if p.Phase == scanning {
		picked, _ = p.scanningUnit()
		if aimed := p.find(p.r.Text("aim"), blip); aimed != nil && picked != nil {
			line("line.sight", picked.Hex, aimed.Hex)
		}
	}
	for _, piece := range p.Pieces {
		if piece.from != 0 && p.Phase == moving {
			line("line", piece.from, piece.Hex)
		}
		// Each kind has a shape as well as a colour.
		shape := view.El("path").Set("d", map[string]string{ownUnit: "M-11-11h22v22h-22z", enemy: "M0-15l15 15l-15 15l-15-15z", blip: "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0"}[piece.Kind])
		x, y := piece.Hex.centre()
		shift := 7 * stacked[piece.Hex]
		stacked[piece.Hex]++
		token := view.El("g.token-"+piece.Kind, shape, view.El("text", piece.ID).Set("y", 5)).Set("transform", fmt.Sprintf("translate(%d %d)", x+shift, y+shift))
		if piece == picked {
			token.Class("picked")
		}
		tokens.Add(token)
	}
	return view.El("g.tokens", lines, tokens).Set("aria-hidden", "true")
}
