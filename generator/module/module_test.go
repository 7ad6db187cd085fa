package module

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"golang.org/x/sync/errgroup"

	"loremaster/generator/cache"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

func tinySources(t *testing.T, more fstest.MapFS) sources {
	t.Helper()
	more["go.mod"] = &fstest.MapFile{Data: []byte("module tiny\r\n\r\ngo 1.26.0\r\n\r\nrequire example.org/not/needed v1.0.0\r\n")}
	more["cmd/widget/main.go"] = &fstest.MapFile{Data: []byte("package main\n\nfunc main() {}\n")}
	files, err := readSources(more)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestOnlyCodeCountsInTheHash(t *testing.T) {
	bare := tinySources(t, fstest.MapFS{}).hash()
	for name, counts := range map[string]bool{"rules/a.go": true, "rules/a_test.go": false, "rules/testdata/a.go": false,
		"rules/a.md": false} {
		if changed := tinySources(t, fstest.MapFS{name: {}}).hash() != bare; changed != counts {
			t.Errorf("adding %s changed the hash: %v", name, changed)
		}
	}
}

func TestADamagedCacheAndTwoBuildsAtOnceGiveTheSameModule(t *testing.T) {
	files, folder := tinySources(t, fstest.MapFS{}), cache.Folder(t.TempDir())
	first, err := load(files, folder)
	if err != nil {
		t.Fatal(err)
	}
	names, _ := filepath.Glob(filepath.Join(string(folder), "module-*"))
	if len(names) != 1 {
		t.Fatalf("the cache holds %v", names)
	}
	packed, _ := os.ReadFile(names[0])
	flipped := bytes.Clone(packed)
	flipped[len(flipped)/2] ^= 1
	for _, damaged := range [][]byte{packed[:len(packed)/2], flipped} {
		if err := os.WriteFile(names[0], damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		var builds errgroup.Group
		for range 2 {
			builds.Go(func() error {
				again, err := load(files, folder)
				if err == nil && (again.Name != first.Name || !bytes.Equal(again.Runtime, first.Runtime)) {
					t.Errorf("got %s, want %s", again.Name, first.Name)
				}
				return err
			})
		}
		if err := builds.Wait(); err != nil {
			t.Fatal(err)
		}
		if mended, _ := os.ReadFile(names[0]); !bytes.Equal(mended, packed) {
			t.Error("the cache was not mended")
		}
	}

	t.Setenv("PATH", t.TempDir())
	if _, err := load(files, folder); err != nil {
		t.Errorf("with a warm cache and no Go: %v", err)
	}
	if _, err := load(files, cache.Folder(t.TempDir())); !errors.Is(err, errNoGo) {
		t.Errorf("with no cache and no Go: %v", err)
	}
}

// The largest module misses its budget of 1.8 MB, as docs/developers/performance.md says. Its limit here stops it growing unseen.
func TestTheModulesAreWithinTheirLimits(t *testing.T) {
	for name, c := range map[string]struct {
		load  func() (*Module, error)
		limit int
	}{
		"the module that rolls": {Recipe{Kits: tool.Kits{table.Kit}}.Module, 1_000_000},
		"the largest module":    {Load, 2_300_000},
	} {
		module, err := c.load()
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: %d bytes gzipped", name, len(module.Gzip))
		if len(module.Gzip) > c.limit {
			t.Errorf("%s passes its limit of %d", name, c.limit)
		}
	}
}

func BenchmarkWarmLoad(b *testing.B) {
	module, err := Load()
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		_, _ = Load()
	}
	b.ReportMetric(float64(len(module.Gzip))/1000, "KB-gzipped")
}
