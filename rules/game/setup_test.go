package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/force"
	"loremaster/rules/game"
	"loremaster/rules/scenario"
)

const clans = "game?a.force=wolf&b.force=falcon&type=stand-up-fight&nova=no&"

func TestLockingMovesNothing(t *testing.T) {
	for seed := range booktest.Sample(12, 200) {
		for _, size := range []string{"", "&size=binary", "&size=lance", "&even=no"} {
			p := openPage(t, fmt.Sprint("game?seed=", seed+1, size))
			whole := func() string { return scene(p.game()) + forceOf(p.game().Sides[0]) + forceOf(p.game().Sides[1]) }
			before := whole()
			for _, last := range []bool{true, false, true} {
				locks := p.controls("Lock ")
				if len(locks) == 0 {
					break // a Trial
				}
				if last {
					slices.Reverse(locks)
				}
				if p.use(locks[0]); whole() != before {
					t.Fatalf("%s\nwas %s\n is %s", p.answer.Link, before, whole())
				}
			}
		}
	}
}

func TestChangingOneSideLeavesTheOther(t *testing.T) {
	// The Adders' Keshik is always front-line and elite, and Xi Galaxy is second-line.
	for seed := range booktest.Sample(10, 100) {
		p := openPage(t, fmt.Sprint("game?type=stand-up-fight&seed=", seed))
		before := forceOf(p.game().Sides[0])
		for _, formation := range []string{"adder-command", "adder-xi", p.game().Sides[0].Force.Force, "wolf", ""} {
			if now := forceOf(p.edit("b.force", formation).game().Sides[0]); now != before {
				t.Fatalf("%s\nwas %s\n is %s", p.answer.Link, before, now)
			}
		}
	}
	p := openPage(t, "game?type=stand-up-fight&a.force=wolf&b.force=falcon&seed=3").edit("b.force", "adder-command")
	if sides := p.press("Match the sides again").game().Sides; sides[0].Experience != "elite" || sides[0].Line != "front" {
		t.Errorf("matched again, the Wolves are %s", forceOf(sides[0]))
	}
}

func TestRerollingAMechMovesNoOther(t *testing.T) {
	for seed := range booktest.Sample(6, 50) {
		p := openPage(t, fmt.Sprint(clans, "balance=bv&seed=", seed))
		was := p.game()
		rerolls := p.controls("Reroll ")
		now := p.use(rerolls[len(rerolls)-1]).game()
		allButLast := func(g *game.Game) string {
			second := forceOf(g.Sides[1])
			return scene(g) + forceOf(g.Sides[0]) + second[:strings.LastIndex(second, ";")]
		}
		if allButLast(was) != allButLast(now) {
			t.Errorf("%s\nwas %s\n is %s", p.answer.Link, allButLast(was), allButLast(now))
		}
	}
}

func TestTheBidToolFieldsWhatWasBid(t *testing.T) {
	for seed := range 20 {
		p := openPage(t, fmt.Sprint("bid?size=binary&seed=", seed)).press("Bid 9", "Bid 7", "Pass", "Set up this game")
		if sides := p.game().Sides; sides[1].Units != 7 || sides[1].Bid != "some" || sides[0].Units != 10 {
			t.Errorf("%s fields %d against %d", p.answer.Link, sides[1].Units, sides[0].Units)
		}
	}
	p := openPage(t, "bid?units=13&type=chase&seed=a").press("Bid 6", "Pass", "Set up this game")
	if sides := p.game().Sides; sides[0].Units != 6 || sides[0].Bid != "half" || sides[1].Units != 26 {
		t.Errorf("%s fields %d against %d", p.answer.Link, sides[0].Units, sides[1].Units)
	}
}

func TestAnOwnedListIsBidFromItsOwnNumber(t *testing.T) {
	p := openPage(t, clans+"seed=1").edit("a.mechs", "4x Mad Cat Prime, 3x Adder B, 3x Ryoken A").press("Bid for the attack")
	if bids := p.controls("Bid "); attr(bids[0], "aria-label") != "Bid 9 units" {
		t.Errorf("the highest bid is %q", attr(bids[0], "aria-label"))
	}
	if sides := p.press("Bid 8", "Pass").game().Sides; sides[0].Units != 8 || sides[1].Units != 10 {
		t.Errorf("%d attack %d", sides[0].Units, sides[1].Units)
	}
	booktest.Refuses(t, booktest.Engine(t), clans+"seed=1&a.mechs=3x Adder&bids=4", "cannot bid 4")
}

// With these dice a 2D6 of 8 is Regular, and the 10 that a bid of half makes it is Veteran.
func TestAnUnlockedMechLeavesTheBidItsBonus(t *testing.T) {
	p := openPage(t, "game?seed=1")
	plain := openPage(t, p.answer.Link).press("Bid for the attack", "Bid 2", "Pass").game().Sides[0]
	locked := p.press("Lock ", "Lock ", "Bid for the attack", "Bid 2", "Pass").game().Sides[0]
	if locked.Experience != "veteran" || forceOf(locked) != forceOf(plain) {
		t.Errorf("after a lock it is %s\nand without one %s", forceOf(locked), forceOf(plain))
	}
}

func TestTheBidderPicksWhoStays(t *testing.T) {
	p := openPage(t, clans+"weight=heavy&experience=regular&seed=5")
	mechs := p.game().Sides[0].Mechs()
	fielded := func(places ...int) {
		t.Helper()
		var want, got []string
		for _, place := range places {
			want = append(want, fmt.Sprint(mechs[place-1].Name, *mechs[place-1].BV))
		}
		for _, unit := range p.game().Sides[0].Mechs() {
			got = append(got, fmt.Sprint(unit.Name, *unit.BV))
		}
		if !slices.Equal(got, want) || len(p.answer.Notices) > 0 {
			t.Errorf("%s fields %v, want %v; notices %q", p.answer.Link, got, want, p.answer.Notices)
		}
	}
	p.press("Lock "+mechs[0].Name+", place 1", "Lock "+mechs[1].Name+", place 2", "Bid for the attack", "Bid 3", "Pass")
	fielded(1, 2, 5)
	p.says(fmt.Sprint("BV ", *mechs[2].BV, " Given up"), fmt.Sprint("BV ", *mechs[0].BV+*mechs[1].BV+*mechs[4].BV))
	p.use(p.unitButtons()[4])
	fielded(1, 2, 3)
	p.use(p.unitButtons()[3])
	fielded(1, 2, 4)
	if units := p.press("Start the battle").game().Battle.Units[0]; len(units) != 3 || units[2].Name != mechs[3].Name {
		t.Errorf("the battle has %v", units)
	}
}

func TestAChangeThatVoidsABidClearsIt(t *testing.T) {
	for _, change := range [][2]string{
		{"b.force", "inner-sphere"}, {"type", "trial-of-position"}, {"type", "chase"}, {"size", "binary"},
		{"a.mechs", "2x Adder"}, {"seed", ""},
	} {
		p := openPage(t, "game?a.force=wolf&b.force=wolf&type=extraction&seed=2").press("Bid for the attack", "Bid 3", "Pass")
		p.edit(change[0], change[1]).says("The bids are cleared")
		if g := p.game(); g.Bidding != nil || g.Sides[0].Bid != "none" || strings.Contains(p.answer.Link, "give=") {
			t.Errorf("with %v the game is %s", change, p.answer.Link)
		}
	}
	p := openPage(t, clans+"seed=2").press("Bid for the attack", "Bid 3", "Pass", "Set-up", "Reroll Star 1")
	if p.edit("terrain", "urban").edit("a.name", "Ann").game().Sides[0].Units != 3 {
		t.Errorf("a reroll, the terrain or a name has cleared the bid: %s", p.answer.Link)
	}
}

func TestANovaIsBidUnitByUnit(t *testing.T) {
	p := openPage(t, "game?seed=12")
	if side := p.game().Sides[0]; !side.Stars[0].Nova || side.Units != 10 {
		t.Fatalf("seed 12 gives %s", forceOf(side))
	}
	p.press("Bid for the attack").says("fewer than 10 units").press("Bid 7", "Pass").says("7 of 10 units")
	if side := p.game().Sides[0]; side.Units != 7 || len(side.Mechs())+side.Points() != 7 || side.Bid != "some" {
		t.Errorf("it fields %s", forceOf(side))
	}
}

func TestAScenarioKeepsAllOfItselfWhenForcesAreAdded(t *testing.T) {
	links := []string{"type=hold-the-line&units=12&experience=veteran&seed=3", "type=chase&units=21&rolled=3,4,5&seed=b"}
	for seed := range 10 {
		links = append(links, fmt.Sprint("type=extraction&experience=green&units=", 5+3*seed, "&seed=", seed))
	}
	for _, link := range links {
		p := openPage(t, "scenario?"+link)
		was := p.answer.Result.(*scenario.Result)
		g := p.press("Add the forces").game()
		byRole := map[string]*game.Side{g.Sides[0].Role: g.Sides[0], g.Sides[1].Role: g.Sides[1]}
		for role, want := range map[string]scenario.Side{"attacker": was.Attacker, "defender": was.Defender} {
			if side := byRole[role]; side.Units != want.Units || want.Experience != "" && side.Experience != want.Experience {
				t.Errorf("%s: the %s is %d %s, want %v", link, role, side.Units, side.Experience, want)
			}
		}
		sameEdges := g.Setup.PicksEdge == was.Setup.PicksEdge || strings.Contains(p.text(), "with no roll-off")
		if g.Type != was.Type || !slices.Equal(g.Mapsheets, was.Mapsheets) || g.Setup.LaysFirst != was.Setup.LaysFirst || !sameEdges {
			t.Errorf("%s became %s", link, scene(g))
		}
	}
}

func TestTheMegaMekFileHasEveryUnit(t *testing.T) {
	for _, link := range []string{"game?seed=12", clans + "weight=elemental&seed=1"} {
		p := openPage(t, link).says("In the MegaMek file each Point is Elemental Battle Armor")
		file, sides := p.export("mul"), p.game().Sides
		points := strings.Count(file, `chassis="Elemental Battle Armor" model="[Laser](Sqd5)"`)
		if strings.Count(file, "<entity ") != sides[0].Units+sides[1].Units || points != sides[0].Points()+sides[1].Points() {
			t.Errorf("%s gives\n%s", link, file)
		}
	}
	openPage(t, "game?seed=1&a.mechs=Homebrew 55t").says("MegaMek may not know it")
}

func TestMercenariesHaveNoClanRanks(t *testing.T) {
	for _, size := range []string{"", "star", "binary", "lance", "company"} {
		file := openPage(t, "game?seed=1&type=stand-up-fight&a.force=mercenary&b.force=wolf&size="+size).export("mul-1")
		if strings.Contains(file, "Star C") || !strings.Contains(file, `name="MechWarrior`) {
			t.Errorf("size %q gives\n%s", size, file)
		}
	}
}

// withinFivePercent is worked out from the units, by the ratios that the manual gives.
func withinFivePercent(g *game.Game) bool {
	const pointValue = 447
	byRole := map[string]float64{}
	for _, side := range g.Sides {
		total := pointValue * side.Points()
		for _, unit := range side.Mechs() {
			total += *unit.BV
		}
		if total != *side.BV {
			return false
		}
		byRole[side.Role] = float64(total)
	}
	ratio := byRole["attacker"] / byRole["defender"]
	switch g.Type {
	case "hold-the-line":
		ratio /= 2
	case "chase":
		ratio *= 2
	}
	return ratio <= 1.05 && ratio >= 1/1.05
}

func TestBalanceBringsTheSidesWithinFivePercent(t *testing.T) {
	engine, games := booktest.Engine(t), booktest.Sample(20, 200)
	for _, query := range []string{"", "size=binary", "size=trinary", "even=no", "type=hold-the-line", "type=chase", "size=lance"} {
		balanced := 0
		for seed := range games {
			answer, g := booktest.Ask[*game.Game](t, engine, fmt.Sprint("game?balance=bv&", query, "&seed=", seed))
			text, _ := answer.Export("text")
			if withinFivePercent(g) {
				balanced++
			}
			if withinFivePercent(g) == strings.Contains(text, "Not balanced") {
				t.Errorf("%s says\n%s", answer.Link, text)
			}
			// Its units are those that the same rerolls give without any balancing.
			_, plain := booktest.Ask[*game.Game](t, engine, answer.Link+"&rev=&balance=&type="+g.Type)
			if forceOf(plain.Sides[0])+forceOf(plain.Sides[1]) != forceOf(g.Sides[0])+forceOf(g.Sides[1]) {
				t.Errorf("%s has units that no reroll gives", answer.Link)
			}
		}
		t.Logf("%q: %d of %d", query, balanced, games)
		if 100*balanced < 95*games {
			t.Errorf("%q: only %d of %d games are balanced", query, balanced, games)
		}
	}
}

func TestBalanceSaysWhenItCannotAndHowItCountsElementals(t *testing.T) {
	const balance = "game?balance=bv&seed=12&"
	openPage(t, balance+"type=stand-up-fight&a.mechs=Dire Wolf 1/1&b.mechs=Fire Moth 5/6").says("Not balanced")
	openPage(t, balance+"type=stand-up-fight&a.mechs=Homebrew 50t").says("cannot be balanced")
	openPage(t, balance+"type=trial-of-position").says("cannot be balanced")
	openPage(t, balance+"nova=yes").says("Balanced.", "Each Point counts as standard Elementals with Gunnery 4: BV 447")
}

// The published value of a Timber Wolf Prime is 2,737, and skills of 3/4 multiply it by 1.32.
func TestAForceGivesBattleValuesAdjustedForSkills(t *testing.T) {
	_, raised := booktest.Ask[*force.Force](t, booktest.Engine(t), "force?force=wolf&seed=a&mechs=Timber Wolf 4/5, Timber Wolf 3/4")
	if mechs := raised.Mechs(); *mechs[0].BV != 2737 || *mechs[1].BV != 3613 {
		t.Errorf("the values are %d and %d", *mechs[0].BV, *mechs[1].BV)
	}
}
