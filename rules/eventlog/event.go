// Package eventlog keeps a game as the list of what has happened in it. The list
// is one parameter of a link, so undo is dropping its last event and sharing is
// copying the address. docs/developers/formats.md specifies how it is written.
//
// An event records outcomes: the cards drawn, the price paid, the name rolled.
// Replaying needs no dice and no records, so a game opens whole after the
// site's data has changed.
package eventlog

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/words"
)

// The limits of a log.
const (
	MaxEvents = 10_000
	MaxText   = 200 // characters in one typed value
	maxList   = 10 * MaxText
	maxNumber = 1_000_000
)

// end closes a log. Without it, a link cut inside a number would be misread.
const end = "Z"

// Event is one thing that happened: a capital letter, then its values. A value
// that is not there reads as 0, "" or false, so a later release can add more.
//
// Read gives its values names. That and the methods here end the replay at this
// event when a value does not fit, so an Apply has no errors to handle.
type Event struct {
	Code   byte
	Entry  int // its place in the log, from 1
	values []string
	stop   int // where it ends in the log
}

// Len counts the values, without empty ones at the end.
func (e Event) Len() int { return len(e.values) }

// Text returns a value as text.
func (e Event) Text(i int) string {
	if i >= len(e.values) {
		return ""
	}
	return e.values[i]
}

// Rest returns the values from one on.
func (e Event) Rest(i int) []string { return append([]string{}, e.values[min(i, len(e.values)):]...) }

// Flag returns a yes-or-no value.
func (e Event) Flag(i int) bool { return e.Text(i) == "y" }

// Int returns a number.
func (e Event) Int(i int) int { return e.Between(i, -maxNumber, maxNumber) }

// Between returns a number that must lie from least to most.
func (e Event) Between(i, least, most int) int {
	number, err := strconv.Atoi(cmp.Or(e.Text(i), "0"))
	if err != nil || number < least || number > most {
		panic(invalidEvent{reason: words.Error("its value {place} is not a number from {least} to {most}", i+1, least, most)})
	}
	return number
}

// Expect ends the replay at this event, with the reason, unless ok holds.
func (Event) Expect(ok bool, reason string) {
	if !ok {
		panic(invalidEvent{reason: words.Error(reason)})
	}
}

// invalidEvent is the reason that an event does not fit its game. The tracker recovers from a panic with one.
type invalidEvent struct{ reason error }

var (
	quoter   = strings.NewReplacer(" ", "_", "_", ",_", "~", ",-", ",", ",,")
	unquoter = strings.NewReplacer("_", " ", ",_", "_", ",-", "~", ",,", ",")
)

// Write returns an event as a log holds it. A value is an int, a bool or a string.
func Write(code byte, values ...any) string {
	written := make([]string, len(values))
	for i, value := range values {
		switch value := value.(type) {
		case bool:
			if value {
				written[i] = "y"
			}
		case string:
			written[i] = quote(value)
		default:
			written[i] = fmt.Sprint(value)
		}
	}
	return string(code) + strings.TrimRight(strings.Join(written, "."), ".")
}

// quote puts text between marks, unless it can stand bare.
func quote(text string) string {
	if bare(text) == len(text) {
		return text
	}
	return "~" + quoter.Replace(text) + "~"
}

// Each makes values of a list, to end an event with.
func Each[T any](list []T) []any {
	values := make([]any, len(list))
	for i, item := range list {
		values[i] = item
	}
	return values
}

// Join makes a log of written events.
func Join(events ...string) string {
	if log := strings.Join(events, ""); log != "" {
		return log + end
	}
	return ""
}

// bare counts the bytes at the start of the text that need no quotes.
func bare(text string) (n int) {
	for n < len(text) && isBare(text[n]) {
		n++
	}
	return n
}

func isBare(b byte) bool { return ('a' <= b && b <= 'z') || ('0' <= b && b <= '9') || b == '-' }

func isCode(b byte) bool { return 'A' <= b && b <= 'Z' }

var (
	errCutOff  = words.Error("the log is cut off there")
	errGarbled = words.Error("the log is garbled there")
	errTooMany = words.Error("a log holds at most {most} entries", MaxEvents)
)

// Parse returns the events of a log as far as they can be read, and why it stopped short.
func Parse(log string) ([]Event, error) { return parse(log, 0, 1) }

// parse reads from a place in a log, at which the event with this entry starts.
func parse(log string, at, entry int) (events []Event, err error) {
	// The events share one list of values, since a long campaign has thousands.
	values := make([]string, 0, strings.Count(log[at:], ".")+min(len(log[at:])/8, MaxEvents))
	events = make([]Event, 0, min(len(log[at:])/24, MaxEvents))
	for log != "" && log[at:] != end {
		if len(events) == MaxEvents {
			return events, errTooMany
		}
		code := log[at]
		if !isCode(code) || code == end[0] {
			return events, errGarbled
		}
		first := len(values)
		values, at, err = readValues(values, log, at)
		if err != nil {
			return events, err
		}
		for len(values) > first && values[len(values)-1] == "" {
			values = values[:len(values)-1]
		}
		events = append(events, Event{Code: code, Entry: entry + len(events), values: slices.Clip(values[first:]), stop: at})
	}
	return events, nil
}

// readValues appends the values of the event whose code is at a place in a log. It returns where the next code is.
func readValues(values []string, log string, at int) (_ []string, next int, err error) {
	for {
		value, size := readValue(log[at+1:])
		values = append(values, value)
		at += 1 + size
		switch {
		case at >= len(log):
			return values, at, errCutOff
		case isCode(log[at]):
			return values, at, nil
		case log[at] != '.':
			return values, at, errGarbled
		}
	}
}

// readValue returns the value at the start of the text, and the bytes that it takes there.
func readValue(text string) (value string, size int) {
	if !strings.HasPrefix(text, "~") {
		size = bare(text)
		return text[:size], size
	}
	value, _, _ = strings.Cut(text[1:], "~")
	size = len(value) + len("~~")
	if !strings.Contains(value, ",") {
		// Most text has no escapes, and this is quicker than the replacer.
		return strings.ReplaceAll(value, "_", " "), size
	}
	return unquoter.Replace(value), size
}
