package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

const timberWolfSheet = "tools/record-sheet/?mech=mech-timber-wolf-prime"

func (p *tab) sheetTab(name string) *tab {
	p.t.Helper()
	button := `.sheet-tabs [data-set="sheet=` + name + `"]`
	return p.click(button).wait(button + `[aria-pressed="true"]`)
}

func TestARecordSheetIsPlayedOnAPhone(t *testing.T) {
	p := open(t, "r/mech-timber-wolf-prime/").resize(390).clickText("Live record sheet").wait(".outline")
	p.click(`.outline [aria-label^="Right arm"]`).click(`.sheet-pad [data-set*="amount=20"]`)
	p.waitText(".sheet-due", "Piloting: heavy damage needs 6")
	p.click(`.sheet-pad [data-set*="amount=6"]`).waitText(".sheet-due", "Critical hits in the right arm")
	p.wait(`.outline [aria-label^="Right arm, armor 0 of 24, structure 10 of 12"]`)

	p.clickText("My dice").click(`.sheet-due [data-set$="rolled=8"]`).waitText(".sheet-due", "The slot hit")
	p.click(`.sheet-due [data-set$="slot=1"]`).waitText("#result", "Critical hits: Shoulder (RA)")
	p.clickText("Undo").waitText(".sheet-due", "The slot hit").clickText("Redo").waitText(".sheet-due", "heavy damage")
	p.click(`.sheet-due [data-set$="rolled=9"]`).waitText(".latest", "Success")

	p.sheetTab("fire").fill("[name=range]", "5").click(`[data-set*="mode=run"]`).waitText(`[data-set="fire=8"]`, "10+")
	p.click(`[data-set="fire=8"]`).click(`[data-set="fire=8,6"]`).clickText("Fire 2 weapons").waitText(".sheet-due", "needs 10")
	p.clickText("Roll all 2").waitText(".sheet-weapons", "needing 6")
	p.sheetTab("heat").waitText("#result", "Heat goes from 0 to 0").clickText("End the turn").waitText(".sheet-figures", "Turn 2")

	p.visit("tools/record-sheet/").waitText(".sheet-figures", "Turn 2").waitText(".saves", "Timber Wolf Prime")
	p.sheetTab("edit").fill(`[data-key$="what=heat"] select`, "10").waitText(".sheet-figures", "MP 3/5")
	if overflow := eval[int](p, "document.documentElement.scrollWidth - innerWidth"); overflow > 0 {
		t.Errorf("the page is %d pixels wider than the phone", overflow)
	}
}

func TestAPrintedSheetsLinkOffersThatUnitsSave(t *testing.T) {
	const printed = "tools/print-sheets/?units=mech-timber-wolf-prime:3:4:wolf:Alpha"
	p := open(t, printed).clickText("Live sheet").waitText(".headline", "Alpha").click(`.outline [aria-label^="Right arm"]`)
	p.click(`.sheet-pad [data-set*="amount=5"]`).waitText(".saves", "Timber Wolf Prime · Alpha")
	p.visit(printed).clickText("Live sheet").clickText("Open the newer one")
	p.wait(`.outline [aria-label^="Right arm, armor 19 of 24"]`)
}

func TestADeletedSheetLeavesTheAddress(t *testing.T) {
	p := open(t, timberWolfSheet).click(`.outline [aria-label^="Right arm"]`).click(`.sheet-pad [data-set*="amount=5"]`)
	p.until(`location.search.includes("log=")`).click(".saves summary").click(`[aria-label="Delete Timber Wolf Prime"]`)
	p.until(`location.search == ""`).reload().wantCount(".outline", 0)
}

// BenchmarkRecordSheetTap times a tap that gives damage, and one that picks a weapon, after fifteen turns of firing.
func BenchmarkRecordSheetTap(b *testing.B) {
	link := timberWolfSheet + "&range=3&force=horses-beta"
	for range 15 {
		for _, action := range []string{"do=move&do.mode=walk", "do=fire&do.weapons=1,3,5,6,7,9", "do=end-turn"} {
			answer, err := booktest.Engine(b).AskLink(link + "&" + action)
			if err != nil {
				b.Fatal(err)
			}
			link = "tools/record-sheet/?" + answer.Query()
		}
	}
	b.Run("damage", func(b *testing.B) {
		open(b, link+"&at=CT").resize(390).wait(".sheet-pad").timeClicks(b, `.sheet-pad [data-set*="amount=1&"]`)
	})
	b.Run("weapon", func(b *testing.B) {
		open(b, link+"&sheet=fire").resize(390).wait(".sheet-weapon").timeClicks(b, ".sheet-weapon > button")
	})
}

// BenchmarkRecordSheetFetch adds up, gzipped, what the page of one sheet fetches besides the module.
func BenchmarkRecordSheetFetch(b *testing.B) {
	var sizes map[string]float64
	for b.Loop() {
		sizes = fetchedKB(b, timberWolfSheet)
	}
	for unit, size := range sizes {
		b.ReportMetric(size, unit)
	}
}

// fetchedKB opens a sheet, and gives the size of its records, of its page with the site's styles and scripts, and of both.
// It stands apart from its benchmark, since the compiler crashes on this code inside b.Loop.
func fetchedKB(b *testing.B, sheet string) map[string]float64 {
	b.Helper()
	const fetched = `[...new Set(performance.getEntries().map(({ name }) => name).filter((name) => name.startsWith("http")))]`
	sizes := map[string]float64{}
	for _, address := range eval[[]string](open(b, sheet).wait(".outline"), fetched) {
		name, _, _ := strings.Cut(strings.TrimPrefix(address, books(b).URL), "?")
		unit := "KB/page"
		switch {
		case strings.Contains(name, ".wasm"):
			continue
		case strings.Contains(name, "/data/"):
			unit = "KB/records"
		case strings.HasSuffix(name, "/"):
			name += "index.html"
		}
		size := gzippedKB(b, filepath.Join(books(b).Out, name))
		sizes[unit] += size
		sizes["KB/all"] += size
	}
	return sizes
}

func gzippedKB(b *testing.B, path string) float64 {
	b.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return float64(len(gzipped(content))) / 1000
}
