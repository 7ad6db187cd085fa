package site

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"loremaster/generator/internal/layout"
	"loremaster/rules/names"
)

// This file follows links as other programs do, for a site that was written for one or that is not strict.

// forgiving reports whether links may be written in those ways.
func (s *resolution) forgiving() bool { return s.Config.Lenient() || len(s.files.Placed) > 0 }

// forgive makes warnings of the problems that a step reports, if the site is lenient.
// The step must leave the model fit to render.
func (s *resolution) forgive(step func()) {
	reported := len(s.problems)
	step()
	s.problems = append(s.problems[:reported], slices.DeleteFunc(s.problems[reported:], s.inLenientBook)...)
	for _, p := range s.problems[reported:] {
		p.Warning = p.Warning || s.Config.Lenient()
	}
}

// linkKey is the same for a/b.md, a/b.html, a/b/ and a/b/index.html.
func linkKey(file string) string {
	key := strings.ToLower(strings.Trim(file, "/"))
	if layout.IsMarkdown(key) || isHTML(key) {
		key = withoutExtension(key)
	}
	if name := path.Base(key); name == "index" || name == "_index" || name == "readme" {
		return path.Dir(key)
	}
	return key
}

// atHome finds a file that is not where its link says by our rules.
func (s *resolution) atHome(text *Text, file string) (Target, bool) {
	fromRoot := strings.TrimPrefix(path.Join("/", file), "/")
	for _, candidate := range append([]string{fromRoot}, s.withoutPrefixes(fromRoot)...) {
		if target, found := s.loosely(candidate); found {
			return target, true
		}
	}
	if post, isPost := strings.CutPrefix(file, "/_posts/"); isPost { // which may be in any folder
		fromRoot = path.Base(post)
	} else if strings.HasPrefix(file, "/") {
		return Target{}, false
	}
	if asset := s.nearestFile(text, fromRoot, s.assetPaths()); asset != "" {
		return Target{Use: Link, URL: EscapePath(s.assets[asset])}, true
	}
	if page := cmp.Or(s.noteNamed(text, fromRoot), s.aliased(withoutMarkdown(fromRoot))); page != nil {
		return linkTo(page), true
	}
	return Target{}, false
}

func linkTo(entry *Entry) Target { return Target{Use: Link, Entry: entry, URL: entry.URL()} }

// withoutPrefixes returns a path less the site's own base path, and less a first folder that the
// site does not have, such as docs.
func (s *resolution) withoutPrefixes(file string) (shorter []string) {
	for _, base := range s.ownURLs() {
		if rest, found := strings.CutPrefix("/"+file+"/", base.Path); found {
			shorter = append(shorter, path.Clean("./"+rest))
		}
	}
	top, rest, inFolder := strings.Cut(file, "/")
	if _, isOurs := s.loosely(top); inFolder && !isOurs {
		shorter = append(shorter, rest)
	}
	return shorter
}

// ownURLs lists where the site is published, and where it was.
func (s *resolution) ownURLs() (addresses []*url.URL) {
	for _, written := range []string{s.Config.BaseURL, s.files.FormerURL} {
		if address, err := url.Parse(written); err == nil && address.Host != "" {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

// ownPath returns the path of a full address that leads to one of the site's own pages or files, or else the address as it is.
func (s *resolution) ownPath(written string) string {
	link, err := url.Parse(written)
	if err != nil || link.Host == "" {
		return written
	}
	for _, base := range s.ownURLs() {
		rest, under := strings.CutPrefix(link.Path, base.Path)
		if !under || !strings.EqualFold(link.Host, base.Host) {
			continue
		}
		if target, found := s.loosely(path.Clean("./" + rest)); found && (target.Entry == nil || !isReserved(target.URL)) {
			return (&url.URL{Path: "/" + rest, RawQuery: link.RawQuery, Fragment: link.Fragment}).String()
		}
	}
	return written
}

// loosely finds a path whether it is written as a file, as a folder or as a page that ends in .html.
func (s *resolution) loosely(file string) (Target, bool) {
	if target, found := s.within(file); found {
		return target, true
	}
	key, lower := linkKey(file), strings.ToLower(file)
	if key == "." {
		return linkTo(s.Home), true
	}
	if page := cmp.Or(s.byFile[lower], s.byFolded[key+".html"], s.byFile[key], s.byFolded[key+"/"], s.byFolder[key]); page != nil {
		return linkTo(page), true
	}
	return s.within(file + ".txt") // as a LICENSE is published
}

func withoutMarkdown(name string) string {
	if layout.IsMarkdown(name) {
		return withoutExtension(name)
	}
	return name
}

// pageAtHome finds the page that a wikilink or an include names. A file's whole name is a path, as in an ordinary link.
func (s *resolution) pageAtHome(text *Text, name string) *Entry {
	if layout.IsMarkdown(name) {
		if target, _ := s.locate(text, name); target.Entry != nil {
			return target.Entry
		}
	}
	return s.noteNamed(text, name)
}

// noteNamed finds the page that Obsidian would open for a name, or nil.
func (s *resolution) noteNamed(text *Text, name string) *Entry {
	return s.byFile[s.nearestFile(text, withoutMarkdown(name), s.notePaths())]
}

// nearestFile chooses among the paths that end in a name as Obsidian does: the one from the root, then
// those under the text's own folder, then the shortest. It returns a key of the index, or "".
func (s *resolution) nearestFile(text *Text, name string, index map[string][]string) string {
	name = strings.ToLower(name)
	folder := strings.ToLower(text.folder)
	if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		name = path.Join(folder, name)
	}
	name = strings.TrimPrefix(name, "/")
	best := ""
	for _, file := range index[path.Base(name)] {
		isNear := strings.HasPrefix(file, folder+"/")
		switch {
		case file == name:
			return file
		case !strings.HasSuffix(file, "/"+name):
		case best == "" || isNear && !strings.HasPrefix(best, folder+"/"):
			best = file
		}
	}
	return best
}

// byLastName indexes paths by their last part, the shortest first.
func byLastName[T any](files map[string]T) map[string][]string {
	index := map[string][]string{}
	shortestFirst := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	for _, file := range slices.SortedFunc(maps.Keys(files), shortestFirst) {
		index[path.Base(file)] = append(index[path.Base(file)], file)
	}
	return index
}

// aliased finds the first page that has a name among its aliases, or nil.
func (s *resolution) aliased(name string) *Entry { return s.byAlias()[names.Fold(name)] }

func (s *resolution) indexAliases() map[string]*Entry {
	index := map[string]*Entry{}
	for _, page := range slices.Backward(s.Pages) {
		for _, name := range page.Names {
			index[names.Fold(name)] = page
		}
	}
	delete(index, "")
	return index
}
