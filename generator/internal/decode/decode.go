// Package decode fills a struct from plain values, by its tags, and reports every
// value that does not fit. The values may come from TOML, YAML or CSV.
package decode

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/limit"
	"loremaster/generator/problem"
)

// Places finds where the values that are being decoded were written. A document.Document is one.
type Places interface {
	KeyPlace(path string) problem.Place
	ValuePlace(path string) problem.Place
	Place(path string, offset int) problem.Place
}

// A Decoder decodes one record, one page's front matter or site.toml.
type Decoder struct {
	Places
	Problems *problem.List
	// KeysLost is set if some of the keys were in a part of the file that could not
	// be read. A required key that is missing is then not reported as a second mistake.
	KeysLost bool
	// DecimalComma is set for CSV from a country that writes a thousand and a half as 1.000,5.
	DecimalComma bool
	// NoteOn, if set, gives a note for an unknown key at the top level, or "" for the usual one.
	NoteOn func(key string) string

	broken    bool
	spellings Spellings
}

// Broken reports whether a value that later checks rest on could not be read.
// To go on with the record would report the same mistake in other words.
func (d *Decoder) Broken() bool { return d.broken }

// Spellings returns the keys that were misspelt, and were read as they were meant.
func (d *Decoder) Spellings() Spellings { return d.spellings }

// Struct fills the struct that a pointer leads to. what names it in messages, as in "rule".
// A misspelt key is added to the values under its right name.
func (d *Decoder) Struct(values map[string]any, pointer any, what string) {
	d.table(values, reflect.ValueOf(pointer).Elem(), "", what)
}

func (d *Decoder) table(values map[string]any, into reflect.Value, path, what string) {
	keys := Keys(into.Type())
	misspelt := d.unknownKeys(values, keys, path, what)
	for i := range keys {
		key := &keys[i]
		field := into.FieldByIndex(key.index)
		value, given := values[key.Name]
		typed, isMisspelt := misspelt[key.Name]
		switch {
		case given:
			d.value(value, field, document.Join(path, key.Name), key)
		case isMisspelt:
			// Read on as if the key were spelt right, to find the other mistakes.
			values[key.Name] = values[typed]
			d.quietly(values[typed], field, document.Join(path, typed), key)
			d.spellings = append(d.spellings, spelling{meant: document.Join(path, key.Name), typed: document.Join(path, typed)})
		case key.Required:
			d.missing(values, path, what, key)
		}
	}
}

// quietly decodes a value and reports nothing.
func (d *Decoder) quietly(value any, into reflect.Value, path string, key *Key) {
	quiet := Decoder{Places: d.Places, Problems: new(problem.List)}
	quiet.value(value, into, path, key)
	d.broken = d.broken || quiet.broken
}

func (d *Decoder) missing(values map[string]any, path, what string, key *Key) {
	d.lose(key)
	if d.KeysLost {
		return
	}
	value := example(key)
	if name, _ := values["name"].(string); key.Name == "id" && AsID(name) != "" {
		value = strconv.Quote(AsID(advice.Clip(name)))
	}
	d.Problems.Add(d.KeyPlace(path), "this %s has no %q; add a line such as %s = %s", what, key.Name, key.Name, value)
}

// lose notes that a key's value could not be read. A record can be checked further without its prose, but not without its id.
func (d *Decoder) lose(key *Key) {
	if !key.Prose || key.Name == "id" {
		d.broken = true
	}
}

func (d *Decoder) value(value any, into reflect.Value, path string, key *Key) {
	if len(*d.Problems) > limit.Problems {
		d.broken = true
		return
	}
	items, isList := value.([]any)
	values, isTable := value.(map[string]any)
	switch kind := into.Kind(); {
	case kind == reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		d.value(value, into.Elem(), path, key)
	case kind == reflect.Slice && isList:
		d.list(items, into, path, key)
	case kind == reflect.Map && isTable:
		into.Set(reflect.MakeMapWithSize(into.Type(), len(values)))
		d.entries(values, into, path, "", key)
	case kind == reflect.Struct && isTable:
		d.table(values, into, path, strings.ToLower(into.Type().Name()))
	default:
		d.scalar(value, into, path, key)
	}
}

func (d *Decoder) scalar(value any, into reflect.Value, path string, key *Key) {
	fits := setScalar(value, into)
	switch {
	case !fits:
		d.mismatch(value, into.Type(), path, key)
	case into.Kind() == reflect.String:
		into.SetString(d.checkText(into.String(), path, key))
	}
}

func (d *Decoder) list(items []any, into reflect.Value, path string, key *Key) {
	if len(items) > limit.Rows {
		d.Problems.Add(d.KeyPlace(path), "%q has too many items; the limit is %d", key.Name, limit.Rows)
		d.lose(key)
		return
	}
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	wantsTables := into.Type().Elem().Kind() == reflect.Struct
	for i, item := range items {
		d.value(item, into.Index(i), document.Item(path, i), key)
		if _, isTable := item.(map[string]any); wantsTables && !isTable {
			return // a list whose items are all of the wrong sort is one mistake
		}
	}
}

// entries fills a map. TOML reads enemy.units = 4 as a table within a table,
// so in a map of single values such keys are joined up again.
func (d *Decoder) entries(values map[string]any, into reflect.Value, path, prefix string, key *Key) {
	itemType := into.Type().Elem()
	wantsTables := slices.Contains([]reflect.Kind{reflect.Struct, reflect.Map, reflect.Pointer}, itemType.Kind())
	for _, name := range slices.Sorted(maps.Keys(values)) {
		dotted := document.Join(prefix, name)
		if nested, isTable := values[name].(map[string]any); isTable && !wantsTables {
			d.entries(nested, into, path, dotted, key)
			continue
		}
		item := reflect.New(itemType).Elem()
		d.value(values[name], item, document.Join(path, dotted), key)
		into.SetMapIndex(reflect.ValueOf(dotted).Convert(into.Type().Key()), item)
	}
}
