package load

import (
	"reflect"

	"loremaster/generator/internal/decode"
	"loremaster/generator/internal/layout"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/internal/walk"
)

// This file lets other programs read and describe a site's files just as the loader does.

// Key is one key of a record, of site.toml or of front matter, as the tags of
// its field declare it. Package book lists the tags.
type Key struct {
	Name, Doc string
	Type      reflect.Type
	Enum      []string

	Required, Markdown, Prose bool
}

// Keys lists the keys that an author may write for a struct, in order.
func Keys(of reflect.Type) (keys []Key) {
	for _, key := range decode.Keys(of) {
		keys = append(keys, Key{
			Name: key.Name, Doc: key.Doc, Type: key.Type, Enum: key.Enum,
			Required: key.Required, Markdown: key.Markdown, Prose: key.Prose,
		})
	}
	return keys
}

// Expected says in plain words what a key of this type takes.
func Expected(want reflect.Type) string { return decode.Expected(want) }

// Text decodes a file however an editor saved it, into UTF-8 with LF line ends
// and composed accents.
func Text(saved []byte) (string, error) { return plaintext.Decode(saved) }

// Ignored reports whether a file or folder is hidden, or is something that an
// editor, a sync service or the system left behind.
func Ignored(name string) bool { return walk.Ignored(name) }

// ThemePath gives a file's path within the theme. A site's files may be in
// themes/, or in themes/default/ as the bundled ones are.
func ThemePath(name string) string { return layout.ThemePath(name) }
