package game_test

import (
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

func textOf(t *testing.T, query string) string {
	t.Helper()
	answer, _ := booktest.Ask[any](t, booktest.Engine(t), "game?seed=1&"+query)
	text, err := answer.Export("text")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestAnEvenGameNamesTheRulesThatItSetsAside(t *testing.T) {
	const query = "a.force=horses-beta-666th&b.force=adder-alpha-5th&type=stand-up-fight&line=second"
	if got := strings.Count(textOf(t, query), "(+2 to the roll for weight class)"); got != 2 {
		t.Errorf("%d rules are named, want both:\n%s", got, textOf(t, query))
	}
	_, horses, adders := play(t, query)
	if len(horses.SetAside) != 1 || len(adders.SetAside) != 1 {
		t.Errorf("the result has %v and %v", horses.SetAside, adders.SetAside)
	}
	_, horses, _ = play(t, query+"&line=front")
	if !slices.Contains(horses.SetAside, "horses-novas") {
		t.Errorf("the Horses' Nova on a 6 is not among %v", horses.SetAside)
	}
	for _, other := range []string{"&even=no", "&weight=heavy"} {
		if text := textOf(t, query+other); strings.Contains(text, "set aside a rule") {
			t.Errorf("with %s:\n%s", other, text)
		}
	}
}

func TestTheKeshiksStayEliteInAGame(t *testing.T) {
	const game = "type=stand-up-fight&a.force=wolf&b.force=adder-command&"
	for _, query := range []string{"attacker=1", "attacker=2", "even=no", "bids=3,pass", "a.experience=green"} {
		if _, _, keshik := play(t, game+query); keshik.Experience != "elite" || keshik.Line != "front" {
			t.Errorf("%s: %s, %s line", query, keshik.Experience, keshik.Line)
		}
	}
}

func TestABriefingGivesEachSphereOfHonor(t *testing.T) {
	const fight = "briefing=yes&type=stand-up-fight&"
	for query, sentences := range map[string][]string{
		fight + "a.force=wolf&b.force=falcon":                {"Strict dueling", "No physical attacks", "No retreat while an enemy"},
		fight + "a.force=wolf&b.force=inner-sphere":          {"Liberal dueling", "only after the enemy", "Retreat only if crippled"},
		fight + "a.force=falcon-rho-eyrie&b.force=wolf":      {"Physical attacks are allowed"},
		fight + "a.force=horses-iota&b.force=pirate":         {"No dueling", "Retreat only if crippled"},
		fight + "a.force=horses-eta&b.force=pirate":          {"Liberal dueling"},
		fight + "a.force=falcon-iota-73rd&b.force=mercenary": {"No retreat while an enemy"},
		"type=breakthrough&a.force=wolf&b.force=falcon":      {"the scenario's goal is no retreat"},
		"type=hold-the-line&a.force=wolf&b.force=falcon":     {"this scenario forbids it"},
		"type=trial-of-position":                             {"No physical attacks", "may withdraw"},
	} {
		text := textOf(t, query)
		for _, sentence := range sentences {
			if !strings.Contains(text, sentence) {
				t.Errorf("%s does not say %q", query, sentence)
			}
		}
	}
}

func TestAChoiceThatIsNotUsedIsNamed(t *testing.T) {
	for link, want := range map[string]string{
		"game?type=trial-of-position&size=binary&experience=elite": "leaves out “Smaller side”, “Both sides: experience”",
		"scenario?type=hold-the-line&units=10":                     "A multiple of 3",
		"force?mechs=Puma":                                         "is taken to mean Adder Prime",
		"force?mechs=Adder Prime&weight=assault":                   "fielded as they are",
	} {
		answer, _ := booktest.Ask[any](t, booktest.Engine(t), link+"&seed=a")
		if !strings.Contains(strings.Join(answer.Notices, " "), want) {
			t.Errorf("%s has the notices %q", link, answer.Notices)
		}
	}
}
