package schema

import (
	"fmt"
	"reflect"
	"strings"

	"loremaster/generator/games"
	"loremaster/generator/internal/decode"
	"loremaster/generator/load"
	"loremaster/rules/book"
)

const preface = `# Keys

Every key that a site's files can have. [The data format](data.md) explains how they fit together.
A key takes text unless its brackets say otherwise, and "any value" means text, a number or a list.

The keys that only BattleTech reads are named here, and explained in your site's ` + "`schemas/data.schema.json`" + `,
which [an editor can show as you type](data.md#completion-in-editors). ` + "`loremaster schema`" + ` prints that file,
and ` + "`loremaster replace ID --print`" + ` shows a bundled record with its keys explained.

<!-- Generated from the Go types by: go test ./generator/schema -update -->
`

// ReferenceFor is docs/authors/keys.md, for these kinds. It explains the engine's keys, and only names
// those of a game, which the JSON Schema explains.
func ReferenceFor(kinds book.Descriptions) string {
	page := reference{listedAt: map[reflect.Type]string{}}
	page.WriteString(preface)
	page.section("## site.toml", "", decode.Keys(reflect.TypeFor[load.Config]()))
	page.section("## Front matter", "", decode.Keys(reflect.TypeFor[load.FrontMatter]()))
	shared := decode.Keys(reflect.TypeFor[book.Meta]())
	page.section("## Every record", "", shared)
	ofEngine := games.Set{}.Kinds()
	for _, description := range kinds {
		kind, record := string(description.Kind), reflect.TypeOf(description.New()).Elem()
		page.listedAt[record] = kind
		heading, keys := "## `[["+kind+"]]`", decode.Keys(record)[len(shared):]
		switch {
		case len(keys) == 0:
			fmt.Fprintf(&page, "\n%s\n\nIt has only the keys of every record.\n", heading)
		case ofEngine.Of(description.Kind) == nil:
			fmt.Fprintf(&page, "\n%s\n", heading)
			page.names("It has", kind, keys)
		default:
			page.section(heading, kind, keys)
		}
	}
	return page.String()
}

// A reference is the page so far.
type reference struct {
	strings.Builder
	// listedAt gives the path at which each struct's keys were first listed, so that they are listed once.
	listedAt map[reflect.Type]string
}

// section explains keys, and then those of the tables among them.
func (r *reference) section(heading, path string, keys []decode.Key) {
	fmt.Fprintf(r, "\n%s\n\n", heading)
	var ofEngine, ofGames []decode.Key
	for _, key := range keys {
		if key.OfAGame {
			ofGames = append(ofGames, key)
			continue
		}
		ofEngine = append(ofEngine, key)
		fmt.Fprintf(r, "- %s: %s\n", label(key, takes(key)), strings.ReplaceAll(key.Doc, "<", `\<`))
	}
	if ofGames != nil {
		r.names("BattleTech adds", path, ofGames)
	}
	r.tables(path, ofEngine, func(path string, keys []decode.Key) { r.section("### `"+path+"`", path, keys) })
}

// names lists keys in a sentence, and then those of the tables among them.
func (r *reference) names(opening, path string, keys []decode.Key) {
	var labels []string
	for _, key := range keys {
		labels = append(labels, label(key, ""))
	}
	fmt.Fprintf(r, "\n%s %s.\n", opening, strings.Join(labels, ", "))
	r.tables(path, keys, func(path string, keys []decode.Key) { r.names("`"+path+"` has", path, keys) })
}

// tables calls list for each of the keys that holds a table, unless the page has that table's keys already.
func (r *reference) tables(path string, keys []decode.Key, list func(path string, keys []decode.Key)) {
	for _, key := range keys {
		inner, name := key.Type, path+"."+key.Name
		for inner.Kind() == reflect.Slice || inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Map {
			inner = inner.Elem()
		}
		if first, listed := r.listedAt[inner]; listed {
			fmt.Fprintf(r, "\n`%s` has the keys of `%s`.\n", name, first)
		} else if inner.Kind() == reflect.Struct {
			r.listedAt[inner] = name
			list(name, decode.Keys(inner))
		}
	}
}

// label is a key's name, with what it takes and whether it is required in brackets.
func label(key decode.Key, takes string) string {
	var notes []string
	if key.Required {
		notes = append(notes, "required")
	}
	if takes != "" {
		notes = append(notes, takes)
	}
	if notes == nil {
		return "`" + key.Name + "`"
	}
	return "`" + key.Name + "` (" + strings.Join(notes, "; ") + ")"
}

// takes says what a key takes, or nothing if that is text.
func takes(key decode.Key) string {
	var holder string
	switch of := key.Type; of.Kind() {
	case reflect.Slice:
		holder = "list"
	case reflect.Map:
		holder = "table"
	default:
		one, _ := nouns(of, key)
		return one
	}
	if _, several := nouns(key.Type.Elem(), key); several != "" {
		return holder + " of " + several
	}
	return holder
}

// nouns names one value of a type, and several. Where the words would tell a reader nothing, they are empty.
func nouns(of reflect.Type, key decode.Key) (one, several string) {
	switch of {
	case reflect.TypeFor[book.Value]():
		return "any value", ""
	case reflect.TypeFor[book.Date]():
		return "a date such as 2026-05-01", "dates"
	}
	switch of.Kind() {
	case reflect.Pointer:
		return nouns(of.Elem(), key)
	case reflect.Slice:
		return "list", "lists"
	case reflect.Map, reflect.Struct:
		return "table", "tables"
	case reflect.Bool:
		return "true or false", "true or false"
	case reflect.Float64:
		return "number", "numbers"
	case reflect.String:
		var words string
		if key.Enum != nil {
			words = "`" + strings.Join(key.Enum, "`, `") + "`"
		} else if key.Markdown {
			words = "Markdown"
		}
		return words, words
	default:
		return "whole number", "whole numbers"
	}
}
