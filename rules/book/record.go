// Package book holds the records of a site as plain values: what an author
// writes in TOML, and what every tool reads.
//
// A field's json tag is also its TOML key. Its doc tag is the text shown in
// editors and in the key reference. Its is tag lists, separated by commas:
//
//	required   the author must give it
//	markdown   Markdown in the file, plain text by the time a tool reads it
//	blocks     Markdown that may have paragraphs, lists and tables; other Markdown is one line
//	game       only a bundled game reads it, so editors do not offer it on a site that uses none
//	prose      wording only, so it is left out of the record's Rev
//	ref        the id of a record; ref=table narrows the kind
//	enum=a|b   one of these words
//	sum        in an effect: a number, or a sum over facts
//	kept       a replacement that leaves it out keeps that of the original
//	derived    worked out by the generator, never written by an author
package book

import "strings"

// Record is a pointer to any of the record types.
type Record interface {
	Kind() Kind
	Head() *Meta
}

// MaxNameBytes limits a name or a title, which every link to it repeats.
const MaxNameBytes = 1000

// Meta holds the keys that every record has.
type Meta struct {
	ID        string   `json:"id" is:"required,prose" doc:"Lowercase letters, digits and hyphens; unique in the site. The record's page is r/<id>/."`
	Name      string   `json:"name" is:"required,prose" doc:"The title that readers see."`
	Text      string   `json:"text,omitempty" is:"markdown,blocks,prose" doc:"The record's own words, in Markdown."`
	Nicknames []string `json:"nicknames,omitempty" is:"prose,kept" doc:"Other names that players use, for search and for typed names."`
	Questions []string `json:"questions,omitempty" is:"prose,kept" doc:"Questions that it answers, as players would ask them, for search and for its book's Common questions page. The first leads there."`
	Aliases   []string `json:"aliases,omitempty" is:"prose" doc:"Former ids, which keep working."`
	Replaces  string   `json:"replaces,omitempty" is:"prose" doc:"The id of the record whose place this one takes."`
	Source    string   `json:"source,omitempty" is:"ref=source,prose" doc:"The work that this comes from."`
	Section   string   `json:"section,omitempty" is:"prose" doc:"The heading in that work."`
	Origin    Origin   `json:"origin,omitempty" is:"enum=source|recovered|inferred|missing|house,prose" doc:"Where the values come from, if not straight from the source."`

	Book string `json:"book,omitempty" is:"derived,prose"`
	// House is set on a replacement. Its ID is then the id of the record that
	// it replaces, so that references to that record lead here.
	House string `json:"house,omitempty" is:"derived,prose"`
	// Work names the book or the site that a record without a source is from.
	Work string `json:"work,omitempty" is:"derived,prose"`
	// Shadowed is set on a bundled record whose id a site uses for its own. It
	// keeps the ID, for the books' references, and House names its page.
	Shadowed bool `json:"shadowed,omitempty" is:"derived,prose"`
	// Outlines holds, by key, each text that has more shape than paragraphs, for quotes. It is HTML with every element closed,
	// and only these: p, div, br, h (a heading), ul, ol (as <ol 3> to start from 3), li, table, tr, td, blockquote, pre,
	// record (the id of one that is embedded) and elsewhere (the title of what only the page can show).
	Outlines map[string]string `json:"outlines,omitempty" is:"derived,prose"`
	// Rev is a hash of the record's values, without its prose.
	Rev uint32 `json:"rev,omitempty" is:"derived,prose"`
}

// Head returns the keys that every record has.
func (m *Meta) Head() *Meta { return m }

// OwnID is the id that the record's author gave it.
func (m *Meta) OwnID() string {
	if m.House != "" {
		return m.House
	}
	return m.ID
}

// LinkID is the id that a link's query gives for the record.
func (m *Meta) LinkID() string {
	if m.Shadowed {
		return m.House
	}
	return m.ID
}

// OwnPrefix starts the ID of a site's record that has a bundled record's id.
const OwnPrefix = "site-"

// Origin says where a value comes from.
type Origin string

// The origins that are marked wherever the value is shown.
const (
	Recovered Origin = "recovered"
	Inferred  Origin = "inferred"
	Missing   Origin = "missing"
	House     Origin = "house"
)

// Marked reports whether readers must be told of this origin.
func (o Origin) Marked() bool { return o != "" && o != "source" }

// Value is text that an author may also write as a number, as true or false,
// or as a list, which is joined with commas.
type Value string

// List returns the items of a value that was written as a list.
func (v Value) List() []string { return strings.Split(string(v), ",") }

// Date is a day as 2026-05-01, which an author may write with or without quotes.
type Date string
