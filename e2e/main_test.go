// Package e2e tests built sites in Chromium, and briefly in WebKit and Firefox. Each is built by the real command
// and served under a sub-path with the documented Content-Security-Policy.
//
// A plain "go test" runs the tests that call short. The rest run when -run names them, and in a thorough run.
package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"loremaster/generator/chromium"
	"loremaster/internal/booktest"
)

var (
	scratch  string   // a folder that lasts for the whole run
	cleanups []func() // of what the tests share
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "loremaster-e2e-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
	for _, cleanup := range cleanups {
		cleanup()
	}
}

// lacking skips a test for want of a program, unless this is CI, which must have them all.
func lacking(t testing.TB, why any) {
	t.Helper()
	booktest.Lacking(t, why)
}

func must[T any](t testing.TB, get func() (T, error)) T {
	t.Helper()
	value, err := get()
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// shortPass holds the names of the tests that have called short.
var shortPass sync.Map

// short puts a test in the short pass, which every run makes. Call it first.
func short(t *testing.T) { shortPass.Store(t.Name(), true) }

// needChromium comes before any use of the browser. It skips a test that this run leaves out.
func needChromium(t testing.TB) {
	t.Helper()
	test, _, _ := strings.Cut(t.Name(), "/")
	if _, ok := shortPass.Load(test); !ok {
		booktest.Long(t)
	}
	if _, err := chromium.Find(); err != nil {
		lacking(t, err)
	}
}

var browser = sync.OnceValues(func() (context.Context, error) {
	ctx, stop, err := chromium.Start(context.Background())
	if err == nil {
		cleanups = append(cleanups, stop)
	}
	return ctx, err
})

var binary = sync.OnceValues(func() (string, error) {
	path := filepath.Join(scratch, "loremaster.exe")
	if out, err := exec.Command("go", "build", "-o", path, "../cmd/loremaster").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w\n%s", err, out)
	}
	return path, nil
})

// command runs loremaster in an empty folder, and returns what it prints even if it fails.
func command(input string, args ...string) (string, error) {
	path, err := binary()
	if err != nil {
		return "", err
	}
	var complaint strings.Builder
	run := exec.Command(path, args...)
	run.Dir, run.Stdin, run.Stderr = scratch, strings.NewReader(input), &complaint
	out, err := run.Output()
	if err != nil {
		err = fmt.Errorf("loremaster %s: %w\n%s", strings.Join(args, " "), err, &complaint)
	}
	return string(out), err
}

// cli runs loremaster, which must succeed, and returns what it prints.
func cli(t testing.TB, args ...string) string {
	t.Helper()
	return must(t, func() (string, error) { return command("", args...) })
}
