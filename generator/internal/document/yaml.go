package document

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/problem"
)

// parseYAML reads the top keys of YAML, in lowercase. It looks no deeper than the items of a list,
// so aliases cannot multiply. YAML needs no quotes, so wantsText says for which keys 1984 is text.
func parseYAML(source *problem.Source, start, end int, wantsText func(key string) bool) (*Document, *mistake.Mistake) {
	spans := map[string]span{}
	d := &Document{source: source, start: start, end: end, spans: func() map[string]span { return spans }}
	text := d.Text()
	if found := checkYAMLNesting(text); found != nil {
		return d, found
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return d, advice.YAML(text, err)
	}
	if len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return d, nil
	}
	values, lines := map[string]any{}, plaintext.LineStarts(text)
	for pair := range slices.Chunk(root.Content[0].Content, 2) {
		key, value := pair[0], pair[1]
		name := strings.ToLower(key.Value)
		keyAt, valueAt := yamlOffset(text, lines, key), yamlOffset(text, lines, value)
		if _, twice := spans[name]; twice {
			return d, mistake.At(keyAt, len(name), "the key %q is given twice; remove one", advice.Clip(name))
		}
		spans[name] = span{
			key:   stretch{offset: keyAt, length: min(len(name), len(text)-keyAt)},
			value: stretch{offset: valueAt, length: len(plaintext.FirstLine(text[valueAt:]))},
		}
		if value.Tag != "!!null" {
			values[name] = yamlValue(value, wantsText(name))
		}
	}
	d.Values = values
	return d, nil
}

func yamlValue(node *yaml.Node, wantsText bool) any {
	if node.Alias != nil {
		node = node.Alias
	}
	switch {
	case node.Kind == yaml.SequenceNode:
		return yamlItems(node)
	case node.Kind == yaml.MappingNode:
		return map[string]any{}
	case wantsText:
		return strings.TrimSpace(node.Value)
	}
	if number, err := strconv.ParseFloat(node.Value, 64); err == nil {
		return number
	}
	return Flag(node.Value)
}

// yamlItems reads a list of texts. Any other item is read as an empty table.
func yamlItems(list *yaml.Node) []any {
	items := []any{}
	for _, item := range list.Content[:min(len(list.Content), limit.ListItems+1)] {
		if item.Kind == yaml.ScalarNode {
			items = append(items, strings.TrimSpace(item.Value))
		} else {
			items = append(items, map[string]any{})
		}
	}
	return items
}

// Flag reads the words that people use for true and false. It returns any other text as it is.
func Flag(text string) any {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "on", "x", "1":
		return true
	case "false", "no", "n", "off", "0":
		return false
	}
	return text
}

// yamlOffset turns a node's line and column, which counts characters from 1, into an offset.
func yamlOffset(text string, lines []int, node *yaml.Node) int {
	line := min(max(node.Line, 1), len(lines))
	start, column := lines[line-1], 1
	for at := range text[start:] {
		if column >= node.Column {
			return start + at
		}
		column++
	}
	return start
}

func checkYAMLNesting(text string) *mistake.Mistake {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > limit.Nesting {
			return mistake.PastLimit(i, "lists and tables are nested too deeply here", limit.Nesting)
		}
	}
	return nil
}
