package render

import (
	"fmt"
	"html/template"
	"strings"
	"unicode/utf8"

	"loremaster/rules/names"
	"loremaster/rules/view"
)

// The measures of an order of battle, which is drawn to fill a phone's width.
const (
	chartWidth  = 360.0
	rowHeight   = 44.0
	boxHeight   = 32.0
	boxGap      = 6.0
	trunkWidth  = 12.0
	headWidth   = 112.0
	leastBox    = 40.0
	letterWidth = 7.2
	longestHead = 15
	longestBox  = 10
)

// OrderOfBattle draws a row for each formation under this one, with a box for
// each of that formation's own parts. Every box is a link.
func (f formationMethods) OrderOfBattle() template.HTML {
	var lines strings.Builder
	var boxes []*view.Node
	y := -rowHeight / 2
	trunk := 0.0
	for _, head := range f.view.Subordinates() {
		y += rowHeight
		trunk = y
		fmt.Fprintf(&lines, "M1 %gH%g", y, trunkWidth)
		boxes = append(boxes, head.box(clip(head.Designation(), longestHead), trunkWidth, y, headWidth).Class("head"))
		x := trunkWidth + headWidth
		for _, part := range head.Subordinates() {
			word, _, _ := strings.Cut(part.Designation(), " ")
			word = clip(word, longestBox)
			width := max(leastBox, widthOf(word)+boxGap)
			if x+boxGap+width >= chartWidth {
				x = trunkWidth + headWidth
				fmt.Fprintf(&lines, "M%g %gV%gH%g", x+boxGap/2, y, y+rowHeight, x+boxGap)
				y += rowHeight
			} else {
				fmt.Fprintf(&lines, "M%.1f %gh%g", x, y, boxGap)
			}
			boxes = append(boxes, part.box(word, x+boxGap, y, width))
			x += boxGap + width
		}
	}
	fmt.Fprintf(&lines, "M1 0V%g", trunk)
	// A picture's links are hidden from screen readers, so this is a group instead of a Drawing.
	drawing := view.El("svg.order-of-battle", view.El("path").Set("d", lines.String()), boxes)
	drawing.Set("viewBox", fmt.Sprintf("0 0 %g %g", chartWidth, y+rowHeight/2))
	return f.view.Show(drawing.Set("role", "group", "aria-label", f.view.Site().Say("Order of battle of {formation}", f.view.Title)))
}

func (f formationMethods) box(label string, x, middle, width float64) *view.Node {
	return view.El("a", view.El("title", f.view.Title),
		view.El("rect.reach").Set("x", x-boxGap/2, "y", middle-rowHeight/2, "width", width+boxGap, "height", rowHeight),
		view.El("rect").Set("x", x, "y", middle-boxHeight/2, "width", width, "height", boxHeight, "rx", 3),
		view.El("text", label).Set("x", x+width/2, "y", middle),
	).Set("href", f.view.URL(), "aria-label", label+": "+f.view.Title)
}

// Designation is a formation's name in brief: what its id adds to its
// parent's, such as 5th, spelt as in its title. Any other id gives the title.
func (f formationMethods) Designation() string {
	above := f.view.Superiors()
	if above == nil {
		return f.view.Title
	}
	own, extends := strings.CutPrefix(f.view.Slot(), above[0].Slot()+"-")
	if !extends {
		return f.view.Title
	}
	words := strings.Split(own, "-")
	for i, word := range words {
		words[i] = names.Label(word)
		for spelt := range strings.FieldsSeq(f.view.Title) {
			if strings.EqualFold(spelt, own) {
				return spelt
			} else if strings.EqualFold(spelt, word) {
				words[i] = spelt
			}
		}
	}
	return strings.Join(words, " ")
}

// widthOf guesses a label's width, since the reader's font is not known.
func widthOf(label string) float64 {
	broad := strings.Count(strings.ToLower(label), "m") + strings.Count(strings.ToLower(label), "w")
	return letterWidth * (float64(utf8.RuneCountInString(label)) + float64(broad)/2)
}

func clip(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}
