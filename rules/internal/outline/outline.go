// Package outline draws a 'Mech's armor and structure as boxes on its body, for the paper sheet and the live one.
package outline

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/internal/design"
	"loremaster/rules/view"
)

// Points are a location's armor, rear armor and structure.
type Points struct{ Armor, Rear, Structure int }

// Marks are what a battle adds to the drawing. The zero value leaves it blank.
type Marks struct {
	// Left gives the points that a location still has.
	Left func(at string) Points
	// Dress may add to a location's element, or to that of its rear armor, as to make it a button.
	Dress func(plate *view.Node, location *design.Location, rear bool)
}

// A plate is the shape of a location: a rectangle with its corners cut, and a foot under it if it is a leg.
type plate struct {
	x, y, width, height float64
	// outer and inner are the cuts of the upper left and the upper right corner, and lower that of the other two.
	outer, inner, lower float64
	foot                bool
}

const (
	width, height = 360, 364
	footHeight    = 10
	margin        = 4
	// lineHeight is that of a location's name, and of each of its figures.
	lineHeight = 15
	// boxPitch is the room for one box. It shrinks if there are too many to fit.
	boxPitch = 9.0
)

// plates holds the locations on the center line and on the left. Those on the right are their mirror images.
var plates = map[string]plate{
	design.Head:        {x: 147, y: 1, width: 66, height: 66, outer: 12, inner: 12},
	design.CenterTorso: {x: 138, y: 70, width: 84, height: 142, lower: 8},
	design.LeftTorso:   {x: 64, y: 38, width: 71, height: 130, outer: 14, lower: 4},
	design.LeftArm:     {x: 1, y: 52, width: 60, height: 146, outer: 14, lower: 8},
	design.LeftLeg:     {x: 64, y: 171, width: 71, height: 126, outer: 4, inner: 4, foot: true},
	design.CenterLeg:   {x: 143, y: 215, width: 74, height: 82, foot: true},
}

// frontLeg takes the left arm's place on four legs.
var frontLeg = plate{x: 5, y: 84, width: 56, height: 190, outer: 4, foot: true}

var rearPlates = map[string]plate{
	design.LeftTorso:   {x: 1, y: 314, width: 117, height: 49},
	design.CenterTorso: {x: 121.5, y: 314, width: 117, height: 49},
}

// Draw returns the drawing.
func Draw(d *design.Design, marks Marks) *view.Node {
	drawing := view.El("svg.drawing.outline").
		Set("viewBox", fmt.Sprint("0 0 ", width, " ", height), "role", "group", "aria-label", "Armor and structure")
	for _, location := range d.Locations {
		left := Points{Armor: location.Armor, Rear: location.Rear, Structure: location.Structure}
		if marks.Left != nil {
			left = marks.Left(location.At)
		}
		add := func(shape plate, rear bool, layers ...layer) {
			node := shape.draw(location, rear, layers)
			if left.Structure == 0 {
				node.Class("gone")
			}
			if marks.Dress != nil {
				marks.Dress(node, location, rear)
			}
			drawing.Add(node)
		}
		add(plateOf(location, plates), false,
			layer{name: "armor", full: location.Armor, left: left.Armor},
			layer{name: "structure", full: location.Structure, left: left.Structure})
		if location.IsTorso {
			add(plateOf(location, rearPlates), true, layer{name: "armor", full: location.Rear, left: left.Rear})
		}
	}
	return drawing
}

func plateOf(location *design.Location, among map[string]plate) plate {
	at := strings.Replace(location.At, "R", "L", 1)
	shape := among[at]
	if at == design.LeftArm && location.IsLeg {
		shape = frontLeg
	}
	if at != location.At {
		shape.x = width - shape.x - shape.width
		shape.outer, shape.inner = shape.inner, shape.outer
	}
	return shape
}

// A layer is one run of boxes.
type layer struct {
	name       string
	full, left int
}

// fourLegCodes are what a sheet calls the front pair of four legs.
var fourLegCodes = map[string]string{design.LeftArm: "FLL", design.RightArm: "FRL"}

func (p plate) draw(location *design.Location, rear bool, layers []layer) *view.Node {
	code, description := location.At, location.Name
	if location.IsLeg && fourLegCodes[code] != "" {
		code = fourLegCodes[code]
	}
	if rear {
		code += " rear"
		description += ", rear"
	}
	node := view.El("g.plate", view.El("path.body").Set("d", p.path()))
	node.Add(view.El("text.code", code).Set("x", p.x+margin+p.outer/3, "y", p.y+lineHeight))
	pitch, top := p.pitchFor(layers), p.y+margin
	shown := code // someone who steers by voice says what they see
	for _, each := range layers {
		description += fmt.Sprintf(", %s %d of %d", each.name, each.left, each.full)
		shown += fmt.Sprint(" ", each.left)
		figure := view.El("text.figure."+each.name, each.left).Set("x", p.x+p.width-margin-p.inner/3, "y", top+lineHeight-3)
		if each.left < each.full {
			figure.Class("hurt")
		}
		top += lineHeight
		node.Add(" ", figure, p.boxes(each, 0, each.left, top, pitch), p.boxes(each, each.left, each.full, top, pitch).Class("lost"))
		top += pitch * float64(p.rows(each.full, pitch))
	}
	return node.Set("aria-label", description+", marked "+shown)
}

// path goes clockwise from the top of the left side.
func (p plate) path() string {
	const flare = 4
	left, right, top, bottom := p.x, p.x+p.width, p.y, p.y+p.height
	corners := []float64{
		left, top + p.outer, left + p.outer, top, right - p.inner, top, right, top + p.inner, right, bottom - p.lower,
	}
	if p.foot {
		corners = append(corners, right+flare, bottom+footHeight, left-flare, bottom+footHeight)
	} else {
		corners = append(corners, right-p.lower, bottom, left+p.lower, bottom)
	}
	corners = append(corners, left, bottom-p.lower)
	return "M" + strings.Trim(fmt.Sprint(corners), "[]") + "z"
}

func (p plate) columns(pitch float64) int { return int((p.width - margin) / pitch) }

func (p plate) rows(boxes int, pitch float64) int {
	return (boxes + p.columns(pitch) - 1) / p.columns(pitch)
}

// pitchFor is the largest pitch at which all the boxes fit.
func (p plate) pitchFor(layers []layer) float64 {
	const step = 0.5
	pitch := boxPitch
	for ; pitch > 1; pitch -= step {
		needed := float64(2 * margin)
		for _, each := range layers {
			needed += lineHeight + pitch*float64(p.rows(each.full, pitch))
		}
		if needed <= p.height {
			break
		}
	}
	return pitch
}

// boxes draws some of a layer's boxes as one path: squares for armor, and diamonds for structure.
func (p plate) boxes(of layer, from, to int, top, pitch float64) *view.Node {
	const gap = 1.5
	columns, side := p.columns(pitch), max(pitch-gap, 1)
	left := p.x + (p.width-pitch*float64(columns)+gap)/2
	shape := fmt.Sprintf("h%gv%gh%gz", side, side, -side)
	if of.name == "structure" {
		shape = fmt.Sprintf("m%g 0l%[1]g %[1]gl%g %[1]gl%[2]g %[2]gz", pitch/2-gap/4, gap/4-pitch/2)
	}
	var path strings.Builder
	for box := from; box < to; box++ {
		path.WriteString("M" + tenths(left+pitch*float64(box%columns)) + " " + tenths(top+pitch*float64(box/columns)) + shape)
	}
	return view.El("path.boxes."+of.name).Set("d", path.String())
}

// tenths writes a coordinate. There are hundreds in a drawing, and this is much quicker than formatting a fraction.
func tenths(coordinate float64) string {
	whole := int(coordinate * 10)
	return strconv.Itoa(whole/10) + "." + strconv.Itoa(whole%10)
}
