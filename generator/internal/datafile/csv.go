package datafile

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/csvtable"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
)

var (
	csvExtensions      = []string{".csv", ".tsv", ".tab", ".txt"}
	workbookExtensions = []string{".xlsx", ".xls", ".ods", ".numbers"}
)

// csvText is CSV from a file of its own, or from a string in TOML.
type csvText struct {
	text string
	at   func(offset int) problem.Place
}

func (c *csvText) place(offset, length int) problem.Place {
	place := c.at(offset)
	place.Length = length
	return place
}

// readCSV turns a table's rows into a list, if they are CSV or the name of a CSV file. It reports whether to go on.
func (r *reader) readCSV(raw map[string]any, at *places) bool {
	rows, _ := raw["rows"].(string)
	csv, ok := r.findCSV(rows, at)
	if csv == nil {
		return ok
	}
	table, found := csvtable.Read(csv.text, raw)
	if found != nil {
		r.problems.Add(csv.place(found.Offset, found.Length), "%s", found.Message)
		return false
	}
	at.csv, at.table = csv, table
	return true
}

// findCSV returns the CSV that the value of rows names or holds, or nil. ok is unset if it has reported a mistake.
func (r *reader) findCSV(rows string, at *places) (csv *csvText, ok bool) {
	name := strings.TrimSpace(rows)
	switch extension := layout.Extension(name); {
	case !strings.Contains(name, "\n") && slices.Contains(csvExtensions, extension):
		csv = r.openCSV(name, at)
		return csv, csv != nil
	case slices.Contains(workbookExtensions, extension):
		r.problems.Add(at.ValuePlace("rows"), "%q is a workbook; save its sheet as CSV and name that file", advice.Clip(name))
		return nil, false
	case strings.ContainsAny(name, "\n\t;,"):
		return &csvText{text: rows, at: func(offset int) problem.Place { return at.Place("rows", offset) }}, true
	}
	return nil, true
}

// openCSV reads a CSV file, or reports why it cannot and returns nil.
func (r *reader) openCSV(name string, at *places) *csvText {
	source, err := r.Beside(name)
	if err == nil {
		r.csvBytes += len(source.Text)
	}
	switch name := advice.Clip(name); {
	case errors.Is(err, walk.ErrOutside):
		r.problems.Add(at.ValuePlace("rows"), "%q is outside the site; put the file beside this one", name)
	case errors.Is(err, fs.ErrNotExist):
		r.problems.Add(at.ValuePlace("rows"), "there is no file %q beside this one", name)
	case err != nil:
		r.problems.Add(at.ValuePlace("rows"), "%s: %s", name, err)
	case r.csvBytes > limit.TextBytes:
		const tooBig = "%s: the CSV files of one data file are too big together; the limit is %d MB"
		r.problems.Add(at.ValuePlace("rows"), tooBig, name, limit.TextBytes>>20)
	default:
		return &csvText{text: source.Text, at: func(offset int) problem.Place { return problem.Place{Source: source, Offset: offset} }}
	}
	return nil
}
