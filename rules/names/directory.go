package names

import (
	"slices"
	"strings"
)

// Directory finds things by the names that people type for them.
type Directory struct {
	entries []entry
	exact   map[string][]string // ids, by the Fold of each whole name
}

type entry struct {
	id         string
	own, above []string // the words of its names, and of those of what it belongs to
}

// Add lists an id under its names. above holds the names of what it belongs
// to, which may be typed too: "Hell's Horses Beta".
func (d *Directory) Add(id string, own, above []string) {
	if d.exact == nil {
		d.exact = map[string][]string{}
	}
	for _, name := range append([]string{id}, own...) {
		if key := Fold(name); !slices.Contains(d.exact[key], id) {
			d.exact[key] = append(d.exact[key], id)
		}
	}
	d.entries = append(d.entries, entry{id: id, own: Words(strings.Join(own, " ")), above: Words(strings.Join(above, " "))})
}

// Find returns the ids that the text can mean: one if it is unambiguous.
func (d *Directory) Find(text string) []string {
	if ids := d.exact[Fold(text)]; len(ids) > 0 {
		return ids
	}
	words := slices.DeleteFunc(Words(text), func(word string) bool { return word == "the" || word == "of" })
	// "Wolf" alone means the Clan, not each Cluster under it with Wolf in its name.
	var found, underFound []string
	for _, entry := range d.entries {
		switch {
		case !entry.fits(words):
		case hasAll(entry.above, words):
			underFound = append(underFound, entry.id)
		default:
			found = append(found, entry.id)
		}
	}
	if len(found) == 0 {
		return underFound
	}
	return found
}

// fits reports whether every word is the entry's or its parents', and one at least is its own.
func (e entry) fits(words []string) bool {
	own := false
	for _, word := range words {
		if has(e.own, word) {
			own = true
		} else if !has(e.above, word) {
			return false
		}
	}
	return own
}

func hasAll(words, typed []string) bool {
	for _, word := range typed {
		if !has(words, word) {
			return false
		}
	}
	return true
}

// has reports whether a typed word is among these, in the singular or the plural.
func has(words []string, typed string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return strings.TrimSuffix(word, "s") == strings.TrimSuffix(typed, "s")
	})
}

// Nearest returns the id that the text is most likely a misspelling of, or "".
func (d *Directory) Nearest(text string) string {
	var ids, vocabulary []string
	for _, entry := range d.entries {
		ids = append(ids, entry.id)
		vocabulary = append(vocabulary, entry.own...)
	}
	if id := Nearest(text, ids); id != "" {
		return id
	}
	const mostWords = 12
	words := Words(text)
	words = words[:min(len(words), mostWords)]
	for i, word := range words {
		words[i] = Nearest(word, vocabulary)
	}
	if found := d.Find(strings.Join(words, " ")); len(found) > 0 {
		return found[0]
	}
	return ""
}
