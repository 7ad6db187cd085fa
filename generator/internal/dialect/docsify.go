package dialect

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

var sidebarNames = []string{"_sidebar.md", "_Sidebar.md"}

func isDocsify(f folder) bool {
	return f.has(sidebarNames...) || loadsDocsify.MatchString(f.text("index.html"))
}

var (
	loadsDocsify    = regexp.MustCompile(`\$docsify|<script[^<>]*docsify`)
	pageTitle       = regexp.MustCompile(`(?is)<title>(.*?)</title>`)
	pageLanguage    = regexp.MustCompile(`(?i)<html[^<>]*\slang=["']?([\w-]+)`)
	pageDescription = regexp.MustCompile(`(?i)<meta\s+name=["']description["']\s+content="([^"]*)"`)
	scriptOption    = regexp.MustCompile(`(?m)(?:^|[{,])\s*["']?(\w+)["']?\s*:\s*` +
		`(?:"([^"\n]*)"|'([^'\n]*)'|` + "`([^`]*)`" + `|(\w+))`)
)

// scriptComment matches a comment, or else a quoted text, which may look like one and is its first group.
var scriptComment = regexp.MustCompile(`("[^"\n]*"|'[^'\n]*'|` + "`[^`]*`" + `)|//.*|(?s:/\*.*?\*/)`)

func firstGroup(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

// docsifyOptions picks the plain options out of the script that sets them, without running it.
func docsifyOptions(page string) Value {
	_, script, _ := strings.Cut(page, "$docsify")
	script, _, _ = strings.Cut(script, "</script>")
	return scriptOptions(script)
}

// scriptOptions returns the first value of each key in a script's objects, at any depth.
func scriptOptions(script string) Value {
	options := map[string]any{}
	for _, match := range scriptOption.FindAllStringSubmatch(scriptComment.ReplaceAllString(script, "$1"), -1) {
		if options[match[1]] == nil {
			options[match[1]] = strings.Join(match[2:], "")
		}
	}
	return Value{raw: options}
}

func readDocsify(s *Site) {
	page := htmlComments.ReplaceAllString(s.folder.text("index.html"), "")
	options := docsifyOptions(page)
	if inner := s.folder.in(options.at("basePath").text()); inner.exists() {
		s.Content = inner.path
	}
	// docsify init writes these words where its user gave none.
	unlessUsual := func(text, usual string) string {
		if text == usual {
			return ""
		}
		return text
	}
	name := plainWords(options.at("name").text())
	if slices.Contains([]string{"menu", "contents", "home"}, strings.ToLower(name)) {
		name = "" // it only heads the sidebar
	}
	s.Title = cmp.Or(name, unlessUsual(plainWords(firstGroup(pageTitle, page)), "Document"))
	s.Habits.LineBreaks = options.at("breaks").isTrue()
	s.Description = unlessUsual(plainWords(firstGroup(pageDescription, page)), "Description")
	s.Language = unlessUsual(firstGroup(pageLanguage, page), "en")
	s.LinksFromRoot = !options.at("relativePath").isTrue()
	s.home = options.at("homepage").text()
	s.Credits = withCredit(nil, "", s.content().text("_footer.md", "_Footer.md"))

	sidebars := sidebarNames
	if own := options.at("loadSidebar").text(); strings.HasSuffix(own, ".md") {
		sidebars = []string{own}
	}
	frame := slices.Concat(sidebars, []string{"_navbar.md", "_404.md", "_footer.md", "_Footer.md", "index.html"})
	s.leavesOut = func(name string) bool { return slices.Contains(frame, path.Base(name)) }
	s.prepare = func(page *Page) {
		if path.Base(page.stem) == "_coverpage" {
			page.stem = path.Join(path.Dir(page.stem), "cover") // some hosts hide a name that starts with _
			page.Unlisted = true
		}
	}
	s.organise = func(c *contents) { followSidebars(c, sidebars) }
}

// followSidebars follows the top sidebar, and then those of the folders, which may list more pages.
func followSidebars(c *contents, names []string) {
	content := c.site.content()
	c.follow(readOutline(content.text(names...)), c.home, ".")
	listsPages := c.placed > 0
	var folders []string
	for _, page := range c.pages {
		folders = append(folders, path.Dir(page.File))
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if sidebar := content.in(folder).text(names...); sidebar != "" && folder != "." {
			page := c.pageOfFolder(folder, true)
			c.follow(readOutline(sidebar), page, folder)
			if len(page.children) > 0 {
				c.list(page, c.home, "")
			}
		}
	}
	if listsPages {
		c.follow(readOutline(content.text("_navbar.md")), c.home, ".")
		c.unlistTheRest()
	}
}
