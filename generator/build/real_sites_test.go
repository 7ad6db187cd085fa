package build_test

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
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

func TestRealSitesBuildAsTheyAre(t *testing.T) {
	booktest.Long(t)
	// The counts are those of the archives' README.
	for name, counts := range map[string]struct{ files, diceTables int }{
		"cairn":          {files: 430, diceTables: 232},
		"dnd5e-markdown": {files: 1470, diceTables: 68},
		"dungeonslayers": {files: 1200, diceTables: 33},
	} {
		t.Run(name, func(t *testing.T) {
			dir := realSite(t, name)
			before := listing(t, dir)
			g := buildGuest(t, dir)
			g.followAll(t)
			if !maps.Equal(before, listing(t, dir)) {
				t.Error("the folder has changed")
			}
			var found measures
			for _, page := range g.model.Pages {
				if page.Source != nil {
					checkProse(t, dir, page, g.pages[page.File()].text)
					found.add(t, page.Source.Path, string(g.files[page.File()]))
				}
			}
			t.Logf("%d pages, %d with raw markup; %d tables roll, and %d more look as if they should",
				found.pages, len(found.raw), found.rolling, len(found.inert))
			if found.pages != counts.files {
				t.Errorf("%d of its %d files are pages", found.pages, counts.files)
			}
			if len(found.raw)*100 >= found.pages {
				t.Errorf("1%% of its pages or more show raw markup: %q", found.raw)
			}
			if found.rolling*100 < 95*max(counts.diceTables, found.rolling+len(found.inert)) {
				t.Errorf("under 95%% of its dice tables roll; these do not: %q", found.inert)
			}
		})
	}
}

// listing gives the time at which each file and folder was last changed.
func listing(t *testing.T, dir string) map[string]int64 {
	changed := map[string]int64{}
	err := filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			changed[path] = info.ModTime().UnixNano()
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

// measures counts what a site's built pages show.
type measures struct {
	pages, rolling int
	raw, inert     []string
}

var (
	mainPart  = regexp.MustCompile(`(?s)<main.*</main>`)
	codeOrTag = regexp.MustCompile(`(?s)<pre.*?</pre>|<code.*?</code>|<[^<>]*>`)
	rawMarkup = regexp.MustCompile(`\{[{%:]|\]\(|\[\[|\[!\w|\*\*\w|&lt;/?(a|b|br|div|img|p|span)\b|(?m:^(!!!|:::|#+ |\|))|` +
		"dice:|```")
	diceFigure = regexp.MustCompile(`(?s)<figure class="dice-table".*?</figure>`)
	firstCell  = regexp.MustCompile(`(?s)<table>.*?<t[hd][^<>]*>((?:<[^/<>]*>)*[^<>]+)`)
	namesDice  = regexp.MustCompile(`(?i)\b\d*[dw]\d+\b|^roll$`)
	namesLevel = regexp.MustCompile(`(?i)^((character|spell) )?(level|lvl\.?|stufe|cr|score|cost|price|preis)$`)
)

func (m *measures) add(t *testing.T, file, page string) {
	m.pages++
	page = mainPart.FindString(page)
	if mark := rawMarkup.FindString(codeOrTag.ReplaceAllString(page, "")); mark != "" {
		m.raw = append(m.raw, file+": "+mark)
	}
	for _, figure := range diceFigure.FindAllString(page, -1) {
		m.rolling++
		if slices.ContainsFunc(firstCells(figure), namesLevel.MatchString) {
			t.Errorf("%s rolls on a table of levels or prices", file)
		}
	}
	for _, cell := range firstCells(diceFigure.ReplaceAllString(page, "")) {
		if namesDice.MatchString(cell) {
			m.inert = append(m.inert, file+": "+cell)
		}
	}
}

// firstCells returns the words of the first cell that has any, in each table.
func firstCells(page string) (cells []string) {
	for _, match := range firstCell.FindAllStringSubmatch(page, -1) {
		cells = append(cells, codeOrTag.ReplaceAllString(match[1], ""))
	}
	return cells
}

var (
	// notProse matches front matter, comments, tags, links' addresses, attributes, ids and the lines that open or set up a block.
	notProse = regexp.MustCompile(`(?s:\A\s*---\n.*?\n---|<!--.*?-->|%%.*?%%|<(script|style).*?</(script|style)>)|<[^<>\n]*>|` +
		`(?:!\[[^\n]*?)?\]\((?:[^()\n]|\([^()\n]*\))*\)|\[\[[^\n]*?\]\]|\{[^\n]*\}|\^[\w-]+|&\w+;|\[![\w-]+.*?\]|\[\^.*?\]|` +
		"`dice[^`]*`|```column-settings[^`]*```|" +
		"(?m:^[ >]*(```|~~~|!!!|=== |\\[.*\\]:|[a-z_-]+:).*$)|(?i:\\bdice:)")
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
