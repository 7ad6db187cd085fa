package site

import (
	"cmp"
	"slices"
	"strings"

	"loremaster/generator/load"
	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/rules/names"
)

// addTags gives each tag a page that lists the pages which have it. A tag such as monster/undead is under the tag monster.
func (s *resolution) addTags() {
	var lists []*Entry
	add := func(list, entry *Entry) {
		if len(list.Listed) == 0 {
			lists = append(lists, list)
		}
		list.Listed = append(list.Listed, entry)
	}
	for _, page := range s.Pages {
		for _, tag := range page.about.Tags {
			list := s.tagPage(append([]string{tag.Group}, strings.Split(tag.Name, "/")...), add)
			if list != nil && list != page && !slices.Contains(page.Tags, list) {
				page.Tags = append(page.Tags, list)
				add(list, page)
			}
		}
	}
	for _, list := range lists {
		slices.SortStableFunc(list.Listed, func(a, b *Entry) int {
			return strings.Compare(strings.ToLower(a.Title), strings.ToLower(b.Title))
		})
	}
}

// tagPage returns the page for a group and the parts of a tag, and adds any that are missing on the way.
// It is nil if there can be none.
func (s *resolution) tagPage(parts []string, add func(list, entry *Entry)) *Entry {
	const mostParts = 8 // after the group
	page, address := s.Home, ""
	for i, part := range parts[:min(len(parts), 1+mostParts)] {
		slug := markdown.Slug(part)
		address += slug + "/"
		_, wellFormed := cleanAddress(address)
		if slug == "" || !wellFormed || isReserved(address) || s.hasAssetAt(address) {
			return nil
		}
		above := page
		page = s.byFolded[address]
		switch {
		case page != nil:
		case i == 0:
			page = s.generate(above, address, s.groupTitle(part), "", "page.html")
		default:
			page = s.generate(above, address, strings.Join(parts[1:i+1], "/"), "", "page.html")
			add(above, page)
		}
	}
	return page
}

func (s *resolution) groupTitle(group string) string {
	switch group {
	case "tags":
		return s.Say("Tags")
	case "categories":
		return s.Say("Categories")
	}
	return names.Label(group)
}

func (s *resolution) hasAssetAt(address string) bool {
	return cmp.Or(s.assets[strings.TrimSuffix(address, "/")], s.assets[address+"index.html"]) != ""
}

// A Credit is a line about whose work a page or a site is. Its kind is "author", "source", "licence" or "".
type Credit struct {
	Kind string
	Text *Text
}

// newCredits makes the texts of a page's credits, or of the site's. A mistake in one is not worth a report.
func (s *resolution) newCredits(owner *Entry, written []load.Credit) (credits []Credit) {
	for _, credit := range written {
		at := func(int) problem.Place { return owner.Place("") }
		text := s.newText(owner, credit.Text, markdown.Options{Inline: true}, at)
		text.folder, text.aside = ".", true
		credits = append(credits, Credit{Kind: credit.Kind, Text: text})
	}
	return credits
}
