package livesheet

import (
	"fmt"
	"strings"

	"loremaster/rules/effect"
	"loremaster/rules/eventlog"
	"loremaster/rules/internal/design"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func (u *Unit) heatPanel() *view.Node {
	r, figures := u.Run, u.Rules.Heat
	after := u.HeatAfter(r, 0)
	// What was picked and declared in this turn ends with it.
	end := view.Button("End the turn", u.do("end-turn")+"&"+tool.Query(declaredParam, "", volleyParam, "")).Class("primary")
	waiting := view.El("span")
	if len(u.Dues) > 0 {
		end.Set("disabled", true)
		waiting.Add("First roll or skip what is due.")
	}
	sum := view.El("div.sheet-work",
		u.moveButtons(),
		heading(recordsheet.HeatRule, fmt.Sprintf("Heat goes from %d to %d", u.Heat, after)),
		tool.Breakdown(r.Book, u.HeatSum(r)),
		u.HeatLine(after),
		view.Controls(waiting, end).Class("sheet-line"),
	)
	more := view.El("div.sheet-work", eventlog.Panel("Other heat",
		u.setter("From outside, as a flamer's", u.Now.Outside, figures.MostOutside, "what", recordsheet.Outside),
		u.setter("More shed under water", u.Now.Submerged, figures.MostInWater, "what", recordsheet.Submerged),
	))
	if u.Heat > 0 {
		more.Add(u.HeatLine(u.Heat))
	}
	return view.El("div.sheet-columns", sum, more)
}

// HeatLine says what a level of heat does.
func (u *Unit) HeatLine(heat int) *view.Node {
	effects := u.HeatEffects(heat)
	var all []string
	if effects.Walk != 0 {
		all = append(all, fmt.Sprintf("%d Walking MP", effects.Walk))
	}
	if aim := u.heatModifier(heat); aim != 0 {
		all = append(all, view.Signed(aim)+" to hit")
	}
	switch {
	case recordsheet.Overheats(u.Run.Book, heat):
		all = append(all, "it shuts down")
	case effects.Shutdown > 0:
		all = append(all, fmt.Sprintf("%d+ to avoid a shutdown", effects.Shutdown))
	}
	if effects.Ammunition > 0 && u.CanExplode() {
		all = append(all, fmt.Sprintf("%d+ to avoid an ammunition explosion", effects.Ammunition))
	}
	if effects.Wounds > 0 && u.HitsOn(design.LifeSupport) > 0 {
		all = append(all, names.Count(effects.Wounds, "hit")+" on the warrior")
	}
	if all == nil {
		all = []string{"no effect"}
	}
	return view.El("p", view.Link(recordsheet.HeatTable, fmt.Sprint("At ", heat, " heat")), ": ", strings.Join(all, ", "), ".")
}

// heatModifier is what a level of heat adds to a shot's target number.
func (u *Unit) heatModifier(heat int) int {
	side := u.Side.With("unit.heat", fmt.Sprint(heat), "unit.type", "mech", "attack", "weapon")
	return side.Effects("to-hit").Where(func(line *effect.Line) bool { return line.Rule.ID == recordsheet.ShutdownRule }).Total()
}
