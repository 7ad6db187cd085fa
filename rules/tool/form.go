package tool

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/view"
)

// Form is the tool's form, filled in as the question stands. fixed names
// parameters that the page has given. A record or a text among them is what the
// page is about, and is left out; a number or a choice is only where the form starts.
func (a *Answer) Form(fixed ...string) *view.Node {
	r := a.run
	common, rare := view.El("div.fields"), view.El("div.fields")
	for i := range r.params {
		param := &r.params[i]
		switch {
		case !r.inForm(param, fixed):
		case param.Rare:
			rare.Add(r.field(param))
		default:
			common.Add(r.field(param))
		}
	}
	form := view.El("form.tool-form", common)
	if len(rare.Kids) > 0 {
		summary := r.Say("More")
		if r.tool.More != "" {
			summary = r.Say("{label}: {text}", summary, r.tool.More)
		}
		form.Add(view.Fold(summary, rare))
	}
	if r.tool.Verb != "" && !r.Underway {
		// The button rolls afresh, where changing a field keeps the dice as they fell.
		form.Add(view.Controls(view.El("button.primary", r.Say(r.tool.Verb)).Set("type", "submit")))
	}
	if r.Folded != "" {
		return view.Fold(r.Folded, form)
	}
	return form
}

func (r *Run) inForm(param *Param, fixed []string) bool {
	changeable := param.Changeable || param.Type == Number || param.Type == Choice || param.Type == Flag
	switch {
	case param.Hidden, isFamily(param.Name):
		return false
	case slices.Contains(fixed, param.Name) && !changeable:
		return false
	}
	return r.Asks == nil || r.Asks(param.Name) || r.Has(param.Name) && !r.Underway
}

// field is a parameter's control as the question stands, with the items that its subject includes.
func (r *Run) field(param *Param) *view.Node {
	param = r.narrowed(param)
	included := r.included[param.Name]
	if len(included) == 0 {
		return param.Field(r.Book, r.args[param.Name])
	}
	items := slices.Concat(r.List(param.Name), included)
	field := param.Field(r.Book, strings.Join(items, ","))
	disableBoxes(field, included)
	return field
}

func disableBoxes(node *view.Node, values []string) {
	value, _ := node.Attr("value")
	if node.Tag == "input" && slices.Contains(values, value) {
		node.Set("disabled", true)
	}
	for _, kid := range node.Kids {
		disableBoxes(kid, values)
	}
}

// Label is what the form calls a parameter.
func (a *Answer) Label(name string) string {
	if field := a.run.fieldOrParam(name); field != nil {
		return cmp.Or(field.Label, name)
	}
	return name
}
