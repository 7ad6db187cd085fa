package table

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

// Beyond is the odds of a table whose rows run past its dice, at the modifier that reaches its end.
type Beyond struct {
	Modifier int `json:"modifier"`
	// Ways has the ways to roll each row.
	Ways []float64 `json:"ways"`
}

// Heading is the heading of these odds' column.
func (b Beyond) Heading() *view.Node {
	return view.Say("Odds at {modifier}", view.Signed(b.Modifier))
}

// OddsBeyond returns the odds for each end of a table that has a row which the bare dice cannot reach.
// Such a table is written for a modifier, so the bare odds alone would mislead.
func OddsBeyond(t *book.Table) []Beyond {
	if t.Dice == "" || t.Draw {
		return nil
	}
	d := Dice(t)
	down, up := 0, 0
	for i := range t.Rows {
		row := &t.Rows[i]
		if row.To < d.Min() {
			down = min(down, row.From-d.Min())
		}
		if row.From > d.Max() {
			up = max(up, row.To-d.Max())
		}
	}
	var all []Beyond
	for _, modifier := range []int{down, up} {
		if modifier != 0 {
			ways, _ := Ways(t, modifier)
			all = append(all, Beyond{Modifier: modifier, Ways: ways})
		}
	}
	return all
}

// beyondButtons offers to roll again at each modifier that the table is written for.
func beyondButtons(all []Beyond) *view.Node {
	if len(all) == 0 {
		return nil
	}
	buttons := view.Controls()
	for _, odds := range all {
		label := view.Say("Add {modifier} to this roll", view.Signed(odds.Modifier))
		buttons.Add(view.Button(label, "modifier="+strconv.Itoa(odds.Modifier)))
	}
	return buttons
}
