package dialect

import (
	"slices"
	"strings"

	"loremaster/rules/names"
)

// This file sets out the front matter that their own template or Obsidian would show: a spell's range, a monster's attacks.

// settingKeys are the keys, without their punctuation, that tell a program or a theme what to do with a page.
var settingKeys = strings.Fields(`ancestor archetype background banner build cascade categories category collection color
	comments cover created cssclass cssclasses date description disqus draft excerpt expirydate feature filename grandparent header
	headless hero hidden hide icon id identifier image images img key keywords kind lang language lastmod lastmodifiedat layout
	linktitle locale math mermaid modified next order outputs pagination params parent path permalink position post pre prev
	project publish publishdate published redirectfrom redirectto ref resources robots search share sitemap slug source sources
	statblock status subtitle summary tag tags template thumbnail title type uid unlisted updated url uuid`)

// settingPrefixes start the keys of a theme or a plugin.
var settingPrefixes = strings.Fields("book child css dg geekdoc has menu meta nav obsidian og seo show sidebar toc twitter")

const (
	mostFields     = 60
	deepestField   = 4
	longestField   = 4000
	longestCompare = 64 << 10 // of a page's text, in which a field may be repeated
)

// fieldsOf returns a page's own front matter as a Markdown table, or "".
// One field alone is more often a setting that we do not know.
func (s *Site) fieldsOf(page *Page) string {
	body := strings.TrimSpace(page.Body[:min(len(page.Body), longestCompare)])
	keys := slices.DeleteFunc(page.Front.keys(), s.isSetting)
	// The table that holds them has no order, so it is taken from the file.
	slices.SortStableFunc(keys, func(a, b string) int { return page.placeOfKey(a) - page.placeOfKey(b) })
	var rows []string
	for _, key := range keys[:min(len(keys), mostFields)] {
		words := wordsOf(page.Front.at(key), 0)
		isWeight := key == "weight" && words == page.order
		isShown := len(words) > 2 && strings.Contains(body, words) || strings.EqualFold(words, page.Title)
		if words != "" && len(words) <= longestField && !isWeight && !isShown {
			rows = append(rows, "| **"+inCell.Replace(labelOf(key))+"** | "+inCell.Replace(words)+" |\n")
		}
	}
	table, description := "", ""
	if len(rows) > 1 || len(rows) == 1 && body == "" {
		table = "| | |\n|-|-|\n" + strings.Join(rows, "") + "\n"
	}
	if body == "" && table != "" {
		description = page.Front.at("description").text()
	}
	return table + description
}

func (p *Page) placeOfKey(key string) int {
	return max(strings.Index(p.Head, "\n"+key+":"), strings.Index(p.Head, "\n"+key+" ="))
}

var (
	inCell      = strings.NewReplacer("|", `\|`, "\n\n", "<br>", "\n", " ")
	punctuation = strings.NewReplacer("_", "", "-", "", " ", "")
)

func (s *Site) isSetting(key string) bool {
	key = strings.ToLower(key)
	bare := punctuation.Replace(key)
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(bare, prefix) && bare != "book" }
	return slices.Contains(settingKeys, bare) || slices.Contains(AboutKeys, key) || slices.Contains(s.taxonomies, key) ||
		slices.ContainsFunc(settingPrefixes, hasPrefix)
}

// labelOf takes a key of two letters for initials.
func labelOf(key string) string {
	if len(key) <= len("hp") {
		return strings.ToUpper(key)
	}
	return names.Label(strings.ReplaceAll(key, "_", "-"))
}

// wordsOf writes a value as Markdown. A switch says nothing to a reader.
func wordsOf(value Value, depth int) string {
	if value.isTrue() || value.isFalse() || depth > deepestField {
		return ""
	}
	if _, isList := value.raw.([]any); isList {
		separator := ", "
		var parts []string
		for _, item := range value.items() {
			if words := wordsOf(item, depth+1); words != "" {
				parts = append(parts, words)
			}
			if item.keys() != nil {
				separator = "<br>"
			}
		}
		return strings.Join(parts, separator)
	}
	return value.text() + tableWords(value, depth)
}

// tableWords writes a table's name in bold, and then its other values.
func tableWords(value Value, depth int) string {
	var parts []string
	for _, key := range value.keys() {
		switch words := wordsOf(value.at(key), depth+1); {
		case words == "":
		case key == "name":
			parts = slices.Insert(parts, 0, "**"+words+"**")
		case key == "desc" || key == "description" || key == "text":
			parts = append(parts, words)
		default:
			parts = append(parts, strings.ReplaceAll(key, "_", " ")+" "+words)
		}
	}
	return strings.Join(parts, " · ")
}
