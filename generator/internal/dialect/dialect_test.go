package dialect

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"loremaster/generator/internal/document"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/problem"
)

// arrange reads a folder of files as the loader would.
func arrange(texts map[string]string) (*Site, []*Page) {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	site := Read(files, "", new(problem.List))
	var pages []*Page
	for name, text := range texts {
		file, inContent := strings.CutPrefix(name, folderAddress(site.Content))
		if inContent && layout.IsMarkdown(name) && !site.LeavesOut(file) {
			front, body := document.LooseFrontMatter(&problem.Source{Path: name, Text: text}, new(problem.List))
			pages = append(pages, &Page{File: file, Front: ValueOf(front), Body: text[body:]})
		}
	}
	slices.SortFunc(pages, func(a, b *Page) int { return strings.Compare(a.File, b.File) })
	return site, site.Arrange(pages)
}

func TestAddresses(t *testing.T) {
	const dated = "---\ndate: 2024-03-09\ntitle: Big News\n---\n"
	for _, test := range []struct{ settings, text, file, front, want string }{
		{"_config.yml", "", "a/b.md", "", "a/b.html"},
		{"_config.yml", "permalink: pretty", "a/b.md", "", "a/b/"},
		{"_config.yml", "permalink: /:title", "a/b.md", "", "a/b/"},
		{"_config.yml", "permalink: ordinal", "_posts/2024-03-09-Hi.md", "", "2024/069/Hi.html"},
		{"_config.yml", "", "Blog/_posts/2024-03-09-hi.md", "---\nslug: yo\n---\n", "blog/2024/03/09/yo.html"},
		{"_config.yml", "collections: [spells]", "_spells/a/b.md", "", "spells/a/b.html"},
		{"_config.yml", "collections_dir: c\ncollections: [x]\npermalink: pretty", "c/_x/b.md", "", "x/b/"},
		{"_config.yml", "defaults: [{values: {permalink: '/p/:path/:basename/'}}]", "a/b.md", "", "p/a/b/"},
		{"_config.yml", "source: web", "web/a.md", "---\npermalink: /x/index.html\n---\n", "x/"},
		{"mkdocs.yml", "use_directory_urls: false", "docs/a/b.md", "", "a/b.html"},
		{"mkdocs.yml", "use_directory_urls: false", "docs/a/README.md", "", "a/"},
		{"hugo.toml", "", "content/A b/C's.md", "", "a-b/cs/"},
		{"hugo.toml", "disablePathToLower = true", "content/A b.md", "", "A-b/"},
		{"hugo.yaml", "uglyURLs: {a: true}", "content/a/b.md", "", "a/b.html"},
		{"hugo.json", `{"permalinks": {"page": {"a": "/:month/:slug"}}}`, "content/a/b.md", dated, "03/big-news/"},
		{"config.toml", "defaultContentLanguageInSubdir = true", "content/a.md", "", "en/a/"},
		{"hugo.toml", "languages.en.contentDir = 'c/en'\nlanguages.de.contentDir = 'c/de'", "c/de/a.md", "", "de/a/"},
		{"hugo.toml", "languages.en.contentDir = 'c/en'\nlanguages.de.contentDir = 'c/de'", "c/en/a.md", "", "a/"},
	} {
		home, _, _ := strings.Cut(test.file, "/")
		texts := map[string]string{test.settings: test.text, test.file: test.front, home + "/zz.md": "", "c/en/zz.md": "", "zz.md": ""}
		_, pages := arrange(texts)
		found := slices.IndexFunc(pages, func(p *Page) bool { return p.File != "" && strings.HasSuffix(test.file, p.File) })
		if found < 0 || pages[found].Address != test.want {
			t.Errorf("with %q, %s is not at %s", test.text, test.file, test.want)
		}
	}
}

func filesOf(pages []*Page) (files []string) {
	for _, page := range pages[1:] {
		files = append(files, page.File)
	}
	return files
}

func TestMenusThatThemesAndPluginsKeep(t *testing.T) {
	for name, texts := range map[string]map[string]string{
		"Jekyll's _data":   {"_config.yml": "", "_data/navigation.yml": "main: [{title: B, url: /b.html}, {title: A, url: /a/}]"},
		"minima":           {"_config.yml": "header_pages: [b.md, a.md]"},
		"a nav with tabs":  {"mkdocs.yml": "docs_dir:\u00a0.\nnav:\n\t- b.md\n\t- a.md"},
		"awesome-pages":    {"mkdocs.yml": "docs_dir: .", ".pages": "nav:\n- b.md\n- ..."},
		"literate-nav":     {"mkdocs.yml": "docs_dir: .", "SUMMARY.md": "* [B](b.md)\n* [A](a.md)"},
		"GitBook":          {"SUMMARY.md": "# Table of contents\n* [B](b.md)\n* [A](a.md)"},
		"a wiki on GitHub": {"_Sidebar.md": "* [[b]]\n* [[a]]"},
		"Hugo's menu":      {"hugo.toml": "contentDir = '.'\nmenu.main = [{url = '/b/', weight = 1}, {pageRef = '/a', weight = 2}]"},
	} {
		texts["a.md"], texts["b.md"] = "", ""
		if _, pages := arrange(texts); !slices.Equal(filesOf(pages), []string{"b.md", "a.md"}) {
			t.Errorf("%s gives %q", name, filesOf(pages))
		}
	}
}

func TestParentsThatLoopOrRunDeepLoseNoPage(t *testing.T) {
	const count = 100
	texts := map[string]string{}
	for i := range count {
		texts[fmt.Sprintf("%d.md", i)] = fmt.Sprintf("---\nlayout: x\ntitle: P%d\nparent: P%d\n---\n", i, (i+1)%count)
	}
	_, pages := arrange(texts)
	if len(pages) != count+1 {
		t.Fatalf("there are %d pages", len(pages))
	}
	depths := map[*Page]int{}
	for _, page := range pages[1:] {
		depths[page] = depths[page.Parent] + 1
		if depths[page] > limit.ContentsDepth {
			t.Fatalf("%s is %d deep", page.File, depths[page])
		}
	}
}

func TestAliasesInYAMLCannotMultiply(t *testing.T) {
	var text strings.Builder
	text.WriteString("site_name: Safe\nn0: &n0 [a.md, a.md]\n")
	for i := range 40 {
		fmt.Fprintf(&text, "n%d: &n%d [{a: *n%d}, {b: *n%d}]\n", i+1, i+1, i, i)
	}
	if site, _ := arrange(map[string]string{"mkdocs.yml": text.String() + "nav: *n40", "docs/a.md": ""}); site.Title != "Safe" {
		t.Errorf("the title is %q", site.Title)
	}
}

// FuzzFolder checks that any settings and front matter give contents in which each page comes once, after its parent.
func FuzzFolder(f *testing.F) {
	names := []string{
		"_config.yml", "mkdocs.yml", "book.toml", "hugo.toml", "hugo.json", "index.html", ".obsidian/app.json",
		"_sidebar.md", "SUMMARY.md", "quartz.config.ts",
	}
	for i, settings := range []string{
		"collections: {x: {permalink: '/:name/'}}\nexclude: ['[a', '**']\ndefaults: [{scope: {path: a}, values: {parent: B}}]",
		"docs_dir: .\nnav: [a.md, {A: [a/index.md, {B: a/b.md}]}]\nplugins: [{redirects: {redirect_maps: {x.md: a.md}}}]",
		"[book]\nsrc = '.'\n[output.html.redirect]\n'/a' = 'b'",
		"contentDir = '.'\n[permalinks]\na = '/:year/:slug'", `{"contentDir": "."}`,
		"$docsify = {name: 'a', homepage: 'a.md'}", `{"userIgnoreFilters": ["/(/", "a"]}`,
		"* A\n  * [B](a/b)", "- [A](a.md)\n - [B](a/b.md)",
		`pageTitle: "a", baseUrl: "b", ignorePatterns: ["c"]`,
	} {
		page := "---\ntitle: B\nparent: B\naliases: [/x, y]\npermalink: /\nhp: [{name: a, b: 1}]\nac: 2\n---\n# B #c"
		f.Add(uint8(i), settings, page, "# Part\n- [A](a/b.md)\n  - [[a]]")
	}
	f.Fuzz(func(t *testing.T, which uint8, settings, page, outline string) {
		texts := map[string]string{"a.md": page, "a/b.md": page, "a/index.md": outline, "_x/c.md": page, "a/_sidebar.md": outline}
		name := names[int(which)%len(names)]
		if name == "book.toml" {
			texts["SUMMARY.md"] = outline
		}
		if name == "quartz.config.ts" {
			texts["content/a.md"] = page
		}
		texts[name] = settings
		_, pages := arrange(texts)
		seen := map[*Page]bool{nil: true}
		for i, page := range pages {
			if seen[page] || !seen[page.Parent] || (page.Parent == nil) != (i == 0) {
				t.Fatalf("%q is out of place", page.File)
			}
			seen[page] = true
		}
		if pages[0].Address != "" {
			t.Fatalf("the home page is at %q", pages[0].Address)
		}
	})
}
