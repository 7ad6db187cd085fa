package main

import (
	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// citeControl offers an answer for a forum post. base is the site's public URL, if it has one.
func citeControl(b *book.Book, answer *tool.Answer, base string) *view.Node {
	if answer.Tool == "cite" {
		return nil // its answer is such a control
	}
	fold := view.Fold(b.Say("Cite"), view.Controls(
		view.El("button", b.Say("Copy link")).Set("type", "button", "data-copy-text", answer.Link),
		view.Copy(b.Say("Copy Markdown"), "discord"),
		view.Copy(b.Say("Copy BBCode"), "bbcode"),
		view.Copy(b.Say("Copy plain text"), "text"),
	)).Class("cite-answer")
	if base == "" {
		fold.Add(view.Notice(b.Say(tool.LocalWarning)))
	}
	link := view.Href(tool.Address(answer.Tool, answer.Query()), b.Say("Link to this answer")).Class("permalink")
	control := view.Group(link, fold)
	if answer.Seeded() {
		control.Add(view.El("p.seed-note",
			b.Say("A seed makes a roll repeatable, not honest: anyone can try seeds until they like the result."), " ",
			b.Say("Players who want a fair roll agree on a seed that neither controls.")))
	}
	return control
}
