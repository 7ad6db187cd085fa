package output

import (
	"fmt"
	"maps"
	"path/filepath"
)

// Stats says what a build did to the folder.
type Stats struct {
	Written, Unchanged, Removed int
	// Warning is set if the manifest was damaged.
	Warning string
}

// Write makes dir hold the files, or else leaves it as it was. progress may be nil.
func Write(dir string, files []File, progress func(done, total int)) (Stats, error) {
	return Publication{Dir: dir, Files: files, Progress: progress}.Write()
}

// Publication is a site and what is written along with it: all of it, or none.
type Publication struct {
	Dir   string
	Files []File
	// Zip, if set, names an archive to make of the site.
	Zip string
	// Finish, if set, is the last step. It must itself change nothing if it fails.
	Finish func() error
	// Progress, if set, is told how many files have been rendered.
	Progress func(done, total int)
}

// Write writes the publication. New files go straight to their places, and
// changed ones wait in a staging folder until all have rendered. What they
// replace is kept there until the end, so that any failure can be taken back.
// The manifest names a file before it is written, so the next build can tidy
// up after one that was killed.
func (p Publication) Write() (Stats, error) {
	p.Dir = filepath.Clean(p.Dir)
	wanted, err := pathsOf(p.Files)
	if err != nil {
		return Stats{}, err
	}
	claimed, err := claimFolder(p.Dir)
	if err != nil {
		return Stats{}, Explain(err)
	}
	stats, err := p.writeClaimed(wanted)
	if err != nil {
		claimed.abandon()
		return Stats{}, Explain(err)
	}
	claimed.release()
	return stats, nil
}

func (p Publication) writeClaimed(wanted map[string]bool) (Stats, error) {
	last, err := readManifest(p.Dir)
	if err != nil {
		return Stats{}, err
	}
	jobs, err := plan(p.Dir, last, p.Files)
	if err != nil {
		return Stats{}, err
	}
	w := newWriter(p.Dir, jobs, last)
	w.sweep()
	defer w.sweep()

	manifestBefore := last.text
	oldAndNew := maps.Clone(last.paths)
	maps.Copy(oldAndNew, wanted)
	manifestDuring := manifestText(oldAndNew)
	if err := last.save(p.Dir, manifestDuring); err != nil {
		return Stats{}, err
	}
	manifestAfter := manifestDuring
	if len(oldAndNew) > len(wanted) {
		manifestAfter = manifestText(wanted)
	}
	stats, err := p.runSteps(w, wanted, manifestAfter)
	if err == nil {
		return stats, nil
	}
	if w.takeBack() != nil {
		// The manifest must go on naming whatever is left.
		manifestBefore = manifestDuring
	}
	w.sweep() // first, as a full disk needs the room
	last.restore(p.Dir, manifestBefore)
	return Stats{}, err
}

func (p Publication) runSteps(w *writer, wanted map[string]bool, manifest []byte) (Stats, error) {
	if err := w.renderAll(p.Progress); err != nil {
		return Stats{}, err
	}
	stats, err := w.commit(wanted)
	if err != nil {
		return Stats{}, err
	}
	if err := w.last.save(p.Dir, manifest); err != nil {
		return Stats{}, err
	}
	if p.Zip != "" {
		if err := w.placeZip(p.Zip, wanted); err != nil {
			return Stats{}, err
		}
	}
	if p.Finish != nil {
		return stats, p.Finish()
	}
	return stats, nil
}

func pathsOf(files []File) (map[string]bool, error) {
	paths := make(map[string]bool, len(files))
	for _, file := range files {
		if !allowed(file.Path) {
			return nil, fmt.Errorf("%q cannot be the name of a file in the site", file.Path)
		}
		if paths[file.Path] {
			return nil, fmt.Errorf("two files of the site have the address %s", file.Path)
		}
		paths[file.Path] = true
	}
	return paths, nil
}
