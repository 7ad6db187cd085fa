package site

import (
	"hash/fnv"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"loremaster/rules/book"
)

// field is a key of a record, as package book's tags describe it.
type field struct {
	key   string
	index []int
	is    map[string]bool
	kind  book.Kind // that a ref must have, if any
}

var fieldsByType sync.Map

// fieldsOf returns a struct's keys, sorted so that their order in Go is not part of a Rev.
func fieldsOf(t reflect.Type) []*field {
	if known, ok := fieldsByType.Load(t); ok {
		fields, _ := known.([]*field)
		return fields
	}
	var fields []*field
	for _, declared := range reflect.VisibleFields(t) {
		key, _, _ := strings.Cut(declared.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		found := &field{key: key, index: declared.Index, is: map[string]bool{}}
		for tag := range strings.SplitSeq(declared.Tag.Get("is"), ",") {
			name, value, _ := strings.Cut(tag, "=")
			found.is[name] = true
			if name == "ref" {
				found.kind = book.Kind(value)
			}
		}
		fields = append(fields, found)
	}
	slices.SortFunc(fields, func(a, b *field) int { return strings.Compare(a.key, b.key) })
	fieldsByType.Store(t, fields)
	return fields
}

// eachTagged visits each text in a record whose field has the tag, with its key path.
func eachTagged(record book.Record, tag string, visit func(key string, field *field, value reflect.Value)) {
	var walk func(path string, field *field, value reflect.Value)
	walk = func(path string, field *field, value reflect.Value) {
		switch value.Kind() {
		case reflect.Pointer:
			walk(path, field, value.Elem())
		case reflect.Struct:
			for _, field := range fieldsOf(value.Type()) {
				if inner := value.FieldByIndex(field.index); (field.is[tag] || nests(inner.Type())) && !inner.IsZero() {
					walk(strings.TrimPrefix(path+"."+field.key, "."), field, inner)
				}
			}
		case reflect.Slice:
			for i := range value.Len() {
				walk(path+"."+strconv.Itoa(i+1), field, value.Index(i))
			}
		case reflect.String:
			if field.is[tag] && value.Len() > 0 {
				visit(path, field, value)
			}
		}
	}
	walk("", nil, reflect.ValueOf(record))
}

func nests(t reflect.Type) bool {
	for t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.Struct
}

// clone copies a value deeply, as the loader's records must not be changed.
func clone(value reflect.Value) reflect.Value {
	copied := reflect.New(value.Type()).Elem()
	copied.Set(value)
	detach(copied)
	return copied
}

func detach(value reflect.Value) {
	switch kind := value.Kind(); {
	case kind == reflect.Struct:
		for i := range value.NumField() {
			if inner := value.Field(i); inner.CanSet() {
				detach(inner)
			}
		}
	case kind == reflect.Pointer && !value.IsNil():
		value.Set(clone(value.Elem()).Addr())
	case kind == reflect.Slice && !value.IsNil():
		value.Set(reflect.AppendSlice(reflect.MakeSlice(value.Type(), 0, value.Len()), value))
		for i := range value.Len() {
			detach(value.Index(i))
		}
	case kind == reflect.Map && !value.IsNil():
		copied := reflect.MakeMapWithSize(value.Type(), value.Len())
		for key, item := range value.Seq2() {
			copied.SetMapIndex(key, clone(item))
		}
		value.Set(copied)
	}
}

// revOf hashes a record's values.
func revOf(record book.Record) uint32 {
	sum := fnv.New32a()
	eachValue(record, func(key []byte, value string) {
		// The key, a zero, the value and a zero. Writing to a hash cannot fail.
		key = append(key, 0)
		key = append(key, value...)
		_, _ = sum.Write(append(key, 0))
	})
	// Revs are added up, so the low bits must depend on every byte.
	mixed := (sum.Sum32() ^ sum.Sum32()>>16) * 0x85ebca6b
	return mixed ^ mixed>>13
}

// eachValue visits a record's values, without its prose. Empty keys are left
// out, so that a key added in a later release changes no link's rev.
func eachValue(record book.Record, visit func(key []byte, value string)) {
	var walk func(path []byte, value reflect.Value)
	walk = func(path []byte, value reflect.Value) {
		switch value.Kind() {
		case reflect.Pointer, reflect.Interface:
			walk(path, value.Elem())
		case reflect.Struct:
			for _, field := range fieldsOf(value.Type()) {
				if inner := value.FieldByIndex(field.index); !field.is["prose"] && !inner.IsZero() {
					walk(append(append(path, '.'), field.key...), inner)
				}
			}
		case reflect.Slice:
			for i := range value.Len() {
				walk(strconv.AppendInt(append(path, '.'), int64(i+1), 10), value.Index(i))
			}
		case reflect.Map:
			keys := value.MapKeys()
			slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
			for _, key := range keys {
				walk(append(append(path, '.'), key.String()...), value.MapIndex(key))
			}
		case reflect.String:
			visit(path[1:], value.String())
		default:
			visit(path[1:], written(value.Interface(), ""))
		}
	}
	walk(make([]byte, 0, 256), reflect.ValueOf(record))
}
