package tool

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/view"
)

const (
	// mostInMenu is the most choices that a menu holds. A parameter with more gets a text box.
	mostInMenu = 2500
	// indent sets a choice under the one that it belongs to.
	indent = "\u2003"
)

// Field is the parameter's control, showing a value or else its default.
func (p *Param) Field(b *book.Book, value string) *view.Node {
	field := p.control(b, value)
	if p.Help != "" {
		field.Set("title", p.Help)
	}
	return field.Set("data-key", p.Name)
}

func (p *Param) control(b *book.Book, given string) *view.Node {
	value := cmp.Or(given, p.Default)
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
		box := view.El("textarea", given).Set("name", p.Name, "rows", 3, "placeholder", p.Unset)
		return view.El("label.field", view.El("span", p.Label), box)
	case p.Suggest != nil:
		return p.suggesting(b, given)
	case p.Type == Number && !p.Many:
		return view.Input(p.Label, "number", p.Name, given, "min", p.Min, "max", p.Max, "placeholder", p.Default+p.Unset)
	case len(choices) == 0 || len(choices) > mostInMenu:
		return view.Input(p.Label, "text", p.Name, given, "placeholder", p.Default+p.Unset, "autocomplete", "off")
	case p.Many && p.Type == Record:
		return p.picker(b, Split(value), choices)
	case p.Many:
		ticked := func(item string) bool { return slices.Contains(Split(value), item) }
		return view.Chips(p.Label, "checkbox", p.Name, ticked, choices)
	}
	return p.oneOf(b, value, choices)
}

// oneOf is the control for a single choice: chips if they fit, and otherwise a menu.
func (p *Param) oneOf(b *book.Book, value string, choices []view.Choice) *view.Node {
	if p.Default == "" {
		unset := view.Choice{Label: cmp.Or(p.Unset, b.Say("Not set"))}
		choices = append([]view.Choice{unset}, choices...)
	}
	if p.Type != Record && fitChips(choices) {
		return view.Chips(p.Label, "radio", p.Name, func(item string) bool { return item == value }, choices)
	}
	// A closed menu shows no heading, and formations under different headings may share a name.
	chosen := slices.IndexFunc(choices, func(choice view.Choice) bool { return choice.Value == value })
	if chosen >= 0 && p.Of == "formation" && choices[chosen].Group != "" {
		choices[chosen].Label = FormationTitle(b, value)
	}
	return p.menu(b, value, choices)
}

// records lists the records that the parameter takes. A whole kind is listed once, since a form may have several menus of it.
func (p *Param) records(b *book.Book) []view.Choice {
	if p.Accepts != nil {
		return RecordChoices(b, p.Of, p.Accepts)
	}
	return book.Index(b, "menu of "+string(p.Of), func() []view.Choice { return RecordChoices(b, p.Of, nil) })
}

// fitChips reports whether choices are few enough, or short enough, to show all at once on a phone.
func fitChips(choices []view.Choice) bool {
	const few, shortLetters = 5, 48
	if len(choices) <= few {
		return true
	}
	letters := 0
	for _, choice := range choices {
		letters += len(choice.Label)
	}
	return len(choices) == few+1 && letters <= shortLetters
}

func (p *Param) suggesting(b *book.Book, given string) *view.Node {
	if p.Of != "" && b.Lookup(p.Of, given) != nil {
		given = b.Lookup(p.Of, given).Head().Name
	}
	id := "suggest-" + p.Name
	list := view.El("datalist").Set("id", id)
	for _, text := range p.Suggest(b) {
		list.Add(view.El("option").Set("value", text))
	}
	return view.Input(p.Label, "text", p.Name, given, "list", id, "placeholder", p.Unset, "autocomplete", "off").Add(list)
}

// picker edits a list of records: a menu that adds one, and a button to remove each.
// The value of each choice and button is the whole list as it would then be.
func (p *Param) picker(b *book.Book, chosen []string, choices []view.Choice) *view.Node {
	list := strings.Join(chosen, ",")
	menu := []view.Choice{{Value: list, Label: b.Say("Add…")}}
	removers := view.Controls()
	for _, choice := range choices {
		at := slices.Index(chosen, choice.Value)
		if at < 0 {
			choice.Value = strings.TrimPrefix(list+","+choice.Value, ",")
			menu = append(menu, choice)
			continue
		}
		rest := strings.Join(slices.Concat(chosen[:at], chosen[at+1:]), ",")
		label := strings.TrimLeft(choice.Label, indent)
		removers.Add(view.Button(label+" ×", Query(p.Name, rest)).Set("aria-label", b.Say("Remove {name}", label)))
	}
	return view.El("div.picker", p.menu(b, list, menu), removers)
}

// RecordChoices lists records for a menu. Formations are listed as a tree, under the name of the topmost or of its faction.
func RecordChoices(b *book.Book, kind book.Kind, accepts func(book.Record) bool) (choices []view.Choice) {
	records := b.Records(kind)
	if kind == "formation" {
		records = formationTree(b, "")
		for _, faction := range book.Factions(b) {
			records = append(records, formationTree(b, faction)...)
		}
	}
	for _, record := range records {
		if accepts != nil && !accepts(record) {
			continue
		}
		choice := view.Choice{Value: record.Head().LinkID(), Label: record.Head().Name}
		if formation, ok := record.(*book.Formation); ok {
			lineage := book.Lineage(b, formation)
			top, depth := lineage[len(lineage)-1], len(lineage)-1
			choice.Group = top.Name
			if top.Parent != "" {
				choice.Group = FormationTitle(b, top.Parent)
				depth++
			}
			choice.Label = strings.Repeat(indent, max(0, depth-1)) + choice.Label
		}
		choices = append(choices, choice)
	}
	return choices
}

// formationTree lists the formations under a parent, each followed by its own.
func formationTree(b *book.Book, parent string) (records []book.Record) {
	for _, formation := range book.Subordinates(b, parent) {
		records = append(records, formation)
		records = append(records, formationTree(b, formation.ID)...)
	}
	return records
}
