package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"loremaster/rules/tool"
)

// saveNames lists the names of the saves on the device, sorted.
func (p *tab) saveNames() []string {
	return eval[[]string](p.wait("html"), `Object.keys(localStorage).filter(key => key.includes(":save:"))
		.map(key => JSON.parse(localStorage[key]).name).sort()`)
}

func (p *tab) wantSaves(names ...string) *tab {
	p.t.Helper()
	if got := p.saveNames(); !slices.Equal(got, names) {
		p.t.Errorf("the saves are %q, want %q", got, names)
	}
	return p
}

// follow opens a link as one from elsewhere, which a visit to the page's own address is not.
func (p *tab) follow(link string) *tab { return p.visit("tools/").visit(link) }

func TestAGameIsSharedKeptAndUpdatedBetweenTwoPhones(t *testing.T) {
	mine := savedRoster(t)
	first := mine.click(".saves .share").copied()
	_, query, _ := strings.Cut(first, "tools/roster/")
	first = mine.site.URL + "tools/roster/" + query

	theirs := open(t, "").visit(first).waitText(".saves summary", "Not kept on this device yet").screenshot("kin-visitor")
	theirs.wantSaves().clickText("Keep on this device").waitText(".saves summary", "Saved on this device: Host")
	theirs.visit("tools/roster/").waitText(".unit-list", "Squad").click(nextRound).waitText(".headline", "round 2")

	mine.follow(theirs.url()).waitText(".saves", "now up to date").wantSaves("Host")
	mine.visit("tools/roster/").waitText(".headline", "round 2")

	mine.follow(first).waitText(".saves", "A newer version of this game").waitText(".headline", "round 1")
	mine.screenshot("kin-older").clickText("Open the newer one").waitText(".headline", "round 2").wantSaves("Host")

	fork := addUnit(mine.follow(first), "Tank", "vehicle").wantSaves("Host", "Host (2)").url()
	theirs.follow(fork).waitText(".saves", "gone different ways").wantSaves("Host")
	theirs.clickText("Keep on this device").wantSaves("Host", "Host (2)").follow(first).waitText(".saves", "newer").accessible()
}

func TestTwoGamesThatOpenAlikeAreNotOne(t *testing.T) {
	other := savedRoster(t).url()
	p := startRoster(open(t, "tools/roster/"), "Host")
	before := p.saves()
	if p.follow(other).waitText(".saves summary", "Not kept").saves() != before || p.count(".saves .notice") > 0 {
		t.Error("another player's roster of the same name was taken for this one")
	}
}

func TestAFileUpdatesItsSaveOrOffersTheNewerOne(t *testing.T) {
	first := savedRoster(t).click(".saves summary")
	older := first.downloaded("Export file")
	eval[chromedp.Void](first, `void (window.offered = "")`)
	newer := first.click(nextRound).waitText(".headline", "round 2").downloaded("Export file")

	p := open(t, "tools/roster/").upload(".saves [type=file]", older).waitText(".saves summary", "Saved on this device: Host")
	p.upload(".saves [type=file]", newer).waitText(".saves", "now up to date").waitText(".headline", "round 2")
	p.upload(".saves [type=file]", older).waitText(".saves", "A newer version of this game").wantSaves("Host")
}

func TestReleasedSavesOpenWholeAsFilesLinksAndStoredSaves(t *testing.T) {
	for _, name := range []string{"battle", "campaign", "roster", "solo"} {
		path := filepath.Join("..", "rules", "toolbox", "testdata", "saves", "format-1."+name+".txt")
		text := must(t, func() ([]byte, error) { return os.ReadFile(path) })
		save := must(t, func() (tool.Save, error) { return tool.ReadSave(string(text), name) })
		address := "tools/" + name + "/"
		whole := func(p *tab, how string) {
			p.until(`new URLSearchParams(location.search).get("log") == new URLSearchParams(%s).get("log")`, save.State)
			if p.wait(".headline").count(".saves .notice, #result > .notice, .refusal") > 0 {
				t.Errorf("the %s as %s says: %s", name, how, p.text(".saves .notice, #result > .notice, .refusal"))
			}
		}

		p := open(t, address+"?"+save.State)
		whole(p, "a link")
		stored := map[string]any{
			"version": 1, "name": "Old", "named": true, "query": save.State, "secrets": save.Secrets, "serial": 2, "updated": 1,
		}
		eval[string](p, `localStorage["loremaster:" + new URL(%s).pathname + ":save:" + %s + ":1"] = JSON.stringify(%s)`,
			p.site.URL, name, stored)
		whole(p.follow(address).waitText(".saves summary", "Old"), "a stored save")
		whole(p.follow(address+"?"+save.State).waitText(".saves summary", "Old").wantSaves("Old"), "the link of a stored save")
		p.until(`document.querySelector(".saves .share").getBoundingClientRect().bottom < innerHeight`).screenshot("released-" + name)
		eval[chromedp.Void](p, `localStorage.clear()`)
		whole(p.follow(address).upload(".saves [type=file]", path).waitText(".saves summary", "Saved on this device"), "a file")
	}
}

func TestALookInOneTabLeavesAHalfTypedNoteInAnother(t *testing.T) {
	const note = `[name="do.notes"]`
	first := addUnit(savedRoster(t), "Tank", "vehicle").clickText("Squad").clickText("Edit the card").fill(note, "Held the bri")
	second := first.another("tools/roster/").clickText("Tank").wait(`[data-set="card=1"]`)
	second.click(nextRound).waitText(".headline", "round 2")
	first.waitText(".headline", "round 2").until(`document.querySelector(%s).value == "Held the bri"`, note).wantSaves("Host")
}

func TestTheFirstSaveAsksToLastAndWarnsOfSafari(t *testing.T) {
	p := open(t, "")
	call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: `Object.defineProperty(navigator, "vendor", {value: "Apple Computer, Inc."});
			navigator.storage.persist = async () => !(window.askedToLast = true)`,
	})
	startRoster(p.visit("tools/roster/"), "Host").waitText(".saves .notice", "seven days").until("window.askedToLast")
}

func TestAToolInAFoldKeepsItsLogOverAReload(t *testing.T) {
	p := open(t, "r/gnome/").clickText("Run a Point").fill(`[name="do.amount"]`, "3")
	damaged := p.click(inForm("do=damage", "[type=submit]")).wait(".troopers .lost").count(".troopers .lost")
	if kept := p.reload().wait(".troopers").count(".troopers .lost"); kept != 3 || damaged != 3 {
		t.Errorf("%d boxes were lost, and %d after a reload", damaged, kept)
	}
	p.clickText("Start again").until(`!document.querySelector(".troopers .lost")`).clickText("Redo").wait(".troopers .lost")
}
