package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"loremaster/internal/booktest"
)

// poppler runs one of poppler-utils.
func poppler(t testing.TB, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		lacking(t, "PDFs are read with poppler-utils, which is not installed")
	}
	return string(must(t, exec.Command(program, args...).Output))
}

// pagesOf returns the text of each page of a PDF, in the order that it was drawn.
func pagesOf(t testing.TB, file string) []string {
	t.Helper()
	return strings.Split(strings.TrimSuffix(poppler(t, "pdftotext", "-raw", file, "-"), "\f"), "\f")
}

// printed prints the tab as the browser's own Print command does.
func (p *tab) printed(paper chromedp.PaperSize) []string {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), "page.pdf")
	if err := os.WriteFile(file, run(p, chromedp.PrintToPDF(chromedp.PDFPaper(paper))), 0o600); err != nil {
		p.t.Fatal(err)
	}
	return pagesOf(p.t, file)
}

var notLetters = regexp.MustCompile(`[^\pL\pN]+`)

func letters(text string) string { return strings.ToLower(notLetters.ReplaceAllString(text, "")) }

// wantAllOnPaper fails for each word of the element that the pages have less often than it does.
func (p *tab) wantAllOnPaper(selector string, pages []string) {
	p.t.Helper()
	paper, counts := letters(strings.Join(pages, "")), map[string]int{}
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
	for _, word := range notLetters.Split(strings.ToLower(eval[string](p, `document.querySelector(%s).innerText`, selector)), -1) {
		if counts[word]++; strings.Count(paper, word) < counts[word] {
			p.t.Errorf("%s: %q is lost on paper", p.url(), word)
		}
	}
}

func TestSheetsFitBothPapers(t *testing.T) {
	t.Parallel()
	p := open(t, "sheets/")
	links := eval[[]string](p, `[...document.querySelectorAll("#sheet-list li a")].map(a => a.href)`)
	p.accessible()
	var names []string // none stands for all
	if !booktest.Thorough() {
		names = []string{"honor", "wolf", "wolf-beta", "horses-beta"}
		links = slices.DeleteFunc(links, func(link string) bool { return !slices.Contains(names, filepath.Base(link)) })
	}
	for paper, size := range map[string]string{"a4": "(A4)", "letter": "(letter)"} {
		out := t.TempDir()
		files := strings.Fields(cli(t, append([]string{"pdf", "--out", out, "--paper", paper}, names...)...))
		if len(files) != len(links) {
			t.Fatalf("%d PDFs for %d sheets", len(files), len(links))
		}
		if info := poppler(t, "pdfinfo", filepath.Join(out, "honor.pdf")); !strings.Contains(info, size) {
			t.Errorf("not %s:\n%s", size, info)
		}
		for _, link := range links {
			name := filepath.Base(link)
			pages := pagesOf(t, filepath.Join(out, name+".pdf"))
			if title := p.visit(link).text("h1"); strings.Contains(title, ", Clan ") && len(pages) != 1 {
				t.Errorf("%s takes %d sides of %s", title, len(pages), paper)
			}
			i := slices.IndexFunc(pages, func(page string) bool { return !strings.Contains(page, "/sheets/"+name+"/ · revision ") })
			if i >= 0 {
				t.Errorf("page %d of %s has no footer", i+1, name)
			}
			p.wantAllOnPaper("main", pages)
		}
	}
}

func TestPagesPrintWithoutControls(t *testing.T) {
	t.Parallel()
	p := open(t, "")
	for _, path := range []string{"clans/scenarios/", "r/horses-beta/", "r/cluster-hits/", "clans/equipment/", "r/mech-hellfire/"} {
		pages := p.visit(path).printed(chromedp.PaperA4)
		controls := regexp.MustCompile(`Add to my sheet|\bCite\b|Skip to|On this page|View the data|(?m)^Roll \dD6$`)
		if found := controls.FindString(strings.Join(pages, "")); found != "" {
			t.Errorf("%s prints %q", path, found)
		}
		if !strings.Contains(pages[len(pages)-1], path+" · revision ") {
			t.Errorf("%s has no footer", path)
		}
		p.wantAllOnPaper("main", pages)
		p.until(`[...document.querySelectorAll("main th")]
			.every(th => !th.checkVisibility() || !th.textContent.trim() || th.innerText.trim())`)
	}
}

func clubWithSheet(t *testing.T) *site {
	rows := "| Entry | Words |\n|---|---|\n"
	for i := range 80 {
		rows += fmt.Sprintf("| open%dq | %s close%dq |\n", i, strings.Repeat("some words ", 9), i)
	}
	return newSite(t, map[string]string{
		"site.toml":               "title = \"Club\"\nbase_url = \"https://example.org/club/\"",
		"content/rules/_index.md": "# Rules",
		"content/rules/heat.md": "# Heat\n\n## Example\n\nHot.[^1] ![scale](./scale.svg) " +
			"See [cold](cold.md#example) and [the club](/).\n\n" +
			"```toml\nheat = 3\n```\n\n" +
			"<https://example.org/" + strings.Repeat("x", 200) + "END>\n\n[^1]: The first note.",
		"content/rules/cold.md": "# Cold\n\n## Example\n\nChilly.[^1]\n\n" + rows + "\n[^1]: The second note.",
		"content/rules/scale.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">` +
			`<rect width="40" height="40"/></svg>`,
		"data/sheet.toml": "[[sheet]]\nid = \"weather\"\nname = \"Weather\"\n" +
			"columns = 1\ninclude = [\"rules/heat.md\", \"rules/cold.md\"]",
	})
}

func TestSheetOfPages(t *testing.T) {
	s := clubWithSheet(t)
	p := s.open(t, "sheets/weather/").scheme("dark").until(`document.querySelector("main img").naturalWidth == 40`)
	p.until(`(ids => new Set(ids).size == ids.length)([...document.querySelectorAll("[id]")].map(e => e.id))`)
	notes := eval[[]string](p, `[...document.querySelectorAll(".footnote-ref")]
		.map(a => document.getElementById(a.hash.slice(1)).textContent.trim().slice(0, 10))`)
	if !slices.Equal(notes, []string{"The first ", "The second"}) {
		t.Errorf("the references lead to %q", notes)
	}
	for _, paper := range []chromedp.PaperSize{chromedp.PaperA4, chromedp.PaperLetter} {
		pages := p.printed(paper)
		for i, page := range pages {
			opened, closed := strings.Count(page, "open"), strings.Count(page, "close")
			if opened != closed || opened > 0 && !strings.Contains(page, "Entry Words") ||
				strings.Contains(page, "Cold") != strings.Contains(page, "Chilly") {
				t.Errorf("page %d cuts a row, lacks the headings or strands one:\n%s", i+1, page)
			}
		}
		if all := letters(strings.Join(pages, "")); len(pages) < 2 || !strings.Contains(all, strings.Repeat("x", 200)+"end") {
			t.Errorf("the long link is clipped in these %d pages", len(pages))
		}
	}
	dark := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}
	call(p, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print", Features: dark})
	p.until(`[...document.querySelectorAll("main p, pre, pre *")].every(e => getComputedStyle(e).color == "rgb(0, 0, 0)")`)
	p.until(`getComputedStyle(document.documentElement).colorScheme == "light"
		&& getComputedStyle(document.querySelector("pre")).backgroundColor == "rgb(240, 240, 240)"`)
}

func TestWholeBook(t *testing.T) {
	s, out := clubWithSheet(t), t.TempDir()
	file := strings.TrimSpace(cli(t, "pdf", "--site", s.Source, "--book", "rules", "--out", out))
	pages := pagesOf(t, file)
	heat := slices.IndexFunc(pages, func(page string) bool { return strings.Contains(page, "Hot.") }) + 1
	if !strings.Contains(pages[0], "Cold 2\n") || !strings.Contains(pages[0], fmt.Sprintf("Heat %d\n", heat)) || heat < 4 {
		t.Errorf("Heat is on page %d, and the contents say:\n%s", heat, pages[0])
	}
	links := poppler(t, "pdfinfo", "-url", file)
	if strings.Contains(links, "127.0.0.1") || strings.Contains(links, "cold") ||
		!strings.Contains(links, "https://example.org/club/\n") {
		t.Errorf("its links out are:\n%s", links)
	}
	if inner := poppler(t, "pdfinfo", "-dests", file); !strings.Contains(inner, `-example"`) {
		t.Errorf("its links within are:\n%s", inner)
	}
}

func TestBriefingOnPaper(t *testing.T) {
	p := open(t, "tools/game/?briefing=yes&seed=a&type=chase").wait("#result .briefing")
	pages := p.printed(chromedp.PaperLetter)
	if len(pages) != 2 || !strings.Contains(pages[0], "tools/game/?") || strings.Contains(pages[1], "Link to this answer") {
		t.Errorf("the briefings print as:\n%s", strings.Join(pages, "\f"))
	}
	p.wantAllOnPaper("#result", pages)
}

func TestBundledBookNumbersItsContents(t *testing.T) {
	t.Parallel()
	needChromium(t)
	pages := pagesOf(t, strings.TrimSpace(cli(t, "pdf", "--book", "clans", "--out", t.TempDir())))
	for _, title := range []string{"Clan honor", "Turkina Keshik"} {
		listed := regexp.MustCompile(title + ` (\d+)`).FindStringSubmatch(pages[0] + pages[1])
		if listed == nil {
			t.Fatalf("the contents give %s no page:\n%s", title, pages[0])
		}
		if number, _ := strconv.Atoi(listed[1]); !strings.Contains(pages[number-1], title) {
			t.Errorf("%s is not on page %d", title, number)
		}
	}
}
