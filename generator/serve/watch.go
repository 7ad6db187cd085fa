package serve

import (
	"context"
	"fmt"
	"hash/maphash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"loremaster/generator/internal/dialect"
	"loremaster/generator/internal/layout"
	"loremaster/generator/load"
	"loremaster/internal/shelf"
)

const (
	// A save is several events. It is over when they pause for this long.
	pause = 8 * time.Millisecond
	// An editor may remove or empty a file before it writes it again.
	midSave = 120 * time.Millisecond
	// Files that never stop changing must not put off a rebuild for ever.
	longestWait = time.Second
	pollEvery   = 300 * time.Millisecond
)

// A watcher waits for a site's files to change. It watches folders, not files,
// since many editors save by putting a new file in the old one's place.
type watcher struct {
	dir     string
	dirInfo fs.FileInfo       // of the folder that was at dir when it was last looked at; nil if none was
	events  *fsnotify.Watcher // nil once the system has refused; the watcher then polls
	folders []string          // the site's own folder first
	rereads int               // for the build under way
	seen    uint64            // the fingerprint of the folders, when polling
	// pagesAtTop is set if any folder at the top of the site may hold pages.
	pagesAtTop bool
}

func newWatcher(dir string) *watcher {
	events, _ := fsnotify.NewBufferedWatcher(1024)
	dirInfo, _ := os.Stat(dir)
	return &watcher{dir: dir, dirInfo: dirInfo, events: events}
}

func (w *watcher) close() {
	if w.events != nil {
		_ = w.events.Close()
		w.events = nil
	}
}

// reread is told the folders that a build has just read, and reports whether
// it should read them again, since it may have seen half of a save.
func (w *watcher) reread(folders []string) bool {
	const mostRereads = 5
	anyNew := w.watch(folders)
	w.rereads++
	switch {
	case w.rereads > mostRereads:
		return false
	case anyNew:
		return true
	case w.events == nil || len(w.events.Events) == 0:
		return false
	}
	return w.awaitSave(context.Background(), time.After(pause))
}

// watch sets the folders. It reports whether any is new, and so may have
// changed between being read and being watched.
func (w *watcher) watch(folders []string) (anyNew bool) {
	before := w.folders
	w.folders = folders
	if w.events != nil {
		anyNew, err := w.subscribe(folders)
		if err == nil {
			return anyNew
		}
		w.close()
		before = nil
	}
	known := setOf(before)
	anyNew = slices.ContainsFunc(folders, func(folder string) bool { return !known[folder] })
	if anyNew {
		w.seen = w.fingerprint()
	}
	return anyNew
}

// subscribe asks the system for the events of these folders and no others.
func (w *watcher) subscribe(folders []string) (anyNew bool, err error) {
	watched := setOf(w.events.WatchList())
	wanted := setOf(folders)
	for folder := range watched {
		if !wanted[folder] {
			_ = w.events.Remove(folder)
		}
	}
	for _, folder := range folders {
		err := w.events.Add(folder)
		if os.IsNotExist(err) && folder == folders[0] {
			w.dirInfo = nil
		}
		if os.IsNotExist(err) || os.IsPermission(err) {
			continue
		}
		if err != nil {
			return false, err
		}
		anyNew = anyNew || !watched[folder]
	}
	return anyNew, nil
}

func setOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// wait returns true when something has been saved, or false when it is time to stop.
func (w *watcher) wait(ctx context.Context) bool {
	w.rereads = 0
	defer w.dirChanged() // notes the folder that the next build will read
	if w.events == nil {
		return w.poll(ctx)
	}
	return w.awaitSave(ctx, nil)
}

// awaitSave waits for a save to start and to be over, and reports whether there
// was one. It gives up on the start when giveUp fires, or never if that is nil.
func (w *watcher) awaitSave(ctx context.Context, giveUp <-chan time.Time) bool {
	lookAtDir := time.NewTicker(pollEvery)
	defer lookAtDir.Stop()
	for {
		select {
		case <-ctx.Done():
			return false
		case <-giveUp:
			return false
		case <-w.events.Errors: // events were lost
			return true
		case <-lookAtDir.C:
			if w.dirChanged() {
				return true
			}
		case event := <-w.events.Events:
			if w.matters(event.Name) {
				return w.awaitEndOfSave(ctx, event.Name)
			}
		}
	}
}

// awaitEndOfSave is given the first file that changed. It returns false only when it is time to stop.
func (w *watcher) awaitEndOfSave(ctx context.Context, first string) bool {
	overdue := time.After(longestWait)
	unfinished := halfSaved{}
	quiet := unfinished.note(first)
	for {
		select {
		case <-ctx.Done():
			return false
		case <-w.events.Errors:
			return true
		case <-quiet:
			return true
		case <-overdue:
			return true
		case event := <-w.events.Events:
			if w.matters(event.Name) {
				quiet = unfinished.note(event.Name)
			}
		}
	}
}

// halfSaved holds the source files that a save has emptied or removed, and may yet write.
type halfSaved map[string]bool

// note looks at a file that has changed, and returns a channel that fires if the save is then over.
func (h halfSaved) note(name string) <-chan time.Time {
	// An editor's own temporary file, under whatever name, is not awaited.
	if isSource(name) && emptyOrGone(name) {
		h[name] = true
	} else {
		delete(h, name)
	}
	if len(h) > 0 {
		return time.After(midSave)
	}
	return time.After(pause)
}

// dirChanged reports whether the site's folder has gone, come back or been swapped for
// another. No event tells of its return, or of a move of any folder above it.
func (w *watcher) dirChanged() bool {
	before := w.dirInfo
	w.dirInfo, _ = os.Stat(w.dir)
	if before == nil && w.dirInfo == nil {
		return false
	}
	return !os.SameFile(before, w.dirInfo) || before.Mode() != w.dirInfo.Mode()
}

func emptyOrGone(name string) bool {
	info, err := os.Lstat(name)
	return err != nil || (info.Mode().IsRegular() && info.Size() == 0)
}

var sourceExtensions = []string{".md", ".markdown", ".toml", ".lock", ".csv", ".tsv", ".html", ".css"}

func isSource(name string) bool {
	return slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(name)))
}

// matters leaves out backups, and whatever else is kept beside site.toml, such
// as the built site or a log.
func (w *watcher) matters(name string) bool {
	base := filepath.Base(name)
	if filepath.Dir(name) == w.folders[0] && !isSource(name) {
		isKnown := slices.Contains(layout.SourceFolders, base) || base == shelf.Folder || slices.Contains(w.folders, name)
		return isKnown || w.pagesAtTop && !load.Ignored(base) && mayBeRead(name)
	}
	return !load.Ignored(base)
}

// mayBeRead reports whether something at the top of another program's folder is a folder, its settings or a picture.
func mayBeRead(name string) bool {
	info, err := os.Stat(name)
	isSettings := slices.Contains([]string{".yml", ".yaml", ".json"}, layout.Extension(name))
	return err == nil && info.IsDir() || isSettings || dialect.IsForReaders(name)
}

func (w *watcher) poll(ctx context.Context) bool {
	for {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pollEvery):
			before := w.seen
			w.seen = w.fingerprint()
			if w.dirChanged() || w.seen != before {
				return true
			}
		}
	}
}

var fingerprintSeed = maphash.MakeSeed()

// fingerprint is a hash of the names, sizes and times of the files that matter.
func (w *watcher) fingerprint() uint64 {
	var hash maphash.Hash
	hash.SetSeed(fingerprintSeed)
	for _, folder := range w.folders {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			name := filepath.Join(folder, entry.Name())
			info, err := entry.Info()
			if err == nil && w.matters(name) {
				_, _ = fmt.Fprintln(&hash, name, info.Size(), info.ModTime().UnixNano())
			}
		}
	}
	return hash.Sum64()
}
