package render

import (
	"bytes"
	"encoding/json"
	"strings"

	"loremaster/generator/output"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/dice"
)

// ListFolder holds the rows of each declared kind's list, which a page fetches when a reader first filters or sorts.
const ListFolder = "loremaster/lists/"

func listDataPath(kind *site.Entry) string { return ListFolder + kind.ID + ".json" }

// listData is declared for the page in scripts/list/kind.ts.
type listData struct {
	Columns []columnData `json:"columns"`
	// Rows holds each record's id, name and nicknames, and then its value in each column, in order of name.
	Rows [][]any `json:"rows"`
	// Dice holds the middle of the range of each expression that rolls, by which it sorts.
	Dice map[string]float64 `json:"dice"`
	// Names holds the name of each record that a field leads to, by its id.
	Names map[string]string `json:"names"`
}

type columnData struct {
	Param   string         `json:"param"`
	Type    book.FieldType `json:"type"`
	Choices []string       `json:"choices,omitempty"`
	Hidden  bool           `json:"hidden,omitempty"`
}

// ListFiles returns the files in ListFolder.
func ListFiles(s *site.Site) (files []output.File) {
	for _, kind := range declaringEntries(s) {
		render := func(out *bytes.Buffer) error { return json.NewEncoder(out).Encode(tableOf(s, kind).data(s)) }
		files = append(files, output.File{Path: listDataPath(kind), Render: render})
	}
	return files
}

func (t *kindTable) data(s *site.Site) *listData {
	data := &listData{Columns: []columnData{}, Rows: [][]any{}, Dice: map[string]float64{}, Names: map[string]string{}}
	for _, column := range t.columns {
		described := columnData{Param: column.Param, Type: column.Holds(), Choices: column.Choices(), Hidden: column.Hidden}
		data.Columns = append(data.Columns, described)
	}
	for _, entry := range t.records {
		item, _ := entry.Record.(*book.Item)
		row := []any{entry.ID, entry.Title, strings.Join(item.Nicknames, "\n")}
		for _, column := range t.columns {
			row = append(row, data.cell(s, column.Holds(), item.Values[column.Key]))
		}
		data.Rows = append(data.Rows, row)
	}
	return data
}

// cell returns what a row holds for a value, and notes what else the script needs to show it.
func (data *listData) cell(s *site.Site, holds book.FieldType, value any) any {
	text, isText := value.(string)
	switch {
	case isText && holds == book.RecordField:
		named := s.Record(text)
		data.Names[named.ID] = named.Title
		return named.ID
	case isText && holds == book.DiceField:
		if parsed, err := dice.Parse(text); err == nil {
			data.Dice[text] = middleOf(parsed, text)
		}
	}
	return value
}

// middleOf is halfway from the lowest total to the highest. Dice that explode count as if they did not.
func middleOf(parsed dice.Dice, expression string) float64 {
	if !parsed.Bounded() {
		parsed, _ = dice.Parse(strings.ReplaceAll(expression, "!", ""))
	}
	return (float64(parsed.Min()) + float64(parsed.Max())) / 2
}
