// Package schema describes a site's keys, from the Go types that hold them: as
// JSON Schemas for editors, and as a reference for people.
package schema

import (
	"encoding/json"
	"reflect"
	"strings"

	"loremaster/generator/internal/decode"
	"loremaster/generator/load"
	"loremaster/rules/book"
)

type object = map[string]any

// DataFor is the JSON Schema of a file under data/ that may hold these kinds.
func DataFor(described book.Descriptions) []byte {
	kinds, defaults, needs := object{}, object{}, object{}
	for _, description := range described {
		kind := string(description.Kind)
		record, required := recordOf(description)
		needs[kind] = object{"items": object{"required": required}}
		kinds[kind] = object{"type": "array", "items": record}
		for _, key := range decode.KeysOfKind(description) {
			if _, seen := defaults[key.Name]; !seen && key.Name != "id" {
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
func Site() []byte { return encode("Loremaster site.toml", table(reflect.TypeFor[load.Config]())) }

// FilesFor gives both schemas by the names of their files.
func FilesFor(kinds book.Descriptions) map[string][]byte {
	return map[string][]byte{"data.schema.json": DataFor(kinds), "site.schema.json": Site()}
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

func table(of reflect.Type) object { return tableOfKeys(decode.Keys(of)) }

func tableOfKeys(keys []decode.Key) object {
	properties, required := object{}, []string{}
	for _, key := range keys {
		property := value(key.Type, key)
		property["description"] = key.Doc
		properties[key.Name] = property
		if key.Required {
			required = append(required, key.Name)
		}
	}
	schema := closed(properties)
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

func value(of reflect.Type, key decode.Key) object {
	switch of {
	case reflect.TypeFor[book.Value]():
		return object{"type": []string{"string", "number", "boolean", "array"}}
	case reflect.TypeFor[book.Date]():
		return object{} // editors differ on what type a TOML date has
	case reflect.TypeFor[[]book.Row]():
		return object{"type": []string{"array", "string"}, "items": table(of.Elem())}
	}
	switch of.Kind() {
	case reflect.Pointer:
		return value(of.Elem(), key)
	case reflect.Slice:
		return object{"type": "array", "items": value(of.Elem(), key)}
	case reflect.Map:
		// A dotted key, such as enemy.units, is a table within the table.
		return object{"type": "object", "additionalProperties": object{"anyOf": []object{value(of.Elem(), key), {"type": "object"}}}}
	case reflect.Struct:
		return table(of)
	case reflect.Bool:
		return object{"type": "boolean"}
	case reflect.Float64:
		return object{"type": "number"}
	case reflect.String:
		return text(key)
	default:
		return object{"type": "integer"}
	}
}

func text(key decode.Key) object {
	schema := object{"type": "string"}
	switch {
	case key.Enum != nil:
		schema["enum"] = key.Enum
	case key.Name == "books":
		schema["enum"] = load.Books()
	case key.Name == "id" || key.Name == "aliases":
		schema["pattern"], schema["maxLength"] = "^[a-z0-9-]+$", load.MaxIDLength
	}
	return schema
}
