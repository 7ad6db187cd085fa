package books

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"loremaster/internal/shelf"
)

// zipped holds the files of a zip by their clean paths.
type zipped map[string]*zip.File

// openZip lists a zip's files. It refuses one that has a link, or a path that leads out of it.
func openZip(from io.ReaderAt, size int64) (zipped, error) {
	archive, err := zip.NewReader(from, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is not a zip file, or it is cut short")
	}
	entries := zipped{}
	for _, entry := range archive.File {
		name := cleanName(entry.Name)
		const encrypted = 1
		switch {
		case name == "" || strings.HasSuffix(name, "/") || strings.HasSuffix(name, "Icon\r"):
		case !shelf.IsInside(name):
			return nil, errBadPath(entry.Name)
		case isLitter(name):
		case !entry.Mode().IsRegular():
			return nil, fmt.Errorf("%q is a link or a device, and a book holds only files", clip(name))
		case entry.Flags&encrypted != 0:
			return nil, errors.New("it has a password; unpack it, and name the folder")
		case entry.Method != zip.Store && entry.Method != zip.Deflate:
			return nil, errors.New("it is packed in an unusual way; unpack it, and name the folder")
		case entries[name] != nil:
			return nil, fmt.Errorf("it has %q twice", clip(name))
		default:
			entries[name] = entry
		}
	}
	return entries, nil
}

// cleanName undoes what systems do to a path. Windows' own zips may have backslashes and the letters of DOS,
// and macOS's have their accents apart.
func cleanName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage850.NewDecoder().String(name) // every byte has a letter
	}
	return norm.NFC.String(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./"))
}

// sizeOfEntry is the size that an entry claims. Package zip fails to read one that is longer.
func sizeOfEntry(entry *zip.File) int64 { return int64(min(entry.UncompressedSize64, math.MaxInt32)) }

func readEntry(entry *zip.File, most int64) ([]byte, error) {
	if sizeOfEntry(entry) > most {
		return nil, errTooLong
	}
	opened, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = opened.Close() }()
	return readAtMost(opened, most)
}

// rootOf finds the outermost folder that has a file. It ends in a slash, unless it is the zip's own root.
func (z zipped) rootOf(file string) (root string, found bool) {
	for _, name := range slices.Sorted(maps.Keys(z)) {
		if above, has := strings.CutSuffix("/"+name, "/"+file); has && (!found || len(above) < len(root)) {
			root, found = strings.TrimPrefix(above+"/", "/"), true
		}
	}
	return root, found
}

func (z zipped) holdsOnlyAZip() bool {
	names := slices.Collect(maps.Keys(z))
	return len(names) == 1 && strings.EqualFold(path.Ext(names[0]), ".zip")
}

// fromZip reads the book in the zip of a built site, of a site's own folder, or of a site's copy of a book.
func (s *Site) fromZip(ctx context.Context, from io.ReaderAt, size int64) (*parcel, error) {
	entries, err := openZip(from, size)
	if err != nil {
		return nil, err
	}
	builtRoot, isBuilt := entries.rootOf(shelf.IndexPath)
	siteRoot, isSite := entries.rootOf(configName)
	copyRoot, isCopy := entries.rootOf(shelf.LabelName)
	switch {
	case isSite && (!isBuilt || len(siteRoot) <= len(builtRoot)):
		return s.fromZippedFolder(ctx, entries, siteRoot)
	case isCopy && !isBuilt:
		return s.fromZippedFolder(ctx, entries, copyRoot)
	case !isBuilt && entries.holdsOnlyAZip():
		return nil, errors.New("it holds only another zip; unpack it, and name that one")
	case !isBuilt:
		return nil, errNoBook
	}
	return fromBuilt(func(name string, most int64) ([]byte, error) {
		entry := entries[builtRoot+name]
		if entry == nil {
			return nil, fs.ErrNotExist
		}
		return readEntry(entry, most)
	})
}

// fromZippedFolder unpacks a book's sources into a folder of the system's, to read them as any folder's are.
func (s *Site) fromZippedFolder(ctx context.Context, entries zipped, root string) (*parcel, error) {
	sources := zipped{}
	total := int64(0)
	for name, entry := range entries {
		if inSite, found := strings.CutPrefix(name, root); found && !strings.HasPrefix(inSite, "public/") {
			sources[inSite] = entry
			total += sizeOfEntry(entry)
		}
	}
	switch {
	case total > shelf.MaxBytes:
		return nil, errTooBig
	case len(sources) > shelf.MaxFiles:
		return nil, errTooManyFiles
	}
	names := slices.Sorted(maps.Keys(sources))
	for _, name := range names {
		if sizeOfEntry(sources[name]) > shelf.MaxFileBytes {
			return nil, errFileTooBig(name, shelf.MaxFileBytes)
		}
	}
	dir, err := os.MkdirTemp("", "loremaster-book-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	read := func(name string) ([]byte, error) { return readEntry(sources[name], shelf.MaxFileBytes) }
	if err := writeFiles(ctx, dir, names, read); err != nil {
		return nil, err
	}
	return s.fromFolder(dir)
}

// writeFiles fills an empty folder, and can write nowhere outside it.
func writeFiles(ctx context.Context, dir string, names []string, read func(name string) ([]byte, error)) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, name := range names {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		content, err := read(name)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", name, err)
		}
		if _, err := root.Lstat(name); err == nil {
			return fmt.Errorf("the book has two files that this system takes for one, %s", name)
		}
		if err := errors.Join(root.MkdirAll(path.Dir(name), 0o777), root.WriteFile(name, content, 0o666)); err != nil {
			return fmt.Errorf("cannot write %s: %w", name, err)
		}
	}
	return nil
}
