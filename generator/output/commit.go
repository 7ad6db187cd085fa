package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
)

// commit sets the stale files aside, and then moves the staged ones to their places.
func (w *writer) commit(wanted map[string]bool) (stats Stats, err error) {
	for old := range w.last.paths {
		if wanted[old] {
			continue
		}
		if err := w.remove(old, w.setAside); err != nil {
			return stats, err
		}
		stats.Removed++
	}
	for i, job := range w.jobs {
		if !job.written {
			stats.Unchanged++
			continue
		}
		stats.Written++
		if !job.taken {
			continue
		}
		if err := w.place(i); err != nil {
			return stats, err
		}
	}
	if w.last.damaged {
		stats.Warning = fmt.Sprintf("%s was damaged and has been written afresh; "+
			"pages that the site no longer has may be left in the folder", filepath.Join(w.dir, ManifestName))
	}
	return stats, nil
}

// backupName is a free name in the staging folder.
func (w *writer) backupName() string {
	return filepath.Join(w.stage, "old-"+strconv.Itoa(len(w.undo)))
}

// setAside moves a file to the staging folder.
func (w *writer) setAside(name string) error {
	if err := w.makeStage(); err != nil {
		return err
	}
	return w.moveAway(name, w.backupName())
}

func (w *writer) moveAway(name, backup string) error {
	if err := os.Rename(name, backup); err != nil {
		return asPathError(name, err)
	}
	w.undo = append(w.undo, func() error { return putBack(backup, name) })
	return nil
}

// backUp keeps a file that is about to be replaced. Where the disk has hard links, the file
// stays in its place meanwhile, so a server that reads the folder never misses it.
func (w *writer) backUp(name, backup string) error {
	if os.Link(name, backup) != nil {
		return w.moveAway(name, backup)
	}
	w.undo = append(w.undo, func() error { return putBack(backup, name) })
	return nil
}

func putBack(backup, name string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.Rename(backup, name)
}

// place moves a job's file from the staging folder to its place.
func (w *writer) place(i int) error {
	address := w.jobs[i].Path
	name := filepath.Join(w.dir, address)
	existing, err := os.Lstat(name)
	switch {
	case err != nil:
		// Its folder may have gone with the stale files.
		err = os.MkdirAll(filepath.Dir(name), 0o777)
		w.undo = append(w.undo, func() error { return w.remove(address, os.Remove) })
	case existing.IsDir():
		// The plan has found that no file is left in it.
		err = w.setAside(name)
		w.undo = append(w.undo, func() error { return w.remove(address, os.Remove) })
	default:
		err = w.backUp(name, w.backupName())
	}
	if err != nil {
		return err
	}
	return asPathError(name, os.Rename(w.staged(i), name))
}

// takeBack undoes all that a failed build did to the site's files.
func (w *writer) takeBack() (failures error) {
	for _, undo := range slices.Backward(w.undo) {
		failures = errors.Join(failures, undo())
	}
	for _, job := range w.jobs {
		if job.written && !job.taken {
			failures = errors.Join(failures, w.remove(job.Path, os.Remove))
		}
	}
	return failures
}

// remove gets rid of one of Loremaster's files, and of the folders that it leaves
// empty. It follows no link, and leaves a folder that has taken the file's name.
func (w *writer) remove(address string, discard func(name string) error) error {
	for parent := path.Dir(address); parent != "."; parent = path.Dir(parent) {
		if info, err := os.Lstat(filepath.Join(w.dir, parent)); err == nil && !info.IsDir() {
			return nil
		}
	}
	name := filepath.Join(w.dir, address)
	if info, err := os.Lstat(name); err == nil && !info.IsDir() {
		if err := discard(name); err != nil {
			return err
		}
	}
	for parent := path.Dir(address); parent != "."; parent = path.Dir(parent) {
		if err := os.Remove(filepath.Join(w.dir, parent)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return nil
}
