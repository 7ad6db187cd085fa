package main

import (
	"cmp"
	"errors"
	"reflect"
	"slices"

	"loremaster/internal/lightjson"
	"loremaster/internal/qrcode"
	"loremaster/rules/book"
	"loremaster/rules/eventlog"
	"loremaster/rules/tool"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// question and reply are declared for the page in themes/default/scripts/protocol.ts.
type question struct {
	Tool   string     `json:"tool"`
	Query  string     `json:"query"`
	Set    []tool.Arg `json:"set"`
	Edited bool       `json:"edited"`
	Fixed  []string   `json:"fixed"`
	Format string     `json:"format"`
	Root   string     `json:"root"`
	Base   string     `json:"base"`
}

type reply struct {
	Answer   *tool.Answer `json:"answer,omitempty"`
	Query    string       `json:"query"`
	Secrets  string       `json:"secrets"`
	ViewOnly []string     `json:"viewOnly,omitempty"`
	Form     string       `json:"form"`
	View     string       `json:"view"`
	Cite     string       `json:"cite"`
	Export   string       `json:"export"`
	Refusal  string       `json:"refusal"`
	Param    string       `json:"param"`
	Failure  string       `json:"failure"`
}

// responder answers a page's questions, one at a time. After a Failure the page starts a new one.
type responder struct {
	book    *book.Book
	newSeed func() string
	tools   func(*book.Book) []*tool.Tool
	fetch   func(file string) string
	// excerpts holds the book of each tool that has been asked and has an excerpt.
	excerpts map[*tool.Tool]*book.Book
	damaged  book.Kind // records that could not be read
}

// newResponder takes a function that returns the JSON of a file of records.
func newResponder(fetch func(file string) string, newSeed func() string) *responder {
	s := &responder{newSeed: newSeed, tools: kits.Tools, fetch: fetch, excerpts: map[*tool.Tool]*book.Book{}}
	s.book = kits.Kinds().Open(func(kind book.Kind) []book.Record { return s.records(string(kind), kind) })
	return s
}

func (s *responder) records(file string, kind book.Kind) []book.Record {
	records, err := readRecords(s.fetch(file), s.book.KindOf(kind).New())
	if err != nil {
		s.damaged = kind
	}
	return records
}

// bookFor returns the book from which a tool answers.
func (s *responder) bookFor(asked *tool.Tool) *book.Book {
	if asked.Excerpt == nil {
		return s.book
	}
	if s.excerpts[asked] == nil {
		s.excerpts[asked] = asked.OpenExcerpt(kits.Kinds(), s.records)
		s.excerpts[asked].Speak(s.book.Language())
	}
	return s.excerpts[asked]
}

// speak takes the JSON of the site's language. If that cannot be read, the answers are in English.
func (s *responder) speak(encoded string) {
	var language words.Language
	if err := lightjson.Read(encoded, &language); err == nil {
		s.book.Speak(&language)
	}
}

// readRecords reads a JSON list of records that are of the same type as the model.
func readRecords(text string, model book.Record) ([]book.Record, error) {
	list := reflect.New(reflect.SliceOf(reflect.TypeOf(model)))
	if err := lightjson.Read(text, list.Interface()); err != nil {
		return nil, err
	}
	var records []book.Record
	for i := range list.Elem().Len() {
		record, _ := list.Elem().Index(i).Interface().(book.Record)
		records = append(records, record)
	}
	return records, nil
}

// reply always replies: damaged records and a panic become a Failure.
func (s *responder) reply(q question) (r reply) {
	defer func() {
		cause := recover()
		switch {
		case s.damaged != "":
			r = reply{Failure: s.book.Say("the site's {kind} records arrived damaged", s.damaged)}
		case cause != nil:
			r = reply{Failure: s.book.Say("{label}: {text}", tool.ErrFault, cause)}
		}
	}()
	answer, err := s.ask(q)
	switch {
	case errors.Is(err, tool.ErrFault):
		return reply{Failure: err.Error()}
	case answer == nil:
		return reply{Refusal: q.html(view.El("p.refusal", tool.PlayersReason(s.book.Language(), err)))}
	case err != nil:
		return s.refuse(q, answer, err)
	}
	return s.present(q, answer)
}

// present gives an answer in the format that was asked for.
func (s *responder) present(q question, answer *tool.Answer) reply {
	r := reply{Query: answer.Query(), Secrets: answer.Secrets()}
	switch q.Format {
	case "":
		r.Form = q.html(answer.Form(q.Fixed...))
		r.View = q.html(answer.View())
		r.Cite = q.html(citeControl(s.book, answer, q.Base))
		r.ViewOnly = answer.ViewOnly()
		r.Answer = answer
		answer.Steps = nil // the view has them, and the page reads nothing else of them
	case "json":
		r.Answer = answer
	default:
		text, err := answer.Export(q.Format)
		if err != nil {
			return s.refuse(q, answer, err)
		}
		r.Export = text
	}
	return r
}

// refuse gives the reason that there is no answer, with the form in which to mend the question.
func (s *responder) refuse(q question, answer *tool.Answer, err error) reply {
	explanation, param := s.explain(answer, err)
	return reply{
		Query:   answer.Query(),
		Secrets: answer.Secrets(),
		Form:    q.html(answer.Form(q.Fixed...)),
		Refusal: q.html(explanation),
		Param:   param,
	}
}

// ask forgives a damaged link, but not a value that the reader has just given:
// an answer that left it out would pass for the answer to their question.
func (s *responder) ask(q question) (*tool.Answer, error) {
	engine := &tool.Engine{
		Book:      s.book,
		Tools:     s.tools(s.book),
		BaseURL:   cmp.Or(q.Base, q.Root),
		Local:     q.Base == "",
		NewSeed:   s.newSeed,
		Forgiving: true,
	}
	asked, err := engine.Tool(q.Tool)
	if err != nil {
		return nil, err
	}
	engine.Book = s.bookFor(asked)
	args, err := s.arguments(asked, q)
	if err != nil {
		return nil, err
	}
	answer, err := engine.Ask(q.Tool, args)
	if answer == nil || len(answer.Notices) == 0 || len(q.Set) == 0 {
		return answer, err
	}
	engine.Forgiving = false
	_, strictErr := engine.Ask(q.Tool, args)
	if refusal, ok := errors.AsType[*tool.Refusal](strictErr); ok && gives(q.Set, refusal.Param) {
		answer.Notices = nil
		return answer, refusal
	}
	return answer, err
}

// arguments lays what the reader has just given over the question's query.
func (s *responder) arguments(asked *tool.Tool, q question) ([]tool.Arg, error) {
	args, err := tool.ParseQuery(q.Query)
	if err != nil {
		return nil, err
	}
	if q.Edited {
		return asked.Amend(s.bookFor(asked), args, q.Set), nil
	}
	// A seed tells a saved game from another that opens with the same first move.
	starting := asked.Saved && gives(q.Set, "do") && !gives(args, eventlog.Log)
	if starting && !gives(args, tool.Seed.Name) {
		args = append(args, tool.Arg{Name: tool.Seed.Name, Value: s.newSeed()})
	}
	return append(args, q.Set...), nil
}

func gives(args []tool.Arg, name string) bool {
	return slices.ContainsFunc(args, func(arg tool.Arg) bool { return arg.Name == name })
}

func (q question) html(node *view.Node) string {
	return view.HTML{Root: q.Root, DrawQR: qrcode.Draw}.Write(node)
}
