package battletech_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"loremaster/generator/render"
	"loremaster/internal/booktest"
)

func TestTheChartsCSV(t *testing.T) {
	text := string(render.ChartCSV(render.ChartLines(booktest.Site(t))))
	for _, want := range []string{
		"\r\nCDA-2A Cicada,,40,Medium,8,0,320,11,3,5,8,11,,,0,3,280,7.5,659\r\n",
		"\r\nExecutioner Prime,Gladiator,95,Assault,4,4,380,6,3,5,6,,masc,13,4,0,380,0,2749\r\n",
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
	var rows []string
	for speed := 1; speed <= 30; speed++ {
		rows = append(rows, fmt.Sprintf("{ cells = [%d, 2.5] }", speed))
	}
	site := booktest.Own(t, map[string]string{"site.toml": booktest.Extend, "data/house.toml": `
[[table]]
id = "our-factors"
name = "Our factors"
replaces = "engine-factors"
columns = ["Speed", "Factor"]
rows = [` + strings.Join(rows, ", ") + "]"})
	lines := render.ChartLines(site)
	at := slices.IndexFunc(lines, func(line *render.ChartLine) bool { return line.Name == "UM-R60 UrbanMech" })
	if at < 0 || lines[at].Engine != 75 {
		t.Errorf("the UrbanMech's 30 tons at a factor of 2.5 need a 75 engine; it is line %d of %d", at, len(lines))
	}
}
