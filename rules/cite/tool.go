package cite

import (
	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Tool quotes a record.
var Tool = &tool.Tool{
	Name:    "cite",
	Title:   words.Phrase("Cite a rule"),
	Summary: words.Phrase("Quotes a rule, table or ruling for a forum, with its source and a link that never dies."),
	Verb:    words.Phrase("Quote it"),
	Reads:   []book.Kind{"rule", "table", "formation", "ruling", "source"},
	Formats: []string{"link"},
	Params: func(*book.Book) []tool.Param {
		return []tool.Param{
			{Name: "id", Label: words.Phrase("Rule, table or ruling"), Required: true, Parse: findRecord,
				Help: words.Phrase("Its id or its name.")},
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
	return "", words.Error("no record has the id or the name {name}{hint}", tool.Quote(text), names.Meant(text, ids))
}

// preview is the tool's own page, which shows as much as any forum takes.
var preview = forum{longest: longestForumPost, hasTables: true}

func run(r *tool.Run) error {
	record := r.Book.Any(r.Text("id"))
	r.Book.Read(record)
	q := newQuote(r.Book, record, r.Root())
	r.Result = Result{Text: q.write(forums["text"]), URL: q.url, Revision: q.revision}
	r.Note(record.Head().ID, "%s", r.Say("{status}. Source: {work}", q.status, q.credit))
	if r.Local() {
		r.Tell(tool.LocalWarning)
	}
	for format, each := range forums {
		r.Export(format, func() string { return q.write(each) + "\n" })
	}
	r.Export("link", func() string { return q.url + "\n" })
	r.Show(func() *view.Node {
		buttons := view.Controls(
			view.El("button", r.Say("Copy link")).Set("type", "button", "data-copy-text", q.url),
			view.Copy(r.Say("Copy Markdown"), "markdown"),
			view.Copy(r.Say("Copy for Discord"), "discord"),
			view.Copy(r.Say("Copy BBCode"), "bbcode"),
			view.Copy(r.Say("Copy plain text"), "text"),
		)
		return view.Group(buttons, view.El("div.quote", q.view(preview, preview.longest)))
	})
	return nil
}
