package view

// The page's script knows nothing of any tool. A control only names parameters
// to lay over the current ones; the script then runs the tool again and shows
// the new tree. An empty value removes a parameter.

// Controls is a row of buttons. Print and exports leave it out.
func Controls(kids ...any) *Node { return El("div.controls", kids...) }

// Button lays the query's parameters over the current ones when it is pressed.
func Button(label any, query string) *Node {
	return El("button", label).Set("type", "button", "data-set", query)
}

// WayBack marks the Button that closes a screen within a tool. While it is on show, the browser's Back button presses it.
func (n *Node) WayBack() *Node { return n.Set("data-back", true) }

// Action is a small form. Pressing its button lays the query's parameters and
// its fields over the current ones.
func Action(label, query string, fields ...any) *Node {
	submit := El("button", label).Set("type", "submit")
	return El("form.action", fields...).Add(submit).Set("data-set", query)
}

// Copy puts the answer on the clipboard in one of the tool's formats.
func Copy(label, format string) *Node {
	return El("button", label).Set("type", "button", "data-copy", format)
}

// Download saves the answer as a file in one of the tool's formats.
func Download(label, format, filename string) *Node {
	return El("button", label).Set("type", "button", "data-download", format, "data-filename", filename)
}

// Print opens the browser's print dialogue.
func Print(label string) *Node { return El("button", label).Set("type", "button", "data-print", true) }

// Reveal has the page bring an element into view when an action first draws it with this key.
func (n *Node) Reveal(key any) *Node { return n.Set("data-reveal", key, "tabindex", -1) }

// Instant has the page take an Action as soon as one of its fields changes, so that
// the buttons around it never act on an older value than the one on the screen.
func (n *Node) Instant() *Node { return n.Set("data-instant", true) }

// Repeats lets a button count every tap. Any other that changes a log ignores a quick second one.
func (n *Node) Repeats() *Node { return n.Set("data-repeats", true) }

// Choice is one value of a field, with its label and the heading it is listed under.
type Choice struct{ Value, Label, Group string }

// Input is a labelled box of an HTML input type, such as "text" or "number".
// attrs go on the box. A "file" box gives the parameter the file's text.
func Input(label, kind, name, value string, attrs ...any) *Node {
	box := El("input").Set("type", kind, "name", name).Set(attrs...)
	if value != "" {
		box.Set("value", value)
	}
	return El("label.field", El("span", label), box)
}

// Select is a labelled menu.
func Select(label, name, value string, choices []Choice) *Node {
	menu := El("select").Set("name", name)
	parent, group := menu, ""
	for _, choice := range choices {
		if choice.Group != group {
			group = choice.Group
			parent = menu
			if group != "" {
				parent = El("optgroup").Set("label", group)
				menu.Add(parent)
			}
		}
		parent.Add(El("option", choice.Label).Set("value", choice.Value, "selected", choice.Value == value))
	}
	return El("label.field", El("span", label), menu)
}

// Chips is a labelled row of "radio" or "checkbox" choices, each one tap away.
// The checked boxes of one name give a comma-separated list.
func Chips(label, kind, name string, checked func(value string) bool, choices []Choice) *Node {
	row := El("fieldset.field.chips", El("legend", label))
	for _, choice := range choices {
		box := El("input").Set("type", kind, "name", name, "value", choice.Value, "checked", checked(choice.Value))
		row.Add(El("label", box, El("span", choice.Label)))
	}
	return row
}

// Switch is a labelled checkbox that gives yes or no.
func Switch(label any, name string, on bool) *Node {
	box := El("input").Set("type", "checkbox", "name", name, "value", "yes", "data-off", "no", "checked", on)
	return El("label.field.switch", box, El("span", label))
}
