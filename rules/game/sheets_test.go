package game_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Gunnery 3, +1 for walking, +2 for medium range and +2 for a target that moved 5 hexes make 8.
func TestTheToHitNumberUsesBothSheets(t *testing.T) {
	const laser = "ER Large Laser"
	number := func(p *page) string {
		t.Helper()
		words := wordsOf(p.controls(laser)[0])
		return words[len(words)-3:]
	}
	p := started(t, "type=stand-up-fight").press("Attack").edit("foe", "b1").
		press("Walk").edit("range", "10").edit("target.hexes", "5")
	if !strings.HasSuffix(number(p), "8+") {
		t.Errorf("the laser needs %s", number(p))
	}
	// Heat 8 adds 1, and a prone target that is not adjacent 1 more.
	p.lay("do=sheet-correct&do.unit=a1&do.what=heat&do.to=8").lay("do=sheet-correct&do.unit=b1&do.what=prone&do.to=1")
	if number(p) != "10+" {
		t.Errorf("hot, and against a prone target, the laser needs %s", number(p))
	}
	// The Summoner has Gunnery 4, and has not moved.
	p.edit("who", "b2").edit("foe", "a2").edit("range", "3")
	if words := wordsOf(p.controls("ER PPC")[0]); !strings.HasSuffix(words, "4+") {
		t.Errorf("the other side's PPC reads %q", words)
	}
}

// Gunnery 3, +1 for walking and +2 for medium range make 6. The Horses' Epsilon Galaxy adds 1 beyond short range,
// and the Spirits' Upsilon Galaxy is 1 harder to hit.
func TestTheToHitNumberUsesBothFormations(t *testing.T) {
	for sides, want := range map[string]string{
		"": "6+", "a.force=horses-epsilon": "7+", "b.force=horses-epsilon": "6+", "a.force=horses-epsilon&b.force=spirit-upsilon": "8+",
	} {
		p := started(t, "type=stand-up-fight&"+sides).press("Attack").edit("foe", "b1").press("Walk").edit("range", "10")
		if words := wordsOf(p.edit("target.hexes", "0").controls("ER Large Laser")[0]); !strings.HasSuffix(words, want) {
			t.Errorf("%s: the sheet reads %q, want %s", sides, words, want)
		}
	}
}

// A Summoner Prime has 182 points of armor, and a Clan ER large laser does 10 damage for 12 heat.
func TestDamageLandsOnTheTargetsSheet(t *testing.T) {
	p := started(t, "type=stand-up-fight").press("Roll Initiative", "Attack").
		edit("foe", "b2").edit("range", "3").press("ER Large Laser")
	p.lay(attr(p.controls("Fire 1 weapon")[0], "data-set") + "&rolled=9,7").
		says("Summoner Prime (B2): Center torso: 10 to the armor")
	units := p.game().Battle.Units
	if hit := units[1][1].Sheet; hit.Armor != 172 || units[0][0].Dealt != 10 || units[1][0].Sheet != nil {
		t.Errorf("the target has %+v, and the attacker has dealt %d", hit, units[0][0].Dealt)
	}
	if strings.Contains(p.answer.Link, "rolled=") {
		t.Errorf("the dice of one action are in the link %s", p.answer.Link)
	}
	if p.press("Undo").game().Battle.Units[1][1].Sheet != nil {
		t.Error("Undo has left the damage")
	}
}

func TestASheetCripplesAndDestroysItsUnit(t *testing.T) {
	p := started(t, "type=breakthrough").lay("do=sheet-damage&do.unit=a1&do.at=LL&do.amount=48").says("(A1) is crippled")
	p.lay("do=sheet-damage&do.unit=a1&do.at=CT&do.amount=99").says("(A1) is destroyed").mark("gone", "a2", "a3").ended("attacker")
	if points := p.game().Battle.Verdict.Points; points.Defender != 3 {
		t.Errorf("the points are %+v", points)
	}
}

// A Timber Wolf Prime sheds 34 heat, and its two large and two medium ER lasers build 34. Running adds 2.
func TestTheTurnEndsOnEverySheet(t *testing.T) {
	p := started(t, "type=stand-up-fight").press("Roll Initiative", "Attack").edit("foe", "b1").press("Run").edit("range", "15")
	for _, weapon := range []string{"ER Large Laser LA", "ER Large Laser RA", "ER Medium Laser LA", "ER Medium Laser RA"} {
		p.press(weapon)
	}
	p.edit("target.hexes", "10").press("Fire 4 weapons").edit("who", "a2").edit("foe", "b1")
	if !strings.Contains(p.answer.Link, "target.hexes=10") {
		t.Errorf("the target's movement is forgotten: %s", p.answer.Link)
	}
	p.press("Turn", "Next turn")
	if sheet := p.game().Battle.Units[0][0].Sheet; sheet.Heat != 2 || strings.Contains(p.answer.Link, "hexes") {
		t.Errorf("the sheet is %+v in %s", sheet, p.answer.Link)
	}
}

func TestAPointFiresAndIsFiredOn(t *testing.T) {
	p := openPage(t, clans+"attacker=1&a.weight=elemental&b.mechs=Summoner 4/5&size=star&seed=a").press("Start the battle", "Attack")
	// With five troopers a 12 hits five times, for 3 each.
	p.edit("foe", "b1").edit("range", "1")
	p.lay(attr(p.controls("Small Laser")[0], "data-set") + "&rolled=9,12,7,7,6,8,10").says("It has fired in this turn")
	if units := p.game().Battle.Units; units[1][0].Sheet.Armor != 182-15 {
		t.Errorf("the 'Mech has %+v", units[1][0].Sheet)
	}
	p.edit("who", "b1").edit("foe", "a1").edit("range", "2").neverSays("breaks zellbrigen").press("ER PPC")
	troopers := p.lay(attr(p.controls("Fire 1")[0], "data-set") + "&rolled=12").game().Battle.Units[0][0].Troopers
	if strings.Count(fmt.Sprint(troopers), "11") != 4 || !strings.Contains(fmt.Sprint(troopers), "0") {
		t.Errorf("a PPC leaves the troopers with %v", troopers)
	}
}

func TestALongGameIsSplitIntoCodesThatJoinUp(t *testing.T) {
	answer := booktest.LongGame(t, 1)
	logOf := func(link string) string {
		_, args, _ := tool.ParseLink(link)
		at := slices.IndexFunc(args, func(arg tool.Arg) bool { return arg.Name == "log" })
		return strings.TrimSuffix(args[at].Value, "Z")
	}
	codes, joined := booktest.Codes(t, answer.Link), ""
	for _, code := range codes {
		if len(code) > 2000 {
			t.Errorf("a code has %d characters", len(code))
		}
		joined += logOf(code)
	}
	if len(codes) < 2 || joined != logOf(answer.Link) {
		t.Fatalf("%d codes hold %s", len(codes), joined)
	}
	booktest.Refuses(t, booktest.Engine(t), codes[1], "scan the earlier codes first")
}

// BenchmarkTap is what a tap costs natively, with two Trinaries after 15 turns: the answer and its HTML.
func BenchmarkTap(b *testing.B) {
	engine := booktest.Engine(b)
	link := booktest.LongGame(b, 15).Link + "&rev=&panel=attack&sheet=fire&who=a1&foe=b2&range=6"
	b.ReportAllocs()
	for b.Loop() {
		answer, _ := booktest.Ask[any](b, engine, link)
		view.HTML{}.Write(view.Group(answer.View(), answer.Form()))
	}
	b.ReportMetric(float64(len(link)), "B/link")
}

func TestALinkPostedAfterAnAttackGivesNoWarning(t *testing.T) {
	p := started(t, "type=stand-up-fight").press("Roll Initiative").lay("do=attack&do.unit=a1&do.target=b1").replays()
	p.press("Attack").edit("foe", "b2").edit("range", "3").press("ER Large Laser", "Fire 1 weapon").replays()
	if p.visit(p.answer.Link + "&panel=report").answer.Changed {
		t.Errorf("%s depends on the panel", p.answer.Link)
	}
}
