package decode

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// KeysOfKind lists the keys that an author may write in a record of a kind.
func KeysOfKind(kind *book.Description) []Key {
	if kind.Declared == nil {
		return KeysOf(kind.New())
	}
	return ShapeOf(kind.Declared).Keys
}

// A Shape is the keys of the records of a declared kind.
type Shape struct {
	*book.Declaration
	// Keys holds those that every record has, and then one for each field. A field may take the place of one such as source.
	Keys   []Key
	shared int // how many of the Keys are not fields
}

var fieldTypes = map[book.FieldType]reflect.Type{
	book.NumberField: reflect.TypeFor[float64](),
	book.YesNoField:  reflect.TypeFor[bool](),
	book.ListField:   reflect.TypeFor[[]string](),
}

// ShapeOf works out the keys of a declared kind.
func ShapeOf(declared *book.Declaration) *Shape {
	shape := &Shape{Declaration: declared}
	for _, key := range KeysOf(&book.Item{}) {
		if declared.Field(key.Name) == nil {
			key.Required = key.Name == "name"
			shape.Keys = append(shape.Keys, key)
		}
	}
	shape.shared = len(shape.Keys)
	for i := range declared.Fields {
		field := &declared.Fields[i]
		key := Key{
			Name:     field.Key,
			Doc:      field.Label(),
			Type:     fieldTypes[field.Holds()],
			Enum:     field.Choices(),
			Required: field.Required,
			Markdown: field.Holds() == book.TextField || field.Holds() == book.ListField && field.Values == nil,
			Prose:    true, // a record can be checked further without it
		}
		if key.Type == nil {
			key.Type = reflect.TypeFor[string]()
		}
		shape.Keys = append(shape.Keys, key)
	}
	return shape
}

// KeyFor returns the key that a heading or a key means, whatever its case and spacing, or "". A field's name will do.
func (s *Shape) KeyFor(written string) string {
	for _, key := range s.Keys {
		if strings.EqualFold(key.Name, written) {
			return key.Name
		}
	}
	for i := range s.Fields {
		if field := &s.Fields[i]; strings.EqualFold(field.Label(), written) {
			return field.Key
		}
	}
	folded := squeeze(written)
	for _, key := range slices.Backward(s.Keys) {
		if folded != "" && (squeeze(key.Name) == folded || s.Field(key.Name) != nil && squeeze(key.Doc) == folded) {
			return key.Name
		}
	}
	return ""
}

// Item reads a record of a declared kind. It leaves each of the values as it was read, under its right key.
// A record without an id gets one from its name.
func (d *Decoder) Item(values map[string]any, shape *Shape) *book.Item {
	item := &book.Item{Of: shape.Declares(), Values: make(map[string]any, len(values))}
	what := string(item.Of)
	d.respell(values, shape)
	misspelt := d.unknownKeys(values, shape.Keys, "", what)
	for i := range shape.Keys {
		key := &shape.Keys[i]
		value, given := values[key.Name]
		isField := i >= shape.shared
		switch {
		case given && isField:
			d.field(value, item, &shape.Fields[i-shape.shared], key)
		case given:
			d.value(value, reflect.ValueOf(item).Elem().FieldByIndex(key.index), key.Name, key)
		case misspelt[key.Name] != "" && key.Name == "name":
			item.Name, _ = values[misspelt[key.Name]].(string)
		case misspelt[key.Name] != "", isField && item.Replaces != "": // a replacement keeps the fields that it leaves out
		case key.Required:
			d.missing(values, "", what, key)
		}
	}
	if values["id"] == nil {
		item.ID = IDFromName(item.Name, item.Of)
		values["id"] = item.ID
	}
	for i := range shape.Fields {
		delete(values, shape.Fields[i].Key)
	}
	maps.Copy(values, item.Values)
	return item
}

// respell moves the values whose keys are written in another case, or as their fields' names.
func (d *Decoder) respell(values map[string]any, shape *Shape) {
	var others []string
	for written := range values {
		if Find(shape.Keys, written) == nil {
			others = append(others, written)
		}
	}
	slices.Sort(others)
	for _, written := range others {
		key := shape.KeyFor(written)
		if key == "" {
			continue
		}
		if _, twice := values[key]; twice {
			d.Problems.Add(d.KeyPlace(written), "%q means %q, which this record gives already; remove one", advice.Clip(written), key)
		} else {
			values[key] = values[written]
			d.spellings = append(d.spellings, spelling{meant: key, typed: written})
		}
		delete(values, written)
	}
	if len(d.spellings) > 0 {
		d.Places = Respelt{Places: d.Places, Spellings: d.spellings}
	}
}

// Respelt finds each key where it stands under the spelling that its author typed.
type Respelt struct {
	Places    Places
	Spellings Spellings
}

// KeyPlace implements Places.
func (r Respelt) KeyPlace(path string) problem.Place {
	return r.Places.KeyPlace(r.Spellings.Typed(path))
}

// ValuePlace implements Places.
func (r Respelt) ValuePlace(path string) problem.Place {
	return r.Places.ValuePlace(r.Spellings.Typed(path))
}

// Place implements Places.
func (r Respelt) Place(path string, offset int) problem.Place {
	return r.Places.Place(r.Spellings.Typed(path), offset)
}
