package tool_test

import (
	"testing"

	"loremaster/internal/booktest"
)

func TestTypedDiceReadAlikeInEveryTool(t *testing.T) {
	const scan = "scan?distance=5&cards=K,2&rolled="
	for link, want := range map[string]string{
		scan + "9":                               "contact=9",
		scan + "4,5":                             "contact=9",
		scan + "4 5":                             "contact=9",
		scan + "1,1":                             "contact=2",
		scan + "4%2B5":                           "contact=9",
		scan + "4 %2B 5":                         "contact=9",
		scan + "7,4":                             "contact=7",
		"table?id=star-type&rolled=4,5":          "roll.total=9",
		"table?id=star-type&rolled=12,5":         "roll.total=12; final.2=Light",
		"table?dice=d66&rows=11-66:a&rolled=4,5": "roll.total=45",
		// Where more rolls follow, each item is a roll.
		"force?force=wolf&line=front&seed=a&rolled=4,5":     "stars.1.weight=light",
		"force?force=wolf&line=front&seed=a&rolled=4%2B5,5": "stars.1.weight=heavy",
	} {
		booktest.Expect(t, link, want)
	}
	for rolled, why := range map[string]string{
		"4%2B7":     "2D6 cannot roll 4+7",
		"1%2B2%2B3": "2D6 cannot roll 1+2+3",
		"1":         "2D6 cannot roll 1",
		"4%2B":      "not a dice total",
	} {
		booktest.Refuses(t, booktest.Engine(t), scan+rolled, why)
	}
}
