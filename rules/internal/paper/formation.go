package paper

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/force"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// mustering lists the subjects whose effects are over once a force is rolled.
var mustering = []string{"weight", "star-type", "assignment"}

// formationRules lists the rules of the unit's formation that can bear on it in a battle, from its Clan's down.
func (l *leaf) formationRules() (rules []*book.Rule) {
	b := l.r.Book
	lines := l.liveEffects()
	for _, formation := range slices.Backward(book.Lineage(b, book.Peek[*book.Formation](b, l.Force))) {
		for _, rule := range book.RulesOf(b, formation.ID) {
			if slices.ContainsFunc(lines, func(line *effect.Line) bool { return line.Rule == rule }) {
				b.Read(rule)
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

// liveEffects lists the effects that apply to the unit or to attacks on it, or that may yet.
func (l *leaf) liveEffects() (lines effect.Lines) {
	if l.Force == "" {
		return nil
	}
	b := l.r.Book
	side := effect.New(b, effect.Facts{forceParam: l.Force, effect.Off: l.r.Text(effect.Off), "world": "other"}).Ahead()
	acting, targeted := l.unitFacts()
	for _, subject := range book.All[*book.Subject](b) {
		lines = append(lines, side.With(acting...).Effects(subject.Key, effect.Any)...)
		lines = append(lines, side.With(targeted...).Enemy().Effects(subject.Key, effect.Any)...)
	}
	return lines.Where(func(line *effect.Line) bool {
		inPlay := effect.Phase(b, line.Effect) != "campaign" && !slices.Contains(mustering, line.Effect.Subject)
		return inPlay && line.State >= effect.Pending
	})
}

// unitFacts describes the unit as the one that acts and as a target, as name, value, name, value.
func (l *leaf) unitFacts() (acting, targeted []string) {
	if l.suit != nil {
		return []string{"unit.type", "elemental"}, []string{"target.type", "elemental"}
	}
	acting = []string{"unit.type", "mech"}
	if l.design.Unit.Omni {
		acting = []string{"unit.type", "omnimech"}
	}
	if force.Tool.Offered(l.r.Book) {
		acting = append(acting, "unit.weight", force.ClassOf(l.r, l.design.Tons))
	}
	return acting, []string{"target.type", "mech"}
}

// roomyRules is the length of rules that fits a sheet in the usual type.
const roomyRules = 900

// rulesBox gives the formation's rules in full, in smaller type if they are long.
func (l *leaf) rulesBox(rules []*book.Rule) *view.Node {
	if len(rules) == 0 {
		return nil
	}
	length := 0
	text := view.El("div.paper-rules")
	for _, rule := range rules {
		length += len(rule.Name) + len(rule.Text)
		text.Add(view.El("p", view.El("strong", view.Link(rule.OwnID(), rule.Name+".")), " ", rule.Text))
	}
	return box("Rules of "+tool.FormationTitle(l.r.Book, l.Force), fitted(text, length, roomyRules))
}
