package markdown

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

func targets(doc *Doc, kind Kind) (found []string) {
	for _, hole := range doc.Holes {
		if hole.Kind == kind {
			found = append(found, strings.TrimSuffix(hole.Target+"|"+hole.Label, "|"))
		}
	}
	return found
}

// written returns a document's HTML on one line, with its holes left empty.
func written(doc *Doc) string {
	var out bytes.Buffer
	doc.Write(&out, "", func(int, *Hole) {})
	return strings.Join(strings.Fields(out.String()), " ")
}

func TestHeadingsGetDistinctReadableAnchors(t *testing.T) {
	headings := []string{"Jägermech", "移動", "射撃", "Modifiers", "Modifiers", "Hell's Horses", "Heat", "Other {#heat}", "?"}
	doc := Compile("## "+strings.Join(headings, "\n## "), Options{})
	want := []string{"jägermech", "移動", "射撃", "modifiers", "modifiers-1", "hells-horses", "heat-1", "heat", "section"}
	if !slices.Equal(doc.Anchors, want) {
		t.Errorf("got %q, want %q", doc.Anchors, want)
	}
}

func TestAWikilinksPipeDoesNotEndACell(t *testing.T) {
	const table = "| A | B |\n|---|---|\n| [[heat|Heat scale]] | [[heat\\|Heat scale]] |\n\n"
	doc := Compile(table+"`[[a|b]]` {{x.y}} {{ not a value }}", Options{})
	if got := targets(doc, Wikilink); !slices.Equal(got, []string{"heat|Heat scale", "heat|Heat scale"}) {
		t.Errorf("the links are %q", got)
	}
	if strings.Count(doc.HTML, "<td") != 2 || !strings.Contains(doc.HTML, "<code>[[a|b]]</code>") || len(targets(doc, Value)) != 1 {
		t.Errorf("got %s", doc.HTML)
	}
}

func TestRawHTMLIsTextUnlessAllowed(t *testing.T) {
	const source = "<script>alert(1)</script>\n\nA <img src=x onerror=y><br><!-- note -->"
	html := Compile(source, Options{}).HTML
	for part, want := range map[string]bool{"<script": false, "<img": false, "note": false, "<br>": true} {
		if strings.Contains(html, part) != want {
			t.Errorf("%s should be there: %v; got %s", part, want, html)
		}
	}
	if html := Compile(source, Options{AllowHTML: true}).HTML; !strings.Contains(html, "<script>") {
		t.Errorf("got %s", html)
	}
}

func TestATableHeadedByDiceRolls(t *testing.T) {
	headings := map[string]bool{"1D6": true, "d6": true, "**Roll (1d6)**": true, "1D6 Result": true, "Roll": false}
	for heading, rolls := range headings {
		doc := Compile("| "+heading+" | Sky |\n|---|---|\n| 1–4 | Clear |\n| 5+ | Rain |\n| | |", Options{})
		if strings.Contains(written(doc), "66.7%") != rolls || len(doc.Faults) > 0 {
			t.Errorf("%q gave %v and %s", heading, doc.Faults, doc.HTML)
		}
	}
	const gap = "| 2D6 | Sky |\n|---|---|\n| 2-6 | Clear |\n| 8-12 | Rain |"
	faults := Compile(gap, Options{}).Faults
	if len(faults) != 1 || faults[0].Offset != strings.Index(gap, "8-12") || !strings.Contains(faults[0].Message, "a roll of 7") {
		t.Errorf("got %v", faults)
	}
}

func TestWhatObsidianAdds(t *testing.T) {
	for source, want := range map[string]string{
		"> [!warning]- Hot & dry\n> Rest.": `<blockquote> <p><strong class="callout">Hot &amp; dry</strong> Rest.</p> </blockquote>`,
		"> [!NOTE]\n> Rest.":               `<blockquote> <p><strong class="callout">Note</strong> Rest.</p> </blockquote>`,
		"- [ ] dice":                       `<ul> <li><span class="task-box">☐</span> dice</li> </ul>`,
		"- a\n- [x] maps":                  `<ul> <li>a</li> <li><span class="task-box">☑</span> maps</li> </ul>`,
		"==hot== but a == b === c":         `<p><mark>hot</mark> but a == b === c</p>`,
		"a %%my\nnote%% b `%%c%%` 5%%":     `<p>a b <code>%%c%%</code> 5%%</p>`,
		"%%\nmine\n\n[[all]]\n%%\nyours":   `<p>yours</p>`,
		"%%\nnever closed":                 `<p>%% never closed</p>`,
		"A rule. ^a1b2c3\n\n2 ^3":          `<p>A rule. <span id="a1b2c3"></span></p> <p>2 ^3</p>`,
		"![A map|300](map.png)":            `<p><img alt="A map" width="300"></p>`,
	} {
		if got := written(Compile(source, Options{})); got != want {
			t.Errorf("%q gave %s", source, got)
		}
	}
}

func TestSectionsArePlainText(t *testing.T) {
	const source = "# Title\nFirst *line*\nwrapped &amp; [linked](a.md).\n\n" +
		"## Heat [[x]]\n- one\n- two\n\n| d2 | A |\n|-|-|\n| 1-2 | b |"
	doc := Compile(source, Options{TakeTitle: true})
	want := [][3]string{{"", "", "First line wrapped & linked."}, {"heat-x", "Heat X", "one\ntwo\nd2\tA\t\n1-2\tb"}}
	var got [][3]string
	for _, section := range doc.Sections(func(int) string { return "X" }) {
		got = append(got, [3]string{section.Anchor, section.Heading, section.Text()})
	}
	if doc.Title != "Title" || !slices.Equal(got, want) {
		t.Errorf("got %q and %q", doc.Title, got)
	}
}

// Our footnotes are goldmark's made quicker, so they must give what its own give.
func TestFootnotesAreAsGoldmarkWritesThem(t *testing.T) {
	theirs := goldmark.New(goldmark.WithExtensions(extension.Footnote))
	for _, source := range []string{
		"B[^b] A[^a] B again[^b] none[^c]\n\n[^a]: First.\n[^b]: Second.\n[^unused]: Third.",
		"[^a]: Before.\n\n    And more.\n[^a]: Defined twice.\n\nLook![^a]",
		"[^a]: Never used.\n\nText",
		"> A[^a]\n>\n> [^a]: In a quote, citing[^b].\n\n[^b]:\n    - a list",
	} {
		var want bytes.Buffer
		if err := theirs.Convert([]byte(source), &want); err != nil {
			t.Fatal(err)
		}
		if got := written(Compile(source, Options{})); got != strings.Join(strings.Fields(want.String()), " ") {
			t.Errorf("%q gave\n%s\nwant\n%s", source, got, want.String())
		}
	}
}

func TestCodePastTheLimitsIsShownPlain(t *testing.T) {
	block := func(language string) string { return "```" + language + "\nkey = 1 < 2\n```\n" }
	var manyLanguages string
	for n := range mostLanguages {
		manyLanguages += block(strconv.Itoa(n))
	}
	full := "```toml\n#" + strings.Repeat("a", longestHighlighted-2) + "\n```\n"
	for before, plain := range map[string]bool{"": false, manyLanguages: true, strings.Repeat(full, 8): true} {
		html := Compile(before+block("toml"), Options{}).HTML
		if strings.HasSuffix(html, "<code>key = 1 &lt; 2\n</code></pre>\n") != plain {
			t.Errorf("after %d bytes of code came %s", len(before), html[strings.LastIndex(html, "<pre"):])
		}
	}
}

func TestATablesLinkCountsAmongTheAddresses(t *testing.T) {
	source := "| d6 | A | " + strings.Repeat("b", 100_000) + " |\n|-|-|-|\n" + strings.Repeat("| 1 | x | y |\n", 100)
	if faults := Compile(source, Options{}).Faults; len(faults) != 1 || !strings.Contains(faults[0].Message, "the limit is 8 MB") {
		t.Errorf("got %.300v", faults)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		"[[a|b]] ![[c]]\n![[d#e]]",
		"{{+a.b}} [x](<y z> \"t\")",
		"| d6 | a |\n|-|-|\n| 1-6 | [[t|u]] |",
		"# T {#a .cite}\ntext[^1]\n\n[^1]: n",
		"> ![[a]]\n<b>",
		"> [!a] b\n- [ ] ==c== %%d%% ^efg\n\n%%\nh\n%%",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc := Compile(source, Options{TakeTitle: true})
		var out bytes.Buffer
		doc.Write(&out, "p-", func(i int, hole *Hole) {
			if hole.Offset < 0 || int(hole.Offset) > len(source) {
				t.Errorf("a hole lies outside the source: %+v", hole)
			}
			if hole.Kind == DiceOpen {
				doc.Cells(i, func(int) string { return "" })
			}
		})
		for _, section := range doc.Sections(func(int) string { return "" }) {
			section.Text()
		}
		if strings.Contains(strings.ToLower(out.String()), "<script") {
			t.Errorf("a script got through: %s", out.String())
		}
	})
}
