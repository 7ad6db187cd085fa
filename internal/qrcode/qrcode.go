// Package qrcode draws links as QR codes, for the build and the browser alike.
package qrcode

import (
	"strconv"
	"strings"

	"rsc.io/qr/coding"

	"loremaster/rules/view"
)

// margin is the blank border that a scanner needs, in squares.
const margin = 4

// Draw returns a link's code as a picture, or a note if the link is too long for one.
// It is the DrawQR of a view.HTML.
func Draw(link string) *view.Node {
	code := encode(link)
	if code == nil {
		return view.El("span.muted", "This link is too long for a QR code.")
	}
	side := float64(code.Size + 2*margin)
	return view.Drawing("QR code of the link", side, side,
		view.El("rect").Set("width", side, "height", side, "fill", "#fff"),
		view.El("path").Set("d", strokes(code), "stroke", "#000"),
	).Class("qr").Set("shape-rendering", "crispEdges")
}

// encode uses package coding directly: its parent would bring image/png into the module.
func encode(text string) *coding.Code {
	for version := coding.Version(coding.MinVersion); version <= coding.MaxVersion; version++ {
		if coding.String(text).Bits(version) > 8*version.DataBytes(coding.L) {
			continue
		}
		plan, err := coding.NewPlan(version, coding.L, 0)
		if err != nil {
			return nil
		}
		code, _ := plan.Encode(coding.String(text))
		return code
	}
	return nil
}

// strokes draws each run of dark squares as a line.
func strokes(code *coding.Code) string {
	var path strings.Builder
	for y := range code.Size {
		for x := 0; x < code.Size; x++ {
			start := x
			for code.Black(x, y) {
				x++
			}
			if x > start {
				// The line runs along the middle of the row.
				path.WriteString("M" + strconv.Itoa(start+margin) + " " + strconv.Itoa(y+margin) + ".5")
				path.WriteString("h" + strconv.Itoa(x-start))
			}
		}
	}
	return path.String()
}
