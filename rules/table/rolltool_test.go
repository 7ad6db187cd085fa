package table_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/view"
)

func TestTheRollToolTakesTheWholeNotation(t *testing.T) {
	for link, want := range map[string]string{
		"roll?dice=4d6kh3&rolled=3,1,6,4":      "total=13; dice.2.dropped=true",
		"roll?dice=4dF&rolled=-1,0,1,1":        "total=1",
		"roll?dice=1d6!&rolled=6%2B2":          "total=8; dice.1.exploded.2=2",
		"roll?dice=5d10>=8&rolled=2":           "total=2; dice=none",
		"roll?dice=1d8+1d6+2&rolled=8,6":       "total=16",
		"roll?dice=4d6+kh+3&rolled=1,2,3,4":    "total=9",
		"roll?dice=(2d6+3)/2&rolled=1,1":       "total=2",
		"roll?dice=-1/2&seed=a":                "total=-1",
		"roll?dice=2d6&odds=yes&seed=a":        "mean=7; odds.1.total=2; odds.6.chance=0.1667; odds.12=none",
		"roll?dice=d6&compare=d4&seed=a":       "compare.higher=0.5833; compare.same=0.1667; compare.mean=2.5; odds=none",
		"roll?dice=100d1000kh50&rolled=30000":  "total=30000",
		"roll?dice=3d6x10&odds=yes&rolled=100": "odds.2.total=40",
	} {
		booktest.Expect(t, link, want)
	}
	engine := booktest.Engine(t)
	booktest.Refuses(t, engine, "roll?dice=100d1000kh50&odds=yes", "too many ways")
	booktest.Refuses(t, engine, "roll?dice=2d6q", "at character 4")
	booktest.Refuses(t, engine, "roll?dice=3d6x10&rolled=35", "cannot roll 35")
}

func TestTheOddsOfAD66ListItsOwnTotals(t *testing.T) {
	answer, _ := booktest.Ask[any](t, booktest.Engine(t), "roll?dice=D66")
	shown := (view.HTML{}).Write(answer.Body())
	if rows := strings.Count(shown, `<th scope="row">`); rows != 6*6 || strings.Contains(shown, ">0%<") {
		t.Errorf("%d rows in %s", rows, shown)
	}
}

func TestTheDiceOfARollAreMarked(t *testing.T) {
	answer := booktest.Expect(t, "roll?dice=3d6r1!kh2&rolled=1,4,6,3,2", "total=13")
	text, _ := answer.Export("text")
	for _, words := range []string{"4 (rerolled 1)", "9 (exploded 6+3)", "2 (dropped)"} {
		if !strings.Contains(text, words) {
			t.Errorf("the answer lacks %q:\n%s", words, text)
		}
	}
}

func TestATableRollsAnyDiceThatHaveAHighestTotal(t *testing.T) {
	booktest.Expect(t, "table?dice=2dF&rows=-2 to 0:Poor|1-2:Good&rolled=1", "of=9; rows.1.ways=6; roll.text=Good")
	booktest.Expect(t, "table?dice=1d3x10&rows=10:A|20:B|30:C&rolled=20", "of=3; roll.text=B")
	booktest.Refuses(t, booktest.Engine(t), "table?dice=1d6!&rows=1%2B:Any", "no highest total")
}

func TestDiceInARolledRowAreAFurtherStep(t *testing.T) {
	const link = "table?dice=1d2&rows=1:2d6 goblins|2:Nobody&rolled=1,9"
	answer := booktest.Expect(t, link, "roll.text=2d6 goblins; final.1=2d6 goblins; amounts.1.total=9; amounts.1.dice=2D6")
	if text, _ := answer.Export("text"); !strings.Contains(text, "2d6 (9) goblins") {
		t.Errorf("the answer does not give the number of goblins:\n%s", text)
	}
}
