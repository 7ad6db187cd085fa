package battle_test

import (
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/view"
)

// expected is a question, and what its answer must hold.
type expected struct{ query, want string }

func expectAll(t *testing.T, tool string, cases []expected) {
	t.Helper()
	for _, each := range cases {
		booktest.Expect(t, tool+"?"+each.query, each.want)
	}
}

func TestInitiativeModifiers(t *testing.T) {
	expectAll(t, "initiative", []expected{
		{"force=horses-beta&role=attacker&types=mech", "modifier=0; automatic=none"},
		{"force=666th&role=attacker&types=mech,aerospace,elemental", "modifier=3"},
		{"force=Hell's Horses Beta&role=defender&types=elemental", "modifier=0"},
		{"force=horses-gamma-201st&enemy=ghost-bear&types=mech", "modifier=-1"},
		{"force=horses-gamma-201st&enemy=wolf&types=mech", "modifier=-3"},
		{"force=horses-delta-71st&with=horses-delta-44th&types=infantry", "modifier=-4"},
		{"force=hellion-alpha-78th", "modifier=0"},
		{"force=hellion-alpha-78th&with=hellion-alpha-150th", "modifier=1"},
		{"force=mandrill-payne&enemy=mandrill-sainze-7th", "modifier=2"},
		{"force=mandrill-payne&enemy=wolf", "modifier=1"},
		{"force=mandrill-payne&enemy=inner-sphere", "modifier=0"},
		{"force=falcon-epsilon-5th&enemy=wolf-beta&terrain=urban&role=defender", "modifier=3"},
		{"force=falcon-epsilon-hoyt&with=falcon-mu", "modifier=-1"},
		{"force=falcon-mu&with=falcon-epsilon-10th", "modifier=-2"},
		{"force=falcon-rho-eyrie", "automatic=loss"},
		{"force=falcon-rho-eyrie&turn=3", "modifier=-3; automatic=none"},
		{"force=falcon-rho-eyrie&enemy=falcon-iota-eyrie", "automatic=none"},
		{"force=wolf&enemy=falcon-iota-eyrie", "automatic=win; chance=1"},
		{"force=falcon&enemy=wolf-beta-2nd", "automatic=loss; chance=0"},
		{"force=spirit-blood-guard&units=10&enemy.units=5", "automatic=win"},
		{"force=spirit-blood-guard&units=9&enemy.units=5", "automatic=none"},
		{"force=wolf-beta-2nd&turn=4&history=wwl", "modifier=0"},
		{"force=wolf-beta-2nd&turn=4&history=lww", "modifier=1"},
		{"force=wolf&enemy=wolf-beta-2nd&turn=2&history=l", "enemy_modifier=1"},
		{"force=wolf-gamma-7th&turn=5&kills=0-1,2-1,1-1,1-0", "modifier=2"},
		{"force=adder-rho&dice.penalty=5&turn=4&contact=2", "modifier=-3"},
		{"force=adder-gamma-9th&enemy=wolf", "modifier=2"},
		{"force=adder-gamma-9th&enemy=pirate", "modifier=0"},
		{"force=wolf&bid=some", "modifier=1"},
		{"force=wolf&bid=half&role=attacker", "modifier=2"},
		{"force=wolf&bid=half&role=defender", "modifier=0"},
		{"force=wolf&enemy=falcon&enemy.bid=half", "modifier=0; enemy_modifier=2"},
		{"force=horses-zeta&types=infantry&turn=2&kills=4-2", "modifier=2"},
		{"force=horses-zeta&types=infantry&turn=1&kills=4-2", "modifier=0"},
		{"force=horses-zeta&types=infantry&turn=2&kills=4-2&enemy=adder-alpha-191st", "modifier=0"},
		{"force=horses-zeta&types=mech&turn=2&kills=4-2&bid=half&enemy=wolf-alpha-golden", "modifier=-1"},
		{"force=horses-theta&with=horses-alpha-keshik&types=infantry&turn=2&kills=3-1", "modifier=2"},
		{"force=horses-iota&with=horses-alpha-keshik&types=infantry&turn=2&kills=3-1", "modifier=0"},
		{"force=horses-epsilon&types=infantry&enemy=falcon-lambda-22nd&role=attacker&terrain=hill", "modifier=0"},
		{"force=horses-epsilon&types=infantry&enemy=falcon-lambda-22nd&role=defender&terrain=hill", "modifier=1"},
	})
}

func TestPlayersChangeTheRules(t *testing.T) {
	expectAll(t, "initiative", []expected{
		{"force=horses-zeta&types=infantry&turn=2&kills=1-3&forcing-negative=yes", "modifier=-2"},
		{"force=horses-zeta&types=infantry&turn=2&kills=3-1&off=force-initiative", "modifier=0"},
		{"force=horses-beta&role=attacker&types=mech&off=horses-support", "modifier=1"},
		{"force=wolf&modifier=+2 scouts, -1 fog", "modifier=1"},
		{"force=falcon-mu&with=falcon-gamma-1st,falcon-delta-clees", "modifier=4"},
		{"force=falcon-mu&with=falcon-gamma-1st,falcon-delta-clees&mixed-force=yes", "modifier=2"},
		{"force=falcon-mu&with=falcon-epsilon-10th&mixed-force=yes", "modifier=-2"},
		{"force=falcon-iota-305th&enemy=pirate&units=5&enemy.units=5&rolled=8,5", "margin=5; overrun=2"},
		{"force=falcon-iota-305th&enemy=pirate&units=5&enemy.units=5&rolled=8,5&overrun-margin=yes", "margin=5; overrun=1"},
	})
	site := booktest.Own(t, map[string]string{"site.toml": booktest.Extend + "[options]\nedition = \"master-rules\"\n"})
	answer, err := site.Engine.AskLink("to-hit?target.hexes=30")
	if err != nil || answer.Options["edition"] != "master-rules" || answer.Steps[1].Value != 4 {
		t.Errorf("a site's default edition gives %+v, %v", answer, err)
	}
}

func TestAnyRuleWithEffectsCanBeReplacedByWords(t *testing.T) {
	var house strings.Builder
	for _, rule := range book.All[*book.Rule](booktest.Engine(t).Book) {
		if rule.Formation == "" && rule.Effects != nil {
			fmt.Fprintf(&house, "[[rule]]\nid = \"our-%s\"\nname = \"Ours\"\ntext = \"Ask the umpire.\"\nreplaces = %[1]q\n", rule.ID)
		}
	}
	site := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/house.toml": house.String()})
	answer, err := site.Engine.AskLink("to-hit?force=falcon-omega-4th&gunnery=3&weapon=heavy-large-laser&range=6&move=run")
	if roll, _ := answer.Result.(battle.Roll); err != nil || *roll.Target != 4 {
		t.Errorf("without the standard modifiers: %+v, %v", answer, err)
	}
}

func TestInitiativeBetweenTwoSides(t *testing.T) {
	expectAll(t, "initiative", []expected{
		{"force=wolf&enemy=falcon", "chance=0.5"},
		// Of 1,296 throws, +1 wins 721 and ties 140.
		{"force=hellion-alpha&enemy=falcon", fmt.Sprintf("chance=%.4f", 721.0/(1296-140))},
		// The bonus counts in the throw after a tie.
		{"force=falcon-gamma-1st&enemy=wolf&rolled=6,8,7,8", "throws.1.totals.1=8; throws.2.totals.1=9; outcome=win; margin=1"},
		{"force=wolf&enemy=horses-alpha&enemy.types=infantry&rolled=3,10", "outcome=loss; overrun=0; enemy_overrun=3"},
		{"force=wolf-beta-silver&with=wolf-beta-2nd&turn=2&history=l&enemy=falcon&rolled=11,4,6", "throws.1.dice.1=4; outcome=loss"},
		{"force=spirit-blood-guard&enemy=wolf&units=11&enemy.units=4&turn=4&history=aaa", "overrun=2"},
		{"force=spirit-blood-guard&enemy=wolf&units=11&enemy.units=4&turn=4&history=waa", "overrun=0"},
	})
}

func TestOpenFactsAndTheForm(t *testing.T) {
	// asked is what the form asks besides the forces and the rare facts.
	for _, each := range []struct{ link, open, asked string }{
		{"initiative?force=spirit-omega", "", "bid"},
		{"initiative?force=horses-beta", "role types", "role types bid"},
		{"initiative?force=horses-beta&role=attacker&types=mech", "", "role types bid"},
		{"initiative?force=mandrill-sainze-14th-command", "role terrain", "role terrain bid"},
		{"initiative?force=mandrill-sainze-14th-command&role=defender", "", "role bid"},
		{"initiative?force=hellion-alpha-78th", "", "bid"},
		{"initiative?force=falcon-sigma-2nd&turn=2", "enemy kills", "turn kills bid"},
		{"initiative?force=adder-rho", "", "bid"},
		{"initiative?force=horses-beta&enemy=wolf-alpha-golden", "types", "role types bid"},
		{"initiative?force=wolf&enemy=horses-beta", "", "role enemy.types bid"},
		{"initiative?force=wolf&enemy=spirit-blood-guard", "enemy.units units", "units enemy.units turn history bid"},
		{"to-hit?weapon=er-ppc", "move range target.hexes target.type", ""},
		{"to-hit?force=falcon-omega-8th&weapon=er-ppc&range=9&move=run&target.hexes=0&target.type=mech", "role", "role bid"},
	} {
		answer, err := booktest.Engine(t).AskLink(each.link)
		if err != nil {
			t.Fatal(err)
		}
		var asked []string
		form := view.HTML{}.Write(answer.Form())
		for _, name := range strings.Fields("role terrain stars units enemy.units types enemy.types turn history kills bid") {
			if strings.Contains(form, `name="`+name+`"`) {
				asked = append(asked, name)
			}
		}
		if open := strings.Join(answer.Open, " "); open != each.open {
			t.Errorf("%s: open is %q, want %q", each.link, open, each.open)
		}
		if got := strings.Join(asked, " "); got != each.asked {
			t.Errorf("%s: the form asks %q, want %q", each.link, got, each.asked)
		}
	}
}

func TestToHit(t *testing.T) {
	const laser, ppc = "gunnery=3&weapon=heavy-large-laser&range=", "gunnery=4&weapon=er-ppc&range="
	expectAll(t, "to-hit", []expected{
		{laser + "5", "target=4; chance=0.9167"},
		{laser + "6", "target=6"},
		{laser + "11", "target=8"},
		{laser + "16", "target=none; chance=0"},
		{"gunnery=4&weapon=lb-2-x-ac&range=4", "target=5"},
		{"gunnery=4&weapon=lb-2-x-ac&range=1", "target=8"},
		{"gunnery=2&weapon=large-pulse-laser&range=1", "target=0; chance=1"},
		{ppc + "23&move=jump&target.hexes=10", "target=15; chance=0"},
		{ppc + "1&move=sprint", "target=7"},
		{ppc + "1&target.hexes=25&target.state=jumped", "target=11"},
		{ppc + "1&target.hexes=25&edition=master-rules", "target=8"},
		{ppc + "1&target.cover=partial", "target=5"},
		{ppc + "1&target.cover=partial&edition=master-rules", "target=7"},
		{ppc + "1&unit.heat=13&woods.light=1&target.cover=heavy-woods", "target=9"},
		{ppc + "1&target.state=prone", "target=2"},
		{ppc + "2&target.state=prone", "target=5"},
		{ppc + "1&target.type=elemental", "target=5"},
		{ppc + "1&target.type=elemental&force=mandrill-payne-1st-screen", "target=4"},
		{ppc + "1&target.type=elemental&enemy=horses-beta-333rd", "target=6"},
		{ppc + "1&enemy=spirit-upsilon&move=still", "target=4"},
		{ppc + "1&enemy=spirit-upsilon&move=walk", "target=6"},
		{ppc + "20&force=falcon-omega-4th", "target=7"},
		{ppc + "1&force=falcon-delta-1st&move=sprint", "target=6"},
		{ppc + "1&force=horses-alpha-11th&target.hexes=2", "target=4"},
		{ppc + "1&force=wolf-theta-13th&role=defender&move=walk&target.hexes=7", "target=6"},
		{ppc + "1&force=falcon-gamma-3rd&features=night&weather.modifier=3", "target=6"},
		{ppc + "1&force=horses-beta-77th&features=night&weather.modifier=3", "target=5"},
		{ppc + "1&force=horses-epsilon&attack=secondary-front", "target=4"},
		{ppc + "4&force=falcon&enemy=wolf-theta-2nd&target.type=vehicle", "target=none; why=Not allowed"},
		// A friend's rules are for its own units, unless their scope says otherwise.
		{ppc + "1&force=falcon-mu&with=falcon-zeta-3rd&move=still", "target=4"},
		{ppc + "1&force=wolf-theta-12th&with=wolf-theta-green&target.tags=targeting-keshik", "target=3"},
		{"gunnery=4&weapon=gauss-rifle&range=3&force=mandrill-faraday-tanaga-1st", "target=3"},
		{"gunnery=4&weapon=gauss-rifle&range=2&force=mandrill-faraday-tanaga-1st", "target=5"},
	})
	if answer := booktest.Expect(t, "to-hit?move=sprint", "target=7"); answer.Options["realistic-movement"] != "yes" {
		t.Errorf("a sprint leaves the options as %v", answer.Options)
	}
}

func TestPiloting(t *testing.T) {
	expectAll(t, "piloting", []expected{
		{"piloting=4&modifier=3 gyro", "target=7; chance=0.5833"},
		{"force=mandrill-kline&unit.type=omnimech", "target=4"},
		{"force=falcon-iota-2nd", "target=5"},
		{"force=falcon-iota-2nd&check=landing", "target=2"},
		{"force=falcon-rho-7th&features=ice&terrain.modifier=4", "target=8"},
	})
}

func TestOffMap(t *testing.T) {
	const trip = "distance=17&mp=8&turn=2&"
	expectAll(t, "off-map", []expected{
		{"distance=16&mp=8", "turns=2; return=3"},
		{"distance=0&mp=8", "turns=1"},
		{trip + "force=mandrill-mattila-carrol&unit.weight=light", "turns=5; return=7"},
		{trip + "force=mandrill-mattila-carrol&unit.weight=heavy", "allowed=false; turns=none"},
		{trip + "force=mandrill-mattila-carrol-command&unit.weight=light", "turns=3"},
		{trip + "force=wolf-iota-6th", "turns=6; phase=initiative"},
		{trip + "force=wolf-alpha-4th", "allowed=false"},
		{trip + "force=wolf-alpha-4th&with=wolf-alpha-golden", "allowed=true"},
		{trip + "force=horses-eta&enemy=wolf-iota-6th", "allowed=false"},
		{trip + "force=horses-eta&scenario=breakthrough&role=attacker", "allowed=false"},
		{trip + "force=horses-eta&scenario=breakthrough&role=defender", "allowed=true"},
	})
}

func TestHonor(t *testing.T) {
	const strict, liberal, broken = "force=wolf&enemy=falcon", "force=wolf&enemy=inner-sphere", "&zellbrigen=broken-by-enemy"
	expectAll(t, "honor", []expected{
		{strict, "levels.duel=strict"},
		{liberal, "levels.duel=liberal"},
		{"force=wolf&enemy=pirate", "levels.duel=liberal"},
		{strict + broken, "melee=false; void=false; may.intruder=true; may.join=false"},
		{"force=falcon-rho-danforth&enemy=wolf" + broken, "melee=true; may.join=true"},
		{"force=falcon-omega-4th&enemy=inner-sphere" + broken, "melee=false; void=true; may.join=false"},
		{strict + "&struck=yes", "may.physical=false"},
		{liberal + "&struck=yes", "may.physical=true"},
		{liberal + broken, "may.physical=false; may.retreat=false"},
		{liberal + broken + "&melee-frees-all=yes", "may.physical=true; may.retreat=true"},
		{strict + "&crippled=yes", "may.retreat=false"},
		{liberal + "&crippled=yes", "may.retreat=true"},
		{strict + "&target.type=vehicle", "may.physical=true; may.join=true"},
		{"force=falcon-rho-eyrie&enemy=wolf", "levels.duel=strict; may.physical=true"},
		{"force=falcon-iota-73rd&enemy=mercenary&crippled=yes", "levels.duel=none; may.physical=true; may.retreat=false"},
		{"force=falcon-rho-7th&with=falcon-rho-danforth&enemy=wolf", "levels.duel=liberal"},
		{"force=falcon-omega-4th&with=falcon-rho-danforth&enemy=wolf", "levels.duel=strict"},
	})
}

func TestBadQuestionsAreNamed(t *testing.T) {
	for _, each := range []expected{
		{"initiative?force=horses-bta", `did you mean "horses-beta"`},
		{"initiative?force=Alpha Galaxy", "could be any of"},
		{"initiative?force=wolf&enemy=ghost-baer", `did you mean "ghost-bear"`},
		{"initiative?force=wolf&terain=hill", `did you mean "terrain"`},
		{"initiative?force=wolf&role=atacker", `did you mean "attacker"`},
		{"initiative?force=wolf&history=wxl", `history: "wxl"`},
		{"initiative?force=wolf&kills=4-2,3", `kills: "3"`},
		{"initiative?force=wolf&turn=0", `turn: "0"`},
		{"initiative?force=wolf&modifier=smoke", `"smoke" is not a modifier`},
		{"initiative?force=wolf&history=" + strings.Repeat("w", 1000), "the limit is 999 turns"},
		{"initiative", "force: this is needed"},
		{"to-hit?weapon=er-medum-laser", `did you mean "er-medium-laser"`},
		{"to-hit?range=-1", `range: "-1"`},
		{"off-map?distance=3&mp=0", `mp: "0"`},
	} {
		booktest.Refuses(t, booktest.Engine(t), each.query, each.want)
	}
}
