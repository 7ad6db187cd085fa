// Package site resolves a site's files into one model: it checks ids, links,
// tables and examples, and works out what belongs where and what uses what.
// The model is read-only once Resolve returns.
package site

import (
	"io/fs"
	"net/url"
	"slices"
	"strings"

	"loremaster/generator/games"
	"loremaster/generator/internal/language"
	"loremaster/generator/load"
	"loremaster/generator/lock"
	"loremaster/generator/problem"
	"loremaster/internal/shelf"
	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/words"
)

// LocalURL stands in for base_url where a site has none: it is where serve listens.
const LocalURL = "http://127.0.0.1:8080/"

// Site is the resolved model.
type Site struct {
	Config load.Config
	// BaseURL ends in a slash. Public is unset when it only works on this machine.
	BaseURL string
	Public  bool

	Home *Entry
	// Entries is everything that has a page: Pages, Records, Tools and the generated pages.
	Entries []*Entry
	Pages   []*Entry
	Records []*Entry
	Tools   []*Entry
	Books   []*Entry
	Sheets  []*Entry
	// Aliases maps each former id to its record.
	Aliases map[string]*Entry
	// Retired holds the page of each id that is gone. They are not among the Entries.
	Retired []*Entry
	// Redirects holds a page for each former address. They are not among the Entries.
	Redirects []*Entry
	// Credits says whose work the whole site is.
	Credits []Credit
	// Lock is the site's own site.lock, or nil.
	Lock   lock.Lock
	Assets []load.Asset
	Theme  fs.FS
	// Shelf holds the books that it has added.
	Shelf shelf.Shelf

	// Games is those of the Offered games that the site uses.
	Games, Offered games.Set

	Book   *book.Book
	Engine *tool.Engine

	byID      map[string]*Entry // by the id of its own page
	bySlot    map[string]*Entry // by the ID that the Book knows it by
	byAddress map[string]*Entry

	themeSources    map[string]*problem.Source
	formationSheets map[*Entry]*Entry
	answers         map[string]*reply // by the link of each question that a text asks
}

// Record returns the record in force for an id that the Book uses, or nil. For
// a replaced record that is its replacement.
func (s *Site) Record(id string) *Entry {
	entry := s.bySlot[id]
	if entry == nil {
		entry = s.Named(id)
	}
	return entry.InForce()
}

// Named returns the record whose page is r/<id>/, or that has the id as an alias, or nil.
func (s *Site) Named(id string) *Entry {
	if entry := s.byID[id]; entry != nil {
		return entry
	}
	return s.Aliases[id]
}

// At returns the entry at an address such as "rules/combat/", or nil.
func (s *Site) At(address string) *Entry { return s.byAddress[address] }

// Entry is anything that has a page: a Markdown page, a record, a tool or a generated list.
type Entry struct {
	// Address is its folder from the site's root, with a closing slash; "" for the home page.
	// A page that was written for another program may keep an address that ends in .html.
	Address string
	Title   string
	// ShortTitle is set if the contents call it something else.
	ShortTitle string
	// Label says what it is, such as "Table", "Ruling" or "Page".
	Label string
	// Description is set only if its author gave one. Summary always has words.
	Description string
	// Template names the theme's template, under templates/, for its page.
	Template string
	Text     *Text // nil if it has none
	Source   *problem.Source

	Parent   *Entry
	Children []*Entry // the pages in its folder, in order
	Book     *Entry   // the front page of its book, if it is in one
	Game     string
	Colour   string
	// Accent is the entry that it takes its colour from: its topmost formation or its book.
	Accent *Entry
	// Credit is the source record for the work that it comes from.
	Credit *Entry
	UsedBy []*Entry
	// Credits is what its own front matter says of whose work it is.
	Credits []Credit
	// Tags holds the pages of its tags, and Listed what is on such a page.
	Tags, Listed []*Entry
	// Names lists what else a page is called, and Unsearched is set if search is not to find it.
	Names      []string
	Unsearched bool
	// Questions lists what players ask that it answers, and Answering what is on a Common questions page.
	Questions []string
	Answering []*Entry
	// MovedTo is set on a page that leads on to another.
	MovedTo *Target

	Tool  *tool.Tool
	Sheet *Sheet
	// Holds is the record that a page is, if its front matter names a declared kind.
	Holds *Entry

	// The rest is for records only.

	ID     string
	Record book.Record // with plain text in place of Markdown
	// Described is the description of its kind.
	Described *book.Description
	// Listing is its TOML as written.
	Listing string
	// Fields holds each of its Markdown values by key path, such as "rows.2.text".
	Fields map[string]*Text
	// Replacement and Original join a replaced record and the one that takes its place.
	Replacement, Original *Entry
	Rulings, Examples     []*Entry
	// About lists what a ruling or an example is about.
	About        []*Entry
	SupersededBy *Entry
	// Earlier holds its locked revisions that differ from today's, newest first.
	Earlier []*lock.Revision
	// Retirement is set on the page of a retired id, which has an ID but no Record.
	Retirement *Retirement
	// Heading is the anchor, on its Parent's page, of the citable heading that it was made from.
	Heading string

	file            string                   // a page's path under content/
	sourceID        string                   // of the work that a page's front matter names
	page            *Entry                   // that holds it
	loaded          *load.Record             // in a page's front matter
	excerptOf       string                   // the part of its Parent that it is, if it is only shown embedded
	variable        func(name string) string // of a placed page
	about           load.About
	placed          bool   // by the loader, and not by its address
	untitled        string // its title if it gives none
	slot            string
	added           bool   // a site's own, on top of the bundled books
	revision, prose string // as package cite gives them
	worked          func() *Worked
	diceLinks       *bool // the page's own choice, if it made one
	weight          int
	filled          int // the bytes of the links and values in its texts
	raw             map[string]any
	shownNumbers    []string // the names of its numbers that some text shows
	place           func(key string, offset int) problem.Place
}

// InForce returns the record that stands in this one's place: itself, unless it is replaced.
func (e *Entry) InForce() *Entry {
	for e != nil && e.Replacement != nil {
		e = e.Replacement
	}
	return e
}

// URL is the entry's address as a link spells it.
func (e *Entry) URL() string { return EscapePath(e.Address) }

// EscapePath escapes a path from the site's root for use in a link.
func EscapePath(path string) string {
	if !needsEscaping(path) {
		return path
	}
	parts := strings.Split(path, "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(url.QueryEscape(part), "+", "%20")
	}
	return strings.Join(parts, "/")
}

func needsEscaping(path string) bool {
	for _, b := range []byte(path) {
		isBare := 'a' <= b && b <= 'z' || '0' <= b && b <= '9' || b == '-' || b == '/' || b == '.' || b == '_'
		if !isBare {
			return true
		}
	}
	return false
}

// Trail returns the entries above it, from the home page down.
func (e *Entry) Trail() []*Entry {
	if e.Parent == nil {
		return nil
	}
	return append(e.Parent.Trail(), e.Parent)
}

// Kind is its kind of record, or "" if it is not one.
func (e *Entry) Kind() book.Kind {
	if e.Record == nil {
		return ""
	}
	return e.Record.Kind()
}

// Formations returns the formations that it belongs to, from the topmost down.
func (e *Entry) Formations() (formations []*Entry) {
	for above := e.Parent; above != nil; above = above.Parent {
		if above.Kind() == "formation" {
			formations = append(formations, above)
		}
	}
	slices.Reverse(formations)
	return formations
}

// Place finds a key of the record, or the start of the page, in its file.
func (e *Entry) Place(key string) problem.Place {
	if e.place == nil {
		return problem.Place{Source: e.Source}
	}
	return e.place(key, 0)
}

// Language is the language of all that the theme and the core tools say. It is nil for English.
func (s *Site) Language() *words.Language { return language.Of(s.Theme).Language }

// Say returns a phrase in the site's language.
func (s *Site) Say(english string, values ...any) string { return s.Language().Say(english, values...) }
