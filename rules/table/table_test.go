package table_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/table"
	"loremaster/rules/tool"
)

func ask(t *testing.T, engine *tool.Engine, link string) (*tool.Answer, table.Result) {
	t.Helper()
	answer, err := engine.AskLink(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	result, _ := answer.Result.(table.Result)
	return answer, result
}

func TestAModifierMovesTheOddsAndStopsAtTheEnds(t *testing.T) {
	// Green 2-5, Regular 6-9, Veteran 10-11, Elite 12.
	for modifier, want := range map[string][]float64{"0": {10, 20, 5, 1}, "2": {3, 18, 9, 6}, "-20": {36, 0, 0, 0}} {
		_, result := ask(t, booktest.Engine(t), "table?id=experience-level&seed=a&modifier="+modifier)
		var ways []float64
		for _, row := range result.Rows {
			ways = append(ways, row.Ways)
		}
		if !slices.Equal(ways, want) || result.Of != 36 {
			t.Errorf("at %s the ways are %v of %v, want %v of 36", modifier, ways, result.Of, want)
		}
	}
}

func TestRowsLeadOn(t *testing.T) {
	for link, want := range map[string]string{
		"table?id=random-mapsheets&rolled=3,6,1,4":               "Mountain Lake",
		"table?id=star-type&rolled=12,2,12,9":                    "Heavy",
		"table?dice=d6&rows=1-5:Clear|6:Roll again&rolled=6,6,2": "Clear",
	} {
		answer, result := ask(t, booktest.Engine(t), link)
		if last := result.Final[len(result.Final)-1]; !strings.HasPrefix(last, want) || len(answer.Notices) > 0 {
			t.Errorf("%s ended on %q with notices %q, want %q", link, last, answer.Notices, want)
		}
	}
}

func TestALinkOutlastsARenameAndNewWordsButTellsOfNewValues(t *testing.T) {
	engine := func(head, rows string) *tool.Engine {
		file := "[[table]]\n" + head + "\ndice = '1D6'\nrows = [" + rows + "]"
		return booktest.Own(t, map[string]string{"data/a.toml": file}).Engine
	}
	const rows = `{ roll = "1-4", text = "Clear" }, { roll = "5-6", text = "Rain" }`
	const head = "id = 'sky'\nname = 'Sky'"
	posted, first := ask(t, engine(head, rows), "table?id=sky&seed=a")
	if first.Roll.Total != 6 || first.Roll.Text != "Rain" {
		t.Fatalf("rolled %+v, want the golden 6", first.Roll)
	}
	const newHead = "id = 'weather'\nname = 'Weather'\naliases = ['sky']\ntext = 'New words.'"
	renamed, again := ask(t, engine(newHead, rows), posted.Link)
	if again.Roll.Total != 6 || renamed.Changed {
		t.Errorf("after a rename the link rolled %+v, changed: %v", again.Roll, renamed.Changed)
	}
	const newRows = `{ roll = "1-5", text = "Clear" }, { roll = 6, text = "Snow" }`
	edited, _ := ask(t, engine(head, newRows), posted.Link)
	if !edited.Changed || len(edited.Notices) == 0 {
		t.Error("a link to changed rows gave no notice")
	}
}

func TestRefusals(t *testing.T) {
	for link, want := range map[string]string{
		"table?id=star-typo":                     `did you mean "star-type"`,
		"table?id=star-type&modifer=1":           `did you mean "modifier"`,
		"table?id=star-type&modifier=x":          "not a whole number",
		"table?id=star-type&rolled=13":           "2D6 cannot roll 13",
		"table?dice=d6&rows=1-4:a|6:b":           "no row for a roll of 5",
		"table?dice=d6&rows=1-4:a|4-6:b":         "two rows for a roll of 4",
		"table?dice=d6&rows=1-6:Roll again":      "limit",
		"table?dice=999999D999999&rows=1:a":      "limit",
		"roll?dice=999999D999999":                "limit",
		"table?seed=" + strings.Repeat("x", 2e6): "limit",
	} {
		if _, err := booktest.Engine(t).AskLink(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60s gave %v, want %q", link, err, want)
		}
	}
}
