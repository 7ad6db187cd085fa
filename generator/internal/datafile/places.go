package datafile

import (
	"slices"
	"strings"

	"loremaster/generator/internal/csvtable"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/document"
	"loremaster/generator/problem"
)

// places finds a record's keys, which may be in its own lines, in the file's defaults or in CSV.
type places struct {
	document  *document.Document
	path      string // of the record, in its document
	spellings decode.Spellings

	defaults  *document.Document
	defaulted []string // the keys that came from there

	csv   *csvText // nil unless its rows came from CSV
	table *csvtable.Table
}

// inTOML returns the document that a path was written in, and its path there.
func (p *places) inTOML(path string) (*document.Document, string) {
	path = p.spellings.Typed(path)
	if key, _, _ := strings.Cut(path, "."); slices.Contains(p.defaulted, key) {
		return p.defaults, document.Join(defaultsKey, path)
	}
	return p.document, document.Join(p.path, path)
}

func (p *places) inCSV(path string) (problem.Place, bool) {
	if p.csv == nil {
		return problem.Place{}, false
	}
	cell, found := p.table.Find(path)
	if !found {
		return problem.Place{}, false
	}
	return p.csv.place(cell.Offset, len(cell.Text)), true
}

// KeyPlace finds the key at the end of a path.
func (p *places) KeyPlace(path string) problem.Place {
	if cell, ok := p.inCSV(path); ok {
		return cell
	}
	d, path := p.inTOML(path)
	return d.KeyPlace(path)
}

// ValuePlace finds the whole of the value at a path.
func (p *places) ValuePlace(path string) problem.Place {
	if cell, ok := p.inCSV(path); ok {
		return cell
	}
	d, path := p.inTOML(path)
	return d.ValuePlace(path)
}

// within finds a byte of a cell.
func within(cell problem.Place, offset int) problem.Place {
	offset = min(offset, cell.Length, len(cell.Source.Text)-cell.Offset)
	return problem.Place{Source: cell.Source, Offset: cell.Offset + offset, Length: cell.Length - offset}
}

// Place finds a byte of the value at a path.
func (p *places) Place(path string, offset int) problem.Place {
	if cell, ok := p.inCSV(path); ok {
		return within(cell, offset)
	}
	d, path := p.inTOML(path)
	return d.Place(path, offset)
}
