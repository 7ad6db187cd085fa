package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestOneClickGivesAGame(t *testing.T) {
	p := open(t, "tools/game/").clickText("Roll a game").wait("#result .players .star")
	if p.count("#result .player") != 2 || p.count("#result .map .mapsheet") == 0 {
		t.Fatalf("the game lacks a force or the map:\n%s", p.text("#result"))
	}
	native := cli(t, "run", p.url())
	for _, name := range eval[[]string](p, `[...document.querySelectorAll("#result .mech-name")].map((name) => name.textContent)`) {
		if !strings.Contains(native, name) {
			t.Errorf("the command line's game has no %s:\n%s", name, native)
		}
	}
	p.accessible()
}

func TestABidLeadsOnToTheBattle(t *testing.T) {
	short(t)
	p := open(t, "tools/bid/").clickText("Open the bidding").waitText("#result", "Player 1 to bid").
		click(`[aria-label="Bid 2 units"]`).waitText("#result", "Player 2 to bid").clickText("Pass").clickText("Set up this game").
		waitText("#result", "Won the bid").
		clickText("Start the battle").waitText("#result .headline", "Turn 1")
	p.clickText("Report").waitText("#result", "2 of 2 attackers")
}

func TestAPostedLinkOpensOnItsAnswer(t *testing.T) {
	open(t, "").resize(375).visit("tools/force/?force=wolf&seed=a").wait("#result .star").
		until(`document.querySelector("#result .headline").getBoundingClientRect().top < innerHeight / 2`)
}

func TestALockedMechSurvivesANewRoll(t *testing.T) {
	const first = "#result .mechs > li:first-child"
	p := open(t, "tools/force/?force=wolf&weight=heavy&seed=a").wait(first)
	// Its rank may pass to a heavier 'Mech.
	warrior := func() string {
		return strings.TrimSuffix(strings.TrimSuffix(p.text(first+" .mech"), "Star Commander"), " · ")
	}
	before := warrior()
	p.click(first + " .lock").wait(first + ` .lock[aria-pressed="true"]`).
		clickText("Roll a force").until(`!location.search.includes("seed=a&")`)
	if after := warrior(); after != before {
		t.Errorf("%q became %q", before, after)
	}
	p.accessible()
}

func TestAMechIsChosenByHand(t *testing.T) {
	open(t, "tools/force/?force=wolf&line=front&weight=heavy&fix.s1.mix=4&seed=a").wait("#result .star").
		clickText("Change Star 1 by hand").
		fill(`[name="fix.s1.m1"]`, "mech-timber-wolf-d").waitText("#result .mechs > li:first-child", "Timber Wolf D").accessible()
}

func TestAPastedListIsFielded(t *testing.T) {
	p := open(t, "tools/force/?seed=a").wait("#result .star").clickText("More").
		fill("[name=mechs]", "2x Mad Cat\n<i>Mine</i> 55t").waitText("#result", "<i>Mine</i>")
	if p.count("#result .mechs > li") != 3 {
		t.Errorf("got %s", p.text("#result"))
	}
}

func TestEachBriefingHasItsCode(t *testing.T) {
	p := open(t, "tools/game/?type=chase&seed=a").wait("#result .star").clickText("Briefings to print").wait("#result .briefing")
	if codes := p.count("#result .briefing svg.qr"); codes != 2 {
		t.Errorf("%d codes", codes)
	}
	p.accessible()
}

func TestTheLargestBriefingsTakeAPageEach(t *testing.T) {
	p := open(t, "tools/game/?briefing=yes&seed=a&type=chase&size=trinary&attacker=2&a.force=horses-eta-39th&b.force=adder-command")
	p.wait("#result .briefing")
	for _, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
		pages := p.printed(paper)
		if len(pages) != 2 || !strings.Contains(pages[0], "Rules in play") || !strings.Contains(pages[1], "Player 2, attacker") {
			t.Errorf("the pages are %q", pages)
		}
	}
}

// BenchmarkGameClick times a click until the new game is laid out, with the module loaded.
func BenchmarkGameClick(b *testing.B) {
	// Reaching for the form loads the module.
	open(b, "tools/game/").focus(".tool-form select").timeClicks(b, ".tool-form button.primary")
}
