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
	"loremaster/rules/words"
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

// settle fills the answer in from its finished run.
func (a *Answer) settle() {
	r := a.run
	if asked := r.args[revision]; asked != "" && !r.sameData(asked) {
		a.Changed = true
		r.Notice("%s %s", r.Say("The data behind this link has changed since it was made."),
			r.Say("This is today's answer, which may not be the one that was posted."))
	}
	if left := len(r.List(Rolled.Name)) - r.typed; left > 0 {
		r.Tell("The last {count} of your own dice were not needed.", left)
	}
	r.Set(revision, r.Book.Rev())
	a.Link = r.Link()
	a.Result = r.Result
	a.Options = r.options
	a.Notices = r.notices
	a.Damaged = r.damaged
	// Empty lists are [] in JSON, and never null.
	a.Steps = append([]Step{}, r.steps...)
	a.Open = append([]string{}, r.Open...)
	houseRules := r.Book.Replacements()
	for i, step := range a.Steps {
		if houseRule, ok := houseRules[step.Rule]; ok {
			a.Steps[i].Rule = houseRule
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
func (a *Answer) Body() *view.Node {
	if a.run.show == nil {
		return Breakdown(a.run.Book, a.Steps).In(a.run.Book.Language())
	}
	body, err := guarded(a.run.show)
	if err != nil {
		return view.Notice(a.run.Book.Language().Explain(err))
	}
	return body.In(a.run.Book.Language())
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
	line := view.El("p.options", a.run.Say("Options in force:"), " ")
	for i, key := range slices.Sorted(maps.Keys(a.Options)) {
		if i > 0 {
			line.Add("; ")
		}
		label, value := view.Group(key), a.run.Say(strings.ToLower(names.Label(a.Options[key])))
		if fact := book.FactByKey(a.run.Book, key); fact != nil {
			label = view.Link(fact.OwnID(), fact.Name)
			value = cmp.Or(fact.Labels[a.Options[key]], value)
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
func (a *Answer) write(format string) (string, error) {
	if format == SaveFile.Name && a.run.tool.Saved {
		return a.run.save().String(), nil
	}
	if write := a.run.exports[format]; write != nil {
		return guarded(write)
	}
	markup := view.Markups[format]
	if markup == nil {
		return "", a.lacksFormat(format)
	}
	whole := view.Group(a.View(), a.credits())
	if markup == view.Plain {
		return markup.Write(whole, a.run.Root()) + "\n\n" + a.Link + "\n", nil
	}
	whole.Add(view.El("p", view.Href(a.Link, a.run.Say("{tool}: replay this answer", words.Later(a.run.tool.Title)))))
	return markup.Write(whole, a.run.Root()) + "\n", nil
}

func (a *Answer) lacksFormat(format string) error {
	formats := a.run.tool.AllFormats()
	if slices.Contains(formats, format) {
		return fmt.Errorf("this answer has nothing to export as %s", format)
	}
	offered := strings.Join(formats, ", ")
	return fmt.Errorf("%s cannot be written as %s, only as %s%s", a.Tool, Quote(format), offered, names.Hint(format, formats))
}
