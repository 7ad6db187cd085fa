package cite

import (
	"fmt"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Tool quotes a record.
var Tool = &tool.Tool{
	Name:    "cite",
	Title:   "Cite a rule",
	Summary: "Quotes a rule, table or ruling for a forum, with its source and a link that never dies.",
	Verb:    "Quote it",
	Reads:   []book.Kind{"rule", "table", "formation", "ruling", "source"},
	Formats: []string{"link"},
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{{Name: "id", Label: "Rule, table or ruling", Required: true, Parse: find, Help: "Its id or its name."}}
	},
	Run: run,
}

// Result is the cite tool's result.
type Result struct {
	Text     string `json:"text"`
	URL      string `json:"url"`
	Revision string `json:"revision"`
}

func find(b *book.Book, text string) (string, error) {
	if own := b.Any(text); own != nil {
		if own.Head().Shadowed && own.Head().House != text {
			return book.OwnPrefix + text, nil
		}
		return own.Head().LinkID(), nil
	}
	var ids []string
	for _, description := range b.Kinds() {
		kind := description.Kind
		if record, err := tool.Find(b, kind, text, nil); err == nil && names.Fold(record.Head().Name) == names.Fold(text) {
			return record.Head().LinkID(), nil
		}
		for _, record := range b.Records(kind) {
			ids = append(ids, record.Head().OwnID())
		}
	}
	return "", fmt.Errorf("no record has the id or the name %s%s", tool.Quote(text), names.Hint(text, ids))
}

func run(r *tool.Run) error {
	record := r.Book.Any(r.Text("id"))
	r.Book.Read(record)
	q := newQuote(r.Book, record, r.Root())
	r.Result = Result{q.write(view.Plain), q.url, q.revision}
	r.Note(record.Head().ID, "%s. Source: %s", q.standing, q.credit)
	if r.Local() {
		r.Notice(tool.LocalWarning)
	}
	for format, markup := range view.Markups {
		r.Export(format, func() string { return q.write(markup) + "\n" })
	}
	r.Export("link", func() string { return q.url + "\n" })
	r.Show(func() *view.Node {
		return view.Group(view.Controls(
			view.El("button", "Copy link").Set("type", "button", "data-copy-text", q.url),
			view.Copy("Copy Markdown", "markdown"), view.Copy("Copy BBCode", "bbcode"), view.Copy("Copy plain text", "text"),
		), view.El("div.quote", q.view(false)))
	})
	return nil
}
