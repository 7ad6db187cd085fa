package cite_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/cite"
	"loremaster/rules/view"
)

const cutShort = "Cut short to fit a post."

const shapedRule = `
[[rule]]
id = "night"
name = "Night"
text = '''
In order:

1. Roll.
   - in rain
   - in fog:
     1. stop
2. Move.

   Then wait.

| Light | To hit | Range |
|---|---|---|
| Dusk | +1 | a\|b |

5. five
6. six

![[sky]]

![[answer:roll?dice=1d6&seed=a]]
'''

[[table]]
id = "sky"
name = "Sky"
dice = "1D6"
rows = [{ roll = "1-4", text = "Clear" }, { roll = "5-6", text = "Rain" }]

[[kind]]
id = "monster"
name = "Monster"
fields = [{ key = "hp", name = "HP", type = "number" }, { key = "loot", type = "list" }]

[[monster]]
id = "toad"
name = "Toad"
hp = 4
loot = ["Gold", "Warts"]
text = "- Hops\n- Croaks"
`

func wantAll(t *testing.T, what, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%s lacks %q:\n%s", what, want, got)
		}
	}
}

func TestListsTablesAndFieldsKeepTheirShapeOnEachForum(t *testing.T) {
	engine := booktest.Own(t, map[string]string{"data/a.toml": shapedRule}).Engine
	var drawn bytes.Buffer
	forum := goldmark.New(goldmark.WithExtensions(extension.Table))
	if err := forum.Convert([]byte(quote(t, engine, "night", "markdown")), &drawn); err != nil {
		t.Fatal(err)
	}
	wantAll(t, "what a Markdown forum draws", strings.NewReplacer("\n", "", "<p>", "", "</p>", "¶").Replace(drawn.String()),
		"<ol><li>Roll.¶<ul><li>in rain</li><li>in fog:<ol><li>stop</li></ol></li></ul></li><li>Move.¶Then wait.¶</li></ol>",
		"<th>Light</th><th>To hit</th><th>Range</th>", "<td>Dusk</td><td>+1</td><td>a|b</td>",
		`<ol start="5"><li>five</li>`, "<td>5–6</td><td>Rain</td>", "The page shows “Roll dice” here.")
	const grid = "Light | To hit | Range\nDusk  | +1     | a|b"
	wantAll(t, "BBCode", quote(t, engine, "night", "bbcode"),
		"[list=1]\n[*]Roll.\n[list]\n[*]in rain\n[*]in fog:\n[list=1]\n[*]stop\n[/list]\n[/list]\n[*]Move.",
		"[code]"+grid+"[/code]", "5. five\n6. six", "5–6: Rain")
	wantAll(t, "Discord", quote(t, engine, "night", "discord"),
		"> 1. Roll.\n>    - in rain\n", "> ```\n> Light | To hit | Range\n> Dusk  | +1     | a|b\n> ```", "> 5–6: Rain")
	wantAll(t, "plain text", quote(t, engine, "night", "text"),
		"1. Roll.\n   - in rain\n   - in fog:\n     1. stop\n2. Move.", grid, "Roll 1D6.\n1–4: Clear")
	wantAll(t, "a monster", quote(t, engine, "toad", "text"), "- HP: 4\n- Loot: Gold, Warts", "- Hops\n- Croaks")
}

func TestACutQuoteSaysSoAndKeepsItsRowsWhole(t *testing.T) {
	table := "| Name | Count |\n|-|-|\n" + strings.Repeat("| Goblin archer | 12 |\n", 900)
	engine := booktest.Own(t, map[string]string{
		"data/a.toml": "[[rule]]\nid = \"horde\"\nname = \"Horde\"\ntext = '''\n" + table + "'''\n" +
			"[[rule]]\nid = \"unspaced\"\nname = \"Unspaced\"\ntext = \"" + strings.Repeat("夜戦", 6000) + "\"",
	}).Engine
	for format, longest := range map[string]int{"markdown": 2000, "discord": 2000, "bbcode": 10_001, "text": 10_001} {
		for _, id := range []string{"horde", "unspaced"} {
			got := quote(t, engine, id, format)
			wantAll(t, id+" as "+format, got, cutShort, "r/"+id+"/?rev=")
			if length := view.Length(got); length > longest || length < longest*9/10 {
				t.Errorf("%s as %s has %d characters", id, format, length)
			}
		}
		got := quote(t, engine, "horde", format)
		if whole := regexp.MustCompile(`Goblin archer \S 12`).FindAllString(got, -1); len(whole) != strings.Count(got, "Goblin") {
			t.Errorf("as %s, a row is cut:\n%s", format, got)
		}
	}
}

var notLetters = regexp.MustCompile(`\[/?(b|i|list|list=1|\*|code|quote)\]|[^\pL\pN]+`)

func letters(text string) string { return notLetters.ReplaceAllString(text, "") }

// said lists the lines that a record's page shows of it.
func said(b *book.Book, record book.Record) []string {
	lines := strings.Split(record.Head().Text, "\n")
	switch record := record.(type) {
	case *book.Table:
		for _, row := range record.Rows {
			for column := range max(len(row.Cells), 1) {
				lines = append(lines, row.Cell(column))
			}
		}
	case *book.Formation:
		for _, rule := range book.RulesOf(b, record.ID) {
			lines = append(lines, said(b, rule)...)
		}
		for _, under := range book.Subordinates(b, record.ID) {
			lines = append(lines, under.Name)
			if len(book.Lineage(b, record)) > 1 {
				lines = append(lines, said(b, under)...)
			}
		}
	}
	return lines
}

func missingFrom(post string, lines []string) []string {
	quoted := letters(post)
	var missing []string
	for _, line := range lines {
		if !strings.Contains(quoted, letters(line)) {
			missing = append(missing, line)
		}
	}
	return missing
}

func TestEveryBundledQuoteIsWholeOrSaysThatItIsCut(t *testing.T) {
	model := booktest.Site(t)
	for _, entry := range model.Records {
		for format, post := range cite.Posts(model.Book, entry.Record, model.BaseURL) {
			isCut := strings.Contains(post, cutShort)
			if isCut && (format == "text" || format == "bbcode") {
				t.Errorf("%s is cut as %s", entry.ID, format)
			}
			if isCut {
				continue
			}
			if lost := missingFrom(post, said(model.Book, entry.Record)); len(lost) > 0 {
				t.Errorf("%s as %s lacks %q", entry.ID, format, lost)
			}
			if entry.Kind() == "formation" && strings.Contains(post, "The page shows more") {
				t.Errorf("%s quotes only its title", entry.ID)
			}
		}
	}
}

func TestAGalaxysQuoteHasItsClustersAndMarksOurReading(t *testing.T) {
	engine := booktest.Site(t).Engine
	wantAll(t, "Theta Galaxy", quote(t, engine, "wolf-theta", "text"),
		"Twelfth Wolf Regulars\nA Wolf Cluster that defends well", "attacks badly.\n\n- Defense in depth")
	wantAll(t, "Epsilon Galaxy", quote(t, engine, "horses-epsilon", "text"),
		"Defensive ground (partly our reading): ", "Our reading, not the source's: ", "From Clan Hell's Horses")
	wantAll(t, "a weapon", quote(t, engine, "heavy-large-laser", "text"), "Heat: 18", "Range: 5/10/15", "Tons: 4", "Slots: 3")
	wantAll(t, "a design", quote(t, engine, "Timber+Wolf+Prime", "text"), "ER Large Laser (LA)", "Battle Value: 2737")
	wantAll(t, "a 'Mech", quote(t, engine, "mech-hellfire", "text"), "Tons: 60", "Heavy Large Laser (LT")
}
