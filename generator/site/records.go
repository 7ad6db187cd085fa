package site

import (
	"cmp"
	"maps"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// bundledPrefix starts the id of a bundled record whose own id the site has taken.
const bundledPrefix = "bundled-"

func (s *resolution) addRecords() {
	s.shelveBooks()
	s.describeOwnKinds()
	for _, loaded := range s.files.Records {
		if !s.hasItsKind(loaded.Record) {
			continue
		}
		record, _ := clone(reflect.ValueOf(loaded.Record)).Interface().(book.Record)
		s.addRecord(&Entry{Record: record, Source: loaded.Source, Listing: loaded.Listing, raw: loaded.Raw, place: loaded.Place})
	}
	s.addPageRecords()
	for _, page := range s.Pages {
		if page.Text != nil {
			s.forgive(func() { s.addCitable(page) })
		}
	}
	s.addCredits()
	for _, entry := range s.Records {
		entry.Address = "r/" + entry.ID + "/"
		entry.added = s.Config.Extends != "" && entry.own()
		s.claim(entry)
		s.bySlot[entry.slot] = entry
	}
	for _, entry := range s.Records {
		s.addAliases(entry)
	}
}

func (s *resolution) addRecord(entry *Entry) bool {
	meta := entry.Record.Head()
	entry.ID, entry.slot = meta.ID, meta.ID
	entry.Title = meta.Name
	if declared := entry.Declaration(); declared != nil {
		entry.Title = declared.Several()
	}
	entry.Template = "record.html"
	entry.Described = s.kinds.Of(entry.Kind())
	if !s.settleID(entry) {
		s.drop(append([]string{meta.ID, meta.Name}, meta.Aliases...)...)
		return false
	}
	s.byID[entry.ID] = entry
	s.Records = append(s.Records, entry)
	entry.Fields = map[string]*Text{}
	addText := func(key, source string, options markdown.Options) {
		at := func(offset int) problem.Place { return entry.place(key, offset) }
		entry.Fields[key] = s.newText(entry, source, options, at)
		entry.Fields[key].folder = folderOf(entry)
	}
	eachTagged(entry.Record, "markdown", func(key string, field *field, value reflect.Value) {
		addText(key, value.String(), markdown.Options{Inline: !field.is["blocks"]})
	})
	s.addOwnTexts(entry, func(key, source string) { addText(key, source, markdown.Options{Inline: true}) })
	entry.Text = entry.Fields["text"]
	return true
}

// settleID frees a record's id if another layer has it, and reports whether the record can be added.
func (s *resolution) settleID(entry *Entry) bool {
	first := s.byID[entry.ID]
	switch {
	case first == nil:
	case first.layer() == entry.layer() || entry.bundled():
		s.problems.Add(entry.Place("id"), "duplicate id %q: %q in %s already has it", entry.ID, first.Title, first.Place("").Path()).
			Note(first.Place("id"), "it is first used here")
		return false
	case first.bundled():
		s.shadow(first, entry)
	default:
		return s.makeRoom(first, entry) && s.settleID(entry)
	}
	return true
}

// shadow lets a site's record keep an id that the bundled books use too, as
// happens when a release adds one. The books' own references keep their target.
func (s *resolution) shadow(bundled, own *Entry) {
	id := own.ID
	bundled.ID = bundledPrefix + id
	s.byID[bundled.ID], s.shadowed[id] = bundled, bundled
	theirs, ours := bundled.Record.Head(), own.Record.Head()
	theirs.House, theirs.Shadowed = bundled.ID, true
	own.slot = book.OwnPrefix + id
	ours.ID, ours.House = own.slot, id
	if ours.Replaces != id {
		const taken = "the bundled books use the id %q too; yours has the page, and theirs is now at %q"
		s.problems.Warn(own.Place("id"), taken, id, bundled.ID).
			Note(problem.Place{}, "to take its place in the books and the tools, give yours another id and add replaces = %q", id)
	}
}

// addCitable makes a rule of each heading marked {.cite}, with its section for text.
func (s *resolution) addCitable(page *Entry) {
	const idLetters = "abcdefghijklmnopqrstuvwxyz0123456789-"
	for _, hole := range page.Text.Holes {
		if hole.Kind != markdown.HeadingOpen || !hole.Citable {
			continue
		}
		at := page.Text.place(int(hole.Offset), 0)
		at.Offset = strings.LastIndexByte(strings.TrimRight(at.Source.Text[:at.Offset], "\n "), '\n') + 1
		aliases := slices.Clone(page.Text.Aliases[hole.Target])
		if strings.Trim(strings.Join(aliases, ""), idLetters) != "" {
			s.problems.Add(at, `a heading's aliases are ids, in lowercase letters, digits and hyphens, as in aliases="night-fighting"`)
			continue
		}
		if strings.Trim(hole.Target, idLetters) != "" {
			s.problems.Add(at, "a citable heading's anchor is its id, and %q is not one; "+
				"set it in lowercase letters, digits and hyphens, as in {#night-ops .cite}", hole.Target)
			continue
		}
		section := page.Text.key.markdown[hole.Offset : hole.Offset+hole.Length]
		entry := &Entry{
			Record: &book.Rule{Meta: book.Meta{ID: hole.Target, Name: hole.Label, Text: section, Aliases: aliases}},
			Source: page.Source, Parent: page, Heading: hole.Target,
			place: func(string, int) problem.Place { return at },
		}
		if s.addRecord(entry) && entry.Text != nil {
			entry.Text.folder, entry.Text.excerpt = page.Text.folder, true
		}
	}
}

// addAliases gives a record its former ids, and takes from it those that another has.
func (s *resolution) addAliases(entry *Entry) {
	meta := entry.Record.Head()
	var kept []string
	for i, alias := range meta.Aliases {
		if other := cmp.Or(s.byID[alias], s.Aliases[alias]); other != nil {
			s.reportTakenAlias(entry, other, alias, entry.Place("aliases."+strconv.Itoa(i+1)))
			continue
		}
		s.Aliases[alias] = entry
		kept = append(kept, alias)
	}
	meta.Aliases = kept
}

func (s *resolution) reportTakenAlias(entry, other *Entry, alias string, at problem.Place) {
	switch {
	case entry.beneath(other):
		// The site's own use stands, and its author cannot mend the books.
		s.noteClash(alias, entry, other, "the id %q leads both to %s and to %s")
	case other.layer() != entry.layer():
		s.noteClash(alias, entry, other, "the id %q leads both to %s and to %s")
		s.problems.Warn(at, "%s %q, so it cannot be an alias and leads to their record", other.uses(), alias)
	case other == entry && alias == entry.ID:
		s.problems.Add(at, "the alias %q is this record's own id, which makes a loop", alias)
	case other.ID != alias:
		s.problems.Add(at, "the alias %q is already an alias of %q", alias, other.ID).
			Note(other.Place("aliases"), "it is first used here")
	case slices.Contains(other.Record.Head().Aliases, entry.ID):
		s.problems.Add(at, "%q and %q are aliases of each other, which makes a loop", entry.ID, alias).
			Note(other.Place("aliases"), "the loop closes here")
		other.Record.Head().Aliases = nil // one mistake, one message
	default:
		s.problems.Add(at, "the alias %q collides with the id of a record; an alias is only for an id that is gone", alias).
			Note(other.Place("id"), "the record is here")
	}
}

// find returns the record that an id means in a file, before any replacement, or nil.
func (s *resolution) find(id string, from *Entry) *Entry {
	for _, moved := range s.displaced[id] {
		if moved.layer() == from.layer() {
			return moved
		}
	}
	if theirs := s.shadowed[id]; theirs != nil && !from.own() && from.layer() != s.byID[id].layer() {
		return theirs
	}
	return s.Named(id)
}

func (s *resolution) ids() []string { return slices.Collect(maps.Keys(s.byID)) }

// nearestID returns the id of the record that has a text for its name, or else the nearest id.
func (s *resolution) nearestID(text string, kind book.Kind) string {
	fits := func(entry *Entry) bool { return entry.Record != nil && (kind == "" || entry.Kind() == kind) }
	for _, entry := range s.byName()[names.Fold(text)] {
		if fits(entry) {
			return entry.ID
		}
	}
	return s.hint(text, func() []string {
		return slices.DeleteFunc(s.ids(), func(id string) bool { return !fits(s.byID[id]) })
	})
}

// indexNames lists records and pages by what an author might call them in a wikilink.
func (s *resolution) indexNames() map[string][]*Entry {
	byName := map[string][]*Entry{}
	for _, entry := range s.Entries {
		known := []string{entry.Title}
		if entry.Record != nil {
			known = append(known, entry.ID)
			known = append(known, entry.Record.Head().Nicknames...)
		} else if file := entry.file; file != "" {
			known = append(known, withoutExtension(path.Base(file)))
		}
		for _, name := range known {
			if key := names.Fold(name); key != "" && !slices.Contains(byName[key], entry.InForce()) {
				byName[key] = append(byName[key], entry.InForce())
			}
		}
	}
	return byName
}
