package load

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"loremaster/generator/games"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

// Loader reads one site, as often as it changes. It is not safe for concurrent use.
type Loader struct {
	dir     string
	games   games.Set
	root    string // dir, absolute and with its links followed
	last    map[file]*parsed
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
	config := &Config{Title: "Rules", Place: func(string) problem.Place { return problem.In(configName) }}
	var all []*parsed
	if len(own) > 0 && own[0].path == configName {
		all = []*parsed{l.read(own[0], l.last[own[0]])}
		config, own = all[0].config, own[1:]
	} else {
		own = nil
		problems.Add(problem.Place{}, "%s", NotASite(l.dir))
	}
	if l.dir != "" {
		own = append(inherited(config), own...)
	}
	all = append(all, l.readAll(own)...)
	l.last = make(map[file]*parsed, len(all))
	for _, p := range all {
		l.last[p.file] = p
		problems = append(problems, p.problems...)
		for _, named := range p.stamps[min(1, len(p.stamps)):] {
			if named.disk != "" {
				l.folders = append(l.folders, filepath.Dir(named.disk))
			}
		}
	}
	return l.gather(config, all, &problems), problems
}

// list finds the site's own files, with site.toml first.
func (l *Loader) list(problems *problem.List) []file {
	files := slices.Clone(bundledFiles())
	if l.dir != "" {
		l.root, _ = filepath.Abs(l.dir)
		if root, err := filepath.EvalSymlinks(l.root); err == nil {
			l.root = root
		}
		w := &walker{root: l.root, problems: problems, folders: []string{l.root}}
		for _, name := range append([]string{configName, lockName}, sourceFolders...) {
			w.top(name)
		}
		w.loose()
		files, l.folders = w.files, w.folders
	}
	slices.SortStableFunc(files, func(a, b file) int {
		return cmp.Or(rank(a.path)-rank(b.path), strings.Compare(a.path, b.path))
	})
	return files
}

// rank puts site.toml first, and themes/default/ under the rest of themes/.
func rank(name string) int {
	switch {
	case name == configName:
		return 0
	case strings.HasPrefix(name, "themes/default/"):
		return 1
	}
	return 2
}

func (l *Loader) readAll(files []file) []*parsed {
	all := make([]*parsed, len(files))
	var next atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(files); i = int(next.Add(1)) - 1 {
				all[i] = l.read(files[i], l.last[files[i]])
			}
		})
	}
	group.Wait()
	return all
}

func (l *Loader) gather(config *Config, all []*parsed, problems *problem.List) *Files {
	files := &Files{Dir: l.dir, Config: *config, Unread: map[string]bool{}}
	var themed []*parsed
	for _, p := range all {
		files.Records = append(files.Records, p.records...)
		for _, id := range p.unread {
			files.Unread[id], files.Unread[names.Fold(id)] = id != "", names.Fold(id) != ""
		}
		switch p.role {
		case lockFile:
			files.Locks = append(files.Locks, p.source)
		case themeFile:
			themed = append(themed, p)
		default:
		}
	}
	for _, p := range published(all, problems) {
		switch {
		case p.page == nil:
			files.Assets = append(files.Assets, p.publish(config.AllowHTML, problems))
		case p.page.Front.Draft:
			files.Drafts = append(files.Drafts, p.page.Path)
		default:
			files.Pages = append(files.Pages, p.page)
		}
	}
	files.Offered, files.Games = l.games, gamesUsed(l.games, files.Records, themed)
	l.theme = layTheme(themed, files.Offered, files.Games, l.theme)
	files.Theme, files.ThemeSources = l.theme, l.theme.sources
	return files
}

// published returns the pages and assets by path, less the bundled ones that
// the site hides.
func published(all []*parsed, problems *problem.List) (kept []*parsed) {
	bundled := map[string]int{}
	for i, p := range all {
		if p.role != pageFile && p.role != assetFile {
			continue
		}
		name := p.path
		if p.role == pageFile {
			name = strings.TrimSuffix(name, path.Ext(name))
			if folder, ok := strings.CutSuffix(name, "/index"); ok {
				name = folder + "/_index"
			}
		}
		if at, hides := bundled[name]; hides && p.disk != "" {
			kept[at] = p
			delete(bundled, name)
		} else if p.disk != "" && i > 0 && all[i-1].disk != "" && all[i-1].path == p.path {
			problems.Add(problem.In(p.path), "two files have this name, with its accents stored in different ways; remove one")
		} else if kept = append(kept, p); p.disk == "" {
			bundled[name] = len(kept) - 1
		}
	}
	slices.SortFunc(kept, func(a, b *parsed) int { return strings.Compare(a.path, b.path) })
	return kept
}

func (f file) asset() ([]byte, error) {
	// An asset is read long after it was listed, and may have become a link since.
	if now, err := filepath.EvalSymlinks(f.disk); f.disk != "" && err == nil && now != f.disk {
		return nil, fs.ErrNotExist
	}
	var content bytes.Buffer
	_, err := readFile(f, MaxAssetBytes, &content)
	return content.Bytes(), err
}
