package dialect

import (
	"path"
	"regexp"
	"strings"
)

// include matches how mdBook, MkDocs' snippets and Liquid take another Markdown file into a page.
var include = regexp.MustCompile(`(?:\{\{#include|--8<--|\{!|\{%-?\s*include[\w-]*)\s*["']?([^\s"'{}%:]+\.md)\b`)

// Included lists the Markdown files that a page takes in, wherever in the folder they lie. All paths are from the folder's top.
func (s *Site) Included(page, text string) (files []string) {
	if !strings.Contains(text, "include") && !strings.Contains(text, "--8<--") && !strings.Contains(text, "{!") {
		return nil
	}
	top := s.folder
	top.path = "."
	for _, match := range include.FindAllStringSubmatch(text, mostIncludes) {
		name := match[1]
		places := []string{path.Join(path.Dir(page), name), s.folder.in(name).path, path.Join(s.Content, "_includes", name)}
		for _, folder := range s.includesIn {
			places = append(places, s.folder.in(folder).in(name).path)
		}
		if file := top.find(places...); file != "" {
			files = append(files, file)
		}
	}
	return files
}

const mostIncludes = 200

// prepareIncluded keeps out of the way a file that is a page only because another takes it in.
func prepareIncluded(page *Page) {
	page.stem = path.Join("included", strings.TrimLeft(path.Base(page.stem), "_")+"-text")
	page.Front = Value{raw: map[string]any{"search_exclude": true}}
	page.Unlisted = true
}
