// Package shelf describes the books that sites pass round: the copy that a site keeps in books/<name>/,
// the form in which a built site offers itself, and the files that either may hold.
package shelf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

const (
	// Folder holds a site's added books, each in a folder of its own.
	Folder = "books"
	// LabelName is the file that makes a folder there a book. Any other folder is no concern of ours.
	LabelName = "loremaster-book.toml"
	// Format is the newest format of a label, and of a published book, that this program reads.
	Format = 1

	// asidePrefix starts the name of a book's folder for the moment in which a new copy is moved in.
	asidePrefix = ".old-"
)

// Shelf is what a site has of other sites, and what it has to give them.
type Shelf struct {
	// Books lists those that it has added, oldest first.
	Books []*Book
	// Own lists the files of the site's own book, by path.
	Own []File
	// Clashes says where an added book has had to give way, once the site is resolved.
	Clashes []Clash
}

// Clash is an id that two layers of a site both want, of which one at least is an added book.
type Clash struct {
	Key     string // the id and the two layers
	Message string
}

// About is what a book's author says of it.
type About struct {
	Format int `json:"format" toml:"format"`
	// Name is the same wherever the book is added, though its folder may have another.
	Name        string `json:"name" toml:"name"`
	Title       string `json:"title" toml:"title"`
	Description string `json:"description,omitempty" toml:"description,omitempty"`
	Author      string `json:"author,omitempty" toml:"author,omitempty"`
	Licence     string `json:"licence,omitempty" toml:"licence,omitempty"`
	Address     string `json:"address,omitempty" toml:"address,omitempty"`
	// Lenient is set if its pages were not held to our rules, and so are read as best they can be.
	Lenient bool `json:"lenient,omitempty" toml:"lenient,omitempty"`
	// Bundled lists the bundled books that it was written on top of.
	Bundled []string `json:"bundled,omitempty" toml:"bundled,omitempty"`
	Needs   []Need   `json:"needs,omitempty" toml:"needs,omitempty"`
	// Retired gives the reason why each id that it once published is gone.
	Retired map[string]string `json:"retired,omitempty" toml:"retired,omitempty"`
}

// Need is another added book whose records or pages a book uses.
type Need struct {
	Name    string `json:"name" toml:"name"`
	Title   string `json:"title" toml:"title"`
	Address string `json:"address,omitempty" toml:"address,omitempty"`
}

// Book is a site's copy of a book.
type Book struct {
	// Source is a web address, or a path from the site's folder.
	Source   string `toml:"source"`
	Checksum string `toml:"checksum"`
	// Order is its place among the site's books. Of two that want an id, the earlier keeps it.
	Order int `toml:"order"`
	About
	// Files holds the checksum of each file as it was copied, by its path.
	Files map[string]string `toml:"files"`

	// Folder is its name in this site, and Dir is where it is on disk.
	Folder string `toml:"-"`
	Dir    string `toml:"-"`
	// Damage is set if its label cannot be read, and then only Folder and Dir are known.
	Damage error `toml:"-"`
}

// IsLenient reports whether an added book of this name is a lenient one.
func (s Shelf) IsLenient(folder string) bool {
	return slices.ContainsFunc(s.Books, func(book *Book) bool { return book.Folder == folder && book.Lenient })
}

// Aside is where a book's folder waits while a new copy is moved in.
func Aside(dir string) string {
	return filepath.Join(filepath.Dir(dir), asidePrefix+filepath.Base(dir))
}

// List finds a site's books, oldest first. A book that an interrupted update left aside counts.
func List(siteDir string) (books []*Book) {
	shelf := filepath.Join(siteDir, Folder)
	entries, _ := os.ReadDir(shelf) // most sites have no such folder
	for _, entry := range entries {
		folder, isAside := strings.CutPrefix(entry.Name(), asidePrefix)
		if _, err := os.Lstat(filepath.Join(shelf, folder)); isAside && err == nil || strings.HasPrefix(folder, ".") {
			continue
		}
		if book := Open(filepath.Join(shelf, entry.Name()), folder); book != nil {
			books = append(books, book)
		}
	}
	Sort(books)
	return books
}

// Sort puts books in the order of their layers.
func Sort(books []*Book) {
	slices.SortFunc(books, func(a, b *Book) int { return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.Folder, b.Folder)) })
}

// Open reads the label of the book in a folder. It returns nil if the folder has none.
func Open(dir, folder string) *Book {
	name := filepath.Join(dir, LabelName)
	info, err := os.Lstat(name)
	if err != nil {
		return nil
	}
	book := &Book{}
	if err := book.read(name, info); err != nil {
		book = &Book{Damage: err}
	}
	book.Folder, book.Dir = folder, dir
	return book
}

func (b *Book) read(name string, info os.FileInfo) error {
	if info.Mode().Type()&^os.ModeIrregular != 0 || info.Size() > MaxIndexBytes {
		return errors.New("it is not an ordinary file of a label's size")
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	if err := toml.Unmarshal(bytes.TrimPrefix(text, []byte("\uFEFF")), b); err != nil {
		return err
	}
	return b.Check()
}

// Label is the content of the book's label.
func (b *Book) Label() ([]byte, error) {
	const header = "# \"loremaster add\" wrote this folder, and \"loremaster update\" writes it afresh.\n" +
		"# To change a rule of the book, use \"loremaster replace\".\n"
	text, err := toml.Marshal(b)
	if err != nil {
		return nil, fmt.Errorf("cannot write the book's label: %w", err)
	}
	return append([]byte(header), text...), nil
}
