// Package problem holds what is wrong with a site's files, as data. Stages
// collect problems and go on; the command line sorts and prints them.
package problem

import (
	"fmt"
	"slices"
)

// Source is a file's text once it is decoded: UTF-8 with LF line ends.
type Source struct {
	Path string // from the site's folder, with forward slashes
	Text string
	// Bundled is set on a file of the books in the binary.
	Bundled bool
	// Book is set on a file of a book that the site has added, and is that book's name.
	// Path then has the name after its first folder, as that of a bundled book has.
	Book string
}

// Layer names the layer of the site that a file is in: the bundled books, an added book, or "" for its own files.
func (s *Source) Layer() string {
	switch {
	case s.Own():
		return ""
	case s.Bundled:
		return "<bundled>"
	}
	return "books/" + s.Book
}

// Own reports whether a file is the site's own, and so its author's to mend. Nil counts as one.
func (s *Source) Own() bool { return s == nil || !s.Bundled && s.Book == "" }

// Place is a stretch of a file, in bytes. Line and column are worked out only
// when it is reported.
type Place struct {
	Source         *Source
	Offset, Length int
}

// Problem is one mistake.
type Problem struct {
	Place
	Message    string
	Suggestion string // the nearest valid word, if one is near
	Warning    bool   // the build goes on
	Notes      []Note
}

// Note adds to a problem: advice, or a second place such as a first definition.
type Note struct {
	Place   // none if Source is nil
	Message string
}

// Suggest names the word that was probably meant, if there is one.
func (p *Problem) Suggest(word string) *Problem {
	p.Suggestion = word
	return p
}

// Note adds a note.
func (p *Problem) Note(at Place, format string, args ...any) *Problem {
	p.Notes = append(p.Notes, Note{Place: at, Message: fmt.Sprintf(format, args...)})
	return p
}

// List collects problems.
type List []*Problem

// Add adds an error.
func (l *List) Add(at Place, format string, args ...any) *Problem {
	problem := &Problem{Place: at, Message: fmt.Sprintf(format, args...)}
	*l = append(*l, problem)
	return problem
}

// Warn adds a warning.
func (l *List) Warn(at Place, format string, args ...any) *Problem {
	problem := l.Add(at, format, args...)
	problem.Warning = true
	return problem
}

// Failed reports whether any problem is an error.
func (l List) Failed() bool {
	return slices.ContainsFunc(l, func(p *Problem) bool { return !p.Warning })
}
