package markdown

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

var foreign = Options{Foreign: true}

// shown returns a document's HTML on one line, with each hole's target in angle quotes.
func shown(doc *Doc) string {
	var out bytes.Buffer
	doc.Write(&out, "", func(_ int, hole *Hole) {
		switch hole.Kind {
		case HeadingEnd, DiceOpen, DiceEnd, OddsHeading:
		case Contents:
			out.WriteString("‹contents›")
		default:
			out.WriteString("‹" + hole.Target + "›")
		}
	})
	return strings.ReplaceAll(strings.Join(strings.Fields(out.String()), " "), "> <", "><")
}

func checkShown(t *testing.T, cases map[string]string) {
	t.Helper()
	for source, want := range cases {
		if got := shown(Compile(source, foreign)); got != want {
			t.Errorf("%q gave\n%s\nwant\n%s", source, got, want)
		}
	}
}

func TestEachDialectsAdmonition(t *testing.T) {
	const want = `<div class="admonition warn" role="note"><p class="admonition-title">Thin <em>ice</em></p>` +
		`<p>Go round.</p></div><p>After</p>`
	for _, source := range []string{
		"!!! warning \"Thin *ice*\"\n\n    Go round.\n",
		"!!! warning inline end \"Thin *ice*\"\n\tGo round.",
		"/// warning | Thin *ice*\nGo round.\n///",
		":::warning[Thin *ice*]\nGo round.\n:::",
		"::: warning Thin *ice*\nGo round.\n:::",
		"> [!WARNING] Thin *ice*\n> Go round.\n",
		"```ad-warning\ntitle: Thin *ice*\nicon: snow\nGo round.\n```",
		"```admonish warning title=\"Thin *ice*\"\nGo round.\n```",
		"{: .warning-title }\n> Thin *ice*\n>\n> Go round.\n",
		"{{% notice style=\"warning\" title=\"Thin *ice*\" %}}\nGo round.\n{{% /notice %}}",
		"{{< admonition warning \"Thin *ice*\" >}}Go round.{{< /admonition >}}",
		"{% include warning.html title=\"Thin *ice*\" content=\"Go round.\" %}",
	} {
		checkShown(t, map[string]string{source + "\nAfter": want})
	}
}

func TestFoldsAndUntitledBoxes(t *testing.T) {
	checkShown(t, map[string]string{
		"??? tip\n    A":         `<details class="admonition good"><summary>Tip</summary><p>A</p></details>`,
		"> [!tip]+ B\n> A":       `<details class="admonition good" open><summary>B</summary><p>A</p></details>`,
		"!!! tip \"\"\n    A":    `<div class="admonition good" role="note"><p>A</p></div>`,
		"?> A\nB":                `<div class="admonition good" role="note"><p>A B</p></div>`,
		"A\n{: .notice--danger}": `<div class="admonition bad" role="note"><p>A</p></div>`,
		"::: a\n::: b\nA\n:::\n:::\nB": `<div class="admonition" role="note">` +
			`<div class="admonition" role="note"><p>A</p></div></div><p>B</p>`,
		"!!! What a roll!": `<div class="admonition" role="note"><p class="admonition-title">a roll!</p></div>`,
	})
}

func TestEachDialectsTabs(t *testing.T) {
	const want = `<div class="tab-set"><label><input type="radio" name="tabs-0" checked>Day</label>` +
		`<div class="tab-panel"><p>Sun</p></div>` +
		`<label><input type="radio" name="tabs-0">Night</label><div class="tab-panel"><p>Moon</p></div></div>`
	for _, source := range []string{
		"=== \"Day\"\n\n    Sun\n\n=== \"Night\"\n    Moon",
		"/// tab | Day\nSun\n///\n\n/// tab | Night\nMoon\n///",
		"{{< tabs >}}\n{{< tab \"Day\" >}}Sun{{< /tab >}}\n{{% tab title=\"Night\" %}}\nMoon\n{{% /tab %}}\n{{< /tabs >}}",
		"{{< tabs items=\"Day,Night\" >}}\n  {{< tab >}}Sun{{< /tab >}}\n  {{< tab >}}Moon{{< /tab >}}\n{{< /tabs >}}",
		"{{#tabs }}\n{{#tab name=\"Day\" }}\nSun\n{{#endtab }}\n{{#tab name=\"Night\" }}\nMoon\n{{#endtab }}\n{{#endtabs }}",
		"<!-- tabs:start -->\n#### **Day**\nSun\n<!-- tab:Night -->\nMoon\n<!-- tabs:end -->",
	} {
		checkShown(t, map[string]string{source: want})
	}
}

func TestAttributesDefinitionsAndSmallMarks(t *testing.T) {
	checkShown(t, map[string]string{
		"## Heat\n{: .no_toc #hot }": "‹hot›Heat",
		"## Heat {: #hot }":          "‹hot›Heat",
		"## Heat :id=hot":            "‹hot›Heat",
		"##Heat":                     "‹heat›Heat",
		"[a](b.md){: .btn } {x} ![c](d){ width=3 }": `<p><a‹b.md›>a</a> {x} <img‹d› alt="c"></p>`,
		"A\n{: #here}":                          `<span id="here"></span><p>A</p>`,
		"1. TOC\n{:toc}\n\n[TOC]":               "‹contents›",
		"Heat\n: It builds.":                    `<dl class="definitions"><dt>Heat</dt><dd>It builds.</dd></dl>`,
		":material-fire: :game_die: ++ctrl+c++": "<p> 🎲 <kbd>ctrl</kbd>+<kbd>c</kbd></p>",
		"[a](my map.md) [b](see here)":          "<p><a‹my map.md›>a</a> [b](see here)</p>",
		"(https://a.example/b_c).":              "<p>(<a‹https://a.example/b_c›>https://a.example/b_c</a>).</p>",
		"![T](a%20b.md#^c)":                     "‹a b.md#^c›",
		"[T](a.md ':include')":                  "‹a.md›",
	})
}

func TestTemplateCodeIsNotRunButItsProseIsKept(t *testing.T) {
	checkShown(t, map[string]string{
		"[a]({{ site.baseurl }}{% link b/c.md %})":                "<p><a‹/b/c.md›>a</a></p>",
		"[a]({{site.baseurl}}/{% link c.md %}#d)":                 "<p><a‹/c.md#d›>a</a></p>",
		"![a]({{ 'b.png' | relative_url }})":                      `<p><img‹/b.png› alt="a"></p>`,
		`[a]({{< relref "b.md#c" >}})`:                            "<p><a‹b.md#c›>a</a></p>",
		"{% if x %}A{% else %}B{% endif %}":                       "<p>AB</p>",
		"A{% comment %}\nB\n{% endcomment %}C":                    "<p>AC</p>",
		"{% raw %}{{ a | b }}{% endraw %} `{% if %}`":             "<p>{{ a | b }} <code>{% if %}</code></p>",
		"`{{</* note */>}}` {{ character name }}":                 "<p><code>{{&lt; note &gt;}}</code> {{ character name }}</p>",
		`{{< figure src="a.png" caption="The keep" >}}`:           `<p><img‹a.png› alt=""> The keep</p>`,
		`{{< monster name="Bog toad" >}}It hops.{{< /monster >}}`: "<p><strong>Bog toad</strong> It hops.</p>",
		"{{#title T}}\n{{#include a.md:2:5}}":                     "‹a.md#:2:5›",
		`--8<-- "a.md:4"`:                                         "‹a.md#:4:›",
		`--8<-- "a.md"`:                                           "‹a.md›",
		"```statblock\nname: Toad\nhp: 4\nactions:\n  - name: Bite\n    desc: It *hurts*.\n```": "" +
			`<div class="admonition statblock" role="note"><p class="admonition-title">Toad</p>` +
			`<p><strong>HP</strong> 4</p><p><strong>Actions</strong></p>` +
			`<p><em><strong>Bite</strong></em> It <em>hurts</em>.</p></div>`,
	})
}

func TestATagsArgumentsAreShownAndAnEmptyLoopIsNot(t *testing.T) {
	checkShown(t, map[string]string{
		`{{< stats name="Toad" hp=4 class="wide" >}}`:                                   "<p>Toad <strong>HP</strong> 4</p>",
		"Cast {{< spell Sleep >}}{{< icon star >}}.":                                    "<p>Cast Sleep.</p>",
		"{% for m in site.monsters %}\n- [{{ m.title }}]({{ m.url }})\n{% endfor %}\nA": "<p>A</p>",
		"--8<--\na.md\n--8<--\n{!b.md!}":                                                "‹a.md›‹b.md›",
		"A\n<--->\nB\n\\page\n{{note,wide\nC\n}}":                                       "<p>A</p><p>B</p><p>C</p>",
		"Size:: big [AC:: 5] (CR:: 2) `= this.hp`":                                      "<p>Size: big AC: 5 2 ‹page.hp›</p>",
		`<div class="warning">A</div> <stat-block>B</stat-block>`:                       `<div class="admonition warn">A</div> B`,
	})
}

func TestFormulasAreWrittenOutAndPricesAreNot(t *testing.T) {
	checkShown(t, map[string]string{
		`$2d6 \times 10$`: "<p>2d6 × 10</p>",
		"$$\n\\lfloor \\frac{\\text{Str} - 10}{2} \\rfloor^{n}\n$$": "<p>⌊ (Str - 10)/2 ⌋<sup>n</sup></p>",
		`\(a \le b\) \(c\)`:      "<p>a ≤ b (c)</p>",
		`$a<b*c*$`:               "<p>a&lt;b*c*</p>",
		"$5 or $6, $7-$8, `$x$`": "<p>$5 or $6, $7-$8, <code>$x$</code></p>",
	})
}

func TestLinesAreReadAsTheirOwnProgramReadsThem(t *testing.T) {
	checkShown(t, map[string]string{
		"**Speed:**30 and **Size: **big": "<p><strong>Speed:</strong>30 and <strong>Size: </strong>big</p>",
		"=== end-column ===\n[TAGS]\nA":  "<p>A</p>",
		"Two ** rats**":                  "<p>Two <strong> rats</strong></p>",
		"Rope** and chain**":             "<p>Rope** and chain**</p>",
		"**AC** 5\n**HP** 4\nor more":    "<p><strong>AC</strong> 5<br><strong>HP</strong> 4 or more</p>",
		"#Rules\nA\nB":                   "<p>#Rules A B</p>",
	})
	options := Options{Foreign: true, Habits: Habits{LineBreaks: true, TightHeadings: true}}
	if got := shown(Compile("#Rules\nA\nB", options)); got != "‹rules›Rules<p>A<br> B</p>" {
		t.Errorf("with both habits it gave %s", got)
	}
}

func TestPlacesAreThoseOfTheTextAsWritten(t *testing.T) {
	const source = "{% assign a = 1 %}\n{% include form.html %} See [[heat]]."
	doc := Compile(source, foreign)
	if link := doc.Holes[0]; source[link.Offset:link.Offset+link.Length] != "[[heat]]" {
		t.Errorf("the link is at %+v", link)
	}
	if len(doc.Warnings) != 1 || doc.Warnings[0].Offset != strings.Index(source, "{% include") {
		t.Errorf("the warnings are %v", doc.Warnings)
	}
}

func TestAPluginsBlockIsShownWithAWarning(t *testing.T) {
	doc := Compile("```dataview\nLIST\n```", foreign)
	if !strings.Contains(doc.HTML, "LIST") || len(doc.Warnings) != 1 || !strings.Contains(doc.Warnings[0].Message, "dataview") {
		t.Errorf("it gave %s and %v", doc.HTML, doc.Warnings)
	}
}

func TestOnlyHarmlessHTMLGetsThrough(t *testing.T) {
	checkShown(t, map[string]string{
		`<u style="color:red" onclick="x()" class="widget">A</u>`: "<p><u>A</u></p>",
		`<img onerror=x() alt=A src="a.png" width=30>`:            `<img‹a.png› alt="A" width="30">`,
		"<script>\nx()\n</script>\n\nA <style>b{}</style>B":       "<p>A B</p>",
		`A <a name="Top"></a><iframe src="https://a.example/"></iframe>`: `<p>A <span id="Top"></span>` +
			`<a‹https://a.example/›>https://a.example/</a></p>`,
		"Roll + <Talent> <b>open\n\n</div></main>B":          "<p>Roll + &lt;Talent&gt; <b>open</b></p> B",
		"<details markdown=\"1\">\n- *A*\n  </details>\n\nB": "<details><ul><li><em>A</em></li></ul></details><p>B</p>",
		"<center>**A**</center>":                             "<center><strong>A</strong></center>",
		"<form action=x><input name=y>A</form>":              "A",
	})
}

func TestKramdownsTablesLoseNoCell(t *testing.T) {
	for source, want := range map[string]string{
		"| a | b |\n| c | d |":                           "a\tb\t\nc\td",
		"| a |\n|-|\n| b | c |":                          "a\t\t\nb\tc",
		"| a | b |\n|-|-|\n| c | `d|e` |\n| f | g | h |": "a\tb\t\nc\td|e\t\nf\tg | h",
	} {
		if got := Compile(source, foreign).Sections(nil)[0].Text(); got != want {
			t.Errorf("%q gave %q", source, got)
		}
	}
}

func TestARollersPrefixIsNotShownInATable(t *testing.T) {
	if got := shown(Compile("| dice: d2 | X |\n|-|-|\n| 1-2 | a |", foreign)); !strings.Contains(got, ">d2</th>") {
		t.Errorf("it is shown as %s", got)
	}
}

func TestAStrictSiteShowsOtherSyntaxAsItIsWritten(t *testing.T) {
	for _, source := range []string{"!!! note", "{% if a %}", "A {: .b }", "::: tip", "[TOC]", ":smile:", "https://a.example/"} {
		if got := shown(Compile(source, Options{})); got != "<p>"+source+"</p>" {
			t.Errorf("%q gave %s", source, got)
		}
	}
}

func FuzzForeign(f *testing.F) {
	for _, seed := range []string{
		"![a](b) d6 <img src=c>\n\n|d2|e|\n|-|-|\n|1|![f](g)|\n|2|![](h) 2d4|\n^ijk",
		"!!! note \"a\"\n    b\n=== \"c\"\n\td\n\n?> e\n> [!f]- g",
		"::: tab a\n```ad-b\ntitle: c\n```\n:::\n/// d | e\n///\n##f\n*[g]: h",
		"{: .note-title #a}\n> b\n>\n> c\n\n- d\n{:toc}\n\ne\n: f ^g^ ++h++ :smile: http://i.j [k](l m.md)",
		"{{< tab \"a\" >}}{% link b.md %}{{ 'c' | relative_url }}{{< /tab >}}{% comment %}d{% endcomment %}\n--8<-- \"e.md\"",
		"```statblock\nname: a\nb: [{name: c, desc: d6}]\n```\n<!-- tabs:start -->\n# **e**",
		"<div id=a><table><tr><td><a href=b>d6\n\n*<b>c*</div><img src=d onload=e>",
		"<table><tr><th>d2<th>a<tr><td>1-2<td>b</table>\n\n| 1 | a |\n| 2 | `b|c` |",
		"Roll d2\n\n1. `dice: [[#^abc]]`\n2. 5d10>=8 [[2d6]]\n^abc\n\n|d2|a|d2|b|\n|-|-|-|-|\n|1|c|1-2|d|\n|2|e|\n^fgh",
		"$\\frac{a}{b^2}$ $$\n\\sqrt{\n$$ a:: b [c:: d] `= this.e` **f: **g\n{% for a in b %}{{ a }}{% endfor %}\n{{a,b\n}}",
		"<div><table><caption>d2\n\n<tr><td>1<td>a<tr><td>2<td>b</table></div>\n\n|d2|d2|a|\n|-|-|-|\n|1-2|1-2|b|",
		"|d2/d2|1|2|\n|-|-|-|\n|1-2|a|b|\n\n|d2|\n|-|\n|1. a|\n|2. b|\n\n|d44|a|\n|-|-|\n|11-44|b|\n\n|d3|a|\n|-|-|\n|1,3|b|\n|⚁|c|",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		everyOther := func(hole int) bool { return hole%2 == 0 }
		doc := Compile(source, Options{Foreign: true, TakeTitle: true}).WithWordsForPictures(everyOther)
		noWords := func(int) string { return "" }
		var out bytes.Buffer
		doc.WriteWithDice(&out, "p-", "./", func(_ int, hole *Hole) {
			if hole.Offset < 0 || int(hole.Offset) > len(source) {
				t.Errorf("a hole lies outside the source: %+v", hole)
			}
			if hole.Kind == DiceOpen {
				doc.Rolls(hole.Table, noWords)
			}
		})
		for _, block := range doc.blocks {
			doc.Rolls(block, noWords)
		}
		checkHarmless(t, out.String())
	})
}

// checkHarmless looks for anything that could run or style, and for an element that is left open.
func checkHarmless(t *testing.T, page string) {
	open := 0
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		isActive := func(a html.Attribute) bool { return strings.HasPrefix(a.Key, "on") || a.Key == "style" }
		switch {
		case token.Type == html.TextToken:
		case slices.Contains([]string{"script", "style", "iframe", "form"}, token.Data) || slices.ContainsFunc(token.Attr, isActive):
			t.Errorf("%s got through in %s", token, page)
		case token.Data != "div" && token.Data != "details":
		case token.Type == html.StartTagToken:
			open++
		default:
			open--
		}
	}
	if open != 0 {
		t.Errorf("the elements do not pair up in %s", page)
	}
}
