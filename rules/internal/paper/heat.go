package paper

import (
	"strconv"

	"loremaster/rules/effect"
	"loremaster/rules/internal/recordsheet"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// longestScale is the most levels of heat that fit across a sheet.
const longestScale = 40

// heatScale has a box for each level of heat. Each effect is written under the level at which it begins.
func (m *mechPaper) heatScale() *view.Node {
	shutdown := recordsheet.ShutdownHeat(m.r.Book)
	last := shutdown
	for _, step := range m.sheet.Rules.Heat.Scale {
		last = max(last, step.Heat)
	}
	last = min(last, longestScale)
	line := func(label string, at func(heat int) string) *view.Node {
		cells := make([]any, last+1)
		for heat := 1; heat <= last; heat++ {
			if now := at(heat); now != at(heat-1) {
				cells[heat] = now
			}
		}
		return row(label, cells...)
	}
	levels := []any{"Level"}
	for heat := 0; heat <= last; heat++ {
		levels = append(levels, heat)
	}
	effects := m.sheet.HeatEffects
	aim := aimByHeat(m.r, last)
	return box("Heat scale: each effect holds until the next in its row", chart(
		headings(levels...),
		line("Walking MP", func(heat int) string { return view.Signed(effects(heat).Walk) }),
		line("To hit", func(heat int) string { return view.Signed(aim[heat]) }),
		line("Avoid shutdown", func(heat int) string {
			if heat == shutdown && shutdown > 0 {
				return "Off"
			}
			return strconv.Itoa(effects(heat).Shutdown) + "+"
		}),
		line("Avoid explosion", func(heat int) string { return strconv.Itoa(effects(heat).Ammunition) + "+" }),
		line("Hits, no life support", func(heat int) string { return strconv.Itoa(effects(heat).Wounds) }),
	).Class("paper-grid paper-heat"))
}

// aimByHeat gives the standard to-hit modifier at each level of heat.
func aimByHeat(r *tool.Run, last int) []int {
	modifiers := make([]int, last+1)
	for heat := range modifiers {
		lines := effect.New(r.Book, effect.Facts{"unit.heat": strconv.Itoa(heat)}).Effects("to-hit")
		modifiers[heat] = lines.Where(func(line *effect.Line) bool { return line.Effect.Term == "heat" }).Total()
	}
	return modifiers
}
