package decode

import (
	"reflect"
	"slices"
	"strings"
	"sync"
)

// Key is one key of a record, of site.toml or of front matter, as the tags of
// its field declare it. Package book lists the tags.
type Key struct {
	Name, Doc string
	Type      reflect.Type
	Enum      []string

	Required, Markdown, Prose, OfAGame bool

	index []int // of its field
}

var keysByType sync.Map

// Keys lists the keys that an author may write for a struct, in order.
func Keys(of reflect.Type) []Key {
	known, _ := keysByType.Load(of)
	keys, ok := known.([]Key)
	if ok {
		return keys
	}
	for _, field := range reflect.VisibleFields(of) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		tags := strings.Split(field.Tag.Get("is"), ",")
		if name == "" || name == "-" || slices.Contains(tags, "derived") {
			continue
		}
		key := Key{
			Name:     name,
			Doc:      field.Tag.Get("doc"),
			Type:     field.Type,
			Required: slices.Contains(tags, "required"),
			Markdown: slices.Contains(tags, "markdown"),
			Prose:    slices.Contains(tags, "prose"),
			OfAGame:  slices.Contains(tags, "game"),
			index:    field.Index,
		}
		for _, tag := range tags {
			if values, ok := strings.CutPrefix(tag, "enum="); ok {
				key.Enum = strings.Split(values, "|")
			}
		}
		keys = append(keys, key)
	}
	keysByType.Store(of, keys)
	return keys
}

// KeysOf lists the keys of the struct that a pointer leads to.
func KeysOf(pointer any) []Key { return Keys(reflect.TypeOf(pointer).Elem()) }

// Find returns the key with a name, or nil.
func Find(keys []Key, name string) *Key {
	for i := range keys {
		if keys[i].Name == name {
			return &keys[i]
		}
	}
	return nil
}

// Names returns the keys' names.
func Names(keys []Key) []string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Name
	}
	return names
}
