package e2e

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// secondBuild is the club's site with new weather, and nothing else changed.
var secondBuild = map[string]string{"data/weather.toml": strings.Replace(club["data/weather.toml"], "Clear", "Fog", 1)}

const clearRoll = "tools/table/?id=weather&rolled=1"

func (p *tab) keepOffline() *tab {
	p.t.Helper()
	return p.waitText(".keep-offline", " MB").clickText("Keep offline").waitText(".keep-offline", "Ready offline")
}

func (p *tab) removeOffline() *tab {
	p.t.Helper()
	return p.afterAMoment().clickText("Remove offline copy").afterAMoment().clickText("Yes, remove it")
}

// afterAMoment waits until a tap no longer counts as the second of a double tap.
func (p *tab) afterAMoment() *tab {
	p.t.Helper()
	return p.until(`!(performance.now() - window.clickedAt < 500)`)
}

// stored waits until a path is stored, for whichever build.
func (p *tab) stored(path string) *tab {
	p.t.Helper()
	return p.until("caches.match(%s)", p.site.URL+path)
}

// allStored waits until the page has loaded its last script, and all that it loaded is stored.
func (p *tab) allStored() *tab {
	p.t.Helper()
	p.waitText(".keep-offline", " MB")
	return p.until(`Promise.all(performance.getEntriesByType("resource").filter(e => !/build.json|manifest|png/.test(e.name))
		.map(e => caches.match(e.name))).then(all => all.every(Boolean))`)
}

// heardInTime opens the page again for as long as it opens slowly. The service worker waits 1.5 s for word
// of a newer build before it shows the stored page, and a busy machine can take that long.
func (p *tab) heardInTime() *tab {
	p.t.Helper()
	const slow = `performance.getEntriesByType("navigation")[0].responseEnd >= 1500`
	for tries := 0; tries < 5 && eval[bool](p, slow); tries++ {
		p.reload()
	}
	return p
}

// updated waits until the new build has taken the old one's place.
func (p *tab) updated() *tab {
	p.t.Helper()
	return p.until(`caches.keys().then(names => names.filter(name => name.includes(" build ")).length === 1)`)
}

func TestKeepOfflineStoresPagesSearchAndTools(t *testing.T) {
	s := books(t).mirror(t)
	p := s.open(t, "").keepOffline()
	if faults := call(p, page.GetAppManifest, page.GetAppManifestParams{}).Errors; len(faults) > 0 {
		t.Errorf("the manifest: %+v", faults[0])
	}
	for _, fault := range call(p, page.GetInstallabilityErrors, cdp.Empty{}).InstallabilityErrors {
		if fault.ErrorID != "in-incognito" {
			t.Errorf("it cannot be installed: %s", fault.ErrorID)
		}
	}
	s.stop()
	p.visit("r/horses-beta/").waitText("h1", "Beta").waitText(".keep-offline", "Ready offline")
	p.visit("search/?q=zellbrigen").wait("#results a")
	p.visit("tools/force/?force=horses&seed=a").wait("#result .headline")
	p.visit("tools/battle-value/?mech=mech-timber-wolf-prime").wait("#result .headline").accessibleInLargeText()
	p.visit(timberWolfSheet).click(`.outline [aria-label^="Right arm"]`).wait(".sheet-pad").accessibleInLargeText()
	for _, name := range []string{"fire", "heat", "edit"} {
		p.sheetTab(name).accessibleInLargeText()
	}
	p.visit("tools/print-sheets/?mech=mech-timber-wolf-prime").wait(".paper svg.qr").accessibleInLargeText()
	p.visit("tools/roll/?dice=4d6kh3&compare=3d6&odds=yes&seed=a").wait("#result .headline").accessibleInLargeText()
	p.visit("r/overrun/").click("details.cite > summary").waitText(".quote", "Overrun")
	p.click(".menu-button").wait(`#site-contents a`).accessibleInLargeText()
	p.visit("sheets/?r=overrun,star-type,mech-timber-wolf-prime").waitText("#my-sheet", "Timber Wolf").accessibleInLargeText()
	p.expectError("404").visit("sheets/?r=gnome,gone").waitText(".notice", "This site has no “gone”")
	p.visit("r/gone/").waitText("h1", "Page not found")
	p.visit("r/star-type").click("a.roll").wait("tr.rolled")
	p.removeOffline().until(`caches.keys().then(names => !names.some(name => name.includes(" build ")))`)
}

func TestKindsAndGeneratorsWorkOffline(t *testing.T) {
	s := bestiary(t, 300, "[[generator]]\nid = 'foe'\nname = 'A foe'\ntext = '{{roll:monster}} with {{roll:3d6x10}} coins.'")
	p := s.open(t, "").keepOffline()
	s.stop()
	p.visit("r/monster/?home=cave").waitText(listStatus, "50 of 150").clickText("Filters").accessibleInLargeText()
	p.visit("r/monster/?hp.max=2").waitText(listStatus, "2 in the list").click("[data-cards]")
	p.until(`document.querySelectorAll(".card:not([hidden])").length == 2`).accessibleInLargeText()
	p.visit("r/i-beast-2/").click("details.cite > summary").waitText(".quote", "Loot: Gold").accessibleInLargeText()
	p.visit("r/foe/").accessibleInLargeText()
	p.visit("tools/generate/?id=foe&seed=a").waitText("#result", " coins.").accessibleInLargeText()
	p.visit("tools/generate/?id=foe&seed=a&count=10").waitText("#result", " coins.").accessibleInLargeText()
}

// forMkDocs is a folder that has no site.toml.
var forMkDocs = map[string]string{
	"mkdocs.yml":    "site_name: Fen\nnav: [index.md, {Rules: [travel.md]}]",
	"docs/index.md": "# The fen\n\nSee [travel](travel.md).",
	"docs/travel.md": `---
tags: [outdoors, rules/travel]
range: 30 feet
duration: A day
---
# Travel

[TOC]

!!! warning "Mud"
    Wading costs 2d6 minutes. See [the fen](index.md).

??? tip "Stilts"
    They help.

=== "By day"
    Herons.

=== "By night"
    Wisps.

## Omens

| d4 | Omen |
|---|---|
| 1-2 | Fog |
| 3-4 | Fog and rain |
`,
}

func TestAFolderOfMarkdownWorksOffline(t *testing.T) {
	s := newSite(t, forMkDocs)
	p := s.open(t, "").keepOffline()
	s.stop()
	p.visit("travel/").clickText("By night").waitText("main", "Wisps.").clickText("Stilts").accessibleInLargeText()
	p.click("a.roll").wait("tr.rolled").click(".menu-button").wait("#site-contents a").accessibleInLargeText()
	p.visit("tags/outdoors/").waitText("main", "Travel").accessibleInLargeText()
	p.visit("search/?q=wading").waitText("#results a", "Travel")
}

func TestReadingFetchesNothingExtraAndVisitedPagesStay(t *testing.T) {
	s := newSite(t, club)
	p := s.open(t, "r/night-ops/").stored("r/night-ops/").allStored().visit("r/weather/").stored("r/weather/").allStored()
	for _, path := range s.fetched() {
		if strings.Contains(path, "files.json") || strings.Contains(path, "/data/") || strings.Contains(path, "storm") {
			t.Errorf("reading fetched %s", path)
		}
	}
	s.stop()
	p.visit("r/night-ops/").waitText("main", "Nobody sees far.").visit("r/weather/").waitText("main", "Clear")
	p.expectError("503").expectError("icon.svg").visit("r/storm/").want("h1", "No connection").accessible()
}

func TestAFirstVisitToARollsLinkStays(t *testing.T) {
	s := newSite(t, club)
	p := s.open(t, clearRoll).waitText(".headline", "Clear")
	p.allStored().stored("tools/table/").stored("loremaster/worker.js")
	s.stop()
	p.reload().waitText(".headline", "Clear")
}

func TestANewBuildArrivesFetchingOnlyWhatChanged(t *testing.T) {
	s := newSite(t, club)
	p := s.open(t, "").keepOffline()
	s.rebuild(t, secondBuild)
	s.fetched()
	p.visit("r/weather/").heardInTime().want("tbody td", "Fog").visit("r/storm/").updated()
	fetched := s.fetched()
	if !slices.Contains(fetched, "loremaster/data/table.json") || hasModule(fetched) || slices.Contains(fetched, "r/night-ops/") {
		t.Errorf("the update fetched %v", fetched)
	}
	s.stop()
	p.visit(clearRoll).heardInTime().waitText(".headline", "Fog").visit("r/night-ops/").waitText("main", "Nobody sees far.")
}

func TestAnUpdateThatIsCutOffLeavesTheLastBuildWhole(t *testing.T) {
	s := newSite(t, club)
	p := s.open(t, "").keepOffline()
	s.rebuild(t, secondBuild)
	s.fail("table.json")
	p.visit("r/weather/").heardInTime().want("tbody td", "Fog")
	s.fail("/")
	p.visit(clearRoll).waitText(".headline", "Clear").visit("r/weather/").want("tbody td", "Clear")
	s.fail("")
	p.visit(clearRoll).heardInTime().waitText(".headline", "Fog")
}

func TestAnOpenPageNeverGetsANewerBuildsData(t *testing.T) {
	s := newSite(t, club)
	kept := s.open(t, "r/weather/").keepOffline()
	reading := s.open(t, "r/weather/").stored("r/weather/").expectError("409")
	s.rebuild(t, secondBuild)

	kept.another("r/weather/").heardInTime().want("tbody td", "Fog")
	kept.click("a.roll").wait(".headline").fill("[name=rolled]", "1").want(".headline", "1 Clear")

	reading.click("a.roll").waitText(".refusal", "has been updated").clickText("Update now").waitText("tbody td", "Fog")
	reading.click("a.roll").wait(".headline").fill("[name=rolled]", "1").want(".headline", "1 Fog")
}

func TestTwoSitesOnOneHostKeepApart(t *testing.T) {
	outer, inner := newSite(t, club), newSite(t, club)
	if err := os.Symlink(inner.Out, outer.Out+"/juniors"); err != nil {
		lacking(t, err)
	}
	p := outer.open(t, "").keepOffline().visit("juniors/"+clearRoll).waitText(".headline", "Clear").keepOffline()
	inner.rebuild(t, secondBuild)
	p.visit("juniors/"+clearRoll).heardInTime().waitText(".headline", "Fog").
		removeOffline().waitText(".keep-offline", " MB")
	outer.stop()
	p.visit(clearRoll).waitText(".headline", "Clear")
}

func TestAGameStoresItsToolsAndRules(t *testing.T) {
	s := books(t).mirror(t)
	p := s.open(t, "tools/game/?seed=a").wait("#result a[data-record]")
	game, rule := p.url(), eval[string](p, `document.querySelector("#result a[data-record]").href`)
	p.until(`caches.match(%s)`, rule).stored("tools/game/").stored("tools/initiative/")
	s.stop()
	p.visit(rule).wait(".record-head").visit(game).wait("#result .headline").
		visit("tools/initiative/?force=horses").wait("#result .headline")
}

func TestABattleKeepsItsRulesUntilThePlayersAgree(t *testing.T) {
	files := maps.Clone(club)
	files["site.toml"] = "title = \"Club\"\nextends = \"bundled\""
	s := newSite(t, files)
	p := s.open(t, "tools/battle/?force=horses&enemy=wolf&seed=a").wait("#result .headline").stored("tools/weak-legs/")
	battle := p.url()
	weather := `import("../../loremaster/engine.js").then(e => e.ask({tool: "table", query: "id=weather&rolled=1"}))
		.then(r => r.answer.result.roll.text === %s)`
	s.rebuild(t, secondBuild)
	p.visit("r/weather/").heardInTime().want("tbody td", "Fog")
	p.visit(battle).wait("#result .headline").waitText(".update-offer", "keeps the one that it began with").until(weather, "Clear")
	p.clickText("Update now").until(weather, "Fog")
}

func TestRemovingTheOfflineCopyTakesASecondThought(t *testing.T) {
	s := newSite(t, club)
	p := s.open(t, "").keepOffline()
	s.stop()
	x, y := p.afterAMoment().point("button", "Remove offline copy")
	run(p, chromedp.MouseClickXY(x, y))
	run(p, chromedp.MouseClickXY(x, y))
	p.waitText(".keep-offline", "You have no signal").keepControlFits().accessible()
	p.afterAMoment().clickText("Keep it").waitText(".keep-offline", "Ready offline")
	p.visit("r/storm/").want("h1", "Storm")
}

func TestAPartlyStoredSiteSaysSoOnTheScreen(t *testing.T) {
	s := newSite(t, club)
	s.fail(".wasm")
	p := s.open(t, "").waitText(".keep-offline", " MB").clickText("Keep offline").waitText(".keep-offline", "Only part is stored")
	for _, width := range []int64{320, 390} {
		p.resize(width).keepControlFits()
	}
	s.fail("")
	p.afterAMoment().clickText("Keep offline").waitText(".keep-offline", "Ready offline")
}

func (p *tab) keepControlFits() *tab {
	p.t.Helper()
	return p.until(`[...document.querySelectorAll(".keep-offline > *")].map(part => part.getBoundingClientRect())
		.every(({left, right}) => left >= 0 && right <= document.documentElement.clientWidth)`)
}
