package table

import (
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Tool rolls on a table.
var Tool = &tool.Tool{
	Name:    "table",
	Title:   words.Phrase("Roll on a table"),
	Summary: words.Phrase("Rolls on any dice table, with the exact odds of each row."),
	Verb:    words.Phrase("Roll{#button}"),
	Reads:   []book.Kind{"table", "ruling"},
	Params:  tableParams,
	Run:     runTable,
}

func tableParams(b *book.Book) []tool.Param {
	ownDice := tool.Rolled
	ownDice.Rare = false
	return []tool.Param{
		{
			Name: "id", Label: words.Phrase("Table"), Type: tool.Record, Of: "table", Accepts: isDiceTable,
			Help: words.Phrase("The table's id or name."),
			Owns: []string{"name", "dice", "rows", "column", "modifier", ownDice.Name},
		},
		{
			Name: "name", Label: words.Phrase("Name"), Hidden: true, Default: b.Say("Table"),
			Help: words.Phrase("The name of a table given by dice and rows."),
		},
		{Name: "dice", Label: words.Phrase("Dice"), Hidden: true, Help: words.Phrase("In place of id: the table's dice.")},
		{
			Name: "rows", Label: words.Phrase("Rows"), Hidden: true,
			Help: words.Phrase("In place of id: its rows, as 1-4:Clear|5-6:Rain."),
		},
		{
			Name: "column", Label: words.Phrase("Column"), Rare: true,
			Help: words.Phrase("The one column to read, of a table that has several."),
		},
		{
			Name: "modifier", Label: words.Phrase("Modifier"), Type: tool.Number, Min: -1000, Max: 1000, Default: "0",
			Help: words.Phrase("Added to the roll. A total past either end reads the end row."),
		},
		ownDice,
		tool.Seed,
	}
}

func isDiceTable(record book.Record) bool {
	t, ok := record.(*book.Table)
	return ok && t.Rolls()
}

// Result is the table tool's result.
type Result struct {
	Rows []RowOdds `json:"rows"`
	Of   float64   `json:"of"`
	Roll FirstRoll `json:"roll"`
	// Final holds the results that stand once every further roll is made.
	Final []string `json:"final"`
	// Beyond holds further odds for a table whose rows run past its dice, if no modifier was given.
	Beyond []Beyond `json:"beyond,omitempty"`
	// Amounts holds a roll of each of the dice that the Final results name.
	Amounts []Amount `json:"amounts,omitempty"`
}

// RowOdds is a row with the ways to roll it.
type RowOdds struct {
	From int     `json:"from"`
	To   int     `json:"to"`
	Text string  `json:"text"`
	Ways float64 `json:"ways"`
}

// FirstRoll is the first roll. Total includes the modifier, and Row counts from 1.
type FirstRoll struct {
	Total int    `json:"total"`
	Text  string `json:"text"`
	Row   int    `json:"row"`
	Faces []int  `json:"faces,omitempty"`
}

func runTable(r *tool.Run) error {
	t, err := chosenTable(r)
	if err != nil {
		return err
	}
	r.Asks = func(name string) bool { return formAsks(t, name) }
	column, modifier := r.Text("column"), r.Int("modifier")
	if column != "" && t.Column(column) < 0 {
		hint := names.Meant(column, t.Columns)
		return tool.Reject("column", words.Error("{table} has no column {name}{hint}", t.Name, tool.Quote(column), hint))
	}
	if t.Draw && modifier != 0 {
		return tool.Reject("modifier", words.Error("{table} is drawn from with equal odds, so it takes no modifier", t.Name))
	}
	if endsAtFirstTyped(r, t, modifier) {
		r.OneRoll()
	}
	// The path leaves the id out, so that renaming a table changes no posted roll.
	outcomes := Follow(r, t, Throw{Path: "table", Modifier: modifier, Column: column})
	result := resultOf(t, outcomes, modifier, column)
	outcomes, result.Amounts = withAmounts(r, outcomes)
	r.Result = result
	r.Show(func() *view.Node {
		return view.Group(
			headline(result.Roll.Total, outcomes),
			tool.Breakdown(r.Book, r.Steps()),
			beyondButtons(result.Beyond),
			view.El("div.rolled-table", View(t, modifier, outcomes[0].Index)),
		)
	})
	return nil
}

// formAsks reports whether a parameter is of any use for this table.
func formAsks(t *book.Table, name string) bool {
	switch name {
	case "id":
		return t.ID != ""
	case "column":
		return len(t.Columns) > 1
	case "modifier":
		return !t.Draw
	}
	return true
}

func resultOf(t *book.Table, outcomes []Outcome, modifier int, column string) Result {
	first := outcomes[0]
	ways, of := Ways(t, modifier)
	result := Result{Of: of, Roll: FirstRoll{Total: first.Total, Text: first.Text, Row: first.Index + 1, Faces: first.Dice.Faces}}
	if t.Draw {
		result.Roll.Total = first.Row.From
	}
	for i := range t.Rows {
		row := &t.Rows[i]
		result.Rows = append(result.Rows, RowOdds{From: row.From, To: row.To, Text: Text(t, row, t.Column(column)), Ways: ways[i]})
	}
	for _, outcome := range outcomes {
		if !outcome.Row.Again {
			result.Final = append(result.Final, outcome.Text)
		}
	}
	if modifier == 0 {
		result.Beyond = OddsBeyond(t)
	}
	return result
}

// endsAtFirstTyped reports whether the player's first number, read as a total, would call for no second roll.
func endsAtFirstTyped(r *tool.Run, t *book.Table, modifier int) bool {
	first, _, _ := strings.Cut(r.Text(tool.Rolled.Name), ",")
	total, _ := strconv.Atoi(first)
	if !Dice(t).Gives(total) {
		return true
	}
	row := &t.Rows[RowAt(t, total+modifier)]
	return len(leadsTo(t, row)) == 0 && dice.Find(t.RowText(row)) == nil
}

// chosenTable returns the table that the question names, or that it carries whole.
func chosenTable(r *tool.Run) (*book.Table, error) {
	if r.Has("id") || !r.Has("rows") {
		if err := r.Require("id"); err != nil {
			return nil, err
		}
		return tool.Need[*book.Table](r, r.Text("id")), nil
	}
	if err := r.Require("dice"); err != nil {
		return nil, err
	}
	t, err := parseInline(r.Text("name"), r.Text("dice"), r.Text("rows"))
	if err != nil {
		return nil, tool.Reject("rows", err)
	}
	return t, nil
}

func headline(total int, outcomes []Outcome) *view.Node {
	line := view.Headline(view.El("strong", total), " ")
	for i, outcome := range outcomes {
		if i > 0 {
			line.Add(" → ")
		}
		line.Add(Linked(outcome.Row, outcome.Text), view.Mark(string(outcome.Row.Origin)))
	}
	return line
}
