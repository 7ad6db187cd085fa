package render

import (
	"bytes"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"

	"loremaster/generator/site"
	"loremaster/rules/view"
)

// A cardSize is one of the classes in styles/cards.css, with the room that it gives a record's words.
type cardSize struct {
	class          string
	letters, lines int // on one line, and on the card
}

// cardSizes goes from the usual card, through the same in smaller type, to wider and taller ones.
var cardSizes = []cardSize{
	{class: "card", letters: 38, lines: 19},
	{class: "card dense", letters: 47, lines: 25},
	{class: "card dense double", letters: 100, lines: 25},
	{class: "card dense triple", letters: 152, lines: 25},
	{class: "card dense triple tall", letters: 152, lines: 76},
}

// Cards is a card for each record of the kind that this sheet is for. The
// larger ones come last, so that all the others are nine to a side.
func (k kindMethods) Cards() (template.HTML, error) {
	const standardSizes = 2
	page := k.view.page
	return collect(func(out *bytes.Buffer) error {
		larger := make([][]byte, len(cardSizes))
		var card bytes.Buffer
		for _, entry := range tableOf(page.site, k.view.Sheet.Record).records {
			card.Reset()
			size, err := page.writeCard(&card, entry)
			switch {
			case err != nil:
				return err
			case size < standardSizes:
				out.Write(card.Bytes())
			default:
				larger[size] = append(larger[size], card.Bytes()...)
			}
		}
		out.Write(slices.Concat(larger...))
		return nil
	})
}

// writeCard writes a record's card, and returns the index of its size.
func (p *page) writeCard(out *bytes.Buffer, entry *site.Entry) (size int, err error) {
	const level = 2
	shown := p.view(entry, level)
	shown.repeated = true
	face, err := shown.Include("sheets/card.html")
	if err != nil {
		return 0, err
	}
	size = slices.IndexFunc(cardSizes, func(each cardSize) bool { return countLines(string(face), each.letters) <= each.lines })
	if size < 0 {
		// It would not fit on a whole side.
		size = len(cardSizes) - 1
		face, err = shown.Include("sheets/card-cut-short.html")
	}
	write(out, `<section class="`, cardSizes[size].class, `" data-id="`, view.Escape(entry.ID), `">`, string(face), "</section>")
	return size, err
}

// cardParts gives the lines that an element of a card takes besides those of its words. Each starts a new line.
var cardParts = map[string]float64{
	"h2": 0.8, "h3": 0.6, "h4": 0.6, "h5": 0.6, "h6": 0.6,
	"p": 0.3, "li": 0, "tr": 0.4, "br": 0, "div": 0, "dl": 0.3, "pre": 1, "img": 8,
}

// countLines estimates how many lines some HTML fills. A card grows if this is too few, and is never cut off.
func countLines(html string, lettersOnLine int) int {
	const perFigure = 3 // a figure's name and value share a width, with this many letters between it and the next
	lines, letters, inFigures := 0.0, 0, false
	endLine := func() {
		full := float64((letters + lettersOnLine - 1) / lettersOnLine)
		if inFigures {
			full *= 2.2
		}
		lines += full
		letters = 0
	}
	for html != "" {
		text, tag := nextTag(html)
		html = html[len(text)+len(tag):]
		letters += utf8.RuneCountInString(strings.Trim(text, "\n"))
		name := strings.TrimPrefix(tag, "<")
		extra, startsLine := cardParts[name[:wordEnd(name)]]
		switch {
		case inFigures && tag != "</dl>":
			if tag == "<dd>" {
				letters += perFigure
			}
		case startsLine || tag == "</dl>":
			endLine()
			lines += extra
			inFigures = strings.Contains(tag, `class="figures"`)
		}
	}
	endLine()
	return int(lines + 0.5)
}

// Opening is as much of a record's fields, and then of its text, as the largest card holds.
func (k kindMethods) Opening() string {
	const room = 9000
	lines := k.view.Described.Lines(k.view.Site().Book, k.view.Record)
	return site.Shorten(strings.Join(append(lines, k.view.Record.Head().Text), " · "), room)
}
