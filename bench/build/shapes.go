//go:build unix

package main

import (
	"fmt"
	"strconv"
	"strings"
)

// files holds a site's files by path.
type files = map[string]string

// A shape is a site that has very much of one thing.
type shape struct {
	name    string
	size    int
	extends bool // it starts from the bundled books
	files   func(size int) files
}

// numbered repeats a text, with each § as the number of the repetition, from 1.
func numbered(count int, text string) string {
	var all strings.Builder
	for n := 1; n <= count; n++ {
		all.WriteString(strings.ReplaceAll(text, "§", strconv.Itoa(n)))
	}
	return all.String()
}

func record(kind, id, keys string) string {
	return fmt.Sprintf("[[%s]]\nid = %q\nname = %q\n%s\n", kind, id, "The "+id, keys)
}

var hub = record("rule", "hub", `text = "Words."`)

// records makes a data file of a head and a repeated record.
func records(head, each string) func(int) files {
	return func(size int) files { return files{"data/a.toml": head + numbered(size, each)} }
}

// page makes a page of each part in turn, repeated. It may link to the rule "hub".
func page(parts ...string) func(int) files {
	return func(size int) files {
		text := ""
		for _, part := range parts {
			text += numbered(size, part)
		}
		return files{"data/a.toml": hub, "content/a.md": text}
	}
}

// lenient makes a site one that reads other generators' syntax.
func lenient(site func(int) files) func(int) files {
	return func(size int) files {
		made := site(size)
		made["site.toml"] = "title = \"Club\"\nbase_url = \"https://example.org/\"\nstrict = false\n"
		return made
	}
}

const (
	monsterKind = `[[kind]]
id = "monster"
name = "Monster"
fields = [
  { key = "hp", type = "number" }, { key = "attack", type = "dice" },
  { key = "home", type = "choice", values = ["cave", "wood"] },
  { key = "type" }, { key = "tags", type = "list" }, { key = "flies", type = "yes-no" },
]
`
	monsterText = "It waits in the reeds by the ford, and takes whatever crosses after dark. Number § fears only fire and bells."
	monster     = `hp = §
attack = "2d6+1"
home = "cave"
type = "Beast §"
tags = ["wet", "slow"]
flies = false
text = "` + monsterText + `"`
)

func monsterRows(rows int) files {
	return files{
		"data/a.toml": monsterKind + `rows = "monsters.csv"`,
		"data/monsters.csv": "name,hp,attack,home,type,tags,flies,text\n" +
			numbered(rows, `Monster §,§,2d6+1,cave,Beast §,"wet, slow",no,"`+monsterText+"\"\n"),
	}
}

const columns = 20

func csvCells(cells int) files {
	return files{
		"data/a.toml": record("table", "big", `rows = "big.csv"`),
		"data/big.csv": "Name" + numbered(columns-1, ",Column §") + "\n" +
			numbered(cells/columns, "Row §"+strings.Repeat(",§", columns-1)+"\n"),
	}
}

func tomlCells(cells int) files {
	rows := numbered(cells/columns, "{ cells = ["+strings.Repeat(`"§",`, columns)+"] },\n")
	return files{"data/a.toml": record("table", "big", "columns = ["+numbered(columns, `"Column §",`)+"]\nrows = [\n"+rows+"]")}
}

func markdownCells(cells int) files {
	head := numbered(columns, "| Column § ") + "|\n" + strings.Repeat("|-", columns) + "|\n"
	return files{"content/a.md": head + numbered(cells/columns, strings.Repeat("| § ", columns)+"|\n")}
}

func aliases(size int) files {
	return files{"data/a.toml": record("rule", "hub", "aliases = ["+numbered(size, `"former-§",`)+"]")}
}

func nicknames(size int) files {
	return files{"data/a.toml": record("term", "hub", "text = \"Words.\"\nnicknames = ["+numbered(size, `"Name §",`)+"]")}
}

func termsInUse(size int) files {
	return files{
		"data/a.toml":  numbered(size, "[[term]]\nid = \"t§\"\nname = \"Heat sink §\"\ntext = \"A sink.\"\n"),
		"content/a.md": numbered(size, "The heat rises, so use heat sink §.\n\n"),
	}
}

func pagesInAFolder(size int) files {
	site := files{"content/book/_index.md": "+++\ngame = \"Chess\"\n+++\n"}
	for n := range size {
		site[fmt.Sprintf("content/book/p%d.md", n)] = fmt.Sprintf("# Page %d\n\nSee [[Page %d]].\n", n, n/2)
	}
	return site
}

func pictures(size int) files {
	site := files{"content/a.md": numbered(size, "![[p§.png]]\n\n")}
	for n := 1; n <= size; n++ {
		site[fmt.Sprintf("content/pictures/p%d.png", n)] = "png"
	}
	return site
}

const (
	weapon  = "type = \"weapon\"\ndamage = 5\nshort = 3\nmedium = 6\nlong = 9\ntons = 1"
	ruling  = "about = [\"hub\"]\nstatus = \"house\"\ndate = 2026-05-01\ntext = \"Yes.\""
	unit    = "chassis = \"Same\"\nmodel = \"M§\"\ntons = 50\nwalk = 5\nloadout = [{ item = \"er-medium-laser\", at = \"RA\" }]"
	oneDie  = "dice = \"1D6\"\nrows = [{ roll = \"1-3\", text = \"Low\" }, { roll = \"4-6\", text = \"High\" }]"
	example = "about = [\"hub\"]\ntool = \"table\"\nparams = { id = \"hub\" }\nexpect = { of = 6 }"
	effect  = "\n[[rule.effect]]\nsubject = \"initiative\"\nvalue = 1\nwhen = \"turn = §\""
)

var formationWithEffect = record("formation", "f§", `parent = "horses-beta"`) + record("rule", "r§", `formation = "f§"`+effect)

var lineOfCode = strings.Repeat("a(b, 1) ", 40) + "\n"

var longTable = "dice = \"1D1000\"\nrows = [\n" + numbered(1000, "{ roll = §, text = \"*Row* §\" },\n") + "]"

var shapes = []shape{
	{name: "equipment", size: 1000, files: records("", record("equipment", "e§", weapon))},
	{name: "more-equipment", size: 10_000, files: records("", record("equipment", "e§", weapon))},
	{name: "suit-weapons", size: 5000, files: records("", record("equipment", "e§", weapon+"\nsuit_only = true"))},
	{name: "units", size: 5000, extends: true, files: records("", record("unit", "u§", unit))},
	{name: "formations", size: 2000, extends: true, files: records("", record("formation", "f§", `parent = "horses-beta"`))},
	{name: "formation-rules", size: 5000, files: records(record("formation", "f", ""), record("rule", "r§", `formation = "f"`))},
	{name: "rulings", size: 10_000, files: records(hub, record("ruling", "q§", ruling))},
	{name: "backlinks", size: 10_000, files: records(hub, record("rule", "r§", `text = "See [[hub]]."`))},
	{name: "tables", size: 10_000, files: records("", record("table", "t§", oneDie))},
	{name: "records", size: 12_000, files: records("", record("rule", "r§", `text = "Words."`))},
	{name: "kind-toml", size: 10_000, files: records(monsterKind, record("monster", "m§", monster))},
	{name: "kind-csv", size: 10_000, files: monsterRows},
	{name: "long-records", size: 300, files: records("", record("rule", "r§", `text = "`+numbered(2500, "word§ ")+`"`))},
	{name: "effects", size: 240, extends: true, files: records("", record("rule", "r§", `formation = "horses-beta"`+effect))},
	{name: "formation-effects", size: 2000, extends: true, files: records("", formationWithEffect)},
	{name: "sheets", size: 5000, files: records(hub, record("sheet", "s§", `include = ["hub"]`))},
	{name: "facts", size: 5000, files: records("", record("fact", "f§", "key = \"f§\"\ntype = \"flag\""))},
	{name: "examples", size: 5000, files: records(record("table", "hub", oneDie), record("example", "x§", example))},
	{name: "calculators", size: 2000, files: records("", record("calculator", "c§", `subject = "s§"`))},
	{name: "house-rules", size: 5000, files: records("", record("rule", "r§", "")+record("rule", "h§", `replaces = "r§"`))},
	{name: "nicknames", size: 10_000, files: nicknames},
	{name: "long-tables", size: 60, files: records("", record("table", "t§", longTable))},
	{name: "aliases", size: 10_000, files: aliases},
	{name: "terms", size: 10_000, files: termsInUse},
	{name: "pages", size: 10_000, files: pagesInAFolder},
	{name: "pictures", size: 10_000, files: pictures},

	{name: "csv-cells", size: 200_000, files: csvCells},
	{name: "toml-cells", size: 200_000, files: tomlCells},
	{name: "markdown-cells", size: 200_000, files: markdownCells},
	{name: "markdown-tables", size: 20_000, files: page("| 5D1000 | A |\n|-|-|\n| 5+ | § |\n\n")},

	{name: "embeds", size: 2000, files: page("![[hub]]\n\n")},
	{name: "widgets", size: 2000, files: page("![[tool:roll]]\n\n")},
	{name: "same-answers", size: 1000, files: page("![[answer:roll?dice=100d1000&seed=a]]\n\n")},
	{name: "other-answers", size: 1000, files: page("![[answer:roll?dice=100d1000-§&seed=§]]\n\n")},
	{name: "footnotes", size: 25_000, files: page("A claim.[^§]\n\n", "[^§]: Its source.\n\n")},
	{name: "link-definitions", size: 25_000, files: page("See [this][d§].\n\n", "[d§]: https://example.org/§\n\n")},
	{name: "links", size: 50_000, files: page("See [[hub]] and [[The hub]].\n\n")},
	{name: "headings", size: 30_000, files: page("## Heat\nSee [[#heat]].\n\n")},
	{name: "citable-headings", size: 10_000, files: page("## Rule § {#r§ .cite}\nWords.\n\n")},
	{name: "words", size: 40_000, files: page(strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), "§ ") + "§\n\n")},
	{name: "languages", size: 20_000, files: page("```x§\ncode\n```\n\n")},
	{name: "long-code", size: 250, files: page("```python\n" + strings.Repeat(lineOfCode, 90) + "```\n\n")},
	{name: "list-items", size: 100_000, files: page("- item §\n")},
	{name: "dice", size: 50_000, files: page("Take 2d6 + § damage, or d6/d8.\n")},
	{name: "dice-lists", size: 15_000, files: page("Roll a d2:\n\n1. Yes §\n2. No\n\n")},
	{name: "dice-in-a-section", size: 10_000, files: page("Roll a d4 on day §.\n\n| | |\n|-|-|\n| 1 | a |\n| 2 | b |\n\n")},
	{name: "rollers", size: 5000, files: lenient(page("| d2 | A |\n|-|-|\n| 1-2 | `dice: [[#^tab1]]` |\n^tab§\n\n"))},
	{name: "boxes", size: 10_000, files: lenient(page("!!! note\n    A §\n\n=== \"B\"\n    C\n{: .tip #a§}\n\n::: tip\n\n"))},
	{name: "template-tags", size: 15_000, files: lenient(page("{{< hint >}}{% if § %} {{ a | b }} {% comment %} {{<\n\n"))},
	{name: "html", size: 20_000, files: lenient(page("<div id=a§>\n\nA <b>b</i> <a href=#a§>c</div>\n\n"))},
	{name: "definitions", size: 30_000, files: lenient(page("Term §\n: Its meaning.\n\n"))},
	{name: "code", size: 20_000, files: page("```toml\nkey = §\n```\n\n")},
}
