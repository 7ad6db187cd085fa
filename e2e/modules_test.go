package e2e

import (
	"slices"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/generator/games"
	"loremaster/generator/load"
	"loremaster/generator/output"
	"loremaster/internal/games/kites"
)

// modulesFetched lists the modules that were asked for, each as "dice" or "rules".
func modulesFetched(s *site) (modules []string) {
	for _, path := range s.fetched() {
		if name, isAsset := strings.CutPrefix(path, "loremaster/"); isAsset && strings.Contains(name, ".wasm") {
			prefix, _, _ := strings.Cut(name, "-")
			modules = append(modules, prefix)
		}
	}
	return slices.Compact(modules)
}

func TestARollFetchesOnlyTheSmallModule(t *testing.T) {
	s := books(t).mirror(t)
	p := s.open(t, "r/star-type/").click("a.roll").wait("tr.rolled")
	p.visit("tools/roll/?dice=2d6&seed=a").wait("#result .headline")
	if fetched := modulesFetched(s); !slices.Equal(fetched, []string{"dice"}) {
		t.Errorf("fetched the modules %v, want only the small one", fetched)
	}
}

func TestARollFetchesNoModuleOnceTheWholeOneIsStored(t *testing.T) {
	s := books(t).mirror(t)
	p := s.open(t, "tools/initiative/?force=wolf&role=attacker").wait("#result .headline").allStored()
	p.visit("r/star-type/").click("a.roll").wait("tr.rolled")
	if fetched := modulesFetched(s); !slices.Equal(fetched, []string{"rules"}) {
		t.Errorf("fetched the modules %v, want only the whole one", fetched)
	}
}

func TestAnInventedGameRunsInTheBrowser(t *testing.T) {
	needChromium(t)
	s := (&site{Out: t.TempDir()}).mirror(t)
	built, problems := build.From(load.New("../internal/games/kites/testdata/site", games.Set{kites.Game}), s.URL).Load()
	if problems.Failed() {
		t.Fatal(problems)
	}
	if _, err := output.Write(s.Out, must(t, built.Files), nil); err != nil {
		t.Fatal(err)
	}
	p := s.open(t, "tools/height/?kite=red-swallow&wind=3").waitText("#result", "12 paces")
	p.visit("tools/duel/").clickText("Let out 5").waitText("#result", "5 paces of line")
	p.visit("tools/duel/").waitText("#result", "5 paces of line")
}
