package starter

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"loremaster/generator/load"
)

// This file writes TOML as an author would: rows one to a line, and keys in their usual
// order. The library's encoder writes neither comments nor inline tables.

// writeTable writes [[header]] and its keys, each under a comment that says
// what it means. Effects come last, as tables of their own.
func writeTable(out *strings.Builder, header string, values map[string]any, structType reflect.Type) {
	fmt.Fprintf(out, "\n[[%s]]\n", header)
	var effectType reflect.Type
	for _, key := range load.Keys(structType) {
		value, given := values[key.Name]
		switch {
		case key.Name == "effect":
			effectType = key.Type.Elem()
		case given:
			fmt.Fprintf(out, "# %s\n%s = %s\n", key.Doc, key.Name, blockValue(value, key.Type))
		}
	}
	if effectType == nil {
		return
	}
	effects, _ := values["effect"].([]any)
	for _, item := range effects {
		effect, _ := item.(map[string]any)
		writeTable(out, header+".effect", effect, effectType)
	}
}

// blockValue writes a value that may take several lines.
func blockValue(value any, valueType reflect.Type) string {
	const longestList = 70
	switch value := value.(type) {
	case string:
		return quote(value)
	case []any:
		items := inlineItems(value, valueType)
		line := strings.Join(items, ", ")
		if len(line) >= longestList || strings.HasPrefix(line, "{") {
			return "[\n  " + strings.Join(items, ",\n  ") + ",\n]"
		}
	}
	return inlineValue(value, valueType)
}

// inlineValue writes a value on one line.
func inlineValue(value any, valueType reflect.Type) string {
	switch value := value.(type) {
	case string:
		return quoteOnOneLine(value)
	case []any:
		return "[" + strings.Join(inlineItems(value, valueType), ", ") + "]"
	case map[string]any:
		return "{ " + strings.Join(inlinePairs(value, valueType), ", ") + " }"
	}
	return fmt.Sprint(value)
}

func inlineItems(items []any, listType reflect.Type) (written []string) {
	for _, item := range items {
		written = append(written, inlineValue(item, elementType(listType)))
	}
	return written
}

func inlinePairs(values map[string]any, tableType reflect.Type) (pairs []string) {
	if tableType.Kind() == reflect.Pointer {
		tableType = tableType.Elem()
	}
	if tableType.Kind() != reflect.Struct {
		for _, name := range slices.Sorted(maps.Keys(values)) {
			pairs = append(pairs, keyText(name)+" = "+inlineValue(values[name], elementType(tableType)))
		}
		return pairs
	}
	for _, key := range load.Keys(tableType) {
		if value, given := values[key.Name]; given {
			pairs = append(pairs, key.Name+" = "+inlineValue(value, key.Type))
		}
	}
	return pairs
}

// elementType is the type of a list's or a map's values. Any other type stands for itself.
func elementType(container reflect.Type) reflect.Type {
	if container.Kind() == reflect.Slice || container.Kind() == reflect.Map {
		return container.Elem()
	}
	return container
}

// keyText quotes a key only if it must.
func keyText(name string) string {
	const bareLetters = "abcdefghijklmnopqrstuvwxyz0123456789_-"
	if name != "" && strings.Trim(strings.ToLower(name), bareLetters) == "" {
		return name
	}
	return quoteOnOneLine(name)
}

// quote writes a string, over several lines if the text has them.
func quote(text string) string {
	if !strings.Contains(text, "\n") {
		return quoteOnOneLine(text)
	}
	var out strings.Builder
	for i, letter := range text {
		// A quote mark could end the string only beside another, or as the last letter.
		harmlessQuote := letter == '"' && i+1 < len(text) && text[i+1] != '"'
		if letter == '\n' || harmlessQuote {
			out.WriteRune(letter)
		} else {
			out.WriteString(escaped(letter))
		}
	}
	return `"""` + "\n" + out.String() + `"""`
}

func quoteOnOneLine(text string) string {
	var out strings.Builder
	for _, letter := range text {
		out.WriteString(escaped(letter))
	}
	return `"` + out.String() + `"`
}

func escaped(letter rune) string {
	switch {
	case letter == '"' || letter == '\\':
		return `\` + string(letter)
	case letter == '\n':
		return `\n`
	case letter < ' ' || letter == 0x7f:
		return fmt.Sprintf(`\u%04X`, letter)
	}
	return string(letter)
}
