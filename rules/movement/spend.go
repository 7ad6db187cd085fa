package movement

import (
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Spent is what spending some MP in a turn means. Heat and ToHit are null in
// Overdrive, whose figures the sources lack, and past the 'Mech's top speed.
type Spent struct {
	MP      int    `json:"mp"`
	Allowed bool   `json:"allowed"`
	Mode    string `json:"mode"`
	Heat    *int   `json:"heat"`
	ToHit   *int   `json:"to_hit"`
	// Lame reports whether a 'Mech with leg damage could still use this mode.
	Lame bool `json:"with_leg_damage"`
}

func (s *subject) spend(r *tool.Run, mp int) *Spent {
	mode, allowed := s.Boosted.ModeAt(mp)
	if !allowed {
		r.Note(modesRule, "%d MP is past its top speed of %d", mp, s.Boosted.Top())
		return &Spent{MP: mp, Mode: "Not allowed"}
	}
	spent := &Spent{MP: mp, Allowed: true, Mode: mode.String(), Lame: mode <= Run}
	if mode == Overdrive {
		r.Note(overdriveRule, "%d MP is Overdrive, which takes its heat and modifiers from the published sprinting rule", mp)
		return spent
	}
	spent.Heat = new(Heat(r, mode, s.Unit.EngineType))
	spent.ToHit = toHit(r, mode)
	r.Note(modesRule, "%d MP is %s, which builds %d heat", mp, mode, *spent.Heat)
	return spent
}

// Heat is what a mode short of Overdrive builds with a type of engine.
func Heat(r *tool.Run, mode Mode, engine string) int {
	prefix := ""
	switch engine {
	case "xxl":
		prefix = "xxl_"
	case "ice", "fuel-cell":
		if mode != Still {
			// A house rule may leave the number out, which reads as none.
			return int(tool.Need[*book.Rule](r, heatRule).Numbers["ice"])
		}
	}
	if mode == Sprint {
		return r.Whole(sprintRule, prefix+"heat")
	}
	return r.Whole(heatRule, prefix+mode.Key())
}

// toHit is the attacker's modifier for a mode, or nil on a site without the to-hit rules.
func toHit(r *tool.Run, mode Mode) *int {
	if mode == Sprint {
		return new(r.Whole(sprintRule, "to_hit"))
	}
	lines := effect.New(r.Book, effect.Facts{"move": mode.Key()}).Effects("to-hit").Applied()
	own := lines.Where(func(l *effect.Line) bool { return l.Effect.Term == "attacker-movement" })
	if len(own) == 0 {
		return nil
	}
	return new(own.Total())
}

// spendView is a button for each MP, and what the chosen one means.
func (s *subject) spendView(spent *Spent) *view.Node {
	buttons := view.Controls().Class("mp-buttons").Set("role", "group", "aria-label", "MP spent")
	for mp := range s.Boosted.Top() + 1 {
		mode, _ := s.Boosted.ModeAt(mp)
		pressed := spent != nil && spent.MP == mp
		button := view.Button(mp, tool.Query("mp", strconv.Itoa(mp))).Class("mode-" + mode.Key())
		buttons.Add(button.Set("aria-pressed", strconv.FormatBool(pressed)))
	}
	picker := view.Controls(view.El("span.caption", "Choose the MP spent this turn"), buttons).Class("mp-picker")
	if spent == nil {
		return picker
	}
	facts := []any{strconv.Itoa(spent.MP) + " MP", spent.Mode}
	if spent.Heat != nil {
		facts = append(facts, "Heat", *spent.Heat)
	}
	if spent.ToHit != nil {
		facts = append(facts, "To hit", view.Signed(*spent.ToHit))
	}
	if spent.Allowed && spent.Heat == nil {
		facts = append(facts, "Heat and to-hit", view.Link(overdriveRule, "As a published sprint"))
	}
	if spent.Allowed {
		lame := "Still allowed"
		if !spent.Lame {
			lame = "Run only, up to " + strconv.Itoa(s.Boosted.Lame().Top()) + " MP"
		}
		facts = append(facts, "With leg damage", view.Link(legDamageRule, lame))
	}
	return view.Group(picker, view.Facts(facts...).Class("spent").Set("aria-live", "polite"))
}
