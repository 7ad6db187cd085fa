package attack_test

import (
	"strconv"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/attack"
	"loremaster/rules/book"
)

// The expected values are the manual's, or worked by hand from the tables.
func TestWeapons(t *testing.T) {
	for _, each := range []struct{ query, want string }{
		{"weapon=HLL&gunnery=3&range=5", "target=4"},
		{"weapon=HLL&gunnery=3&range=6", "target=6"},
		{"weapon=HLL&gunnery=3&range=11", "target=8"},
		{"weapon=HLL&gunnery=3&range=16", "target=none; heat=0; expected=0"},
		{"weapon=HLL&range=10&rolled=6", "target=7; hit=false; damage=0; heat=18"},
		{"weapon=HLL&range=10&rolled=7,12", "hit=true; damage=16; heat=18; locations.1.location=Head; expected=9.3333"},
		{
			"weapon=er-ppc&range=1&side=rear&rolled=9,2,12",
			"locations.1.location=Center Torso (rear); locations.1.critical=3 critical hits",
		},
		{"weapon=er-ppc&range=1&side=left&rolled=9,3", "locations.1.location=Left Leg; locations.1.critical=none"},
		{
			"weapon=lrm-20&range=7&rolled=8,7,7,3,12",
			"hits=12; locations.2.damage=5; locations.3.damage=2; locations.3.location=Head; locations.4=none",
		},
		{"weapon=srm-4&range=3&rolled=8,7,7,7,7", "hits=3; damage=6; locations.3.damage=2"},
		{"weapon=streak-srm-6&range=3&rolled=3", "hit=false; heat=0"},
		{"weapon=streak-srm-6&range=3&rolled=4&seed=a", "hits=6; damage=12; heat=4"},
		{"weapon=flamer&range=1&target.type=vehicle&rolled=9", "damage=2; locations.1=none"},
		// Two missiles hit on 15 of 36 rolls, after a to-hit roll made on 33.
		{"weapon=srm-2&range=1&seed=a", "odds.1.chance=0.0833; odds.3.hits=2; odds.3.chance=0.3819"},
		// 16 × 30/36 against 10 × 33/36; at 11 hexes, 16 × 10/36 against 10 × 26/36.
		{
			"weapon=HLL&versus=ERLL&range=1&seed=a",
			"by_range.5=13.3333; versus_by_range.5=9.1667; by_range.11=4.4444; versus_by_range.11=7.2222; by_range.16=0",
		},
		{"weapon=gauss-rifle&range=9&seed=a", "by_range.1=10.8333; by_range.3=13.75"},
	} {
		booktest.Expect(t, "attack?"+each.query, each.want)
	}
}

func TestTheComparisonSaysWhereEachWeaponLeads(t *testing.T) {
	text, _ := booktest.Expect(t, "attack?weapon=HLL&versus=ERLL&range=1", "target=5").Export("text")
	const want = "The Heavy Large Laser does more at range 1–10. The ER Large Laser does more at range 11–25."
	if !strings.Contains(text, want) {
		t.Errorf("want %q in:\n%s", want, text)
	}
}

// move is an action, with what it must lead to or, after "refused: ", the words of its refusal.
type move struct{ action, want string }

// play makes moves in turn.
func play(t *testing.T, query string, moves []move) {
	t.Helper()
	link := "battle-armor?range=1&seed=a&" + query
	for _, each := range moves {
		if words, refused := strings.CutPrefix(each.want, "refused: "); refused {
			booktest.Refuses(t, booktest.Engine(t), link+"&"+each.action, words)
		} else {
			link = booktest.Expect(t, link+"&"+each.action, each.want).Link
		}
	}
}

func TestGnome(t *testing.T) {
	play(t, "suit=gnome&weapon=advanced-srm-2", []move{
		{"do=fire&rolled=8,3", "last.listed=3; last.hits=4; last.damage=8; last.locations.4.damage=2"},
	})
	play(t, "suit=gnome&weapon=advanced-srm-2", []move{
		{"do=fire&rolled=8,7", "last.hits=6; salvos.advanced-srm-2=1"},
		{"do=fire&rolled=2", "last.hit=false; salvos.advanced-srm-2=0"},
		{"do=fire", "refused: no Advanced SRM 2 salvo left"},
		{"do=swarm&do.base=7", "refused: no leg or swarm attack"},
		{"do=undo", "salvos.advanced-srm-2=1"},
	})
	play(t, "suit=gnome&troopers=1", []move{
		{"do=fire&rolled=8,12,7", "last.hits=1; last.damage=5"},
		{"do=fire&range=7", "refused: out of range"},
		{"do=damage&do.amount=14", "left.1=1; active=1"},
		{"do=damage&do.amount=1&do.fire=yes", "left.1=0; active=0"},
		{"do=fire", "refused: no trooper is left"},
	})
	// Five troopers: 3 or 4 missiles on 6 rolls of 36, 6 on 20, 8 on 7 and 10 on 3.
	booktest.Expect(t, "battle-armor?suit=gnome&weapon=advanced-srm-2&range=1",
		"on_hit.1.hits=4; on_hit.1.chance=0.1667; on_hit.2.chance=0.5556; on_hit.3.chance=0.1944; "+
			"on_hit.4.hits=10; on_hit.4.chance=0.0833")
}

func TestSalamander(t *testing.T) {
	play(t, "suit=salamander", []move{
		{"do=fire&rolled=8,7", "last.listed=3; last.hits=6; last.damage=12"},
		{"do=damage&do.amount=4&do.fire=yes", "left.1=8"},
		{"do=damage&do.amount=7", "left.1=1"},
		{"do=damage&do.amount=1", "left.1=0; active=4"},
		{"do=fire&weapon=inferno-srm&rolled=8,12", "last.hits=4; last.damage=0"},
		{"do=fire", "refused: no Inferno SRM salvo left"},
		{"do=leg&do.base=5&rolled=4", "last.target=4; last.hit=true"},
		{"do=shed&do.base=9&rolled=9", "last.target=10; last.hit=false"},
	})
}

func TestHeat(t *testing.T) {
	for query, want := range map[string]string{
		"mech=Blood+Kite&move=jump":               "weapons=60; movement=3; dissipation=42; net=21; damage=99",
		"mech=Hellfire&move=run&fire=HLL,HML,HML": "weapons=32; net=0",
		"mech=Hellfire&fire=none&heat=10":         "net=-34; heat=0",
		"mech=Hellion+B&move=sprint&heat=2":       "weapons=49; movement=3; dissipation=26; heat=28",
	} {
		booktest.Expect(t, "mech-heat?"+query, want)
	}
	for query, words := range map[string]string{
		"mech=Hellfire&move=jump":     "no jump jets",
		"mech=Blood+Kite&move=sprint": "too slow to sprint",
		"mech=Hellfire&fire=HLL,HLL":  "no Heavy Large Laser left",
		"mech=Kodiak&fire=HLL":        "has no Heavy Large Laser",
	} {
		booktest.Refuses(t, booktest.Engine(t), "mech-heat?"+query, words)
	}
}

func TestEveryLoadoutFillsItsTonnageExactly(t *testing.T) {
	b, armed := booktest.Engine(t).Book, 0
	for _, unit := range book.All[*book.Unit](b) {
		if len(unit.Loadout) == 0 {
			continue
		}
		total, armor := 0.0, 0
		for _, part := range attack.Frame(b, unit).Masses {
			tons, _ := strconv.ParseFloat(string(part.Value), 64)
			total += tons
		}
		for _, mount := range unit.Loadout {
			_, tons := attack.Bulk(mount, book.Peek[*book.Equipment](b, mount.Item))
			total += tons
		}
		for _, location := range attack.Frame(b, unit).Locations {
			armor += location.Armor + location.Rear
		}
		printed := map[string]int{"Blood Kite": 240, "Hellfire": 173, "Hellion": 105}[unit.Chassis]
		armed++
		if total != float64(unit.Tons) || armor != printed {
			t.Errorf("%s has %g of %d tons, and %d of %d points of armor", unit.Name, total, unit.Tons, armor, printed)
		}
	}
	if armed != 5 {
		t.Errorf("%d units have a loadout, want 5", armed)
	}
}

func BenchmarkAttack(b *testing.B) {
	engine := booktest.Engine(b)
	for b.Loop() {
		answer, err := engine.AskLink("attack?weapon=lrm-20&versus=er-large-laser&range=7&seed=a")
		if err != nil || answer.View() == nil {
			b.Fatal(err)
		}
	}
}
