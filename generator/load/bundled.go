package load

import (
	"slices"
	"strings"
	"sync"

	"loremaster"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
)

var bundledFiles = sync.OnceValue(func() []walk.File { return walk.Embedded(loremaster.Bundled) })

// bundledThemePaths lists the files of the default theme, by their paths within it.
var bundledThemePaths = sync.OnceValue(func() (paths []string) {
	for _, f := range bundledFiles() {
		if layout.RoleOf(f.Path) == layout.Theme {
			paths = append(paths, layout.ThemePath(f.Path))
		}
	}
	return paths
})

func frontPageOf(book string) string { return "content/" + book + "/_index.md" }

// Books lists the bundled books.
func Books() (books []string) {
	for _, f := range bundledFiles() {
		if name := layout.BookOf(f.Path); f.Path == frontPageOf(name) {
			books = append(books, name)
		}
	}
	return books
}

// BundledBooks lists the bundled books that a site takes.
func (c Config) BundledBooks() []string {
	switch {
	case c.Extends == "":
		return nil
	case c.Books != nil:
		return c.Books
	}
	return Books()
}

// inherited lists the bundled files that a site starts from: the theme and, if it extends the
// books, the chapters of those that it chose and the records of those and of the ones they need.
func inherited(config *Config) (files []walk.File) {
	books := Books()
	chosen := config.BundledBooks()
	needed := withNeeds(chosen)
	takes := func(path string) bool {
		switch book := layout.BookOf(path); {
		case layout.RoleOf(path) == layout.Theme:
			return true
		case config.Extends == "" || path == layout.ConfigName:
			return false
		case !slices.Contains(books, book):
			return true
		case strings.HasPrefix(path, "data/"):
			return slices.Contains(needed, book)
		default:
			return slices.Contains(chosen, book)
		}
	}
	for _, f := range bundledFiles() {
		if takes(f.Path) {
			files = append(files, f)
		}
	}
	return files
}

// withNeeds adds the books that some books need, and those that they need in turn.
func withNeeds(chosen []string) (books []string) {
	for queue := slices.Clone(chosen); len(queue) > 0; queue = queue[1:] {
		if book := queue[0]; !slices.Contains(books, book) {
			books = append(books, book)
			queue = append(queue, needsOf(book)...)
		}
	}
	return books
}

// needsOf reads the front page of a bundled book. Any mistake there is reported when the page is loaded.
func needsOf(book string) []string {
	source, _ := new(parsed).readSource(walk.File{Path: frontPageOf(book), In: loremaster.Bundled})
	return readPage(source, &ownKinds{}, new(problem.List)).Front.Needs
}
