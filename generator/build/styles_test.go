package build_test

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"loremaster/generator/build"
	"loremaster/generator/load"
	"loremaster/generator/starter"
	"loremaster/internal/booktest"
	"loremaster/rules/view"
)

var (
	linkedSheet    = regexp.MustCompile(`<link rel="stylesheet" href="[^"]*?([^/"]+)">`)
	classAttribute = regexp.MustCompile(` class="([^"]*)"`)
	// leadingClass matches the class that a selector starts with. A later one may mean something else outside it.
	leadingClass = regexp.MustCompile(`(?:^|[{}])\.([a-z][\w-]*)`)
)

func groupsOf(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

// sheetsByClass gives the names of the style sheets that have rules for each class.
func sheetsByClass(files map[string][]byte) map[string][]string {
	sheets := map[string][]string{}
	for name, content := range files {
		if path.Ext(name) == ".css" {
			for _, class := range groupsOf(leadingClass, string(content)) {
				sheets[class] = append(sheets[class], path.Base(name))
			}
		}
	}
	return sheets
}

func TestEveryPageAndAnswerHasTheStylesOfItsClasses(t *testing.T) {
	files, err := bundled()
	if err != nil {
		t.Fatal(err)
	}
	sheets := sheetsByClass(files)
	check := func(name, page string) {
		linked := groupsOf(linkedSheet, page)
		isLinked := func(sheet string) bool { return slices.Contains(linked, sheet) }
		for class := range strings.FieldsSeq(strings.Join(groupsOf(classAttribute, page), " ")) {
			if sheets[class] != nil && !slices.ContainsFunc(sheets[class], isLinked) {
				t.Errorf("%s has the class %q, whose rules are in %s, but links only %s", name, class, sheets[class][0], linked)
				return
			}
		}
	}
	for name, content := range files {
		if path.Ext(name) == ".html" {
			check(name, string(content))
		}
	}
	engine := booktest.Engine(t)
	for _, tool := range engine.Offered() {
		page := string(files["tools/"+tool.Name+"/index.html"])
		for _, query := range booktest.Questions(t, *engine, tool, booktest.Sample(5, 200)) {
			answer, _ := booktest.Ask[any](t, engine, tool.Name+"?"+query)
			check(answer.Link, page+view.HTML{}.Write(answer.Body()))
		}
	}
}

// styledSite builds a site that has the bundled books and these files.
func styledSite(t *testing.T, own map[string]string) func(path string) string {
	t.Helper()
	own["site.toml"] = "title = 'Club'\nextends = 'bundled'\n"
	built, problems := build.New(booktest.Write(t, own), base).Load()
	if built == nil {
		t.Fatal(problems)
	}
	built = built.WithoutModule()
	return func(path string) string {
		t.Helper()
		var out bytes.Buffer
		file, err := built.File(path)
		if err == nil {
			err = file.Render(&out)
		}
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		return out.String()
	}
}

func TestASitesOwnStylesFollowTheExtraOnes(t *testing.T) {
	read := styledSite(t, map[string]string{
		"content/muster.md":      "# Muster\n\n![[answer:force?force=wolf&seed=a]]\n\n![[tool:solo]]\n",
		"themes/styles/site.css": ".star { color: red }",
	})
	want := []string{"main.css", "accents.css", "for-force.css"}
	if linked := groupsOf(linkedSheet, read("muster/index.html")); !slices.Equal(linked, want) {
		t.Errorf("the page links %s, want %s", linked, want)
	}
	if !strings.HasSuffix(read("loremaster/for-force.css"), ".star{color:red}\n") {
		t.Error("the tool's styles do not end with the site's own")
	}
	if strings.Contains(read("loremaster/main.css"), ".star-head") {
		t.Error("every page loads the tool's styles")
	}
}

func TestASiteThatReplacesAStyleSheetHasAllInOne(t *testing.T) {
	booktest.Long(t)
	const olderMain = `@import "record.css"; @import "tracker.css"; @import "print.css"; @import "site.css"; .ours { color: red }`
	for name, text := range map[string]string{"main.css": olderMain, "print.css": ".ours { color: red }"} {
		read := styledSite(t, map[string]string{"themes/styles/" + name: text})
		if page := read("tools/game/index.html"); strings.Contains(page, "loremaster/for-") {
			t.Errorf("with its own %s, the site links %s", name, groupsOf(linkedSheet, page))
		}
		css := read("loremaster/main.css")
		for _, class := range []string{".readings", ".admonition", ".live-sheet"} {
			if !strings.Contains(css, class) {
				t.Errorf("with its own %s, the site has no rules for %s", name, class)
			}
		}
		if strings.Index(css, ".ours") < strings.Index(css, ".saves") {
			t.Errorf("the site's own %s has lost its place after tracker.css", name)
		}
	}
}

func TestASitesOwnTemplateMayUseAnyClass(t *testing.T) {
	booktest.Long(t)
	read := styledSite(t, map[string]string{"themes/templates/parts/footer.html": `{{.Answer "force" "force" "wolf" "seed" "a"}}`})
	if !strings.Contains(read("loremaster/main.css"), ".star-head") {
		t.Error("the styles that every page loads lack those of the answer in its footer")
	}
}

func TestACopyOfAListOfStylesLosesNoRule(t *testing.T) {
	booktest.Long(t)
	site := map[string]string{"site.toml": "extends = 'bundled'\n"}
	files, _ := load.Open(booktest.Write(t, site)).Load()
	own := map[string]string{}
	for _, list := range []string{"styles/main.css", "styles/battletech.css", "styles/crusade.css"} {
		name, text, err := starter.Copy(files, list)
		if err != nil {
			t.Fatal(err)
		}
		own[name] = text + "/* edited */\n"
	}
	css := styledSite(t, own)("loremaster/main.css")
	for _, class := range []string{".sheet-head", ".deck", ".saves", ".battle-top", ".live-sheet", ".sides", ".sheet-links"} {
		if !strings.Contains(css, class) {
			t.Errorf("the styles have no rule for %s", class)
		}
	}
	if _, _, err := starter.Copy(files, "styles/for/sheets.css"); err == nil {
		t.Error("a style sheet that the build makes is offered for copying")
	}
}

func TestOlderCopiesOfTheThemeLoseNoRule(t *testing.T) {
	booktest.Long(t)
	css := styledSite(t, map[string]string{
		"themes/styles/main.css":       `@import "pages.css"; @import "sheet.css"; @import "games.css"; @import "site.css";`,
		"themes/styles/pages.css":      ".cards { margin: 0 }",
		"themes/styles/battletech.css": `@import "battle.css";`,
	})("loremaster/main.css")
	for _, class := range []string{".sheet-links", ".page-actions", ".side-winner", "html:has(.battle-top"} {
		if !strings.Contains(css, class) {
			t.Errorf("the styles have no rule for %s", class)
		}
	}
	// An older script may not fetch a tool's extra styles.
	css = styledSite(t, map[string]string{"themes/scripts/host.ts": "export {};"})("loremaster/main.css")
	if !strings.Contains(css, ".battle-top") {
		t.Error("a site with a script of its own has its styles in several files")
	}
}
