package walk

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"loremaster/generator/internal/plaintext"
)

// ErrOutside is the error for a path that ends outside the root.
var ErrOutside = errors.New("leads outside the site")

// A Root is a folder's absolute path, with its symbolic links followed.
type Root string

// RootAt returns the root for a folder, which need not exist.
func RootAt(dir string) Root {
	absolute, _ := filepath.Abs(dir)
	if followed, err := filepath.EvalSymlinks(absolute); err == nil {
		return Root(followed)
	}
	return Root(absolute)
}

// FS gives the root's files, hidden ones too, and follows no symbolic link out of it. It holds nothing open.
func (r Root) FS() fs.FS { return rootFS(r) }

type rootFS Root

func (r rootFS) Open(name string) (fs.File, error) {
	root, err := os.OpenRoot(string(r))
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	return root.OpenFile(name, forReading, 0)
}

// File finds what is at a path from the root.
func (r Root) File(name string) (File, error) {
	disk, err := r.confine(filepath.Join(string(r), name))
	return File{Path: name, Disk: disk}, err
}

// Beside finds the file that another one names. The name may have Windows' backslashes.
func (r Root) Beside(f File, name string) (File, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	named := File{Path: path.Join(path.Dir(f.Path), name), In: f.In}
	if path.IsAbs(name) || !filepath.IsLocal(named.Path) {
		return File{}, ErrOutside
	}
	if !f.OnDisk() {
		return named, nil
	}
	var err error
	named.Disk, err = r.confine(r.spelling(named.Path))
	return named, err
}

// spelling finds a file on disk whatever the case and accents of its name, so
// that a site written on Windows or macOS builds anywhere.
func (r Root) spelling(name string) string {
	disk := filepath.Join(string(r), name)
	if _, err := os.Lstat(disk); err == nil || name == "." {
		return disk
	}
	folder := r.spelling(path.Dir(name))
	entries, _ := os.ReadDir(folder) // if it cannot be read, the file is not found
	for _, entry := range entries {
		if strings.EqualFold(plaintext.FileName(entry.Name()), path.Base(name)) {
			return filepath.Join(folder, entry.Name())
		}
	}
	return disk
}

// confine follows the links in a path, and refuses one that ends outside the
// root. Hidden files such as .git and .env count as outside.
func (r Root) confine(name string) (string, error) {
	disk, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", err
	}
	if !within(disk, string(r)) || strings.Contains(filepath.ToSlash(disk[len(r):]), "/.") {
		return "", ErrOutside
	}
	return disk, nil
}

func within(name, folder string) bool {
	relative, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(relative)
}
