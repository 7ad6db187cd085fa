// Package render turns an entry of the model into its page. Rendering is a pure
// function of the model and the entry, so pages are made on all cores or on request.
package render

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"strings"
	"sync"

	"loremaster/generator/site"
)

// Theme is a theme's templates, each named by its path under templates/.
type Theme struct{ templates *template.Template }

// ParseTheme parses every template.
func ParseTheme(theme fs.FS) (*Theme, error) {
	templates := template.New("").Funcs(functions).Option("missingkey=zero")
	err := fs.WalkDir(theme, "templates", func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() || !strings.HasSuffix(path, ".html") {
			return err
		}
		text, err := fs.ReadFile(theme, path)
		if err == nil {
			_, err = templates.New(strings.TrimPrefix(path, "templates/")).Parse(string(text))
		}
		return err
	})
	return &Theme{templates}, err
}

// Renderer renders one site's pages. It is safe for concurrent use.
type Renderer struct {
	site     *site.Site
	theme    *Theme
	glossary glossary
	accents  []string
	shared   sync.Map // of sharedPart to template.HTML
}

// New returns a renderer.
func New(s *site.Site, theme *Theme) *Renderer {
	return &Renderer{site: s, theme: theme, glossary: newGlossary(s), accents: accentsOf(s)}
}

// page is the state of the page being rendered.
type page struct {
	*Renderer
	entry *site.Entry
	root  string
	shown map[*site.Entry]bool // whose ids are on the page already
	texts int                  // how many have been given a prefix for their ids
	depth int

	partBytes int // written by the parts that its texts embed

	volume *Volume // set when the page is a whole book
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// collect returns what write writes.
func collect(write func(out *bytes.Buffer) error) (template.HTML, error) {
	out, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	err := write(out)
	return template.HTML(out.String()), err //nolint:gosec // every writer here escapes
}

// Page writes an entry's page.
func (r *Renderer) Page(out *bytes.Buffer, entry *site.Entry) error {
	return r.frame(out, entry, Frame{}, rootOf(entry.Address))
}

// Alias writes the page of a former id: the record itself, so that the link
// still unfurls, and a way on to its own address.
func (r *Renderer) Alias(out *bytes.Buffer, entry *site.Entry) error {
	return r.frame(out, entry, Frame{Moved: true}, rootOf(entry.Address))
}

// NotFound writes 404.html. A host shows it at any depth, so its links start from the site's path.
func (r *Renderer) NotFound(out *bytes.Buffer) error {
	root := "/"
	if base, err := url.Parse(r.site.BaseURL); err == nil {
		root = base.EscapedPath()
	}
	entry := &site.Entry{Title: "Page not found", Description: "There is no page at this address.", Template: "not-found.html"}
	return r.frame(out, entry, Frame{NotFound: true}, root)
}

func rootOf(address string) string {
	if address == "" {
		return "./"
	}
	return strings.Repeat("../", strings.Count(address, "/"))
}

func (r *Renderer) frame(out *bytes.Buffer, entry *site.Entry, frame Frame, root string) error {
	frame.View = &View{Entry: entry, Level: 1, page: &page{Renderer: r, entry: entry, root: root, volume: frame.volume}}
	main, err := frame.Include(entry.Template)
	if err != nil {
		return err
	}
	frame.Main, frame.Contents = r.glossary.link(main, frame.View), contents(string(main))
	return r.theme.templates.ExecuteTemplate(out, "layout.html", &frame)
}

// Include renders a template, named by its path under templates/, for this view.
func (v *View) Include(name string) (template.HTML, error) {
	return collect(func(out *bytes.Buffer) error { return v.execute(out, name) })
}

type sharedPart struct {
	name, root string
	entry      *site.Entry
}

// Shared renders templates/parts/<name>.html as a view of another entry, such as the
// masthead for the home page. That is done once for all the pages at the same depth.
func (v *View) Shared(name string, entry *site.Entry) (template.HTML, error) {
	key := sharedPart{name, v.page.root, entry}
	if kept, found := v.page.shared.Load(key); found {
		html, _ := kept.(template.HTML)
		return html, nil
	}
	alone := &View{Entry: entry, Level: 1, page: &page{Renderer: v.page.Renderer, entry: entry, root: v.page.root, depth: v.page.depth}}
	html, err := alone.Include("parts/" + name + ".html")
	if err == nil {
		v.page.shared.Store(key, html)
	}
	return html, err
}

func (v *View) execute(out *bytes.Buffer, name string) error {
	const deepest = 64
	if v.page.depth++; v.page.depth > deepest {
		return fmt.Errorf("template: %s:1: templates include one another in a loop", name)
	}
	defer func() { v.page.depth-- }()
	return v.page.theme.templates.ExecuteTemplate(out, name, v)
}

func (v *View) hasTemplate(name string) bool { return v.page.theme.templates.Lookup(name) != nil }
