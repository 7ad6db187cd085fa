package battle_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/tool"
)

func matchup(t testing.TB, engine *tool.Engine, query string) (battle.Matchup, *tool.Answer) {
	t.Helper()
	answer, err := engine.AskLink("matchup?" + query)
	if err != nil {
		t.Fatalf("%s: %v", query, err)
	}
	result, _ := answer.Result.(battle.Matchup)
	return result, answer
}

func TestMatchupGivesAVerdictOnEachRule(t *testing.T) {
	engine := booktest.Engine(t)
	type verdicts = map[string]string
	for _, each := range []struct {
		query string
		want  verdicts
	}{
		{"force=hellion-alpha-78th", verdicts{
			"hellion-alpha-quick":          "overridden",
			"hellion-alpha-78th-ponderous": "applies",
			"hellion-alpha-78th-weight":    "applies",
		}},
		{"force=falcon-iota-305th&enemy=horses-alpha", verdicts{
			"falcon-iota-305th-menace":     "depends",
			"falcon-iota-305th-aggressive": "cancelled",
		}},
		{"force=falcon-gamma-guards&role=defender", verdicts{"falcon-gamma-guards-driven": "unmet"}},
		{"force=spirit-omega&off=spirit-omega-merger", verdicts{"spirit-omega-merger": "off"}},
		{"force=hellion-alpha&enemy=wolf-alpha-golden", verdicts{"hellion-alpha-quick": "overridden"}},
		{"force=wolf-alpha-golden&enemy=hellion-alpha", verdicts{
			"wolf-alpha-golden-unmatched": "applies",
			"wolf-alpha-golden-flank":     "unmet",
		}},
		{"force=falcon-iota-eyrie&enemy=falcon-rho-eyrie", verdicts{"falcon-iota-eyrie-green": "cancelled"}},
		{"force=falcon-rho&with=falcon-rho-124th&enemy=wolf", verdicts{"falcon-rho-124th-assault": "applies"}},
	} {
		if got, _ := matchup(t, engine, each.query); !maps.Equal(got.Rules, each.want) {
			t.Errorf("%s: the verdicts are %v, want %v", each.query, got.Rules, each.want)
		}
	}
}

func TestMatchupListsTheRulesOfThoseAlongside(t *testing.T) {
	got, _ := matchup(t, booktest.Engine(t), "force=spirit-omega&with=spirit-tau&types=aerospace&unit.type=aerospace&enemy=wolf")
	_, answer := matchup(t, booktest.Engine(t), "force=wolf&with=horses&enemy=falcon")
	if total := got.Modifiers["to-hit"]; total != 0 {
		t.Errorf("Omega's own to-hit total is %d, want 0", total)
	}
	if text, _ := answer.Export("text"); !strings.Contains(text, "Clan Hell's Horses. To-hit rolls: ") {
		t.Errorf("beside the Horses the Wolves get:\n%s", text)
	}
}

func TestMatchupTellsWhatMayApplyFromWhatCannot(t *testing.T) {
	_, answer := matchup(t, booktest.Engine(t), "force=horses-eta&enemy=falcon-iota-eyrie&types=mech")
	text, err := answer.Export("text")
	if err != nil {
		t.Fatal(err)
	}
	rest := text
	for _, next := range []string{
		"Automatic win", "Automatic loss", "Applies", "No infantry", "May apply", "Horses infantry",
		"Considered, not applied", "Infantry with another arm", "Known as a rebel", "May apply", "Still finding its feet",
	} {
		_, after, found := strings.Cut(rest, next)
		if !found {
			t.Fatalf("%q is missing, or out of its place, in:\n%s", next, text)
		}
		rest = after
	}
}

func sameStanding(a, b *battle.Standing) bool {
	return a.Initiative == b.Initiative &&
		slices.Equal(a.Abilities, b.Abilities) &&
		maps.Equal(a.Rules, b.Rules) &&
		maps.Equal(a.Honor, b.Honor)
}

// Every formation meets a few enemies with rules that reach across the table.
func TestMatchupIsTheSameFromEitherSideAndAgreesWithInitiative(t *testing.T) {
	engine := booktest.Engine(t)
	const facts = "&terrain=urban&stars=4&enemy.stars=4&units=10&enemy.units=10&types=mech&enemy.types=mech"
	for _, formation := range book.All[*book.Formation](engine.Book) {
		for _, enemy := range []string{"wolf-alpha-golden", "horses-eta", "mandrill-beyl-grant-17th"} {
			query := "force=" + formation.ID + "&enemy=" + enemy + "&role=defender" + facts
			ours, _ := matchup(t, engine, query)
			turned, _ := matchup(t, engine, "enemy="+formation.ID+"&force="+enemy+"&role=attacker"+facts)
			theirs := turned.Enemy
			if !sameStanding(ours.Standing, theirs) {
				t.Errorf("%s: %+v as the force, but %+v as the enemy", query, ours.Standing, theirs)
			}
			answer, err := engine.AskLink("initiative?" + query)
			if result, _ := answer.Result.(battle.Initiative); err != nil || result.Modifier != ours.Initiative {
				t.Errorf("%s: the matchup gives %d, the initiative tool %d (%v)", query, ours.Initiative, result.Modifier, err)
			}
		}
	}
}

func BenchmarkMatchup(b *testing.B) {
	engine := booktest.Engine(b)
	for b.Loop() {
		_, answer := matchup(b, engine, "force=horses-beta-666th&with=horses-alpha-keshik&enemy=falcon-iota-305th&role=attacker")
		answer.View()
	}
}
