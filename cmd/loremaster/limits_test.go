package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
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
