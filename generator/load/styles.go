package load

import (
	"strings"

	"loremaster/generator/internal/styles"
)

const mainStyles = "styles/main.css"

// changesStyles reports a site's changed copy of one of the theme's style sheets, other than the one left empty for it.
func (t *theme) changesStyles(own *parsed) bool {
	name := ThemePath(own.Path)
	original := t.sources[name]
	return strings.HasPrefix(name, "styles/") && name != "styles/site.css" && original != nil && original.Text != own.source.Text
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
		t.putBundled(name, text)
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
