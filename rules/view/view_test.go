package view

import "testing"

func TestTypedTextStaysText(t *testing.T) {
	const typed = "<b>[url=x]*A*|\"B\"\n# C"
	const html = `<p><a href="../r/overrun/" data-record="overrun">&lt;b&gt;[url=x]*A*|&quot;B&quot;` + "\n# C</a></p>"
	tree := El("p", Link("overrun", typed))
	for got, want := range map[string]string{
		HTML{Root: "../"}.Write(tree):            html,
		Markdown.Write(tree, "https://a.org/"):   `[\<b\>\[url=x\]\*A\*\|"B" \# C](https://a.org/r/overrun/)`,
		BBCode.Write(tree, "https://a.org/"):     `[url=https://a.org/r/overrun/]<b>［url=x］*A*|"B" # C[/url]`,
		HTML{}.Write(Href("javascript:x", "go")): `<a href="./javascript:x">go</a>`,
		Markdown.Write(El("p", "1. First"), ""):  `1\. First`,
		CSV([][]string{{"=1+1", "-2", "a,b"}}):   "'=1+1,-2,\"a,b\"\r\n",
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestExportsLeaveControlsOut(t *testing.T) {
	tree := Group(Table([]string{"Roll", "Result"}, Row(7, "Medium")), Controls(Button("Roll", "seed=")))
	if got, want := Markdown.Write(tree, ""), "| Roll | Result |\n|---|---|\n| 7 | Medium |"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
