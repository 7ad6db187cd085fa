package e2e

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"loremaster/internal/booktest"
	"loremaster/rules/tool"
)

// samplePages returns one page for each template and each kind of record, and every tool's.
func samplePages(t *testing.T) []string {
	t.Helper()
	paths, seen := []string{"404.html", "clans/scenarios/", "publish-a-house-rule/"}, map[string]bool{}
	for _, entry := range booktest.Site(t).Entries {
		sort := entry.Template + string(entry.Kind())
		if !seen[sort] || entry.Tool != nil || entry.Accent == entry {
			paths = append(paths, entry.URL())
		}
		seen[sort] = true
	}
	return paths
}

func TestEveryKindOfPageIsAccessible(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for _, path := range samplePages(t) {
		p.visit(path).accessibleInLargeText()
	}
}

func TestLinksToRecordsPreview(t *testing.T) {
	p := newSite(t, club).open(t, "")
	x, y := p.point("a[data-record=night-ops]", "")
	run(p, chromedp.MouseEvent("mouseMoved", x, y))
	p.waitText(".preview", "Nobody sees far.").press(kb.Escape).until(`!document.querySelector(".preview")`)
	run(p, chromedp.MouseEvent("mouseMoved", 0, 0))
	p.visit("r/night-ops/").press(kb.Tab).focus("a[data-record=weather]").waitText(".preview strong", "Weather").accessible()
}

func TestAFormerIdLeadsOnWithTheRestOfItsLink(t *testing.T) {
	s := newSite(t, club)
	p := s.open(t, "")
	eval[chromedp.Void](p, `location.assign("r/night-fighting/?from=forum#top")`)
	p.until("location.href === %s", s.URL+"r/night-ops/?from=forum#top")
}

func TestATableSorts(t *testing.T) {
	s := newSite(t, map[string]string{
		"site.toml": "title = \"Club\"\nallow_html = true",
		"content/_index.md": `<table class="sortable"><thead><tr><th>Tons</th></tr></thead><tbody>` +
			`<tr><td>–</td></tr><tr><td>100</td></tr><tr><td data-sort="55">medium</td></tr><tr><td>9.5</td></tr></tbody></table>`,
	})
	s.open(t, "").clickText("Tons").want("tbody", "9.5medium100–").
		clickText("Tons").want("tbody", "100medium9.5–").wait("[aria-sort=descending]")
}

// readingCost is the gzipped size of all that a first visit to a page fetches.
func readingCost(t testing.TB, path string) (total int) {
	t.Helper()
	s := books(t).mirror(t)
	s.open(t, path).until("caches.match(location.href)")
	counted := map[string]bool{}
	for _, name := range s.fetched() {
		if name == "" || strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		if counted[name] || strings.HasSuffix(name, ".png") {
			continue // a question of whether it has changed, or the browser's look at the app's icon
		}
		counted[name] = true
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, _ = packer.Write(must(t, func() ([]byte, error) { return os.ReadFile(filepath.Join(s.Out, name)) }))
		_ = packer.Close()
		total += packed.Len()
	}
	return total
}

func TestAPageForReadingIsLight(t *testing.T) {
	const limit = 60_000
	for _, path := range []string{"", "clans/scenarios/", "r/horses/", "r/horses-beta/", "r/"} {
		cost := readingCost(t, path)
		if t.Logf("/%s: %d bytes", path, cost); cost > limit {
			t.Errorf("/%s costs more than %d", path, limit)
		}
	}
}

// mouseOnly finds controls that the keyboard cannot reach, by itself or through a grid's arrow keys.
// The shapes of a picture are only short cuts to a field.
const mouseOnly = `[...document.querySelectorAll(".widget :is([data-set]:not(form), [data-copy], [data-download], [name])")]
	.filter(e => e.tabIndex < 0 && !e.closest("[role=img]") && !e.closest("[data-grid]")?.querySelector('[tabindex="0"]'))
		.map(e => e.outerHTML.slice(0, 200))`

func TestEveryToolsAnswerIsAccessible(t *testing.T) {
	t.Parallel()
	p, engine := open(t, ""), *booktest.Engine(t)
	for _, each := range engine.Offered() {
		queries := booktest.Questions(t, engine, each, 20)
		p.visit(tool.Address(each.Name, queries[len(queries)-1])).wait("#result > *")
		eval[chromedp.Void](p, `for (const fold of document.querySelectorAll("details.fold")) fold.open = true`)
		if found := eval[[]string](p, mouseOnly); len(found) > 0 {
			t.Errorf("%s needs a mouse for %s", each.Name, found[0])
		}
		p.accessible()
	}
}
