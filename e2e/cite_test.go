package e2e

import (
	"strings"
	"testing"
)

func TestCitingARuleAndFollowingTheLinkAfterItChanges(t *testing.T) {
	rule := func(text string) map[string]string {
		return map[string]string{"data/rules.toml": "[[rule]]\nid = \"night-ops\"\nname = \"Night operations\"\n" +
			"text = \"" + text + "\""}
	}
	files := rule("Add 1 to every shot.")
	files["site.toml"] = "title = \"Club\""
	s := newSite(t, files)
	p := s.open(t, "r/night-ops/").click(".cite > summary")
	got := p.clickText("Copy BBCode").copied()
	link := "[url=" + s.URL + "r/night-ops/?rev="
	if !strings.HasPrefix(got, "[quote][b]Night operations[/b]\nAdd 1") || !strings.Contains(got, link) {
		t.Errorf("copied %q", got)
	}
	_, cited, _ := strings.Cut(p.clickText("Copy link").copied(), "/r/")
	if p.visit("r/" + cited).wait("h1"); p.count(".changed-since") != 0 {
		t.Error("a link to today's wording says that it has changed")
	}

	cli(t, "lock", s.Source)
	s.rebuild(t, rule("Add 2 to every shot."))
	p = s.open(t, "r/"+cited).waitText(".changed-since", "has changed").waitText(".changed-since del", "1").
		waitText(".changed-since ins", "2")
	p.accessible()
}

func TestThePageCopiesWhatTheCommandPrintsAndLoadsNoModule(t *testing.T) {
	s := newSite(t, map[string]string{
		"site.toml":     "title = \"Club\"\nbase_url = \"https://example.org/club/\"",
		"content/a.md":  "# Night\n\n![[night]]\n",
		"data/all.toml": "[[rule]]\nid = \"night\"\nname = \"Night\"\ntext = \"1. Look\\n2. Fire\\n\\n| A | B |\\n|-|-|\\n| 1 | 2 |\"",
	})
	p := s.open(t, "a/")
	fetched := `performance.getEntriesByType("resource").map(entry => entry.name).join(" ")`
	if files := eval[string](p, fetched); strings.Contains(files, "parcels/") {
		t.Errorf("a reader who cites nothing fetches %s", files)
	}
	p.click(".cite > summary").waitText(".quote", "2. Fire").accessible()
	for label, format := range map[string]string{
		"Copy Markdown": "markdown", "Copy for Discord": "discord", "Copy BBCode": "bbcode", "Copy plain text": "text",
		"Copy link": "link",
	} {
		got, want := p.clickText(label).copied(), cli(t, "run", "cite", "id=night", "--site", s.Source, "--as", format)
		// The site was built for the test's own server.
		want = strings.ReplaceAll(want, "https://example.org/club/", s.URL)
		if strings.TrimSpace(got) != strings.TrimSpace(want) {
			t.Errorf("%s copied %q, and the command line gives %q", label, got, want)
		}
	}
	if files := eval[string](p, fetched); strings.Contains(files, ".wasm") || strings.Contains(files, "worker.js") {
		t.Errorf("a quote fetches %s", files)
	}
}

func TestRulingsFilterByBookAndStatus(t *testing.T) {
	p := open(t, "rulings/?book=Solo+play").waitText("[data-count]", "shown")
	if p.count("li[data-book='Solo play']:not([hidden])") == 0 || p.count("li[data-book='Crusader Clans']:not([hidden])") > 0 {
		t.Error("the list is not that of one book")
	}
	p.fill("[name=status]", "official").waitText("[data-count]", "None matches")
}

func TestAMistypedAddressSuggestsThePage(t *testing.T) {
	p := open(t, "").expectError("404").visit("r/deep/hevy-large-laser/")
	p.waitText("#nearest li:first-child", "Heavy Large Laser").click("#nearest a").waitText("h1", "Heavy Large Laser")
}

func TestARollOnARetiredTableLeadsToItsLastWording(t *testing.T) {
	s := newSite(t, map[string]string{
		"site.toml":       "title = \"Club\"",
		"data/rules.toml": `table = [{ id = "weather", name = "Weather", dice = "1D6", rows = [{ roll = "1-6", text = "Drizzle" }] }]`,
	})
	cli(t, "lock", s.Source)
	s.rebuild(t, map[string]string{
		"site.toml":       "title = \"Club\"\n[retired]\nweather = \"We play indoors.\"",
		"data/rules.toml": `table = [{ id = "light", name = "Light", dice = "1D6", rows = [{ roll = "1-6", text = "Dim" }] }]`,
	})
	s.open(t, "tools/table/?id=weather&seed=a").
		click("[data-retired] a").waitText("main", "We play indoors.").waitText("main", "Drizzle")
}

func TestHeadingsAndRowsCopyTheirLinks(t *testing.T) {
	p := open(t, "clans/scenarios/").click("h2 > .anchor").wait("h2:target")
	if got := p.copied(); !strings.HasSuffix(got, eval[string](p, `"/clans/scenarios/" + location.hash`)) {
		t.Errorf("a heading copied %q", got)
	}
	row := eval[string](p.visit("r/crusade-ranks/"), `document.querySelector("tbody tr").id`)
	got := p.visit("r/crusade-ranks/#" + row).click("tr:target .anchor").copied()
	if !strings.HasSuffix(got, "/r/crusade-ranks/#"+row) {
		t.Errorf("a row copied %q", got)
	}
}

func TestARulingUnfurlsWithItsStatus(t *testing.T) {
	open(t, "r/ruling-overrun-margin/").wait(`meta[property="og:description"][content^="Editorial reading (unofficial): "]`)
}
