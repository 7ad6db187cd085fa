package tool

import "slices"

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

// Insist stops the run, because of a rule, unless ok holds.
func Insist(ok bool, rule, format string, args ...any) {
	if !ok {
		Stop(Forbid(rule, format, args...))
	}
}
