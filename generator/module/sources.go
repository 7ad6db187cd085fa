package module

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// dependency is the one module that the widget imports.
const dependency = "rsc.io/qr"

// recipe goes up whenever this package would make another module from the same sources.
const recipe = 4

// sources holds the files of a Go module by path.
type sources map[string][]byte

// readSources leaves out tests and the generator's dependencies, so that they
// are neither downloaded for the module nor a reason to compile it again.
func readSources(tree fs.FS) (sources, error) {
	files := sources{}
	if err := files.add(tree, "."); err != nil {
		return nil, err
	}
	mod := files["go.mod"]
	files["go.mod"] = []byte(linesOf(mod, "module") + linesOf(mod, "go") + "require (\n" + linesOf(mod, dependency) + ")\n")
	files["go.sum"] = []byte(linesOf(files["go.sum"], dependency))
	return files, nil
}

// add puts the files of a tree under a folder.
func (s sources) add(tree fs.FS, folder string) error {
	return fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case name == "go.mod" || name == "go.sum" || path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			s[path.Join(folder, name)], err = fs.ReadFile(tree, name)
		}
		return err
	})
}

// linesOf returns the lines that start with a word.
func linesOf(file []byte, word string) string {
	var found strings.Builder
	for line := range strings.Lines(string(file)) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, word+" ") {
			found.WriteString(line + "\n")
		}
	}
	return found.String()
}

func (s sources) hash() string {
	sum := sha256.New()
	fmt.Fprintln(sum, recipe, buildFlags)
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintln(sum, name, len(s[name]))
		sum.Write(s[name])
	}
	return fmt.Sprintf("%x", sum.Sum(nil)[:12])
}

func (s sources) writeTo(dir string) error {
	for name, content := range s {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o600); err != nil {
			return err
		}
	}
	return nil
}
