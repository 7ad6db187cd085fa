package e2e

import "testing"

func TestTheToHitFormFollowsTheKindOfAttack(t *testing.T) {
	p := open(t, "tools/to-hit/?gunnery=3&move=walk&target.hexes=0&target.type=mech").resize(375).waitText(".headline", "4 to hit")
	p.clickText("More").click(`[name=attack][value=physical]`).waitText(".headline", "6 to hit")
	p.fill(`[name="attack.physical"]`, "kick").waitText(".headline", "4 to hit")
	p.fill("[name=piloting]", "3").waitText(".headline", "2 to hit")
	p.click(`[name=attack][value=physical]`).waitText(".headline", "4 to hit")
	p.click(`[name=attack][value=anti-mech]`).waitText("main", "Only infantry and battle armor")
	p.click(`[name="unit.type"][value=elemental]`).waitText("main", "from your rulebook")
	p.fill("[name=base]", "7").waitText(".headline", "7 to hit")
}

func TestTheTrooperMenuKeepsItsPlace(t *testing.T) {
	p := open(t, "tools/battle-armor/?suit=gnome&range=2").resize(375).wait(`[name="do.trooper"]`)
	p.fill(`[name="do.trooper"]`, "3").fill(`[name="do.amount"]`, "5").clickText("Take the hit").waitText(".headline", "has 10 left")
	p.fill(`[name="do.amount"]`, "4").clickText("Take the hit").waitText(".headline", "Trooper 3 takes 4, and has 6 left")
}

func TestAFormationsDieIsRolledInTheBrowser(t *testing.T) {
	p := open(t, "tools/battle/?force=adder-rho&enemy=horses-eta&do=start").resize(375).wait(".battle-reminders")
	p.until(`document.querySelector(".battle-reminders").textContent.includes("Movement Eta Galaxy")`)
	p.clickText("Roll the opening penalty").waitText(".latest", "for its opening penalty")
}
