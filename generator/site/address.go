package site

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/markdown"
	"loremaster/rules/names"
)

var (
	safeSchemes = []string{"http", "https", "mailto", "tel", "ftp"}
	safeImages  = []string{"data:image/png;", "data:image/gif;", "data:image/jpeg;", "data:image/webp;"}
)

// address resolves where a Markdown link or image leads.
func (s *resolution) address(text *Text, hole *markdown.Hole) Target {
	written := strings.TrimSpace(hole.Target)
	if leadsAway(written) {
		return s.away(text, hole, written)
	}
	rest, anchor, _ := strings.Cut(written, "#")
	file, query, _ := strings.Cut(rest, "?")
	anchor = unescaped(anchor)
	if file == "" {
		return Target{Use: Here, URL: anchor}
	}
	file = strings.ReplaceAll(unescaped(file), `\`, "/")
	bases := []string{"."}
	if !strings.HasPrefix(file, "/") {
		bases = []string{text.folder, "."}
		if text.Owner.Record == nil {
			bases[1] = text.Owner.Address // a link written as a browser would follow it
		}
	}
	for _, base := range bases {
		if target, ok := s.within(path.Join(".", base, file)); ok {
			if query != "" {
				target.URL += "?" + query
			}
			if anchor != "" {
				target.URL += "#" + anchor
			}
			return target
		}
	}
	s.deadLink(text, hole, path.Join(".", bases[0], file))
	return Target{}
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
	if s.Config.AllowHTML || picture || slices.Contains(safeSchemes, scheme) || strings.HasPrefix(address, "//") {
		return Target{Use: Away, URL: strings.ReplaceAll(address, " ", "%20")}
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
		entry = s.byFolded[folder]
		if id, ok := strings.CutPrefix(strings.TrimSuffix(folder, "/"), "r/"); ok && entry == nil {
			entry = s.Aliases[id]
		}
	}
	switch asset := s.assets[folded]; {
	case entry != nil:
		return Target{Use: Link, Entry: entry, URL: entry.URL()}, true
	case asset != "" || slices.Contains(GeneratedFiles, file):
		return Target{Use: Link, URL: EscapePath(cmp.Or(asset, file))}, true
	}
	return Target{}, false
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
			if entry != text.Owner {
				files = append(files, cmp.Or(entry.file(), entry.Address))
			}
		}
		return files
	})
	if near == "" {
		near = s.assetNamed(text, path.Base(file))
	}
	if pages := s.byName()[names.Fold(withoutExtension(path.Base(file)))]; near == "" && len(pages) == 1 {
		near = pages[0].file()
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

// checkAnchors checks the #anchor of each link, and mends one that is a heading's words.
func (s *resolution) checkAnchors() {
	known := anchorIndex{}
	for _, text := range s.texts {
		for i := range text.Targets {
			target := &text.Targets[i]
			entry, address, anchor := text.Owner, "", target.URL
			if target.Use == Link && target.Entry != nil {
				entry = target.Entry
				address, anchor, _ = strings.Cut(target.URL, "#")
				address += "#"
			} else if target.Use != Here {
				continue
			}
			if anchor == "" || !entry.anchorsKnown() {
				continue
			}
			anchor, found := known.find(entry, anchor)
			switch {
			case found:
				target.URL = address + url.PathEscape(anchor)
			case anchor == "top": // browsers know it
			case text.excerpt:
				*target = Target{Use: Link, Entry: entry.Parent, URL: entry.Parent.URL() + "#" + url.PathEscape(anchor), Words: target.Words}
			case s.inherited(text.Owner):
				target.URL = strings.TrimSuffix(address, "#")
			default:
				s.problems.Add(text.placeOf(&text.Holes[i]), "dead link: %q has no heading with the anchor #%s", entry.Title, anchor).
					Suggest(s.hint(anchor, entry.anchors))
			}
		}
	}
}

// anchorIndex holds entries' anchors, each by itself and by its slug.
type anchorIndex map[*Entry]map[string]string

// find returns the anchor that is meant, or else the slug that was sought.
func (index anchorIndex) find(entry *Entry, written string) (anchor string, found bool) {
	const few = 64 // quicker to look through than to index
	if own := entry.Text; own != nil && slices.Contains(own.Anchors[:min(len(own.Anchors), few)], written) {
		return written, true
	}
	if index[entry] == nil {
		index[entry] = map[string]string{}
		for _, anchor := range entry.anchors() {
			if slug := markdown.Slug(anchor); index[entry][slug] == "" {
				index[entry][slug] = anchor
			}
			index[entry][anchor] = anchor
		}
	}
	anchor = cmp.Or(index[entry][written], index[entry][markdown.Slug(written)])
	return cmp.Or(anchor, markdown.Slug(written)), anchor != ""
}

// anchorsKnown reports whether the entry's anchors all come from its own text and rows.
func (e *Entry) anchorsKnown() bool {
	return e.Template == "page.html" || e.Kind() == "rule" || e.Kind() == "table"
}

func (e *Entry) anchors() (anchors []string) {
	if e.Text != nil {
		anchors = slices.Clone(e.Text.Anchors)
	}
	anchors = append(anchors, e.RowAnchors()...)
	for _, embedded := range e.Text.Embedded() {
		anchors = append(anchors, embedded.Anchor())
		anchors = append(anchors, embedded.RowAnchors()...)
	}
	return anchors
}
