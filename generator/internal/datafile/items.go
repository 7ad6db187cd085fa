package datafile

import (
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/tomltext"
	"loremaster/rules/book"
)

// shapeOf returns the keys of a declared kind, which are worked out once for each file.
func (r *reader) shapeOf(declared *book.Declaration) *decode.Shape {
	if r.shapes[declared] == nil {
		r.shapes[declared] = decode.ShapeOf(declared)
	}
	return r.shapes[declared]
}

// longestListing is the size of the largest file whose records of declared kinds are shown as they are written.
// Nobody reads a longer page of TOML, and to colour it would take a third of the build.
const longestListing = 256 << 10

// readItem reads a record of a declared kind from TOML.
func (r *reader) readItem(raw map[string]any, declared *book.Declaration, at *places) {
	shape := r.shapeOf(declared)
	at.defaulted = r.fillDefaults(raw, shape.Keys)
	decoder := &decode.Decoder{Places: at, Problems: r.problems, KeysLost: r.defaultsLost}
	record := r.decodeItem(raw, shape, decoder)
	if record == nil {
		return
	}
	record.Source = r.Source
	if len(r.Source.Text) <= longestListing {
		record.Listing = tomltext.WithoutEndComments(at.document.Text())
	}
}

// decodeItem adds a record of a declared kind to those of the file, or returns nil.
func (r *reader) decodeItem(raw map[string]any, shape *decode.Shape, decoder *decode.Decoder) *Record {
	item := decoder.Item(raw, shape)
	decoder.CheckIDs(&item.Meta)
	if decoder.Broken() {
		r.unread = append(r.unread, item.Name, item.ID, decode.AsID(item.ID))
		return nil
	}
	r.fieldValues += countValues(item)
	if r.fieldValues > limit.FieldValues {
		const tooMany = "the records of this file have too many values together; the limit is %d"
		r.problems.Add(decoder.Places.ValuePlace("name"), tooMany, limit.FieldValues)
		return nil
	}
	item.Book = layout.BookOf(r.Source.Path)
	record := &Record{Record: item, Raw: raw, Place: decoder.Places.Place}
	r.records = append(r.records, record)
	return record
}

// countValues counts the fields that a record fills, and each item of a list.
func countValues(item *book.Item) (count int) {
	for _, value := range item.Values {
		items, _ := value.([]any)
		count += max(len(items), 1)
	}
	return count
}
