package battle_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"loremaster/internal/booktest"
	"loremaster/rules/battle"
	"loremaster/rules/book"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// game is a battle on one device.
type game struct {
	testing.TB
	engine *tool.Engine
	answer *tool.Answer
}

func begin(t testing.TB, setUp string) *game {
	t.Helper()
	g := &game{TB: t, engine: booktest.Engine(t)}
	answer, err := g.engine.AskLink("battle?seed=a&do=start&" + setUp)
	if err != nil {
		t.Fatal(err)
	}
	g.answer = answer
	return g
}

// try takes an action written as "loss side=2 count=3".
func (g *game) try(action string) (*tool.Answer, error) {
	return g.engine.AskLink(g.answer.Link + "&" + g.answer.Secrets() + "&do=" + strings.ReplaceAll(action, " ", "&do."))
}

func (g *game) play(actions ...string) *game {
	g.Helper()
	for _, action := range actions {
		answer, err := g.try(action)
		if err != nil {
			g.Fatalf("%s: %v", action, err)
		}
		g.answer = answer
	}
	return g
}

func (g *game) refuses(action, why string) *game {
	g.Helper()
	if _, err := g.try(action); err == nil || !strings.Contains(err.Error(), why) {
		g.Errorf("%s: got %v, want a refusal with %q", action, err, why)
	}
	return g
}

func (g *game) has(want string) *game {
	g.Helper()
	t, _ := g.TB.(*testing.T)
	booktest.Expect(t, g.answer.Link, want)
	return g
}

func (g *game) page() string { return view.HTML{}.Write(g.answer.View()) }

func (g *game) shows(text string) *game {
	g.Helper()
	if !strings.Contains(g.page(), text) {
		g.Errorf("the screen lacks %q:\n%s", text, g.page())
	}
	return g
}

const win, lose = "initiative first=12 second=2", "initiative first=2 second=12"

func TestKillsForceTheNextInitiative(t *testing.T) {
	begin(t, "force=falcon-rho-124th&enemy=wolf-gamma-7th&units=5&enemy.units=6").
		refuses("next", "settle this turn's Initiative first").
		play("initiative first=11 second=6").has("outcome=win; overrun=2").
		refuses("initiative", "already settled").
		play("overrun", "overrun").
		refuses("overrun", "no more units").
		play("loss side=2 count=4", "loss side=1", "loss side=1 fate=other").has("modifiers.1=0; units.1=3; units.2=2").
		refuses("loss side=2 count=3", "has 2 units left").
		play("next").has("turn=2; modifiers.1=2; modifiers.2=0").
		play(lose, "loss side=1 fate=crippled", "next").has("modifiers.1=0; modifiers.2=1").
		play(lose, "loss side=1 fate=finished", "next").has("modifiers.2=1; units.1=2").
		play("undo", "undo").has("turn=3; units.1=3")
}

func TestTiesAndRerolls(t *testing.T) {
	g := begin(t, "force=falcon-turkina&with=falcon-turkina-pryde&enemy=wolf").
		refuses("reroll side=1", "no roll").
		play("initiative first=6 second=7").has("outcome=none").shows("A tie").
		play("initiative first=3 second=7").has("outcome=loss").
		refuses("reroll side=2", "no Initiative reroll").
		play("reroll side=1 dice=7").has("outcome=win").
		refuses("reroll side=1", "no roll").
		play("next", lose, "reroll side=1 dice=3", "next", lose).
		refuses("reroll side=1", "no Initiative reroll")
	g.play("spend side=1 rule=falcon-turkina-finest warrior=Ana").
		refuses("spend side=1 rule=falcon-turkina-finest warrior=ana", "no reroll left").
		play("spend side=1 rule=falcon-turkina-finest warrior=Bo", "down side=1 who=falcon-turkina-pryde", "next").has("modifiers.1=0")
}

func TestABonusCountsAgainAfterATie(t *testing.T) {
	begin(t, "force=wolf&enemy=pirate&bid=half").has("modifiers.1=2").
		play("initiative first=6 second=8").has("outcome=none").
		play("initiative first=7 second=8").has("outcome=win").has("modifiers.1=2")
}

func TestBanking(t *testing.T) {
	begin(t, "force=mercenary&abilities=banking&enemy=falcon-rho-124th").
		refuses("concede side=2", "cannot bank").
		refuses("withdraw side=1", "empty").
		play("concede side=1").has("outcome=loss; overrun=0; banked.1=0").
		play("next", win, "next", "concede side=1", "next").has("banked.1=1").
		play("concede side=1", "next", "concede side=1", "next").
		refuses("concede side=1", "full").
		play("withdraw side=1").has("outcome=win; banked.1=1")
}

func TestRulesThatFollowEarlierTurns(t *testing.T) {
	begin(t, "force=spirit-blood-guard&enemy=wolf&units=8&enemy.units=4").
		refuses(win, "without a roll").
		play("initiative", "next", "initiative", "next", "initiative").has("overrun=0").
		play("next", "initiative").has("outcome=win; overrun=2").
		play("loss side=1", "next", lose).has("outcome=loss")
	begin(t, "force=wolf&enemy=spirit-omicron").
		play(lose, "next", lose, "next", lose).shows("up to 3")
	begin(t, "force=adder-rho&enemy=falcon-rho-eyrie").
		play("initiative", "next").
		refuses("initiative", "opening penalty").
		play("die side=1 for=penalty dice=3").has("modifiers.1=-3; modifiers.2=-4").
		refuses("die side=1 for=penalty", "no opening penalty roll").
		play(win, "contact", "next").has("modifiers.1=-2; modifiers.2=-3")
	begin(t, "force=adder-gamma-9th&enemy=horses&enemy.types=mech,elemental").has("modifiers.1=2; modifiers.2=1").
		play("breach side=2").has("modifiers.1=2").
		play("breach side=1", "wiped side=2 type=elemental").has("modifiers.1=0; modifiers.2=0")
	begin(t, "force=horses-eta&enemy=wolf").
		play(win, "die side=1 for=honor dice=6").
		refuses("die side=1 for=honor", "no End Phase").
		play("next", win, "die side=1 for=honor dice=7").shows("Duels: not bound")
}

func TestRemindersComeInTheirPhase(t *testing.T) {
	g := begin(t, "force=mandrill-mattila-carrol-301st&enemy=hellion-beta-121st&enemy.with=hellion-beta-200th").
		shows("<dt>Set-up</dt>").shows("heads for its home edge")
	slowed := func() bool {
		return strings.Contains(g.page(), `121st Hellion Lancers</strong>: <a href="./r/mandrill-mattila-carrol-301st-`)
	}
	g.play(win, "loss side=2")
	if slowed() || strings.Contains(g.page(), "<dt>Set-up</dt>") {
		t.Errorf("after the first Initiative the screen is:\n%s", g.page())
	}
	g.play("next")
	if !slowed() {
		t.Errorf("the enemy is not held to a walk:\n%s", g.page())
	}
}

func TestRollsOpenFilledIn(t *testing.T) {
	g := begin(t, "force=mandrill-faraday-tanaga-1st&enemy=falcon-omega-8th&role=attacker"+
		"&panel=to-hit&gunnery=3&enemy.gunnery=5&weapon=er-ppc&range=3")
	g.has("roll.target=2").
		play("breach side=2").has("roll.target=3")
	booktest.Expect(t, g.answer.Link+"&by=2&range=10", "roll.target=6")
	booktest.Expect(t, g.answer.Link+"&panel=piloting&piloting=4&roll.modifier=3", "roll.target=7")
}

func TestSecretsStayOnTheirDevice(t *testing.T) {
	g := begin(t, "force=horses-eta&enemy=wolf&units=3&role=attacker&scenario=extraction").
		play("hide side=1 unit=Sneak hex=HEX-A", "prize side=1 hex=HEX-B").
		refuses("hide side=1 unit=Two hex=1", "may hide 1 unit").
		refuses("prize side=2 hex=1", "only the attacker").
		refuses("orders side=2 unit=U exit=1 entry=2 distance=9 mp=8", "may not leave").
		refuses("orders side=1 unit=U exit=1 entry=2 distance=9 mp=8 turn=2", "cannot be back before turn 3").
		play(win, "orders side=1 unit=Runner exit=HEX-C entry=HEX-D distance=9 mp=8").shows("HEX-D").
		refuses("reveal entry=5", "not due")
	public, _ := json.Marshal(g.answer)
	for _, format := range []string{"text", "markdown", "bbcode", "discord"} {
		text, err := g.answer.Export(format)
		if err != nil {
			t.Fatal(err)
		}
		public = append(public, text...)
	}
	if strings.Contains(string(public), "HEX") || strings.Contains(string(public), "Sneak") {
		t.Errorf("a secret is out: %s", public)
	}
	if _, err := g.engine.AskLink(g.answer.Link + "&do=reveal&do.entry=2"); err == nil {
		t.Error("another device revealed a secret that it does not have")
	}
	g.play("next", win, "next", win).shows("come due this turn").
		refuses("next", "Runner is due back").
		play("reveal entry=5", "next")
	report, _ := booktest.Expect(t, g.answer.Link, "turn=4").Export("markdown")
	if !strings.Contains(report, "return at HEX-D in the End Phase of turn 3") || strings.Contains(report, "HEX-A") {
		t.Errorf("the report is:\n%s", report)
	}
}

func TestAReportKeepsTypedTextAsText(t *testing.T) {
	g := begin(t, "force=wolf&enemy=falcon").
		play(win, "note text=[b]<i>*hi*")
	for format, want := range map[string]string{"markdown": `- \[b\]\<i\>\*hi\*`, "bbcode": "[*]［b］<i>*hi*"} {
		report, _ := g.answer.Export(format)
		if !strings.Contains(report, want) || !strings.Contains(report, "Clan Wolf wins the Initiative, 12 against 2.") {
			t.Errorf("as %s:\n%s", format, report)
		}
	}
}

// press does what the page does with the nth button that has this label.
func (g *game) press(label string, nth int) *game {
	g.Helper()
	var queries []string
	for _, button := range buttons(g.answer.View()) {
		if view.Plain.Write(view.Group(button.Kids), "") == label {
			query, _ := button.Attr("data-set")
			queries = append(queries, query)
		}
	}
	if len(queries) < nth {
		g.Fatalf("%d buttons say %q, want at least %d", len(queries), label, nth)
	}
	answer, err := g.engine.AskLink(g.answer.Link + "&" + queries[nth-1])
	if err != nil {
		g.Fatalf("%s: %v", queries[nth-1], err)
	}
	g.answer = answer
	return g
}

// buttons lists those that can be pressed and that change the question.
func buttons(node *view.Node) (found []*view.Node) {
	_, sets := node.Attr("data-set")
	if _, disabled := node.Attr("disabled"); node.Tag == "button" && sets && !disabled {
		return []*view.Node{node}
	}
	for _, kid := range node.Kids {
		found = append(found, buttons(kid)...)
	}
	return found
}

func TestRealDiceTakeTwoTapsInEitherOrder(t *testing.T) {
	begin(t, "force=spirit-omega&enemy=wolf&real-dice=yes").
		press("9", 1).
		press("8", 2).shows("Clan Wolf wins the Initiative, 8 against 9 − 2 = 7").
		press("Next turn", 1).
		press("3", 2).
		press("4", 2).
		press("12", 1).shows("Omega Galaxy wins the Initiative, 12 − 2 = 10 against 4")
}

func TestNoButtonOnOfferIsRefused(t *testing.T) {
	all := book.All[*book.Formation](booktest.Engine(t).Book)
	for i := 0; i < (len(all)+1)/2; i += booktest.Sample(6, 1) {
		formation := all[i]
		g := begin(t, "units=4&enemy.units=2&types=mech,elemental&abilities=banking&force="+formation.ID+"&enemy="+all[len(all)-1-i].ID)
		for _, action := range []string{"note text=a", "initiative", "loss side=2 count=2", "next"} {
			answer, err := g.try(action)
			if err != nil {
				break
			}
			g.answer = answer
			g.tryEveryButton()
		}
	}
}

// tryEveryButton checks that each action on offer is accepted, and takes none of them.
func (g *game) tryEveryButton() {
	g.Helper()
	for _, button := range buttons(g.answer.View()) {
		query, _ := button.Attr("data-set")
		if !strings.HasPrefix(query, "do=") {
			continue
		}
		if _, err := g.engine.AskLink(g.answer.Link + "&" + query); err != nil {
			g.Fatalf("%s offers %s: %v", g.answer.Link, query, err)
		}
	}
}

func TestACutLinkShowsWhatItCan(t *testing.T) {
	g := begin(t, "force=wolf&enemy=falcon").
		play(win, "next", lose, "next", win)
	g.engine.Forgiving = true
	link := g.answer.Link[:strings.LastIndex(g.answer.Link, "I")+3]
	answer, err := g.engine.AskLink(link)
	result, _ := answer.Result.(battle.Battle)
	if err != nil || result.Turn != 3 || !strings.Contains(fmt.Sprint(answer.Notices), "cut off") {
		t.Errorf("%s gives %+v, %v", link, answer, err)
	}
}

// longBattle has a roll and a loss in every turn.
func longBattle(t testing.TB, turns int) *game {
	g := begin(t, "force=horses-zeta-229th&enemy=wolf-gamma-7th&role=attacker"+
		"&units=60&enemy.units=60&types=mech,elemental&bid=some")
	for turn := range turns {
		g.play("initiative", fmt.Sprint("loss side=", turn%2+1), "next")
	}
	return g
}

func TestALongBattleFitsALink(t *testing.T) {
	if link := longBattle(t, 100).has("turn=101").answer.Link; len(link) >= 2000 {
		t.Errorf("the link has %d characters", len(link))
	}
}

func BenchmarkReplay100Turns(b *testing.B) {
	g := longBattle(b, 100)
	link := g.answer.Link
	for b.Loop() {
		g.answer, _ = g.engine.AskLink(link)
		g.page()
	}
	b.ReportMetric(float64(len(link)), "characters")
}

func FuzzTracker(f *testing.F) {
	for _, log := range []string{
		"BI1.-2.7.5K2.o.1ONIaNC1.yNW1Z",
		"BF1.aU2P1V2.xE1.honor.7.yD1.wolfJ1G2HX1.mechS1.x.yT~a_b~Z",
		"BI..6.6.3.4R1.9Z",
	} {
		f.Add(log, "F2-1.x.3Z", "ww", "1-2", "+1 fog")
	}
	engine := booktest.Engine(f)
	engine.Forgiving = true
	f.Fuzz(func(t *testing.T, log, secrets, history, kills, modifier string) {
		for name, query := range map[string]string{
			"battle":     tool.Query("log", log, "secrets", secrets, "units", "5"),
			"initiative": tool.Query("history", history, "kills", kills, "turn", "3"),
		} {
			link := name + "?force=horses-eta&enemy=wolf-gamma-7th&" + query + "&" + tool.Query("modifier", modifier)
			answer, err := engine.AskLink(link)
			if err != nil {
				t.Fatal(err)
			}
			if page := (view.HTML{}).Write(answer.View()); strings.Contains(page, tool.ErrFault.Error()) {
				t.Fatal(page)
			}
		}
	})
}

func TestASideThatBrokeADuelSaysSoOnItsCard(t *testing.T) {
	begin(t, "force=wolf&enemy=horses").play("breach side=2").shows("<div>Broke a duel</div>")
}
