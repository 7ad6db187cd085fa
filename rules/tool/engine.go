package tool

import (
	"fmt"
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/words"
)

const revision = "rev"

// ErrFault is the error of a tool that panicked.
var ErrFault = words.Error("the tool failed, which is a fault in Loremaster")

// Engine answers questions from one book.
type Engine struct {
	Book    *book.Book
	Tools   []*Tool
	BaseURL string // ends in a slash
	// Local is set if the site has no public address.
	Local bool
	// NewSeed picks a seed. It comes from outside, since the rules have no randomness of their own.
	NewSeed func() string
	// Forgiving leaves out a parameter that cannot be read, with a notice, where
	// the command line would refuse the question.
	Forgiving bool
}

// Offered returns the tools that this book has the records for.
func (e *Engine) Offered() (tools []*Tool) {
	for _, tool := range e.Tools {
		if tool.Offered(e.Book) {
			tools = append(tools, tool)
		}
	}
	return tools
}

// Tool returns the tool with this name.
func (e *Engine) Tool(name string) (*Tool, error) {
	var all []string
	for _, tool := range e.Tools {
		if tool.Name == name {
			return tool, nil
		}
		all = append(all, tool.Name)
	}
	return nil, words.Error("there is no tool {name}{hint}", Quote(name), names.Meant(name, all))
}

// AskLink answers a link, or its short form tool?query.
func (e *Engine) AskLink(link string) (*Answer, error) {
	name, args, err := ParseLink(link)
	if err != nil {
		return nil, err
	}
	return e.Ask(name, args)
}

// Ask answers a question. If the tool exists, an Answer comes back with an
// error too, so that its form can be shown.
func (e *Engine) Ask(name string, args []Arg) (*Answer, error) {
	tool, err := e.Tool(name)
	if err != nil {
		return nil, err
	}
	run := &Run{Book: e.Book.Reader(), engine: e, tool: tool, params: tool.Parameters(e.Book), args: map[string]string{}}
	answer := &Answer{Tool: name, run: run}
	err = guard(func() error {
		if err := run.take(args); err != nil {
			return err
		}
		return tool.Run(run)
	})
	if err != nil {
		answer.Notices = run.notices
		return answer, err
	}
	answer.settle()
	return answer, nil
}

// guard turns a stop into its error, and any other panic into an error too: one
// bad question must not end a batch or a page.
func guard(work func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stopped:
			err = cause.error
		default:
			err = fmt.Errorf("%w: %v", ErrFault, cause)
		}
	}()
	return work()
}

// guarded is guard for work that returns a value.
func guarded[T any](work func() T) (T, error) {
	var value T
	err := guard(func() error {
		value = work()
		return nil
	})
	return value, err
}

// take reads the parameters. The last of a repeated name stands.
func (r *Run) take(args []Arg) error {
	args, fromSave, err := r.restore(args)
	if err != nil {
		return err
	}
	if sizeOf(args) > MaxQuery {
		return errTooLong
	}
	posted := slices.ContainsFunc(args, func(arg Arg) bool { return arg.Name == revision })
	for i, arg := range args {
		err := r.takeOne(arg)
		switch {
		case err == nil:
		case i < fromSave:
			// The file is whole, so the site has changed: it has dropped a record, say.
			r.Tell("A setting of this save no longer fits the site, and is left out. {reason}", r.explain(err))
		case posted && r.noLongerAsks(arg.Name):
			r.Tell("No rule here depends on {fact} any longer, so it is left out.", r.Say("“{text}”", r.factNamed(arg.Name).Name))
		default:
			if err := r.Damaged(err); err != nil {
				return err
			}
		}
	}
	for _, param := range r.params {
		if param.Required && !r.Has(param.Name) {
			return r.Require(param.Name)
		}
	}
	return nil
}

func sizeOf(args []Arg) int {
	size := 0
	for _, arg := range args {
		size += len(arg.Name) + len(arg.Value)
	}
	return size
}

// noLongerAsks reports a fact that the tool does not take, as when a house rule
// has replaced the only rule that tested it.
func (r *Run) noLongerAsks(name string) bool {
	if r.param(name) != nil || !slices.Contains(r.tool.Reads, "fact") {
		return false
	}
	return r.factNamed(name) != nil
}

// factNamed returns the fact that a parameter would give, for either side, or nil.
func (r *Run) factNamed(name string) *book.Fact {
	return book.FactByKey(r.engine.Book, strings.TrimPrefix(name, "enemy."))
}

func (r *Run) takeOne(arg Arg) error {
	param := r.param(arg.Name)
	switch {
	case arg.Name == revision:
		r.Set(revision, arg.Value)
	case param == nil && tracking(arg.Name):
	case param == nil:
		return r.unknown(arg)
	case arg.Value == "":
		r.Set(arg.Name, "")
	default:
		value, err := r.Read(param, arg.Value)
		if err != nil {
			return Reject(arg.Name, err)
		}
		r.Set(arg.Name, value)
	}
	return nil
}

// unknown is the mistake of a parameter that the tool does not take.
func (r *Run) unknown(arg Arg) error {
	known := make([]string, len(r.params))
	for i, param := range r.params {
		known[i] = param.Name
	}
	mistake := words.Error("{tool} has no parameter {name}{hint}", r.tool.Name, Quote(arg.Name), names.Meant(arg.Name, known))
	return Reworded(mistake, words.Error("it gives something that this page does not ask for"))
}

// tracking reports whether a parameter is one that social sites add to posted links.
func tracking(name string) bool {
	return strings.HasPrefix(name, "utm_") || name == "fbclid" || name == "gclid"
}
