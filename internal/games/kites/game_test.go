package kites_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/generator/games"
	"loremaster/generator/load"
	"loremaster/internal/booktest"
	"loremaster/internal/games/battletech"
	"loremaster/internal/games/kites"
)

var offered = games.Set{battletech.Game, kites.Game}

func built(t *testing.T, dir string) *build.Build {
	t.Helper()
	site, problems := build.From(load.New(dir, offered), "").Load()
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return site.WithoutModule()
}

func contentOf(t *testing.T, site *build.Build, path string) string {
	t.Helper()
	file, err := site.File(path)
	if err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	var out bytes.Buffer
	if err := file.Render(&out); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	return out.String()
}

func TestAGamesKindIsInEveryPartOfItsSite(t *testing.T) {
	site := built(t, "testdata/site")
	if len(site.Site.Games) != 1 || site.Site.Games[0] != kites.Game {
		t.Errorf("the site uses %d games, want Kite Duel alone", len(site.Site.Games))
	}
	for path, wanted := range map[string][]string{
		"r/red-swallow/index.html":  {"In a gale: 36 paces.", "Add to my sheet", `content="Sail 4."`, `data-tool="height"`},
		"r/index.html":              {"Red Swallow"},
		"index.html":                {"Start a duel"},
		"tools/duel/index.html":     {"data-saved"},
		"loremaster/main.css":       {".kite-height"},
		"loremaster/data/kite.json": {`"sail":4`},
	} {
		for _, words := range wanted {
			if !strings.Contains(contentOf(t, site, path), words) {
				t.Errorf("%s lacks %q", path, words)
			}
		}
	}
}

func TestAGamesToolsAnswer(t *testing.T) {
	engine := built(t, "testdata/site").Site.Engine
	for link, want := range map[string]string{
		"height?kite=Red+Swallow&wind=3":     `{"height":12}`,
		"duel?log=L5Z&do=let-out&do.paces=2": `{"paces":7}`,
		"cite?id=red-swallow":                "Sail 4.",
	} {
		answer, err := engine.AskLink(link)
		if err != nil {
			t.Fatalf("%s: %v", link, err)
		}
		if got, _ := json.Marshal(answer.Result); !strings.Contains(string(got), want) {
			t.Errorf("%s gives %s, want %s", link, got, want)
		}
	}
}

func TestAGamesCheckNamesTheLine(t *testing.T) {
	dir := booktest.Write(t, map[string]string{"data/k.toml": "[[kite]]\nid = 'rag'\nname = 'Rag'\nsail = -1\n"})
	_, problems := build.From(load.New(dir, offered), "").Load()
	if want := "data/k.toml:4:8: a kite needs a sail of 1 or more"; !strings.Contains(problems.String(), want) {
		t.Errorf("got %q, want %q", problems, want)
	}
}

func TestASiteWithoutItShipsNoneOfIt(t *testing.T) {
	site := built(t, booktest.Write(t, map[string]string{"data/own.toml": `
[[calculator]]
id = "height"
name = "Height of a wall"
subject = "climbing"
base = 3
`}))
	if strings.Contains(contentOf(t, site, "loremaster/main.css"), "kite") {
		t.Error("the site has the game's styles")
	}
	if title := site.Site.At("tools/height/").Title; title != "Height of a wall" {
		t.Errorf("tools/height/ is %q, want the site's own calculator", title)
	}
}
