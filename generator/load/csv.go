package load

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/problem"
	"loremaster/rules/dice"
)

// readCSV turns a table's rows into the list that its author could have typed,
// if they are the name of a CSV file or CSV itself. It reports whether to go on.
func (f *dataFile) readCSV(raw map[string]any, at *recordPlaces) bool {
	text, isText := raw["rows"].(string)
	place := func(offset int) problem.Place { return at.place("rows", offset) }
	switch name := strings.TrimSpace(text); {
	case !isText:
		return true
	case !strings.Contains(name, "\n") && slices.Contains([]string{".csv", ".tsv", ".tab", ".txt"}, strings.ToLower(path.Ext(name))):
		if f.csvBytes > MaxTextBytes {
			return false
		}
		source, err := f.beside(name)
		if err == nil {
			if f.csvBytes += len(source.Text); f.csvBytes > MaxTextBytes {
				err = fmt.Errorf("the CSV files of one data file are too big together; the limit is %d MB", MaxTextBytes>>20)
			}
		}
		if err != nil {
			f.cannotRead(at.valuePlace("rows"), name, err)
			return false
		}
		text, place = source.Text, func(offset int) problem.Place { return problem.Place{Source: source, Offset: offset} }
	case slices.Contains([]string{".xlsx", ".xls", ".ods", ".numbers"}, strings.ToLower(path.Ext(name))):
		f.problems.Add(at.valuePlace("rows"), "%q is a workbook; save its sheet as CSV and name that file", clip(name))
		return false
	case !strings.ContainsAny(name, "\n\t;,"):
		return true
	}
	t := &csvTable{raw: raw, cells: map[string]cell{}}
	if found := t.read(text); found != nil {
		where := place(found.offset)
		where.Length = found.length
		f.problems.Add(where, "%s", found.message)
		return false
	}
	at.cell = func(path string) (problem.Place, bool) {
		for ; strings.Contains(path, "."); path = path[:strings.LastIndexByte(path, '.')] {
			if c, ok := t.cells[path]; ok {
				where := place(c.offset)
				where.Length = len(c.text)
				return where, true
			}
		}
		return problem.Place{}, false
	}
	return true
}

func (f *dataFile) cannotRead(at problem.Place, name string, err error) {
	switch {
	case errors.Is(err, errOutside):
		f.problems.Add(at, "%q is outside the site; put the file beside this one", clip(name))
	case errors.Is(err, fs.ErrNotExist):
		f.problems.Add(at, "there is no file %q beside this one", clip(name))
	default:
		f.problems.Add(at, "%s: %s", clip(name), err)
	}
}

// csvTable fills in a table's rows, and its dice and columns if the headings give them.
type csvTable struct {
	raw   map[string]any
	cells map[string]cell // by key path
	// keys says what each column is: "roll", "next" and so on, or "" for a result.
	keys      []string
	separator rune
}

func (t *csvTable) read(text string) *mistake {
	s, found := readSheet(text, t.score)
	if found != nil {
		return found
	}
	t.separator = s.separator
	headings, rows := t.splitHeadings(s.rows)
	if len(rows) == 0 {
		return &mistake{0, 1, "this CSV has no rows"}
	}
	if found := t.readHeadings(headings, rows); found != nil {
		return found
	}
	if len(rows)*len(t.keys) > MaxCells {
		return pastLimit(rows[0][0].offset, "this table has too many cells", MaxCells)
	}
	list := []any{}
	for _, cells := range rows {
		if headings != nil && slices.Equal(texts(cells), texts(headings)) {
			continue // repeated on each printed page
		}
		row, found := t.row(cells, "rows."+strconv.Itoa(len(list)+1))
		if found != nil {
			return found
		}
		list = append(list, row)
	}
	t.raw["rows"] = list
	return nil
}

// score favours a separator that splits many rows evenly, and sets rolls apart.
func (t *csvTable) score(rows [][]cell) int {
	var widths [MaxColumns + 1]int
	rolls := 0
	for _, row := range rows {
		if widths[len(row)]++; len(row) > 1 && isRoll(row[0].text) {
			rolls++
		}
	}
	return 2*rolls + slices.Max(widths[2:])
}

var anyDice, _ = dice.Parse("D100")

func isRoll(text string) bool {
	_, _, err := anyDice.Span(plainRoll(text))
	return err == nil
}

func isDice(text string) bool {
	_, err := dice.Parse(text)
	return err == nil && strings.ContainsAny(text, "dD")
}

// plainRoll undoes what a spreadsheet adds to a number.
func plainRoll(text string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.Trim(text, "'"), ".0"), ".00")
}

// splitHeadings finds the row of headings, if there is one, under any titles.
func (t *csvTable) splitHeadings(rows [][]cell) (headings []cell, body [][]cell) {
	first := slices.IndexFunc(rows, func(row []cell) bool { return filled(row) > 1 })
	if t.raw["dice"] != nil {
		// The body starts at the first row with a number in it, sound or not.
		start := slices.IndexFunc(rows, func(row []cell) bool {
			return len(row) > 1 && slices.ContainsFunc(row, func(c cell) bool { return isRoll(c.text) || madeDate.MatchString(c.text) }) &&
				columnKey(row[0].text) != "roll"
		})
		if start == 0 || start > 0 && filled(rows[start-1]) < 2 && first == start {
			return nil, rows[start:]
		}
		for i := first + 1; i < start; i++ {
			if filled(rows[i]) > 1 && !strings.ContainsAny(rows[i][0].text[:min(1, len(rows[i][0].text))], "0123456789") || columnKey(rows[i][0].text) == "roll" {
				first = i
			}
		}
	}
	if first = max(first, 0); len(rows) == 0 {
		return nil, nil
	}
	if declared, ok := t.raw["columns"].([]any); ok && t.raw["dice"] == nil && len(declared) > 0 &&
		!slices.ContainsFunc(rows[first], func(c cell) bool { name, _ := declared[0].(string); return strings.EqualFold(c.text, name) }) {
		return nil, rows[first:]
	}
	return rows[first], rows[first+1:]
}

func columnKey(heading string) string {
	switch word := strings.ToLower(heading); word {
	case "roll", "next", "again", "except", "origin":
		return word
	case "dice", "die", "dice roll", "die roll":
		return "roll"
	}
	if isDice(heading) {
		return "roll"
	}
	return ""
}

func (t *csvTable) readHeadings(headings []cell, rows [][]cell) *mistake {
	declared, _ := t.raw["columns"].([]any)
	rolls := t.raw["dice"] != nil || t.raw["draw"] == true && max(len(headings), len(rows[0])) > max(len(declared), 1)
	if headings == nil {
		if t.keys = make([]string, max(len(declared), 1)); rolls {
			t.keys = append([]string{"roll"}, t.keys...)
		}
		return nil
	}
	t.keys = make([]string, len(headings))
	for i, heading := range headings {
		key := columnKey(heading.text)
		if slices.Contains(t.keys, key) || key == "roll" && !rolls && i > 0 || key != "roll" && !rolls && t.keys[0] != "roll" {
			continue // a result that happens to have such a name
		}
		if t.keys[i] = key; key == "roll" && !rolls && isDice(heading.text) {
			t.raw["dice"] = heading.text
		}
	}
	if rolls && !slices.Contains(t.keys, "roll") {
		t.keys[0] = "roll"
	}
	var columns []any
	for i, heading := range headings {
		if t.keys[i] == "" {
			columns = append(columns, heading.text)
			t.cells["columns."+strconv.Itoa(len(columns))] = heading
		}
	}
	if len(columns) == 0 {
		return &mistake{headings[0].offset, len(headings[0].text), "expected a column of results beside the rolls, after a comma, a semicolon or a tab"}
	}
	if only, _ := columns[0].(string); declared == nil && (len(columns) > 1 || !strings.EqualFold(only, "text") && !strings.EqualFold(only, "result")) {
		t.raw["columns"] = columns
	}
	return nil
}

// madeDate is what a spreadsheet makes of 1-4: 04-Jan, 1-Apr, 01/04/2026.
var madeDate = regexp.MustCompile(`^(\d\d?[-. ]+\pL{3,4}\.?|\pL{3}-\d\d?|\d\d?[./-]\d\d?[./-]\d{4}|\d{4}-\d\d-\d\d( .*)?)$`)

func (t *csvTable) row(cells []cell, path string) (map[string]any, *mistake) {
	if last := len(t.keys) - 1; len(cells) > len(t.keys) {
		// With one column of results, a comma that was left unquoted has one reading.
		if last > 1 || t.keys[last] != "" || t.separator == '\t' || last == 1 && t.keys[0] == "" {
			extra := cells[len(t.keys)]
			return nil, &mistake{extra.offset, len(extra.text), "this row has more cells than the table has headings; add a heading, or put quotes around a cell that holds a " + strconv.QuoteRune(t.separator)}
		}
		cells[last].text = strings.Join(texts(cells[last:]), string(t.separator)+" ")
	}
	row, results := map[string]any{}, []any{}
	t.cells[path] = cells[0]
	for i, key := range t.keys {
		c := cell{offset: cells[0].offset}
		if i < len(cells) {
			c = cells[i]
		}
		if key == "roll" && madeDate.MatchString(c.text) && !isRoll(c.text) {
			return nil, &mistake{c.offset, len(c.text), strconv.Quote(c.text) + " is a date, which a spreadsheet makes of a range such as 1-4; format the column as text and type the range again"}
		}
		if key == "" {
			results = append(results, c.text)
			t.cells[join(path, "text")], t.cells[join(path, "cells."+strconv.Itoa(len(results)))] = c, c
		} else if c.text != "" {
			row[key], t.cells[join(path, key)] = cellValue(key, c.text), c
		}
	}
	if len(results) == 1 {
		row["text"] = results[0]
	} else {
		row["cells"] = results
	}
	return row, nil
}

// cellValue gives a cell the type that its key has in TOML, if it can.
func cellValue(key, text string) any {
	switch key {
	case "roll":
		return plainRoll(text)
	case "again":
		if flag, ok := flagWords[strings.ToLower(text)]; ok {
			return flag
		}
	case "next", "except":
		var items []any
		for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || r == ' ' }) {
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

var flagWords = map[string]bool{"true": true, "yes": true, "y": true, "x": true, "1": true, "false": false, "no": false, "n": false, "0": false}
