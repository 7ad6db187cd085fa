package game_test

import (
	"strings"
	"testing"

	"loremaster/rules/tool"
)

// started is a battle in which Player 1, with the units a1 to a3, attacks.
func started(t testing.TB, query string) *page {
	t.Helper()
	const sides = "a.force=wolf&b.force=falcon&attacker=1&a.mechs=3x Timber Wolf 3/4&b.mechs=2x Summoner 4/5&seed=a&"
	return openPage(t, "game?"+sides+query).press("Start the battle")
}

func (p *page) ended(winner string) *page {
	p.Helper()
	g := p.game()
	if g.Battle.Verdict == nil || g.Battle.Verdict.Winner != winner || (g.Stage == "result") != (winner != "undecided") {
		p.Errorf("%s is at the %s with %+v, want %s", p.answer.Link, g.Stage, g.Battle.Verdict, winner)
	}
	return p
}

func TestAFlankerAloneLoses(t *testing.T) {
	p := started(t, "type=stand-up-fight").mark("away", "a1").mark("destroyed", "a2").ended("undecided")
	p.mark("destroyed", "a3").ended("defender").press("See the result").says("Player 2 wins", "count as having retreated")
}

func TestAnExtractionAsksAboutTheTarget(t *testing.T) {
	p := started(t, "type=extraction").mark("gone", "a1", "a2", "a3").says("Did Timber Wolf Prime (A1) carry the target out?")
	if p.game().Battle.Verdict != nil {
		t.Errorf("the verdict is %+v before any answer", p.game().Battle.Verdict)
	}
	p.press("No", "Yes").ended("attacker").press("Undo", "No", "No").ended("defender")
	started(t, "type=extraction").mark("destroyed", "b1", "b2").ended("undecided").mark("gone", "a2").press("Yes").ended("attacker")
}

func TestHoldTheLineEndsOnTheDefendersKills(t *testing.T) {
	started(t, "type=hold-the-line").mark("destroyed", "a1").ended("undecided").mark("forced", "a2").ended("defender")
	started(t, "type=hold-the-line&attacker=2").mark("destroyed", "b1", "b2").ended("defender").says("Player 1 wins")
}

// By the manual's table: 2 for each unit out and 1 for each kill, against 3 for each unit stopped.
func TestABreakthroughCountsEachUnitOnce(t *testing.T) {
	p := started(t, "type=breakthrough").mark("crippled", "a1").press("Roll Initiative", "Next turn").mark("destroyed", "a1")
	p.mark("gone", "a2").ended("undecided").mark("gone", "a3").ended("attacker")
	if points := p.game().Battle.Verdict.Points; points.Attacker != 4 || points.Defender != 3 {
		t.Errorf("the points are %+v", points)
	}
	started(t, "type=breakthrough").mark("gone", "a1", "a2", "a3").ended("attacker").says("a complete victory")
}

func TestEachCandidateHasAResult(t *testing.T) {
	p := openPage(t, "game?type=trial-of-position&candidates=2&attacker=1&seed=a").press("Start the battle")
	p.mark("destroyed", "b1").mark("gone", "b2").mark("destroyed", "a2").ended("undecided").mark("gone", "a1").ended("split")
	p.says("Candidate 1: Star Commander, a complete victory; Candidate 2: no rank")
}

func TestAKillInAMeleeIsAskedAbout(t *testing.T) {
	p := openPage(t, "game?type=trial-of-position&candidates=2&attacker=1&seed=a").press("Start the battle", "Attack")
	p.edit("foe", "b5").says("the Trial would be a melee").press("Record an attack").mark("destroyed", "b5").says("Who defeated")
	if kills := p.press("Candidate 1").game().Battle.Verdict.Candidates; kills[0].Kills != 1 || kills[1].Kills != 0 {
		t.Errorf("the kills are %+v", kills)
	}
}

func TestASavedBattleHasItsWholeGame(t *testing.T) {
	p := openPage(t, "game?type=chase&seed=4&a.name=Ann&b.name=Bo&rolled=3,9")
	was := p.game()
	file := p.press("Start the battle", "Take the automatic win").mark("destroyed", "b1").export("save")
	again := openPage(t, "game?"+tool.Query("save", file)).press("Report").says("Ann", "Bo", was.Mapsheets[0])
	for i, side := range again.game().Sides {
		if forceOf(side) != forceOf(was.Sides[i]) || len(again.answer.Notices) > 0 {
			t.Errorf("it was %s\nand is %s; notices %q", forceOf(was.Sides[i]), forceOf(side), again.answer.Notices)
		}
	}
	if back := again.press("Turn", "Undo", "Undo", "Undo").game(); back.Stage != "set-up" || scene(back) != scene(was) {
		t.Errorf("undone, it is %s", again.answer.Link)
	}
}

func TestABattleKeepsItsUnitsWhenTheSetUpChanges(t *testing.T) {
	p := started(t, "type=stand-up-fight").mark("destroyed", "a3").lay("a.mechs=Adder").says("The set-up has changed")
	if units := p.game().Battle.Units[0]; len(units) != 3 || units[2].Name != "Timber Wolf Prime" || units[2].Status != "destroyed" {
		t.Errorf("the units are %v", units)
	}
}

func TestAShotThatBreaksZellbrigenIsWarnedOf(t *testing.T) {
	const warning = "This attack breaks zellbrigen"
	p := started(t, "type=stand-up-fight").press("Attack").edit("foe", "b1").neverSays(warning).press("Declare a duel")
	p.neverSays(warning).edit("foe", "b2").says(warning, "has not interfered")
	p.edit("who", "a2").neverSays(warning).edit("foe", "b1").says(warning, "is in a duel with Timber Wolf Prime (A1)")
	// A duelist may answer an enemy who interferes, and strict warriors keep the code all the same.
	p.edit("who", "b2").edit("foe", "a1").says(warning).press("Record an attack")
	p.edit("who", "a1").edit("foe", "b2").neverSays(warning).edit("who", "a2").edit("foe", "b1").says(warning)
	p.mark("crippled", "a1").press("Attack").neverSays(warning)
	report := p.export("markdown")
	for _, want := range []string{"Timber Wolf Prime (A1) against Summoner Prime (B1)", "(B2) breaks zellbrigen", "/r/zellbrigen/"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
}

func TestABreachFreesLiberalWarriors(t *testing.T) {
	p := started(t, "type=stand-up-fight&b.force=inner-sphere").press("Attack").edit("foe", "b1").press("Declare a duel")
	p.edit("who", "b2").edit("foe", "a1").says("breaks zellbrigen").press("Record an attack")
	p.edit("who", "a2").edit("foe", "b1").neverSays("This attack breaks")
}

func TestSealedOrdersStayOnTheirOwnPhone(t *testing.T) {
	p := started(t, "type=stand-up-fight&abilities=off-map").press("Attack")
	p.lay(tool.Query("do", "orders", "do.side", "1", "do.unit", "Timber Wolf Prime (A1)", "do.weight", "heavy") +
		"&do.exit=0101&do.entry=1517&do.distance=8&do.mp=8")
	if strings.Contains(p.answer.Link+p.export("markdown"), "1517") || p.game().Battle.Units[0][0].Status != "away" {
		t.Errorf("the link is %s", p.answer.Link)
	}
	other := openPage(t, p.answer.Link).press("Turn", "Roll Initiative", "Next turn", "Roll Initiative")
	other.says("sealed on another device")
	p.visit(other.answer.Link + "&" + p.answer.Secrets()).press("Reveal due orders").says("return at 1517")
	if status := p.game().Battle.Units[0][0].Status; status != "fighting" {
		t.Errorf("the flanker is %s", status)
	}
}
