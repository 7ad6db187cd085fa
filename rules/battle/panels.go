package battle

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (v *screen) toHitPanel() *view.Node {
	gunnery, piloting := sided(v.by(), gunneryParam.Name), sided(v.by(), pilotingParam.Name)
	start := view.El("div.battle-weapon")
	if v.aimed.uses(weaponParam.Name) {
		start.Add(v.fields("weapon"), v.skill(gunnery, "Gunnery"))
	}
	if v.aimed.uses(pilotingParam.Name) {
		start.Add(v.fields("physical"), v.skill(piloting, "Piloting"))
	}
	if v.aimed.uses(baseParam.Name) || v.r.Has(baseParam.Name) {
		start.Add(v.fields(baseParam.Name))
	}
	ranges := v.attacker().rangeButtons(v.r, v.shot())
	if v.aimed.uses("bracket") {
		ranges = view.Group(v.fields("bracket"))
	}
	fields := view.El("div.battle-shot", start, v.chips("move"), v.targetMovement(), ranges, v.fields("target.state", "target.cover"))
	return v.rollPanel(fields, []string{"physical", "move", "target.hexes", "range", "bracket", "target.state", "target.cover"})
}

// shot is the facts of the attack on show. Its target is a 'Mech unless the player says otherwise.
func (v *screen) shot() effect.Facts {
	facts := v.facts(v.r)
	facts["target.type"] = v.r.Text("target.type")
	// The panel has no control for what the last attack left behind, so that is left out.
	if attack := v.r.List("attack"); slices.Contains(attack, physicalAttack) || slices.Contains(attack, antiMechAttack) {
		delete(facts, "range")
	} else {
		delete(facts, "physical")
	}
	if v.r.Has("weapon") && v.r.Has("range") {
		delete(facts, "bracket")
	}
	return facts
}

func (v *screen) pilotingPanel() *view.Node {
	skill, common := sided(v.by(), "piloting"), []string{"terrain.modifier", rollModifier}
	if hasChecks(v.roller) {
		common = append(common, "check")
	}
	return v.rollPanel(view.El("div.fields.battle-pilot", v.skill(skill, "Piloting"), v.fields(common...)), append(common, skill))
}

// skill is a menu, since a phone's keyboard would cover the answer.
func (v *screen) skill(name, label string) *view.Node {
	var levels []string
	for level := range gunneryParam.Max + 1 {
		levels = append(levels, strconv.Itoa(level))
	}
	return view.Select(label, name, v.r.Text(name), tool.Choices(levels...))
}

// rollPanel puts round a panel's common fields the choice of side, the rare fields and the reasons.
func (v *screen) rollPanel(common *view.Node, shown []string) *view.Node {
	who := view.El("div.controls.battle-tabs").Set("role", "group", "aria-label", rollerParam.Label)
	for side, name := range v.names {
		who.Add(toggle(name, side == v.by(), rollerParam.Name, strconv.Itoa(side+1)))
	}
	var rare []string
	for _, param := range v.r.Params() {
		if name := param.Name; !slices.Contains(shown, name) && (name == rollModifier || aboutOneRoll(name) && v.roller.Asked(name)) {
			rare = append(rare, name)
		}
	}
	// A rare modifier that is left over from the last roll is easily forgotten, so the summary counts them.
	summary, more := "More", view.El("div.fields", v.fields(rare...))
	var cleared []string
	for _, name := range rare {
		if v.r.Has(name) {
			cleared = append(cleared, name, "")
		}
	}
	if cleared != nil {
		summary += " (" + strconv.Itoa(len(cleared)/2) + " set)"
		more = view.Group(more, view.Controls(view.Button("Clear these", tool.Query(cleared...))))
	}
	roll := v.result.Roll
	return view.Group(who, view.El("div.controls.battle-fields", common, view.Fold(summary, more)),
		roll.openNotice(v.book), tool.Breakdown(v.book, roll.steps), v.rerolls())
}

// fields are the controls for some of the tracker's own parameters.
func (v *screen) fields(names ...string) (controls []*view.Node) {
	params := v.r.Params()
	for _, name := range names {
		if at := slices.IndexFunc(params, func(p tool.Param) bool { return p.Name == name }); at >= 0 {
			value := ""
			if v.r.Has(name) {
				value = v.r.Text(name)
			}
			controls = append(controls, params[at].Field(v.book, value))
		}
	}
	return controls
}

// chips shows a choice as a row of chips, however many it has.
func (v *screen) chips(name string) (row *view.Node) {
	for _, param := range effect.Params(v.book, name) {
		row = view.Chips(param.Label, "radio", name, func(value string) bool { return value == v.r.Text(name) }, param.Choices).Class("even")
	}
	return row
}

// targetMovement has a chip for each band of the target movement chart.
func (v *screen) targetMovement() *view.Node {
	const name = "target.hexes"
	chart := book.Peek[*book.Table](v.book, "target-movement")
	if chart == nil {
		return view.Group(v.fields(name))
	}
	var choices []view.Choice
	chosen := ""
	for i := range chart.Rows {
		band := effect.Band(&chart.Rows[i])
		from, _, _ := dice.D6.Span(band)
		if choices = append(choices, view.Choice{Value: strconv.Itoa(from), Label: band}); v.r.Has(name) && v.r.Int(name) >= from {
			chosen = strconv.Itoa(from)
		}
	}
	return view.Chips(effect.Label(v.book, name), "radio", name, func(value string) bool { return value == chosen }, choices).Class("even")
}

// rerolls offers the pools that cover the roll on show.
func (v *screen) rerolls() *view.Node {
	all, subject := view.Group(), v.r.Text(panelParam.Name)
	army := &v.armies[v.by()]
	for _, line := range pools(v.roller) {
		if line.Effect.Subject != subject && line.Effect.Also != subject {
			continue
		}
		settled, status := []any{"side", v.by() + 1, "rule", line.Rule.ID}, ""
		pool := poolKey(v.book, line.Rule.ID, "")
		if line.Effect.Per == "warrior" {
			var warriors []string
			for _, key := range army.spent {
				if warrior, ok := strings.CutPrefix(key, pool); ok {
					warriors = append(warriors, warrior)
				}
			}
			if warriors != nil {
				status = " Spent by: " + strings.Join(warriors, ", ") + "."
			}
		} else if uses, limited := line.Whole(line.Effect.Uses); limited {
			settled, status = append(settled, "warrior", ""), " "+names.Count(max(0, uses-army.taken(pool)), "reroll")+" left."
		}
		all.Add(view.El("div.battle-prompt", view.El("p", view.Link(line.Rule.ID, line.Text()), ".", status),
			view.Controls(actions.Form(v.book, "spend", settled), eventlog.Undo(v.events))).Set("data-key", line.Rule.ID))
	}
	return all
}
