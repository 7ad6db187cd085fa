package tool

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/view"
)

// Answer is the one shape in which every tool answers.
type Answer struct {
	Tool    string            `json:"tool"`
	Link    string            `json:"link"`
	Result  any               `json:"result"`
	Steps   []Step            `json:"steps"`
	Open    []string          `json:"open"`
	Options map[string]string `json:"options,omitempty"`
	Notices []string          `json:"notices,omitempty"`
	// Changed is set when the question's rev is not that of today's data.
	Changed bool `json:"changed,omitempty"`
	// Damaged is set when a page has left out a part of the question that it could not read.
	Damaged bool `json:"damaged,omitempty"`

	run *Run
}

func (a *Answer) settle() {
	r := a.run
	if asked := r.args[revision]; asked != "" && asked != r.Book.Rev() {
		a.Changed = true
		r.Notice("The data behind this link has changed since it was made. This is today's answer, which may not be the one that was posted.")
	}
	if left := len(r.List(Rolled.Name)) - r.typed; left > 0 {
		r.Notice("The last %d of your own dice were not needed.", left)
	}
	r.Set(revision, r.Book.Rev())
	a.Link, a.Result, a.Options, a.Notices = r.Link(), r.Result, r.options, r.notices
	a.Damaged = r.damaged
	a.Steps, a.Open = append([]Step{}, r.steps...), append([]string{}, r.Open...)
	houses := r.Book.Replacements()
	for i, step := range a.Steps {
		if house, ok := houses[step.Rule]; ok {
			a.Steps[i].Rule = house
		}
	}
}

// Query is the link's query. After a refusal it holds what could be read.
func (a *Answer) Query() string { return a.run.publicQuery() }

// Secrets is the query of the parameters that stay on this device.
func (a *Answer) Secrets() string {
	return a.run.query(func(param *Param) bool { return param.Secret })
}

// ViewOnly names the tool's parameters that choose only what is on show.
func (a *Answer) ViewOnly() (names []string) {
	for _, param := range a.run.params {
		if param.ViewOnly {
			names = append(names, param.Name)
		}
	}
	return names
}

// Seeded reports whether the answer rests on a seed.
func (a *Answer) Seeded() bool { return a.run.Has(Seed.Name) }

// Body is the tool's own view of the answer, without the notices and options around it.
func (a *Answer) Body() (body *view.Node) {
	if a.run.show == nil {
		return Breakdown(a.run.Book, a.Steps)
	}
	if err := guard(func() error { body = a.run.show(); return nil }); err != nil {
		return view.Notice(err.Error())
	}
	return body
}

// View is the whole answer as the reader sees it.
func (a *Answer) View() *view.Node {
	return view.Group(a.run.Notices(), a.Body(), a.optionsInForce())
}

// Notices shows what the reader has been told so far.
func (r *Run) Notices() (notices []*view.Node) {
	for _, notice := range r.notices {
		notices = append(notices, view.Notice(notice))
	}
	return notices
}

func (a *Answer) optionsInForce() *view.Node {
	if len(a.Options) == 0 {
		return nil
	}
	line := view.El("p.options", "Options in force: ")
	for i, key := range slices.Sorted(maps.Keys(a.Options)) {
		if i > 0 {
			line.Add("; ")
		}
		label, value := view.Group(key), strings.ToLower(names.Label(a.Options[key]))
		if fact := book.FactByKey(a.run.Book, key); fact != nil {
			label, value = view.Link(fact.OwnID(), fact.Name), cmp.Or(fact.Labels[a.Options[key]], value)
		}
		line.Add(label, ": ", value)
	}
	return line
}

// Export writes the answer in one of its tool's formats.
func (a *Answer) Export(format string) (text string, err error) {
	text, err = a.write(format)
	if err == nil && format == "discord" {
		text = a.post(strings.TrimSpace(text)) + "\n"
	}
	return text, err
}

// write gives the answer in a format, however long that is.
func (a *Answer) write(format string) (text string, err error) {
	if format == SaveFile.Name && a.run.tool.Saved {
		return a.run.save().String(), nil
	}
	if write := a.run.exports[format]; write != nil {
		err = guard(func() error { text = write(); return nil })
		return text, err
	}
	markup := view.Markups[format]
	switch formats := a.run.tool.AllFormats(); {
	case markup == nil && slices.Contains(formats, format):
		return "", fmt.Errorf("this answer has nothing to export as %s", format)
	case markup == nil:
		return "", fmt.Errorf("%s cannot be written as %s, only as %s%s", a.Tool, Quote(format), strings.Join(formats, ", "), names.Hint(format, formats))
	case markup == view.Plain:
		return markup.Write(view.Group(a.View(), a.credits()), a.run.Root()) + "\n\n" + a.Link + "\n", nil
	}
	return markup.Write(view.Group(a.View(), a.credits(), view.El("p", view.Href(a.Link, a.run.tool.Title+": replay this answer"))), a.run.Root()) + "\n", nil
}
