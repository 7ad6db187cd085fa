// Package mistake holds a problem in a text that does not know which file it is from.
package mistake

import (
	"fmt"

	"loremaster/generator/problem"
)

// Mistake is a problem at a stretch of a text, in bytes.
type Mistake struct {
	Offset, Length int
	Message        string
}

// At returns a mistake.
func At(offset, length int, format string, args ...any) *Mistake {
	return &Mistake{Offset: offset, Length: length, Message: fmt.Sprintf(format, args...)}
}

// PastLimit returns a mistake that names the limit that was passed.
func PastLimit(offset int, what string, limit int) *Mistake {
	return At(offset, 1, "%s; the limit is %d", what, limit)
}

// Report adds the mistake to the problems of a file, in which its text starts at an offset.
func (m *Mistake) Report(problems *problem.List, source *problem.Source, start int) {
	problems.Add(problem.Place{Source: source, Offset: start + m.Offset, Length: m.Length}, "%s", m.Message)
}
