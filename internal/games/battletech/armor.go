package battletech

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

// A plate is where a location is drawn.
type plate struct {
	at, name            string
	x, y, width, height int
}

var plates = []plate{
	{at: "HD", name: "Head", x: 112, y: 2, width: 56, height: 46},
	{at: "CT", name: "Center torso", x: 112, y: 52, width: 56, height: 92},
	{at: "LT", name: "Left torso", x: 54, y: 40, width: 54, height: 80},
	{at: "RT", name: "Right torso", x: 172, y: 40, width: 54, height: 80},
	{at: "LA", name: "Left arm", x: 2, y: 48, width: 48, height: 110},
	{at: "RA", name: "Right arm", x: 230, y: 48, width: 48, height: 110},
	{at: "LL", name: "Left leg", x: 72, y: 148, width: 56, height: 100},
	{at: "RL", name: "Right leg", x: 152, y: 148, width: 56, height: 100},
}

func plateAt(at string) plate {
	for _, each := range plates {
		if each.at == at {
			return each
		}
	}
	return plates[0]
}

// Armor draws a unit's armor and structure on the outline of a 'Mech, and lists them.
func (h Helpers) Armor() template.HTML {
	locations := h.Frame().Locations
	headings := []string{"Location", "Armor", "Rear", "Structure"}
	omni := slices.ContainsFunc(locations, func(location book.Location) bool { return location.Free != nil })
	if omni {
		headings = append(headings, "Free slots", "Built in")
	}
	total := 0
	var shapes, rows []*view.Node
	for _, location := range locations {
		total += location.Armor + location.Rear
		rear := view.El("td.number", location.Rear)
		if location.Rear == 0 {
			rear = view.El("td.number", "–").Set("data-sort", 0)
		}
		cells := []any{view.El("th", plateAt(location.At).name).Set("scope", "row"), location.Armor, rear, location.Structure}
		if omni {
			cells = append(cells, *cmp.Or(location.Free, new(0)), cmp.Or(location.Fixed, "–"))
		}
		shapes = append(shapes, drawPlate(location))
		rows = append(rows, view.Row(cells...))
	}
	label := fmt.Sprintf("Armor diagram: %d points in all. The table gives each location.", total)
	return h.HTML(view.Group(
		view.Drawing(label, 280, 250, shapes).Class("armor"),
		view.El("p.caption", total, " points of armor. Internal structure is in brackets."),
		view.Table(headings, rows...).Class("comparison"),
	))
}

func drawPlate(location book.Location) *view.Node {
	box := plateAt(location.At)
	x, y := box.x+box.width/2, box.y+box.height/2
	shape := view.Group(view.El("rect").Set("x", box.x, "y", box.y, "width", box.width, "height", box.height, "rx", 8))
	if location.Rear > 0 {
		y -= 6
		shape.Add(view.El("text.faint", "rear ", location.Rear).Set("x", x, "y", y+34))
	}
	return shape.Add(
		view.El("text.faint", location.At).Set("x", x, "y", y-11),
		view.El("text.points", location.Armor).Set("x", x, "y", y+6),
		view.El("text.faint", "(", location.Structure, ")").Set("x", x, "y", y+18),
	)
}
