package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

const answerHeadline = "#result .headline"

func TestTheDesignerRedrawsAsItsInputsChange(t *testing.T) {
	p := open(t, "tools/movement/")
	p.fill("[name=tons]", "45").fill("[name=speed]", "7").waitText(answerHeadline, "2/4/6/7")
	p.click("[name=gear][value=masc]").waitText("#result .bands", "Overdrive 10")
	p.click(`.mp-buttons [data-set="mp=5"]`).waitText(".spent", "Sprinting").waitText(".spent", "+3")
	p.click(`.cost-plot [data-set^="speed=9"]`).waitText(answerHeadline, "2/4/6/9")
	p.click("[name=gear][value=tsm]").waitText(".refusal", "TSM cannot be used with MASC")
	p.click("[name=gear][value=tsm]").waitText(answerHeadline, "2/4/6/9")
	// A pause in typing must not put the first match's whole name in the box.
	p.focus("[name=mech]").press("Locust").waitText(answerHeadline, "LCT-1V Locust").
		press(" IIC").waitText(answerHeadline, "Locust IIC")
	p.fill("[name=mech]", "Mad Cat").waitText(answerHeadline, "3/5/7/8 Timber Wolf Prime")
	link := p.until(`location.search.includes("timber-wolf")`).url()
	p.clickText("Design from this").waitText(answerHeadline, "3/5/7/8 75-ton").accessible()
	// No click follows, since a page that has just opened may still scroll to its answer.
	p.visit(link).until(`document.querySelector("[name=mech]").value === "Timber Wolf Prime"`)
}

func TestAUnitFileDroppedOnTheDesignerIsConvertedInTheBrowser(t *testing.T) {
	text := must(t, func() ([]byte, error) { return os.ReadFile("../rules/mtf/testdata/leveret.mtf") })
	const drop = `(text => {
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File([text], "unit.mtf"));
		return document.querySelector("#result")
			.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
	})(%s)`
	p := open(t, "tools/movement/?mech=Atlas").waitText(answerHeadline, "Atlas")
	eval[bool](p, drop, string(text))
	p.waitText(answerHeadline, "3/5/7/10 Leveret Prime, 3/5/7/13 with MASC")
	if link := p.url(); !strings.Contains(link, "tons=30&walk=8") || strings.Contains(link, "file=") {
		t.Errorf("the link must hold the figures and not the file: %s", link)
	}
	eval[bool](p, drop, string(text[:300]))
	p.waitText(".refusal", "cut off").waitText(answerHeadline, "Leveret Prime")
	p.clickText("Death from above").waitText("#result", "Landing a death from above")
}

func TestTheChartFiltersSortsAndCompares(t *testing.T) {
	const first = ".chart tbody th"
	p := open(t, "movement/chart/").wait(".chart thead button")
	p.fill(".chart [name=name]", "mad cat").waitText(".chart-status", "5 'Mechs").waitText(first, "Timber Wolf Prime")
	p.fill(".chart [name=name]", "").fill(".chart [name=class]", "Assault").fill(".chart [name=speed]", "8")
	p.click(`[data-by=tons] button`).click(`[data-by=tons] button`).wait(`[data-by=tons][aria-sort=descending]`)
	p.reload().wait(`[data-by=tons][aria-sort=descending]`).waitText(first, "CGR-1A1 Charger")
	p.click(`[value=mech-cgr-1a1-charger]`).click(`[value=mech-gargoyle-prime]`).accessible()
	p.click(".chart-compare a").waitText("#result thead", "Gargoyle Prime")
}

func TestALongChartIsPagedAndFetchedOnlyOnDemand(t *testing.T) {
	var units strings.Builder
	for i := range 300 {
		fmt.Fprintf(&units, "[[unit]]\nid = \"zebu-%d\"\nname = \"<i>Zebu %03d\"\n"+
			"chassis = \"Zzebu\"\nmodel = \"%03d\"\ntons = 20\nwalk = 2\n", i, i, i)
	}
	s := newSite(t, map[string]string{"site.toml": "title = \"Club\"\nextends = \"bundled\"\n", "data/herd.toml": units.String()})
	p := s.open(t, "movement/chart/").wait(".chart thead button").waitText(".chart-status", "250 of 518")
	if slices.ContainsFunc(s.fetched(), func(path string) bool { return strings.HasSuffix(path, "movement-chart.json") }) {
		t.Error("the whole chart was fetched before anyone asked")
	}
	const rows = `document.querySelector(".chart tbody").innerHTML.replace(/\n|href="[^"]*?r\//g, "")`
	written := eval[string](p, rows)
	p.click("[data-by=name] button").wait("[aria-sort=descending]").click("[data-by=name] button").wait("[aria-sort=ascending]")
	if eval[string](p, rows) != written {
		t.Error("the script's rows differ from the page's own")
	}
	p.clickText("Show more").waitText(".chart-status", "500 of 518")
	p.visit("movement/chart/").click(".chart-pages a:last-child").waitText(".chart tbody tr:last-child", "<i>Zebu 299")
}

func TestAPointFiresUntilItsSalvosAreSpent(t *testing.T) {
	p := open(t, "r/gnome/").clickText("Run a Point").waitText(".widget .headline", "Gnome: 5 active")
	p.click("[name=weapon][value=advanced-srm-2]").waitText("[data-tool=battle-armor]", "An odd number of hits")
	p.click(`button[data-set="do=fire"]`).waitText("[data-tool=battle-armor]", "(1 left)")
	p.click(`button[data-set="do=fire"]`).wait(`button[data-set="do=fire"]:disabled`)
	p.fill(`[name="do.amount"]`, "15").clickText("Take the hit").waitText(".widget .headline", "Trooper 1 takes 15, and is dead")
	p.clickText("Roll 25D6+15: Laser damage").waitText("[data-tool=roll]", "on 25D6+15")
	p.accessible()
}

func TestWeaponAndMechPagesHaveTheirWidgets(t *testing.T) {
	p := open(t, "r/heavy-large-laser/").clickText("Fire it, or compare it with another weapon")
	p.fill("[name=versus]", "er-large-laser").waitText("[data-tool=attack]", "The ER Large Laser does more at range 11–25")
	p.fill("[name=range]", "16").waitText(".widget .headline", "Out of range").accessible()
	open(t, "r/masc/").clickText("Try it on a design").fill("[name=speed]", "3").waitText(".widget .headline", "2/4/5/8 with MASC")
	p = open(t, "r/mech-blood-kite/").clickText("Add up its heat").waitText(".widget .headline", "+18 heat")
	p.click(".battery button").waitText(".widget .headline", "-18 heat")
	p.accessible()
}

func TestAWrongFileLeavesTheChosenMech(t *testing.T) {
	p := open(t, "tools/battle-value/?mech=mech-adder-prime").waitText("#result", "Adder Prime").
		upload("[name=file]", "movement_test.go").waitText(".refusal", "MegaMek unit file").
		fill("[name=gunnery]", "3").waitText("#result", "Adder Prime, with Gunnery 3")
	p.visit("tools/movement/?mech=Atlas").waitText(answerHeadline, "Atlas").
		upload("[name=file]", "../rules/mtf/testdata/leveret.mtf").waitText(answerHeadline, "Leveret")
}
