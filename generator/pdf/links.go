package pdf

import (
	"html"
	"net/url"
	"regexp"
	"strings"

	"loremaster/generator/site"
)

var (
	linkPattern = regexp.MustCompile(`(<a(?: [^>]*?)?) href="([^"]*)"`)
	idPattern   = regexp.MustCompile(` id="([^"]*)"`)
	// textPrefix starts the ids of an embedded text.
	textPrefix = regexp.MustCompile(`^t\d+-`)
)

// relink points each link of a page at its place in the PDF if it has one, and
// otherwise at the published site. Left alone they would lead to the printer's
// own server, which is gone by the time that anyone follows one.
func relink(s *site.Site, entry *site.Entry, page []byte) []byte {
	ids := idsOf(page)
	here := &url.URL{Path: "/" + entry.Address}
	return linkPattern.ReplaceAllFunc(page, func(tag []byte) []byte {
		parts := linkPattern.FindSubmatch(tag)
		opening, href := string(parts[1]), string(parts[2])
		link, err := url.Parse(html.UnescapeString(href))
		if err != nil || link.IsAbs() || link.Host != "" || link.Path == "" {
			return tag
		}
		address := printedAddress(s, ids, here.ResolveReference(link))
		if address == "" {
			return []byte(opening)
		}
		return []byte(opening + ` href="` + html.EscapeString(address) + `"`)
	})
}

// printedAddress is where a link from the site's root leads in a PDF, or "" if it can lead nowhere.
func printedAddress(s *site.Site, ids pageIDs, link *url.URL) string {
	if target := s.At(strings.TrimPrefix(link.Path, "/")); target != nil {
		if id, found := ids.find(target.Anchor(), link.Fragment); found {
			return "#" + id
		}
	}
	if s.Public {
		return s.BaseURL + strings.TrimPrefix(link.String(), "/")
	}
	return ""
}

// pageIDs holds the ids of a page's elements.
type pageIDs struct {
	inOrder []string
	index   map[string]int
}

func idsOf(page []byte) pageIDs {
	ids := pageIDs{index: map[string]int{}}
	for i, match := range idPattern.FindAllSubmatch(page, -1) {
		id := html.UnescapeString(string(match[1]))
		ids.inOrder = append(ids.inOrder, id)
		ids.index[id] = i
	}
	return ids
}

// find returns the first id for an anchor that follows an entry's own id, or else the entry's own.
func (p pageIDs) find(entryID, anchor string) (id string, found bool) {
	start, found := p.index[entryID]
	if !found || anchor == "" {
		return entryID, found
	}
	for _, id := range p.inOrder[start:] {
		if id == anchor || textPrefix.ReplaceAllString(id, "") == anchor {
			return id, true
		}
	}
	return entryID, true
}
