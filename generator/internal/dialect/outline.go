package dialect

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/markdown"
)

// An item is a line of a table of contents that an author wrote. One with no target is a heading over its children.
type item struct {
	title, target string
	children      []*item
}

// follow gives the pages of an outline their places under a parent. Its targets start from a folder.
func (c *contents) follow(items []*item, parent *Page, folder string) {
	for _, line := range items {
		page := c.target(line.target, folder)
		switch {
		case page == nil && len(line.children) > 0:
			c.followSection(line, parent, folder)
		case page == nil:
			c.warnOfMissing(line.target)
		case page == c.home:
			page.ShortTitle = cmp.Or(page.ShortTitle, line.title)
			c.follow(line.children, parent, folder)
		default:
			c.list(page, parent, line.title)
			c.follow(line.children, page, folder)
		}
	}
}

func (c *contents) warnOfMissing(target string) {
	if target != "" && !strings.Contains(target, ":") && layout.IsMarkdown(target) {
		c.site.folder.warn("the contents name the page %q, which is not there", target)
	}
}

// followSection adds a heading and what is under it. A folder's index that comes first, with no title of its own, is its page.
func (c *contents) followSection(line *item, parent *Page, folder string) {
	first := line.children[0]
	index := c.target(first.target, folder)
	if index != nil && index.isIndex && index != c.home && index.Parent == nil && (first.title == "" || first.title == line.title) {
		c.list(index, parent, line.title)
		c.follow(line.children, index, folder)
		return
	}
	if line.title == "" {
		c.follow(line.children, parent, folder)
		return
	}
	section := &Page{Title: line.title, Address: cmp.Or(markdown.Slug(line.title), "section") + "/"}
	c.follow(line.children, section, folder)
	if len(section.children) > 0 {
		c.list(section, parent, "")
	}
}

// list gives a page the next position under a parent, unless it is listed already.
func (c *contents) list(page, parent *Page, title string) {
	if page.Parent != nil {
		return
	}
	c.placed++
	page.position, page.Unlisted = c.placed, false
	page.ShortTitle = cmp.Or(title, page.ShortTitle)
	c.put(page, parent)
}

// unlistTheRest keeps out of the contents the pages that an outline has not named, if it has named any.
func (c *contents) unlistTheRest() {
	for _, page := range c.pages {
		if c.placed > 0 && page.Parent == nil && page != c.home {
			page.Unlisted = true
		}
	}
}

// target finds the page that an outline names, by its file or its address.
func (c *contents) target(written, folder string) *Page {
	if written == "" || strings.Contains(written, "://") {
		return nil
	}
	if c.byTarget == nil {
		c.indexTargets()
	}
	name := cleanTarget(written)
	if name == "" {
		return nil
	}
	beside, fromRoot := targetKey(path.Join(folder, name)), targetKey(name)
	if strings.HasPrefix(name, "/") || c.site.LinksFromRoot {
		return cmp.Or(c.byTarget[fromRoot], c.byTarget[beside])
	}
	return cmp.Or(c.byTarget[beside], c.byTarget[fromRoot])
}

// cleanTarget takes the anchor, the query and the escapes off a link.
func cleanTarget(written string) string {
	if strings.HasPrefix(written, "#/") {
		written = written[1:]
	}
	written, _, _ = strings.Cut(written, "#")
	written, _, _ = strings.Cut(written, "?")
	if plain, err := url.PathUnescape(written); err == nil {
		written = plain
	}
	return norm.NFC.String(strings.ReplaceAll(written, `\`, "/"))
}

func (c *contents) indexTargets() {
	c.byTarget = map[string]*Page{}
	for _, page := range c.pages {
		c.byTarget[targetKey(page.stem)] = page
	}
	for _, page := range c.pages {
		c.byTarget[targetKey(page.Address)] = page
	}
	for _, page := range c.pages {
		c.byTarget[targetKey(page.File)] = page
	}
}

// targetKey is the same for a/b.md, /a/b.html and a/b/.
func targetKey(name string) string {
	name = path.Join("/", strings.ToLower(name))
	if layout.IsMarkdown(name) || path.Ext(name) == ".html" {
		return layout.WithoutExtension(name)
	}
	return name
}

var (
	listMark     = regexp.MustCompile(`^(?:[-*+]|\d+[.)])\s+`)
	outlineLink  = regexp.MustCompile(`\[(.*?)\]\(\s*(?:<([^<>]*)>|((?:[^()]|\([^()]*\))*?))(?:\s+["'].*["'])?\s*\)`)
	outlineWiki  = regexp.MustCompile(`\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]`)
	htmlComments = regexp.MustCompile(`(?s)<!--.*?-->`)
	pictures     = regexp.MustCompile(`!\[[^\[\]]*\]\([^()]*\)`)
)

// readOutline reads a Markdown list of links, such as SUMMARY.md. Headings divide it into parts, and a rule ends a part.
func readOutline(text string) []*item {
	top := &item{}
	part := top
	var open []nested
	for line := range strings.Lines(htmlComments.ReplaceAllString(text, "")) {
		line = strings.ReplaceAll(strings.TrimRight(line, " \t\n"), "\t", "    ")
		words := strings.TrimLeft(line, " ")
		mark := listMark.FindString(words)
		switch {
		case words == "":
		case strings.Trim(words, "-*_= ") == "":
			part, open = top, nil
		case mark != "":
			open = nest(open, part, nested{item: readItem(words[len(mark):]), indent: len(line) - len(words)})
		default:
			found := readItem(strings.TrimLeft(words, "# "))
			top.children = append(top.children, found)
			part, open = top, nil
			if found.target == "" || strings.HasPrefix(words, "#") {
				part = found
			}
		}
	}
	return withoutOwnTitle(top.children)
}

// nested is an item of a list, with how far it is indented.
type nested struct {
	item   *item
	indent int
}

// nest adds an item under the last open one that is indented less, and returns those that are then open.
func nest(open []nested, part *item, next nested) []nested {
	for len(open) > 0 && (open[len(open)-1].indent >= next.indent || len(open) >= limit.ContentsDepth) {
		open = open[:len(open)-1]
	}
	parent := part
	if len(open) > 0 {
		parent = open[len(open)-1].item
	}
	parent.children = append(parent.children, next.item)
	return append(open, next)
}

func readItem(words string) *item {
	words = pictures.ReplaceAllString(words, "")
	if link := outlineLink.FindStringSubmatch(words); link != nil {
		return &item{title: plainWords(link[1]), target: strings.TrimSpace(link[2] + link[3])}
	}
	if link := outlineWiki.FindStringSubmatch(words); link != nil {
		return &item{title: plainWords(link[2]), target: strings.TrimSpace(link[1])}
	}
	return &item{title: plainWords(words)}
}

// withoutOwnTitle drops a heading that is over the whole outline, or that only says what it is.
func withoutOwnTitle(items []*item) []*item {
	if len(items) == 0 || items[0].target != "" {
		return items
	}
	switch strings.ToLower(items[0].title) {
	case "summary", "contents", "table of contents":
		items[0].title = ""
	}
	return items
}
