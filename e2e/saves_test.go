package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"loremaster/internal/booktest"
)

// upload chooses files in a file box.
func (p *tab) upload(selector string, paths ...string) *tab {
	p.t.Helper()
	var files [][2]string
	for _, path := range paths {
		files = append(files, [2]string{filepath.Base(path), string(must(p.t, func() ([]byte, error) { return os.ReadFile(path) }))})
	}
	eval[chromedp.Void](p.wait(selector), `((box, files) => {
		const chosen = new DataTransfer();
		for (const [name, text] of files) chosen.items.add(new File([text], name));
		box.files = chosen.files;
		box.dispatchEvent(new Event("change", {bubbles: true}));
	})(document.querySelector(%s), %s)`, selector, files)
	return p
}

// downloaded presses a button, and writes the file that it offers to a scratch folder.
func (p *tab) downloaded(label string) (path string) {
	p.t.Helper()
	eval[chromedp.Void](p, `void (HTMLAnchorElement.prototype.click = function () { window.offered = this.download; },
		URL.createObjectURL = (blob) => (window.blob = blob, "#"))`)
	p.clickText(label).until("window.offered")
	path = filepath.Join(p.t.TempDir(), eval[string](p, "offered"))
	if err := os.WriteFile(path, []byte(eval[string](p, "blob.text()")), 0o600); err != nil {
		p.t.Fatal(err)
	}
	return path
}

func (p *tab) saves() string {
	return eval[string](p.wait("html"), `Object.keys(localStorage).filter(key => key.includes(":save:")).sort()
		.map(key => localStorage[key]).join("\n")`)
}

const nextRound = `[data-set="do=round"]`

func savedRoster(t *testing.T) *tab {
	t.Helper()
	return addUnit(startRoster(open(t, "tools/roster/"), "Host"), "Squad", "infantry").
		waitText(".saves summary", "Saved on this device: Host")
}

func TestSavesAreNamedListedAndResumed(t *testing.T) {
	p := savedRoster(t).click(".saves summary").fill(".saves [type=text]", "Spring league").clickText("Start a new one")
	startRoster(p, "Swarm").visit("tools/roster/").waitText(".headline", "Swarm").
		click(".saves summary").waitText(".saves li", "Spring league").screenshot("saves")
	p.click(`[aria-label="Delete Spring league"]`).clickText("Bring it back").
		clickText("Spring league").waitText(".unit-list", "Squad")
	p.click(".saves summary").wait(".saves li").accessible()
}

func TestALinkNeverOverwritesASave(t *testing.T) {
	p := savedRoster(t)
	older := p.url()
	mine := p.click(nextRound).waitText(".headline", "round 2").saves()
	p.visit("tools/").visit(older).waitText(".saves summary", "Not kept on this device yet").waitText(".headline", "round 1").
		clickText("Squad").wait(".crusade-card")
	if p.saves() != mine {
		t.Error("looking at a link changed the saves")
	}
	if both := addUnit(p, "Tank", "vehicle").saves(); !strings.Contains(both, mine) || !strings.Contains(both, "Tank") {
		t.Error(both)
	}
}

func TestTwoTabsKeepBothChanges(t *testing.T) {
	first := savedRoster(t)
	second := first.another("tools/roster/").click(nextRound).waitText(".headline", "round 2")
	first.waitText(".saves", "caught up").waitText(".headline", "round 2")

	// A tab that slept through a change is told nothing. Writing from the tab itself has the same effect.
	eval[chromedp.Void](second, `Object.keys(localStorage).filter(key => key.includes(":save:")).forEach(key => {
		const save = JSON.parse(localStorage[key]);
		localStorage[key] = JSON.stringify({...save, serial: save.serial + 1, query: save.query.replace("Squad", "Guard")});
	})`)
	both := second.click(nextRound).waitText(".saves", "Both are kept").saves()
	if !strings.Contains(both, "Guard") || !strings.Contains(both, "Squad") {
		t.Error(both)
	}
}

func TestFullStorageOffersTheFileWhichImportsAsItWas(t *testing.T) {
	p := savedRoster(t)
	eval[chromedp.Void](p, `void (Storage.prototype.setItem = () => { throw new DOMException("full", "QuotaExceededError"); })`)
	file := p.click(nextRound).waitText(".saves", "storage is full or blocked").downloaded("Download the file")
	p.reload().waitText(".headline", "round 2")

	other := open(t, "tools/roster/").upload(".saves [type=file]", file).waitText(".saves summary", "Saved on this device: Host").
		waitText(".headline", "round 2")
	if got, want := other.text(".tracker"), p.text(".tracker"); got != want {
		t.Errorf("imported as %s\nwant %s", got, want)
	}
}

func TestBlockedStorageStillPlays(t *testing.T) {
	p := open(t, "")
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(window, "localStorage", {get() { throw new DOMException("blocked", "SecurityError"); }})`,
	})
	startRoster(p.visit("tools/roster/"), "Host").waitText(".saves", "storage is full or blocked").
		reload().waitText(".headline", "Host, round 1")
}

func TestSecretsMeetALinkSentBackFromAnotherPhone(t *testing.T) {
	p := open(t, "tools/battle/?force=horses-eta&enemy=wolf&units=5&enemy.units=5").clickText("Start the battle")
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
	p.clickText("File the orders").waitText(".saves summary", "Saved on this device").screenshot("battle-saved")

	other := open(t, "").visit(p.url()).clickText("Roll Initiative").waitText(".headline", "has the Initiative")
	if strings.Contains(other.saves()+other.url(), "corner") {
		t.Error("the secret left its device")
	}
	p.visit(other.url()).waitText(".headline", "has the Initiative").waitText("#result", "Far corner")
}

func TestABadFileOrSaveChangesNothing(t *testing.T) {
	p := savedRoster(t)
	file, before := p.click(".saves summary").downloaded("Export file"), p.saves()
	text := string(must(t, func() ([]byte, error) { return os.ReadFile(file) }))
	for bad, why := range map[string]string{
		strings.Replace(text, "format ", "format 9", 1): "newer version",
		strings.Replace(text, "Host", "Lost", 1):        "damaged",
	} {
		if err := os.WriteFile(file, []byte(bad), 0o600); err != nil {
			t.Fatal(err)
		}
		if p.upload(".saves [type=file]", file).waitText(".saves .notice", why).waitText(".unit-list", "Squad"); p.saves() != before {
			t.Errorf("a file that is %s changed the saves", why)
		}
	}
	eval[chromedp.Void](p, `(key => { localStorage[key + "a"] = "{"; localStorage[key + "b"] = '{"version":2}'; })
		(Object.keys(localStorage).find(key => key.includes(":save:")))`)
	p.reload().waitText(".unit-list", "Squad").
		click(".saves summary").waitText(".saves li", "damaged save").waitText(".saves li", "newer version")
}

func TestAStoredSaveOfTheFirstFormatOpensOnItsOwnSiteAlone(t *testing.T) {
	const save = `{"version":1,"name":"Old","named":true,"query":"log=A~Host~...2000.5NZ",` +
		`"secrets":"","serial":2,"updated":1798171200000}`
	p := open(t, "")
	eval[string](p, `localStorage["loremaster:/other-club/:save:roster:1"] = %s`, save)
	p.visit("tools/roster/").waitText(".headline", "A new Order of Battle")
	eval[string](p, `localStorage["loremaster:" + new URL(%s).pathname + ":save:roster:1"] = %s`, p.site.URL, save)
	p.reload().waitText(".headline", "Host, round 2").waitText(".saves summary", "Old")
}

func TestARosterTooLongForAHostStaysAfterTheHash(t *testing.T) {
	p := open(t, "tools/roster/#?log="+booktest.LongRoster()).click(nextRound).waitText(".saves summary", "Saved")
	headline := p.until(`location.hash.includes("NNZ")`).text(".headline")
	link := p.reload().waitText(".headline", headline).url()
	if !strings.Contains(link, "roster/#?") || !strings.HasPrefix(cli(t, "run", link), headline) {
		t.Errorf("%.100s", link)
	}
}
