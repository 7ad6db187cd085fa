package render

import (
	"fmt"

	"loremaster/generator/problem"
)

// Failure is why a part of a page could not be worked out. It is the fault of the entry, and not of a template.
type Failure struct {
	Place problem.Place
	Err   error
}

func (f *Failure) Error() string { return f.Err.Error() }

func (f *Failure) Unwrap() error { return f.Err }

// fail makes the page fail once it is rendered. It is for the methods that have no error to return to their template.
func (v *View) fail(err error) {
	if err != nil && v.page.failure == nil {
		err = fmt.Errorf("the page /%s would lose a part: %w", v.page.entry.Address, err)
		v.page.failure = &Failure{Place: v.Place("id"), Err: err}
	}
}
