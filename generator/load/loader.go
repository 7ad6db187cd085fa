package load

import (
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"loremaster"
	"loremaster/generator/games"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
	"loremaster/internal/shelf"
)

// Loader reads one site, as often as it changes. It is not safe for concurrent use.
type Loader struct {
	dir   string
	games games.Set
	tried map[string]string // set by TryBooks

	// The rest is from the last Load.
	root    walk.Root
	last    map[walk.File]*parsed
	books   []*shelf.Book
	own     ownKinds
	guest   *guest // nil for a site that is laid out in our own way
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
	config, all := l.loadConfig(&problems)
	own := l.listOwn(config, all != nil, &problems)
	layered := l.stack(config, own, &problems)
	l.declare(layered)
	all = append(all, l.readAll(layered)...)
	var ofGuest []*parsed
	if l.guest != nil {
		ofGuest = l.readGuest()
	}
	l.remember(slices.Concat(all, ofGuest))
	for _, p := range slices.Concat(all, ofGuest) {
		if !l.inLenientBook(p) {
			problems = append(problems, p.problemsUnder(config)...)
		}
	}
	files := l.gather(config, all, ofGuest, &problems)
	files.Shelf = shelf.Shelf{Books: l.books, Own: l.shared(files, slices.Concat(all, ofGuest))}
	return files, problems
}

// loadConfig reads site.toml. If there is none, read is nil.
func (l *Loader) loadConfig(problems *problem.List) (config *Config, read []*parsed) {
	found := []walk.File{{Path: layout.ConfigName, In: loremaster.Bundled}}
	if l.dir != "" {
		l.root = walk.RootAt(l.dir)
		walker := l.root.Walk(problems)
		walker.Add(layout.ConfigName)
		found, l.folders = walker.Files, walker.Folders
	}
	if len(found) == 0 || found[0].Path != layout.ConfigName {
		return guestConfig(), nil
	}
	read = l.readAll(found)
	return read[0].config, read
}

// listOwn lists the files that are laid out in our own way, and sets l.guest if there are others.
func (l *Loader) listOwn(config *Config, hasConfig bool, problems *problem.List) (own []walk.File) {
	l.guest = nil
	var found problem.List
	switch {
	case !hasConfig && !IsGuest(l.dir):
		problems.Add(problem.Place{}, "%s", NotASite(l.dir))
		config.Strict = nil
	case l.dir == "" || !l.isGuest(config, hasConfig):
		own = l.list(&found)
	default:
		l.guest = l.meetGuest(config.WrittenFor, &found)
		if hasConfig {
			own = l.ownFilesOfGuest(l.guest, &found)
		}
	}
	if config.Lenient() {
		found = asWarnings(found)
	}
	*problems = append(*problems, found...)
	return own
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
