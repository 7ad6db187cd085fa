package load

import (
	"strings"

	"loremaster/generator/internal/styles"
)

const mainStyles = "styles/main.css"

// restyles reports whether a site's file may need any rule on any page, or at its usual place in the cascade.
// That is a template of its own, or a changed copy of any style sheet but the one left empty for it.
func (t *theme) restyles(own *parsed) bool {
	name := ThemePath(own.Path)
	original := t.sources[name]
	if original == nil {
		return strings.HasPrefix(name, "templates/")
	}
	isLooks := strings.HasPrefix(name, "templates/") || strings.HasPrefix(name, "styles/") && name != "styles/site.css"
	return isLooks && original.Text != own.source.Text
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
