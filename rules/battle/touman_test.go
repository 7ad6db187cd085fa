package battle_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/effect"
	"loremaster/rules/tool"
)

// The build checks what each example expects. This checks that no formation
// goes without a pair: one example in which an effect of its own applies, and
// another in which that effect does not.
func TestEveryFormationHasAnExampleEachWay(t *testing.T) {
	engine := booktest.Engine(t)
	for _, formation := range book.All[*book.Formation](engine.Book) {
		var computed []string
		for _, rule := range book.RulesOf(engine.Book, formation.ID) {
			if slices.ContainsFunc(rule.Effects, func(e book.Effect) bool { return e.Op != effect.Remind }) {
				computed = append(computed, rule.ID)
			}
		}
		if computed == nil {
			continue
		}
		var examples [][]string
		for _, example := range book.All[*book.Example](engine.Book) {
			if slices.Contains(example.About, formation.ID) {
				examples = append(examples, appliedIn(t, engine, example, computed))
			}
		}
		if !contrasts(examples) {
			t.Errorf("%s needs an example in which one of its effects applies, and one in which it does not", formation.ID)
		}
	}
}

// contrasts reports whether some effect applies in one example and not in another.
func contrasts(examples [][]string) bool {
	for _, applied := range slices.Concat(examples...) {
		if slices.ContainsFunc(examples, func(other []string) bool { return !slices.Contains(other, applied) }) {
			return true
		}
	}
	return false
}

// appliedIn lists the lines of these rules that apply in an example's answer.
func appliedIn(t *testing.T, engine *tool.Engine, example *book.Example, rules []string) (applied []string) {
	t.Helper()
	var args []tool.Arg
	for name, value := range example.Params {
		args = append(args, tool.Arg{Name: name, Value: string(value)})
	}
	answer, err := engine.Ask(example.Tool, args)
	if err != nil {
		t.Fatalf("%s: %v", example.ID, err)
	}
	for _, step := range answer.Steps {
		if step.Applied && slices.Contains(rules, step.Rule) {
			applied = append(applied, step.Rule+": "+step.Text)
		}
	}
	return applied
}

// A figure typed into a rule's text would not follow a change to its effect.
func TestToumanRulesEmbedTheirModifiers(t *testing.T) {
	for _, entry := range booktest.Site(t).Records {
		rule, ok := entry.Record.(*book.Rule)
		if !ok || rule.Formation == "" {
			continue
		}
		_, text, _ := strings.Cut(entry.Listing, "\ntext = ")
		text, _, _ = strings.Cut(text, "\n")
		for word := range strings.FieldsSeq(text) {
			word = strings.TrimLeft(word, `"(`)
			if len(word) > 1 && strings.ContainsAny(word[:1], "+-") && strings.ContainsAny(word[1:2], "0123456789") {
				t.Errorf("%s types the modifier %s into its text", rule.ID, word)
			}
		}
		if text == "" {
			t.Errorf("%s has no text", rule.ID)
		}
	}
}
