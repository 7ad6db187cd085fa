package dice

import (
	"strings"
	"testing"
)

func TestFindTakesDiceAndLeavesWords(t *testing.T) {
	for text, want := range map[string]string{
		"2d6 goblins and d4 wolves":                  "2D6 1D4",
		"Hit: 7 (1d8 + 3) damage, or 1d4 - 1.":       "1D8+3 1D4-1",
		"3W6 × 10 Gold, dann W20":                    "3D6*10 1D20",
		"2d6 x 1,000 gp":                             "2D6*1000",
		"Roll 4d6kh3, then 4dF or d%.":               "4D6kh3 4DF 1D100",
		"Take 1d6! Then rest.":                       "1D6",
		"It deals 1d6! damage":                       "1D6!",
		"1d8/1d10 and d6+d6":                         "1D8 1D10 1D6+1D6",
		"1d6 + 1/2 level, 1d6+STR, 2d6 xp":           "1D6 1D6 2D6",
		"ゴブリンが2d6体":                                  "2D6",
		"The D20 System, d20 Modern and an AS7-D":    "",
		"Room D4, vitamin D3, hex D12, form W2, D5":  "",
		"a d6-based game of d20s, with 3D art":       "",
		"R2-D2, id6, d6.png, https://x.org/d20 #d66": "",
		"0d6, 1d1, 101d6, DF and 3d":                 "",
	} {
		var got []string
		for _, found := range Find(text) {
			got = append(got, found.Dice.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q has the dice %v, want %q", text, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("2d6 x 1,000 gp and 4d6kh3! or d%")
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for _, found := range Find(text) {
			if found.Start < last || found.End <= found.Start || found.End > len(text) {
				t.Fatalf("%q: found %+v after %d", text, found, last)
			}
			last = found.End
		}
	})
}
