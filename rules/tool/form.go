package tool

import (
	"slices"
	"strings"

	"loremaster/rules/book"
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
		form.Add(view.Fold(strings.TrimSuffix("More: "+r.tool.More, ": "), rare))
	}
	if r.tool.Verb != "" {
		// The button rolls afresh, where changing a field keeps the dice as they fell.
		form.Add(view.Controls(view.El("button.primary", r.tool.Verb).Set("type", "submit")))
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
	return r.Asks == nil || r.Asks(param.Name) || r.Has(param.Name)
}

// field is a parameter's control as the question stands, with the items that its subject includes.
func (r *Run) field(param *Param) *view.Node {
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
func (a *Answer) Label(name string) string { return a.run.label(name) }

// Field is the parameter's control, showing a value or else its default.
func (p *Param) Field(b *book.Book, value string) *view.Node {
	field := p.control(b, value)
	if p.Help != "" {
		field.Set("title", p.Help)
	}
	return field.Set("data-key", p.Name)
}

func (p *Param) control(b *book.Book, given string) *view.Node {
	const mostInMenu = 400
	value := given
	if value == "" {
		value = p.Default
	}
	choices := p.Choices
	if p.Type == Record {
		choices = slices.Concat(choices, p.records(b))
	}
	switch {
	case p.Type == Flag:
		return view.Switch(p.Label, p.Name, IsYes(value))
	case p.Type == File:
		return view.Input(p.Label, "file", p.Name, "")
	case p.Type == Lines:
		return view.El("label.field", view.El("span", p.Label), view.El("textarea", given).Set("name", p.Name, "rows", 3, "placeholder", p.Unset))
	case p.Suggest != nil:
		return p.suggesting(b, given)
	case p.Type == Number && !p.Many:
		return view.Input(p.Label, "number", p.Name, given, "min", p.Min, "max", p.Max, "placeholder", p.Default+p.Unset)
	case len(choices) == 0 || len(choices) > mostInMenu:
		return view.Input(p.Label, "text", p.Name, given, "placeholder", p.Default+p.Unset, "autocomplete", "off")
	case p.Many && p.Type == Record:
		return p.picker(Split(value), choices)
	case p.Many:
		return view.Chips(p.Label, "checkbox", p.Name, func(item string) bool { return slices.Contains(Split(value), item) }, choices)
	}
	if p.Default == "" {
		unset := view.Choice{Label: p.Unset}
		if unset.Label == "" {
			unset.Label = "Not set"
		}
		choices = append([]view.Choice{unset}, choices...)
	}
	if p.Type != Record && fitChips(choices) {
		return view.Chips(p.Label, "radio", p.Name, func(item string) bool { return item == value }, choices)
	}
	// A closed menu shows no heading, and there are many Alpha Galaxies.
	if at := slices.IndexFunc(choices, func(c view.Choice) bool { return c.Value == value }); at >= 0 && p.Of == "formation" && choices[at].Group != "" {
		choices[at].Label = FormationTitle(b, value)
	}
	return view.Select(p.Label, p.Name, value, choices)
}

// records lists the records that the parameter takes. A form may have four menus of every formation.
func (p *Param) records(b *book.Book) []view.Choice {
	if p.Accepts != nil {
		return RecordChoices(b, p.Of, p.Accepts)
	}
	return book.Index(b, "menu of "+string(p.Of), func() []view.Choice { return RecordChoices(b, p.Of, nil) })
}

// fitChips reports whether choices are few enough, or short enough, to show all at once on a phone.
func fitChips(choices []view.Choice) bool {
	const few, shortLetters = 5, 48
	letters := 0
	for _, choice := range choices {
		letters += len(choice.Label)
	}
	return len(choices) <= few || len(choices) == few+1 && letters <= shortLetters
}

func (p *Param) suggesting(b *book.Book, given string) *view.Node {
	if p.Of != "" && b.Lookup(p.Of, given) != nil {
		given = b.Lookup(p.Of, given).Head().Name
	}
	list := view.El("datalist").Set("id", "suggest-"+p.Name)
	for _, text := range p.Suggest(b) {
		list.Add(view.El("option").Set("value", text))
	}
	return view.Input(p.Label, "text", p.Name, given, "list", "suggest-"+p.Name, "placeholder", p.Unset, "autocomplete", "off").Add(list)
}

// picker edits a list of records: a menu that adds one, and a button to remove each.
func (p *Param) picker(chosen []string, choices []view.Choice) *view.Node {
	list := strings.Join(chosen, ",")
	menu, remove := []view.Choice{{Value: list, Label: "Add…"}}, view.Controls()
	for _, choice := range choices {
		if at := slices.Index(chosen, choice.Value); at >= 0 {
			rest := strings.Join(slices.Delete(slices.Clone(chosen), at, at+1), ",")
			label := strings.TrimLeft(choice.Label, indent)
			remove.Add(view.Button(label+" ×", Query(p.Name, rest)).Set("aria-label", "Remove "+label))
			continue
		}
		choice.Value = strings.TrimPrefix(list+","+choice.Value, ",")
		menu = append(menu, choice)
	}
	return view.El("div.picker", view.Select(p.Label, p.Name, list, menu), remove)
}

const indent = "\u2003"

// RecordChoices lists records for a menu. Formations are listed as a tree under each Clan.
func RecordChoices(b *book.Book, kind book.Kind, accepts func(book.Record) bool) (choices []view.Choice) {
	records := b.Records(kind)
	if kind == "formation" {
		records = formationTree(b, "")
	}
	for _, record := range records {
		if accepts != nil && !accepts(record) {
			continue
		}
		choice := view.Choice{Value: record.Head().LinkID(), Label: record.Head().Name}
		if formation, ok := record.(*book.Formation); ok {
			line := book.Lineage(b, formation)
			choice.Group, choice.Label = line[len(line)-1].Name, strings.Repeat(indent, max(0, len(line)-2))+choice.Label
		}
		choices = append(choices, choice)
	}
	return choices
}

func formationTree(b *book.Book, parent string) (records []book.Record) {
	for _, formation := range book.Subordinates(b, parent) {
		records = append(append(records, formation), formationTree(b, formation.ID)...)
	}
	return records
}
