package tool

import (
	"reflect"
	"slices"
	"strconv"

	"loremaster/rules/book"
)

// An Excerpt is a copy of the kinds that a tool Reads, cut down to what that tool needs, so that its page fetches less.
// The tool must give the same answers from it as from the whole book.
type Excerpt struct {
	// Keep returns as much of a record as the tool needs, or nil. It leaves the record itself alone.
	Keep func(*book.Book, book.Record) book.Record
	// Listed is a kind of which Keep gives only enough to find a record. Book.Complete fetches the rest, with few others.
	Listed book.Kind
}

// ExcerptParts is the number of files that hold the whole records of an Excerpt's Listed kind.
const ExcerptParts = 32

// ExcerptPart says which of those files holds a record.
func ExcerptPart(record book.Record) (part int) {
	const mixer = 7
	for _, letter := range record.Head().ID {
		part = (part*mixer + int(letter)) % ExcerptParts
	}
	return part
}

// PartFile names one of those files, as File does.
func (t *Tool) PartFile(part int) string { return t.File(t.Excerpt.Listed) + "-" + strconv.Itoa(part) }

// File names the file from which the tool's page takes a kind of record, without its folder or its ending.
func (t *Tool) File(kind book.Kind) string {
	if t.Excerpt == nil || !slices.Contains(t.Reads, kind) {
		return string(kind)
	}
	return t.Name + "/" + string(kind)
}

// Records returns what the excerpt keeps of a kind.
func (e *Excerpt) Records(whole *book.Book, kind book.Kind) (kept []book.Record) {
	for _, record := range whole.Records(kind) {
		if part := e.Keep(whole, record); part != nil {
			kept = append(kept, part)
		}
	}
	return kept
}

// Part returns the whole records that one file of the Listed kind holds.
func (e *Excerpt) Part(whole *book.Book, part int) []book.Record {
	isElsewhere := func(record book.Record) bool { return ExcerptPart(record) != part }
	return slices.DeleteFunc(slices.Clone(whole.Records(e.Listed)), isElsewhere)
}

// OpenExcerpt returns the book from which a tool's page answers. fetch gives the records of a kind in a file.
// The book completes its records in place, so it is not safe for concurrent use.
func (t *Tool) OpenExcerpt(kinds book.Descriptions, fetch func(file string, kind book.Kind) []book.Record) *book.Book {
	opened := kinds.Open(func(kind book.Kind) []book.Record { return fetch(t.File(kind), kind) })
	fetched := map[int]bool{}
	opened.CompleteWith(func(record book.Record) {
		part := ExcerptPart(record)
		if record.Kind() != t.Excerpt.Listed || record.Head().ID == "" || fetched[part] {
			return
		}
		fetched[part] = true
		for _, whole := range fetch(t.PartFile(part), record.Kind()) {
			if listed := opened.Lookup(whole.Kind(), whole.Head().OwnID()); listed != nil {
				reflect.ValueOf(listed).Elem().Set(reflect.ValueOf(whole).Elem())
			}
		}
	})
	return opened
}
