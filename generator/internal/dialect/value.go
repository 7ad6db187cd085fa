package dialect

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Value is a setting or a piece of front matter, of any shape. To ask for what it lacks gives an empty one.
type Value struct {
	raw any
	// inLowercase is set on a table that is known to have no capitals in its keys. A page's
	// front matter is asked for dozens of keys that it lacks, and then need not be searched for each.
	inLowercase bool
}

// ValueOf wraps plain values, as package document gives them.
func ValueOf(raw any) Value {
	table, _ := raw.(map[string]any)
	for key := range table {
		if key != strings.ToLower(key) {
			return Value{raw: raw}
		}
	}
	return Value{raw: raw, inLowercase: true}
}

// at follows keys down through tables. Their case does not matter.
func (v Value) at(keys ...string) Value {
	for _, key := range keys {
		table, _ := v.raw.(map[string]any)
		found := key
		if v.inLowercase {
			found = strings.ToLower(key)
		} else if _, exact := table[key]; !exact {
			found = spellingIn(table, key)
		}
		v = Value{raw: table[found]}
	}
	return v
}

// spellingIn returns the first in order of a table's keys that differ from this one only in case, or else this one.
func spellingIn(table map[string]any, key string) string {
	found := key
	for written := range table {
		if strings.EqualFold(written, key) && (found == key || written < found) {
			found = written
		}
	}
	return found
}

// first returns the value of the first of some keys that has one. A key may be a path, as in "theme.language".
func (v Value) first(keys ...string) Value {
	for _, key := range keys {
		found := v
		for step := range strings.SplitSeq(key, ".") {
			found = found.at(step)
		}
		if found.given() {
			return found
		}
	}
	return Value{}
}

func (v Value) given() bool { return v.raw != nil && v.raw != "" }

// text returns a single value as it was written, or "" for a list or a table.
func (v Value) text() string {
	switch raw := v.raw.(type) {
	case string:
		return strings.TrimSpace(raw)
	case bool, int64, float64:
		return fmt.Sprint(raw)
	}
	return ""
}

func (v Value) isTrue() bool {
	return slices.Contains([]string{"true", "yes", "on"}, strings.ToLower(v.text()))
}

func (v Value) isFalse() bool {
	return slices.Contains([]string{"false", "no", "off"}, strings.ToLower(v.text()))
}

// items returns the items of a list. Anything else is a list of one.
func (v Value) items() (items []Value) {
	list, isList := v.raw.([]any)
	if !isList && v.given() {
		return []Value{v}
	}
	for _, item := range list {
		items = append(items, Value{raw: item})
	}
	return items
}

// texts returns those of its items that are single values.
func (v Value) texts() (texts []string) {
	for _, item := range v.items() {
		if text := item.text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// keys returns a table's keys, in order.
func (v Value) keys() []string {
	table, _ := v.raw.(map[string]any)
	return slices.Sorted(maps.Keys(table))
}

// over returns a table with this one's values, and those of another that it lacks.
func (v Value) over(defaults Value) Value {
	own, _ := v.raw.(map[string]any)
	inherited, _ := defaults.raw.(map[string]any)
	if len(inherited) == 0 {
		return v
	}
	merged := maps.Clone(inherited)
	maps.Copy(merged, own)
	return ValueOf(merged)
}
