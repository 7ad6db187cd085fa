package problem

import (
	"strings"
	"testing"
)

func TestPrint(t *testing.T) {
	source := &Source{Path: "data/a.toml", Text: "id = \"a\"\n\tname = \"移é\x1b\" txet\n"}
	var problems List
	typo := Place{Source: source, Offset: strings.Index(source.Text, "txet"), Length: 4}
	problems.Add(typo, "unknown key").Suggest("text").Note(Place{Source: source, Length: 2}, "see")
	problems.Warn(In("content/loop"), "skipped")
	problems.Warn(In("content/loop"), "skipped")
	const want = `content/loop:1:1: warning: skipped

data/a.toml:2:15: unknown key; did you mean "text"?
     2 |  name = "移é�" txet
       |                ^~~~
  note: see (data/a.toml:1:1)
     1 | id = "a"
       | ^~

`
	if got := problems.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	var out strings.Builder
	const wantJSON = `{"path":"data/a.toml","line":2,"column":15,"length":4,` +
		`"severity":"error","message":"unknown key","suggestion":"text"`
	if err := problems.PrintJSON(&out); err != nil || !strings.Contains(out.String(), wantJSON) {
		t.Errorf("got %s, %v", &out, err)
	}
}

func TestAFloodOfWarningsHidesNoError(t *testing.T) {
	source := &Source{Path: "a.md", Text: strings.Repeat("x", 5000)}
	var problems List
	for i := range 1000 {
		problems.Warn(Place{Source: source, Offset: i, Length: 1}, "odd")
	}
	problems.Add(Place{Source: source, Offset: 4000, Length: 1}, "wrong")
	got := problems.String()
	if !strings.Contains(got, "a.md:1:4001: wrong") || !strings.Contains(got, "Warnings not shown: 950") || len(got) > 30_000 {
		t.Errorf("got %d bytes, ending %s", len(got), got[len(got)-200:])
	}
}
