package movement

import (
	"fmt"
	"strconv"
	"strings"

	"loremaster/rules/view"
)

// Band is one line of a drawing of speeds.
type Band struct {
	Label   string
	Profile Profile
}

const drawingWidth = 340.0

// The layout of a drawing of bands, in its own units.
const (
	lineHeight  = 42
	barHeight   = 20
	labelHeight = 16
	// shortestScale is the fewest MP that the full width stands for.
	shortestScale = 11
	// labelInset is the gap between a label and the end of its bar.
	labelInset = 4
)

// Bands draws profiles one under another on the same scale, each mode ending in its last MP.
func Bands(bands ...Band) *view.Node {
	top := shortestScale
	var described []string
	for _, band := range bands {
		top = max(top, band.Profile.Top())
		described = append(described, band.Label+": "+band.Profile.String())
	}
	drawing := view.Drawing(strings.Join(described, "; "), drawingWidth, float64(lineHeight*len(bands))).Class("bands")
	for i, band := range bands {
		band.draw(drawing, i*lineHeight+labelHeight, drawingWidth/float64(top))
	}
	return drawing
}

// draw adds the band with the top of its bars at y.
func (b Band) draw(drawing *view.Node, y int, widthOfMP float64) {
	drawing.Add(view.El("text", b.Label).Set("y", y-4))
	from := 0
	for mode := Walk; mode <= Overdrive; mode++ {
		limit := b.Profile[mode]
		if limit <= from {
			continue
		}
		width := widthOfMP * float64(limit-from)
		drawing.Add(
			view.El("rect.mode-"+mode.Key()).Set("x", widthOfMP*float64(from), "y", y, "width", width-1, "height", barHeight),
			view.El("text.limit", barLabel(mode, limit, width)).Set("x", widthOfMP*float64(limit)-labelInset, "y", y+14),
		)
		from = limit
	}
}

// barLabel returns the longest of "Sprint 7", "S 7" and "7" that fits in a bar.
func barLabel(mode Mode, limit int, width float64) string {
	// These allow for a wide system font, in bold, with its capital letter.
	const letterWidth, capitalExtra = 7, 7
	number := strconv.Itoa(limit)
	for _, label := range []string{mode.short() + " " + number, mode.short()[:1] + " " + number} {
		if float64(letterWidth*len(label)+capitalExtra+labelInset) <= width {
			return label
		}
	}
	return number
}

// speedCosts returns the tons of engine and gyro at each top speed from 1, as far as the engine table goes.
func (s *subject) speedCosts(fastest int) (tons []float64) {
	for speed := 1; speed <= fastest; speed++ {
		masses, known := s.rules.weigh(s.Unit, s.rules.rating(s.Tons, s.rules.factors[speed]), 0)
		if !known {
			break
		}
		tons = append(tons, masses.Total())
	}
	return tons
}

// costSection shows the mass of the engine and gyro at each top speed that this tonnage can have.
func (s *subject) costSection() *view.Node {
	class, _ := s.rules.class(s.Tons) // the design has passed this check
	fastest := s.rules.fastest(class)
	tons := s.speedCosts(fastest)
	if len(tons) == 0 {
		return nil
	}
	caption := view.El("p.caption", "Tons of engine and gyro at each top speed. ")
	if s.Speed < len(tons) {
		caption.Add("One more MP costs ", tons[s.Speed]-tons[s.Speed-1], " t. ")
	}
	if len(tons) < fastest {
		caption.Add("From ", len(tons)+1, " MP the rating is beyond the engine table.")
	}
	return view.Group(view.El("h2", "What speed costs at ", s.Tons, " tons"), costPlot(tons, fastest, s.Speed), caption)
}

// costPlot draws a bar for each speed that has a mass. Pressing a bar chooses its speed.
func costPlot(tons []float64, fastest, chosen int) *view.Node {
	const height, floor, tallest = 150.0, 132.0, 104.0
	var described []string
	for i, mass := range tons {
		described = append(described, fmt.Sprintf("%d MP %g t", i+1, mass))
	}
	plot := view.Drawing("Engine and gyro by top speed: "+strings.Join(described, ", "), drawingWidth, height).Class("cost-plot")
	step := drawingWidth / float64(fastest)
	for i := range fastest {
		speed := i + 1
		middle := step * (float64(i) + 0.5)
		plot.Add(view.El("text", speed).Set("x", middle, "y", height-4))
		if i >= len(tons) {
			plot.Add(view.El("text.faint", "–").Set("x", middle, "y", floor-4))
			continue
		}
		rise := tallest * tons[i] / max(1, tons[len(tons)-1])
		bar := view.El("rect").Set("x", step*float64(i)+2, "y", floor-rise, "width", step-4, "height", rise)
		bar.Set("data-set", fmt.Sprintf("speed=%d&legs=", speed))
		if speed == chosen {
			bar.Class("chosen")
		}
		plot.Add(bar, view.El("text.faint", tons[i]).Set("x", middle, "y", floor-rise-4))
	}
	return plot
}
