package lightjson

import (
	"reflect"
	"strconv"
)

// Write returns a value as JSON. A map's keys come in no order.
func Write(value any) string { return string(write(nil, reflect.ValueOf(value))) }

func write(out []byte, value reflect.Value) []byte {
	kind := value.Kind()
	switch {
	case kind == reflect.String:
		return quote(out, value.String())
	case kind == reflect.Bool:
		return strconv.AppendBool(out, value.Bool())
	case value.CanInt():
		return strconv.AppendInt(out, value.Int(), 10)
	case value.CanUint():
		return strconv.AppendUint(out, value.Uint(), 10)
	case value.CanFloat():
		return strconv.AppendFloat(out, value.Float(), 'g', -1, 64)
	case kind == reflect.Struct:
		return writeStruct(out, value)
	case kind == reflect.Array:
		return writeList(out, value)
	case kind == reflect.Invalid || value.IsNil():
		return append(out, "null"...)
	case kind == reflect.Map:
		return writeMap(out, value)
	case kind == reflect.Slice:
		return writeList(out, value)
	}
	return write(out, value.Elem()) // a pointer or an interface
}

func writeList(out []byte, list reflect.Value) []byte {
	out = append(out, '[')
	for i := range list.Len() {
		out = write(out, list.Index(i))
		out = append(out, ',')
	}
	return end(out, ']')
}

func writeMember(out []byte, key string, value reflect.Value) []byte {
	out = quote(out, key)
	out = append(out, ':')
	out = write(out, value)
	return append(out, ',')
}

func writeStruct(out []byte, structure reflect.Value) []byte {
	out = append(out, '{')
	for _, field := range fieldsOf(structure.Type()) {
		value, err := structure.FieldByIndexErr(field.index)
		if err != nil {
			continue // it is in an embedded struct whose pointer is nil
		}
		omitted := (field.omitEmpty && empty(value)) || (field.omitZero && value.IsZero())
		if !omitted {
			out = writeMember(out, field.key, value)
		}
	}
	return end(out, '}')
}

func writeMap(out []byte, table reflect.Value) []byte {
	out = append(out, '{')
	for entry := table.MapRange(); entry.Next(); {
		key := entry.Key().String()
		if entry.Key().CanInt() {
			key = strconv.FormatInt(entry.Key().Int(), 10)
		}
		out = writeMember(out, key, entry.Value())
	}
	return end(out, '}')
}

func empty(value reflect.Value) bool {
	if kind := value.Kind(); kind == reflect.Slice || kind == reflect.Map {
		return value.Len() == 0
	}
	return value.Kind() != reflect.Struct && value.IsZero()
}

// end closes a list or an object, in place of its last comma.
func end(out []byte, bracket byte) []byte {
	if out[len(out)-1] == ',' {
		out = out[:len(out)-1]
	}
	return append(out, bracket)
}

func quote(out []byte, text string) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			out = append(out, '\\', b)
		case b < ' ':
			out = append(out, '\\', 'u', '0', '0', hex[b>>4], hex[b&15])
		default:
			out = append(out, b)
		}
	}
	return append(out, '"')
}
