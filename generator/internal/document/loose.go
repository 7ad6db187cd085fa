package document

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"loremaster/generator/internal/advice"
	"loremaster/generator/internal/limit"
	"loremaster/generator/internal/mistake"
	"loremaster/generator/internal/plaintext"
	"loremaster/generator/problem"
)

// This file reads what was written for other programs. It keeps all that it can of a text with
// a mistake, reads to any depth, and gives each of YAML's scalars as the text that was written.

// Settings reads another program's settings: TOML or JSON if the file is named so, and otherwise YAML.
func Settings(source *problem.Source, problems *problem.List) any {
	end := len(source.Text)
	switch {
	case strings.HasSuffix(source.Path, ".toml"):
		return looseTOML(source, 0, end, problems)
	case strings.HasSuffix(source.Path, ".json"):
		var values any
		if err := json.Unmarshal([]byte(source.Text), &values); err != nil {
			problems.Warn(problem.Place{Source: source}, "this file is not valid JSON, so its settings are not used")
		}
		return values
	}
	return looseYAML(source, 0, end, problems)
}

// LooseFrontMatter reads a page's front matter as YAML, TOML or JSON, and returns where the rest of the page starts.
func LooseFrontMatter(source *problem.Source, problems *problem.List) (values any, body int) {
	text := source.Text
	open := len(text) - len(strings.TrimLeft(text, " \t\n"))
	firstLine := plaintext.FirstLine(text[open:])
	fence := strings.TrimSpace(firstLine)
	if fence == "{" {
		return jsonFrontMatter(text)
	}
	if fence != plusses && fence != dashes {
		return nil, 0
	}
	start := min(open+len(firstLine)+1, len(text))
	end, body, closed := closingFence(text, start, fence)
	switch {
	case !closed, fence == dashes && isRuleAcrossPage(text[start:end], closed) && !unspacedKey.MatchString(text[start:end]):
		return nil, 0
	case end-start > limit.FrontMatterBytes:
		at := problem.Place{Source: source, Offset: open, Length: len(fence)}
		problems.Warn(at, "this front matter is too long to read; the limit is %d KB", limit.FrontMatterBytes>>10)
		return nil, body
	case fence == plusses || looksLikeTOML(text[start:end]):
		return looseTOML(source, start, end, problems), body
	}
	return looseYAML(source, start, end, problems), body
}

// unspacedKey matches front matter that opens with a slip such as title:Orcs.
var unspacedKey = regexp.MustCompile(`^\s*(title|layout|tags|aliases):`)

func jsonFrontMatter(text string) (values any, body int) {
	decoder := json.NewDecoder(strings.NewReader(text[:min(len(text), limit.FrontMatterBytes)]))
	if decoder.Decode(&values) != nil {
		return nil, 0
	}
	return values, int(decoder.InputOffset())
}

func looseTOML(source *problem.Source, start, end int, problems *problem.List) any {
	d, found := parseTOML(source, start, end)
	if found == nil {
		return d.Values
	}
	warnOf(found, source, start, problems)
	return lineByLine(d.Text(), "=")
}

func looseYAML(source *problem.Source, start, end int, problems *problem.List) any {
	text := source.Text[start:end]
	root, found := yamlTree(text)
	if found != nil {
		root, _ = yamlTree(pasted.Replace(text))
	}
	if root == nil {
		warnOf(found, source, start, problems)
		return lineByLine(text, ":")
	}
	reader := treeReader{left: limit.SettingsValues}
	values := reader.read(root, 0)
	if reader.leftOut {
		const tooMany = "some of these settings are not read; the limit is %d values, at most %d deep"
		problems.Warn(problem.Place{Source: source, Offset: start}, tooMany, limit.SettingsValues, limit.SettingsDepth)
	}
	return values
}

// pasted undoes what an editor or a chat does to YAML, which allows only plain spaces.
var pasted = strings.NewReplacer("\t", "  ", "\u00a0", " ", "```yaml\n", "", "```\n", "")

func yamlTree(text string) (*yaml.Node, *mistake.Mistake) {
	if found := checkYAMLNesting(text); found != nil {
		return nil, found
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return nil, advice.YAML(text, err)
	}
	if root.Kind == yaml.DocumentNode && len(root.Content) > 0 {
		return root.Content[0], nil
	}
	return &root, nil
}

func warnOf(found *mistake.Mistake, source *problem.Source, start int, problems *problem.List) {
	at := problem.Place{Source: source, Offset: start + found.Offset, Length: found.Length}
	problems.Warn(at, "these settings have a mistake, so only their plain lines are read").Note(problem.Place{}, "%s", found.Message)
}

// lineByLine reads the lines that have a key and a value, and the items of lists under a key.
func lineByLine(text, separator string) map[string]any {
	values := map[string]any{}
	unquoted := func(value string) string { return strings.Trim(value, " \t\n\"'") }
	lastKey := ""
	for line := range strings.Lines(text) {
		item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		key, value, isPair := strings.Cut(line, separator)
		switch {
		case isItem:
			list, _ := values[lastKey].([]any)
			values[lastKey] = append(list, unquoted(item))
		case isPair && !strings.ContainsAny(line[:1], " \t#"):
			lastKey = unquoted(key)
			values[lastKey] = unquoted(value)
		}
	}
	return values
}

// A treeReader turns YAML's nodes into plain values. It counts them, since aliases can multiply a small file without end.
type treeReader struct {
	left    int
	leftOut bool // something past a limit
}

// hasRoom reports whether another value may be read.
func (r *treeReader) hasRoom(depth int) bool {
	fits := r.left > 0 && depth <= limit.SettingsDepth
	r.leftOut = r.leftOut || !fits
	return fits
}

func (r *treeReader) read(node *yaml.Node, depth int) any {
	if !r.hasRoom(depth) {
		return nil
	}
	r.left--
	switch {
	case node.Tag == "!!null":
		return nil
	case node.Alias != nil:
		return r.read(node.Alias, depth+1)
	case node.Kind == yaml.MappingNode:
		return r.mapping(node, depth)
	case node.Tag == "!ENV": // the environment is not ours to read, but a list ends in its default
		if len(node.Content) < 2 {
			return nil
		}
		return r.read(node.Content[len(node.Content)-1], depth+1)
	case node.Kind == yaml.SequenceNode:
		return r.sequence(node, depth)
	}
	return node.Value
}

func (r *treeReader) sequence(node *yaml.Node, depth int) (items []any) {
	for _, item := range node.Content {
		if !r.hasRoom(depth + 1) {
			break
		}
		items = append(items, r.read(item, depth+1))
	}
	return items
}

func (r *treeReader) mapping(node *yaml.Node, depth int) map[string]any {
	values := map[string]any{}
	for pair := range slices.Chunk(node.Content, 2) {
		if !r.hasRoom(depth + 1) {
			break
		}
		value := r.read(pair[1], depth+1)
		if pair[0].Tag != "!!merge" {
			values[pair[0].Value] = value
			continue
		}
		merged, _ := value.(map[string]any)
		for key, inherited := range merged {
			if _, given := values[key]; !given {
				values[key] = inherited
			}
		}
	}
	return values
}
