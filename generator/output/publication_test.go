package output

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func publication(root string, site tree) Publication {
	return Publication{Dir: filepath.Join(root, "www/public"), Files: filesOf(site), Zip: filepath.Join(root, "zips/site.zip")}
}

func TestAPublicationReplacesTheFolderAndTheZip(t *testing.T) {
	root, fresh := t.TempDir(), t.TempDir()
	for _, each := range []Publication{publication(root, first), publication(root, second), publication(fresh, second)} {
		_, err := each.Write()
		must(t, err)
	}
	same(t, contents(t, fresh), contents(t, root))
	archive, err := zip.OpenReader(filepath.Join(root, "zips/site.zip"))
	must(t, err)
	defer archive.Close()
	if home, _ := fs.ReadFile(archive, "index.html"); string(home) != "HOME" || len(archive.File) != len(second) {
		t.Errorf("the zip has %d files, and its home page says %q", len(archive.File), home)
	}
}

func TestAFailedPublicationChangesNothing(t *testing.T) {
	failures := map[string]func(p *Publication, root string){
		"a page":                   func(p *Publication, _ string) { p.Files = append(p.Files, failing("bad.html", errors.New("no"))) },
		"a zip under a file":       func(p *Publication, root string) { p.Zip = filepath.Join(root, "notes.md/site.zip") },
		"a zip that is the folder": func(p *Publication, _ string) { p.Zip = p.Dir },
		"a zip that is a page":     func(p *Publication, _ string) { p.Zip = filepath.Join(p.Dir, "index.html") },
		"the last step":            func(p *Publication, _ string) { p.Finish = func() error { return errors.New("no") } },
	}
	for name, spoil := range failures {
		for when, earlier := range map[string]tree{"the first time": nil, "over an earlier one": first} {
			t.Run(name+" "+when, func(t *testing.T) {
				root := t.TempDir()
				put(t, root, "notes.md", "mine")
				if earlier != nil {
					_, err := publication(root, earlier).Write()
					must(t, err)
				}
				before := contents(t, root)
				spoilt := publication(root, second)
				spoil(&spoilt, root)
				if _, err := spoilt.Write(); err == nil {
					t.Error("it did not fail")
				}
				same(t, before, contents(t, root))
			})
		}
	}
}

// A file cannot be moved to its place once others have been.
func TestAFailureHalfwayThroughTheMovesIsTakenBack(t *testing.T) {
	dir := built(t, tree{"a/index.html": "a", "stale/index.html": "stale", "z/index.html": "z"})
	before := contents(t, dir)
	files := []File{Bytes("a/index.html", []byte("new a")), Bytes("z/index.html", []byte("new z"))}
	loseTheLastStagedFile := func(done, total int) {
		if done == total {
			_ = os.Remove(filepath.Join(dir, stageName, "1"))
		}
	}
	if _, err := Write(dir, files, loseTheLastStagedFile); err == nil {
		t.Error("it did not fail")
	}
	same(t, before, contents(t, dir))
}
