package book

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"loremaster/rules/names"
	"loremaster/rules/words"
)

// Declaration is a [[kind]]: a kind of record that a site makes up for itself.
// Its name is the word for one such record, and its page lists them all.
type Declaration struct {
	Meta
	Plural string  `json:"plural,omitempty" is:"prose" doc:"The word for several of its records, which heads their list. The default is its name."`
	Fields []Field `json:"fields,omitempty" doc:"What each record says besides its name and its text, in the order that it is shown."`
	Rows   string  `json:"rows,omitempty" is:"prose" doc:"The name of a CSV file beside this one, or CSV text: a record from each row, by the headings."`
}

// Kind implements Record.
func (*Declaration) Kind() Kind { return "kind" }

// Field is one thing that the records of a declared kind say.
type Field struct {
	Key      string    `json:"key" is:"required" doc:"Its key in a record: letters, digits, hyphens and underscores."`
	Name     string    `json:"name,omitempty" is:"prose" doc:"What readers call it. The default is made from its key."`
	Type     FieldType `json:"type,omitempty" is:"enum=text|number|dice|choice|list|yes-no|record" doc:"What it holds. The default is text, which is Markdown."`
	Values   []Value   `json:"values,omitempty" doc:"For a choice, what it may be, in order. For a list, what its items may be; the default is anything."`
	Of       string    `json:"kind,omitempty" doc:"For a record, the kind that it must be, such as table. The default is any."`
	Required bool      `json:"required,omitempty" doc:"Every record must give it."`
}

// FieldType says what a field holds.
type FieldType string

// The types of field. Each comment names the Go type of the value in Item.Values.
const (
	TextField   FieldType = "text"   // string: Markdown in the file, plain text by the time a tool reads it
	NumberField FieldType = "number" // float64
	DiceField   FieldType = "dice"   // string, for dice.ParseSum
	ChoiceField FieldType = "choice" // string, spelt as in the field's Values
	ListField   FieldType = "list"   // []any of strings, each as for a text, or for a choice if the field has Values
	YesNoField  FieldType = "yes-no" // bool
	RecordField FieldType = "record" // string: an id
)

// Holds is the field's type, with the default filled in.
func (f *Field) Holds() FieldType { return cmp.Or(f.Type, TextField) }

// Label is what readers call the field.
func (f *Field) Label() string { return cmp.Or(f.Name, names.Label(f.Key)) }

// Choices lists what the field may be, or nothing if it may be anything.
func (f *Field) Choices() (choices []string) {
	for _, value := range f.Values {
		choices = append(choices, string(value))
	}
	return choices
}

// Declares is the kind of its records.
func (d *Declaration) Declares() Kind { return Kind(d.OwnID()) }

// Several is the word for more than one of its records.
func (d *Declaration) Several() string { return cmp.Or(d.Plural, d.Name) }

// Field returns the field that has a key, in any case, or nil.
func (d *Declaration) Field(key string) *Field {
	at := slices.IndexFunc(d.Fields, func(field Field) bool { return strings.EqualFold(field.Key, key) })
	if at < 0 {
		return nil
	}
	return &d.Fields[at]
}

// Describe makes the declared kind a kind like any other.
func (d *Declaration) Describe() *Description {
	kind := d.Declares()
	return &Description{
		Kind:      kind,
		New:       func() Record { return &Item{Of: kind} },
		Lines:     d.lines,
		Reference: true,
		Home:      "r/" + string(kind) + "/",
		Declared:  d,
		Search: func(b *Book, record Record) Finding {
			return Finding{Filter: names.Capital(d.Name), Details: d.lines(b, record)}
		},
	}
}

// lines gives each of a record's values after the name of its field.
func (d *Declaration) lines(b *Book, record Record) (lines []string) {
	item, _ := record.(*Item)
	for i := range d.Fields {
		field := &d.Fields[i]
		if value := item.Words(b, field); value != "" {
			lines = append(lines, field.Label()+": "+strings.ReplaceAll(value, "\n", " "))
		}
	}
	return lines
}

var declarationKind = &Description{
	Kind: "kind",
	New:  func() Record { return new(Declaration) },
	Word: func(Record) string { return words.Phrase("List") },
	Search: func(_ *Book, record Record) Finding {
		declaration := record.(*Declaration)
		return Finding{Filter: "Page", Names: []string{declaration.Name, declaration.Several()}}
	},
}

// Item is a record of a declared kind.
type Item struct {
	Meta
	Of Kind `json:"kind" is:"derived,prose"`
	// Values holds the fields that the record gives, by their keys. FieldType lists their Go types.
	Values map[string]any `json:"values,omitempty" is:"derived,kept"`
}

// Kind implements Record. Items are of many kinds, so use Book.Records and Book.Lookup for them, not All, Get or Peek.
func (i *Item) Kind() Kind { return i.Of }

// Words is the value of a field as a reader sees it, or "" if the record does not give it. A record is given by its name.
func (i *Item) Words(b *Book, field *Field) string {
	switch value := i.Values[field.Key]; {
	case value == true:
		return b.Say("yes")
	case value == false:
		return b.Say("no")
	case value != nil && field.Holds() == RecordField:
		if named := b.Any(i.Texts(field)[0]); named != nil {
			return named.Head().Name
		}
	}
	return strings.Join(i.Texts(field), ", ")
}

// Texts is the value of a field as text: the items of a list, one text for any other value, or nothing.
func (i *Item) Texts(field *Field) (texts []string) {
	switch value := i.Values[field.Key].(type) {
	case string:
		return []string{value}
	case float64:
		return []string{strconv.FormatFloat(value, 'f', -1, 64)}
	case bool:
		if value {
			return []string{"yes"}
		}
		return []string{"no"}
	case []any:
		for _, item := range value {
			text, _ := item.(string)
			texts = append(texts, text)
		}
	}
	return texts
}
