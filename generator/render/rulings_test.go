package render_test

import (
	"regexp"
	"strings"
	"testing"

	"loremaster/internal/booktest"
)

var (
	tags       = regexp.MustCompile(`<[^>]*>`)
	rulingFold = regexp.MustCompile(`(?s)<details class="fold (?:ruling|readings)">.*?</details>|<div class="readings">.*?</div>`)
)

// textOf returns the words of some HTML, with one space between them.
func textOf(html string) string {
	return strings.Join(strings.Fields(tags.ReplaceAllString(html, " ")), " ")
}

func TestEachRulingShowsOnceOnAPage(t *testing.T) {
	model := booktest.Site(t)
	addresses := []string{"clans/scenarios/", "clans/honor/", "crusade/relics/", "movement/legs/", "r/horses-gamma/", "r/overrun/"}
	for _, address := range addresses {
		page, shown := textOf(mainOf(t, model, address)), 0
		page, _, _ = strings.Cut(page, "Used by")
		for _, ruling := range model.Book.Records("ruling") {
			count := strings.Count(page, ruling.Head().Name)
			if count > 1 {
				t.Errorf("%s shows %q %d times", address, ruling.Head().Name, count)
			}
			shown += count
		}
		if shown == 0 {
			t.Errorf("%s shows no ruling", address)
		}
	}
}

// With -v it gives the share of each page's words that its rulings take, as the page opens and with every fold open.
func TestRulingsTakeLittleOfAChapter(t *testing.T) {
	count := func(html string) int { return len(strings.Fields(textOf(html))) }
	for _, address := range []string{"clans/scenarios/", "clans/honor/", "crusade/relics/"} {
		page, _, _ := strings.Cut(mainOf(t, booktest.Site(t), address), "</main>")
		rest := count(rulingFold.ReplaceAllString(page, " "))
		var folded, opened int
		for _, fold := range rulingFold.FindAllString(page, -1) {
			summary, _, _ := strings.Cut(fold, "</summary>")
			folded += count(summary)
			opened += count(fold)
		}
		t.Logf("%s: %d%% as it opens, %d%% unfolded", address, 100*folded/(rest+folded), 100*opened/(rest+opened))
		if folded == 0 || folded*100 > 15*(rest+folded) {
			t.Errorf("%s: rulings show %d words beside %d others", address, folded, rest)
		}
	}
}

const twoRules = `
rule = [
  { id = "night", name = "Night", text = "It is dark." },
  { id = "rain", name = "Rain", text = "It is wet." },
]
ruling = [
  { id = "both", name = "Do they stack?", status = "editorial", about = ["night", "rain"], text = "They do.", why = "Cover." },
  { id = "fog", name = "And fog?", status = "house", about = ["rain"], text = "As rain." },
]`

func TestARulingOnTwoRulesIsLinkedFromTheSecond(t *testing.T) {
	model := booktest.Own(t, map[string]string{"data/a.toml": twoRules, "content/weather.md": "![[night]]\n\n![[rain]]\n"})
	showsInOrder(t, model, "weather/", "It is dark.", "1 ruling", "partly our reading", `id="r-both"`, "Do they stack?", "They do.",
		"It is wet.", "house ruling", "And fog?", "As rain.", `href="#r-both"`, "partly our reading")
	if page := mainOf(t, model, "weather/"); strings.Contains(page, "Cover.") {
		t.Error("a chapter gives a ruling's reasons, which belong to the ruling's page and the rule's")
	}
	showsInOrder(t, model, "r/rain/", "It is wet.", "And fog?", "Do they stack?",
		"What we decided", "They do.", "Cover.", "Revision")
}

func TestARulingThatAPageEmbedsIsNotFoldedThereToo(t *testing.T) {
	model := booktest.Own(t, map[string]string{"data/a.toml": twoRules, "content/weather.md": "![[night]]\n\n![[both]]\n"})
	page := mainOf(t, model, "weather/")
	if strings.Count(page, "They do.") != 1 || strings.Count(page, `id="r-both"`) != 1 || !strings.Contains(page, `href="#r-both"`) {
		t.Errorf("got\n%s", page)
	}
}

func TestARuleShownWithoutItsRulingsIsMarked(t *testing.T) {
	model := booktest.Own(t, map[string]string{"data/a.toml": `
formation = [{ id = "riders", name = "Riders" }]
term = [{ id = "gallop", name = "Gallop", text = "A fast move." }]
ruling = [{ id = "q", name = "How fast?", status = "editorial", about = ["gallop"], text = "Very." }]`})
	showsInOrder(t, model, "glossary/", "Gallop", `r/gallop/#rulings"`, "partly our reading", "A fast move.")
	showsInOrder(t, model, "r/gallop/", `id="rulings"`, "How fast?")
}
