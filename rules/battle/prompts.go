package battle

import (
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/view"
)

func prompt(key string, text any, controls ...any) *view.Node {
	return view.El("div.battle-prompt", view.El("p", text), view.Controls(controls...)).Set("data-key", key)
}

// prompts are the choices and rolls that the turn is waiting for.
func (v *Screen) prompts() *view.Node {
	all := view.El("div.battle-prompts")
	winner, line := v.contest.automatic()
	toBeRolled := !v.now().settled() && winner == nobody
	if !v.now().settled() && winner != nobody {
		text := view.Group(v.names[winner], " wins without a roll: ", view.Link(line.Rule.ID, line.Rule.Name), ".")
		all.Add(prompt("automatic", text))
	}
	all.Add(v.overrunPrompt())
	for side := range v.names {
		if toBeRolled && v.now().throws == nil {
			all.Add(v.bankPrompt(side))
		}
		all.Add(v.rerollPrompt(side))
	}
	all.Add(v.dicePrompts(0), v.dicePrompts(1))
	for _, held := range v.secrets(v.r) {
		if held.due(v.State) {
			reveal := eventlog.Button("Reveal the orders", "reveal", "entry", held.entry)
			all.Add(prompt(held.key(), held.title(v.State)+" come due this turn.", reveal))
		}
	}
	if toBeRolled {
		all.Add(v.realDice())
	}
	return all
}

func (v *Screen) overrunPrompt() *view.Node {
	if v.result.Overrun == 0 {
		return nil
	}
	units := names.Count(v.result.Overrun, "unit")
	text := view.Group(units, " of ", v.names[v.now().winner()], " may still ", view.Link(overrunRule, "overrun"), ".")
	return prompt("overrun", text, eventlog.Button("A unit overruns", "overrun"))
}

func (v *Screen) bankPrompt(side int) *view.Node {
	if v.both[side].Granted(bankingRule).First() == nil {
		return nil
	}
	army := &v.armies[side]
	text := view.Group(v.names[side], " may ", view.Link(bankingRule, "bank"), " the Initiative. ",
		"Conceded towards a win: ", army.conceded, " of ", v.r.Whole(bankingRule, "concessions"), ".")
	concede := eventlog.Button("Concede", "concede", "side", side+1)
	withdraw := eventlog.Button("Spend a banked win", "withdraw", "side", side+1).Set("disabled", army.banked == 0)
	return prompt(sided(side, "bank"), text, concede, withdraw)
}

func (v *Screen) rerollPrompt(side int) *view.Node {
	left := v.rerollsLeft(v.contest, side)
	if left <= 0 || !v.now().canReroll() {
		return nil
	}
	text := v.names[side] + " has " + names.Count(left, "Initiative reroll") + " left."
	return prompt(sided(side, "reroll"), text, v.rollForm("reroll", "side", side+1))
}

func (v *Screen) dicePrompts(side int) (prompts []*view.Node) {
	for _, die := range keptDice(v.book) {
		if line := v.awaiting(die, side, v.both[side]); line != nil {
			text := view.Group(v.names[side], " rolls ", die.dice.String(), " for its ", view.Link(line.Rule.ID, die.label), ".")
			prompts = append(prompts, prompt(sided(side, die.key), text, v.rollForm("die", "side", side+1, "for", die.name())))
		}
	}
	return prompts
}
