package e2e

import (
	"encoding/json"
	"strings"
	"testing"
)

// TestAnEveningInTheOtherEngines goes through what a player does, in one profile of WebKit and one of Firefox.
func TestAnEveningInTheOtherEngines(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*testing.T, string) driver{"WebKit": startWebKit, "Firefox": startFirefox} {
		t.Run(name, func(t *testing.T) {
			s := books(t).mirror(t)
			profile := newProfile(t)
			inBrowser := func(steps ...eveningStep) {
				running := start(t, profile)
				defer running.quit()
				for _, step := range steps {
					t.Run(step.name, func(t *testing.T) {
						w := &window{t: t, driver: running, site: s}
						step.do(w)
						w.screenshot()
					})
				}
			}
			var game playedGame
			inBrowser(
				eveningStep{name: "reading", do: readARule},
				eveningStep{name: "searching", do: searchForARule},
				eveningStep{name: "rolling", do: rollATable},
				eveningStep{name: "chart", do: filterTheChart},
				eveningStep{name: "sheet", do: makeASheet},
				eveningStep{name: "playing", do: game.play},
			)
			inBrowser(
				eveningStep{name: "resuming", do: game.resume},
				eveningStep{name: "sheet-again", do: findTheSheet},
			)
		})
	}
}

type eveningStep struct {
	name string
	do   func(*window)
}

func readARule(w *window) {
	w.visit("r/mandrill/").click(`.order-of-battle a[href$="r/mandrill-kline-21st/"]`, "").waitText("h1", "Twenty-first Vanguard")
	// The sign between breadcrumbs shows, and is kept from screen readers where the browser can do that.
	const sign = `getComputedStyle(document.querySelector(".breadcrumbs li"), "::after").content`
	w.until(sign + `.includes("›") && ` + sign + `.includes("/") == CSS.supports("content", '"x" / ""')`)
	w.until(`document.documentElement.scrollWidth <= document.documentElement.clientWidth`)
}

func searchForARule(w *window) {
	w.visit("search/?q=zellbrigen").waitText(firstResult, "Zellbrigen")
	w.visit("r/star-type/").press("/")
	w.until(`document.activeElement.matches("dialog[open] input")`)
	w.press("overun").waitText("dialog .found li:first-child", "Overrun combat").press(enterKey).waitText("h1", "Overrun combat")
}

func rollATable(w *window) {
	w.visit("r/star-type/").click("a.roll", "").text("tr.rolled")

	const link = "tools/table/?id=star-type&seed=a"
	type answer struct {
		Result struct{ Roll struct{ Text string } }
	}
	want := decode[answer](w.t, json.RawMessage(cli(w.t, "run", w.site.URL+link, "--json"))).Result.Roll.Text
	if got := w.visit(link).text("#result .headline"); want == "" || !strings.HasSuffix(got, want) {
		w.t.Errorf("the page shows %q and the command line %q", got, want)
	}
}

func filterTheChart(w *window) {
	w.visit("movement/chart/").text(".chart thead button")
	w.click(".chart [name=name]", "").press("kodiak").waitText(".chart tbody tr:first-child", "Kodiak")
	w.until(`location.pathname.endsWith("/chart/") && location.search == "?name=kodiak"`)
}

func makeASheet(w *window) {
	w.visit("r/overrun/").click("[data-sheet-add]", "").waitText("[data-sheet-add]", "On my sheet")
	w.visit("r/star-type/").click("[data-sheet-add]", "").click("[data-sheet-add]", "On my sheet")
	w.waitText("#my-sheet h2", "Overrun combat").waitText("#my-sheet h2", "Star type")
	w.click("button", "Move down").until(`location.search == "?r=star-type,overrun"`)
}

func findTheSheet(w *window) {
	w.visit("sheets/").waitText("#my-sheet h2", "Overrun combat").until(`location.search == "?r=star-type,overrun"`)
}

// playedGame is a battle, and the headline that it was left on.
type playedGame struct{ headline string }

func (g *playedGame) play(w *window) {
	w.visit("tools/battle/?force=horses-eta&enemy=wolf&units=5&enemy.units=5").click("button", "Start the battle")
	w.click("button", "Roll Initiative").waitText(".headline", "has the Initiative").waitText(".saves", "Saved on this device")
	g.headline = w.text(".headline")
}

// resume opens the tool by its bare address, so the game can come only from the browser's storage.
func (g *playedGame) resume(w *window) {
	w.visit("tools/battle/").waitText(".headline", "has the Initiative")
	if got := w.text(".headline"); got != g.headline {
		w.t.Errorf("the game was left on %q, and came back on %q", g.headline, got)
	}
	w.click("button", "Next turn").waitText(".headline", "Turn 2")
}
