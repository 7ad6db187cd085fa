package markdown

import (
	"regexp"
	"slices"
	"sort"
	"strings"
)

var altText = regexp.MustCompile(` alt="([^"]*)"`)

// A replacement puts words in place of a stretch of the HTML.
type replacement struct {
	textSpan
	words string
	// shift is how far the HTML after it moves, counting the replacements before it.
	shift int32
}

// WithWordsForPictures returns a copy in which each missing picture has given way to its words,
// since it would show as broken. If none is missing, it returns the document itself.
func (d *Doc) WithWordsForPictures(isMissing func(hole int) bool) *Doc {
	replacements := d.picturesToReplace(isMissing)
	if replacements == nil {
		return d
	}
	var html strings.Builder
	copied := int32(0)
	for _, each := range replacements {
		html.WriteString(d.HTML[copied:each.start])
		html.WriteString(each.words)
		copied = each.end
	}
	html.WriteString(d.HTML[copied:])

	return d.movedTo(html.String(), func(offset int32) int32 {
		passed := sort.Search(len(replacements), func(i int) bool { return replacements[i].start >= offset })
		if passed == 0 {
			return offset
		}
		last := replacements[passed-1]
		return max(offset, last.end) + last.shift
	})
}

func (d *Doc) picturesToReplace(isMissing func(hole int) bool) (found []replacement) {
	var last replacement
	for i := range d.Holes {
		at := d.Holes[i].At
		if d.Holes[i].Kind != Src || at < last.end || !isMissing(i) {
			continue
		}
		opening, closing := strings.LastIndexByte(d.HTML[last.end:at], '<'), strings.IndexByte(d.HTML[at:], '>')
		if opening < 0 || closing < 0 {
			continue
		}
		next := replacement{textSpan: textSpan{start: last.end + int32(opening), end: at + int32(closing) + 1}}
		tag := d.HTML[next.start:next.end]
		if !strings.HasPrefix(tag, "<img") {
			continue
		}
		if alt := altText.FindStringSubmatch(tag); alt != nil {
			next.words = alt[1]
		}
		next.shift = last.shift + int32(len(next.words)-len(tag))
		found, last = append(found, next), next
	}
	return found
}

// movedTo returns a copy of the document with other HTML, in which each of its offsets has moved.
func (d *Doc) movedTo(html string, moved func(offset int32) int32) *Doc {
	tables := map[*DiceTable]*DiceTable{nil: nil}
	movedTable := func(original *DiceTable) *DiceTable {
		if _, done := tables[original]; !done {
			table := *original
			table.cells = slices.Clone(table.cells)
			for i, cell := range table.cells {
				table.cells[i].start, table.cells[i].end = moved(cell.start), moved(cell.end)
			}
			tables[original] = &table
		}
		return tables[original]
	}
	doc := *d
	doc.HTML, doc.Holes, doc.dice = html, slices.Clone(d.Holes), slices.Clone(d.dice)
	for i, hole := range doc.Holes {
		doc.Holes[i].At, doc.Holes[i].Table = moved(hole.At), movedTable(hole.Table)
	}
	for i, span := range doc.dice {
		doc.dice[i] = textSpan{start: moved(span.start), end: moved(span.end)}
	}
	doc.blocks = make(map[string]*DiceTable, len(d.blocks))
	for id, table := range d.blocks {
		doc.blocks[id] = movedTable(table)
	}
	return &doc
}
