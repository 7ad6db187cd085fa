package table

import (
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Tool rolls on a table.
var Tool = &tool.Tool{
	Name:    "table",
	Title:   "Roll on a table",
	Summary: "Rolls on any dice table, with the exact odds of each row.",
	Verb:    "Roll",
	Reads:   []book.Kind{"table", "ruling"},
	Params: func(*book.Book) []tool.Param {
		rolled := tool.Rolled
		rolled.Rare = false
		return []tool.Param{
			{Name: "id", Label: "Table", Type: tool.Record, Of: "table", Accepts: rolls,
				Owns: []string{"name", "dice", "rows", "column", "modifier", rolled.Name}, Help: "The table's id or name."},
			{Name: "name", Label: "Name", Hidden: true, Default: "Table", Help: "The name of a table given by dice and rows."},
			{Name: "dice", Label: "Dice", Hidden: true, Help: "In place of id: the table's dice."},
			{Name: "rows", Label: "Rows", Hidden: true, Help: "In place of id: its rows, as 1-4:Clear|5-6:Rain."},
			{Name: "column", Label: "Column", Rare: true, Help: "The one column to read, of a table that has several."},
			{Name: "modifier", Label: "Modifier", Type: tool.Number, Min: -1000, Max: 1000, Default: "0", Help: "Added to the roll. A total past either end reads the end row."},
			rolled,
			tool.Seed,
		}
	},
	Run: run,
}

func rolls(record book.Record) bool {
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

func run(r *tool.Run) error {
	t, err := chosen(r)
	if err != nil {
		return err
	}
	r.Asks = func(name string) bool {
		return (name != "column" || len(t.Columns) > 1) && (name != "id" || t.ID != "") && (name != "modifier" || !t.Draw)
	}
	column, modifier := r.Text("column"), r.Int("modifier")
	if column != "" && t.Column(column) < 0 {
		return tool.Invalid("column", "%s has no column %s%s", t.Name, tool.Quote(column), names.Hint(column, t.Columns))
	}
	if t.Draw && modifier != 0 {
		return tool.Invalid("modifier", "%s is drawn from with equal odds, so it takes no modifier", t.Name)
	}
	if endsAtFirstTyped(r, t, modifier) {
		r.OneRoll()
	}
	// The path leaves the id out, so that renaming a table changes no posted roll.
	outcomes := Follow(r, t, Throw{Path: "table", Modifier: modifier, Column: column})
	first := outcomes[0]
	result := Result{Roll: FirstRoll{first.Total, first.Text, first.Index + 1, first.Dice.Faces}}
	if t.Draw {
		result.Roll.Total = first.Row.From
	}
	var ways []float64
	ways, result.Of = Ways(t, modifier)
	for i := range t.Rows {
		row := &t.Rows[i]
		result.Rows = append(result.Rows, RowOdds{row.From, row.To, Text(t, row, t.Column(column)), ways[i]})
	}
	for _, outcome := range outcomes {
		if !outcome.Row.Again {
			result.Final = append(result.Final, outcome.Text)
		}
	}
	if modifier == 0 {
		result.Beyond = OddsBeyond(t)
	}
	r.Result = result
	r.Show(func() *view.Node {
		return view.Group(headline(result.Roll.Total, outcomes), tool.Breakdown(r.Book, r.Steps()),
			beyondButtons(result.Beyond), view.El("div.rolled-table", View(t, modifier, first.Index)))
	})
	return nil
}

// endsAtFirstTyped reports whether the player's first number, read as a total, would call for no second roll.
func endsAtFirstTyped(r *tool.Run, t *book.Table, modifier int) bool {
	first, _, _ := strings.Cut(r.Text(tool.Rolled.Name), ",")
	total, _ := strconv.Atoi(first)
	row := &t.Rows[RowAt(t, total+modifier)]
	return !Dice(t).Gives(total) || !row.Again && len(row.Next) == 0
}

func chosen(r *tool.Run) (*book.Table, error) {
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
		return nil, tool.Invalid("rows", "%s", err)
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

// RollTool rolls a dice expression that belongs to no table.
var RollTool = &tool.Tool{
	Name:    "roll",
	Title:   "Roll dice",
	Summary: "Rolls any dice expression, with the odds of doing at least as well.",
	Verb:    "Roll",
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{
			{Name: "dice", Label: "Dice", Default: "2D6", Parse: parseDice, Help: "An expression such as 2D6+1, D66 or D%."},
			tool.Seed,
		}
	},
	Run: func(r *tool.Run) error {
		d, _ := dice.Parse(r.Text("dice"))
		roll := r.Roll("roll", d)
		r.Result = roll
		r.Add(tool.Step{Text: tool.Describe(d, roll), Value: roll.Total, Applied: true, Kind: tool.RollStep})
		r.Show(func() *view.Node {
			return view.Group(view.Headline(view.El("strong", roll.Total), " on ", d.String()), tool.Breakdown(r.Book, r.Steps()),
				view.El("p", "The chance of ", roll.Total, " or more is ", dice.Percent(d.Odds().AtLeast(roll.Total)), "."))
		})
		return nil
	},
}

func parseDice(_ *book.Book, text string) (string, error) {
	// A link typed by hand turns the plus of 2D6+1 into a space.
	if parts := strings.Fields(text); len(parts) == 2 && strings.Trim(parts[1], "0123456789") == "" && !strings.ContainsAny(parts[0], "+-") {
		text = parts[0] + "+" + parts[1]
	}
	d, err := dice.Parse(text)
	if err != nil {
		return "", &tool.Refusal{Message: tool.Quote(text) + " is " + err.Error()}
	}
	return d.String(), nil
}
