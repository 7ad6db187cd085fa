package load

import (
	"strings"
	"testing"
)

const (
	ruleHead  = "[[rule]]\nid = \"a\"\nname = \"A\"\n"
	tableHead = "[[table]]\nid = \"t\"\nname = \"T\"\ndice = \"1D6\"\n"
	nextRule  = "\n[[rule]]\nid = \"b\"\nname = \"B\"\ntext = \"\"\"\n[[a]]\n\"\"\"\n"
)

// Each mistake must give exactly one message, at its place.
func TestOneMessageForEachMistake(t *testing.T) {
	const data, page = "data/x.toml", "content/x.md"
	for name, c := range map[string]struct{ path, text, want string }{
		"open quote":          {data, ruleHead + "text = \"oops\n" + nextRule, `4:8: this text is never closed`},
		"open quote at end":   {data, ruleHead + "text = \"oops", `4:8: this text is never closed`},
		"open long quote":     {data, ruleHead + "text = \"\"\"oops\n" + nextRule, `4:8: this text is never closed; expected """`},
		"open list":           {data, tableHead + "rows = [\n{ roll = 1, text = \"x\" },\n" + nextRule, `5:8: this [ is never closed`},
		"open list, then key": {data, ruleHead + "aliases = [\"x\"\ntext = \"y\"\n", `4:11: this [ is never closed`},
		"open header":         {data, "[[rule]\nid = \"a\"\n" + nextRule, `1:1: expected a header with as many ] as [`},
		"no comma":            {data, tableHead + "rows = [\n{ roll = 1 }\n{ roll = 2 }\n]\n", `7:1: expected a comma`},
		"open row":            {data, tableHead + "rows = [\n{ roll = 1,\n{ roll = 2 },\n]\n", `6:1: this { is never closed`},
		"row not opened":      {data, tableHead + "rows = [\n  roll = 1 },\n]\n", `6:3: expected a { before this`},
		"colon in a row": {
			data, tableHead + "rows = [{ roll: 1 }]\n",
			`5:15: expected = after the key, not a colon: write roll =`,
		},
		"curly at the end": {data, ruleHead + "text = \"x”\n", `4:10: this is a curly quote`},
		"apostrophe": {
			data, ruleHead + "text = 'it's'\n",
			`4:12: expected the line to end after its value; text with an apostrophe`,
		},
		"comma at the end": {data, ruleHead + "text = \"x\",\n", `4:11: expected the line to end after its value; remove the ,`},
		"merge":            {data, ruleHead + "<<<<<<< HEAD\n", `4:1: two edits clashed`},
		"rich text":        {page, `{\rtf1\ansi Hello}`, `1:1: this file is rich text`},
		"no id": {
			data, "[[rule]]\nname = \"Deep Water\"\n",
			`1:3: this rule has no "id"; add a line such as id = "deep-water"`,
		},
		"colour":             {page, "+++\ncolour = \"red\"\n+++\n", `2:10: "red" is not a colour`},
		"config language":    {"site.toml", `language = "German"`, `1:12: "German" is not a language's code`},
		"config at the end":  {"site.toml", "[retired]\nbase_url = \"https://example.org\"", `2:1: base_url is under [retired] here`},
		"records at the top": {"club.toml", ruleHead, `1:1: the records here are skipped`},
		"records in content": {"content/x.toml", ruleHead, `1:1: the records here are skipped`},
		"records as text":    {"data/x.txt", ruleHead, `1:1: the records here are skipped`},
		"page in data":       {"data/x.md", "", `1:1: this file is skipped because pages are read only`},
		"page at the top":    {"x.md", "", `1:1: this file is skipped because pages are read only`},
		"loose theme file": {
			"themes/icon.svg", "",
			`1:1: the theme has no file at this path, so this one takes the place of nothing (themes/static/icon.svg)`,
		},
		"misspelt template": {
			"themes/templates/pgae.html", "",
			`1:1: the theme has no file at this path, so this one takes the place of nothing (themes/templates/page.html)`,
		},
		"no quotes": {
			data, ruleHead + "text = Night falls\n",
			`4:8: expected quotes around this text: write text = "Night falls"`,
		},
		"bare dice": {data, "[[table]]\ndice = 1D6\n", `2:8: expected quotes around this text: write dice = "1D6"`},
		"bare range": {
			data, tableHead + "rows = [{ roll = 1-6, text = \"x\" }]\n",
			`5:18: expected a value here; text and ranges go in quotes`,
		},
		"curly quotes":    {data, ruleHead + "text = “x”\n", `4:8: this is a curly quote`},
		"inner quotes":    {data, ruleHead + "text = \"a \"b\" c\"\n", `4:12: expected the line to end`},
		"backslash":       {data, ruleHead + `text = "C:\club"` + "\n", `4:11: a backslash`},
		"colon":           {data, ruleHead + "text: \"x\"\n", `4:5: expected = after the key`},
		"no value":        {data, ruleHead + "text =\n", `4:7: expected a value after text =`},
		"key twice":       {data, ruleHead + "name = \"B\"\n", `4:1: the key "name" is given twice`},
		"impossible date": {data, "[[ruling]]\ndate = 2026-02-30\n", `2:8: 2026-02-30 is not a date`},
		"ambiguous date": {
			data, "[[ruling]]\nid = \"a\"\nname = \"A\"\nabout = []\nstatus = \"house\"\ndate = \"01/05/2026\"\n",
			`6:8: "date" must be a date`,
		},
		"unknown key":       {data, ruleHead + "txet = \"x\"\n" + nextRule, `4:1: unknown key "txet" in this rule (text)`},
		"misspelt required": {data, "[[rule]]\nid = \"a\"\nnmae = \"A\"\n", `3:1: unknown key "nmae" in this rule (name)`},
		"derived key":       {data, ruleHead + "rev = 1\n", `4:1: unknown key "rev"`},
		"unknown in a row": {
			data, tableHead + "rows = [{ text = \"é\" }, { text = \"é\", rol = 2 }]\n",
			`5:39: unknown key "rol" in this row (roll)`,
		},
		"unknown in effect": {
			data, ruleHead + "[[rule.effect]]\nsubject = \"x\"\n[[rule.effect]]\nsubject = \"x\"\nwehn = \"y\"\n",
			`8:1: unknown key "wehn" in this effect (when)`,
		},
		"first of two": {
			data, "[[rule]]\nid = \"a\"\nname = 5\n" + nextRule,
			`3:8: "name" must be text, but this is the number 5`,
		},
		"text for a list": {data, ruleHead + "aliases = \"x\"\n", `4:11: "aliases" must be a list`},
		"item of a list":  {data, ruleHead + "aliases = [\"x\", 3]\n", `4:17: each item of "aliases" must be text`},
		"rows of text":    {data, tableHead + "rows = [\"x\", \"y\"]\n", `5:9: each item of "rows" must be a table`},
		"not a number":    {data, ruleHead + "numbers = { a = nan }\n", `4:17: "a" must be a number`},
		"no name":         {data, "\n[[rule]]\nid = \"a\"\n", `2:3: this rule has no "name"`},
		"bad word":        {data, ruleHead + "origin = \"hose\"\n", `4:10: "origin" cannot be "hose"`},
		"bad id": {
			data, "[[rule]]\nid = \"Night Ops\"\nname = \"A\"\n",
			`2:6: the id "Night Ops" may hold only lowercase letters, digits and hyphens (night-ops)`,
		},
		"id with a path": {data, ruleHead + "aliases = [\"../x\"]\n", `4:12: the id "../x" may hold only`},
		"unknown kind":   {data, "[[rules]]\nid = \"a\"\n", `1:3: unknown kind of record "rules" (rule)`},
		"one bracket":    {data, "[rule]\nid = \"a\"\nname = \"A\"\n", `1:2: a record starts with two brackets`},
		"no header":      {data, "name = \"A\"\nid = \"a\"\n", `1:1: the key "name" is outside any record`},
		"no effect header": {
			data, ruleHead + "subject = \"x\"\nvalue = 1\n",
			`4:1: unknown key "subject" in this rule; the keys from here on need a line such as [[rule.effect]]`,
		},
		"stray effect":    {data, tableHead + "rows = []\n[[rule.effect]]\nsubject = \"x\"\n", `6:3: this is part of a rule`},
		"another word":    {data, "[[rule]]\nid = \"a\"\nheading = \"A\"\n", `3:1: unknown key "heading" in this rule (name)`},
		"bad default":     {data, "[defaults]\norigin = 3\n" + ruleHead + nextRule, `2:10: "origin" must be text`},
		"unknown default": {data, "[defaults]\nsorce = \"x\"\n" + ruleHead, `2:1: unknown key "sorce" in the defaults (source)`},
		"not text":        {data, "PK\x03\x04\x00\x00\x01\x02\x00", `1:1: this is not a text file`},
		"front matter type": {
			page, "+++\ntitle = \"A\"\n\nweight = \"heavy\"\n+++\n",
			`4:10: "weight" must be a whole number, but this is the text "heavy"`,
		},
		"front matter key":  {page, "+++\ntitel = \"A\"\n+++\n", `2:1: unknown key "titel" in this front matter (title)`},
		"front matter open": {page, "+++\ntitle = \"A\"\n\nText\n", `1:1: this front matter is never closed`},
		"YAML type":         {page, "---\ntitle: A\nweight: heavy\n---\n", `3:9: "weight" must be a whole number`},
		"YAML key":          {page, "---\ntitel: A\n---\n", `2:1: unknown key "titel"`},
		"YAML colon":        {page, "---\ntags: []\ntitle: Heat: basics\n---\n", `3:1: a value that holds a colon needs quotes`},
		"config key": {
			"site.toml", "title = \"A\"\nbaseURL = \"https://example.org\"\n",
			`2:1: unknown key "baseURL" in this file (base_url)`,
		},
		"config address": {"site.toml", "base_url = \"example.org\"\n", `1:12: base_url: "example.org" is not a full address`},
		"config book":    {"site.toml", "extends = \"bundled\"\nbooks = [\"clan\"]\n", `2:10: there is no bundled book "clan"`},
		"CSV missing":    {data, tableHead + "rows = \"t.csv\"\n", `5:8: there is no file "t.csv"`},
		"CSV outside":    {data, tableHead + "rows = \"../../t.csv\"\n", `5:8: "../../t.csv" is outside the site`},
		"CSV date":       {data, tableHead + "rows = \"\"\"\nRoll,Text\n04-Jan,Clear\n\"\"\"\n", `7:1: "04-Jan" is a date`},
		"CSV extra cell": {data, tableHead + "rows = \"\"\"\nRoll,A,B\n1-6,x,y,z\n\"\"\"\n", `7:9: this row has more cells`},
		"CSV open quote": {data, tableHead + "rows = '''\n1-3,x\n4,\"y\n5-6,z\n'''\n", `7:3: this quote is never closed`},

		"nested tables": {
			data, "a = " + strings.Repeat("{a=", 6000),
			`1:53: lists, tables and dotted keys are nested too deeply here; the limit is 16`,
		},
		"nested lists": {
			data, "a = " + strings.Repeat("[", 2_000_000),
			`1:21: lists, tables and dotted keys are nested too deeply`,
		},
		"dotted key":     {data, strings.Repeat("a.", 100_000) + "a = 1", `1:34: lists, tables and dotted keys`},
		"dotted header":  {data, "[" + strings.Repeat("a.", 100_000) + "a]", `1:33: lists, tables and dotted keys`},
		"nested YAML":    {page, "---\na: " + strings.Repeat("[", 9000) + "\n---\n", `2:20: lists and tables are nested too deeply`},
		"nested quotes":  {page, "a\n\n" + strings.Repeat("> ", 50_000) + "a", `3:1: quotes and lists are nested too deeply`},
		"nested bullets": {page, strings.Repeat("- ", 50_000) + "a", `1:1: quotes and lists are nested too deeply`},
		"emphasis":       {page, strings.Repeat("*a_ ", 50_000), `1:1: this paragraph has too many marks`},
		"in a record": {
			data, ruleHead + "text = \"" + strings.Repeat("[a", 50_000) + "\"",
			`4:9: this paragraph has too many marks`,
		},
		"nested attributes": {page, "# a " + strings.Repeat("{a=", 1_000_000), `1:1: this paragraph has too many marks`},
		"long list":         {data, "a = [" + strings.Repeat("1,", 1_000_000), `1:800007: this record has too many values`},
		"long title":        {page, "---\ntitle: " + strings.Repeat("a", 2000) + "\n---", `2:1: this title is too long`},
		"long key":          {data, "[" + strings.Repeat("a", 300) + "]", `1:2: this key has too many characters`},
		"false list": {
			page, "a\n" + strings.Repeat("2. "+strings.Repeat("*a_ ", 900)+"\n", 200),
			`13:1: there are too many marks`,
		},
		"blank lines": {
			page, strings.Repeat("- ", 30) + "a" + strings.Repeat("\n", 1_000_000),
			`100001:1: this text has too many lines`,
		},
		"long defaults": {data, "[defaults]\ntext = '" + strings.Repeat("a", 5000) + "'", `1:2: these defaults are too long`},
		"wide table": {
			page, strings.Repeat("|a", 1000) + "\n" + strings.Repeat("|-", 1000) + "\n" + strings.Repeat("a\n", 1000),
			`2:1: this table has too many columns`,
		},
		"big file": {page, strings.Repeat("a", MaxTextBytes+1), `1:1: this file is too big; the limit is 8 MB`},
	} {
		t.Run(name, func(t *testing.T) {
			_, problems := Open(site(t, tree{c.path: c.text})).Load()
			problems = problems.Sorted()
			if len(problems) != 1 || !strings.HasPrefix(brief(problems[0]), c.path+":"+c.want) {
				t.Errorf("want only %s\ngot %s", c.want, problems)
			}
		})
	}
}

func TestSyntaxErrorsDoNotHideOneAnother(t *testing.T) {
	files, problems := Open(site(t, tree{
		"data/x.toml": "[[rule]]\nid = \"a\"\nname = \"A\n" + nextRule + "[[rule]]\nid = \"c\"\nname = C\n",
	})).Load()
	if len(problems) != 2 || len(files.Records) != 1 || !files.Unread["a"] || !files.Unread["c"] {
		t.Errorf("got %d records, unread %v, and\n%s", len(files.Records), files.Unread, problems)
	}
}

func TestPlaceFindsAByteOfAValue(t *testing.T) {
	files := loadClean(t, site(t, tree{
		"data/x.toml": "[defaults]\nsection = \"ab@\"\n" + ruleHead + "text = \"\"\"\n\\u00e9\\\"\\\n   x @\"\"\"\n" +
			tableHead + "rows = \"t.csv\"\n",
		"data/t.csv": "Roll;Text\n1-6;\"ab@\"\n",
	}))
	rule, table := files.Records[0], files.Records[1]
	for want, got := range map[string]string{
		"data/x.toml:8:6":  rule.Place("text", strings.Index(rule.Head().Text, "@")).String(),
		"data/x.toml:2:14": rule.Place("section", 2).String(),
		"data/x.toml:3:3":  rule.Place("absent", 0).String(),
		"data/t.csv:2:8":   table.Place("rows.1.text", 2).String(),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestPlaceFollowsAMisspeltKey(t *testing.T) {
	files, _ := Open(site(t, tree{"data/x.toml": ruleHead + `txet = "See [[b]]"`})).Load()
	if got := files.Records[0].Place("text", 4).String(); got != "data/x.toml:4:13" {
		t.Errorf("got %s", got)
	}
}
