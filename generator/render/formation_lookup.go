package render

import (
	"cmp"
	"maps"
	"slices"

	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/names"
)

// Granting returns the formations' rules that grant an ability, under each topmost formation.
func (f formationMethods) Granting(ability string) []Group { return f.acting(effect.Grant, ability) }

// Denying returns the formations' rules that take an ability away, under each topmost formation.
func (f formationMethods) Denying(ability string) []Group { return f.acting(effect.Suppress, ability) }

// action is a grant or a suppression of one rule.
type action struct {
	op string
	on *site.Entry
}

func (f formationMethods) acting(op, ability string) []Group {
	// One pass serves every rule's page, whose cost must not grow with the site.
	byAction := book.Index(f.book(), "rules by what they act on", f.rulesByAction)
	rules := byAction[action{op: op, on: f.view.Site().Record(ability)}]
	return f.view.grouped(rules, func(rule *site.Entry) string {
		line := f.view.Of(rule).Holder().lineage()
		return line[len(line)-1].Title
	})
}

func (f formationMethods) rulesByAction() map[action][]*site.Entry {
	found := map[action][]*site.Entry{}
	for _, rule := range f.everyRule() {
		for _, op := range []string{effect.Grant, effect.Suppress} {
			for _, on := range rule.actsOn(op) {
				key := action{op: op, on: on.Entry}
				found[key] = append(found[key], rule.Entry)
			}
		}
	}
	for key, rules := range found {
		found[key] = slices.Compact(rules)
	}
	return found
}

// everyRule returns every formation's rules, in the order of battle.
func (f formationMethods) everyRule() (rules []*View) {
	tops := f.TopFormations()
	for _, faction := range book.Factions(f.book()) {
		tops = append(tops, viewsOf(f.view, book.Subordinates(f.book(), faction))...)
	}
	for _, top := range tops {
		rules = append(rules, top.Rules()...)
		rules = append(rules, rulesOfAll(top.Descendants())...)
	}
	return rules
}

// Circumstance is one value of a fact, such as a terrain, with the modifiers that it brings about.
type Circumstance struct {
	Value, Title string
	Modifiers    []Modifier
}

// Modifier is what one formation's rule adds to a roll.
type Modifier struct {
	Rule   *View
	Amount int
	// Certain is unset if the rule has further conditions.
	Certain bool
}

// Circumstances lists, for each value of a fact, the formations' modifiers on
// a subject that the value brings about, the largest first.
func (f formationMethods) Circumstances(subject, key string) (all []Circumstance) {
	fact := book.FactByKey(f.book(), key)
	if fact == nil {
		return nil
	}
	for _, value := range fact.Values {
		all = append(all, Circumstance{Value: value, Title: cmp.Or(names.Capital(fact.Labels[value]), names.Label(value))})
	}
	trials := &trials{book: f.book(), subject: subject, fact: fact}
	for _, shown := range f.everyRule() {
		rule := shown.Record.(*book.Rule)
		for i := range rule.Effects {
			if rule.Effects[i].Subject != subject || rule.Effects[i].Target == "enemy" {
				continue
			}
			for at, line := range trials.valuesThatFavour(rule.Formation, &rule.Effects[i]) {
				modifier := Modifier{Rule: shown, Amount: line.Value, Certain: line.State == effect.Applied}
				all[at].Modifiers = append(all[at].Modifiers, modifier)
			}
		}
	}
	for _, each := range all {
		slices.SortStableFunc(each.Modifiers, func(a, b Modifier) int { return b.Amount - a.Amount })
	}
	return slices.DeleteFunc(all, func(each Circumstance) bool { return each.Modifiers == nil })
}

// trials evaluates a formation's modifiers on a subject under each value of a fact.
type trials struct {
	book    *book.Book
	subject string
	fact    *book.Fact

	// A formation's rules come one after another, so only the latest one's lines are kept.
	formation string
	byValue   map[string]effect.Lines
}

func (t *trials) modifiers(formation, value string) effect.Lines {
	if t.byValue == nil || formation != t.formation {
		t.formation, t.byValue = formation, map[string]effect.Lines{}
	}
	if lines, known := t.byValue[value]; known {
		return lines
	}
	// Before play, so that a rule which also waits for some turn of events still shows.
	side := effect.New(t.book, effect.Facts{"force": formation, t.fact.Key: value}).Ahead()
	if also := book.FactByKey(t.book, t.fact.Also); also != nil {
		side = side.With(also.Key, string(also.Default))
	}
	t.byValue[value] = side.Effects(t.subject).Op(effect.Modify)
	return t.byValue[value]
}

// valuesThatFavour tries a modifier under each value of the fact, which reads "not" and "or" rightly.
// It returns the line for each value under which the modifier is likelier than usual, by the value's index.
func (t *trials) valuesThatFavour(formation string, modifier *book.Effect) map[int]*effect.Line {
	try := func(value string) *effect.Line {
		for _, line := range t.modifiers(formation, value) {
			if line.Effect == modifier {
				return line
			}
		}
		return &effect.Line{}
	}
	lines := map[int]*effect.Line{}
	usual := effect.Applied
	for at, value := range t.fact.Values {
		lines[at] = try(value)
		usual = min(usual, lines[at].State)
	}
	if t.fact.Default != "" {
		usual = try(string(t.fact.Default)).State
	}
	maps.DeleteFunc(lines, func(_ int, line *effect.Line) bool { return line.State <= usual })
	return lines
}
