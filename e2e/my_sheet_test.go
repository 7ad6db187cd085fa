package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// holds waits until the device keeps these entries, and the page shows as many.
func (p *tab) holds(keys string) *tab {
	p.t.Helper()
	const shown = `document.querySelectorAll("#my-sheet > .sheet > .entry, .whole-sheet").length`
	return p.until(`localStorage.getItem(Object.keys(localStorage).find(key => key.endsWith(":sheet"))) == %s`, keys).
		until(shown+` == %s`, len(strings.Split(keys, ",")))
}

func (p *tab) back() *tab {
	p.t.Helper()
	eval[bool](p, `(setTimeout(() => history.back()), true)`)
	return p
}

func TestSheetBuilder(t *testing.T) {
	p := open(t, "r/overrun/").clickText("Add to my sheet").waitToast("1 entry")
	p.visit("r/star-type/").clickText("Add to my sheet").clickText("On my sheet").waitText("#my-sheet", "Star type")
	p.clickText("Move down").until(`location.search == "?r=star-type,overrun"`).accessible()
	text := strings.Join(p.printed(chromedp.PaperLetter), "")
	if !regexp.MustCompile(`(?s)Star type.*Overrun combat`).MatchString(text) || !strings.Contains(text, "?r=star-type,overrun") ||
		strings.Contains(text, "Move up") || strings.Contains(text, "Formations") {
		t.Errorf("the sheet prints as:\n%s", text)
	}
	// Another reader's link, with an id that is gone, leaves the reader's own sheet alone.
	p.visit("sheets/?r=zellbrigen,gone,%3Cb%3E,../x").waitText(".notice", "“gone”, “<b>”, “../x”").
		waitText("#my-sheet h2", "Zellbrigen")
	p.clickText("Remove from the link").until(`location.search == "?r=zellbrigen"`).
		visit("sheets/").until(`location.search == "?r=star-type,overrun"`)
}

func TestMySheetLosesNothingAcrossTabsOrBack(t *testing.T) {
	p := open(t, "r/overrun/").clickText("Add to my sheet").waitToast("1 entry")
	p.reload().waitText("[data-sheet-add]", "On my sheet")
	p.visit("r/banking/").clickText("Add to my sheet").clickText("On my sheet").holds("overrun,banking")

	// Going back finds the sheet as it is now, and still the reader's own.
	p.visit("r/star-type/").clickText("Add to my sheet").waitToast("3 entries").back().holds("overrun,banking,star-type")
	p.click(`[data-control="Remove banking"]`).holds("overrun,star-type").reload().holds("overrun,star-type")

	other := p.another("r/zellbrigen/").clickText("Add to my sheet").waitToast("3 entries")
	press := func(control string) {
		eval[bool](p, `(document.querySelector(%s).click(), true)`, `[data-control="`+control+`"]`)
	}
	p.holds("overrun,star-type,zellbrigen")
	press("Move down overrun")
	p.holds("star-type,overrun,zellbrigen")
	press("Remove zellbrigen")
	other.waitText(".record-head [data-sheet-add]", "Add to my sheet")

	other.visit("sheets/").clickText("Clear").until(`location.search == ""`).back().clickText("Add all to my sheet")
	other.holds("star-type,overrun")
}

func TestAGalaxyOnMySheetPrintsAsItsOwnSheetDoes(t *testing.T) {
	p := open(t, "sheets/wolf-beta/")
	foot := regexp.MustCompile(`(?m)^.*· revision .*$`)
	words := func() string { return foot.ReplaceAllString(strings.Join(p.printed(chromedp.PaperLetter), "\f"), "") }
	want := words()
	p.visit("r/wolf-beta/").click(".record-head [data-sheet-add]").clickText("On my sheet").holds("wolf-beta").accessible()
	if got := words(); letters(got) != letters(want) || strings.Contains(got, "\f") {
		t.Errorf("it prints as\n%s\nand its own sheet as\n%s", got, want)
	}
	p.visit("clans/scenarios/").click(".page-actions a").clickText("On my sheet").holds("wolf-beta,clans/scenarios/")
	p.wantAllOnPaper("#my-sheet", p.printed(chromedp.PaperA4))
}

func TestMySheetPrintsNothingWrongWhileItLoads(t *testing.T) {
	s := newSite(t, map[string]string{"site.toml": `title = "Club"`, "data/a.toml": `
rule = [{ id = "night", name = "Night", text = "Add 1.", aliases = ["dark"] }]
ruling = [{ id = "rain", name = "And rain?", about = ["night"], status = "house", text = "Add 2 in all." }]`})
	p := s.open(t, "r/night/").clickText("Add to my sheet").waitToast("1 entry")
	// This is how the first release kept a sheet, here with an id that has changed since.
	eval[bool](p, `(localStorage.setItem(Object.keys(localStorage).find(key => key.endsWith(":sheet")), "dark,rain"), true)`)
	paper := strings.Join(p.visit("sheets/").holds("night,rain").printed(chromedp.PaperA4), "")
	if !regexp.MustCompile(`(?s)Add 1\..*And rain\? Add 2 in all.*Source: Club`).MatchString(paper) {
		t.Errorf("the sheet prints as:\n%s", paper)
	}

	// Here the page's fetches never end.
	stall := page.AddScriptToEvaluateOnNewDocumentParams{Source: `window.fetch = () => new Promise(() => {})`}
	call(p, page.AddScriptToEvaluateOnNewDocument, stall)
	paper = strings.Join(p.reload().waitText("#my-sheet-loading", "still loading").printed(chromedp.PaperA4), "")
	if !strings.Contains(paper, "still loading") || strings.Contains(paper, "Sheets") {
		t.Errorf("while it loads, the page prints as:\n%s", paper)
	}
}

func TestQuotesAndMySheetWorkOffline(t *testing.T) {
	s := newSite(t, club)
	p := s.open(t, "").keepOffline()
	s.stop()
	p.expectError("").visit("r/weather/").click(".cite > summary").waitText(".quote", "Clear")
	p.clickText("Add to my sheet").clickText("On my sheet").waitText("#my-sheet table", "Clear")
}

func TestTheDesignerHasAPrintButton(t *testing.T) {
	open(t, "tools/movement/?tons=30&speed=8").wait("#result [data-print]")
}
