package build_test

import (
	"bytes"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/net/html"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/generator/problem"
	"loremaster/generator/render"
	"loremaster/generator/site"
)

// A guest is a folder as it was built. Its files hold nothing unless they are pages.
type guest struct {
	model    *site.Site
	warnings problem.List
	files    map[string][]byte
	pages    map[string]guestPage
}

type guestPage struct {
	crawled
	text, refresh string
	// inMain holds the links outside the contents and the like.
	inMain []string
}

func buildGuest(t testing.TB, dir string) *guest {
	t.Helper()
	built, problems := build.From(load.New(dir, nil), "").Load()
	if built == nil {
		t.Fatalf("it does not build:\n%s", problems)
		return nil
	}
	files, err := built.WithoutModule().Files()
	if err != nil {
		t.Fatal(err)
	}
	g := &guest{model: built.Site, warnings: problems.Sorted(), files: map[string][]byte{}, pages: map[string]guestPage{}}
	for _, file := range files {
		if _, twice := g.files[file.Path]; twice {
			t.Errorf("%s is written twice", file.Path)
		}
		var out bytes.Buffer
		if strings.HasSuffix(file.Path, ".html") {
			if err := file.Render(&out); err != nil {
				t.Fatal(err)
			}
			g.pages[file.Path] = readGuestPage(out.Bytes())
		}
		g.files[file.Path] = out.Bytes()
	}
	return g
}

func readGuestPage(content []byte) guestPage {
	page := guestPage{crawled: crawled{ids: map[string]bool{}}}
	var text strings.Builder
	inMain := false
	for tokens := html.NewTokenizer(bytes.NewReader(content)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Type == html.TextToken {
			text.WriteString(token.Data)
		} else if token.Data == "main" {
			inMain = token.Type == html.StartTagToken
		}
		page.readAttributes(token.Attr, inMain)
	}
	page.text = strings.Join(strings.Fields(text.String()), " ")
	return page
}

func (p *guestPage) readAttributes(attributes []html.Attribute, inMain bool) {
	for _, attribute := range attributes {
		address, refreshes := strings.CutPrefix(attribute.Val, "0; url=")
		switch {
		case attribute.Key == "id":
			p.ids[attribute.Val] = true
		case refreshes:
			p.refresh = address
		case attribute.Key != "href" && attribute.Key != "src":
		case inMain:
			p.inMain = append(p.inMain, attribute.Val)
		default:
			p.links = append(p.links, attribute.Val)
		}
	}
}

// followAll follows every link that stays in the site.
func (g *guest) followAll(t *testing.T) {
	pages := map[string]crawled{}
	for path, page := range g.pages {
		pages[path] = page.crawled
	}
	for path, page := range g.pages {
		for _, link := range slices.Concat(page.links, page.inMain) {
			if path != "404.html" && !strings.Contains(link, "://") { // that page's links start from the site's own path
				follow(t, g.files, pages, path, link)
			}
		}
	}
}

// fromRoot gives a page's link from the site's root, as the expectations spell it.
func fromRoot(page, link string) string {
	target, err := (&url.URL{Path: "/" + page}).Parse(link)
	if err != nil || target.Host != "" {
		return link
	}
	address := strings.TrimPrefix(target.EscapedPath(), "/")
	if target.Fragment != "" {
		address += "#" + target.Fragment
	}
	if address == "" {
		return "./"
	}
	return address
}

func contentsOf(page *site.Entry, marks string) (lines []string) {
	for _, child := range page.Children {
		lines = append(lines, marks+child.ContentsTitle()+" | "+child.URL())
		lines = append(lines, contentsOf(child, marks+"- ")...)
	}
	return lines
}

// meets reports whether the site meets one line of what is expected of it.
func (g *guest) meets(kind, rest string) bool {
	name, wanted, _ := strings.Cut(rest, ".html ")
	name += ".html"
	page := g.pages[name]
	_, exists := g.files[rest]
	switch kind {
	case "title":
		return g.model.Config.Title == rest
	case "language":
		return g.model.Config.Language == rest
	case "base":
		return g.model.BaseURL == rest
	case "shows", "hides":
		return page.text != "" && strings.Contains(page.text, wanted) == (kind == "shows")
	case "link":
		return slices.ContainsFunc(page.inMain, func(link string) bool { return fromRoot(name, link) == wanted })
	case "redirect":
		return page.refresh != "" && fromRoot(name, page.refresh) == wanted && slices.Contains(page.inMain, page.refresh)
	case "file":
		return exists
	case "absent":
		return !exists
	}
	return false
}

func (g *guest) check(t *testing.T, expectations string) {
	var contents, warnings []string
	for line := range strings.SplitSeq(strings.TrimSpace(expectations), "\n") {
		switch kind, rest, _ := strings.Cut(line, " "); {
		case kind == "contents":
			contents = append(contents, rest)
		case kind == "warning":
			warnings = append(warnings, rest)
		case !g.meets(kind, rest):
			t.Errorf("not so: %s", line)
		}
	}
	if diff := cmp.Diff(contents, contentsOf(g.model.Home, "")); diff != "" {
		t.Errorf("the contents (-want +got):\n%s", diff)
	}
	unexpected := slices.Clone(g.warnings)
	for _, words := range warnings {
		before := len(unexpected)
		unexpected = slices.DeleteFunc(unexpected, func(p *problem.Problem) bool { return strings.Contains(p.Message, words) })
		if len(unexpected) == before {
			t.Errorf("no warning says: %s", words)
		}
	}
	if len(unexpected) > 0 {
		t.Errorf("unexpected warnings:\n%s", unexpected)
	}
}

// Each archive in testdata/guests opens with what is expected of the folder in it.
func TestFoldersWrittenForOtherPrograms(t *testing.T) {
	asSaved := map[string]func(text []byte) []byte{
		"clean": func(text []byte) []byte { return text },
		"from Notepad": func(text []byte) []byte {
			return append([]byte("\ufeff"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))...)
		},
	}
	archives, _ := filepath.Glob("testdata/guests/*.txtar")
	for _, name := range archives {
		for how, save := range asSaved {
			t.Run(filepath.Base(name)+" "+how, func(t *testing.T) {
				t.Parallel()
				expectations, dir := unpackGuest(t, name, save)
				g := buildGuest(t, dir)
				g.check(t, expectations)
				g.followAll(t)
			})
		}
	}
}

func unpackGuest(t *testing.T, name string, save func([]byte) []byte) (expectations, dir string) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for i, file := range archive.Files {
		archive.Files[i].Data = save(file.Data)
	}
	dir = t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return string(archive.Comment), dir
}

func TestAGuestsPagePastALimitIsShownAsItIsWritten(t *testing.T) {
	dir := t.TempDir()
	text := strings.Repeat("> ", 100) + "deep\n\nThe rest of the page.\n"
	if err := os.WriteFile(filepath.Join(dir, "README.md"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	buildGuest(t, dir).check(t, "shows index.html > > deep The rest of the page.\nwarning the limit is 32")
}

func TestAGuestsSettingsCannotReachOutsideIt(t *testing.T) {
	above := t.TempDir()
	archive := txtar.Parse([]byte("-- secret.md --\nSecret\n-- secret.yml --\nsite_name: Secret\n" +
		"-- rules/mkdocs.yml --\nINHERIT: ../secret.yml\ndocs_dir: ..\n-- rules/index.md --\nOpen\n"))
	if err := txtar.Write(archive, above); err != nil {
		t.Fatal(err)
	}
	g := buildGuest(t, filepath.Join(above, "rules"))
	g.check(t, "title Rules\nshows index.html Open\nabsent secret/index.html\nwarning there is no such folder here")
}

func TestAGuestsBookRunsItsShortPagesOnAndHasNoRedirects(t *testing.T) {
	dir := t.TempDir()
	archive := txtar.Parse([]byte("-- index.md --\n-- beasts/bat.md --\nFlies.\n-- beasts/rat.md --\nBites.\n" +
		"-- shop.md --\n---\nredirect_to: https://shop.example/\n---\n"))
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	built, problems := build.From(load.New(dir, nil), "").Load()
	if built == nil {
		t.Fatal(problems)
	}
	var out bytes.Buffer
	if err := built.Renderer.Volume(&out, &render.Volume{Front: built.Site.Home}); err != nil {
		t.Fatal(err)
	}
	_, book, _ := strings.Cut(out.String(), `<div class="volume">`)
	book, _, _ = strings.Cut(book, "</main>")
	if strings.Count(book, "volume-chapter") != 1 || !strings.Contains(book, "Bites.") || strings.Contains(book, "Shop") {
		t.Errorf("only Beasts should start a page of paper, and Shop should be left out:\n%s", book)
	}
}

func TestWhatFollowsAMissingPictureStillRolls(t *testing.T) {
	const text = "# Home\n\n![A map](gone.png) Roll 2d6 at dawn.\n\n" +
		"| 1d2 | Sky |\n|-|-|\n| 1 | ![Sun](sun.png) all day |\n| 2 | Rain for 1d4 hours |\n"
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "index.md"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	page := string(buildGuest(t, dir).files["index.html"])
	for _, want := range []string{
		`A map Roll <a href="./tools/roll/?dice=2d6">2d6</a> at dawn.`,
		`<td>Sun all day</td>`,
		`Rain for <a href="./tools/roll/?dice=1d4">1d4</a> hours`,
		`rows=1:Sun%20all%20day%7C2:Rain%20for%201d4%20hours`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %s:\n%s", want, page)
		}
	}
}
