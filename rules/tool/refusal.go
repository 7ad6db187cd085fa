package tool

import (
	"fmt"
	"strconv"

	"loremaster/rules/book"
	"loremaster/rules/words"
)

// Refusal is why a question has no answer.
type Refusal struct {
	Message string
	Param   string // the parameter at fault, if one is
	Rule    string // the id of the rule that forbids it, if one does
	Missing bool   // the parameter is only not given yet

	cause  error // what Message says, if that can be put in a language
	quoted error // an error whose text is a part of Message
}

func (r *Refusal) Error() string { return r.In(nil) }

// Reason is the Message in a language.
func (r *Refusal) Reason(language *words.Language) string {
	if r.cause == nil || language == nil {
		return r.Message
	}
	return language.Explain(r.cause)
}

// In is the refusal's whole text in a language.
func (r *Refusal) In(language *words.Language) string {
	message := r.Reason(language)
	if r.Param != "" {
		message = r.Param + ": " + message
	}
	if r.Rule != "" {
		message += " " + language.Say("(rule {id})", r.Rule)
	}
	return message
}

// Forbid refuses a question because a rule does not allow it.
func Forbid(rule, format string, args ...any) error {
	return &Refusal{Message: fmt.Sprintf(format, args...), Rule: rule}
}

// Invalid refuses a question because of one parameter's value.
func Invalid(param, format string, args ...any) error {
	refusal := &Refusal{Message: fmt.Sprintf(format, args...), Param: param}
	for _, arg := range args {
		if err, ok := arg.(error); ok {
			refusal.quoted = err
		}
	}
	return refusal
}

// Reject is Invalid for a cause that can be put in the site's language.
func Reject(param string, cause error) error {
	return &Refusal{Message: cause.Error(), Param: param, cause: cause}
}

// Require refuses a question that leaves out any of these parameters.
func (r *Run) Require(names ...string) error {
	for _, name := range names {
		if r.Text(name) == "" {
			cause := words.Error("this is needed")
			return &Refusal{Message: cause.Error(), Param: name, Missing: true, cause: cause}
		}
	}
	return nil
}

// Stop ends the run with a refusal from deep in a procedure, where passing an
// error up through every roll would bury the rules. The engine catches it.
func Stop(err error) { panic(stopped{error: err}) }

type stopped struct{ error }

// Need returns the record with this id, and stops the run if the book lacks it.
func Need[T book.Record](r *Run, id string) T {
	var none T
	if r.Book.Lookup(none.Kind(), id) == nil {
		kind := words.Later(string(none.Kind()))
		Stop(words.Error("this site has no {kind} {id}, which the {tool} tool needs", kind, strconv.Quote(id), r.tool.Name))
	}
	return book.Get[T](r.Book, id)
}

// Number returns one of a rule's numbers, and stops the run if it lacks it.
func (r *Run) Number(rule, name string) float64 {
	record := Need[*book.Rule](r, rule)
	number, ok := record.Numbers[name]
	if !ok {
		Stop(fmt.Errorf("the rule %q has no numbers.%s, which the %s tool needs", record.OwnID(), name, r.tool.Name))
	}
	return number
}

// Whole is Number for a count or a modifier.
func (r *Run) Whole(rule, name string) int { return int(r.Number(rule, name)) }
