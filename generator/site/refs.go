package site

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// resolveRefs checks each key that names a record, and rewrites it to the ID
// that the Book knows that record by.
func (s *resolution) resolveRefs() {
	factions := s.factions()
	for _, entry := range s.Records {
		eachTagged(entry.Record, "ref", func(key string, field *field, value reflect.Value) {
			if field.key == "parent" && slices.Contains(factions, value.String()) {
				return
			}
			target := s.ref(entry, value.String(), field, func() problem.Place { return entry.place(key, 0) })
			if target == nil {
				return
			}
			value.SetString(target.slot)
			target = target.InForce()
			switch field.key {
			case "source":
				entry.Credit = target
			case "about":
				entry.About = append(entry.About, target)
			case "parent", "formation":
				s.putUnder(entry, target, key)
			case "supersedes":
				s.supersede(target, entry)
			default:
				target.usedBy(entry)
			}
		})
		s.resolveOwnRefs(entry)
		if ruling, ok := entry.Record.(*book.Ruling); ok && len(ruling.About) == 0 {
			s.problems.Add(entry.Place("about"), "this ruling is about nothing; list the ids of the rules that it settles in about")
		}
	}
	s.limitDescent()
	s.limitEffects()
	for _, page := range s.Pages {
		if id := page.sourceID; id != "" {
			at := problem.Place{Source: page.Source, Offset: max(strings.Index(page.Source.Text, id), 0), Length: len(id)}
			page.Credit = s.ref(page, id, &field{key: "source", kind: "source"}, func() problem.Place { return at }).InForce()
		}
	}
}

// factions lists the parents that need no record: those values of the fact "force" that are not a formation's id.
func (s *resolution) factions() (ids []string) {
	for _, entry := range s.Records {
		if fact, ok := entry.InForce().Record.(*book.Fact); ok && fact.Key == "force" {
			ids = append(ids, fact.Values...)
		}
	}
	return slices.DeleteFunc(ids, func(id string) bool { return s.Named(id) != nil && s.Named(id).Kind() == "formation" })
}

// ref finds the record that a key names. To find the key's place takes a second parse, so at is asked only for a mistake.
func (s *resolution) ref(from *Entry, id string, field *field, at func() problem.Place) *Entry {
	target := s.find(id, from)
	if target == nil {
		target = s.bySlot[id] // a kept key, already rewritten
	}
	switch {
	case target == nil && s.Config.Retired[id] != "":
		s.problems.Add(at(), "%s names %q, which is retired; take it out, or retire this record too", field.key, id)
	case target == nil && !s.reported(id):
		near := s.nearestID(id, field.kind)
		if field.key == "parent" {
			near = cmp.Or(near, s.hint(strings.ToLower(id), s.factions))
		}
		s.problems.Add(at(), "%s names %q, but no record has that id", field.key, id).Suggest(near)
	case target != nil && field.kind != "" && target.Kind() != field.kind:
		s.problems.Add(at(), "%s must name a [[%s]], but %q is a [[%s]]", field.key, field.kind, id, target.Kind())
		return nil
	}
	return target
}

func (s *resolution) putUnder(entry, parent *Entry, key string) {
	if entry.InForce().isAbove(parent) && entry.Replacement == nil {
		s.problems.Add(entry.place(key, 0), "%q cannot be under %q: that makes a loop of parents", entry.ID, parent.ID)
		entry.orphan()
		return
	}
	entry.Parent = parent
}

func (e *Entry) orphan() {
	if formation, ok := e.Record.(*book.Formation); ok {
		e.Parent, formation.Parent = nil, ""
	}
}

// MaxDescent limits a line of formations, each the parent of the next.
const MaxDescent = 32

func (s *resolution) limitDescent() {
	for _, entry := range s.Records {
		depth := 0
		for above := entry.Parent; above != nil && depth <= MaxDescent; above = above.Parent {
			depth++
		}
		if depth > MaxDescent && entry.Kind() == "formation" {
			s.problems.Add(entry.Place("parent"), "this formation has too many above it; the limit is %d", MaxDescent)
			entry.orphan()
		}
	}
}

// isAbove reports whether the entry is another, or any of those above that one.
func (e *Entry) isAbove(other *Entry) bool {
	for ; other != nil; other = other.Parent {
		if other == e {
			return true
		}
	}
	return false
}

func (s *resolution) supersede(earlier, later *Entry) {
	for next := later; next != nil; next = next.SupersededBy {
		if next == earlier {
			s.problems.Add(later.Place("supersedes"), "superseding %q makes a loop: it leads back to this ruling", earlier.ID)
			return
		}
	}
	if ruling, ok := later.Record.(*book.Ruling); ok && ruling.Status != "withdrawn" {
		earlier.SupersededBy = later
	}
}

func (e *Entry) usedBy(user *Entry) {
	standsAlone := user.Heading == "" && user.excerptOf == "" && user.Holds == nil
	justListed := len(e.UsedBy) > 0 && e.UsedBy[len(e.UsedBy)-1] == user
	if user != e && standsAlone && !justListed {
		e.UsedBy = append(e.UsedBy, user)
	}
}
