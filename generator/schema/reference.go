package schema

import (
	"fmt"
	"reflect"
	"strings"

	"loremaster/generator/load"
	"loremaster/rules/book"
)

const preface = `# Keys

Every key that a site's files can have. [The data format](data.md) explains how they fit together.
This page is generated from the Go types by ` + "`go test ./generator/schema -update`" + `.
`

// ReferenceFor is docs/authors/keys.md, for these kinds.
func ReferenceFor(kinds book.Descriptions) string {
	var page strings.Builder
	page.WriteString(preface)
	section(&page, "## site.toml", "", load.Keys(reflect.TypeFor[load.Config]()))
	section(&page, "## Front matter", "", load.Keys(reflect.TypeFor[load.FrontMatter]()))
	shared := load.Keys(reflect.TypeFor[book.Meta]())
	section(&page, "## Every record", "", shared)
	for _, description := range kinds {
		kind := string(description.Kind)
		section(&page, "## `[["+kind+"]]`", kind, load.Keys(reflect.TypeOf(description.New()).Elem())[len(shared):])
	}
	return page.String()
}

// section lists keys, and then those of the tables among them.
func section(page *strings.Builder, heading, path string, keys []load.Key) {
	fmt.Fprintf(page, "\n%s\n\n| Key | Takes | Meaning |\n|---|---|---|\n", heading)
	for _, key := range keys {
		required := ""
		if key.Required {
			required = " (required)"
		}
		fmt.Fprintf(page, "| `%s`%s | %s | %s |\n", key.Name, required, takes(key.Type, key), cellEscaper.Replace(key.Doc))
	}
	for _, key := range keys {
		inner := key.Type
		for inner.Kind() == reflect.Slice || inner.Kind() == reflect.Pointer || inner.Kind() == reflect.Map {
			inner = inner.Elem()
		}
		if name := path + "." + key.Name; inner.Kind() == reflect.Struct {
			section(page, "### `"+name+"`", name, load.Keys(inner))
		}
	}
}

var cellEscaper = strings.NewReplacer("|", `\|`, "<", `\<`)

func takes(of reflect.Type, key load.Key) string {
	switch kind := of.Kind(); {
	case kind == reflect.Slice && of.Elem().Kind() == reflect.Struct:
		return "a list of tables, as below"
	case kind == reflect.Slice:
		return "a list; each is " + takes(of.Elem(), key)
	case kind == reflect.Map:
		return "a table; each value is " + takes(of.Elem(), key)
	case key.Enum != nil:
		return "`" + strings.Join(key.Enum, "`, `") + "`"
	case key.Markdown:
		return "Markdown"
	}
	return load.Expected(of)
}
