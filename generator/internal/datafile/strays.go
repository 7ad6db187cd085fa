package datafile

import (
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/document"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// reportStray explains a key at the top of a document that is neither a list of records nor the defaults.
func (r *reader) reportStray(d *document.Document, name string) {
	at := d.KeyPlace(name)
	before, after := at.Source.Text[:at.Offset], at.Source.Text[at.Offset+at.Length:]
	inHeader := strings.HasSuffix(strings.TrimRight(before, " \t"), "[")
	switch {
	case !inHeader:
		r.problems.Add(at, "the key %q is outside any record; put a line such as [[rule]] above it", advice.Clip(name))
	case r.Kinds.Of(book.Kind(name)) == nil:
		r.problems.Add(at, "unknown kind of record %q", advice.Clip(name)).
			Suggest(r.nearestHeader(name)).
			Note(problem.Place{}, "the kinds are %s; [[kind]] declares another", strings.Join(r.Kinds.Names(), ", "))
	case strings.HasPrefix(after, "."):
		r.problems.Add(at, "this is part of a %[1]s, so it must come straight after the keys of its [[%[1]s]]", name)
	default:
		r.problems.Add(at, "a record starts with two brackets on each side: write [[%s]]", name)
	}
}

// nearestHeader returns the kind that a name is near, or else the kind's key that it is, as rule.effect for effect.
func (r *reader) nearestHeader(name string) string {
	if near := names.Nearest(name, append(r.Kinds.Names(), defaultsKey)); near != "" {
		return near
	}
	for _, kind := range r.Kinds {
		if decode.Find(decode.KeysOfKind(kind), name) != nil {
			return document.Join(string(kind.Kind), name)
		}
	}
	return ""
}
