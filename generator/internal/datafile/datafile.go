// Package datafile reads a TOML file of records, with its defaults and the CSV that it names.
package datafile

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/tomltext"
	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// Record is a record with its place in a file. Its fields are those of load.Record, which describes them.
type Record struct {
	book.Record
	Raw     map[string]any
	Source  *problem.Source
	Listing string
	Place   func(key string, offset int) problem.Place
}

// A File is a data file, and all that reading it needs.
type File struct {
	Source *problem.Source
	Kinds  book.Descriptions
	// Taken holds the kinds that no site may declare, and Lost the ids of those whose declarations have a mistake.
	Taken book.Descriptions
	Lost  []string
	// Beside reads a file that a record names.
	Beside func(name string) (*problem.Source, error)
}

// reader is the state of one Read.
type reader struct {
	File
	problems *problem.List
	records  []*Record
	unread   []string
	shapes   map[*book.Declaration]*decode.Shape

	defaults     *document.Document // nil if the file has none
	defaultsLost bool               // it has some, which could not be parsed
	csvBytes     int                // of all the files that it has named so far
	rows, cells  int                // of all its tables so far
	fieldValues  int                // of all its records of declared kinds so far
}

// Read returns the records that could be read, and the ids and names of any that could not.
func (f File) Read(problems *problem.List) (records []*Record, unread []string) {
	r := &reader{File: f, problems: problems, shapes: map[*book.Declaration]*decode.Shape{}}
	parsed, unparsed := document.Records(f.Source, problems)
	for _, d := range unparsed {
		r.skim(d)
		if strings.HasPrefix(d.Text(), "["+defaultsKey) {
			r.defaultsLost = true
		}
	}
	for _, d := range parsed {
		r.takeDefaults(d)
	}
	for _, d := range parsed {
		before := len(*problems)
		r.readDocument(d)
		if len(*problems) > before || r.stopped() {
			r.skim(d)
		}
	}
	return r.records, r.unread
}

// stopped reports whether the file has passed a limit, after which no more of it is decoded.
func (r *reader) stopped() bool {
	return len(*r.problems) > limit.Problems || r.csvBytes > limit.TextBytes ||
		r.rows > limit.FileRows || r.cells > limit.Cells || r.fieldValues > limit.FieldValues
}

var namesOfRecord = regexp.MustCompile(`(?m)(?:^|[{,])\s*(?i:id|name|aliases|key|subject)\s*[=:](.*)`)

// skim notes the ids and names in records that may not have been read.
func (r *reader) skim(d *document.Document) {
	isPunctuation := func(c rune) bool { return strings.ContainsRune(`"'“”[],#`, c) }
	for _, match := range namesOfRecord.FindAllStringSubmatch(d.Text(), -1) {
		for _, word := range strings.FieldsFunc(match[1], isPunctuation) {
			r.unread = append(r.unread, strings.TrimSpace(word))
		}
	}
}

func (r *reader) readDocument(d *document.Document) {
	var strays []string
	for _, name := range slices.Sorted(maps.Keys(d.Values)) {
		items, isList := d.Values[name].([]any)
		switch kind := r.Kinds.Of(book.Kind(name)); {
		case slices.Contains(r.Lost, name) && r.Taken.Of(book.Kind(name)) == nil:
			r.skim(d)
		case kind != nil && isList:
			for i := 0; i < len(items) && !r.stopped(); i++ {
				r.readRecord(d, kind, document.Item(name, i), items[i])
			}
		case name != defaultsKey || defaultsIn(d) == nil:
			strays = append(strays, name)
		}
	}
	// A faulty or missing header makes strays of all that follows it, so only the first is reported.
	if len(strays) > 0 && !r.stopped() {
		r.reportStray(d, decode.FirstWritten(d, "", strays))
	}
}

func (r *reader) readRecord(d *document.Document, kind *book.Description, path string, item any) {
	raw, isTable := item.(map[string]any)
	if !isTable {
		const notRecord = "expected a record here, but this is %s; start one with the line [[%s]]"
		r.problems.Add(d.ValuePlace(path), notRecord, decode.Describe(item), kind.Kind)
		return
	}
	at := &places{document: d, path: path, defaults: r.defaults}
	if kind.Declared != nil {
		r.readItem(raw, kind.Declared, at)
		return
	}
	record := kind.New()
	declared, declares := record.(*book.Declaration)
	if declares {
		// What a kind declares is read before the defaults are.
		at.defaulted = r.fillDefaults(raw, decode.KeysOf(&book.Meta{}))
	} else {
		at.defaulted = r.fillDefaults(raw, decode.KeysOf(record))
	}
	table, hasRows := record.(*book.Table)
	if hasRows && !r.readCSV(raw, at) {
		return
	}
	decoder := &decode.Decoder{Places: at, Problems: r.problems, KeysLost: r.defaultsLost}
	decoder.Struct(raw, record, string(kind.Kind))
	at.spellings = decoder.Spellings()
	meta := record.Head()
	decoder.CheckIDs(meta)
	if decoder.Broken() || hasRows && !r.countCells(table, at) || declares && !checkDeclaration(declared, at, r.Taken, r.problems) {
		// Links are likely to spell a faulty id as it should be.
		key, _ := raw["key"].(string)
		r.unread = append(r.unread, key, meta.ID, decode.AsID(meta.ID))
		return
	}
	meta.Book = layout.BookOf(r.Source.Path)
	listing := tomltext.WithoutEndComments(d.Text())
	r.records = append(r.records, &Record{Record: record, Raw: raw, Source: r.Source, Listing: listing, Place: at.Place})
	if declares {
		r.readRows(declared, at)
	}
}

// countCells reports whether the file has room for one more table.
func (r *reader) countCells(table *book.Table, at *places) bool {
	r.rows += len(table.Rows)
	for i := range table.Rows {
		r.cells += max(len(table.Rows[i].Cells), 1)
	}
	const tooMany = "the tables of this file have too many %s together; the limit is %d"
	switch {
	case r.rows > limit.FileRows:
		r.problems.Add(at.KeyPlace("rows"), tooMany, "rows", limit.FileRows)
	case r.cells > limit.Cells:
		r.problems.Add(at.KeyPlace("rows"), tooMany, "cells", limit.Cells)
	default:
		return true
	}
	return false
}
