package site

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/internal/layout"
	"loremaster/generator/markdown"
	"loremaster/rules/names"
)

var (
	safeSchemes = []string{"http", "https", "mailto", "tel", "ftp"}
	safeImages  = []string{"data:image/png;", "data:image/gif;", "data:image/jpeg;", "data:image/webp;"}
)

// address resolves where a Markdown link or image leads, and reports one that leads nowhere.
func (s *resolution) address(text *Text, hole *markdown.Hole) Target {
	written := s.writtenAddress(hole)
	if leadsAway(written) {
		return s.away(text, hole, written)
	}
	target, missing := s.addressWithin(text, written)
	if missing != "" {
		s.deadLink(text, hole, path.Join(s.startsOf(text, missing)[0], missing))
	}
	return target
}

// addressIfFound resolves a link that leads somewhere within the site, and leaves any other to address.
// It changes nothing, so it may run on all cores.
func (s *resolution) addressIfFound(text *Text, hole *markdown.Hole) (target Target) {
	if written := s.writtenAddress(hole); !leadsAway(written) {
		target, _ = s.addressWithin(text, written)
	}
	return target
}

func (s *resolution) writtenAddress(hole *markdown.Hole) string {
	written := strings.TrimSpace(hole.Target)
	if s.forgiving() {
		return withoutRoute(s.ownPath(written))
	}
	return written
}

// addressWithin returns where a link within the site leads, or else the file that is missing.
func (s *resolution) addressWithin(text *Text, written string) (target Target, missing string) {
	rest, anchor, _ := strings.Cut(written, "#")
	file, query, _ := strings.Cut(rest, "?")
	anchor = unescaped(anchor)
	if file == "" {
		return Target{Use: Here, URL: anchor}, ""
	}
	file = strings.ReplaceAll(unescaped(file), `\`, "/")
	target, found := s.locate(text, file)
	if !found {
		return Target{}, file
	}
	if query != "" {
		target.URL += "?" + query
	}
	// After a photograph, an anchor is only a hint to another program's theme, as in map.png#center.
	isHint := s.forgiving() && slices.Contains(pictures, layout.Extension(file)) && layout.Extension(file) != ".svg"
	if anchor != "" && !isHint && !strings.Contains(target.URL, "#") {
		target.URL += "#" + anchor
	}
	return target, ""
}

// withoutRoute makes an ordinary link of one such as #/rules?id=combat, which is how a site that is all one page writes them.
func withoutRoute(link string) string {
	if route, found := strings.CutPrefix(strings.TrimPrefix(link, "/"), "#/"); found {
		link = "/" + route
	}
	if leadsAway(link) || strings.Contains(link, "#") || strings.Contains(link, "tools/") {
		return link
	}
	return strings.Replace(link, "?id=", "#", 1)
}

// startsOf lists the folders that a link's path may start from, the likeliest first.
func (s *resolution) startsOf(text *Text, file string) []string {
	const root = "."
	beside := cmp.Or(text.folder, root)
	switch {
	case text.Owner.addedBook() != "":
		return text.startsInBook(file)
	case strings.HasPrefix(file, "/"):
		return []string{root}
	case text.Owner.Record != nil:
		return []string{beside, root}
	case s.files.LinksFromRoot && !strings.HasPrefix(file, "."):
		return []string{root, beside}
	}
	// A browser would start from the page's address.
	asServed, _ := path.Split(text.Owner.Address)
	asServed = cmp.Or(asServed, root)
	if s.files.LinksFromAddress && text.Owner.placed && !layout.IsMarkdown(file) {
		return []string{asServed, beside}
	}
	return []string{beside, asServed}
}

func (s *resolution) locate(text *Text, file string) (Target, bool) {
	find := s.within
	if s.forgives(text) {
		find = s.loosely
	}
	for _, start := range s.startsOf(text, file) {
		if target, found := find(path.Join(start, file)); found {
			return target, true
		}
	}
	if !s.forgives(text) {
		return Target{}, false
	}
	return s.atHome(text, file)
}

// leadsAway reports whether an address starts with a scheme or a host.
func leadsAway(address string) bool {
	end := strings.IndexAny(address, ":/?#")
	return end >= 0 && address[end] == ':' || strings.HasPrefix(address, "//")
}

func unescaped(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return norm.NFC.String(text)
}

// away leaves a link out of the site as it is, unless it could run a script.
func (s *resolution) away(text *Text, hole *markdown.Hole, address string) Target {
	scheme, _, _ := strings.Cut(strings.ToLower(address), ":")
	startsWith := func(prefix string) bool { return strings.HasPrefix(address, prefix) }
	picture := hole.Kind == markdown.Src && slices.ContainsFunc(safeImages, startsWith)
	if s.allowsHTML(text.Owner) || picture || slices.Contains(safeSchemes, scheme) || strings.HasPrefix(address, "//") {
		return Target{Use: Away, URL: strings.ReplaceAll(address, " ", "%20")}
	}
	if text.Owner.addedBook() != "" {
		return Target{} // it is not this site's to mend, or to allow
	}
	if len(scheme) == 1 || scheme == "file" {
		s.problems.Warn(text.placeOf(hole), "this is a file on your own computer, which readers cannot open; "+
			"copy it into the content folder, and link to it there")
	} else {
		s.problems.Warn(text.placeOf(hole), "this link is switched off, since it could start a script or a program; "+
			"allow_html = true in site.toml lets it through")
	}
	return Target{}
}

// within finds a clean path among the site's files and pages, in any case.
func (s *resolution) within(file string) (Target, bool) {
	folded := strings.ToLower(file)
	var entry *Entry
	if extension := path.Ext(folded); extension == ".md" || extension == ".markdown" {
		entry = s.byFile[withoutExtension(folded)]
		if name := path.Base(withoutExtension(folded)); entry == nil && name == "_index" {
			folded = path.Dir(folded)
		}
	}
	if entry == nil {
		folder := strings.TrimPrefix(strings.TrimSuffix(folded+"/", "index.html/"), "./")
		entry = cmp.Or(s.byFolded[folder], s.byFolded[folded])
		if id, ok := strings.CutPrefix(strings.TrimSuffix(folder, "/"), "r/"); ok && entry == nil {
			entry = s.Aliases[id]
		}
	}
	if entry != nil && !s.forgiving() {
		return linkTo(entry), true
	}
	former, hasMoved := s.former[linkKey(file)]
	switch asset := s.assets[folded]; {
	case entry != nil && hasMoved && isReserved(entry.Address):
		return former, true // the author knew nothing of our own page there
	case entry != nil:
		return linkTo(entry), true
	case asset != "" || slices.Contains(GeneratedFiles, file):
		return Target{Use: Link, URL: EscapePath(cmp.Or(asset, file))}, true
	}
	return former, hasMoved && s.byFolded[linkKey(file)+".html"] == nil
}

func (s *resolution) deadLink(text *Text, hole *markdown.Hole, file string) {
	at := text.placeOf(hole)
	switch {
	case s.reported(strings.TrimPrefix(file, "r/")), s.inherited(text.Owner):
	case file == ".." || strings.HasPrefix(file, "../"):
		s.problems.Add(at, "dead link: %q leads outside the site's content folder", hole.Target)
	case slices.Contains(s.files.Drafts, file):
		s.problems.Add(at, toDraft, hole.Target)
	default:
		s.problems.Add(at, "dead link: there is no page or file at %q", hole.Target).Suggest(s.nearestAddress(text, hole.Target, file))
	}
}

const toDraft = "dead link: %q is a draft, so it is not published"

// nearestAddress returns what a dead link should say, as it would be written in its text.
func (s *resolution) nearestAddress(text *Text, written, file string) string {
	switch {
	case strings.HasPrefix(written, "www."):
		return "https://" + written
	case strings.Contains(written, "@") && !strings.Contains(written, "/"):
		return "mailto:" + written
	case s.Named(written) != nil:
		return "/r/" + written + "/"
	}
	near := s.hint(file, func() []string {
		files := slices.Collect(maps.Values(s.assets))
		for _, entry := range s.Entries {
			// A folder on the way to a missing file is no guess at it.
			if entry != text.Owner && (entry.file != "" || !strings.HasPrefix(file, entry.Address) || path.Ext(file) == "") {
				files = append(files, cmp.Or(entry.file, entry.Address))
			}
		}
		return files
	})
	if near == "" {
		near = s.assetNamed(text, path.Base(file))
	}
	if pages := s.byName()[names.Fold(withoutExtension(path.Base(file)))]; near == "" && len(pages) == 1 {
		near = pages[0].file
	}
	if near == "" {
		return ""
	}
	near = "/" + near
	if !strings.HasPrefix(written, "/") {
		near = strings.TrimPrefix(near, strings.TrimSuffix(path.Join("/", text.folder), "/")+"/")
	}
	return strings.ReplaceAll(near, " ", "%20")
}
