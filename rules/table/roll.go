package table

import (
	"fmt"
	"slices"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/tool"
	"loremaster/rules/words"
)

// MaxRolls is the most rolls that one question may lead to on linked tables.
const MaxRolls = 500

// Throw says how to roll on a table.
type Throw struct {
	// Path names the roll's stream. Each further attempt adds "/2", "/3" and so on.
	Path     string
	Modifier int
	Column   string // the heading of the column to read; all of them if empty
	Group    string // the heading of its steps
	// Reject, if set, returns why an outcome is rolled again, or "" to keep it.
	Reject func(Outcome) string
}

// Outcome is where a roll landed.
type Outcome struct {
	Table *book.Table
	Dice  dice.Roll
	Total int // with the modifier
	Index int
	Row   *book.Row
	Text  string
}

// Read is the total as the table reads it: no further than its ends.
func (o Outcome) Read() int { return min(max(o.Total, o.Row.From), o.Row.To) }

// At is the outcome of a given total.
func At(t *book.Table, total int, column string) Outcome {
	index := RowAt(t, total)
	row := &t.Rows[index]
	return Outcome{Table: t, Total: total, Index: index, Row: row, Text: Text(t, row, t.Column(column))}
}

// Roll rolls on one table until an outcome is not rejected, and adds a step for
// each attempt. It follows no row to another table.
func Roll(r *tool.Run, t *book.Table, throw Throw) Outcome {
	if !t.Rolls() {
		tool.Stop(words.Error("{table} is a chart with no dice, so it cannot be rolled on", t.Name))
	}
	r.Book.Read(t)
	d := Dice(t)
	for attempt := 1; attempt <= MaxRolls; attempt++ {
		path := throw.Path
		if attempt > 1 {
			path += "/" + strconv.Itoa(attempt)
		}
		roll := r.Roll(path, d)
		outcome := At(t, roll.Total+throw.Modifier, throw.Column)
		outcome.Dice = roll
		step := tool.Step{Text: describe(r, outcome, d), Value: outcome.Total, Rule: t.ID, Kind: tool.RollStep, Group: throw.Group}
		if throw.Reject != nil {
			step.Why = throw.Reject(outcome)
		}
		step.Applied = step.Why == ""
		r.Add(step)
		r.Mark(outcome.Row.Origin, t.Origin)
		if step.Applied {
			return outcome
		}
	}
	tool.Stop(words.Error("{table} gave no result that can stand in {most} rolls, which is the limit", t.Name, MaxRolls))
	return Outcome{}
}

// describe is the text of a roll's step.
func describe(r *tool.Run, o Outcome, d dice.Dice) string {
	if o.Table.Draw {
		return r.Say("{table}: drew {row} → {result}", o.Table.Name, o.Row.Roll, o.Text)
	}
	text := r.Say("{label}: {text}", o.Table.Name, r.Describe(d, o.Dice))
	if o.Total != o.Dice.Total {
		text += fmt.Sprintf(" %+d = %d", o.Total-o.Dice.Total, o.Total)
	}
	if o.Read() != o.Total {
		text += ", " + r.Say("read as {total}", o.Read())
	}
	return text + " → " + o.Text
}

// Follow rolls on a table and on every table that its rows lead to. It returns
// each outcome in order, the discarded ones too.
func Follow(r *tool.Run, t *book.Table, throw Throw) []Outcome {
	rolls := chain{run: r, first: t, throw: throw}
	rolls.roll(t, nil)
	return rolls.outcomes
}

// chain is the rolls that follow from one.
type chain struct {
	run      *tool.Run
	first    *book.Table
	throw    Throw
	outcomes []Outcome
	carried  map[string]*book.Table // those of the question's own that have been read
}

// roll rolls on one table, again for any total in except, and then wherever the row leads.
func (c *chain) roll(t *book.Table, except []int) {
	if len(c.outcomes) >= MaxRolls {
		tool.Stop(words.Error("{table} led to more than {most} rolls, which is the limit", c.first.Name, MaxRolls))
	}
	throw := c.throw
	if len(c.outcomes) > 0 {
		throw.Path += "." + strconv.Itoa(len(c.outcomes)+1)
	}
	// A modifier belongs to the first table. It is dropped for a follow-up with
	// exceptions, which it could otherwise push on to those for ever.
	if t != c.first || len(except) > 0 {
		throw.Modifier = 0
	}
	throw.Reject = func(o Outcome) string {
		if slices.Contains(except, o.Read()) {
			return c.run.Say("this result is rolled again here")
		}
		return ""
	}
	outcome := Roll(c.run, t, throw)
	c.outcomes = append(c.outcomes, outcome)
	if repeatsTable(outcome.Row) {
		c.roll(t, except)
	}
	for _, id := range outcome.Row.Next {
		c.roll(c.next(id), outcome.Row.Except)
	}
}
