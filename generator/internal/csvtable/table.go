// Package csvtable reads CSV as the rows of a table record.
package csvtable

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/document"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/sheet"
)

// What a column holds is named by its key in a row: one of these, or "next", "again", "except" or "origin".
const (
	rollKey   = "roll"
	resultKey = "" // the row's text, or one of its cells
)

// A Table is CSV that has been read, and knows where each of its values came from.
type Table struct {
	keys      []string // of each column
	rows      []sheet.Row
	headings  sheet.Row // nil unless they are the record's columns
	separator rune
}

// Read gives a table record the rows that its author could have typed in TOML,
// and its dice and columns if it has none and the headings give them.
func Read(text string, record map[string]any) (*Table, *mistake.Mistake) {
	cells, found := sheet.Read(text, favourRolls)
	if found != nil {
		return nil, found
	}
	declared := declaredIn(record)
	parts := divide(cells.Rows, declared)
	t := &Table{keys: parts.keys(declared), rows: parts.withoutRepeatedHeadings(), separator: cells.Separator}
	if found := t.checkSize(); found != nil {
		return nil, found
	}
	if found := t.takeHeadings(parts, record); found != nil {
		return nil, found
	}
	rows := make([]any, len(t.rows))
	for i, row := range t.rows {
		if found := t.joinExtraCells(row); found != nil {
			return nil, found
		}
		values, found := t.values(row)
		if found != nil {
			return nil, found
		}
		rows[i] = values
	}
	record["rows"] = rows
	return t, nil
}

// favourRolls favours a separator that sets rolls apart.
func favourRolls(row sheet.Row) int {
	if isRoll(row[0].Text) {
		return 2
	}
	return 0
}

func (t *Table) checkSize() *mistake.Mistake {
	switch {
	case len(t.rows) == 0:
		return mistake.At(0, 1, "this CSV has no rows")
	case len(t.rows) > limit.Rows:
		return mistake.PastLimit(t.rows[limit.Rows][0].Offset, "this table has too many rows", limit.Rows)
	case len(t.rows)*len(t.keys) > limit.Cells:
		return mistake.PastLimit(t.rows[0][0].Offset, "this table has too many cells", limit.Cells)
	}
	return nil
}

// takeHeadings gives the record the dice and the columns that the headings name.
func (t *Table) takeHeadings(parts division, record map[string]any) *mistake.Mistake {
	if parts.headings == nil {
		return nil
	}
	if parts.dice != "" {
		record["dice"] = parts.dice
	}
	var columns []any
	for i, heading := range parts.headings {
		if t.keys[i] == resultKey {
			columns = append(columns, heading.Text)
		}
	}
	if len(columns) == 0 {
		return parts.headings[0].Mistake("expected a column of results beside the rolls, after a comma, a semicolon or a tab")
	}
	first, _ := columns[0].(string)
	unnamed := len(columns) == 1 && (strings.EqualFold(first, "text") || strings.EqualFold(first, "result"))
	if _, declared := record["columns"].([]any); !declared && !unnamed {
		record["columns"] = columns
		t.headings = parts.headings
	}
	return nil
}

// joinExtraCells mends a row in which a comma was left unquoted. That has one
// reading only if the table has one column of results, and it is the last.
func (t *Table) joinExtraCells(row sheet.Row) *mistake.Mistake {
	if len(row) <= len(t.keys) {
		return nil
	}
	last := len(t.keys) - 1
	if len(t.keys) > 2 || slices.Index(t.keys, resultKey) != last || t.separator == '\t' {
		const extra = "this row has more cells than the table has headings; add a heading, or put quotes around a cell that holds a %q"
		return row[len(t.keys)].Mistake(extra, t.separator)
	}
	row[last].Text = strings.Join(row[last:].Texts(), string(t.separator)+" ")
	return nil
}

// values returns a row as its keys and their values.
func (t *Table) values(row sheet.Row) (map[string]any, *mistake.Mistake) {
	values := map[string]any{}
	var results []any
	for column, key := range t.keys {
		switch cell := row.At(column); {
		case key == resultKey:
			results = append(results, cell.Text)
		case key == rollKey && isDate(cell.Text) && !isRoll(cell.Text):
			return nil, cell.Mistake("%q is a date, which a spreadsheet makes of a range such as 1-4; "+
				"format the column as text and type the range again", cell.Text)
		case cell.Text != "":
			values[key] = typed(key, cell.Text)
		}
	}
	if len(results) == 1 {
		values["text"] = results[0]
	} else {
		values["cells"] = results
	}
	return values, nil
}

// typed gives a cell the type that its key has in TOML, if it can.
func typed(key, text string) any {
	switch key {
	case rollKey:
		return plainRoll(text)
	case "again":
		return document.Flag(text)
	case "next", "except":
		var items []any
		for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",; ", r) }) {
			if total, err := strconv.ParseInt(word, 10, 64); err == nil && key == "except" {
				items = append(items, total)
			} else {
				items = append(items, word)
			}
		}
		return items
	}
	return text
}

// Find returns the cell that a path such as "rows.2.text", "rows.2.cells.3" or "columns.1" came from.
// For anything else in a row it returns the row's first cell.
func (t *Table) Find(path string) (sheet.Cell, bool) {
	steps := strings.Split(path, ".")
	step := func(index int) string {
		if index < len(steps) {
			return steps[index]
		}
		return ""
	}
	number, _ := strconv.Atoi(step(1))
	if step(0) == "columns" && t.headings != nil && t.resultColumn(number) >= 0 {
		return t.headings[t.resultColumn(number)], true
	}
	if step(0) != "rows" || number < 1 || number > len(t.rows) {
		return sheet.Cell{}, false
	}
	row := t.rows[number-1]
	column := -1
	switch key := step(2); key {
	case "":
	case "text":
		column = t.resultColumn(1)
	case "cells":
		result, _ := strconv.Atoi(step(3))
		column = t.resultColumn(result)
	default:
		column = slices.Index(t.keys, key)
	}
	return row.At(max(column, 0)), true
}

// resultColumn returns the column that holds a result, counting those from 1, or -1.
func (t *Table) resultColumn(result int) int {
	seen := 0
	for column, key := range t.keys {
		if key == resultKey {
			seen++
			if seen == result {
				return column
			}
		}
	}
	return -1
}
