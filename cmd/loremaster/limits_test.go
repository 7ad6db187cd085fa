package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"loremaster/internal/booktest"
)

// The caps are far above what a refusal takes, and far below what any of these
// files would take if it were parsed and filled in.
const capped = `status 1 sh -c 'ulimit -d 1000000; ulimit -t 20; exec loremaster %s'
stderr 'limit'
! stderr 'goroutine'
`

func TestLimitsHoldUnderACapOnMemoryAndTime(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the caps are Linux's")
	}
	const data, page = "data/a.toml", "content/a.md"
	repeat := strings.Repeat
	const table = "[[table]]\nid = 't%d'\nname = 'T'\ndice = '%s'\nrows = [{ roll = '1+', text = 'x', next = [%s] }]\n"
	doubling := fmt.Sprintf(table, 40, "d6", "")
	for i := range 40 {
		doubling += fmt.Sprintf(table, i, "d6", repeat(fmt.Sprintf("'t%d',", i+1), 2))
	}
	params := scripts(t.TempDir())
	for name, c := range map[string]struct{ command, path, text string }{
		"tables":     {"check", data, "a = " + repeat("{a=", 6000)},
		"lists":      {"check", data, "a = " + repeat("[", 2_000_000)},
		"values":     {"check", data, "a = [" + repeat("{},", 2_000_000) + "]"},
		"columns":    {"check", page, repeat("|a", 1000) + "\n" + repeat("|-", 1000) + repeat("\na", 1000)},
		"quotes":     {"check", page, repeat("> ", 500_000) + "a"},
		"emphasis":   {"check", page, repeat("*a_ ", 500_000)},
		"attributes": {"check", page, "# a " + repeat("{a=", 1_000_000)},
		"addresses":  {"check", page, "[a]: https://example.org/" + repeat("a", 500_000) + repeat("\n\n[a]", 20_000)},
		"dice":       {"check", data, fmt.Sprintf(table, 0, "999999D999999", "")},
		"rolls":      {"run table id=t0", data, doubling},
		"totals":     {"run - <link >&2", "link", "table?dice=d6&rows=1-6:x&rolled=" + repeat("3,", 100_000)},
		"link":       {"run - <link >&2", "link", "roll?seed=" + repeat("a", 3_000_000)},
	} {
		script := fmt.Sprintf(capped+"-- site.toml --\n-- %s --\n%s\n", c.command, c.path, c.text)
		if err := os.WriteFile(filepath.Join(params.Dir, name+".txtar"), []byte(script), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	testscript.Run(t, params)
}

// An edge is a limit, with a script that meets it at any size.
type edge struct {
	most int
	// warns is set if input past the limit is only left out, and slow if only a thorough run tries it.
	warns, slow bool
	at          func(size int) (command, files string)
}

// numbered repeats a text, with 1, 2, 3… for its %d.
func numbered(text string, count int) string {
	var all strings.Builder
	for i := range count {
		fmt.Fprintf(&all, text, i+1)
	}
	return all.String()
}

const (
	aSite = "-- site.toml --\n-- data/a.toml --\n"
	aKind = aSite + "[[kind]]\nid = 'ship'\nname = 'Ship'\n"
)

func aGenerator(gaps int) string {
	return aSite + "[[generator]]\nid = 'g'\nname = 'G'\ntext = '" + strings.Repeat("{{roll:d6}} ", gaps) + "'\n"
}

var edges = map[string]edge{
	"fields": {most: 100, at: func(n int) (string, string) {
		return "check", aKind + "fields = [" + numbered("{ key = 'f%d' },", n) + "]"
	}},
	"items": {most: 200, at: func(n int) (string, string) {
		return "check", aKind + "fields = [{ key = 'a', type = 'list' }]\n[[ship]]\nname = 'S'\na = [" + numbered("'i%d',", n) + "]"
	}},
	"items in front matter": {most: 200, at: func(n int) (string, string) {
		page := "-- content/a.md --\n---\nkind: ship\na:\n" + numbered("- i%d\n", n) + "---\n"
		return "check", aKind + "fields = [{ key = 'a', type = 'list' }]\n" + page
	}},
	"rows": {most: 12_000, slow: true, at: func(n int) (string, string) {
		return "check", aKind + "fields = [{ key = 'hp' }]\nrows = 's.csv'\n-- data/s.csv --\nname,hp\n" + numbered("S%d,4\n", n)
	}},
	"values": {most: 400_000, slow: true, at: func(n int) (string, string) {
		full := numbered("S%d,"+numbered("i%d;", 200)+"\n", 2000)
		rows := "name,a\n" + full + numbered("T%d,i\n", n-400_000)
		return "check", aKind + "fields = [{ key = 'a', type = 'list' }]\nrows = 's.csv'\n-- data/s.csv --\n" + rows
	}},
	"generated rolls": {most: 20_000, at: func(n int) (string, string) {
		// Each gap on the table is one roll for its row, and 19 for the dice in it.
		const table = "[[table]]\nid = 't'\nname = 'T'\ndice = 'd6'\nrows = [{ roll = '1+', text = '%s' }]\n"
		gaps := strings.Repeat("{{roll:t}}", 50) + strings.Repeat("{{roll:d6}}", n-20_000)
		generator := "[[generator]]\nid = 'g'\nname = 'G'\ntext = '" + gaps + "'\n"
		return "run generate id=g count=20", aSite + generator + fmt.Sprintf(table, strings.Repeat("2d6 geese, ", 19))
	}},
	"generated text": {most: 64 << 10, at: func(n int) (string, string) {
		const inner = "[[generator]]\nid = 'inner'\nname = 'I'\ntext = '%s'\n"
		outer := "[[generator]]\nid = 'g'\nname = 'G'\ntext = '{{roll:inner as x}}" + strings.Repeat("{{roll:x}}", 63) + "%s'\n"
		return "run generate id=g", aSite + fmt.Sprintf(inner+outer, strings.Repeat("a", 1<<10), strings.Repeat("b", n-64<<10))
	}},
	"gaps":  {most: 500, at: func(n int) (string, string) { return "run generate id=g count=20", aGenerator(n) }},
	"texts": {most: 20, at: func(n int) (string, string) { return fmt.Sprint("run generate id=g count=", n), aGenerator(1) }},
	"rerolls": {most: 500, at: func(n int) (string, string) {
		return "run generate id=g reroll=1" + strings.Repeat(",1", n-1), aGenerator(1)
	}},
	"dice":  {most: 100, at: func(n int) (string, string) { return fmt.Sprintf("run roll odds=yes dice=%dd10kh50", n), aSite }},
	"sides": {most: 1000, at: func(n int) (string, string) { return fmt.Sprint("run roll odds=yes dice=4d", n, "kh3"), aSite }},
	"expression": {most: 200, at: func(n int) (string, string) {
		return "run roll odds=yes dice=" + strings.Repeat("d6+", 66) + strings.Repeat("1", n-198), aSite
	}},
	"sheets": {most: 200, slow: true, at: func(n int) (string, string) {
		return "run print-sheets units=" + strings.Repeat(`mech-timber-wolf-prime\;`, n), ""
	}},
	"name of a book": {most: 60, at: func(n int) (string, string) {
		return "add other --name " + strings.Repeat("a", n), aSite + "-- other/site.toml --\n-- other/content/a.md --\nA page."
	}},
	"settings": {most: 1 << 20, warns: true, at: func(n int) (string, string) {
		return "check .", "-- docs/a.md --\n-- mkdocs.yml --\n#" + strings.Repeat("a", n-len("#\n"))
	}},
}

func TestInputAtALimitIsTakenAndJustPastItIsNot(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the caps are Linux's")
	}
	const script = "status %d sh -c 'ulimit -d 1000000; ulimit -t 20; exec loremaster %s 2>&1'\n" +
		"%s stdout 'limit|at most|from \\d+ to %d'\n! stdout 'goroutine'\n%s\n"
	params := scripts(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(params.Dir, name+".txtar"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, e := range edges {
		if e.slow && !booktest.Thorough() {
			continue
		}
		command, files := e.at(e.most)
		write(name+" at", fmt.Sprintf(script, 0, command, "!", e.most, files))
		status := badInput
		if e.warns {
			status = 0
		}
		command, files = e.at(e.most + 1)
		write(name+" past", fmt.Sprintf(script, status, command, "", e.most, files))
	}
	testscript.Run(t, params)
}
