package books

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"golang.org/x/text/unicode/norm"

	"loremaster/internal/shelf"
)

// The hidden names in books/ that are there only while a command runs.
const (
	lockName      = ".loremaster-lock"
	stagingPrefix = ".loremaster-new-"
)

func (s *Site) shelfDir() string { return filepath.Join(realPath(s.Dir), shelf.Folder) }

func (s *Site) homeOf(book *shelf.Book) string { return filepath.Join(s.shelfDir(), book.Folder) }

// claim takes the sole right to change the site's books, and clears up after any command that was killed.
func (s *Site) claim() (release func(), err error) {
	dir := s.shelfDir()
	info, err := os.Lstat(dir)
	if err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file or a link, and books are kept in a folder of that name; rename it", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o666))
	if _, err := lock.TryLock(); err != nil {
		return nil, err
	}
	held, _ := lock.Stat()
	onDisk, _ := os.Stat(lock.Path())
	if !lock.Locked() || !os.SameFile(held, onDisk) {
		_ = lock.Close()
		return nil, errors.New("another command is changing this site's books; wait for it to end")
	}
	s.sweep()
	return func() {
		s.sweep()
		// Windows cannot remove a file that is open.
		stillThere := os.Remove(lock.Path()) != nil
		_ = lock.Close()
		if stillThere {
			_ = os.Remove(lock.Path())
		}
		_ = os.Remove(dir) // only if it is empty
	}, nil
}

// sweep puts back a book that was left aside, and removes the copies that were never finished with.
func (s *Site) sweep() {
	dir := s.shelfDir()
	for _, book := range s.list() {
		home := s.homeOf(book)
		if book.Dir != home {
			_ = os.Rename(book.Dir, home)
		} else {
			_ = os.RemoveAll(shelf.Aside(home))
		}
	}
	staged, _ := fs.Glob(os.DirFS(dir), stagingPrefix+"*")
	for _, name := range staged {
		_ = os.RemoveAll(filepath.Join(dir, name))
	}
}

// stage writes a book to a hidden folder beside its place.
func (s *Site) stage(ctx context.Context, book *shelf.Book, p *parcel) error {
	book.Dir = filepath.Join(s.shelfDir(), stagingPrefix+book.Folder)
	label, err := book.Label()
	if err != nil {
		return err
	}
	if err := os.Mkdir(book.Dir, 0o777); err != nil {
		return err
	}
	files := maps.Clone(p.files)
	files[shelf.LabelName] = label
	return writeFiles(ctx, book.Dir, slices.Sorted(maps.Keys(files)), func(name string) ([]byte, error) { return files[name], nil })
}

// moveIn puts a staged book in its place. Whenever it is stopped, the site has the whole of one copy or the other.
func (s *Site) moveIn(book *shelf.Book) error {
	home := s.homeOf(book)
	if err := os.Rename(home, shelf.Aside(home)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// sweep removes the old copy, or puts it back if this fails.
	if err := os.Rename(book.Dir, home); err != nil {
		return err
	}
	book.Dir = home
	return nil
}

// moveOut takes a book out of the site in one step. sweep deletes its files.
func (s *Site) moveOut(book *shelf.Book) error {
	return os.Rename(book.Dir, filepath.Join(s.shelfDir(), stagingPrefix+book.Folder))
}

// editsOf lists how a book's folder differs from what was copied there.
func editsOf(book *shelf.Book) (edits []string, err error) {
	shown := func(name string) string { return shelf.Folder + "/" + book.Folder + "/" + name }
	missing := maps.Clone(book.Files)
	folder := os.DirFS(book.Dir)
	err = fs.WalkDir(folder, ".", func(saved string, entry fs.DirEntry, err error) error {
		name := norm.NFC.String(saved)
		if err != nil || entry.IsDir() || name == shelf.LabelName || isSystemLitter(entry.Name()) {
			return err
		}
		delete(missing, name)
		switch sum := book.Files[name]; {
		case sum == "":
			edits = append(edits, shown(name)+" was added")
		case entry.Type()&^fs.ModeIrregular != 0 || !hasSum(folder, saved, sum):
			edits = append(edits, shown(name)+" was edited")
		}
		return nil
	})
	for _, name := range slices.Sorted(maps.Keys(missing)) {
		edits = append(edits, shown(name)+" was deleted")
	}
	return edits, err
}

// isSystemLitter recognises what a system leaves in any folder that is looked at.
// A backup or a hidden note may be someone's work.
func isSystemLitter(name string) bool {
	return slices.Contains([]string{".DS_Store", "Thumbs.db", "desktop.ini"}, name) || strings.HasPrefix(name, "._")
}

func hasSum(folder fs.FS, name, sum string) bool {
	content, err := fs.ReadFile(folder, name)
	return err == nil && shelf.Sum(name, content) == sum
}
