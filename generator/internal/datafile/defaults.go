package datafile

import (
	"maps"
	"slices"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/document"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/tomltext"
)

const defaultsKey = "defaults"

// defaultsIn returns the [defaults] of a document, or nil.
func defaultsIn(d *document.Document) map[string]any {
	if d == nil {
		return nil
	}
	values, _ := d.Values[defaultsKey].(map[string]any)
	return values
}

// takeDefaults makes a document's [defaults], if it has any, those of the file.
func (r *reader) takeDefaults(d *document.Document) {
	switch {
	case defaultsIn(d) == nil:
	case r.defaults != nil:
		r.problems.Add(d.KeyPlace(defaultsKey), "a file can have only one [defaults]").
			Note(r.defaults.KeyPlace(defaultsKey), "the first is here")
	case len(tomltext.WithoutEndComments(d.Text())) > limit.DefaultsBytes:
		r.problems.Add(d.KeyPlace(defaultsKey), "these defaults are too long; the limit is %d KB", limit.DefaultsBytes>>10)
	default:
		r.defaults = d
		r.checkDefaults()
	}
}

func (r *reader) checkDefaults() {
	var known []string
	for _, kind := range r.Kinds {
		known = append(known, decode.Names(decode.KeysOfKind(kind))...)
	}
	values := defaultsIn(r.defaults)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		path := document.Join(defaultsKey, name)
		switch {
		case name == "id":
			r.problems.Add(r.defaults.KeyPlace(path), "each record needs an id of its own, so it cannot be a default")
			delete(values, name)
		case !slices.Contains(known, name) && r.Lost == nil:
			r.problems.Add(r.defaults.KeyPlace(path), "unknown key %q in the defaults", advice.Clip(name)).
				Suggest(advice.NearestKey(name, known))
		}
	}
}

// fillDefaults gives a record the defaults for those of its keys that it lacks, and returns their names.
func (r *reader) fillDefaults(raw map[string]any, keys []decode.Key) (filled []string) {
	for name, value := range defaultsIn(r.defaults) {
		if _, given := raw[name]; !given && decode.Find(keys, name) != nil {
			raw[name] = value
			filled = append(filled, name)
		}
	}
	return filled
}
