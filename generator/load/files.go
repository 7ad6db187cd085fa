// Package load reads a site's files into records and pages. It checks each
// file by itself; whatever needs two files to see is left to package site.
//
// It decides which files make a site, and which must be read again after an edit.
// The reading is done by the packages under generator/internal.
package load

import (
	"io/fs"

	"loremaster/generator/games"
	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/internal/shelf"
	"loremaster/rules/book"
)

// Files is a site as read. Nothing in it may be changed: a file that has not
// changed since the last load gives the same pointers, which later stages cache by.
type Files struct {
	// Dir is the site's folder, or "" for the bundled books alone.
	Dir     string
	Config  Config
	Records []*Record // by layer, then by path and position
	Pages   []*Page   // by path; a site's page hides a bundled one at the same path
	Drafts  []string  // the paths of the pages that are left out
	Assets  []Asset
	// Placed holds the pages of a folder that was written for another program, in the order of its contents and
	// with its sections, which have no Source. They are not among the Pages. The next five are from its settings.
	Placed    []*Page
	Credits   []Credit
	Redirects []Redirect
	// FormerURL is where it was published, and LinksFromRoot is set if a link such as a/b.md starts from its root.
	FormerURL     string
	LinksFromRoot bool
	// LinksFromAddress is set if a link such as ../b/ starts from its page's address, and not from its file.
	LinksFromAddress bool
	// Habits is how the program that the pages were written for reads them.
	Habits markdown.Habits
	// Shelf holds the books that the site has added, and the files that it offers as a book itself.
	Shelf shelf.Shelf
	// Games is those of the Offered games that the site uses.
	Games, Offered games.Set
	// Theme is themes/default with the files of those games, and then the site's own, laid over it.
	// It is the same value until one of its files changes.
	Theme fs.FS
	// ThemeSources gives the file behind each path of Theme, for reporting a mistake in it.
	ThemeSources map[string]*problem.Source
	// Locks holds site.lock, if there is one, after that of the bundled books.
	Locks []*problem.Source
	// Unread holds the ids, names and keys seen in files or records that could not be read, so
	// that links to them are not reported as a second mistake. Each is there folded too.
	Unread map[string]bool
}

// Config is site.toml.
type Config struct {
	Title       string                `json:"title" doc:"The site's name. The default is Rules."`
	Description string                `json:"description,omitempty" doc:"A sentence about the site, for link previews."`
	BaseURL     string                `json:"base_url,omitempty" doc:"The address at which the site is published."`
	Language    string                `json:"language,omitempty" doc:"The language of the pages, such as de. The default is en."`
	Extends     string                `json:"extends,omitempty" is:"enum=bundled" doc:"Start from the bundled books."`
	Books       []string              `json:"books,omitempty" doc:"Which of the bundled books to take. The default is all. A book brings the records, but not the chapters, of those that it needs."`
	EditURL     string                `json:"edit_url,omitempty" doc:"Gives each page an edit link: this address, then the file's path."`
	AllowHTML   bool                  `json:"allow_html,omitempty" doc:"Let raw HTML and javascript: links in content through. Only for a site whose every author is trusted."`
	Strict      *bool                 `json:"strict,omitempty" doc:"If false, a mistake in a page or a link is only a warning, and is shown as plain text."`
	WrittenFor  string                `json:"written_for,omitempty" is:"enum=jekyll|mkdocs|mdbook|hugo|docsify|quartz|obsidian|plain" doc:"Read the pages where this program has them, by its settings."`
	Author      string                `json:"author,omitempty" doc:"Whom to credit where another site adds this one as a book."`
	Licence     string                `json:"licence,omitempty" doc:"The licence of its own records and pages, which goes with them."`
	Share       *bool                 `json:"share,omitempty" doc:"Set it to false so that the built site is not also a book that others can add."`
	DiceLinks   *bool                 `json:"dice_links,omitempty" doc:"Set it to false to leave the dice in running text as words. Tables still roll."`
	Options     map[string]book.Value `json:"options,omitempty" doc:"New defaults for options, by key."`

	Retired map[string]string `json:"retired,omitempty" doc:"The published ids that are gone, each with the reason that its page gives."`

	// Assumed is set if the folder has no site.toml.
	Assumed bool `json:"-"`
	// Place finds a key in site.toml, as Record.Place does.
	Place func(key string) problem.Place `json:"-"`
}

// Record is a record as its author wrote it, with its place in a file.
type Record struct {
	book.Record
	// Raw is the record's TOML as plain values, with the file's defaults filled in.
	Raw    map[string]any
	Source *problem.Source
	// Listing is the record's own lines of its file.
	Listing string
	// Place finds a byte of the value at a key path such as "rows.2.text". For
	// a key that is not in the file it gives the nearest enclosing place.
	Place func(key string, offset int) problem.Place
}

// Page is a Markdown file.
type Page struct {
	Path   string // under content/, in NFC
	Front  FrontMatter
	Source *problem.Source
	Body   int // where the Markdown starts in Source.Text
	// Record is set if its front matter names a declared kind. It has no name or text yet, and may have no id.
	Record *Record
	About  About
	Placed *Placement // nil if its address and its place follow from its path
	// Verbatim is set if its Markdown is past a limit, so that it can only be shown as plain text.
	Verbatim bool
}

// FrontMatter is what a page says about itself.
type FrontMatter struct {
	Title       string   `json:"title,omitempty" doc:"The page's title. The default is its first heading, or else its file's name."`
	Description string   `json:"description,omitempty" doc:"A sentence for lists and link previews."`
	Questions   []string `json:"questions,omitempty" doc:"Questions that it answers, as players would ask them, for search and for the Common questions page."`
	Weight      int      `json:"weight,omitempty" doc:"Its place among its folder's pages: lower comes first."`
	Game        string   `json:"game,omitempty" doc:"On the _index.md of a top folder: makes the folder a book of this game."`
	Source      string   `json:"source,omitempty" doc:"The id of the work that it and the pages under it come from."`
	Colour      string   `json:"colour,omitempty" doc:"The accent of it and the pages under it, as #rrggbb."`
	Needs       []string `json:"needs,omitempty" doc:"On the _index.md of a bundled book: the books whose records it uses."`
	DiceLinks   *bool    `json:"dice_links,omitempty" doc:"Whether the dice in its running text roll. The default is the site's."`
	Draft       bool     `json:"draft,omitempty" doc:"Leave the page out of the site."`
}

// Asset is any other file under content/, published as it is.
type Asset struct {
	Path string // under content/, in NFC
	Read func() ([]byte, error)
}
