package dialect

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
)

// A Page is a Markdown file, or a section of the contents that has no file. Arrange fills in what follows Included.
type Page struct {
	File  string // from the content folder; "" for a section
	Front Value
	// Head is its front matter as it is written, and Body the rest.
	Head, Body string
	// Included is set if it would be left out, but that another page takes it in.
	Included bool

	About
	// Address is from the site's root, and is not yet known to be free or well formed.
	Address            string
	Title, Description string
	// ShortTitle is what the contents call it, if the settings say.
	ShortTitle string
	// Fields is Markdown that shows what else its front matter says, or "".
	Fields string
	// Folder is the folder that it stands for, or "".
	Folder string
	Parent *Page
	// Unlisted is set if it is published but kept out of the contents, and Draft if it is not published.
	Unlisted, Draft bool

	// DiceStayWords is set if its front matter says that the dice in its text are not to roll.
	DiceStayWords bool

	// stem is its path less the extension and any marks of the dialect's, such as a date. For an index it is the folder's path.
	stem     string
	isIndex  bool
	position int    // in an outline, from 1
	order    string // as its front matter gives it
	sortName string
	children []*Page
}

// Arrange gives each page its address and its place. It returns the contents in order, from
// the home page on, with the sections that it adds and without the drafts.
func (s *Site) Arrange(pages []*Page) []*Page {
	for _, page := range pages {
		page.stem = layout.WithoutExtension(page.File)
		if page.Included {
			prepareIncluded(page)
		} else {
			s.prepare(page)
		}
		s.describe(page)
	}
	c := &contents{site: s, pages: slices.DeleteFunc(slices.Clone(pages), func(page *Page) bool { return page.Draft })}
	c.findIndexes()
	for _, page := range c.pages {
		page.Address = s.addressOf(page)
	}
	c.findHome()
	s.organise(c)
	c.placeByFolder()
	if s.Title == "" {
		s.Title = c.home.nameForSite()
	}
	if s.Language == "" {
		s.Language = languageOf(c.pages)
	}
	return c.inOrder()
}

// describe reads the keys of front matter that mean the same everywhere.
func (s *Site) describe(page *Page) {
	front := page.Front
	former := page.Former
	page.About = readAbout(front, s.taxonomies)
	page.Former = append(page.Former, former...)
	if s.tagsInText {
		page.addTagsIn(page.Body)
	}
	if source := namesIn(front.first("source", "sources")); source != "" {
		page.Credits = append(withCredit(nil, "source", source), page.Credits...)
	}
	page.Title = cmp.Or(plainWords(front.at("title").text()), page.Title)
	if name := front.at("name").text(); name != "" && page.name() == "" {
		page.Title = plainWords(name)
	}
	page.Description = plainWords(front.first("description", "summary").text())
	page.ShortTitle = plainWords(front.first("linktitle", "menutitle", "sidebar_label", "nav_title").text())
	page.order = cmp.Or(page.order, front.first("nav_order", "order", "sidebar_position").text())
	page.DiceStayWords = front.at("dice_links").isFalse()
	page.sortName = cmp.Or(page.sortName, path.Base(page.stem))
	page.Unlisted = page.Unlisted || front.first("nav_exclude", "unlisted").isTrue()
	// The pages for a wrong address and for search are the theme's to write.
	isThemes := page.stem == "404" || page.stem == "search" && strings.TrimSpace(page.Body) == ""
	page.Draft = page.Draft || front.first("published", "publish").isFalse() || isThemes
	page.Fields = s.fieldsOf(page)
}

func (s *Site) addressOf(page *Page) string {
	if page.Included {
		return folderAddress(page.stem)
	}
	address := strings.TrimPrefix(s.address(page), "/")
	if address == "index.html" || strings.HasSuffix(address, "/index.html") {
		return strings.TrimSuffix(address, "index.html")
	}
	if address == "" || strings.HasSuffix(address, "/") || strings.HasSuffix(address, ".html") {
		return address
	}
	// Hosts serve such an address from a file with .html added.
	page.Former = append(page.Former, address+".html")
	return address + "/"
}

// plainAddress is the page's path as a folder, unless its front matter gives another.
func plainAddress(page *Page) string {
	permalink, address, slug := page.Front.at("permalink").text(), page.Front.at("url").text(), page.Front.at("slug").text()
	switch {
	case permalink != "" && !strings.Contains(permalink, "://"):
		return permalink
	case strings.HasPrefix(address, "/"):
		return address
	case strings.HasPrefix(slug, "/"):
		return slug + "/"
	case slug != "" && !page.isIndex:
		return path.Join(path.Dir(page.stem), slug) + "/"
	}
	return folderAddress(page.stem)
}

func folderAddress(stem string) string {
	if stem == "." {
		return ""
	}
	return stem + "/"
}

// htmlAddress is the page's path with .html at its end, or else its folder if it is an index.
func htmlAddress(page *Page) string {
	if page.isIndex {
		return folderAddress(page.stem)
	}
	return page.stem + ".html"
}

var (
	htmlTag      = regexp.MustCompile(`</?[a-zA-Z][^<>]*>|<!--.*?-->`)
	firstHeading = regexp.MustCompile(`(?m)^# +(.+?)[ #]*(?:\{[^{}]*\})?$|^(\S.*)\n===+ *$`)
	inlineLink   = regexp.MustCompile(`!\[[^\[\]]*\]\([^()]*\)|\[([^\[\]]*)\]\([^()]*\)`)
)

// name is what other pages' front matter calls it: its title, or else a heading near its top.
func (p *Page) name() string {
	const nearTheTop = 1000
	if p.Title != "" {
		return p.Title
	}
	match := firstHeading.FindStringSubmatch(p.Body[:min(len(p.Body), nearTheTop)])
	if match == nil {
		return ""
	}
	heading := inlineLink.ReplaceAllString(match[1]+match[2], "$1")
	return plainWords(inlineLink.ReplaceAllString(heading, "$1")) // a badge is a picture in a link
}

// homeNames lists what a home page is called, best first.
var homeNames = []string{"_index", "index", "readme", "home", "homepage", "start here", "start", "welcome"}

// nameForSite is a home page's name, unless it only says that it is the home page.
func (p *Page) nameForSite() string {
	if name := p.name(); !slices.Contains(homeNames, strings.ToLower(name)) {
		return name
	}
	return ""
}
