package dialect

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/limit"
)

var jekyllConfigs = []string{"_config.yml", "_config.yaml", "_config.toml"}

func isJekyll(f folder) bool { return f.has(jekyllConfigs...) }

// jekyll reads a Jekyll site as GitHub Pages does, where a page needs no front matter and a README is an index.
type jekyll struct {
	config             Value
	excluded, included patterns
	collections        map[string]Value // by name, with "posts"
	collectionsIn      string           // the folder that holds them, with its slash
	defaults           []jekyllDefault  // the widest scope first
}

type jekyllDefault struct {
	path, kind string
	scope      patterns
	values     Value
}

func readJekyll(s *Site) {
	config := s.folder.settings(jekyllConfigs...)
	s.settings = config
	s.setContent(config.at("source").text(), ".")
	s.Title = plainWords(config.first("title", "name").text())
	s.Description = plainWords(config.first("description", "tagline").text())
	s.Language = config.first("lang", "locale", "language").text()
	s.Habits.LineBreaks = config.at("kramdown", "hard_wrap").isTrue()
	if host := strings.TrimSuffix(config.at("url").text(), "/"); host != "" {
		base := path.Join("/", config.at("baseurl").text())
		s.BaseURL = strings.TrimSuffix(host, base) + base
	}
	s.Credits = withCredit(readCredits(config), "", config.first("footer_content", "footer_text", "footer").text())

	if style := config.at("permalink").text(); style != "" && permalinkStyles[style] == "" && !strings.ContainsAny(style, ":/") {
		s.folder.warn("the settings have the permalink %q, which is not date, pretty, ordinal, none or a pattern", style)
	}

	// These do not count towards the limit on the author's own exclusions.
	neverPages := []string{"vendor/bundle", "vendor/cache", "vendor/gems", "vendor/ruby", config.at("destination").text()}
	j := &jekyll{
		config:   config,
		excluded: append(s.folder.rootedGlobs(config.at("exclude").texts()), s.folder.rootedGlobs(neverPages)...),
		included: s.folder.rootedGlobs(config.at("include").texts()),
	}
	j.readCollections()
	j.readDefaults(s.folder)
	s.leavesOut, s.prepare, s.address, s.organise = j.leavesOut, j.prepare, j.address, j.organise
}

func (j *jekyll) readCollections() {
	listed := j.config.at("collections")
	j.collections = map[string]Value{"posts": {}}
	for _, name := range slices.Concat(listed.texts(), listed.keys()) {
		j.collections[name] = listed.at(name)
	}
	j.collectionsIn = folderAddress(path.Join(".", j.config.at("collections_dir").text()))
}

func (j *jekyll) readDefaults(f folder) {
	all := j.config.at("defaults").items()
	if len(all) > limit.Patterns {
		f.warn("the settings have too many defaults, so the last are not used; the limit is %d", limit.Patterns)
		all = all[:limit.Patterns]
	}
	for _, written := range all {
		scope := written.at("scope", "path").text()
		j.defaults = append(j.defaults, jekyllDefault{
			path:   scope,
			kind:   written.at("scope", "type").text(),
			scope:  f.rootedGlobs([]string{strings.TrimPrefix(scope, ".")}),
			values: written.at("values"),
		})
	}
	slices.SortStableFunc(j.defaults, func(a, b jekyllDefault) int {
		return cmp.Or(len(a.path)-len(b.path), min(len(a.kind), 1)-min(len(b.kind), 1))
	})
}

func (j *jekyll) leavesOut(name string) bool {
	base := path.Base(name)
	_, isCollection := j.collections[strings.TrimPrefix(base, "_")]
	switch {
	case j.included.match(name) || j.included.match(base):
		return false
	case strings.HasPrefix(base, "_") && !isCollection && name+"/" != j.collectionsIn:
		return true
	}
	return j.excluded.match(name)
}

// collectionOf returns the collection that a file is in, or "pages", and its path within it.
func (j *jekyll) collectionOf(file string) (name, within string) {
	if _, post, isPost := strings.Cut("/"+file, "/_posts/"); isPost {
		return "posts", post
	}
	top, rest, _ := strings.Cut(strings.TrimPrefix(file, j.collectionsIn), "/")
	name, marked := strings.CutPrefix(top, "_")
	if _, known := j.collections[name]; marked && known {
		return name, rest
	}
	return "pages", file
}

var datedName = regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?)-(.+)`)

func (j *jekyll) prepare(page *Page) {
	collection, within := j.collectionOf(page.stem)
	for _, preset := range slices.Backward(j.defaults) {
		inScope := len(preset.scope) == 0 || preset.scope.match(page.File)
		if inScope && (preset.kind == "" || preset.kind == collection) {
			page.Front = page.Front.over(preset.values)
		}
	}
	if collection != "pages" {
		page.stem = path.Join(collection, within)
	}
	if page.Front.at("permalink").given() {
		page.stem = strings.TrimPrefix(page.stem, "_pages/") // where themes keep the pages of the top level
	}
	if dated := datedName.FindStringSubmatch(path.Base(within)); dated != nil && collection == "posts" {
		page.Title = TitleOf(dated[2])
	}
	if strings.EqualFold(path.Base(page.stem), "readme") {
		page.Former = append(page.Former, page.stem+".html")
	}
	page.order = cmp.Or(page.Front.first("nav_order", "order").text(), numberIn(page.Front.at("weight")))
	if at := slices.Index(j.collections[collection].at("order").texts(), within+path.Ext(page.File)); at >= 0 {
		page.position = at + 1
	}
	if key := j.collections[collection].at("sort_by").text(); key != "" && page.order == "" {
		page.order = page.Front.at(key).text()
	}
}

// permalinkStyles holds the patterns that Jekyll has names for.
var permalinkStyles = map[string]string{
	"date":    "/:categories/:year/:month/:day/:title:output_ext",
	"pretty":  "/:categories/:year/:month/:day/:title/",
	"ordinal": "/:categories/:year/:y_day/:title:output_ext",
	"none":    "/:categories/:title:output_ext",
}

func (j *jekyll) address(page *Page) string {
	if page.File == "" {
		return folderAddress(page.stem)
	}
	style := cmp.Or(j.config.at("permalink").text(), "date")
	style = cmp.Or(permalinkStyles[style], style)
	ending := ""
	switch {
	case strings.HasSuffix(style, "/"):
		ending = "/"
	case strings.HasSuffix(style, ":output_ext") || strings.HasSuffix(style, ".html"):
		ending = ".html"
	}
	collection, _ := j.collectionOf(page.File)
	pattern := cmp.Or(page.Front.at("permalink").text(), j.collections[collection].at("permalink").text())
	switch {
	case pattern != "":
	case collection == "posts":
		pattern = style
	case page.isIndex:
		return folderAddress(page.stem)
	case collection == "pages":
		return page.stem + ending
	default:
		pattern = "/:collection/:path" + ending
	}
	address := fillPattern(cmp.Or(permalinkStyles[pattern], pattern), j.placeholders(page))
	if page.isIndex && strings.HasSuffix(address, "/index/") {
		page.Former = append(page.Former, address)
		return strings.TrimSuffix(address, "index/")
	}
	return address
}

func (j *jekyll) placeholders(page *Page) map[string]string {
	collection, within := j.collectionOf(page.File)
	within = strings.TrimSuffix(within, path.Ext(within))
	name, date := path.Base(within), page.Front.at("date").text()
	if dated := datedName.FindStringSubmatch(name); dated != nil && collection == "posts" {
		name, date = dated[2], cmp.Or(date, dated[1])
	}
	slug := cmp.Or(page.Front.at("slug").text(), name)
	categories := listed(page.Front.first("categories", "category"), " ")
	if above, _, inFolder := strings.Cut(strings.TrimPrefix(page.File, j.collectionsIn), "/_posts/"); inFolder {
		categories = append([]string{above}, categories...)
	}
	values := dateParts(date)
	values["collection"], values["path"], values["basename"], values["output_ext"] = collection, within, name, ".html"
	values["name"], values["slug"] = strings.ToLower(hyphenated(name, "")), strings.ToLower(hyphenated(slug, ""))
	values["title"] = hyphenated(slug, "._~!$&'()+,;=@")
	values["categories"] = strings.ToLower(strings.Join(categories, "/"))
	values["slugified_categories"] = hyphenated(values["categories"], "/")
	if collection == "pages" {
		values["collection"], values["path"] = "", path.Dir(within)
	}
	return values
}

// organise follows just-the-docs' keys or, without those, the menus that other themes keep.
func (j *jekyll) organise(c *contents) {
	theme := j.config.first("remote_theme", "theme").text()
	if strings.Contains(theme, "just-the-docs") || usesParentKeys(c) {
		j.nameCollections(c)
		for _, page := range c.pages {
			page.sortName = cmp.Or(page.name(), page.sortName)
		}
		followParents(c)
		return
	}
	menus := c.site.content().in("_data").settings("navigation.yml", "navigation.yaml", "nav.yml", "menu.yml", "toc.yml")
	for _, name := range menus.keys() {
		if name != "main" { // which is a bar of shortcuts into the others
			c.follow(readMenu(menus.at(name)), c.home, ".")
		}
	}
	c.follow(readMenu(menus.at("main")), c.home, ".")
	c.follow(readMenu(menus), c.home, ".")
	c.follow(readMenu(j.config.first("header_pages", "navigation", "nav")), c.home, ".")
}

// nameCollections gives the collections the names that just-the-docs shows over them.
func (j *jekyll) nameCollections(c *contents) {
	for _, page := range c.pages {
		collection, _ := j.collectionOf(page.File)
		shown := j.config.at("just_the_docs", "collections", collection)
		if !shown.given() {
			continue
		}
		section := c.pageOfFolder(collection, true)
		section.Unlisted = shown.at("nav_exclude").isTrue()
		section.ShortTitle = plainWords(shown.at("name").text())
		if section.File == "" {
			section.Title = cmp.Or(section.ShortTitle, section.Title)
			section.sortName = "\uffff" + section.Title // after the pages that are in no collection
		}
	}
}

// readMenu reads a list of links as Jekyll's themes keep them in _data.
func readMenu(menu Value) (items []*item) {
	for _, line := range menu.items() {
		items = append(items, &item{
			title:    plainWords(line.first("title", "name", "text").text()),
			target:   cmp.Or(line.text(), line.first("url", "link", "href", "path").text()),
			children: readMenu(line.first("children", "subfolderitems", "items", "links", "sublinks", "pages")),
		})
	}
	return items
}
