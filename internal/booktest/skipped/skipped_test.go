// Package skipped says, once in a run of all the tests, which checks are left out for want of ../shared.
package skipped

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"loremaster/internal/booktest"
)

func TestMain(m *testing.M) {
	if booktest.HasShared() {
		m.Run()
		return
	}
	// Go caches a result only after m.Run, so this is said on every run.
	packages, err := packagesThatNeedShared(os.DirFS("../../.."))
	if err != nil {
		panic(err)
	}
	announce("SKIPPED, as ../shared is not here: the checks against reference material in " + strings.Join(packages, ", "))
}

// announce writes where the go command does, or else to the terminal, since "go test ./..." hides what a passing package prints.
func announce(line string) {
	for _, name := range []string{fmt.Sprintf("/proc/%d/fd/2", os.Getppid()), "/dev/tty"} {
		if out, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0); err == nil {
			fmt.Fprintln(out, line)
			out.Close()
			return
		}
	}
	fmt.Println(line)
}

var readsShared = regexp.MustCompile(`booktest\.(Shared|SharedCSV|Corpus)\(t,`)

func packagesThatNeedShared(project fs.FS) (packages []string, err error) {
	err = fs.WalkDir(project, ".", func(name string, entry fs.DirEntry, err error) error {
		if (name == "node_modules" || name == "internal/booktest") && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(project, name)
		if readsShared.Match(source) && !slices.Contains(packages, path.Dir(name)) {
			packages = append(packages, path.Dir(name))
		}
		return err
	})
	return packages, err
}

func TestEachPackageThatNeedsSharedIsNamedOnce(t *testing.T) {
	packages, err := packagesThatNeedShared(fstest.MapFS{
		"dice/a_test.go":  {Data: []byte(`booktest.SharedCSV(t, "odds.csv")`)},
		"dice/b_test.go":  {Data: []byte(`booktest.Shared(t, "rolls")`)},
		"table/a_test.go": {Data: []byte(`booktest.Site(t)`)},
	})
	if err != nil || !slices.Equal(packages, []string{"dice"}) {
		t.Errorf("got %q, %v", packages, err)
	}
}
