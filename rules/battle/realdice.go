package battle

import (
	"strconv"

	"loremaster/rules/dice"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// With real dice the Initiative takes two taps, one on each side's total, in either order.
// The first tap only passes its total to the buttons of the second.

const (
	realDiceSwitch = "real-dice"
	thrown         = "thrown"
)

var realDiceParam = tool.Param{
	Name: realDiceSwitch, Label: "Use real dice", Type: tool.Flag, Hidden: true,
	Help: "Shows a button for each total of the Initiative dice.",
}

func thrownParam(side int) tool.Param {
	param := totalField(sided(side, thrown), "One side's total, while the page waits for the other's")
	param.Hidden = true
	param.Transient = true
	return param
}

func (v *Screen) realDice() *view.Node {
	on := v.r.Flag(realDiceSwitch)
	all := view.Controls(view.Switch(realDiceParam.Label, realDiceSwitch, on)).Class("battle-dice")
	if _, awaited := v.dieBefore(v.contest); !on || awaited != nil {
		return all
	}
	all.Reveal(v.Group)
	for side, name := range v.names {
		if rolls := v.contest[side].rolls; rolls > 1 {
			name += ", the lowest of " + names.Count(rolls, "roll")
		}
		row := view.El("fieldset.field.battle-totals", view.El("legend", name, ": the dice alone"))
		for total := dice.TwoD6.Min(); total <= dice.TwoD6.Max(); total++ {
			row.Add(v.totalButton(side, total))
		}
		all.Add(tool.Tint(v.book, v.both[side].Force(), row))
	}
	return all
}

// totalButton notes one side's total or, if the other's is in already, takes the Initiative with both.
func (v *Screen) totalButton(side, total int) *view.Node {
	ours, theirs := sided(side, thrown), sided(1-side, thrown)
	if !v.r.Has(theirs) {
		return toggle(total, v.r.Int(ours) == total, ours, strconv.Itoa(total))
	}
	var totals [2]int
	totals[side] = total
	totals[1-side] = v.r.Int(theirs)
	return eventlog.Button(total, "initiative", "first", totals[0], "second", totals[1])
}

// rollForm is an action that rolls. It has a box for the total only if the players use real dice.
func (v *Screen) rollForm(name string, settled ...any) *view.Node {
	if !v.r.Flag(realDiceSwitch) {
		settled = append(settled, "dice", "")
	}
	return actions.Form(v.book, name, settled)
}
