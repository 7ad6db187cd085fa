package game_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/game"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

func play(t *testing.T, query string) (g *game.Game, first, second *game.Side) {
	t.Helper()
	_, g = booktest.Ask[*game.Game](t, booktest.Engine(t), "game?seed=test&"+query)
	return g, g.Sides[0], g.Sides[1]
}

func weights(side *game.Side) (all []string) {
	for _, star := range side.Stars {
		all = append(all, star.Weight)
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func TestOneClickGivesAWholeEvenGame(t *testing.T) {
	engine := booktest.Engine(t)
	sizes := []string{"star", "binary", "trinary"}
	seen := map[string]bool{}
	for seed := range booktest.Sample(100, 300) {
		answer, g := booktest.Ask[*game.Game](t, engine, fmt.Sprint("game?size=", sizes[seed%len(sizes)], "&seed=", seed))
		seen[g.Type] = true
		wantEven(t, answer.Link, g)
		again, _ := booktest.Ask[*game.Game](t, engine, answer.Link)
		if again.Link != answer.Link || !reflect.DeepEqual(again.Steps, answer.Steps) {
			t.Errorf("%s does not replay", answer.Link)
		}
		page := view.HTML{}.Write(answer.View())
		if strings.Contains(page, tool.ErrFault.Error()) || len(answer.Notices) > 0 {
			t.Errorf("%s shows %v %s", answer.Link, answer.Notices, page)
		}
		tracker, _ := booktest.Ask[any](t, engine, g.Tracker)
		if !strings.Contains(tracker.Link, "force="+g.Sides[0].Force.Force) {
			t.Errorf("the tracker opens as %s", tracker.Link)
		}
	}
	if len(seen) != 6 {
		t.Errorf("only these scenarios came up: %v", seen)
	}
}

// wantEven requires two roles, room for everyone, the same weights, and the same experience unless the scenario parts it.
func wantEven(t *testing.T, link string, g *game.Game) {
	t.Helper()
	a, b := g.Sides[0], g.Sides[1]
	hasRoom := 5*len(g.Mapsheets) >= a.Units+b.Units
	if a.Role == b.Role || !hasRoom || !slices.Equal(weights(a), weights(b)) {
		t.Errorf("%s: %+v against %+v on %v", link, a, b, g.Mapsheets)
	}
	wantGap := g.Type == "hold-the-line" || g.Type == "trial-of-position"
	if hasGap := a.Experience != b.Experience; hasGap != wantGap {
		t.Errorf("%s: %s against %s", link, a.Experience, b.Experience)
	}
}

func TestSizesAndExperience(t *testing.T) {
	const clans = "a.force=wolf&b.force=spirit&weight=heavy&line=front&"
	for query, want := range map[string]string{
		clans + "type=hold-the-line&attacker=1&experience=regular":              "10 regular, 5 veteran",
		clans + "type=hold-the-line&attacker=1&b.experience=elite&size=trinary": "30 veteran, 15 elite",
		clans + "type=chase&attacker=1&experience=green&size=binary":            "10 green, 20 green",
		clans + "type=extraction&attacker=1&a.experience=elite":                 "5 elite, 5 elite",
		// The second player attacks with 2 of 5, so the 8 for experience is a 10 for that side alone.
		clans + "type=stand-up-fight&bids=4,2,pass&rolled=4,7,7,7,7,7,4,7,7,8":                           "5 regular, 2 veteran",
		clans + "type=stand-up-fight&bids=4,2,pass&rolled=4,7,7,7,7,7,4,7,7,8&b.experience=elite":        "5 regular, 2 elite",
		"type=stand-up-fight&a.force=wolf&b.force=inner-sphere&halve=yes&experience=green":               "3 green, 5 green",
		"type=stand-up-fight&a.mechs=4x Timber Wolf&b.force=falcon&experience=green":                     "4 green, 4 green",
		"type=hold-the-line&attacker=2&a.mechs=3x Adder&b.force=falcon&experience=green":                 "3 regular, 6 green",
		"type=stand-up-fight&a.mechs=4x Timber Wolf&b.force=mercenary&halve=yes&experience=green":        "4 green, 8 green",
		"type=stand-up-fight&a.mechs=2x Bane&b.mechs=Homebrew 50t&a.experience=elite&b.experience=green": "2 elite, 1 green",
	} {
		_, a, b := play(t, query)
		if got := fmt.Sprintf("%d %s, %d %s", a.Units, a.Experience, b.Units, b.Experience); got != want {
			t.Errorf("%s: got %s; want %s", query, got, want)
		}
	}
}

func TestTheBidReachesTheTracker(t *testing.T) {
	g, _, winner := play(t, "type=stand-up-fight&a.force=wolf&b.force=spirit&bids=4,2,pass")
	if winner.Role != "attacker" || !strings.Contains(g.Tracker, "enemy.bid=half") || !strings.Contains(g.Tracker, "role=defender") {
		t.Errorf("the winner is the %s, and the tracker is %s", winner.Role, g.Tracker)
	}
}

func TestWhenBothPassTheNamedPlayerAttacks(t *testing.T) {
	answer, _ := booktest.Ask[*game.Game](t, booktest.Engine(t), "game?seed=a&type=chase&bids=pass,pass&attacker=2")
	if page := (view.HTML{}).Write(answer.View()); !strings.Contains(page, "Nobody bid, so Player 2 attacks") {
		t.Error(page)
	}
}

func TestAFormationsWeightModifierNeedsAnUnevenGame(t *testing.T) {
	const query = "type=stand-up-fight&attacker=1&a.force=adder-alpha-5th&b.force=wolf&line=front&rolled=7,7&even="
	if _, a, b := play(t, query+"no"); a.Stars[0].Weight != "heavy" || b.Stars[0].Weight != "medium" {
		t.Errorf("7 + 2 and 7 gave %s and %s", a.Stars[0].Weight, b.Stars[0].Weight)
	}
}

func TestOnlyTheRulesThatApplyAreListed(t *testing.T) {
	const game = "type=stand-up-fight&attacker=1&weight=heavy&line=second&b.force=wolf&"
	for _, c := range []struct{ with, without string }{
		{"a.force=adder-kappa&terrain=urban", "a.force=adder-kappa&terrain=hill"},
		{"a.force=horses-alpha-30th", "a.force=horses-alpha-30th&attacker=2"},
		{"a.force=spirit-tau&a.support=aerospace", "a.force=spirit-tau"},
	} {
		_, with, _ := play(t, game+c.with)
		if _, without, _ := play(t, game+c.without); len(without.Rules) >= len(with.Rules) {
			t.Errorf("%s lists %v, and %s lists %v", c.with, with.Rules, c.without, without.Rules)
		}
	}
	// Its rule acts only after four turns, but the players must know of it from the start.
	if _, alpha, _ := play(t, game+"a.force=spirit-alpha"); len(alpha.Rules) != 1 {
		t.Errorf("Alpha Galaxy lists %v", alpha.Rules)
	}
}

func TestTheRightToPickAnEdge(t *testing.T) {
	for seed := range 8 {
		query := fmt.Sprint("type=stand-up-fight&attacker=1&a.force=horses-alpha-30th&seed=", seed, "&b.force=")
		if g, _, _ := play(t, query+"wolf"); g.Setup.PicksEdge != "attacker" {
			t.Errorf("seed %d: the %s picks", seed, g.Setup.PicksEdge)
		}
	}
}

func TestBriefings(t *testing.T) {
	answer, _ := booktest.Ask[*game.Game](t, booktest.Engine(t), "game?seed=a&briefing=yes")
	var codes []string
	noteCode := func(link string) *view.Node {
		codes = append(codes, link)
		return nil
	}
	page := view.HTML{DrawQR: noteCode}.Write(answer.View())
	if strings.Count(page, `class="briefing"`) != 2 {
		t.Errorf("there are not two briefings in\n%s", page)
	}
	live := strings.Replace(answer.Link, "briefing=yes&", "", 1)
	if len(codes) != 2 || !strings.HasSuffix(codes[0], strings.TrimPrefix(live, "/")) {
		t.Errorf("the codes are %v, want two of %s", codes, live)
	}
}

func TestRefusals(t *testing.T) {
	for query, words := range map[string]string{
		"type=trial-of-position&bids=3":         "rule bidding",
		"a.force=pirate&bids=3":                 "rule bidding",
		"type=trial-of-position&a.force=pirate": "rule trial-of-position",
		"type=chase&line=second&b.nova=yes":     "rule nova-stars",
	} {
		booktest.Refuses(t, booktest.Engine(t), "game?seed=a&"+query, words)
	}
}

// Omega Galaxy has -2 to Initiative, which a Trial leaves out.
func TestTheTrackerOpensOnTheGamesRules(t *testing.T) {
	for scenario, want := range map[string]string{"stand-up-fight": "modifiers.1=-2", "trial-of-position": "modifiers.1=0"} {
		_, result := booktest.Ask[*game.Game](t, booktest.Engine(t), "game?seed=a&a.force=spirit-omega&b.force=spirit&type="+scenario)
		booktest.Expect(t, result.Tracker, want+"; modifiers.2=0; turn=1")
	}
}

// BenchmarkGame is what one click costs, natively: the answer and its HTML.
func BenchmarkGame(b *testing.B) {
	engine := booktest.Engine(b)
	b.ReportAllocs()
	for seed := 0; b.Loop(); seed++ {
		answer, _ := booktest.Ask[*game.Game](b, engine, fmt.Sprint("game?seed=", seed))
		view.HTML{}.Write(answer.View())
	}
}
