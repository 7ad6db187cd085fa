package e2e

import (
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const firstResult = "#results a"

func (p *tab) search(query string) *tab {
	p.t.Helper()
	return p.visit("search/?q=" + url.QueryEscape(query)).
		until(`/\w/.test(document.querySelector(".search-status")?.textContent.replace("Searching", "") ?? "")`)
}

func TestSearchPage(t *testing.T) {
	s := books(t).mirror(t)
	p := s.open(t, "search/?q=666th")
	got := p.text(firstResult)
	if !strings.HasPrefix(got, "666th Mechanized Assault") || !strings.Contains(got, "Hell's Horses › Beta Galaxy") {
		t.Errorf("the first result is %q", got)
	}
	if slices.ContainsFunc(s.fetched(), func(path string) bool { return strings.Contains(path, ".wasm") }) {
		t.Error("search fetched the module")
	}
	p.fill("#query", "experience").waitText("#results", "Experience level").fill("[aria-label=Book]", "Crusade campaign")
	p.until(`!document.querySelector("#results").textContent.includes("Crusader Clans")`).
		reload().waitText("#results mark", "xperience")
	if got := p.text("#results"); strings.Contains(got, "Crusader Clans") {
		t.Errorf("the link lost its filter: %s", got)
	}
	p.search("initiative").clickText("More results").until(`document.querySelectorAll("#results a").length == 20`).accessible()
	p.visit("search/?q=2d6+1").clickText("Roll 2D6+1").waitText("body", "on 2D6+1")
}

func TestSearchDialog(t *testing.T) {
	short(t)
	p := open(t, "r/fresh-recruits/").press("/experience").waitText("dialog .found", "xperience")
	if got := p.text("dialog .found a"); !strings.Contains(got, "Crusade campaign") {
		t.Errorf("on a Crusade page the first result is %q", got)
	}
	p.press(kb.Escape).until(`!document.querySelector("dialog[open]")`)
	run(p, chromedp.KeyEvent("k", chromedp.KeyModifiers(kb.ModifierCtrl)))
	p.wait("dialog[open]").press("overun").waitText("dialog .found li:first-child", "Overrun combat").accessible()
	p.focus("dialog input").press(kb.ArrowDown + kb.Enter).until(`location.pathname.endsWith("/r/overrun/")`)
}

func TestSearchBadInput(t *testing.T) {
	s := books(t).mirror(t)
	p := s.open(t, "search/").expectError("503")
	for query, message := range map[string]string{
		"":                                "Type a rule",
		`.*[(\^$`:                         "words and numbers",
		"<zzqqx qqzzx=qzqzq>":             "No results for “<zzqqx qqzzx=qzqzq>”",
		strings.Repeat("qzqzqzq ", 1_000): "The query is long",
	} {
		if p.search(query).waitText(".search-status", message); p.count("#results *") > 0 {
			t.Errorf("%.40q has results", query)
		}
	}
	p.search("slamndr").clickText("salamander").waitText(firstResult, "Salamander")
	for _, part := range []string{"search/index.json", "search/terms-", "search/text-"} {
		s.fail(part)
		p = s.open(t, "search/?q=zellbrigen").expectError("503").waitText(".search-status", "could not be loaded")
		s.fail("")
		p.clickText("Try again").waitText(firstResult, "Zellbrigen")
	}
}

func TestSearchAnotherSite(t *testing.T) {
	s := newSite(t, map[string]string{
		"site.toml":        `title = "Club"`,
		"content/as7-d.md": "# AS7-D\n\nAn assault design.",
		"content/as7-k.md": "# AS7-K\n\nA refit of the AS7-D, and heavier than a JR7-D.",
		"content/jr7-d.md": "# JR7-D\n\nIt runs from an AS7-D.",
		"content/fire.md":  "# Fire\n\n## Modifiers\n\nRange counts.\n\n## Modifiers\n\nSo does smoke.\n\n## 射撃 <b>\n\n目標を選ぶ。",
	})
	p := s.open(t, "")
	for query, want := range map[string]string{
		"AS7-D": "as7-d/",
		"as7d":  "as7-d/",
		"smoke": "fire/#modifiers-1",
		"目標":    "fire/#%E5%B0%84%E6%92%83",
	} {
		if got := eval[string](p.search(query).wait(firstResult), `document.querySelector(%s).href`, firstResult); got != s.URL+want {
			t.Errorf("%q leads to %s, not %s", query, got, want)
		}
	}
}

func TestBackReturnsToTheResults(t *testing.T) {
	const twentyResults = `document.querySelectorAll(".found a").length >= 20`
	p := open(t, "r/overrun/").search("initiative").clickText("More results")
	p.until(`document.querySelectorAll(".found a").length > 10`).clickText("More results").until(twentyResults)
	p.click(".found li:nth-child(18) a").until(`!location.pathname.endsWith("/search/")`)
	eval[bool](p, `(history.back(), true)`)
	p.until(twentyResults).until(`scrollY > 500 && document.querySelector("#query").value == "initiative"`)

	p.visit("r/overrun/").press("/can clans kick").waitText("dialog .found a", "Physical attacks and honor").press(kb.Enter)
	p.until(`location.pathname.endsWith("/r/physical-attacks/")`)
	eval[bool](p, `(history.back(), true)`)
	p.waitText("dialog[open] .found a", "Physical attacks and honor").
		until(`document.querySelector("dialog input").value == "can clans kick"`)
	p.press(kb.Escape).until(`!document.querySelector("dialog[open]") && !history.state?.search`)
}
