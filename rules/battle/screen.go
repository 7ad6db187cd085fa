package battle

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/organisation"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (v *Screen) view() *view.Node {
	if len(v.events) == 0 {
		return view.El("div.battle", view.Headline(v.result.Title), effect.OpenNotice(v.book, v.r.Open),
			view.Controls(eventlog.Button("Start the battle", "start").Class("primary")),
			v.contest.sides(v.book), v.remind("setup"), v.switches())
	}
	tabs := view.El("div.controls.battle-tabs").Set("role", "group", "aria-label", "Panel")
	shown := v.r.Text(panelParam.Name)
	for _, panel := range panelParam.Choices {
		value := panel.Value
		if value == panelParam.Default {
			value = "" // keeps the link short
		}
		tab := toggle(panel.Label, panel.Value == shown, panelParam.Name, value)
		if panel.Value == turnPanel && shown != turnPanel {
			tab.WayBack()
		}
		tabs.Add(tab)
	}
	top := view.El("div.battle-top", v.Headline(), tabs)
	panel := view.El("div.battle-panel", v.panel(shown)).Set("data-key", shown, "data-reveal", shown)
	return view.El("div.battle.tracker", top, panel)
}

func (v *Screen) panel(name string) *view.Node {
	switch name {
	case toHitPanel:
		return v.toHitPanel()
	case pilotingPanel:
		return v.pilotingPanel()
	case reportPanel:
		return v.reportPanel()
	}
	return view.Group(v.TurnPanel(), v.Latest(v.r, v.events).Add(v.Advance()))
}

// toggle is a button that sets parameters, and shows whether they are set.
func toggle(label any, on bool, pairs ...string) *view.Node {
	return view.Button(label, tool.Query(pairs...)).Set("aria-pressed", strconv.FormatBool(on))
}

// Headline is read out after every action, so it holds what the action was for.
func (v *Screen) Headline() *view.Node {
	line := view.Headline(view.El("strong", "Turn ", v.result.Turn), " ")
	switch {
	case v.aimed != nil:
		return line.Add(view.El("span.battle-target", v.result.Roll.verdict("to hit")))
	case v.result.Roll != nil:
		return line.Add(view.El("span.battle-target", v.result.Roll.verdict("to pass")))
	case v.score.Over():
		return line.Add(view.El("span", v.score.Words()))
	case v.now().settled():
		return line.Add(view.El("span", v.names[v.now().winner()], " has the Initiative"))
	case v.now().throws != nil:
		return line.Add(view.El("span", "A tie: roll again"))
	}
	return line.Add(view.El("span", "Initiative Phase"))
}

func (v *Screen) switches() *view.Node {
	return effect.Switches(v.book, v.r.List(effect.Off), slices.Concat(v.reminders[0], v.reminders[1]))
}

// TurnPanel has both sides at a glance, and all that the turn is waiting for.
func (v *Screen) TurnPanel() *view.Node {
	cards := view.El("div.sides", v.card(0), v.card(1))
	// Each roll and each new turn brings the cards back into view, unless the players have dice to enter.
	if v.now().settled() || !v.r.Flag(realDiceSwitch) {
		cards.Set("data-reveal", strconv.Itoa(len(v.turns))+v.now().result)
	}
	prompts := v.prompts()
	switch {
	case v.score.Over():
		prompts = v.score.View(v.r).Reveal("result")
	case v.score.pressing():
		prompts = view.Group(v.score.View(v.r), prompts)
	}
	phases := []string{"initiative", "movement", "weapon", "physical", "end"}
	if len(v.turns) == 1 && !v.now().settled() {
		phases = slices.Insert(phases, 0, "setup")
	}
	return view.Group(cards, effect.OpenNotice(v.book, v.r.Open), prompts, v.remind(phases...),
		eventlog.Panel("Why these modifiers?", v.contest.sides(v.book)), v.eventsFold(), v.secretsFold(), v.switches())
}

// Advance is the one button that takes the battle forward. It does first whatever the next step waits for.
func (v *Screen) Advance() *view.Node { return v.advance().Class("primary").Set("data-key", "advance") }

func (v *Screen) advance() *view.Node {
	if v.now().settled() {
		if due := v.dueOrders(v.r); due != nil {
			return eventlog.Button("Reveal due orders", "reveal", "entry", due.entry)
		}
		return eventlog.Button("Next turn", "next")
	}
	if winner, _ := v.contest.automatic(); winner != nobody {
		return eventlog.Button("Take the automatic win", "initiative")
	}
	if side, die := v.dieBefore(v.contest); die != nil {
		return eventlog.Button("Roll the "+die.label, "die", "side", side+1, "for", die.name())
	}
	return eventlog.Button("Roll Initiative", "initiative")
}

// lossButton records a fate, and counts those of this turn.
func (v *Screen) lossButton(side, fate int, label string) *view.Node {
	left := v.result.Units[side]
	noneToLose := left != nil && *left == 0 && fates[fate].change <= 0
	button := eventlog.Button(label, "loss", "side", side+1, "fate", fates[fate].name).Repeats()
	button.Set("aria-label", label+": "+v.names[side], "disabled", noneToLose)
	if count := v.countThisTurn(side, fates[fate].name); count > 0 {
		button.Set("data-count", count, "title", strconv.Itoa(count)+" this turn")
	}
	return button
}

// card is one side at a glance, with the buttons for its losses.
func (v *Screen) card(side int) *view.Node {
	card := sideCard(v.book, v.both[side].Force(), v.names[side])
	if title := tool.FormationTitle(v.book, v.both[side].Force()); v.named {
		card.Kids[0].Add(view.El("span.between", ", "), view.El("small", title))
	}
	if v.now().winner() == side {
		card.Class("side-winner")
	}
	status := view.El("div.side-status")
	for _, line := range v.status(side) {
		status.Add(view.El("div", line))
	}
	if v.named {
		return card.Add(v.figure(side), status)
	}
	losses := view.Controls()
	labels := []string{"Lost a 'Mech", "Lost another unit"}
	for fate := range v.commonFates(side) {
		losses.Add(v.lossButton(side, fate, labels[fate]))
	}
	return card.Add(v.figure(side), status, losses)
}

// figure is a side's Initiative modifier or, once the dice have settled it, its total.
func (v *Screen) figure(side int) *view.Node {
	modifier, throw := v.result.Modifiers[side], v.now().deciding()
	switch {
	case throw == nil:
		return sideFigure(view.Signed(modifier), "Initiative")
	case modifier == 0:
		return sideFigure(throw.Totals[side], "as rolled")
	}
	return sideFigure(throw.Totals[side], "rolled ", throw.Dice[side], ", ", view.Signed(modifier))
}

// status is how a side stands, a line at a time.
func (v *Screen) status(side int) (lines []string) {
	switch v.now().winner() {
	case nobody:
		lines = append(lines, v.contest.odds(side))
	case side:
		lines = append(lines, "Won the Initiative")
	default:
		lines = append(lines, "Lost the Initiative")
	}
	if units := v.result.Units[side]; units != nil {
		lines = append(lines, names.Count(*units, "unit"))
	}
	if v.both[side].Granted(bankingRule).First() != nil {
		lines = append(lines, names.Count(v.armies[side].banked, "win")+" banked")
	}
	if v.keepsHonor(side) {
		lines = append(lines, honorCodeOf(v.book, v.both[side]).summary())
	}
	switch v.armies[side].duels {
	case brokenBySelf:
		lines = append(lines, "Broke a duel")
	case waived:
		lines = append(lines, "Gave up its duels")
	}
	return lines
}

// keepsHonor reports whether honor binds a side.
func (v *Screen) keepsHonor(side int) bool { return organisation.Binds(v.book, v.both[side].Force()) }

// commonFates is how many of the fates have a button on a side's card: one if it fields only 'Mechs.
func (v *Screen) commonFates(side int) int {
	types := v.listed(side, "types")
	hasOthers := slices.ContainsFunc(types, func(kind string) bool { return !strings.HasSuffix(kind, "mech") })
	if len(types) > 0 && !hasOthers {
		return 1
	}
	return 2
}

func (v *Screen) reportPanel() *view.Node {
	link := strings.Replace(v.r.Link(), "&"+tool.Query(panelParam.Name, reportPanel), "", 1)
	buttons := view.Controls(view.Copy("Copy Markdown", "markdown"), view.Copy("Copy BBCode", "bbcode"))
	// The report grows, so it comes last.
	return view.Group(v.score.View(v.r), buttons, Share(link), v.report())
}

// Share offers a link to the other player's phone.
func Share(link string) *view.Node {
	offer := view.El("p", view.Href(link, "This link"), " opens the game as it stands now on another phone, without your secrets.")
	if len(link) > eventlog.LongestShared {
		advice := "The link is now too long for a QR code. Send it with Share, at the top of the page."
		return view.El("div.battle-share", offer, view.El("p.small.muted", advice))
	}
	return view.El("div.battle-share", offer, view.QR(link))
}
