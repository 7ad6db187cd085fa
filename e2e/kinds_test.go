package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// bestiary is a site of so many monsters. Monster n has n HP, and the odd ones live in caves.
func bestiary(t testing.TB, count int, more string) *site {
	t.Helper()
	var rows strings.Builder
	rows.WriteString("name,hp,attack,home,tags,flies,loot,type,text\n")
	for n := 1; n <= count; n++ {
		fmt.Fprintf(&rows, "<i>Béast %d,%d,%dd6+1,%s,\"wet, tag%d\",%t,gold,Kin of %d,Start%[1]d of its words. End%[1]dx\n",
			n, n, n%4+1, []string{"wood", "cave"}[n%2], n%3, n%5 == 0, n%7)
	}
	return newSite(t, map[string]string{"site.toml": `title = "Bog"`, "data/m.csv": rows.String(), "data/a.toml": `
[[kind]]
id = "monster"
name = "Monster"
plural = "Monsters"
rows = "m.csv"
fields = [
  { key = "hp", type = "number" }, { key = "attack", type = "dice" }, { key = "home", type = "choice",
 values = ["cave", "wood"] },
  { key = "tags", type = "list" }, { key = "flies", type = "yes-no" }, { key = "loot", type = "record" }, { key = "type" },
]

[[rule]]
id = "gold"
name = "Gold"
` + more})
}

const firstName, listStatus = ".list tbody th", ".list [role=status]"

func TestAKindsListFiltersSortsAndKeepsItsPlace(t *testing.T) {
	s := bestiary(t, 300, "")
	p := s.open(t, "r/monster/").wait(".list thead button").waitText(listStatus, "50 of 300")
	if slices.ContainsFunc(s.fetched(), func(path string) bool { return strings.Contains(path, "/lists/") }) {
		t.Error("the whole list was fetched before anyone asked")
	}
	const rows = `document.querySelector(".list tbody").innerHTML.replace(/\n|href="[^"]*?(r|tools)\//g, "")`
	written := eval[string](p, rows)
	p.click("[data-by=name] button").wait("[aria-sort=descending]").waitText(firstName, "Béast 300")
	p.click("[data-by=name] button").wait("[aria-sort=ascending]")
	if drawn := eval[string](p, rows); drawn != written {
		t.Errorf("the script's rows differ from the page's own:\n%.400s\n%.400s", drawn, written)
	}

	p.clickText("Filters").fill("[name=home]", "cave").waitText(listStatus, "50 of 150")
	p.fill(`[name="hp.min"]`, "11").fill(`[name="hp.max"]`, "40").fill("[name=flies]", "yes").wantCount(firstName, 3)
	p.click("[data-by=hp] button").click("[data-by=hp] button").waitText(firstName, "Béast 35").accessible()
	p.reload().waitText(listStatus, "3 in the list").waitText(firstName, "Béast 35").wantCount(firstName, 3)
	p.fill("[name=tags]", "tag1").wantCount(firstName, 1).click("[data-random]").waitText("h1", "Béast 25")
	eval[chromedp.Void](p, "history.back()")
	p.waitText(listStatus, "1 in the list").waitText(firstName, "Béast 25").wantCount(firstName, 1)
	p.click("[data-cards]").until(`document.querySelectorAll(".card:not([hidden])").length == 1`)

	p.visit("r/monster/?text=beast+29&type=kin+of+1").waitText(listStatus, "2 in the list").waitText(firstName, "Béast 29")
	p.click("[data-clear]").waitText(listStatus, "50 of 300").until(`location.search == ""`)
	p.click("[data-more]").wantCount(firstName, 250).click(".list tbody tr:last-child a").waitText("h1", "Béast 250")
	eval[chromedp.Void](p, "history.back()")
	p.waitText(listStatus, "250 of 300").until("scrollY > 1000")
	p.visit("r/monster/?home=swamp").waitText(listStatus, "None matches")
	p.visit("r/monster/").click(".list-pages a:last-child").waitText(".list tbody tr:last-child", "Béast 300")
}

func TestARecordOfAKindIsFoundQuotedAndPutOnASheet(t *testing.T) {
	p := bestiary(t, 3, "").open(t, "search/?q=beast+2").waitText("#results a", "<i>Béast 2")
	p.visit("r/i-beast-2/").waitText(".stat-block", "3d6+1").accessible()
	p.click("details.cite > summary").waitText(".quote", "Loot: Gold")
	p.click("[data-sheet-add]").visit("sheets/?r=i-beast-2").waitText("#my-sheet .stat-block", "3d6+1")
}

func TestCardsAreNineToASideAndNeverSplit(t *testing.T) {
	var long strings.Builder
	for _, words := range []int{100, 250, 500, 1200, 5000} {
		fmt.Fprintf(&long, "[[monster]]\nname = \"Aaa %d\"\ntext = \"Start%[1]d %sEnd%[1]dx\"\n", words,
			strings.Repeat("words ", words))
	}
	p := bestiary(t, 20, long.String()).open(t, "sheets/monster-cards/")
	for _, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
		pages := p.printed(paper)
		for side, page := range pages {
			// The longest is cut short, and so has no end.
			starts, ends := strings.Count(page, "Start")-strings.Count(page, "Start5000"), strings.Count(page, "End")
			if starts != ends || side < 2 && starts != 9 {
				t.Errorf("%v: side %d has the starts of %d cards and the ends of %d", paper, side+1, starts, ends)
			}
		}
		if ends := strings.Count(strings.Join(pages, ""), "End"); ends != 24 {
			t.Errorf("%v: %d cards are whole, want 24", paper, ends)
		}
	}
}

// BenchmarkListFilter times a letter typed in a list of 10,000, until its rows are laid out. It gives the first load too.
func BenchmarkListFilter(b *testing.B) {
	p := bestiary(b, 10_000, "").open(b, "r/monster/").wait(".list thead button").settle()
	const loaded = `["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
		.reduce((sum, entry) => sum + entry.decodedBodySize, 0) / 1000`
	kilobytes := eval[float64](p, loaded)
	p.click("[data-by=name] button").wait("[aria-sort=descending]")
	const filter = `new Promise((done) => setTimeout(() => {
		const rows = document.querySelector(".list tbody"), field = document.querySelector("[name=text]"), start = performance.now();
		new MutationObserver((_, watch) => { watch.disconnect(); rows.offsetHeight; done(performance.now() - start); })
			.observe(rows, { childList: true });
		field.value = %s;
		field.dispatchEvent(new Event("input"));
	}, 200))`
	var times []float64
	for b.Loop() {
		times = append(times, eval[float64](p, filter, fmt.Sprint("beast ", len(times)+1)))
	}
	report(b, times)
	b.ReportMetric(kilobytes, "KB/unzipped")
}
