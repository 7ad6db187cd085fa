package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

// slipRoster has a Captain with 20 XP, two honours and a scar from round 1, and a later battle.
const slipRoster = "roster?seed=slips&log=A~Host~.~Ann~.~Pact~.2000.5U~Captain~.100.character.~Battle-ready~" +
	"U~Squad~.100.infantry.~Battle-ready~Qrenowned-heroes.1.1.120.~Sword~.0Bwarzone.won.y.1.1.~Bo~X1.y.20.2.~Battle-hardened~" +
	"H1.1.crusade-traits-character..5.~Attacker~H1.1.crusade-weapon-effects.~Axe~.2-5.~Brutal~.~Heirloom~S1.3.~Fatigued~" +
	"NBstory.drawn.y.1.1XZ"

func TestSlipsAreCorrectedRoundsLater(t *testing.T) {
	p := open(t, "tools/roster/"+slipRoster[len("roster"):]).clickText("Captain").clickText("Correct a slip on this card")
	p.clickText("Honour: Attacker").clickText("Honour: Brutal and Heirloom on Axe").screenshot("slips-card")
	p.fill(`[name="do.trait"]`, "crusade-traits-character/defender").click(inForm("do=mend-honour", "> button"))
	p.waitText(".crusade-card", "Defender").clickText("Scar: Fatigued").fill(inForm("do=mend-scar", "select"), "deep-scars")
	p.clickText("Correct the scar").waitText(".crusade-card", "Deep Scars")

	p.click(`[data-set="card=slips"]`).clickText("Battle 1, in round 1").fill(`[name="do.xp.1"]`, "6").screenshot("slips-battle")
	p.clickText("Correct the battle").waitText(".latest", "Captain loses Brutal and Heirloom on Axe")
	p.clickText("A relic gained then").fill(`[name="do.relic"]`, "Orb").fill(`[name="do.bearer"]`, "1").clickText("Gain the relic")
	p.waitText(".latest", "bears Orb").clickText("Requisitions bought").screenshot("slips-purchases").clickText("Take it back")
	p.waitText(".latest", "1 RP returned").
		clickText("Back to the roster").waitText(".unit-list", "6 XP · 1 honour · 1 scar · 1 relic")
	if got, want := p.text(".tracker > .facts"), "Supply200 of 2000RP7Crusade points2W–D–L1–1–0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}

	p.clickText("Record a battle").click(`[name="do.units"][value="1"]`).click(`[name="do.units"][value="2"]`)
	p.clickText("Record the battle").waitText(".widget", "at least one unit")
	p.clickText("Requisitions and planets").click(`[name="do.held"][value="preclassa"]`).clickText("Buy for 1 RP")
	p.waitText(".latest", "The Supply Limit is 2200")
	p.click(`[data-set="card=slips"]`).clickText("Battle 1, in round 1").wait(".card-actions").accessible()
}

func TestTheCampaignMasterSettlesAFork(t *testing.T) {
	export := func(name, action string) string {
		file := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(file, []byte(cli(t, "run", slipRoster+action, "--as", "save")), 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	phone := export("phone.txt", "&do=round")
	tablet := export("tablet.txt", "&do=rename&do.name=Host&do.player=Anne")
	p := open(t, "tools/campaign/").fill(`[name="do.name"]`, "War").clickText("Start the campaign")
	p.upload("[name=roster]", phone).waitText(".latest", "Ann joins").upload("[name=roster]", tablet)
	p.waitText(".widget", "part ways after entry 12").screenshot("campaign-fork")
	p.clickText("Read it as a replacement").waitText(".latest", "Ann is now called Anne").reload().waitText(".tracker", "Anne")
	if tasks := p.count(".task"); tasks != 1 {
		t.Errorf("%d tasks are on show, want only the one that reads files", tasks)
	}
}
