package dice

import (
	"errors"
	"slices"
	"testing"
)

// These values come from a separate implementation of docs/developers/formats.md. Posted links rest on them.
func TestGoldenRolls(t *testing.T) {
	for _, c := range []struct {
		seed, path string
		sides      int
		faces      []int
	}{
		{"a", "table", 6, []int{6, 3, 2, 3, 3, 6, 5, 6}},
		{"b", "table", 6, []int{6, 6, 6, 4, 1, 1, 1, 4}},
		{"a", "table/2", 6, []int{6, 2, 5, 2, 2, 2, 5, 2}},
		{"Kerensky 3059", "roll", 100, []int{63, 91, 43, 98, 94, 65, 47, 10}},
		{"移動", "star1/weight", 20, []int{8, 10, 16, 6, 17, 6, 3, 14}},
	} {
		if got := NewStream(c.seed, c.path).Roll(Dice{Count: 8, Sides: c.sides}).Faces; !slices.Equal(got, c.faces) {
			t.Errorf("seed %q, path %q rolled %v, want %v", c.seed, c.path, got, c.faces)
		}
	}
	if got := NewStream("a", "table").Roll(Dice{Count: 2, Sides: 6, Digits: true}).Total; got != 63 {
		t.Errorf("D66 rolled %d, want 63", got)
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"1D6": "1D6", "d6": "1D6", "2d6 + 1": "2D6+1", "3D6–2": "3D6-2", "d66": "D66", "1D66": "D66", "d%": "1D100",
		"D100": "1D100", "25D6+15": "25D6+15",
	} {
		if d, err := Parse(text); err != nil || d.String() != want {
			t.Errorf("%q gave %s, %v; want %s", text, d, err, want)
		}
	}
	for _, text := range []string{"", "d", "6", "2d", "dice", "2d6+"} {
		if _, err := Parse(text); !errors.Is(err, ErrNotDice) {
			t.Errorf("%q gave %v, want it to be no dice", text, err)
		}
	}
	for _, text := range []string{"999999D999999", "0D6", "1D1", "101D6", "1D6+99999999999999999999"} {
		if _, err := Parse(text); err == nil || errors.Is(err, ErrNotDice) {
			t.Errorf("%q gave %v, want the limit", text, err)
		}
	}
}

func TestOddsAreExact(t *testing.T) {
	for d, want := range map[Dice][]float64{
		TwoD6:                {1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1},
		{Count: 3, Sides: 6}: {1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1},
		{Count: 4, Sides: 2}: {1, 4, 6, 4, 1},
	} {
		if got := d.Odds().Ways; !slices.Equal(got, want) {
			t.Errorf("%s falls in %v ways, want %v", d, got, want)
		}
	}
	if odds := (Dice{Count: 2, Sides: 6, Digits: true}).Odds(); odds.Between(11, 23) != 9 || odds.Of != 36 {
		t.Errorf("D66 gives 11-23 in %v of %v ways, want 9 of 36", odds.Between(11, 23), odds.Of)
	}
	if got := Percent(TwoD6.Odds().AtLeast(8)); got != "41.7%" {
		t.Errorf("8 or more is %s, want 41.7%%", got)
	}
}

func TestSpansAsBooksPrintThem(t *testing.T) {
	percentile := Dice{Count: 1, Sides: 100}
	for _, c := range []struct {
		dice     Dice
		text     string
		from, to int
	}{
		{TwoD6, "7", 7, 7}, {TwoD6, "2 – 5", 2, 5}, {TwoD6, "11+", 11, 12}, {TwoD6, "13+", 13, 13}, {TwoD6, "4 or less", 2, 4},
		{TwoD6, "3, 4", 3, 4}, {TwoD6, "3 to 6", 3, 6}, {TwoD6, "-2--1", -2, -1}, {TwoD6, "≤3", 2, 3}, {TwoD6, "<5", 2, 4},
		{TwoD6, "over 10", 11, 12},
		{percentile, "01-05", 1, 5}, {percentile, "96-00", 96, 100}, {percentile, "00", 100, 100},
	} {
		if from, to, err := c.dice.Span(c.text); err != nil || from != c.from || to != c.to {
			t.Errorf("%q gave %d-%d, %v; want %d-%d", c.text, from, to, err, c.from, c.to)
		}
	}
	for _, text := range []string{"", "rain", "5-2", "2,5", "1-99999999999"} {
		if _, _, err := TwoD6.Span(text); err == nil {
			t.Errorf("%q was read as a roll", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range [][2]string{{"2D6+1", "3-5"}, {"d66", "11+"}, {"d%", "96-00"}, {"999999D999999", "-"}, {"21D61=1", "3"}} {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, expression, span string) {
		d, err := Parse(expression)
		if err != nil {
			return
		}
		// Each reading of a formula is a value of its own, so two are the same if they read and roll alike.
		again, err := Parse(d.String())
		isSame := again == d || err == nil && d.formula != nil && again.String() == d.String() &&
			NewStream(span, "").Roll(again).Total == NewStream(span, "").Roll(d).Total
		if err != nil || !isSame {
			t.Errorf("%q is %s, which reads back as %s, %v", expression, d, again, err)
		}
		if total := NewStream(span, "").Roll(d).Total; !d.Gives(total) {
			t.Errorf("%s rolled %d", d, total)
		}
		if from, to, err := d.Span(span); err == nil && from > to {
			t.Errorf("%q runs from %d to %d", span, from, to)
		}
	})
}
