package livesheet

import (
	"cmp"
	"strconv"

	"loremaster/rules/eventlog"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (u *Unit) physicalPanel() *view.Node {
	list := view.El("div.sheet-weapons")
	var steps []tool.Step
	for _, blow := range u.Blows() {
		why, aim := u.attacker().CannotStrike(blow), u.aimBlow(blow)
		if why == "" && aim.Target != nil {
			list.Add(u.blowRow(blow, *aim.Target))
			steps = append(steps, under(u.BlowName(blow), aim.Steps)...)
			continue
		}
		name := view.El("span", u.BlowName(blow), view.El("small", names.Capital(cmp.Or(why, aim.Why))))
		list.Add(view.El("div.sheet-weapon", view.Button(name, "").Set("disabled", true)))
	}
	work := view.El("div.sheet-work",
		caption("Tap an ", view.Link(recordsheet.PhysicalRule, "attack"), " to make it."), list,
		u.fields(ownDiceParam), u.dealt(),
		eventlog.Panel("How each number is worked out", tool.Breakdown(u.Run.Book, steps)),
	)
	return view.El("div.sheet-columns", view.El("div.sheet-work", u.moveButtons(), u.targetFields()), work)
}

func (u *Unit) blowRow(blow recordsheet.Blow, target int) *view.Node {
	query := u.do("strike", "blow", blow.Key())
	if blow.Name != recordsheet.Charge {
		name := view.El("span", u.BlowName(blow), view.El("small", "Damage ", u.attacker().BlowDamage(blow, 0)))
		return view.El("div.sheet-weapon", view.Button(view.Group(name, view.El("b", target, "+")), query))
	}
	fields := []*view.Node{numberBox("Hexes moved", "hexes", 1, 99)}
	if u.Target == nil {
		fields = append(fields, numberBox("Target's tons", "tons", 1, 999))
	}
	return view.Action("Charge, on "+strconv.Itoa(target)+"+", query, fields)
}
