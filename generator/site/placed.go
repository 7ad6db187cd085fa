package site

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/generator/load"
)

// This file adds the pages whose addresses and places the loader has settled, and finds an address
// for any that cannot have its own.

// addPlaced adds those pages, in their order.
func (s *resolution) addPlaced() {
	entries := map[*load.Page]*Entry{}
	redirected := map[string]bool{}
	for _, redirect := range s.files.Redirects {
		redirected[linkKey(redirect.From)] = true
	}
	for _, page := range s.files.Placed {
		if page.Source != nil || page.Placed.Parent == nil {
			entries[page] = s.addPage(page, page.Placed.Address)
		}
		for _, former := range page.About.Former {
			redirected[linkKey(former)] = true
		}
	}
	// A section that has no file gives way to any page, and to any redirect.
	for _, page := range s.files.Placed {
		address := page.Placed.Address
		if redirected[linkKey(address)] {
			address = strings.TrimSuffix(address, "/") + "-pages/"
		}
		if entries[page] == nil {
			entries[page] = s.addPage(page, address)
		}
	}
	for i, page := range s.files.Placed {
		entry, place := entries[page], page.Placed
		entry.weight, entry.ShortTitle, entry.variable = i+1, place.ShortTitle, place.Variable
		entry.untitled = cmp.Or(place.ShortTitle, place.Untitled)
		if place.Folder != "" {
			s.byFolder[strings.ToLower(place.Folder)] = entry
		}
		entry.Parent = entries[place.Parent]
		if entry.Parent != nil && !place.Unlisted {
			entry.Parent.Children = append(entry.Parent.Children, entry)
		}
	}
}

var openingTitle = regexp.MustCompile(`\A\s*(?:# .*|.+\n===+ *)\n(?:\{:.*\n)?`)

// withFields puts a placed page's fields under its title. It also returns what takes an offset back to the Markdown as written.
func withFields(page *load.Page, written string) (text string, asWritten func(offset int) int) {
	if page.Placed == nil || page.Placed.Fields == "" || page.Record != nil {
		return written, func(offset int) int { return offset }
	}
	at, fields := len(openingTitle.FindString(written)), page.Placed.Fields
	return written[:at] + fields + written[at:], func(offset int) int { return max(min(offset, at), offset-len(fields)) }
}

// settle gives a page the address that it asks for or, if that cannot be, one near it.
func (s *resolution) settle(entry *Entry) {
	asked := entry.Address
	wanted, wellFormed := cleanAddress(asked)
	if !wellFormed {
		wanted, _ = cleanAddress(withoutExtension(entry.file) + "/")
		wanted = cmp.Or(wanted, "page/")
	}
	entry.Address = s.freeAddress(outOfReserved(wanted))
	s.claim(entry)
	if isReserved(wanted) {
		s.moved = append(s.moved, move{from: wanted, to: entry})
	}
	switch at := entry.Place(""); {
	case entry.Source == nil || entry.Address == wanted && wellFormed:
	case !wellFormed:
		s.problems.Warn(at, "%q cannot be an address, so this page is at %q", "/"+asked, "/"+entry.Address)
	case isReserved(wanted):
		s.problems.Warn(at, "the address %q is reserved, so this page and its links have moved to %q", "/"+wanted, "/"+entry.Address)
	default:
		s.problems.Warn(at, "another page has the address %q, so this one is at %q", "/"+wanted, "/"+entry.Address)
	}
}

// cleanAddress tidies an address that an author wrote, and reports whether a file can be written there.
func cleanAddress(written string) (address string, wellFormed bool) {
	address = strings.TrimPrefix(path.Clean("/"+unescaped(written)), "/")
	isIllFormed := func(name string) bool {
		isOdd := func(r rune) bool { return r < ' ' || r == '\\' }
		return strings.HasPrefix(name, ".") || len(name) > limit.NameBytes || strings.ContainsFunc(name, isOdd)
	}
	names := strings.Split(address, "/")
	if len(address) > limit.AddressBytes || slices.ContainsFunc(names, isIllFormed) || strings.Contains(written, "://") {
		return "", false
	}
	switch last := names[len(names)-1]; {
	case slices.ContainsFunc(names[:len(names)-1], isHTML):
		return "", false
	case last == "index.html":
		return strings.TrimSuffix(address, last), true
	case address == "" || isHTML(last):
		return address, true
	}
	return address + "/", true
}

func isHTML(name string) bool { return strings.HasSuffix(name, ".html") }

func isReserved(address string) bool {
	top, _, _ := strings.Cut(strings.ToLower(address), "/")
	return slices.Contains(reserved, top) || slices.Contains(GeneratedFiles, top)
}

// outOfReserved moves tools/dice/ to tools-pages/dice/.
func outOfReserved(address string) string {
	if !isReserved(address) {
		return address
	}
	top, rest, _ := strings.Cut(address, "/")
	return withoutExtension(top) + "-pages/" + rest
}

// freeAddress numbers an address if it is taken.
func (s *resolution) freeAddress(wanted string) string {
	stem, ending := cmp.Or(strings.TrimSuffix(wanted, "/"), "home"), "/"
	if isHTML(wanted) {
		stem, ending = withoutExtension(wanted), ".html"
	}
	address := wanted
	for s.byFolded[strings.ToLower(address)] != nil {
		s.clashes[stem]++
		address = stem + "-" + strconv.Itoa(s.clashes[stem]+1) + ending
	}
	return address
}

// File is the path of the entry's page in the built site.
func (e *Entry) File() string {
	if isHTML(e.Address) {
		return e.Address
	}
	return e.Address + "index.html"
}

// ContentsTitle is what the site's contents call the entry.
func (e *Entry) ContentsTitle() string { return cmp.Or(e.ShortTitle, e.Title) }

// variableNamed returns what a placed page means by a name such as site.title, or "".
func (e *Entry) variableNamed(name string) string {
	if e.variable == nil {
		return ""
	}
	return e.variable(name)
}
