package eventlog

import (
	"fmt"
	"slices"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Field is the parameter that gives an action's field, for a control made by hand.
func Field(name string) string { return field + name }

// Do is the query that takes an action. Its fields are given as name, value, name, value.
func Do(name string, fields ...any) string {
	pairs := []string{action, name}
	for i := 0; i+1 < len(fields); i += 2 {
		pairs = append(pairs, Field(fmt.Sprint(fields[i])), fmt.Sprint(fields[i+1]))
	}
	return tool.Query(pairs...)
}

// Button takes an action, with fields as Do takes them.
func Button(label any, name string, fields ...any) *view.Node {
	return view.Button(label, Do(name, fields...))
}

// Undo is the button that drops the last of these events, with the one that brings it back.
// The page remembers what was dropped, and enables Redo while there is any.
func Undo(events []Event) *view.Node {
	back := Button(view.Say("Undo"), undo).Class("undo").Set("data-key", undo, "disabled", len(events) == 0)
	forward := view.El("button.redo", view.Say("Redo")).
		Set("type", "button", "data-key", "redo", "data-redo", true, "disabled", true)
	return view.Group(back, forward)
}

// OwnDice is a folded field for a form whose action rolls, for players with real dice.
func OwnDice(hint string) *view.Node {
	box := view.Worded(func(language *words.Language) *view.Node {
		example := language.Say("Totals in order, such as 3,5")
		return view.Input(hint, "text", tool.Rolled.Name, "", "placeholder", example, "autocomplete", "off")
	})
	return view.Fold(view.Say("Use real dice"), box).Class("own-dice")
}

// Form is an action's form, with a control for each field that is not Hidden.
// settled gives fields as Do takes them, and those get no control. Each of extra
// follows the controls or, if it has the data-key of a Field, stands in for that one.
func (t Tracker[S]) Form(b *book.Book, name string, settled []any, extra ...*view.Node) *view.Node {
	chosen, err := t.named(name)
	if err != nil {
		tool.Stop(err)
	}
	common, rare := view.El("div.fields"), view.El("div.fields")
	for _, param := range chosen.Fields {
		if param.Hidden || settles(settled, param.Name) {
			continue
		}
		param.Name = Field(param.Name)
		control := param.Field(b, "")
		standIn := slices.IndexFunc(extra, func(node *view.Node) bool { return keyOf(node) == param.Name })
		if standIn >= 0 {
			control = extra[standIn]
			extra = slices.Concat(extra[:standIn], extra[standIn+1:])
		}
		if param.Rare {
			rare.Add(control)
		} else {
			common.Add(control)
		}
	}
	var more *view.Node
	if len(rare.Kids) > 0 {
		more = view.Fold(b.Say("More"), rare)
	}
	query := Do(name, settled...)
	return view.Action(chosen.Label, query, common, more, extra).Set("data-key", query)
}

func keyOf(node *view.Node) (key string) {
	if node != nil {
		key, _ = node.Attr("data-key")
	}
	return key
}

func settles(settled []any, name string) bool {
	for i := 0; i < len(settled); i += 2 {
		if settled[i] == name {
			return true
		}
	}
	return false
}

// Menu stands in for a field of a Form whose choices depend on the game.
func Menu(label, name, value string, choices []view.Choice) *view.Node {
	return view.Select(label, Field(name), value, choices).Set("data-key", Field(name))
}

// Box stands in for a "text" or "number" field of a Form that starts with a value.
func Box(label, kind, name string, value any, attrs ...any) *view.Node {
	return view.Input(label, kind, Field(name), fmt.Sprint(value), attrs...).Set("data-key", Field(name))
}

// Ticks stands in for a list field of a Form whose choices depend on the game.
func Ticks(label, name string, ticked []string, choices []view.Choice) *view.Node {
	isTicked := func(value string) bool { return slices.Contains(ticked, value) }
	return view.Chips(label, "checkbox", Field(name), isTicked, choices).Set("data-key", Field(name))
}

// Panel folds controls away under a title. It stays open while the page changes around it.
func Panel(title string, kids ...any) *view.Node {
	return view.Fold(title, kids...).Class("panel").Set("data-key", title)
}

// Task sets off the thing to do next.
func Task(title string, kids ...any) *view.Node {
	return view.El("section.task", view.El("h2", title)).Add(kids...).Set("data-key", title).Reveal(title)
}

// Settings makes the parameters for options that the game shows itself, with SettingFields.
func Settings(b *book.Book, keys ...string) []tool.Param {
	params := tool.Options(b, keys...)
	for i := range params {
		params[i].Hidden = true
	}
	return params
}

// SettingFields are the controls of those options.
func SettingFields(r *tool.Run, keys ...string) *view.Node {
	fields := view.Controls()
	for _, param := range tool.Options(r.Book, keys...) {
		fields.Add(param.Field(r.Book, r.Text(param.Name)))
	}
	return fields
}

// Unstarted is the report of a game that has no log yet, with some fields that would start one.
func Unstarted(fields string) *view.Node {
	return view.El("p", view.Say("Nothing has happened yet. Begin with do=start, as in: do=start {fields}", fields))
}

// LongestShared is the longest link that fits in a post, or in a QR code that a phone's camera can read.
const LongestShared = 2000

// ExportReport makes a game's exports from a report, in place of its screen. Each
// ends with the link to play on from, unless that is too long for a post.
func ExportReport(r *tool.Run, report func() *view.Node) {
	said := func() *view.Node { return report().In(r.Book.Language()) }
	r.Export("text", func() string {
		return view.Plain.Write(view.Group(r.Notices(), said(), view.El("p", r.Link())), r.Root()) + "\n"
	})
	posts := map[string]*view.Markup{"markdown": view.Markdown, "discord": view.Discord, "bbcode": view.BBCode}
	for format, markup := range posts {
		r.Export(format, func() string {
			link := view.El("p", view.Href(r.Link(), r.Say("Open this game")))
			if len(r.Link()) > LongestShared {
				link = nil
			}
			return markup.Write(view.Group(said(), link), r.Root()) + "\n"
		})
	}
}
