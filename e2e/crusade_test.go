package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

// inForm narrows a selector to the form of one action.
func inForm(action, selector string) string { return `form[data-set*="` + action + `"] ` + selector }

func startRoster(p *tab, name string) *tab {
	p.t.Helper()
	return p.fill(inForm("do=start", `[name="do.name"]`), name).fill(`[name="do.team"]`, "Pact").
		clickText("Start the roster").waitText(".headline", "round 1")
}

func addUnit(p *tab, name, keyword string) *tab {
	p.t.Helper()
	eval[bool](p.wait(inForm("do=add", "")), `document.querySelector('[data-key="Add a unit"]').open = true`)
	p.fill(inForm("do=add", `[name="do.name"]`), name).fill(inForm("do=add", `[name="do.points"]`), "100")
	return p.click(inForm("do=add", `[value=`+keyword+`]`)).clickText("Add the unit").waitText(".unit-list", name)
}

func fight(p *tab, kind, result string) *tab {
	p.t.Helper()
	return p.clickText("Record a battle").click(`[value=`+kind+`]`).click(`[value=`+result+`]`).
		clickText("Record the battle").waitText(".task", "After the battle").
		until(`document.activeElement.matches(".task") && document.activeElement.getBoundingClientRect().top >= 0`)
}

func TestThreeCrusadeRoundsWithAReloadInTheMiddle(t *testing.T) {
	p := startRoster(open(t, "tools/roster/"), "Host")
	addUnit(addUnit(p, "<i>Captain</i>", "character"), "Squad", "infantry").screenshot("roster-new")

	fight(p, "warzone", "won").screenshot("roster-debrief").fill(`[name="do.xp.1"]`, "6").click(`[name="do.failed"][value="2"]`).
		clickText("Done")
	p.waitText(".task", "<i>Captain</i> is Blooded").screenshot("roster-honour").fill(".task [name=rolled]", "2").
		click(".draw > form > button").waitText(".task", "Relic Hunter")
	p.screenshot("roster-reroll").clickText("Reroll with real dice").fill(inForm("do=reroll", "[name=rolled]"), "5").
		clickText("Use these").waitText(".award", "Attacker")
	if p.count(inForm("do=reroll", "")) > 0 {
		t.Error("a second reroll is offered")
	}
	p.click(".draw > form > button").clickText("Did that win bring a relic?").fill(`[name="do.relic"]`, "Orb").
		fill(`[name="do.bearer"]`, "1").clickText("Gain the relic")
	p.waitText(".latest", "bears Orb").clickText("Start round 2").waitText(".headline", "round 2")

	p.reload().waitText(".headline", "Host, round 2").clickText("Squad").clickText("Repair and Recuperate: 2 RP").
		screenshot("roster-card").clickText("Buy for 2 RP").waitText(".latest", "for 2 RP")
	fight(p, "skirmish", "lost").waitText(".task", "no experience").clickText("Done").
		clickText("Give up Orb").waitText(".latest", "Loses the relic")
	p.clickText("Start round 3").waitText(".headline", "round 3")

	fight(p, "story", "drawn").fill(`[name="do.xp.2"]`, "7").clickText("Done").fill("[name=table]", "crusade-weapon-effects")
	p.fill(`[name="do.weapon"]`, "Bolter").click(".draw > form > button").clickText("Keep it").waitText(".latest", "keeps")
	if got, want := p.text(".tracker > .facts"), "Supply200 of 2000RP6Crusade points2W–D–L1–1–1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if posted := p.clickText("Copy BBCode").copied(); !strings.Contains(posted, "[b]Attacker[/b]") {
		t.Error(posted)
	}
	if p.clickText("Cards to print").wait(".crusade-cards").screenshot("roster-cards").count(".crusade-card") != 2 {
		t.Error("the cards are not all on show")
	}
	p.clickText("Back to the roster").clickText("Squad").wait(".card-actions").accessible()
}

func TestTheCampaignMasterReadsRosterFiles(t *testing.T) {
	needChromium(t)
	ann := filepath.Join("..", "rules", "toolbox", "testdata", "saves", "format-1.roster.txt")
	bo := filepath.Join(t.TempDir(), "bo.txt")
	saved := cli(t, "run", "roster?log=Aswarm.bo..2000.5V~Ember_Crown~.1.tradedZ", "--as", "save")
	if err := os.WriteFile(bo, []byte(saved), 0o600); err != nil {
		t.Fatal(err)
	}
	p := open(t, "tools/campaign/").fill(`[name="do.name"]`, "War").clickText("Start the campaign").upload("[name=roster]", ann, bo)
	p.waitText(".notice", "Ember Crown is in more than one roster").clickText("Who holds each planet").
		click(`[aria-label="Preclassa"] [data-set$=Pact]`)
	p.waitText(".latest", "Preclassa is held by Pact").screenshot("campaign").upload("[name=roster]", "crusade_test.go", bo)
	p.waitText(".latest", "already up to date").waitText(".widget", "not a saved file")
	p.reload().waitText("table", "Sœurs of the Ash_Gate").accessible()
}

// BenchmarkRosterClick times an action on 50 units with 2,000 entries, until it is laid out and saved.
func BenchmarkRosterClick(b *testing.B) {
	open(b, "tools/roster/#?seed=a&log="+booktest.LongRoster()).wait(".unit-list").timeClicks(b, nextRound)
}

func TestAHalfFilledFormOutlivesAVisitToARule(t *testing.T) {
	const (
		xp     = `[name="do.xp.1"]`
		failed = `[name="do.failed"][value="1"]`
		filled = `document.querySelector('` + xp + `')?.value === "6" && document.querySelector('` + failed + `').checked`
	)
	p := addUnit(startRoster(open(t, "tools/roster/"), "Host"), "Squad", "infantry")
	fight(p, "story", "won").fill(xp, "6").click(failed).visit("r/crusade-ranks/").back().until(filled)
	p.reload().until(filled).clickText("Done").waitText(".task", "Squad is Blooded")

	// The next battle starts with an empty form.
	p.clickText("Take no honour").clickText("Take no scar")
	fight(p, "story", "won").reload().wait(xp).until(`document.querySelector('` + xp + `').value === ""`)
}
