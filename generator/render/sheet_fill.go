package render

import (
	"bytes"
	"html/template"
	"strings"

	"loremaster/generator/site"
	"loremaster/rules/book"
)

// A side is the room on one side of a sheet, in the type that styles/sheet.css sets. It is as narrow as A4 and as short as
// Letter, less a little, since fonts differ from one machine to the next.
const (
	linesInColumn = 62
	lettersAcross = 116
	// wideTable is how many columns make a table take the sheet's whole width.
	wideTable = 7
)

// A block is something that is printed in one piece.
type block struct {
	lines int
	wide  bool
}

// side is what one side holds: text that may break anywhere, and then blocks.
type side struct {
	columns   int
	textLines int
	blocks    []block
}

func (s side) fits() bool {
	height := linesInColumn
	for _, each := range s.blocks {
		if each.wide {
			height -= each.lines
		}
	}
	if height <= 0 {
		return false
	}
	column, used := s.textLines/height, s.textLines%height
	for _, each := range s.blocks {
		switch {
		case each.wide:
		case each.lines > height:
			return false
		case used+each.lines > height:
			column, used = column+1, each.lines
		default:
			used += each.lines
		}
	}
	return column < s.columns
}

func sideWith(html template.HTML, columns int) side {
	return side{columns: columns, textLines: countLines(string(html), lettersAcross/columns)}
}

// Crowded reports whether the HTML given needs smaller type to fit on one side, and would then fit.
func (s sheetMethods) Crowded(html template.HTML) bool {
	const gainFromSmallerType = 1.35
	paper := sideWith(html, s.view.Sheet.Columns)
	return !paper.fits() && float64(paper.textLines) < gainFromSmallerType*float64(linesInColumn*paper.columns)
}

// Fill returns those of the records in the sheet's fill that there is room for on one side, beside the HTML given.
// The ones that take the whole width come last.
func (s sheetMethods) Fill(beside template.HTML) ([]*View, error) {
	columns := s.view.Sheet.Columns
	paper := sideWith(beside, columns)
	var narrow, wide []*View
	for _, candidate := range s.fillers() {
		measured, err := s.view.page.measure(candidate.Entry, columns)
		if err != nil {
			return nil, err
		}
		fuller := paper
		fuller.blocks = append(fuller.blocks, measured)
		switch {
		case s.view.page.shown[candidate.Entry] || !fuller.fits():
			continue
		case measured.wide:
			wide = append(wide, candidate)
		default:
			narrow = append(narrow, candidate)
		}
		paper = fuller
	}
	return append(narrow, wide...), nil
}

// fillers returns the records that this sheet may fill its side with.
func (s sheetMethods) fillers() []*View {
	if owner := s.view.Sheet.Record; owner != nil {
		if sheet, ok := owner.Record.(*book.Sheet); ok {
			return s.view.GetEach(sheet.Fill)
		}
	}
	return nil
}

type measuredBlock struct {
	entry   *site.Entry
	columns int
}

// measure estimates the room that an entry takes on a sheet of so many columns.
func (p *page) measure(entry *site.Entry, columns int) (block, error) {
	const level = 2
	key := measuredBlock{entry: entry, columns: columns}
	if known, found := p.shared.Load(key); found {
		return known.(block), nil
	}
	var out bytes.Buffer
	aside := &page{Renderer: p.Renderer, entry: p.entry, root: p.root}
	if err := aside.embed(&out, entry, level); err != nil {
		return block{}, err
	}
	html := out.String()
	headings, _, _ := strings.Cut(html, "</tr>")
	measured := block{wide: strings.Count(headings, "</th>") >= wideTable}
	if measured.wide {
		columns = 1
	}
	measured.lines = countLines(html, lettersAcross/columns)
	p.shared.Store(key, measured)
	return measured, nil
}
