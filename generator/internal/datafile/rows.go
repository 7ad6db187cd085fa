package datafile

import (
	"slices"
	"strings"
	"unicode"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/sheet"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// A grid is a spreadsheet of the records of one kind.
type grid struct {
	csv      *csvText
	shape    *decode.Shape
	headings sheet.Row
	keys     []string // of each column; "" for one that is left out
}

// readRows reads the records in the CSV that a [[kind]] names or holds.
func (r *reader) readRows(declared *book.Declaration, at *places) {
	if strings.TrimSpace(declared.Rows) == "" {
		return
	}
	csv, ok := r.findCSV(declared.Rows, at)
	if csv == nil {
		if ok {
			r.problems.Add(at.ValuePlace("rows"), `rows must name a CSV file beside this one, as in rows = "%s.csv"`, declared.ID)
		}
		return
	}
	g := &grid{csv: csv, shape: decode.ShapeOf(declared)}
	cells, found := sheet.ReadUpTo(csv.text, limit.Records, g.countHeadings)
	if found != nil {
		r.problems.Add(csv.place(found.Offset, found.Length), "%s", found.Message)
		return
	}
	rows := g.takeHeadings(cells.Rows, r.problems)
	if len(rows) > limit.Records {
		r.problems.Add(csv.place(rows[limit.Records][0].Offset, 0), "this file has too many records; the limit is %d", limit.Records)
		return
	}
	rows = g.withoutTotals(rows, r.problems)
	decimalComma := g.usesDecimalComma(rows, cells.Separator, r.problems)
	for i := 0; i < len(rows) && !r.stopped(); i++ {
		r.readRow(g, rows[i], decimalComma, at)
	}
}

// countHeadings counts the cells of a row that name a key.
func (g *grid) countHeadings(row sheet.Row) (count int) {
	for _, cell := range row {
		if len(cell.Text) <= limit.KeyLength && g.shape.KeyFor(cell.Text) != "" {
			count++
		}
	}
	return count
}

// takeHeadings finds the row of headings, under any title, and returns the rows below it.
func (g *grid) takeHeadings(rows []sheet.Row, problems *problem.List) []sheet.Row {
	const mostTitles = 10
	if len(rows) == 0 {
		problems.Add(g.csv.place(0, 0), "this CSV is empty; its first row should hold headings, such as %s", g.someHeadings())
		return nil
	}
	top := 0
	for i, row := range rows[:min(len(rows), mostTitles)] {
		if g.countHeadings(row) > g.countHeadings(rows[top]) {
			top = i
		}
	}
	g.headings = rows[top]
	if g.countHeadings(g.headings) == 0 {
		problems.Add(g.place(g.headings[0]), "this CSV has no row of headings; start it with one such as %s", g.someHeadings())
		return nil
	}
	if !g.readHeadings(problems) {
		return nil
	}
	// A sheet that was laid out for printing repeats its headings.
	repeats := func(row sheet.Row) bool { return slices.EqualFunc(row, g.headings, sameText) }
	return slices.DeleteFunc(rows[top+1:], repeats)
}

func sameText(a, b sheet.Cell) bool { return a.Text == b.Text }

// totalNames is what spreadsheets call a row of sums, in the languages that ship.
var totalNames = []string{"total", "totals", "grand total", "sum", "summe", "gesamt", "ergebnis", "somme", "suma"}

// withoutTotals leaves out a last row that has the name of a sum, and nothing else but figures.
func (g *grid) withoutTotals(rows []sheet.Row, problems *problem.List) []sheet.Row {
	if len(rows) == 0 {
		return rows
	}
	last := rows[len(rows)-1]
	var worded []sheet.Cell
	for _, cell := range last {
		if strings.ContainsFunc(cell.Text, unicode.IsLetter) {
			worded = append(worded, cell)
		}
	}
	if len(worded) != 1 || !slices.Contains(totalNames, strings.ToLower(strings.TrimRight(worded[0].Text, ": "))) {
		return rows
	}
	problems.Warn(g.place(worded[0]), "this row looks like the sheet's totals, so it is left out; if it is a %s, give it a text",
		g.shape.ID)
	return rows[:len(rows)-1]
}

func (g *grid) someHeadings() string {
	headings := []string{"name"}
	for _, field := range g.shape.Fields[:min(len(g.shape.Fields), 3)] {
		headings = append(headings, field.Key)
	}
	return strings.Join(headings, ",")
}

// otherHeadings is what people call the columns of a record's name and its text.
var otherHeadings = map[string]string{"title": "name", "description": "text", "notes": "text"}

// readHeadings gives each column its key, and reports whether the rows can be read.
func (g *grid) readHeadings(problems *problem.List) bool {
	g.keys = make([]string, len(g.headings))
	for i, heading := range g.headings {
		key := g.shape.KeyFor(heading.Text)
		if key != "" && slices.Contains(g.keys, key) {
			problems.Add(g.place(heading), "two columns hold %q; remove one, or change its heading", key)
			return false
		}
		g.keys[i] = key
	}
	for i, heading := range g.headings {
		if g.keys[i] == "" && heading.Text != "" {
			g.keys[i] = g.guessKey(heading, problems)
		}
	}
	for _, key := range g.shape.Keys {
		if key.Required && !slices.Contains(g.keys, key.Name) {
			problems.Add(g.place(g.headings[0]), "no column has the heading %q, which every %s needs", key.Name, g.shape.ID)
			return false
		}
	}
	return true
}

// guessKey deals with a heading that is no key. One that is near a key is a slip; any other column is left out.
func (g *grid) guessKey(heading sheet.Cell, problems *problem.List) string {
	free := slices.DeleteFunc(decode.Names(g.shape.Keys), func(key string) bool { return slices.Contains(g.keys, key) })
	key := otherHeadings[strings.ToLower(heading.Text)]
	if strings.EqualFold(heading.Text, g.shape.Name) || strings.EqualFold(heading.Text, g.shape.ID) {
		key = "name"
	}
	if slices.Contains(free, key) {
		return key
	}
	if near := names.Nearest(strings.ToLower(heading.Text), free); near != "" {
		problems.Add(g.place(heading), "no field of [[%s]] has the heading %q", g.shape.ID, advice.Clip(heading.Text)).Suggest(near)
		return near
	}
	problems.Warn(g.place(heading), "no field of [[%s]] has the heading %q, so its column is left out",
		g.shape.ID, advice.Clip(heading.Text)).
		Note(problem.Place{}, `to show it, add the field { key = %q }`, decode.IDFromName(advice.Clip(heading.Text), "field"))
	return ""
}

func (g *grid) place(cell sheet.Cell) problem.Place { return g.csv.place(cell.Offset, len(cell.Text)) }

func (r *reader) readRow(g *grid, row sheet.Row, decimalComma bool, kindAt *places) {
	raw := make(map[string]any, len(row)+1)
	for i, cell := range row {
		switch {
		case cell.Text == "":
		case i >= len(g.keys) || g.headings[i].Text == "":
			r.problems.Add(g.place(cell), "this cell has no heading above it; if it belongs to the one before, put quotes around both")
			return
		case g.keys[i] == "nicknames" || g.keys[i] == "aliases":
			raw[g.keys[i]] = decode.SplitList(cell.Text)
		case g.keys[i] == "questions" && g.shape.Field("questions") == nil:
			raw[g.keys[i]] = splitQuestions(cell.Text)
		case g.keys[i] != "":
			raw[g.keys[i]] = cell.Text
		}
	}
	at := &rowPlaces{grid: g, row: row}
	if defaulted := r.fillDefaults(raw, g.shape.Keys); defaulted != nil {
		at.defaults = &places{document: kindAt.document, defaults: r.defaults, defaulted: defaulted}
	}
	for _, key := range g.shape.Keys {
		if key.Required && raw[key.Name] == nil && (key.Name == "name" || raw["replaces"] == nil) {
			r.problems.Add(at.ValuePlace(key.Name), "this row has no %q, which every %s needs", key.Name, g.shape.ID)
		}
	}
	decoder := &decode.Decoder{Places: at, Problems: r.problems, KeysLost: true, DecimalComma: decimalComma}
	if record := r.decodeItem(raw, g.shape, decoder); record != nil {
		record.Source = g.csv.place(0, 0).Source
	}
}

// rowPlaces finds the keys of a record that is a row of CSV.
type rowPlaces struct {
	grid     *grid
	row      sheet.Row
	defaults *places // nil unless some of its keys are the file's defaults
}

func (p *rowPlaces) KeyPlace(path string) problem.Place { return p.ValuePlace(path) }

func (p *rowPlaces) ValuePlace(path string) problem.Place {
	key, _, _ := strings.Cut(path, ".")
	if p.defaults != nil && slices.Contains(p.defaults.defaulted, key) {
		return p.defaults.ValuePlace(path)
	}
	column := slices.Index(p.grid.keys, key)
	if key == "" || column < 0 || key == "id" && p.row.At(column).Text == "" {
		column = slices.Index(p.grid.keys, "name")
	}
	return p.grid.place(p.row.At(column))
}

func (p *rowPlaces) Place(path string, offset int) problem.Place {
	return within(p.ValuePlace(path), offset)
}

// splitQuestions parts a cell at its question marks and line ends, since a question may have commas.
func splitQuestions(cell string) (questions []any) {
	for line := range strings.Lines(strings.ReplaceAll(cell, "?", "?\n")) {
		if question := strings.Trim(line, " ,;\r\n"); question != "" {
			questions = append(questions, question)
		}
	}
	return questions
}
