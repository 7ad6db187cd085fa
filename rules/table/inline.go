package table

import (
	"errors"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// A dice table written in Markdown is not a record, so its link carries it
// whole: rows=1-4:Clear|5-6:Rain>storm, where >storm leads on to that table.

var (
	rowEscaper   = strings.NewReplacer(`\`, `\\`, "|", `\!`, ">", `\)`)
	rowUnescaper = strings.NewReplacer(`\\`, `\`, `\!`, "|", `\)`, ">")
)

// InlineQuery is the query that rolls on a prepared table that has no id.
func InlineQuery(t *book.Table) string {
	rows := make([]string, len(t.Rows))
	for i := range t.Rows {
		row := &t.Rows[i]
		span := strings.Replace(Span(row.From, row.To), "–", "-", 1)
		rows[i] = span + ":" + rowEscaper.Replace(t.RowText(row))
		for _, id := range row.Next {
			rows[i] += ">" + id
		}
	}
	return tool.Query("name", t.Name, "dice", t.Dice, "rows", strings.Join(rows, "|"))
}

func parseInline(name, dice, rows string) (*book.Table, error) {
	t := &book.Table{Meta: book.Meta{Name: name}, Dice: dice}
	for text := range strings.SplitSeq(rows, "|") {
		roll, rest, found := strings.Cut(text, ":")
		if !found {
			return nil, errors.New(tool.Quote(text) + " is not a row; write rows like 1-4:Clear|5-6:Rain")
		}
		parts := strings.Split(rest, ">")
		t.Rows = append(t.Rows, book.Row{Roll: book.Value(roll), Text: rowUnescaper.Replace(parts[0]), Next: parts[1:]})
	}
	if faults := Prepare(t); len(faults) > 0 {
		return nil, errors.New(faults[0].Message)
	}
	return t, nil
}
