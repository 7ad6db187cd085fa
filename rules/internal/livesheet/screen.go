package livesheet

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/eventlog"
	"loremaster/rules/internal/printlist"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The panels of a sheet.
const (
	movePanel     = "move"
	firePanel     = "fire"
	physicalPanel = "physical"
	damagePanel   = "damage"
	heatPanel     = "heat"
	editPanel     = "edit"
)

var panels = tool.Choices(movePanel, firePanel, physicalPanel, damagePanel, heatPanel, editPanel)

// View is the whole sheet. Its tabs and the rolls that are due stay at the foot of the screen, above the tracker's own bar.
// Any notes follow the panel.
func (u *Unit) View(bar *view.Node, notes ...any) *view.Node {
	shown := u.Run.Text(panelParam)
	tabs := view.Controls().Class("sheet-tabs").Set("role", "group", "aria-label", "Panel")
	for _, panel := range panels {
		tabs.Add(toggle(panel.Label, panel.Value == shown, panelParam, panel.Value))
	}
	return view.El("div.live-sheet.tracker",
		view.El("div.sheet-body", u.status(), u.panel(shown)).Set("data-key", shown).Reveal(shown),
		notes,
		view.El("div.sheet-foot.no-print", u.dues(), tabs, bar),
	)
}

func (u *Unit) panel(name string) *view.Node {
	switch name {
	case movePanel:
		return u.movePanel()
	case firePanel:
		return u.firePanel()
	case physicalPanel:
		return u.physicalPanel()
	case heatPanel:
		return u.heatPanel()
	case editPanel:
		return u.editPanel()
	}
	return u.damagePanel()
}

// status is what a player must see on every panel.
func (u *Unit) status() *view.Node {
	speeds, _ := u.MP()
	figures := view.El("p.sheet-figures",
		"Turn ", view.El("b", u.Turn),
		" · ", view.Link(recordsheet.HeatTable, "Heat"), " ", view.El("b", u.Heat),
		" · MP ", view.El("b", speeds.String()),
		" · Skills ", view.El("b", u.Gunnery, "/", u.Piloting),
	)
	if u.Wounds > 0 {
		figures.Add(" · ", view.Link(recordsheet.WarriorRule, "Warrior"), " ", view.El("b", names.Count(u.Wounds, "hit")))
	}
	headline := view.Headline(view.El("strong", view.Link(u.Design.Unit.OwnID(), u.Design.Unit.Name)))
	if label := u.Run.Text(printlist.LabelParam); label != "" {
		headline.Add(" ", view.El("small", label))
	}
	if condition := u.condition(); condition != "" {
		headline.Add(" ", view.El("span.sheet-alarm", condition))
	}
	return view.Group(headline, figures)
}

func (u *Unit) condition() string {
	if u.Destroyed() {
		return "Destroyed: " + u.Fate()
	}
	var all []string
	if u.Prone {
		all = append(all, "prone")
	}
	if u.ShutDown {
		all = append(all, "shut down")
	}
	if u.Unconscious {
		all = append(all, "warrior unconscious")
	}
	return names.Capital(strings.Join(all, ", "))
}

func toggle(label any, on bool, pairs ...string) *view.Node {
	return view.Button(label, tool.Query(pairs...)).Set("aria-pressed", strconv.FormatBool(on))
}

// do is the query that takes one of the Actions on this sheet.
func (u *Unit) do(action string, fields ...any) string {
	return eventlog.Do(u.Prefix+action, slices.Concat(u.Settled, fields)...)
}

func (u *Unit) button(label any, action string, fields ...any) *view.Node {
	return view.Button(label, u.do(action, fields...))
}

// numberBox is a field of an action.
func numberBox(label, name string, least, most int) *view.Node {
	return eventlog.Box(label, "number", name, "", "min", least, "max", most, "inputmode", "numeric")
}

// numbers are the choices of a menu, which spares a phone its keyboard.
func numbers(least, most int) (choices []view.Choice) {
	for number := least; number <= most; number++ {
		choices = append(choices, view.Choice{Value: strconv.Itoa(number), Label: strconv.Itoa(number)})
	}
	return choices
}

// fields are the controls of those of some parameters that the tracker has.
func (u *Unit) fields(names ...string) (controls []*view.Node) {
	r := u.Run
	for _, name := range names {
		at := slices.IndexFunc(r.Params(), func(param tool.Param) bool { return param.Name == name })
		if at < 0 {
			continue
		}
		given := ""
		if r.Has(name) {
			given = r.Text(name)
		}
		controls = append(controls, r.Params()[at].Field(r.Book, given))
	}
	return controls
}

func heading(rule, text string) *view.Node { return view.El("h2", view.Link(rule, text)) }

func caption(kids ...any) *view.Node { return view.El("p.caption", kids...) }

// dues asks for the next roll, and says how many wait behind it.
func (u *Unit) dues() *view.Node {
	queue := u.Queue()
	if len(queue) == 0 {
		return nil
	}
	call := u.CallFor(u.Run, queue[0], u.scene())
	line := view.El("p", view.El("strong", view.Link(call.Rule, call.Text)))
	switch {
	case call.Fails != "":
		line.Add(" fails, since ", call.Fails)
	case call.Target != nil:
		line.Add(" needs ", view.El("b", *call.Target))
	}
	buttons := view.Controls(u.button("Roll", "roll").Class("primary"))
	if len(queue) > 1 {
		buttons.Add(u.button("Roll all "+strconv.Itoa(len(queue)), "roll", "all", "yes"))
	}
	usesOwn := u.Run.Flag(ownDiceParam)
	buttons.Add(u.button("Skip", "skip"), toggle("My dice", usesOwn, ownDiceParam, yesUnless(usesOwn)))
	box := view.El("section.sheet-due", line, sumInLine(call.Steps)).Set("aria-label", "The roll that is due")
	if usesOwn && call.Fails == "" {
		box.Add(u.ownDice(call))
	}
	return box.Add(buttons)
}

// yesUnless is the value that turns a flag the other way.
func yesUnless(on bool) string {
	if on {
		return ""
	}
	return "yes"
}

// sumInLine lists the modifiers of a roll, each linked to its rule.
func sumInLine(steps []tool.Step) *view.Node {
	if len(steps) == 0 {
		return nil
	}
	line := caption(view.Link(steps[0].Rule, steps[0].Text), " ", steps[0].Value)
	for _, step := range steps[1:] {
		line.Add("; ", view.Link(step.Rule, step.Text), " ", view.Signed(step.Value))
	}
	return line
}

// ownDice has a button for each thing that the player's dice can give.
func (u *Unit) ownDice(call recordsheet.Call) *view.Node {
	if call.Slots != nil {
		slots := view.Controls().Class("sheet-slots")
		for _, place := range call.Slots {
			slots.Add(u.slotButton(place))
		}
		return slots
	}
	totals := view.Controls().Class("sheet-pad").Set("role", "group", "aria-label", "The total of your "+call.Dice.String())
	for total := call.Dice.Min(); total <= call.Dice.Max(); total++ {
		totals.Add(view.Button(total, u.do("roll")+"&"+tool.Query(tool.Rolled.Name, strconv.Itoa(total))))
	}
	return totals
}
