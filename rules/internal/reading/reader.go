// Package reading is how a procedure reads its tables and numbers. A function
// that reads through a Reader serves twice: a tool calls it for the values, and
// the site's check calls it for the faults, each with its place in the record.
package reading

import (
	"errors"
	"fmt"
	"math"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Reader reads records, and notes each fault that it meets. After a fault it
// goes on with a harmless value, so that one pass finds them all.
type Reader struct {
	Book *book.Book

	used    []book.Record
	faults  []book.Fault
	missing []string // the records that the book lacks, as: table "weather"
}

// Check returns the faults that the reads meet, if the book offers the tool.
func Check(b *book.Book, user *tool.Tool, reads ...func(*Reader)) []book.Fault {
	if !user.Offered(b) {
		return nil
	}
	in := &Reader{Book: b}
	for _, read := range reads {
		read(in)
	}
	// Only a warning: a site for another game may have the tool's ids by chance.
	for _, lacking := range in.missing {
		message := fmt.Sprintf("this id turns on the %s tool, which also needs the %s", user.Name, lacking)
		in.Add(book.Fault{Record: b.Any(user.Needs[0]), Key: "id", Message: message, Warning: true})
	}
	return in.faults
}

// Read returns what read makes of the book, and the first fault that it met.
// The records that it used count as read.
func Read[T any](b *book.Book, read func(*Reader) T) (T, error) {
	in := &Reader{Book: b}
	value := read(in)
	in.countAsRead(b)
	return value, in.err()
}

// Need is Read for a tool, whose run stops at a fault. It reads once for each
// name, and every run shares the value.
func Need[T any](r *tool.Run, name string, read func(*Reader) T) T {
	type outcome struct {
		in    *Reader
		value T
	}
	kept := book.Index(r.Book, name, func() outcome {
		in := &Reader{Book: r.Book}
		return outcome{in: in, value: read(in)}
	})
	kept.in.countAsRead(r.Book)
	if err := kept.in.err(); err != nil {
		tool.Stop(err)
	}
	return kept.value
}

func (in *Reader) countAsRead(b *book.Book) {
	for _, record := range in.used {
		b.Read(record)
	}
}

func (in *Reader) err() error {
	if len(in.missing) > 0 {
		return errors.New("this site has no " + in.missing[0])
	}
	for _, fault := range in.faults {
		if !fault.Warning {
			return fmt.Errorf("%s: %s", fault.Record.Head().Name, fault.Message)
		}
	}
	return nil
}

// Add notes a fault, unless the same value has one already.
func (in *Reader) Add(fault book.Fault) {
	// A value's faults come one after another, so the last is the one to compare with.
	if count := len(in.faults); count > 0 {
		last := in.faults[count-1]
		if last.Record == fault.Record && last.Key == fault.Key && !last.Warning {
			return
		}
	}
	in.faults = append(in.faults, fault)
}

// Fail notes an error at one key of a record.
func (in *Reader) Fail(record book.Record, key, format string, args ...any) {
	in.Add(book.Fault{Record: record, Key: key, Message: fmt.Sprintf(format, args...)})
}

// Numbers is the numbers of a rule or of an item of equipment.
type Numbers struct {
	Record book.Record // nil if the book lacks it

	in *Reader
}

// Numbers finds the numbers of the rule or the item with this id.
func (in *Reader) Numbers(id string) Numbers {
	record := in.Book.Lookup("rule", id)
	if record == nil {
		record = in.Book.Lookup("equipment", id)
	}
	if record == nil {
		in.missing = append(in.missing, fmt.Sprintf("record %q", id))
		return Numbers{in: in}
	}
	return in.NumbersOf(record)
}

// NumbersOf returns the numbers of a rule or an item.
func (in *Reader) NumbersOf(record book.Record) Numbers {
	in.used = append(in.used, record)
	return Numbers{Record: record, in: in}
}

// Number reads a number that must be there, and within bounds.
func (n Numbers) Number(name string, least, most float64) float64 {
	if n.Record == nil {
		return least
	}
	number, given := n.in.Book.ReadNumber(n.Record, name)
	switch {
	case !given:
		n.in.Fail(n.Record, "numbers", "a tool needs numbers.%s, which this record lacks", name)
	case !within(number, least, most):
		n.in.Fail(n.Record, "numbers."+name, "numbers.%s must be from %v to %v, not %v", name, least, most, number)
	default:
		return number
	}
	return least
}

// Whole reads a count or a modifier that must be there, and within bounds.
func (n Numbers) Whole(name string, least, most int) int {
	number := n.Number(name, float64(least), float64(most))
	if number != math.Trunc(number) {
		n.in.Fail(n.Record, "numbers."+name, "numbers.%s must be a whole number, not %v", name, number)
	}
	return int(number)
}

// Wholes reads several numbers with the same bounds, for their faults alone.
func (n Numbers) Wholes(least, most int, names ...string) {
	for _, name := range names {
		n.Whole(name, least, most)
	}
}

// Optional is Wholes for numbers that a record may leave out.
func (n Numbers) Optional(least, most int, names ...string) {
	for _, name := range names {
		if n.Record == nil {
			return
		}
		if _, given := n.in.Book.ReadNumber(n.Record, name); given {
			n.Whole(name, least, most)
		}
	}
}

// within is false for NaN.
func within(number, least, most float64) bool { return number >= least && number <= most }
