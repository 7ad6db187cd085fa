package render

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"loremaster/generator/site"
	"loremaster/internal/booktest"
)

// awkwardSite has a page of each shape, with words and addresses that need escaping.
func awkwardSite(settings string) map[string]string {
	section := "## A *heading*\n\n" + strings.Repeat("Words. ", 200) + "\n\n"
	return map[string]string{
		"site.toml":                 "title = \"Ann's <club> & co\"\nbase_url = \"https://example.org/a&b/\"\n" + settings,
		"content/_index.md":         "Welcome.",
		"content/first.md":          "+++\ntitle = '<b>1+1</b> & \"two\"'\naliases = ['/old/']\n+++\n[That](<rules/été & co.md>).",
		"content/long.md":           "+++\ncolour = '#336699'\n+++\n" + strings.Repeat(section, 3),
		"content/rules/_index.md":   "+++\ngame = \"Knight's <Tour>\"\n+++\n",
		"content/rules/été & co.md": "# It's </title> summer\n\n| 1D2 | Sky |\n|-|-|\n| 1 | Clear |\n| 2 | Rain |\n",
		"content/rules/tagged.md":   "+++\ntags = ['sky']\nauthor = 'The club'\n+++\nWords.",
		"content/rules/zzz.md":      "![[rain]]",
		"data/a.toml":               "[[rule]]\nid = 'rain'\nname = 'Rain'\naliases = ['drizzle']\ntext = 'Wet.'\n",
	}
}

func rendererOf(t *testing.T, model *site.Site) *Renderer {
	t.Helper()
	theme, err := ParseTheme(model.Theme)
	if err != nil {
		t.Fatal(err)
	}
	return New(model, theme)
}

// The hash of a page changes with the way that its quotation marks are escaped.
var revision = regexp.MustCompile(` data-revision="\w+"`)

// everyPage renders a site's pages and parcels, as a browser reads them.
func everyPage(t *testing.T, model *site.Site, usesStencils bool) map[string]string {
	t.Helper()
	renderer := rendererOf(t, model)
	if !renderer.usesStencils {
		t.Fatal("the bundled templates are not made into stencils")
	}
	renderer.usesStencils = usesStencils
	pages := map[string]string{}
	add := func(name string, render func(*bytes.Buffer) error) {
		var out bytes.Buffer
		if err := render(&out); err != nil {
			t.Fatal(name, err)
		}
		pages[name] = html.UnescapeString(revision.ReplaceAllString(out.String(), ""))
	}
	add("404.html", renderer.NotFound)
	entries := slices.Concat(model.Entries, model.Redirects)
	for i, entry := range entries {
		if len(entries) < 100 || entry.Record == nil || i%booktest.Sample(40, 1) == 0 {
			add(entry.Address, func(out *bytes.Buffer) error { return renderer.Page(out, entry) })
		}
	}
	for alias, entry := range model.Aliases {
		add("r/"+alias, func(out *bytes.Buffer) error { return renderer.Alias(out, entry) })
	}
	for _, parcel := range renderer.sheetParcels()[:1] {
		add(parcel.Path, parcel.Render)
	}
	return pages
}

func TestStencilsGiveWhatTheirTemplatesDo(t *testing.T) {
	sites := map[string]*site.Site{
		"the bundled books": booktest.Site(t),
		"awkward words":     booktest.Own(t, awkwardSite("")),
		"with edit links":   booktest.Own(t, awkwardSite("edit_url = 'https://example.org/edit/a b/?x=1&y='\nlanguage = 'de'\n")),
	}
	for name, model := range sites {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(everyPage(t, model, false), everyPage(t, model, true)); diff != "" {
				t.Errorf("templates (-) and stencils (+) differ:\n%s", diff)
			}
		})
	}
}

func TestAStencilKeepsATitleAsText(t *testing.T) {
	model := booktest.Own(t, awkwardSite(""))
	renderer := rendererOf(t, model)
	for _, entry := range model.Pages {
		var out bytes.Buffer
		if err := renderer.Page(&out, entry); err != nil {
			t.Fatal(err)
		}
		for _, markup := range []string{"<b>", "<club>", "<Tour>", "</title> summer"} {
			if strings.Contains(out.String(), markup) {
				t.Errorf("/%s has %s as markup", entry.Address, markup)
			}
		}
	}
}

func TestASitesOwnTemplateSeesEachPagesValues(t *testing.T) {
	const own = `{{if eq .Title "Long"}}This is the long one.{{end}}`
	for file, text := range map[string]string{
		"parts/neighbours.html": own,
		"tweaks.html":           `{{define "parts/neighbours.html"}}` + own + `{{end}}`,
	} {
		files := awkwardSite("")
		files["themes/templates/"+file] = text
		model := booktest.Own(t, files)
		renderer := rendererOf(t, model)
		for address, want := range map[string]bool{"first/": false, "long/": true} {
			var out bytes.Buffer
			if err := renderer.Page(&out, model.At(address)); err != nil {
				t.Fatal(err)
			}
			if got := strings.Contains(out.String(), "This is the long one."); got != want {
				t.Errorf("with %s, /%s says that it is the long one: %v, want %v", file, address, got, want)
			}
		}
	}
}
