package dice_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"loremaster/internal/booktest"
	"loremaster/rules/dice"
)

func parsed(t testing.TB, text string) dice.Dice {
	t.Helper()
	d, err := dice.ParseSum(text)
	if err != nil {
		t.Fatalf("%s is %v", text, err)
	}
	return d
}

func distribution(t testing.TB, text string) dice.Distribution {
	t.Helper()
	odds, err := parsed(t, text).Distribution()
	if err != nil {
		t.Fatalf("%s is %v", text, err)
	}
	return odds
}

func TestOddsMatchIcepool(t *testing.T) {
	cases, err := os.ReadFile(booktest.Shared(t, "cases/dice.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(cases)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		mean, _ := strconv.ParseFloat(fields[1], 64)
		total, _ := strconv.Atoi(fields[2])
		chance, _ := strconv.ParseFloat(fields[3], 64)
		odds := distribution(t, fields[0])
		if math.Abs(odds.Mean-mean) > 2e-9 || math.Abs(odds.AtLeast(total)-chance) > 2e-9 {
			t.Errorf("%s: a mean of %v and %v for %d or more, want %v and %v", fields[0], odds.Mean, odds.AtLeast(total),
				total, mean, chance)
		}
	}
}

func TestEachSpellingHasOneMeaning(t *testing.T) {
	for written, want := range map[string]string{
		"2d6+1d4": "2D6+1D4", "-1d6": "-1D6",
		"4d6k3": "4D6kh3", "2 W 20 KL": "2D20kl1", "4df": "4DF", "3d6 × 10": "3D6*10", "3W6x10": "3D6*10", "w%": "1D100",
		"4d6kh3!r1": "4D6r1!kh3", "5d10≥8": "5D10>=8", "d66+d6": "D66+1D6", "1-(d4-2)": "1-(1D4-2)", "MAX(d4, d6, 3)": "max(1D4,1D6,3)",
		"(2d6+3)/2": "(2D6+3)/2", "d6r1r2": "1D6r1r2", "d6ro<3": "1D6ro<3", "((2d6))+1": "2D6+1",
	} {
		if got := parsed(t, written).String(); got != want {
			t.Errorf("%s is written %s, want %s", written, got, want)
		}
	}
}

func TestTypedFacesAreReadInOrder(t *testing.T) {
	for _, c := range []struct {
		dice  string
		faces []int
		total int
		told  string
	}{
		{"4d6kh3", []int{3, 1, 6, 4}, 13, "[3 1 [dropped] 6 4]"},
		{"2d20kl", []int{7, 7}, 7, "[7 7 [dropped]]"},
		{"1d6!", []int{6, 6, 2}, 14, "[14 [exploded 6+6+2]]"},
		{"2d6r1", []int{1, 1, 4, 5}, 9, "[4 [rerolled 1 and 1] 5]"},
		{"1d6ro1", []int{1, 1}, 1, "[1 [rerolled 1]]"},
		{"2d6!>6", []int{6, 1, 5}, 1, "[7 [exploded 6+1; counts] 5]"},
		{"3d10>8", []int{8, 9, 10}, 2, "[8 9 [counts] 10 [counts]]"},
		{"4dF+1", []int{-1, 0, 1, -1}, 0, "[-1 0 1 -1]"},
		{"2+d6*3", []int{2}, 8, "[2]"},
		{"d66*2", []int{3, 5}, 70, "[35]"},
		{"-1/2", nil, -1, "[]"},
		{"7/-2", nil, -4, "[]"},
	} {
		roll, ok := parsed(t, c.dice).Read(c.faces)
		if told := fmt.Sprint(roll.Dice); !ok || roll.Total != c.total || told != c.told {
			t.Errorf("%s with %v: got %d, %s, %v; want %d, %s", c.dice, c.faces, roll.Total, told, ok, c.total, c.told)
		}
	}
	for _, faces := range [][]int{{6}, {7}, {3, 3}, nil} {
		if _, ok := parsed(t, "1d6!").Read(faces); ok {
			t.Errorf("1d6! took the faces %v", faces)
		}
	}
}

func TestAMistakePointsAtItsCharacter(t *testing.T) {
	for written, want := range map[string]string{
		"2d6 + q":                       `at character 7 ("q")`,
		"2d":                            "at the end, there should be a number of sides",
		"(2d6":                          "closing bracket",
		"×2d6":                          `at character 1 ("×")`,
		"max(d6)":                       `at character 7 (")")`,
		"d6/0":                          `at character 3 ("/"), this could divide by zero`,
		"d6/(d2-1)":                     "divide by zero",
		"d2r1r2":                        "could never end",
		"d2r1!":                         "could never end",
		"d6r7":                          "no such face",
		"2d6kh3":                        "from 1 to 2",
		"2d6dl2":                        "from 1 to 2",
		"1+101d6":                       `past the limit for dice: at character 3`,
		"d6*999999*999999*999999":       "15 digits",
		strings.Repeat("d6+", 70) + "1": "at most 200 characters",
	} {
		if _, err := dice.Parse(written); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", written, err, want)
		}
	}
	parsed(t, "d6/(2*d2-3)") // the divisor is -1 or 1
}

func TestOddsThatWouldTakeTooLongAreRefused(t *testing.T) {
	for _, written := range []string{"100d1000kh50", "100d1000*100d1000", "100d1000!"} {
		if _, err := parsed(t, written).Distribution(); !errors.Is(err, dice.ErrTooCostly) {
			t.Errorf("%s: got %v", written, err)
		}
	}
}

func TestTheOddsOfExplodingDiceStopAtOneInABillion(t *testing.T) {
	// Eleven sixes have a chance of 2.8 in a billion, and each total from 67 to 71 has a sixth of that.
	odds := distribution(t, "1d6!")
	if last := odds.Totals[len(odds.Totals)-1].Total; last != 70 {
		t.Errorf("the list stops at %d, want 70", last)
	}
	if parsed(t, "1d6!").Bounded() || !parsed(t, "min(1d6!,9)").Bounded() || !parsed(t, "3d6!>=5").Bounded() {
		t.Error("only the first of these has no highest total")
	}
}

func TestOneRollAgainstAnother(t *testing.T) {
	// Of the 24 ways that a D6 and a D4 fall, the D6 is higher in 14 and the same in 4.
	higher, same, lower := distribution(t, "d6").Against(distribution(t, "d4"))
	if math.Abs(higher*24-14)+math.Abs(same*24-4)+math.Abs(lower*24-6) > 1e-9 {
		t.Errorf("got %v, %v, %v", higher, same, lower)
	}
}

// bruteForce tries every run of faces of dice that all have these sides, up to a length.
func bruteForce(d dice.Dice, faces []int, longest int) (chances map[int]float64, untried float64) {
	chances, untried = map[int]float64{}, 1
	var try func(run []int, chance float64)
	try = func(run []int, chance float64) {
		if roll, complete := d.Read(run); complete {
			chances[roll.Total] += chance
			untried -= chance
			return
		}
		for i := 0; i < len(faces) && len(run) < longest; i++ {
			try(append(run, faces[i]), chance/float64(len(faces)))
		}
	}
	try(nil, 1)
	return chances, untried
}

func TestOddsAgreeWithBruteForce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(rt, label) }
		sides := pick("sides", "3", "F")
		faces := map[string][]int{"3": {1, 2, 3}, "F": {-1, 0, 1}}[sides]
		group := pick("count", "2", "3") + "d" + sides + pick("reroll", "", "", "r1", "ro1") + pick("explode", "", "", "!") +
			pick("keep", "", "kh", "kl2", "dl", "dh") + pick("test", "", "", ">=1", "<2", "=1")
		written := fmt.Sprintf(pick("sum", "%s", "%s*2", "(%s-3)/2", "-%s+dX", "max(%s,dX)", "min(%s,2)*dX"), group)
		written = strings.ReplaceAll(written, "X", sides)

		want, untried := bruteForce(parsed(t, written), faces, 7)
		sum := 0.0
		for _, got := range distribution(t, written).Totals {
			sum += got.Chance
			if gap := got.Chance - want[got.Total]; gap < -1e-12 || gap > untried+1e-12 {
				rt.Fatalf("%s: a chance of %v for %d, want %v to within %v", written, got.Chance, got.Total, want[got.Total], untried)
			}
		}
		if math.Abs(sum-1) > 1e-9 {
			rt.Fatalf("%s: the chances add up to %v", written, sum)
		}
	})
}

func TestATablesWaysAreWholeCounts(t *testing.T) {
	// With advantage, a total of n comes in 2n-1 of the 36 ways.
	if odds := parsed(t, "2d6kh1").Odds(); odds.Of != 36 || !reflect.DeepEqual(odds.Ways, []float64{1, 3, 5, 7, 9, 11}) {
		t.Errorf("got %+v", odds)
	}
}

func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"4d6kh3", "max(1d4!,1d6!)", "5dFk3>=0", "-(d66r11ro)/2", "3W6×10", "d6/(2*d2-3)"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := dice.ParseSum(text)
		if err != nil || len(d.String()) > dice.MaxLength {
			return
		}
		roll := dice.NewStream("a", "roll").Roll(d)
		if again := dice.NewStream("a", "roll").Roll(parsed(t, d.String())); again.Total != roll.Total {
			t.Errorf("%q rolls %d, but %s rolls %d", text, roll.Total, d, again.Total)
		}
		if d.Bounded() && !d.Gives(roll.Total) {
			t.Errorf("%q rolled %d, which its odds do not allow", text, roll.Total)
		}
	})
}

func BenchmarkOdds(b *testing.B) {
	for _, written := range []string{"100d10kh50", "50d20kh25", "100d6!"} {
		b.Run(written, func(b *testing.B) {
			for b.Loop() {
				distribution(b, written)
			}
		})
	}
}
