// Package importer turns MegaMek unit files into unit records.
package importer

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"loremaster/generator/load"
	"loremaster/rules/book"
	"loremaster/rules/movement"
	"loremaster/rules/mtf"
)

// The limits on one zip archive. All of MegaMek's units fit several times over.
const (
	// MaxEntries is the most files in an archive to import.
	MaxEntries = 50_000
	// MaxUnpacked is the most bytes that its unit files may unpack to.
	MaxUnpacked = 256 << 20
)

// Unit is one file as read. It has either File or Err.
type Unit struct {
	// Path is as it was given. Inside an archive it goes on from the archive's path.
	Path string
	File *mtf.File
	// Skipped is why the movement rules cannot take the unit, if they cannot.
	Skipped string
	Err     error

	// Design fills in the rest. BV is nil if an item is unknown or there is no design.
	BV *int
	// Unknown names the items that the site has no figures for.
	Unknown []string
	// NoDesign is why the file's armor and slots cannot be taken, if they cannot.
	NoDesign error

	record *book.Unit
	open   func() (io.ReadCloser, error)
}

// Read reads files, folders and zip archives, in order of path within each.
// A file that cannot be read never stops the rest. progress may be nil.
func Read(paths []string, rules *movement.Rules, progress func(done, total int)) []*Unit {
	var found finder
	defer found.close()
	for _, name := range paths {
		found.add(name)
	}
	var (
		workers errgroup.Group
		mutex   sync.Mutex
		done    int
	)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, unit := range found.units {
		workers.Go(func() error {
			unit.read(rules)
			mutex.Lock()
			defer mutex.Unlock()
			done++
			if progress != nil {
				progress(done, len(found.units))
			}
			return nil
		})
	}
	_ = workers.Wait() // each unit keeps its own error
	return found.units
}

func (u *Unit) read(rules *movement.Rules) {
	if u.Err != nil {
		return
	}
	u.File, u.Err = parse(u.open)
	if u.Err != nil {
		return
	}
	if _, err := rules.Convert(u.File.Unit()); err != nil {
		u.Skipped = err.Error()
	}
}

func parse(open func() (io.ReadCloser, error)) (*mtf.File, error) {
	file, err := open()
	if err != nil {
		return nil, withoutPath(err)
	}
	defer file.Close()
	// An archive may lie about a size, so the limit is on what is really read.
	saved, err := io.ReadAll(io.LimitReader(file, mtf.MaxSize+1))
	if err != nil {
		return nil, withoutPath(err)
	}
	if len(saved) > mtf.MaxSize {
		return nil, mtf.ErrTooLarge
	}
	text, err := load.Text(saved)
	if err != nil {
		return nil, errors.New("not a MegaMek unit file (.mtf): it is not text")
	}
	return mtf.Parse(text)
}

// withoutPath drops the path and the system call from an error, since the report gives the path.
func withoutPath(err error) error {
	var failed *fs.PathError
	if errors.As(err, &failed) {
		return failed.Err
	}
	return err
}

// finder lists the files to read, and holds their archives open.
type finder struct {
	units    []*Unit
	archives []io.Closer
}

func (f *finder) close() {
	for _, archive := range f.archives {
		_ = archive.Close() // it was only read
	}
}

func (f *finder) fail(name string, err error) {
	f.units = append(f.units, &Unit{Path: name, Err: withoutPath(err)})
}

func (f *finder) add(name string) {
	before := len(f.units)
	info, err := os.Stat(name)
	switch {
	case err != nil:
		f.fail(name, err)
	case info.IsDir():
		f.addFolder(name)
	case !info.Mode().IsRegular():
		f.fail(name, errors.New("not an ordinary file"))
	case hasExtension(name, ".zip"):
		f.addArchive(name)
	case slices.Contains(otherArchives, strings.ToLower(filepath.Ext(name))):
		f.fail(name, errors.New("only zip archives are opened; unpack this one first"))
	default:
		f.units = append(f.units, &Unit{Path: name, open: func() (io.ReadCloser, error) { return os.Open(name) }})
	}
	if len(f.units) == before {
		f.fail(name, errors.New("it holds no .mtf files"))
	}
}

// addFolder follows no link to a folder, so it cannot loop.
func (f *finder) addFolder(folder string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		f.fail(folder, err)
	}
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		switch {
		case isHidden(entry.Name()):
		case entry.IsDir():
			f.addFolder(name)
		case hasExtension(name, ".mtf") && !linksToFolder(name, entry):
			f.add(name)
		case hasExtension(name, ".zip") && entry.Type().IsRegular():
			// MegaMek keeps archives of other kinds of unit beside its 'Mechs.
			f.addArchive(name)
		}
	}
}

func linksToFolder(name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return false
	}
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func (f *finder) addArchive(name string) {
	archive, err := zip.OpenReader(name)
	// Nothing is unpacked to disk, so an entry's path can do no harm.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		f.fail(name, fmt.Errorf("the archive is damaged or cut off: %w", withoutPath(err)))
		return
	}
	f.archives = append(f.archives, archive)
	if len(archive.File) > MaxEntries {
		f.fail(name, fmt.Errorf("the archive holds more than the limit of %d files", MaxEntries))
		return
	}
	var units []*Unit
	var unpacked uint64
	for _, entry := range archive.File {
		inner := strings.ReplaceAll(entry.Name, `\`, "/")
		unit := &Unit{Path: name + "/" + inner, open: entry.Open}
		switch {
		case isHidden(path.Base(inner)):
		case hasExtension(inner, ".zip"):
			unit.Err = errors.New("an archive inside an archive is not opened; unpack it first")
			units = append(units, unit)
		case hasExtension(inner, ".mtf"):
			if entry.Flags&encrypted != 0 {
				unit.Err = errors.New("it is protected by a password; unpack it first")
			}
			units = append(units, unit)
			unpacked += min(entry.UncompressedSize64, mtf.MaxSize)
		}
	}
	if unpacked > MaxUnpacked {
		f.fail(name, fmt.Errorf("the archive's unit files unpack to more than the limit of %d MB", MaxUnpacked>>20))
		return
	}
	slices.SortStableFunc(units, func(a, b *Unit) int { return strings.Compare(a.Path, b.Path) })
	f.units = append(f.units, units...)
}

var otherArchives = strings.Fields(".tar .gz .tgz .xz .bz2 .zst .7z .rar")

// encrypted is the bit of a zip entry's flags that marks it so.
const encrypted = 1

func hasExtension(name, extension string) bool {
	return strings.EqualFold(filepath.Ext(name), extension)
}

// isHidden reports whether a name starts with a dot, like the companion that macOS adds for each file.
func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
