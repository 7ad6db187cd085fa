package site

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"loremaster/generator/markdown"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// wikilink resolves [[target]] and ![[target]].
func (s *resolution) wikilink(text *Text, hole *markdown.Hole) Target {
	name := norm.NFC.String(hole.Target)
	switch scheme, rest, _ := strings.Cut(name, ":"); scheme {
	case "tool", "answer":
		return s.toolLink(text, hole, scheme, rest)
	case "part":
		return s.part(text, hole, rest)
	}
	if hole.Kind == markdown.Embed && len(s.excerpts) > 0 {
		if excerpt := s.excerpts[s.excerptNamed(text, name)]; excerpt != nil {
			return Target{Use: Whole, Entry: excerpt, URL: excerpt.URL(), Words: excerpt.Title}
		}
	}
	return s.nameLink(text, hole, name)
}

// nameLink resolves a wikilink to a record, a page or a file.
func (s *resolution) nameLink(text *Text, hole *markdown.Hole, name string) Target {
	name, anchor, _ := strings.Cut(name, "#")
	anchor = anchor[strings.LastIndexByte(anchor, '#')+1:] // Obsidian names the headings above it too
	if name == "" {
		return Target{Use: Here, URL: markdown.Slug(anchor), Words: cmp.Or(hole.Label, anchor)}
	}
	entry := s.find(name, text.Owner).InForce()
	if entry == nil && s.forgives(text) {
		entry = s.pageAtHome(text, name)
	}
	if entry == nil {
		if file := s.assetNamed(text, name); file != "" {
			return assetTarget(file, hole)
		}
		entry = s.byTitle(text, hole, name)
	}
	if entry == nil {
		return Target{Words: cmp.Or(hole.Label, wordsAtHome(text, name, anchor), names.Label(name))}
	}
	target := linkTo(entry)
	target.Words = cmp.Or(hole.Label, entry.Title)
	if entry.Record == nil {
		target.Words = cmp.Or(hole.Label, wordsAtHome(text, name, anchor), entry.Title)
	}
	if anchor != "" {
		target.URL += "#" + markdown.Slug(anchor)
	}
	switch cited := s.Named(markdown.Slug(anchor)); {
	case hole.Kind != markdown.Embed || entry.Record == nil && entry.Text == nil:
	case anchor == "":
		target.Use = Whole
	case cited != nil && cited.Heading != "" && cited.Parent == entry:
		target = Target{Use: Whole, Entry: cited, URL: cited.URL(), Words: cited.Title}
	case !s.forgiving(): // otherwise the page has no such part, which is reported with the other anchors
		s.problems.Warn(text.placeOf(hole), "this is shown as a link, since part of a page can be embedded "+
			"only if its heading ends in {.cite}")
	}
	return target
}

// wordsAtHome is what Obsidian shows for a link that has no label, since the sentence was written round that.
// It is "" in our own pages.
func wordsAtHome(text *Text, name, anchor string) string {
	words := withoutMarkdown(path.Base(name))
	switch {
	case !text.Owner.placed:
		return ""
	case anchor == "" || strings.HasPrefix(anchor, "^"):
		return words
	}
	return words + " › " + anchor
}

// byTitle finds a record or a page by its name, as Obsidian's users link.
func (s *resolution) byTitle(text *Text, hole *markdown.Hole, name string) *Entry {
	for _, folder := range text.bases([]string{".", text.folder}) {
		page := s.byFile[strings.ToLower(path.Join(folder, strings.TrimSuffix(name, ".md")))]
		if page != nil && strings.ContainsAny(name, "/.") {
			return page
		}
	}
	found := slices.Clone(s.byName()[names.Fold(strings.TrimSuffix(name, ".md"))])
	// A glossary entry or a page often shares a rule's name; the rule is what is meant.
	for _, worse := range []func(*Entry) bool{
		func(e *Entry) bool { return e.Source == nil || e.layer() != text.Owner.layer() },
		func(e *Entry) bool { return names.Fold(e.Title) != names.Fold(name) },
		func(e *Entry) bool { return e.Kind() == "term" || e.Kind() == "fact" || e.Kind() == "example" },
		func(e *Entry) bool { return e.Record == nil },
		func(e *Entry) bool { return e.Record != nil || path.Dir(e.file) != text.folder },
	} {
		if better := slices.DeleteFunc(slices.Clone(found), worse); len(better) > 0 {
			found = better
		}
	}
	aliased := s.aliased(name)
	switch {
	case aliased != nil && (len(found) == 0 || text.Owner.placed):
		return aliased
	case len(found) == 0:
		s.unknownName(text, hole, name)
	case len(found) == 1 || text.Owner.placed:
		return found[0]
	default:
		if s.reported(name) {
			break
		}
		var choices []string
		for _, entry := range found[:min(len(found), 10)] {
			choices = append(choices, cmp.Or(entry.ID, entry.file, "/"+entry.Address))
		}
		s.problems.Add(text.placeOf(hole), "%q could mean any of %s; link to one of those", name, strings.Join(choices, ", "))
	}
	return nil
}

func (s *resolution) unknownName(text *Text, hole *markdown.Hole, name string) {
	at, extension := text.placeOf(hole), path.Ext(name)
	isDraft := func(file string) bool { return strings.EqualFold(withoutExtension(path.Base(file)), name) }
	switch {
	case s.reported(name):
	case slices.ContainsFunc(s.files.Drafts, isDraft):
		s.problems.Add(at, toDraft, name)
	case extension == ".pdf" || slices.Contains(pictures, strings.ToLower(extension)):
		s.problems.Add(at, "dead link: there is no file %q in the content folder", name).Suggest(s.hint(name, func() (files []string) {
			for _, asset := range s.Assets {
				files = append(files, path.Base(asset.Path))
			}
			return files
		}))
	default:
		near := s.hint(markdown.Slug(name), s.ids)
		if near == "" || name != markdown.Slug(name) {
			near = cmp.Or(s.hint(name, s.titles), near)
		}
		s.problems.Add(at, "dead link: no record or page is called %q", name).Suggest(near)
	}
}

func (s *resolution) titles() (titles []string) {
	for _, entry := range s.Entries {
		titles = append(titles, entry.Title)
	}
	return titles
}

// assetNamed finds a file beside the page, from the root, or anywhere by its bare name.
func (s *resolution) assetNamed(text *Text, name string) string {
	if path.Ext(name) == "" {
		return ""
	}
	if text.Owner.placed {
		return s.assets[s.nearestFile(text, name, s.assetPaths())]
	}
	folded := strings.ToLower(name)
	return cmp.Or(s.assets[path.Join(strings.ToLower(text.folder), folded)],
		s.assets[path.Join(text.Owner.addedBook(), folded)], s.assets[folded], s.assetsByName[folded])
}

var pictures = []string{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif"}

func assetTarget(file string, hole *markdown.Hole) Target {
	target := Target{Use: Link, URL: EscapePath(file), Words: cmp.Or(hole.Label, path.Base(file))}
	if hole.Kind != markdown.Wikilink && slices.Contains(pictures, strings.ToLower(path.Ext(file))) {
		target.Use = Image
		if hole.Label != "" && strings.Trim(hole.Label, "0123456789x") == "" {
			target.Words = path.Base(file) + "|" + hole.Label // only a size
		}
	}
	return target
}

func (s *resolution) toolLink(text *Text, hole *markdown.Hole, scheme, rest string) Target {
	name, query, _ := strings.Cut(rest, "?")
	entry := s.byAddress[tool.Address(name, "")]
	if entry == nil || entry.Tool == nil {
		// The bundled books may name a tool of a book that the site left out.
		if !text.Owner.bundled() && len(s.files.Unread) == 0 {
			_, err := s.engine(s.draft()).Tool(name)
			s.problems.Add(text.placeOf(hole), "dead link: %s", cmp.Or(err, errNotOffered))
		}
		return Target{Words: cmp.Or(hole.Label, names.Label(name))}
	}
	args, _ := tool.ParseQuery(query) // a wikilink is far shorter than the limit
	var pairs []string
	for _, arg := range args {
		pairs = append(pairs, arg.Name, arg.Value)
	}
	target := Target{Use: Widget, Entry: entry, URL: tool.Query(pairs...), Words: cmp.Or(hole.Label, entry.Title)}
	if hole.Kind != markdown.Embed {
		target.Use, target.URL = Link, tool.Address(name, target.URL)
	} else if scheme == "answer" {
		target.Use = Answer
	}
	return target
}
