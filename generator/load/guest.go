package load

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"loremaster/generator/internal/dialect"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/internal/walk"
	"loremaster/generator/problem"
	"loremaster/internal/shelf"
)

// A guest is a folder that was written for another program, or for none. Its pages are read where they are.
type guest struct {
	*dialect.Site
	// published gives the path in the site of each of its files, by its path in the folder.
	published     map[string]string
	pages, others []walk.File
	included      map[string]bool // the pages that are only there for others to take in
	isPage        map[string]bool
	warnings      problem.List // of its settings
}

// IsGuest reports whether a folder has Markdown and no site.toml, and so is read as it is.
func IsGuest(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, layout.ConfigName))
	return dir != "" && err != nil && Meant(dir) == "" && dialect.HasMarkdown(os.DirFS(dir), func(string) bool { return true })
}

// HasMarkdownNear reports whether there is Markdown in a folder or just under it. It is quick in any folder.
func HasMarkdownNear(dir string) bool {
	for _, pattern := range []string{"*.md", "*/*.md", "content/*/*.md"} {
		found, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are well formed
		if slices.ContainsFunc(found, func(name string) bool { return !slices.ContainsFunc(strings.Split(name, "/"), Ignored) }) {
			return true
		}
	}
	return false
}

// HasRules reports whether a guest has more Markdown than any new repository does.
func HasRules(dir string) bool {
	const shortReadme = 2 << 10
	return IsGuest(dir) && dialect.HasMarkdown(os.DirFS(dir), func(name string) bool {
		info, err := os.Stat(filepath.Join(dir, name))
		isLong := err == nil && info.Size() > shortReadme && strings.EqualFold(layout.WithoutExtension(name), "readme")
		return isLong || !dialect.AboutTheFolder(name)
	})
}

// guestConfig is what a folder without a site.toml is read by.
func guestConfig() *Config {
	nowhere := func(string) problem.Place { return problem.Place{} }
	return &Config{Title: defaultTitle, Strict: new(false), Assumed: true, Place: nowhere}
}

// isGuest reports whether the pages are to be read where another program has them.
// A lenient site with no folders of ours means that.
func (l *Loader) isGuest(config *Config, hasConfig bool) bool {
	if !hasConfig || config.WrittenFor != "" {
		return true
	}
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(l.dir, name))
		return err == nil
	}
	return config.Lenient() && config.Extends == "" && !has("content") && !has("data")
}

// meetGuest reads a guest's settings and lists its files.
func (l *Loader) meetGuest(writtenFor string, problems *problem.List) *guest {
	g := &guest{published: map[string]string{}, isPage: map[string]bool{}, included: map[string]bool{}}
	g.Site = dialect.Read(l.root.FS(), writtenFor, &g.warnings)
	for _, folder := range g.Static {
		l.listGuest(g, folder, problems)
	}
	l.listGuest(g, g.Content, problems)
	if file, err := l.root.File(g.Licence); err == nil && g.Licence != "" {
		g.others = append(slices.DeleteFunc(g.others, func(f walk.File) bool { return f.Path == file.Path }), file)
		g.published[file.Path] = dialect.LicencePath
	}
	for _, folder := range g.SettingsFolders() {
		l.folders = append(l.folders, filepath.Join(string(l.root), folder))
	}
	return g
}

// listGuest lists a folder whose files go at the site's root. Only the content folder has pages.
func (l *Loader) listGuest(g *guest, folder string, problems *problem.List) {
	inSite := func(f walk.File) string { return strings.TrimPrefix(f.Path, folder+"/") }
	walker := l.root.Walk(problems)
	seen := 0
	walker.Skip = func(f walk.File, mode fs.FileMode) bool {
		seen++
		if seen == limit.GuestFiles+1 {
			problems.Add(problem.In(f.Path), "the folder has too many files, so the rest are left out; the limit is %d", limit.GuestFiles)
		}
		return seen > limit.GuestFiles || folder == g.Content && g.LeavesOut(inSite(f)) || mode.IsDir() && isBuiltOrBorrowed(f.Disk)
	}
	walker.AddFolder(folder)
	l.folders = append(l.folders, walker.Folders...)
	for _, f := range walker.Files {
		g.published[f.Path] = inSite(f)
		switch role := guestRole(f); {
		case role == layout.Asset || folder != g.Content:
			g.others = append(g.others, f)
		case role == layout.Page:
			g.pages, g.isPage[f.Path] = append(g.pages, f), true
		}
	}
}

// guestRole says what a file in a guest's content folder is. HTML with front matter is a page, unless it is all template.
func guestRole(f walk.File) layout.Role {
	if layout.IsMarkdown(f.Path) {
		return layout.Page
	}
	if layout.Extension(f.Path) != ".html" {
		return layout.Asset
	}
	saved, _ := f.ReadLater(limit.TextBytes) // one that cannot be read is reported if it is wanted
	text, _ := plaintext.Decode(saved)
	switch {
	case !strings.HasPrefix(text, "---\n") && !strings.HasPrefix(text, "+++\n"):
		return layout.Asset
	case strings.Contains(text, "{{ range") || strings.Contains(text, "endfor") && !dialect.HasOwnWords(text):
		return layout.Unused
	}
	return layout.Page
}

// isBuiltOrBorrowed recognises a site that we built, an added book,
// one that MkDocs or mdBook did, and Python's virtual environment.
func isBuiltOrBorrowed(folder string) bool {
	marks := []string{layout.ManifestName, shelf.LabelName, "sitemap.xml.gz", "searchindex.js", "pyvenv.cfg"}
	return slices.ContainsFunc(marks, func(mark string) bool {
		_, err := os.Lstat(filepath.Join(folder, mark))
		return err == nil
	})
}

// ownFilesOfGuest lists what init lets a guest add: a lock, records and a theme.
func (l *Loader) ownFilesOfGuest(g *guest, problems *problem.List) []walk.File {
	walker := l.root.Walk(problems)
	walker.Add(layout.LockName)
	if !g.HasOwnData {
		walker.Add("data")
	}
	for _, folder := range layout.ThemeFolders {
		walker.AddFolder("themes/" + folder)
		walker.AddFolder("themes/default/" + folder)
	}
	l.folders = append(l.folders, walker.Folders...)
	own := slices.DeleteFunc(walker.Files, func(f walk.File) bool {
		role := layout.RoleOf(f.Path)
		return role == layout.Unused || role == layout.Misnamed || layout.IsMarkdown(f.Path)
	})
	for _, f := range own {
		delete(g.published, f.Path)
	}
	return inOrder(own)
}

// holds reports whether a file is one of a guest's pages or assets.
func (g *guest) holds(f walk.File) bool { return g != nil && f.OnDisk() && g.published[f.Path] != "" }

func (g *guest) roleOf(f walk.File) layout.Role {
	if g.isPage[f.Path] {
		return layout.Page
	}
	return layout.Asset
}

// readGuest reads a guest's pages, and then those of its other files that are for readers or that a page names.
func (l *Loader) readGuest() []*parsed {
	g := l.guest
	all := l.readAll(g.pages)
	all = append(all, l.readAll(l.listIncluded(all))...)
	var texts []string
	for _, p := range all {
		if p.source != nil {
			texts = append(texts, p.source.Text)
		}
	}
	named := dialect.FilesNamedIn(texts)
	isWanted := map[string]bool{}
	var wanted []walk.File
	for _, f := range slices.Backward(g.others) { // the content folder's files hide static ones
		name := g.published[f.Path]
		if g.holds(f) && !isWanted[name] && (name == dialect.LicencePath || dialect.IsForReaders(name) || named(name)) {
			isWanted[name] = true
			wanted = append(wanted, f)
		}
	}
	return append(all, l.readAll(inOrder(wanted))...)
}

// listIncluded lists the files that are left out of the site, but that one of its pages takes in.
func (l *Loader) listIncluded(pages []*parsed) (files []walk.File) {
	g := l.guest
	for _, p := range pages {
		if p.source == nil {
			continue
		}
		for _, name := range g.Included(p.Path, p.source.Text) {
			file, err := l.root.File(name)
			fromContent, _ := filepath.Rel(g.Content, name) // neither is absolute
			if err == nil && !g.isPage[name] {
				g.published[name], g.isPage[name], g.included[name] = filepath.ToSlash(fromContent), true, true
				l.folders = append(l.folders, filepath.Dir(file.Disk))
				files = append(files, file)
			}
		}
	}
	return files
}

// gather adds a guest's pages and assets to a site, and fills in what site.toml does not say.
func (g *guest) gather(files *Files, all []*parsed, problems *problem.List) {
	read := map[string]*Page{}
	var pages []*dialect.Page
	for _, p := range all {
		switch p.role {
		case layout.Asset:
			if p.problems.Failed() {
				continue // it is too big, or cannot be read
			}
			asset := p.asset(files.Config.AllowHTML, problems)
			asset.Path = g.published[p.Path]
			files.Assets = append(files.Assets, asset)
		case layout.Page:
			page := &dialect.Page{File: g.published[p.Path], Front: p.front, Included: g.included[p.Path]}
			page.Head, page.Body = p.source.Text[:p.page.Body], p.source.Text[p.page.Body:]
			pages = append(pages, page)
			read[page.File] = p.page
		}
	}
	placed := map[*dialect.Page]*Page{}
	for _, arranged := range g.Arrange(pages) {
		page := placedPage(arranged, read[arranged.File])
		page.Placed.Variable = func(name string) string { return g.Variable(arranged, name) }
		page.Placed.Parent = placed[arranged.Parent]
		placed[arranged] = page
		files.Placed = append(files.Placed, page)
	}
	for _, page := range pages {
		if page.Draft {
			files.Drafts = append(files.Drafts, page.File)
		}
	}
	g.configure(files)
	*problems = append(*problems, g.warnings...)
}

// placedPage joins what was read of a page, which is nil for a section, to what its dialect made of it.
func placedPage(arranged *dialect.Page, read *Page) *Page {
	page := &Page{Path: arranged.File, About: arranged.About}
	if read != nil {
		page.Source, page.Body, page.Record, page.Verbatim = read.Source, read.Body, read.Record, read.Verbatim
	}
	page.Front = FrontMatter{Title: arranged.Title, Description: arranged.Description}
	if arranged.DiceStayWords {
		page.Front.DiceLinks = new(false)
	}
	page.Placed = &Placement{
		Address:    arranged.Address,
		Folder:     arranged.Folder,
		ShortTitle: arranged.ShortTitle,
		Unlisted:   arranged.Unlisted,
		Fields:     arranged.Fields,
		Untitled:   dialect.TitleOf(path.Base(cmp.Or(arranged.Folder, layout.WithoutExtension(arranged.File)))),
	}
	return page
}

func (g *guest) configure(files *Files) {
	config := &files.Config
	config.WrittenFor = g.Dialect
	if config.Title == defaultTitle {
		config.Title = cmp.Or(g.Title, dialect.TitleOf(filepath.Base(string(walk.RootAt(files.Dir)))))
	}
	config.Description = cmp.Or(config.Description, g.Description)
	config.Language = cmp.Or(config.Language, g.Language)
	formerURL, _ := BaseURL(g.BaseURL) // one that is no full address is as good as none
	config.BaseURL = cmp.Or(config.BaseURL, formerURL)
	files.FormerURL, files.LinksFromRoot, files.LinksFromAddress = formerURL, g.LinksFromRoot, g.LinksFromAddress
	files.Redirects, files.Credits, files.Habits = g.Redirects, g.Credits, g.Habits
}
