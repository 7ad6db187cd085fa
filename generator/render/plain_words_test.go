package render_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"loremaster/generator/render"
	"loremaster/internal/booktest"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

var (
	outcomeLine = regexp.MustCompile(`<p class="expected"><strong>(.*?)</strong>`)
	programmers = regexp.MustCompile(`\b(true|false|none|unmet)\b|[a-z]_[a-z]|[a-z]\.[a-z]|[{}]`)
)

func TestEveryExampleGivesItsOutcomeInWords(t *testing.T) {
	model := booktest.Site(t)
	seen := map[string]bool{}
	for _, example := range book.All[*book.Example](model.Book) {
		// One example of each key and value that a tool has is enough.
		fresh := false
		for path, value := range example.Expect {
			sort := example.Tool + " " + path + " " + strings.Trim(string(value), "-0123456789")
			fresh = fresh || !seen[sort]
			seen[sort] = true
		}
		if !fresh {
			continue
		}
		outcome := outcomeLine.FindStringSubmatch(mainOf(t, model, "r/"+example.ID+"/"))
		if outcome == nil || outcome[1] == "" || programmers.MatchString(outcome[1]) {
			t.Errorf("%s reads %q", example.ID, outcome)
		}
	}
}

func TestExamplesReadAsAPlayerWouldPutThem(t *testing.T) {
	model := booktest.Site(t)
	showsInOrder(t, model, "clans/battle-armor/", "The table gives 3 hits. The Point scores 4 hits.")
	showsInOrder(t, model, "movement/design/",
		"Designing a Crusader", "65 tons", "65 × 4 = 260", "It moves 3/5/6/-. It needs no Long Legs.",
		"Converting a Cicada", "40 × 7 = 280", "It frees 7.5 tons.",
		"A speed that the standard rules skip", "45 tons", "205")
}

func TestAnExampleWithNoWordingGivesTheToolsHeadline(t *testing.T) {
	model := booktest.Own(t, map[string]string{"data/a.toml": `
[[table]]
id = "weather"
name = "Weather"
dice = "1D6"
rows = [{ roll = "1-4", text = "Clear" }, { roll = "5-6", text = "Rain" }]

[[example]]
id = "wet"
name = "A wet day"
about = ["weather"]
tool = "table"
params = { id = "weather", rolled = 5 }
expect = { "roll.text" = "Rain", "roll.total" = 5 }`})
	outcome := outcomeLine.FindStringSubmatch(mainOf(t, model, "r/weather/"))
	if outcome == nil || !strings.Contains(outcome[1], "Rain") || strings.Contains(strings.ToLower(outcome[1]), "total") {
		t.Errorf("it reads %q", outcome)
	}
}

func TestAnOptionShowsNoKey(t *testing.T) {
	model := booktest.Site(t)
	for _, fact := range book.All[*book.Fact](model.Book) {
		if !fact.Option {
			continue
		}
		page := textOf(mainOf(t, model, "r/"+fact.ID+"/"))
		page, _, _ = strings.Cut(page, "Revision")
		if strings.Contains(fact.Key, "-") && strings.Contains(page, fact.Key) || strings.Contains(page, "false") {
			t.Errorf("%s reads %q", fact.ID, page)
		}
	}
	showsInOrder(t, model, "clans/scenarios/", "This option is off unless you turn it on.", "You can set it in", "tools/victory/")
}

func TestAGalaxyWithNoModifierShowsNoOdds(t *testing.T) {
	model := booktest.Site(t)
	page := mainOf(t, model, "r/wolf-beta/")
	if strings.Contains(page, "Odds of each") || strings.Contains(page, "Unmodified") || !strings.Contains(page, "Roll a force") {
		t.Errorf("got\n%s", page)
	}
	showsInOrder(t, model, "r/adder-alpha-5th/", "Odds of each Star type", "+2", "Unmodified")
}

func TestAMarkLeadsToItsMeaning(t *testing.T) {
	model := booktest.Site(t)
	showsInOrder(t, model, "movement/design/", view.MarksPage+`#inferred"`, view.MarksPage+`#recovered"`)
	theme, err := render.ParseTheme(model.Theme)
	if err != nil {
		t.Fatal(err)
	}
	var page bytes.Buffer
	if err := render.New(model, theme).Page(&page, render.MarksPage(model)[0]); err != nil {
		t.Fatal(err)
	}
	for _, origin := range []book.Origin{book.Recovered, book.Inferred, book.Missing, "house"} {
		if !strings.Contains(page.String(), `id="`+string(origin)+`"`) {
			t.Errorf("the page does not explain %s", origin)
		}
	}
}
