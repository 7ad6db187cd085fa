// Package games is where a game plugs into the generator. The generator knows no
// game by name: a program lists the games that it offers, and each site takes those that it uses.
package games

import (
	"html/template"
	"io/fs"

	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Game is all that one game adds to the engine. Only Name and Kit are required.
type Game struct {
	// Name is one lowercase word. It names the game's entry points in its Theme.
	Name string
	// Kit is its kinds, tools and checks: the half that also runs in the browser.
	Kit *tool.Kit
	// Sources holds the Go files of the Kit's package, if that is not under rules/. They may import only rules/ and
	// the standard library.
	Sources fs.FS

	// A site uses the game if it has a record of a kind that the game adds, or
	// the records that one of its tools needs, or any of these.

	// Books lists its bundled books.
	Books []string
	// Keys lists, for kinds of the engine, the keys that mean something only in this game.
	Keys map[book.Kind][]string
	// Mentions lists texts that show, in a site's own template, that the template was written for this game.
	Mentions []string

	// Theme is laid over the default theme, and has the same folders. Every page loads its styles/<Name>.css
	// and scripts/<Name>.ts, and templates/games/<Name>/ holds what it adds to the default theme's pages.
	// An import in that style sheet that is followed by /* only for: TOOL TOOL */ is loaded only with those tools.
	Theme fs.FS
	// Helpers returns what a template gets from {{.For "<Name>"}}: a value whose methods are the game's template functions.
	Helpers func(Shown) any
	// Examples says how worked examples read, by the name of their tool.
	Examples map[string]Examples
	// Pages lists the pages that it adds to a site. The records are as written, with no Markdown rendered yet.
	Pages func(*book.Book) []Page
	// Files lists its other files, which all lie under Folder.
	Files  func(*book.Book) ([]File, error)
	Folder string
}

// Folder returns one folder of some embedded files, for Sources or Theme. It panics if the name is not a valid path.
func Folder(files fs.FS, name string) fs.FS {
	folder, err := fs.Sub(files, name)
	if err != nil {
		panic(err)
	}
	return folder
}

// Page is a page that a game adds.
type Page struct {
	// Address is a folder under loremaster/, with a closing slash.
	Address     string
	Title       string
	Description string
	// Template is a path under the theme's templates/.
	Template string
}

// File is a file that a game adds, at a path from the site's root.
type File struct {
	Path    string
	Content []byte
}

// Shown is what a template is showing.
type Shown struct {
	Book *book.Book
	// Record is nil where the template shows a page or a tool.
	Record book.Record
	// Address is that of the page, and Root the way from it to the site's root.
	Address, Root string
}

// HTML writes a tree that the rules core drew, without its controls.
func (s Shown) HTML(node *view.Node) template.HTML {
	return template.HTML(view.HTML{Root: s.Root, Static: true}.Write(node)) //nolint:gosec // the writer escapes
}
