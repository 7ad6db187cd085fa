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

func (v *Screen) toHitPanel() *view.Node {
	gunnery, piloting := sided(v.by(), gunneryParam.Name), sided(v.by(), pilotingParam.Name)
	start := view.El("div.battle-weapon")
	if v.aimed.uses(weaponParam.Name) {
		start.Add(v.fields("weapon"), v.skill(gunnery, "Gunnery"))
	}
	if v.aimed.uses(pilotingParam.Name) {
		start.Add(v.fields(blowFact), v.skill(piloting, "Piloting"))
	}
	if v.aimed.uses(baseParam.Name) || v.r.Has(baseParam.Name) {
		start.Add(v.fields(baseParam.Name))
	}
	ranges := v.attacker().rangeButtons(v.r, v.shot())
	if v.aimed.uses("bracket") {
		ranges = view.Group(v.fields("bracket"))
	}
	target := v.fields("target.state", "target.cover")
	fields := view.El("div.battle-shot", start, v.chips("move"), v.targetMovement(), ranges, target)
	return v.rollPanel(fields, []string{blowFact, "move", "target.hexes", "range", "bracket", "target.state", "target.cover"})
}

// shot is the facts of the attack on show. Its target is a 'Mech unless the player says otherwise.
func (v *Screen) shot() effect.Facts {
	facts := v.Facts()
	facts["target.type"] = v.r.Text("target.type")
	// The panel has no control for what the last attack left behind, so that is left out.
	if attack := v.r.List("attack"); slices.Contains(attack, physicalAttack) || slices.Contains(attack, antiMechAttack) {
		delete(facts, "range")
	} else {
		delete(facts, blowFact)
	}
	if v.r.Has("weapon") && v.r.Has("range") {
		delete(facts, "bracket")
	}
	return facts
}

func (v *Screen) pilotingPanel() *view.Node {
	common := []string{"terrain.modifier", rollModifier}
	if hasChecks(v.roller) {
		common = append(common, "check")
	}
	skill := v.skill(sided(v.by(), pilotingParam.Name), "Piloting")
	return v.rollPanel(view.El("div.fields.battle-pilot", skill, v.fields(common...)), common)
}

// skill is a menu, since a phone's keyboard would cover the answer.
func (v *Screen) skill(name, label string) *view.Node {
	var levels []string
	for level := range gunneryParam.Max + 1 {
		levels = append(levels, strconv.Itoa(level))
	}
	return view.Select(label, name, v.r.Text(name), tool.Choices(levels...))
}

// rollPanel puts round a panel's common fields the choice of side, the rare fields and the reasons.
func (v *Screen) rollPanel(common *view.Node, shown []string) *view.Node {
	who := view.El("div.controls.battle-tabs").Set("role", "group", "aria-label", rollerParam.Label)
	for side, name := range v.names {
		who.Add(toggle(name, side == v.by(), rollerParam.Name, strconv.Itoa(side+1)))
	}
	roll := v.result.Roll
	return view.Group(
		who,
		view.El("div.controls.battle-fields", common, v.rareFields(shown)),
		roll.openNotice(v.book),
		tool.Breakdown(v.book, roll.steps),
		v.rerolls(),
	)
}

// rareFields folds away the roll's other fields. A rare modifier that is left
// over from the last roll is easily forgotten, so the fold's title counts them.
func (v *Screen) rareFields(shown []string) *view.Node {
	var rare, set []string
	for _, param := range v.r.Params() {
		name := param.Name
		bearsOnRoll := name == rollModifier || aboutOneRoll(v.book, name) && v.roller.Asked(name)
		if !bearsOnRoll || slices.Contains(shown, name) {
			continue
		}
		rare = append(rare, name)
		if v.r.Has(name) {
			set = append(set, name)
		}
	}
	fields := view.El("div.fields", v.fields(rare...))
	if len(set) == 0 {
		return view.Fold("More", fields)
	}
	var blanks []string
	for _, name := range set {
		blanks = append(blanks, name, "")
	}
	title := "More (" + strconv.Itoa(len(set)) + " set)"
	return view.Fold(title, fields, view.Controls(view.Button("Clear these", tool.Query(blanks...))))
}

// fields are the controls for some of the tracker's own parameters.
func (v *Screen) fields(names ...string) (controls []*view.Node) {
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
func (v *Screen) chips(name string) *view.Node {
	params := effect.Params(v.book, name)
	if len(params) == 0 {
		return nil
	}
	isChosen := func(value string) bool { return value == v.r.Text(name) }
	return view.Chips(params[0].Label, "radio", name, isChosen, params[0].Choices).Class("even")
}

// targetMovement has a chip for each band of the target movement chart.
func (v *Screen) targetMovement() *view.Node {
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
		choices = append(choices, view.Choice{Value: strconv.Itoa(from), Label: band})
		if v.r.Has(name) && v.r.Int(name) >= from {
			chosen = strconv.Itoa(from)
		}
	}
	isChosen := func(value string) bool { return value == chosen }
	return view.Chips(effect.Label(v.book, name), "radio", name, isChosen, choices).Class("even")
}

// rerolls offers the pools that cover the roll on show.
func (v *Screen) rerolls() *view.Node {
	all := view.Group()
	subject := v.r.Text(panelParam.Name)
	for _, line := range rerollPools(v.roller) {
		if line.Effect.Subject == subject || line.Effect.Also == subject {
			all.Add(v.poolPrompt(line))
		}
	}
	return all
}

func (v *Screen) poolPrompt(line *effect.Line) *view.Node {
	text, settled := v.pool(v.by(), line)
	return prompt(line.Rule.ID, text, actions.Form(v.book, "spend", settled), eventlog.Undo(v.events))
}

// pool says how a side's rerolls under one rule stand, and gives the fields that spend one.
func (v *Screen) pool(side int, line *effect.Line) (text *view.Node, settled []any) {
	army := &v.armies[side]
	pool := poolKey(v.book, line.Rule.ID, "")
	text = view.Group(view.Link(line.Rule.ID, line.Text()), ".")
	settled = []any{"side", side + 1, "rule", line.Rule.ID}
	if line.Effect.Per == "warrior" {
		if warriors := army.spenders(pool); len(warriors) > 0 {
			text.Add(" Spent by: " + strings.Join(warriors, ", ") + ".")
		}
	} else if uses, limited := line.Whole(line.Effect.Uses); limited {
		settled = append(settled, "warrior", "")
		text.Add(" " + names.Count(max(0, uses-army.taken(pool)), "reroll") + " left.")
	}
	return text, settled
}
