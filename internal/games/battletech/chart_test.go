package battletech_test

import (
	"strings"
	"testing"

	"loremaster/generator/render"
	"loremaster/internal/booktest"
)

func TestTheChartsCSV(t *testing.T) {
	text := string(render.ChartCSV(render.ChartLines(booktest.Site(t))))
	for _, want := range []string{
		"\r\nCDA-2A Cicada,,40,Medium,8,0,320,11,3,5,8,11,,,0,3,280,7.5\r\n",
		"\r\nExecutioner Prime,Gladiator,95,Assault,4,4,380,6,3,5,6,,masc,13,4,0,380,0\r\n",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the CSV lacks the line %q", want)
		}
	}
	if lines := strings.Count(text, "\n"); lines != 219 {
		t.Errorf("the CSV has %d lines, want a heading and 218 'Mechs", lines)
	}
}

func TestAReplacedEngineFactorReachesTheChart(t *testing.T) {
	site := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/house.toml": `
[[table]]
id = "our-factors"
name = "Our factors"
replaces = "engine-factors"
columns = ["Speed", "Factor"]
rows = [{ cells = [3, 2.5] }]
`})
	// Only 'Mechs with a Run of 3 still have a factor.
	lines := render.ChartLines(site)
	if len(lines) != 1 || lines[0].Name != "UM-R60 UrbanMech" || lines[0].Engine != 75 {
		t.Errorf("got %d lines: %+v", len(lines), lines)
	}
}
