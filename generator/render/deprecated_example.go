package render

import (
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
)

// This file keeps a released function for sites' copies of templates. The default theme uses Outcome.

// Expectation is one thing that an example expects, under its key.
type Expectation struct{ Label, Value string }

// Expected returns what this example expects, with records called by their titles.
func (e exampleMethods) Expected() (expected []Expectation) {
	example, ok := e.view.Record.(*book.Example)
	if !ok {
		return nil
	}
	for _, path := range slices.Sorted(maps.Keys(example.Expect)) {
		expected = append(expected, Expectation{Label: e.label(path), Value: e.titles(example.Expect[path])})
	}
	return expected
}

func (e exampleMethods) label(path string) string {
	group, key, nested := strings.Cut(path, ".")
	if !nested || strings.Contains(key, ".") {
		return names.Label(path)
	}
	if rule := e.view.Get(key); rule != nil && rule.Holder() != nil {
		return rule.Title
	}
	return names.Label(group) + " (" + strings.ToLower(names.Label(key)) + ")"
}
