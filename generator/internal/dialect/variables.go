package dialect

import (
	"cmp"
	"path"
	"strings"
)

// Variable returns what a page means by a name such as site.title or page.author, or "".
func (s *Site) Variable(page *Page, name string) string {
	owner, key, _ := strings.Cut(name, ".")
	switch owner {
	case "page":
		key = strings.TrimPrefix(key, "meta.")
		if key == "title" {
			return cmp.Or(page.name(), path.Base(page.stem))
		}
		return namesIn(page.Front.first(key))
	case "site", "config", "book":
		if key == "title" {
			return s.Title
		}
		return namesIn(s.settings.first(key))
	}
	return namesIn(s.settings.first("extra." + name))
}
