package site

import (
	"cmp"
	"reflect"
	"slices"

	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// replace joins each record that has replaces to its original. The replacement
// takes the original's ID in the Book, so every reference follows by itself.
func (s *resolution) replace() {
	for _, entry := range s.Records {
		if id := entry.Record.Head().Replaces; id != "" {
			s.join(entry, id)
		}
	}
	for _, entry := range s.Records {
		if entry.Original != nil {
			continue
		}
		for next := entry.Replacement; next != nil; next = next.Replacement {
			keep(reflect.ValueOf(next.Record).Elem(), reflect.ValueOf(next.Original.Record).Elem())
			meta, original := next.Record.Head(), next.Original.Record.Head()
			meta.Aliases = slices.Concat(meta.Aliases, []string{original.OwnID()}, original.Aliases)
			meta.ID, next.slot = entry.slot, entry.slot
			meta.House = next.ID
			meta.Book = original.Book
		}
	}
	for _, entry := range s.Records {
		entry.Label = entry.Described.Label(entry.Record)
	}
}

func (s *resolution) join(entry *Entry, id string) {
	at := entry.Place("replaces")
	original := s.originalOf(entry, id)
	switch {
	case original == nil:
		if s.reported(id) {
			return
		}
		report := s.problems.Add(at, "there is no record %q to replace", id)
		if near := s.nearestID(id, entry.Kind()); near != entry.ID {
			report.Suggest(near)
		}
		if s.Config.Extends == "" && report.Suggestion == "" {
			report.Note(problem.Place{}, `to replace one of the bundled books, put extends = "bundled" in site.toml`)
		}
	case original.Kind() != entry.Kind():
		s.problems.Add(at, "%q is a [[%s]], so only a [[%s]] can replace it", id, original.Kind(), original.Kind())
	case original.Replacement != nil:
		s.problems.Add(at, "%q is already replaced by %q; only one record can take its place", id, original.Replacement.ID).
			Note(original.Replacement.Place("replaces"), "it is first replaced here")
	case entry.InForce() == original:
		s.problems.Add(at, "replacing %q makes a loop: it leads back to this record", id)
	default:
		entry.Original, original.Replacement = original, entry
	}
}

// originalOf finds the record whose place an entry takes. Where another layer has replaced that already,
// the entry takes the place of that replacement.
func (s *resolution) originalOf(entry *Entry, id string) *Entry {
	original := s.find(id, entry)
	if original == entry {
		original = cmp.Or(s.shadowed[id], entry)
		if moved := s.displaced[id]; len(moved) > 0 && entry.own() {
			original = moved[0]
		}
	}
	if original == nil || original.Replacement == nil || original.InForce().layer() == entry.layer() {
		return original
	}
	last := original.InForce()
	if !entry.own() {
		s.noteClash(id, last, entry, "%q is replaced both by %s and by %s")
	}
	return last
}

// keep fills in the kept keys that a replacement leaves out.
func keep(replacement, original reflect.Value) {
	for _, field := range fieldsOf(replacement.Type()) {
		ours, theirs := replacement.FieldByIndex(field.index), original.FieldByIndex(field.index)
		switch {
		case !field.is["kept"]:
		case ours.IsZero():
			ours.Set(clone(theirs))
		case ours.Kind() == reflect.Map:
			for key, value := range theirs.Seq2() {
				if !ours.MapIndex(key).IsValid() {
					ours.SetMapIndex(key, value)
				}
			}
		}
	}
}

// IsHouseRule reports whether the record replaces another, or is a site's own
// addition to the bundled books. Nothing that an added book brings is one.
func (e *Entry) IsHouseRule() bool {
	if e.addedBook() != "" {
		return false
	}
	if ruling, ok := e.Record.(*book.Ruling); ok && e.own() {
		return ruling.Status == "house"
	}
	return e.Original != nil || e.added && e.Described.Reference
}
