package crusade

import (
	"cmp"
	"strings"

	"loremaster/rules/names"
)

func slug(name string) string { return strings.Join(names.Words(name), "-") }

// nameKey is a typed name without its case, accents and punctuation, unless that leaves nothing.
func nameKey(name string) string { return cmp.Or(slug(name), name) }

// same reports whether two typed names mean one thing.
func same(a, b string) bool { return a == b || nameKey(a) == nameKey(b) }

// joined lists the parts that are not empty.
func joined(between string, parts ...string) string {
	return strings.Join(filter(parts, func(part string) bool { return part != "" }), between)
}

// counted is names.Count, or "" for none.
func counted(count int, noun string) string {
	if count == 0 {
		return ""
	}
	return names.Count(count, noun)
}

// filter returns a new list of the items to keep. It is never nil, so that its JSON is a list.
func filter[T any](list []T, keep func(T) bool) []T {
	kept := []T{}
	for _, item := range list {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// without returns a new list that lacks an item.
func without[T comparable](list []T, item T) []T {
	return filter(list, func(each T) bool { return each != item })
}

// find returns the first item that matches, or nil.
func find[T any](list []*T, matches func(*T) bool) *T {
	for _, item := range list {
		if matches(item) {
			return item
		}
	}
	return nil
}
