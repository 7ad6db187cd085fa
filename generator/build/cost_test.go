package build_test

import (
	"bytes"
	"strconv"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/internal/booktest"
)

// numbered repeats a text, with each § as the number of the repetition, from 1.
func numbered(count int, text string) string {
	var all strings.Builder
	for n := 1; n <= count; n++ {
		all.WriteString(strings.ReplaceAll(text, "§", strconv.Itoa(n)))
	}
	return all.String()
}

// builtFile builds a site of these files, and returns one file of the result.
func builtFile(t *testing.T, files map[string]string, path string) string {
	t.Helper()
	built, problems := build.New(booktest.Write(t, files), "").Load()
	if built == nil {
		t.Fatal(problems)
	}
	file, err := built.WithoutModule().File(path)
	if err != nil {
		t.Fatal(path, err)
	}
	var out bytes.Buffer
	if err := file.Render(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestALongComparisonStandsOnceAndEachItemShowsItsNeighbours(t *testing.T) {
	const item = "[[equipment]]\nid = \"e§\"\nname = \"Bow §\"\ntype = \"bow\"\n"
	few, many := map[string]string{"data/a.toml": numbered(60, item)}, map[string]string{"data/a.toml": numbered(61, item)}
	rows := func(page string) int { return strings.Count(page, `<th scope="row">`) }
	if page := builtFile(t, few, "r/e1/index.html"); rows(page) != 60 || strings.Contains(page, "Compare them all") {
		t.Errorf("one of 60 items is compared in %d rows", rows(page))
	}
	page := builtFile(t, many, "r/e61/index.html")
	if rows(page) != 11 || !strings.Contains(page, ">Bow 51<") || !strings.Contains(page, `href="../../loremaster/compare-bow/"`) {
		t.Errorf("the last of 61 items has the page\n%s", page)
	}
	if got := rows(builtFile(t, many, "loremaster/compare-bow/index.html")); got != 61 {
		t.Errorf("the whole comparison has %d rows", got)
	}
}

func TestAnAnswerEmbeddedTwiceLinksFromEachPagesDepth(t *testing.T) {
	const embed = "![[answer:table?id=sky&seed=a]]\n"
	files := map[string]string{
		"data/a.toml":    "[[table]]\nid = \"sky\"\nname = \"Sky\"\ndice = \"1D6\"\nrows = [{ roll = \"1-6\", text = \"Clear\" }]\n",
		"content/a.md":   embed,
		"content/b/c.md": embed,
	}
	for path, link := range map[string]string{"a/index.html": `href="../r/sky/`, "b/c/index.html": `href="../../r/sky/`} {
		if page := builtFile(t, files, path); !strings.Contains(page, link) || strings.Contains(page, "\x00") {
			t.Errorf("%s lacks %s:\n%s", path, link, page)
		}
	}
}

func TestWhatWouldSwellASiteIsRefused(t *testing.T) {
	const (
		hub    = "[[rule]]\nid = \"hub\"\nname = \"Hub\"\n"
		ruling = "[[ruling]]\nid = \"q\"\nname = \"Q\"\nabout = [\"hub\"]\nstatus = \"house\"\ndate = 2026-05-01\n"
	)
	long := "text = \"" + strings.Repeat("word ", 50_000) + "\"\n"
	for name, c := range map[string]struct{ data, page, want string }{
		"2,000 widgets": {page: numbered(2000, "![[tool:roll]]\n\n")},
		"2,001 widgets": {
			page: numbered(2001, "![[tool:roll]]\n\n"), want: `"Roll dice" here passes the limit of 2000`,
		},
		"2,001 answers": {page: numbered(2001, "![[answer:roll?seed=a]]\n\n"), want: "a.md:4001:1: embedding"},
		"2,001 parts":   {page: numbered(2001, "![[part:children]]\n\n"), want: "a.md:4001:1: embedding"},
		"long rulings":  {data: hub + ruling + long, page: numbered(100, "![[hub]]\n"), want: "the limit is 16 MB"},
		"aliases": {
			data: hub + long + "aliases = [" + numbered(3000, `"a§",`) + "]", want: "a.toml:2:7: the site's embeds, rulings",
		},
		"ruling's loop": {data: hub + ruling + `text = "![[hub]]"`, want: `a.toml:10:9: embedding "Hub" here makes a loop`},
		"251 effects": {
			data: hub + strings.Repeat("[[rule.effect]]\nsubject = \"luck\"\nvalue = 1\n", 251) +
				"[[subject]]\nid = \"luck\"\nname = \"Luck\"\nkey = \"luck\"\n",
			want: `a.toml:754:8: there are too many effects on "luck"; the limit is 250`,
		},
		"long answers": {
			data: "[[table]]\nid = \"t\"\nname = \"T\"\ndice = \"1D6\"\n[[table.rows]]\nroll = \"1-6\"\n" + long,
			page: numbered(100, "![[answer:table?id=t&seed=a]]\n"),
			want: "the limit is 16 MB",
		},
	} {
		_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"data/a.toml": c.data, "content/a.md": c.page}))
		if got := problems.String(); !strings.Contains(got, c.want) || len(problems) != min(len(c.want), 1) {
			t.Errorf("%s: want %q, got %.500s", name, c.want, got)
		}
	}
}
