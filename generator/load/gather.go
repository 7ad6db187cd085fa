package load

import (
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

// gather makes one site of the files that were read, which are in the order of their layers.
func (l *Loader) gather(config *Config, all []*parsed, problems *problem.List) *Files {
	files := &Files{Dir: l.dir, Config: *config, Offered: l.games, Unread: unreadNames(all)}
	var themed, content []*parsed
	for _, p := range all {
		files.Records = append(files.Records, p.records...)
		switch p.role {
		case layout.Lock:
			files.Locks = append(files.Locks, p.source)
		case layout.Theme:
			themed = append(themed, p)
		case layout.Page, layout.Asset:
			content = append(content, p)
		}
	}
	for _, p := range published(content, problems) {
		switch {
		case p.role == layout.Asset:
			files.Assets = append(files.Assets, p.asset(config.AllowHTML, problems))
		case p.page.Front.Draft:
			files.Drafts = append(files.Drafts, p.page.Path)
		default:
			files.Pages = append(files.Pages, p.page)
		}
	}
	files.Games = gamesUsed(l.games, files.Records, themed)
	l.theme = layTheme(themed, files.Offered, files.Games, config.Language, l.theme)
	*problems = append(*problems, l.theme.wording.Problems...)
	files.Theme, files.ThemeSources = l.theme, l.theme.sources
	return files
}

func unreadNames(all []*parsed) map[string]bool {
	unread := map[string]bool{}
	for _, p := range all {
		for _, name := range p.unread {
			unread[name] = true
			unread[names.Fold(name)] = true
		}
	}
	delete(unread, "")
	return unread
}

// published returns the pages and assets by path, less the bundled ones that the site hides.
func published(content []*parsed, problems *problem.List) (kept []*parsed) {
	bundled := map[string]int{} // the index in kept of each, by its slot
	ownPaths := map[string]bool{}
	for _, p := range content {
		if !p.OnDisk() {
			bundled[p.slot()] = len(kept)
			kept = append(kept, p)
			continue
		}
		switch index, hides := bundled[p.slot()]; {
		case ownPaths[p.Path]:
			problems.Add(problem.In(p.Path), "two files have this name, with its accents stored in different ways; remove one")
		case hides:
			kept[index] = p
			delete(bundled, p.slot())
		default:
			kept = append(kept, p)
		}
		ownPaths[p.Path] = true
	}
	slices.SortFunc(kept, func(a, b *parsed) int { return strings.Compare(a.Path, b.Path) })
	return kept
}

// slot is the same for files that would be published at the same address, such as a/index.md and a/_index.markdown.
func (p *parsed) slot() string {
	if p.role != layout.Page {
		return p.Path
	}
	name := layout.WithoutExtension(p.Path)
	if folder, isIndex := strings.CutSuffix(name, "/index"); isIndex {
		return folder + "/_index"
	}
	return name
}
