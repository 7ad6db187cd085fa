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
		return []tool.Param{
			{Name: "id", Label: "Rule, table or ruling", Required: true, Parse: findRecord, Help: "Its id or its name."},
		}
	},
	Run: run,
}

// Result is the cite tool's result.
type Result struct {
	Text     string `json:"text"`
	URL      string `json:"url"`
	Revision string `json:"revision"`
}

// findRecord returns the id for a link of the record, of any kind, that has this id or name.
func findRecord(b *book.Book, text string) (string, error) {
	if record := b.Any(text); record != nil {
		meta := record.Head()
		// Where the site and the bundled books share an id, it means the site's record.
		if meta.Shadowed && meta.House != text {
			return book.OwnPrefix + text, nil
		}
		return meta.LinkID(), nil
	}
	var ids []string
	for _, description := range b.Kinds() {
		kind := description.Kind
		// A part of a name is enough within one kind, but too little across them all.
		named, err := tool.Find(b, kind, text, nil)
		if err == nil && names.Fold(named.Head().Name) == names.Fold(text) {
			return named.Head().LinkID(), nil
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
	r.Result = Result{Text: q.write(view.Plain), URL: q.url, Revision: q.revision}
	r.Note(record.Head().ID, "%s. Source: %s", q.status, q.credit)
	if r.Local() {
		r.Notice(tool.LocalWarning)
	}
	for format, markup := range view.Markups {
		r.Export(format, func() string { return q.write(markup) + "\n" })
	}
	r.Export("link", func() string { return q.url + "\n" })
	r.Show(func() *view.Node {
		buttons := view.Controls(
			view.El("button", "Copy link").Set("type", "button", "data-copy-text", q.url),
			view.Copy("Copy Markdown", "markdown"),
			view.Copy("Copy BBCode", "bbcode"),
			view.Copy("Copy plain text", "text"),
		)
		return view.Group(buttons, view.El("div.quote", q.view(clickable)))
	})
	return nil
}
