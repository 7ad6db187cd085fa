package load

import (
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"

	"loremaster/generator/games"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
)

// Loader reads one site, as often as it changes. It is not safe for concurrent use.
type Loader struct {
	dir   string
	games games.Set

	// The rest is from the last Load.
	root    walk.Root
	last    map[walk.File]*parsed
	own     ownKinds
	theme   *theme
	folders []string
}

// New returns a loader for the site in a folder, or for the bundled books if dir is "".
// The site takes those of the offered games that it uses.
func New(dir string, offered games.Set) *Loader { return &Loader{dir: dir, games: offered} }

// Folders lists the folders that the last Load looked in, for a watcher.
func (l *Loader) Folders() []string { return l.folders }

// Load reads the files that have changed since it was last called. It returns
// all that could be read, never nil, with the problems of every file.
func (l *Loader) Load() (*Files, problem.List) {
	var problems problem.List
	own := l.list(&problems)
	config := &Config{Title: defaultTitle, Place: func(string) problem.Place { return problem.In(layout.ConfigName) }}
	var all []*parsed
	if len(own) > 0 && own[0].Path == layout.ConfigName {
		all = l.readAll(own[:1])
		config = all[0].config
		own = own[1:]
	} else {
		problems.Add(problem.Place{}, "%s", NotASite(l.dir))
		own = nil
	}
	// A site is a stack of layers, each of which hides the files of those before it.
	if l.dir != "" {
		all = append(all, l.readAll(inherited(config))...)
	}
	l.declare(own)
	all = append(all, l.readAll(own)...)
	l.remember(all)
	for _, p := range all {
		problems = append(problems, p.problems...)
	}
	files := l.gather(config, all, &problems)
	return files, problems
}

// readAll reads files on all cores.
func (l *Loader) readAll(files []walk.File) []*parsed {
	all := make([]*parsed, len(files))
	var taken atomic.Int64
	next := func() int { return int(taken.Add(1)) - 1 }
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := next(); i < len(files); i = next() {
				all[i] = l.read(files[i])
			}
		})
	}
	workers.Wait()
	return all
}

// remember keeps what was read for the next Load, and adds the folders of the files that others name.
func (l *Loader) remember(all []*parsed) {
	l.last = make(map[walk.File]*parsed, len(all))
	for _, p := range all {
		l.last[p.File] = p
		for _, stamp := range p.stamps {
			if stamp.Disk != "" && stamp.Disk != p.Disk {
				l.folders = append(l.folders, filepath.Dir(stamp.Disk))
			}
		}
	}
}
