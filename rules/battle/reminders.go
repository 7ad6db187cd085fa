package battle

import (
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// remind lists, phase by phase, the rules in force that yield no number.
func (v *screen) remind(phases ...string) *view.Node {
	whole := view.El("dl.battle-reminders")
	for _, phase := range phases {
		group := view.El("div", view.El("dt", strings.Replace(names.Label(phase), "Setup", "Set-up", 1)))
		for side, lines := range v.reminders {
			for _, line := range lines {
				if v.worthReminding(line) && effect.Phase(v.book, line.Effect) == phase {
					group.Add(" ", view.El("dd", tool.Tint(v.book, v.both[side].Force(), view.El("strong", v.names[side])), ": ", v.reminder(side, line)))
				}
			}
		}
		if len(group.Kids) > 1 {
			whole.Add(group)
		}
	}
	if len(whole.Kids) == 0 {
		return nil
	}
	return whole
}

// worthReminding leaves out what the tracker works out by itself, or shows in a panel.
func (v *screen) worthReminding(line *effect.Line) bool {
	subject := line.Effect.Subject
	switch line.Op() {
	case effect.Grant, effect.Remind, effect.Table:
		if line.Word() == bankingRule && line.State == effect.Applied {
			return false // it has a prompt of its own
		}
		return line.State >= effect.Cancelled || line.State == effect.Unmet && v.forSomeUnits(line)
	case effect.Adjust, effect.Decide:
		return line.State == effect.Applied && (subject == "movement" || subject == "setup" || subject == "damage" || line.Word() == "rolls")
	}
	return false
}

// forSomeUnits reports whether an effect hangs only on facts of single units, which the tracker does not follow.
func (v *screen) forSomeUnits(line *effect.Line) bool {
	mentioned := effect.Mentions(v.book, line.Rule, line.Effect.When)
	for name := range mentioned {
		if !aboutOneRoll(name) {
			return false
		}
	}
	return len(mentioned) > 0
}

// reminder names an ability as the rules do, whatever the formation calls it, and says how far it goes.
func (v *screen) reminder(side int, line *effect.Line) *view.Node {
	text, why := line.Text(), line.Step().Why
	if ability := book.Peek[*book.Rule](v.book, line.Word()); ability != nil && line.Op() == effect.Grant && ability.ID != line.Rule.ID {
		text = ability.Name
	}
	count, known := line.Whole(line.Effect.Count)
	if units := v.result.Units[side]; !known && units != nil {
		count, known = line.Share(*units)
	}
	if known && why == "" {
		why = "up to " + strconv.Itoa(count)
	}
	if why == "" {
		return view.Link(line.Rule.ID, text)
	}
	return view.Group(view.Link(line.Rule.ID, text), " ", view.El("span.why", "(", why, ")"))
}
