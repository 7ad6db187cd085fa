// Package card draws the picture that a link shows when it unfurls.
package card

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"loremaster/generator/cache"
)

// The size that link previews ask for.
const (
	Width  = 1200
	Height = 630
)

const margin = 88

// design is part of the cache's key: change it with the drawing.
const design = "1"

// Card is a title under a smaller line, on a colour given as #rrggbb.
type Card struct{ Above, Title, Below, Colour string }

// PNG returns the card from the cache, drawing it if it is not there.
func (c Card) PNG(kept cache.Folder) ([]byte, error) {
	key := fmt.Sprintf("%s %q", design, c)
	if picture := kept.Read("card", key); picture != nil {
		return picture, nil
	}
	picture, err := c.draw()
	if err != nil {
		return nil, err
	}
	kept.Write("card", key, picture)
	return picture, nil
}

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// draw uses the coverage of the white ink as an index into a ramp from the
// colour to white, which encodes several times faster than full colour.
func (c Card) draw() ([]byte, error) {
	ink := image.NewAlpha(image.Rect(0, 0, Width, Height))
	underline := image.Rect(margin, 176, margin+120, 184)
	draw.Draw(ink, underline, image.Opaque, image.Point{}, draw.Src)
	texts := []text{
		{words: c.Above, size: 40, baseline: 136, mostLines: 1},
		{words: c.Title, size: 92, baseline: 310, mostLines: 2},
		{words: c.Below, size: 32, baseline: Height - 72, mostLines: 1},
	}
	for _, text := range texts {
		if err := text.drawOn(ink); err != nil {
			return nil, err
		}
	}
	var out bytes.Buffer
	err := png.Encode(&out, &image.Paletted{Pix: ink.Pix, Stride: ink.Stride, Rect: ink.Rect, Palette: ramp(c.Colour)})
	return out.Bytes(), err
}

// text is some words and their place on a card, in pixels.
type text struct {
	words                     string
	size, baseline, mostLines int
}

func (t text) drawOn(ink *image.Alpha) error {
	parsed, err := typeface()
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(t.size), DPI: 72})
	if err != nil {
		return err
	}
	for _, r := range t.words {
		if _, drawn := face.GlyphAdvance(r); !drawn {
			return nil // a script that the font lacks; the preview's own title says it
		}
	}
	pen := font.Drawer{Dst: ink, Src: image.Opaque, Face: face}
	lineHeight := float64(t.size) * 1.2
	for i, line := range wrap(face, t.words, t.mostLines) {
		pen.Dot = fixed.P(margin, t.baseline+int(float64(i)*lineHeight))
		pen.DrawString(line)
	}
	return nil
}

// wrap breaks words into at most so many lines, and ends the last with an ellipsis if some are left over.
func wrap(face font.Face, words string, most int) (lines []string) {
	fits := func(line string) bool { return font.MeasureString(face, line).Ceil() <= Width-2*margin }
	for _, word := range strings.Fields(words) {
		last := len(lines) - 1
		switch {
		case last >= 0 && fits(lines[last]+" "+word+"…"):
			lines[last] += " " + word
		case len(lines) < most:
			lines = append(lines, word)
		default:
			lines[last] += "…"
			return lines
		}
	}
	return lines
}

// ramp runs from the colour, darkened until white reads well on it, to white.
func ramp(colour string) color.Palette {
	r, g, b := 0x2f, 0x3e, 0x4e
	_, _ = fmt.Sscanf(colour, "#%02x%02x%02x", &r, &g, &b) // no colour leaves the slate above
	const brightest = 105
	for luma(r, g, b) > brightest {
		r, g, b = r*9/10, g*9/10, b*9/10
	}
	palette := make(color.Palette, 256)
	for i := range palette {
		mix := func(from int) uint8 { return uint8(from + (255-from)*i/255) }
		palette[i] = color.RGBA{R: mix(r), G: mix(g), B: mix(b), A: 255}
	}
	return palette
}

// luma is how bright a colour looks, from 0 to 255, by the weights of ITU-R BT.601.
func luma(r, g, b int) float64 { return float64(299*r+587*g+114*b) / 1000 }
