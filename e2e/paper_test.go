package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// This Cluster has the longest rules, and a Nova is five 'Mechs and five Points.
const novaToPrint = "force=horses-epsilon-22nd&size=star&weight=nova&nova=yes&seed=3"

// wantANovasSheets checks for a side to each 'Mech, and two Points to a side.
func wantANovasSheets(t *testing.T, pages []string) {
	t.Helper()
	if len(pages) != 8 {
		t.Fatalf("the sheets take %d sides, want 8", len(pages))
	}
	for i, page := range pages[:5] {
		for _, part := range []string{"Battle Value", "Weapons", "Critical slots", "Heat scale", "Close quarters", "Live sheet"} {
			if !strings.Contains(page, part) {
				t.Errorf("side %d lacks %q", i+1, part)
			}
		}
	}
	if points := strings.Count(strings.Join(pages[5:], ""), "A Point of battle armor"); points != 5 {
		t.Errorf("%d Points have a sheet, want 5", points)
	}
}

func TestPrintAllGivesEverySheetOfAForce(t *testing.T) {
	t.Parallel()
	p := open(t, "tools/force/?"+novaToPrint).wait(`#result a[href*="print-sheets"]`)
	p.click(`#result a[href*="print-sheets"]`).wait(".paper svg.qr")
	for _, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
		wantANovasSheets(t, p.printed(paper))
	}
	file := strings.TrimSpace(cli(t, "pdf", "--out", t.TempDir(), "--paper", "letter", "force?"+novaToPrint))
	wantANovasSheets(t, pagesOf(t, file))
}
