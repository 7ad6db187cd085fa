package render

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"strings"

	"loremaster/generator/games"
	"loremaster/generator/internal/language"
	"loremaster/generator/internal/styles"
	"loremaster/generator/site"
	"loremaster/rules/book"
	"loremaster/rules/dice"
	"loremaster/rules/names"
	"loremaster/rules/tool"
	"loremaster/rules/view"
)

// Theme is a theme's templates, each named by its path under templates/.
type Theme struct {
	templates   *template.Template
	extraStyles *[]string // a pointer, so that a Theme stays comparable
}

var functions = template.FuncMap{
	"label":   names.Label,
	"signed":  view.Signed,
	"percent": dice.Percent,
	"grouped": book.Grouped,
	"query":   tool.Query,
	"element": element,
	"links":   links,
	"join":    strings.Join,
	"add":     func(a, b int) int { return a + b },
}

// ParseTheme parses every template.
func ParseTheme(theme fs.FS) (*Theme, error) {
	spoken := language.Of(theme).Language
	templates := template.New("").Funcs(functions).Funcs(template.FuncMap{"say": sayIn(spoken)}).Option("missingkey=zero")
	err := fs.WalkDir(theme, "templates", func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() || !strings.HasSuffix(path, ".html") {
			return err
		}
		text, err := fs.ReadFile(theme, path)
		if err != nil {
			return err
		}
		_, err = templates.New(strings.TrimPrefix(path, "templates/")).Parse(string(text))
		return err
	})
	for _, each := range templates.Templates() {
		if each.Tree != nil {
			sayOnce(each.Tree.Root, spoken)
		}
	}
	return &Theme{templates: templates, extraStyles: new(styles.Extras(theme))}, err
}

// Include renders a template, named by its path under templates/, for this view.
func (v *View) Include(name string) (template.HTML, error) {
	return collect(func(out *bytes.Buffer) error { return v.execute(out, name) })
}

func (v *View) execute(out *bytes.Buffer, name string) error {
	const deepest = 64
	if v.page.depth >= deepest {
		return fmt.Errorf("template: %s:1: templates include one another in a loop", name)
	}
	v.page.depth++
	defer func() { v.page.depth-- }()
	return v.page.theme.templates.ExecuteTemplate(out, name, v)
}

func (v *View) hasTemplate(name string) bool { return v.page.theme.templates.Lookup(name) != nil }

// Part renders templates/parts/<name>.html for this entry. Its parameters come as name, value, name, value.
func (v *View) Part(name string, pairs ...string) (template.HTML, error) {
	part := v.At(v.Level)
	part.Args = map[string]string{}
	maps.Copy(part.Args, v.Args)
	for i := 0; i+1 < len(pairs); i += 2 {
		part.Args[pairs[i]] = pairs[i+1]
	}
	return part.Include("parts/" + name + ".html")
}

type sharedPart struct {
	name, root string
	entry      *site.Entry
}

// Shared renders templates/parts/<name>.html as a view of another entry, such as the
// masthead for the home page. That is done once for all the pages at the same depth.
func (v *View) Shared(name string, entry *site.Entry) (template.HTML, error) {
	key := sharedPart{name: name, root: v.page.root, entry: entry}
	if kept, found := v.page.shared.Load(key); found {
		return kept.(template.HTML), nil
	}
	alone := &page{Renderer: v.page.Renderer, entry: entry, root: v.page.root, depth: v.page.depth}
	html, err := alone.showAlone(entry, "parts/"+name+".html")
	if err == nil {
		v.page.shared.Store(key, html)
	}
	return html, err
}

// showAlone renders one template for an entry, on a page that shows nothing else.
func (p *page) showAlone(entry *site.Entry, name string) (template.HTML, error) {
	html, err := p.view(entry, 1).Include(name)
	return html, cmp.Or(err, p.failure)
}

// Body is what the record's kind shows: templates/records/<kind>.html, or else default.html.
func (v *View) Body() (template.HTML, error) { return v.Include(v.bodyTemplate()) }

// Embed shows the entry whole, with its heading at the level given.
func (v *View) Embed(level int) (template.HTML, error) {
	return collect(func(out *bytes.Buffer) error { return v.page.embed(out, v.Entry, level) })
}

func (p *page) embed(out *bytes.Buffer, entry *site.Entry, level int) error {
	embedded := p.view(entry, level)
	embedded.repeated = p.shown[entry] || entry == p.entry
	if p.shown == nil {
		p.shown = map[*site.Entry]bool{}
	}
	p.shown[entry] = true
	if p.entry.Sheet != nil {
		return embedded.execute(out, "sheets/record.html")
	}
	return embedded.execute(out, "embed.html")
}

// GameParts renders templates/games/<game>/<name>.html for each game that the site uses and that has one.
func (v *View) GameParts(name string) (template.HTML, error) {
	return collect(func(out *bytes.Buffer) error {
		for _, game := range v.Site().Games {
			path := "games/" + game.Name + "/" + name + ".html"
			if !v.hasTemplate(path) {
				continue
			}
			if err := v.execute(out, path); err != nil {
				return err
			}
		}
		return nil
	})
}

// For returns a game's template functions, which then speak of this entry.
func (v *View) For(name string) (any, error) {
	game := v.Site().Offered.Named(name)
	if game == nil || game.Helpers == nil {
		return nil, fmt.Errorf("there is no game %q with template functions", name)
	}
	return game.Helpers(v.shown()), nil
}

func (v *View) shown() games.Shown {
	return games.Shown{Book: v.Site().Book, Record: v.Record, Address: v.page.entry.Address, Root: v.page.root}
}
