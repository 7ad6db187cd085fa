package load

import (
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/problem"
	"loremaster/rules/book"
	"loremaster/rules/names"
)

// unknownKeys reports the keys that a struct lacks, and returns the misspelt
// ones by the key that was meant.
func (d *decoder) unknownKeys(values map[string]any, keys []Key, path, what string) (meant map[string]string) {
	var unknown, missing []string
	for name := range values {
		if findKey(keys, name) == nil {
			unknown = append(unknown, name)
		}
	}
	if unknown == nil {
		return nil
	}
	slices.Sort(unknown)
	if header := missingHeader(unknown, what); header != "" {
		first := slices.MinFunc(unknown, func(a, b string) int { return d.keyPlace(join(path, a)).Offset - d.keyPlace(join(path, b)).Offset })
		d.problems.Add(d.keyPlace(join(path, first)), "unknown key %q in this %s; the keys from here on need a line such as %s above them", clip(first), what, header)
		d.broken = true
		return nil
	}
	for _, key := range keys {
		if key.Required && values[key.Name] == nil {
			missing = append(missing, key.Name)
		}
	}
	meant = map[string]string{}
	for _, name := range unknown[:min(len(unknown), MaxProblems+1)] {
		near := nearestKey(name, keyNames(keys))
		if near == "" && len(unknown) == 1 && len(missing) == 1 {
			near = missing[0]
		}
		report := d.problems.Add(d.keyPlace(join(path, name)), "unknown key %q in this %s", clip(name), what).Suggest(near)
		if meant[near] = name; what == "file" && book.CoreKinds.Of(book.Kind(name)) != nil {
			report.Note(problem.Place{}, "records go in a file in the data folder, such as data/club.toml")
		} else if near == "" {
			report.Note(problem.Place{}, "the keys are %s", strings.Join(keyNames(keys), ", "))
		}
	}
	return meant
}

// missingHeader recognises the keys of a record or an effect whose header was left out.
func missingHeader(unknown []string, what string) string {
	effectKeys := Keys(reflect.TypeFor[book.Effect]())
	switch {
	case len(unknown) < 2:
	case slices.Contains(unknown, "id") && slices.Contains(unknown, "name") && what == "effect":
		return "[[rule]]"
	case what == "rule" && !slices.ContainsFunc(unknown, func(name string) bool { return findKey(effectKeys, name) == nil }):
		return "[[rule.effect]]"
	}
	return ""
}

// synonyms are the words that authors reach for in place of a key.
var synonyms = map[string]string{
	"title": "name", "name": "title", "description": "text", "body": "text", "result": "text", "content": "text",
	"range": "roll", "die": "dice", "roll": "dice", "entries": "rows", "url": "base_url", "if": "when", "condition": "when",
	"alias": "aliases", "overrides": "replaces",
}

func nearestKey(name string, keys []string) string {
	if synonym := synonyms[strings.ToLower(name)]; slices.Contains(keys, synonym) {
		return synonym
	}
	return names.Nearest(name, keys)
}
