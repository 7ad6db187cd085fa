package site

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"loremaster/generator/markdown"
	"loremaster/generator/problem"
	"loremaster/rules/names"
	"loremaster/rules/tool"
)

// value resolves {{id.key}}: one value of a record, as its author wrote it.
func (s *resolution) value(text *Text, index int) Target {
	hole := &text.Holes[index]
	if strings.HasPrefix(hole.Target, markdown.RollPrefix) {
		return s.gap(text, index)
	}
	if words := text.Owner.variableNamed(hole.Target); words != "" {
		return Target{Words: words}
	}
	if owner, _, _ := strings.Cut(hole.Target, "."); text.Owner.placed && (owner == "site" || owner == "page") {
		s.problems.Warn(text.placeOf(hole), "the settings and the front matter give no value for %q, so it is left out", hole.Target)
		return Target{}
	}
	reported := len(s.problems)
	target := s.readValue(text, hole)
	// Ids are lowercase, so text with capitals, such as {{.Title}}, may be meant as it stands.
	if len(s.problems) > reported && (hole.Target != strings.ToLower(hole.Target) || s.Config.Lenient()) {
		s.problems[reported].Warning = true
		target.Words = "{{" + hole.Target + "}}"
	}
	return target
}

func (s *resolution) readValue(text *Text, hole *markdown.Hole) Target {
	path, signed := strings.CutPrefix(hole.Target, "+")
	id, path, _ := strings.Cut(path, ".")
	entry := cmp.Or(text.Owner.Holds, text.Owner)
	if id != "" {
		entry = s.find(id, text.Owner).InForce()
	}
	if entry == nil || entry.Record == nil {
		if id == "" {
			s.problems.Add(text.placeOf(hole), "{{.%s}} needs a record's id before the dot here, as in {{longbow.damage}}", path)
		} else if !s.reported(id) {
			s.problems.Add(text.placeOf(hole), "no record has the id %q", id).Suggest(s.nearestID(id, ""))
		}
		return Target{}
	}
	if words, ok := s.ownValue(entry, path); ok && !signed {
		return Target{Entry: entry, Words: words}
	}
	path = entry.ownKey(path)
	value, miss := lookUp(entry.raw, path)
	for original := entry.Original; miss != nil && original != nil; original = original.Original {
		if kept, again := lookUp(original.raw, path); again == nil {
			value, miss = kept, nil
		}
	}
	if miss != nil {
		if !s.reported(entry.ID) {
			s.problems.Add(text.placeOf(hole), "%q has no value at %s: %s", entry.ID, path, miss.why).Suggest(miss.near)
		}
		return Target{}
	}
	if name, isNumber := strings.CutPrefix(path, "numbers."); isNumber && !slices.Contains(entry.shownNumbers, name) {
		entry.shownNumbers = append(entry.shownNumbers, name)
	}
	words := written(value, ", ")
	number, err := strconv.ParseFloat(strings.Replace(words, "−", "-", 1), 64)
	switch {
	case err == nil && !math.IsNaN(number) && !math.IsInf(number, 0):
		words = withSign(number, signed)
	case signed:
		s.reportUnsigned(text, hole, entry, path, words)
	}
	return Target{Entry: entry, Words: words}
}

// reportUnsigned reports {{+id.key}} on a value that is not a number.
func (s *resolution) reportUnsigned(text *Text, hole *markdown.Hole, entry *Entry, path, words string) {
	const message = "{{%s}} puts a sign on a number, but the value there is %s"
	// A club that replaces a number with a sum cannot mend the bundled text that shows it.
	if text.Owner.beneath(entry) {
		s.problems.Warn(entry.Place(path), message, hole.Target, tool.Quote(words)).
			Note(text.placeOf(hole), "%s it here", text.Owner.uses())
		return
	}
	report := s.problems.Add(text.placeOf(hole), message, hole.Target, tool.Quote(words))
	if _, miss := lookUp(entry.raw, "effect.2.subject"); miss == nil && strings.HasPrefix(path, "effect.") {
		report.Note(problem.Place{}, "the rule has several effects; name one by its number, as in {{+.effect.2.value}}")
	}
}

// withSign writes a number with commas in its thousands, from five figures up.
func withSign(number float64, signed bool) string {
	digits := strconv.FormatFloat(max(number, -number), 'f', -1, 64)
	if whole := strings.IndexByte(digits+".", '.'); whole > 4 {
		for at := whole - 3; at > 0; at -= 3 {
			digits = digits[:at] + "," + digits[at:]
		}
	}
	switch {
	case number < 0:
		return "-" + digits
	case signed:
		return "+" + digits
	}
	return digits
}

type miss struct{ why, near string }

// lookUp follows a path through plain values. A list takes a number from 1, or
// else stands for its first item.
func lookUp(value any, path string) (any, *miss) {
	for keys := strings.Split(path, "."); len(keys) > 0; {
		if tables, ok := value.([]map[string]any); ok {
			items := make([]any, len(tables))
			for i := range tables {
				items[i] = tables[i]
			}
			value = items
		}
		switch held := value.(type) {
		case map[string]any:
			var found bool
			if value, found = held[keys[0]]; !found {
				near := names.Nearest(keys[0], slices.Collect(maps.Keys(held)))
				return nil, &miss{why: fmt.Sprintf("there is no key %q", keys[0]), near: near}
			}
			keys = keys[1:]
		case []any:
			item, err := strconv.Atoi(keys[0])
			if err == nil {
				keys = keys[1:]
			} else {
				item = 1
			}
			if item < 1 || item > len(held) {
				return nil, &miss{why: fmt.Sprintf("the list has %d items", len(held))}
			}
			value = held[item-1]
		default:
			return nil, &miss{why: fmt.Sprintf("there is nothing under it called %q", keys[0])}
		}
	}
	switch value.(type) {
	case map[string]any, []map[string]any:
		return nil, &miss{why: "it holds several keys; name one of them"}
	}
	return value, nil
}

// written gives a plain value as text.
func written(value any, comma string) string {
	switch value := value.(type) {
	case nil:
		return "none"
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case []any:
		if len(value) == 0 {
			return "none"
		}
		items := make([]string, len(value))
		for i, item := range value {
			items[i] = written(item, comma)
		}
		return strings.Join(items, comma)
	}
	return fmt.Sprint(value)
}
