package dialect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
)

var mkdocsConfigs = []string{"mkdocs.yml", "mkdocs.yaml"}

func isMkDocs(f folder) bool { return f.has(mkdocsConfigs...) }

func readMkDocs(s *Site) {
	config := s.folder.settings(mkdocsConfigs...)
	if parent := config.at("INHERIT").text(); parent != "" {
		config = config.over(s.folder.settings(parent))
	}
	s.settings = config
	s.setContent(config.at("docs_dir").text(), "docs")
	s.Title = plainWords(config.at("site_name").text())
	s.Description = plainWords(config.at("site_description").text())
	s.Language = config.first("theme.language", "theme.locale").text()
	s.BaseURL = config.at("site_url").text()
	s.includesIn = few(named(config.at("markdown_extensions"), "pymdownx.snippets").at("base_path").texts())
	s.Habits.TightHeadings = true
	s.Habits.LineBreaks = slices.ContainsFunc(config.at("markdown_extensions").texts(), func(extension string) bool {
		return strings.HasSuffix(extension, "nl2br")
	})
	s.Credits = append(withCredit(nil, "author", config.at("site_author").text()), readCredits(config)...)

	excluded := s.folder.ignoreLines(strings.Join(slices.Concat(
		[]string{"/templates/"}, config.at("exclude_docs").texts(), config.at("draft_docs").texts()), "\n"))
	byPlugin := s.folder.rootedGlobs(plugin(config, "exclude").at("glob").texts())
	if s.Content == s.folder.path {
		byPlugin = append(byPlugin, s.folder.rootedGlobs([]string{cmp.Or(config.at("site_dir").text(), "site")})...)
	}
	s.leavesOut = func(name string) bool {
		// A later line may keep a file in a folder that an earlier one leaves out.
		return byPlugin.match(name) || path.Ext(name) != "" && excluded.match(name)
	}
	notInNav := s.folder.ignoreLines(config.at("not_in_nav").text())
	s.prepare = func(page *Page) {
		page.Unlisted = notInNav.match(page.File)
		page.Draft = path.Base(page.File) == "SUMMARY.md" && !config.at("nav").given()
		page.stem = inItsLanguage(page.stem, plugin(config, "i18n"))
	}
	s.address = func(page *Page) string {
		if address := postAddress(page, config); address != "" {
			return address
		}
		if config.at("use_directory_urls").isFalse() {
			return htmlAddress(page)
		}
		return folderAddress(page.stem)
	}
	s.organise = func(c *contents) { organiseMkDocs(c, config.first("nav", "pages")) }
	readRedirectMaps(s, plugin(config, "redirects").at("redirect_maps"))
}

// plugin returns the settings of a plugin. They may be in a list or in a table.
func plugin(config Value, name string) Value { return named(config.at("plugins"), name) }

func named(all Value, name string) Value {
	for _, listed := range all.items() {
		if settings := listed.at(name); settings.given() {
			return settings
		}
	}
	return Value{}
}

// inItsLanguage moves a/b.de to de/a/b, and the default language's pages to the top, as the i18n plugin does.
func inItsLanguage(stem string, settings Value) string {
	for _, language := range settings.at("languages").items() {
		code := language.at("locale").text()
		rest, hasEnding := strings.CutSuffix(stem, "."+code)
		rest, inFolder := strings.CutPrefix(rest, code+"/")
		switch {
		case code == "" || !hasEnding && !inFolder:
		case language.at("default").isTrue():
			return rest
		default:
			return code + "/" + rest
		}
	}
	return stem
}

// postAddress returns where Material's blog puts a post, or "" for any other page.
func postAddress(page *Page, config Value) string {
	blog := plugin(config, "blog")
	folder := cmp.Or(blog.at("blog_dir").text(), "blog")
	hasBlog := blog.given() || slices.Contains(config.at("plugins").texts(), "blog")
	values := dateParts(page.Front.first("date.created", "date").text())
	if !hasBlog || len(values) == 0 || !strings.HasPrefix(page.File, path.Join(folder, "posts")+"/") {
		return ""
	}
	slug := cmp.Or(page.Front.at("slug").text(), strings.ToLower(urlized(page.name())), path.Base(page.stem))
	pattern := cmp.Or(blog.at("post_url_format").text(), "{date}/{slug}")
	date := path.Join(values["year"], values["month"], values["day"])
	placeholders := strings.NewReplacer("{date}", date, "{slug}", slug, "{file}", path.Base(page.stem))
	return path.Join(folder, placeholders.Replace(pattern)) + "/"
}

func readRedirectMaps(s *Site, redirects Value) {
	for _, file := range redirects.keys() {
		former := &Page{stem: layout.WithoutExtension(file)}
		if name := path.Base(former.stem); name == "index" || name == "README" {
			former.stem, former.isIndex = path.Dir(former.stem), true
		}
		s.Redirects = append(s.Redirects, Redirect{From: s.address(former), To: redirects.at(file).text()})
	}
}

func organiseMkDocs(c *contents, nav Value) {
	items := readNav(nav)
	if len(items) == 0 {
		items = readOutline(c.site.content().text("SUMMARY.md")) // as the literate-nav plugin keeps it
	}
	c.follow(items, c.home, ".")
	// Plugins let a nav end in "..." for all the other pages, or name a folder for all that is in it.
	if !slices.ContainsFunc(items, leavesRoom) {
		c.unlistTheRest()
	}
	followPagesFiles(c)
}

func leavesRoom(line *item) bool {
	isOpen := strings.HasPrefix(line.target, "...") || strings.Contains(line.target, "*") || strings.HasSuffix(line.target, "/")
	return isOpen && !strings.Contains(line.target, "://") || slices.ContainsFunc(line.children, leavesRoom)
}

// readNav reads a list whose items are each a file, or a title with a file or another list.
func readNav(nav Value) (items []*item) {
	for _, line := range nav.items() {
		if file := line.text(); file != "" {
			items = append(items, &item{target: file})
		}
		for _, title := range line.keys() {
			under := line.at(title)
			found := &item{title: plainWords(title), target: under.text()}
			if found.target == "" {
				found.children = readNav(under)
			}
			items = append(items, found)
		}
	}
	return items
}

// followPagesFiles reads the title and the order that the awesome-pages and awesome-nav plugins keep in each folder.
func followPagesFiles(c *contents) {
	folders := []string{"."}
	for _, page := range c.pages {
		for folder := path.Dir(page.File); folder != "." && !page.Unlisted; folder = path.Dir(folder) {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		settings := c.site.content().in(folder).settings(".pages", ".nav.yml", ".pages.yml")
		if !settings.given() {
			continue
		}
		section := c.pageOfFolder(folder, true)
		section.Unlisted = settings.at("hide").isTrue() && section != c.home
		section.ShortTitle = cmp.Or(section.ShortTitle, plainWords(settings.at("title").text()))
		for _, line := range readNav(settings.first("nav", "arrange")) {
			c.followInFolder(line, section, folder)
		}
	}
}

// followInFolder follows a line that may name a folder without an index.
func (c *contents) followInFolder(line *item, parent *Page, folder string) {
	inner := path.Join(folder, line.target)
	if !strings.HasPrefix(inner+"/", folderAddress(folder)) || inner == folder || !c.site.content().in(inner).exists() {
		c.follow([]*item{line}, parent, folder)
		return
	}
	section := c.pageOfFolder(inner, true)
	c.placed++
	section.position, section.ShortTitle = c.placed, cmp.Or(line.title, section.ShortTitle)
}
