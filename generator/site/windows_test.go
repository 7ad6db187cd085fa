package site_test

import (
	"runtime"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

func TestNamesThatWindowsCannotWriteGetOneWarning(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the test's own files cannot be written here")
	}
	rule := func(keys string) map[string]string {
		return map[string]string{"data/a.toml": "[[rule]]\nname = \"A\"\n" + keys}
	}
	for want, files := range map[string]map[string]string{
		`data/a.toml:3:7: warning: Windows cannot write "con"`:    rule(`id = "con"`),
		`data/a.toml:4:18: warning: Windows cannot write "com1"`:  rule("id = \"a\"\naliases = [\"b\", \"com1\"]"),
		`content/AUX.md:1:1: warning: Windows cannot write "AUX"`: {"content/AUX.md": ""},
		`content/nul/a.md:1:1: warning: Windows cannot write`:     {"content/nul/a.md": "", "content/nul/b.md": ""},
		`cannot write "prn.png", since it keeps that name`:        {"content/prn.png": ""},
		`cannot write "why?", since it allows no '?' in a name`:   {"content/why?.md": ""},
		`cannot write "etc.", since it allows no dot or space`:    {"content/etc..md": ""},
		`content/a.md:1:1: warning: Windows cannot write "lpt1"`:  {"content/a.md": "## Printer {#lpt1 .cite}\nWords."},
		"": rule("id = \"console\"\naliases = [\"con-man\", \"com10\"]"),
	} {
		_, problems := booktest.Resolve(booktest.Write(t, files))
		if problems.Failed() || len(problems) != min(len(want), 1) || !strings.Contains(problems.String(), want) {
			t.Errorf("want %s, got\n%s", want, problems)
		}
	}
}
