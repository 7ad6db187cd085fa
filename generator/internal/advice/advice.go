// Package advice puts an author's mistakes in plain words, and says how to mend them.
package advice

import (
	"slices"
	"strings"

	"loremaster/rules/names"
)

// Clip shortens an author's text for a message.
func Clip(text string) string {
	const longest = 60
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}

// OneOf writes choices as "a, b or c".
func OneOf(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}

// synonyms are the words that authors reach for in place of a key.
var synonyms = map[string]string{
	"title": "name", "name": "title", "description": "text", "body": "text", "result": "text", "content": "text",
	"range": "roll", "die": "dice", "roll": "dice", "entries": "rows", "url": "base_url", "if": "when", "condition": "when",
	"alias": "aliases", "overrides": "replaces",
}

// NearestKey returns the key that a name was probably meant as, or "".
func NearestKey(name string, keys []string) string {
	if synonym := synonyms[strings.ToLower(name)]; slices.Contains(keys, synonym) {
		return synonym
	}
	return names.Nearest(name, keys)
}

// NumberTooLarge is the message for a whole number that is past the limit.
const NumberTooLarge = "this number is too large; the limit for a whole number is ±2,147,483,647"
