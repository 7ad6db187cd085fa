package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestASoloGameWithAReloadInTheMiddle(t *testing.T) {
	p := open(t, "tools/solo/").waitText(".headline", "Set up").screenshot("solo-setup")
	p.waitText(`[name="do.aggression"]`, "7 (aggressive 58.3% of the time)")
	p.fill(`[name="do.mission"]`, "<b>Raid</b>").fill(`[name="do.units"]`, "Atlas, Locust").fill(`[name="do.contact"]`, "2").
		fill(`[name="do.blips"]`, "2").fill("[name=force]", "horses").clickText("Deploy the blips").waitText(".headline", "Turn 1")

	// The Atlas moves by keyboard, and the Locust by touch.
	p.focus(`.hexes [tabindex="0"]`).press(kb.Enter).wait(".tokens .picked").
		press(kb.ArrowUp+kb.ArrowUp+kb.Enter).waitText(".latest", "Atlas (A) moves to 0815")
	p.click(`.hexes [aria-label*="Locust"]`).wait(".tokens .picked").
		click(`.hexes [data-x="10"][data-y="14"]`).waitText(".latest", "Locust (B) moves to 1014")
	p.click(".task button.primary").waitText(".task li", "Blip 2").screenshot("solo-move").
		clickText("On to scans").waitText(".headline", "scans")

	p.clickText("Blip 1 ·").waitText(".aiming", "Out of range").screenshot("solo-aim").clickText("Use real cards").
		fill(`[name="do.cards"]`, "Joker, 4").clickText("Scan with these")
	p.waitText(".latest", "Contact! Blip 1 is").clickText("Blip 2 ·").
		clickText("Yes: scan it").waitText(".latest", "Locust (B) scans Blip 2").screenshot("solo-scan")

	before := p.text(".piece-list")
	if after := p.reload().waitText(".saves summary", "Saved on this device: <b>Raid</b>").text(".piece-list"); after != before {
		t.Errorf("after the reload: %s\nbefore it: %s", after, before)
	}
	p.clickText("On to weapon attacks").fill(`[name="do.heat"]`, "6").
		clickText("Roll its orders").waitText(".orders", "house rule").screenshot("solo-orders")
	p.clickText("Undo").wait(`.orders [name="do.heat"]`).clickText("Roll its orders").wait(".orders .facts").
		clickText("Start turn 2").waitText(".headline", "Turn 2")

	report := p.clickText("Copy Markdown").copied()
	if !strings.Contains(report, "**Turn 2**") || !strings.Contains(report, `\<b\>Raid`) ||
		!strings.Contains(cli(t, "run", p.url()), "Contact! Blip 1 is") {
		t.Error(report)
	}
	p.accessible()
}

func TestASoloGameWithoutTheMap(t *testing.T) {
	p := open(t, "tools/solo/").clickText("Follow the game on a map").
		clickText("Deploy the blips").waitText(".task", "Blips deploy: 1 in hex")
	p.click(".task button.primary").waitText(".task li", "Blip 1").clickText("On to scans").clickText("Blip 1").
		fill("[name=range]", "13").clickText("Show the odds")
	p.waitText(".aiming", "81.5%").clickText("Yes: scan it").waitText(".latest", "13 hexes")
	if p.count(".hex-map") > 0 {
		t.Error("the map is drawn")
	}
	p.accessible()
}

func TestASoloScanUsesTheRangeOnTheScreen(t *testing.T) {
	p := open(t, "tools/solo/").clickText("Follow the game on a map").clickText("Deploy the blips").waitText(".task", "Blips deploy")
	p.click(".task button.primary").waitText(".task li", "Blip 1").clickText("On to scans").clickText("Blip 1")
	p.fill("[name=range]", "3").clickText("Show the odds").waitText(".aiming", "At 3 hexes")
	p.clickText("Use real cards").screenshot("solo-range")
	p.fill(`[name="do.cards"]`, "A,2").fill("[name=rolled]", "4,5")
	p.focus("[name=range]").press(kb.End + kb.Backspace + "13").clickText("Yes: scan it")
	p.waitText(".latest", "13 hexes").waitText(".latest", "Contact roll 9")
	p.clickText("Mission and options").fill("[name=force]", "adder-command").waitText(".panel .facts", "Star Adder Command")
}

func TestZoomingInShowsThePlayersUnit(t *testing.T) {
	p := open(t, "tools/solo/").clickText("Deploy the blips").waitText(".headline", "Turn 1")
	p.clickText("Zoom in").wait(".hex-map.zoomed").screenshot("solo-zoom")
	p.until(`(() => {
		const unit = document.querySelector(".tokens .token-unit").getBoundingClientRect();
		return document.elementFromPoint(unit.x + unit.width / 2, unit.y + unit.height / 2)?.closest(".hex-map") != null;
	})()`)
}
