package dialect

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/limit"
)

func isVault(f folder) bool { return f.in(".obsidian").exists() }

func readVault(s *Site) {
	settings := s.folder.in(".obsidian")
	templater := settings.settings("plugins/templater-obsidian/data.json")
	excluded := s.folder.rootedGlobs([]string{
		settings.settings("templates.json").at("folder").text(),
		templater.at("templates_folder").text(),
		templater.at("user_scripts_folder").text(),
	})
	app := settings.settings("app.json")
	s.Habits.LineBreaks = !app.at("strictLineBreaks").isTrue()
	filters := patternReader{folder: s.folder}
	for _, filter := range app.at("userIgnoreFilters").texts() {
		if len(filter) > 2 && strings.HasPrefix(filter, "/") && strings.HasSuffix(filter, "/") {
			filters.addRegexp(filter[1 : len(filter)-1])
		} else {
			filters.addRootedGlob(filter)
		}
	}
	excluded = append(excluded, filters.list...)
	excluded = append(excluded, s.folder.rootedGlobs(settings.settings("publish.json").at("excluded").texts())...)
	s.leavesOut = excluded.match
	homepage := settings.settings("plugins/homepage/data.json")
	s.home = homepage.first("homepages.Main Homepage.value", "defaultNote").text()
	s.prepare = prepareNote
	s.tagsInText = true
}

const quartzConfig = "quartz.config.ts"

func isQuartz(f folder) bool { return f.has(quartzConfig) && f.in("content").exists() }

var quartzIgnored = regexp.MustCompile(`ignorePatterns:\s*\[([^\[\]]*)\]`)

// readQuartz reads a vault that is published with Quartz, whose own manual is in docs/.
func readQuartz(s *Site) {
	script := s.folder.text(quartzConfig)
	options := scriptOptions(script)
	s.setContent("", "content")
	s.Title, s.Language = plainWords(options.at("pageTitle").text()), options.at("locale").text()
	if host := options.at("baseUrl").text(); host != "" && !strings.HasPrefix(host, "quartz.") {
		s.BaseURL = "https://" + strings.TrimPrefix(host, "https://")
	}
	s.Habits.LineBreaks = strings.Contains(script, "HardLineBreaks(")
	oneToALine := strings.NewReplacer(`"`, "", "'", "", ",", "\n")
	s.leavesOut = s.folder.ignoreLines(oneToALine.Replace(firstGroup(quartzIgnored, script))).match
	s.prepare, s.tagsInText = prepareNote, true
	spelling := strings.NewReplacer(" ", "-", "&", "-and-", "%", "-percent", "?", "", "#", "")
	s.address = func(page *Page) string {
		if page.isIndex {
			return folderAddress(spelling.Replace(page.stem))
		}
		return spelling.Replace(page.stem)
	}
}

var (
	tagInText = regexp.MustCompile(`^#([\pL\d_/-]*\pL[\pL\d_/-]*)`)
	// hidesTags matches code, comments and HTML's tags, where a # is something else.
	hidesTags = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`|%%.*?%%|<style.*?</style>|<[^<>\n]*>|\\[\\[[^\\[\\]\n]*\\]\\]")
)

// addTagsIn adds the #tags that a note has in its text.
func (a *About) addTagsIn(body string) {
	if !strings.Contains(body, "#") {
		return
	}
	for word := range strings.FieldsSeq(hidesTags.ReplaceAllString(body, "")) {
		if word[0] != '#' {
			continue
		}
		match := tagInText.FindStringSubmatch(word)
		if match == nil {
			continue
		}
		tag := Tag{Group: "tags", Name: match[1]}
		if slices.Contains(a.Tags, tag) {
			continue
		}
		if len(a.Tags) >= limit.PageNames {
			a.TooMany = "tags"
			return
		}
		a.Tags = append(a.Tags, tag)
	}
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
