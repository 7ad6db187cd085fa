package e2e

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

const phoneWidth = 390

// idle waits for the last tap to be answered, and for the moment in which a second would count as a slip of the finger.
func (p *tab) idle() *tab {
	p.t.Helper()
	p.until(`!document.querySelector(".widget[aria-busy]")`)
	eval[bool](p, `new Promise((done) => setTimeout(done, 520, true))`)
	return p
}

// taps presses the controls with these words, one after another.
func (p *tab) taps(texts ...string) *tab {
	p.t.Helper()
	for _, text := range texts {
		p.clickText(text).idle()
	}
	return p
}

func (p *tab) panel(name string) *tab {
	p.t.Helper()
	return p.click(`.battle-tabs [data-set^="panel=` + name + `"]`).idle()
}

// mark gives units a status, from the list of units.
func (p *tab) mark(status string, units ...string) *tab {
	p.t.Helper()
	for _, unit := range units {
		p.fill(`.game-units [data-key=`+unit+`] select`, status).wait(`.status-` + status + `[data-key=` + unit + `]`)
	}
	return p
}

func (p *tab) fitsThePhone() *tab {
	p.t.Helper()
	if width := eval[int](p, `document.documentElement.scrollWidth`); width > phoneWidth {
		p.t.Errorf("%s is %d pixels wide", p.url(), width)
	}
	return p
}

// By the manual's table, two attackers out and one kill are 5 points, against 3 for the 'Mech that was stopped.
func TestABreakthroughIsBidForAndPlayedOnPaper(t *testing.T) {
	p := open(t, "tools/game/?a.force=wolf&b.force=falcon&type=breakthrough&nova=no&balance=bv&seed=3").resize(phoneWidth)
	p.waitText("#result", "Balanced.").fitsThePhone().taps("Bid for the attack").click(`[aria-label="Bid 4 units"]`).idle()
	p.taps("Pass", "Undo", "Undo").click(`[aria-label="Bid 3 units"]`).idle().taps("Pass").waitText(".headline", "3 of 5 units")
	givenUp := p.text(`.game-units > li:last-child .unit-name`)
	p.click(`.game-units > li:last-child > button.unit`).wait(`.game-units > li:last-child > [aria-pressed="true"]`).fitsThePhone()
	p.accessible()
	p.resize(phoneWidth).taps("Start the battle", "Roll Initiative").panel("units")
	if p.count(`.game-units > [data-key^=a]`) != 3 || p.count(".tool-form [type=submit]") > 0 {
		t.Errorf("having given up %s, the page has\n%s", givenUp, p.text("main"))
	}
	p.mark("crippled", "a1").mark("destroyed", "b1").fitsThePhone().taps("Next turn")
	// The page that is opened afresh has the whole game.
	p.visit("tools/game/").waitText(".headline", "Turn 2").mark("destroyed", "a1").mark("gone", "a2", "a3").taps("See the result")
	p.waitText(".battle-score", "Player 1 wins a marginal victory. Victory Points: 5 to Player 1, 3 to Player 2").fitsThePhone()
	report := p.clickText("Copy the report as Markdown").copied()
	if !strings.Contains(report, "crippled in turn 1, destroyed in turn 2") {
		t.Errorf("the report is\n%s", report)
	}
	p.accessible()
}

func TestADuelIsFoughtOnTheRecordSheets(t *testing.T) {
	const sides = "a.force=wolf&b.force=falcon&a.mechs=Dire Wolf 0/4, Adder&b.mechs=Fire Moth"
	p := open(t, "tools/game/?type=stand-up-fight&attacker=1&seed=a&"+sides).resize(phoneWidth).wait(".star").
		taps("Start the battle")
	p.taps("Roll Initiative").panel("attack").fill("[name=who]", "a2").idle().fill("[name=foe]", "b1").idle()
	p.taps("Declare a duel")
	p.fill("[name=who]", "a1").idle().fill("[name=foe]", "b1").waitText(".battle-top", "breaks zellbrigen").fitsThePhone()
	for turn := 1; p.count(".battle-score") == 0; turn++ {
		if turn > 6 {
			t.Fatalf("the Fire Moth still stands:\n%s", p.text("#result"))
		}
		p.panel("attack").fill("[name=who]", "a2").idle().fill("[name=range]", "3").idle()
		for weapon := 1; weapon <= 4; weapon++ {
			p.click(fmt.Sprintf(".sheet-weapon:nth-child(%d) > button", weapon)).waitText(".sheet-line", fmt.Sprint("Fire ", weapon))
		}
		p.taps("Fire 4").waitText(".latest", "Fire Moth Prime (B1)").fitsThePhone().click(`.battle-tabs [data-set="panel="]`).idle()
		for p.count(".battle-score") == 0 && !strings.Contains(p.text(".latest"), "wins the Initiative") {
			if p.click(".latest > .primary").idle().count(".sheet-due") > 0 {
				p.click(".sheet-due .primary").idle().click(`.battle-tabs [data-set="panel="]`).idle()
			}
		}
	}
	p.waitText("#result", "Player 1 wins").waitText("#result", "destroyed by Dire Wolf Prime (A2)").accessible()
}

func TestAnExtractionIsPassedBetweenTwoPhones(t *testing.T) {
	const sides = "a.force=wolf&b.force=falcon&a.mechs=2x Adder&b.mechs=2x Kit Fox&a.name=Ann&b.name=Bo"
	passed := func(from *tab) string {
		return eval[string](from.panel("report"), `document.querySelector(".battle-share a").href`)
	}
	ann := open(t, "tools/game/?type=extraction&attacker=1&seed=a&"+sides).resize(phoneWidth).wait(".star").taps("Start the battle")
	ann.fill(`[data-key=prize] [name="do.hex"]`, "Far corner").taps("Ann: pick the extraction hex", "Note the extraction hex")
	link := passed(ann)
	bo := open(t, "tools/game/").resize(phoneWidth).visit(link).waitText(".headline", "Turn 1")
	bo.taps("Secret orders and hexes").waitText("#result", "sealed on another device").taps("Roll Initiative", "Next turn")
	ann.visit(passed(bo.panel("units").mark("destroyed", "a1"))).waitText(".saves", "is now up to date").
		waitText(".headline", "Turn 2")
	ann.taps("Secret orders and hexes", "The extraction hex of Ann").waitText(".battle-secret", "Far corner")
	if strings.Contains(link+bo.url()+ann.url(), "corner") {
		t.Errorf("the secret is in a link: %s", ann.url())
	}
	ann.panel("units").mark("gone", "a2").waitText(".battle-prompt", "carry the target out?").fitsThePhone().taps("Yes")
	bo.visit(passed(ann)).waitText(".saves", "is now up to date").waitText(".battle-score", "Ann wins")
}

func TestALongGameIsPassedOnInSeveralCodes(t *testing.T) {
	parts := booktest.Codes(t, booktest.LongGame(t, 1).Link)
	address := func(code string) string {
		_, toolAndQuery, _ := strings.Cut(code, "tools/")
		return "tools/" + toolAndQuery
	}
	p := open(t, address(parts[1])).waitText(".widget-message", "scan the earlier codes first")
	p.visit(address(parts[0])).waitText(".headline", "Turn 1").taps("Keep on this device")
	for _, part := range parts[1:] {
		p.visit(address(part)).waitText(".saves", "is now up to date")
	}
	p.waitText(".headline", "Turn 2").panel("report").waitText(".battle-share", fmt.Sprint("of ", len(parts))).wait("svg.qr")
}

func TestAContactFiresOnItsOwnSheet(t *testing.T) {
	p := open(t, "tools/solo/?seed=a&force=wolf&mechs=Nova&do=start&do.map=no&do.blips=1&do.aggression=2").resize(phoneWidth)
	p.taps("Move the blips").visit(p.url() + "&do=scan&do.unit=A&do.blip=1&do.sight=yes&do.distance=3&do.cards=K,2&rolled=12")
	p.taps("On to weapon attacks").fill(`[name="do.range.a"]`, "4").taps("Roll its orders").waitText(".orders", "ER Medium Laser")
	p.taps("Fire on its sheet", "Fire 12 weapons").fitsThePhone().taps("Back to the game", "Start turn 2", "On to weapon attacks")
	p.waitText(".orders", "Heat 24, by its record sheet")
}

// BenchmarkGameTap times a tap on a record sheet until it is answered, with two Trinaries after 15 turns of fire.
func BenchmarkGameTap(b *testing.B) {
	_, query, _ := strings.Cut(booktest.LongGame(b, 15).Link, "?")
	p := open(b, "tools/game/#?"+query+"&rev=&panel=attack&sheet=fire&who=a1&foe=b2&range=6").resize(phoneWidth).wait(".sheet-range")
	p.taps("Keep on this device")
	var times []float64
	for tap := 0; b.Loop(); tap++ {
		// The pause lets the last answer be painted.
		took := eval[float64](p, `new Promise((done) => setTimeout(() => {
			const widget = document.querySelector(".widget[data-page]"), start = performance.now();
			new MutationObserver(() => widget.hasAttribute("aria-busy") || done(performance.now() - start))
				.observe(widget, { attributes: true });
			document.querySelector('[aria-label="One hex ' + %s + '"]').click();
		}, 300))`, []string{"nearer", "farther"}[tap%2])
		times = append(times, took)
	}
	report(b, times)
}
