package api

import (
	"cmp"
	"flag"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const listName = "released.txt"

var record = flag.String("record", "", "add the names in this checkout of a release to "+listName)

func TestEveryReleasedNameIsKept(t *testing.T) {
	text, err := os.ReadFile(listName)
	if err != nil {
		t.Fatal(err)
	}
	released := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	if *record != "" {
		released = slices.AppendSeq(released, maps.Keys(promisesOf(publicPackages(t, *record)).lines))
		slices.Sort(released)
		released = slices.Compact(released)
		if err := os.WriteFile(listName, []byte(strings.Join(released, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if len(released) == 0 {
		t.Fatal(listName, "is empty")
	}
	for _, line := range promisesOf(publicPackages(t, "../..")).broken(released) {
		t.Errorf("this was released, and is gone or has changed: %s", line)
	}
}

var qualifiedName = regexp.MustCompile(`\w[\w/]*\.[A-Z]\w*`)

// broken returns the released promises that are no longer made.
func (p promises) broken(released []string) (lines []string) {
	for _, line := range released {
		name, detail, _ := strings.Cut(line, " ")
		detail, value, isConstant := strings.Cut(detail, " = ")
		// A released type may since have become an alias of another.
		detail = qualifiedName.ReplaceAllStringFunc(detail, func(typeName string) string {
			return cmp.Or(p.aliases[typeName], typeName)
		})
		if isConstant {
			detail += " = " + value
		}
		if !p.lines[name+" "+detail] {
			lines = append(lines, line)
		}
	}
	return lines
}

// publicPackages reads the packages of a checkout that another module could import, as the compiler left them.
func publicPackages(t *testing.T, checkout string) (packages []*types.Package) {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", "list", "-export", "-f", "{{.ImportPath}}\t{{.Dir}}\t{{.Export}}",
		".", "./generator/...", "./rules/...")
	list.Dir = checkout
	list.Stderr = t.Output()
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	compiled := map[string]string{}
	for line := range strings.Lines(string(listed)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		path, dir, export := fields[0], fields[1], fields[2]
		// go test caches a result until a file or folder that the test itself read has changed.
		if _, err := os.ReadDir(dir); err != nil {
			t.Fatal(err)
		}
		if export != "" && !strings.Contains(path+"/", "/internal/") {
			compiled[path] = export
		}
	}
	open := func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) }
	reader := importer.ForCompiler(token.NewFileSet(), "gc", open)
	for path := range compiled {
		pkg, err := reader.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

func promisesIn(t *testing.T, source string) promises {
	t.Helper()
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "p.go", "package p; "+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("loremaster/p", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return promisesOf([]*types.Package{pkg})
}

func TestABreakIsToldFromAHarmlessChange(t *testing.T) {
	const method = "type T struct{ A int }; func (T) M() {}"
	cases := []struct {
		before, after string
		breaks        bool
	}{
		{"func F(a int) {}", "func F(b int) {}; func G() {}", false},
		{"type T struct{ A int }; func F(T) {}", "type U struct{ A, B int }; type T = U; func F(U) {}", false},
		{method, "type T struct{ *inner }; type inner struct{ A int }; func (inner) M() {}", false},
		{"type T struct{}; func (*T) M() {}", "type T struct{}; func (T) M() {}", false},
		{"type I interface{ m() }", "type I interface{ m(); N() }", false},

		{"func F() {}", "", true},
		{"func F(int) {}", "func F(int, ...string) {}", true},
		{"func F() int { return 0 }", "func F() int64 { return 0 }", true},
		{"func F[T any](T) {}", "func F[T comparable](T) {}", true},
		{"const C = 1", "const C = 2", true},
		{"var V []int", "var V []string", true},
		{"type T string", "type T int", true},
		{"type T struct{}; func F(T) {}", "type T struct{}; type U struct{}; func F(U) {}", true},
		{method, "type T struct{ A string }; func (T) M() {}", true},
		{method, "type T struct{ A int }; func (*T) M() {}", true},
		{method, "type T struct{ A int; b []int }; func (T) M() {}", true},
		{"type T struct{ A int }", "type T struct{ x; y }; type x struct{ A int }; type y struct{ A int }", true},
		{"type I interface{ M() }", "type I interface{ M(); N() }", true},
	}
	for _, c := range cases {
		released := slices.Collect(maps.Keys(promisesIn(t, c.before).lines))
		if broken := promisesIn(t, c.after).broken(released); (len(broken) > 0) != c.breaks {
			t.Errorf("from %q to %q, these are broken: %q", c.before, c.after, broken)
		}
	}
}
