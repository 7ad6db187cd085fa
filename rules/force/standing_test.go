package force_test

import (
	"fmt"
	"testing"

	"loremaster/internal/booktest"
)

func TestALineThatARuleImpliesIsNeverRolled(t *testing.T) {
	for formation, want := range map[string]string{
		"adder-command":                "front",
		"adder-command-khan":           "front",
		"mandrill-sainze-14th":         "second",
		"mandrill-sainze-14th-command": "second",
		"falcon-mu-5th-regulars":       "second",
		"adder-kappa-417th":            "second",
	} {
		for seed := range 20 {
			if f := roll(t, fmt.Sprint("force=", formation, "&seed=", seed)); f.Line != want {
				t.Errorf("%s, seed %d: %s line", formation, seed, f.Line)
			}
		}
	}
}

func TestTheAdderKeshiksAreEliteUnlessThePlayerSaysOtherwise(t *testing.T) {
	for seed := range 20 {
		booktest.Expect(t, fmt.Sprint("force?force=adder-command&seed=", seed), "experience=elite")
	}
	booktest.Expect(t, "force?force=adder-command&seed=a&experience=green&line=second", "experience=green; line=second")
}

func TestAForceFromOutsideTheClansHasNoNovaAndNoBid(t *testing.T) {
	booktest.Expect(t, "star-odds?force=inner-sphere", "ways.nova=0; ways.elemental=0; of=34")
	booktest.Refuses(t, booktest.Engine(t), "force?force=mercenary&bid=half&seed=a", "only a Clan force bids")
}
