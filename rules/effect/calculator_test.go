package effect_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/effect"
	"loremaster/rules/view"
)

func TestTheInventedGameHasACalculator(t *testing.T) {
	site, problems := booktest.Resolve("testdata/flocks")
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	for query, want := range map[string]struct {
		total int
		open  string
		asks  bool // for the dogs
	}{
		"force=greylags&light=day&dogs=2":            {8, "", true},
		"force=The+Barnacles&light=day&nerve=12":     {12, "dogs", true},
		"light=night":                                {11, "", false},
		"dogs=1&help=honking,stampede":               {13, "light", true},
		"light=night&off=yard&modifier=-3 a gale, 1": {8, "", false},
	} {
		answer, err := site.Engine.AskLink("snatch?" + query)
		if err != nil {
			t.Fatal(err)
		}
		sum, _ := answer.Result.(effect.Sum)
		form := view.HTML{}.Write(answer.Form())
		asks := strings.Contains(form, `name="dogs"`)
		if sum.Total != want.total || strings.Join(answer.Open, ",") != want.open || asks != want.asks {
			t.Errorf("%s: total %d, open %v; want %+v", query, sum.Total, answer.Open, want)
		}
	}
	var offered []string
	for _, tool := range site.Engine.Offered() {
		offered = append(offered, tool.Name)
	}
	if !slices.Contains(offered, "snatch") || slices.Contains(offered, "initiative") {
		t.Errorf("the site offers %v", offered)
	}
}

func TestAMisspeltFactFailsTheBuildAtItsPlace(t *testing.T) {
	_, problems := booktest.Resolve(booktest.Write(t, map[string]string{"site.toml": booktest.Extend, "data/club.toml": `[[rule]]
id = "club-grudge"
name = "Grudge"
formation = "wolf"

[[rule.effect]]
subject = "initiative"
value = 1
when = "turn = 1 and terain has urban"

[[calculator]]
id = "to-hit"
name = "Ours"
subject = "ours"
`}))
	for _, want := range []string{
		`club.toml:9:22: there is no fact "terain"`,
		`"terrain"`,
		"club.toml:12:7: a built-in tool has the address tools/to-hit/",
	} {
		if !problems.Failed() || !strings.Contains(problems.String(), want) {
			t.Errorf("want %q in:\n%s", want, problems)
		}
	}
}
