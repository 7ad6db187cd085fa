package render

import (
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/tool"
)

// Setting is what a fact may be set to, in the words of its field in a form.
type Setting struct {
	// Choices lists the labels of its values.
	Choices []string
	// Usual is the label of its default, or "" if it has none. A flag's is "yes" or "no".
	Usual string
	// Tools lists the tools that offer it, if it is an option.
	Tools []*View
}

// Setting describes this fact, and is nil for any other entry.
func (t toolMethods) Setting() *Setting {
	fact, ok := t.view.Record.(*book.Fact)
	if !ok {
		return nil
	}
	setting := &Setting{Usual: string(fact.Default)}
	param := tool.FactParam(fact)
	for _, choice := range param.Choices {
		setting.Choices = append(setting.Choices, choice.Label)
		if choice.Value == param.Default {
			setting.Usual = choice.Label
		}
	}
	switch {
	case param.Type == tool.Flag && tool.IsYes(param.Default):
		setting.Usual = "yes"
	case param.Type == tool.Flag && param.Default != "":
		setting.Usual = "no"
	case param.Many && !slices.Contains(setting.Choices, setting.Usual):
		setting.Usual = "" // several values, or none
	}
	if fact.Option {
		setting.Tools = t.toolsThatTake(fact.Key)
	}
	return setting
}

func (t toolMethods) toolsThatTake(name string) (pages []*View) {
	takes := func(param tool.Param) bool { return param.Name == name && !param.Hidden }
	for _, page := range t.view.Each(t.view.Site().Tools) {
		if slices.ContainsFunc(page.Params(), takes) {
			pages = append(pages, page)
		}
	}
	return pages
}
