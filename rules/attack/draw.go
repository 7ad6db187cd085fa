package attack

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

const drawingWidth = 340.0

// RangeBands draws weapons' ranges one under another, on the same scale.
func RangeBands(weapons ...*book.Equipment) *view.Node {
	const lineHeight, labelHeight, shortestScale = 42, 16, 9
	longest := shortestScale
	descriptions := make([]string, len(weapons))
	for i, w := range weapons {
		longest = max(longest, w.Long)
		descriptions[i] = fmt.Sprintf("%s: short to %d, medium to %d, long to %d", w.Name, w.Short, w.Medium, w.Long)
	}
	hexWidth := drawingWidth / float64(longest)
	drawing := view.Drawing(strings.Join(descriptions, "; "), drawingWidth, float64(lineHeight*len(weapons))).Class("bands")
	for i, w := range weapons {
		y := i*lineHeight + labelHeight
		title := view.El("text", w.Name)
		if w.Minimum > 0 {
			title.Add(", minimum range ", w.Minimum)
		}
		drawing.Add(title.Set("y", y-4))
		drawing.Add(band("Short", 0, w.Short, hexWidth, y))
		drawing.Add(band("Medium", w.Short, w.Medium, hexWidth, y))
		drawing.Add(band("Long", w.Medium, w.Long, hexWidth, y))
	}
	return drawing
}

// band draws the hexes after one and up to another, with the band's name if there is room.
func band(name string, after, last int, hexWidth float64, y int) []*view.Node {
	const barHeight, roomForName = 20, 72
	width := hexWidth * float64(last-after)
	label := strconv.Itoa(last)
	if width >= roomForName {
		label = name + " " + label
	}
	bar := view.El("rect.range-" + strings.ToLower(name))
	return []*view.Node{
		bar.Set("x", hexWidth*float64(after), "y", y, "width", max(0, width-1), "height", barHeight),
		view.El("text.limit", label).Set("x", hexWidth*float64(last)-3, "y", y+14),
	}
}

// A curve is a weapon's expected damage at each range, from 1 hex.
type curve struct {
	weapon *book.Equipment
	damage []float64
}

// damagePlot draws curves as steps, and marks the chosen range.
func damagePlot(curves []curve, hexes int) *view.Node {
	const height, floor, tallest, left = 156.0, 136.0, 120.0, 26.0
	most := 1.0
	for _, c := range curves {
		most = max(most, slices.Max(c.damage))
	}
	reach := len(curves[0].damage)
	hexWidth := (drawingWidth - left) / float64(reach)
	xOf := func(hex float64) float64 { return left + hexWidth*hex }
	yOf := func(damage float64) float64 { return floor - tallest*damage/most }

	plot := view.Drawing(describeCurves(curves), drawingWidth, height).Class("damage-plot")
	damagePerTick := 1 + int(most/4)
	for tick := 0; float64(tick) <= most; tick += damagePerTick {
		y := yOf(float64(tick))
		plot.Add(view.El("line").Set("x1", left, "x2", drawingWidth, "y1", y, "y2", y))
		plot.Add(view.El("text.faint", tick).Set("x", left/2, "y", y+4))
	}
	if hexes >= 1 && hexes <= reach {
		plot.Add(view.El("rect.chosen").Set("x", xOf(float64(hexes-1)), "y", floor-tallest-6, "width", hexWidth, "height", tallest+6))
	}
	legend := view.El("p.caption.legend", "Expected damage by range: ")
	for i, c := range curves {
		var points []string
		for at, damage := range c.damage {
			y := yOf(damage)
			points = append(points, fmt.Sprintf("%.1f,%.1f %.1f,%.1f", xOf(float64(at)), y, xOf(float64(at+1)), y))
		}
		series := ".series-" + strconv.Itoa(i+1)
		plot.Add(view.El("polyline"+series).Set("points", strings.Join(points, " ")))
		legend.Add(view.El("span"+series, c.weapon.Name), " ")
	}
	hexesPerLabel := 1 + reach/16
	for hex := 1; hex <= reach; hex += hexesPerLabel {
		plot.Add(view.El("text.faint", hex).Set("x", xOf(float64(hex)-0.5), "y", height-5))
	}
	return view.El("div", plot, legend)
}

// describeCurves gives each curve's figures, a stretch of equal ones at a time.
func describeCurves(curves []curve) (text string) {
	for _, c := range curves {
		var stretches []string
		for at, damage := range c.damage {
			endsStretch := at+1 == len(c.damage) || c.damage[at+1] != damage
			if damage > 0 && endsStretch {
				stretches = append(stretches, fmt.Sprintf("%.1f to range %d", damage, at+1))
			}
		}
		text += c.weapon.Name + " expects " + cmp.Or(strings.Join(stretches, ", "), "no damage") + ". "
	}
	return text
}

// verdict says in words at which ranges each weapon does more.
func verdict(curves []curve) string {
	if len(curves) == 1 {
		return fmt.Sprintf("Expected damage is at most %.1f a shot.", slices.Max(curves[0].damage))
	}
	var sentences []string
	for i, c := range curves {
		if spans := c.leads(curves[1-i]); len(spans) > 0 {
			sentences = append(sentences, "The "+c.weapon.Name+" does more at range "+strings.Join(spans, ", ")+".")
		}
	}
	if len(sentences) == 0 {
		return "They do the same damage at every range."
	}
	return strings.Join(sentences, " ")
}

// leads lists the ranges at which the curve is above another, such as "3" or "1–10".
func (c curve) leads(other curve) (spans []string) {
	const roundingError = 1e-9
	ahead := func(hex int) bool { return hex <= len(c.damage) && c.damage[hex-1] > other.damage[hex-1]+roundingError }
	for hex := 1; hex <= len(c.damage); hex++ {
		if !ahead(hex) {
			continue
		}
		first := hex
		for ahead(hex + 1) {
			hex++
		}
		span := strconv.Itoa(first)
		if hex > first {
			span += "–" + strconv.Itoa(hex)
		}
		spans = append(spans, span)
	}
	return spans
}
