// Package render turns an entry of the model into its page. Rendering is a pure
// function of the model and the entry, so pages are made on all cores or on request.
package render

import (
	"bytes"
	"html/template"
	"net/url"
	"strings"
	"sync"

	"loremaster/generator/site"
)

// Renderer renders one site's pages. It is safe for concurrent use.
type Renderer struct {
	site     *site.Site
	theme    *Theme
	glossary glossary
	accents  []string
	outline  *outline
	shared   sync.Map // of sharedPart to template.HTML, of a shape to its stencil, and of measuredBlock to block

	usesStencils, hasOwnPercentages bool
}

// New returns a renderer.
func New(s *site.Site, theme *Theme) *Renderer {
	return &Renderer{
		site:              s,
		theme:             theme,
		glossary:          newGlossary(s),
		accents:           accentsOf(s),
		outline:           outlineOf(s),
		usesStencils:      canUseStencils(s, theme),
		hasOwnPercentages: hasOwnPercentages(s.Language()),
	}
}

// page is the state of the page being rendered.
type page struct {
	*Renderer
	entry *site.Entry
	root  string
	shown map[*site.Entry]bool // whose ids are on the page already
	// claimed holds the rulings that have a place on the page.
	claimed map[*site.Entry]bool
	texts   int // how many have been given a prefix for their ids
	depth   int

	main []byte // the Frame's Main, which is copied into a string only if a template needs it

	partBytes int // written by the parts that its texts embed

	styles []string // the extra style sheets that it needs

	volume  *Volume // set when the page is a whole book
	failure error   // the first that a method could not return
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

// collectText is collect for a writer that cannot fail.
func collectText(write func(out *bytes.Buffer)) template.HTML {
	html, _ := collect(func(out *bytes.Buffer) error {
		write(out)
		return nil
	})
	return html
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
	entry := &site.Entry{
		Title:       r.site.Say("Page not found"),
		Description: r.site.Say("There is no page at this address."),
		Template:    "not-found.html",
	}
	return r.frame(out, entry, Frame{NotFound: true}, root)
}

func rootOf(address string) string {
	if !strings.Contains(address, "/") {
		return "./"
	}
	return strings.Repeat("../", strings.Count(address, "/"))
}

func (r *Renderer) frame(out *bytes.Buffer, entry *site.Entry, frame Frame, root string) error {
	state := &page{Renderer: r, entry: entry, root: root, volume: frame.volume}
	state.needOwnStyles()
	frame.View = state.view(entry, 1)
	main, _ := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(main)
	main.Reset()
	if err := frame.writeMain(main); err != nil {
		return err
	}
	frame.Contents = contents(main.Bytes())
	state.main = r.glossary.link(r.localOdds(main.Bytes()), frame.View)
	if err := frame.writeLayout(out); err != nil {
		return err
	}
	return state.failure
}
