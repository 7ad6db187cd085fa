package build_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"loremaster/generator/load"
	"loremaster/generator/site"
	"loremaster/internal/booktest"
)

// realSite unpacks one of the rules sites that other people wrote for other programs.
func realSite(t testing.TB, name string) string {
	archive, dir := booktest.Shared(t, "sites/"+name+".tar.xz"), t.TempDir()
	if output, err := exec.CommandContext(t.Context(), "tar", "-xf", archive, "-C", dir).CombinedOutput(); err != nil {
		booktest.Lacking(t, "tar with xz: "+string(output))
	}
	return filepath.Join(dir, name)
}

func TestRealSitesBuildWithNoDeadLinkAndNoProseLost(t *testing.T) {
	booktest.Long(t)
	for name, files := range map[string]int{"cairn": 430, "dnd5e-markdown": 1470, "dungeonslayers": 1200} {
		t.Run(name, func(t *testing.T) {
			dir := realSite(t, name)
			g := buildGuest(t, dir)
			g.followAll(t)
			published := 0
			for _, page := range g.model.Pages {
				if page.Source != nil {
					published++
					checkProse(t, dir, page, g.pages[page.File()].text)
				}
			}
			if published != files {
				t.Errorf("%d of its %d files are pages", published, files)
			}
		})
	}
}

var (
	// notProse matches front matter, comments, tags, links' addresses, attributes, ids and the lines that open or set up a block.
	notProse = regexp.MustCompile(`(?s:\A\s*---\n.*?\n---|<!--.*?-->|%%.*?%%|<(script|style).*?</(script|style)>)|<[^<>\n]*>|` +
		`(?:!\[[^\n]*?)?\]\((?:[^()\n]|\([^()\n]*\))*\)|\[\[[^\n]*?\]\]|\{[^\n]*\}|\^[\w-]+|&\w+;|\[![\w-]+.*?\]|\[\^.*?\]|` +
		"`dice[^`]*`|" +
		"(?m:^[ >]*(```|~~~|!!!|\\[.*\\]:|[a-z_-]+:).*$)|(?i:\\bdice:)")
	longWord = regexp.MustCompile(`\pL{4,}`)
)

// checkProse looks in a built page for each word of its file.
func checkProse(t *testing.T, dir string, page *site.Entry, shown string) {
	saved, err := os.ReadFile(filepath.Join(dir, page.Source.Path))
	if err != nil {
		t.Fatal(err)
	}
	written, _ := load.Text(saved)
	shown = strings.ToLower(shown)
	for _, word := range longWord.FindAllString(notProse.ReplaceAllString(written, " "), -1) {
		if !strings.Contains(shown, strings.ToLower(word)) {
			t.Errorf("%s has lost the word %q", page.Source.Path, word)
			return
		}
	}
}

func BenchmarkVault(b *testing.B) { benchmarkBuild(b, realSite(b, "dnd5e-markdown")) }
