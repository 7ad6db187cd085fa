package load

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/dialect"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/limit"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

var frontKeys = decode.KeysOf(&FrontMatter{})

// foreignKeys are the front matter of Hugo, Zola, Jekyll and Obsidian, which
// means nothing here but is no mistake.
var foreignKeys = strings.Fields(`alias aliases author authors banner build cascade categories category cover created
	cssclass cssclasses date expirydate extra headless id image images keywords lang lastmod layout linktitle markup menu menus
	modified outputs params permalink publish publishdate published resources series sitemap slug sort_by sources status summary
	tag tags taxonomies template toc type updated url`)

// readPage reads a Markdown file. A page with a mistake is still returned, so
// that the links to it are not reported as well.
func readPage(source *problem.Source, own *ownKinds, problems *problem.List) *Page {
	front := document.ReadFrontMatter(source, own.wantsText, problems)
	page := &Page{Path: strings.TrimPrefix(source.Path, "content/"), Source: source, Body: front.Body}
	if front.Values != nil {
		page.Record = own.takeRecord(front, source, problems)
		page.About = dialect.ReadAbout(dialect.ValueOf(front.Values), page.Path)
		dropForeignKeys(front.Values)
		if front.Dashed {
			delete(front.Values, "questions") // About has them, and other programs have their own uses for the key
			dropProperties(front.Document, problems)
		}
		decoder := &decode.Decoder{Places: front, Problems: problems}
		decoder.Struct(front.Values, &page.Front, "front matter")
	}
	page.checkLimits(problems)
	return page
}

var indentation = regexp.MustCompile(`(?m)^[ \t]+`)

func (l *Loader) parsePage(p *parsed) {
	if !p.ofGuest {
		p.page = readPage(p.source, &l.own, &p.problems)
		return
	}
	values, body := document.LooseFrontMatter(p.source, &p.problems)
	p.page, p.front = &Page{Source: p.source, Body: body}, dialect.ValueOf(values)
	if !layout.IsMarkdown(p.Path) { // Markdown would take indented HTML for code
		p.source.Text = p.source.Text[:body] + indentation.ReplaceAllString(p.source.Text[body:], "")
	}
	p.page.checkLimits(&p.problems)
	if len(l.own.shapes) == 0 {
		return
	}
	if front := document.ReadFrontMatter(p.source, l.own.wantsText, new(problem.List)); front.Values != nil {
		p.page.Record = l.own.takeRecord(front, p.source, &p.problems)
	}
}

func (p *Page) checkLimits(problems *problem.List) {
	if found := limit.Markdown(p.Source.Text[p.Body:]); found != nil {
		found.Report(problems, p.Source, p.Body)
		p.Verbatim = true
	}
}

func wantsText(name string) bool {
	key := decode.Find(frontKeys, name)
	return key != nil && key.Type.Kind() == reflect.String
}

func dropForeignKeys(values map[string]any) {
	if values["publish"] == false || values["published"] == false {
		values["draft"] = true
	}
	// Obsidian's users put an address or a title under source, where an id belongs.
	if source, _ := values["source"].(string); strings.ContainsAny(source, " /") {
		delete(values, "source")
	}
	maps.DeleteFunc(values, func(name string, _ any) bool {
		return slices.Contains(foreignKeys, strings.ToLower(name)) || slices.Contains(dialect.AboutKeys, strings.ToLower(name))
	})
}

// dropProperties leaves out the keys that an author has made up, as Obsidian
// lets them. One that is near a real key may be a slip, and gets a warning.
func dropProperties(front *document.Document, problems *problem.List) {
	for name := range front.Values {
		if decode.Find(frontKeys, name) != nil {
			continue
		}
		if near := names.Nearest(name, decode.Names(frontKeys)); near != "" && name != "name" {
			problems.Warn(front.KeyPlace(name), "unknown key %q in this front matter, so it has no effect", advice.Clip(name)).
				Suggest(near)
		}
		delete(front.Values, name)
	}
}
