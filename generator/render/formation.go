package render

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/effect"
)

// formationMethods show a formation: its place among the others, and its rules.
type formationMethods struct{ view *View }

func (f formationMethods) book() *book.Book { return f.view.Site().Book }

// TopFormations returns the formations that have none above them, from A to Z.
func (f formationMethods) TopFormations() []*View {
	return sortedBy(viewsOf(f.view, book.Subordinates(f.book(), "")), func(top *View) string { return top.Title })
}

// Subordinates returns the formations directly under this one.
func (f formationMethods) Subordinates() []*View {
	return viewsOf(f.view, book.Subordinates(f.book(), f.view.Slot()))
}

// Descendants returns every formation under this one, each before those under it.
func (f formationMethods) Descendants() (all []*View) {
	for _, under := range f.Subordinates() {
		all = append(all, under)
		all = append(all, under.Descendants()...)
	}
	return all
}

// Superiors returns the formations that this one inherits from, the nearest first.
func (f formationMethods) Superiors() []*View {
	line := book.Lineage(f.book(), book.Peek[*book.Formation](f.book(), f.view.Slot()))
	if len(line) <= 1 {
		return nil
	}
	return viewsOf(f.view, line[1:])
}

// lineage returns this formation and then its Superiors.
func (f formationMethods) lineage() []*View { return append([]*View{f.view}, f.Superiors()...) }

// Rules returns this formation's own rules.
func (f formationMethods) Rules() []*View {
	return viewsOf(f.view, book.RulesOf(f.book(), f.view.Slot()))
}

func rulesOfAll(formations []*View) (rules []*View) {
	for _, formation := range formations {
		rules = append(rules, formation.Rules()...)
	}
	return rules
}

// Holder is the formation that has this rule, or nil.
func (f formationMethods) Holder() *View {
	if rule, ok := f.view.Record.(*book.Rule); ok && rule.Formation != "" {
		return f.view.Get(rule.Formation)
	}
	return nil
}

// Inherits returns those of its Superiors that have rules.
func (f formationMethods) Inherits() []*View {
	return slices.DeleteFunc(f.Superiors(), func(above *View) bool { return len(above.Rules()) == 0 })
}

// Exceptions returns the rules, its own or inherited, by which this formation sets aside another rule.
func (f formationMethods) Exceptions(rule *View) (exceptions []*View) {
	for _, own := range rulesOfAll(f.lineage()) {
		if holds(own.actsOn(effect.Suppress), rule.Entry) {
			exceptions = append(exceptions, own)
		}
	}
	return exceptions
}

// Abilities returns those granted by the rules that this formation's page shows: its
// own, those it inherits and, unless it is a topmost one, those of its parts.
func (f formationMethods) Abilities() (abilities []*View) {
	formations := f.lineage()
	if len(formations) > 1 {
		formations = append(formations, f.Descendants()...)
	}
	for _, rule := range rulesOfAll(formations) {
		abilities = withAbilitiesOf(rule, abilities)
	}
	return abilities
}

// withAbilitiesOf adds to a list the abilities that a rule grants, each once.
func withAbilitiesOf(rule *View, abilities []*View) []*View {
	for _, ability := range rule.actsOn(effect.Grant) {
		if !holds(abilities, ability.Entry) {
			abilities = append(abilities, ability)
		}
	}
	return abilities
}

// actsOn returns the rules that this rule's effects grant, or suppress.
func (f formationMethods) actsOn(op string) (rules []*View) {
	rule, ok := f.view.Record.(*book.Rule)
	if !ok {
		return nil
	}
	for i := range rule.Effects {
		named := book.Peek[*book.Rule](f.book(), string(rule.Effects[i].Value))
		if rule.Effects[i].Op == op && named != nil {
			rules = append(rules, f.view.Get(named.ID))
		}
	}
	return rules
}
