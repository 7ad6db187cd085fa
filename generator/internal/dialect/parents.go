package dialect

import (
	"path"
	"slices"
	"strings"
)

// This file reads the keys of just-the-docs, by which a page names its parent's title.

func usesParentKeys(c *contents) bool {
	hasOne := func(page *Page) bool { return page.Front.first("parent", "has_children", "nav_order").given() }
	return slices.ContainsFunc(c.pages, hasOne)
}

// byParentKeys follows those keys in a folder without Jekyll's settings.
// A note's parent may be a character's, so it takes two keys.
func byParentKeys(c *contents) {
	hasBoth := func(page *Page) bool {
		return page.Front.at("parent").given() && page.Front.first("nav_order", "layout").given()
	}
	if slices.ContainsFunc(c.pages, hasBoth) {
		followParents(c)
	}
}

// followParents puts each page under the one that it names. One that has a title and names none is at the top.
func followParents(c *contents) {
	byName := map[string][]*Page{}
	for _, page := range c.pages {
		name := strings.ToLower(page.name())
		byName[name] = append(byName[name], page)
	}
	for _, page := range c.pages {
		named := parentKey(page, "parent")
		inCollection := strings.HasPrefix(page.File, "_") || strings.Contains(page.File, "/_")
		switch parent := likeliestParent(page, byName[named]); {
		case named != "" && parent != nil:
			c.put(page, parent)
		case named == "" && !inCollection && page.Front.first("title", "nav_order", "has_children").given():
			c.put(page, c.home)
		}
	}
}

func parentKey(page *Page, key string) string {
	return strings.ToLower(plainWords(page.Front.at(key).text()))
}

// likeliestParent chooses among the pages of one title: by the page's grandparent or ancestor, and then by the nearest folder.
func likeliestParent(page *Page, candidates []*Page) (best *Page) {
	const mostCandidates, namedAbove = 200, 1 << 20
	above := parentKey(page, "grand_parent") + parentKey(page, "ancestor")
	bestScore := -1
	for _, candidate := range candidates[:min(len(candidates), mostCandidates)] {
		score := sharedFolders(path.Dir(page.stem), candidate.stem)
		if above != "" && (parentKey(candidate, "parent") == above || parentKey(candidate, "grand_parent") == above) {
			score += namedAbove
		}
		if candidate != page && score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

func sharedFolders(a, b string) (count int) {
	partsA, partsB := strings.Split(a, "/"), strings.Split(b, "/")
	for count < min(len(partsA), len(partsB)) && partsA[count] == partsB[count] {
		count++
	}
	return count
}
