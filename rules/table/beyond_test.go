package table_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

// A Clan warrior's 1D6+2 gives 3 to 8: never the row for 1-2, and two ways for each of the others.
func TestSkillsTablesShowTheOddsWithTheClanBonus(t *testing.T) {
	answer, result := ask(t, booktest.Engine(t), "table?id=skills-regular&seed=a")
	if len(result.Beyond) != 1 || result.Beyond[0].Modifier != 2 || !slices.Equal(result.Beyond[0].Ways, []float64{0, 2, 2, 2}) {
		t.Errorf("the further odds are %+v", result.Beyond)
	}
	text, _ := answer.Export("markdown")
	if !strings.Contains(text, "| Odds | Odds at +2 |") || !strings.Contains(text, "| 0% | 33.3% |") {
		t.Errorf("the table is shown as\n%s", text)
	}
	for _, link := range []string{"table?id=skills-regular&modifier=2", "table?id=star-type", "table?dice=2d6&rows=2-9:a|10%2B:b"} {
		if _, result := ask(t, booktest.Engine(t), link); result.Beyond != nil {
			t.Errorf("%s has the further odds %+v", link, result.Beyond)
		}
	}
}
