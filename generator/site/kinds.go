package site

import (
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/decode"
	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// describeOwnKinds adds the kinds that the site declares to those of the engine and its games.
func (s *resolution) describeOwnKinds() {
	for _, loaded := range s.files.Records {
		declared, ok := loaded.Record.(*book.Declaration)
		if !ok {
			continue
		}
		switch first := s.kinds.Of(declared.Declares()); {
		case first == nil:
			s.kinds = s.kinds.With(declared.Describe())
		case first.Declared == nil:
			const taken = "this site uses a game that has [[%s]] already; give your kind another id"
			s.problems.Add(loaded.Place("id", 0), taken, declared.ID).Suggest("our-" + declared.ID)
		}
	}
}

// hasItsKind reports whether a record can be added. One of a declared kind cannot if the declaration has a mistake.
func (s *resolution) hasItsKind(record book.Record) bool {
	kind := s.kinds.Of(record.Kind())
	if _, isItem := record.(*book.Item); isItem && (kind == nil || kind.Declared == nil) {
		s.drop(record.Head().ID, record.Head().Name)
		return false
	}
	return true
}

// Declaration returns the entry's record if it is a [[kind]], or nil.
func (e *Entry) Declaration() *book.Declaration {
	declared, _ := e.Record.(*book.Declaration)
	return declared
}

// FieldText returns the Markdown of a declared field, or of one item of a list, counting from 0. It may be nil.
func (e *Entry) FieldText(field *book.Field, item int) *Text {
	for ; e != nil; e = e.Original {
		if _, given := e.raw[field.Key]; given {
			return e.Fields[fieldPath(field, item)]
		}
	}
	return nil
}

func fieldPath(field *book.Field, item int) string {
	if field.Holds() == book.ListField {
		return field.Key + "." + strconv.Itoa(item+1)
	}
	return field.Key
}

// eachOwnText visits the Markdown in the fields of a record of a declared kind, and keeps the text that visit returns.
func (e *Entry) eachOwnText(visit func(field *book.Field, item int, text string) string) {
	record, ok := e.Record.(*book.Item)
	if !ok {
		return
	}
	for i := range e.Described.Declared.Fields {
		field := &e.Described.Declared.Fields[i]
		switch value := record.Values[field.Key].(type) {
		case string:
			if field.Holds() == book.TextField {
				record.Values[field.Key] = visit(field, 0, value)
			}
		case []any:
			if field.Values != nil {
				continue
			}
			items := slices.Clone(value) // the loader's list must not be changed
			for at, text := range record.Texts(field) {
				items[at] = visit(field, at, text)
			}
			record.Values[field.Key] = items
		}
	}
}

// addOwnTexts readies the Markdown in a record's declared fields for compiling.
func (s *resolution) addOwnTexts(entry *Entry, add func(key, source string)) {
	entry.eachOwnText(func(field *book.Field, item int, text string) string {
		add(fieldPath(field, item), text)
		return text
	})
}

// flattenOwnTexts puts plain text in place of the Markdown in a record's declared fields.
func (e *Entry) flattenOwnTexts() {
	e.eachOwnText(func(field *book.Field, item int, text string) string {
		if compiled := e.FieldText(field, item); compiled != nil {
			return compiled.Plain()
		}
		return text
	})
}

// resolveOwnRefs checks the fields that name records, and rewrites each to the ID that the Book knows its record by.
func (s *resolution) resolveOwnRefs(entry *Entry) {
	if declared := entry.Declaration(); declared != nil {
		s.checkFieldKinds(entry, declared)
	}
	item, ok := entry.Record.(*book.Item)
	if !ok {
		return
	}
	for _, declared := range entry.Described.Declared.Fields {
		written, given := item.Values[declared.Key].(string)
		kind := book.Kind(declared.Of)
		if !given || declared.Holds() != book.RecordField || kind != "" && s.kinds.Of(kind) == nil {
			continue
		}
		at := func() problem.Place { return entry.Place(declared.Key) }
		if target := s.ref(entry, s.idMeant(written, kind), &field{key: declared.Key, kind: kind}, at); target != nil {
			item.Values[declared.Key] = target.slot
			target.InForce().usedBy(entry)
		}
	}
}

// idMeant lets a field give a record by its name, as a spreadsheet does, or as a wikilink.
func (s *resolution) idMeant(written string, kind book.Kind) string {
	if s.Named(written) != nil || s.bySlot[written] != nil {
		return written
	}
	var named []*Entry
	for _, entry := range s.recordsByName()[names.Fold(written)] {
		if kind == "" || entry.Kind() == kind {
			named = append(named, entry)
		}
	}
	if len(named) == 1 {
		return named[0].ID
	}
	if id := decode.IDFromName(written, kind); s.Named(id) != nil {
		return id
	}
	return written
}

func (s *resolution) indexRecordNames() map[string][]*Entry {
	byName := make(map[string][]*Entry, len(s.Records))
	for _, entry := range s.Records {
		if key := names.Fold(entry.Title); entry.Replacement == nil {
			byName[key] = append(byName[key], entry)
		}
	}
	return byName
}

func (s *resolution) checkFieldKinds(entry *Entry, declared *book.Declaration) {
	for i, field := range declared.Fields {
		if field.Of != "" && s.kinds.Of(book.Kind(field.Of)) == nil && !s.reported(field.Of) {
			s.problems.Add(entry.Place("fields."+strconv.Itoa(i+1)+".kind"), "there is no kind of record %q", field.Of).
				Suggest(names.Nearest(field.Of, s.kinds.Names()))
		}
	}
}

// ownValue resolves {{id.key}} for a declared field whose words are not those that its author wrote.
func (s *resolution) ownValue(entry *Entry, key string) (words string, ok bool) {
	item, isItem := entry.Record.(*book.Item)
	if !isItem {
		return "", false
	}
	field := entry.Described.Declared.Field(key)
	if field == nil || item.Values[field.Key] == nil {
		return "", false
	}
	switch field.Holds() {
	case book.RecordField:
		if named := s.Record(item.Texts(field)[0]); named != nil {
			return named.Title, true
		}
	case book.YesNoField:
		if item.Values[field.Key] == true {
			return s.Say("yes"), true
		}
		return s.Say("no"), true
	case book.TextField, book.ListField:
		return entry.wordsBeforeResolving(field, item.Texts(field)), true
	}
	return "", false
}

// wordsBeforeResolving gives a field's texts without their Markdown. One with links or values in it stays as it is written.
func (e *Entry) wordsBeforeResolving(field *book.Field, texts []string) string {
	for i := range texts {
		if text := e.FieldText(field, i); text != nil && len(text.Holes) == 0 {
			texts[i] = text.Plain()
		}
	}
	return strings.Join(texts, ", ")
}

// ownKey spells a declared field's key as its kind does.
func (e *Entry) ownKey(key string) string {
	if declared := e.Described.Declared; declared != nil && declared.Field(key) != nil {
		return declared.Field(key).Key
	}
	return key
}
