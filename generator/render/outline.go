package render

import (
	"bytes"
	"html/template"
	"slices"
	"strconv"

	"loremaster/generator/site"
	"loremaster/rules/view"
)

// outline is where each page stands in the site's contents.
type outline struct {
	// order lists the pages as they are read, each before those in its folder.
	order  []*site.Entry
	places map[*site.Entry]outlinePlace
	// links holds the end of each link to a folder's pages, from its address on. Thousands of pages may show each.
	links map[*site.Entry][]string
}

type outlinePlace struct {
	inOrder, inFolder int
	// above is the page whose Children it is among.
	above *site.Entry
}

func outlineOf(s *site.Site) *outline {
	o := &outline{places: make(map[*site.Entry]outlinePlace, len(s.Pages)), links: map[*site.Entry][]string{}}
	o.add(s.Home, outlinePlace{})
	return o
}

func (o *outline) add(page *site.Entry, place outlinePlace) {
	if _, known := o.places[page]; known {
		return
	}
	place.inOrder = len(o.order)
	o.places[page] = place
	o.order = append(o.order, page)
	for i, child := range page.Children {
		o.links[page] = append(o.links[page], child.URL()+`">`+view.Escape(child.ContentsTitle())+"</a>")
		o.add(child, outlinePlace{inFolder: i, above: page})
	}
}

// pathTo returns the pages from the home page down to an entry or, for a record or a tool, to the page that it is under.
func (o *outline) pathTo(entry *site.Entry) (path []*site.Entry) {
	for entry != nil {
		if _, listed := o.places[entry]; listed {
			break
		}
		entry = entry.Parent
	}
	for ; entry != nil; entry = o.places[entry].above {
		path = append(path, entry)
	}
	if len(path) == 0 {
		return o.order[:1]
	}
	slices.Reverse(path)
	return path
}

// neighbour returns the page that is read before (-1) or after (1) another, or nil.
func (o *outline) neighbour(page *site.Entry, step int) *site.Entry {
	place, listed := o.places[page]
	// The home page leads everywhere, and is nobody's neighbour.
	if at := place.inOrder + step; listed && at > 0 && at < len(o.order) {
		return o.order[at]
	}
	return nil
}

// Neighbour returns the page that is read before (-1) or after (1) this one, or nil.
func (v *View) Neighbour(step int) *View { return v.Of(v.page.outline.neighbour(v.Entry, step)) }

// mostListed is how many pages of one folder the contents show. A page's size must not grow with its site.
const mostListed = 30

// SiteContents is the site's pages as nested lists, with only the folders on the way to this page open.
func (f *Frame) SiteContents() template.HTML { return collectText(f.writeSiteContents) }

func (f *Frame) writeSiteContents(out *bytes.Buffer) {
	f.writeFolder(out, f.page.outline.pathTo(f.Entry))
}

// writeFolder lists the pages under the first of a path, and opens the second.
func (f *Frame) writeFolder(out *bytes.Buffer, path []*site.Entry) {
	folder, first := path[0], 0
	if len(folder.Children) == 0 {
		return
	}
	var open *site.Entry
	if len(path) > 1 {
		open = path[1]
		first = f.page.outline.places[open].inFolder - mostListed/2
	}
	first = max(min(first, len(folder.Children)-mostListed), 0)
	end := min(first+mostListed, len(folder.Children))

	out.WriteString("<ol>")
	if folder.Parent == nil && folder.ShortTitle != "" { // the home page, if its author listed it
		write(out, `<li><a href="`, f.page.root, `">`, view.Escape(folder.ShortTitle), "</a></li>")
	}
	f.writeMore(out, folder, first)
	links := f.page.outline.links[folder][first:end]
	for i, page := range folder.Children[first:end] {
		out.WriteString("<li><a")
		if len(page.Children) > 0 {
			out.WriteString(` class="folder"`)
		}
		if page == f.Entry {
			out.WriteString(` aria-current="page"`)
		} else if page == open && len(path) == 2 {
			out.WriteString(` aria-current="true"`)
		}
		write(out, ` href="`, f.page.root, links[i])
		if page == open {
			f.writeFolder(out, path[1:])
		}
		out.WriteString("</li>")
	}
	f.writeMore(out, folder, len(folder.Children)-end)
	out.WriteString("</ol>")
}

// writeMore stands for the pages of a folder that are left out, and leads to the folder's own list of them all.
func (f *Frame) writeMore(out *bytes.Buffer, folder *site.Entry, count int) {
	if count > 0 {
		write(out, `<li><a class="more" href="`, f.page.root, folder.URL(), `">… +`, strconv.Itoa(count), "</a></li>")
	}
}
