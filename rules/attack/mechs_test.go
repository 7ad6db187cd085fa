package attack_test

import (
	"fmt"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/attack"
	"loremaster/rules/book"
)

func TestAMechFiresItsOwnWeapon(t *testing.T) {
	for link, want := range map[string]string{
		// The Inner Sphere's LRM 20 has a minimum range of 6, and the Clans' has none.
		"attack?mech=Atlas+AS7-D&weapon=LRM+20&range=3&rolled=2":       "target=8",
		"attack?mech=Timber+Wolf+Prime&weapon=LRM+20&range=3&rolled=2": "target=4",
		// The Warhawk has a targeting computer.
		"attack?mech=Warhawk+Prime&weapon=ER+PPC&range=3&rolled=3,7": "target=3; damage=15",
		"attack?weapon=ultra-ac-20&shots=2&range=3&rolled=9,8,7,12":  "hits=2; damage=40; heat=14; locations.2.damage=20",
		"attack?weapon=ultra-ac-20&shots=2&range=3&rolled=2":         "jammed=true",
		"attack?weapon=lb-10-x-ac&ammo=cluster&range=3&rolled=3,7":   "target=3; hits=6; damage=6; locations.6.damage=1",
	} {
		booktest.Expect(t, link+"&seed=a", want)
	}
	for link, words := range map[string]string{
		"attack?mech=Atlas+AS7-D&weapon=er-ppc&range=3": "has no ER PPC",
		"attack?weapon=er-ppc&shots=2&range=3":          "fires at most 1",
		"attack?weapon=er-ppc&ammo=cluster&range=3":     `no "cluster" ammunition`,
		"attack?range=3": "this is needed",
	} {
		booktest.Refuses(t, booktest.Engine(t), link, words)
	}
}

func TestAnyMechsHeatAddsUp(t *testing.T) {
	// An AC/20, an LRM 20, an SRM 6 and four medium lasers, on 20 single sinks.
	booktest.Expect(t, "mech-heat?mech=Atlas+AS7-D&move=run", "weapons=29; movement=2; dissipation=20; heat=11; damage=72")
	booktest.Expect(t, "mech-heat?mech=Atlas+AS7-D&fire=Medium+Laser,LRM+20", "weapons=9")
	booktest.Expect(t, "mech-heat?mech=Dire+Wolf+Prime&fire=Ultra+AC/5,Ultra+AC/5,Ultra+AC/5", "weapons=3; damage=15")
}

func TestTheHeatToolAgreesWithTheSheet(t *testing.T) {
	engine := booktest.Engine(t)
	for _, unit := range book.All[*book.Unit](engine.Book) {
		_, tool := booktest.Ask[attack.HeatResult](t, engine, "mech-heat?fire=none&move=run&heat=29&mech="+unit.ID)
		link := "record-sheet?seed=a&mech=" + unit.ID
		for _, action := range []string{"do=move&do.mode=run", "do=correct&do.what=heat&do.to=29"} {
			answer, err := engine.AskLink(link + "&" + action)
			if err != nil {
				t.Fatal(err)
			}
			link = answer.Link
		}
		booktest.Expect(t, link+"&do=end-turn", fmt.Sprint("heat=", tool.Heat))
	}
}

func TestThePilotingToolHasTheStandardModifiers(t *testing.T) {
	for query, target := range map[string]int{
		"damage=19":                            5,
		"damage=20&hits.gyro=1":                5 + 1 + 3,
		"hits.hips=1&hits.actuators=2":         5 + 2 + 2,
		"legs.lost=1&event=standing-up":        5 + 5,
		"event=shut-down":                      5 + 3,
		"mech=Goliath":                         5 - 2,
		"mech=Goliath&legs.lost=1":             5,
		"mech=Goliath&legs.lost=2&piloting=3":  3 + 5,
		"event=Entered+depth+1+water&damage=0": 5 - 1,
	} {
		booktest.Expect(t, "piloting?"+query, fmt.Sprint("target=", target))
	}
	booktest.Expect(t, "piloting?hits.gyro=2", "why=It falls; chance=0")
	booktest.Refuses(t, booktest.Engine(t), "piloting?legs.lost=1&hits.hips=2", "more damage than 2 legs can take")
}

func TestAPointHasARecordSheet(t *testing.T) {
	booktest.Expect(t, "record-sheet?mech=Elemental&do=damage&do.trooper=2&do.amount=4", "left=[11 7 11 11 11]; destroyed=false")
}
