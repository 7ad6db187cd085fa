package book

import (
	"fmt"
	"iter"
	"maps"
	"sync"

	"loremaster/rules/words"
)

// Book is every record of a site. Its records never change, and it is safe for
// concurrent use, bar the readers that Reader returns.
type Book struct {
	*shelves
	read        map[*Meta]struct{}
	numbersRead map[Record][]string
}

type shelves struct {
	given    *section        // the kinds that the book was opened with
	declared func() *section // those that its [[kind]] records add, which are fetched only if the others will not do
	all      func() Descriptions
	mutex    sync.Mutex
	indexes  map[string]func() any
	language *words.Language
	complete func(Record)
}

// section is some kinds, with a shelf for each.
type section struct {
	kinds  Descriptions
	byKind map[Kind]func() *shelf
}

func newSection(kinds Descriptions, fetch func(*Description) []Record) *section {
	made := &section{kinds: kinds, byKind: map[Kind]func() *shelf{}}
	for _, description := range kinds {
		made.byKind[description.Kind] = sync.OnceValue(func() *shelf { return shelve(fetch(description)) })
	}
	return made
}

type shelf struct {
	records []Record
	byID    map[string]Record
}

// Open returns a book of these kinds, and of those that its records declare. It asks for each
// when it first needs it, so that a page fetches only the kinds that a tool reads.
func (all Descriptions) Open(fetch func(Kind) []Record) *Book {
	fetchKind := func(description *Description) []Record { return fetch(description.Kind) }
	opened := &shelves{given: newSection(all, fetchKind), indexes: map[string]func() any{}}
	opened.declared = sync.OnceValue(func() *section { return newSection(opened.given.declaredKinds(), fetchKind) })
	opened.all = sync.OnceValue(func() Descriptions { return all.With(opened.declared().kinds...) })
	return &Book{shelves: opened}
}

// declaredKinds describes the kinds that the section's records declare, bar those that it has.
func (s *section) declaredKinds() (kinds Descriptions) {
	declarations := s.byKind[declarationKind.Kind]
	if declarations == nil {
		return nil
	}
	for _, record := range declarations().records {
		if declared, ok := record.(*Declaration); ok && s.byKind[declared.Declares()] == nil {
			kinds = append(kinds, declared.Describe())
		}
	}
	return kinds
}

// Book returns a book of these kinds that holds these records.
func (all Descriptions) Book(records ...Record) *Book {
	return all.Open(func(kind Kind) (found []Record) {
		for _, record := range records {
			if record.Kind() == kind {
				found = append(found, record)
			}
		}
		return found
	})
}

// Kinds describes the kinds of record that the book can hold.
func (b *Book) Kinds() Descriptions { return b.all() }

// KindOf returns the description of a kind, or nil if the book cannot hold it.
func (b *Book) KindOf(kind Kind) *Description {
	if description := b.given.kinds.Of(kind); description != nil {
		return description
	}
	return b.declared().kinds.Of(kind)
}

// Describe returns the description of a record's kind.
func (b *Book) Describe(record Record) *Description {
	if description := b.KindOf(record.Kind()); description != nil {
		return description
	}
	return &Description{Kind: record.Kind()}
}

// shelf is empty for a kind that the book cannot hold.
func (b *Book) shelf(kind Kind) *shelf {
	if fetch := b.given.byKind[kind]; fetch != nil {
		return fetch()
	}
	if fetch := b.declared().byKind[kind]; fetch != nil {
		return fetch()
	}
	return &shelf{}
}

func shelve(records []Record) *shelf {
	byID := make(map[string]Record, len(records))
	for _, record := range records {
		for _, alias := range record.Head().Aliases {
			byID[alias] = record
		}
	}
	for _, record := range records {
		byID[record.Head().OwnID()] = record
	}
	for _, record := range records {
		byID[record.Head().ID] = record
	}
	return &shelf{records: records, byID: byID}
}

// CompleteWith says how to fill in a record that the book holds only in part.
func (b *Book) CompleteWith(complete func(Record)) { b.complete = complete }

// Complete fills a record in, if the book is an excerpt that only lists it.
func (b *Book) Complete(record Record) {
	if b.complete != nil {
		b.complete(record)
	}
}

// Reader returns a view of the book that remembers which records were read.
func (b *Book) Reader() *Book { return &Book{shelves: b.shelves, read: map[*Meta]struct{}{}} }

// Read counts a record among those that an answer rests on.
func (b *Book) Read(record Record) {
	if b.read != nil {
		b.read[record.Head()] = struct{}{}
	}
}

// WasRead yields the records that were counted as read, in no order.
func (b *Book) WasRead() iter.Seq[*Meta] { return maps.Keys(b.read) }

// Rev is a short hash of the values that were read, in whatever order.
func (b *Book) Rev() string {
	var sum uint32
	for meta := range b.read {
		sum += meta.Rev
	}
	return fmt.Sprintf("%06x", sum&0xffffff)
}

// Replacements maps each replaced record that was read to its replacement's id.
func (b *Book) Replacements() (houses map[string]string) {
	for meta := range b.read {
		if meta.House != "" {
			if houses == nil {
				houses = map[string]string{}
			}
			houses[meta.ID] = meta.House
		}
	}
	return houses
}

// Records returns the records of one kind, in the order of their files.
func (b *Book) Records(kind Kind) []Record { return b.shelf(kind).records }

// Lookup returns the record of one kind that has this id or alias, or nil.
func (b *Book) Lookup(kind Kind, id string) Record { return b.shelf(kind).byID[id] }

// Any returns the record with this id, whatever its kind, or nil.
func (b *Book) Any(id string) Record {
	if record := b.among(b.given.kinds, id); record != nil {
		return record
	}
	return b.among(b.declared().kinds, id)
}

func (b *Book) among(kinds Descriptions, id string) Record {
	for _, description := range kinds {
		if record := b.Lookup(description.Kind, id); record != nil {
			return record
		}
	}
	return nil
}

// Peek returns the record with this id or alias, or nil.
func Peek[T Record](b *Book, id string) T {
	var record T
	record, _ = b.Lookup(record.Kind(), id).(T)
	return record
}

// Get is Peek for a record that the answer rests on: it counts as read.
func Get[T Record](b *Book, id string) T {
	var record T
	record, found := b.Lookup(record.Kind(), id).(T)
	if found {
		b.Read(record)
	}
	return record
}

// All returns the records of one kind. They do not count as read, or a new
// record would change the Rev of every answer that looked through the list.
func All[T Record](b *Book) []T {
	var none T
	return Index(b, string(none.Kind()), func() []T {
		records := b.Records(none.Kind())
		typed := make([]T, len(records))
		for i, record := range records {
			typed[i], _ = record.(T)
		}
		return typed
	})
}

// Index returns what build works out from the book, calling it once for each
// name. build must not count records as read, since it runs for one reader only.
func Index[T any](b *Book, name string, build func() T) T {
	b.mutex.Lock()
	index, ok := b.indexes[name]
	if !ok {
		index = sync.OnceValue(func() any { return build() })
		b.indexes[name] = index
	}
	b.mutex.Unlock()
	value, _ := index().(T)
	return value
}

// Fault is a mistake in a record. Key is the path to the value, counting list
// items from 1, as in "rows.2.roll"; the generator turns it into a file and line.
type Fault struct {
	Record     Record
	Key        string
	Offset     int // bytes into a text value
	Message    string
	Suggestion string // the nearest valid word, if one is near
	Warning    bool   // the site may still be built
	// Cause and CauseKey name a second value that the first is at odds with, if there is one.
	Cause    Record
	CauseKey string
}
