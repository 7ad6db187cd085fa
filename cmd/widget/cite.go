package main

import (
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// citeControl offers an answer for a forum post. base is the site's public URL, if it has one.
func citeControl(answer *tool.Answer, base string) *view.Node {
	if answer.Tool == "cite" {
		return nil // its answer is such a control
	}
	fold := view.Fold("Cite", view.Controls(
		view.El("button", "Copy link").Set("type", "button", "data-copy-text", answer.Link),
		view.Copy("Copy Markdown", "discord"), view.Copy("Copy BBCode", "bbcode"), view.Copy("Copy plain text", "text"),
	)).Class("cite-answer")
	if base == "" {
		fold.Add(view.Notice(tool.LocalWarning))
	}
	link := view.Href(tool.Address(answer.Tool, answer.Query()), "Link to this answer").Class("permalink")
	control := view.Group(link, fold)
	if answer.Seeded() {
		control.Add(view.El("p.seed-note", "A seed makes a roll repeatable, not honest: anyone can try seeds until they like the result. ",
			"Players who want a fair roll agree on a seed that neither controls."))
	}
	return control
}
