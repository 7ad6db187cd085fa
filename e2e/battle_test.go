package e2e

import (
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestABattleIsPlayedOnAPhone(t *testing.T) {
	p := open(t, "tools/battle/").resize(375)
	p.fill("[name=force]", "horses-eta").fill("[name=enemy]", "falcon-sigma-2nd").wait("[name=units]")
	p.fill("[name=units]", "5").fill(`[name="enemy.units"]`, "5").
		click(`[name=types][value=mech]`).waitText("#result", "No infantry")
	p.clickText("Start the battle").waitText(".headline", "Turn 1")

	p.click("[name=real-dice]").click(`[data-set="thrown=12"]`).click(`[data-set$="do.second=6"]`)
	p.waitText(".battle-prompts", "2 units of Eta Galaxy may still overrun").
		clickText("A unit overruns").waitText(".battle-prompts", "1 unit of")
	p.click(`[aria-label="Lost a 'Mech: Eta Galaxy"]`).waitText(".side", "4 units")
	p.click(`[aria-label="Lost a 'Mech: Eta Galaxy"]`).waitText(".side", "3 units").clickText("Undo").waitText(".side", "4 units")

	p.clickText("Secret orders and hexes").clickText("Eta Galaxy: send a unit off the map")
	for name, value := range map[string]string{
		"unit":     "Viper",
		"exit":     "0101",
		"entry":    "Far corner",
		"distance": "12",
		"mp":       "12",
	} {
		p.fill(`[data-key=orders] [name="do.`+name+`"]`, value)
	}
	p.clickText("File the orders").waitText(".latest", "Viper of Eta Galaxy leaves the map")

	// The Velites force the Initiative with the kill that they made.
	p.clickText("Next turn").waitText(".headline", "Turn 2").waitText(".side + .side .side-figure", "+1")
	p.clickText("Roll Initiative").waitText(".headline", "has the Initiative")

	p.clickText("To-hit").fill("[name=weapon]", "heavy-large-laser").click(`[data-set="range=6"]`).
		waitText(".headline", "7 to hit")
	p.click(`[data-set="range=11"]`).waitText(".headline", "9 to hit")
	if covered := eval[bool](p, `scrollTo(0, 400), !document.elementFromPoint(30, 20).closest(".battle-top")`); covered {
		t.Error("the target number does not stay in view")
	}
	p.accessible()
	p.resize(375).scheme("light").reload().waitText(".headline", "9 to hit").clickText("Report").wait("svg.qr").
		clickText("Copy Markdown")
	report := p.copied()
	if !strings.Contains(report, "Eta Galaxy wins the Initiative, 12 − 1 = 11 against 6.") ||
		strings.Contains(report+p.url(), "corner") {
		t.Errorf("the link is %s, and the report:\n%s", p.url(), report)
	}

	phone := open(t, "tools/battle/").
		visit(eval[string](p, `document.querySelector(".battle-share a").href`)).waitText(".headline", "Turn 2")
	phone.clickText("Secret orders and hexes").waitText("#result", "sealed on another device")

	p.click(`[data-set="panel="]`).clickText("Reveal the orders").waitText(".latest", "return at Far corner")
	p.accessible()
}

func TestTheInitiativeFormAsksWhatMatters(t *testing.T) {
	p := open(t, "tools/initiative/?force=spirit-omega").waitText(".headline", "-2")
	if p.count("[name=role]") > 0 {
		t.Error("the form asks Omega Galaxy for its role")
	}
	p.fill("[name=force]", "horses-beta-666th").click("[name=role][value=attacker]").
		click("[name=types][value=mech]").waitText(".headline", "0 Initiative")
	p.clickText("Turn a special rule off").click(`[role=switch][data-key=horses-support]`).waitText(".headline", "+1")
	p.fill("[name=enemy]", "wolf").waitText("#result", "62.4% to win").reload().waitText("#result", "62.4% to win")
	p.accessible()
}

func TestAClubsOwnCalculatorRuns(t *testing.T) {
	files, folder := map[string]string{}, os.DirFS("../docs/examples/goose-raid")
	if err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(folder, path)
		files[path] = string(text)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	p := newSite(t, files).open(t, "tools/goose-snatch/")
	p.click("[name=daylight][value=dusk]").fill("[name=hounds]", "1").waitText(".headline", "Roll 9 or less on 3D6 · 37.5%")
	p.reload().waitText("#result", "Darkness").accessible()
}

func BenchmarkBattleReplayInTheBrowser(b *testing.B) {
	log := "B" + strings.Repeat("I1.-1.7.5K2NI..4.9K1N", 50) + "Z"
	p := open(b, "tools/battle/?force=horses-zeta&enemy=wolf-gamma-7th&units=60&enemy.units=60&seed=a&log="+log).
		waitText(".headline", "Turn 101")
	total := 0.0
	for b.Loop() {
		// Pressing the panel that is already on show replays the log and redraws the screen. The pause lets the last one be painted.
		total += eval[float64](p, `new Promise((done) => setTimeout(() => {
			const widget = document.querySelector(".widget[data-page]"), start = performance.now();
			new MutationObserver(() => widget.hasAttribute("aria-busy") || done(performance.now() - start))
				.observe(widget, { attributes: true });
			document.querySelector('[data-set="panel="]').click();
		}, 300))`)
	}
	b.ReportMetric(total/float64(b.N), "ms/replay")
}
