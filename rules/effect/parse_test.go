package effect

import (
	"math"
	"strings"
	"testing"

	"loremaster/rules/book"
)

func meta(id string) book.Meta { return book.Meta{ID: id, Name: id} }

func fact(key, kind string, values ...string) *book.Fact {
	return &book.Fact{Meta: meta("fact-" + key), Key: key, Type: kind, Values: values}
}

// invented is a small vocabulary, with any further records.
func invented(more ...book.Record) *book.Book {
	sided := func(f *book.Fact) *book.Fact {
		f.Sided = true
		return f
	}
	return book.Of(append([]book.Record{
		sided(fact("force", "formation")),
		sided(fact("with", "formations")),
		sided(fact("units", "number")),
		fact("turn", "number"),
		fact("night", "flag"),
		fact("role", "choice", "attacker", "defender"),
		fact("rank", "choice", "low", "middle", "high"),
		fact("types", "set", "foot", "horse"),
		&book.Subject{Meta: meta("subject-roll"), Key: "roll", Side: "always"},
		&book.Formation{Meta: meta("army")},
		&book.Formation{Meta: meta("left"), Parent: "army"},
		&book.Formation{Meta: meta("right"), Parent: "army"},
		&book.Formation{Meta: meta("rebels")},
		&book.Rule{Meta: meta("ambush"), Numbers: map[string]float64{"bonus": 3}},
		&book.Table{Meta: meta("bands"), Rows: []book.Row{
			{Roll: "0-2", Text: "0"}, {Roll: "3-5", Text: "+1"}, {Roll: "6+", Text: "−2"},
		}},
	}, more...)...)
}

func TestSums(t *testing.T) {
	b := invented()
	side := New(b, Facts{"turn": "4", "units": "7", "enemy.units": "2"})
	for text, want := range map[string]int{
		"+2":                         2,
		"2 + 3 * 4":                  14,
		"(2 + 3) * 4":                20,
		"10 - 3 - 2":                 5,
		"turn - 6":                   -2,
		"turn-6":                     -2,
		"-turn":                      -4,
		"2*-turn":                    -8,
		"floor(units / 4)":           1,
		"ceil(units / 4)":            2,
		"3 * (1 / 3)":                1,
		"-max(0, 5 - (turn - 2))":    -3,
		"min(9, units, enemy.units)": 2,
		"units / 0":                  0,
		"number(ambush, bonus)":      3,
		"chart(bands, turn)":         1,
		"chart(bands, 99)":           -2,
		"chart(bands, -1)":           0,
		"999999 * 999999 * 999999":   maxFigure,
	} {
		sum, fault := parseSum(b, nil, text)
		if fault != nil {
			t.Errorf("%s: %s", text, fault.message)
		} else if got := floor(side.lead().evaluate(sum).number); got != want {
			t.Errorf("%s = %d, want %d", text, got, want)
		}
	}
}

func TestConditionsHaveThreeOutcomes(t *testing.T) {
	b := invented()
	side := New(b, Facts{"force": "left", "with": "right", "enemy": "rebels", "turn": "2", "rank": "middle", "types": "foot"})
	for text, want := range map[string]string{
		"always":                                   "yes",
		"turn >= 2 and turn != 3":                  "yes",
		"not turn = 2":                             "no",
		"night":                                    "no",
		"not night and night = no":                 "yes",
		"rank > low and rank < high":               "yes",
		"rank in (low, high)":                      "no",
		"types has (horse, foot)":                  "yes",
		"turn = 2 or turn = 3 and night":           "yes",
		"(turn = 2 or turn = 3) and night":         "no",
		"force = army":                             "yes",
		"with has left":                            "no",
		"side within army":                         "yes",
		"side within left":                         "no",
		"enemy has army":                           "no",
		"role = attacker":                          "role",
		"not role = attacker":                      "role",
		"role = attacker or turn = 2":              "yes",
		"role = attacker and turn = 3":             "no",
		"units > enemy.units or role = defender":   "units,enemy.units,role",
		"(role = attacker and night) or units > 1": "units",
	} {
		when, fault := parseCondition(b, nil, text)
		if fault != nil {
			t.Errorf("%s: %s", text, fault.message)
			continue
		}
		v := side.lead().evaluate(when)
		got := strings.Join(v.open, ",")
		switch {
		case v.yes():
			got = "yes"
		case v.no():
			got = "no"
		}
		if got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestMistakesHaveAPlaceAndASuggestion(t *testing.T) {
	b := invented()
	for text, want := range map[string]struct {
		offset              int
		message, suggestion string
	}{
		"turn = 1 and rol = attacker":      {13, `there is no fact "rol"`, "role"},
		"role = atacker":                   {7, `"atacker" is not a value of role`, "attacker"},
		"types has (foot, hose)":           {17, `"hose" is not a value of types`, "horse"},
		"enemy has rebles":                 {10, `there is no formation "rebles"`, "rebels"},
		"enemy.turn = 1":                   {0, `there is no fact "enemy.turn"`, "enemy"},
		"granted ambsh":                    {8, `there is no rule "ambsh"`, "ambush"},
		"number(ambush, bonsu) > 1":        {15, "has no numbers.bonsu", "bonus"},
		"turn = 1 adn night":               {9, `"adn" was not expected`, "and"},
		"types hsa foot":                   {6, "must be tested with", "has"},
		"types > foot":                     {6, "has no order", ""},
		"turn":                             {0, "a number where a condition is needed", ""},
		"night + 1 > 2":                    {0, "a condition where a number is needed", ""},
		"1 < turn < 3":                     {0, "a condition where a number is needed", ""},
		"(turn = 1":                        {9, `")" was expected here, not the end`, ""},
		"turn == 1":                        {6, `not "="`, ""},
		strings.Repeat("(", 100):           {MaxDepth + 1, "nested deeper than the limit", ""},
		strings.Repeat("not ", MaxLength):  {0, "longer than the limit", ""},
		"turn > " + strings.Repeat("9", 9): {7, "is not a number up to", ""},
	} {
		_, got := parseCondition(b, nil, text)
		if got == nil || got.offset != want.offset || got.suggestion != want.suggestion ||
			!strings.Contains(got.message, want.message) {
			t.Errorf("%.40s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestConditionsInWords(t *testing.T) {
	arms := &book.Fact{
		Meta: meta("fact-arms"), Key: "arms", Type: "set", Values: []string{"foot", "horse", "guns"}, Sided: true,
		Says: "it fields {}", Denies: "it fields no {}", Labels: map[string]string{"horse": "Hussars"},
	}
	ground := &book.Fact{
		Meta: meta("fact-ground"), Key: "ground", Type: "choice", Values: []string{"open", "rough"}, Says: "the ground is {}",
	}
	size := &book.Fact{Meta: meta("fact-size"), Key: "size", Type: "number", Sided: true, Says: "its size"}
	b := invented(arms, ground, size)
	for text, want := range map[string]string{
		"arms has (foot, horse, guns)":                 "it fields foot, Hussars or guns",
		"not enemy.arms has guns":                      "its enemy fields no guns",
		"not (ground = rough or size > 2)":             "the ground is not rough and its size is at most 2",
		"enemy.size >= 2 * (size + 1)":                 "its enemy's size is at least 2 × (its size + 1)",
		"ground = open and size = 1 or granted ambush": "(the ground is open and its size is 1) or it has ambush",
		"not side within left and enemy has rebels":    "it has units from outside left and its enemy includes rebels",
		"rank >= middle and not night":                 "fact-rank is at least middle and “fact-night” is off",
		"enemy.units < 3 and not types has foot":       "fact-units for its enemy is under 3 and fact-types: no foot",
	} {
		when, fault := parseCondition(b, nil, text)
		if fault != nil {
			t.Errorf("%s: %s", text, fault.message)
		} else if got := describe(b, when, "", false); got != want {
			t.Errorf("%s reads %q, want %q", text, got, want)
		}
	}
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{
		"role = attacker and not (types has (foot, horse) or turn >= 2)", "-max(0, units - (turn-1)) / 2", "side within army",
		"chart(bands, number(ambush, bonus))", "granted ambush", "rank <= high", "numbers.bonus", "((", "é = 1.2.3",
	} {
		f.Add(seed)
	}
	b := invented()
	f.Fuzz(func(t *testing.T, text string) {
		checkParse(t, b, text, aCondition)
		checkParse(t, b, text, aNumber)
	})
}

// checkParse requires any text to be a mistake with a place, or else to have a value and a description.
func checkParse(t *testing.T, b *book.Book, text string, want resultType) {
	e, fault := parse(b, book.Peek[*book.Rule](b, "ambush"), text, want)
	if fault != nil {
		if fault.offset < 0 || fault.offset > len(text) || fault.message == "" {
			t.Fatalf("%q: a mistake without a place: %+v", text, fault)
		}
		return
	}
	number := New(b, Facts{"force": "left", "turn": "3"}).lead().evaluate(e).number
	if math.IsNaN(number) || math.Abs(number) > maxFigure {
		t.Fatalf("%q gives %v", text, number)
	}
	if describe(b, e, "", false) == "" {
		t.Fatalf("%q has no description", text)
	}
}
