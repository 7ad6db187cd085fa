package scenario

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Layout is a full grid of mapsheets, all turned one way.
type Layout struct {
	Across int `json:"across"`
	Down   int `json:"down"`
}

// layOut returns one row, or else the grid nearest to a square.
func layOut(sheets int, oneRow bool) Layout {
	layout := Layout{Across: sheets, Down: 1}
	if oneRow {
		return layout
	}
	for down := 2; down*down <= sheets; down++ {
		if sheets%down == 0 {
			layout = Layout{Across: sheets / down, Down: down}
		}
	}
	return layout
}

// View draws the map with its home edges, and lists its sheets.
func (m *Map) View(kind Kind) *view.Node {
	list := view.El("ol")
	for _, sheet := range m.Sheets {
		item := view.El("li", sheet.Name)
		if len(sheet.Sets) > 0 {
			item.Add(" ", view.El("small", "("+strings.ToUpper(strings.Join(sheet.Sets, ", "))+")"))
		}
		list.Add(item)
	}
	return view.El("div.map", m.drawing(kind), list)
}

// Picker lets the players choose any sheet from the table in use. It fixes the
// terrain too, or the next roll would leave the choice on the wrong table.
func (m *Map) Picker(*tool.Run) *view.Node {
	choices := []view.Choice{{Label: "Roll for it"}}
	for _, sheet := range m.stock {
		choices = append(choices, view.Choice{Value: sheet.Name, Label: sheet.Name})
	}
	fields := view.El("div.fields")
	// Each menu starts on the sheet that is laid, so that changing one leaves the others.
	for i, sheet := range m.Sheets {
		param := "sheet." + strconv.Itoa(i+1)
		fields.Add(view.Select("Mapsheet "+strconv.Itoa(i+1), param, sheet.Name, choices))
	}
	return view.Controls(view.Fold("Pick mapsheets yourself", view.Action("Use these", tool.Query("terrain", m.Terrain), fields)))
}

// Title names the map's terrain and size.
func (m *Map) Title() string {
	return names.Label(m.Terrain) + " terrain, " + names.Count(len(m.Sheets), "mapsheet")
}

// drawing shows the sheets in their places, and the two home edges.
func (m *Map) drawing(kind Kind) *view.Node {
	g := newGrid(m.Layout, kind.Gauntlet())
	shapes := view.Group()
	for i := range m.Sheets {
		shapes.Add(g.sheet(i))
	}
	var description string
	if kind.Gauntlet() {
		description = "A legal layout: one row, short edge to short edge. The attacker enters at one end and leaves at the other."
		shapes.Add(g.edgesAtTheEnds())
	} else {
		description = fmt.Sprintf("A legal layout: %d across and %d down, with the home edges on opposite sides.",
			m.Layout.Across, m.Layout.Down)
		shapes.Add(g.edgesAboveAndBelow())
	}
	return view.Drawing(description, drawingWidth, g.bottom+drawingMargin, shapes).Class("layout")
}

// The measures of the drawing, in its own units.
const (
	drawingWidth  = 320.0
	drawingMargin = 26.0 // above and below the sheets, for the labels
	labelAbove    = 9.0
	labelBelow    = 18.0
)

// grid is where the sheets lie in the drawing.
type grid struct {
	across                   int
	sheetWidth, sheetHeight  float64
	left, top, right, bottom float64
}

// newGrid scales a layout to fit the drawing, with its sheets upright or on their sides.
func newGrid(layout Layout, sideways bool) grid {
	const longEdge, shortEdge = 22.0, 18.0
	const widest, tallest = drawingWidth - 12, 150.0
	width, height := shortEdge, longEdge
	if sideways {
		width, height = longEdge, shortEdge
	}
	across, down := float64(layout.Across), float64(layout.Down)
	scale := min(widest/(across*width), tallest/(down*height))
	g := grid{across: layout.Across, sheetWidth: width * scale, sheetHeight: height * scale, top: drawingMargin}
	g.left = (drawingWidth - across*g.sheetWidth) / 2
	g.right = drawingWidth - g.left
	g.bottom = g.top + down*g.sheetHeight
	return g
}

func (g grid) sheet(index int) *view.Node {
	const largestNumber = 22
	x := g.left + float64(index%g.across)*g.sheetWidth
	y := g.top + float64(index/g.across)*g.sheetHeight
	fontSize := min(g.sheetWidth/1.6, largestNumber)
	return view.Group(
		view.El("rect.mapsheet").Set("x", x, "y", y, "width", g.sheetWidth, "height", g.sheetHeight),
		view.El("text.mapsheet-number", index+1).Set("x", x+g.sheetWidth/2, "y", y+g.sheetHeight/2, "font-size", fontSize),
	)
}

func (g grid) edgesAtTheEnds() *view.Node {
	return view.Group(
		view.El("line.edge.defender").Set("x1", g.left, "y1", g.top, "x2", g.left, "y2", g.bottom),
		edgeLabel(defender, "Attacker enters; defender's home", "start", g.left, g.top-labelAbove),
		view.El("line.edge.attacker").Set("x1", g.right, "y1", g.top, "x2", g.right, "y2", g.bottom),
		edgeLabel(attacker, "Attacker's home edge", "end", g.right, g.bottom+labelBelow),
	)
}

func (g grid) edgesAboveAndBelow() *view.Node {
	return view.Group(
		view.El("line.edge.defender").Set("x1", g.left, "y1", g.top, "x2", g.right, "y2", g.top),
		edgeLabel(defender, "Defender's home edge", "middle", drawingWidth/2, g.top-labelAbove),
		view.El("line.edge.attacker").Set("x1", g.left, "y1", g.bottom, "x2", g.right, "y2", g.bottom),
		edgeLabel(attacker, "Attacker's home edge", "middle", drawingWidth/2, g.bottom+labelBelow),
	)
}

func edgeLabel(role, label, anchor string, x, y float64) *view.Node {
	return view.El("text.edge-label."+role, label).Set("x", x, "y", y, "text-anchor", anchor)
}
