// Package walk lists the files in a folder and reads them, and never follows a symbolic link out of that folder.
package walk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/problem"
)

// A Walker lists the files under a root.
type Walker struct {
	Files   []File
	Folders []string // all that it looked in, on disk, starting with the root
	// Skip, if set, is asked of all that is in a folder.
	Skip func(f File, mode fs.FileMode) bool

	root     Root
	problems *problem.List
	links    int // to folders, so far
}

// Walk returns a walker that has listed nothing yet.
func (r Root) Walk(problems *problem.List) *Walker {
	return &Walker{Folders: []string{string(r)}, root: r, problems: problems}
}

// Add lists a file or a folder that is directly in the root, if it is there.
func (w *Walker) Add(name string) {
	disk := filepath.Join(string(w.root), name)
	if info, err := os.Lstat(disk); err == nil {
		w.visit(File{Path: name, Disk: disk}, info.Mode(), []string{string(w.root)})
	}
}

// AddFolder lists a folder at any depth, if it is there. "." is the root.
func (w *Walker) AddFolder(name string) {
	folder, err := w.root.File(name)
	if info, _ := os.Stat(folder.Disk); err == nil && info != nil && info.IsDir() {
		w.enter(folder, nil)
	}
}

// visit lists a file or a folder. above holds the folders on the way to it.
func (w *Walker) visit(f File, mode fs.FileMode, above []string) {
	switch {
	case mode&fs.ModeSymlink != 0:
		w.follow(f, above)
	case mode.IsDir():
		w.enter(f, above)
	case isOrdinary(mode):
		w.Files = append(w.Files, f)
	default:
		w.problems.Warn(problem.In(f.Path), "this is not an ordinary file, so it is skipped")
	}
}

// isOrdinary allows for Windows, which calls a file in a synced folder irregular.
func isOrdinary(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

func (w *Walker) enter(folder File, above []string) {
	if len(above) > limit.FolderDepth {
		w.problems.Add(problem.In(folder.Path), "folders are nested too deeply here; the limit is %d", limit.FolderDepth)
		return
	}
	entries, err := os.ReadDir(folder.Disk)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		w.problems.Add(problem.In(folder.Path), "cannot read this folder: %s", withoutPath(err))
	}
	w.Folders = append(w.Folders, folder.Disk)
	above = append(above, folder.Disk)
	for _, entry := range entries {
		if Ignored(entry.Name()) {
			continue
		}
		inner := File{
			Path: strings.TrimPrefix(folder.Path+"/", "./") + plaintext.FileName(entry.Name()),
			Disk: folder.Disk + string(filepath.Separator) + entry.Name(),
		}
		if w.Skip == nil || !w.Skip(inner, entry.Type()) {
			w.visit(inner, entry.Type(), above)
		}
	}
}

// follow lists what a symbolic link leads to, under the link's own path.
func (w *Walker) follow(link File, above []string) {
	at := problem.In(link.Path)
	disk, err := w.root.confine(link.Disk)
	if errors.Is(err, ErrOutside) {
		w.problems.Add(at, "this symbolic link leads outside the site; copy what it points to into the site instead")
		return
	}
	info, statErr := os.Stat(disk)
	target := File{Path: link.Path, Disk: disk}
	switch {
	case err != nil || statErr != nil:
		w.problems.Warn(at, "this symbolic link leads nowhere, so it is skipped")
	case !info.IsDir():
		w.Folders = append(w.Folders, filepath.Dir(disk))
		w.visit(target, info.Mode(), above)
	case slices.ContainsFunc(above, func(folder string) bool { return within(folder, disk) }):
		w.problems.Warn(at, "this symbolic link leads to a folder that holds it, in a loop, so it is skipped")
	case w.links < limit.FolderLinks:
		w.links++
		w.enter(target, above)
	case w.links == limit.FolderLinks:
		w.links++ // so that the rest are passed over in silence
		w.problems.Add(at, "the site has too many symbolic links to folders; the limit is %d", limit.FolderLinks)
	}
}
