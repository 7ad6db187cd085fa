package game

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/livesheet"
	"loremaster/rules/names"
	"loremaster/rules/scenario"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// The panels of a battle.
const (
	turnPanel   = "turn"
	unitsPanel  = "units"
	attackPanel = "attack"
	reportPanel = "report"
)

var (
	panelParam = tool.Param{
		Name: "panel", Label: "Panel", Type: tool.Choice, Choices: tool.Choices(turnPanel, unitsPanel, attackPanel, reportPanel),
		Default: turnPanel, Hidden: true, ViewOnly: true, Help: "The part of the battle on show.",
	}
	unitParam   = tool.Param{Name: "who", Label: "Unit", Hidden: true, ViewOnly: true, Help: "The unit on show, such as a3."}
	targetParam = tool.Param{Name: "foe", Label: "Target", Hidden: true, ViewOnly: true, Help: "Its target, such as b1."}
)

// battleParams are those that a game has besides its set-up's.
func battleParams(b *book.Book) []tool.Param {
	options := slices.Clone(optionParams(b))
	for i := range options {
		option := &options[i]
		option.Label = strings.NewReplacer("Enemy", playerLabel(1), "Your own", playerLabel(0)+": own").Replace(option.Label)
	}
	sheets := livesheet.HostParams(b, battle.SheetParams(b), settledFacts...)
	// What is given of one attack does not carry over to another attacker or another target.
	unit, target := unitParam, targetParam
	for _, param := range sheets {
		if livesheet.DescribesAttack(b, param.Name) {
			target.Owns = append(target.Owns, param.Name)
		}
	}
	unit.Owns = append([]string{target.Name}, target.Owns...)
	own := []tool.Param{panelParam, unit, target, codeParam, eventlog.After, eventlog.Shown}
	return slices.Concat(options, own, sheets, actions.Params())
}

// Battle is how a game's battle stands. Each pair gives the first player's, then the second's.
type Battle struct {
	Turn int `json:"turn"`
	// Modifiers are those of this turn's Initiative.
	Modifiers [2]int     `json:"modifiers"`
	Units     [2][]*Unit `json:"units"`
	// Verdict is the score so far. It is nil while the players have a Question to answer.
	Verdict  *scenario.Verdict `json:"verdict"`
	Question string            `json:"question,omitempty"`
}

// present answers with a game whose battle has begun.
func (f *fight) present() {
	g, r := f.g, f.g.r
	if f.changed {
		r.Notice("The set-up has changed since this battle began. The battle goes on with the units that it began with.")
	}
	f.screen = f.Screen(r, f.events)
	f.screen.Explain("with", "enemy.with", "abilities", "enemy.abilities")
	asks := r.Asks
	r.Asks = func(name string) bool {
		return name == "a.name" || name == "b.name" || !isSetUpParam(r.Book, name) && (asks(name) || r.Has(name))
	}
	r.Underway, r.Folded = true, "Names and options"
	score := f.screen.Score()
	g.Stage = battleStage
	if score.Over() {
		g.Stage = resultStage
		for _, step := range score.Steps {
			r.Add(step)
		}
	}
	f.summarizeSheets()
	if r.Text(panelParam.Name) == attackPanel {
		_, target := f.pair()
		f.recallMovement(target)
	}
	g.Battle = &Battle{
		Turn: f.Turn(), Modifiers: f.screen.Summary().Modifiers, Units: f.units, Verdict: score.Verdict, Question: score.Question,
	}
	r.Show(f.view)
	eventlog.ExportReport(r, f.report)
}

// summarizeSheets puts each sheet that is in use into the result.
func (f *fight) summarizeSheets() {
	for _, u := range f.everyone() {
		if u.sheet != nil {
			u.Sheet = summarize(u.sheet)
		}
		if u.point != nil {
			u.Troopers = u.point.Left
		}
	}
}

func (f *fight) view() *view.Node {
	r := f.g.r
	if r.Flag(briefingParam.Name) {
		return f.g.briefings()
	}
	shown := r.Text(panelParam.Name)
	tabs := view.El("div.controls.battle-tabs").Set("role", "group", "aria-label", "Panel")
	for _, panel := range panelParam.Choices {
		label := panel.Label
		if panel.Value == turnPanel && f.g.Stage == resultStage {
			label = "Result"
		}
		query := []string{panelParam.Name, strings.TrimPrefix(panel.Value, turnPanel)}
		if panel.Value == attackPanel {
			query = append(query, livesheet.OnWeapons...)
		}
		tab := toggle(label, panel.Value == shown, query...)
		if panel.Value == turnPanel && shown != turnPanel {
			tab.WayBack()
		}
		tabs.Add(tab)
	}
	top := view.El("div.battle-top", f.screen.Headline(), tabs)
	if shown == attackPanel {
		// The sheet has its own headline, and the warning must still be in view beside its Fire button.
		top = view.El("div.battle-top.with-sheet", tabs, f.breachWarning())
	}
	panel := view.El("div.battle-panel", f.panel(shown)).Set("data-key", shown, "data-reveal", shown)
	return view.El("div.battle.tracker", top, panel)
}

func (f *fight) panel(name string) *view.Node {
	switch {
	case name == unitsPanel:
		return view.Group(f.pressingScore(), f.unitList(0), f.unitList(1), f.bar())
	case name == attackPanel:
		return f.attackPanel()
	case name == reportPanel:
		return f.reportPanel()
	case f.g.Stage == resultStage:
		return view.Group(f.screen.Score().View(f.g.r), copyButtons(), view.El("h2", f.g.Title), f.outcome(), f.bar())
	}
	return view.Group(f.duePrompts(nil), f.screen.TurnPanel(), f.retreatFold(), f.bar())
}

// pressingScore is any question that a loss has raised. It stays in view on whichever panel recorded that loss.
func (f *fight) pressingScore() *view.Node {
	if score := f.screen.Score(); score.Verdict == nil {
		return score.View(f.g.r)
	}
	return nil
}

// bar stays at the foot of the screen, with what has just happened, Undo, and whatever comes next.
func (f *fight) bar() *view.Node {
	bar, owing := f.latest(), f.owing()
	switch {
	case f.g.Stage == resultStage && f.g.r.Text(panelParam.Name) == turnPanel:
		return bar
	case f.g.Stage == resultStage:
		return bar.Add(resultButton())
	case owing != nil:
		return bar.Add(view.Button("Rolls due: "+strings.ToUpper(owing[0].ID), f.opening(owing[0], nil)).Class("primary"))
	}
	return bar.Add(f.screen.Advance())
}

func (f *fight) latest() *view.Node { return f.LatestWith(f.g.r, f.events, f.details.Of(f.events)) }

func resultButton() *view.Node {
	return view.Button("See the result", tool.Query(panelParam.Name, "")).Class("primary")
}

// duePrompts lead to each sheet that has rolls due, other than the one on show.
func (f *fight) duePrompts(shown *Unit) *view.Node {
	buttons := view.Controls()
	for _, u := range f.owing() {
		if u != shown {
			buttons.Add(view.Button(u.String()+": "+names.Count(len(u.sheet.Dues), "roll")+" due", f.opening(u, nil)))
		}
	}
	if len(buttons.Kids) == 0 {
		return nil
	}
	return view.El("div.battle-prompt", buttons)
}

func (f *fight) retreatFold() *view.Node {
	buttons := view.Controls()
	for i, side := range f.g.Sides {
		if slices.ContainsFunc(f.units[i], func(u *Unit) bool { return !u.isOut() }) {
			buttons.Add(eventlog.Button(side.Player+" gives up the field", retreatAction.Name, "side", i+1))
		}
	}
	return view.Controls(eventlog.Panel("Stop early", buttons))
}

// unitList has a row for each of a side's units: a button that opens it, and a menu that marks it.
func (f *fight) unitList(index int) *view.Node {
	side, retreat := f.g.Sides[index], f.CodeOf(index).Retreat
	list := view.El("ul.game-units")
	left := 0
	for _, u := range f.units[index] {
		name := view.El("span.unit-name", view.El("strong", u.String()), " ", view.El("small", f.about(u)))
		open := view.Button(name, f.opening(u, nil)).Class("unit")
		list.Add(view.El("li.status-"+u.Status, open, f.markMenu(u, retreat)).Set("data-key", u.ID))
		if !u.isOut() {
			left++
		}
	}
	heading := view.El("h2", side.Player, ", ", f.role(index), " ", view.El("small", left, " of ", len(f.units[index]), " left"))
	return side.muster.Tint(view.El("section.player", heading, view.El("p.player-force", side.muster.Link()), list))
}

// about is what a player needs of a unit at a glance.
func (f *fight) about(u *Unit) string {
	parts := []string{"Skills " + strconv.Itoa(u.Gunnery) + "/" + strconv.Itoa(u.Piloting)}
	switch {
	case u.isOut():
	case u.sheet != nil:
		parts = append(parts, "armor "+strconv.Itoa(u.Sheet.Armor), "heat "+strconv.Itoa(u.Sheet.Heat))
	case u.point != nil:
		parts = append(parts, names.Count(u.point.Active(), "trooper"))
	}
	if opponent := u.opponent(); opponent != nil {
		parts = append(parts, "duels "+opponent.String())
	}
	return strings.Join(parts, " · ")
}

func (f *fight) markMenu(u *Unit, retreat string) *view.Node {
	var choices []view.Choice
	for _, status := range statuses {
		if status == u.Status || f.whyNotMark(u, status) == "" {
			choices = append(choices, view.Choice{Value: status, Label: f.markLabel(u, status, retreat)})
		}
	}
	menu := eventlog.Menu("How "+u.String()+" stands", "as", u.Status, choices)
	return view.Action(markAction.Label, eventlog.Do(markAction.Name, "unit", u.ID), menu).Class("unit-mark").Instant()
}

func copyButtons() *view.Node {
	return view.Controls(view.Copy("Copy the report as Markdown", "markdown"), view.Copy("Copy it as BBCode", "bbcode"))
}

// reportPanel passes the game on, and has all that was settled before the battle and all that has happened in it.
func (f *fight) reportPanel() *view.Node {
	g := f.g
	forces := view.El("div.players", g.playerSection(0, g.Sides[0].muster.Sheet()), g.playerSection(1, g.Sides[1].muster.Sheet()))
	return view.Group(
		f.screen.Score().View(g.r),
		view.El("h2", "Pass to the other phone"),
		f.passOn(),
		eventlog.Panel("The scenario and the map", g.headline(), view.El("h2", g.field.Title()), g.field.View(g.kind), g.Setup.View()),
		eventlog.Panel("The forces and their rules", g.comparison(), forces),
		g.papers(),
		copyButtons(),
		f.Recent(g.r),
	)
}
