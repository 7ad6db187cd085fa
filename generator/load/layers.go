package load

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
	"loremaster/internal/shelf"
)

// A site is a stack of layers, each of which hides the files of those before it: the bundled books, the
// books that it has added, and its own files. Every book has its files at data/<name>/ and content/<name>/,
// wherever they are kept, so all that reads them treats the layers alike.

// stack lists the files of every layer, lowest first.
func (l *Loader) stack(config *Config, own []walk.File, problems *problem.List) []walk.File {
	if l.dir == "" {
		return own
	}
	files := inherited(config)
	l.books = l.findBooks(problems)
	for _, book := range l.books {
		files = append(files, l.listBook(book, problems)...)
	}
	return append(files, own...)
}

// TryBooks has the loader read each of these added books from another folder, or leave it out if that is "".
// A change to the books can then be checked before it is made.
func (l *Loader) TryBooks(dirs map[string]string) { l.tried = dirs }

func (l *Loader) findBooks(problems *problem.List) (sound []*shelf.Book) {
	books := slices.DeleteFunc(shelf.List(string(l.root)), func(book *shelf.Book) bool {
		_, isTried := l.tried[book.Folder]
		return isTried
	})
	for _, folder := range slices.Sorted(maps.Keys(l.tried)) {
		if dir := l.tried[folder]; dir != "" {
			books = append(books, shelf.Open(dir, folder))
		}
	}
	shelf.Sort(books)
	for _, book := range books {
		at := problem.In(path.Join(shelf.Folder, book.Folder, shelf.LabelName))
		l.folders = append(l.folders, filepath.Dir(book.Dir))
		switch {
		case string(walk.RootAt(book.Dir)) != book.Dir:
			problems.Add(at, "this book's folder is reached by a symbolic link; put the folder itself here")
		case !shelf.IsName(book.Folder):
			problems.Add(at, "a book's folder is named in lowercase letters, digits and hyphens; rename it").
				Suggest(shelf.NameFor(book.Folder))
		case book.Damage != nil:
			problems.Add(at, "cannot read this book's label: %s", book.Damage).
				Note(problem.Place{}, "to take the book afresh: loremaster update %s --from SOURCE --discard-edits", book.Folder)
		default:
			sound = append(sound, book)
		}
	}
	return sound
}

// listBook lists the records and content of an added book. It can have no theme, and no link out of its folder.
func (l *Loader) listBook(book *shelf.Book, problems *problem.List) (files []walk.File) {
	var found problem.List
	walker := walk.Root(book.Dir).Walk(&found)
	walker.Add("content")
	walker.Add("data")
	l.folders = append(l.folders, walker.Folders...)
	for _, f := range inOrder(walker.Files) {
		if shelf.MayHold(f.Path) {
			files = append(files, mounted(f, book.Folder))
		} else {
			found.Warn(problem.In(f.Path), "a book holds only records, pages, spreadsheets and pictures, so this file is left out")
		}
	}
	for _, each := range found {
		each.Place = problem.In(path.Join(shelf.Folder, book.Folder, each.Source.Path))
	}
	*problems = append(*problems, found...)
	return files
}

// mounted gives a file of an added book its path in the site.
func mounted(f walk.File, book string) walk.File {
	top, rest, _ := strings.Cut(f.Path, "/")
	f.Path, f.Book = path.Join(top, book, rest), book
	return f
}

// beside finds the file that another one names, within the same layer.
func (l *Loader) beside(f walk.File, name string) (walk.File, error) {
	i := slices.IndexFunc(l.books, func(book *shelf.Book) bool { return book.Folder == f.Book })
	if i < 0 {
		return l.root.Beside(f, name)
	}
	f.Path = strings.Replace(f.Path, "/"+f.Book, "", 1)
	named, err := walk.Root(l.books[i].Dir).Beside(f, name)
	return mounted(named, f.Book), err
}

// inLenientBook reports whether a file is a page whose mistakes the author of an added book has chosen to live with.
func (l *Loader) inLenientBook(p *parsed) bool {
	return p.role == layout.Page && shelf.Shelf{Books: l.books}.IsLenient(p.Book)
}

// sourceOf is a file with no text yet.
func sourceOf(f walk.File) *problem.Source {
	return &problem.Source{Path: f.Path, Bundled: !f.OnDisk(), Book: f.Book}
}

func sameLayer(a, b walk.File) bool { return a.OnDisk() == b.OnDisk() && a.Book == b.Book }

// published returns the pages and assets by path, less those that a later layer hides.
func published(content []*parsed, problems *problem.List) (kept []*parsed) {
	bySlot := make(map[string]int, len(content)) // the index in kept of the last file in each slot
	for _, p := range content {
		switch index, taken := bySlot[p.slot()]; {
		case taken && !sameLayer(kept[index].File, p.File):
			kept[index] = p
		case taken && kept[index].Path == p.Path:
			problems.Add(problem.In(p.Path), "two files have this name, with its accents stored in different ways; remove one")
		default:
			bySlot[p.slot()] = len(kept)
			kept = append(kept, p)
		}
	}
	slices.SortFunc(kept, func(a, b *parsed) int { return strings.Compare(a.Path, b.Path) })
	return kept
}

// slot is the same for files that would be published at the same address, such as a/index.md and a/_index.markdown.
func (p *parsed) slot() string {
	if p.role != layout.Page {
		return p.Path
	}
	name := layout.WithoutExtension(p.Path)
	if folder, isIndex := strings.CutSuffix(name, "/index"); isIndex {
		return folder + "/_index"
	}
	return name
}
