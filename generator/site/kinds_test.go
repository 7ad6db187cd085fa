package site_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"loremaster/generator/games"
	"loremaster/generator/load"
	"loremaster/generator/site"
	"loremaster/internal/booktest"
	"loremaster/rules/book"
)

const monsterKind = `[[kind]]
id = "monster"
name = "Monster"
plural = "Monsters"
fields = [
  { key = "hp", name = "Hit points", type = "number" },
  { key = "attack", type = "dice" },
  { key = "home", type = "choice", values = ["cave", "wood"] },
  { key = "tags", type = "list" },
  { key = "flies", type = "yes-no" },
  { key = "loot", type = "record", kind = "rule" },
  { key = "source" },
  { key = "weight", type = "number" },
]
`

// bestiary is a site with the kind, whose rows are the file m.csv if there is one.
func bestiary(files map[string]string) map[string]string {
	all := map[string]string{
		"site.toml":      `title = "Bog"`,
		"data/kind.toml": monsterKind,
		"data/loot.toml": "[[rule]]\nid = \"gold\"\nname = \"A Toad's Gold\"",
	}
	if files["data/m.csv"] != "" {
		all["data/kind.toml"] += `rows = "m.csv"`
	}
	maps.Copy(all, files)
	return all
}

func valuesOf(t *testing.T, model *site.Site, id string) map[string]any {
	t.Helper()
	item, ok := model.Book.Any(id).(*book.Item)
	if !ok {
		t.Fatalf("there is no monster %q", id)
	}
	return item.Values
}

func TestARecordIsTheSameHoweverItIsWritten(t *testing.T) {
	const keys = `hp = 1200
attack = "4d6kh3"
home = "cave"
tags = ["wet", "bite (d4, slow)"]
flies = true
loot = "gold"
source = "*Old* book"
weight = 1.5
`
	want := map[string]any{
		"hp": 1200.0, "attack": "4d6kh3", "home": "cave", "tags": []any{"wet", "bite (d4, slow)"},
		"flies": true, "loot": "gold", "source": "Old book", "weight": 1.5,
	}
	ways := map[string][2]string{
		"TOML before its kind": {"data/a.toml", "[[monster]]\nname = \"Second Toad\"\n" + keys},
		"TOML in other cases":  {"data/z.toml", "[[monster]]\nName = \"Second Toad\"\n" + strings.Replace(keys, "hp", "HP", 1)},
		"CSV": {"data/m.csv", "name,hp,attack,home,tags,flies,loot,source,weight\n" +
			`Second Toad,"1,200",4d6kh3,cave,"wet, bite (d4, slow)",yes,gold,*Old* book,1.5`},
		"a German spreadsheet": {"data/m.csv", "\ufeffOur beasts;;\r\n\r\n" +
			"Monster;HIT POINTS;Attack;Home;Tags;Flies;Loot;Source;Weight\r\n" +
			"Second Toad;1.200;4d6kh3; CAVE ;wet, bite (d4, slow);WAHR;A Toad's Gold;*Old* book;1,5\r\n;;;\r\n"},
		"TOML front matter": {"content/toad.md", "+++\nkind = \"monster\"\n" + keys + "+++\n# Second Toad"},
		"YAML front matter": {"content/toad.md", "---\ntitle: Second Toad\nkind: Monster\nHP: 1200\nattack: 4d6kh3\nhome: Cave\n" +
			"tags:\n  - wet\n  - bite (d4, slow)\nflies: yes\nloot: \"[[A Toad's Gold]]\"\nsource: \"*Old* book\"\nweight: 1.5\n" +
			"mood: glum\n---\n"},
	}
	for name, file := range ways {
		t.Run(name, func(t *testing.T) {
			model := booktest.Own(t, bestiary(map[string]string{file[0]: file[1]}))
			if got := valuesOf(t, model, "second-toad"); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		})
	}
}

func TestAMistakeInAKindOrItsRecordsIsPlaced(t *testing.T) {
	const toad, kind = "[[monster]]\nname = \"Toad\"\n", "[[kind]]\nid = \"ship\"\nname = \"Ship\"\n"
	cases := []struct{ path, text, place, words string }{
		{"data/a.toml", toad + `home = "cav"`, "data/a.toml:3:8", `did you mean "cave"`},
		{"data/a.toml", toad + `hp = "12 or so"`, "data/a.toml:3:6", `did you mean "12"`},
		{"data/a.toml", toad + `atack = "d6"`, "data/a.toml:3:1", `did you mean "attack"`},
		{"data/a.toml", toad + `attack = "d6 bite"`, "data/a.toml:3:", `did you mean "d6"`},
		{"data/a.toml", toad + `flies = "yse"`, "data/a.toml:3:9", "must be yes or no"},
		{"data/a.toml", toad + `loot = "golf"`, "data/a.toml:3:", `did you mean "gold"`},
		{"data/a.toml", toad + `loot = "toad"`, "data/a.toml:3:", "must name a [[rule]]"},
		{"data/a.toml", toad + `source = "[[nowhere]]"`, "data/a.toml:3:11", "nowhere"},
		{"data/a.toml", "[[monstr]]\nname = \"Toad\"", "data/a.toml:1:3", `did you mean "monster"`},
		{"data/m.csv", "name,home\nToad,cave\nWolf,wod", "data/m.csv:3:6", `did you mean "wood"`},
		{"data/m.csv", "name,atack\nToad,d6", "data/m.csv:1:6", `did you mean "attack"`},
		{"data/m.csv", "name,hp\nToad,1\n,2", "data/m.csv:3:1", `no "name"`},
		{"data/m.csv", "name,hp\nToad,1\nToad,2", "data/m.csv:3:1", "duplicate id"},
		{"data/m.csv", "name,hp\nToad,1,200", "data/m.csv:2:8", "no heading above it"},
		{"data/m.csv", "Toad,1\nWolf,2", "data/m.csv:1:1", "no row of headings"},
		{"content/a.md", "---\nkind: monster\nhome: wod\n---\n", "content/a.md:3:7", `did you mean "wood"`},
		{"content/a.md", "---\nkind: monster\natack: d6\n---\n", "content/a.md:3:1", `did you mean "attack"`},
		{"content/a.md", "+++\nkind = \"monstr\"\nhp = 1\n+++\n", "content/a.md:2:8", `did you mean "monster"`},
		{"data/a.toml", strings.Replace(kind, "ship", "table", 1), "data/a.toml:2:6", "every site has [[table]]"},
		{"data/a.toml", kind + `fields = [{ key = "name" }]`, "data/a.toml:4:", `cannot have the key "name"`},
		{"data/a.toml", kind + `fields = [{ key = "a" }, { key = "A" }]`, "data/a.toml:4:", "two fields"},
		{"data/a.toml", kind + `fields = [{ key = "a", type = "choice" }]`, "data/a.toml:4:", "needs its values"},
		{"data/a.toml", kind + `fields = [{ key = "a", type = "numbr" }]`, "data/a.toml:4:", `did you mean "number"`},
		{"data/a.toml", kind + `fields = [{ key = "a", type = "record", kind = "tabel" }]`, "data/a.toml:4:", `did you mean "table"`},
		{"data/a.toml", kind + "fields = [{ key = \"a\", required = true }]\n[[ship]]\nname = \"S\"", "data/a.toml:5:", `no "a"`},
		// The records of a faulty kind are not reported too.
		{"data/a.toml", "[[ship]]\nname = \"S\"\na = 1\n" + kind + "fields = [{ key = a }]", "data/a.toml:7:", ""},
	}
	for _, c := range cases {
		_, problems := booktest.Resolve(booktest.Write(t, bestiary(map[string]string{c.path: c.text})))
		var report strings.Builder
		problems.Print(&report)
		if len(problems) != 1 || !strings.HasPrefix(report.String(), c.place) || !strings.Contains(report.String(), c.words) {
			t.Errorf("%s\nwant one problem at %s with %q, got\n%s", c.text, c.place, c.words, report.String())
		}
	}
}

func TestADoubtfulNumberIsReadAsItsFileWritesOthers(t *testing.T) {
	cases := []struct {
		other    string
		want     float64
		warnings int
	}{{"0.5", 1.25, 0}, {"0,5", 1250, 0}, {"2.000.000", 1250, 0}, {"7", 1250, 1}}
	for _, c := range cases {
		files := bestiary(map[string]string{"data/m.csv": "name;hp\nToad;1.250\nWolf;" + c.other})
		model, problems := booktest.Resolve(booktest.Write(t, files))
		if got := valuesOf(t, model, "toad")["hp"]; got != c.want || len(problems) != c.warnings {
			t.Errorf("beside %s, 1.250 is %v with %d warnings; want %v with %d", c.other, got, len(problems), c.want, c.warnings)
		}
	}
}

func TestIDsAreMadeFromNames(t *testing.T) {
	model := booktest.Own(t, bestiary(map[string]string{"data/m.csv": "name\nWill-o'-the-Wisp\nGroßer Ölgötze\nТролль\nГоблин"}))
	for _, id := range []string{"will-o-the-wisp", "grosser-olgotze"} {
		valuesOf(t, model, id)
	}
	if monsters := model.Book.Records("monster"); len(monsters) != 4 || !strings.HasPrefix(monsters[2].Head().ID, "monster-") {
		t.Errorf("names in other letters should get ids too; there are %d monsters", len(monsters))
	}
}

func TestAReplacementKeepsTheFieldsThatItLeavesOut(t *testing.T) {
	model := booktest.Own(t, bestiary(map[string]string{
		"data/m.csv":   "name,hp,source,loot,flies,aliases\nToad,4,*Old* book,gold,x,frog",
		"data/z.toml":  "[[monster]]\nname = \"Big toad\"\nreplaces = \"toad\"\nhp = 9",
		"content/a.md": "{{toad.hp}}; {{frog.HP}}; {{toad.source}}; {{toad.loot}}; {{toad.flies}}; [[toad]]; [[monster]]",
	}))
	const want = "9; 9; Old book; A Toad's Gold; yes; Big toad; Monsters"
	if got := model.At("a/").Text.Plain(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := valuesOf(t, model, "toad")["source"]; got != "Old book" {
		t.Errorf("the tools read the source as %q", got)
	}
}

func TestAKindMayHaveTheIDOfAGameThatTheSiteDoesNotUse(t *testing.T) {
	const units = "[[kind]]\nid = \"unit\"\nname = \"Unit\"\nfields = [{ key = \"type\" }]\n[[unit]]\nname = \"Pikes\"\n" +
		"type = \"foot\""
	model := booktest.Own(t, map[string]string{"site.toml": `title = "War"`, "data/a.toml": units})
	if valuesOf(t, model, "pikes")["type"] != "foot" || len(model.Games) > 0 {
		t.Errorf("the site uses %d games", len(model.Games))
	}
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"site.toml": booktest.Extend, "data/a.toml": units}))
	if len(problems) != 1 || !strings.Contains(problems[0].Message, "has [[unit]] already") {
		t.Errorf("on a BattleTech site, got %v", problems)
	}
}

func TestEditingAKindReadsItsRecordsAgain(t *testing.T) {
	const kind = "[[kind]]\nid = \"ship\"\nname = \"Ship\"\nfields = [{ key = \"guns\", type = %q }]"
	dir := booktest.Write(t, map[string]string{
		"site.toml":       `title = "Sea"`,
		"data/ships.toml": "[[ship]]\nname = \"Sloop\"\nguns = 8",
		"content/brig.md": "---\nkind: ship\nguns: 8\n---\n",
	})
	loader, resolver := load.New(dir, games.Set{}), new(site.Resolver)
	for _, step := range []struct {
		holds string
		want  any
	}{{"number", 8.0}, {"list", []any{"8"}}} {
		if err := os.WriteFile(filepath.Join(dir, "data", "kind.toml"), fmt.Appendf(nil, kind, step.holds), 0o600); err != nil {
			t.Fatal(err)
		}
		files, _ := loader.Load()
		model, _ := resolver.Resolve(files)
		for _, id := range []string{"sloop", "brig"} {
			if got := valuesOf(t, model, id)["guns"]; !reflect.DeepEqual(got, step.want) {
				t.Errorf("as a %s, the guns of the %s are %#v", step.holds, id, got)
			}
		}
	}
}

func TestASheetsRowOfTotalsIsNoRecord(t *testing.T) {
	for last, isRecord := range map[string]bool{
		"Total,9,": false, "SUMME:,9,": false, ",9,Total": false, "Total,9,It adds up.": true, "Totem,9,": true,
	} {
		files := bestiary(map[string]string{"data/m.csv": "name,hp,text\nToad,4,\nWolf,5,\n" + last})
		model, problems := booktest.Resolve(booktest.Write(t, files))
		count, isWarned := len(model.Book.Records("monster")), strings.Contains(problems.String(), "the sheet's totals")
		if problems.Failed() || (count == 3) != isRecord || isWarned == isRecord {
			t.Errorf("%s: %d records\n%s", last, count, problems)
		}
	}
}

func TestFrontMatterIsReadAsItIsTyped(t *testing.T) {
	page := "---\nKind: monster\nHP: 010\nflies: off\nsource: 1.10\ntags: [1.50, no]\n---\n# Hag"
	got := valuesOf(t, booktest.Own(t, bestiary(map[string]string{"content/hag.md": page})), "hag")
	if want := "map[flies:false hp:10 source:1.10 tags:[1.50 no]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// FuzzKind reads any declaration, rows and front matter. A site that is accepted can quote each record.
func FuzzKind(f *testing.F) {
	f.Add(monsterKind, "Title\nName;Hit points;attack;home;tags;flies;loot\nToad;1,5;d6;Cave;a, b (c, d);x;gold\nTotal;1,5",
		"kind: monster\nhp: 1/2\ntags: [a, 1]\nloot: gold")
	f.Add("[[monster]]\nname = 'A'\nreplaces = 'toad'\n[[kind]]\nid = 'monster'\nname = 'M'\n"+
		"fields = [{ key = 'a', type = 'list', values = ['b'], required = true }]\n",
		"name,a,text,aliases\nToad,b,{{.a}} [[toad]],frog", "kind: monster\na: b\nid: c")
	f.Fuzz(func(t *testing.T, declaration, rows, front string) {
		model, problems := booktest.Resolve(booktest.Write(t, bestiary(map[string]string{
			"data/kind.toml": declaration + "\nrows = 'm.csv'", "data/m.csv": rows, "content/hag.md": "---\n" + front + "\n---\nA hag.",
		})))
		if _ = problems.String(); problems.Failed() {
			return
		}
		for _, record := range model.Book.Records("monster") {
			if _, err := model.Engine.AskLink("cite?id=" + record.Head().ID); err != nil {
				t.Error(err)
			}
		}
	})
}
