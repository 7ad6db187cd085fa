package crusade_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/crusade"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// player takes actions on a tracker, carrying the link from each answer to the next.
type player struct {
	testing.TB
	engine *tool.Engine
	answer *tool.Answer
}

func begin(t testing.TB, link string) *player {
	t.Helper()
	p := &player{TB: t, engine: booktest.Engine(t)}
	p.ask(link)
	return p
}

func newRoster(t testing.TB, units ...string) *player {
	t.Helper()
	p := begin(t, "roster?seed=test&do=start&do.name=Host&do.player=Ann&do.team=Pact")
	for i, keywords := range units {
		p.do(fmt.Sprintf("add name=Unit%d points=100 keywords=%s", i+1, keywords))
	}
	return p
}

func (p *player) ask(link string) {
	p.Helper()
	answer, err := p.engine.AskLink(link)
	if err != nil {
		p.Fatalf("%s: %v", link, err)
	}
	p.answer = answer
}

// link spells an action, written as "scar unit=1 rolled=3,6".
func (p *player) link(action string) string {
	words := strings.Fields(action)
	query := strings.Join(words, "&do.")
	return p.answer.Link + "&do=" + strings.Replace(query, "do.rolled=", "rolled=", 1)
}

func (p *player) do(actions ...string) *player {
	p.Helper()
	for _, action := range actions {
		p.ask(p.link(action))
	}
	return p
}

func (p *player) refuses(action, why string) {
	p.Helper()
	if _, err := p.engine.AskLink(p.link(action)); err == nil || !strings.Contains(err.Error(), why) {
		p.Errorf("%s: got %v, want a refusal that says %q", action, err, why)
	}
}

func (p *player) roster() *crusade.Roster { return p.answer.Result.(*crusade.Roster) }

func (p *player) export(format string) string {
	p.Helper()
	text, err := p.answer.Export(format)
	if err != nil {
		p.Fatal(err)
	}
	return text
}

// page returns the answer as a browser is given it.
func (p *player) page() string { return view.HTML{}.Write(p.answer.View()) }

func (p *player) expect(what string, got, want any) {
	p.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		p.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func TestRequisitionCosts(t *testing.T) {
	const repair = "repair-and-recuperate&honours="
	for query, want := range map[string]int{
		"fresh-recruits":                                           1,
		"fresh-recruits&honours=1":                                 1,
		"fresh-recruits&honours=2":                                 2,
		"fresh-recruits&honours=3":                                 2,
		"fresh-recruits&honours=6":                                 4,
		"fresh-recruits&honours=8":                                 4,
		"fresh-recruits&round-up=yes":                              1,
		"fresh-recruits&round-up=yes&honours=1":                    2,
		"fresh-recruits&round-up=yes&honours=2":                    2,
		"fresh-recruits&round-up=yes&honours=3":                    3,
		"fresh-recruits&round-up=yes&honours=8":                    4,
		"fresh-recruits&earlier=3&planets=bullenau&biological=yes": 1,

		repair + "0":           2,
		repair + "2":           4,
		repair + "4":           5,
		repair + "0&earlier=2": 2,
		repair + "4&planets=Bullenau&biological=yes":               4,
		repair + "4&planets=bullenau&biological=yes&earlier=1":     5,
		repair + "0&planets=mons-infirmum,bullenau&biological=yes": 1,
		repair + "0&planets=mons-infirmum":                         2,
		repair + "0&planets=preclassa&biological=yes":              2,

		"renowned-heroes&honours=3": 1,
		"renowned-heroes&earlier=1": 2,
		"renowned-heroes&earlier=2": 3,
		"renowned-heroes&earlier=3": 3,

		"increase-supply-limit":           1,
		"increase-supply-limit&earlier=4": 1,
		"Rearm+and+Resupply&honours=5":    1,
		"discharged&honours=5":            1,
	} {
		p := begin(t, "requisition?name="+query)
		sum := 0
		for _, step := range p.answer.Steps {
			if step.Applied {
				sum += step.Value
			}
		}
		p.expect(query, []int{p.answer.Result.(crusade.Price).Cost, sum}, []int{want, want})
	}
}

func TestOnlyTwoPlanetsAddSupply(t *testing.T) {
	supply := map[string]int{
		"none": 100, "bullenau": 100, "mons-infirmum": 100,
		"preclassa": 200, "the-butchers-triumph": 200, "preclassa,the-butchers-triumph": 200,
	}
	for planets, want := range supply {
		p := begin(t, "requisition?name=increase-supply-limit&planets="+planets)
		p.expect(planets, p.answer.Result.(crusade.Price).Supply, want)
	}
}

func TestRanks(t *testing.T) {
	ranks := map[int]string{
		5: "Battle-ready", 6: "Blooded", 15: "Blooded", 16: "Battle-hardened", 30: "Battle-hardened", 31: "Battle-hardened",
	}
	for xp, want := range ranks {
		p := newRoster(t, "character").do("battle", fmt.Sprint("debrief xp.1=", xp))
		p.expect(fmt.Sprint(xp, " XP"), p.roster().Units[0].Rank, want)
	}
	p := newRoster(t, "character", "infantry")
	p.ask(p.answer.Link + "&high-ranks=yes")
	p.do("battle", "debrief xp.1=31 xp.2=31")
	p.expect("with the option", p.roster().Units[0].Rank+", "+p.roster().Units[1].Rank, "Heroic, Battle-hardened")
}

func TestTwoRanksGiveTwoHonours(t *testing.T) {
	p := newRoster(t, "infantry", "vehicle,titanic", "epic-hero", "swarm")
	p.do("battle", "debrief xp.1=4 xp.2=4 xp.3=4", "battle", "debrief xp.1=12 xp.2=12 xp.3=12 xp.4=6")
	for range 2 {
		p.do("honour unit=1 table=crusade-tyrannic-infantry", "honour unit=2 table=crusade-tyrannic-vehicle")
	}
	p.refuses("honour unit=1 table=crusade-tyrannic-infantry", "owed no honour")
	p.refuses("honour unit=3 table=crusade-traits-character", "Epic Heroes and swarms")
	p.refuses("honour unit=4 table=crusade-weapon-effects weapon=claws", "Epic Heroes and swarms")
	for i, want := range []string{"2 2", "2 4", "0 0"} {
		unit := p.roster().Units[i]
		p.expect(unit.Name, fmt.Sprint(len(unit.Honours), unit.CrusadePoints), want)
	}
}

func TestHonourRolls(t *testing.T) {
	p := newRoster(t, "infantry", "character", "striding-behemoth").do("battle", "debrief xp.1=16 xp.2=16 xp.3=16")
	honours := func(unit int) string {
		return fmt.Sprint(p.roster().Units[unit-1].Honours, p.roster().Units[unit-1].CrusadePoints)
	}

	p.do("honour unit=1 table=crusade-weapon-effects weapon=Bolter rolled=2,2,5")
	p.expect("a double", honours(1), "[Brutal and Heirloom on Bolter] 1")
	p.do("reroll rolled=1,6")
	p.expect("both dice rerolled", honours(1), "[Finely Balanced and Precise on Bolter] 1")
	p.refuses("honour unit=1 table=crusade-tyrannic-vehicle", "only these tables")
	p.refuses("honour unit=1 table=crusade-tyrannic-infantry agreed=yes", "choose 1 of")
	p.do("honour unit=1 table=crusade-tyrannic-infantry", "keep").refuses("reroll", "just been rolled")

	p.do("honour unit=2 table=crusade-traits-character rolled=2", "reroll rolled=5")
	p.expect("the binding reroll", honours(2), "[Attacker] 1")
	p.refuses("reroll", "binding")
	p.refuses("honour unit=2 table=crusade-traits-character choose=defender", "both players agree")
	p.refuses("honour unit=2 table=crusade-traits-character choose=attacker agreed=yes", "choose 1 of")
	p.do("honour unit=2 table=crusade-traits-character choose=defender agreed=yes")
	p.expect("a choice", honours(2), "[Attacker Defender] 2")
	p.refuses("reroll", "just been rolled")

	p.do("honour unit=3 table=crusade-tyrannic-behemoth rolled=3", "honour unit=3 table=crusade-tyrannic-behemoth rolled=1,4")
	p.expect("a repeat", honours(3), "[Destructive Impulse Rapid Adaptation] 2")
}

func TestUndoGivesNoFreshDice(t *testing.T) {
	const roll = "honour unit=1 table=crusade-weapon-effects weapon=Axe"
	p := newRoster(t, "infantry").do("battle", "debrief xp.1=6", roll)
	first := p.roster().Units[0].Honours
	p.expect("the same roll", p.do("undo", "planets held=bullenau", roll).roster().Units[0].Honours, first)
}

func TestScarsAndRepairs(t *testing.T) {
	p := newRoster(t, "infantry,biological")
	p.do("battle", "debrief failed=1", "scar unit=1 rolled=3", "battle", "debrief failed=1", "scar unit=1 rolled=3,6")
	p.expect("scars", p.roster().Units[0].Scars, "[Fatigued Deep Scars]")
	p.expect("the card keeps the sign", strings.Contains(p.export("markdown"), "**Fatigued**: -1 Objective Control"), true)
	p.refuses("reroll", "only an honour")
	p.refuses("scar unit=1", "has not failed")
	p.refuses("buy name=repair-and-recuperate unit=1", "name one of")
	p.do("planets held=Bullenau", "buy name=repair-and-recuperate unit=1 detail=fatigued")
	p.expect("the round's first repair", p.roster().RP, 6-1)
	p.expect("its second", p.do("buy name=repair-and-recuperate unit=1").roster().RP, 6-1-2)
	p.refuses("buy name=repair-and-recuperate unit=1", "no scar")
}

func TestRenownedHeroes(t *testing.T) {
	p := newRoster(t, "character", "character", "character", "character", "infantry").do("correct rp=5 reason=test")
	p.refuses("buy name=renowned-heroes unit=5 detail=Sword", "only a Character")
	for unit, cost := range []int{1, 2, 3, 3} {
		before := p.roster().RP
		p.do(fmt.Sprintf("buy name=renowned-heroes unit=%d detail=Sword points=120", unit+1))
		p.expect("cost", before-p.roster().RP, cost)
	}
	p.expect("supply", p.roster().SupplyUsed, 580)
	p.refuses("buy name=renowned-heroes unit=1 detail=Axe", "joins or gains a rank")
	p.do("battle", "debrief xp.1=6").refuses("buy name=renowned-heroes unit=1 detail=Axe", "costs 3 RP, and you have 2")
}

func TestSupplyAndRequisitionPoints(t *testing.T) {
	p := newRoster(t, "infantry", "infantry").do("planets held=preclassa,the-butchers-triumph",
		"buy name=increase-supply-limit", "buy name=rearm-and-resupply unit=1", "buy name=discharged unit=2")
	p.expect("after the purchases", []int{p.roster().SupplyLimit, p.roster().RP, p.roster().SupplyUsed}, "[2200 2 100]")
	p.do("battle", "debrief", "battle", "debrief").refuses("claim", "already gained")
	p.expect("after two wins", p.do("round").roster().RP, 3)
	p.refuses("add name=Titan points=2101", "only 2100 of 2200 are free")
	p.refuses("buy name=fresh-recruits unit=1 points=2201", "only 2100 of 2200 are free")
}

func TestWhichBattlesGiveExperience(t *testing.T) {
	p := newRoster(t, "infantry")
	p.do("battle kind=skirmish unopposed=yes", "debrief xp.1=1", "battle kind=skirmish unopposed=yes")
	p.refuses("debrief xp.1=1", "gives no experience")
	p.do("debrief").refuses("battle kind=warzone unopposed=yes", "needs an opponent")
	p.do("round", "battle kind=warzone", "debrief xp.1=1", "battle kind=skirmish")
	p.refuses("debrief xp.1=1", "gives no experience")
	p.refuses("round", "last battle's experience")
	p.expect("XP", p.do("debrief", "battle kind=story result=lost", "debrief xp.1=1").roster().Units[0].XP, 3)
}

func TestRelics(t *testing.T) {
	loser := newRoster(t, "character").do("gain-relic relic=Orb how=traded bearer=1", "battle kind=skirmish result=lost")
	loser.expect("with the relic", loser.roster().Units[0].CrusadePoints, 1)
	loser.refuses("lose-relic relic=Orb how=traded", "planning phase")
	loser.expect("without it", loser.do("lose-relic relic=orb").roster().Units[0].CrusadePoints, 0)

	winner := newRoster(t, "character,titanic", "infantry").do("battle kind=story", "debrief")
	winner.refuses("gain-relic relic=Orb", "Warzone battle or a Skirmish")
	winner.do("battle kind=skirmish").refuses("gain-relic relic=Orb how=claimed", "only in a Warzone")
	winner.refuses("gain-relic relic=Orb bearer=2", "only a Character")
	winner.refuses("gain-relic relic=Orb how=relic-hunter", "no unit with Relic Hunter")
	unit := winner.do("gain-relic relic=Orb bearer=1").roster().Units[0]
	winner.expect("XP, honours and points", []int{unit.XP, len(unit.Honours), unit.CrusadePoints}, "[0 0 1]")
	winner.refuses("gain-relic relic=Rod", "each moves one relic")
	winner.do("buy name=discharged unit=1")
	winner.expect("a discharged bearer", asJSON(winner.roster().Relics), `[{"name":"Orb","value":1}]`)
}

func TestAnEpicHeroIsWarnedOfButAllowed(t *testing.T) {
	p := newRoster(t, "epic-hero", "infantry")
	p.do("battle", "debrief", "battle kind=skirmish", "debrief", "battle units=2", "debrief")
	p.expect("one Warzone battle", p.roster().Warnings, "[]")
	p.expect("two", len(p.do("battle kind=story").roster().Warnings), 1)
}

func TestTypedNamesStayText(t *testing.T) {
	p := newRoster(t).do("add points=1 name=" + "%3Cb%3E%5Burl%3Dx%5D*A*%5B%2Furl%5D")
	p.expect("the name", p.roster().Units[0].Name, "<b>[url=x]*A*[/url]")
	markdown, bbcode := p.export("markdown"), p.export("bbcode")
	if !strings.Contains(markdown, `\<b\>\[url=x\]\*A\*`) || strings.Contains(bbcode, "[url=x]") {
		t.Error(markdown, bbcode)
	}
}
