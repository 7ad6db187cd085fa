package hosts

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

func siteOf(files int, size int64) Site {
	site := Site{}
	for i := range files {
		site[fmt.Sprintf("r/%d.html", i)] = size
	}
	return site
}

func TestEachLimitIsPassedByOneMoreAndNotBefore(t *testing.T) {
	cases := []struct {
		key          string
		fits, passes Site
		want         string
	}{
		{"cloudflare", siteOf(1000, 1), siteOf(1001, 1), "at most 1,000 files, and this site has 1,001"},
		{"wrangler", siteOf(20_000, 1), siteOf(20_001, 1), "at most 20,000 files"},
		{"wrangler", Site{"map.png": 25 << 20}, Site{"a.png": 5, "map.png": 25<<20 + 1}, "25 MiB, and map.png is larger"},
		{"itch", siteOf(1000, 1), siteOf(1001, 1), "at most 1,000 files"},
		{"itch", siteOf(5, 100e6), siteOf(5, 100e6+1), "at most 500 MB in all, and this site is 501 MB"},
		{"itch", Site{strings.Repeat("é", 240): 1}, Site{strings.Repeat("é", 241): 1}, "at most 240 characters"},
		{"github", siteOf(10, 100e6), siteOf(11, 100e6), "at most 1,000 MB in all"},
		{"netlify", siteOf(54_000, 1), siteOf(54_001, 1), "54,000 files in a folder"},
	}
	for _, c := range cases {
		found, _ := For(c.key, "")
		if got := found[0].Excesses(c.fits); got != nil {
			t.Errorf("%s, at its limit, %q", c.key, got)
		}
		if got := found[0].Excesses(c.passes); len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s %q, want %q", c.key, got, c.want)
		}
	}
}

func TestOnlyNeocitiesRefusesTheModule(t *testing.T) {
	site := Site{"index.html": 1, "MAP.PNG": 1, "theme.mp3": 1, "loremaster/rules-0.wasm.gz": 1}
	for _, host := range All {
		want := ""
		if host.Key == "neocities" {
			want = "refuses this site's .gz, .mp3 files, so no roller or tool would run there"
		}
		if got := host.Refusal(site); got != want {
			t.Errorf("%s: got %q, want %q", host.Name, got, want)
		}
	}
}

func TestAHostIsKnownByItsKeyOrItsAddress(t *testing.T) {
	cases := []struct{ key, address, want string }{
		{"", "https://Club.GitHub.io/rules/", "github"},
		{"", "https://club.pages.dev/", "wrangler cloudflare"},
		{"netlify", "https://club.pages.dev/", "netlify"},
		{Other, "https://example.org/", ""},
	}
	for _, c := range cases {
		found, known := For(c.key, c.address)
		var keys []string
		for _, host := range found {
			keys = append(keys, host.Key)
		}
		if !known || strings.Join(keys, " ") != c.want {
			t.Errorf("%q at %s gave %q", c.key, c.address, keys)
		}
	}
	if found, known := For("", "https://notgithub.io/club.github.io/"); known || len(found) != len(All) {
		t.Errorf("an unknown address gave %v", found)
	}
}

func TestTheManualGivesEveryLimit(t *testing.T) {
	manual, err := os.ReadFile("../../docs/publishers/publishing.md")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(manual), "\n")
	for _, host := range All {
		row := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "| "+host.Name+" | `"+host.Key+"`") })
		if row < 0 {
			t.Errorf("the table of hosts has no row for %s", host.Name)
			continue
		}
		figures := []string{
			withCommas(host.MostFiles), withCommas(host.MostInFolder), withCommas(host.LongestPath),
			sizeText(host.MostBytesInFile), sizeText(host.MostBytes),
		}
		for _, figure := range figures {
			if !strings.HasPrefix(figure, "0") && !strings.Contains(lines[row], figure) {
				t.Errorf("the row for %s lacks %s", host.Name, figure)
			}
		}
	}
}
