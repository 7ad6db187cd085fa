package load

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

var sample = tree{
	"site.toml":    "title = \"Café\"\n",
	"content/a.md": "+++\ntitle = \"Jägermech – “heavy”\"\n+++\nÜber\nall\n",
	"data/a.toml":  ruleHead + "text = \"\"\"\nCafé –\nopen\"\"\"\n" + tableHead + "rows = \"t.csv\"\n",
	"data/t.csv":   "Roll,Text\n1–4,Clair\n5-6,Grêle\n",
}

func encoded(as encoding.Encoding) func(string) string {
	return func(text string) string {
		saved, _ := as.NewEncoder().String(text)
		return saved
	}
}

func TestEveryEncodingGivesTheSameSite(t *testing.T) {
	want := summary(t, loadClean(t, site(t, sample)))
	for name, resave := range map[string]func(string) string{
		"byte-order mark":   encoded(unicode.UTF8BOM),
		"UTF-16 LE":         encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 BE":         encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16, no mark":   encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"Windows-1252":      encoded(charmap.Windows1252),
		"decomposed":        norm.NFD.String,
		"CRLF":              strings.NewReplacer("\n", "\r\n").Replace,
		"CR":                strings.NewReplacer("\n", "\r").Replace,
		"no final newline":  func(text string) string { return strings.TrimSuffix(text, "\n") },
		"blank first lines": func(text string) string { return "\n\n" + text },
	} {
		saved := tree{}
		for path, text := range sample {
			saved[path] = resave(text)
		}
		files := loadClean(t, site(t, saved))
		if got := summary(t, files); got != want || files.Config.Title != "Café" {
			t.Errorf("%s: got %s\nwant %s", name, got, want)
		}
	}
}

func TestTOMLPastedFromTheWeb(t *testing.T) {
	want := summary(t, loadClean(t, site(t, tree{"data/a.toml": ruleHead + nextRule})))
	pasted := "```toml\n" + strings.ReplaceAll(ruleHead+nextRule, " = ", "\u00a0=\u00a0") + "```\n"
	if got := summary(t, loadClean(t, site(t, tree{"data/a.toml": pasted}))); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestFrontMatterOfOtherTools(t *testing.T) {
	want := summary(t, loadClean(t, site(t, tree{"content/a.md": "+++\ntitle = \"1984\"\nweight = 2\n+++\nText\n"})))
	for _, front := range []string{
		"---\ntitle: 1984\nweight: 2\n---\n",
		"--- \nTitle: '1984'\nweight: \"2\"\ndescription:\n...\n",
		"---\ntags:\n  - rules\naliases: [x]\nmy mood: fine\nsource: https://example.org\ntitle: >\n  1984\nweight: 2\n---\n",
		"+++\ntitle = \"1984\"\nweight = 2.0\ndate = 2026-05-01\ndraft = false\n[taxonomies]\ntags = [\"x\"]\n+++\n",
		"---\ntitle = \"1984\"\nweight = 2\n---\n",
	} {
		if got := summary(t, loadClean(t, site(t, tree{"content/a.md": front + "Text\n"}))); got != want {
			t.Errorf("%q gave %s", front, got)
		}
	}
	bodies := map[string]int{"": 0, "---\n---\n": 8, "+++\n+++": 7, "---\n\nA rule above.\n\n---\n": 0, "---\nText": 0}
	for text, body := range bodies {
		if got := loadClean(t, site(t, tree{"content/a.md": text})).Pages[0].Body; got != body {
			t.Errorf("the body of %q starts at %d, want %d", text, got, body)
		}
	}
}

func TestCSVAsSpreadsheetsSaveIt(t *testing.T) {
	want := summary(t, loadClean(t, site(t, tree{
		"data/a.toml": tableHead + `rows = [{ roll = "1-5", text = "Clear, dry" }, { roll = 6, text = "Rain" }]`,
	})))
	for _, text := range []string{
		"roll,text\n1-5,\"Clear, dry\"\n6,Rain\n",
		"1-5,\"Clear, dry\"\n6,Rain",
		"1-5,Clear, dry\n6,Rain",
		"1D6;Result\n1-5;Clear, dry\n6;Rain\n",
		"Roll\tResult\n1-5\tClear, dry\n6\tRain\n",
		"sep=;\nRoll;Result\n=\"1-5\";Clear, dry\n6.0;Rain\n",
		"Weather,,,\n,,,\n,Roll,Result,\n,1-5,\"Clear, dry\",\n,,,\n,6,Rain,\n",
		"```\n| Roll | Result |\n|---|:---|\n| 1-5 | Clear, dry |\n| 6 | Rain |\n```\n",
		"Result, Roll\n\"Clear, dry\", 1-5\nRain , 6\n",
	} {
		for _, files := range []tree{
			{"data/a.toml": tableHead + `rows = "Tables\\weather.csv"`, "data/tables/Weather.CSV": text},
			{"data/a.toml": tableHead + "rows = '''\n" + text + "'''\n"},
		} {
			if got := summary(t, loadClean(t, site(t, files))); got != want {
				t.Errorf("%q gave %s", text, got)
			}
		}
	}
}

func TestCSVHeadingsGiveDiceAndColumns(t *testing.T) {
	for csv, keys := range map[string]string{
		"d6,Day,Night,Next\n1-6,a,,storm": `dice = "d6"
columns = ["Day", "Night"]
rows = [{ roll = "1-6", cells = ["a", ""], next = ["storm"] }]`,
		"Tons;Cost\n20;1,5": `columns = ["Tons", "Cost"]
rows = [{ cells = ["20", "1,5"] }]`,
	} {
		if got, want := tableInTOML(t, "rows = '''\n"+csv+"'''"), tableInTOML(t, keys); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
}

func paths(files *Files) (all []string) {
	for _, page := range files.Pages {
		all = append(all, page.Path)
	}
	for _, asset := range files.Assets {
		all = append(all, asset.Path)
	}
	return all
}

func TestWhichFilesCount(t *testing.T) {
	files := tree{"data/empty.TOML": "", "data/a.toml~": "?", "data/.#a.toml": "?", "content/draft.md": "---\ndraft: true\n---\n"}
	for _, name := range []string{
		"A.MD", "b.markdown", "cafe\u0301 menu.md", "map.png",
		"a.md~", "a.md.bck", "a.md.bak", ".a.md.swp", "#a.md#", "~$a.md",
		".obsidian/app.json", ".trash/old.md", "Thumbs.db", "__MACOSX/a.md",
	} {
		files["content/"+name] = ""
	}
	want := []string{"A.MD", "b.markdown", "café menu.md", "map.png"}
	if got := paths(loadClean(t, site(t, files))); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSymbolicLinks(t *testing.T) {
	outside := site(t, tree{"secret.md": "secret", "t.csv": "1-6,secret"})
	dir := site(t, tree{"vault/a.md": "", "content/b.md": "", ".env": "secret", "data/a.toml": tableHead + `rows = "t.csv"`})
	for name, target := range map[string]string{
		"content/notes": "../vault", "content/c.md": "b.md", "content/loop": "..", "content/gone.md": "nowhere.md",
		"content/out.md": filepath.Join(outside, "secret.md"), "content/env.txt": "../.env",
		"data/t.csv": filepath.Join(outside, "t.csv"),
	} {
		link(t, target, filepath.Join(dir, name))
	}
	files, problems := Open(dir).Load()
	if got, want := paths(files), []string{"b.md", "c.md", "notes/a.md"}; !slices.Equal(got, want) || len(files.Records) > 0 {
		t.Errorf("got %q and %d records, want %q alone", got, len(files.Records), want)
	}
	for _, want := range []string{
		"content/loop:1:1: warning: this symbolic link leads to a folder that holds it",
		"content/gone.md:1:1: warning: this symbolic link leads nowhere",
		"content/out.md:1:1: this symbolic link leads outside",
		"content/env.txt:1:1: this symbolic link leads outside",
		"data/t.csv:1:1: this symbolic link leads outside",
	} {
		if !strings.Contains(problems.String(), want) {
			t.Errorf("want %s in\n%s", want, problems)
		}
	}
}

func TestLoadingAgainReadsOnlyChanges(t *testing.T) {
	dir := site(t, sample)
	save(t, dir, tree{"content/b.md": "one", "content/c.md": ""})
	loader := Open(dir)
	before, _ := loader.Load()
	save(t, dir, tree{"content/b.md": "two", "data/t.csv": "1-6,Fog"})
	if err := os.Remove(filepath.Join(dir, "content/c.md")); err != nil {
		t.Fatal(err)
	}
	after, _ := loader.Load()
	if after.Pages[0] != before.Pages[0] || after.Theme != before.Theme {
		t.Error("a file that did not change was read again")
	}
	if got, want := summary(t, after), summary(t, loadClean(t, dir)); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAFileThatCouldRunAScriptIsPublishedAsText(t *testing.T) {
	for text, harmless := range map[string]bool{
		`<svg xmlns="http://www.w3.org/2000/svg"><text>The description</text></svg>`: true,
		`<script>alert(1)</script>`: false, `<s:script xmlns:s="x"/>`: false, `<svg/onload=alert(1)>`: false,
		"<a href=\"java\t&#115;cript:alert(1)\">": false, `<iframe srcdoc="x">`: false,
	} {
		for _, allowed := range []bool{false, true} {
			dir := site(t, tree{"site.toml": "allow_html = " + strconv.FormatBool(allowed), "content/a.svg": text})
			files, problems := Open(dir).Load()
			published, err := files.Assets[0].Read()
			asIs := harmless || allowed
			if err != nil || problems.Failed() || (string(published) == text) != asIs || (len(problems) == 0) != asIs {
				t.Errorf("with allow_html = %v, %s gave %s, %v and %s", allowed, text, published, err, problems)
			}
		}
	}
}
