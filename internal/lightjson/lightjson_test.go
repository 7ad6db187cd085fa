package lightjson_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"loremaster/internal/lightjson"
	"loremaster/rules/book"
)

func sameJSON(t interface{ Fatalf(string, ...any) }, value any) (standard []byte) {
	standard, err := json.Marshal(value)
	written := lightjson.Write(value)
	var want, got any
	err = errors.Join(err, json.Unmarshal(standard, &want), json.Unmarshal([]byte(written), &got))
	if err != nil || !cmp.Equal(got, want) {
		t.Fatalf("wrote %s, want %s (%v)", written, standard, err)
	}
	return standard
}

// fill gives any value random content.
func fill(t *rapid.T, value reflect.Value) {
	kind := value.Kind()
	switch {
	case !value.CanSet():
	case kind == reflect.Struct:
		for _, field := range value.Fields() {
			fill(t, field)
		}
	case rapid.IntRange(0, 2).Draw(t, "left empty") == 0:
	case kind == reflect.String:
		value.SetString(rapid.StringN(0, 8, -1).Draw(t, "text"))
	case kind == reflect.Bool:
		value.SetBool(true)
	case value.CanInt():
		value.SetInt(int64(rapid.Int32().Draw(t, "whole")))
	case value.CanUint():
		value.SetUint(uint64(rapid.Uint32().Draw(t, "hash")))
	case value.CanFloat():
		value.SetFloat(rapid.Float64Range(-1e30, 1e30).Draw(t, "number") + 0.5)
	case kind == reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(t, value.Elem())
	case kind == reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 2, 2))
		fill(t, value.Index(0))
		fill(t, value.Index(1))
	case kind == reflect.Map:
		key, item := reflect.New(value.Type().Key()).Elem(), reflect.New(value.Type().Elem()).Elem()
		fill(t, key)
		fill(t, item)
		value.Set(reflect.MakeMap(value.Type()))
		value.SetMapIndex(key, item)
	default:
		t.Fatalf("the module cannot read a %s", value.Type())
	}
}

func TestEveryKindOfRecordReadsAndWritesAsInEncodingJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, blank := range book.Kinds {
			record, want, got := blank(), blank(), blank()
			fill(t, reflect.ValueOf(record).Elem())
			text := sameJSON(t, record)
			err := errors.Join(json.Unmarshal(text, want), lightjson.Read(string(text), got))
			if err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("read %s as %+v", text, got)
			}
		}
	})
}

func TestResultsWriteAsInEncodingJSON(t *testing.T) {
	type Inner struct {
		Name string `json:"name"`
		Size int
	}
	type result struct {
		*Inner
		Name   string         `json:"name"`
		Target *int           `json:"target"`
		Pair   [2]float64     `json:"pair,omitzero"`
		Counts map[int]string `json:"counts"`
		Any    any            `json:"any"`
		Left   string         `json:"-"`
		hidden bool
	}
	full := result{
		Inner:  &Inner{Name: "in", Size: 1},
		Name:   "out",
		Target: new(0),
		Pair:   [2]float64{1e21, 1.0 / 3},
		Counts: map[int]string{2: "\xff"},
		Any:    []int{},
		Left:   "x",
		hidden: true,
	}
	sameJSON(t, []any{nil, result{}, full})
}

func FuzzRead(f *testing.F) {
	seeds := []string{
		`{}`, ` {"a": ["\u003c\ud83c\udfb2\ud83c \/\n", null], "": []} `, `{"a":["`, `{"a":[1]}`, `<html>`, `{"a":["\x"]}`,
		`{"a":["\b\f\r\t\\\""]}`,
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var want, got map[string][]string
		err := lightjson.Read(text, &got)
		valid := json.Unmarshal([]byte(text), &want) == nil && utf8.ValidString(text)
		if valid && (err != nil || !cmp.Equal(got, want)) {
			t.Errorf("read %q as %q (%v), want %q", text, got, err, want)
		}
	})
}

func TestDamageIsAnError(t *testing.T) {
	for _, text := range []string{"", "<html>", `[{"id":"a"}`, `[{"id":1}]`, `[{"new":""}]`, `[{"rev":"1"}]`, `[] []`} {
		if err := lightjson.Read(text, new([]book.Rule)); err == nil {
			t.Errorf("%q was read", text)
		}
	}
}
