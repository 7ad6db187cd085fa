package decode

import (
	"slices"
	"strings"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/limit"
	"loremaster/generator/problem"
	"loremaster/rules/book"
)

// Spellings holds the paths that were read under another spelling.
type Spellings []spelling

type spelling struct{ meant, typed string }

// Typed returns a path as its author typed it.
func (s Spellings) Typed(path string) string {
	for _, each := range s {
		if path == each.meant || strings.HasPrefix(path, each.meant+".") {
			path = each.typed + path[len(each.meant):]
		}
	}
	return path
}

// unknownKeys reports the keys that a struct lacks, and returns the misspelt ones by the key that was meant.
func (d *Decoder) unknownKeys(values map[string]any, keys []Key, path, what string) (misspelt map[string]string) {
	var unknown []string
	for name := range values {
		if Find(keys, name) == nil {
			unknown = append(unknown, name)
		}
	}
	if unknown == nil {
		return nil
	}
	slices.Sort(unknown)
	if header := missingHeader(unknown, what); header != "" {
		first := FirstWritten(d, path, unknown)
		const noHeader = "unknown key %q in this %s; the keys from here on need a line such as %s above them"
		d.Problems.Add(d.KeyPlace(document.Join(path, first)), noHeader, advice.Clip(first), what, header)
		d.broken = true
		return nil
	}
	misspelt = map[string]string{}
	for _, name := range unknown[:min(len(unknown), limit.Problems+1)] {
		near := advice.NearestKey(name, Names(keys))
		if near == "" && len(unknown) == 1 {
			near = onlyMissing(values, keys)
		}
		misspelt[near] = name
		report := d.Problems.Add(d.KeyPlace(document.Join(path, name)), "unknown key %q in this %s", advice.Clip(name), what)
		report.Suggest(near)
		switch {
		case path == "" && d.NoteOn != nil && d.NoteOn(name) != "":
			report.Note(problem.Place{}, "%s", d.NoteOn(name))
		case near == "":
			report.Note(problem.Place{}, "the keys are %s", strings.Join(Names(keys), ", "))
		}
	}
	return misspelt
}

// FirstWritten returns whichever of some keys, in the table at a path, comes first in its file.
func FirstWritten(places Places, path string, names []string) string {
	offset := func(name string) int { return places.KeyPlace(document.Join(path, name)).Offset }
	return slices.MinFunc(names, func(a, b string) int { return offset(a) - offset(b) })
}

// onlyMissing returns the required key that is not given, if there is just one.
func onlyMissing(values map[string]any, keys []Key) string {
	var missing []string
	for _, key := range keys {
		if key.Required && values[key.Name] == nil {
			missing = append(missing, key.Name)
		}
	}
	if len(missing) != 1 {
		return ""
	}
	return missing[0]
}

// missingHeader recognises the keys of a record or an effect whose header was left out.
func missingHeader(unknown []string, what string) string {
	foreignToEffects := func(name string) bool { return Find(KeysOf(&book.Effect{}), name) == nil }
	switch {
	case len(unknown) < 2:
		return ""
	case what == "effect" && slices.Contains(unknown, "id") && slices.Contains(unknown, "name"):
		return "[[rule]]"
	case what == "rule" && !slices.ContainsFunc(unknown, foreignToEffects):
		return "[[rule.effect]]"
	}
	return ""
}
