package books

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loremaster/generator/games"
	"loremaster/internal/games/battletech"
	"loremaster/internal/games/crusade"
	"loremaster/internal/shelf"
)

// files holds texts by their paths.
type files map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) writeTo(t testing.TB, dir string) string {
	t.Helper()
	for name, text := range f {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

func (f files) zipped() string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		entry, _ := archive.Create(name) // a buffer cannot fail
		_, _ = entry.Write([]byte(f[name]))
	}
	_ = archive.Close()
	return packed.String()
}

const partPath = shelf.PublishedFolder + "1.zip"

// builtWith is a built site whose book is one zip.
func builtWith(packed string) files {
	piece := shelf.Piece{At: partPath, Size: int64(len(packed)), CRC32: crc32.ChecksumIEEE([]byte(packed))}
	about := shelf.About{Format: 1, Name: "lancers", Title: "Lancers"}
	index, _ := json.Marshal(shelf.Index{About: about, Pieces: []shelf.Piece{piece}})
	return files{shelf.IndexPath: string(index), partPath: packed}
}

func rule(id, more string) string {
	return "[[rule]]\nid = '" + id + "'\nname = 'The " + id + "'\n" + more + "\n"
}

func edition(text string) files {
	return builtWith(files{"data/rules.toml": rule("charge", "text = '"+text+"'")}.zipped())
}

// club is a site under test, with all that its commands have said.
type club struct {
	*Site
	said *strings.Builder
}

func newClub(t testing.TB, own files) club {
	t.Helper()
	said := &strings.Builder{}
	return club{said: said, Site: &Site{
		Dir:         own.writeTo(t, files{configName: "title = 'Club'"}.writeTo(t, t.TempDir())),
		Offered:     games.Set{battletech.Game, crusade.Game},
		Out:         said,
		Warn:        func(message string) { said.WriteString(message + "\n") },
		Downloading: func() (func(int64, int64), func()) { return func(int64, int64) {}, func() {} },
	}}
}

// built resolves the site, which must have no error.
func (c club) built(t *testing.T) state {
	t.Helper()
	now := c.resolve(nil, nil)
	for _, p := range errorsIn(now.problems) {
		t.Errorf("%s: %s", p.Place, p.Message)
	}
	return now
}

func (c club) contents(t *testing.T) files {
	t.Helper()
	found, folder := files{}, os.DirFS(c.Dir)
	must(t, fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		content, _ := fs.ReadFile(folder, name) // a folder has none
		found[name] = string(content)
		return err
	}))
	return found
}

// refuses checks that a command fails with some words, and changes nothing.
func (c club) refuses(t *testing.T, words string, command func() error) {
	t.Helper()
	before := c.contents(t)
	if err := command(); err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want an error with %q", err, words)
	}
	if difference := cmp.Diff(before, c.contents(t)); difference != "" {
		t.Errorf("the site has changed:\n%s", difference)
	}
}

func (c club) mustAdd(t *testing.T, source files) (dir string) {
	t.Helper()
	dir = source.writeTo(t, t.TempDir())
	must(t, c.Add(t.Context(), dir, "", Allow{}))
	return dir
}

func (c club) updateAll(t *testing.T) error {
	return errors.Join(c.Update(t.Context(), "", "", Allow{})...)
}
