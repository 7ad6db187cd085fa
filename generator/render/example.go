package render

import (
	"html/template"
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// exampleMethods show a worked example.
type exampleMethods struct{ view *View }

// Expectation is one thing that an example expects, in words.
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

// titles gives a list of ids as their records' titles, and any other value as it is.
func (e exampleMethods) titles(value book.Value) string {
	var titles []string
	for _, record := range e.view.GetEach(value.List()) {
		if record == nil {
			return string(value)
		}
		titles = append(titles, record.Title)
	}
	return strings.Join(titles, ", ")
}

// Case is this example's title without the name of the page that shows it: on
// the page of Night raids, "Night raids: full moon" is "Full moon".
func (e exampleMethods) Case() string {
	rest, prefixed := strings.CutPrefix(e.view.Title, e.view.page.entry.Title+": ")
	if prefixed && rest != "" {
		return names.Capital(rest)
	}
	return e.view.Title
}

// Working is this example's answer in full, or "" if its tool refuses it.
func (e exampleMethods) Working() template.HTML {
	example, ok := e.view.Record.(*book.Example)
	if !ok || e.view.Worked() == nil {
		return ""
	}
	answer, refusal := e.view.ask(example.Tool, e.view.Worked().Query)
	if refusal != nil {
		return ""
	}
	return e.view.Show(answer.Body())
}

// TryIt is the address at which a reader can run this example.
func (e exampleMethods) TryIt() string {
	example, ok := e.view.Record.(*book.Example)
	if !ok || e.view.Worked() == nil || e.view.ToolPage(example.Tool) == nil {
		return ""
	}
	return e.view.Root() + tool.Address(example.Tool, e.view.Worked().Query)
}
