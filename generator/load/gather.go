package load

import (
	"loremaster/generator/internal/layout"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

// gather makes one site of the files that were read, which are in the order of their layers.
func (l *Loader) gather(config *Config, all, ofGuest []*parsed, problems *problem.List) *Files {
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
	if l.guest != nil { // before the theme, which speaks the language that a guest turns out to be in
		l.guest.gather(files, ofGuest, problems)
	}
	l.theme = layTheme(themed, files.Offered, files.Games, files.Config.Language, l.theme)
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
