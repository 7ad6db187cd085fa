package battle

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// remind lists, phase by phase, the rules in force that yield no number.
func (v *Screen) remind(phases ...string) *view.Node {
	list := view.El("dl.battle-reminders")
	for _, phase := range phases {
		if reminders := v.remindersIn(phase); len(reminders) > 0 {
			title := strings.Replace(names.Label(phase), "Setup", "Set-up", 1)
			list.Add(view.El("div", view.El("dt", title), reminders))
		}
	}
	if len(list.Kids) == 0 {
		return nil
	}
	return list
}

func (v *Screen) remindersIn(phase string) (reminders []*view.Node) {
	for side, lines := range v.reminders {
		for _, line := range lines {
			if v.worthReminding(line) && effect.Phase(v.book, line.Effect) == phase {
				name := tool.Tint(v.book, v.both[side].Force(), view.El("strong", v.names[side]))
				// The space keeps the words apart where the text is copied or read out.
				reminders = append(reminders, view.Group(" ", view.El("dd", name, ": ", v.reminder(side, line))))
			}
		}
	}
	return reminders
}

// worthReminding leaves out what the tracker works out by itself, or shows in a panel.
func (v *Screen) worthReminding(line *effect.Line) bool {
	switch line.Op() {
	case effect.Grant, effect.Remind, effect.Table:
		switch line.State {
		case effect.Applied:
			return line.Word() != bankingRule // banking has a prompt of its own
		case effect.Pending, effect.Cancelled:
			return true
		case effect.Unmet:
			return v.forSomeUnits(line)
		}
	case effect.Adjust, effect.Decide:
		leftToPlayers := slices.Contains([]string{"movement", "setup", "damage"}, line.Effect.Subject)
		return line.State == effect.Applied && (leftToPlayers || line.Word() == "rolls")
	}
	return false
}

// forSomeUnits reports whether an effect hangs only on facts of single units, which the tracker does not follow.
func (v *Screen) forSomeUnits(line *effect.Line) bool {
	mentioned := effect.Mentions(v.book, line.Rule, line.Effect.When)
	for name := range mentioned {
		if !aboutOneRoll(v.book, name) {
			return false
		}
	}
	return len(mentioned) > 0
}

// reminder names an ability as the rules do, whatever the formation calls it, and says how far it goes.
func (v *Screen) reminder(side int, line *effect.Line) *view.Node {
	text, why := line.Text(), line.Step().Why
	ability := book.Peek[*book.Rule](v.book, line.Word())
	if ability != nil && line.Op() == effect.Grant && ability.ID != line.Rule.ID {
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
