package dialect

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strings"

	"loremaster/generator/internal/limit"
	"loremaster/rules/book"
)

// About is what front matter says in the same way, whatever program it was written for.
type About struct {
	// Former lists the addresses that lead to the page, from the site's root.
	Former []string
	// MovedTo is a link to where the page is now, or "".
	MovedTo string
	// Names lists what else a wikilink may call it.
	Names   []string
	Tags    []Tag
	Credits []Credit
	// Questions lists what players ask that it answers.
	Questions []string
	// Unsearched is set if search is not to find it.
	Unsearched bool
	// TooMany names a list that is past the limit and has been cut, such as "tags"; or is "".
	TooMany string
}

// A Tag is a word that pages are listed under. Its group is "tags", "categories" or one of a site's own.
type Tag struct{ Group, Name string }

// A Credit is a line of Markdown about whose work something is. Its kind is "author", "source", "licence" or "".
type Credit struct{ Kind, Text string }

// AboutKeys lists the keys that ReadAbout looks for.
var AboutKeys = slices.Concat(licenceKeys, licenceLinkKeys, authorKeys, noticeKeys, strings.Fields(
	"redirect_from redirect_to search_exclude aliases alias tags tag categories category"))

var (
	licenceKeys     = []string{"license", "licence"}
	licenceLinkKeys = strings.Fields(`licence-ref license-ref license_url licence_url license-url licence-url
		licenseurl licenselink`)
	authorKeys = []string{"author", "authors"}
	noticeKeys = []string{"copyright", "credit", "credits", "attribution", "rights", "references"}
)

// ReadAbout reads the front matter of a page of one of our own sites. The address that another program would give it leads to it.
func ReadAbout(front Value, file string) About {
	about := readAbout(front, []string{"tags", "categories"})
	if permalink := front.first("permalink").text(); permalink != "" {
		about.Former = append(about.Former, permalink)
	}
	if address := front.first("url").text(); strings.HasPrefix(address, "/") {
		about.Former = append(about.Former, address)
	}
	if slug := front.first("slug").text(); slug != "" {
		about.Former = append(about.Former, path.Join(path.Dir(file), slug)+"/")
	}
	return about
}

func readAbout(front Value, taxonomies []string) About {
	about := About{
		Credits:    readCredits(front),
		Questions:  front.at("questions").texts(),
		Unsearched: front.first("search_exclude", "search.exclude", "bookSearchExclude").isTrue(),
	}
	about.Former = about.within("former addresses", front.at("redirect_from").texts())
	if targets := front.at("redirect_to").texts(); len(targets) > 0 {
		about.MovedTo = targets[0]
	}
	for _, alias := range about.within("aliases", listed(front.first("aliases", "alias"), ",")) {
		if strings.HasPrefix(alias, "/") || strings.HasSuffix(alias, "/") || strings.HasSuffix(alias, ".html") {
			about.Former = append(about.Former, alias)
		} else {
			about.Names = append(about.Names, alias)
		}
	}
	singulars := map[string]string{"tags": "tag", "categories": "category"}
	for _, group := range taxonomies {
		written := front.first(group, cmp.Or(singulars[group], group), "taxonomies."+group)
		for _, name := range about.within(group, listed(written, ", ")) {
			about.Tags = append(about.Tags, Tag{Group: group, Name: strings.TrimPrefix(name, "#")})
		}
	}
	return about
}

// within cuts one of a page's lists to the limit, and notes if it had to.
func (a *About) within(list string, names []string) []string {
	if len(names) > limit.PageNames {
		a.TooMany = list
	}
	return few(names)
}

func few(names []string) []string { return names[:min(len(names), limit.PageNames)] }

// listed reads a list, which may be written as one text with the first of some separators that is in it.
func listed(value Value, separators string) (names []string) {
	text := value.text()
	for _, separator := range separators {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		for name := range strings.SplitSeq(text, string(separator)) {
			if strings.TrimSpace(name) != "" {
				names = append(names, strings.TrimSpace(name))
			}
		}
		return names
	}
	return value.texts()
}

// readCredits reads the author, the notices and the licence of a page or of a site.
func readCredits(from Value) (credits []Credit) {
	credits = withCredit(credits, "author", namesIn(from.first(authorKeys...)))
	for _, key := range noticeKeys {
		for _, notice := range few(from.at(key).texts()) {
			credits = withCredit(credits, "", notice)
		}
	}
	licence := from.first(licenceKeys...)
	name := namesIn(licence)
	link := cmp.Or(from.first(licenceLinkKeys...).text(), licence.first("url", "link").text())
	if link != "" && !strings.ContainsAny(name+link, "[]<>") {
		name = "[" + cmp.Or(name, link) + "](<" + link + ">)"
	}
	return withCredit(credits, "licence", name)
}

// namesIn joins the names of people or works, each of which may be a table with a name in it.
func namesIn(value Value) string {
	var found []string
	for _, item := range value.items() {
		if name := cmp.Or(item.text(), item.first("name", "title").text()); name != "" {
			found = append(found, name)
		}
	}
	return strings.Join(few(found), ", ")
}

func withCredit(credits []Credit, kind, text string) []Credit {
	text = strings.Join(strings.Fields(text), " ")
	if text == "" || text == "true" || text == "false" {
		return credits
	}
	if len(text) > limit.CreditBytes {
		text = strings.ToValidUTF8(text[:limit.CreditBytes], "") + "…"
	}
	return append(credits, Credit{Kind: kind, Text: text})
}

// plainWords takes the markup out of a title.
func plainWords(written string) string {
	words := htmlTag.ReplaceAllString(written, "")
	words = strings.NewReplacer("**", "", "__", "", "`", "", `\`, "").Replace(words)
	words = strings.Join(strings.Fields(html.UnescapeString(words)), " ")
	words = strings.ToValidUTF8(words[:min(len(words), book.MaxNameBytes)], "")
	if len(words) > 2 && strings.ContainsAny(words[:1], "*_") && words[0] == words[len(words)-1] {
		return words[1 : len(words)-1]
	}
	return words
}
