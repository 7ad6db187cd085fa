package crusade_test

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/rules/crusade"
)

const (
	attacker = "honour unit=1 table=crusade-traits-character rolled=5"
	brutal   = "honour unit=1 table=crusade-weapon-effects weapon=Axe rolled=2,5"
)

func (p *player) unit(place int) *crusade.Unit { return p.roster().Units[place-1] }

// Each slip, once corrected, must leave what a player who never made it would have.
func TestACorrectedSlipLeavesNoTrace(t *testing.T) {
	const (
		veteran = "battle; debrief xp.1=16; " + attacker + "; " + brutal
		scarred = "battle; debrief failed=2; scar unit=2 rolled=3"
		heroes  = "buy name=renowned-heroes detail=Sword points=120 unit="
	)
	slips := []struct{ name, slip, correction, right string }{
		{"too much XP, on the card", veteran, "edit unit=1 xp=4", "battle; debrief xp.1=4"},
		{"too much XP, in the battle", veteran, "mend-battle battle=1 xp.1=6", "battle; debrief xp.1=6; " + attacker},
		{"too little XP", "battle; debrief xp.1=2", "mend-battle battle=1 xp.1=20", "battle; debrief xp.1=20"},
		{"a trait", "battle; debrief xp.1=16; honour unit=1 table=crusade-traits-character rolled=1; " + brutal,
			"mend-honour unit=1 number=1 choose=attacker", veteran},
		{"a weapon", strings.Replace(veteran, "Axe", "Ax", 1), "mend-honour unit=1 number=2 weapon=Axe", veteran},
		{"a kind of honour", "battle; debrief xp.1=6; " + brutal,
			"mend-honour unit=1 trait=crusade-traits-character/attacker", "battle; debrief xp.1=6; " + attacker},
		{"an honour to take again", veteran, "remove-honour unit=1 number=1", "battle; debrief xp.1=16; " + brutal},
		{"an honour passed up", "battle; debrief xp.1=6; pass unit=1", "reopen-honour unit=1", "battle; debrief xp.1=6"},
		{"a Titanic unit", veteran, "edit unit=1 keywords=character,titanic", "edit unit=1 keywords=character,titanic; " + veteran},
		{"a swarm that is none", "edit unit=2 keywords=swarm; battle; debrief xp.2=6",
			"edit unit=2 keywords=infantry", "battle; debrief xp.2=6"},
		{"an Epic Hero", "battle; debrief", "edit unit=1 keywords=epic-hero datasheet=Saint",
			"edit unit=1 keywords=epic-hero datasheet=Saint; battle; debrief"},
		{"a scar", strings.Replace(scarred, "=3", "=4", 1), "mend-scar unit=2 choose=fatigued", scarred},
		{"a scar too many", scarred, "remove-scar unit=2", "battle; debrief"},
		{"a scar left out", "battle; debrief", "add-scar unit=2 choose=fatigued", scarred},
		{"who failed a test", scarred, "mend-battle battle=1 failed=1", "battle; debrief failed=1"},
		{"an Enhancement", strings.Replace(heroes, "Sword", "Swrod", 1) + "1", "mend-enhancement unit=1 name=Sword", heroes + "1"},
		{"an Enhancement left out", "battle; debrief", heroes + "1 late=yes", heroes + "1; battle; debrief"},
		{"an Enhancement that made the next dearer", heroes + "1; " + heroes + "3", "take-back purchase=1", heroes + "3"},
		{"more supply", "buy name=increase-supply-limit", "take-back purchase=1", ""},
		{"recruits", "buy name=fresh-recruits unit=2 points=150", "take-back purchase=1", ""},
		{"a repair", scarred + "; buy name=repair-and-recuperate unit=2", "take-back purchase=1", scarred},
		{"a discharge", veteran + "; buy name=discharged unit=1", "take-back purchase=1", veteran},
		{"a unit added twice", "add name=Twice points=50 keywords=epic-hero; battle; debrief", "remove-unit unit=4", "battle; debrief"},
		{"a unit removed", veteran + "; remove-unit unit=1", "restore-unit unit=1", veteran},
		{"a result", "battle result=lost; debrief", "mend-battle battle=1 result=won", "battle; debrief"},
		{"a kind of battle", veteran, "mend-battle battle=1 kind=skirmish", "battle kind=skirmish; debrief"},
		{"no opponent", "battle kind=skirmish; debrief", "mend-battle battle=1 unopposed=yes xp.1=3",
			"battle kind=skirmish unopposed=yes; debrief xp.1=3"},
		{"who fought", "battle units=1,2; debrief xp.2=3 failed=2", "mend-battle battle=1 units=1,3", "battle units=1,3; debrief"},
		{"a battle that never was", veteran + "; " + scarred, "remove-battle battle=1; remove-battle battle=2", "claim"},
		{"a battle in the wrong round", "round; battle; debrief", "mend-battle battle=1 round=1", "battle; debrief; round; claim"},
		{"a relic won", "battle; debrief; round; battle kind=story; debrief", "gain-relic relic=Orb how=claimed bearer=1 battle=1",
			"battle; debrief; gain-relic relic=Orb how=claimed bearer=1; round; battle kind=story; debrief"},
		{"a relic lost", "gain-relic relic=Orb how=traded bearer=1; battle result=lost; debrief; battle; debrief",
			"lose-relic relic=Orb battle=1",
			"gain-relic relic=Orb how=traded bearer=1; battle result=lost; debrief; lose-relic relic=Orb; battle; debrief"},
		{"a trade", "battle; debrief", "gain-relic relic=Orb how=traded bearer=1 battle=1",
			"gain-relic relic=Orb how=traded bearer=1; battle; debrief"},
		{"a relic never won", "battle; debrief; gain-relic relic=Orb bearer=1; battle; debrief",
			"lose-relic relic=Orb how=correction; gain-relic relic=Rod battle=1",
			"battle; debrief; gain-relic relic=Rod; battle; debrief"},
		{"a relic never lost",
			"gain-relic relic=Orb how=traded bearer=1; battle result=lost; debrief; lose-relic relic=Orb; battle; debrief",
			"gain-relic relic=Orb how=correction bearer=1",
			"gain-relic relic=Orb how=traded bearer=1; battle result=lost; debrief; battle; debrief"},
		{"a relic's name and value", "gain-relic relic=Obr how=traded bearer=1; battle; debrief",
			"mend-relic relic=Obr name=Orb value=2",
			"gain-relic relic=Orb value=2 how=traded bearer=1; battle; debrief"},
		{"a relic left at home", "gain-relic relic=Orb how=traded bearer=1; battle; debrief", "mend-battle battle=1 relics=none",
			"gain-relic relic=Orb how=traded; battle; debrief; give-relic relic=Orb bearer=1"},
	}
	const afterwards = "round; battle kind=story units=3; debrief xp.3=1"
	play := func(t *testing.T, scripts ...string) string {
		t.Helper()
		p := newRoster(t, "character", "infantry", "character")
		for action := range strings.SplitSeq(strings.Join(scripts, ";"), ";") {
			if strings.TrimSpace(action) != "" {
				p.do(action)
			}
		}
		state := asJSON(p.roster())
		for _, battle := range p.roster().Battles {
			state += fmt.Sprintln(battle.Round, battle.Kind, battle.Result, battle.Heroes, battle.Relics)
		}
		return state
	}
	for _, each := range slips {
		t.Run(each.name, func(t *testing.T) {
			got, want := play(t, each.slip, afterwards, each.correction), play(t, each.right, afterwards)
			if got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestHonoursTakenBackWithTheirXPAreEarnedAgain(t *testing.T) {
	p := newRoster(t, "character").do("battle", "debrief xp.1=20", attacker, brutal, "round", "edit unit=1 xp=4")
	p.expect("at 4 XP", []any{p.unit(1).Rank, p.unit(1).Honours, p.unit(1).CrusadePoints}, "[Battle-ready [] 0]")
	p.do("battle", "debrief xp.1=2")
	p.expect("at 6 XP", []int{len(p.unit(1).Honours), p.unit(1).OwedHonours}, "[0 1]")
}

func TestAnOlderLogKeepsHonoursPastItsRankButEarnsNoMore(t *testing.T) {
	const log = "Ahost...2000.5Ux.1.character.readyBwarzone.won.y.1.1X1..20.2.hardened" +
		"H1.1....aH1.1....bE1.x..character.1.0.-16.-2.readyZ"
	p := begin(t, "roster?card=1&log="+log).do("battle", "debrief xp.1=2")
	p.expect("honours, and those owed", []any{p.unit(1).Honours, p.unit(1).OwedHonours}, "[[a b] 0]")
	p.expect("the caution", strings.Contains(p.page(), "more honours than it has earned"), true)
}

func TestATypedTotalOfCrusadePointsStands(t *testing.T) {
	p := newRoster(t, "character").do("battle", "debrief xp.1=20", attacker, brutal)
	p.expect("points", p.do("edit unit=1 xp=4 crusade-points=0").unit(1).CrusadePoints, 0)
}

func TestARoundStartedTwiceCanBeRenumbered(t *testing.T) {
	p := newRoster(t, "infantry").do("battle", "debrief", "round", "round", "battle", "debrief", "correct round=2 reason=slip")
	p.expect("rounds", []int{p.roster().Round, p.roster().Battles[0].Round, p.roster().Battles[1].Round}, "[2 1 2]")
	p.refuses("claim", "already gained")
	p.expect("RP in round 3", p.do("round", "claim").roster().RP, 8)
}

func TestCorrectionsKeepToTheRules(t *testing.T) {
	p := newRoster(t, "character", "infantry").do("battle units=1", "debrief xp.1=16", attacker, brutal, "gain-relic relic=Orb")
	p.do("buy name=increase-supply-limit", "add name=Titan points=1900", "round", "battle kind=story")
	refusals := map[string]string{
		"mend-honour unit=1 choose=defender":                                  "from 1 to 2",
		"mend-honour unit=1 number=2 trait=crusade-traits-character/attacker": "choose 1 of",
		"mend-honour unit=1 number=1 table=crusade-tyrannic-vehicle":          "only these tables",
		"mend-honour unit=1 number=2 weapon=Orb":                              "a relic cannot be modified",
		"remove-scar unit=1":                                                  "has no scar",
		"reopen-honour unit=1":                                                "passed up no honour",
		"restore-unit unit=1":                                                 "has been removed",
		"take-back purchase=1":                                                "only 0 of 2100 are free",
		"take-back purchase=2":                                                "no purchase 2",
		"mend-battle battle=3":                                                "no battle 3",
		"mend-battle battle=2 result=lost":                                    "experience and Out of Action tests first",
		"mend-battle battle=1 round=3":                                        "only in round 2",
		"mend-battle battle=1 xp.2=1":                                         "did not fight",
		"mend-battle battle=1 units=none":                                     "at least one unit",
		"mend-battle battle=1 relics=Rod":                                     "no relic called",
		"mend-battle battle=1 kind=skirmish xp.1=3":                           "gives no experience",
		"gain-relic relic=Rod battle=1":                                       "each moves one relic",
		"lose-relic relic=Orb battle=1":                                       "that you have lost",
	}
	for action, why := range refusals {
		p.refuses(action, why)
	}
}

func TestABattleNeedsAUnit(t *testing.T) {
	p := newRoster(t, "infantry")
	p.refuses("battle whole=yes units=", "at least one unit")
	p.refuses("battle units=none", "at least one unit")
}

func TestASecondBattleForExperienceInARoundIsPointedOut(t *testing.T) {
	p := newRoster(t, "infantry").do("battle", "debrief", "battle kind=skirmish", "debrief")
	p.expect("with a Skirmish", p.roster().Reminders, "[]")
	p.expect("with a second", strings.Contains(p.do("battle").page(), "2 battles of round 1 give experience"), true)
	p.expect("once it is moved", p.do("debrief", "round", "mend-battle battle=3 round=2").roster().Reminders, "[]")
}

func TestUnitsOfOneNameAreToldApart(t *testing.T) {
	p := newRoster(t).do("add name=Boyz points=90", "add name=boyz points=90", "add name=Nobz points=90", "edit unit=3 name=Boyz")
	page := p.do("battle").page()
	for _, label := range []string{">Boyz<", ">boyz (2)<", ">Boyz (3)<"} {
		p.expect(label, strings.Contains(page, label), true)
	}
	p.expect("the name in JSON", p.roster().Units[2].Name, "Boyz")
	p.expect("after a new name", strings.Contains(p.do("edit unit=3 name=Meks").page(), ">Meks<"), true)
}

func TestANewRoundSaysThatARelicWasKept(t *testing.T) {
	const kept = "No relic was given up"
	p := newRoster(t, "character").do("gain-relic relic=Orb how=traded", "battle result=lost", "debrief", "round")
	p.expect("after a loss", strings.Contains(p.page(), kept), true)
	p.expect("the round's number", strings.Contains(p.page(), "Round 2 begins"), true)
	p.do("undo", "lose-relic relic=Orb", "round")
	p.expect("after giving it up", strings.Contains(p.page(), kept), false)
}
