package attack_test

import (
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/view"
)

func TestPartialCover(t *testing.T) {
	const laser = "attack?weapon=heavy-large-laser&range=5&target.cover=partial"
	for link, want := range map[string]string{
		// It needs 6, which 26 rolls of 36 make, and 8 locations of 36 are a leg.
		laser + "&rolled=10,5": "hit=true; damage=0; covered=16; locations.1=none; expected=8.9877; by_range.5=8.9877",
		laser + "&rolled=10,7": "damage=16; covered=none; locations.1.location=Center Torso",
		// Under the Master Rules it needs 8, and the location is 1D6 on the punch table.
		laser + "&edition=master-rules&rolled=10,5":                       "damage=16; locations.1.location=Right Arm; expected=6.6667",
		"attack?weapon=srm-2&range=1&target.cover=partial&rolled=9,8,9,6": "hits=2; damage=2; covered=2; locations.2=none",
	} {
		booktest.Expect(t, link, want)
	}
	play(t, "suit=gnome&troopers=1&target.cover=partial", []move{
		{"do=fire&rolled=8,7,9", "last.hits=1; last.damage=0; last.covered=5"},
	})
}

func TestThePunchTableIsTheRecordSheets(t *testing.T) {
	const shot = "attack?weapon=er-ppc&range=1&target.cover=partial&edition=master-rules&side="
	compared := 0
	for _, row := range booktest.SharedCSV(t, "record-sheets/hit-locations.csv") {
		if row["legs"] != "2" || row["table"] != "punch" {
			continue
		}
		compared++
		for _, side := range []string{"front", "left", "right"} {
			booktest.Expect(t, shot+side+"&rolled=12,"+row["roll"], "locations.1.location="+row[side])
		}
	}
	if compared != 6 {
		t.Errorf("compared %d rows, want 6", compared)
	}
}

func TestChoicesThatStandForOthers(t *testing.T) {
	booktest.Expect(t, "attack?weapon=HLL&bracket=medium&seed=a", "target=7")
	booktest.Expect(t, "attack?weapon=er-ppc&range=1&attack=from-rear&rolled=9,7", "locations.1.location=Center Torso (rear)")
}

func TestAPointIsInfantry(t *testing.T) {
	const gnome = "battle-armor?suit=gnome&gunnery=4&target.hexes=0"
	booktest.Expect(t, gnome+"&range=2&move=jump&target.type=mech", "target=4")
	booktest.Expect(t, gnome+"&range=0&move=walk&target.type=elemental&unit.heat=20", "target=4")
	// A Point that is in play stays on show, but cannot fire.
	play(t, "suit=gnome", []move{
		{"do=damage&do.amount=3", "left.1=12"},
		{"move=run", "left.1=12; target=none"},
		{"do=fire", "refused: cannot run or sprint"},
	})
	// The suit gives -1, and the 150th Hellion Lancers -1 more.
	play(t, "suit=salamander&force=hellion-alpha-150th", []move{
		{"do=swarm&do.base=7&rolled=5", "last.target=5; last.hit=true"},
		{"do=shed&do.base=9&rolled=9", "last.target=10"},
	})
}

func TestTheTrooperMenuStaysOnTheTrooperLastHit(t *testing.T) {
	answer := booktest.Expect(t, "battle-armor?suit=gnome&do=damage&do.trooper=3&do.amount=5", "left.3=10")
	if html := (view.HTML{}).Write(answer.View()); !strings.Contains(html, `<option value="3" selected`) {
		t.Errorf("trooper 3 is not chosen in %s", html)
	}
}

func TestAShutDownMechBuildsNoHeat(t *testing.T) {
	booktest.Expect(t, "mech-heat?mech=Hellfire&move=run&heat=40", "weapons=0; movement=0; heat=6")
	booktest.Expect(t, "mech-heat?mech=Hellfire&move=run&heat=29&fire=HLL", "weapons=18; movement=2; heat=15")
}

func TestWhatIsNotModelledIsRefused(t *testing.T) {
	const laser = "attack?weapon=HLL&range=3&"
	for link, words := range map[string]string{
		"attack?weapon=HLL&range=0":                   "their own hex",
		laser + "attack=physical":                     "use the to-hit tool",
		laser + "attack.physical=kick":                "use the to-hit tool",
		laser + "attack=off-board-artillery":          "use the to-hit tool",
		laser + "unit.type=elemental":                 "use the battle armor tool",
		laser + "unit.type=aerospace":                 "only for the weapons of",
		laser + "target.type=infantry":                "no rules for damage",
		"battle-armor?suit=gnome&range=2&move=run":    "cannot run or sprint",
		"battle-armor?suit=gnome&range=2&move=sprint": "cannot run or sprint",
		"battle-armor?suit=gnome&weapon=Small Laser":  "does not carry it",
		"mech-heat?mech=Hellfire&fire=Medium Laser":   "has no Medium Laser",
	} {
		booktest.Refuses(t, booktest.Engine(t), link, words)
	}
}
