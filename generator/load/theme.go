package load

import (
	"slices"
	"testing/fstest"

	"loremaster/generator/games"
	"loremaster/generator/internal/language"
	"loremaster/generator/internal/layout"
	"loremaster/generator/problem"
)

// theme is the default theme with its games' and a site's files laid over it, in memory.
type theme struct {
	fstest.MapFS
	from    []*parsed
	games   games.Set
	sources map[string]*problem.Source
	code    string // of its language
	wording *language.Wording
}

// Wording is for language.Of.
func (t *theme) Wording() *language.Wording { return t.wording }

func isThemeText(name string) bool {
	return slices.Contains([]string{".html", ".css", ".ts", ".js", ".json", ".xml", ".toml"}, layout.Extension(name))
}

// layTheme returns last if nothing has changed. Later files hide earlier ones.
func layTheme(files []*parsed, offered, used games.Set, code string, last *theme) *theme {
	if last != nil && slices.Equal(last.from, files) && slices.Equal(last.games, used) && last.code == code {
		return last
	}
	t := &theme{MapFS: fstest.MapFS{}, from: files, games: used, code: code, sources: map[string]*problem.Source{}}
	defaults := map[string]*parsed{}
	for _, p := range files {
		if p.source.Bundled {
			defaults[ThemePath(p.Path)] = p
			t.put(p)
		}
	}
	t.layGames(offered, used)
	restyled := false
	for _, p := range files {
		if !p.source.Bundled && !t.hidesGame(p, defaults[ThemePath(p.Path)]) {
			restyled = restyled || t.restyles(p)
			t.put(p)
		}
	}
	if restyled {
		t.addLaterImports()
	} else {
		t.splitStyles()
	}
	t.wording = language.Choose(code, sourcesOf(files))
	return t
}

func sourcesOf(files []*parsed) []*problem.Source {
	sources := make([]*problem.Source, len(files))
	for i, p := range files {
		sources[i] = p.source
	}
	return sources
}

// hidesGame reports a site's untouched copy of a default file that a game has its own version of.
func (t *theme) hidesGame(own, original *parsed) bool {
	return original != nil && own.source.Text == original.source.Text && t.sources[ThemePath(own.Path)] != original.source
}

func (t *theme) put(p *parsed) {
	content := p.bytes
	if content == nil {
		content = []byte(p.source.Text)
	}
	name := ThemePath(p.Path)
	t.MapFS[name], t.sources[name] = &fstest.MapFile{Data: content}, p.source
}
