package dialect

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	hugoConfigs = []string{"hugo.toml", "hugo.yaml", "hugo.yml", "hugo.json"}
	// Many programs have a file of such a name.
	olderHugoConfigs = []string{"config.toml", "config.yaml", "config.yml", "config.json"}
)

func isHugo(f folder) bool {
	hasContent := f.in("content").exists() || strings.Contains(strings.ToLower(f.text(olderHugoConfigs...)), "baseurl")
	return f.has(hugoConfigs...) || f.in("config/_default").exists() || f.has(olderHugoConfigs...) && hasContent
}

type hugo struct {
	config    Value
	language  string            // the default one
	languages map[string]string // each one's own folder in the content folder, or ""
}

func readHugo(s *Site) {
	config := hugoSettings(s.folder)
	h := &hugo{config: config, language: strings.ToLower(cmp.Or(config.at("defaultContentLanguage").text(), "en"))}
	own := config.at("languages", h.language).over(config)
	h.findContent(s, own.at("contentDir").text())
	s.settings, s.HasOwnData = own, true
	staticFolders := config.at("staticDir").texts()
	if len(staticFolders) == 0 {
		staticFolders = []string{"static"}
	}
	for _, name := range append(staticFolders, "assets") {
		if static := s.folder.in(name); static.exists() {
			s.Static = append(s.Static, static.path)
		}
	}
	s.Title = plainWords(own.at("title").text())
	s.Description = plainWords(own.first("params.description", "description").text())
	usual := config.first("defaultContentLanguage", "default_language").text()
	s.Language = cmp.Or(own.first("languageCode", "locale").text(), usual)
	if address := own.first("baseURL", "base_url").text(); !strings.Contains(address, "//example.") {
		s.BaseURL = address
	}
	s.Habits.LineBreaks = config.at("markup", "goldmark", "renderer", "hardWraps").isTrue()
	s.Credits = readCredits(own.over(own.at("params")))
	if taxonomies := config.at("taxonomies"); len(taxonomies.keys()) > 0 {
		s.taxonomies = nil
		for _, singular := range few(taxonomies.keys()) {
			s.taxonomies = append(s.taxonomies, taxonomies.at(singular).text())
		}
	}
	ignored := patternReader{folder: s.folder}
	for _, expression := range config.at("ignoreFiles").texts() {
		ignored.addRegexp(expression)
	}
	s.leavesOut = func(name string) bool {
		return ignored.list.match(path.Join("/", s.Content, name)) || h.isInNoLanguage(name)
	}
	s.prepare, s.address, s.organise = h.prepare, h.address, h.organise
}

// hugoSettings reads the one file, over those of config/_default, each of which holds the key that it is named for.
func hugoSettings(f folder) Value {
	names := slices.Concat(hugoConfigs, olderHugoConfigs)
	split := f.in("config/_default")
	parts := map[string]any{}
	for _, key := range []string{"params", "languages", "permalinks", "taxonomies", "menus", "module", "markup"} {
		parts[key] = split.settings(key+".toml", key+".yaml", key+".yml", key+".json").raw
	}
	return f.settings(names...).over(split.settings(names...)).over(Value{raw: parts})
}

// findContent finds the content folder. Where each language has its own, that is the folder that holds them.
func (h *hugo) findContent(s *Site, written string) {
	for _, mount := range h.config.at("module", "mounts").items() {
		if mount.at("target").text() == "content" && s.folder.in(mount.at("source").text()).exists() {
			written = cmp.Or(written, mount.at("source").text())
		}
	}
	written = path.Clean(cmp.Or(written, "content"))
	h.languages = map[string]string{h.language: ""}
	holder := written
	for _, code := range h.config.at("languages").keys() {
		own := path.Clean(h.config.at("languages", code, "contentDir").text())
		if !strings.EqualFold(code, h.language) {
			h.languages[strings.ToLower(code)] = ""
		}
		if own != "." && own != written && path.Dir(own) == path.Dir(written) {
			holder = path.Dir(written)
			h.languages[strings.ToLower(code)], h.languages[h.language] = path.Base(own), path.Base(written)
		}
	}
	s.setContent(holder, "content")
}

// isInNoLanguage reports whether a path lies beside the folders of the languages, where each has its own.
func (h *hugo) isInNoLanguage(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return h.languages[h.language] != "" && !slices.Contains(slices.Collect(maps.Values(h.languages)), top)
}

// languageOf takes the mark of a language, which is a folder or an ending such as .de, off a page's path.
func (h *hugo) languageOf(stem string) (language, rest string) {
	ending := strings.TrimPrefix(path.Ext(stem), ".")
	if _, known := h.languages[strings.ToLower(ending)]; known {
		return strings.ToLower(ending), strings.TrimSuffix(stem, "."+ending)
	}
	top, rest, _ := strings.Cut(stem, "/")
	for _, code := range slices.Sorted(maps.Keys(h.languages)) {
		if h.languages[code] == top && rest != "" {
			return code, rest
		}
	}
	return h.language, stem
}

func (h *hugo) prepare(page *Page) {
	page.Front = page.Front.over(page.Front.at("params"))
	front := page.Front
	language, stem := h.languageOf(page.stem)
	page.stem = stem
	if language != h.language {
		page.stem = path.Join(language, stem)
	}
	render := front.first("build.render", "_build.render")
	page.Draft = front.at("draft").isTrue() && !h.config.at("buildDrafts").isTrue()
	page.Unlisted = front.first("headless", "bookHidden", "hidden", "toc_hide", "sidebar.exclude", "geekdocHidden").isTrue() ||
		render.isFalse() || render.text() == "never" || front.first("build.list", "_build.list").text() == "never"
	page.order = cmp.Or(numberIn(front.at("weight")), numberIn(front.first("menu.main.weight", "menus.main.weight")))
	page.sortName = front.first("linkTitle", "title").text()
}

func (h *hugo) address(page *Page) string {
	address := h.ownAddress(page)
	// Each alias is an address, and one without a slash before it starts from the folder that the page is in.
	page.Names = nil
	page.Former = few(page.Front.at("redirect_from").texts())
	for _, alias := range few(page.Front.at("aliases").texts()) {
		if !strings.HasPrefix(alias, "/") {
			alias = path.Join("/", path.Dir(strings.TrimSuffix(address, "/")), alias)
		}
		if !strings.HasSuffix(alias, ".html") {
			alias = strings.TrimSuffix(alias, "/") + "/"
		}
		page.Former = append(page.Former, alias)
	}
	return address
}

func (h *hugo) ownAddress(page *Page) string {
	if written := page.Front.at("url").text(); written != "" && !strings.Contains(written, "://") {
		if path.Ext(written) == "" {
			written += "/"
		}
		return fillPattern(written, h.placeholders(page, page.stem))
	}
	language, stem := h.language, page.stem
	top, rest, _ := strings.Cut(stem, "/")
	if _, known := h.languages[top]; known && top != h.language {
		language, stem = top, cmp.Or(rest, ".")
	}
	address := h.patternedAddress(page, stem)
	if language != h.language || h.config.at("defaultContentLanguageInSubdir").isTrue() {
		address = language + "/" + address
	}
	if h.config.at("disablePathToLower").isTrue() {
		return urlized(address)
	}
	return strings.ToLower(urlized(address))
}

// patternedAddress follows the permalinks of the page's section, or else its path.
func (h *hugo) patternedAddress(page *Page, stem string) string {
	section, _, _ := strings.Cut(stem, "/")
	isSection := page.isIndex && !strings.HasPrefix(path.Base(page.File), "index.")
	permalinks := h.config.at("permalinks")
	pattern := cmp.Or(permalinks.at("page", section).text(), permalinks.at(section).text())
	if isSection {
		pattern = permalinks.at("section", section).text()
	}
	address := stem
	switch slug := page.Front.at("slug").text(); {
	case stem == ".":
		return ""
	case pattern != "":
		address = strings.Trim(fillPattern(pattern, h.placeholders(page, stem)), "/")
	case slug != "" && !isSection:
		address = path.Join(path.Dir(stem), slug)
	}
	ugly := h.config.at("uglyURLs")
	if !isSection && (ugly.isTrue() || ugly.at(section).isTrue()) || strings.HasSuffix(address, ".html") {
		return strings.TrimSuffix(address, ".html") + ".html"
	}
	return address + "/"
}

func (h *hugo) placeholders(page *Page, stem string) map[string]string {
	name, slug := path.Base(stem), page.Front.at("slug").text()
	values := dateParts(page.Front.first("date", "publishDate").text())
	values["section"], _, _ = strings.Cut(stem, "/")
	values["sections"] = path.Dir(stem)
	if page.isIndex && !strings.HasPrefix(path.Base(page.File), "index.") {
		values["sections"] = stem
	}
	values["title"] = cmp.Or(page.Title, name)
	values["slug"] = cmp.Or(slug, values["title"])
	values["filename"], values["contentbasename"] = name, name
	values["slugorfilename"], values["slugorcontentbasename"] = cmp.Or(slug, name), cmp.Or(slug, name)
	return values
}

// urlized spells a path as Hugo does: a hyphen for spaces, and no punctuation.
func urlized(address string) string {
	kept := strings.Map(func(r rune) rune {
		if isWordy(r) || strings.ContainsRune(" ./_-+~@", r) {
			return r
		}
		return -1
	}, address)
	return strings.ReplaceAll(strings.Join(strings.Fields(kept), "-"), "---", "-")
}

var hugoRef = regexp.MustCompile(`\{\{[<%]\s*(?:rel)?ref\s+"([^"]*)"\s*[>%]\}\}`)

// organise follows the Book theme's page of links, and orders the top pages that have no weight by that of the main menu.
func (h *hugo) organise(c *contents) {
	if bundle := h.config.at("params", "BookMenuBundle").text(); bundle != "" {
		if menu := c.target(bundle, "."); menu != nil {
			c.follow(readOutline(hugoRef.ReplaceAllString(menu.Body, "$1")), c.home, ".")
		}
	}
	for _, line := range h.config.first("menus.main", "menu.main").items() {
		page := c.target(line.first("pageRef", "url").text(), ".")
		if page != nil && page.order == "" {
			page.order = numberIn(line.at("weight"))
		}
	}
}
