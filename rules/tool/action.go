package tool

import (
	"errors"
	"slices"
	"unicode"
)

// Aside runs a step that changes the question, such as a tracker's action. The
// records that it reads, its steps and its options are no part of the answer,
// and the rev of the old question no longer applies. A Stop comes back as its error.
func (r *Run) Aside(work func() error) error {
	reader, steps, options := r.Book, r.steps, r.options
	defer func() { r.Book, r.steps, r.options = reader, steps, options }()
	r.Book = reader.Reader()
	r.steps = slices.Clip(steps)
	r.options = nil
	r.Set(revision, "")
	return guard(work)
}

// Refused reports an action that was not taken. On a page it becomes a notice
// and returns nil, so that the game stays on show.
func (r *Run) Refused(err error) error {
	if !r.engine.Forgiving {
		return err
	}
	message := r.Book.Language().Explain(err)
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		message = r.inPlayersWords(refusal)
	}
	letters := []rune(message + ".")
	letters[0] = unicode.ToUpper(letters[0])
	r.Tell("Not done. {reason}", string(letters))
	return nil
}

// inPlayersWords gives a refusal with its field and its rule by their names.
func (r *Run) inPlayersWords(refusal *Refusal) string {
	message := refusal.Reason(r.Book.Language())
	if refusal.Param != "" {
		message = r.Say("{label}: {text}", r.label(refusal.Param), message)
	}
	if rule := r.Book.Lookup("rule", refusal.Rule); rule != nil {
		message += " (" + rule.Head().Name + ")"
	}
	return message
}

// Insist stops the run, because of a rule, unless ok holds.
func Insist(ok bool, rule, format string, args ...any) {
	if !ok {
		Stop(Forbid(rule, format, args...))
	}
}
