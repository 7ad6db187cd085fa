// Package document parses TOML and YAML into plain values, and finds where each key and value was written.
package document

import (
	"strconv"
	"strings"

	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/tomltext"
	"loremaster/generator/problem"
)

// A Document is a stretch of a file. A path names a place in it by its keys,
// and by the numbers of list items from 1, as in "rows.2.text".
type Document struct {
	// Values holds strings, int64, float64, bool, []any and map[string]any. A date
	// is a string. It is nil if the document has a mistake in its syntax.
	Values map[string]any

	source     *problem.Source
	start, end int
	// spans is worked out when it is first wanted, which for a sound file is never.
	spans func() map[string]span
}

// A span says where a key and its value are in a document.
type span struct{ key, value stretch }

type stretch struct{ offset, length int }

// Join adds a step to a path. Either may be "".
func Join(path, step string) string {
	if path == "" || step == "" {
		return path + step
	}
	return path + "." + step
}

// Item returns the path of the item at an index of a list.
func Item(list string, index int) string { return Join(list, strconv.Itoa(index+1)) }

// Text returns the document as it is written.
func (d *Document) Text() string { return d.source.Text[d.start:d.end] }

func (d *Document) report(problems *problem.List, found *mistake.Mistake) {
	found.Report(problems, d.source, d.start)
}

// nearest returns the span of a path, or else of the nearest one that encloses it.
func (d *Document) nearest(path string) (found span, exact bool) {
	for enclosing := path; enclosing != ""; {
		if found, ok := d.spans()[enclosing]; ok {
			return found, enclosing == path
		}
		enclosing = enclosing[:max(strings.LastIndexByte(enclosing, '.'), 0)]
	}
	return span{}, false
}

func (d *Document) placeOf(s stretch) problem.Place {
	return problem.Place{Source: d.source, Offset: d.start + s.offset, Length: s.length}
}

// KeyPlace finds the key at the end of a path.
func (d *Document) KeyPlace(path string) problem.Place {
	at, _ := d.nearest(path)
	return d.placeOf(at.key)
}

// ValuePlace finds the whole of the value at a path, with its quotes.
func (d *Document) ValuePlace(path string) problem.Place {
	at, _ := d.nearest(path)
	return d.placeOf(at.value)
}

// Place finds a byte of the value at a path.
func (d *Document) Place(path string, offset int) problem.Place {
	at, exact := d.nearest(path)
	place := d.placeOf(at.value)
	written := d.source.Text[place.Offset : place.Offset+place.Length]
	if exact && (strings.HasPrefix(written, `"`) || strings.HasPrefix(written, "'")) {
		skipped := tomltext.WrittenOffset(written, offset)
		place.Offset += skipped
		place.Length = max(place.Length-skipped-len(tomltext.OpeningQuote(written)), 0)
	}
	return place
}
