// Package sheet splits CSV into cells, however a spreadsheet saved it. What the rows mean is left to its callers.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/plaintext"
)

// A Sheet is CSV without its empty rows and columns.
type Sheet struct {
	Rows      []Row
	Separator rune
}

// A Row has at least one cell, and none that is empty at its end.
type Row []Cell

// A Cell is a value from a spreadsheet, with its offset in the CSV.
type Cell struct {
	Text   string
	Offset int
}

// Mistake returns a mistake in the cell.
func (c Cell) Mistake(format string, args ...any) *mistake.Mistake {
	return mistake.At(c.Offset, len(c.Text), format, args...)
}

// At returns the cell in a column. Past the row's end it is empty, and has the row's own place.
func (r Row) At(column int) Cell {
	if column < len(r) {
		return r[column]
	}
	return Cell{Offset: r[0].Offset}
}

// Filled counts the cells that are not empty.
func (r Row) Filled() (count int) {
	for _, cell := range r {
		if cell.Text != "" {
			count++
		}
	}
	return count
}

// Texts returns the text of each cell.
func (r Row) Texts() []string {
	texts := make([]string, len(r))
	for i, cell := range r {
		texts[i] = cell.Text
	}
	return texts
}

// Read splits CSV at whichever separator gives the most rows of one width.
// favour gives extra points to a row that looks rightly split.
func Read(text string, favour func(Row) int) (*Sheet, *mistake.Mistake) {
	return ReadUpTo(text, limit.Rows, favour)
}

// ReadUpTo is Read with another limit on rows. It lets twice as many through, for titles
// and for headings that are repeated on each printed page, so the caller counts its own.
func ReadUpTo(text string, mostRows int, favour func(Row) int) (*Sheet, *mistake.Mistake) {
	const sampleBytes = 16 << 10
	separators, start := "\t;,|", 0 // the rarer ones come first and win a tie, since prose is full of commas
	firstLine := plaintext.FirstLine(text)
	if named, ok := strings.CutPrefix(strings.ToLower(strings.Trim(firstLine, `" `)), "sep="); ok && len(named) == 1 {
		separators, start = named, len(firstLine)
	}
	sample := text[:min(len(text), start+sampleBytes)]
	best, bestScore := ',', -1
	for _, separator := range separators {
		rows, _ := split(sample, start, separator, mostRows) // the sample may end within a quote
		if points := score(dropEmptyColumns(rows), favour); points > bestScore {
			best, bestScore = separator, points
		}
	}
	rows, found := split(text, start, best, mostRows)
	if found != nil {
		return nil, found
	}
	for _, row := range rows {
		if len(row) > limit.Columns {
			return nil, mistake.PastLimit(row[0].Offset, "this table has too many columns", limit.Columns)
		}
	}
	return &Sheet{Rows: dropEmptyColumns(rows), Separator: best}, nil
}

func score(rows []Row, favour func(Row) int) int {
	byWidth := map[int]int{}
	commonest, extra := 0, 0
	for _, row := range rows {
		if len(row) > 1 {
			byWidth[len(row)]++
			commonest = max(commonest, byWidth[len(row)])
			extra += favour(row)
		}
	}
	return commonest + extra
}

// split reads the text from an offset. With a mistake it returns the rows before it.
func split(text string, start int, separator rune, mostRows int) (rows []Row, found *mistake.Mistake) {
	reader := csv.NewReader(strings.NewReader(text[start:]))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.TrimLeadingSpace = separator != '\t'
	lines := plaintext.LineStarts(text[start:])
	offsetOf := func(field int) int {
		line, column := reader.FieldPos(field)
		return start + lines[line-1] + column - 1
	}
	for {
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return rows, mistake.At(start, 1, "this is not CSV: %s", err)
		}
		row, found := readRow(text, fields, offsetOf)
		switch {
		case found != nil:
			return rows, found
		case len(row) == 0 || isMarkup(row):
			continue
		case len(rows) == 2*mostRows:
			return rows, mistake.PastLimit(row[0].Offset, "this table has too many rows", mostRows)
		}
		rows = append(rows, row)
	}
}

// readRow keeps at most one cell past the limit, which is enough to show that it was passed.
func readRow(text string, fields []string, offsetOf func(field int) int) (Row, *mistake.Mistake) {
	for len(fields) > 0 && strings.TrimSpace(fields[len(fields)-1]) == "" {
		fields = fields[:len(fields)-1]
	}
	row := make(Row, min(len(fields), limit.Columns+1))
	for i := range row {
		offset := offsetOf(i)
		if inside, quoted := strings.CutPrefix(text[offset:], `"`); quoted {
			// A lenient reader takes the rest of the file into a quote that is left open.
			if !strings.Contains(inside, `"`) {
				return nil, mistake.At(offset, 1, `this quote is never closed; expected " at the end of the cell`)
			}
			offset++
		}
		row[i] = cleanCell(fields[i], offset)
	}
	return row, nil
}

func cleanCell(field string, offset int) Cell {
	value := strings.TrimSpace(field)
	offset += strings.Index(field, value)
	// ="1-4" stops a spreadsheet from making a date of a range.
	if inside, isFormula := strings.CutPrefix(value, `="`); isFormula && strings.HasSuffix(inside, `"`) {
		return Cell{Text: strings.TrimSuffix(inside, `"`), Offset: offset + len(`="`)}
	}
	return Cell{Text: value, Offset: offset}
}

// isMarkup recognises what comes along when a table is copied from Markdown:
// a code fence, or the dashes under the headings.
func isMarkup(row Row) bool {
	if strings.HasPrefix(row[0].Text, "```") {
		return true
	}
	hasWords := func(cell Cell) bool { return strings.Trim(cell.Text, "-:") != "" }
	return strings.Contains(row[len(row)-1].Text, "---") && !slices.ContainsFunc(row, hasWords)
}

// dropEmptyColumns also drops those that hold only a title, which is alone on its row.
func dropEmptyColumns(rows []Row) []Row {
	used := usedColumns(rows)
	if len(used) == 0 {
		return rows
	}
	for r, row := range rows {
		var kept Row
		for column, cell := range row {
			if used[column] {
				kept = append(kept, cell)
			}
		}
		if last := len(row) - 1; len(kept) == 0 || row.Filled() == 1 && !used[last] {
			kept = row[last:]
		}
		rows[r] = kept
	}
	return rows
}

// usedColumns returns the columns that have something in a row with two things or more.
func usedColumns(rows []Row) map[int]bool {
	used := map[int]bool{}
	for _, row := range rows {
		if row.Filled() < 2 {
			continue
		}
		for column, cell := range row {
			if cell.Text != "" {
				used[column] = true
			}
		}
	}
	return used
}
