package dialect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"loremaster/generator/problem"
)

func isMdBook(f folder) bool { return f.has("book.toml", ".gitbook.yaml") }

// hasSummary recognises a book that has only its table of contents, as GitBook's may.
func hasSummary(f folder) bool {
	return strings.Count(f.text("SUMMARY.md", "src/SUMMARY.md"), ".md)") > 1
}

func readMdBook(s *Site) {
	config := s.folder.settings("book.toml", "book.json")
	book := config.at("book").over(config) // old books have no [book] table
	usual := "src"
	if s.folder.has("SUMMARY.md", ".gitbook.yaml") && !s.folder.has("src/SUMMARY.md") {
		usual = "."
	}
	s.setContent(cmp.Or(book.first("src", "root").text(), s.folder.settings(".gitbook.yaml").at("root").text()), usual)
	s.Title = plainWords(book.at("title").text())
	s.Description = plainWords(book.at("description").text())
	s.Language = book.at("language").text()
	s.Credits = readCredits(book)
	html := config.at("output", "html")
	if domain := html.at("cname").text(); domain != "" {
		s.BaseURL = "https://" + domain + path.Join("/", html.at("site-url").text())
	}
	for _, from := range html.at("redirect").keys() {
		to := html.at("redirect", from).text()
		if !strings.Contains(to, "://") && !strings.HasPrefix(to, "/") {
			to = path.Join("/", path.Dir(from), to)
		}
		s.Redirects = append(s.Redirects, Redirect{From: from, To: to})
	}

	outline := s.content().text("SUMMARY.md")
	summary := readOutline(outline)
	if len(summary) > 0 && strings.HasPrefix(strings.TrimSpace(outline), "# ") {
		summary[0].title = "" // it is the title of the summary itself
	}
	built := cmp.Or(config.at("build", "build-dir").text(), "book")
	isBuilt := func(name string) bool {
		return path.Join(s.Content, name) == s.folder.in(built).path && s.folder.has("book.toml")
	}
	s.leavesOut = func(name string) bool { return name == "SUMMARY.md" || isBuilt(name) }
	s.address = htmlAddress
	s.organise = func(c *contents) {
		if s.folder.has("book.toml") {
			c.openWith(c.target(firstTarget(summary), "."))
		}
		c.follow(summary, c.home, ".")
		c.unlistTheRest()
		dropUnusedChapters(c)
	}
}

// firstTarget returns the file of the first chapter, which a book opens with.
func firstTarget(items []*item) string {
	for _, line := range items {
		if target := cmp.Or(cleanTarget(line.target), firstTarget(line.children)); target != "" {
			return target
		}
	}
	return ""
}

// openWith has the home page repeat a chapter, which keeps its own address too, unless there is a page for the purpose.
func (c *contents) openWith(chapter *Page) {
	if chapter != nil && c.home.File == "" {
		c.home.File, c.home.Body, c.home.Title, c.home.Unsearched = chapter.File, chapter.Body, chapter.Title, true
	}
}

// dropUnusedChapters leaves out the files that are not in SUMMARY.md, as mdBook does, unless a chapter links to or includes them.
func dropUnusedChapters(c *contents) {
	var chapters []string
	for _, page := range c.pages {
		if !page.Unlisted {
			chapters = append(chapters, page.Body)
		}
	}
	named := FilesNamedIn(chapters)
	c.pages = slices.DeleteFunc(c.pages, func(page *Page) bool {
		page.Draft = page.Unlisted && !page.Included && !named(page.File) && !named(page.stem+".html")
		if page.Draft {
			at := problem.In(path.Join(c.site.Content, page.File))
			c.site.folder.problems.Warn(at, "this page is left out, since SUMMARY.md does not list it")
			delete(c.byFolder, page.stem)
		}
		return page.Draft
	})
	c.byFolder["."] = c.home
}
