package main

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"loremaster/internal/lightjson"
	"loremaster/internal/qrcode"
	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// question and reply are declared for the page in themes/default/scripts/protocol.ts.
type question struct {
	Tool   string     `json:"tool"`
	Query  string     `json:"query"`
	Set    []tool.Arg `json:"set"`
	Fixed  []string   `json:"fixed"`
	Format string     `json:"format"`
	Root   string     `json:"root"`
	Base   string     `json:"base"`
}

type reply struct {
	Answer  *tool.Answer `json:"answer,omitempty"`
	Query   string       `json:"query"`
	Secrets string       `json:"secrets"`
	Form    string       `json:"form"`
	View    string       `json:"view"`
	Cite    string       `json:"cite"`
	Export  string       `json:"export"`
	Refusal string       `json:"refusal"`
	Param   string       `json:"param"`
	Failure string       `json:"failure"`
}

// desk answers a page's questions, one at a time. After a Failure the page starts a new one.
type desk struct {
	book    *book.Book
	newSeed func() string
	tools   func(*book.Book) []*tool.Tool
	damaged book.Kind // records that could not be read
}

// newDesk takes a function that returns the JSON of a kind's records.
func newDesk(fetch func(book.Kind) string, newSeed func() string) *desk {
	d := &desk{newSeed: newSeed, tools: kits.Tools}
	kinds := kits.Kinds()
	d.book = kinds.Open(func(kind book.Kind) (records []book.Record) {
		list := reflect.New(reflect.SliceOf(reflect.TypeOf(kinds.Of(kind).New())))
		if lightjson.Read(fetch(kind), list.Interface()) != nil {
			d.damaged = kind
			return nil
		}
		for i := range list.Elem().Len() {
			record, _ := list.Elem().Index(i).Interface().(book.Record)
			records = append(records, record)
		}
		return records
	})
	return d
}

func (d *desk) reply(q question) (r reply) {
	defer func() {
		if cause := recover(); d.damaged != "" {
			r = reply{Failure: fmt.Sprintf("the site's %s records arrived damaged", d.damaged)}
		} else if cause != nil {
			r = reply{Failure: fmt.Sprintf("%s: %v", tool.ErrFault, cause)}
		}
	}()
	html := view.HTML{Root: q.Root, DrawQR: qrcode.Draw}
	answer, err := d.ask(q)
	switch {
	case errors.Is(err, tool.ErrFault):
		return reply{Failure: err.Error()}
	case answer == nil:
		return reply{Refusal: html.Write(view.El("p.refusal", sentence(err.Error())))}
	}
	r = reply{Query: answer.Query(), Secrets: answer.Secrets()}
	if err == nil && q.Format == "json" {
		r.Answer = answer
		return r
	}
	if err == nil && q.Format != "" {
		if r.Export, err = answer.Export(q.Format); err == nil {
			return r
		}
	}
	r.Form = html.Write(answer.Form(q.Fixed...))
	if err != nil {
		explanation, param := d.explain(answer, err)
		r.Refusal, r.Param = html.Write(explanation), param
		return r
	}
	r.Answer, r.View, r.Cite = answer, html.Write(answer.View()), html.Write(citeControl(answer, q.Base))
	answer.Steps = nil // the view has them, and the page reads nothing else of them
	return r
}

// ask forgives a damaged link, but not a value that the reader has just given:
// an answer that left it out would pass for the answer to their question.
func (d *desk) ask(q question) (*tool.Answer, error) {
	args, err := tool.ParseQuery(q.Query)
	if err != nil {
		return nil, err
	}
	args = append(args, q.Set...)
	engine := &tool.Engine{Book: d.book, Tools: d.tools(d.book), BaseURL: cmp.Or(q.Base, q.Root), NewSeed: d.newSeed, Forgiving: true, Local: q.Base == ""}
	answer, err := engine.Ask(q.Tool, args)
	if answer == nil || len(answer.Notices) == 0 || len(q.Set) == 0 {
		return answer, err
	}
	engine.Forgiving = false
	_, strict := engine.Ask(q.Tool, args)
	if refusal, ok := errors.AsType[*tool.Refusal](strict); ok && slices.ContainsFunc(q.Set, func(arg tool.Arg) bool { return arg.Name == refusal.Param }) {
		answer.Notices = nil
		return answer, refusal
	}
	return answer, err
}
