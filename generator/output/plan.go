package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// A job is one file to write, with what is now in its place.
type job struct {
	File
	folder *folder
	// size is that of the copy from the last build, or -1 if there is none to compare.
	size int64
	// taken is set if something of the last build is in the way, so that the
	// file has to wait in the staging folder until every file has rendered.
	taken   bool
	written bool
}

// A folder is looked at once, however many files go in it.
type folder struct {
	exists bool
	taken  bool         // a file of the last build is in its place or in a parent's
	make   func() error // safe to call from any goroutine, any number of times
}

// planner finds what is in the way of a site, before anything is written.
type planner struct {
	dir     string
	last    *manifest
	folders map[string]*folder
	folded  map[string]string // the last build's paths, by their lowercase
}

func plan(dir string, last *manifest, files []File) ([]job, error) {
	root := &folder{exists: true, make: func() error { return nil }}
	p := &planner{dir: dir, last: last, folders: map[string]*folder{".": root}}
	jobs := make([]job, len(files))
	for i, file := range files {
		parent, err := p.folder(path.Dir(file.Path))
		if err != nil {
			return nil, err
		}
		jobs[i] = job{File: file, folder: parent, size: -1, taken: parent.taken}
		if parent.exists {
			if err := p.lookAtFile(&jobs[i]); err != nil {
				return nil, err
			}
		}
	}
	return jobs, nil
}

func (p *planner) folder(name string) (*folder, error) {
	if known := p.folders[name]; known != nil {
		return known, nil
	}
	parent, err := p.folder(path.Dir(name))
	if err != nil {
		return nil, err
	}
	f := &folder{taken: parent.taken}
	if parent.exists {
		if err := p.lookAtFolder(f, name); err != nil {
			return nil, err
		}
	}
	f.make = sync.OnceValue(func() error {
		if f.exists {
			return nil
		}
		if err := parent.make(); err != nil {
			return err
		}
		err := os.Mkdir(filepath.Join(p.dir, name), 0o777)
		if errors.Is(err, fs.ErrExist) {
			return nil // on a disk that ignores case, two of the site's folders may be one
		}
		return err
	})
	p.folders[name] = f
	return f, nil
}

// lookAtFolder notes what is now in a folder's place.
func (p *planner) lookAtFolder(f *folder, name string) error {
	full := filepath.Join(p.dir, name)
	info, err := os.Lstat(full)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case info.IsDir():
		f.exists = true
	case p.last.paths[name]:
		f.taken = true
	default:
		return inTheWay(full, info)
	}
	return nil
}

// lookAtFile notes what is now in a job's place.
func (p *planner) lookAtFile(j *job) error {
	full := filepath.Join(p.dir, j.Path)
	info, err := os.Lstat(full)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	j.taken = true
	switch {
	case info.IsDir():
		return p.ownsAll(j.Path)
	case p.last.paths[j.Path] || p.last.damaged:
		if info.Mode().IsRegular() {
			j.size = info.Size()
		}
	case !p.recased(j.Path, info):
		return inTheWay(full, info)
	}
	return nil
}

// ownsAll checks that a folder will be empty once the last build's files are gone.
func (p *planner) ownsAll(name string) error {
	return fs.WalkDir(os.DirFS(p.dir), name, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || p.last.paths[name] {
			return err
		}
		return inTheWay(filepath.Join(p.dir, name), nil)
	})
}

// recased reports whether a file is one of the last build's under another
// letter case, as it is after a rename on Windows or macOS.
func (p *planner) recased(name string, info fs.FileInfo) bool {
	if p.folded == nil {
		p.folded = map[string]string{}
		for old := range p.last.paths {
			p.folded[strings.ToLower(old)] = old
		}
	}
	old, err := os.Lstat(filepath.Join(p.dir, p.folded[strings.ToLower(name)]))
	return err == nil && os.SameFile(old, info)
}

func inTheWay(name string, info fs.FileInfo) error {
	if info != nil && info.Mode()&fs.ModeSymlink != 0 {
		return fmt.Errorf("%s is a symbolic link, and Loremaster does not write through one; remove it and build again", name)
	}
	return fmt.Errorf("%s is in the way of the site, and Loremaster did not write it; move it and build again", name)
}
