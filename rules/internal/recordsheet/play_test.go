package recordsheet_test

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/internal/design"
)

// The Timber Wolf Prime has 24 armor and 12 structure in an arm, 25/7/16 in a side torso and 36/9/23 in the center.
// The Atlas has 34 and 17, 32/10/21 and 47/14/31.
const (
	timberWolf = "mech-timber-wolf-prime"
	atlas      = "Atlas AS7-D"
)

func TestDamagePassesInward(t *testing.T) {
	g := start(t, timberWolf).damage("RA", 24)
	g.want("a roll for critical hits", g.due("Critical"), "")
	g.damage("RA", 1).want("a roll for critical hits", g.due("Critical hits in the right arm"), "table")
	g.damage("RA", 15).want("what is left", g.points("RA", "RT"), "0/0/0 21/7/16")
	g.do("do=damage&do.at=RA&do.amount=9&do.rear=yes").want("what is left", g.points("RT"), "21/0/14")

	g = start(t, timberWolf).damage("LT", 25+16+3)
	g.want("what is left", g.points("LA", "LT", "CT"), "0/0/0 0/0/0 33/9/23")
	g.want("destroyed, with two slots of a Clan XL engine gone", g.Destroyed, false)
	g.damage("RT", 25+16).want("destroyed, with four gone", g.Destroyed, true)
}

func TestTheHeadTakesNothingFurther(t *testing.T) {
	g := start(t, timberWolf).damage("HD", 2)
	g.want("the warrior's hits", g.WarriorHits, 1)
	g.damage("head", 20).want("what is left", g.points("HD", "CT"), "0/0/0 36/9/23")
	g.want("destroyed", g.Destroyed, true)
}

func TestCriticalHitsFollowThePlayersDice(t *testing.T) {
	g := start(t, timberWolf).do("do=damage&do.at=RA&do.amount=25&rolled=10,1,1,1,1,2,2")
	g.want("the slots hit, with the second roll made again", g.at("RA").Hit, []int{1, 2})
	g.skipAll().do("do=damage&do.at=LA&do.amount=25&rolled=12")
	g.want("an arm that is blown off", g.points("LA", "LT"), "0/0/0 25/7/16")
}

func TestCASEStopsAnExplosion(t *testing.T) {
	g := start(t, timberWolf).hit("LT", "LRM 20 ammo")
	g.want("what is left", g.points("LT", "LA", "CT"), "0/0/0 0/0/0 36/9/23")
	g.tells("explodes for 120")
	g.tells("CASE vents the other 104")
	g.want("the warrior's hits", g.WarriorHits, 2)

	g = start(t, atlas).hit("RT", "ammo")
	g.tells("explodes for 100")
	g.want("the center torso, without CASE", g.points("CT"), "0/0/0")

	g = start(t, timberWolf).do("do=correct&do.what=ammo&do.number=1&do.to=0")
	g.hit(g.Ammo[0].At, g.Ammo[0].Name).want("the warrior's hits, from an empty bin", g.WarriorHits, 0)
}

func TestAGaussRifleExplodesAndItsAmmunitionDoesNot(t *testing.T) {
	g := start(t, "Cauldron-Born Prime")
	full := g.pointsLeft()
	for _, bin := range g.Ammo {
		if strings.Contains(bin.Name, "Gauss") {
			g.hit(bin.At, bin.Name)
		}
	}
	g.want("the shots left", g.shots("Gauss"), 0)
	g.want("the points left", g.pointsLeft(), full)
	g.hit("RA", "Gauss Rifle").tells("explodes for 20")
}

func TestEachWeaponHasItsOwnNumber(t *testing.T) {
	g := start(t, timberWolf+"&range=6&target.hexes=5&gunnery=3").do("do=move&do.mode=run")
	numbers := func() string {
		return fmt.Sprint(g.target("ER Large"), " ", g.target("ER Medium"), " ", g.target("Pulse"), " ", g.target("Machine"))
	}
	g.want("the numbers", numbers(), "7 9 7 none")
	g.hit("LA", "Upper Arm").want("with an actuator hit", numbers(), "8 10 7 none")
	g.hit("LA", "Shoulder").want("with the shoulder hit too", numbers(), "11 13 7 none")
	g.hit("HD", "Sensors").want("with the sensors hit", numbers(), "13 15 9 none")
	g.hit("HD", "Sensors").want("with no sensors", numbers(), "none none none none")
}

func TestTheFormationsRulesCountAsInTheToHitTool(t *testing.T) {
	differing := 0
	for _, formation := range booktest.Engine(t).Book.Records("formation") {
		facts := "&range=9&target.hexes=3&terrain=wooded&role=attacker&enemy=inner-sphere&force=" + formation.Head().ID
		g := start(t, timberWolf+facts).do("do=move&do.mode=run")
		link := "to-hit?weapon=er-large-laser&move=run&unit.type=omnimech&target.type=mech" + facts
		booktest.Expect(t, link, "target="+g.target("ER Large"))
		if g.target("ER Large") != "9" {
			differing++
		}
		if differing == booktest.Sample(2, 1000) {
			return
		}
	}
	if differing == 0 {
		t.Error("no formation changes the number")
	}
}

func TestAWeaponLostInThisPhaseMayStillFire(t *testing.T) {
	g := start(t, timberWolf+"&range=3").damage("LA", 36).skipAll()
	fire := fmt.Sprint("do=fire&rolled=9,7&do.weapons=", g.weapon("ER Large"))
	g.refuses(fire, "it is destroyed")
	g.do("declared=yes&%s", fire).want("the damage", g.dealt(), 10)
	g.do("do=end-turn").refuses(fire, "it is destroyed")
}

func TestUltraAutocannonsFireTwiceAndJam(t *testing.T) {
	isUltra := func(item *design.Item) bool { return item.ID == "ultra-ac-5" && item.IsWeapon() }
	g := start(t, carrier(t, isUltra)+"&range=3")
	gun, full := g.weapon("Ultra AC/5"), g.shots("Ultra AC/5")
	g.do("do=fire&do.weapons=%dx2&rolled=12,8,7,7", gun).want("the damage", g.dealt(), 10)
	g.refuses(fmt.Sprint("do=fire&do.weapons=", gun), "it has fired")
	g.do("do=end-turn").do("do=fire&do.weapons=%dx2&rolled=12,7,7", gun).want("the damage", g.dealt(), 5)
	g.do("do=end-turn").do("do=fire&do.weapons=%d&rolled=2", gun)
	g.do("do=end-turn").do("do=fire&do.weapons=%dx2&rolled=2", gun).tells("jams")
	g.want("the shots spent", full-g.shots("Ultra AC/5"), 7)
	g.do("do=end-turn").refuses(fmt.Sprint("do=fire&do.weapons=", gun), "jammed")
}

func TestClusterRoundsScatter(t *testing.T) {
	g := start(t, "Cauldron-Born Prime&range=5")
	gun := g.weapon("LB 5-X")
	for i, bin := range g.Ammo {
		if strings.Contains(bin.Name, "LB 5-X") {
			g.do("do=correct&do.what=cluster&do.number=%d&do.to=1", i+1)
		}
	}
	g.do("do=fire&do.weapons=%d-cluster&rolled=3,9", gun).tells("needing 3")
	g.want("the pellets", strings.Count(g.told(), "1 damage to the target"), 4)
}

func TestAStreakThatMissesSpendsNothing(t *testing.T) {
	isStreak := func(item *design.Item) bool { return item.ID == "streak-srm-6" && item.IsWeapon() }
	g := start(t, carrier(t, isStreak)+"&range=3")
	gun, full := g.weapon("Streak SRM 6"), g.shots("Streak SRM 6")
	g.do("do=fire&do.weapons=%d&rolled=2", gun).want("the salvos", g.shots("Streak SRM 6"), full)
	g.do("do=end-turn").do("do=fire&do.weapons=%d&rolled=12", gun).want("the salvos", g.shots("Streak SRM 6"), full-1)
	g.want("the damage", g.dealt(), 12)
}

func TestArtemisAddsToTheClusterRoll(t *testing.T) {
	hasArtemis := func(item *design.Item) bool { return item.ID == "lrm-20" && item.Linked.Has(design.Artemis) }
	for _, row := range booktest.SharedCSV(t, "record-sheets/cluster-hits.csv") {
		if roll := number(row["roll"]) - 2; roll >= 2 {
			g := start(t, carrier(t, hasArtemis)+"&range=3")
			g.do("do=fire&do.weapons=%d&rolled=12,%d", g.weapon("LRM 20"), roll).want("the damage", g.dealt(), row["size_20"])
		}
	}
}

func TestEveryClusterColumnIsTheSources(t *testing.T) {
	for _, row := range booktest.SharedCSV(t, "record-sheets/cluster-hits.csv") {
		for weapon, size := range map[string]string{"LRM 20": "20", "SRM 6": "6"} {
			g := start(t, atlas+"&range=7")
			g.do("do=fire&do.weapons=%d&rolled=12,%s", g.weapon(weapon), row["roll"]).tells("for " + row["size_"+size] + " hit")
		}
	}
}

func TestTheHeatScaleIsTheSources(t *testing.T) {
	const shed = 34
	for _, row := range booktest.SharedCSV(t, "record-sheets/heat-scale.csv") {
		g := start(t, timberWolf+"&range=1").hit("HD", "Life Support")
		g.do("do=correct&do.what=built&do.to=%d", shed+number(row["heat"])).do("do=end-turn")
		g.want("the heat", g.Heat, row["heat"])
		g.want("Walking MP", g.MP.Walk, 5+number(row["walk_modifier"]))
		g.want("the roll against an explosion", g.due("explosion"), row["ammo_avoid"])
		g.want("the warrior's hits", g.WarriorHits, row["life_support_hits"])
		if row["shutdown_avoid"] == "automatic" {
			g.want("shut down", g.ShutDown, true)
			continue
		}
		g.want("the roll against a shutdown", g.due("Avoid a shutdown"), row["shutdown_avoid"])
		g.want("the number to hit", g.target("ER Large"), 4+number(row["to_hit"]))
	}
}

func TestATurnsHeatAddsUp(t *testing.T) {
	g := start(t, timberWolf+"&range=3").hit("CT", "Engine").do("do=move&do.mode=run")
	// Two LRM 20s, two ER large lasers and two ER medium lasers build 46.
	g.do("do=fire&do.weapons=2,4,6,7,8,9").do("do=end-turn").want("the heat", g.Heat, 46+2+5-34)
	g.do("do=roll&rolled=5").want("shut down", g.ShutDown, true)
	g.want("the Piloting roll", g.due("shut down"), 5+3)
	g.skipAll().refuses("do=move&do.mode=walk", "shut down")
	g.do("do=end-turn").want("shut down", g.ShutDown, false)
}

func TestConsciousnessIsTheSources(t *testing.T) {
	g := start(t, atlas)
	for _, row := range booktest.SharedCSV(t, "record-sheets/consciousness.csv") {
		if g.damage("HD", 1); number(row["target"]) > 0 {
			g.want("the roll", g.due("Stay conscious"), row["target"])
			g.skipAll()
		}
	}
	g = start(t, atlas).damage("HD", 1).do("do=roll&rolled=2")
	g.want("unconscious", g.Unconscious, true)
	g.do("do=end-turn").want("a roll to wake in the same turn", g.due("Wake"), "")
	g.do("do=end-turn").want("the roll to wake", g.due("Wake"), 3)
}

func TestPilotingRollsFallDueWithTheirModifiers(t *testing.T) {
	g := start(t, timberWolf).damage("CT", 19)
	g.want("the rolls due", len(g.Due), 0)
	g.damage("LL", 1).want("the roll for 20 damage", g.due("heavy damage"), 6)
	g.hit("LL", "Foot").want("the same, with a foot hit", g.due("heavy damage"), 7)
	g.hit("LL", "Hip").hit("CT", "Gyro").want("with its hip and the gyro", g.due("gyro"), 5+1+2+3)
	g.skipAll().do("do=phase").want("Walking MP", g.MP.Walk, 3)
	g.do("do=move&do.mode=run").want("the roll for running", g.due("ran on"), 10)
	// It fails, falls on its front, and takes 8 damage as 5 and 3.
	g.do("do=roll&do.all=yes&rolled=9,1,10,4,10").want("prone", g.Prone, true)
	g.want("the arms", g.points("RA", "LA"), "19/0/12 21/0/12")
	g.want("the warrior's hits", g.WarriorHits, 0)
	g.do("do=piloting&do.event=standing-up").do("do=roll&rolled=10").want("prone", g.Prone, false)
}

func TestLegsBearOnMovementAndPiloting(t *testing.T) {
	g := start(t, timberWolf).damage("RL", 48)
	g.want("a fall", g.due("falls on"), "table")
	g.want("MP", g.MP.String(), "1/0")
	g = start(t, "Goliath")
	g.want("Piloting on four legs", g.Piloting, 3)
	g.damage("FLL", g.at("LA").Armor+g.at("LA").Structure).skipAll().do("do=phase").want("Piloting on three", g.Piloting, 5)
	g.want("Walking MP", g.MP.Walk, 3)
}

func TestPhysicalAttacksAreTheSources(t *testing.T) {
	for _, row := range booktest.SharedCSV(t, "record-sheets/physical-attacks.csv") {
		blow := map[string]string{"Punch": "punch-ra", "Kick": "kick-ll", "Club": "club"}[row["attack"]]
		if blow != "" {
			g := start(t, atlas).do("do=strike&do.blow=%s&rolled=12,3", blow)
			g.tells(fmt.Sprint("needing ", 5+number(row["to_hit"])))
			g.want("the damage", g.dealt(), 100/number(row["tons_divisor"]))
		}
	}
	g := start(t, atlas).hit("RA", "Lower Arm").do("do=strike&do.blow=punch-ra&rolled=7,6")
	g.tells("needing 7")
	g.tells("5 damage to the target's head")
	g.refuses("do=strike&do.blow=kick-ll", "has made its physical attack")
	g = start(t, atlas).do("do=strike&do.blow=kick-rl&rolled=2")
	g.want("the roll for a missed kick", g.due("missed a kick"), 5)
}

func TestPunchesAndKicksLandAsTheSourcesSay(t *testing.T) {
	mechs := map[string]string{"2": atlas, "4": "Goliath"}
	for _, row := range booktest.SharedCSV(t, "record-sheets/hit-locations.csv") {
		for _, side := range []string{"front", "rear", "left", "right"} {
			g := start(t, mechs[row["legs"]])
			g.do("do=incoming&do.amount=1&do.table=%s&do.side=%s&rolled=%s", row["table"], side, row["roll"])
			g.tells("rolled " + row["roll"] + ", the " + row[side])
		}
	}
}

func TestRealisticMovementGivesTheMovementToolsProfile(t *testing.T) {
	g := start(t, timberWolf)
	g.refuses("do=move&do.mode=sprint", "cannot sprint")
	mp := g.do("realistic-movement=yes").MP
	booktest.Expect(t, "movement?mech="+timberWolf, fmt.Sprintf("profile=%d/%d/%d/%d", mp.Walk, mp.Run, mp.Sprint, mp.Overdrive))
	g.do("do=move&do.mode=sprint").tells("Sprints")
}

func TestBadActionsAreRefused(t *testing.T) {
	g := start(t, timberWolf)
	for query, words := range map[string]string{
		"do=damage&do.at=XX&do.amount=1":            "not one of HD",
		"do=damage&do.at=CL&do.amount=1":            "no such location",
		"do=damage&do.at=RA&do.amount=-1":           "whole number from 1",
		"do=fire&do.weapons=1":                      "give the range",
		"do=fire&do.weapons=1&range=9":              "out of range",
		"do=fire&do.weapons=1,1&range=1":            "listed twice",
		"do=fire&do.weapons=44&range=1":             "not one of this 'Mech's shots: 1, 2, 3",
		"do=move&do.mode=jump":                      "cannot jump",
		"do=roll":                                   "no roll is due",
		"do=correct&do.what=armor&do.to=1":          "give the location",
		"do=correct&do.what=rear&do.at=CT&do.to=10": "at most 9",
		"log=Mzz...raZ":                             "cannot be read",
	} {
		g.refuses(query, words)
	}
}
