package book

import (
	"cmp"
	"slices"

	"loremaster/rules/names"
)

// Kind is the name of a record's TOML table, such as "rule".
type Kind string

// Description is all that the index, search, sheets and quotes know of a kind of record.
// Only Kind and New are required.
type Description struct {
	Kind Kind
	// New makes an empty record.
	New func() Record
	// Word is what readers call one record, such as "ability". For "" it is the kind's name.
	Word func(Record) string
	// Lines is what a record says besides its text, for its summary and its quote.
	Lines func(*Book, Record) []string
	// Figures lists the labelled values on a record's page. A quote gives these in place of Lines.
	Figures func(*Book, Record) []Stat
	// Passages lists the prose that follows a record's text, each under its label.
	// It is quoted, searched and locked with the text.
	Passages func(Record) []Passage
	// Parts lists the rules that are read and quoted as part of a record.
	Parts func(*Book, Record) []*Rule
	// Search says how a record is found. Without it, one is found by its names and text, and ranks as a rule does.
	Search func(*Book, Record) Finding
	// Typed gives what else a player may type into a tool for a record: more names, and words that may go with any of its names.
	Typed func(*Book, Record) (others, qualifiers []string)

	// Reference marks a kind that readers look up. Its records are in the A to Z index and in a
	// printed book, and those that a site adds to its books are house rules.
	Reference bool
	// Home is the address of the page that lists the kind, if it has one apart from the books.
	Home string
	// Declared is set on a kind that a site declares. Its records are Items.
	Declared *Declaration
}

// Passage is a labelled part of a record's prose, such as the reason for a ruling.
type Passage struct {
	// Key is the record's key that holds it.
	Key string
	// Label is in English. Whoever shows it says it in the site's language.
	Label string
	Text  string
}

// PassagesOf returns the passages that a record's author has written.
func (d *Description) PassagesOf(record Record) []Passage {
	if d.Passages == nil {
		return nil
	}
	return slices.DeleteFunc(d.Passages(record), func(passage Passage) bool { return passage.Text == "" })
}

// Finding is how the search treats one record.
type Finding struct {
	// Hidden keeps the record out of the results. Its Synonyms still count.
	Hidden bool
	// Filter is the heading that results can be narrowed to. The default is the kind's name.
	Filter string
	// Weight says how likely a reader is to want it, beside a rule that matches as well. The default is 1.
	Weight float64
	// Names lists its other names, beyond its nicknames.
	Names []string
	// NoInitials is set if nobody knows the record by its initials.
	NoInitials bool
	// Details is what its page shows besides its text.
	Details []string
	// Synonyms holds what players say for words of the rules, on every page.
	Synonyms []Saying
	// LeadsTo is the id of a record that should be found by this one's names too.
	LeadsTo string
}

// MinorWeight is the Weight of the records that only the tools are built from. Their
// names are everyday words, so matching one exactly does not put it first.
const MinorWeight = 0.25

// Saying is what players say for a word or a name that the rules use.
type Saying struct{ Rules, Players string }

// Sayings pairs a name with each of the others that it goes by.
func Sayings(name string, others ...string) (sayings []Saying) {
	for _, other := range others {
		sayings = append(sayings, Saying{Rules: name, Players: other})
	}
	return sayings
}

// Label says what a record is, in its author's word for it if there is one.
func (d *Description) Label(record Record) string {
	if d.Declared != nil {
		return names.Capital(d.Declared.Name)
	}
	word := ""
	if d.Word != nil {
		word = d.Word(record)
	}
	return names.Label(cmp.Or(word, string(d.Kind)))
}

// Find says how the search treats a record, with the defaults filled in.
func (d *Description) Find(b *Book, record Record) Finding {
	var finding Finding
	if d.Search != nil {
		finding = d.Search(b, record)
	}
	for _, passage := range d.PassagesOf(record) {
		finding.Details = append(finding.Details, passage.Text)
	}
	finding.Filter = cmp.Or(finding.Filter, names.Label(string(d.Kind)))
	finding.Weight = cmp.Or(finding.Weight, 1)
	return finding
}

// TypedNames gives all the names that a player may type into a tool for a record, and the words that may go with them.
func (d *Description) TypedNames(b *Book, record Record) (all, qualifiers []string) {
	var others []string
	if d.Typed != nil {
		others, qualifiers = d.Typed(b, record)
	}
	return append(namesOf(record), others...), qualifiers
}

func namesOf(record Record) []string {
	return append([]string{record.Head().Name}, record.Head().Nicknames...)
}

// Descriptions is the kinds that a site has, in the order that a search across kinds fetches them.
type Descriptions []*Description

// CoreKinds describes the kinds that every site has.
var CoreKinds = Descriptions{
	ruleKind, tableKind, formationKind, rulingKind, factKind, subjectKind, calculatorKind,
	EquipmentKind, termKind, sourceKind, exampleKind, sheetKind, synonymKind, generatorKind, declarationKind,
}

// Of returns the description of a kind, or nil.
func (all Descriptions) Of(kind Kind) *Description {
	for _, description := range all {
		if description.Kind == kind {
			return description
		}
	}
	return nil
}

// With returns these kinds and more. A kind that is described again keeps its place.
func (all Descriptions) With(more ...*Description) Descriptions {
	joined := slices.Clone(all)
	for _, description := range more {
		if at := slices.Index(joined, joined.Of(description.Kind)); at >= 0 {
			joined[at] = description
		} else {
			joined = append(joined, description)
		}
	}
	return joined
}

// Names lists the kinds as a file spells them.
func (all Descriptions) Names() []string {
	spelt := make([]string, len(all))
	for i, description := range all {
		spelt[i] = string(description.Kind)
	}
	return spelt
}

// weighing is the Search of a kind whose records differ from a rule only in weight.
func weighing(weight float64) func(*Book, Record) Finding {
	return func(*Book, Record) Finding { return Finding{Weight: weight} }
}
