package load

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf8"

	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
)

// parseText reads a file's text as Load would, with csv as the file t.csv beside it.
func parseText(t *testing.T, path string, saved, csv []byte) {
	text, err := Text(saved)
	if err != nil {
		return
	}
	if !utf8.ValidString(text) || strings.Contains(text, "\r") {
		t.Fatalf("%q is not clean text", text)
	}
	p := &parsed{
		File:   walk.File{Path: path, In: fstest.MapFS{"data/t.csv": {Data: csv}}},
		role:   layout.RoleOf(path),
		source: &problem.Source{Path: path, Text: text},
	}
	Open("").parse(p)
	if p.page != nil && (p.page.Body < 0 || p.page.Body > len(text)) {
		t.Fatalf("the body starts at %d of %d", p.page.Body, len(text))
	}
	for _, record := range p.records {
		for _, key := range []string{"id", "text", "rows.1.text", "rows.2.cells.1", "effect.1.when"} {
			p.problems.Add(record.Place(key, 3), "here")
		}
	}
	for _, found := range p.problems {
		if found.Offset < 0 || found.Offset > len(found.Source.Text) {
			t.Fatalf("%s is at %d of %d", found.Message, found.Offset, len(found.Source.Text))
		}
	}
	_ = p.problems.String()
}

func FuzzData(f *testing.F) {
	f.Add([]byte(sample["data/a.toml"] + nextRule))
	f.Add([]byte("[defaults]\norigin = 'house'\n" + ruleHead +
		"text = \"\\u00e9\\n\"\n[[rule.effect]]\nsubject = \"x\"\nvalue = [1, [2]]\n"))
	f.Add([]byte(`table = [{ id = "t", name = "T", rows = [{ roll = 1, cells = ["a"] }] }]`))
	f.Fuzz(func(t *testing.T, saved []byte) {
		parseText(t, "data/a.toml", saved, []byte(sample["data/t.csv"]))
		parseText(t, layout.ConfigName, saved, nil)
	})
}

func FuzzPage(f *testing.F) {
	f.Add([]byte(sample["content/a.md"]))
	f.Add([]byte("---\ntitle: &a é\ndescription: *a\ntags: [a, {b: c}]\n---\n> - a\n\n|a|b|\n|-|-|\n```\n"))
	f.Add([]byte("\xff\xfea\x00"))
	f.Fuzz(func(t *testing.T, saved []byte) { parseText(t, "content/a.md", saved, nil) })
}

func FuzzCSV(f *testing.F) {
	f.Add([]byte(sample["data/t.csv"]))
	f.Add([]byte("sep=;\nTitle\n;d6;A;next\n;=\"1-6\";\"a\nb\";x\n"))
	f.Fuzz(func(t *testing.T, csv []byte) {
		for _, keys := range []string{`dice = "1D6"`, "draw = true", `columns = ["A"]`, ""} {
			parseText(t, "data/a.toml", []byte("[[table]]\nid = \"t\"\nname = \"T\"\nrows = \"t.csv\"\n"+keys), csv)
		}
	})
}

func BenchmarkLoad5000Pages(b *testing.B) {
	pages := tree{}
	for i := range 5000 {
		pages[fmt.Sprintf("content/s%d/p%d.md", i/100, i)] = "+++\ntitle = \"A page\"\ndescription = \"About it\"\n+++\n" +
			strings.Repeat("## Heading\n\n"+strings.Repeat("some words ", 30)+"[a link](other.md).\n\n", 9)
	}
	dir := site(b, pages)
	for b.Loop() {
		loadClean(b, dir)
	}
}

func BenchmarkLoadBundled(b *testing.B) {
	for b.Loop() {
		loadClean(b, "")
	}
}
