package table_test

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
)

const tavern = `
[[table]]
id = "build"
name = "Build"
dice = "1D100"
rows = [{ roll = "1-50", text = "lanky" }, { roll = "51-100", text = "stout" }]

[[table]]
id = "trade"
name = "Trade"
dice = "1D2"
columns = ["Trade", "Gear"]
rows = [{ roll = 1, cells = ["smith", "a hammer (d8)"] }, { roll = 2, cells = ["drover", "2d6 geese"] }]

[[generator]]
id = "stranger"
name = "A stranger"
text = "A {{roll:build}} {{roll:trade.Trade as job}} with {{roll:job.Gear}} and {{roll:3d100*10}} coins."

[[generator]]
id = "pair"
name = "A pair"
text = "{{roll:stranger}}\n\n{{roll:stranger}} They argue about {{roll:table}}."
`

type made struct {
	Text  string
	Parts []struct{ Label, Text string }
	All   []made
}

func generate(t *testing.T, engine *tool.Engine, query string) (result made) {
	t.Helper()
	answer, err := engine.AskLink("generate?" + query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	encoded, _ := json.Marshal(answer.Result)
	if err := json.Unmarshal(encoded, &result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestAGeneratorFillsItsGaps(t *testing.T) {
	engine := booktest.Own(t, map[string]string{"data/t.toml": tavern}).Engine
	for rolled, want := range map[string]string{
		"7,1,30":     "A lanky smith with a hammer (d8) and 30 coins.",
		"99,2,11,50": "A stout drover with 11 geese and 50 coins.",
	} {
		if got := generate(t, engine, "id=stranger&rolled="+rolled).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	pair := generate(t, engine, "id=pair&seed=a").Text
	if !regexp.MustCompile(`^A .* coins\.\nA .* coins\. They argue about (Build|Trade)\.$`).MatchString(pair) {
		t.Errorf("got %q", pair)
	}
}

func TestRerollingOnePartKeepsTheRest(t *testing.T) {
	engine := booktest.Own(t, map[string]string{"data/t.toml": tavern}).Engine
	first := generate(t, engine, "id=stranger&seed=a")
	coins := map[string]bool{}
	for _, rerolls := range []string{"4", "4,4", "4,4,4"} {
		again := generate(t, engine, "id=stranger&seed=a&reroll="+rerolls)
		before, _, _ := strings.Cut(again.Text, " and ")
		if !strings.HasPrefix(first.Text, before) {
			t.Errorf("rerolling the coins of %q gave %q", first.Text, again.Text)
		}
		coins[again.Parts[3].Text] = true
	}
	ten := generate(t, engine, "id=stranger&seed=a&count=10&reroll=2.4")
	if len(coins) < 2 || len(ten.All) != 10 || ten.All[0].Text != first.Text || ten.Text != first.Text {
		t.Errorf("the coins came to %v, and ten at once to %+v", coins, ten)
	}
}

func TestAGeneratorsMistakesAreFoundByTheBuild(t *testing.T) {
	for text, want := range map[string]string{
		"{{roll:echo}}":                      "data/t.toml:28:9: this makes a loop that would never end: echo → echo",
		"{{roll:biuld}}":                     `did you mean "build"`,
		"{{roll:2d6q}}":                      "at character 4",
		"{{roll:trade.Gaer}}":                `did you mean "Gear"`,
		"{{roll:ruling}}":                    "there is no [[ruling]] to pick from",
		strings.Repeat("{{roll:pair}} ", 60): "the limit is 500",
	} {
		own := tavern + "\n[[generator]]\nid = 'echo'\nname = 'Echo'\ntext = '" + text + "'"
		_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"data/t.toml": own}))
		if !problems.Failed() || !strings.Contains(problems.String(), want) {
			t.Errorf("%.30s: got %s, want %q", text, problems, want)
		}
	}
}

const villagers = `
[[kind]]
id = "beast"
name = "Beast"
fields = [{ key = "hp", name = "HP", type = "number" }, { key = "flies", type = "yes-no" }]

[[beast]]
name = "Bog toad"
hp = 4
flies = false

[[generator]]
id = "villager"
name = "A villager"
text = """
{{roll:People v1.2#Names}}, {{roll:People v1.2#Work.Trade as job}} with {{roll:job.Gear}}, \
fears a {{roll:beast as foe}} ({{roll:foe.hp}} HP, flies: {{roll:foe.flies}})."""
`

const peoplePage = `# People v1.2

## Names (d4)

| | | | |
|-|-|-|-|
| 1 | Ada | 3 | Cob |
| 2 | Bel | 4 | Dun |

## Work

| d2 | Trade | Gear |
|-|-|-|
| 1 | a smith | a hammer |
| 2 | a drover | 2d6 geese |

## Notes
`

func TestAGeneratorRollsOnPagesAndReadsFields(t *testing.T) {
	own := strings.ReplaceAll(villagers, "#Names", "#Names (d4)")
	engine := booktest.Own(t, map[string]string{"data/t.toml": own, "content/people.md": peoplePage}).Engine
	made := generate(t, engine, "id=villager&rolled=3,2,11")
	if want := "Cob, a drover with 11 geese, fears a Bog toad (4 HP, flies: no)."; made.Text != want {
		t.Errorf("got %q, want %q", made.Text, want)
	}
	if label := made.Parts[4].Label; label != "HP" {
		t.Errorf("the field is labelled %q", label)
	}

	own = strings.ReplaceAll(villagers, "#Names", "#Notes")
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"data/t.toml": own, "content/people.md": peoplePage}))
	if want := `there is no dice table under "People v1.2#Notes"`; !strings.Contains(problems.String(), want) {
		t.Errorf("got %s, want %q", problems, want)
	}
}

// FuzzGenerator reads any text as a generator's. One that the build accepts may be refused, but never fails.
func FuzzGenerator(f *testing.F) {
	f.Add("{{roll:trade as a}} {{roll:a.Gear}}\n\n- {{roll:pair}} *{{roll:4d6kh3 as b}}* {{roll:b}}", "1,3")
	f.Add("{{roll:Folk#Names.Surname}} {{roll:Folk#Names}} {{roll:table.name}} [[build]] {{roll:d6/(d2-1)}}", "2")
	f.Fuzz(func(t *testing.T, text, reroll string) {
		model, problems := booktest.Resolve(booktest.Write(t, map[string]string{
			"data/t.toml":     tavern + "[[generator]]\nid = 'any'\nname = 'Any'\ntext = '''" + text + "'''",
			"content/folk.md": "# Folk\n## Names\n|d2|Name|Surname|\n|-|-|-|\n|1|Al|Fen|\n|2|Bo|2d4 Moor|",
		}))
		if _ = problems.String(); problems.Failed() {
			return
		}
		answer, err := model.Engine.AskLink("generate?id=any&seed=a&count=2&" + tool.Query("reroll", reroll))
		if err == nil {
			_, err = answer.Export("markdown")
		}
		if errors.Is(err, tool.ErrFault) {
			t.Error(err)
		}
	})
}
