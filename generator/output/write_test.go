package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type tree = map[string]string

var (
	first  = tree{"index.html": "home", "rain/index.html": "rain", "a/b/index.html": "b", "turns": "file", "folder/x": "x"}
	second = tree{
		"index.html": "HOME", "storm/index.html": "rain", "a/b/index.html": "b", "turns/index.html": "page", "folder": "file",
	}
)

func filesOf(site tree) (files []File) {
	for path, text := range site {
		files = append(files, Bytes(path, []byte(text)))
	}
	return files
}

func failing(path string, err error) File {
	return File{Path: path, Render: func(*bytes.Buffer) error { return err }}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func build(t *testing.T, dir string, site tree) Stats {
	t.Helper()
	stats, err := Write(dir, filesOf(site), nil)
	must(t, err)
	return stats
}

func built(t *testing.T, site tree) string {
	t.Helper()
	dir := t.TempDir()
	build(t, dir, site)
	return dir
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

// contents is every file and folder under dir.
func contents(t *testing.T, dir string) tree {
	t.Helper()
	found := tree{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(text)
		return err
	}))
	return found
}

func same(t *testing.T, want, got tree) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got\n%s", diff)
	}
}

func TestARebuildEqualsAFreshBuild(t *testing.T) {
	dir := built(t, first)
	got := build(t, dir, second)
	want := Stats{Written: 4, Unchanged: 1, Removed: 3}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	same(t, contents(t, built(t, second)), contents(t, dir))
}

func TestNoChangeWritesNothing(t *testing.T) {
	dir := built(t, first)
	before := map[string]fs.FileInfo{}
	for name := range contents(t, dir) {
		before[name], _ = os.Stat(filepath.Join(dir, name))
	}
	build(t, dir, first)
	for name, was := range before {
		if now, _ := os.Stat(filepath.Join(dir, name)); !os.SameFile(was, now) || !was.ModTime().Equal(now.ModTime()) {
			t.Errorf("%s was touched", name)
		}
	}
}

func TestDamageIsRepaired(t *testing.T) {
	for _, manifest := range []string{"", "\x00\xffjunk", "00000000 \"notes.md\"\n" + manifestLine("../outside")} {
		dir := built(t, first)
		put(t, dir, "notes.md", "mine")
		put(t, dir, "../outside", "mine")
		want := contents(t, dir)
		put(t, dir, "index.html", "edit")
		put(t, dir, ManifestName, manifest)
		must(t, os.RemoveAll(filepath.Join(dir, "a")))
		if build(t, dir, first).Warning == "" {
			t.Error("no warning of the damaged manifest")
		}
		same(t, want, contents(t, dir))
		_, err := os.Stat(filepath.Join(dir, "../outside"))
		must(t, err)
	}
}

func TestOtherPeoplesFilesAreSafe(t *testing.T) {
	refused := func(dir string, site tree, says string) {
		t.Helper()
		before := contents(t, dir)
		if _, err := Write(dir, filesOf(site), nil); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("got %v, want a refusal that says %s", err, says)
		}
		same(t, before, contents(t, dir))
	}
	dir := t.TempDir()
	put(t, dir, "notes.md", "mine")
	refused(dir, first, dir)

	dir = t.TempDir()
	put(t, dir, "CNAME", "example.org")
	put(t, dir, ".nojekyll", "")
	build(t, dir, first)
	put(t, dir, "rain/notes.md", "mine")
	refused(dir, tree{"rain/notes.md": "ours"}, "did not write")
	refused(dir, tree{"rain": "ours"}, "did not write")
	refused(dir, tree{"../up": "ours"}, "cannot be the name")
	build(t, dir, second)
	if got := contents(t, dir); got["rain/notes.md"] != "mine" || got["CNAME"] != "example.org" {
		t.Errorf("got %v", got)
	}
}

func TestNothingGoesThroughALink(t *testing.T) {
	dir, elsewhere := built(t, first), t.TempDir()
	put(t, elsewhere, "index.html", "mine")
	want := contents(t, elsewhere)
	for name, target := range map[string]string{"rain": elsewhere, "index.html": filepath.Join(elsewhere, "index.html")} {
		must(t, os.RemoveAll(filepath.Join(dir, name)))
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	if _, err := Write(dir, filesOf(first), nil); err == nil || !strings.Contains(err.Error(), "symbolic link") {
		t.Errorf("got %v, want a refusal", err)
	}
	build(t, dir, second)
	same(t, want, contents(t, elsewhere))
}

func TestAFailedRenderLeavesTheLastSite(t *testing.T) {
	dir := built(t, first)
	want := contents(t, dir)
	files := append(filesOf(second), failing("bad/index.html", errors.New("no such template")))
	if _, err := Write(dir, files, nil); err == nil || err.Error() != "bad/index.html: no such template" {
		t.Errorf("got %v", err)
	}
	same(t, want, contents(t, dir))
}

// A copy of the folder taken during a build is what a kill would leave.
func TestAKilledBuildIsPutRight(t *testing.T) {
	dir := built(t, first)
	var killed []string
	_, err := Write(dir, filesOf(second), func(int, int) {
		snapshot := t.TempDir()
		_ = os.CopyFS(snapshot, os.DirFS(dir))
		killed = append(killed, snapshot)
	})
	must(t, err)
	for i, left := range killed {
		next := []tree{first, second}[i%2]
		build(t, left, next)
		same(t, contents(t, built(t, next)), contents(t, left))
	}
}

func TestAFullDiskLeavesTheLastSite(t *testing.T) {
	dir := built(t, first)
	want := contents(t, dir)
	full := &fs.PathError{Op: "write", Path: filepath.Join(dir, stageName, "7"), Err: syscall.ENOSPC}
	files := append(filesOf(second), failing("last.html", full))
	if _, err := Write(dir, files, nil); err == nil || !strings.Contains(err.Error(), dir+": the disk is full") {
		t.Errorf("got %v", err)
	}
	same(t, want, contents(t, dir))
}

func TestAReadOnlyFolder(t *testing.T) {
	dir := built(t, first)
	want := contents(t, dir)
	must(t, os.Chmod(dir, 0o555))
	t.Cleanup(func() { must(t, os.Chmod(dir, 0o755)) })
	obeyPermissions(t)
	if os.Mkdir(filepath.Join(dir, "probe"), 0o777) == nil {
		t.Skip("this user can write anywhere")
	}
	if _, err := Write(dir, filesOf(second), nil); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got %v", err)
	}
	same(t, want, contents(t, dir))
}

func TestTwoBuildsAtOnce(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "public")
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			if _, err := Write(dir, filesOf([]tree{first, second}[i%2]), nil); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := contents(t, dir); !maps.Equal(got, contents(t, built(t, first))) {
		same(t, contents(t, built(t, second)), got)
	}
}

func TestGuard(t *testing.T) {
	site := filepath.Join(t.TempDir(), "club")
	must(t, os.MkdirAll(filepath.Join(site, "content"), 0o777))
	cases := map[string]bool{
		".": false, "..": false, "content": false, "content/out": false, "data/new/out": false, "themes": false,
		"public": true, "../out": true, "contents": true,
	}
	if os.Symlink("content", filepath.Join(site, "link")) == nil {
		cases["link/out"] = false
	}
	for out, fine := range cases {
		if err := Guard(filepath.Join(site, out), site); (err == nil) != fine {
			t.Errorf("--out %s: %v", out, err)
		}
	}
}

func BenchmarkWrite5000Pages(b *testing.B) {
	var files []File
	page := bytes.Repeat([]byte("x"), 9000)
	for i := range 5000 {
		files = append(files, Bytes(fmt.Sprintf("s%d/p%d/index.html", i/100, i), page))
	}
	for b.Loop() {
		_, err := Write(b.TempDir(), files, nil)
		must(b, err)
	}
}
