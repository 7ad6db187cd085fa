// Package lightjson reads and writes the JSON of records and answers in the
// WebAssembly module, where encoding/json would add 80 KB to the download. It
// covers plain values and json tags, and its tests hold it to encoding/json.
package lightjson

import (
	"reflect"
	"strings"
)

// field is a struct's field, or one of a struct that it embeds.
type field struct {
	key                 string
	index               []int
	omitEmpty, omitZero bool
}

// layouts needs no lock: the module has one thread.
var layouts = map[reflect.Type][]field{}

func fieldsOf(structure reflect.Type) []field {
	fields, known := layouts[structure]
	if known {
		return fields
	}
	for i := range structure.NumField() {
		for _, each := range fieldsFrom(structure.Field(i), i) {
			fields = add(fields, each)
		}
	}
	layouts[structure] = fields
	return fields
}

// fieldsFrom returns what a struct's declaration at an index gives its JSON: nothing, itself, or all that it embeds.
func fieldsFrom(declared reflect.StructField, index int) (fields []field) {
	key, option, _ := strings.Cut(declared.Tag.Get("json"), ",")
	inner := declared.Type
	if inner.Kind() == reflect.Pointer {
		inner = inner.Elem()
	}
	if declared.Anonymous && key == "" && inner.Kind() == reflect.Struct {
		for _, promoted := range fieldsOf(inner) {
			promoted.index = append([]int{index}, promoted.index...)
			fields = append(fields, promoted)
		}
		return fields
	}
	if !declared.IsExported() || key == "-" {
		return nil
	}
	if key == "" {
		key = declared.Name
	}
	return []field{{key: key, index: []int{index}, omitEmpty: option == "omitempty", omitZero: option == "omitzero"}}
}

// add keeps the outermost of two fields with one key.
func add(fields []field, next field) []field {
	for i, earlier := range fields {
		if earlier.key == next.key {
			if len(next.index) < len(earlier.index) {
				fields[i] = next
			}
			return fields
		}
	}
	return append(fields, next)
}
