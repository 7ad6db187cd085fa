package load

import (
	"slices"
	"strings"
	"testing/fstest"

	"loremaster/generator/internal/styles"
)

const mainStyles = "styles/main.css"

// restyles reports whether a site's file is a template, a script or a style sheet that differs from ours, other than site.css.
// It may need any rule on any page, or at its usual place in the cascade, so such a site keeps all its styles in main.css.
func (t *theme) restyles(own *parsed) bool {
	name := ThemePath(own.Path)
	folder, _, _ := strings.Cut(name, "/")
	if !slices.Contains([]string{"templates", "scripts", "styles"}, folder) || name == "styles/site.css" {
		return false
	}
	original := t.sources[name]
	return original == nil || original.Text != own.source.Text
}

// splitStyles takes out of main.css what only some tools or sheets need.
func (t *theme) splitStyles() {
	lists := []string{mainStyles}
	var trackers []string
	for _, game := range t.games {
		lists = append(lists, "styles/"+game.Name+".css")
		for _, tool := range game.Kit.Tools {
			if tool.Saved {
				trackers = append(trackers, tool.Name)
			}
		}
	}
	for name, text := range styles.Split(t.MapFS, lists, trackers) {
		t.MapFS[name] = &fstest.MapFile{Data: []byte(text)} // and not among the sources, which authors copy
	}
}

// addLaterImports gives a site's copy of main.css, from before games had a list of their own, the imports added since.
func (t *theme) addLaterImports() {
	main := t.MapFS[mainStyles]
	if main == nil || strings.Contains(string(main.Data), "games.css") {
		return
	}
	main.Data = []byte(strings.NewReplacer(
		`@import "record.css";`, `@import "record.css"; @import "rulings.css";`,
		`@import "search.css";`, `@import "search.css"; @import "long-menu.css";`,
		`@import "print.css";`, `@import "kinds.css"; @import "cards.css"; @import "about.css"; `+
			`@import "boxes.css"; @import "rolls.css"; @import "print.css";`,
		`@import "site.css";`, `@import "games.css"; @import "site.css";`,
	).Replace(string(main.Data)))
}
