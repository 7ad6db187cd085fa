// Package dialect reads a folder that was written for another program. Each dialect answers the same
// questions: where the pages are, in what order, at what addresses, and whose they are. It runs none of the folder's code.
package dialect

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/generator/markdown"
	"loremaster/generator/problem"
)

// A Site is what a folder's settings say.
type Site struct {
	Dialect                               string
	Title, Description, Language, BaseURL string
	Credits                               []Credit
	// Content is the folder of its pages, and Static those whose files are published at the site's root.
	Content string
	Static  []string
	// Licence is the file that holds its licence, or "". It is published at LicencePath.
	Licence string
	// HasOwnData is set if the other program keeps files in data/, so that those are not records.
	HasOwnData bool
	// LinksFromRoot is set if a link such as a/b.md starts from the content folder, wherever it is written.
	LinksFromRoot bool
	// LinksFromAddress is set if a link that names no Markdown file is left for the browser to follow.
	LinksFromAddress bool
	// Habits is how its program reads what others read differently.
	Habits markdown.Habits
	// Redirects lists the addresses that the settings forward.
	Redirects []Redirect

	folder   folder
	settings Value
	// home is the file of the home page, if the settings name one.
	home string
	// taxonomies lists the keys of front matter whose values get pages.
	taxonomies []string
	tagsInText bool
	// includesIn lists further folders that a page may take files in from.
	includesIn []string

	// The rest is what one dialect does in its own way. Paths are from the content folder.

	leavesOut func(name string) bool
	prepare   func(page *Page)        // before addresses are given
	address   func(page *Page) string // unless its front matter has a permalink
	organise  func(contents *contents)
}

// A Redirect leads from an address to a link, which is written as if on the home page.
type Redirect struct{ From, To string }

// A dialect recognises and reads the folders of one program.
type dialect struct {
	name       string
	recognises func(folder) bool
	read       func(*Site)
	// writesPages is set if the program makes a file of each page.
	writesPages bool
}

// Plain is the dialect of a folder that has no settings.
const Plain = "plain"

// dialects is in the order in which they are tried. Obsidian is late, since it is also used to edit the sites of the others.
var dialects = []dialect{
	{name: "mkdocs", recognises: isMkDocs, read: readMkDocs, writesPages: true},
	{name: "mdbook", recognises: isMdBook, read: readMdBook, writesPages: true},
	{name: "hugo", recognises: isHugo, read: readHugo, writesPages: true},
	{name: "docsify", recognises: isDocsify, read: readDocsify},
	{name: "jekyll", recognises: isJekyll, read: readJekyll, writesPages: true},
	{name: "mdbook", recognises: hasSummary, read: readMdBook, writesPages: true},
	{name: "quartz", recognises: isQuartz, read: readQuartz},
	{name: "obsidian", recognises: isVault, read: readVault},
	{name: Plain, recognises: func(folder) bool { return false }, read: readPlain},
}

// Read reads a folder's settings, as those of the named dialect or, given "", of the one that it recognises.
func Read(files fs.FS, name string, problems *problem.List) *Site {
	top := folder{files: files, path: ".", problems: problems}
	found, home := recognise(top, name)
	site := &Site{Dialect: found.name, Content: home.path, folder: home, taxonomies: []string{"tags", "categories"}}
	site.leavesOut = func(string) bool { return false }
	site.prepare = func(*Page) {}
	site.address = plainAddress
	site.organise = byParentKeys
	site.LinksFromAddress = found.writesPages
	found.read(site)
	if domain := cmp.Or(home.text("CNAME"), top.text("CNAME")); site.BaseURL == "" && len(strings.Fields(domain)) == 1 {
		site.BaseURL = "https://" + strings.TrimSpace(domain) + "/"
	}
	site.Licence = top.find("LICENSE", "LICENCE", "LICENSE.txt", "LICENCE.txt", "COPYING")
	site.creditLicence(top)
	site.Language = languageCode(site.Language)
	return site
}

// LicencePath is where a folder's licence is published.
const LicencePath = "LICENSE.txt"

// creditLicence links to the file of the licence, if the settings say nothing of one. A short first line is its name.
func (s *Site) creditLicence(top folder) {
	const longestName = 80
	if s.Licence == "" || slices.ContainsFunc(s.Credits, func(credit Credit) bool { return credit.Kind != "author" }) {
		return
	}
	name, _, _ := strings.Cut(strings.TrimSpace(top.text(s.Licence)), "\n")
	if name == "" || len(name) > longestName || strings.ContainsAny(name, "[]<>") {
		name = s.Licence
	}
	s.Credits = withCredit(s.Credits, "licence", "["+strings.Trim(name, "# ")+"](/"+LicencePath+")")
}

// recognise finds the dialect and the folder of its settings: the top one, or one in it that holds most of the Markdown.
func recognise(top folder, name string) (dialect, folder) {
	candidates := slices.DeleteFunc(slices.Clone(dialects), func(d dialect) bool { return name != "" && d.name != name })
	if len(candidates) == 0 {
		candidates = dialects
	}
	in := func(f folder) int {
		return slices.IndexFunc(candidates, func(d dialect) bool { return d.recognises(f) })
	}
	if found := in(top); found >= 0 {
		return candidates[found], top
	}
	for _, inner := range top.folders() {
		if found := in(inner); found >= 0 && 2*inner.countPages() >= top.countPages() {
			return candidates[found], inner
		}
	}
	return candidates[len(candidates)-1], top
}

// neverContent lists the folders of built output, of templates and of other people's code.
var neverContent = []string{
	"_site", "_book", "_build", "_layouts", "_includes", "_templates", "_sass", "__pycache__", "bower_components", "site-packages",
}

// LeavesOut reports whether a file or a folder, named from the content folder, is no part of the site.
func (s *Site) LeavesOut(name string) bool {
	return slices.Contains(neverContent, strings.ToLower(path.Base(name))) || s.leavesOut(name)
}

// SettingsFolders lists where a change of its settings may be made.
func (s *Site) SettingsFolders() []string {
	return []string{s.folder.path, s.folder.in("config/_default").path, s.content().in("_data").path}
}

// setContent takes the content folder from the settings, unless it lies outside.
func (s *Site) setContent(written, usual string) {
	inner := s.folder.in(cmp.Or(written, usual))
	if !inner.exists() {
		s.folder.warn("the settings say that the pages are in %q, but there is no such folder here", cmp.Or(written, usual))
		inner = s.folder
	}
	s.Content = inner.path
}

// content is the folder of the pages.
func (s *Site) content() folder {
	return folder{files: s.folder.files, path: s.Content, problems: s.folder.problems}
}

// readPlain reads a folder that has no settings. One that has all its pages in content/ is laid out as our own sites are.
func readPlain(s *Site) {
	if inner := s.folder.in("content"); inner.exists() && inner.countPages() > 0 && inner.countPages() == s.folder.countPages() {
		s.Content = inner.path
	}
	s.prepare = prepareNote
}

// AboutTheFolder reports whether a file is one that any project has, such as its README.
func AboutTheFolder(name string) bool {
	name = strings.ToLower(layout.WithoutExtension(name))
	return slices.Contains([]string{"readme", "license", "licence", "changelog", "contributing", "code_of_conduct"}, name)
}
