package build

import (
	"bytes"
	"encoding/json"

	"loremaster/generator/output"
	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// recordsFile publishes some records for the widgets.
func recordsFile(name string, records func() []book.Record) output.File {
	return output.File{Path: "loremaster/data/" + name + ".json", Render: func(out *bytes.Buffer) error {
		return json.NewEncoder(out).Encode(append([]book.Record{}, records()...))
	}}
}

// excerptFiles publishes a tool's excerpt of the book, if it has one.
func excerptFiles(whole *book.Book, of *tool.Tool) (files []output.File) {
	if of.Excerpt == nil {
		return nil
	}
	for _, kind := range of.Reads {
		files = append(files, recordsFile(of.File(kind), func() []book.Record { return of.Excerpt.Records(whole, kind) }))
	}
	for part := range tool.ExcerptParts {
		files = append(files, recordsFile(of.PartFile(part), func() []book.Record { return of.Excerpt.Part(whole, part) }))
	}
	return files
}
