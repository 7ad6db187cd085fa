package battle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (v *screen) view() *view.Node {
	if len(v.events) == 0 {
		return view.El("div.battle", view.Headline(v.result.Title), effect.OpenNotice(v.book, v.r.Open),
			view.Controls(eventlog.Button("Start the battle", "start").Class("primary")),
			v.contest.sides(v.book), v.remind("setup"), v.switches())
	}
	tabs := view.El("div.controls.battle-tabs").Set("role", "group", "aria-label", "Panel")
	shown := v.r.Text(panelParam.Name)
	for _, panel := range panelParam.Choices {
		tabs.Add(toggle(panel.Label, panel.Value == shown, panelParam.Name, strings.TrimPrefix(panel.Value, turnPanel)))
	}
	panel := map[string]func() *view.Node{turnPanel: v.turnPanel, toHitPanel: v.toHitPanel, pilotingPanel: v.pilotingPanel, reportPanel: v.reportPanel}[shown]
	return view.El("div.battle.tracker", view.El("div.battle-top", v.headline(), tabs), view.El("div.battle-panel", panel()).Set("data-key", shown, "data-reveal", shown))
}

// toggle is a button that sets parameters, and shows whether they are set.
func toggle(label any, on bool, pairs ...string) *view.Node {
	return view.Button(label, tool.Query(pairs...)).Set("aria-pressed", map[bool]string{true: "true", false: "false"}[on])
}

// headline is read out after every action, so it holds what the action was for.
func (v *screen) headline() *view.Node {
	line := view.Headline(view.El("strong", "Turn ", v.result.Turn), " ")
	switch winner := v.now().winner(); {
	case v.result.Roll != nil:
		return line.Add(view.El("span.battle-target", v.result.Roll.verdict(map[string]string{toHitPanel: "to hit", pilotingPanel: "to pass"}[v.r.Text(panelParam.Name)])))
	case winner >= 0:
		return line.Add(view.El("span", v.names[winner], " has the Initiative"))
	case v.now().throws != nil:
		return line.Add(view.El("span", "A tie: roll again"))
	}
	return line.Add(view.El("span", "Initiative Phase"))
}

func (v *screen) switches() *view.Node {
	return effect.Switches(v.book, v.r.List(effect.Off), slices.Concat(v.reminders[0], v.reminders[1]))
}

func (v *screen) turnPanel() *view.Node {
	cards := view.El("div.sides", v.card(0), v.card(1))
	// Each roll and each new turn brings the cards back into view, unless the players have dice to enter.
	if v.now().result != 0 || !v.r.Flag(realDiceSwitch) {
		cards.Set("data-reveal", fmt.Sprint(len(v.turns), v.now().result))
	}
	prompts := v.prompts()
	if ending := v.ending(v.r); ending != "" {
		prompts = view.Group(view.Notice(ending), view.Controls(v.scoreLink().Class("primary")))
	}
	phases := []string{"initiative", "movement", "weapon", "physical", "end"}
	if len(v.turns) == 1 && v.now().result == 0 {
		phases = slices.Insert(phases, 0, "setup")
	}
	return view.Group(cards, effect.OpenNotice(v.book, v.r.Open), prompts, v.remind(phases...),
		eventlog.Panel("Why these modifiers?", v.contest.sides(v.book)), v.happenings(), v.secretsFold(), v.switches(),
		v.Latest(v.r, v.events).Add(v.advance().Class("primary").Set("data-key", "advance")))
}

// advance is the one button that takes the battle forward. It does first whatever the next step waits for.
func (v *screen) advance() *view.Node {
	winner, _ := v.contest.automatic()
	switch due, penalised := v.dueOrders(v.r), v.contest.penalised(); {
	case v.now().result != 0 && due != nil:
		return eventlog.Button("Reveal due orders", "reveal", "entry", due.entry)
	case v.now().result != 0:
		return eventlog.Button("Next turn", "next")
	case winner >= 0:
		return eventlog.Button("Take the automatic win", "initiative")
	case penalised >= 0:
		return eventlog.Button("Roll the opening penalty", "die", "side", penalised+1, "for", "penalty")
	}
	return eventlog.Button("Roll Initiative", "initiative")
}

// lossButton records a fate, and counts those of this turn.
func (v *screen) lossButton(side, fate int, label string) *view.Node {
	left := v.result.Units[side]
	button := eventlog.Button(label, "loss", "side", side+1, "fate", fates[fate].name).Repeats().
		Set("aria-label", label+": "+v.names[side], "disabled", left != nil && *left == 0 && fates[fate].change <= 0)
	if count := v.now().fates[side][fate]; count > 0 {
		button.Set("data-count", count, "title", strconv.Itoa(count)+" this turn")
	}
	return button
}

// card is one side at a glance, with the buttons for its losses.
func (v *screen) card(side int) *view.Node {
	card, modifier := sideCard(v.book, v.both[side].Force(), v.names[side]), view.Signed(v.result.Modifiers[side])
	figure, status := sideFigure(modifier, "Initiative"), []string{v.contest.odds(side)}
	if throw := v.now().deciding(); throw != nil {
		figure = sideFigure(throw.Totals[side], "rolled ", throw.Dice[side], strings.TrimSuffix(", "+modifier, ", 0"))
	}
	if winner := v.now().winner(); winner == side {
		status[0] = "Won the Initiative"
		card.Class("side-winner")
	} else if winner >= 0 {
		status[0] = "Lost the Initiative"
	}
	if units := v.result.Units[side]; units != nil {
		status = append(status, names.Count(*units, "unit"))
	}
	if v.both[side].Granted(bankingRule).First() != nil {
		status = append(status, names.Count(v.armies[side].banked, "win")+" banked")
	}
	if kind, _ := v.both[side].Text("kind"); kind == "clan" {
		status = append(status, codeOf(v.both[side]).summary())
	}
	lines, losses := view.El("div.side-status"), view.Controls()
	for _, line := range status {
		lines.Add(view.El("div", line))
	}
	for i, label := range []string{"Lost a 'Mech", "Lost another unit"}[:v.commonFates(side)] {
		losses.Add(v.lossButton(side, i, label))
	}
	return card.Add(figure, lines, losses)
}

// commonFates is how many of the fates have a button on a side's card: one if it fields only 'Mechs.
func (v *screen) commonFates(side int) int {
	types := v.r.List(sided(side, "types"))
	if types != nil && !slices.ContainsFunc(types, func(kind string) bool { return !strings.HasSuffix(kind, "mech") }) {
		return 1
	}
	return 2
}

// prompts are the choices and rolls that the turn is waiting for.
func (v *screen) prompts() *view.Node {
	all := view.El("div.battle-prompts")
	prompt := func(key string, text any, controls ...any) {
		all.Add(view.El("div.battle-prompt", view.El("p", text), view.Controls(controls...)).Set("data-key", key))
	}
	winner, line := v.contest.automatic()
	open := v.now().result == 0 && winner < 0
	if v.now().result == 0 && winner >= 0 {
		prompt("automatic", view.Group(v.names[winner], " wins without a roll: ", view.Link(line.Rule.ID, line.Rule.Name), "."))
	}
	if left := v.result.Overrun; left > 0 {
		prompt("overrun", view.Group(names.Count(left, "unit"), " of ", v.names[v.now().winner()], " may still ", view.Link(overrunRule, "overrun"), "."),
			eventlog.Button("A unit overruns", "overrun"))
	}
	for side, name := range v.names {
		army, settled := &v.armies[side], []any{"side", side + 1}
		if open && v.now().throws == nil && v.both[side].Granted(bankingRule).First() != nil {
			prompt(sided(side, "bank"), view.Group(name, " may ", view.Link(bankingRule, "bank"), " the Initiative. Conceded towards a win: ", army.conceded, " of ", v.r.Whole(bankingRule, "concessions"), "."),
				eventlog.Button("Concede", "concede", settled...), eventlog.Button("Spend a banked win", "withdraw", settled...).Set("disabled", army.banked == 0))
		}
		if left := v.rerollsLeft(v.contest, side); left > 0 && v.now().canReroll() {
			prompt(sided(side, "reroll"), name+" has "+names.Count(left, "Initiative reroll")+" left.", v.rollForm("reroll", settled...))
		}
	}
	for side, name := range v.names {
		for _, die := range keptDice {
			if line := v.awaited(die, side, v.both[side]); line != nil {
				prompt(sided(side, die.key), view.Group(name, " rolls ", die.dice.String(), " for its ", view.Link(line.Rule.ID, die.label), "."),
					v.rollForm("die", "side", side+1, "for", die.name()))
			}
		}
	}
	for _, x := range v.secrets(v.r) {
		if x.due(v.state) {
			prompt(x.key(), x.title(v.state)+" come due this turn.", eventlog.Button("Reveal the orders", "reveal", "entry", x.entry))
		}
	}
	if open {
		all.Add(v.realDice())
	}
	return all
}

func (v *screen) reportPanel() *view.Node {
	link := strings.Replace(v.r.Link(), "&"+tool.Query(panelParam.Name, reportPanel), "", 1)
	share := view.El("div.battle-share", view.El("p", view.Href(link, "This link"), " opens the battle as it stands now on another phone, without your secrets."))
	if len(link) <= eventlog.LongestShared {
		share.Add(view.QR(link))
	} else {
		share.Add(view.El("p.small.muted", "The link is now too long for a QR code."))
	}
	// The report grows, so it comes last.
	return view.Group(view.Controls(view.Copy("Copy Markdown", "markdown"), view.Copy("Copy BBCode", "bbcode"), v.scoreLink()), share, v.report())
}
