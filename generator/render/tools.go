package render

import (
	"bytes"
	"cmp"
	"errors"
	"html/template"
	"slices"

	"loremaster/generator/site"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// toolMethods put tools and their answers on a page.
type toolMethods struct{ view *View }

// ToolPage returns a view of a tool's page, or nil if the site does not offer it.
func (t toolMethods) ToolPage(name string) *View { return t.view.PageAt(tool.Address(name, "")) }

// ToolLink is the address of a tool's page with these parameters, given as name, value, name, value.
func (t toolMethods) ToolLink(name string, pairs ...string) string {
	return t.view.Root() + tool.Address(name, tool.Query(pairs...))
}

// ToolsByBook returns the tools under the title of the book whose records each needs.
func (t toolMethods) ToolsByBook() []Group {
	books := t.view.Site().Books
	place := func(page *site.Entry) int {
		for _, id := range page.Tool.Needs {
			if needed := t.view.Site().Record(id); needed != nil && slices.Contains(books, needed.Book) {
				return slices.Index(books, needed.Book)
			}
		}
		return len(books)
	}
	return t.view.grouped(sortedBy(t.view.Site().Tools, place), func(page *site.Entry) string {
		if at := place(page); at < len(books) {
			return books[at].Title
		}
		return t.view.Site().Say("For any game")
	})
}

// Widget is a live tool with some parameters settled. It is left out if the
// site does not offer the tool. An empty label gives the tool's title.
func (t toolMethods) Widget(name, label string, pairs ...string) (template.HTML, error) {
	page := t.ToolPage(name)
	if page == nil {
		return "", nil
	}
	return collect(func(out *bytes.Buffer) error { return t.widget(out, page.Entry, label, tool.Query(pairs...)) })
}

func (t toolMethods) widget(out *bytes.Buffer, page *site.Entry, label, query string) error {
	widget := t.view.Of(page)
	widget.Args = map[string]string{
		"label": cmp.Or(label, page.Title),
		"query": query,
		"href":  t.view.Root() + tool.Address(page.Tool.Name, query),
	}
	return widget.execute(out, "parts/widget.html")
}

// ask runs a tool. A refusal is for the template to show or pass over. If the tool itself fails, so does the page.
func (t toolMethods) ask(name, query string) (answer *tool.Answer, refusal error) {
	answer, err := t.view.Site().Engine.AskLink(name + "?" + query)
	if errors.Is(err, tool.ErrFault) && t.ToolPage(name) != nil {
		t.view.fail(err)
	}
	return answer, err
}

// Ask runs a tool, and returns nil if it refuses the question.
func (t toolMethods) Ask(name string, pairs ...string) *tool.Answer {
	answer, refusal := t.ask(name, tool.Query(pairs...))
	if refusal != nil {
		return nil
	}
	t.view.page.needStyles(name)
	return answer
}

// Answer is a tool's view of its answer, worked out now, or its refusal.
func (t toolMethods) Answer(name string, pairs ...string) (template.HTML, error) {
	answer, refusal := t.ask(name, tool.Query(pairs...))
	if refusal != nil {
		return t.view.Show(view.El("div.answer", view.Notice(t.view.Site().Language().Explain(refusal)))), nil
	}
	t.view.page.needStyles(name)
	return t.view.Show(view.El("div.answer", answer.Body())), nil
}

// Form is the form of this tool's page as it opens, so that nothing shifts when the module arrives.
func (t toolMethods) Form() template.HTML {
	answer, _ := t.ask(t.view.Tool.Name, "") // a refusal has a form too
	if answer == nil {
		return ""
	}
	return template.HTML(view.HTML{Root: t.view.Root()}.Write(answer.Form())) //nolint:gosec // the writer escapes
}

// Params returns the parameters of this tool's page.
func (t toolMethods) Params() []tool.Param { return t.view.Tool.Parameters(t.view.Site().Book) }
