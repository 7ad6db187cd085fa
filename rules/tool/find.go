package tool

import (
	"slices"
	"strings"

	"loremaster/rules/book"
	"loremaster/rules/names"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// Find returns the record that an id or a typed name means. accepts, which may
// be nil, narrows the kind. The record does not count as read.
func Find(b *book.Book, kind book.Kind, text string, accepts func(book.Record) bool) (book.Record, error) {
	refused := func(id string) bool { return accepts != nil && !accepts(b.Lookup(kind, id)) }
	if record := b.Lookup(kind, text); record != nil && record.Head().Shadowed && b.Lookup(kind, book.OwnPrefix+text) != nil {
		text = book.OwnPrefix + text
	}
	if record := b.Lookup(kind, text); record != nil && !refused(text) {
		return record, nil
	}
	const longestName = 200
	if len(text) > longestName {
		return nil, words.Error("no {kind} is called {name}{hint}", words.Later(string(kind)), Quote(text), "")
	}
	named := directory(b, kind).Find(text)
	found := slices.DeleteFunc(slices.Clone(named), refused)
	switch {
	case len(found) == 1:
		return b.Lookup(kind, found[0]), nil
	case len(found) > 1:
		withIDs, byName := listRecords(b, kind, found)
		mistake := words.Error("{name} could be any of: {records}", Quote(text), withIDs)
		return nil, Reworded(mistake, words.Error("{name} could be any of: {records}", Quote(text), byName))
	case len(named) > 0:
		return nil, words.Error("{name} cannot be used here", Quote(text))
	}
	near := directory(b, kind).Nearest(text)
	if near == "" || refused(near) {
		return nil, words.Error("no {kind} is called {name}{hint}", words.Later(string(kind)), Quote(text), "")
	}
	name := FullName(b, b.Lookup(kind, near))
	hint := words.Later("; did you mean \"{id}\" ({name})?", near, name)
	return nil, noneCalled(kind, text, hint, words.Later("; did you mean \"{word}\"?", name))
}

// noneCalled is the mistake of a name that means no record, with a hint for the command line and one for a page.
func noneCalled(kind book.Kind, name string, hint, playersHint words.Text) error {
	const phrase = "no {kind} is called {name}{hint}"
	called := words.Later(string(kind))
	return Reworded(words.Error(phrase, called, Quote(name), hint), words.Error(phrase, called, Quote(name), playersHint))
}

// listRecords gives the full names of the first few of these records, with their ids and without.
func listRecords(b *book.Book, kind book.Kind, ids []string) (withIDs, byName string) {
	const mostListed = 12
	var listed, named []string
	for _, id := range ids[:min(len(ids), mostListed)] {
		name := FullName(b, b.Lookup(kind, id))
		listed = append(listed, id+" ("+name+")")
		named = append(named, name)
	}
	if len(ids) > mostListed {
		more := b.Say("and {count} more", len(ids)-mostListed)
		listed = append(listed, more)
		named = append(named, more)
	}
	return strings.Join(listed, "; "), strings.Join(named, "; ")
}

// Read is the parameter's own Read, and tells the reader of each name that it took to mean another.
func (r *Run) Read(param *Param, typed string) (string, error) {
	b := r.engine.Book
	value, err := param.Read(b, typed)
	if err != nil || param.Of == "" {
		return value, err
	}
	if r.spelt == nil {
		r.spelt = map[string]string{}
	}
	r.spelt[param.Name] = typed
	asked, found := []string{typed}, []string{value}
	if param.Many {
		asked, found = Split(typed), Split(value)
	}
	for i := range min(len(asked), len(found)) {
		if record := b.Lookup(param.Of, found[i]); record != nil {
			r.ReadAs(asked[i], record)
		}
	}
	return value, nil
}

// ReadAs tells the reader which record a typed name was taken to mean, unless it is that record's own id or name.
func (r *Run) ReadAs(typed string, record book.Record) {
	b, head := r.engine.Book, record.Head()
	if b.Lookup(record.Kind(), typed) != nil {
		return
	}
	fullName := FullName(b, record)
	for _, own := range []string{head.ID, head.Name, fullName} {
		if names.Fold(own) == names.Fold(typed) {
			return
		}
	}
	r.Tell("{typed} is taken to mean {name}.", Quote(strings.TrimSpace(typed)), fullName)
}

// Typed returns a parameter that names records as the question spelt it, where Text gives their ids.
func (r *Run) Typed(name string) string { return r.spelt[name] }

func directory(b *book.Book, kind book.Kind) *names.Directory {
	return book.Index(b, "names of "+string(kind), func() *names.Directory {
		var all names.Directory
		for _, record := range b.Records(kind) {
			own, above := b.Describe(record).TypedNames(b, record)
			all.Add(record.Head().ID, own, above)
		}
		return &all
	})
}

// FullName is a record's name. Many formations share a name, so theirs ends with that of their topmost parent.
func FullName(b *book.Book, record book.Record) string {
	if formation, ok := record.(*book.Formation); ok {
		if line := book.Lineage(b, formation); len(line) > 1 && !strings.Contains(formation.Name, line[len(line)-1].Name) {
			return formation.Name + ", " + line[len(line)-1].Name
		}
	}
	return record.Head().Name
}

// FormationTitle is the full name of a formation, or of a faction that stands in for one.
func FormationTitle(b *book.Book, id string) string {
	if formation := b.Lookup("formation", id); formation != nil {
		return FullName(b, formation)
	}
	if fact := book.FactByKey(b, "force"); fact != nil && fact.Labels[id] != "" {
		return fact.Labels[id]
	}
	return names.Label(id)
}

// Tint gives an element a formation's colour, or else that of its nearest parent with one.
func Tint(b *book.Book, id string, node *view.Node) *view.Node {
	for _, formation := range book.Lineage(b, book.Peek[*book.Formation](b, id)) {
		if formation.Colour != "" {
			return node.Set("data-accent", strings.ToLower(strings.TrimPrefix(formation.Colour, "#")))
		}
	}
	return node
}
