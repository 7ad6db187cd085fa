package e2e

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// doubleTap taps twice on the spot where an element is now. The taps are stamped
// 300 ms apart, however late a busy machine delivers them.
func (p *tab) doubleTap(selector string) *tab {
	p.t.Helper()
	x, y := p.point(selector, "")
	start := time.Now()
	for _, delay := range []time.Duration{0, 300 * time.Millisecond} {
		time.Sleep(time.Until(start.Add(delay)))
		stamp := input.TimeSinceEpoch(float64(start.Add(delay).UnixMicro()) / 1e6)
		for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
			call(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{
				Type: kind, X: x, Y: y, Button: "left", ClickCount: 1, Timestamp: stamp,
			})
		}
	}
	return p.wait("html")
}

func (p *tab) wantCount(selector string, want int) *tab {
	p.t.Helper()
	if got := p.count(selector); got != want {
		p.t.Errorf("%d of %s, want %d", got, selector, want)
	}
	return p
}

func TestADoubleTapActsOnceAndUndoHasARedo(t *testing.T) {
	p := savedRoster(t).doubleTap(nextRound).waitText(".headline", "round 2").click(nextRound).waitText(".headline", "round 3")
	p.doubleTap(".undo").waitText(".headline", "round 2").click(".undo").waitText(".headline", "round 1").screenshot("redo")
	p.doubleTap(".redo").waitText(".headline", "round 2").click(".redo").waitText(".headline", "round 3").wait(".redo:disabled")
	p.reload().waitText(".headline", "round 3")
	addUnit(p.click(".undo").wait(".redo:enabled"), "Tank", "vehicle").wait(".redo:disabled")
}

func TestADoubleTapSparesTheControlThatTakesTheFirstOnesPlace(t *testing.T) {
	p := open(t, "tools/solo/").fill(`[name="do.units"]`, "Atlas,Locust,Wasp").clickText("Deploy the blips")
	p.doubleTap(`[aria-label^="Destroy"]`).wantCount(`[aria-label^="Destroy"]`, 2)

	p.visit("tools/battle/?force=horses-eta&enemy=wolf&units=5&enemy.units=5&seed=a").clickText("Start the battle")
	p.doubleTap(`[data-key=advance]`).waitText(".headline", "has the Initiative").waitText(".headline", "Turn 1")
	p.doubleTap(`[data-repeats]`).wait(`[data-count="2"]`).click(".undo").screenshot("battle-redo")
}

func TestEveryDeletedSaveCanBeBroughtBack(t *testing.T) {
	const restore = ".saves .deleted button"
	p := open(t, "tools/roster/")
	for _, name := range []string{"Host", "Swarm", "Tide"} {
		startRoster(p, name).click(".saves summary").clickText("Start a new one")
	}
	p.click(".saves summary").doubleTap(`[aria-label="Delete Tide"]`).wantSaves("Host", "Swarm").screenshot("deleted")
	p.click(`[aria-label="Delete Swarm"]`).click(`[aria-label="Delete Host"]`).wantSaves()
	p.reload().click(".saves summary").doubleTap(restore).wantSaves("Tide").click(restore).click(restore)
	p.wantSaves("Host", "Swarm", "Tide")
}

func TestARefusalNamesItsFieldAndGoesWithTheNextAction(t *testing.T) {
	p := savedRoster(t).fill(inForm("do=add", `[name="do.name"]`), "Tank").fill(inForm("do=add", `[name="do.points"]`), "")
	p.clickText("Add the unit").waitText(".refusal", "Points: This is needed").wait(".toast")
	eval[chromedp.Void](p, `void (window.warning = document.querySelector(".toast"))`)
	if eval[bool](p.click(nextRound).waitText(".headline", "round 2").wait("html"), `warning.isConnected`) {
		t.Error("the warning outlived the next action")
	}
}

func TestLargeTextBreaksNoWordOfATab(t *testing.T) {
	p := open(t, "tools/battle/?force=horses-eta&enemy=wolf&seed=a&log=BZ").wait(".battle-tabs")
	eval[string](p, `document.documentElement.style.fontSize = "200%"`)
	p.screenshot("large-text").until(`(tab => {
		const word = new Range();
		word.selectNodeContents(tab);
		return word.getClientRects().length == 1 && tab.scrollWidth <= tab.clientWidth;
	})(document.querySelector('[data-set="panel=piloting"]'))`)
}
