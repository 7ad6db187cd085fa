package lightjson

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// ErrDamaged is the error for text that is not JSON, or not that of the value.
var ErrDamaged = errors.New("damaged JSON")

// Read fills in what a pointer points to. A key that a struct lacks is an
// error: the text was then written by another version of Loremaster.
func Read(text string, into any) (err error) {
	defer func() {
		// The reader panics at a wrong byte, and package reflect at a wrong type.
		if recover() != nil {
			err = ErrDamaged
		}
	}()
	r := &reader{rest: text}
	r.read(reflect.ValueOf(into).Elem())
	if strings.TrimSpace(r.rest) != "" {
		return ErrDamaged
	}
	return nil
}

// reader holds the text that is left to read. Reading past its end panics.
type reader struct{ rest string }

func (r *reader) read(into reflect.Value) {
	if r.skip("null") {
		return
	}
	switch into.Kind() {
	case reflect.String:
		into.SetString(r.text())
	case reflect.Bool:
		into.SetBool(r.boolean())
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		r.read(into.Elem())
	case reflect.Slice:
		r.readSlice(into)
	case reflect.Map:
		r.readMap(into)
	case reflect.Struct:
		r.readStruct(into)
	case reflect.Interface:
		r.readAny(into)
	default:
		r.readNumber(into)
	}
}

// readAny reads a value whose type only the text shows. The spaces before it have been passed.
func (r *reader) readAny(into reflect.Value) {
	var model any
	switch r.rest[0] {
	case '"':
		model = ""
	case 't', 'f':
		model = false
	case '[':
		model = []any{}
	case '{':
		model = map[string]any{}
	default:
		model = 0.0
	}
	value := reflect.New(reflect.TypeOf(model)).Elem()
	r.read(value)
	into.Set(value)
}

func (r *reader) readSlice(into reflect.Value) {
	into.Set(reflect.MakeSlice(into.Type(), 0, 0))
	r.eachItem("[", "]", func() {
		last := into.Len()
		into.Grow(1)
		into.SetLen(last + 1)
		r.read(into.Index(last))
	})
}

func (r *reader) readMap(into reflect.Value) {
	into.Set(reflect.MakeMap(into.Type()))
	r.eachItem("{", "}", func() {
		key := reflect.New(into.Type().Key()).Elem()
		key.SetString(r.key())
		value := reflect.New(into.Type().Elem()).Elem()
		r.read(value)
		into.SetMapIndex(key, value)
	})
}

func (r *reader) readStruct(into reflect.Value) {
	fields := fieldsOf(into.Type())
	r.eachItem("{", "}", func() {
		key := r.key()
		at := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
		if at < 0 {
			panic(ErrDamaged)
		}
		r.read(into.FieldByIndex(fields[at].index))
	})
}

// eachItem reads a list or an object, and leaves the reading of each item to a function.
func (r *reader) eachItem(opening, closing string, readItem func()) {
	r.expect(opening)
	if r.skip(closing) {
		return
	}
	readItem()
	for r.skip(",") {
		readItem()
	}
	r.expect(closing)
}

// skip passes any spaces, and then a token if it comes next.
func (r *reader) skip(token string) (found bool) {
	for r.rest[0] <= ' ' {
		r.rest = r.rest[1:]
	}
	r.rest, found = strings.CutPrefix(r.rest, token)
	return found
}

func (r *reader) expect(token string) {
	if !r.skip(token) {
		panic(ErrDamaged)
	}
}

func (r *reader) take(length int) string {
	taken := r.rest[:length]
	r.rest = r.rest[length:]
	return taken
}

func (r *reader) key() string {
	key := r.text()
	r.expect(":")
	return key
}

func (r *reader) boolean() bool {
	if r.skip("true") {
		return true
	}
	r.expect("false")
	return false
}

func (r *reader) readNumber(into reflect.Value) {
	length := len(r.rest) - len(strings.TrimLeft(r.rest, "+-.0123456789eE"))
	number, err := strconv.ParseFloat(r.take(length), 64)
	switch {
	case err != nil:
		panic(err)
	case into.CanInt():
		into.SetInt(int64(number))
	case into.CanUint():
		into.SetUint(uint64(number))
	default:
		into.SetFloat(number)
	}
}

// text reads a string. One with no escape in it is not copied.
func (r *reader) text() string {
	r.expect(`"`)
	var unescaped []byte
	for {
		length := 0
		for r.rest[length] != '"' && r.rest[length] != '\\' {
			length++
		}
		plain := r.take(length)
		if r.skip(`"`) {
			return string(unescaped) + plain
		}
		unescaped = append(unescaped, plain...)
		unescaped = append(unescaped, r.escape()...)
	}
}

// escape reads a backslash and what follows it.
func (r *reader) escape() string {
	if strings.HasPrefix(r.rest, `\u`) {
		return r.unicodeEscapes()
	}
	r.expect(`\`)
	switch letter := r.take(1); letter {
	case `"`, `\`, "/":
		return letter
	case "b":
		return "\b"
	case "f":
		return "\f"
	case "n":
		return "\n"
	case "r":
		return "\r"
	case "t":
		return "\t"
	}
	panic(ErrDamaged)
}

// unicodeEscapes reads a run of them, since a letter beyond U+FFFF takes two.
func (r *reader) unicodeEscapes() string {
	var units []uint16
	for strings.HasPrefix(r.rest, `\u`) {
		r.expect(`\u`)
		unit, err := strconv.ParseUint(r.take(4), 16, 16)
		if err != nil {
			panic(err)
		}
		units = append(units, uint16(unit))
	}
	return string(utf16.Decode(units))
}
