package load

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"loremaster/generator/games"
	"loremaster/generator/problem"
)

// gamesUsed works out which of the games on offer a site uses.
func gamesUsed(offered games.Set, records []*Record, themed []*parsed) games.Set {
	evidence := games.Evidence{Records: make([]games.Written, len(records))}
	for i, record := range records {
		evidence.Records[i] = games.Written{Record: record.Record, Keys: record.Raw, Bundled: record.Source.Bundled}
	}
	for _, file := range themed {
		if !file.source.Bundled && strings.HasSuffix(file.Path, ".html") {
			evidence.Templates = append(evidence.Templates, file.source.Text)
		}
	}
	return offered.UsedBy(evidence)
}

// layGames lays the themes of the games that a site uses over the default theme, and lists their styles and scripts.
func (t *theme) layGames(offered, used games.Set) {
	var styles, scripts strings.Builder
	for _, game := range offered {
		isUsed := slices.Contains(used, game)
		t.layGame(game, isUsed)
		if isUsed && t.MapFS["styles/"+game.Name+".css"] != nil {
			fmt.Fprintf(&styles, "@import %q;\n", game.Name+".css")
		}
		if isUsed && t.MapFS["scripts/"+game.Name+".ts"] != nil {
			fmt.Fprintf(&scripts, "import %q;\n", "./"+game.Name)
		}
	}
	t.putBundled("styles/games.css", styles.String())
	t.putBundled("scripts/games.ts", scripts.String())
}

// layGame lays one game's theme. Of a game that the site does not use, it lays only the files
// that nothing ships or shows unless a file of the site's own asks for them by name.
func (t *theme) layGame(game *games.Game, used bool) {
	if game.Theme == nil {
		return
	}
	// The files are compiled into the program, so reading them cannot fail.
	_ = fs.WalkDir(game.Theme, ".", func(name string, entry fs.DirEntry, _ error) error {
		published := t.MapFS[name] != nil || strings.HasPrefix(name, "static/")
		if !entry.IsDir() && (used || !published) {
			content, _ := fs.ReadFile(game.Theme, name)
			t.putBundled(name, string(content))
		}
		return nil
	})
}

func (t *theme) putBundled(name, text string) {
	t.MapFS[name] = &fstest.MapFile{Data: []byte(text)}
	t.sources[name] = &problem.Source{Path: "themes/default/" + name, Text: text, Bundled: true}
}
