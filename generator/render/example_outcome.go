package render

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/games"
	"loremaster/rules/book"
	"loremaster/rules/view"
	"loremaster/rules/words"
)

// wording returns how the site's games word a tool's examples.
func (e exampleMethods) wording(tool string) games.Examples {
	for _, game := range e.view.Site().Games {
		if wording, found := game.Examples[tool]; found {
			return wording
		}
	}
	return games.Examples{}
}

// Outcome is what this example comes to today, in a player's words. It never shows a key of the result:
// where the game has no wording for one, the headline of the tool's answer stands in.
func (e exampleMethods) Outcome() string {
	example, ok := e.view.Record.(*book.Example)
	if !ok || e.view.Worked() == nil {
		return ""
	}
	sentences, complete := e.sentences(e.wording(example.Tool).Results, e.view.Worked().Found)
	if !complete || len(sentences) == 0 {
		sentences = slices.Insert(sentences, 0, e.headline(example))
	}
	for i, sentence := range sentences {
		if sentence != "" && !strings.ContainsAny(sentence[len(sentence)-1:], ".?!") {
			sentences[i] += "."
		}
	}
	return strings.TrimSpace(strings.Join(sentences, " "))
}

// sentences words the values found, by their paths, and reports whether each had a wording.
func (e exampleMethods) sentences(results []games.Result, found map[string]string) (sentences []string, complete bool) {
	left := slices.Sorted(maps.Keys(found))
	for _, result := range results {
		left = slices.DeleteFunc(left, func(path string) bool {
			parts, fits := matchKey(result.Key, path, found[path])
			if fits && result.Says != "" {
				sentences = append(sentences, e.fill(result.Says, found[path], parts))
			}
			return fits
		})
	}
	return sentences, len(left) == 0
}

// matchKey reports whether a games.Result's key is for this path and value, and returns what each * stood for.
func matchKey(key, path, value string) (parts []string, fits bool) {
	pattern, only, hasValue := strings.Cut(key, "=")
	wanted, given := strings.Split(pattern, "."), strings.Split(path, ".")
	if len(wanted) != len(given) || hasValue && only != value {
		return nil, false
	}
	for i := range wanted {
		if wanted[i] == "*" {
			parts = append(parts, given[i])
		} else if wanted[i] != given[i] {
			return nil, false
		}
	}
	return parts, true
}

// fill puts a value and the parts of its path into a wording.
func (e exampleMethods) fill(says, value string, parts []string) string {
	slots := map[string]string{"value": e.titles(book.Value(value)), "signed": value}
	if number, err := strconv.Atoi(value); err == nil {
		slots["signed"] = view.Signed(number)
	}
	for i, name := range []string{"first", "second"}[:min(len(parts), 2)] {
		slots[name] = e.titles(book.Value(parts[i]))
	}
	var values []any
	for _, name := range words.Names(says) {
		values = append(values, slots[name])
	}
	return e.view.Site().Say(says, values...)
}

// titles gives a list of ids as their records' titles, and any other value as it is.
func (e exampleMethods) titles(value book.Value) string {
	var titles []string
	for _, record := range e.view.GetEach(value.List()) {
		if record == nil {
			return string(value)
		}
		titles = append(titles, record.Title)
	}
	return strings.Join(titles, ", ")
}

// headline is the tool's answer to the example in a line, or its reason for giving none.
func (e exampleMethods) headline(example *book.Example) string {
	answer, refusal := e.view.ask(example.Tool, e.view.Worked().Query)
	switch {
	case answer == nil:
		return ""
	case refusal != nil:
		return answer.Explain(refusal)
	}
	return view.Plain.Write(view.FindHeadline(answer.Body()), "")
}
