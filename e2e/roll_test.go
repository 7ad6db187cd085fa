package e2e

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	model "loremaster/generator/site"
)

// club is a small site of its own, with every sort of dice table.
var club = map[string]string{
	"site.toml": `title = "Club"`,
	"data/weather.toml": `
[[rule]]
id = "night-ops"
name = "Night operations"
text = "Nobody sees far. See [[weather]]."
aliases = ["night-fighting"]

[[table]]
id = "weather"
name = "Weather"
dice = "1D6"
rows = [{ roll = "1-3", text = "Clear" }, { roll = "4-5", text = "Rain" }, { roll = "6", text = "Storm", next = ["storm"] }]

[[table]]
id = "storm"
name = "Storm"
dice = "1D6"
rows = [{ roll = "1", text = "Nothing", again = true }, { roll = "2-6", text = "Hail" }]
`,
	"content/_index.md": "# Club\n\nRead [[night-ops]].\n\n" +
		"| 2D6 | Loot |\n|---|---|\n| 2-7 | Scrap |\n| 8-12 | \\<b>Gold |\n\n![[tool:table?id=weather]]\n",
}

func (p *tab) want(selector, text string) *tab {
	p.t.Helper()
	if got := p.text(selector); got != text {
		p.t.Errorf("%s says %q, want %q", selector, got, text)
	}
	return p
}

func hasModule(paths []string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(path, ".wasm") })
}

func TestATableRollsInPlace(t *testing.T) {
	short(t)
	s := newSite(t, club)
	p := s.open(t, "r/weather/").want("tbody td.odds", "50%").until("navigator.serviceWorker.controller")
	if hasModule(s.fetched()) {
		t.Error("the module was fetched before the reader reached for it")
	}
	p.click("a.roll").wait("tr.rolled").fill("[name=rolled]", "3").want("tr.rolled td", "Clear")
	p.fill("[name=modifier]", "1").want("tr.rolled td", "Rain").want("tbody td.odds", "33.3%").waitText("[aria-live]", "4 Rain")
	p.fill("[name=rolled]", "5,1,4").want(".headline", "6 Storm → Nothing → Hail")
	if p.count("table") != 1 || p.url() != s.URL+"r/weather/" {
		t.Errorf("the page is now %s, with %d tables", p.url(), p.count("table"))
	}
	p.fill("[name=rolled]", "9").
		want(".refusal", "Your own dice: 1D6 cannot roll 9; give a total for each roll, as in 4,5, or one roll's dice, as in 4+5.")
	if p.count("tr.rolled") > 0 {
		t.Error("a row is still lit beside a refusal")
	}
	p.accessible()
}

func TestAMarkdownTableRollsAndItsLinkReplays(t *testing.T) {
	p := newSite(t, club).open(t, "").click("a.roll").wait("tr.rolled").fill("[name=rolled]", "8").want(".headline", "8 <b>Gold")
	p.click(".permalink").waitText("#result .headline", "8 <b>Gold")
}

func TestAnEmbeddedToolLoadsWhenOpened(t *testing.T) {
	p := newSite(t, club).open(t, "").click("details.widget > summary").wait("details.widget .headline")
	if p.count("details.widget [name=id]") > 0 {
		t.Error("the form offers a parameter that the page has settled")
	}
}

func TestARollIsALink(t *testing.T) {
	short(t)
	p := open(t, "tools/table/")
	p.want("#result", "").fill("[name=id]", "star-type").clickText("Roll").wait("#result .headline")
	if !strings.Contains(p.url(), "rev=") {
		t.Fatalf("the address is %s", p.url())
	}
	link, shown := p.url(), p.text("#result")
	open(t, link).wait("#result .headline").want("#result", shown)
	var native struct {
		Link   string
		Result struct{ Roll struct{ Text string } }
	}
	err := json.Unmarshal([]byte(cli(t, "run", link, "--json")), &native)
	if err != nil || !strings.Contains(p.text(".headline"), native.Result.Roll.Text) {
		t.Errorf("the page shows %q and the command line %q (%v)", p.text(".headline"), native.Result.Roll.Text, err)
	}
}

func TestTheButtonPicksANewSeedAndAFieldKeepsIt(t *testing.T) {
	p := open(t, "tools/table/?id=star-type&seed=posted").wait("#result .headline")
	seed := func() string { return eval[string](p.wait("html"), `new URLSearchParams(location.search).get("seed")`) }
	if p.focus("[name=modifier]").press("2").until(`location.search.includes("modifier=2")`); seed() != "posted" {
		t.Errorf("a field changed the seed to %s", seed())
	}
	if p.press(kb.Enter); seed() == "posted" || eval[string](p, "document.activeElement.name") != "modifier" {
		t.Error("Enter kept the seed, or lost the focus")
	}
	p.clickText("More").fill("[name=seed]", "agreed").click("[type=submit]")
	if seed() != "agreed" || p.count(".tool-form details[open]") != 1 {
		t.Errorf("a typed seed became %s, or its fold closed", seed())
	}
}

func TestAPostedLinkKeepsItsRevUntilSomethingChanges(t *testing.T) {
	p := open(t, "tools/table/?id=star-type&seed=a&rev=000000").waitText("#result .notice", "has changed")
	if !strings.HasSuffix(p.url(), "rev=000000") {
		t.Errorf("the address became %s", p.url())
	}
	if p.fill("[name=modifier]", "1"); p.count("#result .notice") > 0 || strings.Contains(p.url(), "rev=000000") {
		t.Errorf("the old rev lingers in %s", p.url())
	}
}

func TestARefusalLeavesTheFormUsable(t *testing.T) {
	p := open(t, "tools/table/?id=no-such-table").waitText(".widget-message", `"no-such-table"`).want("#result", "")
	p.fill("[name=id]", "star-type").wait("#result .headline").
		fill("[name=modifier]", "5000").waitText(".refusal", "Modifier").want("#result", "")
	if typed := eval[string](p, `document.querySelector("[aria-invalid]").value`); typed != "5000" {
		t.Errorf("the refused field holds %q", typed)
	}
	p.fill("[name=modifier]", "").wait("#result .headline").want(".widget-message", "")
	p.visit("tools/roll/?dice=999999D999999").waitText(".notice", "is past the limit")
}

func TestAnAnswerIsCited(t *testing.T) {
	p := open(t, "tools/table/?id=star-type&seed=a").waitText(".seed-note", "repeatable, not honest").click(".cite-answer summary")
	if link := p.clickText("Copy link").copied(); link != p.url() {
		t.Errorf("copied %s at %s", link, p.url())
	}
	for label, format := range map[string]string{"Markdown": "discord", "BBCode": "bbcode", "plain text": "text"} {
		want := strings.ReplaceAll(cli(t, "run", p.url(), "--as", format), model.LocalURL, p.site.URL)
		if got := p.clickText("Copy " + label).copied(); got != want {
			t.Errorf("copied\n%s\nwant\n%s", got, want)
		}
	}
	p.waitText(".cite-answer .notice", "the link is local")
}

func TestAFailedDownloadOffersARetry(t *testing.T) {
	for part, message := range map[string]string{
		".wasm":      "rules module",
		"table.json": "table records",
		"/worker.js": "its script",
	} {
		s := books(t).mirror(t)
		s.fail(part)
		p := s.open(t, "tools/table/?id=star-type").expectError("503").waitText(".refusal", message).want("#result", "")
		s.fail("")
		p.clickText("Try again").wait("#result .headline").want(".widget-message", "")
	}
}

func TestAPolicyThatForbidsWebAssemblyIsExplained(t *testing.T) {
	s := books(t).mirror(t)
	s.setPolicy("script-src 'self'")
	s.open(t, "r/star-type/").expectError("Content Security Policy").
		click("a.roll").waitText(".refusal", "'wasm-unsafe-eval'").wait("td.odds")
}

func TestAnAnswerBelowTheScreenShowsAtItsFoot(t *testing.T) {
	p := open(t, "tools/to-hit/?gunnery=4").wait(`.peek[data-headline^="4"]:not([hidden])`)
	p.click(".peek").wait(".peek[hidden]").accessible()
}

func TestAnAnswerStaysInViewWhenItsFormFoldsAway(t *testing.T) {
	p := open(t, "tools/battle/?force=horses-beta&enemy=wolf").clickText("Start the battle").waitText("#result .headline", "Turn 1")
	if top := eval[float64](p, `document.querySelector("#result").getBoundingClientRect().top`); top < 0 {
		t.Errorf("the answer starts %.0f px above the screen", -top)
	}
}
