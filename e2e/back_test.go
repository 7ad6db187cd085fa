package e2e

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

func TestBackClosesAScreenAndThenLeavesTheTool(t *testing.T) {
	const onTools = `location.pathname.endsWith("/tools/")`
	p := addUnit(startRoster(open(t, "tools/").visit("tools/roster/"), "Host"), "Squad", "infantry")
	p.clickText("Cards to print").wait(".crusade-cards").back().wait(".unit-list")
	p.clickText("Correct a slip").wait("[data-back]").reload().wait("[data-back]").back().wait(".unit-list")

	// A screen that was closed by its own button leaves no dead press of Back, and no older game in the address.
	p.clickText("Cards to print").clickText("Back to the roster")
	addUnit(p, "Latecomers", "infantry").back().until(onTools)
	eval[bool](p, `(setTimeout(() => history.forward()), true)`)
	p.waitText(".unit-list", "Latecomers")
}

func TestBackFromAPanelReturnsToTheTurn(t *testing.T) {
	p := open(t, "tools/game/?seed=a").clickText("Bidding").clickText("Start the battle").waitText("#result .headline", "Turn 1")
	p.clickText("Units").wait("[data-back]").clickText("Report").wait(`.battle-panel[data-key="report"]`)
	p.back().wait(`.battle-panel[data-key="turn"]`)
	if address := p.url(); strings.Contains(address, "panel=") || !strings.Contains(address, "log=") {
		t.Errorf("the address is %s", address)
	}
}

func TestBackClosesAScreenOfAGameWhoseLinkIsLong(t *testing.T) {
	p := open(t, "tools/roster/#?log="+booktest.LongRoster()).wait(".unit-list")
	eval[bool](p, `window.notReloaded = true`)
	p.clickText("Cards to print").wait(".crusade-cards").until(`location.hash.includes("card=")`)
	p.back().wait(".unit-list").until(`location.hash.includes("log=") && !location.hash.includes("card=")`)
	if !eval[bool](p, `window.notReloaded === true`) {
		t.Error("the page was loaded again")
	}
}
