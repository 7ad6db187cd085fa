package render

import (
	"html/template"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// exampleMethods show a worked example.
type exampleMethods struct{ view *View }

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
	e.view.page.needStyles(example.Tool)
	return e.view.Show(answer.Body())
}

// Steps lists the steps that led to this example's outcome, if its game shows them.
func (e exampleMethods) Steps() template.HTML {
	example, ok := e.view.Record.(*book.Example)
	if !ok || e.view.Worked() == nil || !e.wording(example.Tool).ShowsWorking {
		return ""
	}
	answer, refusal := e.view.ask(example.Tool, e.view.Worked().Query)
	if refusal != nil {
		return ""
	}
	list := view.El("ol.working")
	for _, step := range answer.Steps {
		if !step.Applied {
			continue
		}
		item := view.El("li", step.Text)
		if step.Kind == tool.ModifierStep {
			item.Add(" ", view.Signed(step.Value))
		}
		list.Add(item.Add(view.Mark(string(step.Origin))))
	}
	return e.view.Show(list)
}

// TryIt is the address at which a reader can run this example.
func (e exampleMethods) TryIt() string {
	example, ok := e.view.Record.(*book.Example)
	if !ok || e.view.Worked() == nil || e.view.ToolPage(example.Tool) == nil {
		return ""
	}
	return e.view.Root() + tool.Address(example.Tool, e.view.Worked().Query)
}
