package battle_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

func TestInfantryAttacks(t *testing.T) {
	const laser = "gunnery=4&weapon=er-small-laser&target.hexes=0&range="
	expectAll(t, "to-hit", []expected{
		{laser + "2&unit.type=elemental&move=jump&target.type=mech", "target=4"},
		{laser + "2&unit.type=infantry&move=walk", "target=4"},
		{laser + "0&unit.type=elemental", "target=4"},
		{laser + "2&unit.type=elemental&target.type=elemental", "target=4"},
		{laser + "2&unit.type=vehicle&move=run&unit.heat=20", "target=6"},
		{"weapon=advanced-srm-2&range=2&move=jump", "target=4"},
		{"attack=anti-mech&unit.type=elemental&base=7&move=jump&target.hexes=3", "target=8"},
		{"attack=anti-mech&unit.type=elemental&base=7&force=hellion-alpha-150th", "target=6"},
	})
}

func TestPhysicalAttacks(t *testing.T) {
	const attack = "gunnery=3&attack=physical&range=1&target.hexes=0&target.type=mech&"
	expectAll(t, "to-hit", []expected{
		{attack + "move=walk", "target=6"},
		{attack + "attack.physical=kick&piloting=4&move=run&unit.heat=20&woods.light=1&weapon=HLL", "target=4"},
		{attack + "attack.physical=punch&move=still&target.state=prone&target.cover=light-woods", "target=4"},
		{attack + "attack.physical=charge&piloting=4&attack.target-piloting=6&move=run", "target=4"},
		{attack + "attack.physical=death-from-above&attack.target-piloting=4&target.cover=heavy-woods", "target=9"},
		{attack + "attack.physical=kick&edition=master-rules&base=3&move=walk", "target=4"},
		{attack + "attack.physical=kick&range=2", "target=none; why=Out of range"},
		{"attack.physical=kick&force=horses-epsilon", "target=3"},
	})
	answer := booktest.Expect(t, "to-hit?"+attack+"move=still", "target=5")
	if !slices.Contains(answer.Open, "attack.physical") {
		t.Errorf("the open facts are %q, without the kind of attack", answer.Open)
	}
	const tracker = "battle?force=wolf&enemy=falcon&do=start&panel=to-hit&attack=physical&attack.physical=kick"
	booktest.Expect(t, tracker+"&by=2&enemy.piloting=4&range=9", "roll.target=2")
}

func TestPhysicalModifiersAreTheRecordSheets(t *testing.T) {
	offered, compared := book.FactByKey(booktest.Engine(t).Book, "attack.physical").Values, 0
	for _, row := range booktest.SharedCSV(t, "record-sheets/physical-attacks.csv") {
		kind := strings.Join(names.Words(strings.TrimSuffix(row["attack"], ", to the target")), "-")
		if !slices.Contains(offered, kind) {
			continue
		}
		compared++
		want, err := strconv.Atoi(row["to_hit"])
		if err != nil {
			t.Fatal(err)
		}
		if kind == "death-from-above" {
			want += 3 // for the jump
		}
		booktest.Expect(t, "to-hit?piloting=5&attack.target-piloting=5&attack.physical="+kind, fmt.Sprint("target=", 5+want))
	}
	if compared != len(offered) {
		t.Errorf("compared %d of the %d attacks", compared, len(offered))
	}
}

func TestWhatCanBeSeenAndReached(t *testing.T) {
	expectAll(t, "to-hit", []expected{
		{"weapon=er-ppc&range=5&woods.light=2&target.cover=heavy-woods", "target=8"},
		{"weapon=er-ppc&range=5&woods.light=1&woods.heavy=1", "target=none; why=Not allowed"},
		{"weapon=heavy-machine-gun&range=3", "target=none; why=Out of range"},
		{"weapon=heavy-machine-gun&range=3&edition=master-rules", "target=8"},
		{"attack=off-board-artillery&base=11&move=run&force=horses-epsilon-22nd&types=infantry", "target=9"},
	})
}

func TestAttacksWithoutAnAnswer(t *testing.T) {
	for _, each := range []expected{
		{"weapon=er-ppc&range=0", "their own hex"},
		{"weapon=inferno-srm&unit.type=mech", "only battle armor carries"},
		{"unit.type=elemental&move=run", "cannot run or sprint"},
		{"unit.type=vehicle&move=sprint", "only a 'Mech can sprint"},
		{"target.type=vehicle&target.cover=partial", "only a standing 'Mech"},
		{"target.type=vehicle&target.state=prone", "only a 'Mech can be prone"},
		{"attack=anti-mech", "only infantry and battle armor"},
		{"attack=anti-mech&unit.type=elemental", "not from Gunnery"},
		{"attack=anti-mech&unit.type=elemental&base=4&target.type=vehicle", "are made on a 'Mech"},
		{"attack=off-board-artillery", "no rules for artillery"},
		{"attack=physical,anti-mech", "cannot also be"},
		{"attack.physical=kick&edition=master-rules", "a number of its own"},
		{"attack.physical=kick&unit.type=vehicle", "only a 'Mech makes physical attacks"},
		{"attack.physical=kick&target.type=infantry", "only for a physical attack on"},
		{"attack.physical=charge&move=jump", "along the ground"},
		{"attack.physical=death-from-above&move=run", "by jumping"},
	} {
		booktest.Refuses(t, booktest.Engine(t), "to-hit?"+each.query, each.want)
	}
	booktest.Refuses(t, booktest.Engine(t), "piloting?unit.type=elemental", "make no Piloting Skill Rolls")
	// A battle stays on show.
	booktest.Expect(t, "battle?force=wolf&enemy=falcon&do=start&panel=to-hit&range=0", "turn=1; roll.target=none")
}

func TestAnAnswerSaysWhatItLeavesOut(t *testing.T) {
	for _, each := range []expected{
		{"weapon=lrm-20&range=2&force=inner-sphere", "This is the Clan LRM 20"},
		{"weapon=Clan LRM 20&range=2&force=pirate", "This is the Clan LRM 20"},
		{"weapon=HLL&range=2&bracket=long", "Range 2 is short range"},
		{"unit.type=aerospace", "lacks the standard modifiers"},
		{"features=night", "darkness or weather"},
		{"target.cover=water", "also has partial cover"},
		{"bracket=short&attack=minimum-range", "minimum range is left out"},
		{"attack=weapon&attack.physical=kick", "physical attack chosen is left out"},
		{"base=4", "base to-hit number is left out"},
		{"game=battleforce", "are BattleTech's"},
	} {
		answer, _ := booktest.Ask[battle.Roll](t, booktest.Engine(t), "to-hit?"+each.query)
		if notices := strings.Join(answer.Notices, " "); !strings.Contains(notices, each.want) {
			t.Errorf("%s: the notices are %q, want %q", each.query, notices, each.want)
		}
	}
}

// The Inner Sphere's PPC and LRM 20 have minimum ranges of 3 and 6, and its ER Large Laser's short range is 7.
func TestInnerSphereWeaponsHaveTheirOwnRanges(t *testing.T) {
	for query, want := range map[string]string{
		"weapon=PPC&range=2":                       "target=6",
		"weapon=AC/20&range=10":                    "target=none",
		"weapon=IS ER Large Laser&range=8":         "target=6",
		"weapon=ER Large Laser&range=8":            "target=4",
		"weapon=LRM 20&range=2&force=inner-sphere": "target=9",
		"weapon=LRM 20&range=2":                    "target=4",
	} {
		booktest.Expect(t, "to-hit?gunnery=4&"+query, want)
	}
}

// An Inner Sphere weapon's name gives that weapon's own ranges, or nothing. It never gives a Clan weapon's.
func TestNoInnerSphereWeaponIsTakenForAnother(t *testing.T) {
	engine := booktest.Engine(t)
	for _, row := range booktest.SharedCSV(t, "record-sheets/weapons.csv") {
		if row["tech"] == "clan" {
			continue
		}
		answer, err := engine.AskLink("to-hit?force=inner-sphere&weapon=" + row["name"])
		if err != nil {
			if row["bundled_units"] != "0" && row["long"] != "" && row["bv_role"] == "weapon" {
				t.Errorf("%s, which a bundled 'Mech carries, is refused: %v", row["name"], err)
			}
			continue
		}
		_, rest, _ := strings.Cut(answer.Link, "weapon=")
		id, _, _ := strings.Cut(rest, "&")
		weapon := book.Peek[*book.Equipment](booktest.Site(t).Book, id)
		if strconv.Itoa(weapon.Long) != row["long"] || weapon.Tech == "clan" && len(answer.Notices) == 0 {
			t.Errorf("for an Inner Sphere force, %s is answered as %s", row["name"], answer.Link)
		}
	}
}

func TestASiteMayAddAnInnerSphereWeapon(t *testing.T) {
	const ppc = "[[equipment]]\nid = \"our-ppc\"\nname = \"PPC\"\ntype = \"weapon\"\n" +
		"minimum = 3\nshort = 6\nmedium = 12\nlong = 18\n"
	site := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/ppc.toml": ppc})
	answer, roll := booktest.Ask[battle.Roll](t, site.Engine, "to-hit?gunnery=3&weapon=PPC&range=2&force=inner-sphere")
	if *roll.Target != 5 || len(answer.Notices) > 0 {
		t.Errorf("the target is %d with the notices %q, want 5 and none", *roll.Target, answer.Notices)
	}
}

func TestOneSidesBreachIsTheOthersMelee(t *testing.T) {
	booktest.Expect(t, "honor?force=wolf&enemy=inner-sphere&enemy.zellbrigen=broken-by-self", "melee=true; may.join=true")
}

func TestAShotOutOfRangeAsksWhatCouldForbidIt(t *testing.T) {
	const shot = "to-hit?weapon=er-small-laser&range=7&force=adder-kappa-417th&enemy=wolf-theta-2nd"
	answer, err := booktest.Engine(t).AskLink(shot)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(answer.Open, "target.type") {
		t.Errorf("the open facts are %v", answer.Open)
	}
	booktest.Expect(t, shot, "target=none; why=Out of range")
	booktest.Expect(t, shot+"&target.type=vehicle", "target=none; why=Not allowed")
}
