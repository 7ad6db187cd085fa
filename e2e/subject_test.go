package e2e

import (
	"net/url"
	"testing"
)

// wantDropped checks that the page's address has none of these parameters, and that the answer warns of no leftovers.
func (p *tab) wantDropped(names ...string) *tab {
	p.t.Helper()
	address := must(p.t, func() (*url.URL, error) { return url.Parse(p.wait("html").url()) })
	for _, name := range names {
		if address.Query().Has(name) {
			p.t.Errorf("%s is still in %s", name, address)
		}
	}
	p.until(`!document.querySelector("#result").textContent.includes("was left out")`)
	return p
}

func TestAnotherMechDropsTheLastOnesFigures(t *testing.T) {
	p := open(t, "tools/movement/").fill("[name=tons]", "55").fill("[name=speed]", "6").waitText(".headline", "55-ton")
	p.fill("[name=mech]", "Griffin").waitText(".headline", "2/4/6/8").wantDropped("tons", "speed")
	p.fill("[name=mech]", "Hellfire").wait("[value=masc]:checked:disabled").screenshot("masc")
	p.click("[value=supercharger]").wait("[value=supercharger]:checked").fill("[name=legs]", "2")
	p.fill("[name=mech]", "Locust").waitText(".headline", "Locust").wantDropped("gear", "legs").wantCount("[name=gear]:checked", 0)

	p.visit("tools/movement/?name=Tarantula&tons=25&walk=8&engine_type=xl&gear=masc").wait(".headline").fill("[name=tons]", "30")
	p.waitText(".headline", "30-ton").wantDropped("name", "engine_type", "gear")
}

func TestEditsMadeBeforeTheFirstAnswerKeepTheirOrder(t *testing.T) {
	p := open(t, "tools/movement/?tons=20&speed=8").wait(".headline")
	eval[bool](p, `[["tons", "55"], ["speed", "6"], ["mech", "Griffin"], ["versus", "Locust"]].every(([name, value]) => {
		const field = document.getElementsByName(name)[0];
		field.value = value;
		return field.dispatchEvent(new Event("change", {bubbles: true}));
	})`)
	p.waitText("#result", "Locust").wantDropped("tons", "speed")
}

func TestAnotherSuitOrLoadoutStartsAfresh(t *testing.T) {
	p := open(t, "tools/battle-armor/?suit=salamander&range=1&troopers=4").fill(`[name="do.amount"]`, "3")
	p.click(inForm("do=damage", "[type=submit]")).wait(".troopers .lost").fill("[name=suit]", "gnome")
	p.waitText(".headline", "Gnome: 5 active").wantDropped("log", "troopers").wantCount(".troopers .lost", 0)

	p.visit("tools/mech-heat/?mech=mech-hellfire").click(".counts button").until(`location.search.includes("fire=")`)
	p.fill("[name=mech]", "Kodiak").wantDropped("fire")
}

func TestAChaptersWidgetOffersOtherWeaponsAndEachSuit(t *testing.T) {
	p := open(t, "clans/equipment/").click("[data-tool=attack] > summary").fill("[name=weapon]", "er-medium-laser")
	p.wait(`[name=versus]`).wait(`.permalink[href*="weapon=er-medium-laser"]`)
	p.visit("clans/battle-armor/").clickText("Run a Salamander Point").waitText(".headline", "Salamander")
}

func TestAButtonUsesWhatIsOnTheScreen(t *testing.T) {
	p := open(t, "tools/solo/?force=wolf").clickText("Follow the game on a map").clickText("Deploy the blips")
	p.click(".task button.primary").clickText("On to scans").clickText("Blip 1").fill("[name=range]", "3")
	// A phone leaves the focus in the box, so the box reports no change.
	eval[string](p.waitText(".aiming", "line of sight"), `document.querySelector("[name=range]").value = "13"`)
	p.clickText("Yes: scan it").waitText(".latest", "13 hexes")
	p.clickText("Mission and options").fill("[name=force]", "horses").waitText(".facts", "Horses")

	// The Butcher's Triumph adds 100 points to the 100 that the requisition gives.
	p = savedRoster(t).clickText("Requisitions and planets").clickText("The Butcher's Triumph").screenshot("planets")
	p.click(inForm("do=buy", "button")).waitText(".facts", "100 of 2200")
}
