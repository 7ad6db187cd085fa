package eventlog

import (
	"reflect"

	"loremaster/rules/words"
)

// Values returns the values of an event that is declared as a struct, for a
// Decide to return. Read turns them back into the struct.
//
// The exported fields are stored in the order of their declaration. That order
// is the stored format: once it is released, a field may only be added at the
// end, and older logs read it as its zero value.
//
//	int, string, bool  one value; an int tagged `log:"omitzero"` stores 0 as nothing
//	struct, array      each of its parts in turn
//	pointer            what it points to, or blanks for nil
//	slice              each item, up to the end of the event, so it comes last;
//	                   tagged `log:"counted"`, its length comes first and more may follow
func Values(event any) []any {
	return appendValues(nil, reflect.ValueOf(event), "")
}

// The tags that a field of an event can have.
const (
	tagKey   = "log"
	omitZero = "omitzero"
	counted  = "counted"
)

func appendValues(values []any, part reflect.Value, tag string) []any {
	switch part.Kind() {
	case reflect.String:
		return append(values, part.String())
	case reflect.Bool:
		return append(values, part.Bool())
	case reflect.Int:
		if tag == omitZero && part.Int() == 0 {
			return append(values, "")
		}
		return append(values, int(part.Int()))
	case reflect.Struct:
		for i := range part.NumField() {
			values = appendValues(values, part.Field(i), tagOf(part, i))
		}
		return values
	case reflect.Slice, reflect.Array:
		if tag == counted {
			values = append(values, part.Len())
			tag = ""
		}
		for i := range part.Len() {
			values = appendValues(values, part.Index(i), tag)
		}
		return values
	case reflect.Pointer:
		if !part.IsNil() {
			return appendValues(values, part.Elem(), tag)
		}
		for range appendValues(nil, reflect.Zero(part.Type().Elem()), tag) {
			values = append(values, "")
		}
		return values
	}
	panic("eventlog: an event cannot hold a " + part.Type().String())
}

func tagOf(structure reflect.Value, field int) string {
	return structure.Type().Field(field).Tag.Get(tagKey)
}

// Read returns an event as the struct that Values was given. It ends the replay
// at this event if a number cannot be read.
func Read[T any](e Event) T {
	var event T
	from := reader{event: e}
	from.fill(reflect.ValueOf(&event).Elem())
	return event
}

// reader goes through the values of an event in order.
type reader struct {
	event Event
	next  int
}

// advance returns the place of the next value, and moves past it.
func (r *reader) advance() int {
	r.next++
	return r.next - 1
}

func (r *reader) fill(part reflect.Value) {
	switch part.Kind() {
	case reflect.String:
		part.SetString(r.event.Text(r.advance()))
	case reflect.Bool:
		part.SetBool(r.event.Flag(r.advance()))
	case reflect.Int:
		part.SetInt(int64(r.event.Int(r.advance())))
	case reflect.Struct:
		r.fillStruct(part)
	case reflect.Array:
		for i := range part.Len() {
			r.fill(part.Index(i))
		}
	case reflect.Slice:
		r.fillRest(part)
	case reflect.Pointer:
		r.fillPointer(part)
	default:
		panic("eventlog: an event cannot hold a " + part.Type().String())
	}
}

func (r *reader) fillStruct(structure reflect.Value) {
	for i := range structure.NumField() {
		part := structure.Field(i)
		if part.Kind() != reflect.Slice || tagOf(structure, i) != counted {
			r.fill(part)
			continue
		}
		for range r.event.Between(r.advance(), 0, maxList) {
			r.addItem(part)
		}
	}
}

// fillRest reads items up to the end of the event.
func (r *reader) fillRest(list reflect.Value) {
	for r.next < r.event.Len() {
		start := r.next
		r.addItem(list)
		// One item's width says how many more there are, so the list grows only once more.
		width := r.next - start
		if left := r.event.Len() - r.next; left > 0 {
			list.Grow((left + width - 1) / width)
		}
	}
}

func (r *reader) addItem(list reflect.Value) {
	last := list.Len()
	list.Grow(1)
	list.SetLen(last + 1)
	r.fill(list.Index(last))
}

// fillPointer leaves the pointer nil if all its values are blank.
func (r *reader) fillPointer(pointer reflect.Value) {
	first := r.next
	target := reflect.New(pointer.Type().Elem())
	r.fill(target.Elem())
	for at := first; at < r.next; at++ {
		if r.event.Text(at) != "" {
			pointer.Set(target)
			return
		}
	}
}

// Within returns a number of this event, and ends the replay here unless it lies from least to most.
func (Event) Within(number, least, most int) int {
	if number < least || number > most {
		panic(invalidEvent{reason: words.Error("it has {number} in place of a number from {least} to {most}", number, least, most)})
	}
	return number
}
