// Package schema describes a site's keys, from the Go types that hold them: as
// JSON Schemas for editors, and as a reference for people.
package schema

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/games"
	"loremaster/generator/internal/decode"
	"loremaster/generator/load"
	"loremaster/rules/book"
)

type object = map[string]any

// A writer makes the parts of a schema.
type writer struct {
	// withoutGames leaves out the keys and the books of the bundled games.
	withoutGames bool
}

func writerFor(described book.Descriptions) writer {
	ofEngine := games.Set{}.Kinds()
	isOfAGame := func(kind *book.Description) bool { return kind.Declared == nil && ofEngine.Of(kind.Kind) == nil }
	return writer{withoutGames: !slices.ContainsFunc(described, isOfAGame)}
}

func (w writer) leavesOut(key decode.Key) bool { return w.withoutGames && key.OfAGame }

// DataFor is the JSON Schema of a file under data/ that may hold these kinds.
func DataFor(described book.Descriptions) []byte {
	w := writerFor(described)
	kinds, defaults, needs := object{}, object{}, object{}
	for _, description := range described {
		kind := string(description.Kind)
		record, required := w.recordOf(description)
		needs[kind] = object{"items": object{"required": required}}
		kinds[kind] = object{"type": "array", "items": record}
		for _, key := range decode.KeysOfKind(description) {
			if _, seen := defaults[key.Name]; !seen && key.Name != "id" && !w.leavesOut(key) {
				defaults[key.Name] = object{"description": key.Doc}
			}
		}
	}
	kinds["defaults"] = closed(defaults)
	file := closed(kinds)
	// The defaults may supply a required key.
	file["if"], file["else"] = object{"required": []string{"defaults"}}, object{"properties": needs}
	return encode("Loremaster records", file)
}

// Site is the JSON Schema of site.toml.
func Site() []byte { return writer{}.site() }

func (w writer) site() []byte {
	return encode("Loremaster site.toml", w.table(reflect.TypeFor[load.Config]()))
}

// FilesFor gives both schemas by the names of their files.
func FilesFor(kinds book.Descriptions) map[string][]byte {
	return map[string][]byte{"data.schema.json": DataFor(kinds), "site.schema.json": writerFor(kinds).site()}
}

func encode(title string, schema object) []byte {
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", title
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(schema) // maps, lists and strings always encode
	return []byte(text.String())
}

func closed(properties object) object {
	return object{"type": "object", "properties": properties, "additionalProperties": false}
}

func (w writer) table(of reflect.Type) object { return w.tableOfKeys(decode.Keys(of)) }

func (w writer) tableOfKeys(keys []decode.Key) object {
	properties, required := object{}, []string{}
	for _, key := range keys {
		if w.leavesOut(key) {
			continue
		}
		property := w.value(key.Type, key)
		property["description"] = key.Doc
		properties[key.Name] = property
		if key.Required {
			required = append(required, key.Name)
		}
	}
	schema := closed(properties)
	// A key that is not offered is still no mistake.
	schema["additionalProperties"] = slices.ContainsFunc(keys, w.leavesOut)
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

func (w writer) value(of reflect.Type, key decode.Key) object {
	switch of {
	case reflect.TypeFor[book.Value]():
		return object{"type": []string{"string", "number", "boolean", "array"}}
	case reflect.TypeFor[book.Date]():
		return object{} // editors differ on what type a TOML date has
	case reflect.TypeFor[[]book.Row]():
		return object{"type": []string{"array", "string"}, "items": w.table(of.Elem())}
	}
	switch of.Kind() {
	case reflect.Pointer:
		return w.value(of.Elem(), key)
	case reflect.Slice:
		return object{"type": "array", "items": w.value(of.Elem(), key)}
	case reflect.Map:
		// A dotted key, such as enemy.units, is a table within the table.
		return object{"type": "object", "additionalProperties": object{"anyOf": []object{w.value(of.Elem(), key), {"type": "object"}}}}
	case reflect.Struct:
		return w.table(of)
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Float64:
		return object{"type": "number"}
	case reflect.String:
		return w.text(key)
	default:
		return object{"type": "integer"}
	}
}

func (w writer) text(key decode.Key) object {
	schema := object{"type": "string"}
	switch {
	case key.Enum != nil:
		schema["enum"] = key.Enum
	case key.Name == "books" && !w.withoutGames:
		schema["enum"] = load.Books()
	case key.Name == "id" || key.Name == "aliases":
		schema["pattern"], schema["maxLength"] = "^[a-z0-9-]+$", load.MaxIDLength
	}
	return schema
}
