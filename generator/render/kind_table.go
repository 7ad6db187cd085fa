package render

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"loremaster/generator/site"
	"loremaster/rules/book"
)

// kindTable is the records in force of a declared kind, as every page of its list shows them.
type kindTable struct {
	declared *book.Declaration
	records  []*site.Entry // by name
	columns  []*Column
}

// Column is a field that at least one record of a list gives.
type Column struct {
	*book.Field
	// Param is its name in the list's address.
	Param string
	// Options holds what its filter offers, if that is a menu.
	Options []string
	// Hidden is set if its texts are too long for a table, or it has too many before it. It still filters.
	Hidden bool
}

// The limits that keep a list readable, and its first load small.
const (
	mostColumns   = 12
	mostOptions   = 60  // in a menu
	longestColumn = 100 // characters, on average
	longestCell   = 140 // characters
)

// filterKey is a field's name in a list's address, where sort has a meaning already.
func filterKey(field *book.Field) string {
	if field.Key == "sort" {
		return "sort.is"
	}
	return field.Key
}

// tableOf lays out the list of a kind, given the entry that declares it.
func tableOf(s *site.Site, kind *site.Entry) *kindTable {
	declared := kind.Declaration()
	return book.Index(s.Book, "list of "+kind.ID, func() *kindTable {
		table := &kindTable{declared: declared, records: byName(s, s.Book.Records(declared.Declares()))}
		shown := 0
		for i := range declared.Fields {
			column := table.column(s.Book, &declared.Fields[i])
			if column == nil {
				continue
			}
			column.Hidden = column.Hidden || shown == mostColumns
			if !column.Hidden {
				shown++
			}
			table.columns = append(table.columns, column)
		}
		return table
	})
}

// byName sorts records as the site's language does, with Goblin 2 before Goblin 10.
func byName(s *site.Site, records []book.Record) []*site.Entry {
	collator := collate.New(language.Make(s.Config.Language), collate.Numeric, collate.Loose)
	var buffer collate.Buffer
	entries := make([]*site.Entry, len(records))
	keys := make(map[*site.Entry]string, len(records))
	for i, record := range records {
		entries[i] = s.Record(record.Head().ID)
		keys[entries[i]] = string(collator.KeyFromString(&buffer, filedUnder(entries[i])))
		buffer.Reset()
	}
	return sortedBy(entries, func(entry *site.Entry) string { return keys[entry] })
}

// column looks over the values of a field, and returns nil if there are none.
func (t *kindTable) column(b *book.Book, field *book.Field) *Column {
	given, length := 0, 0
	seen := map[string]bool{}
	for _, entry := range t.records {
		texts := cellTexts(b, entry, field)
		given += min(len(texts), 1)
		for _, text := range texts {
			length += utf8.RuneCountInString(text)
			if len(seen) <= mostOptions {
				seen[text] = true
			}
		}
	}
	if given == 0 {
		return nil
	}
	column := &Column{Field: field, Param: filterKey(field), Hidden: length/given > longestColumn}
	isLong := func(text string) bool { return len(text) > longestCell }
	switch used := slices.Collect(maps.Keys(seen)); {
	case field.Holds() == book.YesNoField || len(seen) > mostOptions || slices.ContainsFunc(used, isLong):
	case field.Values != nil:
		column.Options = slices.DeleteFunc(field.Choices(), func(choice string) bool { return !seen[choice] })
	case field.Holds() == book.ListField || field.Holds() == book.RecordField:
		slices.SortFunc(used, func(a, b string) int {
			return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(a, b))
		})
		column.Options = used
	}
	return column
}

// cellTexts is a record's value for a field, as plain text: the items of a list, or one text, or nothing.
func cellTexts(b *book.Book, entry *site.Entry, field *book.Field) []string {
	item, _ := entry.Record.(*book.Item)
	texts := item.Texts(field)
	if field.Holds() == book.RecordField && texts != nil {
		return []string{item.Words(b, field)}
	}
	return texts
}
