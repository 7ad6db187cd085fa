package dialect

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

func isVault(f folder) bool { return f.in(".obsidian").exists() }

func readVault(s *Site) {
	settings := s.folder.in(".obsidian")
	templater := settings.settings("plugins/templater-obsidian/data.json")
	excluded := rootedGlobs([]string{
		settings.settings("templates.json").at("folder").text(),
		templater.at("templates_folder").text(),
		templater.at("user_scripts_folder").text(),
	})
	for _, filter := range settings.settings("app.json").at("userIgnoreFilters").texts() {
		if len(filter) > 2 && strings.HasPrefix(filter, "/") && strings.HasSuffix(filter, "/") {
			excluded = excluded.withRegexp(filter[1:len(filter)-1], false)
		} else {
			excluded = append(excluded, rootedGlobs([]string{filter})...)
		}
	}
	excluded = append(excluded, rootedGlobs(settings.settings("publish.json").at("excluded").texts())...)
	s.leavesOut = excluded.match
	homepage := settings.settings("plugins/homepage/data.json")
	s.home = homepage.first("homepages.Main Homepage.value", "defaultNote").text()
	s.prepare = prepareNote
}

// templateGap matches what Obsidian or its Templater plugin fills in when a note is made from a template.
var templateGap = regexp.MustCompile(`<%|\{\{(title|date|time)`)

// prepareNote reads a note of a vault or of a plain folder, which is often a vault without its settings.
func prepareNote(page *Page) {
	isDrawing := strings.HasSuffix(page.stem, ".excalidraw") || page.Front.at("excalidraw-plugin").given()
	page.Draft = page.Front.at("draft").isTrue() || isDrawing || isTemplate(page)
	// Here a weight is as often that of a sword.
	if !page.Front.first("nav_order", "order", "cost", "price", "value").given() {
		page.order = numberIn(page.Front.at("weight"))
	}
}

// isTemplate reports whether a note is in a folder of templates and has gaps outside its blocks of code.
func isTemplate(page *Page) bool {
	if !slices.Contains(strings.Split(strings.ToLower(path.Dir(page.File)), "/"), "templates") {
		return false
	}
	prose, _, _ := strings.Cut(page.Body, "```")
	return templateGap.MatchString(prose + page.Front.at("title").text())
}
