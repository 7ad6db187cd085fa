package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"loremaster/internal/booktest"
)

// An edge is a limit that docs/authors/limits.md states, with a way to meet it at any size.
type edge struct {
	name string
	most int
	// margin is how far to each side a limit is tried that cannot be met exactly, such as a time.
	margin int
	// quick is set if the quick run tries it too.
	quick bool
	try   func(t *testing.T, size int) trial
	// refusal matches the error past the limit. Without one, the command succeeds but leaves something out.
	refusal string
	// fallback matches what comes in the place of what is left out.
	fallback string
}

// A trial is one run of the program, in a folder of its own.
type trial struct {
	files files
	args  []string
	stdin string
	// page is a file that the command writes. Its text follows what was printed.
	page string
	// whole matches the result only if all the input was taken.
	whole string
	// seconds, if set, takes the place of usualSeconds.
	seconds int
}

// files holds texts by their paths.
type files map[string]string

const (
	kilobyte = 1 << 10
	megabyte = 1 << 20
)

// underCaps allows a gigabyte of data, and so many seconds of processor time.
const underCaps = `ulimit -d 1000000; ulimit -t %d; exec loremaster "$@"`

const usualSeconds = 20

// longestWait ends a command that hangs without using the processor.
const longestWait = 3 * time.Minute

// tryEdges holds each limit to taking input at it whole, and to what the manual says of input past it.
func tryEdges(t *testing.T, edges []edge) {
	if runtime.GOOS != "linux" {
		t.Skip("the caps are Linux's")
	}
	for _, e := range edges {
		t.Run(e.name, func(t *testing.T) {
			if !e.quick {
				booktest.Long(t)
			}
			t.Parallel()
			t.Run("at", e.isTaken)
			t.Run("past", e.isNotTaken)
		})
	}
}

func (e edge) isTaken(t *testing.T) {
	tried := e.try(t, e.most-e.margin)
	result := tried.run(t, 0)
	expect(t, result, tried.whole)
	expectNo(t, result, `the limit (is|of)`)
}

func (e edge) isNotTaken(t *testing.T) {
	tried := e.try(t, e.most+max(e.margin, 1))
	if e.refusal != "" {
		expect(t, tried.run(t, badInput), e.refusal)
		return
	}
	result := tried.run(t, 0)
	expectNo(t, result, tried.whole)
	expect(t, result, e.fallback)
}

func expect(t *testing.T, result, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(result) {
		t.Errorf("nothing matches %.200q in:\n%.1000s", pattern, withoutFrame(result))
	}
}

func expectNo(t *testing.T, result, pattern string) {
	t.Helper()
	if found := regexp.MustCompile(pattern).FindStringIndex(result); found != nil {
		t.Errorf("%.200q should not match, but does at:\n%.300s", pattern, result[found[0]:])
	}
}

// run checks the command's exit status, and returns what it printed and the text of its page.
func (tried trial) run(t *testing.T, wantStatus int) string {
	t.Helper()
	if tried.args[0] == "build" {
		if err := compileModules(); err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	if err := tried.files.write(dir); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), longestWait)
	defer cancel()
	script := fmt.Sprintf(underCaps, cmp.Or(tried.seconds, usualSeconds))
	command := exec.CommandContext(ctx, "sh", append([]string{"-c", script, "sh"}, tried.args...)...)
	command.Dir = dir
	command.Stdin = strings.NewReader(tried.stdin)
	printed, err := command.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	if command.ProcessState.ExitCode() != wantStatus || strings.Contains(string(printed), "goroutine ") {
		t.Fatalf("want exit status %d, got %s:\n%.1000s", wantStatus, command.ProcessState, printed)
	}
	if tried.page == "" || wantStatus != 0 {
		return string(printed)
	}
	page, err := os.ReadFile(filepath.Join(dir, tried.page))
	if err != nil {
		t.Fatalf("%v, after:\n%.1000s", err, printed)
	}
	return string(printed) + string(page)
}

// compileModules puts the WebAssembly modules in the cache, since the caps are not meant for the compiler.
var compileModules = sync.OnceValue(func() error {
	dir, err := os.MkdirTemp("", "loremaster-edges-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	// A site with a unit takes the modules of BattleTech.
	for _, site := range []files{records(""), records(numbered(hare, 1))} {
		if err := site.write(dir); err != nil {
			return err
		}
		printed, err := exec.Command("loremaster", "build", dir, "--out", filepath.Join(dir, "public")).CombinedOutput()
		if err != nil {
			return fmt.Errorf("%w: %s", err, printed)
		}
	}
	return nil
})

// records is a site with one data file.
func records(data string) files { return files{"site.toml": "", "data/a.toml": data} }

// clanRecords is a site with one data file, on top of the bundled book of the Clans.
func clanRecords(data string) files {
	return records(data).with("site.toml", "extends = 'bundled'\nbooks = ['clans']\n")
}

// onePage is a site with one page, which is built at a/.
func onePage(text string) files { return files{"site.toml": "", "content/a.md": text} }

func (f files) with(name, text string) files {
	more := maps.Clone(f)
	more[name] = text
	return more
}

func (f files) write(dir string) error {
	for name, text := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func checking(site files) trial { return trial{files: site, args: []string{"check", "."}} }

// building builds a site, and reads its page at an address.
func building(site files, address string) trial {
	return trial{files: site, args: []string{"build", ".", "--out", "public"}, page: "public/" + address + "index.html"}
}

// running runs a tool on a site or, if that is nil, on the bundled books.
func running(site files, toolAndParams ...string) trial {
	return trial{files: site, args: append([]string{"run"}, toolAndParams...)}
}

// following replays a link on the bundled books, for an answer in JSON. The link may be too long for a command line.
func following(link string) trial { return trial{args: []string{"run", "-"}, stdin: link} }

// showing sets the pattern that matches a whole result.
func (tried trial) showing(format string, args ...any) trial {
	tried.whole = fmt.Sprintf(format, args...)
	return tried
}

// numbered repeats a text, with 1, 2, 3… for its %d.
func numbered(text string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, text, i+1)
	}
	return all.String()
}

// padded puts as many letters between a start and an end as make a text of some size.
func padded(start, end string, size int) string {
	return start + strings.Repeat("a", size-len(start)-len(end)) + end
}

// shares splits a total into parts of a size, and one for what is left.
func shares(total, size int) (parts []int) {
	for ; total > 0; total -= size {
		parts = append(parts, min(total, size))
	}
	return parts
}

// withoutFrame cuts what all pages share from a result, so that a failure shows what matters.
func withoutFrame(result string) string {
	printed, page, _ := strings.Cut(result, "<!doctype")
	_, content, _ := strings.Cut(page, "<main")
	return printed + content
}
