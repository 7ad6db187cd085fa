package dialect

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/rules/names"
)

// contents is a site's pages while they are put in order.
type contents struct {
	site     *Site
	pages    []*Page
	home     *Page
	byFolder map[string]*Page // the page that stands for each folder
	byTarget map[string]*Page // by each way that an outline may name it, in lowercase
	placed   int              // how many pages outlines have given a position
}

// findIndexes chooses the page that has each folder's own address.
func (c *contents) findIndexes() {
	const indexNames = 3 // the first of homeNames
	rank := func(page *Page) int {
		return slices.Index(homeNames[:indexNames], strings.ToLower(path.Base(page.stem)))
	}
	c.byFolder = map[string]*Page{}
	for _, page := range c.pages {
		folder := path.Dir(page.stem)
		if best := c.byFolder[folder]; rank(page) >= 0 && (best == nil || rank(page) < rank(best)) {
			c.byFolder[folder] = page
		}
	}
	if named := c.pageOfFile(c.site.home); named != nil {
		delete(c.byFolder, ".")
	}
	for folder, page := range c.byFolder {
		page.isIndex, page.stem, page.sortName = true, folder, path.Base(folder)
	}
}

func (c *contents) pageOfFile(file string) *Page {
	stem := path.Clean(strings.TrimPrefix(file, "/"))
	if layout.IsMarkdown(stem) {
		stem = layout.WithoutExtension(stem)
	}
	for _, page := range c.pages {
		if file != "" && strings.EqualFold(layout.WithoutExtension(page.File), stem) {
			return page
		}
	}
	return nil
}

// findHome chooses the home page, or adds an empty one.
func (c *contents) findHome() {
	c.home = c.pageOfFile(c.site.home)
	for _, page := range c.pages {
		if page.Address == "" && (c.home == nil || page.Front.at("permalink").text() == "/") {
			c.home = page
		}
	}
	for _, name := range homeNames {
		if c.home == nil {
			c.home = c.pageOfFile(name)
		}
	}
	if c.home == nil && len(c.pages) == 1 {
		c.home = c.pages[0]
	}
	if c.home == nil {
		c.home = &Page{stem: "."}
	}
	for _, page := range c.pages {
		if page.Address == "" && page != c.home {
			page.Address = layout.WithoutExtension(page.File) + "/"
		}
	}
	if c.home.Address != "" {
		c.home.Former = append(c.home.Former, c.home.Address)
	}
	c.home.Address, c.home.Unlisted = "", false
	c.byFolder["."] = c.home
}

// put makes one page the child of another, unless that would make a loop or it has a place already.
func (c *contents) put(page, parent *Page) {
	if page.Parent != nil || page == c.home {
		return
	}
	for above := parent; above != nil; above = above.Parent {
		if above == page {
			return
		}
	}
	page.Parent = parent
	parent.children = append(parent.children, page)
}

// placeByFolder puts each page that has no place yet under the page of its folder.
func (c *contents) placeByFolder() {
	c.findFolderNotes()
	for folder, page := range c.byFolder {
		page.Folder = max(page.Folder, folder)
	}
	for _, page := range c.pages {
		if page.Parent != nil || page == c.home {
			continue
		}
		c.put(page, c.pageOfFolder(path.Dir(cmp.Or(page.Folder, page.stem)), !page.Unlisted))
		c.put(page, c.home)
	}
}

// findFolderNotes lets a page stand for a folder that has no index, if it has the folder's name and lies beside it or in it.
func (c *contents) findFolderNotes() {
	folders := map[string]string{}
	for _, page := range c.pages {
		for folder := path.Dir(page.stem); folder != "." && folder != "/"; folder = path.Dir(folder) {
			folders[strings.ToLower(folder)] = folder
		}
	}
	for _, page := range c.pages {
		folder, beside := folders[strings.ToLower(page.stem)]
		if !beside && strings.EqualFold(path.Base(page.stem), path.Base(path.Dir(page.stem))) {
			folder = path.Dir(page.stem)
		}
		if folder != "" && c.byFolder[folder] == nil && !page.isIndex && page != c.home && !page.Unlisted {
			c.byFolder[folder] = page
		}
	}
}

// pageOfFolder returns the page that stands for a folder. If it has none, that is a new section, or else the nearest above.
func (c *contents) pageOfFolder(folder string, addSection bool) *Page {
	if page := c.byFolder[folder]; page != nil {
		return page
	}
	if path.Dir(folder) == folder {
		return c.home
	}
	above := c.pageOfFolder(path.Dir(folder), addSection)
	if !addSection {
		return above
	}
	name := path.Base(folder)
	section := &Page{Title: TitleOf(name), Folder: folder, stem: folder, isIndex: true, sortName: name}
	section.Address = c.site.addressOf(section)
	c.byFolder[folder] = section
	c.put(section, above)
	return section
}

// TitleOf makes a title of the name of a file or a folder. A name that has spaces or capitals was written as one.
func TitleOf(name string) string {
	if strings.Contains(name, " ") || name != strings.ToLower(name) && !strings.Contains(name, "_") {
		return names.Capital(name)
	}
	return names.Label(strings.TrimLeft(name, "_"))
}

// inOrder lists the home page and all under it, each page before its children.
func (c *contents) inOrder() (all []*Page) {
	alphabet := collate.New(language.Make(c.site.Language), collate.Numeric, collate.IgnoreCase)
	var visit func(page *Page, depth int)
	visit = func(page *Page, depth int) {
		isListed := func(child *Page) bool { return !child.Unlisted }
		if page.File == "" && page != c.home && !slices.ContainsFunc(page.children, isListed) {
			page.Unlisted = true
		}
		if page.Unlisted && page.File == "" && len(page.children) == 0 {
			return // a section whose pages are all elsewhere
		}
		all = append(all, page)
		tellApart(page.children)
		slices.SortStableFunc(page.children, func(a, b *Page) int { return comparePages(a, b, alphabet) })
		if order := page.Front.at("child_nav_order").text(); order == "reversed" || order == "desc" {
			slices.Reverse(page.children)
		}
		for _, child := range page.children {
			if depth >= limit.ContentsDepth {
				child.Parent = page.Parent
			}
			visit(child, depth+1)
		}
	}
	visit(c.home, 0)
	return all
}

// tellApart has the contents call pages by their files' names, where they would be side by side under one title.
func tellApart(siblings []*Page) {
	byName := map[string][]*Page{}
	for _, page := range siblings {
		if page.ShortTitle == "" && page.File != "" && !page.Unlisted {
			byName[page.name()] = append(byName[page.name()], page)
		}
	}
	for name, pages := range byName {
		for _, page := range pages {
			if name != "" && len(pages) > 1 {
				page.ShortTitle = TitleOf(path.Base(page.stem))
			}
		}
	}
}

// comparePages puts first the pages of an outline, then those with a number, then those with a word for their order.
// Such as a licence come last.
func comparePages(a, b *Page, alphabet *collate.Collator) int {
	rank := func(page *Page) (class int, number float64) {
		number, err := strconv.ParseFloat(page.order, 64)
		switch {
		case page.position > 0:
			return 0, float64(page.position)
		case err == nil:
			return 1, number
		case page.order != "":
			return 2, 0
		case AboutTheFolder(page.File):
			return 4, 0
		}
		return 3, 0
	}
	classA, numberA := rank(a)
	classB, numberB := rank(b)
	if byRank := cmp.Or(cmp.Compare(classA, classB), cmp.Compare(numberA, numberB)); byRank != 0 {
		return byRank
	}
	return alphabet.CompareString(a.order+" "+a.sortName, b.order+" "+b.sortName)
}
