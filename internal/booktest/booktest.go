// Package booktest gives tests the bundled books, and small sites of their own.
package booktest

import (
	"flag"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"testing"

	"loremaster/generator/games"
	"loremaster/generator/load"
	"loremaster/generator/problem"
	"loremaster/generator/site"
	"loremaster/internal/games/battletech"
	"loremaster/internal/games/crusade"
	"loremaster/rules/tool"
)

// Resolve loads and resolves the site in a folder, or the bundled books for "".
func Resolve(dir string) (*site.Site, problem.List) {
	files, problems := load.New(dir, games.Set{battletech.Game, crusade.Game}).Load()
	model, more := new(site.Resolver).Resolve(files)
	return model, append(problems, more...)
}

var bundled = sync.OnceValues(func() (*site.Site, problem.List) {
	collectLessOften()
	return Resolve("")
})

// collectLessOften saves tests a fifth of their time, as each collection has to go
// through the bundled books. Benchmarks keep the pace that the product has.
func collectLessOften() {
	const percentOfGrowth = 400
	if bench := flag.Lookup("test.bench"); bench != nil && bench.Value.String() == "" && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percentOfGrowth)
	}
}

// Site returns the bundled books. That they have no problems is a test of its own.
func Site(t testing.TB) *site.Site {
	t.Helper()
	model, _ := bundled()
	return model
}

// Engine returns an engine over the bundled books, which the caller may change.
func Engine(t testing.TB) *tool.Engine {
	t.Helper()
	engine := *Site(t).Engine
	return &engine
}

// Extend is a site.toml that starts from the bundled books.
const Extend = "title = \"Club\"\nbase_url = \"https://example.org/club/\"\nextends = \"bundled\"\n"

// Write makes a site of these files, by path, and returns its folder. Without a
// site.toml it gets one that starts empty.
func Write(t testing.TB, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	write := func(name, text string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("site.toml", "title = \"Club\"\nbase_url = \"https://example.org/club/\"\n")
	for name, text := range files {
		write(name, text)
	}
	return dir
}

// Own resolves a site of these files, and fails the test if it has an error.
func Own(t testing.TB, files map[string]string) *site.Site {
	t.Helper()
	model, problems := Resolve(Write(t, files))
	if problems.Failed() {
		t.Fatalf("the site has problems:\n%s", problems)
	}
	return model
}
