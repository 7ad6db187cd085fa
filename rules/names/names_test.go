package names

import (
	"slices"
	"testing"
)

func TestFoldIgnoresHowANameIsTyped(t *testing.T) {
	for _, pair := range [][2]string{
		{"Seventy-first", "71st"},
		{"Hell’s Horses", "hells horses"},
		{"Fortieth", "40th"},
		{"Jägermech", "Ja\u0308germech"},
		{"AS7-D", "as7d"},
	} {
		if Fold(pair[0]) != Fold(pair[1]) {
			t.Errorf("%q is %q, but %q is %q", pair[0], Fold(pair[0]), pair[1], Fold(pair[1]))
		}
	}
}

func TestNearestOffersOnlyNearMisses(t *testing.T) {
	for word, want := range map[string]string{
		"atacker": "attacker",
		"defnder": "defender",
		"attack":  "attacker",
		"rloe":    "role",
		"pirate":  "",
	} {
		if got := Nearest(word, []string{"attacker", "defender", "role"}); got != want {
			t.Errorf("%q gave %q, want %q", word, got, want)
		}
	}
}

func TestHintKnowsAPartOfAName(t *testing.T) {
	if got := Hint("heat", []string{"range", "unit.heat"}); got != `; did you mean "unit.heat"?` {
		t.Errorf("got %q", got)
	}
}

func TestDirectory(t *testing.T) {
	var d Directory
	d.Add("horses", []string{"Clan Hell's Horses"}, nil)
	d.Add("horses-beta", []string{"Beta Galaxy"}, []string{"Clan Hell's Horses"})
	d.Add("wolf", []string{"Clan Wolf"}, nil)
	d.Add("wolf-beta", []string{"Beta Galaxy"}, []string{"Clan Wolf"})
	d.Add("wolf-beta-2nd", []string{"Second Wolf Assault Cluster"}, []string{"Beta Galaxy", "Clan Wolf"})
	for text, want := range map[string][]string{
		"Hell's Horses Beta": {"horses-beta"},
		"2nd":                {"wolf-beta-2nd"},
		"the Wolf":           {"wolf"},
		"beta":               {"horses-beta", "wolf-beta"},
		"gamma":              nil,
	} {
		if got := d.Find(text); !slices.Equal(got, want) {
			t.Errorf("%q found %v, want %v", text, got, want)
		}
	}
}
