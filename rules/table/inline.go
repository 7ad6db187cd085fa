package table

import (
	"errors"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/words"
)

// A dice table written in Markdown is not a record, so its link carries it
// whole: rows=1-4:Clear|5-6:Rain>storm, where >storm leads on to that table.
// The other such tables that it leads to follow it, each after two bars and with
// its name and dice first: ||Wind>1D2|1:Calm|2:Gale. A row leads to the first by >~1.

var (
	rowEscaper   = strings.NewReplacer(`\`, `\\`, "|", `\!`, ">", `\)`)
	rowUnescaper = strings.NewReplacer(`\\`, `\`, `\!`, "|", `\)`, ">")
)

// CarriedID is what a row's Next holds to lead to one of the tables that a link carries, counting from 0.
func CarriedID(index int) string { return "~" + strconv.Itoa(index+1) }

// InlineQuery is the query that rolls on a prepared table that has no id.
func InlineQuery(t *book.Table) string { return CarryingQuery(t, nil) }

// CarryingQuery is InlineQuery for a table that leads to others with no id.
func CarryingQuery(t *book.Table, carried []*book.Table) string {
	tables := []string{inlineRows(t)}
	for _, other := range carried {
		tables = append(tables, rowEscaper.Replace(other.Name)+">"+rowEscaper.Replace(other.Dice)+"|"+inlineRows(other))
	}
	return tool.Query("name", t.Name, "dice", t.Dice, "rows", strings.Join(tables, "||"))
}

func inlineRows(t *book.Table) string {
	rows := make([]string, len(t.Rows))
	for i := range t.Rows {
		row := &t.Rows[i]
		span := strings.Replace(Span(row.From, row.To), "–", "-", 1)
		rows[i] = span + ":" + rowEscaper.Replace(t.RowText(row))
		for _, id := range row.Next {
			rows[i] += ">" + id
		}
	}
	return strings.Join(rows, "|")
}

func parseInline(name, dice, tables string) (*book.Table, error) {
	rows, _, _ := strings.Cut(tables, "||")
	t := &book.Table{Meta: book.Meta{Name: name}, Dice: dice}
	for text := range strings.SplitSeq(rows, "|") {
		roll, rest, found := strings.Cut(text, ":")
		if !found {
			return nil, words.Error("{value} is not a row; write rows like 1-4:Clear|5-6:Rain", tool.Quote(text))
		}
		parts := strings.Split(rest, ">")
		t.Rows = append(t.Rows, book.Row{Roll: book.Value(roll), Text: rowUnescaper.Replace(parts[0]), Next: parts[1:]})
	}
	if faults := Prepare(t); len(faults) > 0 {
		return nil, tool.Reworded(errors.New(faults[0].Message), words.Error("the table in this link is damaged"))
	}
	return t, nil
}

// next returns the table that a row leads to: a record, or one that the question carries.
func (c *chain) next(id string) *book.Table {
	digits, isCarried := strings.CutPrefix(id, "~")
	if !isCarried {
		return tool.Need[*book.Table](c.run, id)
	}
	if known := c.carried[id]; known != nil {
		return known
	}
	tables := strings.Split(c.run.Text("rows"), "||")
	number, _ := strconv.Atoi(digits)
	if number < 1 || number >= len(tables) {
		tool.Stop(tool.Reject("rows", words.Error("a row leads to the table {id}, which is not there", tool.Quote(id))))
	}
	heading, rows, _ := strings.Cut(tables[number], "|")
	name, dice, _ := strings.Cut(heading, ">")
	t, err := parseInline(rowUnescaper.Replace(name), rowUnescaper.Replace(dice), rows)
	if err != nil {
		tool.Stop(tool.Reject("rows", err))
	}
	if c.carried == nil {
		c.carried = map[string]*book.Table{}
	}
	c.carried[id] = t
	return t
}
